"""Combining and cutting terrain. Each acts on the terrain among the chosen things, and passes over the rest."""

import itertools
from collections.abc import Collection
from dataclasses import replace

import numpy as np
import shapely
from shapely import ops

from jumpline.editing import edits
from jumpline.editing.outlines import pieces
from jumpline.i18n import _
from jumpline.model.content import C, Content
from jumpline.model.entities import Area, Shape, new_uid
from jumpline.model.geometry import DIGITS, Geometry, Polyline, polygons_in
from jumpline.problems import InputError


def _shapes(scenario: Content, uids: Collection[int], least: int) -> list[Shape]:
    shapes = [shape for shape in scenario.terrain if shape.uid in uids]
    if len(shapes) < least:
        raise InputError(
            _("Select at least two pieces of terrain first.") if least > 1 else _("Select some terrain first.")
        )
    return shapes


def _kind(shape: Shape) -> tuple[object, ...]:
    return shape.type, shape.difficulty, shape.side, shape.secret


def unite(scenario: C, uids: Collection[int]) -> C:
    """Merge the shapes that touch, and are alike in type and rating. So no area or rating is lost."""
    shapes = _shapes(scenario, uids, 2)
    united = scenario
    for kind in dict.fromkeys(map(_kind, shapes)):
        alike = [shape for shape in shapes if _kind(shape) == kind]
        for part in polygons_in(shapely.union_all([shape.geometry for shape in alike])):
            members = [shape for shape in alike if shape.geometry.intersection(part).area > 0]
            if len(members) > 1:
                united = _merge_shapes(united, members, part)
    if united is scenario:
        raise InputError(
            _(
                "Nothing was merged. Shapes merge if they touch, are the same terrain, and would not rise over or "
                "sink under other terrain."
            )
        )
    return united


def _merge_shapes(scenario: C, members: list[Shape], area: Geometry) -> C:
    """Replace shapes by one of this area, if there is a level where what lies over and under each of them stays so."""
    levels = {shape.uid: level for level, shape in enumerate(scenario.terrain)}
    if any(shape.uid not in levels for shape in members):
        return scenario

    def can_move(shape: Shape, heir: Shape) -> bool:
        low, high = sorted((levels[shape.uid], levels[heir.uid]))
        passed = (other for other in scenario.terrain[low:high] if _kind(other) != _kind(shape))
        return not any(shape.geometry.intersection(other.geometry).area > 0 for other in passed)

    heir = next((each for each in reversed(members) if all(can_move(shape, each) for shape in members)), None)
    if heir is None:
        return scenario
    name = next((shape.name for shape in members if shape.name), "")
    whole = pieces(replace(heir, name=name), area)
    return edits.substitute(scenario, {shape.uid for shape in members}, lambda old: whole if old is heir else [])


def subtract(scenario: C, uids: Collection[int]) -> C:
    """Take the topmost shape out of the others, and remove it."""
    *others, cutter = _shapes(scenario, uids, 2)
    return edits.remove(cut_out(scenario, [shape.uid for shape in others], cutter.geometry), {cutter.uid})


def cut_out(scenario: C, uids: Collection[int], area: Geometry) -> C:
    hit = {shape.uid for shape in scenario.terrain if shape.uid in uids and shape.geometry.intersection(area).area > 0}
    if not hit:
        raise InputError(_("The shapes do not overlap, so nothing was changed."))
    return edits.substitute(scenario, hit, lambda shape: pieces(shape, shape.geometry.difference(area)))


def intersect(scenario: C, uids: Collection[int]) -> C:
    """Keep only the ground that all the shapes share, as the terrain of the topmost."""
    shapes = _shapes(scenario, uids, 2)
    common = pieces(shapes[-1], shapely.intersection_all([shape.geometry for shape in shapes]))
    if not common:
        raise InputError(_("The shapes do not overlap, so nothing was changed."))
    return edits.substitute(
        scenario, {shape.uid for shape in shapes}, lambda shape: common if shape is shapes[-1] else []
    )


def split(scenario: C, uids: Collection[int], line: Polyline) -> C:
    """Cut in two each shape that a line goes right across."""
    knife = shapely.LineString(line.array)
    parts = {
        shape.uid: _split(shape, knife)
        for shape in scenario.terrain
        if shape.uid in uids and shape.geometry.intersects(knife)
    }
    parts = {uid: shapes for uid, shapes in parts.items() if len(shapes) > 1}
    if not parts:
        raise InputError(_("The line must go right across a shape."))
    return edits.substitute(scenario, parts, lambda shape: parts[shape.uid])


def _split(shape: Shape, knife: Geometry) -> list[Shape]:
    if not shape.path:
        return pieces(shape, ops.split(shape.geometry, knife))
    spine = shapely.LineString(shape.course.array)
    crossings = np.asarray(shapely.points(shapely.get_coordinates(spine & knife)))
    cuts = sorted({0.0, spine.length, *map(spine.project, crossings)})
    polylines = [
        Polyline(shapely.get_coordinates(ops.substring(spine, *ends)).round(DIGITS)).tidied(ring=False)
        for ends in itertools.pairwise(cuts)
    ]
    return [
        replace(shape, uid=new_uid() if index else shape.uid, path=polyline, smooth=False)
        for index, polyline in enumerate(polylines)
        if len(polyline) > 1
    ]


def _areas(scenario: Content, uids: Collection[int]) -> set[int]:
    found = {thing.uid for thing in scenario.among(uids) if isinstance(thing, Area)}
    if not found:
        raise InputError(_("Select some terrain first."))
    return found


def smooth(scenario: C, uids: Collection[int]) -> C:
    """Cut every corner once (Chaikin's method). A path keeps its ends."""

    def rounded(polyline: Polyline, is_path: bool) -> Polyline:
        points = polyline.array
        if len(polyline) > 2000 or len(polyline) < 3:
            return polyline
        starts, ends = (points[:-1], points[1:]) if is_path else (points, np.roll(points, -1, 0))
        cut = np.stack([starts * 0.75 + ends * 0.25, starts * 0.25 + ends * 0.75], 1).reshape(-1, 2).round(3)
        return Polyline(np.vstack([points[:1], cut[1:-1], points[-1:]]) if is_path else cut)

    return edits.substitute(
        scenario,
        _areas(scenario, uids),
        lambda area: [area.with_polylines([rounded(polyline, area.is_path) for polyline in area.polylines])],
    )


def simplify(scenario: C, uids: Collection[int]) -> C:
    """Remove a quarter of the points, where the shape allows, with as little change as will do it."""

    def simpler(area: Area) -> list[Area]:
        polylines = area.polylines
        source = (
            shapely.LineString(polylines[0].array)
            if area.is_path
            else shapely.Polygon(polylines[0].array, [hole.array for hole in polylines[1:]])
        )
        most_points = 0.75 * shapely.get_num_coordinates(source)
        for tolerance in source.length / 4000 * 1.6 ** np.arange(10):
            less = source.simplify(tolerance)
            if shapely.get_num_coordinates(less) <= most_points:
                break
        lines = [less] if area.is_path else shapely.get_rings(less)
        return [area.with_polylines([Polyline(line.coords).tidied(ring=not area.is_path) for line in lines])]

    return edits.substitute(scenario, _areas(scenario, uids), simpler)
