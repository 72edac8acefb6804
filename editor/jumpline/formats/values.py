"""The kinds of value in a scenario file. Each reads text by what the key expects, never by YAML's guesses."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import chain
from typing import Any

import numpy as np

from jumpline.formats.nodes import Fault, Node
from jumpline.i18n import _
from jumpline.model import limits
from jumpline.model.entities import PARATROOPS, changed_things
from jumpline.model.geometry import Point, Polyline
from jumpline.model.measures import number, parse_number, plain_number
from jumpline.model.terrain_types import type_id
from jumpline.model.unit_kinds import FIRST_KINDS
from jumpline.problems import Problem, Severity, nearest, with_suggestion

_THOUSANDS = re.compile(r"[-+]?[1-9][0-9]{0,2}\.[0-9]{3}")
_THOUSANDS_ENDING = re.compile(r"\.[0-9]{2}0\b")
_SURELY_DECIMAL = re.compile(r"(?<![0-9.])0\.[0-9]{3}\b")  # nobody writes 0.000 for no thousands
_MOST_DOUBTS = 10


@dataclass
class Report:
    """Collects all of a file's problems, so that they can be mended in one go."""

    file: str | None = None
    problems: list[Problem] = field(default_factory=list)
    errors: int = 0
    doubts: int = 0
    format: int = 1  # as the file states it
    new_ids: dict[str, set[str]] = field(default_factory=dict)  # what a key that came after format 1 can refer to
    own_sections: list[str] = field(default_factory=list)  # the names of the author's own
    namesakes: list[tuple[Node, int]] = field(default_factory=list)  # his own keys, and the formats that took them
    surely_ours: set[str] = field(default_factory=set)  # such keys that cannot be the author's own
    surely_theirs: set[str] = field(default_factory=set)  # and those that must be
    why_theirs: dict[str, tuple[str, int]] = field(default_factory=dict)  # a slip that made one so, and its line

    def add(self, message: str, line: int | None, severity: Severity = "error") -> None:
        """Note a problem at a line."""
        if severity == "error":
            self.errors += 1
        self.problems.append(Problem(message, severity, self.file, line))


class Value:
    """A kind of value: how it is read, written and checked. This one is plain text."""

    keeps_empty = False  # whether an empty one says something, and so is not the same as none

    def __eq__(self, other: object) -> bool:
        """Forms keep their widgets while their fields compare equal."""
        return type(self) is type(other) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash(type(self))

    def read(self, node: Node, report: Report) -> Any:
        """Read the model's value from a node. Raises Fault."""
        if node.kind != "scalar":
            raise Fault(_("A single value is expected here. Put text that has brackets in quotes."), node.line)
        try:
            return self.parse(node.text.strip())
        except ValueError as error:
            raise Fault(str(error), node.line) from error

    def parse(self, text: str) -> Any:
        """Read the value of one piece of text. Raises ValueError with the cause."""
        return text

    def data(self, value: Any) -> Any:
        """The value as it is to be written."""
        return value

    def check(self, value: Any, old: Any = None) -> None:
        """Raise ValueError unless the value would be read back as it is. Parts shared with `old` are not looked at."""
        text = str(self.data(value))
        if self.parse(text.encode(errors="replace").decode().strip()) != value:
            raise ValueError(_("“{text}” cannot be saved as it is.").format(text=text[:40]))

    def lowest_format(self, values: Iterable[Any]) -> int:
        """The oldest format of the file that can hold all of these values."""
        return 1


class TypeName(Value):
    """The id of a terrain type or a drop method, however it is spelt."""

    def parse(self, text: str) -> str:
        return type_id(text)


class Colour(Value):
    def parse(self, text: str) -> str:
        if not re.fullmatch(r"#?[0-9a-fA-F]{6}", text):
            raise ValueError(_('“{text}” is not a colour. Write one as "#3366cc", with the quotes.').format(text=text))
        return "#" + text.lstrip("#").lower()


class LanguageCode(Value):
    """An ISO 639 code, such as "es"."""

    def parse(self, text: str) -> str:
        if not re.fullmatch(r"[a-zA-Z]{2,3}|", text):
            message = _("“{text}” is not a language’s code. Write its two or three letters, such as en, es or de.")
            raise ValueError(message.format(text=text[:40]))
        return text.lower()


class Kind(Value):
    """A unit's kind. Any word will do, but a slip in the one kind that has rules must not pass."""

    def parse(self, text: str) -> str:
        if text.casefold() in FIRST_KINDS:
            return text.casefold()
        if nearest(text, [PARATROOPS], 0.8):
            raise ValueError(
                with_suggestion(_("“{text}” is not a kind of unit.").format(text=text), text, [PARATROOPS])
            )
        return text


@dataclass(frozen=True)
class Number(Value):
    least: float = -limits.METRES
    most: float = limits.METRES
    whole: bool = False
    odd_below: float = 0.0  # so small a value is more likely to have been typed with a point for thousands

    def read(self, node: Node, report: Report) -> Any:
        value = super().read(node, report)
        self.warn_of_thousands(node.text.strip(), node, report)
        return value

    def warn_of_thousands(self, text: str, node: Node, report: Report) -> None:
        """Warn if a number's point may have been meant for thousands, as in 1.200."""
        if report.doubts >= _MOST_DOUBTS or not _THOUSANDS.fullmatch(text):
            return
        value = float(text)
        # Jumpline never writes a last zero, and nor does anyone who means a decimal.
        if (text.endswith("0") or abs(value) < self.odd_below) and abs(value) * 1000 <= self.most:
            report.doubts += 1
            message = _("“{text}” was read as {decimal}. If you mean {whole}, write it without the point.")
            said = message.format(text=text, decimal=plain_number(value, 3), whole=text.replace(".", ""))
            report.add(said, node.line, "warning")

    def warn_of_thousands_among(self, node: Node, report: Report) -> None:
        """Do the same for each of several numbers in one text."""
        if _THOUSANDS_ENDING.search(node.text) and not _SURELY_DECIMAL.search(node.text):
            for text in re.split(r"[\s,()[\]]+", node.text):
                self.warn_of_thousands(text, node, report)

    def shown(self, value: float) -> float:
        """The value as a field shows it."""
        return value

    def parse(self, text: str) -> float:
        value = parse_number(text)
        if self.whole and not value.is_integer():
            raise ValueError(_("{text} is not a whole number.").format(text=text))
        if value < self.least:
            raise ValueError(
                _("{text} is too small. The least is {least}.").format(text=text, least=number(self.least, 6))
            )
        if value > self.most:
            raise ValueError(_("{text} is too large. The most is {most}.").format(text=text, most=number(self.most)))
        return int(value) if self.whole else value


@dataclass(frozen=True)
class Heading(Value):
    """Degrees clockwise from north, or else `or_word`."""

    or_word: str | None = None

    def parse(self, text: str) -> float | str:
        if self.or_word and text.casefold() == self.or_word:
            return self.or_word
        return parse_number(text.rstrip("°º")) % 360 % 360  # twice, because a tiny negative first gives 360


@dataclass(frozen=True)
class Word(Value):
    """One of a few fixed words, each standing for a value."""

    words: Mapping[str, Any]
    since: Mapping[Any, int] = field(default_factory=dict)  # the format of each value that came later than its key

    @classmethod
    def of(cls, *words: str, since: Mapping[str, int] | None = None) -> Word:
        """Words that each stand for themselves."""
        return cls({word: word for word in words}, since or {})

    def lowest_format(self, values: Iterable[Any]) -> int:
        return max((self.since.get(each, 1) for each in values), default=1) if self.since else 1

    def parse(self, text: str) -> Any:
        word = key_name(text)
        if word not in self.words:
            raise ValueError(_("“{text}” is not one of: {words}.").format(text=text[:40], words=", ".join(self.words)))
        return self.words[word]


@dataclass(frozen=True)
class Numbers(Value):
    """A fixed count of numbers: `[1, 2]`, or `1,2`."""

    count: int
    each: Number = Number()

    def read(self, node: Node, report: Report) -> tuple[float, ...]:
        if node.kind != "list":
            values = super().read(node, report)
            self.each.warn_of_thousands_among(node, report)
            return values
        if len(node.items) != self.count:
            raise Fault(self._miscounted(len(node.items)), node.line)
        return tuple(self.each.read(item, report) for item in node.items)

    def parse(self, text: str) -> tuple[float, ...]:
        parts = re.split(r"\s*,\s*|\s+", text.strip("()[] "))
        if len(parts) != self.count:
            raise ValueError(self._miscounted(len(parts)))
        return tuple(self.each.parse(part) for part in parts)

    def _miscounted(self, found: int) -> str:
        return _("{count} numbers are expected here, not {found}. Write decimals with a point, as in 2.5.").format(
            count=self.count, found=found
        )

    def data(self, value: tuple[float, ...]) -> list[float]:
        return list(value)

    def check(self, value: tuple[float, ...], old: Any = None) -> None:
        if len(value) != self.count:
            raise ValueError(self._miscounted(len(value)))
        for each in value:
            self.each.check(each)


POINT = Numbers(2)
_PLAIN_NUMBER = r"-?+[0-9]{1,7}+(?:\.[0-9]++)?+"  # so few digits are within the limit on metres
_PLAIN_POLYLINE = re.compile(rf"(?:{_PLAIN_NUMBER},{_PLAIN_NUMBER}(?: |\Z))++")


@lru_cache(8192)  # a save reads its own text back, and so meets the same runs again
def _plain_polyline(text: str) -> Polyline | None:
    """Read a run of points quickly, if it is as Jumpline writes it. Otherwise the careful reading names any fault."""
    return Polyline(text.replace(",", " ").split()) if _PLAIN_POLYLINE.fullmatch(text) else None


def _check_near(points: Polyline) -> None:
    if not np.abs(points.array).max() <= limits.METRES:  # so worded, it refuses NaN too
        message = _("Part of it would lie more than {limit} km from the board, which is too far to be saved.")
        raise ValueError(message.format(limit=number(limits.METRES / 1000)))


@dataclass(frozen=True)
class Points(Value):
    """A run of points: the string `x,y x,y`, or a list of pairs."""

    ring: bool = False

    def read(self, node: Node, report: Report) -> Any:
        polyline = self.read_polyline(node, report).tidied(ring=self.ring)
        if fault := self._too_few(polyline):
            raise Fault(fault, node.line)
        return polyline

    def _too_few(self, polyline: Polyline) -> str | None:
        if self.ring:
            return _("An outline needs at least 3 different points.") if len(polyline) < 3 else None
        return _("A path needs at least 2 different points.") if len(polyline) < 2 else None

    def check(self, value: Any, old: Any = None) -> None:
        if fault := self._too_few(value.tidied(ring=self.ring)):
            raise ValueError(fault)
        _check_near(value)

    def read_polyline(self, node: Node, report: Report) -> Polyline:
        if node.kind != "list":
            polyline = super().read(node, report)
            POINT.each.warn_of_thousands_among(node, report)
            return polyline
        if node.items and all(item.kind == "scalar" and "," not in item.text for item in node.items):
            raise Fault(_('Write points as "x,y x,y", with the quotes, or as [[x, y], [x, y]].'), node.line)
        return Polyline([POINT.read(item, report) for item in node.items])

    def parse(self, text: str) -> Polyline:
        if polyline := _plain_polyline(text):
            return polyline
        points = re.sub(r" ?, ?", ",", " ".join(text.split())).split()
        for point in points:
            if point.count(",") != 1:
                raise ValueError(
                    _(
                        "“{text}” is not a point. Write x,y with decimal points, and a space before the next point."
                    ).format(text=point[:40])
                )
        return Polyline([POINT.parse(point) for point in points])


class Figures(Points):
    """The places of a unit's men: points that need not form a line."""

    def read(self, node: Node, report: Report) -> tuple[Point, ...]:
        return tuple(self.read_polyline(node, report))

    def data(self, value: tuple[Point, ...]) -> list[list[float]]:
        return [list(point) for point in value]

    def check(self, value: tuple[Point, ...], old: Any = None) -> None:
        _check_near(Polyline(value))


@dataclass(frozen=True)
class ListOf(Value):
    each: Value

    def read(self, node: Node, report: Report) -> tuple[Any, ...]:
        if node.kind != "list":
            raise Fault(_("A list is expected here: start each entry with a dash and a space."), node.line)
        values = []
        for item in node.items:
            try:
                values.append(self.each.read(item, report))
            except Fault as fault:
                report.add(fault.message, fault.line)
                values.append(None)
        return tuple(values)

    def data(self, value: tuple[Any, ...]) -> list[Any]:
        return [self.each.data(each) for each in value]

    def check(self, value: tuple[Any, ...], old: Any = None) -> None:
        _gone, added = changed_things(old or (), value)
        for each in added:
            self.each.check(each)

    def lowest_format(self, values: Iterable[Any]) -> int:
        return self.each.lowest_format(chain.from_iterable(values))


class Selection(ListOf):
    """A list of choices, which may be to choose nothing."""

    keeps_empty = True


@lru_cache(1024)
def key_name(text: str) -> str:
    """The one spelling of a key or a fixed word: in lower case, with underscores for spaces and hyphens."""
    return "_".join(text.casefold().replace("-", " ").split()) if text[:1] != "-" else text


TEXT = Value()
YES_NO = Word({"true": True, "false": False, "yes": True, "no": False, "on": True, "off": False})
