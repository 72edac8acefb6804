"""Dice and whole numbers added up, such as 2d6-3. The text is matched against a pattern, and never evaluated."""

from __future__ import annotations

import itertools
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from jumpline.i18n import _

_TERM = re.compile(
    r"""(?P<sign>[-+]?)
    (?: (?:(?P<factor>[0-9]{1,4})\*)? (?P<count>[0-9]{0,4}) d (?P<faces>[0-9]{1,4}) (?:\*(?P<times>[0-9]{1,4}))?
      | (?P<constant>[0-9]{1,4}) )""",
    re.VERBOSE,
)
_MOST_DICE, _MOST_FACES, _MOST_TOTALS = 20, 100, 120


@dataclass(frozen=True)
class DiceSum:
    text: str
    dice: tuple[tuple[int, int], ...] = ()  # each die's factor and faces
    constant: int = 0

    def __str__(self) -> str:
        return self.text

    @classmethod
    def parse(cls, typed: str) -> DiceSum:
        """Reads a sum as people type it. Raises ValueError with the cause."""
        text = re.sub(r"\s*([-+*])\s*", r"\1", typed.strip().lower().translate(str.maketrans("x×−–", "**--")))
        dice: list[tuple[int, int]] = []
        constant = 0
        for term in _terms(text, typed):
            sign = -1 if term["sign"] == "-" else 1
            if term["constant"]:
                constant += sign * int(term["constant"])
                continue
            count, faces = int(term["count"] or 1), int(term["faces"])
            if not count or not 2 <= faces <= _MOST_FACES:
                message = _("“{text}” needs at least one die, of 2 to {limit} faces.")
                raise ValueError(message.format(text=typed[:40], limit=_MOST_FACES))
            factor = sign * int(term["factor"] or 1) * int(term["times"] or 1)
            dice += [(factor, faces)] * count
            if len(dice) > _MOST_DICE:
                message = _("“{text}” has too many dice. The most is {limit}.")
                raise ValueError(message.format(text=typed[:40], limit=_MOST_DICE))
        found = cls(text, tuple(dice), constant)
        found.chances  # noqa: B018  # it refuses too many totals
        return found

    @cached_property
    def chances(self) -> dict[int, float]:
        """The chance of each total, from the least. Less than 0 counts as 0."""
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


def _terms(text: str, typed: str) -> Iterator[re.Match[str]]:
    """Each term of a sum. There must be one, and each after the first must have its sign."""
    at = 0
    while at < len(text) or at == 0:
        term = _TERM.match(text, at)
        if term is None or (at > 0 and not term["sign"]):
            message = _("“{text}” is not a roll. Write dice with their faces, as in 2d6, d10+2 or 2*d6.")
            raise ValueError(message.format(text=typed[:40]))
        yield term
        at = term.end()
