"""Moving, resizing, flipping and turning, as one value that each kind of thing applies to itself."""

import math
from typing import NamedTuple

import numpy as np

from jumpline.model.geometry import Floats, Point, Polyline, bearing, direction, shifted

_SHORT = 3  # decimals: turned coordinates would otherwise fill the file with them


class Transform(NamedTuple):
    """Scaling along x and y, then a clockwise turn, both about a point; then a shift. A negative scale flips."""

    about: Point = (0.0, 0.0)
    scale: Point = (1.0, 1.0)
    turn: float = 0.0
    shift: Point = (0.0, 0.0)
    widths: float = 1.0  # for paths, radii and stands, which `scale` leaves alone: a longer road is no wider
    digits: int = _SHORT  # what must stay exactly on a grid needs more

    @property
    def only_shifts(self) -> bool:
        return self.scale == (1, 1) and not self.turn

    def _turned(self, vectors: Floats) -> Floats:
        cos, sin = math.cos(math.radians(self.turn)), math.sin(math.radians(self.turn))
        return (vectors * self.scale) @ np.array([[cos, sin], [-sin, cos]])

    def polyline(self, polyline: Polyline) -> Polyline:
        if self.only_shifts:
            return polyline.moved(self.shift)
        return Polyline((self._turned(polyline.array - self.about) + self.about + self.shift).round(self.digits))

    def undone(self, points: Floats) -> Floats:
        """The points that it takes to these."""
        return (points - self.about - self.shift) @ np.linalg.inv(self._turned(np.eye(2))) + self.about

    def point(self, at: Point) -> Point:
        return shifted(at, self.shift) if self.only_shifts else self.polyline(Polyline([at]))[0]

    def heading(self, heading: float) -> float:
        """The new heading of something that points somewhere, and so is mirrored by a flip."""
        if self.only_shifts:
            return heading
        x, y = self._turned(np.array(direction(heading)))
        return round(bearing((0, 0), (x, y)), 1) % 360

    def angle(self, angle: float) -> float:
        """The new angle of something that is read, and so only turns."""
        return round(angle + self.turn, 2) % 360 if self.turn else angle

    def width(self, width: float) -> float:
        return width if self.widths == 1 else round(width * self.widths, _SHORT)
