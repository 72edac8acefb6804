"""Sides, divisions and units."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple, Self, get_args

import shapely

from jumpline.i18n import _
from jumpline.model import limits
from jumpline.model.arrival import ArrivalTurn, earliest_turn
from jumpline.model.entities.base import Handles, Layer, Lettered, Named, Owned
from jumpline.model.geometry import (
    NOWHERE,
    Bounds,
    Geometry,
    Point,
    Polyline,
    ahead,
    bounds_round,
    in_ranks,
    shifted,
    square_round,
    turned_box,
)
from jumpline.model.sizes import KNOB_GAP, Sizes
from jumpline.model.transform import Transform
from jumpline.model.unit_kinds import PARATROOPS, UNIT_KINDS, symbol_kind

Showing = Literal["symbol", "figures"]
Intelligence = Literal["forces", "arrivals", "zones", "plans"]  # what the enemy may be told of a side
INTELLIGENCE: tuple[Intelligence, ...] = get_args(Intelligence)
MEN = "men"  # what a unit is counted in, unless it says otherwise
MEAN_STEP = 5.5  # metres along the line from one man to the next


def too_many_men() -> str:
    """The message that refuses a larger squad a jump."""
    return _("A unit jumps as at most {limit} men or stands. Give a larger one a number of “stands”.").format(
        limit=limits.JUMPING_MEN
    )


class Details(dict[str, str]):
    """A unit's text under each of the author's own headings. It is never changed in place."""

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))

    def with_text(self, heading: str, text: str) -> Details:
        return Details({key: value for key, value in {**self, heading: text}.items() if value})


@dataclass(frozen=True, kw_only=True)
class Side(Named):
    list_name = "sides"

    colour: str | None = None
    deployment: Literal["hidden", "open"] = "hidden"
    enemy_knows: tuple[Intelligence, ...] = ("forces", "zones", "plans")
    briefing: str = ""
    blocks: bool = False  # its units are drawn as plain blocks, as for horse and musket

    @classmethod
    def new(cls, *, id: str, name: str = "") -> Self:
        """A side as Jumpline makes one, whose plans are its own."""
        return cls(id=id, name=name, enemy_knows=("forces", "arrivals", "zones"))

    def is_known_to(self, side: str) -> bool:
        return True

    def may_be_changed_by(self, side: str) -> bool:
        return self.id == side


@dataclass(frozen=True, kw_only=True)
class Division(Named, Owned):
    """A formation of any size."""

    list_name = "divisions"

    parent: str | None = None
    level: str = ""  # the author's word for it, such as "Brigade"
    commander: str = ""
    colour: str | None = None  # of its labels and counters; see `formation_colours`
    objective: str | None = None

    def is_known_to(self, side: str) -> bool:
        return self.side == side


@dataclass(frozen=True, kw_only=True)
class JumpLine:
    """Where and which way a unit comes down."""

    start: Point
    heading: float

    def end(self, men: int) -> Point:
        """Where the last man's point on the line falls, on average."""
        return ahead(self.start, self.heading, MEAN_STEP * men)

    def transformed(self, by: Transform) -> Self:
        return replace(self, start=by.point(self.start), heading=by.heading(self.heading))


class _LineSign(NamedTuple):
    length: float
    radius: float  # of the ring at its start


@dataclass(frozen=True, kw_only=True)
class Unit(Named, Lettered):
    """A body of troops. A squad has `figures`, a stand has `at`, and a unit with neither is not placed yet."""

    list_name, layer = "units", Layer.PIECE

    kind: str = "infantry"  # one of ours, or the author's own word
    symbol: str | None = None  # with none, its kind chooses
    size: int | None = None
    counted_in: str = MEN
    stands: int | None = None  # its bases on the table
    shown_as: Showing | None = None  # with none, `at` is a symbol and `figures` are figures
    at: Point | None = None
    figures: tuple[Point, ...] = ()
    facing: float = 0.0
    footprint: Point | None = None  # frontage and depth
    frontage_each: float | None = None  # metres for each man or gun, where its frontage follows its strength
    mp: float | None = None
    echelon: str | None = None
    zone: str | None = None
    entry: str | None = None
    division: str | None = None
    objective: str | None = None
    arrives: ArrivalTurn = 1  # its jump is on this turn too
    jump: JumpLine | None = None
    drop: str | None = None  # a drop method's id; with none, it jumps by the published rules
    cargo: bool = False  # it is loads, not men
    containers: int = 0  # loads that go out after its last man
    starts: Literal["air", "ground"] | None = None  # counts only while it has neither a position nor a line
    name_offset: Point | None = None  # from the unit, so that its name marches with it
    details: Details = Details()
    roster: tuple[str, ...] = ()  # its men's names or roles, in order
    enlarged: float = 1.0  # its figures, or else its line, for a page; it is never saved

    def name_of_man(self, number: int) -> str:
        """The name or role of the man of that number, from 1. It is empty if the roster has none."""
        return self.roster[number - 1] if 1 <= number <= len(self.roster) else ""

    def man_called(self, number: int) -> str:
        """A man's number, from 1, with his name if he has one."""
        name = self.name_of_man(number)
        return f"{number} ({name})" if name else str(number)

    @property
    def due(self) -> int:
        """The turn on which it arrives. Until its dice are rolled, that is the first on which it can."""
        return earliest_turn(self.arrives)

    @property
    def kind_title(self) -> str:
        return _(UNIT_KINDS[self.kind]) if self.kind in UNIT_KINDS else self.kind

    @property
    def symbol_name(self) -> str:
        """The name of its symbol. One that is not among `UNIT_KINDS` stands for an empty frame."""
        return self.symbol or symbol_kind(self.kind)

    @property
    def positions(self) -> tuple[Point, ...]:
        """Where each of its figures, or its stand, is."""
        return self.figures or ((self.at,) if self.at else ())

    @property
    def strength(self) -> int:
        """How many men, guns or the like it has, as `counted_in` says. If it is cargo, these are loads."""
        return self.size or self.stands or len(self.positions)

    @property
    def figure_count(self) -> int:
        """How many pieces it has that jump, stand and are lost as one man is: its stands, or else its strength."""
        return self.stands or self.strength

    @property
    def counts_stands(self) -> bool:
        """Whether what `figure_count` counts is stands, or single guns and the like, and not men or loads."""
        return not self.cargo and (self.counted_in != MEN or self.stands not in (None, self.size))

    @property
    def soldier_count(self) -> int:
        """How many soldiers it would be for capture, once it is placed. A symbol is one."""
        return 1 if self.shown_as == "symbol" else self.figure_count

    @property
    def base_count(self) -> int:
        """How many bases it is on the table. Unless it says, that is one for a symbol and one for each figure."""
        if self.stands or self.figures or self.shown_as == "figures" or self.jumps:
            return self.stands or len(self.figures) or self.strength
        return 1

    @property
    def places(self) -> int:
        """How many men or stands, and loads, go out of the aircraft."""
        return self.figure_count + self.containers

    @property
    def head_count(self) -> int:
        """How many of its `figure_count` are troops, and not loads."""
        return 0 if self.cargo else self.figure_count

    @property
    def is_airborne(self) -> bool:
        return PARATROOPS in (self.kind, self.symbol) or self.drop is not None or self.cargo

    def _line_sign(self, sizes: Sizes) -> _LineSign:
        """The size of its line as a thing on the map. An aim point has a larger ring, and only a short pointer."""
        if self.drop:
            return _LineSign(length=16 * sizes.dot, radius=13 * sizes.dot)
        return _LineSign(length=MEAN_STEP * self.figure_count * self.line_stretch, radius=6.5 * sizes.dot)

    def line_end(self, sizes: Sizes) -> Point:
        """The tip of its line, or of its aim point's pointer."""
        assert self.jump
        return ahead(self.jump.start, self.jump.heading, self._line_sign(sizes).length)

    @property
    def jumps(self) -> bool:
        """Whether it starts in the air. Paratroops who stand on the table, with no jump line, do not."""
        in_the_air = self.starts == "air" if self.starts else self.is_airborne
        return self.jump is not None or (in_the_air and not self.positions)

    @property
    def centre(self) -> Point | None:
        if self.at or not self.figures:
            return self.at
        xs, ys = zip(*self.figures, strict=True)
        return sum(xs) / len(xs), sum(ys) / len(ys)

    @property
    def is_waiting(self) -> bool:
        """Whether it has neither a position nor a line yet."""
        return not (self.positions or self.jump)

    @property
    def is_stand(self) -> bool:
        return self.at is not None and not self.figures

    @property
    def is_block(self) -> bool:
        """Whether it is one piece that is removed whole. A lone man is one piece too, but takes wounds."""
        return self.is_stand and (self.size != 1 or bool(self.stands))

    @property
    def symbol_at(self) -> Point | None:
        """Where its one symbol is drawn, if it is shown as that. Stands that have places of their own keep them."""
        if self.shown_as == "symbol":
            return None if self.figures and self.stands else self.centre
        return self.at if self.is_stand and self.shown_as is None else None

    def figure_radius(self, sizes: Sizes) -> float:
        return sizes.figure * self.enlarged

    @property
    def line_stretch(self) -> float:
        """How many times its true length its line is drawn."""
        return 1.0 if self.positions else self.enlarged

    def figures_shown(self, sizes: Sizes) -> tuple[Point, ...]:
        """Where its figures are drawn. Those of a unit that has only `at` stand round it in close order."""
        if self.symbol_at:
            return ()
        if self.at and self.is_stand:
            return in_ranks(self.at, min(self.figure_count, limits.STANDS), 2.7 * self.figure_radius(sizes))
        return self.figures

    def starting(self, *, in_the_air: bool) -> Self:
        """The unit, starting in the air or on the ground. That is stated only where its kind suggests otherwise."""
        if self.positions or self.jump or in_the_air == self.is_airborne:
            return replace(self, starts=None)
        return replace(self, starts="air" if in_the_air else "ground")

    def unplaced(self) -> Self:
        """The unit taken off the map, keeping its size."""
        return replace(self, size=self.strength, at=None, figures=()).starting(in_the_air=self.jumps)

    def may_be_changed_by(self, side: str) -> bool:
        return self.side == side

    def stand_size(self, sizes: Sizes) -> Point:
        """Its stand's frontage and depth."""
        frontage, depth = self.footprint or (27 * sizes.dot, 18 * sizes.dot)
        return round(self.frontage_each * self.strength, 6) if self.frontage_each else frontage, depth

    def front_size(self, sizes: Sizes) -> float:
        """The size of the mark that shows which way a stand faces. A thin line of battle needs a larger share."""
        short, long = sorted(self.stand_size(sizes))
        return max(0.3 * short, min(0.17 * long, 0.55 * short, 6 * sizes.dot))

    def transformed(self, by: Transform) -> Self:
        return replace(
            self,
            at=self.at and by.point(self.at),
            figures=tuple(by.polyline(Polyline(self.figures))),
            facing=by.heading(self.facing) if self.at else self.facing,
            footprint=self.footprint and (by.width(self.footprint[0]), by.width(self.footprint[1])),
            frontage_each=self.frontage_each and by.width(self.frontage_each * 1000) / 1000,  # widths are rounded
            jump=self.jump and self.jump.transformed(by),
            name_offset=self.name_offset and (by.width(self.name_offset[0]), by.width(self.name_offset[1])),
        )

    def footprint_on(self, sizes: Sizes) -> Geometry:
        if figures := self.figures_shown(sizes):
            return shapely.MultiPoint(figures).buffer(self.figure_radius(sizes))
        if at := self.symbol_at:
            return turned_box(at, *self.stand_size(sizes), self.facing)
        if self.jump:
            return shapely.LineString([self.jump.start, self.line_end(sizes)]).buffer(sizes.figure)
        return NOWHERE

    def boxes(self, sizes: Sizes) -> list[Bounds]:
        boxes = [square_round(at, 1.3 * self.figure_radius(sizes)) for at in self.figures_shown(sizes)]
        if at := self.symbol_at:
            width, depth = self.stand_size(sizes)
            ends = (ahead(at, self.facing, way * depth / 2) for way in (1, -1))
            corners = [ahead(end, self.facing + 90, way * width / 2) for end in ends for way in (1, -1)]
            tip = ahead(at, self.facing, depth / 2 + self.front_size(sizes) * (2.5 if self.echelon else 1))
            boxes.append(bounds_round([*corners, tip], sizes.dot))
        if self.jump:
            length = math.dist(self.jump.start, self.line_end(sizes))
            count = min(60, math.ceil(length / (8 * sizes.dot)))
            steps = (length * n / count for n in range(count + 1))
            boxes += [square_round(ahead(self.jump.start, self.jump.heading, step), 6.5 * sizes.dot) for step in steps]
        return boxes

    def name_site(self, sizes: Sizes) -> Bounds | None:
        """The part of it that its name goes beside."""
        if figures := self.figures_shown(sizes):
            # The figures nearest the middle, since a picket may be strung out over the whole map.
            centre = self.centre or figures[0]
            leader = min(figures, key=lambda at: math.dist(at, centre))
            close = (at for at in figures if math.dist(at, leader) < 12 * self.figure_radius(sizes))
            return bounds_round(close, 1.3 * self.figure_radius(sizes))
        if self.jump and not self.at:
            return square_round(self.jump.start, self._line_sign(sizes).radius)
        return next(iter(self.boxes(sizes)), None)

    @property
    def _name_origin(self) -> Point | None:
        return self.centre or (self.jump.start if self.jump else None)

    def name_put(self) -> Point | None:
        return self.name_offset and self._name_origin and shifted(self._name_origin, self.name_offset)

    def with_name_put(self, at: Point | None) -> Self:
        origin = self._name_origin
        return replace(self, name_offset=at and origin and (round(at[0] - origin[0], 2), round(at[1] - origin[1], 2)))

    def anchor(self, part: int | None = None) -> Point | None:
        return self.at if part is None else self.figures[part]

    def part_at(self, at: Point) -> int | None:
        return min(range(len(self.figures)), key=lambda n: math.dist(self.figures[n], at), default=None)

    def handles(self, sizes: Sizes, pixel: float) -> Handles:
        if self.at and self.is_stand:
            reach = self.stand_size(sizes)[1] * 0.8 + KNOB_GAP * pixel
            return Handles(turn=(self.at, ahead(self.at, self.facing, reach)))
        return Handles(turn=(self.jump.start, self.line_end(sizes)) if self.jump else None)

    def turned_to(self, heading: float) -> Self:
        if self.is_stand:
            return replace(self, facing=heading)
        return replace(self, jump=self.jump and replace(self.jump, heading=heading))
