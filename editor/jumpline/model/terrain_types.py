"""Terrain types and the built-in ones. Their ratings are Jumpline's own."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from jumpline.i18n import N_, _

Water: TypeAlias = Literal["fordable", "deep"]
SightBarrier: TypeAlias = Literal["solid", "thin"]
# By the built-in type that it looks like. `visibility` cannot say: a wall has none, and a town has a wood's.
_SIGHT_BARRIERS: dict[str, SightBarrier] = {
    "building": "solid",
    "bunker": "solid",
    "town": "solid",
    "wall": "thin",
    "hedge": "thin",
}
_LOW, _LOW_TYPES = 0.75, ("hedge", "vineyard", "bunker")


@dataclass(frozen=True, kw_only=True)
class TerrainType:
    id: str
    name: str = ""
    difficulty: float = 1.0  # movement spent for each metre; 0 is impassable
    water: Water | None = None
    cover: float | None = None
    visibility: float | None = None
    height: float | None = None  # in levels; see `stands`
    resistance: float | None = None
    relief: bool = False  # it raises the ground, and the ratings beneath stay as they are
    look: str | None = None  # the built-in type to draw it like
    colour: str | None = None

    @property
    def ratings(self) -> tuple[object, ...]:
        """All that matters in play."""
        sight = self.visibility, self.stands, self.relief, self.is_ridge
        return self.difficulty, self.water, self.cover, self.resistance, *sight

    @property
    def is_ridge(self) -> bool:
        """Whether it raises the ground by one level, where a hill has a level of its own."""
        return self.relief and (self.look or self.id) == "ridge"

    @property
    def stands(self) -> float:
        """How many levels it stands above its ground, for sight. With no visibility it hides nothing, and is flat."""
        if self.visibility is None:
            return 0.0
        if self.height is not None:
            return self.height
        return _LOW if (self.look or self.id) in _LOW_TYPES else 1.0

    @property
    def sight_barrier(self) -> SightBarrier | None:
        """How it blocks sight: all round its outline, or along its middle if it is drawn as a path, or not at all."""
        return _SIGHT_BARRIERS.get(self.look or self.id)

    @property
    def title(self) -> str:
        if self.name:
            return self.name
        return _(_TITLES[self.id]) if self.id in _TITLES else self.id.replace("_", " ").capitalize()


_TABLE: tuple[tuple[str, TerrainType], ...] = (
    (N_("Open ground"), TerrainType(id="open")),
    (N_("Woods"), TerrainType(id="woods", difficulty=2, cover=5, visibility=10)),
    (N_("Orchard"), TerrainType(id="orchard", difficulty=1.5, cover=3, visibility=30)),
    (N_("Scrub"), TerrainType(id="scrub", difficulty=1.5, cover=2)),
    (N_("Crops"), TerrainType(id="crops", cover=1)),
    (N_("Ploughed field"), TerrainType(id="ploughed", difficulty=1.5)),
    (N_("Marsh"), TerrainType(id="marsh", difficulty=3, water="fordable", cover=1)),
    (N_("River"), TerrainType(id="river", difficulty=0, water="deep")),
    (N_("Sea or lake"), TerrainType(id="sea", difficulty=0, water="deep")),
    (N_("Stream"), TerrainType(id="stream", difficulty=2, water="fordable")),
    (N_("Ford"), TerrainType(id="ford", difficulty=1.5, water="fordable")),
    (N_("Road"), TerrainType(id="road")),
    (N_("Track"), TerrainType(id="track")),
    (N_("Bridge"), TerrainType(id="bridge", cover=2, resistance=20)),
    (N_("Causeway"), TerrainType(id="causeway")),
    (N_("Hedge"), TerrainType(id="hedge", difficulty=3, cover=4, visibility=1, resistance=3)),
    (N_("Wall"), TerrainType(id="wall", difficulty=3, cover=7, resistance=12)),
    (N_("Building"), TerrainType(id="building", difficulty=2, cover=8, visibility=0, resistance=15)),
    (N_("Sand"), TerrainType(id="sand", difficulty=1.5)),
    (N_("Rocks"), TerrainType(id="rocks", difficulty=3, cover=5)),
    (N_("Cliff"), TerrainType(id="cliff", difficulty=0)),
    (N_("Hill"), TerrainType(id="hill", relief=True)),
    (N_("Ridge"), TerrainType(id="ridge", relief=True)),
)
FIRST_TYPES = frozenset(kind.id for _title, kind in _TABLE)  # those that format 1 knows
_TABLE += (
    (N_("Pond"), TerrainType(id="pond", difficulty=3, water="fordable")),
    (N_("Ditch"), TerrainType(id="ditch", difficulty=2, cover=4)),
    (N_("Vineyard"), TerrainType(id="vineyard", difficulty=2, cover=2, visibility=20)),
    (N_("Snow"), TerrainType(id="snow", difficulty=1.5)),
    (N_("Fence"), TerrainType(id="fence", difficulty=2, cover=1, resistance=1)),
    (N_("Sunken road"), TerrainType(id="sunken_road", cover=6)),
    (N_("Embankment"), TerrainType(id="embankment", difficulty=2, cover=5)),
    (N_("Railway"), TerrainType(id="railway", difficulty=1.5, cover=1)),
    (N_("Runway"), TerrainType(id="runway")),
    (N_("Town block"), TerrainType(id="town", difficulty=2, cover=7, visibility=10, resistance=15)),
    (N_("Ruin"), TerrainType(id="ruin", difficulty=3, cover=7, visibility=10, resistance=8)),
    (N_("Trench"), TerrainType(id="trench", difficulty=2, cover=8)),
    (N_("Bunker"), TerrainType(id="bunker", difficulty=2, cover=10, visibility=0, resistance=30)),
    (N_("Barbed wire"), TerrainType(id="wire", difficulty=4, resistance=2)),
    (N_("Minefield"), TerrainType(id="minefield", difficulty=4)),
)
_TITLES = {kind.id: title for title, kind in _TABLE}
BUILT_IN = {kind.id: kind for _title, kind in _TABLE}


def type_id(text: str) -> str:
    """The id for a type's name, whatever its letter case and spacing."""
    return " ".join(text.casefold().split())


def terrain_title(name: str) -> str:
    """The title of a type that is known only by its name, or by its id if it is built in."""
    return BUILT_IN[name].title if name in BUILT_IN else name


def has_own_visibility(kind: TerrainType) -> bool:
    """Return whether it is a built-in type whose visibility the designer has changed."""
    return kind.id in BUILT_IN and kind.visibility != BUILT_IN[kind.id].visibility
