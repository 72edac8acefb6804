"""Keeping roads on top of the town blocks that are drawn over them, so that a street plays as it looks."""

from collections.abc import Collection

import shapely

from jumpline.editing import edits
from jumpline.editing.outlines import pieces
from jumpline.model.content import C, Content
from jumpline.model.crossings import BUILT_UP, SPANS, WAYS, drawn_as
from jumpline.model.entities import Shape
from jumpline.model.geometry import Geometry

_SLIVER = 1e-3  # square metres


def _overlap(one: Geometry, other: Geometry) -> bool:
    return bool(one.intersects(other) and one.intersection(other).area > _SLIVER)


def streets_under(scenario: Content, type: str, area: Geometry) -> set[int]:
    """The ways and bridges that an area of this terrain must not cover. Only a town block has any."""
    if type not in scenario.types or drawn_as(scenario.types[type]) != "town":
        return set()
    ways = (each for each in scenario.terrain if drawn_as(scenario.types[each.type]) in (*WAYS, *SPANS))
    return {each.uid for each in ways if _overlap(each.geometry, area)}


def with_streets_on_top(scenario: C, level: int, area: Geometry, streets: Collection[int]) -> C:
    """Raise the streets that are among the lowest `level` shapes to just above those. The town covers `area`.

    What lay on a street rises with it, so that nothing changes outside the town. Ground that so comes to hide the town
    is cut back.
    """
    if not streets:
        return scenario
    *below, town = scenario.terrain[:level]
    tree = shapely.STRtree([each.geometry for each in below])
    rising = {n for n, each in enumerate(below) if each.uid in streets}
    for n, shape in enumerate(below):
        if n in rising:
            above = (other for other in tree.query(shape.geometry).tolist() if other > n and other not in rising)
            rising |= {other for other in above if _overlap(shape.geometry, below[other].geometry)}
    staying, risen = [each for n, each in enumerate(below) if n not in rising], [below[n] for n in sorted(rising)]

    def hides_the_town(shape: Shape) -> bool:
        kind = scenario.types[shape.type]
        is_ground = not (shape.path or kind.relief or drawn_as(kind) in (*WAYS, *SPANS, *BUILT_UP))
        return is_ground and _overlap(shape.geometry, area)

    stacked = scenario.with_list("terrain", (*staying, town, *risen, *scenario.terrain[level:]))
    hiding = {each.uid for each in risen if hides_the_town(each)}
    return edits.substitute(stacked, hiding, lambda shape: pieces(shape, shape.geometry.difference(area)))


def add_terrain(scenario: C, shape: Shape) -> C:
    """Lay a shape on top of all but its streets."""
    added = edits.add(scenario, shape)
    streets = streets_under(scenario, shape.type, shape.geometry)
    return with_streets_on_top(added, len(added.terrain), shape.geometry, streets)
