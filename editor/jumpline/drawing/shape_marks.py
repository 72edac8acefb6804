"""The marks of one shape of terrain."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
import shapely
from PySide6.QtGui import QPainterPath
from shapely import affinity

from jumpline.drawing import built_textures, line_textures, paths, textures, villages
from jumpline.drawing.colours import with_opacity
from jumpline.drawing.junctions import Junctions, lines_in
from jumpline.drawing.marks import Group, Ink, Mark
from jumpline.drawing.network import Joined
from jumpline.drawing.own_patterns import own_pattern
from jumpline.drawing.patch import Patch, Strip
from jumpline.drawing.style import MapStyle, look_of
from jumpline.drawing.symbols import secret_outline
from jumpline.model.entities import Shape
from jumpline.model.geometry import (
    DENSE,
    NOWHERE,
    Bounds,
    Geometry,
    grow_box,
    is_dense,
    polygons_in,
    rough,
    thin_lines,
)
from jumpline.model.terrain_types import TerrainType

_SMALLEST_FACET = 10  # pixels
RELIEF_TEXTURES = ("contour", "hachures")
_TEXTURES: dict[str, Callable[[Patch], list[Mark]]] = (
    vars(textures) | vars(built_textures) | vars(line_textures) | vars(villages)
)


class Setting(NamedTuple):
    """What a shape is drawn in."""

    style: MapStyle
    grain: float
    limit: Bounds  # no symbols are wanted beyond it
    relief_apart: bool = False  # contours and slopes are drawn over all terrain, so here a hill is only its tint
    rim: float = 0  # of `limit`, which lies off the board


class Detail(NamedTuple):
    """How much of each shape is drawn, by its size in metres."""

    textured_from: float = 0.0
    built_from: float = 0.0  # in place of `textured_from`, for roofs and crossings, which are plain enough to be small
    sketches_small: bool = False  # a shape that has no texture is then only a thin outline, which is quicker
    buried: frozenset[int] = frozenset()  # uids

    def is_textured(self, marks: ShapeMarks) -> bool:
        least = self.built_from if marks.look.shadow or marks.look.role == "crossing" else self.textured_from
        return marks.size >= least and marks.shape.uid not in self.buried

    def is_sketched(self, marks: ShapeMarks) -> bool:
        return self.sketches_small and not self.is_textured(marks)

    def texture_of(self, marks: ShapeMarks) -> list[Mark]:
        return marks.texture if self.is_textured(marks) else self.stand_in_for(marks)

    def stand_in_for(self, marks: ShapeMarks) -> list[Mark]:
        """What a shape has in place of its texture: a small wood is one tree, if that can be seen."""
        is_a_tree = marks.look.texture == "woods" and self.built_from <= marks.size < self.textured_from
        return marks.lone_tree if is_a_tree else []


class ShapeMarks:
    """One shape's marks. Each part is made when it is first seen."""

    def __init__(self, shape: Shape, kind: TerrainType, setting: Setting, pattern: int = 0) -> None:
        self.shape, self.kind, self.pattern = shape, kind, pattern
        self.style, self.grain, self.limit, relief_apart, self.rim = setting
        self.look = look_of(kind, self.style)
        if relief_apart and kind.relief and self.look.texture in RELIEF_TEXTURES:
            self.look = replace(self.look, edge=with_opacity(self.look.edge, 0), edge_width=0, texture=None)
        west, north, east, south = shape.bounds
        self.size = max(east - west, south - north)
        self._joins: tuple[Shape, ...] | None = None
        self._shadow_and_edge: list[Mark] = []
        self.is_placed = False
        self._keeps_facets = False
        self._before_drag: ShapeMarks | None = None
        self._joined: Joined | None = None
        self._junctions: Junctions | None = None

    def join(self, joined: Joined | None) -> None:
        """Take how it lies among its neighbours, and forget the marks that this outdates."""
        self.is_placed = True
        if joined is not self._joined:
            self._joined, self._joins, self._before_drag = joined, None, None
            meets = joined and joined.meetings and self.look.role in ("way", "water")
            self._junctions = Junctions(joined, self.look, self.grain) if joined and meets else None
            for name in ("_drawn_path", "body", "texture"):
                vars(self).pop(name, None)

    def see_at(self, pixels_per_metre: float) -> None:
        """Say how large it is seen. Facets of only a few pixels are not worth rounding."""
        outline = self.shape.outline
        is_fine = self.shape.is_plain and math.pi * self.size * pixels_per_metre < _SMALLEST_FACET * len(outline)
        if is_fine != self._keeps_facets:
            self._keeps_facets, self._joins = is_fine, None
            for name in ("path", "_drawn_path", "body"):
                vars(self).pop(name, None)

    def follow(self, earlier: ShapeMarks, alone: Joined | None) -> None:
        """Stand for a shape that is being dragged. A village is slow to lay out, so it carries its houses with it."""
        self.join(alone)
        if self.look.role == "town":
            first = self._before_drag = earlier._before_drag or earlier
            west, north, _east, _south = np.subtract(self.shape.bounds, first.shape.bounds)
            by = float(west), float(north)
            moved = affinity.translate(first.shape.geometry, *by).equals_exact(self.shape.geometry, self.grain / 100)
            vars(self)["texture"] = [Group(vars(first).get("texture", []), at=by)] if moved else []

    @property
    def area(self) -> Geometry:
        """The ground that it is drawn on, which for a path is a little more graceful than the ground that it covers."""
        return self._joined.course.area if self._joined else self.drawn.geometry

    @cached_property
    def _drawn_path(self) -> QPainterPath:
        return self.path if self.area is self.drawn.geometry else paths.path_of(self.area)

    @property
    def drawn(self) -> Shape:
        return self.shape if self._keeps_facets else self.shape.as_drawn(self.grain)

    @cached_property
    def path(self) -> QPainterPath:
        return paths.path_of(self.drawn.geometry)

    @cached_property
    def sketch(self) -> Mark:
        """The shape with no texture. A plain outline is filled as it stands, which spares building its geometry."""
        shape = self.shape
        path = paths.ring(shape.outline.array) if shape.is_plain else self.path
        return Ink(path, with_opacity(self.look.fill, self.look.opacity), self.look.edge, -1)

    def pen_width(self, width: float) -> float:
        """`width`, or a hairline for a long and very jagged outline, which a wide pen would take minutes over."""
        geometry = self.drawn.geometry
        if not is_dense(geometry):
            return width
        jaggedness = max(geometry.length / geometry.envelope.length, 1)
        return 0 if shapely.get_num_coordinates(geometry) * jaggedness > 50 * DENSE else width

    def shadow_and_edge(self, joins: tuple[Shape, ...]) -> list[Mark]:
        """Its shadow and edge, drawn before the bodies of its like, so that roads join and waters run together.

        Its edge stops at `joins`, those of its like that were drawn earlier, with other terrain in between.
        """
        if self._joins != joins:
            look, edge = self.look, self._drawn_path
            marks: list[Mark] = []
            if look.shadow:
                offset = look.shadow * self.grain
                marks.append(Ink(edge.translated(offset, offset), self.style["shadow"]))
            if joins and not self._junctions:
                edge = paths.path_of(self.area.boundary - shapely.union_all([each.geometry for each in joins]))
            width = look.edge_width * self.grain * (2 if look.opacity == 1 else 1)  # a solid body hides half of it
            if self._junctions:
                marks.append(self._junctions.edge(self.pen_width(width)))
            else:
                marks.append(Ink(edge, line=look.edge, width=self.pen_width(width), dashes=look.edge_dashes))
            self._joins, self._shadow_and_edge = joins, marks
        return self._shadow_and_edge

    @cached_property
    def secret_marks(self) -> list[Mark]:
        outline = rough(self.drawn.geometry, self.grain).buffer(4 * self.grain, quad_segs=4)
        return secret_outline(paths.path_of(outline), self.grain, self.style)

    @cached_property
    def body(self) -> list[Mark]:
        if self._junctions:
            return self._junctions.body()
        return [Ink(self._drawn_path, with_opacity(self.look.fill, self.look.opacity))]

    @cached_property
    def texture(self) -> list[Mark]:
        marks: list[Mark] = []
        for patch in self._patches() if self.look.texture or self.pattern else ():
            marks += own_pattern(patch, self.pattern) if self.pattern else ()
            marks += _TEXTURES[self.look.texture](patch) if self.look.texture else ()
        return [*marks, *self._junctions.parapets()] if self._junctions else marks

    def _patches(self) -> list[Patch]:
        """The ground to texture, which is in pieces where a greater way or water cuts across it."""
        area, spine = self._area_to_texture(), self._spine()
        if area.area < self.grain**2:
            return []
        patch = Patch(
            area,
            self.look.fill,
            self.grain,
            spine=spine,
            width=self.shape.width or 0,
            style=self.style,
        )
        if self._joined and self.look.role == "town":
            return [self._among_streets(patch, self._joined)]
        if self.look.role == "water" and spine is None:  # there is no shore where it runs off the map
            beyond = shapely.box(*grow_box(self.limit, self.grain)) - shapely.box(*grow_box(self.limit, -self.rim))
            joins = beyond if self.rim and area.intersects(beyond) else NOWHERE
            return [replace(patch, joins=joins | self._junctions.others if self._junctions else joins)]
        if not self._junctions or spine is None or self._junctions.own is self.area:
            return [patch]
        return [replace(patch, spine=each) for each in lines_in(spine & area.buffer(patch.width / 4, quad_segs=2))]

    def _among_streets(self, patch: Patch, joined: Joined) -> Patch:
        ways = [each.course for each in joined.meeting("way")]
        streets = tuple(Strip(each.spine, each.width) for each in ways if each.spine)
        streets += tuple(Strip(ring, 0) for each in ways if not each.width for ring in lines_in(each.area.boundary))
        taken = [each.course.area for each in joined.meetings if each.is_above or each.look.role in ("way", "house")]
        return replace(
            patch, streets=streets, taken=shapely.union_all([rough(each, self.grain / 2) for each in taken]), metre=1
        )

    @cached_property
    def lone_tree(self) -> list[Mark]:
        return [textures.lone_tree(self.style, self.look.fill, self.grain, self.shape.bounds)]

    def _area_to_texture(self) -> Geometry:
        area = rough(self._junctions.own if self._junctions else self.area, self.grain / 2)
        west, north, east, south = self.shape.bounds
        left, top, right, bottom = self.limit
        if west < left or north < top or east > right or south > bottom:
            return shapely.MultiPolygon(polygons_in(area & shapely.box(*self.limit)))
        return area

    def _spine(self) -> shapely.LineString | None:
        if not self.shape.path:
            return None
        spine = self._joined and self._joined.course.spine
        points = shapely.get_coordinates(spine) if spine else self.drawn.course.array
        return shapely.LineString(thin_lines([points], self.grain / 2)[0] if len(points) > DENSE else points)
