"""Which roads, waters and villages meet, and so how each of them is drawn."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

import numpy as np
import shapely

from jumpline.drawing.courses import WIDEST_GAP, Course, Ends, flowing, hair
from jumpline.drawing.style import Look, look_of, style_of
from jumpline.drawing.villages import FRONTAGE
from jumpline.model.entities import Shape, changed_things
from jumpline.model.geometry import Bounds, Floats, grow_box, is_dense, polygons_in
from jumpline.model.ground import difficulty_of
from jumpline.model.sizes import Sizes
from jumpline.model.view import View

_FINEST = 1.5  # grains; a narrower path is a mere line, with no junctions to see
_MOST_MET = 60  # a shape that meets more than this is drawn as it stands
_MEETS = {
    "way": ("way", "water", "crossing"),
    "water": ("way", "water", "crossing"),
    "town": ("way", "water", "crossing", "house", "line"),
}
T = TypeVar("T")


class Meeting(NamedTuple):
    """Another shape, as the one that it touches sees it."""

    course: Course
    look: Look
    is_above: bool
    is_deep: bool
    takes_over: bool  # it is the one that shows where the two overlap


@dataclass(frozen=True, eq=False)
class Joined:
    """A shape as it is drawn among its neighbours. It is the same object for as long as they stay the same."""

    course: Course
    meetings: tuple[Meeting, ...] = ()

    def meeting(self, *roles: str) -> list[Meeting]:
        return [each for each in self.meetings if each.look.role in roles]


class Network:
    """Works out how shapes join, each when it is first asked for, and keeps what an edit leaves unchanged."""

    def __init__(self, grain: float, board: Bounds | None) -> None:
        self._grain, self._board = grain, board
        self._kept: dict[tuple[str, int], tuple[object, Any]] = {}

    def show(self, view: View) -> None:
        """Take a version of the map."""
        if "_map" not in vars(self) or self._map.view.terrain is not view.terrain:
            self._map: Neighbours = Neighbours(view, self._grain)

    def joined(self, shape: Shape) -> Joined | None:
        """How a shape is drawn; or None, if that is just as it stands."""
        role = self._map.look(shape).role
        if shape.path and (shape.width or 0) < _FINEST * self._grain and role != "town":
            return None
        if self._map.look(shape).texture == "ford":
            waters = [self._finished(each) for each in self._map.round(shape, "water")]
            return self._keep("joined", shape, waters, lambda: _between_banks(shape, waters))
        if role not in _MEETS:
            flows = shape.path and not shape.smooth and role in ("ground", "line")
            return self._keep("joined", shape, (), lambda: Joined(flowing(shape))) if flows else None
        near = [(each, self._finished(each), self._map.is_above(each, shape)) for each in self._map.round(shape)]
        if not near and not shape.path and role != "town":
            return None
        course = self._finished(shape)
        return self._keep(
            "joined",
            shape,
            (course, [each[1:] for each in near]),
            lambda: Joined(
                course,
                tuple(
                    Meeting(theirs, self._map.look(each), above, self._map.is_deep(each), self._takes_over(each, shape))
                    for each, theirs, above in near
                ),
            ),
        )

    def alone(self, shape: Shape) -> Joined | None:
        """How a shape is drawn with no thought for its neighbours, which is quick."""
        flows = shape.path and self._map.look(shape).role in ("way", "water", "line", "ground")
        return Joined(flowing(shape)) if flows else None

    def _keep(self, stage: str, shape: Shape, given: object, make: Callable[[], T]) -> T:
        kept = self._kept.get((stage, shape.uid))
        if kept is None or kept[0] != (shape, given):
            kept = self._kept[stage, shape.uid] = (shape, given), make()
        found: T = kept[1]
        return found

    def _flowing(self, shape: Shape) -> Course:
        role = self._map.look(shape).role
        if role not in ("way", "water", "line") or not shape.path:
            return self._keep("flowing", shape, (), lambda: Course(shape.as_drawn(self._grain).geometry))
        pins = self._map.round(shape, "crossing")
        return self._keep(
            "flowing", shape, pins, lambda: flowing(shape, shapely.GeometryCollection([each.geometry for each in pins]))
        )

    def _finished(self, shape: Shape) -> Course:
        look, course = self._map.look(shape), self._flowing(shape)
        if look.role not in ("way", "water") or course.spine is None or look.banked:
            return course
        like = [self._flowing(each) for each in self._map.round(shape, look.role) if self._runs_into(shape, each)]
        covers = self._map.round(shape, "crossing", "way") if look.taper else []

        def finish() -> Course:
            covered = shapely.GeometryCollection(
                [each.geometry for each in (*covers, *self._map.round(shape, "water"))]
            )
            return Ends(
                course, like, look.role, self._grain, self._board, covered, look.taper if self._board else 0
            ).finished()

        return self._keep("finished", shape, (course, like, covers), finish)

    def _runs_into(self, shape: Shape, other: Shape) -> bool:
        return not self._map.look(other).banked and not self._fords(shape, other)

    def _fords(self, upper: Shape, lower: Shape) -> bool:
        """Whether a lesser shape lies so far across another that the rules make it a way over, which must show."""
        types = self._map.view.types
        mine, theirs = types[upper.type], types[lower.type]
        if not self._map.is_above(upper, lower) or self._map.look(upper).rank > self._map.look(lower).rank:
            return False
        if (difficulty_of(upper, mine), mine.water) == (difficulty_of(lower, theirs), theirs.water):
            return False

        def crosses() -> bool:
            if not upper.width or is_dense(upper.geometry):
                return True
            overlap = upper.geometry & lower.geometry
            if overlap.area > upper.width * max(3 * upper.width, 1.5 * (lower.width or 0)):
                return True
            rest = [each for each in polygons_in(lower.geometry - upper.geometry) if each.area > upper.width**2]
            return len(rest) > len(polygons_in(lower.geometry))

        return self._keep(f"fords {lower.uid}", upper, lower, crosses)

    def _takes_over(self, other: Shape, shape: Shape) -> bool:
        if self._map.look(other).role != self._map.look(shape).role or self._fords(shape, other):
            return False
        return self._fords(other, shape) or self._standing(other, shape) > self._standing(shape, other)

    def _standing(self, shape: Shape, beside: Shape) -> tuple[object, ...]:
        """The greater of two is the one of higher rank; then the one that runs on; then the wider."""
        ends_there = bool(shape.path) and any(
            beside.geometry.distance(shapely.Point(shape.path[end])) <= hair(shape.width or 0, self._grain, "way")
            for end in (0, -1)
        )
        return self._map.look(shape).rank, not ends_there, shape.width or math.inf, shape.bounds, shape.type


def _between_banks(ford: Shape, waters: list[Course]) -> Joined | None:
    """Draw a ford only on its water, unless much of it lies elsewhere, and so means more than a crossing."""
    wet = shapely.MultiPolygon(polygons_in(ford.geometry & shapely.union_all([each.area for each in waters])))
    return Joined(Course(wet)) if wet.area > 0.45 * ford.geometry.area else None


class Neighbours:
    """Finds the shapes that bear on how another is drawn, in one version of a map."""

    def __init__(self, view: View, grain: float) -> None:
        self.view, self._grain = view, grain
        self._looks = {id: look_of(kind, style_of(view)) for id, kind in view.types.items()}
        self._found: dict[int, list[Shape]] = {}
        self._by_roles: dict[tuple[str, ...], tuple[list[Shape], Floats]] = {}

    def look(self, shape: Shape) -> Look:
        return self._looks[shape.type]

    @cached_property
    def _places(self) -> dict[int, int]:
        return {shape.uid: place for place, shape in enumerate(self.view.terrain)}

    def is_deep(self, shape: Shape) -> bool:
        return self.view.types[shape.type].water == "deep"

    def is_above(self, shape: Shape, other: Shape) -> bool:
        return self._places[shape.uid] > self._places.get(other.uid, -1)

    def round(self, shape: Shape, *roles: str) -> list[Shape]:
        """Those that it meets, from bottom to top; or only those of them that have one of these roles."""
        if shape.uid not in self._found:
            role = self.look(shape).role
            if role == "town":
                found = self._within(shape, self._frontage, _MEETS[role])
            else:
                others = ("water",) if role == "crossing" else ("crossing",)
                found = self._within(shape, WIDEST_GAP * self._grain, _MEETS.get(role, others), _MOST_MET)
            self._found[shape.uid] = found
        return [each for each in self._found[shape.uid] if not roles or self.look(each).role in roles]

    @property
    def _frontage(self) -> float:
        return FRONTAGE * max(self._grain, 1)

    def _within(self, shape: Shape, reach: float, roles: tuple[str, ...], most: float = math.inf) -> list[Shape]:
        if roles not in self._by_roles:
            types = {id for id, look in self._looks.items() if look.role in roles}
            shapes = [each for each in self.view.terrain if each.type in types]
            self._by_roles[roles] = shapes, np.array([each.bounds for each in shapes]).reshape(-1, 4)
        shapes, boxes = self._by_roles[roles]
        box = grow_box(shape.bounds, reach)
        overlap = np.flatnonzero((boxes[:, :2] <= box[2:]).all(1) & (boxes[:, 2:] >= box[:2]).all(1))
        near = [shapes[index] for index in overlap if shapes[index].uid != shape.uid]
        if near:
            touch = shapely.dwithin(shape.geometry, [each.geometry for each in near], reach)
            near = [each for each, touches in zip(near, touch, strict=True) if touches]
        return near if len(near) <= most else []

    def redrawn_with(self, shape: Shape) -> Iterator[Bounds]:
        """The ground that may look different because this shape has come or gone."""
        role = self.look(shape).role
        yield grow_box(shape.bounds, 2 * (shape.width or 0) + 3 * self._grain)
        if role in _MEETS["town"]:
            yield from (each.bounds for each in self._within(shape, self._frontage, ("town",)))
        if role in _MEETS["way"]:
            yield grow_box(shape.bounds, 20 * self._grain)  # the lines that follow a shore
            for each in self._within(shape, WIDEST_GAP * self._grain, ("way", "water", "line")):
                if each.path:  # its ends may move, and with them its dashes and the houses along it
                    yield grow_box(each.bounds, 2 * (each.width or 0))
                    yield from (town.bounds for town in self._within(each, self._frontage, ("town",)))


def redrawn_ground(old: View, new: View) -> Iterator[Bounds]:
    """The ground round the shapes that an edit changed, where their neighbours may now look different."""
    for view, shapes in zip((old, new), changed_things(old.terrain, new.terrain), strict=True):
        neighbours = Neighbours(view, Sizes.of(view.board).texture)
        if len(shapes) > _MOST_MET:
            yield 0, 0, view.board.width, view.board.height
            return
        for shape in shapes:
            yield from neighbours.redrawn_with(shape)
