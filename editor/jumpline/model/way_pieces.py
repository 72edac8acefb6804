"""The outlines of road and river pieces that are not straight: curves, T junctions and crossroads.

A collection holds only the outline. `way_of` tells the form and its figures from that again, however it is turned.
"""

import math
from typing import NamedTuple

import numpy as np
import shapely

from jumpline.i18n import N_, _
from jumpline.model.geometry import Point, Polyline
from jumpline.model.terrain_types import TerrainType

WAY_FORMS = {
    "curve45": N_("Curve of 45°"),
    "curve90": N_("Curve of 90°"),
    "tee": N_("T junction"),
    "cross": N_("Four-way junction"),
}
JUNCTIONS = ("tee", "cross")
WAY_LOOKS = ("road", "track", "sunken_road", "causeway", "railway", "river", "stream")
_ANGLES = {"curve45": math.pi / 4, "curve90": math.pi / 2}
_ARC_POINTS = 9


class Way(NamedTuple):
    """A curve, by the length of its middle line and its width; or a junction, by its two sides and its arms' width."""

    form: str
    along: float
    across: float
    arm: float = 0

    @property
    def size(self) -> Point:
        return self.along, self.across

    def outline(self) -> Polyline:
        """Its outline. Raises ValueError if the figures make none."""
        if not self.is_possible:
            raise ValueError(_("The road or river is too wide for a curve or a junction of that size."))
        points = self.points()
        return Polyline((points - points.min(0)).round(3))

    @property
    def is_possible(self) -> bool:
        if self.form in JUNCTIONS:
            return 0 < self.arm < min(self.size)
        return 0 < self.across / 2 < self.along / _ANGLES[self.form]

    def points(self) -> np.ndarray:
        if self.form not in JUNCTIONS:
            angle = _ANGLES[self.form]
            turns = np.linspace(-angle / 2, angle / 2, _ARC_POINTS)
            arc, radius = np.stack([np.sin(turns), -np.cos(turns)], 1), self.along / angle
            return np.concatenate([arc * (radius + self.across / 2), arc[::-1] * (radius - self.across / 2)])
        x, y, half = self.along / 2, self.across / 2, self.arm / 2
        if self.form == "tee":
            east = [(x, -y), (x, self.arm - y), (half, self.arm - y), (half, y)]
        else:
            east = [(half, -y), (half, -half), (x, -half), (x, half), (half, half), (half, y)]
        return np.array([*east, *((-across, down) for across, down in reversed(east))])


def is_way(kind: TerrainType) -> bool:
    """Whether it is a road, a river or the like, whose pieces may curve and join."""
    return (kind.look or kind.id) in WAY_LOOKS


def way_of(outline: Polyline) -> Way | None:
    """The curve or junction whose outline this is, if any."""
    if len(outline) not in (8, 12, 2 * _ARC_POINTS):
        return None
    sides = _sides(outline.array)
    if len(sides) == 8:
        ways = [Way("tee", sides[7], sides[0] + sides[2], sides[0])]
    elif len(sides) == 12:
        ways = [Way("cross", 2 * sides[1] + sides[2], 2 * sides[0] + sides[2], sides[2])]
    else:
        width = sides[-1]
        chords = (sum(sides) - 2 * width) / 2
        steps = {form: angle / (_ARC_POINTS - 1) / 2 for form, angle in _ANGLES.items()}
        ways = [Way(form, chords * step / math.sin(step), width) for form, step in steps.items()]
    area = shapely.Polygon(outline.array).area
    for way in ways:
        points = way.points()
        has_sides = np.allclose(_sides(points), sides, rtol=0, atol=max(way.size) / 500)
        if way.is_possible and has_sides and math.isclose(shapely.Polygon(points).area, area, rel_tol=0.01):
            return way
    return None


def _sides(points: np.ndarray) -> list[float]:
    return [math.dist(*ends) for ends in zip(points, np.roll(points, -1, axis=0), strict=True)]
