"""Turning a pointer position into a round one."""

import math
from dataclasses import dataclass

from jumpline.model.geometry import DIGITS, Point


@dataclass(frozen=True)
class Snap:
    step: float
    cell: float = 0.0

    @classmethod
    def free(cls, pixel: float) -> "Snap":
        """No snapping, but no more decimals than the pointer can mean."""
        return cls(10.0 ** math.floor(math.log10(pixel)))

    def length(self, value: float) -> float:
        return round(round(value / self.step) * self.step, DIGITS) + 0.0

    def point(self, at: Point) -> Point:
        return self.length(at[0]), self.length(at[1])

    def piece(self, at: Point) -> Point:
        """A piece that snaps to whole cells belongs in the middle of one, not on a corner."""
        if self.step != self.cell:
            return self.point(at)
        x, y = (round((math.floor(value / self.cell) + 0.5) * self.cell, DIGITS) for value in at)
        return x, y
