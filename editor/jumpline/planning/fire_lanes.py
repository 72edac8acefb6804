"""The longest lanes of fire: clear lines between two places where a man can stand.

A few dozen eyes, spread over the table and set on its hills and at the ends of its straightest roads, each look at a
fine lattice of places and keep the farthest that they see in each direction. The longest of those lines is drawn out
by looking back along it from each end in turn, and is then judged exactly. Lines that run much the same way as one
already taken, and come near it, are the same lane.
"""

import math
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import shapely

from jumpline.model.content import Content
from jumpline.model.geometry import Floats, Point, bearing
from jumpline.progress import Progress, unwatched
from jumpline.rules.sight.fans import seen_by_each
from jumpline.rules.sight.landscape import landscape_of
from jumpline.rules.sight.lines import Block, blocks_from, judge_line

LANES = 4
_EYES, _PLACES, _RAYS = 35, 2400, 360
_EYES_AT_ONCE = 15
_FEATURES = 8  # hills, and as many roads, that get eyes of their own
_DIRECTIONS = 12
_SAME_WAY = 30  # degrees
_NEAR = 0.2  # of the table's mean side
_INSET = 0.01  # of its shorter side, so that no lane slips past a wood along the very edge
_LOOKS_BACK, _ENDS_TRIED = 3, 120
_MOST_DRAWN_OUT = 3 * LANES


class Line(NamedTuple):
    start: Point
    end: Point

    @property
    def length(self) -> float:
        return math.dist(self.start, self.end)


def longest_lanes(scenario: Content, progress: Progress = unwatched) -> list[Line]:
    """Return up to `LANES` lanes that differ from each other, the longest first."""
    features = _standing_room(scenario, _feature_points(scenario))
    places = np.vstack([_standing_room(scenario, _lattice(scenario, _PLACES)), features])
    if not len(places):
        return []
    # An eye that falls in water moves to the nearest place.
    nearest = {int(np.hypot(*(places - eye).T).argmin()) for eye in (*_lattice(scenario, _EYES), *features)}
    waiting: list[Line] = []
    eyes: list[Point] = [(x, y) for x, y in places[sorted(nearest)].tolist()]
    for first in range(0, len(eyes), _EYES_AT_ONCE):
        progress(0.8 * first / len(eyes))
        some = eyes[first : first + _EYES_AT_ONCE]
        for eye, seen in zip(some, seen_by_each(scenario, some, places[:, 0], places[:, 1], _RAYS), strict=True):
            waiting += _farthest_each_way(eye, places[seen])
    waiting.sort(key=lambda line: line.length, reverse=True)
    near = _NEAR * math.sqrt(scenario.board.width * scenario.board.height)
    lanes: list[Line] = []
    for number in range(_MOST_DRAWN_OUT):
        if not waiting or len(lanes) == LANES:
            break
        progress(0.8 + 0.2 * number / _MOST_DRAWN_OUT)
        rough = waiting.pop(0)
        longer = _drawn_out(scenario, rough, places)
        new = (line for line in (longer, rough) if not any(_are_alike(line, lane, near) for lane in lanes))
        if lane := next((line for line in new if judge_line(scenario, *line).seen), None):
            lanes.append(lane)
            waiting = [line for line in waiting if not _are_alike(line, lane, near)]
    return sorted(lanes, key=lambda line: line.length, reverse=True)


def _lattice(scenario: Content, count: int) -> Floats:
    """Return about so many points from edge to edge. They are the same on a flipped table."""
    sides = scenario.board.width, scenario.board.height
    gap, inset = math.sqrt(math.prod(sides) / count), _INSET * min(sides)
    x, y = np.meshgrid(*(np.linspace(inset, side - inset, min(max(2, round(side / gap)), count)) for side in sides))
    return np.column_stack([x.ravel(), y.ravel()])


def _feature_points(scenario: Content) -> Floats:
    """Return the middles of the largest hills, and the ends of the longest straight stretches of open path."""
    landscape = landscape_of(scenario)
    hills = sorted((shape.geometry for shape in landscape.relief), key=shapely.area)[-_FEATURES:]
    stretches = [
        Line(*ends)
        for layer, shape in enumerate(landscape.terrain.shapes, 1)
        if shape.path and landscape.terrain.passable[layer] and not landscape.heights[layer]
        for ends in pairwise(shape.path.array.tolist())
    ]
    ends = np.array(sorted(stretches, key=lambda line: line.length)[-_FEATURES:], float).reshape(-1, 2)
    return np.vstack([shapely.get_coordinates(shapely.centroid(hills)), ends])


def _standing_room(scenario: Content, points: Floats) -> Floats:
    terrain = landscape_of(scenario).terrain
    return points[scenario.board.holds_each(*points.T) & terrain.passable[terrain.layers_at(*points.T)]]


def _farthest_each_way(eye: Point, seen: Floats) -> list[Line]:
    seen = seen[(seen != eye).any(axis=1)]
    seen = seen[np.argsort(-np.hypot(*(seen - eye).T))]
    across, down = (seen - eye).T
    directions = np.rint(np.arctan2(down, across) / math.tau * _DIRECTIONS) % _DIRECTIONS
    return [Line(eye, (x, y)) for x, y in seen[np.unique(directions, return_index=True)[1]].tolist()]


def _drawn_out(scenario: Content, line: Line, places: Floats) -> Line:
    """Move each end in turn to the farthest place that the other sees, in much the same direction."""
    for _look in range(_LOOKS_BACK):
        eye, old = line.end, np.subtract(line.start, line.end)
        distances = np.hypot(*(places - eye).T)
        in_line = (places - eye) @ old > distances * line.length * math.cos(math.radians(_SAME_WAY / 3))
        farther = np.flatnonzero(in_line & (distances > line.length))
        farther = farther[:: len(farther) // _ENDS_TRIED + 1]
        clear = farther[blocks_from(scenario, eye, places[farther]) == Block.NOTHING]
        x, y = places[clear[distances[clear].argmax()]].tolist() if len(clear) else line.start
        line = Line(eye, (x, y))
    return line


def _are_alike(one: Line, other: Line, near: float) -> bool:
    angle = abs((bearing(*one) - bearing(*other) + 90) % 180 - 90)
    return angle < _SAME_WAY and bool(shapely.LineString(one).distance(shapely.LineString(other)) < near)
