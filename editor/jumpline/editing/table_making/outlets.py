"""Takes the loose end of a kept river or road on by the shortest way: to the edge, or to another line of its kind.

Straight ways are tried in the order of their length, counting one that turns sharply as longer, and one that joins
two ends as shorter. Each is rounded, or put on the hexes, if there is length enough for that.
"""

import cmath
import itertools
import math
from collections.abc import Iterator, Sequence

import numpy as np
import shapely

from jumpline.editing.hex_paths import along_hexes
from jumpline.editing.table_making import courses, lines
from jumpline.editing.table_making.courses import Stop, Stretch
from jumpline.editing.table_making.site import HAIR, WATERS, WAYS, Laid, Site, points_of, unit, xy
from jumpline.editing.table_making.stock import Item, Points, reach_of

_SHARPEST = math.radians(100)


def carry_on(site: Site, line: Laid, start: Stop, furthest: float = math.inf) -> bool:
    """Lays the shortest way that the boxes allow, unless the best way is longer than `furthest`."""
    goals = _goals(site, line, start)
    for kit in sorted(site.stock.kits(line.role), key=lambda kit: abs(kit[0].depth - line.width))[:3]:
        near = itertools.takewhile(lambda goal: abs(goal - start.at) <= furthest, goals)
        ways = [stretches for goal in near for stretches in _ways_to(site, kit, start, goal)]
        # A section that is laid back may stick out of the bank, but only if no other will do.
        ways.sort(key=lambda way: not courses.joins(site, kit[0], way[0].points[0]))
        if any(lines.lay_stretches(site, stretches, loose=True) for stretches in ways):
            return True
    return False


def length_lacking(site: Site, ends: Sequence[tuple[Laid, Stop]]) -> float:
    """How much more than is left it takes to carry on these ends, all of one role. Two that meet share their way."""
    needed, places = 0.0, [start.at for _line, start in ends]
    for line, start in ends:
        ways = (abs(goal - start.at) / (2 if goal in places else 1) for goal in _goals(site, line, start))
        needed += min(ways, default=0)
    return needed - reach_of(site.stock.of(*{line.role for line, _start in ends}))


def _goals(site: Site, line: Laid, start: Stop) -> list[complex]:
    """Where it could end without crossing its own kind, with the best first."""
    like, way, here = WAYS if line.role in WAYS else WATERS, start.way or 1, shapely.Point(xy(start.at))
    turned = site.rows if site.hexes else way * np.exp(1j * np.radians(np.arange(-60, 61, 20)))
    weights = {courses.at_the_edge(site, start.at, complex(each)): 1.0 for each in turned}
    weights |= {courses.at_the_edge(site, start.at, each): 1.0 for each in (1, -1, 1j, -1j)}
    for other in site.lines(*like):
        if other is not line:
            weights[complex(points_of(shapely.shortest_line(here, other.spine))[1])] = 0.8
    for other, end in lines.loose_ends(site, like):
        if other is not line and ((start.at - end.at) / (end.way or 1)).real > -line.width:
            weights[end.at] = 0.4
    found = []
    for goal, weight in weights.items():
        length, turn = abs(goal - start.at), abs(cmath.phase((goal - start.at) / way))
        if length < HAIR or (turn > _SHARPEST and length > line.width):
            continue
        if length > 2 * line.width:
            middle = shapely.LineString(xy(start.at + unit(goal - start.at) * np.array([line.width, length])))
            crossed = site.near(middle, 0, *like)
            if any(each is line or not each.area.dwithin(shapely.Point(xy(goal)), line.width) for each in crossed):
                continue
        found.append((length * weight * (1 + (turn / _SHARPEST) ** 2), goal))
    return [goal for _cost, goal in sorted(found, key=lambda each: each[0])]


def _ways_to(site: Site, kit: Sequence[Item], start: Stop, goal: complex) -> Iterator[list[Stretch]]:
    """The pieces for each way to a goal, with the handsomest first."""
    if not kit[0].bends:
        if sections := _sections_to(site, kit, start.at, goal):
            yield sections
        return
    width = max(each.depth for each in kit)
    for course in _courses_to(site, start, goal, width):
        is_on_the_table = site.from_edge(course if site.hexes else points_of(lines.band(course, width))).min() > -1e-3
        if is_on_the_table and (stretches := courses.in_lengths(kit, course)):
            yield stretches


def _courses_to(site: Site, start: Stop, goal: complex, width: float) -> Iterator[Points]:
    leaves, straight = site.from_edge(goal) < HAIR, np.array([start.at, goal])
    if not site.hexes:
        off = min((1, -1, 1j, -1j), key=lambda each: float(site.from_edge(goal + each))) if leaves else None
        curve = courses.curve([start, Stop(goal, off)])
        if courses.tightest_bend(curve) > 0.6 * width:
            yield courses.thinned(site, curve)
        yield courses.thinned(site, straight)
        return
    if leaves:  # a river along hexsides ends at a corner, and goes on along them
        beyond = goal + unit(goal - start.at) * 2 * site.hexes.size
        path = along_hexes(site.hexes, [(at.real, at.imag) for at in (start.at, beyond)], "sides").array @ (1, 1j)
        out = int((site.from_edge(path) < HAIR).argmax())
        if out and abs(path[0] - start.at) < 0.1:
            yield np.append(path[:out], courses.at_the_edge(site, path[out - 1], path[out] - path[out - 1]))
    yield straight


def _sections_to(site: Site, kit: Sequence[Item], start: complex, goal: complex) -> list[Stretch] | None:
    """Sections in a line. What is too much of them lies back over what was kept, or is shared among their joints."""
    way, length, width = unit(goal - start), abs(goal - start), max(each.depth for each in kit)
    if site.from_edge(goal) < HAIR:
        corners = start + way * np.array([0.5j, -0.5j]) * width
        near, far = sorted(abs(courses.at_the_edge(site, each, way) - each) for each in corners)
        if far - near > 0.6 * width:
            return None
        length = near - HAIR
    items: list[Item] = []
    while (rest := length - sum(each.length for each in items)) > 0.1:
        spare = [each for each in kit if each.left - items.count(each) >= 1]
        if not spare:
            return None
        items.append(next((each for each in spare[::-1] if each.length >= rest), spare[0]))
    if not items:
        return None
    lap, first = -rest / max(len(items) - 1, 1), start + way * rest * (len(items) == 1)
    like = WAYS if kit[0].role in WAYS else WATERS
    if not all(site.near(shapely.Point(xy(at)), width / 2, *like) for at in (first, (first + start) / 2)):
        return None
    starts = first + way * np.cumsum([0, *(each.length - lap for each in items[:-1])])
    return [Stretch(item, np.array([at, at + way * item.length])) for item, at in zip(items, starts, strict=True)]
