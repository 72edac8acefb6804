"""Sets of keys in a file, tied to the model's dataclasses. One description serves reading and writing."""

from __future__ import annotations

import dataclasses
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import chain
from operator import attrgetter
from typing import Any, NamedTuple

from jumpline.formats.nodes import Fault, Node
from jumpline.formats.values import TEXT, Report, TypeName, Value, key_name
from jumpline.i18n import _
from jumpline.model.entities.forces import Details
from jumpline.model.terrain_types import type_id
from jumpline.problems import nearest, with_suggestion


class Slot(NamedTuple):
    """One key's value as it is to be written; None means that the key must go."""

    data: Any
    wanted: bool  # written in a new file: it is not the default, or reads better stated
    pinned: bool = False  # added even to a file that does without it


@dataclass(frozen=True)
class Keys:
    """A set of keys to write. They are worked out on demand, so a save passes quickly over what is unchanged."""

    value: Any
    slots: Callable[[], dict[str, Slot]] = dataclasses.field(compare=False)
    spelling: Callable[[str], str] = key_name
    whole: bool = False  # other keys could say the same, so a change rewrites them all


class Since(NamedTuple):
    """A key's kind of value, with the format in which the key came."""

    format: int
    value: Value


def _is_absent(value: Any, kind: Value) -> bool:
    return value is None or (hasattr(value, "__len__") and not value and not kind.keeps_empty)


class Record(Value):
    """A set of keys, each a field of the dataclass `model`.

    `stated` keys are written in a new file even at their default, and `pinned` ones are added to any file. `fault`
    says what is wrong with the keys taken together, if anything. A key is as old as its record, unless it says `Since`.
    """

    def __init__(
        self,
        model: type,
        values: Mapping[str, Value | Since],
        *,
        stated: tuple[str, ...] = (),
        pinned: tuple[str, ...] = (),
        fault: Callable[[Any], str | None] = lambda value: None,
    ) -> None:
        self.model = model
        self.values = {key: each.value if isinstance(each, Since) else each for key, each in values.items()}
        self.since = {key: each.format if isinstance(each, Since) else 1 for key, each in values.items()}
        self.stated = stated
        self.pinned = pinned
        self.fault = fault
        self.defaults = {each.name: each.default for each in dataclasses.fields(model) if each.name in values}
        self.required = [key for key in values if self.defaults[key] is dataclasses.MISSING]

    def read(self, node: Node, report: Report, **given: Any) -> Any:
        """The model's value, or None after reporting why there is none."""
        errors = report.errors
        found = self._read_keys(node, report)
        if report.errors > errors:
            return None
        value = self.model(**found, **given)
        if fault := self.fault(value):
            raise Fault(fault, node.line)
        return value

    def _read_keys(self, node: Node, report: Report) -> dict[str, Any]:
        present = pairs_by_key(node, report, key_name)
        found = {}
        tried = set()
        for name, (key, value) in present.items():
            if name not in self.values:
                absent = [each for each, since in self.since.items() if each not in present and since <= report.format]
                tried.add(self._report_unknown(key, value, absent, report))
            elif value.is_null:
                continue
            elif self.since[name] > report.format and not self._is_meant_as_ours(name, value, report):
                if slip := report.why_theirs.get(name):
                    report.add(*slip, "warning")
                else:
                    self._report_unknown(key, value, [], report)
                report.namesakes.append((key, self.since[name]))
            else:
                tried.add(name)
                try:
                    found[name] = self._read_value(name, value, report)
                except Fault as fault:
                    report.add(f"{name}: {fault.message}", fault.line)
        for name in self.required:
            if name not in tried or found.get(name) == "":
                report.add(_("“{key}” is missing.").format(key=name), node.line)
        return found

    def _read_value(self, name: str, value: Node, report: Report) -> Any:
        """Read one key's value. Several numbers may share a line, so a doubt about one names its key."""
        doubts = report.doubts
        found = self.values[name].read(value, report)
        if report.doubts > doubts and value.kind == "scalar":
            report.problems[-1] = dataclasses.replace(
                report.problems[-1], message=f"{name}: {report.problems[-1].message}"
            )
        return found

    def _is_meant_as_ours(self, name: str, value: Node, report: Report) -> bool:
        """Whether a key that is newer than the file's format holds what we expect. If not, it is the author's own."""
        if name in report.surely_ours:
            return True
        if name in report.surely_theirs:
            return False
        if name in report.new_ids and not {value.text.strip(), type_id(value.text)} & report.new_ids[name]:
            return False
        trial = Report(format=self.since[name], own_sections=report.own_sections)
        kind = self.values[name]
        try:
            return not _is_absent(kind.read(value, trial), kind) and not trial.problems
        except Fault:
            return False

    def _report_unknown(self, key: Node, value: Node, absent: list[str], report: Report) -> str | None:
        """Report a key that is not ours, and return the one that was probably meant."""
        text = key.text[:40]
        if value.is_null and re.fullmatch(r"[-0-9., ]+", key.text):
            message = _(
                'A comma inside { } splits the value. Write decimals with a point, and put "x,y x,y" in quotes.'
            )
            report.add(message, key.line)
        elif value.is_null and ":" in text:
            report.add(_("A space is missing after the colon in “{key}”.").format(key=text), key.line)
        elif meant := nearest(key_name(text), absent, 0.75):
            report.add(with_suggestion(_("“{key}” is not a known key.").format(key=text), meant, [meant]), key.line)
            return meant
        elif value.is_null and value.start == value.end == key.end:
            report.add(_("“{key}” stands alone. Put text that has a comma in quotes.").format(key=text), key.line)
        else:
            report.add(
                _("“{key}” is not a known key. It is kept, but has no effect.").format(key=text), key.line, "warning"
            )
        return None

    def data(self, value: Any) -> Keys:
        return Keys(value, lambda: {name: self._slot(name, getattr(value, name)) for name in self.values})

    def check(self, value: Any, old: Any = None) -> None:
        for name, kind in self.values.items():
            new = getattr(value, name)
            was = getattr(old, name, None)
            if not _is_absent(new, kind):
                if new is not was and new is not self.defaults[name]:
                    kind.check(new, was)
            elif name in self.required:
                raise ValueError(_("“{key}” is missing.").format(key=name))
        if fault := self.fault(value):
            raise ValueError(fault)

    def lowest_format(self, values: Iterable[Any]) -> int:
        records = list(values)
        if not records:
            return 1
        formats = [1]
        for key, kind in self.values.items():
            if self.since[key] > 1 and any(True for _value in self._in_use(key, records)):
                formats.append(self.since[key])
            formats.append(kind.lowest_format(self._in_use(key, records)))
        return max(formats)

    def _in_use(self, key: str, records: list[Any]) -> Iterator[Any]:
        """A key's values that a file has to hold. They are found lazily, since most kinds of value never ask."""
        is_always_written = key in self.stated or key in self.pinned
        default = self.defaults[key]
        for value in map(attrgetter(key), records):
            if value is not None and (is_always_written or value != default):
                yield value

    def _slot(self, name: str, value: Any) -> Slot:
        if _is_absent(value, self.values[name]):
            return Slot(None, False)
        pinned = name in self.pinned
        wanted = pinned or name in self.stated or value != self.defaults[name]
        return Slot(self.values[name].data(value), wanted, pinned)


@dataclass(frozen=True)
class ById(Value):
    """Records under their ids, as terrain types are."""

    each: Record

    def read(self, node: Node, report: Report) -> tuple[Any, ...]:
        values = []
        for name, (key, value) in pairs_by_key(node, report, type_id).items():
            try:
                if not name:
                    raise Fault(_("“{key}” is missing.").format(key="id"), key.line)
                values.append(self.each.read(value, report, id=name))
            except Fault as fault:
                report.add(f"{name}: {fault.message}", fault.line)
        return tuple(values)

    def data(self, value: tuple[Any, ...]) -> Keys:
        return Keys(value, lambda: {each.id: Slot(self.each.data(each), True) for each in value}, type_id)

    def check(self, value: tuple[Any, ...], old: Any = None) -> None:
        for each in value:
            TypeName().check(each.id)
            self.each.check(each)

    def lowest_format(self, values: Iterable[Any]) -> int:
        return self.each.lowest_format(chain.from_iterable(values))


def pairs_by_key(node: Node, report: Report, spelling: Callable[[str], str]) -> dict[str, tuple[Node, Node]]:
    """A map's keys and values, by the `spelling` of each key. A key that is given twice is reported."""
    if node.kind != "map":
        raise Fault(_("Keys and their values are expected here, as in “name: value”."), node.line)
    found: dict[str, tuple[Node, Node]] = {}
    for key, value in node.pairs:
        name = spelling(key.text)
        if name not in found:
            found[name] = key, value
        elif not (value.is_null and name[:1].isdigit()):  # the debris of unquoted points is reported once
            first_key, _first_value = found[name]
            message = _("“{key}” is given twice, here and on line {line}.")
            report.add(message.format(key=key.text[:40], line=first_key.line), key.line)
    return found


def child(node: Node | None, name: str) -> Node | None:
    """The value under a key, however the key is spelt."""
    items = node.items if node and node.kind == "map" else []
    for index in range(0, len(items), 2):
        if key_name(items[index].text) == name:
            return items[index + 1]
    return None


class TextByHeading(Value):
    """The author's own headings, as he spelt them, each with its text."""

    def read(self, node: Node, report: Report) -> Details:
        found = pairs_by_key(node, report, str.strip).items()
        texts = {heading: "" if value.is_null else TEXT.read(value, report) for heading, (_key, value) in found}
        return Details({heading: text for heading, text in texts.items() if heading and text})

    def data(self, value: Details) -> Keys:
        return Keys(value, lambda: {heading: Slot(text, True) for heading, text in value.items()}, str.strip)

    def check(self, value: Details, old: Any = None) -> None:
        for text in (*value, *value.values()):
            TEXT.check(text)
        if not all(0 < len(heading) <= 100 for heading in value):
            raise ValueError(_("A column needs a heading of at most 100 letters."))
