"""What a game in progress protects in the design beneath it."""

from collections.abc import Sequence
from dataclasses import fields
from typing import Any

from jumpline.i18n import _, ngettext
from jumpline.model.content import Content
from jumpline.model.entities import Entity, Named, changed_things
from jumpline.model.view import View
from jumpline.problems import InputError

# No rule reads these.
_WORDS = {
    "name",
    "name_at",
    "name_offset",
    "show_name",
    "colour",
    "blocks",
    "echelon",
    "briefing",
    "commander",
    "details",
    "roster",
    "group",
    "table_unit",
    "north",
    "uid",
    "id",
}


def ground_is_fixed(view: View) -> bool:
    """Whether this viewer is barred from changing the wind, the rules, the board and the terrain."""
    return view.view_of is not None and view.game is not None


def refuse_a_players_change(before: View, after: View) -> None:
    """Raise InputError if a player has changed what a game rests on. Only his view is read, so he learns nothing."""
    if before.view_of is None or before.game is None:
        return
    if ground_differs(before, after):
        raise InputError(
            _("The game is played on this wind, these rules and this terrain. Only the umpire can change them.")
            if before.uses_jumps
            else _("The game is played on these rules and this terrain. Only the umpire can change them.")
        )
    # What he sees of the enemy changes as the game goes on, but that is not his doing.
    # A formation's level is only a word, unlike a hill's.
    if before.game.under_way and (
        _differ(_own_things(before), _own_things(after), but=("level",)) or before.turns != after.turns
    ):
        raise InputError(_("The game has begun. Only the umpire can change the forces, zones and objectives now."))


def _own_things(view: View) -> tuple[Entity, ...]:
    return tuple(thing for thing in view.entities() if isinstance(thing, Named) and view.may_edit(thing))


def ground_differs(before: Content, after: Content) -> bool:
    """Whether the wind, rules, board, drop methods or terrain differ in anything that a rule reads."""
    if (before.wind, before.rules, _facts(before.board)) != (after.wind, after.rules, _facts(after.board)):
        return True
    if before.drop_methods is not after.drop_methods and any(
        _facts(before.methods[unit.drop]) != _facts(after.methods.get(unit.drop, before.methods[unit.drop]))
        for unit in before.units
        if unit.drop
    ):
        return True
    if _differ(before.terrain, after.terrain, but=("side", "secret")):
        return True
    return before.terrain_types is not after.terrain_types and any(
        kind.ratings != after.types.get(kind.id, kind).ratings for kind in before.types_in_use
    )


def question_for_the_umpire(view: View, changed: int) -> str:
    """Word the warning about a change to a game, by which so many men would land or end differently."""
    if not (changed or view.uses_jumps):
        return _("The game in progress is played on these rules and this terrain. No result so far would change.")
    if not changed:
        return _(
            "The game in progress is played on this wind, these rules and this terrain. No result so far would change."
        )
    return ngettext(
        "This would change the game in progress: {count} man who has jumped would land or end differently.",
        "This would change the game in progress: {count} men who have jumped would land or end differently.",
        changed,
    ).format(count=changed)


def _differ(old: Sequence[Entity], new: Sequence[Entity], but: tuple[str, ...] = ()) -> bool:
    was, now = ([_facts(thing, but) for thing in things] for things in changed_things(old, new))
    return was != now


def _facts(value: Any, but: tuple[str, ...] = ()) -> list[object]:
    return [getattr(value, each.name) for each in fields(value) if each.name not in _WORDS and each.name not in but]
