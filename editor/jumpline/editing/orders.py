"""Play by mail: taking a side's jump lines, and nothing else, from the file that its player sends back."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from jumpline.editing import playing
from jumpline.editing.order_of_battle import few
from jumpline.i18n import _
from jumpline.model.entities import JumpLine, Side, Unit
from jumpline.model.game import Game
from jumpline.model.played import played
from jumpline.model.scenario import Scenario
from jumpline.model.view import view_as
from jumpline.problems import InputError


class Change(NamedTuple):
    squad: Unit
    old: JumpLine | None
    new: JumpLine


@dataclass(frozen=True)
class Orders:
    side: Side
    changes: tuple[Change, ...]
    ignored: tuple[str, ...]


def read_orders(full: Scenario, returned: Scenario) -> Orders:
    """Raises InputError if the file cannot hold orders for this game."""
    if returned.view_of is None:
        raise InputError(_("This is a whole scenario, not a side’s file. Choose the file that the player sent back."))
    side = full.require(Side, returned.view_of)
    if full.game and full.game.locked:
        raise InputError(_("The jump lines of this game are already locked. Start a new game to take new orders."))
    # Compared with the side's view, so that what was kept from the player does not count as deleted.
    ours, theirs = played(view_as(full, side.id)), played(returned)
    changes = tuple(
        Change(squad, squad.jump, sent.jump)
        for squad in ours.units
        if squad.side == side.id and squad.jumps
        if (sent := theirs.find(Unit, squad.id)) and sent.jump and sent.jump != squad.jump
    )
    return Orders(side, changes, (*_other_changes(ours, theirs), *_unit_changes(ours, theirs)))


def _other_changes(ours: Scenario, theirs: Scenario) -> list[str]:
    def differ(*names: str) -> bool:
        return any(getattr(ours, name) != getattr(theirs, name) for name in names)

    ratings = any(theirs.types.get(kind.id) != kind for kind in ours.types_in_use)
    texts = ("author", "date", "place", "background", "turns", "special_rules", "victory", "notes")
    found = (
        (differ("name"), _("The file is named “{name}”. Is it for this scenario?").format(name=theirs.title)),
        (differ("board"), _("The board is different, so the lines may not lie where the player meant.")),
        (differ("terrain") or ratings, _("The terrain is different.")),
        (differ("rules"), _("The house rules are different.")),
        (differ("wind"), _("The wind is different, so the lines may have been planned for the wrong one.")),
        (differ("zones", "objectives", "labels"), _("The zones, objectives or labels are different.")),
        (differ("sides", "divisions"), _("The sides or divisions are different.")),
        (differ(*texts), _("The scenario’s texts or its length are different.")),
        (any(each.dice for each in (theirs.game or Game()).units), _("The file holds dice that the player rolled.")),
    )
    return [message for differs, message in found if differs]


def _unit_changes(ours: Scenario, theirs: Scenario) -> list[str]:
    found: dict[str, list[str]] = {}

    def note(message: str, unit: Unit) -> None:
        found.setdefault(message, []).append(unit.title)

    known = {unit.id: unit for unit in ours.units}
    for sent in theirs.units:
        unit = known.pop(sent.id, None)
        if unit is None:
            note(_("These are not among the units that the side knows: {units}."), sent)
            continue
        if sent.jump and unit.side != ours.view_of:
            note(_("These have a line, but belong to another side: {units}."), unit)
        elif sent.jump and not unit.jumps:
            note(_("These have a line, but do not jump: {units}."), unit)
        elif unit.jump and not sent.jump:
            note(_("These came back with no line, and keep the one they had: {units}."), unit)
        if sent.men != unit.men:
            note(_("These have a different size: {units}."), unit)
        if sent.positions != unit.positions:
            note(_("These have a different position: {units}."), unit)
        if replace(sent, jump=unit.jump, size=unit.size, at=unit.at, figures=unit.figures) != unit:
            note(_("These have other details changed: {units}."), unit)
    for unit in known.values():
        note(_("These are missing from the file: {units}."), unit)
    return [message.format(units=few(units)) for message, units in found.items()]


def with_orders(full: Scenario, orders: Orders) -> Scenario:
    """Into the game if one is being played, and otherwise into the design, as a line drawn by hand would go."""
    for change in orders.changes:
        full = playing.with_line(full, change.squad, change.new)
    return full


def lock_fault(full: Scenario, orders: Orders) -> str | None:
    """Why the lines cannot be locked with these orders, if they cannot."""
    now = played(with_orders(full, orders))
    squads = [unit for unit in now.units if unit.side == orders.side.id and unit.jumps]
    if not squads:
        return _("This side has no paratroops, so it has no lines to lock.")
    if now.wind.heading is None:
        return _("The lines cannot be locked until the wind is rolled. Send the side its file again, and roll it then.")
    if waiting := [squad.title for squad in squads if not squad.jump]:
        return _("The lines cannot be locked while these squads have none: {units}.").format(units=few(waiting))
    return None


def with_orders_locked(full: Scenario, orders: Orders, seed: int) -> Scenario:
    """Changes only the game. The seed is new, since a file exported to the player holds the old one."""
    if fault := lock_fault(full, orders):
        raise InputError(fault)
    begun = playing.with_game(full, stage="lines", side=orders.side.id, seed=seed)
    return playing.lock_lines(with_orders(begun, orders))


def side_file(full: Scenario, side: str) -> Scenario:
    """The side's view, without the seed from which the umpire's dice could be foretold."""
    view = view_as(full, side)
    return playing.with_game(view, seed=Game().seed) if view.game else view


def with_wind_rolled(full: Scenario, side: str, heading: float, seed: int) -> Scenario:
    """The game then stands at its jump lines, which is where the player's file opens."""
    game = full.game if full.game and full.game.stage else replace(full.game or Game(), seed=seed)
    jumping = [unit.side for unit in full.units if unit.jumps]
    jumper = game.side or (side if side in jumping else next(iter(jumping), None))
    return playing.with_game(
        full, wind=heading, side=jumper, seed=game.seed, stage=game.stage if game.locked else "lines"
    )
