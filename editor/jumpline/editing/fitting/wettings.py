"""Keeps roads out of deep water that they were not drawn in.

A wider river may swallow the road on its bank, and a straight section may cut across a bay. The piece that strayed goes
back in its box, and that stretch is kept as drawn and listed as short. If that does not mend it, so is the whole shape.
"""

from collections import Counter

import shapely

from jumpline.editing.fitting.plane import Line, as_path, stretch_of
from jumpline.editing.fitting.redrawing import shapes_for, terrain_for
from jumpline.editing.fitting.spans import lay_spans
from jumpline.editing.fitting.table import Table
from jumpline.editing.fitting.wants import Want
from jumpline.model.crossings import is_water, unbridged
from jumpline.model.geometry import Point
from jumpline.model.scenario import Scenario
from jumpline.progress import Progress

_MOST_CUTS = 8  # in one shape
_CUT = 1.5  # widths of a piece that bends, to each side of the place where it strayed


def keep_roads_dry(table: Table, wants: list[Want], crossed: dict[Want, list[Want]], progress: Progress) -> None:
    """Puts back as drawn those of some shapes that would leave a road in deep water with no bridge."""
    deep = {id for id, kind in table.scenario.types.items() if is_water(kind) and kind.water == "deep"}
    free = {want for want in wants if want.role in ("water", "way") and want.lines and (want.laid or want.marked)}
    if not free:
        return
    known = {(each.way.uid, each.water.uid) for each in unbridged(table.scenario, deep)}
    cuts = Counter[Want]()
    while strays := _strays(table, deep, known, free):
        progress(0)
        for want, at in strays.items():
            cuts[want] += 1
            is_rigid = any(not shape.by_length for shape in want.laid)
            want.hindrance = "too stiff" if is_rigid and want.role == "way" else "too wide"
            if cuts[want] > _MOST_CUTS or want.hold or not _cut_out(table, want, shapely.Point(at)):
                table.lift(want)
                table.mark(want)
                want.short = want.length
                free.remove(want)
        spans = [want for want in wants if set(crossed.get(want, ())).intersection(strays)]
        for span in spans:  # they were laid where the pieces ran
            table.lift(span)
        lay_spans(table, spans, crossed, progress)


def _cut_out(table: Table, want: Want, place: shapely.Point) -> bool:
    """Takes up the piece at a place, or some of one that bends, and marks out the gap. False if there is none."""
    piece = min((each for each in want.laid if each.path), key=lambda each: each.geometry.distance(place), default=None)
    if piece is None or not piece.geometry.dwithin(place, 2 * (piece.width or 0)):
        return False
    model, course = table.stock.models[piece.piece or ""], shapely.LineString(piece.course.array)
    start, end = 0.0, course.length
    table.lift_one(want, piece)
    if model.piece.bends:
        at, reach = course.project(place), _CUT * model.width
        start, end = (at - reach if at > 2 * reach else 0), (at + reach if at + 2 * reach < end else end)
        for ends in ((0, start), (end, course.length)):
            if ends[0] < ends[1]:
                path = as_path(stretch_of(course, *ends))
                table.lay(want, table.stock.collection.lay_along(model.piece, table.board, path))
    gap = _as_drawn(want, stretch_of(course, start, end))
    table.mark(want, gap)
    want.short += gap.length
    return True


def _as_drawn(want: Want, laid: Line) -> Line:
    """The shape's own course between the ends of a stretch that was laid, joined to those ends."""
    line = min(want.lines, key=laid.centroid.distance)
    first, last = shapely.get_point(laid, [0, -1])
    between = stretch_of(line, line.project(first), line.project(last))
    return shapely.LineString([*first.coords, *between.coords, *last.coords])


def _strays(table: Table, deep: set[str], known: set[tuple[int, int]], free: set[Want]) -> dict[Want, Point]:
    shapes = {want: shapes_for(table, want) for want in table.wants if want.laid or want.marked}
    owners = {shape.uid: want for want, each in shapes.items() for shape in each}
    copy = Scenario(board=table.board, terrain_types=table.scenario.terrain_types, terrain=terrain_for(table, shapes))
    found: dict[Want, Point] = {}
    for wetting in unbridged(table.stock.collection.with_types_in(copy), deep):
        way, water = owners[wetting.way.uid], owners.get(wetting.water.uid)  # with no shape, it is the board's ground
        if (way.shape.uid, (water.shape if water else wetting.water).uid) not in known:
            has_spread = water and not shapely.intersects_xy(water.area, *wetting.at)
            suspects = [water, way] if has_spread else [way, water]
            # A jetty becomes a crossing when a wider road reaches its tip.
            beside = table.things_near(wetting.way.bounds)
            suspects += [each for each, area in beside if each.laid and area.intersects(wetting.crossing.stretch)]
            if suspect := next((each for each in suspects if each and each in free), None):
                found.setdefault(suspect, wetting.at)
    return found
