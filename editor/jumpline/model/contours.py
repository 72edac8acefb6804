"""Hills as a map shows them: those of one level that touch share one contour."""

from typing import NamedTuple

import shapely

from jumpline.model.content import Content
from jumpline.model.entities import Shape
from jumpline.model.geometry import rough
from jumpline.model.hills import hill_levels
from jumpline.model.memo import by_identity


class Step(NamedTuple):
    """One rise of the ground. A ridge is a step by itself, with no level."""

    shapes: tuple[Shape, ...]
    level: int

    @property
    def key(self) -> tuple[int, ...]:
        """The same for as long as its shapes are unchanged, and are kept alive by whoever keeps this."""
        return (self.level, *map(id, self.shapes))


@by_identity(lambda scenario: (scenario.terrain, scenario.terrain_types))
def steps_of(scenario: Content) -> list[Step]:
    """List the steps of a map's relief, from the lowest, with the ridges last."""
    kinds = {kind.id for kind in scenario.types.values() if kind.relief}
    relief = [shape for shape in scenario.terrain if shape.type in kinds and not shape.geometry.is_empty]
    levels = hill_levels(scenario) if relief else {}
    steps = []
    for level in sorted(set(levels.values())):
        steps += [Step(group, level) for group in _touching([each for each in relief if levels.get(each.uid) == level])]
    return [*steps, *(Step((each,), 0) for each in relief if each.uid not in levels)]


def _touching(shapes: list[Shape]) -> list[tuple[Shape, ...]]:
    """Group shapes that meet, directly or through others."""
    areas = [rough(each.geometry, 0.001) for each in shapes]
    neighbours: dict[int, list[int]] = {place: [] for place in range(len(shapes))}
    for one, other in shapely.STRtree(areas).query(areas, "intersects").T.tolist() if shapes else ():
        neighbours[one].append(other)
    groups = []
    while neighbours:
        waiting, found = [next(iter(neighbours))], []
        while waiting:
            if (place := waiting.pop()) in neighbours:
                found.append(place)
                waiting += neighbours.pop(place)
        groups.append(tuple(shapes[place] for place in sorted(found)))
    return groups
