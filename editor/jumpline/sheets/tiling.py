"""True-scale pictures; fitting one to a page as a diagram, and tiling a map in rows and columns."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

import shapely
from PySide6.QtCore import QRectF

from jumpline.drawing import paths
from jumpline.drawing.colours import WHITE
from jumpline.drawing.fonts import elide_text, wrap_text
from jumpline.drawing.marks import Group, Ink, Mark, Text
from jumpline.i18n import _
from jumpline.model.geometry import Geometry, Point
from jumpline.problems import InputError
from jumpline.sheets.pages import (
    BLACK,
    GREY,
    MARGIN,
    Page,
    margin_notes,
    room_above,
    room_on,
    true_scale_foot,
    turn_paper,
)

OVERLAP = 10.0
MOST_SHEETS = 500


@dataclass(frozen=True)
class Art:
    """A picture in millimetres, from the origin."""

    size: Point
    within: Callable[[QRectF], Sequence[Mark]]  # the marks that show in a window
    edge: Geometry | None = None  # the polygon to cut out, if it is not the whole box; no mark lies outside it
    notes: tuple[str, ...] = ()  # how to use it, for the margin of its sheets

    @classmethod
    def of(cls, size: Point, marks: Sequence[Mark], edge: Geometry | None = None, notes: Sequence[str] = ()) -> "Art":
        """A picture of marks that are already drawn."""
        return cls(size, lambda window: [each for each in marks if each.bounds().intersects(window)], edge, (*notes,))

    @property
    def outline(self) -> Geometry:
        """The piece that is cut out."""
        return self.edge or shapely.box(0, 0, *self.size)

    @property
    def whole(self) -> Sequence[Mark]:
        """All of its marks."""
        return self.within(QRectF(-1, -1, self.size[0] + 2, self.size[1] + 2))

    def fits(self, paper: Point) -> bool:
        """Whether it goes on one true-scale sheet, as the paper lies."""
        return all(side <= room + 1e-6 for side, room in zip(self.size, room_on(paper), strict=True))


def notes_of(arts: Iterable[Art]) -> list[str]:
    """The notes of some pictures, each once."""
    return list(dict.fromkeys(note for art in arts for note in art.notes))


def fit_to_page(art: Art, paper: Point, title: str) -> Page:
    """Puts a picture on one page, at whatever scale fills it."""

    def scale_on(size: Point) -> float:
        across, down = room_above(art.notes, size)
        return min(across / art.size[0], down / art.size[1])

    size = max((paper, turn_paper(paper)), key=scale_on)
    scale = scale_on(size)
    at = ((size[0] - art.size[0] * scale) / 2, MARGIN)
    warning = _("{title}. A diagram: not to scale.").format(title=title)
    foot = Text(warning, (size[0] / 2, size[1] - MARGIN - 3), 3, colour=GREY)
    return Page(size, lambda: [Group(art.whole, at, scale), *margin_notes(art.notes, size), foot])


def refuse_too_many(count: int) -> None:
    """Raises InputError for more sheets than anyone would print."""
    if count > MOST_SHEETS:
        message = _(
            "That would take {count} sheets, and the most is {limit}. Choose a smaller size or part, or larger paper."
        )
        raise InputError(message.format(count=count, limit=MOST_SHEETS))


def _tile_windows(art: Art, size: Point) -> dict[str, QRectF]:
    """The part of the picture that each tile shows, by the tile's name: "row-column"."""
    width, height = room_on(size)
    columns, rows = _columns_and_rows(art, size)
    return {
        f"{row + 1}-{column + 1}": QRectF(column * (width - OVERLAP), row * (height - OVERLAP), width, height)
        for row in range(rows)
        for column in range(columns)
    }


def _columns_and_rows(art: Art, size: Point) -> list[int]:
    return [
        max(1, math.ceil((side - OVERLAP) / (room - OVERLAP) - 1e-9))
        for side, room in zip(art.size, room_on(size), strict=True)
    ]


def _count_tiles(art: Art, size: Point) -> int:
    return math.prod(_columns_and_rows(art, size))


def tile_art(art: Art, paper: Point, title: str, unit: str = "cm") -> list[Page]:
    """Spreads a picture over as many sheets as it needs: an assembly key, and then the tiles, row by row."""
    for size in (paper, turn_paper(paper)):
        if art.fits(size):
            return [Page(size, partial(_draw_whole, art, size, title, unit))]
    size = min((paper, turn_paper(paper)), key=partial(_count_tiles, art))
    refuse_too_many(_count_tiles(art, size))
    windows = _tile_windows(art, size)
    tiles = (Page(size, partial(_draw_tile, art, size, window, title, name, unit)) for name, window in windows.items())
    return [Page(size, partial(_draw_key, art, size, windows, title)), *tiles]


def _draw_whole(art: Art, size: Point, title: str, unit: str) -> list[Mark]:
    return [Group(art.whole, (MARGIN, MARGIN)), *true_scale_foot(size, title, unit=unit)]


def _draw_tile(art: Art, size: Point, window: QRectF, title: str, name: str, unit: str) -> list[Mark]:
    label = _("Sheet {name}").format(name=name)
    return [_draw_with_seams(art, window, (MARGIN, MARGIN)), *true_scale_foot(size, title, label, unit)]


def _draw_with_seams(art: Art, window: QRectF, at: Point) -> Mark:
    """Draws one tile's part of a picture. Neighbours share a strip, with a dashed line and two crosses down it."""
    marks = list(art.within(window))
    for start, end in _seams(art, window):
        marks.append(Ink(paths.line(start, end), line=GREY, width=0.15, dashes=(10, 10)))
        for share in (0.15, 0.85):
            x, y = (a + (b - a) * share for a, b in zip(start, end, strict=True))
            cross = paths.strokes([[(x - 4, y), (x + 4, y)], [(x, y - 4), (x, y + 4)]])
            marks += [Ink(paths.circle((x, y), 2.5), WHITE, BLACK, 0.15), Ink(cross, line=BLACK, width=0.15)]
    return Group(marks, (at[0] - window.left(), at[1] - window.top()), clip=window)


def _seams(art: Art, window: QRectF) -> Iterator[tuple[Point, Point]]:
    """The middle line of each strip that a tile shares with a neighbour."""
    width, height = art.size
    left, top = window.left(), window.top()
    right, bottom = min(window.right(), width), min(window.bottom(), height)
    half = OVERLAP / 2
    if left > 0:
        yield (left + half, top), (left + half, bottom)
    if right < width - 1e-6:
        yield (right - half, top), (right - half, bottom)
    if top > 0:
        yield (left, top + half), (right, top + half)
    if bottom < height - 1e-6:
        yield (left, bottom - half), (right, bottom - half)


def _draw_key(art: Art, size: Point, windows: dict[str, QRectF], title: str) -> list[Mark]:
    """Draws the page that says how to assemble the tiles, with each one outlined on the whole picture."""
    width, height = room_on(size)
    heading = elide_text(_("How to assemble: {title}").format(title=title), width, 6, "title")
    how = _(
        "Sheets are named row-column, and overlap by {overlap} mm. Cut each along its left and top dashed lines, "
        "and lay it on its neighbours so that the crosses meet."
    )
    lines = wrap_text(how.format(overlap=round(OVERLAP)), width, 3.6, "sans")
    top = MARGIN + 14 + 5 * len(lines)
    far_corner = list(windows.values())[-1].bottomRight()
    scale = min(width / far_corner.x(), (size[1] - MARGIN - top) / far_corner.y())
    marks: list[Mark] = [Text(heading, (MARGIN, MARGIN + 4), 6, "title", align=0)]
    marks += [Text(line, (MARGIN, MARGIN + 12 + 5 * n), 3.6, align=0) for n, line in enumerate(lines)]
    marks.append(Group(art.whole, (MARGIN, top), scale, clip=QRectF(0, 0, *art.size)))
    across, down = width * scale, height * scale
    for name, window in windows.items():
        x, y = MARGIN + window.x() * scale, top + window.y() * scale
        marks.append(Ink(paths.box(x, y, across, down), line=BLACK, width=0.2))
        marks.append(Text(name, (x + across / 2, y + down / 2), min(across / 3.5, 7), "bold", BLACK, halo=True))
    return marks
