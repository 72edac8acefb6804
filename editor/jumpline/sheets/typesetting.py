"""Setting blocks on pages.

Every block becomes strips: lines of text, rows of a table, or a whole drawing. A strip may be tied to the next, and
pages break only where there is no tie. So a heading is never alone at the foot of a page, and nor is one line of a
paragraph or one row of a table, at the foot or at the top.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import TypeAlias

from PySide6.QtCore import QRectF

from jumpline.drawing import paths
from jumpline.drawing.colours import Colour
from jumpline.drawing.fonts import Face, elide_text, text_width
from jumpline.drawing.marks import Group, Ink, Mark, Picture, Text
from jumpline.model.geometry import Point
from jumpline.model.prose import Divider, Heading, Paragraph, Spans, plain_text, runs_right_to_left
from jumpline.sheets.blocks import Block, Drawing, NewPage, Note, Photo, Table, Title, spans, unboxed
from jumpline.sheets.lines import break_lines, draw_line, line_width
from jumpline.sheets.pages import BLACK, GREY, Page
from jumpline.sheets.tables import draw_table

ACCENT, BAND = "#7a2e1d", "#efeadd"
_BODY = 3.6  # millimetres
_QUOTED = 7.0  # a quotation's indent
_HEADINGS = {1: 5.4, 2: 4.3, 3: 3.8}
_SHORT = 6  # rows, of a table that is never split
_SMALL_PAPER = 0.86  # the size of type on A5


@dataclass(frozen=True)
class _Strip:
    marks: Sequence[Mark]
    height: float
    above: float = 0  # space, which is dropped at the top of a page
    tied: bool = False
    repeat: "_Strip | None" = None  # its table's headings
    floats: bool = False
    opens_section: bool = False
    shrink: "Callable[[float], _Strip | None] | None" = None  # draws it again within a height, if that is enough


_Run: TypeAlias = list[_Strip]  # strips that are tied together. An empty run begins a page.


def _height_of(strips: Iterable[_Strip]) -> float:
    return sum(strip.above + strip.height for strip in strips)


def _with_space_above(space: float, strips: list[_Strip]) -> list[_Strip]:
    return [replace(strips[0], above=space), *strips[1:]] if strips else []


class Typesetter:
    """Sets blocks in one column. `room` is the width and height of the text on a page, in millimetres."""

    def __init__(self, room: Point, *, grey: bool = False, scale: float = 1) -> None:
        self._scale = scale  # at which its pages are printed
        self._width, self._height = room
        self._accent = BLACK if grey else ACCENT
        self._band = "#ffffff" if grey else BAND

    def set_pages(self, blocks: Iterable[Block]) -> list[list[Mark]]:
        """Returns each page's marks, from the corner of its text."""
        runs = list(self._tie_runs(blocks))
        filler = _PageFiller(self._height)
        for index, run in enumerate(runs):
            if not run:
                filler.begin_page()
                continue
            if filler.waiting and run[0].opens_section and not filler.has_room_for(_section_from(runs, index)):
                filler.turn_page()  # or the drawing that waits would come in the middle of this section
            filler.add(run)
        return filler.finish()

    def _tie_runs(self, blocks: Iterable[Block]) -> Iterator[_Run]:
        """Gathers the strips into runs. A run that would be nearly as tall as the page is cut short."""
        run: _Run = []
        for block in unboxed(blocks):
            if isinstance(block, NewPage):
                if run:
                    yield run
                yield []
                run = []
            for strip in self._set_block(block):
                if run and _height_of(run) + strip.height > self._height - 15:
                    yield run
                    run = []
                run.append(strip)
                if not strip.tied:
                    yield run
                    run = []
        if run:
            yield run

    def _set_block(self, block: Block) -> list[_Strip]:
        match block:
            case Title():
                return self._set_title(block)
            case Heading():
                return self._set_heading(block)
            case Paragraph():
                return self._set_paragraph(block)
            case Divider():
                rule = paths.line((self._width / 3, 2), (self._width * 2 / 3, 2))
                return [_Strip([Ink(rule, line=GREY, width=0.25)], 4, above=1.7)]
            case Note(text):
                return _with_space_above(1.2, self._set_text(spans(text), 3, "italic", GREY))
            case Table():
                return self._set_table(block)
            case Drawing():
                return self._set_drawing(block)
            case Photo():
                return self._set_photo(block)
            case _:
                return []

    def _set_text(
        self, text: Spans, size: float, face: Face, colour: Colour = BLACK, *, left: float = 0, centred: bool = False
    ) -> list[_Strip]:
        lines = break_lines(text, self._width - left, size, face)
        last = len(lines) - 1
        is_reversed = runs_right_to_left(plain_text(text))
        strips = []
        for n, line in enumerate(lines):
            x = self._width - left - line_width(line, size) if is_reversed else left
            if centred:
                x = (self._width - line_width(line, size)) / 2
            tied = n < last and n in (0, last - 1)
            strips.append(_Strip(draw_line(line, x, size * 0.68, size, colour), size * 1.34, tied=tied))
        return strips

    def _set_title(self, title: Title) -> list[_Strip]:
        strips = self._set_text(spans(title.text), min(9.5, self._width / 13), "title", centred=True)
        for line in title.lines:
            strips += self._set_text(spans(line), _BODY, "italic", centred=True)
        return strips

    def _set_heading(self, heading: Heading) -> list[_Strip]:
        size = _HEADINGS[min(heading.level, 3)]
        if heading.level > 1:
            lines = self._set_text(heading.spans, size, "title")
            return _with_space_above(3, [replace(each, tied=True) for each in lines])
        rule = Ink(paths.line((0, 0), (self._width, 0)), line=self._accent, width=0.3)
        strips = [*self._set_text(heading.spans, size, "title", self._accent), _Strip([rule], 0.3)]
        return _with_space_above(4.5, [replace(each, tied=True, opens_section=True) for each in strips])

    def _set_paragraph(self, paragraph: Paragraph) -> list[_Strip]:
        left = min(paragraph.depth, 10) * 6.0
        if paragraph.marker:
            left = max(left, text_width(paragraph.marker, _BODY, "serif") + 1.5)
        left += _QUOTED if paragraph.quoted else 0
        is_reversed = runs_right_to_left(plain_text(paragraph.spans))
        strips = self._set_text(paragraph.spans, _BODY, "serif", left=left) or [_Strip([], _BODY * 1.34)]
        if paragraph.marker:
            x, align = (self._width - left + 1.5, 0) if is_reversed else (left - 1.5, 1)
            marker = Text(paragraph.marker, (x, _BODY * 0.68), _BODY, "serif", BLACK, align=align)
            strips[0] = replace(strips[0], marks=[marker, *strips[0].marks])
        if paragraph.quoted:
            x = self._width - _QUOTED / 2 if is_reversed else _QUOTED / 2
            bar = Ink(paths.line((x, 0), (x, strips[0].height)), line=GREY, width=0.4)
            strips = [replace(each, marks=[bar, *each.marks]) for each in strips]
        return _with_space_above(0.9 if paragraph.marker else 1.7, strips)

    def _set_table(self, table: Table) -> list[_Strip]:
        top, rows = draw_table(table, self._width, self._band)
        head = _Strip(top.marks, top.height, tied=bool(rows))
        last = len(rows) - 1
        strips = [head]
        for n, row in enumerate(rows):
            tied = n < last and (row.is_group or n in (0, last - 1) or last < _SHORT)
            strips.append(_Strip(row.marks, row.height, tied=tied, repeat=head))
        return _with_space_above(2.2, strips)

    def _set_drawing(self, drawing: Drawing) -> list[_Strip]:
        floats = drawing.size != "column"

        def draw_within(room: float) -> _Strip:
            scale = self._scale if floats else 1
            marks, (width, height) = drawing.draw((self._width * scale, room * scale))
            placed = Group(marks, ((self._width - width / scale) / 2, 0), 1 / scale)
            return _Strip([placed], height / scale, above=4, floats=floats)

        def shrink(room: float) -> _Strip | None:
            return draw_within(room) if floats and room >= 115 else None

        for_a_heading = 0 if floats else 25
        return [replace(draw_within(self._height - for_a_heading), shrink=shrink)]

    def _set_photo(self, photo: Photo) -> list[_Strip]:
        width, height = photo.size_in((self._width, self._height))
        picture = Picture(photo.image, QRectF((self._width - width) / 2, 0, width, height))
        caption = self._set_text(spans(photo.caption), 3.2, "italic", centred=True)
        return [_Strip([picture], height + 1, above=2.5, tied=bool(caption)), *caption]


def _section_from(runs: list[_Run], start: int) -> Iterator[_Strip]:
    """The strips from that run to the next section or new page."""
    yield from runs[start]
    for run in runs[start + 1 :]:
        if not run or run[0].opens_section:
            return
        yield from run


class _PageFiller:
    """Puts runs down the page, and turns it when it is full."""

    def __init__(self, height: float) -> None:
        self.waiting: list[_Run] = []  # drawings, for the top of the next page
        self._height = height
        self._pages: list[list[Mark]] = [[]]
        self._y = 0.0

    def has_room_for(self, strips: Iterable[_Strip]) -> bool:
        return self._y + _height_of(strips) <= self._height

    def add(self, run: _Run) -> None:
        """Puts a run on this page or, under its table's headings, on the next that has room."""
        first = run[0]
        if not self._pages[-1] or self.has_room_for(run):
            self._put(run)
        elif first.floats:
            self._shrink_or_hold(run)
        else:
            if first.repeat:
                run = [first.repeat, *run]
            self.turn_page()
            while self._pages[-1] and not self.has_room_for(run):
                self.turn_page()
            self._put(run)

    def _shrink_or_hold(self, run: _Run) -> None:
        """Puts a drawing in the rest of this page if it can be made to fit, and otherwise holds it for the next."""
        first = run[0]
        if not self.waiting and first.shrink and (smaller := first.shrink(self._height - self._y - first.above)):
            self._put([smaller])
        else:
            self.waiting.append(run)

    def turn_page(self) -> None:
        """Goes on to the next page, and puts there the first drawing that waits."""
        self._pages.append([])
        self._y = 0
        if self.waiting:
            self._put(self.waiting.pop(0))
            self._y += 2

    def begin_page(self) -> None:
        """Turns pages until one is empty."""
        while self._pages[-1]:
            self.turn_page()

    def finish(self) -> list[list[Mark]]:
        """Puts down the drawings that still wait, and returns the pages."""
        while self.waiting:
            self.turn_page()
        return [page for page in self._pages if page]

    def _put(self, run: _Run) -> None:
        page = self._pages[-1]
        for strip in run:
            if page:
                self._y += strip.above
            page.append(Group(strip.marks, (0, self._y)))
            self._y += strip.height


def margin_and_scale(paper: Point) -> tuple[float, float]:
    """The margin in millimetres, and how much of its usual size the type has, on this paper."""
    return (16, 1) if paper[0] > 160 else (11, _SMALL_PAPER)


def typeset(
    blocks: Iterable[Block], paper: Point, running_title: str, *, grey: bool = False, pages_before: int = 0
) -> list[Page]:
    """Sets a document on pages, each with the running title and its number at the foot.

    The numbers count the `pages_before`, which are printed with it.
    """
    width, height = paper
    margin, scale = margin_and_scale(paper)
    room = (width - 2 * margin) / scale, (height - margin - 17) / scale
    bodies = Typesetter(room, grey=grey, scale=scale).set_pages(blocks)

    def draw_page(number: int) -> list[Mark]:
        y = height - 11.5
        title = elide_text(running_title, width - 2 * margin - 20, 2.9, "italic")
        folio = f"{pages_before + number} / {pages_before + len(bodies)}"
        return [
            Group(bodies[number - 1], (margin, margin), scale),
            Text(title, (margin, y), 2.9, "italic", GREY, align=0),
            Text(folio, (width - margin, y), 2.9, "serif", GREY, align=1),
        ]

    return [Page(paper, partial(draw_page, number)) for number in range(1, len(bodies) + 1)]
