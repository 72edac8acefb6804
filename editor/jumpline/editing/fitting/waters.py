"""Lays rivers, streams, and the strips that other things lie on, such as ditches and banks."""

import numpy as np
import shapely

from jumpline.editing.fitting.lengths import lay_line, spare_models_for
from jumpline.editing.fitting.plane import Line, Spots, as_spots, bent_clear_of
from jumpline.editing.fitting.table import Table
from jumpline.editing.fitting.wants import Want
from jumpline.model.geometry import Geometry
from jumpline.model.stand_ins import bars_the_way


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
    for line in want.lines:
        course = line
        if bars_the_way(want.kind) and not want.hold and models[0].width > want.width:
            clearance = models[0].width / 2 + table.cm / 3
            course = bent_clear_of(line, _to_keep_dry(table, want, line, clearance), clearance, table.board)
        if rest := lay_line(table, want, course, models):
            want.short += rest.length
            if want.must_stay:
                table.mark(want, rest)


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
