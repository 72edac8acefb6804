"""What ground a disc lands on: the worst that it touches, of what no later shape covers."""

from functools import lru_cache

import numpy as np
import shapely

from jumpline.model.geometry import (
    EPSILON,
    PREPARED,
    Bounds,
    Flags,
    Floats,
    Geometry,
    Ints,
    grow_box,
    polygons_in,
    rough,
)
from jumpline.model.ground import Ground, Terrain
from jumpline.model.shores import wet_edges


def edges_of(area: Geometry, *, inside_out: bool = False) -> Floats:
    """Edges × (the corner before, its start, its end) × 2 coordinates. They run the same way round every area."""
    polygons = shapely.orient_polygons(shapely.remove_repeated_points(polygons_in(area)), exterior_cw=inside_out)
    rings = (shapely.get_coordinates(ring)[:-1] for ring in shapely.get_rings(polygons))
    edges = (np.stack([np.roll(ring, 1, 0), ring, np.roll(ring, -1, 0)], 1) for ring in rings)
    return np.vstack([np.zeros((0, 3, 2)), *edges])


def _are_inside(lines: Floats, box: Bounds) -> Flags:
    return np.asarray(((lines >= box[:2]) & (lines <= box[2:])).all(axis=(1, 2)))


def _boxes_of(edges: Floats) -> Floats:
    """The west, north, east and south of each edge with its corner before, as 4 × edges."""
    return np.vstack([edges.min(axis=1).T, edges.max(axis=1).T])


class _Hazard:
    """What shows of one layer of rough ground or deep water."""

    def __init__(self, area: Geometry, ground: int) -> None:
        self.area = shapely.MultiPolygon([part for part in polygons_in(area) if part.area > 1e-9])
        self.ground = ground
        self.edges = edges_of(self.area)
        self.edge_boxes = _boxes_of(self.edges)
        self.bounds = self.area.bounds
        self._widened: dict[float, Geometry] = {}
        shapely.prepare(self.area)

    def is_roughly_touched(self, x: Floats, y: Floats, radius: float) -> Flags:
        """Whether a disc round each point touches it, to a centimetre."""
        with PREPARED:
            if radius not in self._widened:
                self._widened[radius] = rough(self.area, 0.01).buffer(radius)
                shapely.prepare(self._widened[radius])
            return shapely.intersects_xy(self._widened[radius], x, y)


def _worst_touched(hazards: list[_Hazard], x: Floats, y: Floats, radius: float) -> Ints:
    """The worst ground of those hazards that a disc round each point touches. All are tested in one call."""
    gap = radius + EPSILON
    west, north, east, south = np.reshape([each.bounds for each in hazards], (-1, 4)).T[:, :, None]
    hazard, point = ((x >= west - gap) & (x <= east + gap) & (y >= north - gap) & (y <= south + gap)).nonzero()
    areas = np.array([each.area for each in hazards], object)
    with PREPARED:
        touches = shapely.dwithin(areas[hazard], np.asarray(shapely.points(x, y))[point], gap)
    grounds = np.full(len(x), Ground.CLEAR)
    np.maximum.at(grounds, point[touches], np.array([each.ground for each in hazards], int)[hazard[touches]])
    return grounds


def _worst_roughly_touched(hazards: list[_Hazard], x: Floats, y: Floats, radius: float) -> Ints:
    """The same to a centimetre, for a raster of very many points."""
    grounds = np.full(len(x), Ground.CLEAR)
    for hazard in sorted(hazards, key=lambda each: -each.ground):
        west, north, east, south = grow_box(hazard.bounds, radius + EPSILON)
        some = np.flatnonzero((grounds == Ground.CLEAR) & (x >= west) & (x <= east) & (y >= north) & (y <= south))
        if len(some):
            grounds[some[hazard.is_roughly_touched(x[some], y[some], radius)]] = hazard.ground
    return grounds


class Hazards:
    """A map's rough ground and deep water.

    Each layer is worked out only when a landing comes near it, since a map may have thousands.
    """

    def __init__(self, terrain: Terrain) -> None:
        self._terrain = terrain
        self._known: dict[int, _Hazard] = {}
        self._board = shapely.box(0, 0, terrain.board.width, terrain.board.height)
        self._board_edges = edges_of(self._board, inside_out=True)
        self._board_boxes = _boxes_of(self._board_edges)

    def _hazard(self, layer: int) -> _Hazard:
        if layer not in self._known:
            terrain, ground = self._terrain, int(self._terrain.grounds[layer])
            area = terrain.shapes[layer - 1].geometry if layer else self._board
            over = [] if area.is_empty else [n for n in terrain.touching(*area.bounds) if n >= layer]
            covers = [terrain.shapes[n].geometry for n in over if terrain.grounds[n + 1] != ground]
            with PREPARED:
                self._known[layer] = _Hazard(area.difference(shapely.union_all(covers)) if covers else area, ground)
        return self._known[layer]

    def _near(self, box: Bounds) -> list[_Hazard]:
        layers = np.array([-1, *self._terrain.touching(*box)]) + 1
        hazards = map(self._hazard, layers[self._terrain.grounds[layers] != Ground.CLEAR].tolist())
        return [each for each in hazards if len(each.edges)]

    def edges_in(self, box: Bounds) -> Floats:
        """The edges in a box across which the ground may change, the board's own among them."""
        near = self._near(box)
        edges = np.concatenate([self._board_edges, *(each.edges for each in near)])
        west, north, east, south = np.concatenate([self._board_boxes, *(each.edge_boxes for each in near)], axis=1)
        return edges[(east >= box[0]) & (south >= box[1]) & (west <= box[2]) & (north <= box[3])]

    def shores_in(self, box: Bounds, radius: float) -> Floats:
        """Lines × 2 ends × 2 coordinates: where water that goes on may begin, for a landing's centre in a box.

        Beyond the board they run straight out from the ends of each wet edge. A disc that overhangs the edge with its
        centre on the board also crosses the outlines there.
        """
        terrain = self._terrain
        inner = grow_box(self._board.bounds, -radius - EPSILON)
        if not terrain.water_goes_on or _are_inside(np.reshape(box, (1, 2, 2)), inner).all():
            return np.zeros((0, 2, 2))
        far = np.abs(box).max() + 1
        rays = [(at, at + far * np.array(each.outwards)) for each in wet_edges(terrain) for at in np.array(each[:2])]
        outlines = self.edges_in(box)[:, 1:] if radius else np.zeros((0, 2, 2))
        return np.vstack([np.reshape(rays, (-1, 2, 2)), outlines[~_are_inside(outlines, inner)]])

    def grounds_at(self, x: Floats, y: Floats, radius: float, *, roughly: bool) -> Ints:
        """The ground of a disc round each point. `roughly` is for a raster of very many."""
        board = self._terrain.board
        on_board = board.holds_each(x - radius, y - radius) & board.holds_each(x + radius, y + radius)
        near = self._near(grow_box((x.min(), y.min(), x.max(), y.max()), radius + EPSILON)) if len(x) else []
        grounds = np.full(len(x), Ground.OFF_BOARD)
        worst_touched = _worst_roughly_touched if roughly else _worst_touched
        grounds[on_board] = worst_touched(near, x[on_board], y[on_board], radius)
        if self._terrain.water_goes_on:
            grounds[~on_board] = self._terrain.grounds_beyond(x[~on_board], y[~on_board])
        return grounds


hazards_of = lru_cache(4)(Hazards)
