"""What one eye sees of very many points, each judged along the nearest ray of a fan.

The rays are cut at the borders, as single lines are, so the verdict is exact for a point that lies on one. Each ray is
then summed up once, for all the points near it:

- The ground hides a point if the slope to it is less than the steepest slope to any ground before it.
- For a point of a given level, the line is under a given top either before or after a fixed share of its length. So one
  running sum of depth for each distinct top, read at two places, gives the depth of that terrain in the way.

The rays are laid end to end on one axis, so that one search or interpolation serves them all.
"""

import cmath
import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from jumpline.model.content import Content
from jumpline.model.geometry import EPSILON, Bounds, Flags, Floats, Ints, Point, grow_box
from jumpline.rules.sight.cutting import cut_into_stretches
from jumpline.rules.sight.landscape import Landscape, Surface, landscape_of, lookout_of
from jumpline.rules.sight.lines import Block, blocks_from

_SOLID = 1000.0  # the depth of a metre that has no visibility, so a millimetre blocks
_STEEPEST = 1e3  # levels a metre


class _Rays(NamedTuple):
    """The stretches of one eye's rays."""

    eye: Point
    in_all: int
    reach: float
    ray: Ints
    start: Floats
    end: Floats
    middles: Floats


def _rays_from(landscape: Landscape, eye: Point, count: int, reach: float, box: Bounds) -> _Rays:
    numbers = _rays_towards(box, eye, count)
    angles = numbers * (2 * np.pi / count)
    ways = np.column_stack([np.cos(angles), np.sin(angles)])
    ray, start, end = cut_into_stretches(landscape.borders, eye, ways, np.full(len(ways), reach))
    return _Rays(eye, count, reach, numbers[ray], start, end, eye + ways[ray] * ((start + end) / 2)[:, None])


def _rays_towards(box: Bounds, eye: Point, count: int) -> Ints:
    """Return the numbers, in order, of the rays that meet a box or pass next to it."""
    west, north, east, south = grow_box(box, EPSILON)
    if west <= eye[0] <= east and north <= eye[1] <= south:
        return np.arange(count)
    corners = [complex(x - eye[0], y - eye[1]) for x in (west, east) for y in (north, south)]
    middle = sum(corners) / 4
    turns = [(cmath.phase(middle) + cmath.phase(each / middle)) * (count / (2 * math.pi)) for each in corners]
    return np.sort(np.arange(math.floor(min(turns)) - 1, math.ceil(max(turns)) + 2)[:count] % count)


class _Fan:
    def __init__(self, scenario: Content, rays: _Rays, surface: Surface, eye_level: float) -> None:
        landscape = landscape_of(scenario)
        ray, start, end = rays.ray, rays.start, rays.end
        self.scenario, self.eye, self.count = scenario, rays.eye, rays.in_all
        self.pitch = 2 * rays.reach  # from one ray to the next, on the one axis
        self.eye_height = eye_level + scenario.rules.eye_height
        self.starts: Floats = ray * self.pitch + start
        self.ground = surface.ground

        # Each ray's slopes are lifted above all those of the rays before, so that one running maximum starts afresh.
        rise, lift = surface.ground - self.eye_height, ray * 4 * _STEEPEST
        near, far = ((rise / np.maximum(at, EPSILON)).clip(-_STEEPEST, _STEEPEST) + lift for at in (start, end))
        so_far = np.maximum.accumulate(np.maximum(near, far))
        self.horizon: Floats = np.maximum(near, np.concatenate([[-np.inf], so_far[:-1]])) - lift

        hides = surface.top > surface.ground
        self._tops = surface.top[hides]
        self._edges = np.column_stack([self.starts, ray * self.pitch + end])[hides].ravel()
        self._depths = (end - start)[hides] / np.maximum(landscape.visibilities[surface.layer[hides]], 1 / _SOLID)

    def depth_in_the_way(self, origin: Floats, distance: Floats, height: float, lookout: float) -> Floats:
        """Return the depth of terrain that lines pass through, from those origins on the axis to ends of one height."""
        depth = np.zeros(len(origin))
        low, high = sorted((self.eye_height, height))
        always_over = self._tops >= high if low < high else self._tops > high
        parts = [(always_over, 0.0, 1.0)]
        for top in sorted(set(self._tops[(self._tops > low) & (self._tops < high)].tolist())):
            share = (top - self.eye_height) / (height - self.eye_height)
            parts.append((self._tops == top, 0.0, share) if height > low else (self._tops == top, share, 1.0))
        for chosen, first, last in parts:
            if chosen.any():
                start = np.maximum(first * distance, lookout)
                end = np.maximum(np.minimum(last * distance, distance - lookout), start)
                edges, after = self._edges[chosen.repeat(2)], self._depths[chosen].cumsum()
                sums = np.column_stack([after - self._depths[chosen], after]).ravel()
                depth += np.interp(origin + end, edges, sums) - np.interp(origin + start, edges, sums)
        return depth

    def sees(self, x: Floats, y: Floats, *, by_other_ray: bool = False) -> Flags:
        """Return whether the eye sees each point, along the nearer of the two rays beside it or else the other."""
        rules = self.scenario.rules
        across, down = x - self.eye[0], y - self.eye[1]
        distance = np.sqrt(across * across + down * down)
        seen = distance <= _range_of(self.scenario) + EPSILON
        points = np.flatnonzero(seen & (distance > EPSILON))
        distance = distance[points]
        between = np.arctan2(down[points], across[points]) * (self.count / (2 * np.pi))
        ray = np.rint(between)
        if by_other_ray:
            ray += np.sign(between - ray)
        origin = np.where(ray < 0, ray + self.count, ray) * self.pitch
        stretch = self.starts.searchsorted(origin + distance) - 1
        ground = self.ground[stretch]
        is_clear = (ground + rules.eye_height - self.eye_height) / distance >= self.horizon[stretch] - 1e-8
        for level in np.unique(ground[is_clear]).tolist():
            these = np.flatnonzero(is_clear & (ground == level))
            height = level + rules.eye_height
            depth = self.depth_in_the_way(origin[these], distance[these], height, lookout_of(self.scenario))
            is_clear[these] = depth <= 1 + EPSILON
        seen[points] = is_clear
        return seen


def _range_of(scenario: Content) -> float:
    return math.inf if scenario.rules.sight_range is None else scenario.rules.sight_range


def _fans_over(scenario: Content, eyes: Sequence[Point], x: Floats, y: Floats, rays: int) -> Iterator[_Fan]:
    """Yield each eye's fan. The ground under them all is looked up at once, since each look-up visits every shape."""
    landscape, places = landscape_of(scenario), np.array(eyes, float)
    farthest = np.hypot(*np.maximum(places - (x.min(), y.min()), (x.max(), y.max()) - places).T)
    reaches = (np.minimum(farthest, _range_of(scenario)) + 1).tolist()
    box = x.min(), y.min(), x.max(), y.max()
    cut = [_rays_from(landscape, eye, rays, reach, box) for eye, reach in zip(eyes, reaches, strict=True)]
    surface = landscape.surface_at(*np.concatenate([places, *(each.middles for each in cut)]).T)
    first = len(eyes)
    for each, level in zip(cut, surface.ground[:first].tolist(), strict=True):
        own = slice(first, first := first + len(each.ray))
        yield _Fan(scenario, each, Surface(surface.ground[own], surface.top[own], surface.layer[own]), level)


def seen_by_each(scenario: Content, eyes: Sequence[Point], x: Floats, y: Floats, rays: int) -> list[Flags]:
    """Return for each of a few eyes whether it sees each of one or more points."""
    return [fan.sees(x, y) for fan in _fans_over(scenario, eyes, x, y, rays)]


def seen_by_fans(
    scenario: Content, eyes: Sequence[Point], x: Floats, y: Floats, rays: int, *, checked: bool = False
) -> Flags:
    """Return whether any of a few eyes sees each point. With more rays, fewer are misjudged at the edges of shadows.

    If `checked`, a point that is seen along only one of the two rays beside it is judged by its own line.
    """
    seen = np.zeros(len(x), bool)
    if not len(x):
        return seen
    for fan in _fans_over(scenario, eyes, x, y, rays):
        dead = np.flatnonzero(~seen)
        found = dead[fan.sees(x[dead], y[dead])]
        seen[found] = True
        if checked and len(found):
            doubtful = found[~fan.sees(x[found], y[found], by_other_ray=True)]
            ends = np.column_stack([x[doubtful], y[doubtful]])
            seen[doubtful] = blocks_from(scenario, fan.eye, ends) == Block.NOTHING
    return seen


def sees_by_fan(scenario: Content, eye: Point, x: Floats, y: Floats, rays: int) -> Flags:
    """Return whether one eye sees each point."""
    return seen_by_fans(scenario, [eye], x, y, rays)
