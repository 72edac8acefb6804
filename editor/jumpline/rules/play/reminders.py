"""What the turn counter calls out: arrivals, what follows from the jump, and the special rules that name the turn."""

import re
from collections.abc import Iterable

from jumpline.i18n import _
from jumpline.model.entities import Entry, Unit
from jumpline.model.game import Game
from jumpline.model.view import Played
from jumpline.rules.jump.aftermath import events_by_turn
from jumpline.rules.jump.resolution import resolve_game
from jumpline.rules.play.steps import is_last_turn


def _turns_pattern(turn: str, until: str, also: str) -> str:
    """Match the turns that follow one language's word for them. Only its plural begins a list with commas."""
    span = rf"\d+(?:\s*(?:-|–|{until})\s*(?:{turn}\s+)?\d+)?\b"
    return rf"\b{turn}(?:s\s+(?:{span}\s*,\s*)*|\s+){span}(?:,?\s+(?:{also})\s+{span})*"


def _numbered(*languages: str) -> dict[str, int]:
    """Give each language's words their numbers, from 1."""
    return {word: number for words in languages for number, word in enumerate(words.split(), 1)}


# "turn 5", "turns 2, 4 and 6", "from turn 3 to turn 5", "turnos 3 y 6", "del turno 2 al 4"
_TURNS = re.compile(f"{_turns_pattern('turn', 'to', 'and|or')}|{_turns_pattern('turno', 'al?', 'y|o')}", re.IGNORECASE)
_RANGE = re.compile(r"(\d+)\s*(?:-|–|to|al?)\s*(?:turno?\s+)?(\d+)", re.IGNORECASE)
_WORD_AND_TURN = re.compile(
    r"\b(?P<ordinal>(?P<figure>\d+)(?:st|nd|rd|th|\.?(?:º|er|o))|[^\W\d]+)\s+(?P<turn>turno?)\b(?!\s*\d)", re.IGNORECASE
)
_TURN_AND_WORD = re.compile(r"\b(turno?)\s+([^\W\d]+)\b", re.IGNORECASE)
_LAST = ("last", "final", "último")
_ORDINALS = _numbered(
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth",
    "primer segundo tercer cuarto quinto sexto séptimo octavo noveno décimo undécimo duodécimo",
)
_CARDINALS = _numbered(
    "one two three four five six seven eight nine ten eleven twelve",
    "uno dos tres cuatro cinco seis siete ocho nueve diez once doce",
)


def reminders(now: Played) -> list[str]:
    """List what happens this turn: who arrives, what follows from the jump, and whether it is the last."""
    turn = (now.game or Game()).turn
    arriving = (unit for unit in now.units if unit.due == turn > 1 and not unit.jumps)
    return [
        *([_("This is the last turn.")] if is_last_turn(now) else []),
        *(_arrival_text(now, unit) for unit in arriving),
        *events_by_turn(now, resolve_game(now)).get(turn, []),
    ]


def _arrival_text(now: Played, unit: Unit) -> str:
    if entry := now.find(Entry, unit.entry):
        return _("{unit} arrives, by “{entry}”.").format(unit=unit.title, entry=entry.title)
    return _("{unit} arrives.").format(unit=unit.title)


def rules_naming_turn(paragraphs: Iterable[str], turn: int, last: int | None = None) -> list[str]:
    """Pick the sentences of the special rules that name this turn, in English or Spanish. `last` is the game's last."""
    sentences = (sentence for text in paragraphs for sentence in re.split(r"(?<=[.!?])\s+", text))
    return [
        sentence
        for sentence in sentences
        if any(_includes(named, turn) for named in _TURNS.findall(_in_figures(sentence, last)))
    ]


def _in_figures(sentence: str, last: int | None) -> str:
    """Rewrite "the third turn", "the 3rd turn", "turn three" and "the last turn" as "turn 3", in either language."""

    def from_ordinal(found: re.Match[str]) -> str:
        word = found["ordinal"].lower()
        number = last if word in _LAST else found["figure"] or _ORDINALS.get(word)
        return f"{found['turn']} {number}" if number else found[0]

    def from_cardinal(found: re.Match[str]) -> str:
        word = found[2].lower()
        is_english_once = (found[1].lower(), word) == ("turn", "once")
        return found[0] if is_english_once else f"{found[1]} {_CARDINALS.get(word, word)}"

    return _TURN_AND_WORD.sub(from_cardinal, _WORD_AND_TURN.sub(from_ordinal, sentence))


def _includes(turns: str, turn: int) -> bool:
    in_a_range = any(float(first) <= turn <= float(last) for first, last in _RANGE.findall(turns))
    return in_a_range or str(turn) in re.findall(r"\d+", turns)
