"""Lays rivers, streams, and the strips that other things lie on, such as ditches and banks."""

import numpy as np
import shapely

from jumpline.editing.fitting.kinds import is_sheet
from jumpline.editing.fitting.lengths import lay_line, spare_models_for
from jumpline.editing.fitting.plane import Line, Spots, as_spots, bent_clear_of, lines_in, stretch_of
from jumpline.editing.fitting.table import Table
from jumpline.editing.fitting.wants import Want
from jumpline.model.geometry import Geometry
from jumpline.model.stand_ins import bars_the_way

_LEAST_LAKE = 2  # widths of the piece: along less of a river than that, a lake saves none


def lay_course(table: Table, want: Want) -> None:
    """Lays a river or the like. What the boxes lack of one that must stay is marked out, so it never has a gap."""
    models = spare_models_for(table, want)
    if not models or not want.lines:
        want.short = want.length or 1
        left = [model for model in table.stock.alike(want.kind) if model.is_left]
        if left and want.hold:
            want.hindrance = "too wide" if any(model.piece.bends for model in left) else "too stiff"
        if want.must_stay:
            table.mark(want)
        return
    lakes = _kept_lakes(table, want)
    for line in _outside(table, want, lakes, models[0].width) or want.lines:
        ends_in_a_lake = shapely.intersects(lakes, shapely.get_point(line, [0, -1])).tolist()
        course = line.reverse() if ends_in_a_lake == [True, False] else line
        if bars_the_way(want.kind) and not want.hold and models[0].width > want.width:
            clearance = models[0].width / 2 + table.cm / 3
            course = bent_clear_of(course, _to_keep_dry(table, want, line, clearance), clearance, table.board)
        # The last of the way to a lake is marked out with it, if most of a section would be wasted.
        is_rigid = not any(model.piece.bends for model in models)
        least = min(model.length for model in models) / 2 if is_rigid and any(ends_in_a_lake) else 0
        if rest := lay_line(table, want, course, models, least):
            want.short += rest.length
            if any(model.is_left for model in models):
                want.hindrance = "too wide"
            if want.must_stay:
                table.mark(want, rest)


def _kept_lakes(table: Table, river: Want) -> Geometry:
    """The deep water that is kept as drawn, under which a river's piece would be wasted."""
    lakes = [
        each.area
        for each in table.wants
        if each.kind.water == "deep" and is_sheet(each.kind) and not (each.lines or each.excuse or each.shape.secret)
        if each.role != "water" and (each.marked or not table.stock.alike(each.kind))
    ]
    return shapely.union_all(lakes if river.role == "water" and not river.hold else [])


def _outside(table: Table, river: Want, water: Geometry, width: float) -> list[Line]:
    """A river's lines without their long stretches in some water."""
    found = []
    for line in river.lines:
        ends = [0.0, line.length]
        for part in lines_in(line & water):
            if part.length > _LEAST_LAKE * width:
                first, last = sorted(line.project(end) for end in shapely.get_point(part, [0, -1]))
                # A piece reaches a little way into the lake, so that they join.
                ends += [first + width / 2 * (first > 0), last - width / 2 * (last < line.length - table.gap)]
        pairs = np.sort(ends).reshape(-1, 2).tolist()
        found += [line] if len(pairs) == 1 else [stretch_of(line, a, b) for a, b in pairs if b - a > table.gap]
    return found


def _to_keep_dry(table: Table, river: Want, line: Line, clearance: float) -> Spots:
    """The units, objectives and stretches of road on the banks, which a wider river must bend round."""
    spots, crossings = [table.objectives, table.units], list[Geometry]()
    for other in table.wants:
        if other.role in ("way", "span") and other.area.dwithin(line, 2 * clearance):
            if other.role == "span":
                crossings.append(other.area.centroid)
            spots += [as_spots(each.segmentize(clearance / 2)) for each in other.lines]
            crossings += [each & line for each in other.lines]
            crossings += [other.footing] if other.ends else []
    found = np.concatenate(spots)
    places = shapely.points(found.real, found.imag)
    is_crossing = shapely.dwithin(shapely.union_all(crossings), places, 2 * clearance)
    return np.asarray(found[~is_crossing & ~shapely.intersects(river.area, places)])
