"""Dice and whole numbers added up, such as 2d6-3. The text is matched against a pattern, and never evaluated."""

from __future__ import annotations

import itertools
import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from jumpline.i18n import _

_TERM = re.compile(r"([-+]?)(?:(?:([0-9]{1,4})\*)?([0-9]{0,4})d([0-9]{1,4})(?:\*([0-9]{1,4}))?|([0-9]{1,4}))")
_MOST_DICE, _MOST_FACES, _MOST_TOTALS = 20, 100, 120


@dataclass(frozen=True)
class DiceSum:
    text: str
    dice: tuple[tuple[int, int], ...] = ()  # each die's factor and faces
    constant: int = 0

    @classmethod
    def parse(cls, typed: str) -> DiceSum:
        """Raises ValueError with the cause."""
        text = re.sub(r"\s*([-+*])\s*", r"\1", typed.strip().lower().translate(str.maketrans("x×−–", "**--")))
        dice, constant, at = list[tuple[int, int]](), 0, 0
        while at < len(text) or not at:
            term = _TERM.match(text, at)
            if term is None or (at and not term[1]):
                message = _("“{text}” is not a roll. Write dice with their faces, as in 2d6, d10+2 or 2*d6.")
                raise ValueError(message.format(text=typed[:40]))
            sign, at = -1 if term[1] == "-" else 1, term.end()
            constant += sign * int(term[6] or 0)
            dice += (
                [(sign * int(term[2] or 1) * int(term[5] or 1), int(term[4]))] * int(term[3] or 1) if term[4] else []
            )
            if term[4] and not (2 <= int(term[4]) <= _MOST_FACES and int(term[3] or 1)):
                raise ValueError(
                    _("“{text}” needs at least one die, of 2 to {limit} faces.").format(
                        text=typed[:40], limit=_MOST_FACES
                    )
                )
            if len(dice) > _MOST_DICE:
                raise ValueError(
                    _("“{text}” has too many dice. The most is {limit}.").format(text=typed[:40], limit=_MOST_DICE)
                )
        found = cls(text, tuple(dice), constant)
        found.chances  # noqa: B018  # it refuses too many totals
        return found

    @cached_property
    def chances(self) -> dict[int, float]:
        """Of each total, from the least. Less than 0 counts as 0."""
        ways = Counter({self.constant: 1})
        for factor, faces in self.dice:
            before, ways = ways, Counter()
            for (total, count), face in itertools.product(before.items(), range(1, faces + 1)):
                ways[total + factor * face] += count
            if len(ways) > _MOST_TOTALS:
                message = _("“{text}” has too many different totals. The most is {limit}.")
                raise ValueError(message.format(text=self.text[:40], limit=_MOST_TOTALS))
        chances, rolls = dict[int, float](), ways.total()
        for total in sorted(ways):
            chances[max(total, 0)] = chances.get(max(total, 0), 0) + ways[total] / rolls
        return chances
