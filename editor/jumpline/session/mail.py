"""Play by mail: taking a side's jump lines or its move, and nothing else, from the file that its player sends back."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from jumpline.editing import game_state
from jumpline.i18n import N_, _, few
from jumpline.model.content import C, Content
from jumpline.model.entities import JumpLine, Side, Unit
from jumpline.model.game import Game
from jumpline.model.played import played
from jumpline.model.scenario import Scenario
from jumpline.model.view import Played, View
from jumpline.problems import InputError
from jumpline.session.command import Command, Effect, command, umpire_only
from jumpline.session.jump_commands import lock_refusal, with_lines_locked
from jumpline.session.mailed_turns import Act, acts_in, refuse_another_game, replay_acts
from jumpline.session.views import view_as


class Change(NamedTuple):
    squad: Unit
    old: JumpLine | None
    new: JumpLine


@dataclass(frozen=True)
class Orders:
    """What a player's file asks for, and what else in it is not taken."""

    side: Side
    changes: tuple[Change, ...]
    ignored: tuple[str, ...]
    acts: tuple[Act, ...] | None = None  # in place of lines, once those are locked or if nobody jumps


def _too_late(content: Content) -> str | None:
    if content.game and content.game.locked:
        return _("The jump lines of this game are already locked. Start a new game to take new orders.")
    return None


def read_orders(full: Scenario, returned: Scenario) -> Orders:
    """Compare a returned file with the game. Raises InputError if it cannot hold orders for this game."""
    if returned.view_of is None:
        raise InputError(_("This is a whole scenario, not a side’s file. Choose the file that the player sent back."))
    side = full.require(Side, returned.view_of)
    # Compared with the side's view, so that what was kept from the player does not count as deleted.
    ours, theirs = played(view_as(full, side.id)), played(view_as(returned, None))
    game = full.game or Game()
    if theirs.game and (game.phase or theirs.game.id or game.locked == theirs.game.locked):
        refuse_another_game(ours, theirs)
    if theirs.game and _holds_a_move(full, theirs.game, side.id):
        replay = replay_acts(full, side.id, acts_in(ours, theirs))
        others = _other_changes(ours, theirs, in_play=True)
        return Orders(side, (), (*replay.refusals, *others), tuple(replay.allowed))
    if refusal := _too_late(full):
        raise InputError(refusal)
    return Orders(side, _changed_lines(ours, theirs), (*_other_changes(ours, theirs), *_unit_changes(ours, theirs)))


def _holds_a_move(full: Scenario, sent: Game, side: str) -> bool:
    """Whether a side's file is to be read for its deployment, orders or moves, and not for jump lines."""
    game = full.game or Game()
    if game.phase not in (None, "setup") or not any(each.jumps for each in full.units):
        return True
    return game.stage == sent.stage == "deploy" and side != game.side


def _changed_lines(ours: Played, theirs: Played) -> tuple[Change, ...]:
    changes = []
    for squad in ours.units:
        sent = theirs.find(Unit, squad.id)
        if squad.side == ours.view_of and squad.jumps and sent and sent.jump and sent.jump != squad.jump:
            changes.append(Change(squad, squad.jump, sent.jump))
    return tuple(changes)


def _other_changes(ours: Played, theirs: Played, *, in_play: bool = False) -> list[str]:
    """Word each difference in the player's file that is not about one unit."""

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
        (
            differ("zones", "labels") or (differ("objectives") and not in_play),
            _("The zones, objectives or labels are different."),
        ),
        (differ("sides") or (differ("divisions") and not in_play), _("The sides or divisions are different.")),
        (differ(*texts), _("The scenario’s texts or its length are different.")),
        (
            any(each.dice != (ours.game or Game()).unit(each.id).dice for each in (theirs.game or Game()).units),
            _("The file holds dice that the player rolled."),
        ),
    )
    return [message for differs, message in found if differs]


def _unit_changes(ours: Played, theirs: Played) -> list[str]:
    """Word each difference in the units that is not taken, naming together the units that share it."""
    found: dict[str, list[str]] = {}

    def note(message: str, unit: Unit) -> None:
        found.setdefault(message, []).append(unit.title)

    known = {unit.id: unit for unit in ours.units}
    for sent in theirs.units:
        unit = known.pop(sent.id, None)
        if unit is None:
            note(_("These are not among the units that the side knows: {units}."), sent)
        else:
            for message in _changes_to_unit(unit, sent, ours.view_of):
                note(message, unit)
    for unit in known.values():
        note(_("These are missing from the file: {units}."), unit)
    return [message.format(units=few(units)) for message, units in found.items()]


def _changes_to_unit(unit: Unit, sent: Unit, side: str | None) -> Iterator[str]:
    if sent.jump and unit.side != side:
        yield _("These have a line, but belong to another side: {units}.")
    elif sent.jump and not unit.jumps:
        yield _("These have a line, but do not jump: {units}.")
    elif unit.jump and not sent.jump:
        yield _("These came back with no line, and keep the one they had: {units}.")
    if sent.men != unit.men:
        yield _("These have a different size: {units}.")
    if sent.positions != unit.positions:
        yield _("These have a different position: {units}.")
    if replace(sent, jump=unit.jump, size=unit.size, at=unit.at, figures=unit.figures) != unit:
        yield _("These have other details changed: {units}.")


@command
class ImportOrders(Command):
    """Takes mailed lines as if they were drawn by hand. With a `lock_seed` they go into the game, and are locked."""

    label = N_("Import orders")
    orders: Orders
    lock_seed: int | None = None  # a new one, so that no player can foretell the rolls

    @property
    def is_final(self) -> bool:
        return self.lock_seed is not None

    def _with_lines(self, content: C) -> C:
        for change in self.orders.changes:
            content = game_state.with_line(content, change.squad, change.new)
        return content

    def refusal(self, view: View) -> str | None:
        if refusal := umpire_only(view) or _too_late(view):
            return refusal
        if self.lock_seed is None:
            return None
        now, side = played(self._with_lines(view)), self.orders.side.id
        if not any(unit.side == side and unit.jumps for unit in now.units):
            return _("This side has no paratroops, so it has no lines to lock.")
        if now.wind.heading is None:
            return _(
                "The lines cannot be locked until the wind is rolled. Send the side its file again, and roll it then."
            )
        return lock_refusal(now, side)

    def applied(self, full: Scenario, view: View) -> Effect:
        if self.lock_seed is None:
            return Effect(self._with_lines(full))
        begun = game_state.with_game(full, side=self.orders.side.id, seed=self.lock_seed)
        return Effect(with_lines_locked(self._with_lines(begun)))


@command
class RollWindToSend(Command):
    """Fixes a random wind before a file is sent. The game then stands at its lines, where the player's file opens."""

    label = N_("Roll the wind")
    side: str
    heading: float
    seed: int

    def refusal(self, view: View) -> str | None:
        if refusal := umpire_only(view):
            return refusal
        return None if played(view).wind.heading is None else _("The wind is settled for this game.")

    def applied(self, full: Scenario, view: View) -> Effect:
        game = full.game or Game()
        seed = game.seed if game.stage else self.seed
        jumping = [unit.side for unit in full.units if unit.jumps]
        jumper = game.side or (self.side if self.side in jumping else next(iter(jumping), None))
        stage = game.stage if game.locked else "lines"
        return Effect(game_state.with_game(full, wind=self.heading, side=jumper, seed=seed, stage=stage))
