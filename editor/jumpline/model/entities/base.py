"""What every kind of thing can do. Moving, picking and reshaping ask the thing, and never test its kind."""

from __future__ import annotations

import itertools
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from operator import attrgetter, is_not
from typing import ClassVar, NamedTuple, Self, TypeVar

from jumpline.model.geometry import NOWHERE, Bounds, Geometry, Point, Polyline
from jumpline.model.sizes import Sizes
from jumpline.model.terrain_types import TerrainType
from jumpline.model.transform import Transform

E = TypeVar("E", bound="Entity")
new_uid = itertools.count(1).__next__


class Layer(Enum):
    """Where a kind lies on the map, which decides how it is drawn and picked."""

    OFF_MAP = auto()
    UNDER = auto()  # traced over
    GROUND = auto()  # in the cached picture of the terrain
    REGION = auto()  # over the terrain, but clicks inside it reach the terrain first
    PIECE = auto()


class Handles(NamedTuple):
    """What the pointer can take hold of on a selected thing."""

    polylines: tuple[Polyline, ...] = ()  # each of their points can be dragged; see `with_polylines`
    turn: tuple[Point, Point] | None = None  # a pivot and the knob that swings round it; see `turned_to`
    framed: bool = False  # it has a frame, which resizes and turns it


@dataclass(frozen=True, kw_only=True)
class Entity:
    """Any one thing in a scenario.

    `uid` follows it through every edit. It is never saved, and takes no part in comparisons.
    A kind that is on the map must define `transformed` and `footprint_on`. The rest have defaults.
    """

    list_name: ClassVar[str]  # its list, in a scenario and in the file
    layer: ClassVar[Layer] = Layer.OFF_MAP

    uid: int = field(default_factory=new_uid, compare=False, repr=False)
    name: str = ""

    def title_among(self, types: Mapping[str, TerrainType]) -> str:
        """What lists and messages call it."""
        return self.name

    def is_known_to(self, side: str) -> bool:
        """Whether a side may know of it. A new kind is the umpire's alone until it says otherwise."""
        return False

    def may_be_changed_by(self, side: str) -> bool:
        return self.is_known_to(side)

    def transformed(self, by: Transform) -> Self:
        """The thing moved, turned or scaled."""
        return self

    def moved(self, by: Point) -> Self:
        return self.transformed(Transform(shift=by))

    def footprint_on(self, sizes: Sizes) -> Geometry:
        """The ground that it covers as it is drawn; empty if it is not on the map."""
        return NOWHERE

    def boxes(self, sizes: Sizes) -> list[Bounds]:
        """The boxes that names must keep off."""
        return []

    def anchor(self, part: int | None = None) -> Point | None:
        """The point that lands on the snapping grid when it is dragged. With none, it moves by whole steps."""
        return None

    def part_at(self, at: Point) -> int | None:
        """Which of its members is nearest, if they can be taken one by one."""
        return None

    def handles(self, sizes: Sizes, pixel: float) -> Handles:
        """What the pointer can take hold of.

        `pixel` is the metres to a screen pixel, for knobs that keep their distance at any zoom.
        """
        return Handles(self.polylines, framed=bool(self.polylines))

    @property
    def polylines(self) -> tuple[Polyline, ...]:
        """A path, or an outline and then its holes."""
        return ()

    @property
    def is_path(self) -> bool:
        """Whether its polylines are open."""
        return False

    def with_polylines(self, polylines: Sequence[Polyline]) -> Self:
        """The thing with new points in place of its `polylines`."""
        return self

    def turned_to(self, heading: float) -> Self:
        """The thing with its turning knob swung to a heading."""
        return self


@dataclass(frozen=True, kw_only=True)
class Named(Entity):
    """A thing that others refer to by its `id`."""

    id: str

    @property
    def title(self) -> str:
        return self.name or self.id

    def title_among(self, types: Mapping[str, TerrainType]) -> str:
        return self.title


@dataclass(frozen=True, kw_only=True)
class Owned(Entity):
    """A thing that can be one side's secret."""

    side: str | None = None
    secret: bool = False

    def is_known_to(self, side: str) -> bool:
        return not self.secret or self.side == side


@dataclass(frozen=True, kw_only=True)
class Groupable(Owned):
    """Things with the same `group` are selected, and so moved, together."""

    group: str | None = None


@dataclass(frozen=True, kw_only=True)
class Lettered(Groupable):
    """A thing whose name is written on the map. It is placed automatically, until it is put somewhere."""

    show_name: bool | None = None  # with None, it shows unless it would add nothing to the map

    def name_put(self) -> Point | None:
        """The middle of its name, if that was put somewhere."""
        raise NotImplementedError

    def with_name_put(self, at: Point | None) -> Self:
        """The thing with its name put at a point, or with None left to be placed automatically."""
        raise NotImplementedError


@dataclass(frozen=True, kw_only=True)
class Place(Lettered):
    """A lettered thing that no game moves."""

    name_at: Point | None = None

    def name_put(self) -> Point | None:
        return self.name_at

    def with_name_put(self, at: Point | None) -> Self:
        return replace(self, name_at=at)


# A map may hold 50,000 shapes, and these run on every frame of a drag, so their loops are left to C.


def indices_of(things: Sequence[Entity], uids: Collection[int]) -> list[int]:
    """The indices of the things that have these uids."""
    return list(itertools.compress(itertools.count(), map(uids.__contains__, map(attrgetter("uid"), things))))


def changed_things(old: Sequence[E], new: Sequence[E]) -> tuple[list[E], list[E]]:
    """The things that came, went or changed places between two versions of a list: the old one's, and the new one's."""
    if old is new:
        return [], []
    if len(old) == len(new):
        places = list(itertools.compress(itertools.count(), map(is_not, old, new)))
        return [old[place] for place in places], [new[place] for place in places]
    stayed_in_old, went = _split_by_presence(old, new)
    stayed_in_new, came = _split_by_presence(new, old)
    moved_in_old, moved_in_new = changed_things(stayed_in_old, stayed_in_new)
    return went + moved_in_old, came + moved_in_new


def _split_by_presence(things: Sequence[E], others: Sequence[E]) -> tuple[list[E], list[E]]:
    """The things that are among the others, by identity, and those that are not."""
    ids = set(map(id, others))
    return [each for each in things if id(each) in ids], [each for each in things if id(each) not in ids]
