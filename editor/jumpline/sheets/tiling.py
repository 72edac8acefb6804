"""Putting true-scale pictures on sheets: several to a sheet if they are small, and over many if they are large."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QRectF

from jumpline.drawing import paths
from jumpline.drawing.colours import WHITE
from jumpline.drawing.fonts import elided, wrapped
from jumpline.drawing.marks import Group, Ink, Mark, Text
from jumpline.i18n import _
from jumpline.model.geometry import Point
from jumpline.problems import InputError
from jumpline.sheets.pages import BLACK, GREY, MARGIN, Page, room_on, true_scale_foot, turned

OVERLAP = 10.0
MOST_SHEETS = 500
_GAP = 4.0


@dataclass(frozen=True)
class Art:
    """A picture in millimetres, from the origin."""

    size: Point
    within: Callable[[QRectF], Sequence[Mark]]  # the marks that show in a window

    @classmethod
    def of(cls, size: Point, marks: Sequence[Mark]) -> "Art":
        return cls(size, lambda window: [mark for mark in marks if mark.bounds().intersects(window)])

    @property
    def whole(self) -> Sequence[Mark]:
        return self.within(QRectF(-1, -1, self.size[0] + 2, self.size[1] + 2))

    def fits(self, paper: Point) -> bool:
        return all(side <= room + 1e-6 for side, room in zip(self.size, room_on(paper), strict=True))


_Sheet = tuple[Point, list[tuple[Art, Point]]]  # its size, and what stands where


def laid_out(arts: Sequence[Art], paper: Point, title: str, *, fill: bool = False) -> list[Page]:
    """With `fill`, the pictures repeat until the last sheet is full."""
    small = [art for art in arts if art.fits(paper) or art.fits(turned(paper))]
    ways = [_filled(small, size) if fill and small else _shelved(small, size) for size in (paper, turned(paper))]
    sheets = min(ways, key=lambda way: (len(way), -sum(len(placed) for _size, placed in way)))
    pages = [Page(size, partial(_sheet, size, placed, title)) for size, placed in sheets]
    pages += [page for art in arts if art not in small for page in tiled(art, paper, title)]
    _refuse_too_many(len(pages))
    return pages


def _filled(arts: list[Art], paper: Point) -> list[_Sheet]:
    sheets, count = _shelved(arts, paper), len(arts)
    while len(more := _shelved([arts[n % len(arts)] for n in range(count + 1)], paper)) == len(sheets):
        sheets, count = more, count + 1
    return sheets


def _shelved(arts: Sequence[Art], paper: Point) -> list[_Sheet]:
    sheets: list[_Sheet] = []
    x = y = shelf = 0.0
    for art in arts:
        width, height = room_on(sheets[-1][0] if sheets else paper)
        if x + art.size[0] > width:
            x, y, shelf = 0, y + shelf + _GAP, 0
        if not sheets or y + art.size[1] > height or art.size[0] > width:
            sheets.append((paper if art.fits(paper) else turned(paper), []))
            x = y = shelf = 0
        sheets[-1][1].append((art, (MARGIN + x, MARGIN + y)))
        x, shelf = x + art.size[0] + _GAP, max(shelf, art.size[1])
    return sheets


def _sheet(size: Point, placed: list[tuple[Art, Point]], title: str) -> list[Mark]:
    return [*(Group(art.whole, at) for art, at in placed), *true_scale_foot(size, title)]


def fitted(art: Art, paper: Point, title: str) -> Page:
    """One page, at whatever scale fills it."""

    def scale_on(size: Point) -> float:
        return min(room / side for room, side in zip(room_on(size), art.size, strict=True))

    size = max((paper, turned(paper)), key=scale_on)
    scale = scale_on(size)
    at = ((size[0] - art.size[0] * scale) / 2, MARGIN)
    foot = Text(
        _("{title}. A diagram: not to scale.").format(title=title), (size[0] / 2, size[1] - MARGIN - 3), 3, colour=GREY
    )
    return Page(size, lambda: [Group(art.whole, at, scale), foot])


def _refuse_too_many(count: int) -> None:
    if count > MOST_SHEETS:
        message = _(
            "That would take {count} sheets, and the most is {limit}. Choose a smaller size or part, or larger paper."
        )
        raise InputError(message.format(count=count, limit=MOST_SHEETS))


def _windows(art: Art, size: Point) -> dict[str, QRectF]:
    """By name, as "row-column"."""
    width, height = room_on(size)
    columns, rows = _counts(art, size)
    return {
        f"{row + 1}-{column + 1}": QRectF(column * (width - OVERLAP), row * (height - OVERLAP), width, height)
        for row in range(rows)
        for column in range(columns)
    }


def _counts(art: Art, size: Point) -> list[int]:
    return [
        max(1, math.ceil((side - OVERLAP) / (room - OVERLAP) - 1e-9))
        for side, room in zip(art.size, room_on(size), strict=True)
    ]


def tiled_closely(art: Art, paper: Point, title: str) -> list[Page]:
    """As `tiled`, but the narrow strips at the right and the bottom share sheets, to be cut apart."""
    if art.fits(paper) or art.fits(turned(paper)):
        return laid_out([art], paper, title)

    def piece(name: str, window: QRectF) -> Art:
        used = window & QRectF(0, 0, *art.size)
        marks = [_seamed(art, used, (0, 0)), Text(name, (used.width() / 2, 5), 4, "bold", halo=True)]
        return Art((used.width(), used.height()), lambda _window: marks)

    def pages(size: Point) -> list[Page]:
        windows = _windows(art, size)
        pieces = sorted((piece(*each) for each in windows.items()), key=lambda each: (-each.size[1], -each.size[0]))
        return [Page(size, partial(_key, art, size, windows, title)), *laid_out(pieces, size, title)]

    _refuse_too_many(min(math.prod(_counts(art, each)) for each in (paper, turned(paper))))
    return min(map(pages, (paper, turned(paper))), key=len)


def tiled(art: Art, paper: Point, title: str) -> list[Page]:
    """An assembly key, then the tiles, row by row."""
    if art.fits(paper) or art.fits(turned(paper)):
        return laid_out([art], paper, title)

    size = min((paper, turned(paper)), key=lambda each: math.prod(_counts(art, each)))
    _refuse_too_many(math.prod(_counts(art, size)))
    windows = _windows(art, size)
    tiles = (Page(size, partial(_tile, art, size, window, title, name)) for name, window in windows.items())
    return [Page(size, partial(_key, art, size, windows, title)), *tiles]


def _tile(art: Art, size: Point, window: QRectF, title: str, name: str) -> list[Mark]:
    return [_seamed(art, window, (MARGIN, MARGIN)), *true_scale_foot(size, title, _("Sheet {name}").format(name=name))]


def _seamed(art: Art, window: QRectF, at: Point) -> Mark:
    """Neighbours share a strip, with a dashed line and two crosses down its middle."""
    left, top, right, bottom = window.left(), window.top(), window.right(), window.bottom()
    half, seams = OVERLAP / 2, []
    for x, shared in ((left + half, left > 0), (right - half, right < art.size[0] - 1e-6)):
        seams += [((x, top), (x, min(bottom, art.size[1])))] * shared
    for y, shared in ((top + half, top > 0), (bottom - half, bottom < art.size[1] - 1e-6)):
        seams += [((left, y), (min(right, art.size[0]), y))] * shared
    marks = list(art.within(window))
    for start, end in seams:
        marks.append(Ink(paths.line(start, end), line=GREY, width=0.15, dashes=(10, 10)))
        for share in (0.15, 0.85):
            x, y = (a + (b - a) * share for a, b in zip(start, end, strict=True))
            cross = paths.strokes([[(x - 4, y), (x + 4, y)], [(x, y - 4), (x, y + 4)]])
            marks += [Ink(paths.circle((x, y), 2.5), WHITE, BLACK, 0.15), Ink(cross, line=BLACK, width=0.15)]
    return Group(marks, (at[0] - left, at[1] - top), clip=window)


def _key(art: Art, size: Point, windows: dict[str, QRectF], title: str) -> list[Mark]:
    whole = list(windows.values())[-1].bottomRight()
    width, height = room_on(size)
    how = _(
        "Sheets are named row-column, and overlap by {overlap} mm. Cut each along its left and top dashed lines, "
        "and lay it on its neighbours so that the crosses meet."
    )
    lines = wrapped(how.format(overlap=round(OVERLAP)), width, 3.6, "sans")
    top = MARGIN + 14 + 5 * len(lines)
    scale = min(width / whole.x(), (size[1] - MARGIN - top) / whole.y())
    marks: list[Mark] = [
        Text(
            elided(_("How to assemble: {title}").format(title=title), width, 6, "title"),
            (MARGIN, MARGIN + 4),
            6,
            "title",
            align=0,
        )
    ]
    marks += [Text(line, (MARGIN, MARGIN + 12 + 5 * n), 3.6, align=0) for n, line in enumerate(lines)]
    marks.append(Group(art.whole, (MARGIN, top), scale, clip=QRectF(0, 0, *art.size)))
    for name, window in windows.items():
        x, y = MARGIN + window.x() * scale, top + window.y() * scale
        marks.append(Ink(paths.box(x, y, width * scale, height * scale), line=BLACK, width=0.2))
        marks.append(
            Text(
                name,
                (x + width * scale / 2, y + height * scale / 2),
                min(width * scale / 3.5, 7),
                "bold",
                BLACK,
                halo=True,
            )
        )
    return marks
