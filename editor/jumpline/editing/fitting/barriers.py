"""Lays hedges, walls and the like, in the room that roads, rivers, houses and woods have left."""

import math

import numpy as np
import shapely

from jumpline.editing.fitting.lengths import lay_line, spare_models_for
from jumpline.editing.fitting.plane import Line, as_pairs, as_spots, lines_in
from jumpline.editing.fitting.table import Table
from jumpline.editing.fitting.wants import Want
from jumpline.model.geometry import Geometry, grow_box

_SHIFTS = (1, -1, 2, -2, 3, -3, 4.5, -4.5)  # centimetres, to one side or the other
_CORNER = math.radians(40)


def lay_barrier(table: Table, want: Want) -> None:
    """Lays a hedge along its line, or beside a road that has grown wider, with a gap wherever something crosses it."""
    models = spare_models_for(table, want)
    for line in want.lines if models else ():
        width = max(model.width for model in models)
        obstacles = table.obstacles(want, grow_box(line.bounds, 5 * table.cm + width))
        barred = obstacles.buffer(width / 2 + table.gap, quad_segs=4)
        for stretch in _free_stretches(table, want, line, barred):
            for leg in [stretch] if models[0].piece.bends or want.hold else _legs(stretch, models[0].length):
                if leg.length > width and (rest := lay_line(table, want, leg, models)):
                    want.short += rest.length
    if not want.laid:
        want.short = want.length or 1
        if want.must_stay:
            table.mark(want)


def _free_stretches(table: Table, want: Want, line: Line, barred: Geometry) -> list[Line]:
    if not barred.intersects(line):
        return [line]
    room = shapely.box(0, 0, table.board.width, table.board.height) - barred
    best = line & room
    merit = best.length
    for shift in _SHIFTS if merit < 0.75 * line.length and not want.hold else ():
        moved = line.offset_curve(shift * table.cm, join_style="mitre") & room
        if (gain := min(moved.length, line.length) * (0.9 - 0.03 * abs(shift))) > merit:
            best, merit = moved, gain
    return lines_in(best)


def _legs(line: Line, section: float) -> list[Line]:
    """A line cut at its corners, which a rigid section would cut off."""
    spots = as_spots(line.simplify(section / 20))
    steps = np.diff(spots)
    corners = np.flatnonzero(np.abs(np.angle(steps[1:] * steps[:-1].conj())) > _CORNER) + 1
    ends = zip([0, *corners], [*corners, len(spots) - 1], strict=True)
    legs = [shapely.LineString(as_pairs(spots[start : end + 1])) for start, end in ends]
    return legs if any(leg.length >= section / 2 for leg in legs) else [line]
