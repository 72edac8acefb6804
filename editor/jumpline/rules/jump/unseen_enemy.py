"""The chance of capture by an enemy whose position is not known, from its zones and head counts."""

from __future__ import annotations

import math
from collections import Counter
from functools import lru_cache

import numpy as np
import shapely

from jumpline.model.content import Content
from jumpline.model.entities import Zone
from jumpline.model.geometry import PREPARED, Floats, Geometry, polygons_in
from jumpline.model.ground import Terrain, terrain_of
from jumpline.rules.jump.capture import enemy_units

_CELLS = 150  # a side, in the index of edges
_NUDGE = (3.1e-8, 1.7e-8)  # keeps a centre off an edge, where "inside" would be a matter of float noise


class Spread:
    """An area, and how much of it lies within a radius of any point: exactly, and for many points at once.

    A disc that crosses no edge counts whole or not at all. Otherwise the overlap is a sum over the edges that cross
    it, so a grid lists the edges near each of its cells, and only those are looked at. `_edges` is 5 × edges: the
    start, the unit direction and the length.
    """

    def __init__(self, area: Geometry, radius: float) -> None:
        self.area = shapely.orient_polygons(shapely.MultiPolygon(polygons_in(area)))
        self.radius, self.size = radius, self.area.area
        shapely.prepare(self.area)
        points, ring = shapely.get_coordinates(shapely.get_rings(shapely.get_parts(self.area)), return_index=True)
        is_edge = (ring[:-1] == ring[1:]) & (points[:-1] != points[1:]).any(axis=1)
        edges = np.stack([points[:-1], points[1:]], 1)[is_edge]
        spans = (edges[:, 1] - edges[:, 0]).T
        lengths = np.hypot(*spans)
        self._edges = np.vstack([edges[:, 0].T, spans / lengths, lengths])
        self._corner = points.min(axis=0) - radius
        extent = points.max(axis=0) + radius - self._corner
        self._cell = max(radius / 2, extent.max() / _CELLS)
        self._shape = np.ceil(extent / self._cell).astype(int)
        centres = (np.indices(self._shape.tolist()).reshape(2, -1).T + 0.5) * self._cell + self._corner
        reach = radius + self._cell * math.sqrt(0.5)
        cells, self._near = shapely.STRtree(shapely.linestrings(edges)).query(shapely.points(centres), "dwithin", reach)
        self._first = np.searchsorted(cells, np.arange(len(centres) + 1))

    def share_near(self, x: Floats, y: Floats) -> Floats:
        """For each point, the share of the area that lies within the radius of it."""
        share = np.zeros(len(x))
        column, row = (x - self._corner[0]) // self._cell, (y - self._corner[1]) // self._cell
        some = np.flatnonzero((column >= 0) & (column < self._shape[0]) & (row >= 0) & (row < self._shape[1]))
        x, y = x[some] + _NUDGE[0], y[some] + _NUDGE[1]
        cell = (column[some] * self._shape[1] + row[some]).astype(int)
        counts = self._first[cell + 1] - self._first[cell]
        point = np.repeat(np.arange(len(some)), counts)
        edge = self._near[np.arange(len(point)) + np.repeat(self._first[cell] - counts.cumsum() + counts, counts)]
        start_x, start_y, along_x, along_y, length = self._edges[:, edge]
        start_x, start_y = start_x - x[point], start_y - y[point]
        # Inside the area the disc counts whole. Each edge that crosses it swaps a sector for a triangle.
        aside = start_x * along_y - start_y * along_x
        begin = start_x * along_x + start_y * along_y
        half = np.sqrt(np.maximum(self.radius**2 - aside**2, 0))
        enters, leaves = np.clip(begin, -half, half), np.clip(begin + length, -half, half)
        twice_triangle = aside * (leaves - enters)
        twice_sector = self.radius**2 * np.arctan2(twice_triangle, aside**2 + enters * leaves)
        with PREPARED:
            whole = shapely.intersects_xy(self.area, x, y) * math.pi * self.radius**2
        share[some] = (whole + np.bincount(point, twice_triangle - twice_sector, len(some)) / 2) / self.size
        return share.clip(0, 1)


def standing_room(terrain: Terrain, zone: Zone | None) -> Geometry:
    """Where a soldier of that zone may stand. With none, that is anywhere passable."""
    return terrain.passable_part(
        zone.geometry if zone else shapely.box(0, 0, terrain.board.width, terrain.board.height)
    )


@lru_cache(32)
def _spread(terrain: Terrain, zone: Zone | None, radius: float) -> Spread | None:
    area = standing_room(terrain, zone)
    return Spread(area, radius) if area.area > 0 and radius > 0 else None


Crowds = tuple[tuple[Spread, int], ...]  # each area, and the men who are somewhere in it


def heads_by_zone(scenario: Content, side: str | None, turn: int) -> Counter[str | None]:
    """The enemies of `side` who have no known position, counted by the id of their zone."""
    heads = Counter[str | None]()
    for unit in enemy_units(scenario, side, turn):
        if not unit.positions:
            heads[unit.zone] += unit.soldier_count
    return heads


def crowds_of(scenario: Content, side: str | None, turn: int, reach: float) -> Crowds:
    """The enemies of `side` who have no known position, as head counts over the areas that they may be in."""
    heads = heads_by_zone(scenario, side, turn)
    spreads = ((_spread(terrain_of(scenario), scenario.find(Zone, zone), reach), men) for zone, men in heads.items())
    return tuple((spread, men) for spread, men in spreads if spread)


def risk_among(crowds: Crowds, x: Floats, y: Floats) -> Floats:
    """The chance of capture at each landing, if each crowd is spread evenly and independently over its area."""
    escapes = np.ones(len(x))
    for spread, men in crowds:
        escapes *= (1 - spread.share_near(x, y)) ** men
    return 1 - escapes
