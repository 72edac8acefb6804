"""The board as the quick drop sees it: the nodes of a landing map, usually a quarter of a metre apart."""

import numpy as np
from numpy.typing import NDArray

from jumpline.model.geometry import Bounds, Floats, Ints
from jumpline.model.ground import Ground, Terrain
from jumpline.planning.landing_map import FINE, LandingMap
from jumpline.planning.line_arrays import HEADING, START
from jumpline.rules.jump.method import Method

_OUTSIDE = -1
_NODES_AT_ONCE = 200_000


class NodeRaster:
    """Nodes are numbered row by row. An array by node has one more at its end, for all that is outside the raster."""

    def __init__(self, landing_map: LandingMap, wind: float) -> None:
        self.step = landing_map.pitch / FINE
        self.shape = landing_map.worth.shape[1:]
        self._corner = landing_map.corner - FINE // 2 * self.step
        self._wind = np.radians(wind)
        rows, columns = self.shape
        self.xs = self._corner[0] + self.step * np.arange(columns)
        self.ys = self._corner[1] + self.step * np.arange(rows)

    def patch(self, box: Bounds) -> tuple[slice, slice]:
        """The rows and the columns of the nodes in a box."""
        west, north, east, south = box
        return slice(*self.ys.searchsorted((north, south))), slice(*self.xs.searchsorted((west, east)))

    def grounds(self, method: Method, terrain: Terrain) -> NDArray[np.int8]:
        """By node, the ground that a landing there meets."""
        bands = []
        for ys in np.array_split(self.ys, 1 + len(self.xs) * len(self.ys) // _NODES_AT_ONCE):
            x, y = np.meshgrid(self.xs, ys)
            bands.append(method.grounds_at(terrain, x.ravel(), y.ravel(), roughly=True).astype(np.int8))
        return np.concatenate([*bands, np.array([Ground.OFF_BOARD], np.int8)])

    def nodes(self, way: Floats, lines: Floats) -> Ints:
        """Points × lines: the node nearest to where each point of a pattern's `way` falls, on each line."""
        along, down, *aside = (way / self.step).astype(np.float32)[:, :, None]
        x, y = ((lines[:, START] - self._corner) / self.step + 0.5).T.astype(np.float32)
        if aside:
            east, south = aside
            x, y = x + east, y + south
        headings = np.radians(lines[:, HEADING])
        sines, cosines = np.sin(headings).astype(np.float32), np.cos(headings).astype(np.float32)
        column = np.floor(x + along * sines + down * np.float32(np.sin(self._wind))).astype(np.int32)
        row = np.floor(y - along * cosines - down * np.float32(np.cos(self._wind))).astype(np.int32)
        rows, columns = self.shape
        inside = (column.view(np.uint32) < columns) & (row.view(np.uint32) < rows)  # unsigned, so below 0 is too large
        return np.where(inside, row * columns + column, _OUTSIDE)
