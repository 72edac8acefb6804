"""The freehand brush and eraser. Neither changes the ground anywhere outside its stroke."""

import math
from collections.abc import Collection, Sequence
from dataclasses import replace

import shapely

from jumpline.editing import edits
from jumpline.editing.outlines import pieces
from jumpline.editing.streets import streets_under, with_streets_on_top
from jumpline.model.content import C, Content
from jumpline.model.entities import Shape, new_uid
from jumpline.model.geometry import DIGITS, Geometry, Point, Polyline
from jumpline.model.hills import hill_levels, is_hill

_SLIVER = 1e-7  # square metres


def stroke_area(points: Sequence[Point], width: float) -> Geometry:
    """What a round brush covers along the pointer's track, with few points and short numbers."""
    track = shapely.LineString(points).simplify(width / 25) if len(set(points)) > 1 else shapely.Point(points[0])
    area = track.buffer(width / 2, quad_segs=5).simplify(width / 100)
    return shapely.set_precision(shapely.set_precision(area, 10.0 ** math.floor(math.log10(width / 40))), 0)


def paint(scenario: C, type: str, stroke: Geometry, spared: Collection[int] = ()) -> C:
    """Lay terrain on top, merged with as many touching shapes of its type as can safely be.

    A town block stays under the roads that it is painted over.
    A hill that is painted wholly on another is its next level, and merges only with hills of that level.
    """
    shapes = scenario.terrain
    if type in scenario.types and is_hill(scenario.types[type]):
        spared = {*spared, *_hills_of_other_levels(scenario, stroke)}
    streets = streets_under(scenario, type, stroke)
    level, merged = _choose_level(shapes, type, stroke, spared, streets)
    named = [index for index in merged if shapes[index].name]
    merged = [index for index in merged if index not in named[1:]]  # a merge would lose all names but one
    if merged == [level] and shapes[level].geometry.covers(stroke):
        return with_streets_on_top(scenario, level + 1, stroke, streets)
    heir = shapes[(named or merged)[0]] if merged else Shape(type=type)
    new = pieces(heir, shapely.union_all([stroke, *(shapes[index].geometry for index in merged)]))
    below = [shapes[index] for index in range(level) if index not in merged]
    above = [shapes[index] for index in range(level, len(shapes)) if index not in merged]
    painted = scenario.with_list("terrain", (*below, *new, *above))
    return with_streets_on_top(painted, len(below) + len(new), stroke, streets)


def _hills_of_other_levels(scenario: Content, stroke: Geometry) -> set[int]:
    levels = hill_levels(scenario)
    hills = (each for each in scenario.terrain if each.uid in levels and each.geometry.intersects(stroke))
    under = (levels[each.uid] for each in hills if stroke.difference(each.geometry).area < stroke.area / 1000)
    level = max(under, default=0) + 1
    return {uid for uid, other in levels.items() if other != level}


def _choose_level(
    shapes: Sequence[Shape], type: str, stroke: Geometry, spared: Collection[int], streets: Collection[int]
) -> tuple[int, list[int]]:
    """Return the place in the stack at which a stroke merges with most shapes, and the places of those shapes.

    Its partners are the plain shapes of its type that it touches. It must end up above all that it covers but its
    `streets`: at a partner's level, or on top of everything.
    """
    alike = [(each.type, each.difficulty, each.side, each.secret) == (type, None, None, False) for each in shapes]
    partners = []
    highest_covered = -1
    for index, shape in enumerate(shapes):
        if shape.uid in streets or not shape.geometry.intersects(stroke):
            continue
        if alike[index] and not shape.path and shape.uid not in spared:
            partners.append(index)
        elif not alike[index] and shape.geometry.intersection(stroke).area > _SLIVER:
            highest_covered = index

    def can_move(index: int, level: int) -> bool:
        """Whether a partner can go to another level without passing other terrain that it overlaps."""
        rest = shapes[index].geometry.difference(stroke)
        between = range(min(index, level) + 1, max(index, level))
        passed = (other for other in between if not alike[other] and shapes[other].uid not in streets)
        return not any(
            rest.intersects(shapes[other].geometry) and rest.intersection(shapes[other].geometry).area > _SLIVER
            for other in passed
        )

    levels = [*(index for index in reversed(partners) if index > highest_covered), len(shapes)]
    merged_at = {level: [index for index in partners if can_move(index, level)] for level in levels}
    best = max(levels, key=lambda level: len(merged_at[level]))
    return best, merged_at[best]


def erase(scenario: C, stroke: Geometry, only: str | None = None, spared: Collection[int] = ()) -> C:
    """Take the stroke out of all terrain, or out of one type."""
    hit = {
        shape.uid
        for shape in scenario.terrain
        if only in (None, shape.type)
        and shape.uid not in spared
        and shape.geometry.intersects(stroke)
        and shape.geometry.intersection(stroke).area > _SLIVER
    }
    return edits.substitute(scenario, hit, lambda shape: _cut(shape, stroke))


def _cut(shape: Shape, stroke: Geometry) -> list[Shape]:
    left = shape.geometry.difference(stroke)
    if shape.path and not left.is_empty and (paths := _cut_as_paths(shape, stroke)):
        return paths
    return pieces(shape, left)


def _cut_as_paths(shape: Shape, stroke: Geometry) -> list[Shape] | None:
    """Cut a path into shorter ones, so that a gap in a hedge leaves two hedges. None unless it is cut cleanly."""
    width = shape.width or 0
    line, core = shapely.LineString(shape.course.array), stroke.buffer(-width / 2)
    if not line.intersects(core):
        return None
    parts = shapely.get_parts(shapely.line_merge(line.difference(core), directed=True))
    polylines = [Polyline(shapely.get_coordinates(part).round(DIGITS)).tidied(ring=False) for part in parts]
    paths = [
        replace(shape, uid=new_uid() if n else shape.uid, path=polyline, smooth=False)
        for n, polyline in enumerate(polylines)
        if len(polyline) > 1
    ]
    kept = shapely.union_all([path.geometry for path in paths])
    changed_outside = kept.symmetric_difference(shape.geometry).difference(stroke).area
    missed_inside = kept.intersection(stroke).difference(line.intersection(core).buffer(width * 3)).area
    return paths if max(changed_outside, missed_inside) < width**2 / 1000 else None
