"""Blocks as Word's paragraphs and tables."""

from collections.abc import Iterator, Sequence
from typing import Any

from jumpline.model.geometry import Point
from jumpline.model.prose import Divider, Heading, Paragraph
from jumpline.sheets.blocks import Block, Box, Cover, Drawing, Facts, Note, Photo, Slip, Table, Title, spans
from jumpline.sheets.typeset.setting import Setting
from jumpline.sheets.typeset.text_json import title_scale
from jumpline.sheets.word.grids import GridWriter
from jumpline.sheets.word.heights import SUBTITLE_JOINT, Ruler, heading_style, room_inside
from jumpline.sheets.word.looks import looks_of
from jumpline.sheets.word.markup import Element
from jumpline.sheets.word.pictures import PictureWriter
from jumpline.sheets.word.placing import Placed
from jumpline.sheets.word.text import TextWriter

_COVER_PICTURE = 0.52  # of the page
_WHOLE_BOX, _WHOLE_SLIP = 0.15, 0.93  # of the page. Word cuts off what may not be split and does not fit.


class BodyWriter:
    """Makes the body of one document."""

    def __init__(self, document: Any, setting: Setting, ruler: Ruler) -> None:
        self._setting, self._ruler = setting, ruler
        self._text, self._pictures = TextWriter(document), PictureWriter(document)
        self._grids = GridWriter(setting.theme, self._text, self._pictures)

    def cover(self, cover: Cover) -> Iterator[Element]:
        width, height = room = self._setting.width, _COVER_PICTURE * self._setting.height
        yield self._title(cover.title.text, "Cover Title", width)
        if isinstance(cover.picture, Photo):
            image = cover.picture.image
            scale = min(width / image.width(), height / image.height())
            yield self._figure(self._pictures.photo(cover.picture, (image.width() * scale, image.height() * scale)))
        elif cover.picture:
            yield from self._block(cover.picture, room)
        yield from (self._text.paragraph(spans(line), "Cover Text") for line in cover.title.lines)

    def write(self, items: Sequence[Placed]) -> Iterator[Element]:
        for item in items:
            if isinstance(item.block, Drawing) and item.block.size == "page":
                yield self._whole_page(item.block, item)
            else:
                yield from self._block(item.block, item.room)

    def _whole_page(self, drawing: Drawing, item: Placed) -> Element:
        """Return a drawing in a picture as tall as the page, so that no text shares the page."""
        marks, size = self._ruler.drawn(drawing, item.room)
        height = item.room[0 if item.turned else 1]
        return self._figure(self._pictures.whole_page(marks, size, drawing.description, height, turned=item.turned))

    def _block(self, block: Block, room: Point) -> Iterator[Element]:
        text, width = self._text, room[0]
        text.close_lists(block.depth if isinstance(block, Paragraph) else 0)
        match block:
            case Title(title, lines):
                yield self._title(title, "Title", width)
                if lines:
                    yield text.paragraph(spans(SUBTITLE_JOINT.join(lines)), "Subtitle")
            case Heading(words, level):
                yield text.paragraph(words, heading_style(level))
            case Paragraph(words, depth=0):
                yield text.paragraph(words, "Quote" if block.quoted else "Normal")
            case Paragraph():
                yield text.list_item(block)
            case Divider():
                yield text.paragraph((), "Divider")
            case Note(note):
                yield text.paragraph(spans(note), "Note")
            case Drawing():
                yield self._figure(self._pictures.drawing(*self._ruler.drawn(block, room), block.description))
            case Photo(_image, caption):
                yield self._figure(self._pictures.photo(block, self._ruler.photo_size(block, room)), bool(caption))
                if caption:
                    yield text.paragraph(spans(caption), "Caption")
            case Table() | Facts() | Box() | Slip():
                yield self._grid(block, room)
                yield self._gap()

    def end_section(self, elements: list[Element], *, ends_page: bool) -> list[Element]:
        """Return a section's elements, and a last paragraph of almost no height to hold its properties.

        That has a space in it. LibreOffice drops an empty one, and then cannot level columns that end with a table.
        """
        if ends_page and elements[-1].style == "Gap":  # which could begin a blank page
            elements = elements[:-1]
        return [*elements, self._text.paragraph(spans(" "), "Section End")]

    def _gap(self) -> Element:
        """Return the blank that follows a table, or the next would join it. An empty one would be hidden in a box."""
        return self._text.paragraph(spans(" "), "Gap")

    def _title(self, title: str, style: str, width: float) -> Element:
        size = looks_of(self._setting.theme)[style].size
        scale = title_scale(title, width, size)
        return self._text.paragraph(spans(title), style, size=int(size * scale) if scale < 1 else None)

    def _figure(self, picture: Element, leads: bool = False) -> Element:
        paragraph = self._text.paragraph((), "Picture", leads=leads)
        paragraph.append(picture)
        return paragraph

    def _grid(self, block: Table | Facts | Box | Slip, room: Point) -> Element:
        if isinstance(block, Table):
            return self._grids.table(block, room[0])
        if isinstance(block, Facts):
            return self._grids.facts(block, room[0])
        inside = [made for each in block.blocks for made in self._block(each, room_inside(room))] or [self._gap()]
        if isinstance(next(iter(block.blocks), None), Heading):
            inside[0].pPr.spacing_before = 0
        share = self._ruler.height(block, room) / self._setting.height
        if isinstance(block, Slip):
            return self._grids.box(inside, room[0], "Slip", is_whole=share < _WHOLE_SLIP)
        return self._grids.box(inside, room[0], "Text Box", is_whole=share < _WHOLE_BOX, colour=block.colour)
