"""A grid of heights, and its place on the Earth."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from jumpline.formats.maps.datums import METRES_A_DEGREE, WGS84, Datum, UtmZone
from jumpline.model.geometry import Bounds, Flags, Floats, Point

LOWEST, HIGHEST = -500, 9000  # metres; any other figure marks a gap
_MOST_KINDS_OF_GAP = 4  # more figures than this above the highest mountain are heights in another unit


@dataclass(frozen=True, eq=False)
class Heights:
    """A grid of heights, as its file stores them.

    `values` has its north row first. `corner` is the place of its first value, and `step` from one to the next.
    """

    name: str
    values: NDArray[Any]
    corner: Point
    step: Point
    zone: UtmZone | None = None  # with none, places are degrees
    datum: Datum = WGS84
    gap: float | None = None  # the stored value that means no height
    scale: float = 1.0  # a stored value, times this and plus the offset, is in metres
    offset: float = 0.0
    names_unit: bool = True  # if its file does not, it is read as metres until the user says otherwise
    notes: tuple[str, ...] = ()  # what the file did not say, and what was taken for it

    @property
    def spacing(self) -> float:
        """The rough distance between values, in metres."""
        return self.step[1] * (1 if self.zone else METRES_A_DEGREE)

    def place_of(self, column: float, row: float) -> Point:
        """The longitude and latitude of a value."""
        x, y = self.corner[0] + column * self.step[0], self.corner[1] - row * self.step[1]
        if self.zone:
            x, y = self.zone.degrees(x, y, self.datum)
        return self.datum.to_wgs84(x, y)

    @property
    def box(self) -> Bounds:
        """West, south, east and north."""
        return *self.place_of(0, self.values.shape[0] - 1), *self.place_of(self.values.shape[1] - 1, 0)

    @property
    def inner_box(self) -> Bounds:
        """A box that has heights all over. A grid in UTM lies a little askew, and so leaves corners of `box` bare."""
        bottom, right = (side - 1 for side in self.values.shape)
        west, south, east, north = self.box
        (left_x, top_y), (right_x, bottom_y) = self.place_of(0, 0), self.place_of(right, bottom)
        return max(west, left_x), max(south, bottom_y), min(east, right_x), min(north, top_y)

    @cached_property
    def is_too_high(self) -> bool:
        """Whether it passes the highest mountain, and so must be in another unit than was taken."""
        metres = self.in_metres(self.thinned(250_000)[0])
        return len(np.unique(metres[metres >= HIGHEST])) > _MOST_KINDS_OF_GAP

    def in_metres(self, stored: NDArray[Any]) -> Floats:
        """Stored values as metres, with NaN where the file says that there is none."""
        with np.errstate(over="ignore", invalid="ignore"):  # a gap is often the largest number that there is
            return np.where(stored == self.gap, np.nan, stored.astype(float) * self.scale + self.offset)

    def _without_gaps(self, stored: NDArray[Any]) -> Floats:
        metres = self.in_metres(stored)
        return np.where((metres > LOWEST) & (metres < HIGHEST), metres, np.nan)

    def thinned(self, most: int) -> tuple[NDArray[Any], int]:
        """Every so many rows and columns, so that there are about `most` values at most; and how many that is."""
        every = int((self.values.size / most) ** 0.5) + 1
        return self.values[::every, ::every], every

    @cached_property
    def summit(self) -> Point:
        """The place of the highest ground, looking only at some rows and columns of a large grid."""
        stored, every = self.thinned(1_000_000)
        some = np.nan_to_num(self._without_gaps(stored), nan=LOWEST)
        row, column = np.unravel_index(some.argmax(), some.shape)
        return self.place_of(every * int(column), every * int(row))

    def at(self, longitude: Floats, latitude: Floats) -> tuple[Floats, Flags]:
        """The height at each place, which is NaN in a gap; and whether each place is on the tile at all."""
        west, north = self.corner
        longitude, latitude = self.datum.from_wgs84(longitude, latitude)
        if self.zone:
            x, y = self.zone.metres(longitude, latitude, self.datum)
        else:
            x, y = (longitude - west + 90) % 360 - 90 + west, latitude  # in one piece across 180°
        rows, columns = self.values.shape
        across = (x - west) / self.step[0]
        down = (north - y) / self.step[1]
        covered = (across >= -0.5) & (across <= columns - 0.5) & (down >= -0.5) & (down <= rows - 0.5)
        across = np.where(covered, across, 0).clip(0, columns - 1)
        down = np.where(covered, down, 0).clip(0, rows - 1)
        left = across.astype(int).clip(max=columns - 2)
        top = down.astype(int).clip(max=rows - 2)
        # Each of the four values round a place counts for more the nearer it is.
        corners = (
            self._without_gaps(self.values[top + b, left + a])
            * abs(1 - a - (across - left))
            * abs(1 - b - (down - top))
            for a in (0, 1)
            for b in (0, 1)
        )
        return np.where(covered, sum(corners), np.nan), covered
