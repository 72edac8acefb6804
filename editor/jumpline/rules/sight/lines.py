"""Judging lines of sight exactly, many from one eye at once.

Each line is cut wherever it meets a border. Between two cuts the ground and the terrain do not change, so one lookup
at the middle of the stretch serves for all of it, and the part of it in which the line is too low is found by
arithmetic.

A shape holds its own border, so a line along an edge is in the shape. A stretch shorter than a hair is only a touch.
"""

from enum import IntEnum
from typing import NamedTuple

import numpy as np

from jumpline.model.content import Content
from jumpline.model.entities import Shape
from jumpline.model.geometry import EPSILON, Floats, Ints, Point
from jumpline.model.terrain_types import TerrainType
from jumpline.rules.sight.cutting import cut_into_stretches
from jumpline.rules.sight.landscape import Surface, landscape_of, lookout_of

_TOUCH = 10 * EPSILON  # metres
_LEVEL = 1e-9  # by which a line must be lower than a top to be under it
_AT_ONCE = 2000  # lines, which bounds the memory


class Block(IntEnum):
    """What blocks a line. The first that fits is the one that is named."""

    NOTHING = 0
    RANGE = 1
    GROUND = 2
    TERRAIN = 3


class Stretch(NamedTuple):
    """A part of a line, in metres from its start, over which nothing changes. Heights are in levels."""

    start: float
    end: float
    ground: float
    top: float
    kind: TerrainType
    shape: Shape | None  # none for the board's own ground


class Sightline(NamedTuple):
    """The verdict on one line, with its side profile."""

    distance: float
    block: Block
    blocked_at: float | None  # metres from the start
    blocker: Stretch | None  # the ground or the terrain there
    heights: tuple[float, float]  # of the line at its two ends
    stretches: tuple[Stretch, ...]
    clear_for: float  # metres to the nearest thing that would block it, which may come before the one that is named

    @property
    def seen(self) -> bool:
        return self.block == Block.NOTHING


class _Span(NamedTuple):
    """For each stretch, where some part of it starts and how long that is."""

    start: Floats
    length: Floats


class _Lines:
    """Lines from one eye, cut into stretches. `line` says which line each stretch is of."""

    def __init__(self, scenario: Content, eye: Point, ends: Floats) -> None:
        self.landscape = landscape_of(scenario)
        self._range = scenario.rules.sight_range
        offsets = ends - eye
        self.distance: Floats = np.hypot(*offsets.T)
        ways = offsets / np.maximum(self.distance, EPSILON)[:, None]
        self.line, self.start, self.end = cut_into_stretches(self.landscape.borders, eye, ways, self.distance)
        middles = eye + ways[self.line] * ((self.start + self.end) / 2)[:, None]
        self.surface: Surface = self.landscape.surface_at(*middles.T)

        both = np.vstack([eye, ends])
        self.heights = self.landscape.levels_at(*both.T) + scenario.rules.eye_height  # the eye's, then each end's
        self._slope = ((self.heights[1:] - self.heights[0]) / np.maximum(self.distance, EPSILON))[self.line]
        self.under_ground = self._lower_than(self.surface.ground, self.start, self.end)
        lookout = lookout_of(scenario)
        start, end = np.maximum(self.start, lookout), np.minimum(self.end, self.distance[self.line] - lookout)
        self.in_terrain = self._lower_than(self.surface.top, start, end)
        self.visibility = self.landscape.visibilities[self.surface.layer]
        self.depth = self.in_terrain.length / np.maximum(self.visibility, EPSILON)  # more than 1 blocks

    def _lower_than(self, top: Floats, start: Floats, end: Floats) -> _Span:
        """Return the part of each stretch, between those distances, in which the line is under the top."""
        above_eye = top - self.heights[0]
        is_level = self._slope == 0
        meets = above_eye / np.where(is_level, 1, self._slope)
        start = np.where(self._slope < 0, np.maximum(start, meets), start)
        end = np.where(self._slope > 0, np.minimum(end, meets), end)
        is_under = (end - start > _TOUCH) & ~(is_level & (above_eye <= _LEVEL))
        return _Span(start, np.where(is_under, end - start, 0))

    def blocks(self) -> Ints:
        count = len(self.distance)
        too_far = self.distance > (np.inf if self._range is None else self._range) + EPSILON
        under_ground = np.bincount(self.line, self.under_ground.length, count) > 0
        too_deep = np.bincount(self.line, self.depth, count) > 1 + EPSILON
        return np.select([too_far, under_ground, too_deep], [Block.RANGE, Block.GROUND, Block.TERRAIN], Block.NOTHING)

    def stops(self) -> dict[Block, tuple[float, int | None]]:
        """Return how far along a single line each kind of block would stop it, and in which stretch."""
        stops: dict[Block, tuple[float, int | None]] = {}
        if self._range is not None:
            stops[Block.RANGE] = self._range, None
        for index in np.flatnonzero(self.under_ground.length > 0)[:1].tolist():
            stops[Block.GROUND] = float(self.under_ground.start[index]), index
        depths = self.depth.cumsum()
        for index in np.flatnonzero(depths > 1 + EPSILON)[:1].tolist():
            left = 1 - depths[index - 1] if index else 1
            stops[Block.TERRAIN] = float(self.in_terrain.start[index] + left * self.visibility[index]), index
        return stops


def blocks_from(scenario: Content, eye: Point, ends: Floats) -> Ints:
    """Return the `Block` of the line from the eye to each of the ends, which are rows of x and y."""
    batches = (ends[first : first + _AT_ONCE] for first in range(0, len(ends), _AT_ONCE))
    return np.concatenate([np.zeros(0, np.int64), *(_Lines(scenario, eye, batch).blocks() for batch in batches)])


def judge_line(scenario: Content, start: Point, end: Point) -> Sightline:
    """Return whether a man at one end sees a man at the other, what blocks the line, and its profile."""
    lines = _Lines(scenario, start, np.array([end], float))
    terrain, surface = lines.landscape.terrain, lines.surface
    columns = (each.tolist() for each in (lines.start, lines.end, surface.ground, surface.top, surface.layer))
    stretches = tuple(
        Stretch(first, last, ground, top, terrain.types[layer], terrain.shapes[layer - 1] if layer else None)
        for first, last, ground, top, layer in zip(*columns, strict=True)
    )
    block = Block(lines.blocks()[0])
    distance, stops = float(lines.distance[0]), lines.stops()
    blocked_at, index = stops.get(block, (None, None))
    blocker = None if index is None else stretches[index]
    clear_for = distance if blocked_at is None else min(at for at, _index in stops.values())
    eye_height, end_height = lines.heights.tolist()
    return Sightline(distance, block, blocked_at, blocker, (eye_height, end_height), stretches, clear_for)
