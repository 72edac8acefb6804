"""Putting a stream under the deep water that it runs into."""

import shapely

from jumpline.model.content import C
from jumpline.model.crossings import drawn_as, is_water
from jumpline.model.entities import Shape


def with_stream_joined(scenario: C, stream: Shape) -> C:
    """Put a stream that ends in deep water under that water, so that it opens no way across.

    What lies on the deep water, such as a bridge, stays on it. If an area would then hide the stream, nothing changes.
    """
    types, stack = scenario.types, scenario.terrain
    kind = types[stream.type]
    if not (stream.path and is_water(kind) and kind.water != "deep"):
        return scenario
    ends, level = shapely.MultiPoint([stream.path[0], stream.path[-1]]), stack.index(stream)
    under: list[Shape] = []
    over: list[Shape] = []
    for shape in stack[:level]:
        is_joined = types[shape.type].water == "deep" and shape.geometry.intersects(ends)
        goes_over = is_joined or any(shape.geometry.intersects(each.geometry) for each in over)
        (over if goes_over else under).append(shape)

    def hides(shape: Shape) -> bool:
        kind = types[shape.type]
        is_cover = not (shape.path or kind.water or kind.relief or drawn_as(kind) == "bridge")
        return is_cover and shape.geometry.intersects(stream.geometry)

    if not over or any(map(hides, over)):
        return scenario
    return scenario.with_list("terrain", (*under, stream, *over, *stack[level + 1 :]))
