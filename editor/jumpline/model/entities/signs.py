"""What a map shows but no rule reads: arrows and lines, entry points, and point symbols."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
import shapely

from jumpline.i18n import N_, _
from jumpline.model.curves import curve_through
from jumpline.model.entities.base import Handles, Layer, Named, Place
from jumpline.model.geometry import Bounds, Geometry, Point, Polyline, ahead, bounds_round, square_round
from jumpline.model.sizes import KNOB_GAP, Sizes
from jumpline.model.terrain_types import TerrainType
from jumpline.model.transform import Transform

ARROW_KINDS = {
    "attack": N_("Attack"),
    "move": N_("Movement"),
    "retreat": N_("Retreat"),
    "line": N_("Line"),
    "boundary": N_("Boundary"),
}
SYMBOL_KINDS = {
    "church": N_("Church"),
    "windmill": N_("Windmill"),
    "tower": N_("Tower"),
    "tree": N_("Single tree"),
    "glider": N_("Glider"),
    "wreck": N_("Wreck"),
    "gun_pit": N_("Gun pit"),
}
ENTRY_DOTS, SYMBOL_DOTS = 10, 13  # half the size of their marks
_MOST_POINTS = 300


def _boxes_on(points: Polyline, reach: float) -> list[Bounds]:
    """A chain of squares along a line."""
    line = shapely.LineString(points.array if len(points) > 1 else [points[0]] * 2)
    count = min(int(line.length / reach), 200) + 2
    places = shapely.line_interpolate_point(line, np.linspace(0, line.length, count))
    return [square_round((x, y), reach) for x, y in shapely.get_coordinates(places).tolist()]


@dataclass(frozen=True, kw_only=True)
class Arrow(Place):
    """An arrow from the first point of its path to the last. A line or a boundary has no head."""

    list_name, layer = "arrows", Layer.PIECE

    kind: str = "attack"
    path: Polyline
    smooth: bool = True

    @cached_property
    def course(self) -> Polyline:
        """Its path as it is drawn."""
        if len(self.path) > _MOST_POINTS:  # no rule reads it, and a jagged one would take minutes to widen
            return Polyline(self.path.array[np.linspace(0, len(self.path) - 1, _MOST_POINTS).round().astype(int)])
        return curve_through(self.path, ring=False) if self.smooth else self.path

    @property
    def bounds(self) -> Bounds:
        return bounds_round(self.path, 0)

    def half_width(self, sizes: Sizes) -> float:
        return (7 if self.kind == "attack" else 2.5) * sizes.dot

    def title_among(self, types: Mapping[str, TerrainType]) -> str:
        return self.name or _(ARROW_KINDS[self.kind])

    def transformed(self, by: Transform) -> Self:
        return replace(self, path=by.polyline(self.path), name_at=self.name_at and by.point(self.name_at))

    def footprint_on(self, sizes: Sizes) -> Geometry:
        line = shapely.LineString(self.course.array).simplify(sizes.dot / 4)
        return line.buffer(self.half_width(sizes), quad_segs=4)

    def boxes(self, sizes: Sizes) -> list[Bounds]:
        reach = self.half_width(sizes)
        head = self.course[-1] if self.kind in ("line", "boundary") else self._head(2.4 * reach)
        return [*_boxes_on(self.course, reach), square_round(head, 2.4 * reach)]

    def _head(self, back: float) -> Point:
        x, y = shapely.LineString(self.course.array).interpolate(-back).coords[0]
        return x, y

    @property
    def polylines(self) -> tuple[Polyline, ...]:
        return (self.path,)

    @property
    def is_path(self) -> bool:
        return True

    def with_polylines(self, polylines: Sequence[Polyline]) -> Self:
        return replace(self, path=polylines[0])


@dataclass(frozen=True, kw_only=True)
class Entry(Named, Place):
    """Where units come onto the board: a point on its edge, or the stretch from `at` to `to`."""

    list_name, layer = "entries", Layer.PIECE

    at: Point
    to: Point | None = None
    turn: int | None = None

    @property
    def ends(self) -> Polyline:
        return Polyline([self.at, self.to] if self.to else [self.at])

    @property
    def middle(self) -> Point:
        x, y = self.ends.array.mean(0).tolist()
        return x, y

    def transformed(self, by: Transform) -> Self:
        name_at = self.name_at and by.point(self.name_at)
        return replace(self, at=by.point(self.at), to=self.to and by.point(self.to), name_at=name_at)

    def footprint_on(self, sizes: Sizes) -> Geometry:
        return shapely.MultiPoint(self.ends.array).convex_hull.buffer(ENTRY_DOTS * sizes.dot, quad_segs=4)

    def boxes(self, sizes: Sizes) -> list[Bounds]:
        return [square_round(self.middle, 1.3 * ENTRY_DOTS * sizes.dot), *_boxes_on(self.ends, 4 * sizes.dot)]

    def anchor(self, part: int | None = None) -> Point:
        return self.at

    def handles(self, sizes: Sizes, pixel: float) -> Handles:
        return Handles(self.polylines)

    @property
    def polylines(self) -> tuple[Polyline, ...]:
        return (self.ends,) if self.to else ()

    @property
    def is_path(self) -> bool:
        return True

    def with_polylines(self, polylines: Sequence[Polyline]) -> Self:
        return replace(self, at=polylines[0][0], to=polylines[0][-1]) if polylines else self


@dataclass(frozen=True, kw_only=True)
class Symbol(Place):
    """A landmark too small to outline. It is only drawn: the ground under it keeps its ratings."""

    list_name, layer = "symbols", Layer.PIECE

    kind: str
    at: Point
    angle: float = 0.0
    size: float = 1.0  # times the usual

    def title_among(self, types: Mapping[str, TerrainType]) -> str:
        return self.name or _(SYMBOL_KINDS[self.kind])

    def transformed(self, by: Transform) -> Self:
        name_at = self.name_at and by.point(self.name_at)
        return replace(self, at=by.point(self.at), angle=by.angle(self.angle), name_at=name_at)

    def footprint_on(self, sizes: Sizes) -> Geometry:
        return shapely.Point(self.at).buffer(SYMBOL_DOTS * self.size * sizes.dot, quad_segs=4)

    def boxes(self, sizes: Sizes) -> list[Bounds]:
        return [square_round(self.at, 1.15 * SYMBOL_DOTS * self.size * sizes.dot)]

    def anchor(self, part: int | None = None) -> Point:
        return self.at

    def handles(self, sizes: Sizes, pixel: float) -> Handles:
        return Handles(
            turn=(self.at, ahead(self.at, self.angle, SYMBOL_DOTS * self.size * sizes.dot + KNOB_GAP * pixel))
        )

    def turned_to(self, heading: float) -> Self:
        return replace(self, angle=heading)
