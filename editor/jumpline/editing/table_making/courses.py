"""The lines that roads and rivers take: curves through stops, and what hexes or rigid sections make of them."""

import itertools
import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import shapely

from jumpline.editing.hex_paths import along_hexes
from jumpline.editing.table_making.site import HAIR, WATERS, WAYS, Site, points_of, unit, xy
from jumpline.editing.table_making.stock import Item, Points
from jumpline.model.geometry import Floats
from jumpline.model.grids import Grid

_STEP = 1.5  # cm between the points of a curve
_SHARPEST = math.radians(42)  # between two sections


class Stop(NamedTuple):
    """A place that a course goes through, and its direction there if that matters."""

    at: complex
    way: complex | None = None


class Stretch(NamedTuple):
    """What one piece covers of a course."""

    item: Item
    points: Points


def distances_along(points: Points) -> Floats:
    return np.concatenate([[0], np.abs(np.diff(points)).cumsum()])


def at_distances(points: Points, distances: Floats) -> tuple[Points, Points]:
    """The places at these distances along a course, and its direction at each."""
    along = distances_along(points)
    at, before, after = (np.asarray(np.interp(distances + by, along, points), complex) for by in (0, -0.5, 0.5))
    return at, np.exp(1j * np.angle(after - before))


def evenly(points: Points, step: float) -> tuple[Points, Points]:
    """Places all along a course, with both its ends, and its direction at each."""
    length = distances_along(points)[-1]
    return at_distances(points, np.linspace(0, length, min(int(length / step), 2000) + 2))


def exit_towards(site: Site, start: complex, way: complex) -> Stop:
    """Where a line from a place leaves the table, but not in a corner. Its direction is straight off the edge."""
    east, south = site.width * (way.real > 0), site.height * (way.imag > 0)
    to_side = (east - start.real) / way.real if way.real else math.inf
    to_end = (south - start.imag) / way.imag if way.imag else math.inf
    at, margin = start + way * min(to_side, to_end), 0.16 * min(site.width, site.height)
    if to_side < to_end:
        return Stop(complex(east, min(max(at.imag, margin), site.height - margin)), 1 if east else -1)
    return Stop(complex(min(max(at.real, margin), site.width - margin), south), 1j if south else -1j)


def backwards(stop: Stop) -> Stop:
    return Stop(stop.at, stop.way and -stop.way)


def winding(site: Site, stops: Sequence[Stop], sway: float, wave: float) -> list[Stop]:
    """The stops with others between, about `wave` apart, and by turns to the left and right by `sway` of that."""
    found, side = [stops[0]], site.one_of((1j, -1j))
    for start, end in itertools.pairwise(stops):
        leg = end.at - start.at
        parts = max(1, round(abs(leg) / wave))
        for part in range(1, parts):
            side = -side
            aside = side * sway * site.dice.uniform(0.5, 1) + site.dice.uniform(-0.15, 0.15)
            found.append(Stop(start.at + leg * (part + aside) / parts))
        found.append(end)
    return found


def curve(stops: Sequence[Stop]) -> Points:
    """A smooth line through the stops: a cubic from each to the next."""
    at = [each.at for each in stops]
    ways = [each.way or unit(unit(at[min(n + 1, len(at) - 1)] - at[max(n - 1, 0)])) for n, each in enumerate(stops)]
    parts = [np.array(at[:1])]
    for n, (start, end) in enumerate(itertools.pairwise(at)):
        length = abs(end - start)
        first, second = start + ways[n] * length / 3, end - ways[n + 1] * length / 3
        t = np.linspace(0, 1, min(int(length / _STEP), 200) + 3)[1:]
        parts.append((1 - t) ** 3 * start + 3 * t * (1 - t) * ((1 - t) * first + t * second) + t**3 * end)
    return np.concatenate(parts)


def tightest_bend(points: Points) -> float:
    """The least radius of a curve."""
    steps = np.diff(points)
    turns = np.abs(np.angle(steps[1:] * steps[:-1].conj()))
    return float((np.abs(steps[1:]) / np.maximum(turns, 1e-9)).min())


def thinned(site: Site, points: Points) -> Points:
    """A curve with no more points than show. An end at the edge stays square to it."""
    inner = points_of(shapely.LineString(xy(points)).simplify(0.08, preserve_topology=False))
    for _end in range(2):
        inner = inner[::-1]
        if site.from_edge(inner[0]) < HAIR:
            is_at_a_side = min(inner[0].real, site.width - inner[0].real) < HAIR
            step = inner[1] - inner[0]
            if abs(step.imag if is_at_a_side else step.real) > 1e-6:
                inner = np.insert(inner, 1, inner[0] + (step.real if is_at_a_side else 1j * step.imag) / 3)
    return inner


def on_hexes(site: Site, grid: Grid, points: Points, *, along_sides: bool) -> Points | None:
    """The course from centre to centre, or along hexsides. An end at the edge is cut there."""
    leaves = site.from_edge(points[[0, -1]]) < HAIR
    beyond = [points[end] + unit(points[end] - points[before]) * 2 * grid.size for end, before in ((0, 1), (-1, -2))]
    whole = np.concatenate([beyond[:1] if leaves[0] else [], points, beyond[1:] if leaves[1] else []])
    if along_sides:
        corners = points_of(shapely.LineString(xy(whole)).simplify(grid.size / 3))
        path = along_hexes(grid, [(each.real, each.imag) for each in corners], "sides").array @ (1, 1j)
    else:
        path = _straightened(site, grid, _through_centres(grid, whole), whole)
    inside = np.flatnonzero(site.from_edge(path) > HAIR)
    if len(inside) < 3 or inside[-1] - inside[0] >= len(inside):
        return None
    course = path[inside]
    for is_leaving, outside in zip(leaves[::-1], (inside[-1] + 1, inside[0] - 1), strict=True):
        if is_leaving:
            if not 0 <= outside < len(path):
                return None
            if along_sides:
                course = np.append(course, at_the_edge(site, course[-1], path[outside] - course[-1]))
            else:
                # The last centre is passed straight through, which is how a path is known to be on the grid.
                edge = at_the_edge(site, course[-1], course[-1] - course[-2])
                if abs(edge - course[-1]) > 1.01 * grid.size:
                    return None
                course = np.append(course if abs(edge - course[-1]) > 0.99 * grid.size else course[:-1], edge)
        course = course[::-1]
    return np.asarray(course)


def _through_centres(grid: Grid, points: Points) -> Points:
    """The hexes that a curve passes through, less any that is only a corner cut."""
    at, _ways = evenly(points, grid.size / 5)
    path: list[complex] = []
    for centre in (at - grid.from_centres(xy(at)) @ (1, 1j)).tolist():
        while len(path) > 1 and abs(path[-2] - centre) < 1.1 * grid.size:
            path.pop()
        if not path or abs(path[-1] - centre) > grid.near:
            path.append(centre)
    return np.array(path)


def _straightened(site: Site, grid: Grid, path: Points, curve: Points) -> Points:
    """The path with its zigzags gathered into longer runs, as far as that keeps it near the curve and off the water."""
    waters = [each.area for each in site.all_of(*WATERS)]
    for n in range(2, len(path) - 2):
        before, step, after = np.diff(path[n - 2 : n + 2])
        other = path[n - 1] + after
        if abs(before - after) > grid.near or abs(step - after) < grid.near:
            continue
        is_dry = not waters or not shapely.dwithin(shapely.Point(xy(path[n])), waters, 1.3 * grid.size).any()
        is_gentle = abs(path[n + 2] - other) > 1.1 * grid.size
        if is_dry and is_gentle and np.abs(curve - other).min() < grid.size:
            path[n] = other
    return path


def at_the_edge(site: Site, start: complex, way: complex) -> complex:
    """Where a straight line from a place meets the edge."""
    spans = ((start.real, way.real, site.width), (start.imag, way.imag, site.height))
    return start + way * min((side * (by > 0) - at) / by for at, by, side in spans if abs(by) > 1e-6)


def in_lengths(kit: Sequence[Item], points: Points) -> list[Stretch] | None:
    """Covers a course with pieces that bend, changing from one to the next at one of its points."""
    stretches = []
    for item in sorted(kit, key=lambda each: -each.left):
        reached = int(distances_along(points).searchsorted(item.left + 1e-6))
        if reached > 1:
            stretches.append(Stretch(item, points[:reached]))
            points = points[reached - 1 :]
        if len(points) < 2:
            return stretches
    return None


def joins(site: Site, item: Item, at: complex) -> bool:
    """Whether a line of this piece would meet another like it at a place."""
    return bool(site.near(shapely.Point(xy(at)), 0.1, *(WAYS if item.role in WAYS else WATERS)))


def in_sections(site: Site, kit: Sequence[Item], points: Points) -> list[Stretch] | None:
    """Follows a course with straight sections. One that meets an edge is square to it, so that no gap is left.

    The sections must then add up to the distance to that edge. The others are turned, each as little as may be, until
    they do, and the end slides along the edge to suit. In the same way they are turned to meet the end of a kept line.
    """
    enters, leaves = site.from_edge(points[[0, -1]]) < HAIR
    items = _sections_for(kit, distances_along(points)[-1])
    if not items:
        return None
    lengths = np.array([each.length for each in items])
    joints, _ways = at_distances(points, np.append(0, lengths.cumsum()) / lengths.sum() * distances_along(points)[-1])
    ways, is_free = np.exp(1j * np.angle(np.diff(joints))), np.ones(len(items))
    start = points[0]
    if enters:
        ways[0], is_free[0] = _squarely(points[1] - points[0]), 0
    if leaves:
        off = _squarely(points[-1] - points[-2])
        ways[-1], is_free[-1] = off, 0
        for _step in range(9):
            gap, pull = (
                ((points[-1] - start - lengths @ ways) / off).real - 2 * HAIR,
                -(ways / off).imag * lengths * is_free,
            )
            if abs(gap) < HAIR / 2 or pull @ pull < 1e-6:
                break
            ways *= np.exp(1j * np.clip(gap * pull / (pull @ pull), -0.25, 0.25))
        if not -2.1 * HAIR < gap < 0.5:
            return None
    elif joins(site, kit[0], points[-1]):
        for _step in range(9):
            miss, pulls = points[-1] - start - lengths @ ways, xy(1j * ways * lengths * is_free).T
            ways *= np.exp(1j * np.linalg.lstsq(pulls, xy(miss), rcond=1e-3)[0].clip(-0.25, 0.25))
        if abs(points[-1] - start - lengths @ ways) > 0.1:
            return None
    if (np.abs(np.angle(ways[1:] / ways[:-1])) > _SHARPEST).any():
        return None
    joints = start + np.append(0, (lengths * ways).cumsum())
    return [Stretch(item, joints[n : n + 2]) for n, item in enumerate(items)]


def _squarely(way: complex) -> complex:
    return min((1, -1, 1j, -1j), key=lambda each: abs(each - unit(way)))


def _sections_for(kit: Sequence[Item], length: float) -> list[Item]:
    """Sections that come to about a length, with the short ones at the ends, where it must turn to meet an edge."""
    items: list[Item] = []
    for item in kit:
        count = int(min(item.left, length / item.length + (0.6 if item is kit[-1] else 0)))
        items += [item] * max(count, 0)
        length -= max(count, 0) * item.length
    return [*items[1::2][::-1], *items[::2]] if length < kit[-1].length else []
