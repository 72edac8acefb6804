"""What one eye sees of very many points, each judged along the nearest ray of a fan.

The rays are cut at the borders, as single lines are, so the verdict is exact for a point that lies on one. Each ray is
then summed up once, for all the points near it:

- The ground hides a point if the slope to it is less than the steepest slope to any ground before it.
- For a point of a given level, the line is under a given top either before or after a fixed share of its length. So one
  running sum of depth for each distinct top, read at two places, gives the depth of that terrain in the way.

The rays are laid end to end on one axis, so that one search or interpolation serves them all.
"""

import numpy as np

from jumpline.model.content import Content
from jumpline.model.geometry import EPSILON, Flags, Floats, Point
from jumpline.rules.sight.cutting import cut_into_stretches
from jumpline.rules.sight.landscape import landscape_of, lookout_of

_SOLID = 1000.0  # the depth of a metre that has no visibility, so a millimetre blocks
_STEEPEST = 1e3  # levels a metre


class _Fan:
    def __init__(self, scenario: Content, eye: Point, rays: int, reach: float) -> None:
        landscape = landscape_of(scenario)
        angles = np.arange(rays) * (2 * np.pi / rays)
        ways = np.column_stack([np.cos(angles), np.sin(angles)])
        ray, start, end = cut_into_stretches(landscape, eye, ways, np.full(rays, reach))
        surface = landscape.surface_at(*(eye + ways[ray] * ((start + end) / 2)[:, None]).T)
        self.pitch = 2 * reach  # from one ray to the next, on the one axis
        self.eye_height = float(landscape.levels_at(*np.array([eye], float).T)[0]) + scenario.rules.eye_height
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
        for top in np.unique(self._tops[(self._tops > low) & (self._tops < high)]).tolist():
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


def sees_by_fan(scenario: Content, eye: Point, x: Floats, y: Floats, rays: int) -> Flags:
    """Return whether the eye sees each point. With more rays, fewer are misjudged at the edges of shadows."""
    across, down = x - eye[0], y - eye[1]
    distance = np.hypot(across, down)
    limit = scenario.rules.sight_range
    seen = distance <= (np.inf if limit is None else limit) + EPSILON
    points = np.flatnonzero(seen & (distance > EPSILON))
    if not len(points):
        return seen
    distance = distance[points]
    fan = _Fan(scenario, eye, rays, float(distance.max()) + 1)
    origin = np.rint(np.arctan2(down[points], across[points]) * (rays / (2 * np.pi))) % rays * fan.pitch
    stretch = fan.starts.searchsorted(origin + distance) - 1
    height = fan.ground[stretch] + scenario.rules.eye_height
    is_clear = (height - fan.eye_height) / distance >= fan.horizon[stretch] - 1e-8
    for level in np.unique(fan.ground).tolist():
        these = np.flatnonzero(is_clear & (fan.ground[stretch] == level))
        end_height = level + scenario.rules.eye_height
        depth = fan.depth_in_the_way(origin[these], distance[these], end_height, lookout_of(scenario))
        is_clear[these] = depth <= 1 + EPSILON
    seen[points] = is_clear
    return seen
