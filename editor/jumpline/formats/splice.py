"""Changing a file's text only where its values changed, so that comments, order and unknown keys survive."""

import re
from collections.abc import Iterable
from typing import Any, NamedTuple

from jumpline.formats import emit
from jumpline.formats.nodes import Node
from jumpline.formats.records import Keys, Slot
from jumpline.model.geometry import Polyline

_ABSENT = Slot(None, False)


class CannotSplice(Exception):
    """The change lies in text that an alias shares with another place."""


class TextEdit(NamedTuple):
    start: int
    end: int
    text: str


class _NewKey(NamedTuple):
    after: int | None  # the index of the pair that it follows; with none, it goes last
    name: str
    data: Any


def splice_changes(text: str, root: Node, old: Keys, new: Keys) -> str:
    """`text`, which holds `old`, changed to hold `new`."""
    splicer = _Splicer(text)
    return splicer.edited_text(splicer.edit_keys(root, old, new), 0, len(text))


class _Splicer:
    def __init__(self, text: str) -> None:
        self.text = text

    def edited_text(self, edits: Iterable[TextEdit], start: int, end: int) -> str:
        parts = []
        for edit in sorted(edits, key=lambda edit: (edit.start, edit.end)):
            parts += [self.text[start : edit.start], edit.text]
            start = max(start, edit.end)
        return "".join(parts) + self.text[start:end]

    def edit_within(self, node: Node, old: Any, new: Any) -> list[TextEdit] | None:
        """Edits inside a collection, or None if the value must be replaced whole."""
        if node.kind == "map" and isinstance(old, Keys) and isinstance(new, Keys):
            return self.edit_keys(node, old, new) if not new.whole and _keeps_a_key(node, old, new) else None
        if node.kind == "list" and node.items and isinstance(new, list | Polyline) and len(new):
            old = _as_list(old)
            if not old or len(old) != len(node.items):  # a ring that the file closes has one entry more than the model
                old = [None] * len(node.items)
            return self.edit_entries(node, old, _as_list(new))
        return None

    def edit_keys(self, node: Node, old: Keys, new: Keys) -> list[TextEdit]:
        """Edits that change, add and remove the keys of a map. A new key follows the one before it in the schema."""
        was, now = old.slots(), new.slots()
        pairs = node.pairs
        place = {new.spelling(key.text): index for index, (key, _value) in enumerate(pairs)}
        edits: list[TextEdit] = []
        gone: set[int] = set()
        added: list[_NewKey] = []
        previous = None
        for name in now | was:
            slot = now.get(name, _ABSENT)
            before = was.get(name, _ABSENT).data
            index = place.get(name)
            if index is None:
                if slot.data is not None and (slot.pinned or slot.data != before):
                    added.append(_NewKey(previous, name, slot.data))
            elif slot.data is None and before is not None:
                gone.add(index)
            else:
                previous = index
                if slot.data != before or (slot.pinned and isinstance(slot.data, Keys)):
                    edits += self.edit_value(node, *pairs[index], before, slot.data)
        edits += self.add_keys(node, added, gone) + self.cut_keys(node, gone)
        if node.borrowed and edits:
            raise CannotSplice
        return edits

    def add_keys(self, node: Node, added: list[_NewKey], gone: set[int]) -> list[TextEdit]:
        if not added:
            return []
        pairs = node.pairs
        last = max(set(range(len(pairs))) - gone)
        edits = []
        for after, name, data in added:
            _key, value = pairs[last if after is None else after]
            if node.style:
                edits.append(TextEdit(value.end, value.end, f", {emit.inline(name)}: {emit.inline(data)}"))
            else:
                indent = self.column(node.items[0].start)
                end = self.line_end(value.end)
                edits.append(TextEdit(end, end, "\n" + " " * indent + emit.pair(name, data, indent)))
        return edits

    def cut_keys(self, node: Node, gone: set[int]) -> list[TextEdit]:
        if not gone:
            return []
        if node.borrowed:
            raise CannotSplice
        pairs = node.pairs
        if node.style:
            return self.cut_from_brackets([(key.start, value.end) for key, value in pairs], gone)
        return [self.cut_pair(pairs, index, gone) for index in gone]

    def edit_value(self, parent: Node, key: Node, node: Node, old: Any, new: Any) -> list[TextEdit]:
        if (edits := self.edit_within(node, old, new)) is not None:
            return edits
        is_points = isinstance(new, list) and new and isinstance(new[0], list)
        if node.kind == "scalar" and not node.is_null and is_points:
            new = Polyline(new)  # figures written as a string stay one
        if parent.style:
            return [TextEdit(node.start, node.end, _gap_before(node) + emit.inline(new))]
        return self.replace_in_block(key, node, new)

    def replace_in_block(self, key: Node, node: Node, new: Any) -> list[TextEdit]:
        """Replace the value of a key that has a line of its own, keeping the comments beside and inside it."""
        indent = self.column(key.start)
        head, body = emit.in_block(new, indent, key.text)
        if isinstance(new, Polyline) and node.style in ("'", '"'):
            head = node.style + head + node.style
        end = self.line_end(node.end)
        colon = self.text.index(":", key.end) + 1
        if "\n" not in self.text[key.end : node.end] and node.style not in ("|", ">"):
            return [
                TextEdit(node.start, node.end, _gap_before(node) + head) if head else TextEdit(colon, node.end, ""),
                TextEdit(end, end, body),
            ]
        comments = self.comments(node, colon, end)
        first_line = self.text[colon : self.line_end(colon)]
        beside = ""
        if comments and first_line.endswith(comments[0]):
            beside = "  " + comments.pop(0)
        kept = "".join("\n" + " " * indent + comment for comment in comments)
        return [TextEdit(colon, end, f" {head}".rstrip() + beside + body + kept)]

    def edit_entries(self, node: Node, old: list[Any], new: list[Any]) -> list[TextEdit] | None:
        if node.borrowed:
            raise CannotSplice
        origins = _origins(old, new)
        inner = {
            index: self.edit_entry(node.items[index], old[index], data)
            for index, data in zip(origins, new, strict=True)
            if index is not None and old[index] != data
        }
        if origins == list(range(len(old))):
            return [edit for edits in inner.values() for edit in edits]
        if node.style:
            return self.rearrange_in_brackets(node, origins, new, inner)
        return self.rearrange_in_lines(node, origins, new, inner)

    def edit_entry(self, node: Node, old: Any, new: Any) -> list[TextEdit]:
        edits = self.edit_within(node, old, new)
        return [TextEdit(node.start, node.end, emit.inline(new))] if edits is None else edits

    def rearrange_in_lines(
        self, node: Node, origins: list[int | None], new: list[Any], inner: dict[int, list[TextEdit]]
    ) -> list[TextEdit] | None:
        indent = self.column(node.start)
        first = node.start - indent - 1  # every piece below starts with its line break
        if self.text[first + 1 : node.start + 1].strip() != "-":
            if isinstance(new[0], Keys):
                raise CannotSplice  # writing them anew would drop the author's own keys
            return None
        first = self.above_comments(first)
        leads = []  # the comments and blank lines before each entry
        bodies = []
        start = first
        dash = re.compile(r"\n *-")
        for index, item in enumerate(node.items):
            found = dash.search(self.text, start)
            end = self.line_end(item.end)
            assert found
            leads.append(self.text[start : found.start()])
            bodies.append(self.edited_text(inner.get(index, ()), found.start(), end))
            start = end
        # The comments above an entry move with it. They outlive it too, as they may head a whole section.
        kept = set(origins)
        orphans = ""
        for index, lead in enumerate(leads):
            if index in kept:
                leads[index] = orphans + lead
                orphans = ""
            else:
                orphans += lead.rstrip()
        pieces = (
            "\n" + " " * indent + emit.entry(data, indent) if index is None else leads[index] + bodies[index]
            for index, data in zip(origins, new, strict=True)
        )
        return [TextEdit(first, start, "".join(pieces) + orphans)]

    def rearrange_in_brackets(
        self, node: Node, origins: list[int | None], new: list[Any], inner: dict[int, list[TextEdit]]
    ) -> list[TextEdit]:
        spans = [(item.start, item.end) for item in node.items]
        places = sorted(index for index in origins if index is not None) or [0]
        texts: list[list[str]] = [[] for _place in places]
        survivors = 0
        for index, data in zip(origins, new, strict=True):
            if index is not None:
                survivors += 1
            text = emit.inline(data) if index is None else self.edited_text(inner.get(index, ()), *spans[index])
            texts[max(survivors - 1, 0)].append(text)
        edits = [TextEdit(*spans[place], ", ".join(group)) for place, group in zip(places, texts, strict=True)]
        return edits + self.cut_from_brackets(spans, set(range(len(spans))) - set(places))

    def cut_from_brackets(self, spans: list[tuple[int, int]], gone: set[int]) -> list[TextEdit]:
        """Remove members of `[ ]` or `{ }`, each with one comma, and leave the comments between them."""
        edits = []
        last = max(set(range(len(spans))) - gone)
        for index in gone:
            start, stop = spans[index]
            if index < last:
                gap_start = stop
                gap_end, _next_stop = spans[index + 1]
            else:
                _previous_start, gap_start = spans[index - 1]
                gap_end = start
            between = self.text[gap_start:gap_end]
            left = re.sub(r"(#.*)|,", lambda found: found[1] or "", between) if "#" in between else ""
            edits += [TextEdit(start, stop, ""), TextEdit(gap_start, gap_end, left)]
        return edits

    def cut_pair(self, pairs: list[tuple[Node, Node]], index: int, gone: set[int]) -> TextEdit:
        key, value = pairs[index]
        end = self.line_end(value.end)
        pad = "\n" + " " * self.column(key.start)
        comments = self.comments(value, key.end, end)
        if gone.issuperset(range(index)):  # leading keys may share their line with a dash
            next_key, _next_value = pairs[index + 1]
            following = next_key.start
            return TextEdit(
                key.start, following, "".join(each + pad for each in self.comments(value, key.end, following))
            )
        return TextEdit(key.start - len(pad), end, "".join(pad + each for each in comments))

    def comments(self, node: Node, start: int, end: int) -> list[str]:
        values = [] if node.borrowed else [TextEdit(self.value_start(each), each.end, "") for each in node.scalars()]
        return re.findall(r"#.*", self.edited_text(values, start, end))

    def value_start(self, node: Node) -> int:
        """Where a value starts. A comment may follow the sign of a block of text, and is no part of it."""
        return min(self.line_end(node.start), node.end) if node.style in ("|", ">") else node.start

    def above_comments(self, line_break: int) -> int:
        """The line break before the lines of comment that end at this one."""
        while True:
            above = self.text.rfind("\n", 0, line_break)
            if above < 0 or not self.text[above:line_break].lstrip().startswith("#"):
                return line_break
            line_break = above

    def column(self, offset: int) -> int:
        return offset - self.text.rfind("\n", 0, offset) - 1

    def line_end(self, offset: int) -> int:
        found = self.text.find("\n", offset)
        return len(self.text) if found < 0 else found


def _keeps_a_key(node: Node, old: Keys, new: Keys) -> bool:
    """Whether any key of the map outlives the change: one that still has a value, or one of the author's own."""
    slots = new.slots()
    names = (new.spelling(key.text) for key in node.items[::2])
    return any(slots[name].data is not None if name in slots else name not in old.slots() for name in names)


def _as_list(data: Any) -> Any:
    return [list(point) for point in data] if isinstance(data, Polyline) else data


def _gap_before(node: Node) -> str:
    """The space that a value needs after its colon, if the key had none."""
    return " " if node.start == node.end else ""


def _origins(old: list[Any], new: list[Any]) -> list[int | None]:
    """For each new entry, the old one that it continues."""
    if isinstance(new[0], Keys):
        key = next((key for key in ("uid", "id", "man") if hasattr(new[0].value, key)), None)
        if key:
            index = {getattr(each.value, key): position for position, each in enumerate(old) if each}
            return [index.pop(getattr(each.value, key), None) for each in new]
    common = min(len(old), len(new))
    head = next((n for n in range(common) if old[n] != new[n]), common)
    tail = next((n for n in range(common - head) if old[-1 - n] != new[-1 - n]), common - head)
    return [*range(common - tail), *[None] * (len(new) - common), *range(len(old) - tail, len(old))]
