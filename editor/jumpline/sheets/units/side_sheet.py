"""A sheet that is one side's own: rows under its name, over as many pages as they need."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from jumpline.drawing import paths
from jumpline.drawing.marks import Group, Ink, Mark, Text
from jumpline.i18n import _
from jumpline.model.entities import Side
from jumpline.model.geometry import Point
from jumpline.sheets.pages import BLACK, MARGIN, Page
from jumpline.sheets.units.fitting import fit
from jumpline.sheets.units.insignia import Insignia

_HEAD, _FOOT = 16.0, 6.0
_SCALES = (1, 0.92, 0.85)  # a sheet is set a little smaller if that saves a page


class SheetRow(NamedTuple):
    marks: list[Mark]
    height: float
    is_heading: bool = False
    headings: SheetRow | None = None  # of its columns, which are repeated if it opens a page


def room_for_rows(paper: Point) -> Point:
    return paper[0] - 2 * MARGIN, paper[1] - 2 * MARGIN - _HEAD - _FOOT


def side_pages(head: list[Mark], rows: Sequence[SheetRow], paper: Point) -> list[Page]:
    """Lay rows out on the fewest pages, each with the head from `draw_head`."""
    height = room_for_rows(paper)[1]
    scale = min(_SCALES, key=lambda scale: len(_break_pages(rows, height / scale)))
    pages = _break_pages(rows, height / scale)
    if len(pages) > 1 and sum(row.height for row in pages[-1]) < height / 4:  # share with the page before
        last = pages[-2] + pages[-1]
        shared = _break_pages(last, sum(row.height for row in last) * 0.62)
        pages[-2:] = shared if len(shared) == 2 else pages[-2:]
    return [
        Page(paper, partial(_draw_page, head, page, scale, paper, f"{number} / {len(pages)}" if len(pages) > 1 else ""))
        for number, page in enumerate(pages, 1)
    ]


def _break_pages(rows: Sequence[SheetRow], height: float) -> list[list[SheetRow]]:
    """Fill pages with rows. A formation's heading stays with the row under it."""
    pages: list[list[SheetRow]] = [[]]
    used = 0.0
    for row in rows:
        if pages[-1] and used + row.height > height:
            carried: list[SheetRow] = []
            while len(pages[-1]) > 1 and pages[-1][-1].is_heading and len(carried) < 4:
                carried.insert(0, pages[-1].pop())
            pages.append(carried)
        pages[-1].append(row)
        used = sum(each.height for each in _under_headings(pages[-1]))
    return pages


def _under_headings(page: Sequence[SheetRow]) -> Sequence[SheetRow]:
    return [page[0].headings, *page] if page and page[0].headings else page


def _draw_page(head: list[Mark], rows: Sequence[SheetRow], scale: float, paper: Point, label: str) -> list[Mark]:
    marks: list[Mark] = []
    y = 0.0
    for row in _under_headings(rows):
        marks.append(Group(row.marks, (0, y)))
        y += row.height
    left = MARGIN + (1 - scale) * (paper[0] - 2 * MARGIN) / 2
    return [
        Group(head, (left, MARGIN), scale),
        Group(marks, (left, MARGIN + _HEAD * scale), scale),
        Text(label, (paper[0] - MARGIN, paper[1] - MARGIN - 2), 3.2, colour=BLACK, align=1),
    ]


def draw_head(insignia: Insignia, side: Side | None, summary: str, advice: str, width: float) -> list[Mark]:
    """The side's name and the scenario's on the left, and a summary and a line of advice on the right."""
    name_room, summary_room = (0.62 * width, 9), (0.35 * width, 9)
    return [
        *fit(side.title if side else _("No side"), name_room, 7, "title").marks((0, 0), name_room, align=0),
        *fit(summary, summary_room, 4.2, "bold").marks((0.65 * width, 0.8), summary_room, align=1),
        *fit(insignia.view.title, (width / 2, 5), 3.2, "italic").marks((0, 8.6), (width / 2, 5), align=0),
        *fit(advice, (0.47 * width, 5), 2.7).marks((0.53 * width, 8.6), (0.47 * width, 5), 1, insignia.quiet),
        Ink(paths.box(0, _HEAD - 1.6, width, 0.7), insignia.tint(side.id if side else None, 0) or BLACK),
    ]
