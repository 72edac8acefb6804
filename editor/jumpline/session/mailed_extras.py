"""What else differs in a file that a player sent back. None of it is taken, and the umpire is told of it."""

from collections.abc import Iterator
from dataclasses import replace

from jumpline.i18n import _, few
from jumpline.model.entities import Division, Objective, Unit
from jumpline.model.game import Game
from jumpline.model.view import Played


def extras_in(ours: Played, theirs: Played) -> list[str]:
    """Word each difference that is no part of the player's step."""
    return [*_other_changes(ours, theirs), *_unit_changes(ours, theirs)]


def _other_changes(ours: Played, theirs: Played) -> list[str]:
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
            differ("zones", "labels") or _designed_objectives(ours) != _designed_objectives(theirs),
            _("The zones, objectives or labels are different."),
        ),
        (differ("sides") or _formations(ours) != _formations(theirs), _("The sides or divisions are different.")),
        (differ(*texts, "sections"), _("The scenario’s texts or its length are different.")),
        (
            any(each.dice != (ours.game or Game()).unit(each.id).dice for each in (theirs.game or Game()).units),
            _("The file holds dice that the player rolled."),
        ),
    )
    return [message for differs, message in found if differs]


def _designed_objectives(now: Played) -> list[Objective]:
    return [each for each in now.objectives if each not in (now.game or Game()).objectives]


def _formations(now: Played) -> list[Division]:
    return [replace(each, objective=None) for each in now.divisions]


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
    if unit.side != side:
        if sent.jump and not unit.jump:
            yield _("These have a line, but belong to another side: {units}.")
    elif unit.jump and not sent.jump:
        yield _("These came back with no line, and keep the one they had: {units}.")
    if sent.strength != unit.strength:
        yield _("These have a different size: {units}.")
    played_on = ("jump", "size", "at", "figures", "facing", "objective", "starts", *(["arrives"] if sent.jump else []))
    if replace(sent, **{key: getattr(unit, key) for key in played_on}) != unit:
        yield _("These have other details changed: {units}.")
