"""The measuring tape."""

import math
from itertools import pairwise

import numpy as np
import shapely

from jumpline.model.content import Content
from jumpline.model.geometry import EPSILON, Polyline
from jumpline.model.ground import terrain_of


def measure(scenario: Content, way: Polyline) -> tuple[float, float]:
    """The length of a way, and the movement that it costs: infinite across impassable ground or deep water."""
    terrain, length, cost = terrain_of(scenario), 0.0, 0.0
    for start, end in pairwise(way.tidied(ring=False).array):
        leg = shapely.LineString([start, end])
        borders = [terrain.shapes[index].geometry.boundary for index in terrain.touching(*leg.bounds)]
        crossings = shapely.get_coordinates(shapely.intersection(np.array(borders, object), leg))
        cuts = np.unique([0, leg.length, *np.hypot(*(crossings - start).T)])
        stretches = np.diff(cuts)
        layers = terrain.layers_at(*(start + np.outer((cuts[:-1] + stretches / 2) / leg.length, end - start)).T)
        barred = (~terrain.passable[layers] & (stretches > EPSILON)).any()
        length, cost = length + leg.length, math.inf if barred else cost + float(stretches @ terrain.difficulty[layers])
    return length, cost
