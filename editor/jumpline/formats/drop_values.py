"""The kinds of value in a drop method, and the dice of a game."""

import itertools
import re
from collections.abc import Iterable
from dataclasses import fields
from fractions import Fraction
from typing import Any

from jumpline.formats.nodes import Fault, Node
from jumpline.formats.records import Keys, Record, Slot
from jumpline.formats.values import TEXT, Number, Numbers, Report, Value, Word
from jumpline.i18n import _
from jumpline.model.dice_sums import DiceSum
from jumpline.model.drop_methods import OUTCOME_KEYS, DropMethod, Faces, Outcomes
from jumpline.model.game import Dice, ScatterRoll, dice_as_typed

_MOST_FACES = 100
_SCATTER_ROLL = re.compile(r"(?:hit|([0-9]{1,9})@([0-9]{1,3}(?:\.[0-9]{1,6})?))((?:/[0-9]{1,3}){0,5})")


class DiceText(Value):
    """A sum of dice, such as 2d6+1."""

    def parse(self, text: str) -> DiceSum:
        return DiceSum.parse(text)

    def data(self, value: DiceSum) -> str | int:
        return value.text if value.dice else value.constant

    def check(self, value: DiceSum, old: Any = None) -> None:
        DiceSum.parse(value.text)


class Chance(Value):
    """A chance, as 1/3, 0.25, 25% or 5+."""

    def parse(self, text: str) -> Fraction:
        chance = None
        if re.fullmatch(r"[1-6] *\+", text):  # on a d6
            chance = Fraction(7 - int(text[0]), 6)
        elif found := re.fullmatch(r"([0-9]{1,6}) */ *0*([1-9][0-9]{0,5})", text):
            chance = Fraction(int(found[1]), int(found[2]))
        elif found := re.fullmatch(r"([0-9]{0,3}[.,]?[0-9]{1,15}) *(%?)", text):
            chance = Fraction(found[1].replace(",", ".")) / (100 if found[2] else 1)
        if chance is None or chance > 1:
            raise ValueError(_("“{text}” is not a chance from 0 to 1, such as 1/3 or 0.25.").format(text=text[:40]))
        return chance

    def data(self, value: Fraction) -> str | float:
        return str(value) if 1 < value.denominator < 10**6 else float(value)


class Directions(Value):
    """How many directions a scatter can take, or None for any."""

    def parse(self, text: str) -> int | None:
        if text.casefold() == "any":
            return None
        if not (re.fullmatch("[0-9]{1,3}", text) and 1 <= int(text) <= 360):
            raise ValueError(
                _("“{text}” is neither “any” nor a number of directions up to 360.").format(text=text[:40])
            )
        return int(text)


def face_ranges(faces: Faces) -> dict[str, str]:
    """The outcome of each run of faces, such as {"1": "killed", "2-3": "wounded"}."""
    ranges = {}
    first = 1
    for outcome, run in itertools.groupby(faces):
        last = first + len(list(run)) - 1
        ranges[f"{first}-{last}" if last > first else str(first)] = outcome
        first = last + 1
    return ranges


def faces_of(rows: Iterable[tuple[str, str]]) -> Faces:
    """The outcome of every face, from runs such as "2-3" and their outcomes. Raises ValueError with the cause."""
    outcomes: dict[int, str] = {}
    for text, outcome in rows:
        found = re.fullmatch(r"([0-9]{1,3})(?: *[-–] *([0-9]{1,3}))?", text.strip())
        if not (found and 1 <= int(found[1]) <= int(found[2] or found[1]) <= _MOST_FACES):
            raise ValueError(_("“{text}” is not a face of a die, or a run of them such as 2-3.").format(text=text[:40]))
        for face in range(int(found[1]), int(found[2] or found[1]) + 1):
            if face in outcomes:
                raise ValueError(_("The table gives a roll of {face} twice.").format(face=face))
            outcomes[face] = outcome
    if gaps := set(range(1, max(outcomes, default=1) + 1)) - outcomes.keys():
        raise ValueError(_("The table has a gap: it says nothing of a roll of {face}.").format(face=min(gaps)))
    return tuple(outcomes[face] for face in sorted(outcomes))


class OutcomeTable(Value):
    """One outcome, or those of a die's faces."""

    word = Word.of(*OUTCOME_KEYS)

    def read(self, node: Node, report: Report) -> Faces:
        if node.kind != "map":
            return (self.word.read(node, report),)
        try:
            return faces_of((key.text, self.word.read(value, report)) for key, value in node.pairs)
        except ValueError as error:
            raise Fault(str(error), node.line) from error

    def data(self, value: Faces) -> str | Keys:
        rows = {faces: Slot(outcome, True) for faces, outcome in face_ranges(value).items()}
        return Keys(value, lambda: rows, str.strip, whole=True) if len(value) > 1 else value[0]

    def check(self, value: Faces, old: Any = None) -> None:
        faces_of((faces, self.word.parse(outcome)) for faces, outcome in face_ranges(value).items())


class DiceRolls(Value):
    """A roll for each man: `4,7,2`, where 0 is 10, or for a scatter `hit`, `7@135` or `7@135/4`."""

    def parse(self, text: str) -> tuple[Dice, ...]:
        rolls = re.sub(r"\s*([,@/])\s*", r"\1", text.lower().replace(";", " ").replace("°", "")).split() or [""]
        return tuple(itertools.starmap(self._roll, enumerate(rolls, 1)))

    @staticmethod
    def _roll(man: int, roll: str) -> Dice:
        if found := re.fullmatch(r"(10|[0-9]),(10|[0-9]),(10|[0-9])", roll):
            return int(found[1]) or 10, int(found[2]) or 10, int(found[3]) or 10
        if found := _SCATTER_ROLL.fullmatch(roll):
            faces = tuple(map(int, found[3].split("/")[1:]))
            return ScatterRoll(int(found[1] or 0), float(found[2]) % 360 if found[2] else None, faces)
        message = (
            _("Roll {n}, “{text}”, is neither “hit” nor a distance and a heading, such as 7@135.")
            if "@" in roll or "hit" in roll
            else _("Roll {n}, “{text}”, is not three dice from 1 to 10, such as 4,7,2. A 0 means 10.")
        )
        raise ValueError(message.format(n=man, text=roll[:40]))

    def data(self, value: tuple[Dice, ...]) -> str:
        return " ".join(map(dice_as_typed, value))


_LENGTH = Number(least=0, most=10_000)
DROP_METHOD = Record(
    DropMethod,
    {
        "name": TEXT,
        "each": Word.of("man", "unit"),
        "measured_in": Word({"m": "m", "cm": "cm", "in": "in", "inches": "in", "cells": "cells", "hexes": "cells"}),
        "spacing": _LENGTH,
        "on_target": Chance(),
        "distance": DiceText(),
        "directions": Directions(),
        "downwind": Numbers(4, _LENGTH),
        "radius": _LENGTH,
        "enemy_within": _LENGTH,
        "outcomes": Record(Outcomes, {each.name: OutcomeTable() for each in fields(Outcomes)}),
    },
    stated=("distance",),
)
