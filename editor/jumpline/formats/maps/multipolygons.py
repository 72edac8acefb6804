"""A relation's ways as an area, even when the export left some of them out.

An export holds only the ways that enter its box, so a large forest or lake comes as loose stretches of outline, and
nothing says which side of them is inside. The stretches cut the box into parts, which are inside and outside by turns.
That leaves two choices. The inside is the one that holds the relation's holes, has fewer houses, and agrees better with
simply joining the stretches' ends.
"""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
import shapely

from jumpline.formats.maps.areas import valid_area
from jumpline.model.geometry import NOWHERE, Bounds, Geometry


def _rings_and_stretches(lines: Sequence[Geometry]) -> tuple[list[Geometry], list[Geometry]]:
    merged: Any = shapely.get_parts(shapely.line_merge(shapely.multilinestrings(np.array(lines)))) if lines else []
    rings = [valid_area(shapely.Polygon(each.coords)) for each in merged if each.is_closed and len(each.coords) > 3]
    return rings, [each for each in merged if not each.is_closed]


def _ends_joined(stretches: Sequence[Geometry]) -> Geometry:
    waiting = [shapely.get_coordinates(each) for each in stretches]
    points = waiting.pop()
    while waiting:
        gaps = [(math.dist(points[-1], each[end]), n, end) for n, each in enumerate(waiting) for end in (0, -1)]
        _gap, nearest, end = min(gaps)
        stretch = waiting.pop(nearest)
        points = np.vstack([points, stretch if end == 0 else stretch[::-1]])
    return valid_area(shapely.Polygon(points)) if len(points) > 2 else NOWHERE


def _inside(stretches: Sequence[Geometry], box: Bounds | None, holes: Geometry, houses: Sequence[Geometry]) -> Geometry:
    """The area that loose stretches of outline most likely enclose."""
    guess = _ends_joined(stretches)
    if box is None:
        return guess
    frame = shapely.box(*box)
    if shapely.contains(frame, shapely.get_parts(shapely.boundary(stretches))).any():  # one ends within the box
        return guess
    outline = shapely.union_all(stretches)
    faces = shapely.get_parts(shapely.polygonize([outline | frame.boundary]))
    parts = [each for each in faces if frame.contains(each.point_on_surface())]
    if len(parts) == 1:
        return guess - frame if guess.intersection(frame).area < frame.area / 2 else frame
    return _likelier(_two_sides(parts, outline), guess, holes, houses)


def _two_sides(parts: Sequence[Geometry], outline: Geometry) -> list[Geometry]:
    """The parts that lie on the same side of the outline as the first, and those on the other."""
    first = parts[0].point_on_surface()
    same, other = [NOWHERE], [NOWHERE]
    for part in parts:
        crossings = shapely.LineString([first, part.point_on_surface()]) & outline
        if crossings.is_empty or len(shapely.get_parts(crossings)) % 2 == 0:
            same.append(part)
        else:
            other.append(part)
    return [shapely.union_all(same), shapely.union_all(other)]


def _likelier(choices: list[Geometry], guess: Geometry, holes: Geometry, houses: Sequence[Geometry]) -> Geometry:
    counts = [int(shapely.contains(each, houses).sum()) if len(houses) else 0 for each in choices]
    density = [count / each.area if each.area else 0 for count, each in zip(counts, choices, strict=True)]

    def evidence(n: int) -> float:
        held = (choices[n] & holes).area / holes.area if holes.area else 0
        housed = density[n] / sum(density) * min(sum(counts) / 5, 1) if any(density) else 0
        agreed = (choices[n] & guess).area / choices[n].area if choices[n].area else 0
        return 3 * held - 2 * housed + agreed

    return choices[max((0, 1), key=evidence)]


def is_whole_outline(lines: Sequence[Geometry]) -> bool:
    """Whether there are lines, and they all join into rings."""
    return bool(lines) and bool(
        shapely.is_closed(shapely.get_parts(shapely.line_merge(shapely.multilinestrings(np.array(lines))))).all()
    )


def assemble_area(
    outer: Sequence[Geometry], inner: Sequence[Geometry], box: Bounds | None, houses: Sequence[Geometry]
) -> Geometry:
    """The area within a relation's `outer` lines, less its `inner` ones. `houses` are points that are unlikely to be in
    it.
    """
    rings, stretches = _rings_and_stretches(outer)
    holes, cut_holes = _rings_and_stretches(inner)
    holes += [_ends_joined([each]) for each in cut_holes]
    if stretches:
        rings.append(_inside(stretches, box, shapely.union_all(holes), houses))
    elif holes and box and not rings:  # the whole box lies within it
        rings = [shapely.box(*box)]
    # An island in a hole is an outer ring too, so each ring loses only the holes that are smaller than itself.
    return shapely.union_all(
        [ring - shapely.union_all([each for each in holes if each.area < ring.area] or [NOWHERE]) for ring in rings]
    )
