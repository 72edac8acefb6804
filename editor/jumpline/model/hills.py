"""The level of each hill, which players count for sight and slopes."""

import shapely

from jumpline.model.content import Content
from jumpline.model.entities import Shape
from jumpline.model.geometry import rough
from jumpline.model.memo import by_identity
from jumpline.model.terrain_types import TerrainType


def is_hill(kind: TerrainType) -> bool:
    return kind.relief and not kind.is_ridge


@by_identity(lambda scenario: (scenario.terrain, scenario.terrain_types))
def hill_levels(scenario: Content) -> dict[int, int]:
    """Each hill's level, by uid.

    Unless it states its level, a hill is one above the highest larger hill that most of it lies on.
    """
    kinds = {kind.id for kind in scenario.types.values() if is_hill(kind)}
    hills: list[Shape] = sorted(
        (each for each in scenario.terrain if each.type in kinds), key=lambda each: -each.geometry.area
    )
    areas = [rough(hill.geometry, 0.001) for hill in hills]
    index, levels = shapely.STRtree(areas), list[int]()
    for place, (hill, area) in enumerate(zip(hills, areas, strict=True)):
        larger = sorted((n for n in index.query(area).tolist() if n < place), key=lambda n: -levels[n])
        under = (levels[n] for n in larger if (areas[n] & area).area > 0.75 * area.area)
        levels.append(hill.level or next(under, 0) + 1)
    return {hill.uid: level for hill, level in zip(hills, levels, strict=True)}
