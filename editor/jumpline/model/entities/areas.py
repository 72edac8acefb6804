"""Terrain and zones: the things that are outlined on the ground."""

from __future__ import annotations

import copy
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
import shapely

from jumpline.model.curves import curve_through, with_bends_rounded
from jumpline.model.entities.base import Layer, Named, Place
from jumpline.model.geometry import (
    DENSE,
    EPSILON,
    PREPARED,
    Bounds,
    Flags,
    Floats,
    Geometry,
    Polyline,
    area_inside,
    band,
    is_dense,
)
from jumpline.model.sizes import Sizes
from jumpline.model.terrain_types import TerrainType
from jumpline.model.transform import Transform

_MANY_SIDES = 12  # an outline of fewer is a polygon, and not a curve in short steps


@dataclass(frozen=True, kw_only=True)
class Area(Place):
    """A thing with an outline, and perhaps holes."""

    outline: Polyline = Polyline()
    holes: tuple[Polyline, ...] = ()
    smooth: bool = False  # a curve through its points, in place of straight lines

    @cached_property
    def _outlined(self) -> tuple[Geometry, bool]:
        return self._build_outline()

    def _build_outline(self) -> tuple[Geometry, bool]:
        if not self.smooth:
            return area_inside(self.outline, self.holes)
        return area_inside(
            curve_through(self.outline, ring=True), (curve_through(hole, ring=True) for hole in self.holes)
        )

    @property
    def is_plain(self) -> bool:
        """Whether its outline alone is its border."""
        return bool(self.outline) and not self.holes and not self.smooth

    @property
    def geometry(self) -> Geometry:
        """The ground that it covers, always valid. The rules test this, and `as_drawn` is within a hair of it."""
        geometry, _repaired = self._outlined
        return geometry

    @property
    def repaired(self) -> bool:
        """Whether its outline had to be mended to make a valid geometry."""
        _geometry, repaired = self._outlined
        return repaired

    def as_drawn(self, hair: float) -> Self:
        """The same thing with no facets: its gentle bends are curves, which stray at most `hair` from its border."""
        if not self.is_path and len(self.outline) < _MANY_SIDES:
            return self
        if hair not in self._drawn:
            lines = self.courses
            rounded = tuple(with_bends_rounded(each, hair, ring=not self.is_path) for each in lines)
            self._drawn[hair] = None if rounded == lines else replace(self.with_polylines(rounded), smooth=False)
        return self._drawn[hair] or self

    @cached_property
    def _drawn(self) -> dict[float, Self | None]:
        return {}

    @property
    def courses(self) -> tuple[Polyline, ...]:
        """The line that each of its `polylines` stands for: itself, or the curve through it."""
        if not self.smooth:
            return self.polylines
        return tuple(curve_through(each, ring=not self.is_path) for each in self.polylines)

    @cached_property
    def bounds(self) -> Bounds:
        if self.is_plain:  # quicker than building the geometry, which may never be needed
            xs, ys = self.outline.array.T.tolist()
            return min(xs), min(ys), max(xs), max(ys)
        return (0.0, 0.0, 0.0, 0.0) if self.geometry.is_empty else self.geometry.bounds

    @cached_property
    def _lookup(self) -> tuple[Geometry, bool]:
        """A prepared geometry, and whether it was grown by a micrometre, which is quicker unless it is dense."""
        grown = not is_dense(self.geometry)
        geometry = self.geometry.buffer(EPSILON, quad_segs=2) if grown else copy.copy(self.geometry)
        shapely.prepare(geometry)
        return geometry, grown

    def holds(self, x: Floats, y: Floats) -> Flags:
        """Whether each point is inside. One on a slanted border is, whatever the float noise."""
        with PREPARED:
            geometry, grown = self._lookup
            if grown:
                return np.asarray(shapely.intersects_xy(geometry, x, y))
            return np.asarray(shapely.dwithin(geometry, shapely.points(x, y), EPSILON))

    def transformed(self, by: Transform) -> Self:
        name_at = self.name_at and by.point(self.name_at)
        new = replace(
            self, outline=by.polyline(self.outline), holes=tuple(map(by.polyline, self.holes)), name_at=name_at
        )
        if by.only_shifts and len(self.outline) > DENSE and not self.smooth and not self.repaired:
            # Proving a long, jagged outline valid takes a second, and a move cannot make it less so.
            holes = [hole.array for hole in new.holes if len(hole) > 2]
            vars(new)["_outlined"] = shapely.Polygon(new.outline.array, holes), False
        return new

    def footprint_on(self, sizes: Sizes) -> Geometry:
        return self.geometry

    @property
    def polylines(self) -> tuple[Polyline, ...]:
        return (self.outline, *self.holes)

    def with_polylines(self, polylines: Sequence[Polyline]) -> Self:
        return replace(self, outline=polylines[0], holes=tuple(polylines[1:]))


def build_geometries(areas: Iterable[Area]) -> None:
    """Give many plain outlines their geometry in one call, which is several times quicker than one by one."""
    plain = [area for area in areas if "_outlined" not in vars(area) and len(area.outline) > 2 and area.is_plain]
    if len(plain) > 1:
        owners = np.repeat(np.arange(len(plain)), [len(area.outline) for area in plain])
        rings = shapely.linearrings(np.vstack([area.outline.array for area in plain]), indices=owners)
        polygons = np.asarray(shapely.polygons(rings))
        valid, bounds = shapely.is_valid(polygons).tolist(), shapely.bounds(polygons).tolist()
        for area, polygon, is_valid, box in zip(plain, polygons, valid, bounds, strict=True):
            if is_valid:
                vars(area).update(_outlined=(polygon, False), bounds=tuple(box))


@dataclass(frozen=True, kw_only=True)
class Shape(Area):
    """A piece of terrain: an outline with holes, or a path with a width."""

    list_name, layer = "terrain", Layer.GROUND

    type: str
    path: Polyline = Polyline()
    width: float | None = None
    difficulty: float | None = None
    level: int | None = None  # of a hill, if it is not simply one above the hill that it lies on
    piece: str | None = None  # the id, in somebody's collection, of the piece that it stands for
    piece_name: str = ""  # kept here so that the set-up plan needs no collection
    by_length: bool = False  # its piece bends, and may be cut

    @cached_property
    def course(self) -> Polyline:
        """Its path as it is drawn and tested."""
        return curve_through(self.path, ring=False) if self.smooth else self.path

    @cached_property
    def _outlined(self) -> tuple[Geometry, bool]:
        return (band(self.course, self.width or 0), False) if self.path else self._build_outline()

    def as_drawn(self, hair: float) -> Self:
        return super().as_drawn(min(hair, self.width / 4) if self.width else hair)

    def title_among(self, types: Mapping[str, TerrainType]) -> str:
        return self.name or types[self.type].title

    def transformed(self, by: Transform) -> Self:
        if not self.path:
            return super().transformed(by)
        width = self.width and max(by.width(self.width), 0.001)
        return replace(self, path=by.polyline(self.path), width=width, name_at=self.name_at and by.point(self.name_at))

    @property
    def polylines(self) -> tuple[Polyline, ...]:
        return (self.path,) if self.path else super().polylines

    @property
    def is_path(self) -> bool:
        return bool(self.path)

    def with_polylines(self, polylines: Sequence[Polyline]) -> Self:
        return replace(self, path=polylines[0]) if self.path else super().with_polylines(polylines)


@dataclass(frozen=True, kw_only=True)
class Zone(Named, Area):
    """Where units may deploy."""

    list_name, layer = "zones", Layer.REGION
