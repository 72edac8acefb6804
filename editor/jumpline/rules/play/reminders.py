"""What the turn counter calls out: arrivals, what follows from the jump, and the special rules that name the turn."""

import re
from collections.abc import Iterable

from jumpline.i18n import _
from jumpline.model.game import Game
from jumpline.model.view import Played
from jumpline.rules.jump.aftermath import events_by_turn
from jumpline.rules.jump.resolution import resolve_game
from jumpline.rules.play.steps import is_last_turn


def _turns_pattern(turn: str, until: str, also: str) -> str:
    """Match the turns that follow one language's word for them. Only its plural begins a list with commas."""
    span = rf"\d+(?:\s*(?:-|–|{until})\s*(?:{turn}\s+)?\d+)?\b"
    return rf"\b{turn}(?:s\s+(?:{span}\s*,\s*)*|\s+){span}(?:,?\s+(?:{also})\s+{span})*"


# "turn 5", "turns 2, 4 and 6", "from turn 3 to turn 5", "turnos 3 y 6", "del turno 2 al 4"
_TURNS = re.compile(f"{_turns_pattern('turn', 'to', 'and|or')}|{_turns_pattern('turno', 'al?', 'y|o')}", re.IGNORECASE)
_RANGE = re.compile(r"(\d+)\s*(?:-|–|to|al?)\s*(?:turno?\s+)?(\d+)", re.IGNORECASE)


def reminders(now: Played) -> list[str]:
    """List what happens this turn: who arrives, what follows from the jump, and whether it is the last."""
    turn = (now.game or Game()).turn
    arriving = (unit for unit in now.units if unit.arrives == turn > 1 and not unit.jumps)
    return [
        *([_("This is the last turn.")] if is_last_turn(now) else []),
        *(_("{unit} arrives.").format(unit=unit.title) for unit in arriving),
        *events_by_turn(now, resolve_game(now)).get(turn, []),
    ]


def rules_naming_turn(paragraphs: Iterable[str], turn: int) -> list[str]:
    """Pick the sentences of the special rules that name this turn, in English or Spanish."""
    sentences = (sentence for text in paragraphs for sentence in re.split(r"(?<=[.!?])\s+", text))
    return [sentence for sentence in sentences if any(_includes(named, turn) for named in _TURNS.findall(sentence))]


def _includes(turns: str, turn: int) -> bool:
    in_a_range = any(float(first) <= turn <= float(last) for first, last in _RANGE.findall(turns))
    return in_a_range or str(turn) in re.findall(r"\d+", turns)
