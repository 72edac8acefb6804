"""The look of each built-in terrain type. A designer's own type borrows one."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache

from jumpline.drawing import textures, works
from jumpline.drawing.marks import Colour, Mark, mixed
from jumpline.drawing.patch import Patch
from jumpline.model.terrain_types import TerrainType


@dataclass(frozen=True)
class Look:
    """Widths are in grains."""

    fill: Colour
    edge: Colour
    texture: Callable[[Patch], list[Mark]] | None = None
    edge_width: float = 0.6
    path_width: float | None = None  # set for terrain that is usually drawn as a path
    shadow: float = 0.0
    opacity: float = 1.0


LOOKS = {
    "open": Look("#eeedd2", "#dcdab8"),
    "woods": Look("#9dbb7c", "#6f9156", textures.woods),
    "orchard": Look("#d9e4b0", "#a9bb7c", textures.orchard),
    "scrub": Look("#d5d9a8", "#b3b882", textures.scrub),
    "crops": Look("#f1e3a6", "#d1bd74", textures.crops),
    "ploughed": Look("#e0cda6", "#bba378", textures.furrows),
    "marsh": Look("#cfe2cf", "#a3c2b4", textures.marsh),
    "river": Look("#79b0d4", "#38709c", textures.river, 1.7, 60),
    "sea": Look("#6aa3cc", "#2f6490", textures.sea, 1.7),
    "stream": Look("#b2d9ea", "#5e9cc0", textures.shallows, 0.9, 14),
    "ford": Look("#c6e0e6", "#8db8ca", textures.ford),
    "road": Look("#f6e9c6", "#76603c", None, 1.1, 22),
    "track": Look("#e9dab2", "#c2ad7e", textures.ruts, 0.5, 15),
    "bridge": Look("#d9cfba", "#8a7f6a", textures.bridge, 0.3, 26, shadow=2.5),
    "causeway": Look("#cbc08e", "#76603c", textures.embankment, 0.6, 36),
    "hedge": Look("#5b8745", "#3a5c2b", textures.hedge, 0.3, 8),
    "wall": Look("#bdb7aa", "#4a463e", textures.masonry, 0.7, 5, shadow=1.4),
    "building": Look("#bf7a5c", "#452a1e", textures.roof, 0.9, shadow=3.6),
    "sand": Look("#f6e8bd", "#e2cf98", textures.sand),
    "rocks": Look("#d8d4c8", "#aaa596", textures.rocks),
    "cliff": Look("#cdbfa6", "#5c4f3c", textures.cliff, 0.6, 22),
    "hill": Look("#c9a060", "#a97f45", textures.contour, 1.4, opacity=0.24),
    "ridge": Look("#b98f5a", "#c7a877", textures.hachures, 0.4, opacity=0.18),
    "pond": Look("#a9d2e4", "#4a86ad", works.pond, 1.0),
    "ditch": Look("#c3cf9f", "#7f8c5a", works.ditch, 0.4, 11),
    "vineyard": Look("#e2e2b4", "#b0ae78", works.vineyard),
    "snow": Look("#fbfdff", "#b9cddd", works.snow),
    "fence": Look("#a58f68", "#00000000", works.fence, 0.1, 4, opacity=0.15),
    "sunken_road": Look("#d2bd8c", "#5c4a2c", works.sunken_road, 0.8, 32),
    "embankment": Look("#d3d09c", "#b3b07c", works.bank, 0.3, 28),
    "railway": Look("#d9d4c6", "#b5af9f", works.railway, 0.4, 16),
    "runway": Look("#9d9c98", "#5f5e5a", works.runway, 0.7, 50),
    "town": Look("#e3d2bd", "#6e5140", works.town, 0.8),
    "ruin": Look("#d6c5b4", "#b19f8c", works.ruin, 0.3),
    "trench": Look("#cdb78a", "#a68d5c", works.trench, 0.4, 13),
    "bunker": Look("#9a9a92", "#2f2f2b", works.bunker, 1.3, shadow=3.2),
    "wire": Look("#8f8a80", "#00000000", works.wire, 0.1, 8, opacity=0.12),
    "minefield": Look("#c9a98c", "#00000000", works.minefield, 0.1, opacity=0.3),
}


@lru_cache(256)
def look_of(kind: TerrainType) -> Look:
    look = LOOKS[kind.look or (kind.id if kind.id in LOOKS else _likeliest(kind))]
    return replace(look, fill=kind.colour, edge=mixed(kind.colour, "#000000", 0.35)) if kind.colour else look


def _likeliest(kind: TerrainType) -> str:
    if kind.relief:
        return "hill"
    if kind.water:
        return "river" if kind.water == "deep" else "stream"
    if kind.difficulty == 0:
        return "rocks"
    return "scrub" if kind.difficulty >= 2 else "sand"
