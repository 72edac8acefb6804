"""The part that each type of terrain plays on a table."""

from typing import Literal, TypeAlias

from jumpline.model.crossings import BUILT_UP, SPANS, WAYS, drawn_as
from jumpline.model.stand_ins import bars_the_way
from jumpline.model.terrain_types import TerrainType

# A barrier stands up, and gives way to roads and houses. A strip and what is flat may lie under other things.
Role: TypeAlias = Literal["water", "way", "span", "barrier", "strip", "house", "standing", "flat", "relief"]
LINES: tuple[Role, ...] = ("water", "way", "barrier", "strip")
SOLID: tuple[Role, ...] = ("water", "way", "span", "barrier", "house", "standing")

OWN = 0.85  # a piece that is less like its shape only stands in for it

_LOOKS: dict[Role, tuple[str, ...]] = {
    "water": ("river", "stream"),
    "way": WAYS,
    "span": SPANS,
    "barrier": ("hedge", "wall", "fence", "wire", "trench"),
    "strip": ("ditch", "embankment", "cliff", "runway"),
    "house": BUILT_UP,
    "standing": ("woods", "orchard", "vineyard", "rocks", "pond"),
}
_ROLES = {look: role for role, looks in _LOOKS.items() for look in looks}
_SHEETS = ("sea", "sand", "snow", "minefield")


def role_of(kind: TerrainType) -> Role:
    return "relief" if kind.relief else _ROLES.get(drawn_as(kind), "flat")


def is_sheet(kind: TerrainType) -> bool:
    """Whether it is ground that is marked out on the table if no box holds it, as the sea or a beach is."""
    return drawn_as(kind) in _SHEETS or bars_the_way(kind)
