"""Setting blocks on pages.

Every block becomes strips: lines of text, rows of a table, or a whole drawing. A strip may be tied to the next, and
pages break only where there is no tie. So a heading is never alone at the foot of a page, and nor is one line of a
paragraph or one row of a table, at the foot or at the top.
"""

import itertools
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from PySide6.QtCore import QRectF

from jumpline.drawing import paths
from jumpline.drawing.colours import Colour
from jumpline.drawing.fonts import Face, elided, text_width
from jumpline.drawing.marks import Group, Ink, Mark, Picture, Text
from jumpline.model.geometry import Point
from jumpline.model.prose import Heading, Paragraph, Spans
from jumpline.sheets import tables
from jumpline.sheets.blocks import Block, Drawing, NewPage, Note, Photo, Table, Title, spans
from jumpline.sheets.lines import broken, line_marks
from jumpline.sheets.pages import BLACK, GREY, Page

BODY = 3.6
ACCENT, BAND = "#7a2e1d", "#efeadd"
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


def _height_of(runs: Iterable[list[_Strip]]) -> float:
    return sum(strip.above + strip.height for run in runs for strip in run)


class Typesetter:
    """`room` is the width and height of the text on a page, in millimetres."""

    def __init__(self, room: Point, *, grey: bool = False) -> None:
        self.room, self._width = room, room[0]
        self._accent, self._band = (BLACK, "#ffffff") if grey else (ACCENT, BAND)

    def _text(
        self, text: Spans, size: float, face: Face, colour: Colour = BLACK, *, left: float = 0, centred: bool = False
    ) -> list[_Strip]:
        lines, found = broken(text, self._width - left, size, face), []
        for n, line in enumerate(lines):
            x = (
                (self._width - line[-1].x - text_width(line[-1].text, size, line[-1].face)) / 2
                if centred and line
                else left
            )
            tied = n < len(lines) - 1 and n in (0, len(lines) - 2)
            found.append(_Strip(line_marks(line, x, size * 0.68, size, colour), size * 1.34, tied=tied))
        return found

    def _strips(self, block: Block) -> tuple[float, list[_Strip]]:
        """And the space above them."""
        match block:
            case Title(text, lines):
                found = self._text(spans(text), min(9.5, self._width / 13), "title", centred=True)
                found += [each for line in lines for each in self._text(spans(line), BODY, "italic", centred=True)]
                return 0, found
            case Heading(text, level):
                found = self._text(text, _HEADINGS[min(level, 3)], "title", self._accent if level == 1 else BLACK)
                rule = Ink(paths.line((0, 0), (self._width, 0)), line=self._accent, width=0.3)
                found += [_Strip([rule], 0.3)] * (level == 1)
                return 4.5 if level == 1 else 3, [replace(each, tied=True, opens_section=level == 1) for each in found]
            case Paragraph(text, depth, marker):
                left = min(depth, 6) * 6.0
                found = self._text(text, BODY, "serif", left=left)
                if marker and found:
                    sign = Text(marker, (left - 1.5, BODY * 0.68), BODY, "serif", BLACK, align=1)
                    found[0] = replace(found[0], marks=[sign, *found[0].marks])
                return 0.9 if marker else 1.7, found
            case Note(text):
                return 1.2, self._text(spans(text), 3, "italic", GREY)
            case Table():
                return 2.2, self._table(block)
            case Drawing(draw, floats):
                marks, (width, height) = draw((self._width, self.room[1] - (0 if floats else 25)))
                return 4, [_Strip([Group(marks, ((self._width - width) / 2, 0))], height, floats=floats)]
            case Photo(image, caption):
                width, height = block.size_in(self.room)
                picture = Picture(image, QRectF((self._width - width) / 2, 0, width, height))
                under = self._text(spans(caption), 3.2, "italic", centred=True)
                return 2.5, [_Strip([picture], height + 1, tied=bool(under)), *under]
        return 0, []

    def _table(self, table: Table) -> list[_Strip]:
        top, rows = tables.strips(table, self._width, self._band)
        head, last = _Strip(top.marks, top.height, tied=bool(rows)), len(rows) - 1
        return [
            head,
            *(
                _Strip(
                    row.marks,
                    row.height,
                    tied=n < last and (row.is_group or n in (0, last - 1) or last < _SHORT),
                    repeat=head,
                )
                for n, row in enumerate(rows)
            ),
        ]

    def _runs(self, blocks: Iterable[Block]) -> Iterator[list[_Strip]]:
        """Strips that are tied together. An empty run begins a page."""
        run: list[_Strip] = []
        for block in blocks:
            if isinstance(block, NewPage):
                yield from ([run, []] if run else [[]])
                run = []
            above, strips = self._strips(block)
            for n, strip in enumerate(strips):
                if run and sum(each.height + each.above for each in run) + strip.height > self.room[1] - 15:
                    yield run
                    run = []
                run.append(strip if n else replace(strip, above=above))
                if not strip.tied:
                    yield run
                    run = []
        yield from [run] if run else []

    def pages(self, blocks: Iterable[Block]) -> list[list[Mark]]:
        """Each page's marks, from the corner of its text."""
        pages: list[list[Mark]] = [[]]
        waiting: list[list[_Strip]] = []  # drawings, for the top of the next page
        y = 0.0

        def put(run: Iterable[_Strip]) -> None:
            nonlocal y
            for strip in run:
                y += strip.above if pages[-1] else 0
                pages[-1].append(Group(strip.marks, (0, y)))
                y += strip.height

        def turn_page() -> None:
            nonlocal y
            pages.append([])
            y = 0
            if waiting:
                put(waiting.pop(0))
                y += 2

        runs = list(self._runs(blocks))
        for index, run in enumerate(runs):
            height = _height_of([run])
            if waiting and run and run[0].opens_section:  # a drawing must not come in the middle of a section
                rest = itertools.takewhile(lambda each: each and not each[0].opens_section, runs[index + 1 :])
                if y + height + _height_of(rest) > self.room[1]:
                    turn_page()
            if run and run[0].floats and pages[-1] and y + height > self.room[1]:
                waiting.append(run)
                continue
            before = len(pages)
            while pages[-1] and (
                not run
                or y + height + (run[0].repeat.height if run[0].repeat and len(pages) > before else 0) > self.room[1]
            ):
                turn_page()
            put([run[0].repeat, *run] if len(pages) > before and run and run[0].repeat else run)
        while waiting:
            turn_page()
        return [page for page in pages if page]


def margin_and_scale(paper: Point) -> tuple[float, float]:
    return (16, 1) if paper[0] > 160 else (11, _SMALL_PAPER)


def typeset(blocks: Iterable[Block], paper: Point, running_title: str, *, grey: bool = False) -> list[Page]:
    edge, scale = margin_and_scale(paper)
    sheets = Typesetter(((paper[0] - 2 * edge) / scale, (paper[1] - edge - 17) / scale), grey=grey).pages(blocks)

    def page(number: int) -> list[Mark]:
        y, title = paper[1] - 11.5, elided(running_title, paper[0] - 2 * edge - 20, 2.9, "italic")
        return [
            Group(sheets[number - 1], (edge, edge), scale),
            Text(title, (edge, y), 2.9, "italic", GREY, align=0),
            Text(f"{number} / {len(sheets)}", (paper[0] - edge, y), 2.9, "serif", GREY, align=1),
        ]

    return [Page(paper, partial(page, number)) for number in range(1, len(sheets) + 1)]
