"""A grid of heights, and its place on the Earth."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from jumpline.model.geometry import Bounds, Flags, Floats, Point

_LOWEST, _HIGHEST = -500, 9000  # metres; any other figure marks a gap
_METRES_A_DEGREE = 111_000  # roughly
_EARTH_RADIUS = 6_378_137
_UTM_SCALE = 0.9996
_FALSE_EASTING = 500_000


class UtmZone(NamedTuple):
    number: int
    is_south: bool = False

    @property
    def _meridian(self) -> int:
        return 6 * self.number - 183

    @property
    def _false_northing(self) -> int:
        return 10_000_000 if self.is_south else 0

    def metres(self, longitude: Floats, latitude: Floats) -> tuple[Floats, Floats]:
        """Eastings and northings, by Krüger's series, which is good to a millimetre within the zone.

        The letters are the usual ones: n is the third flattening, e the eccentricity, and z holds north and east as one
        complex number.
        """
        n = 1 / (2 * 298.257223563 - 1)
        e = 2 * n**0.5 / (1 + n)
        east = np.radians(longitude - self._meridian)
        sine = np.sin(np.radians(latitude))
        t = np.sinh(np.arctanh(sine) - e * np.arctanh(e * sine))
        z = np.arctan2(t, np.cos(east)) + 1j * np.arctanh(np.sin(east) / np.hypot(1, t))
        terms = (n / 2 - 2 * n**2 / 3 + 5 * n**3 / 16, 13 * n**2 / 48 - 3 * n**3 / 5, 61 * n**3 / 240)
        z = z + sum(each * np.sin(2 * k * z) for k, each in enumerate(terms, 1))
        z = z * _UTM_SCALE * _EARTH_RADIUS / (1 + n) * (1 + n**2 / 4)
        return _FALSE_EASTING + z.imag, z.real + self._false_northing

    def degrees(self, x: float, y: float) -> Point:
        """The longitude and latitude of an easting and a northing, found by correcting a first guess."""
        at = np.array([self._meridian, (y - self._false_northing) / _METRES_A_DEGREE])
        for _step in range(12):
            longitude, latitude = at
            degree = (_METRES_A_DEGREE * math.cos(math.radians(latitude)), _METRES_A_DEGREE)
            at += np.subtract((x, y), self.metres(longitude, latitude)) / degree
        return float(at[0]), float(at[1])


@dataclass(frozen=True, eq=False)
class Heights:
    """A grid of heights in metres.

    `values` has its north row first. `corner` is the place of its first value, and `step` from one to the next.
    """

    name: str
    values: NDArray[Any]
    corner: Point
    step: Point
    zone: UtmZone | None = None  # with none, places are degrees
    gap: float | None = None

    @property
    def spacing(self) -> float:
        """The rough distance between values, in metres."""
        return self.step[1] * (1 if self.zone else _METRES_A_DEGREE)

    def place_of(self, column: float, row: float) -> Point:
        """The longitude and latitude of a value."""
        x, y = self.corner[0] + column * self.step[0], self.corner[1] - row * self.step[1]
        return self.zone.degrees(x, y) if self.zone else (x, y)

    @property
    def box(self) -> Bounds:
        """West, south, east and north."""
        return *self.place_of(0, self.values.shape[0] - 1), *self.place_of(self.values.shape[1] - 1, 0)

    def _without_gaps(self, values: NDArray[Any]) -> Floats:
        return np.where((values > _LOWEST) & (values < _HIGHEST) & (values != self.gap), values, np.nan)

    @cached_property
    def summit(self) -> Point:
        """The place of the highest ground, looking only at every fourth row and column."""
        some = np.nan_to_num(self._without_gaps(self.values[::4, ::4]), nan=_LOWEST)
        row, column = np.unravel_index(some.argmax(), some.shape)
        return self.place_of(4 * int(column), 4 * int(row))

    def at(self, longitude: Floats, latitude: Floats) -> tuple[Floats, Flags]:
        """The height at each place, which is NaN in a gap; and whether each place is on the tile at all."""
        west, north = self.corner
        if self.zone:
            x, y = self.zone.metres(longitude, latitude)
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
