"""Turning, resizing, flipping and aligning things, and resizing the board."""

import math
from collections.abc import Collection
from dataclasses import replace
from typing import Any, NamedTuple, TypeVar

import numpy as np

from jumpline.editing import edits, picking
from jumpline.i18n import _
from jumpline.model import limits
from jumpline.model.entities import Area, Entity, JumpLine, Label, Objective, Picture, Shape, Unit
from jumpline.model.geometry import Floats, Point, Polyline, bearing, direction, shifted
from jumpline.model.scenario import Scenario
from jumpline.problems import InputError

E = TypeVar("E", bound=Entity)
_DIGITS = 3  # a millimetre: turned coordinates would otherwise fill the file with decimals


class Transform(NamedTuple):
    """Scaling along x and y, then a clockwise turn, about a point. A negative scale flips."""

    about: Point
    scale: Point = (1.0, 1.0)
    turn: float = 0.0

    def points(self, points: Floats, about: Point | None = None) -> Floats:
        centre = self.about if about is None else about
        cos, sin = math.cos(math.radians(self.turn)), math.sin(math.radians(self.turn))
        return ((points - centre) * self.scale) @ np.array([[cos, sin], [-sin, cos]]) + centre

    def polyline(self, polyline: Polyline) -> Polyline:
        return Polyline(self.points(polyline.array).round(_DIGITS))

    def point(self, at: Point) -> Point:
        return self.polyline(Polyline([at]))[0]

    def heading(self, heading: float) -> float:
        x, y = self.points(np.array(direction(heading)), (0, 0))
        return round(bearing((0, 0), (x, y)), 1) % 360


def transformed(thing: E, by: Transform) -> E:
    """Widths, footprints and radii stay as they are: a longer road is no wider."""
    changes: dict[str, Any] = {}
    if isinstance(thing, Area):
        changes = {"outline": by.polyline(thing.outline), "holes": tuple(map(by.polyline, thing.holes))}
    if isinstance(thing, Shape):
        changes["path"] = by.polyline(thing.path)
    if isinstance(thing, Objective | Label | Unit | Picture) and thing.at:
        changes["at"] = by.point(thing.at)
    if isinstance(thing, Label | Picture):
        changes["angle"] = round(thing.angle + by.turn, 2) % 360
    if isinstance(thing, Picture):  # a map must not be stretched one way
        changes["size"] = tuple(
            max(round(side * math.sqrt(abs(math.prod(by.scale))), _DIGITS), 0.001) for side in thing.size
        )
    if isinstance(thing, Unit):
        changes |= {
            "figures": tuple(by.polyline(Polyline(thing.figures))),
            "facing": by.heading(thing.facing) if thing.at else thing.facing,
        }
        if thing.jump:
            changes["jump"] = replace(
                thing.jump, start=by.point(thing.jump.start), heading=by.heading(thing.jump.heading)
            )
    return replace(thing, **changes)


def transform(scenario: Scenario, uids: Collection[int], by: Transform) -> Scenario:
    return edits.substitute(scenario, uids, lambda thing: [transformed(thing, by)])


def about_centre(scenario: Scenario, uids: Collection[int], scale: Point = (1, 1), turn: float = 0) -> Scenario:
    bounds = picking.extent(scenario, scenario.among(uids))
    if bounds is None:
        return scenario
    return transform(scenario, uids, Transform(((bounds[0] + bounds[2]) / 2, (bounds[1] + bounds[3]) / 2), scale, turn))


def align(scenario: Scenario, uids: Collection[int], axis: int, share: float) -> Scenario:
    """`share` is 0 for the west or north edges, ½ for the middles, 1 for the others. One thing aligns to the board."""
    whole = (
        picking.extent(scenario, scenario.among(uids))
        if len(uids) > 1
        else (0, 0, scenario.board.width, scenario.board.height)
    )

    def aligned(thing: Entity) -> list[Entity]:
        own = picking.extent(scenario, [thing])
        if own is None or whole is None:
            return [thing]
        gap = (whole[axis] - own[axis]) * (1 - share) + (whole[axis + 2] - own[axis + 2]) * share
        return [edits.moved(thing, (0, gap) if axis else (gap, 0))]

    return edits.substitute(scenario, uids, aligned)


def grow_board(scenario: Scenario, north: float, east: float, south: float, west: float) -> Scenario:
    """Negative amounts shrink it. Nothing is cut off: what ends up beyond the edge stays in the scenario."""
    width, height = shifted((scenario.board.width, scenario.board.height), (west + east, north + south))
    if not 0.001 <= min(width, height) <= max(width, height) <= limits.METRES:
        raise InputError(_("The board cannot be that size."))
    by = (west, north)

    def line_moved(line: JumpLine | None) -> JumpLine | None:
        return line and replace(line, start=shifted(line.start, by))

    grown = edits.move(scenario, {thing.uid for thing in scenario.entities()}, by)
    grown = grown.with_list(
        "units", (replace(new, jump=line_moved(old.jump)) for old, new in zip(scenario.units, grown.units, strict=True))
    )
    game = scenario.game and replace(
        scenario.game,
        units=tuple(
            replace(
                each,
                at=each.at and shifted(each.at, by),
                figures=tuple(Polyline(each.figures).moved(by)),
                jump=line_moved(each.jump),
            )
            for each in scenario.game.units
        ),
    )
    return replace(grown, board=replace(scenario.board, width=width, height=height), game=game)
