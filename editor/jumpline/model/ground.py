"""The one terrain lookup: what ground lies under a point."""

from __future__ import annotations

from enum import IntEnum

import numpy as np
import shapely

from jumpline.model.boxes import points_in_boxes
from jumpline.model.content import Content
from jumpline.model.entities import Shape
from jumpline.model.geometry import DENSE, EPSILON, Floats, Geometry, Ints, Point, rough
from jumpline.model.memo import by_identity
from jumpline.model.terrain_types import TerrainType


class Ground(IntEnum):
    """What a landing makes of the terrain."""

    CLEAR = 0
    ROUGH = 1
    DEEP_WATER = 2
    OFF_BOARD = 3


class Terrain:
    """The rated layers of a map. Layer 0 is the board's own ground, and layer n is `shapes[n - 1]`."""

    def __init__(self, scenario: Content) -> None:
        types = scenario.types
        self.board = scenario.board
        self.shapes = [shape for shape in scenario.terrain if not types[shape.type].relief]
        self.types: list[TerrainType] = [types[self.board.ground], *(types[shape.type] for shape in self.shapes)]
        self.difficulty: Floats = np.array(
            [self.types[0].difficulty, *(difficulty_of(shape, types[shape.type]) for shape in self.shapes)], float
        )
        deep = np.array([kind.water == "deep" for kind in self.types])
        rough = (self.difficulty < EPSILON) | (self.difficulty >= 2 - EPSILON)
        self.has_deep_water = bool(deep.any())
        self.water_goes_on = scenario.rules.water_goes_on and self.has_deep_water
        self.passable = ~deep & (self.difficulty >= EPSILON)
        self.grounds: Ints = np.where(deep, Ground.DEEP_WATER, np.where(rough, Ground.ROUGH, Ground.CLEAR))
        self._boxes = boxes_of(self.shapes)

    def touching(self, west: float, north: float, east: float, south: float) -> list[int]:
        """The places in `shapes` of those whose bounds touch a box."""
        wests, norths, easts, souths = self._boxes.T
        near = (wests <= east) & (easts >= west) & (norths <= south) & (souths >= north)
        return np.flatnonzero(near).tolist()

    def layers_at(self, x: Floats, y: Floats) -> Ints:
        """The topmost layer under each point."""
        layers = np.zeros(len(x), np.int64)
        for index, near in points_in_boxes(self._boxes, x, y):
            open_ = near[layers[near] == 0]
            if len(open_):
                layers[open_[self.shapes[index].holds(x[open_], y[open_])]] = index + 1
        return layers

    def grounds_at(self, x: Floats, y: Floats) -> Ints:
        """What a landing meets at each point."""
        grounds = np.full(x.shape, Ground.OFF_BOARD, np.int64)
        on_board = self.board.holds_each(x, y)
        grounds[on_board] = self.grounds[self.layers_at(x[on_board], y[on_board])]
        if self.water_goes_on:
            beyond = ~on_board
            grounds[beyond] = self.grounds_beyond(x[beyond], y[beyond])
        return grounds

    def grounds_beyond(self, x: Floats, y: Floats) -> Ints:
        """What is met by a landing that is not wholly on the board, from the board's nearest point to each centre."""
        grounds = np.full(x.shape, Ground.OFF_BOARD, np.int64)
        if self.water_goes_on:
            layers = self.layers_at(x.clip(0, self.board.width), y.clip(0, self.board.height))
            grounds[self.grounds[layers] == Ground.DEEP_WATER] = Ground.DEEP_WATER
        return grounds

    def layer_at(self, point: Point) -> int:
        return int(self.layers_at(np.array([point[0]], float), np.array([point[1]], float))[0])

    def ground_at(self, point: Point) -> Ground:
        return Ground(self.grounds_at(np.array([point[0]], float), np.array([point[1]], float))[0])

    def passable_part(self, area: Geometry) -> Geometry:
        """The part of an area that is on the board and that a soldier can stand in. It is for estimates."""
        area = _manageable(area).intersection(shapely.box(0, 0, self.board.width, self.board.height))
        if area.is_empty:
            return area
        barred = shapely.Polygon() if self.passable[0] else area
        for index in self.touching(*area.bounds):
            geometry = _manageable(self.shapes[index].geometry)
            if not self.passable[index + 1]:
                barred = barred.union(geometry)
            elif not barred.is_empty:
                barred = barred.difference(geometry)
        return area.difference(barred)


def boxes_of(shapes: list[Shape]) -> Floats:
    """Each shape's bounds, a hair wider."""
    return np.asarray(np.array([shape.bounds for shape in shapes]).reshape(-1, 4) + np.array([-2, -2, 2, 2]) * EPSILON)


def _manageable(area: Geometry) -> Geometry:
    return rough(area, 0.01) if shapely.get_num_coordinates(area) > 5 * DENSE else area


def difficulty_of(shape: Shape, kind: TerrainType) -> float:
    """A shape's own difficulty, or else its type's."""
    return kind.difficulty if shape.difficulty is None else shape.difficulty


@by_identity(lambda scenario: (scenario.terrain, scenario.terrain_types, scenario.board, scenario.rules.water_goes_on))
def terrain_of(scenario: Content) -> Terrain:
    """The scenario's terrain lookup, which is kept while its map stays the same."""
    return Terrain(scenario)
