"""The things that a scenario is made of. All are frozen, so versions of a scenario share the unchanged ones."""

from __future__ import annotations

import itertools
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from operator import attrgetter, is_not
from typing import Literal, TypeVar

import numpy as np
import shapely

from jumpline.i18n import N_, _
from jumpline.model.geometry import EPSILON, Bounds, Geometry, Point, Polyline, band, outlined

PARATROOPS = "paratroops"
UNIT_KINDS = {
    PARATROOPS: N_("Paratroops"),
    "infantry": N_("Infantry"),
    "cavalry": N_("Cavalry"),
    "artillery": N_("Artillery"),
    "armour": N_("Armour"),
    "engineers": N_("Engineers"),
    "headquarters": N_("Headquarters"),
}

E = TypeVar("E", bound="Entity")

new_uid = itertools.count(1).__next__


@dataclass(frozen=True, kw_only=True)
class Entity:
    """`uid` follows a thing through every edit. It is never saved, and takes no part in comparisons."""

    uid: int = field(default_factory=new_uid, compare=False, repr=False)
    name: str = ""


@dataclass(frozen=True, kw_only=True)
class Named(Entity):
    """A thing that others refer to by its `id`."""

    id: str

    @property
    def title(self) -> str:
        return self.name or self.id


@dataclass(frozen=True, kw_only=True)
class Owned(Entity):
    side: str | None = None
    secret: bool = False


@dataclass(frozen=True, kw_only=True)
class Area(Owned):
    outline: Polyline = Polyline()
    holes: tuple[Polyline, ...] = ()

    @cached_property
    def _outlined(self) -> tuple[Geometry, bool]:
        return outlined(self.outline, self.holes)

    @property
    def geometry(self) -> Geometry:
        """Always valid. What is drawn and what is tested are both this."""
        return self._outlined[0]

    @property
    def repaired(self) -> bool:
        return self._outlined[1]

    @cached_property
    def bounds(self) -> Bounds:
        if self.outline and not self.holes:  # quicker than building the geometry, which may never be needed
            xs, ys = self.outline.array.T.tolist()
            return min(xs), min(ys), max(xs), max(ys)
        return (0.0, 0.0, 0.0, 0.0) if self.geometry.is_empty else self.geometry.bounds

    @cached_property
    def padded(self) -> Geometry:
        """Grown by a micrometre, so that a point on a slanted border is inside whatever the float noise."""
        grown = self.geometry.buffer(EPSILON, quad_segs=2)
        shapely.prepare(grown)
        return grown


def build_geometries(areas: Iterable[Area]) -> None:
    """Give many plain outlines their geometry in one call, which is several times quicker than one by one."""
    plain = [area for area in areas if "_outlined" not in vars(area) and len(area.outline) > 2 and not area.holes]
    if len(plain) > 1:
        owners = np.repeat(np.arange(len(plain)), [len(area.outline) for area in plain])
        polygons = shapely.polygons(
            shapely.linearrings(np.vstack([area.outline.array for area in plain]), indices=owners)
        )
        valid, bounds = shapely.is_valid(polygons).tolist(), shapely.bounds(polygons).tolist()
        for area, polygon, is_valid, box in zip(plain, polygons, valid, bounds, strict=True):
            if is_valid:
                vars(area).update(_outlined=(polygon, False), bounds=tuple(box))


@dataclass(frozen=True, kw_only=True)
class Shape(Area):
    """A piece of terrain: an outline with holes, or a path with a width."""

    type: str
    path: Polyline = Polyline()
    width: float | None = None
    difficulty: float | None = None

    @cached_property
    def _outlined(self) -> tuple[Geometry, bool]:
        return (band(self.path, self.width or 0), False) if self.path else outlined(self.outline, self.holes)


@dataclass(frozen=True, kw_only=True)
class Zone(Named, Area):
    pass


@dataclass(frozen=True, kw_only=True)
class Side(Named):
    colour: str | None = None
    deployment: Literal["hidden", "open"] = "hidden"
    briefing: str = ""


@dataclass(frozen=True, kw_only=True)
class Objective(Named, Owned):
    at: Point
    radius: float = 0.0
    points: float | None = None


@dataclass(frozen=True, kw_only=True)
class Division(Named, Owned):
    objective: str | None = None


@dataclass(frozen=True, kw_only=True)
class Label(Owned):
    text: str
    at: Point
    size: Literal["small", "medium", "large"] = "medium"
    angle: float = 0.0


@dataclass(frozen=True, kw_only=True)
class JumpLine:
    start: Point
    heading: float
    turn: int = 1


@dataclass(frozen=True, kw_only=True)
class Unit(Named, Owned):
    """A squad has `figures`, a stand has `at`, and a unit with neither is not placed yet."""

    kind: str = "infantry"
    size: int | None = None
    at: Point | None = None
    figures: tuple[Point, ...] = ()
    facing: float = 0.0
    footprint: Point | None = None  # frontage and depth
    mp: float | None = None
    zone: str | None = None
    division: str | None = None
    objective: str | None = None
    arrives: int = 1
    jump: JumpLine | None = None

    @property
    def kind_title(self) -> str:
        return _(UNIT_KINDS[self.kind]) if self.kind in UNIT_KINDS else self.kind

    @property
    def positions(self) -> tuple[Point, ...]:
        return self.figures or ((self.at,) if self.at else ())

    @property
    def men(self) -> int:
        return self.size or len(self.positions)

    @property
    def jumps(self) -> bool:
        """Paratroops who already stand on the table, with no jump line, are ordinary soldiers."""
        return self.jump is not None or (self.kind == PARATROOPS and not self.positions)

    @property
    def centre(self) -> Point | None:
        if self.at or not self.figures:
            return self.at
        xs, ys = zip(*self.figures, strict=True)
        return sum(xs) / len(xs), sum(ys) / len(ys)


@dataclass(frozen=True, kw_only=True)
class Picture(Entity):
    """A scan to trace over, which only the umpire sees."""

    file: str
    at: Point  # its centre
    size: Point
    angle: float = 0.0
    opacity: float = 0.7
    locked: bool = False
    printed: bool = False


# A map may hold 50,000 shapes, and these run on every frame of a drag, so their loops are left to C.


def places_of(things: Sequence[Entity], uids: Collection[int]) -> list[int]:
    return list(itertools.compress(itertools.count(), map(uids.__contains__, map(attrgetter("uid"), things))))


def differing(old: Sequence[E], new: Sequence[E]) -> tuple[list[E], list[E]]:
    """Of two versions of a list, what in each came, went or changed places."""
    if len(old) == len(new):
        places = list(itertools.compress(itertools.count(), map(is_not, old, new)))
        return [old[place] for place in places], [new[place] for place in places]
    was, now = set(map(id, old)), set(map(id, new))
    moved = differing([each for each in old if id(each) in now], [each for each in new if id(each) in was])
    return [*(each for each in old if id(each) not in now), *moved[0]], [
        *(each for each in new if id(each) not in was),
        *moved[1],
    ]
