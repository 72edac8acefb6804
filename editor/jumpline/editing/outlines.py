"""The vertices of terrain and zones, and keeping what they outline valid."""

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple, TypeVar

import numpy as np

from jumpline.editing import edits
from jumpline.i18n import _
from jumpline.model.board import Board
from jumpline.model.content import C
from jumpline.model.entities import KINDS, Area, Entity, Shape, changed_things, new_uid
from jumpline.model.geometry import Geometry, Point, Polyline, is_tangled, polygons_in, rings_of
from jumpline.problems import InputError

A = TypeVar("A", bound=Entity)

_GLANCING = 0.3  # the sine of the angle below which a path runs along an edge, not off it


class Vertex(NamedTuple):
    polyline: int  # 0 is the outline or the path, and the holes follow
    point: int


def with_vertex(area: A, vertex: Vertex, at: Point, *, insert: bool = False) -> A:
    """Move a vertex, or put a new one before it."""
    polylines = list(area.polylines)
    points = polylines[vertex.polyline].array
    rest = vertex.point if insert else vertex.point + 1
    polylines[vertex.polyline] = Polyline(np.vstack([points[: vertex.point], at, points[rest:]]))
    return area.with_polylines(polylines)


def without_vertex(area: A, vertex: Vertex) -> A:
    polylines = list(area.polylines)
    polylines[vertex.polyline] = Polyline(np.delete(polylines[vertex.polyline].array, vertex.point, axis=0))
    if len(polylines[0]) < (2 if area.is_path else 3):
        raise InputError(_("An outline needs 3 points, and a path 2. To remove the shape itself, press Delete."))
    return area.with_polylines([polylines[0], *(hole for hole in polylines[1:] if len(hole) >= 3)])


def pieces(shape: Shape, geometry: Geometry) -> list[Shape]:
    """Shapes like `shape` that cover `geometry`. The largest continues it, and so keeps its comments in the file."""
    found: list[Shape] = []
    for polygon in sorted(polygons_in(geometry), key=lambda each: -each.area):
        outline, holes = rings_of(polygon)
        piece = replace(
            shape,
            uid=new_uid() if found else shape.uid,
            outline=outline,
            holes=holes,
            path=Polyline(),
            width=None,
            smooth=False,
        )
        if not piece.geometry.is_empty:
            found.append(piece)
    return found


def with_outlines_repaired(before: C, after: C) -> tuple[C, str | None]:
    """Make every outline that an edit touched valid. Also returns what to tell the user, if anything."""
    notice = None
    changes: dict[int, list[Area]] = {}
    for area in _reshaped_areas(before, after):
        tidy = _tidy_area(area)
        if tidy.geometry.is_empty:
            raise InputError(_("That shape would cover no ground, so nothing was changed."))
        if tidy.repaired and is_tangled(tidy.outline):
            notice = _("Its outline crosses itself so often that it is used simplified.")
        elif tidy.repaired:
            notice = _("The outline crossed itself. It was repaired, and every part of it was kept.")
        # Units refer to a zone, so it cannot be split. Like a curve, it keeps its points and is used repaired.
        if tidy.repaired and isinstance(tidy, Shape) and not tidy.smooth:
            changes[area.uid] = [*pieces(tidy, tidy.geometry)]
        elif tidy is not area:
            changes[area.uid] = [tidy]
    return edits.substitute(after, changes, lambda area: changes[area.uid]), notice


def _reshaped_areas(before: C, after: C) -> Iterator[Area]:
    """Yield the areas that are new, or whose points have changed."""
    for name in (kind.list_name for kind in KINDS if issubclass(kind, Area)):
        replaced, touched = changed_things(getattr(before, name), getattr(after, name))
        old = {area.uid: area for area in replaced}
        for area in touched:
            was = old.get(area.uid)
            if was is None or (was is not area and was.polylines != area.polylines):
                yield area


def _tidy_area(area: Area) -> Area:
    """Tidy an area's points, and drop the holes that this leaves with too few. Returns `area` if it was tidy."""
    tidy = area.with_polylines([polyline.tidied(ring=not area.is_path) for polyline in area.polylines])
    return area if tidy == area else replace(tidy, holes=tuple(hole for hole in tidy.holes if len(hole) >= 3))


def run_off_board(path: Polyline, width: float, board: Board, near: float) -> Polyline:
    """Carry a path's ends past the edges that they meet, or a square cut would leave a gap for troops to cross."""
    points = path.array.copy()
    for end, before in ((0, 1), (-1, -2)):
        way = path.array[end] - path.array[before]
        way /= np.hypot(*way)
        reach = 0.0
        for axis, size in enumerate((board.width, board.height)):
            gap = size - points[end, axis] if way[axis] > 0 else points[end, axis]
            if gap <= near and abs(way[axis]) > _GLANCING:
                reach = max(reach, (gap + width / 2 * abs(way[1 - axis])) / abs(way[axis]))
        if reach:
            points[end] = (points[end] + way * (reach + width / 20)).round(2 - math.floor(math.log10(width)))
    return Polyline(points)
