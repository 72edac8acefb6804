"""Kinds of value that only a unit has."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from jumpline.formats.values import Number, TypeName, Value
from jumpline.i18n import _
from jumpline.model.arrival import ArrivalTurn, latest_turn
from jumpline.model.dice_sums import DiceSum
from jumpline.model.drop_methods import GLIDER_EACH
from jumpline.model.strength import known_measure

_LONGEST_WORD = 40
_THOUSANDS = re.compile(r"^[1-9][0-9]{0,2}([., ][0-9]{3})+(?!\S)")


class CountedIn(Value):
    """What a unit's size counts. Our three words are known in either language, and others stay as typed."""

    def parse(self, text: str) -> str:
        word = " ".join(text.split())
        if len(word) > _LONGEST_WORD or not any(letter.isalpha() for letter in word):
            raise ValueError(_("A short word is expected here, such as men, guns or vehicles."))
        return known_measure(word) or word


@dataclass(frozen=True)
class Strength(Value):
    """A strength as it is typed, "120" or "3 guns". It is read as its number, and its word or None."""

    count: Number

    def parse(self, text: str) -> tuple[int, str | None]:
        text = _THOUSANDS.sub(lambda found: re.sub(r"\D", "", found[0]), " ".join(text.split()))
        count, _space, word = text.partition(" ")
        return int(self.count.parse(count)), CountedIn().parse(word) if word else None


@dataclass(frozen=True)
class TurnOrDice(Value):
    """A unit's turn of arrival: a number, or dice such as 1d6+2."""

    turn: Number

    def parse(self, text: str) -> ArrivalTurn:
        if not any(letter.isalpha() for letter in text.casefold().replace("e", "")):  # 1e2 is a number
            return int(self.turn.parse(text))
        if "d" not in text.casefold() or not any(letter.isdigit() for letter in text):
            raise ValueError(
                _("“{text}” is neither a turn, such as 3, nor dice, such as 1d6+2.").format(text=text[:40])
            )
        dice = DiceSum.parse(text)
        self.turn.parse(str(latest_turn(dice)))
        return dice

    def data(self, value: ArrivalTurn) -> int | str:
        return value if isinstance(value, int) else value.text

    def lowest_format(self, values: Iterable[ArrivalTurn]) -> int:
        return 3 if any(isinstance(each, DiceSum) for each in values) else 1


class DropName(TypeName):
    """The id of a drop method."""

    def lowest_format(self, values: Iterable[str]) -> int:
        return 3 if GLIDER_EACH in values else 1
