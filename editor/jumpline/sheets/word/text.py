"""Paragraphs, with their faces, links and direction, and the items of lists."""

import itertools
import re
from collections.abc import Iterator
from typing import Any, NamedTuple
from urllib.parse import quote

from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml.ns import qn

from jumpline.model.prose import BULLET, Paragraph, Span, Spans, has_right_to_left, plain_text, runs_right_to_left
from jumpline.sheets.blocks import spans
from jumpline.sheets.word.markup import Element, element, flag, twips, xml_safe
from jumpline.sheets.word.styles import size_of_type, style_id

LIST_INDENT = 6.35  # millimetres for each depth, as in Word's styles
DEEPEST_LIST = 6
_LIST_STYLES = 3  # the depths that Word has a style for


class _OpenList(NamedTuple):
    """A numbered list that the next item may carry on."""

    id: int
    next_number: int


class TextWriter:
    """Makes the paragraphs of one document."""

    def __init__(self, document: Any) -> None:
        self._document = document
        self._open_lists: dict[int, _OpenList] = {}  # by depth

    def paragraph(
        self,
        text: Spans,
        style: str,
        *,
        leads: bool = False,
        align: str = "",
        indent: tuple[float, float] | None = None,
        size: float | None = None,
    ) -> Element:
        """Return a paragraph. What is given here overrules its style; `indent` is its text's, and what hangs."""
        is_reversed = runs_right_to_left(plain_text(text))
        layout = element(
            "pPr",
            element("pStyle", val=style_id(style)),
            flag("keepNext", leads),
            flag("bidi", is_reversed),
            element("ind", left=twips(indent[0]), hanging=twips(indent[1])) if indent else None,
            element("jc", val=align) if align else None,
        )
        return element("p", layout, *(self._run(span, is_reversed, size) for span in _split_by_direction(text)))

    def _run(self, span: Span, is_in_reversed: bool, size: float | None) -> Element:
        address = span.link.address if span.link else ""
        is_link = re.match(r"(?i)https?://|mailto:|www\.", address)
        is_reversed = has_right_to_left(span.text) or (is_in_reversed and not any(map(str.isalpha, span.text)))
        face = element(
            "rPr",
            element("rStyle", val="Hyperlink") if is_link else None,
            flag("b", span.bold),
            flag("bCs", span.bold and is_reversed),
            flag("i", span.italic),
            flag("iCs", span.italic and is_reversed),
            flag("strike", span.struck),
            *(size_of_type(size) if size else ()),
            flag("rtl", is_reversed),
        )
        run = element("r", face if len(face) else None)
        run.text = xml_safe(span.text)
        return self._link(run, address) if is_link else run

    def _link(self, run: Element, address: str) -> Element:
        address = quote(re.sub(r"(?i)^(?=www\.)", "https://", address), safe="%/:?#@!$&'()*+,;=", errors="replace")
        link = element("hyperlink", run)
        link.set(qn("r:id"), self._document.part.relate_to(address, RELATIONSHIP_TYPE.HYPERLINK, is_external=True))
        return link

    def close_lists(self, deeper_than: int) -> None:
        self._open_lists = {depth: each for depth, each in self._open_lists.items() if depth <= deeper_than}

    def list_item(self, item: Paragraph) -> Element:
        """Return an item of one of Word's own lists if that can show its marker, and otherwise type the marker."""
        text, depth, marker, quoted = item
        level = f" {min(depth, _LIST_STYLES)}" if depth > 1 else ""
        own_indent = LIST_INDENT * (min(depth, DEEPEST_LIST) + quoted), LIST_INDENT if marker else 0
        indent = own_indent if depth > _LIST_STYLES or quoted else None
        if depth <= _LIST_STYLES and re.fullmatch(r"[1-9]\d{0,3}\.", marker):
            paragraph = self.paragraph(text, f"List Number{level}", indent=indent)
            list_id = self._list_for(f"List Number{level}", depth, int(marker[:-1]))
            paragraph.pPr.get_or_add_numPr().get_or_add_numId().val = list_id
            return paragraph
        if marker == BULLET:
            return self.paragraph(text, f"List Bullet{level}", indent=indent)
        typed = (*spans(marker and f"{marker}\t"), *text)
        return self.paragraph(typed, f"List Continue{level}", indent=own_indent if marker else indent)

    def _list_for(self, style: str, depth: int, number: int) -> int:
        """Return the list that gives an item the author's own number. Word would number on from the list before."""
        open_list = self._open_lists.get(depth)
        if open_list and open_list.next_number == number:
            list_id = open_list.id
        else:
            numbering = self._document.part.numbering_part.element
            of_the_style = numbering.num_having_numId(self._document.styles[style].element.pPr.numPr.numId.val)
            new_list = numbering.add_num(of_the_style.abstractNumId.val)
            new_list.add_lvlOverride(0).add_startOverride(number)
            list_id = new_list.numId
        self._open_lists[depth] = _OpenList(list_id, number + 1)
        return list_id


def _split_by_direction(text: Spans) -> Iterator[Span]:
    """Cut spans where the script changes direction, since Word gives each run only one."""
    for span in text:
        if not has_right_to_left(span.text):
            yield span
            continue
        for _is_reversed, words in itertools.groupby(re.findall(r"\s*\S+\s*", span.text), has_right_to_left):
            yield span._replace(text="".join(words))
