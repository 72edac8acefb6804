"""How a file names the pack's sections, and retitles ours."""

from collections.abc import Iterable
from typing import Any

from jumpline.formats.nodes import Fault, Node
from jumpline.formats.records import Keys, Slot, TextByHeading, pairs_by_key
from jumpline.formats.values import TEXT, Report, Value, Word, key_name
from jumpline.i18n import _
from jumpline.model.entities.sections import section_name
from jumpline.model.pack_options import SECTIONS, SIGHT
from jumpline.problems import with_suggestion

_OURS = Word.of(*SECTIONS)


class SectionName(Value):
    """One of our sections, or one of the author's by its title, however that is spelt."""

    word = Word.of(*(name for name in SECTIONS if name != SIGHT))  # the names that every file has

    def read(self, node: Node, report: Report) -> str:
        name: str = super().read(node, report)
        if fault := unknown_section(name, report.own_sections):
            raise Fault(fault, node.line)
        return name

    def parse(self, text: str) -> str:
        return section_name(text)

    def lowest_format(self, values: Iterable[str]) -> int:
        return 1 if all(name in self.word.words for name in values) else 3


def unknown_section(name: str, own: Iterable[str]) -> str | None:
    """Return what is wrong, if a name is neither ours nor among the author's `own`."""
    known = [*SECTIONS, *own]
    if name in known:
        return None
    message = _("“{text}” is not one of: {words}.").format(text=name[:40], words=", ".join(known))
    return with_suggestion(message, name, known)


class SectionTitles(TextByHeading):
    """The author's titles for our sections, as pairs in the order of their names."""

    def read(self, node: Node, report: Report) -> Any:
        found = pairs_by_key(node, report, key_name).values()
        pairs = ((_OURS.read(key, report), "" if value.is_null else TEXT.read(value, report)) for key, value in found)
        return tuple(sorted((name, title) for name, title in pairs if title))

    def data(self, value: Any) -> Keys:
        return Keys(value, lambda: {name: Slot(title, True) for name, title in value})

    def check(self, value: Any, old: Any = None) -> None:
        for name, title in value:
            _OURS.check(name)
            TEXT.check(title)
