"""A map as sight meets it: the level of the ground, what stands on it, and the borders at which either may change."""

from functools import cached_property
from typing import NamedTuple

import numpy as np
import shapely

from jumpline.model.boxes import points_in_boxes
from jumpline.model.content import C, Content
from jumpline.model.entities import Shape
from jumpline.model.geometry import Floats, Geometry, Ints
from jumpline.model.ground import boxes_of, terrain_of
from jumpline.model.hills import hill_levels
from jumpline.model.memo import by_identity
from jumpline.rules.sight.cutting import borders_of

_USUAL_LOOKOUT = 0.02  # metres of the table


class Surface(NamedTuple):
    """What is at each of some points."""

    ground: Floats  # its level
    top: Floats  # of the terrain there, which is the ground's where nothing hides
    layer: Ints  # of `Terrain`


def lookout_of(scenario: Content) -> float:
    """Return the metres from either end of a line within which terrain is ignored."""
    stated = scenario.rules.lookout
    return _USUAL_LOOKOUT * scenario.board.scale if stated is None else stated


class Landscape:
    """The part of a scenario that sight depends on, but for its house rules."""

    def __init__(self, scenario: Content) -> None:
        self.terrain = terrain_of(scenario)
        types = self.terrain.types
        self.heights: Floats = np.array([kind.stands for kind in types])  # of each layer
        self.visibilities: Floats = np.array([np.inf if kind.visibility is None else kind.visibility for kind in types])
        self.visibilities = self.visibilities.clip(0)
        self.relief = [shape for shape in scenario.terrain if scenario.types[shape.type].relief]
        self._relief_boxes = boxes_of(self.relief)
        levels = hill_levels(scenario)
        self._levels = [levels.get(shape.uid) for shape in self.relief]  # a ridge has none

    def surface_at(self, x: Floats, y: Floats) -> Surface:
        ground, layer = self.levels_at(x, y), self.terrain.layers_at(x, y)
        return Surface(ground, ground + self.heights[layer], layer)

    def levels_at(self, x: Floats, y: Floats) -> Floats:
        """Return the ground's level at each point: that of its highest hill, and 1 more on a ridge."""
        hill, ridge = np.zeros(len(x)), np.zeros(len(x))
        for index, near in points_in_boxes(self._relief_boxes, x, y):
            covered, level = near[self.relief[index].holds(x[near], y[near])], self._levels[index]
            raised = ridge if level is None else hill
            raised[covered] = np.maximum(raised[covered], level or 1)
        return hill + ridge

    @cached_property
    def borders(self) -> Floats:
        """The straight pieces of every border that matters, as rows of two points."""
        return borders_of([shape.geometry for shape in (*self.relief, *self.screens)])

    @cached_property
    def screens(self) -> list[Shape]:
        """The shapes that hide, and those that lie over them and so clear the view."""
        shapes = self.terrain.shapes
        if self.heights[0] > 0:
            return shapes
        hiding = np.flatnonzero(self.heights[1:] > 0)
        boxes = shapely.box(*np.array([shape.bounds for shape in shapes]).reshape(-1, 4).T)
        over, under = shapely.STRtree(boxes[hiding]).query(boxes)
        return [shapes[index] for index in np.union1d(hiding, over[over > hiding[under]]).tolist()]


def only_what_hides(scenario: C, area: Geometry) -> C:
    """Return the scenario without the terrain that changes no line within an area, which makes many lines quicker."""
    landscape = landscape_of(scenario)
    screens = [shape for shape in landscape.screens if shape.geometry.intersects(area)]
    if not landscape.heights[0]:  # a road or a river has a long border, which matters only where it clears the view
        hiding = shapely.STRtree([shape.geometry for shape in screens if scenario.types[shape.type].stands > 0])
        screens = [shape for shape in screens if hiding.query(shape.geometry, "intersects").size]
    near = {shape.uid for shape in screens}
    near.update(shape.uid for shape in landscape.relief)  # a hill's level depends on those under it
    return scenario.with_list("terrain", (shape for shape in scenario.terrain if shape.uid in near))


@by_identity(lambda scenario: (scenario.terrain, scenario.terrain_types, scenario.board, scenario.rules.water_goes_on))
def landscape_of(scenario: Content) -> Landscape:
    """Return the scenario's landscape, which is kept while its map stays the same."""
    return Landscape(scenario)
