"""Lays bridges and fords over the rivers as they have been laid, which may be wider than they were drawn."""

import cmath
import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import shapely

from jumpline.editing.fitting.allotting import Option, allot
from jumpline.editing.fitting.plane import Line, as_pairs, as_spots, lines_in, onto_the_table, spot_along
from jumpline.editing.fitting.table import Table
from jumpline.editing.fitting.wants import Want
from jumpline.model.crossings import drawn_as, network_of, spine_of
from jumpline.model.geometry import Geometry
from jumpline.model.stand_ins import bars_the_way
from jumpline.progress import Progress

_MOST_IN_A_ROW = 3


class _Gap(NamedTuple):
    """What a crossing has to span."""

    centre: complex
    turn: float
    length: float
    is_wet: bool

    def line(self, length: float) -> Line:
        return shapely.LineString(as_pairs(self.centre + np.array([-0.5, 0.5]) * cmath.rect(length, self.turn)))


def find_crossed(table: Table) -> dict[Want, list[Want]]:
    """What each bridge or ford lies across. Each of those must stay, or it would cross nothing."""
    network, by_uid = network_of(table.scenario), {want.shape.uid: want for want in table.wants}
    spans = [want for want in table.wants if want.role == "span" and not want.excuse]
    crossed = {span: [by_uid[each.uid] for each in network.crossed_by(span.shape)] for span in spans}
    for span, others in crossed.items():
        for other in others[:1] if not span.shape.secret else ():
            other.is_crossed = True
    return crossed


def lay_spans(table: Table, spans: list[Want], crossed: dict[Want, list[Want]], progress: Progress) -> None:
    """Gives each crossing a piece that reaches from bank to bank, or some in a row. With none, it is marked out."""
    gaps = {span: _gap(table, span, crossed[span]) for span in spans}
    chosen = allot([option for span in spans for option in _options(table, span, gaps[span])], progress)
    for span, gap in gaps.items():
        if option := chosen.get(span):
            _lay_row(table, option, gap)
        if not span.laid:
            length = max(1.2 * gap.length, span.frame.length)
            span.short, span.needs = 1, (length, span.width if span.shape.path else span.frame.width)
            is_too_short = (gap.line(gap.length) - span.area).length > table.gap
            table.mark(span, gap.line(length) if is_too_short else None)


def _lay_row(table: Table, option: Option, gap: _Gap) -> None:
    model = option.model
    offsets = (np.arange(option.number) - (option.number - 1) / 2) * cmath.rect(model.length, gap.turn)
    outline = (offsets[:, None] + model.ring * cmath.rect(1, gap.turn)).ravel()
    for centre in onto_the_table(np.array([gap.centre]), outline, table.board).tolist():
        for offset in offsets.tolist():
            table.lay(option.want, table.stock.shape_of(model, centre + offset, gap.turn))


def _gap(table: Table, span: Want, crossed: list[Want]) -> _Gap:
    spine = spine_of(span.shape)
    first, last = as_spots(spine)[[0, -1]].tolist()
    gap = _Gap(spot_along(spine, spine.length / 2), cmath.phase(last - first), 0, any(c.kind.water for c in crossed))
    if crossed and crossed[0].lines:  # a ford may be drawn along its river
        flow = _flow(crossed[0], gap.centre)
        gap = gap._replace(turn=flow + math.pi / 2) if abs(math.sin(flow - gap.turn)) < 0.35 else gap
    gap = _along_its_road(table, gap)
    drawn = gap.line(abs(last - first)) & span.area.buffer(table.gap)
    wet = list[Geometry]()
    for other in crossed:
        if other.lines and other.laid and other.role != "way":
            reach = gap.line(spine.length + 6 * max(each.width or other.width for each in other.laid))
            parts = lines_in(reach & shapely.union_all([each.geometry for each in (*other.laid, *other.marked)]))
            wet += sorted(parts, key=drawn.centroid.distance)[:1] if not drawn.is_empty else []
        elif bars_the_way(other.kind) or other is crossed[0]:
            wet.append(drawn & other.area)
    along = ((as_spots(shapely.GeometryCollection(wet)) - gap.centre) / cmath.rect(1, gap.turn)).real
    if not len(along):
        return gap._replace(length=0.7 * spine.length)
    middle = (along.min() + along.max()) / 2
    return gap._replace(centre=gap.centre + cmath.rect(middle, gap.turn), length=float(np.ptp(along)))


def _along_its_road(table: Table, gap: _Gap) -> _Gap:
    """The gap moved and turned onto the rigid section of road that runs over it, if one does."""
    place = shapely.Point(gap.centre.real, gap.centre.imag)
    for way in (each for each in table.wants if each.role == "way"):
        for shape in way.laid:
            if shape.path and not shape.by_length and shape.geometry.intersects(place):
                spine = spine_of(shape)
                first, last = as_spots(spine)[[0, -1]].tolist()
                if abs(math.cos((turn := cmath.phase(last - first)) - gap.turn)) > 0.7:
                    return gap._replace(centre=spot_along(spine, spine.project(place)), turn=turn)
    return gap


def _importance(table: Table, span: Want) -> float:
    """An objective's crossing comes first, then the main road's, and then those further from the table's edge."""
    board, at = table.board, span.frame.centre
    depth = min(at.real, at.imag, board.width - at.real, board.height - at.imag) / min(board.width, board.height)
    is_main = table.main_road.dwithin(span.area, table.gap)
    return math.sqrt(span.weight + 8 * is_main) * (1 + 2 * depth)


def _flow(river: Want, near: complex) -> float:
    place = shapely.Point(near.real, near.imag)
    line = min(river.lines, key=place.distance)
    at = line.project(place)
    return cmath.phase(spot_along(line, at + river.width / 4) - spot_along(line, at - river.width / 4))


def _options(table: Table, span: Want, gap: _Gap) -> Iterator[Option]:
    for model, likeness in table.stock.alike(span.kind).items():
        number = max(math.ceil(gap.length / model.length - 1e-3), 1)
        is_dry_ford = drawn_as(model.kind) == "ford" != drawn_as(span.kind) and not gap.is_wet
        if not model.piece.bends and number <= _MOST_IN_A_ROW and not is_dry_ford:
            misfit = abs(math.log(number * model.length / max(1.4 * gap.length, span.frame.length)))
            # Any crossing at all is worth more than a better one elsewhere.
            yield Option(span, model, number, (2 + likeness / (number + misfit / 4)) * _importance(table, span))
