"""A network of short straight links over all the ground that can be walked.

Its nodes are a square lattice, each joined to its 16 nearest neighbours, so any way can be followed to within 3% of its
length. More nodes run a hair outside every barrier, and so find a bridge or a gap that is narrower than the lattice.
Links are tested against the barriers' true outlines, so none steps over a thin river.
"""

import heapq
import math

import numpy as np
import shapely

from jumpline.model.geometry import Flags, Floats, Geometry, Ints, Point, rough
from jumpline.model.ground import Terrain
from jumpline.progress import Progress

_NODES = 10_000
_LINKS = ((0, 1), (1, 0), (1, 1), (1, -1), (1, 2), (1, -2), (2, 1), (2, -1))  # down and across
_REACH = 2.3  # steps, within which a node that is off the lattice is linked
_HAIR = 0.04  # steps


class Footpaths:
    """`nodes` are rows of x and y, and `links` rows of two nodes."""

    def __init__(self, terrain: Terrain, progress: Progress) -> None:
        board = terrain.board
        self.step = math.sqrt(board.width * board.height / _NODES)
        columns, rows = (max(2, round(side / self.step)) for side in (board.width, board.height))
        x, y = np.meshgrid(
            (np.arange(columns) + 0.5) * board.width / columns, (np.arange(rows) + 0.5) * board.height / rows
        )
        self._barriers = _barriers_of(terrain, _HAIR * self.step, progress)
        banks = shapely.buffer(self._barriers, _HAIR * self.step, join_style="mitre")
        beside = shapely.get_coordinates(shapely.segmentize(shapely.simplify(banks, _HAIR * self.step / 2), self.step))
        beside = np.unique(beside[board.holds_each(*beside.T)], axis=0)
        self.nodes: Floats = np.vstack([np.column_stack([x.ravel(), y.ravel()]), beside])
        self.is_open: Flags = terrain.passable[terrain.layers_at(*self.nodes.T)]
        progress(1)

        points = np.asarray(shapely.points(self.nodes))
        tree = shapely.STRtree(points)
        extra, other = tree.query(points[x.size :], "dwithin", _REACH * self.step)
        extra += x.size
        links = np.vstack([_lattice_links(rows, columns), np.column_stack([extra, other])[other < extra]])
        links = links[self.is_open[links].all(axis=1)]
        progress(1)
        is_near = np.zeros(len(points), bool)
        is_near[tree.query(self._barriers, "dwithin", _REACH * self.step)[1]] = True
        doubtful = np.flatnonzero(is_near[links].all(axis=1))
        self.links: Ints = np.delete(links, doubtful[~self.are_passable(self.nodes[links[doubtful]])], axis=0)

    def are_passable(self, lines: Floats) -> Flags:
        """Return whether each line, a row of two points, keeps clear of every barrier."""
        passable = np.ones(len(lines), bool)
        tree = shapely.STRtree(np.asarray(shapely.linestrings(lines)))
        passable[tree.query(self._barriers, "intersects")[1]] = False
        return passable

    def nodes_beside(self, point: Point) -> Ints:
        """Return the nodes that are one link from a point."""
        near = np.flatnonzero(np.hypot(*(self.nodes - point).T) <= _REACH * self.step)
        return near[self.are_passable(lines_from(point, self.nodes[near]))]

    def flood(self, prices: Floats, goals: dict[int, float], progress: Progress) -> tuple[Floats, list[int]]:
        """Return each node's least cost to any goal, given each link's price, and its next node. A goal's is -1."""
        here, there = np.vstack([self.links, self.links[:, ::-1]]).T
        order = np.argsort(here, kind="stable")
        firsts = here[order].searchsorted(np.arange(len(self.nodes) + 1)).tolist()
        neighbours, costs = there[order].tolist(), np.tile(prices, 2)[order].tolist()
        spent, onward = [goals.get(node, math.inf) for node in range(len(self.nodes))], [-1] * len(self.nodes)
        waiting, done = sorted((cost, node) for node, cost in goals.items()), 0
        while waiting:
            cost, node = heapq.heappop(waiting)
            if cost > spent[node]:
                continue
            done += 1
            progress(done / len(spent))
            for link in range(firsts[node], firsts[node + 1]):
                total, neighbour = cost + costs[link], neighbours[link]
                if total < spent[neighbour]:
                    spent[neighbour], onward[neighbour] = total, node
                    heapq.heappush(waiting, (total, neighbour))
        return np.array(spent), onward


def lines_from(point: Point | Floats, ends: Floats) -> Floats:
    """Return the line from a point to each end, as rows of two points."""
    return np.stack([np.broadcast_to(point, ends.shape), ends], axis=1)


def _lattice_links(rows: int, columns: int) -> Ints:
    row, column = (each.ravel() for each in np.indices((rows, columns)))
    links = []
    for down, across in _LINKS:
        starts = np.flatnonzero((row + down < rows) & (column + across >= 0) & (column + across < columns))
        links.append(np.column_stack([starts, starts + down * columns + across]))
    return np.vstack(links)


def _barriers_of(terrain: Terrain, finest: float, progress: Progress) -> np.ndarray:
    """Return what shows of each layer that cannot be walked on."""
    table = shapely.box(0, 0, terrain.board.width, terrain.board.height)
    layers: list[Geometry] = [table, *(rough(shape.geometry, finest) for shape in terrain.shapes)]
    tree, barriers = shapely.STRtree(layers), []
    for layer in np.flatnonzero(~terrain.passable).tolist():
        progress(layer / len(layers))
        over = [layers[each] for each in tree.query(layers[layer], "intersects") if each > layer]
        barriers.append((layers[layer] & table) - shapely.union_all(over))
    return np.array(barriers, object)
