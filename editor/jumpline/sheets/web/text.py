"""Text as elements. The page is built as a tree, never from markup, so that users' text stays text."""

import re
from collections.abc import Sequence
from itertools import groupby
from xml.etree.ElementTree import Element, SubElement

from jumpline.drawing.fonts import text_width
from jumpline.model.prose import Paragraph, Span, Spans, plain_text, runs_right_to_left

_LINK = re.compile(r"(https?://|mailto:)\S{1,2000}", re.IGNORECASE)
_LEAST_MARKER, _MOST_MARKER, _MARKER_GAP = 0.7, 4.0, 0.5  # ems
_MOST_INDENT = 8.0  # ems, which leaves a phone room for the words


def add(parent: Element, tag: str, classes: str = "", text: str = "", **attributes: str) -> Element:
    """Add an element. An attribute that is empty is left out, and `aria_label` stands for `aria-label`."""
    stated = {key.replace("_", "-"): value for key, value in {"class": classes, **attributes}.items() if value}
    element = SubElement(parent, tag, stated)
    element.text = text
    return element


def add_text(parent: Element, tag: str, text: Spans, classes: str = "", **attributes: str) -> Element:
    """Add an element that holds formatted text, and runs in the direction of its first letter."""
    element = add(parent, tag, classes, dir=direction_of(text), **attributes)
    for span in text:
        _add_span(element, span)
    return element


def direction_of(text: Spans) -> str:
    return "rtl" if runs_right_to_left(plain_text(text)) else ""


def _add_span(parent: Element, span: Span) -> None:
    if span.link and _LINK.fullmatch(span.link.address):
        parent = add(parent, "a", href=span.link.address, title=span.link.title, rel="noreferrer")
    for tag, is_on in (("strong", span.bold), ("em", span.italic), ("s", span.struck)):
        if is_on:
            parent = add(parent, tag)
    for number, line in enumerate(span.text.split("\n")):
        if number:
            add(parent, "br")
        _append_words(parent, line)


def _append_words(parent: Element, words: str) -> None:
    if len(parent):
        parent[-1].tail = (parent[-1].tail or "") + words
    else:
        parent.text = (parent.text or "") + words


def add_paragraphs(parent: Element, paragraphs: Sequence[Paragraph]) -> None:
    """Add a run of paragraphs, some of which may be quoted or items of lists."""
    for is_quoted, alike in groupby(paragraphs, lambda each: each.quoted):
        holder = add(parent, "blockquote") if is_quoted else parent
        for is_list, run in groupby(alike, lambda each: bool(each.depth or each.marker)):
            if is_list:
                _add_list(holder, list(run))
            else:
                for paragraph in run:
                    add_text(holder, "p", paragraph.spans)


def _add_list(parent: Element, items: Sequence[Paragraph]) -> None:
    """Add a list with its markers as they were typed, since a browser's own numbers could not say "2–4" or "06)"."""
    widths: dict[int, float] = {}  # of the markers at each depth
    for item in items:
        width = min(1.1 * text_width(item.marker, 1, "serif"), _MOST_MARKER)
        widths[item.depth] = max(widths.get(item.depth, _LEAST_MARKER), width)
    indents, indent = {}, 0.0
    for depth in sorted(widths):
        indents[depth] = min(indent, _MOST_INDENT)
        indent += widths[depth] + _MARKER_GAP
    holder = add(parent, "ul", "typed", role="list")
    for item in items:
        style = f"--indent:{indents[item.depth]:.1f}em;--marker:{widths[item.depth]:.1f}em"
        line = add(holder, "li", style=style, dir=direction_of(item.spans), aria_level=str(max(item.depth, 1)))
        add(line, "span", "marker", item.marker).tail = " "
        add_text(line, "span", item.spans)
