"""YAML as a tree of untyped text that remembers where each value stands.

The tree is built from the parser's events, so that nothing is guessed (`no`, `045`), no tag is ever run, and
nesting and aliases are limited before they can do harm.
"""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any, Literal

import yaml

from jumpline.i18n import _
from jumpline.model import limits

_Loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_ANCHOR_OR_TAG = re.compile(r"(?:[&!]\S*+(?:\s|#.*)*+)*+")
_OTHER_BREAKS = "\x85\u2028\u2029"


class Fault(Exception):
    """A mistake at a line of the text."""

    def __init__(self, message: str, line: int | None = None) -> None:
        super().__init__(message)
        self.message, self.line = message, line


@dataclass(slots=True)
class Node:
    """A value, a list or a map, with where it stands in the text."""

    kind: Literal["scalar", "list", "map"]
    start: int
    end: int
    line: int
    text: str = ""
    style: str = ""  # a scalar's quote or block sign; "flow" for a bracketed collection
    items: list[Node] = field(default_factory=list)  # in a map, keys and values alternate
    borrowed: bool = False  # holds text from elsewhere in the file, through an alias
    weight: int = 1  # values in it, with aliases expanded
    depth: int = 0

    @property
    def is_null(self) -> bool:
        return self.kind == "scalar" and not self.style and self.text in ("", "~", "null", "Null", "NULL")

    @property
    def pairs(self) -> list[tuple[Node, Node]]:
        return list(zip(self.items[::2], self.items[1::2], strict=True))

    def scalars(self) -> Iterator[Node]:
        if self.kind == "scalar":
            yield self
        for item in self.items:
            yield from item.scalars()


def tidy_yaml(text: str) -> str:
    """The text with bare line feeds, and without the code fence and no-break spaces that copying from a forum adds."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if text.lstrip().startswith("```"):
        text = re.sub(r"(?m)^```.*", "", text)
    if "\xa0" in text:
        text = re.sub(
            r"(?m)^[- \xa0]*(\w+:\xa0+)?|(?<=[{,] )\w+:\xa0", lambda found: found[0].replace("\xa0", " "), text
        )
    return text


def parse(text: str) -> Node:
    """Parse the one document in `text`, whose lines end in a bare line feed. Raises Fault."""
    if sum(map(text.count, "\n" + _OTHER_BREAKS)) > limits.LINES:
        raise Fault(_("The file has more than {limit} lines.").format(limit=limits.LINES), limits.LINES)
    try:
        return _Builder(text).build()
    except yaml.MarkedYAMLError as error:
        raise _explain_error(error, text) from error
    except yaml.reader.ReaderError as error:
        found = yaml.reader.Reader.NON_PRINTABLE.search(text)
        line = text.count("\n", 0, found.start()) + 1 if found else None
        raise Fault(_("There is a control character here, which a scenario file cannot hold."), line) from error


class _Builder:
    def __init__(self, text: str) -> None:
        self.text = text
        lines = re.split(f"[\n{_OTHER_BREAKS}]", text) if any(c in text for c in _OTHER_BREAKS) else text.split("\n")
        self.line_starts = [0, *itertools.accumulate(len(line) + 1 for line in lines)]
        self.anchors: dict[str, Node] = {}
        self.weight = 0

    def offset(self, mark: Any) -> int:
        return min(self.line_starts[mark.line] + mark.column, len(self.text))

    def build(self) -> Node:
        documents = Node("list", 0, 0, 1)
        open_ = [documents]  # the collections that have begun and not ended
        anchors: list[str | None] = []  # theirs
        for event in iter(_Loader(self.text).get_event, None):
            if type(event) is yaml.ScalarEvent and not event.anchor:
                open_[-1].items.append(self.node(event, len(open_)))
                continue
            if isinstance(event, yaml.CollectionEndEvent):
                node, anchor = open_.pop(), anchors.pop()
                self.close(node, event)
            elif isinstance(event, yaml.NodeEvent):
                node = self.node(event, len(open_))
                anchor = None if node.borrowed else event.anchor
                if isinstance(event, yaml.CollectionStartEvent):
                    open_.append(node)
                    anchors.append(anchor)
                    continue
            else:
                continue
            if anchor:
                self.anchors[anchor] = node
            open_[-1].items.append(node)
        found = [each for each in documents.items if not each.is_null]
        if len(found) > 1:
            raise Fault(_("A second document starts here. A file holds one scenario."), found[1].line)
        if not found:
            raise Fault(_("The file is empty."), 1)
        return found[0]

    def node(self, event: Any, depth: int) -> Node:
        first, last = event.start_mark, event.end_mark
        start = self.line_starts[first.line] + first.column
        end = self.line_starts[last.line] + last.column
        line = first.line + 1
        if end > len(self.text):  # this is `offset`, without two calls for every value in the file
            start, end = self.offset(first), self.offset(last)
        if isinstance(event, yaml.ScalarEvent):
            if event.style in ("|", ">"):
                end = start + len(self.text[start:end].rstrip())
            node = Node("scalar", start, end, line, event.value, event.style or "", weight=1 + (end - start) // 200)
        elif isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                raise Fault(_("Nothing above is marked “&{name}”.").format(name=event.anchor), line)
            node = replace(self.anchors[event.anchor or ""], start=start, end=end, line=line, borrowed=True)
        else:
            is_map = isinstance(event, yaml.MappingStartEvent)
            node = Node("map" if is_map else "list", start, end, line, style="flow" if event.flow_style else "")
        self.weight += node.weight
        if self.weight > limits.NODES:
            raise Fault(_("The file holds more than {limit} values.").format(limit=limits.NODES), line)
        if depth + node.depth > limits.NESTING:
            raise Fault(_("Values are nested more than {limit} deep.").format(limit=limits.NESTING), line)
        return node

    def close(self, node: Node, event: Any) -> None:
        # A block's own end mark lies at the next key, past any comments between.
        node.end = self.offset(event.end_mark) if node.style else node.items[-1].end
        if not node.style and node.kind == "list":  # it starts at its dash, not at any anchor or tag above that
            node.start = _ANCHOR_OR_TAG.match(self.text, node.start).end()  # type: ignore[union-attr]
        for item in node.items:
            node.weight += item.weight
            node.depth = max(node.depth, item.depth + 1)
        if node.kind == "map" and any(key.text == "<<" and not key.style for key in node.items[::2]):
            _merge(node)


def _merge(node: Node) -> None:
    """Expand YAML's `<<: *other`, in which a map's own keys win."""
    pairs = [(key, value) for key, value in node.pairs if key.text != "<<"]
    seen = {key.text for key, _value in pairs}
    for key, value in node.pairs:
        if key.text != "<<":
            continue
        others = value.items if value.kind == "list" else [value]
        for other in others:
            if other.kind != "map":
                raise Fault(_("“<<” can only bring in a set of keys."), key.line)
            pairs += [(name, each) for name, each in other.pairs if name.text not in seen]
            seen |= {each.text for each in other.items[::2]}
    node.items = [each for pair in pairs for each in pair]
    node.borrowed = True


def _explain_error(error: yaml.MarkedYAMLError, text: str) -> Fault:
    lines = text.rstrip("\n").split("\n")
    problem = error.problem or ""
    line = min(error.problem_mark.line + 1, len(lines)) if error.problem_mark else 1
    opened = error.context_mark.line + 1 if error.context_mark else line
    if re.match(r" *\t", lines[line - 1]):
        return Fault(_("This line is indented with a tab. Use spaces."), line)
    if "nesting depth" in problem:
        return Fault(_("Values are nested more than {limit} deep.").format(limit=limits.NESTING), line)
    if "quoted scalar" in (error.context or ""):
        if "escape" in problem or "hexdecimal" in problem:
            return Fault(_("A backslash in double quotes must be written twice."), line)
        return Fault(_("A quotation mark opens here and never closes."), opened)
    if "','" in problem:
        return Fault(_("A bracket opens here, and a comma or the closing bracket is missing after it."), opened)
    if "expected ':'" in problem:
        return Fault(_("A colon and a space are missing after the key on this line."), opened)
    if "mapping values" in problem:
        return Fault(_("A colon is out of place. Check the indentation, and put text with a colon in quotes."), line)
    if "expected key" in problem or "'-'" in problem:
        return Fault(_("This line does not line up with those above it, or has text after a closing bracket."), line)
    return Fault(_("This is not valid YAML: {reason}.").format(reason=problem), line)
