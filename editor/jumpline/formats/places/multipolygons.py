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

from jumpline.formats.places.cutting import valid_area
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
        points = np.vstack([points, waiting.pop(nearest)[:: -1 if end else 1]])
    return valid_area(shapely.Polygon(points)) if len(points) > 2 else NOWHERE


def _inside(stretches: Sequence[Geometry], box: Bounds | None, holes: Geometry, houses: Sequence[Geometry]) -> Geometry:
    guess = _ends_joined(stretches)
    frame = shapely.box(*box) if box else NOWHERE
    if box is None or shapely.contains(frame, shapely.get_parts(shapely.boundary(stretches))).any():
        return guess
    outline = shapely.union_all(stretches)
    parts = [
        each
        for each in shapely.get_parts(shapely.polygonize([outline | frame.boundary]))
        if frame.contains(each.point_on_surface())
    ]
    first, halves = parts[0].point_on_surface(), ([NOWHERE], [NOWHERE])
    for part in parts:
        crossings = shapely.LineString([first, part.point_on_surface()]) & outline
        halves[0 if crossings.is_empty else len(shapely.get_parts(crossings)) % 2].append(part)
    choices = [shapely.union_all(half) for half in halves]
    if len(parts) == 1:
        return guess - frame if guess.intersection(frame).area < frame.area / 2 else frame
    counts = [int(shapely.contains(each, houses).sum()) if len(houses) else 0 for each in choices]
    density = [count / each.area if each.area else 0 for count, each in zip(counts, choices, strict=True)]

    def evidence(n: int) -> float:
        held = (choices[n] & holes).area / holes.area if holes.area else 0
        housed = density[n] / sum(density) * min(sum(counts) / 5, 1) if any(density) else 0
        return 3 * held - 2 * housed + ((choices[n] & guess).area / choices[n].area if choices[n].area else 0)

    return choices[max((0, 1), key=evidence)]


def assembled(
    outer: Sequence[Geometry], inner: Sequence[Geometry], box: Bounds | None, houses: Sequence[Geometry]
) -> Geometry:
    """`houses` are points that are unlikely to be in it."""
    (rings, stretches), (holes, cut_holes) = _rings_and_stretches(outer), _rings_and_stretches(inner)
    holes += [_ends_joined([each]) for each in cut_holes]
    if stretches:
        rings.append(_inside(stretches, box, shapely.union_all(holes), houses))
    elif holes and box and not rings:  # the whole box lies within it
        rings = [shapely.box(*box)]
    # An island in a hole is an outer ring too, so each ring loses only the holes that are smaller than itself.
    return shapely.union_all(
        [ring - shapely.union_all([each for each in holes if each.area < ring.area] or [NOWHERE]) for ring in rings]
    )
