"""The enemy units that a jump's odds count, though they may not have arrived by then."""

from collections.abc import Sequence

from jumpline.i18n import _, few
from jumpline.model.arrival import arrival_text, latest_turn
from jumpline.model.entities import Unit
from jumpline.model.knowledge import enemy_knows, is_in_sight
from jumpline.model.view import View
from jumpline.model.wording import say
from jumpline.rules.jump.capture import enemy_units

_MOST_NAMED = 20


def doubtful_units(now: View, squads: Sequence[Unit]) -> list[Unit]:
    """List those whose turn of arrival the viewer does not know, or whose dice may bring them after the jump."""
    doubtful = {
        unit.uid
        for side, turn in {(squad.side, squad.due) for squad in squads}
        for unit in enemy_units(now, side, turn)
        if latest_turn(unit.arrives) > turn or _is_turn_unknown(now, unit)
    }
    return [unit for unit in now.units if unit.uid in doubtful]


def _is_turn_unknown(now: View, unit: Unit) -> bool:
    is_seen_to_be_here = is_in_sight(now, unit) and unit.due <= (now.game.turn if now.game else 1)
    return not (now.acts_for(unit.side) or enemy_knows(now, unit.side, "arrivals") or is_seen_to_be_here)


def doubt_notes(now: View, squads: Sequence[Unit]) -> list[str]:
    """Say what the odds of these squads suppose about who is there, and when they jump."""
    doubtful = doubtful_units(now, squads)
    unknown = [unit.title for unit in doubtful if isinstance(unit.arrives, int)]
    by_dice = [_with_dice(unit) for unit in doubtful if not isinstance(unit.arrives, int)]
    early = [_with_dice(squad) for squad in squads if not isinstance(squad.arrives, int)]
    unseen = [side.title for side in now.sides if _has_unseen_forces(now, side.id, squads)]
    notes = (
        ("orders.enemy_turn_unknown", unknown),
        ("orders.enemy_by_dice", by_dice),
        ("orders.jump_by_dice", early),
        ("orders.enemy_unknown", unseen),
    )
    return [say(phrase, names=few(names, _MOST_NAMED)) for phrase, names in notes if names]


def _with_dice(unit: Unit) -> str:
    return _("{unit} (turn {turn})").format(unit=unit.title, turn=arrival_text(unit.arrives))


def _has_unseen_forces(now: View, side: str, squads: Sequence[Unit]) -> bool:
    is_an_enemy = any(squad.side != side for squad in squads)
    return is_an_enemy and not (now.acts_for(side) or enemy_knows(now, side, "forces"))
