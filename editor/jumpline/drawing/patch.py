"""A piece of ground to be textured, and ways of spreading symbols over it."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
import shapely

from jumpline.drawing.colours import Colour
from jumpline.drawing.style import COLOUR, MapStyle
from jumpline.model.geometry import NOWHERE, Bounds, Floats, Geometry, polygons_in

_FEW_MEASURES = 3000  # points times corners


def noise(points: Floats, salt: float = 0.0) -> Floats:
    """A number from 0 to 1 for each point, always the same for the same point, so that a map never shimmers."""
    return np.modf(np.abs(np.sin(points @ (12.9898, 78.233) + salt * 37.719) * 43758.5453))[0]


class Strip(NamedTuple):
    spine: shapely.LineString  # its centre line
    width: float


class Stations(NamedTuple):
    """Points on a line, and the unit normal at each."""

    at: Floats
    normals: Floats


@dataclass(frozen=True)
class Patch:
    """The ground that one texture covers. Spacings and insets are in grains."""

    area: Geometry
    colour: Colour
    grain: float
    spine: shapely.LineString | None = None  # a path's centre line
    width: float = 0.0
    style: MapStyle = COLOUR
    joins: Geometry = NOWHERE  # the ground of the waters that it runs into
    streets: tuple[Strip, ...] = ()  # the ways through a town and beside it
    taken: Geometry = NOWHERE  # ground where no house may stand
    metre: float = 0.0  # 1 on a map, and 0 in a sample, which has no scale

    def tint(self, ink: str, share: float, of: Colour | None = None) -> Colour:
        """Its own colour, or another, with a share of one of the style's inks."""
        return self.style.tinted(of or self.colour, ink, share)

    def dark(self, share: float) -> Colour:
        return self.tint("dark", share)

    def light(self, share: float) -> Colour:
        return self.tint("light", share)

    def inset(self, by: float) -> Geometry:
        if by not in self._insets:
            self._insets[by] = self.area.buffer(-by * self.grain, quad_segs=4)
        return self._insets[by]

    def offshore(self, by: float) -> Geometry:
        """The line that runs so far from its shore, and turns up the mouths of what it joins."""
        if self.joins.is_empty:
            return self.inset(by)
        lines = shapely.get_parts((self.area | self.joins).buffer(-by * self.grain, quad_segs=4).boundary & self.area)
        return shapely.MultiLineString([each for each in lines if each.length])

    @cached_property
    def _insets(self) -> dict[float, Geometry]:
        return {}

    @property
    def depth(self) -> float:
        """The distance from the border to the innermost point, in grains."""
        area = shapely.MultiPolygon(polygons_in(self.area))
        return shapely.maximum_inscribed_circle(area, self.grain).length / self.grain

    def scatter(self, spacing: float, inset: float, jitter: float = 0.7) -> Floats:
        """Points on a shaken lattice that is fixed to the board, so that neighbouring shapes match."""
        step, margin = spacing * self.grain, inset * self.grain
        west, north, east, south = self._bounds
        columns = np.arange((west + margin) // step - 1, (east - margin) // step + 2)
        rows = np.arange((north + margin) // step - 1, (south - margin) // step + 2)
        lattice = np.empty((len(columns), len(rows), 2))
        lattice[..., 0], lattice[..., 1] = columns[:, None], rows
        cells = lattice.reshape(-1, 2)
        points = cells - jitter / 2
        points[:, 0] += cells[:, 1] % 2 / 2 + noise(cells) * jitter
        points[:, 1] += noise(cells, 1) * jitter
        return self.within(points * step, inset)

    @cached_property
    def _bounds(self) -> Bounds:
        return self.area.bounds

    def within(self, points: Floats, inset: float) -> Floats:
        """The points that lie so far inside it. A few are measured, which is quicker than shrinking the area."""
        if inset in self._insets or len(points) * shapely.get_num_coordinates(self.area) > _FEW_MEASURES:
            return points[shapely.intersects_xy(self.inset(inset), points[:, 0], points[:, 1])]
        inside = points[shapely.intersects_xy(self.area, points[:, 0], points[:, 1])]
        return inside[shapely.distance(self.area.boundary, shapely.points(inside)) >= inset * self.grain]

    @cached_property
    def axes(self) -> tuple[Floats, Floats, Floats]:
        """The centre of the tightest rectangle, and its long and short half-sides as vectors."""
        corners = shapely.get_coordinates(shapely.oriented_envelope(self.area))
        short, long = sorted((corners[1] - corners[0], corners[2] - corners[1]), key=lambda side: math.hypot(*side))
        return (corners[0] + corners[2]) / 2, long / 2, short / 2

    def _steps(self, half: Floats, spacing: float) -> Floats:
        count = max(1, round(2 * math.hypot(*half) / (spacing * self.grain)))
        return np.outer((np.arange(count) * 2 + 1) / count - 1, half)

    def points_in_rows(self, spacing: float, inset: float, between_rows: float | None = None) -> Floats:
        """Points in rows along the shape's own length."""
        centre, long, short = self.axes
        points = centre + self._steps(long, spacing)[:, None] + self._steps(short, between_rows or spacing)
        return self.within(points.reshape(-1, 2), inset)

    def rows(self, spacing: float, inset: float = 2) -> Geometry:
        """Lines along the shape's own length."""
        centre, long, short = self.axes
        middles = centre + self._steps(short, spacing)
        return shapely.MultiLineString(list(np.stack([middles - long, middles + long], 1))).intersection(
            self.inset(inset)
        )

    def along(self, line: Geometry, spacing: float) -> Stations:
        """Evenly spaced points on a line, and the unit normal at each: inwards, on one of `borders`."""
        count = min(max(1, round(line.length / (spacing * self.grain))), 20_000)
        corners = shapely.get_coordinates(line)
        run = np.concatenate([[0], np.hypot(*np.diff(corners, axis=0).T).cumsum()])
        wanted = (np.arange(count) + 0.5) * line.length / count
        places = np.interp(wanted + np.array([[0], [-self.grain], [self.grain]]), run, corners @ (1, 1j))
        here, behind, beyond = np.stack([places.real, places.imag], -1)
        tangents = beyond - behind
        return Stations(here, tangents[:, ::-1] * (-1, 1) / np.hypot(*tangents.T).clip(1e-12)[:, None])

    def borders(self, inset: float = 0.0) -> list[Geometry]:
        """The rings round it and round its holes, each with the inside on the same hand."""
        area = self.inset(inset) if inset else self.area
        if isinstance(area, shapely.Polygon) and not (area.is_empty or shapely.get_num_interior_rings(area)):
            ring = area.exterior  # the usual case, and much quicker
            return [ring if ring.is_ccw else ring.reverse()]
        return [ring for part in polygons_in(shapely.orient_polygons(area)) for ring in shapely.get_rings(part)]

    def round_border(self, spacing: float, inset: float = 0.0) -> Stations:
        """Evenly spaced points on all of its borders, with normals that point inwards."""
        found = [self.along(ring, spacing) for ring in self.borders(inset)]
        if not found:
            return Stations(np.zeros((0, 2)), np.zeros((0, 2)))
        return Stations(np.vstack([each.at for each in found]), np.vstack([each.normals for each in found]))

    def as_strip(self) -> Strip | None:
        """The centre line and width of a path, or of an outline that is nearly a rectangle."""
        if self.spine is not None:
            return Strip(self.spine, self.width)
        if not self.is_oblong:
            return None
        centre, long, short = self.axes
        return Strip(shapely.LineString([centre - long, centre + long]), 2 * math.hypot(*short))

    @property
    def is_oblong(self) -> bool:
        """Whether it nearly fills its tightest rectangle."""
        _centre, long, short = self.axes
        return self.area.area >= 0.9 * 4 * math.hypot(*long) * math.hypot(*short)
