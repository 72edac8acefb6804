"""The movement that it costs to walk to one place from everywhere near it.

Nodes of a square grid, centred on the place, are joined to their 32 neighbours within three steps. So any way can be
followed to within 1.3% of its length. A link costs its length times the mean difficulty along it, read from a raster
twice as fine, and cannot cross deep water or impassable ground. The cheapest costs are found by sweeping the grid down,
up, across and back, a whole row at a time, until nothing improves: one sweep for each bend in the way.
"""

import itertools
import math
from functools import reduce

import numpy as np

from jumpline.model.geometry import Floats, Point
from jumpline.model.ground import Terrain

_NODES = 130  # from the middle to the edge
_PAD = 3
_LINKS = [
    (down, across)
    for down in (1, 2, 3)
    for across in range(-3, 4)
    if math.gcd(down, across) == 1 and abs(across) <= down
]


class WalkingCosts:
    """The cost of walking to one place from each node round it.

    `costs` is rows × columns, at `xs` and `ys`. It is infinite where there is no way, and sure up to `most`.
    """

    def __init__(self, terrain: Terrain, at: Point, most: float) -> None:
        board = terrain.board
        easiest = min(terrain.difficulty[terrain.passable].min(initial=1), 1)
        farthest = max(at[0], at[1], board.width - at[0], board.height - at[1])
        self.step = max(min(1.03 * most / easiest, farthest), 0.01) / _NODES
        offsets = np.arange(-_NODES, _NODES + 1) * self.step
        self.xs, self.ys = at[0] + offsets, at[1] + offsets
        # The raster's points are the middles of the quarters of the grid's squares.
        fine = (np.arange(-2 * (_NODES + _PAD), 2 * (_NODES + _PAD)) + 0.5) * self.step / 2
        x, y = (each.ravel() for each in np.meshgrid(at[0] + fine, at[1] + fine))
        ratings = np.where(terrain.passable, terrain.difficulty, np.inf)
        raster = np.where(board.holds_each(x, y), ratings[terrain.layers_at(x, y)], np.inf).reshape(len(fine), -1)
        self._difficulty = np.minimum.reduce([_at_nodes(raster, y, x) for y in (-1, 0) for x in (-1, 0)])
        # A place that cannot be stood on is reached at the nearest ground that can.
        apart = np.where(np.isfinite(self._difficulty), np.hypot(offsets, offsets[:, None]), np.inf)
        self.costs = np.where(apart <= apart.min() + self.step * (apart.min() > 0), apart, np.inf)
        self._sweep(raster, 1.03 * most + 3 * self.step * self._difficulty[np.isfinite(apart)].max(initial=1))

    def _sweep(self, raster: Floats, limit: float) -> None:
        """Lowers `costs` until a sweep in each of the four directions improves none that is under the limit."""
        padded = np.pad(self.costs, _PAD, constant_values=np.inf)
        directions = [(np.rot90(padded, n), _link_costs(np.rot90(raster, n)) * self.step) for n in range(4)]
        side = len(self.costs)
        rows, columns = (_PAD - np.array(_LINKS)).T
        columns = columns[:, None] + np.arange(side)
        idle_sweeps = 0
        for grid, links in itertools.cycle(directions):
            before = np.minimum(padded, limit)
            for row in range(side):
                here = grid[row + _PAD, _PAD:-_PAD]
                np.minimum(here, (grid[row + rows[:, None], columns] + links[row]).min(0), out=here)
            improved = (before - np.minimum(padded, limit)).max() > 1e-4 * limit
            idle_sweeps = 0 if improved else idle_sweeps + 1
            if idle_sweeps == len(directions):
                break
        self.costs = padded[_PAD:-_PAD, _PAD:-_PAD]

    def at(self, x: Floats, y: Floats) -> Floats:
        """The cost from each of those points, by the best of the four nodes round it."""
        found = np.full(x.shape, np.inf)
        across, down = (x - self.xs[0]) / self.step, (y - self.ys[0]) / self.step
        inside = (np.minimum(across, down) >= 0) & (np.maximum(across, down) < len(self.xs) - 1)
        across, down = across[inside], down[inside]
        ways = []
        for right, below in itertools.product((0, 1), repeat=2):
            row, column = down.astype(int) + below, across.astype(int) + right
            to_node = np.hypot(across - column, down - row) + 1e-9  # never 0, which times infinity is no number
            ways.append(self.costs[row, column] + to_node * self.step * self._difficulty[row, column])
        found[inside] = np.minimum.reduce(ways)
        return found


def _at_nodes(raster: Floats, down: int, across: int) -> Floats:
    """For each node, the raster's point at that offset. Offset 0 is just south-east of the node."""
    side = 2 * (2 * _NODES + 1)
    return raster[2 * _PAD + down :][:side:2, 2 * _PAD + across :][:, :side:2]


def _link_costs(raster: Floats) -> Floats:
    """Rows × links × columns, in steps: the cost of coming to each node along each link."""
    links = []
    for down, across in _LINKS:
        shares = (np.arange(2 * down) + 0.5) / (2 * down)
        # A link along a row of nodes has a row of the raster on each side, and takes the easier.
        nudges = (0,) if across else (-0.1, 0.1)
        sides = [_sum_along(raster, down, across, shares, nudge) for nudge in nudges]
        links.append(np.min(sides, axis=0) / len(shares) * math.hypot(down, across))
    return np.stack(links, 1)


def _sum_along(raster: Floats, down: int, across: int, shares: Floats, nudge: float) -> Floats:
    """For each node, the sum of the raster at those shares of the way back along one link."""
    points = (
        _at_nodes(raster, math.floor(-2 * down * each), math.floor(-2 * across * each + nudge)) for each in shares
    )
    return reduce(np.add, points)
