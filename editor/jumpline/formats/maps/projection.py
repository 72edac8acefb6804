"""Longitude and latitude to true metres and back, and the window of the world that a table shows."""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from jumpline.model.geometry import EPSILON, Floats, Point, bearing

_RADIUS = 6_378_137.0  # of WGS 84
_ECCENTRICITY2 = 0.00669437999014  # squared


def _in_space(degrees: Floats) -> Floats:
    """Places as metres from the Earth's centre."""
    longitude, latitude = np.radians(degrees).T
    normal = _RADIUS / np.sqrt(1 - _ECCENTRICITY2 * np.sin(latitude) ** 2)
    ring = normal * np.cos(latitude)
    return np.stack(
        [ring * np.cos(longitude), ring * np.sin(longitude), normal * (1 - _ECCENTRICITY2) * np.sin(latitude)], -1
    )


@dataclass(frozen=True)
class Window:
    """A rectangle on the plane that touches the Earth at its centre. `bearing` is where its top edge faces."""

    longitude: float
    latitude: float
    bearing: float = 0.0
    width: float = 0.0
    height: float = 0.0

    @classmethod
    def around(cls, west: float, south: float, east: float, north: float, bearing: float = 0.0) -> Window:
        """A window the size of a bounding box, which may cross the 180th meridian, turned about its centre."""
        span = east - west if east >= west else east - west + 360
        longitude = (west + span / 2 + 180) % 360 - 180
        latitude = (south + north) / 2
        flattening = 1 - _ECCENTRICITY2 * math.sin(math.radians(latitude)) ** 2
        width = math.radians(span) * _RADIUS / flattening**0.5 * math.cos(math.radians(latitude))
        height = math.radians(north - south) * _RADIUS * (1 - _ECCENTRICITY2) / flattening**1.5
        return cls(round(longitude, 7), round(latitude, 7), bearing, max(round(width), 1), max(round(height), 1))

    @cached_property
    def _frame(self) -> tuple[Floats, Floats]:
        """The centre in space, and the directions of x, y and up."""
        longitude, latitude, turn = np.radians([self.longitude, self.latitude, self.bearing])
        east = np.array([-np.sin(longitude), np.cos(longitude), 0])
        up = np.array([np.cos(latitude) * np.cos(longitude), np.cos(latitude) * np.sin(longitude), np.sin(latitude)])
        north = np.cross(up, east)
        axes = [east * np.cos(turn) - north * np.sin(turn), -east * np.sin(turn) - north * np.cos(turn), up]
        return _in_space(np.array([self.longitude, self.latitude])), np.array(axes)

    def metres(self, degrees: ArrayLike) -> Floats:
        """Places in degrees as metres from the window's top left corner, with y running down."""
        centre, axes = self._frame
        local = (_in_space(np.asarray(degrees, float).reshape(-1, 2)) - centre) @ axes.T
        flat = local[:, :2]
        far = local[:, 2] < -_RADIUS
        # The far side of the Earth would otherwise fold back onto the table.
        angles = np.arctan2(flat[far, 1], flat[far, 0])
        flat[far] = _RADIUS * np.stack([np.cos(angles), np.sin(angles)], -1)
        return flat + np.array([self.width, self.height]) / 2

    def degrees(self, metres: ArrayLike) -> Floats:
        """Points of the window, in metres, as longitude and latitude."""
        centre, axes = self._frame
        flat = np.asarray(metres, float).reshape(-1, 2) - (self.width / 2, self.height / 2)
        above = centre + flat @ axes[:2]
        # Drop each point from the plane onto the ellipsoid: the depth t solves a t² - 2 b t + c = 0.
        weights = np.array([1, 1, 1 / (1 - _ECCENTRICITY2)])
        up = axes[2]
        a = up**2 @ weights
        b = (above * up) @ weights
        c = above**2 @ weights - _RADIUS**2
        depth = c / (b + np.sqrt(np.maximum(b * b - a * c, 0)))
        x, y, z = (above - depth[:, None] * up).T
        return np.degrees(np.stack([np.arctan2(y, x), np.arctan2(z * weights[2], np.hypot(x, y))], -1))

    def origin_at(self, point: Point) -> tuple[float, float, float]:
        """The longitude, latitude and bearing of a window with this one's axes, centred on a point of this one."""
        if math.dist(point, (self.width / 2, self.height / 2)) < EPSILON:
            return self.longitude, self.latitude, self.bearing
        centre, above = self.degrees([point, (point[0], point[1] - 1000)])
        longitude, latitude = centre.round(9).tolist()
        x, y = Window(longitude, latitude).metres(above)[0].tolist()  # meridians converge, so north turns a little
        return longitude, latitude, round(bearing((0, 0), (x, y)), 5) % 360
