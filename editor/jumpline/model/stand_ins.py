"""Which types of piece may stand in for which types of terrain."""

from jumpline.model.terrain_types import TerrainType

# How well each other look serves, from 0 to 1.
_STAND_INS: dict[str, dict[str, float]] = {
    "woods": {"orchard": 0.7},
    "orchard": {"woods": 0.7, "vineyard": 0.6},
    "vineyard": {"orchard": 0.6, "crops": 0.5},
    "crops": {"ploughed": 0.6},
    "ploughed": {"crops": 0.6},
    "scrub": {"rocks": 0.4},
    "rocks": {"scrub": 0.4},
    "marsh": {"pond": 0.5},
    "pond": {"marsh": 0.5},
    "town": {"building": 0.9, "ruin": 0.5},
    "building": {"ruin": 0.5},
    "ruin": {"building": 0.6},
    "bunker": {"building": 0.4, "ruin": 0.4},
    "hill": {"ridge": 0.7},
    "ridge": {"hill": 0.8},
    "road": {"track": 0.7},
    "track": {"road": 0.7},
    "sunken_road": {"track": 0.6, "road": 0.5},
    "causeway": {"road": 0.6, "track": 0.5},
    "runway": {"road": 0.6, "track": 0.4},
    "river": {"stream": 0.6},
    "stream": {"river": 0.6},
    "bridge": {"ford": 0.4},
    "ford": {"bridge": 0.4},
    "hedge": {"wall": 0.6, "fence": 0.4},
    "wall": {"hedge": 0.6, "fence": 0.4},
    "fence": {"hedge": 0.5, "wall": 0.5, "wire": 0.4},
    "wire": {"fence": 0.5},
    "trench": {"ditch": 0.5},
    "ditch": {"trench": 0.5},
}


def bars_the_way(kind: TerrainType) -> bool:
    return not kind.relief and (kind.water == "deep" or not kind.difficulty)


def likeness(wanted: TerrainType, owned: TerrainType) -> float:
    """How well a piece of one type serves for another: 1 if they are the same, and 0 if it will not do."""
    if wanted.id == owned.id:
        return 1.0
    look, other = _look(wanted), _look(owned)
    is_water = {look, other} <= {"river", "stream"}  # a model of water does not show its depth
    if wanted.relief != owned.relief or (bars_the_way(wanted) != bars_the_way(owned) and not is_water):
        return 0.0
    return 0.95 if look == other else _STAND_INS.get(look, {}).get(other, 0.0)


def _look(kind: TerrainType) -> str:
    return ("ridge" if kind.is_ridge else "hill") if kind.relief else kind.look or kind.id
