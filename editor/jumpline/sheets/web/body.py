"""Blocks as the elements of a page, and the list of its sections."""

from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple
from xml.etree.ElementTree import Element

from jumpline.model.prose import Divider, Heading, Paragraph, plain_text
from jumpline.model.wording import say
from jumpline.sheets.blocks import Block, Box, Cover, Drawing, Facts, NewPage, Note, Photo, Slip, Table, Title, spans
from jumpline.sheets.themes import Theme
from jumpline.sheets.web.pictures import Pictures
from jumpline.sheets.web.style import css_colour
from jumpline.sheets.web.table import add_table
from jumpline.sheets.web.text import add, add_paragraphs, add_text

_LISTED_LEVELS = 2


class _Entry(NamedTuple):
    """A place that the reader can jump to."""

    text: str
    level: int
    id: str


def page_body(blocks: Iterable[Block], theme: Theme) -> Element:
    writer = _Writer(theme)
    main = Element("main")
    writer.add_blocks(main, blocks)
    body = Element("body")
    if len(writer.entries) > 1:
        contents = add(body, "nav", aria_label=say("web.contents"))
        for entry in writer.entries:
            add_text(contents, "a", spans(entry.text), "under" if entry.level > 1 else "", href=f"#{entry.id}")
    body.extend((main, writer.pictures.signs))
    return body


class _Writer:
    def __init__(self, theme: Theme) -> None:
        self.pictures = Pictures()
        self.entries: list[_Entry] = []
        self._theme = theme

    def add_blocks(self, parent: Element, blocks: Iterable[Block]) -> None:
        for is_prose, run in groupby(blocks, lambda block: isinstance(block, Paragraph)):
            if is_prose:
                add_paragraphs(parent, [each for each in run if isinstance(each, Paragraph)])
            else:
                for block in run:
                    self._add_block(parent, block)

    def _add_block(self, parent: Element, block: Block) -> None:
        match block:
            case Cover(title, picture):
                cover = _add_title(parent, title, "cover")
                if picture:
                    self.pictures.add_cover(cover, picture)
            case Title():
                self._add_title_once(parent, block)
            case Facts():
                _add_facts(parent, block)
            case Heading():
                self._add_heading(parent, block)
            case Divider():
                add(parent, "hr")
            case Note(text):
                add_text(parent, "p", spans(text), "note")
            case Table():
                add_table(parent, block, self.pictures)
            case Drawing():
                self._list(self.pictures.add_drawing(parent, block), block.title, 1)
            case Photo():
                self.pictures.add_photo(parent, block)
            case Box(blocks, colour):
                edge = f"--edge:{css_colour(colour)}" if colour and not self._theme.is_grey else ""
                self.add_blocks(add(parent, "div", "box", style=edge), blocks)
            case Slip(blocks):
                self.add_blocks(add(parent, "div", "slip"), blocks)
            case NewPage():
                add(parent, "div", "new-page")

    def _add_title_once(self, parent: Element, title: Title) -> None:
        """Add a title. After a cover it is only printed, since on a screen the two would stand together."""
        _add_title(parent, title, "" if parent.find("header") is None else "repeated")

    def _add_heading(self, parent: Element, heading: Heading) -> None:
        element = add_text(parent, f"h{min(heading.level + 1, 6)}", heading.spans)
        if heading.level <= _LISTED_LEVELS:
            self._list(element, plain_text(heading.spans), heading.level)

    def _list(self, element: Element, text: str, level: int) -> None:
        if text:
            self.entries.append(_Entry(text, level, f"part{len(self.entries) + 1}"))
            element.set("id", self.entries[-1].id)


def _add_title(parent: Element, title: Title, classes: str) -> Element:
    header = add(parent, "header", classes)
    add_text(header, "h1", spans(title.text))
    for line in title.lines:
        add_text(header, "p", spans(line))
    return header


def _add_facts(parent: Element, facts: Facts) -> None:
    holder = add(parent, "dl", "facts")
    for label, text in facts.facts:
        fact = add(holder, "div")
        add_text(fact, "dt", spans(label))
        add_text(fact, "dd", spans(text))
