"""Keeps roads out of deep water that they were not drawn in.

A wider river may swallow the road on its bank, and a straight section may cut across a bay. Whichever strayed goes back
in its box, is kept as drawn, and is listed as short.
"""

import shapely

from jumpline.editing.fitting.redrawing import shapes_for, terrain_for
from jumpline.editing.fitting.spans import lay_spans
from jumpline.editing.fitting.table import Table
from jumpline.editing.fitting.wants import Want
from jumpline.model.crossings import is_water, unbridged
from jumpline.model.scenario import Scenario
from jumpline.progress import Progress


def keep_roads_dry(table: Table, wants: list[Want], crossed: dict[Want, list[Want]], progress: Progress) -> None:
    """Puts back as drawn those of some shapes that would leave a road in deep water with no bridge."""
    deep = {id for id, kind in table.scenario.types.items() if is_water(kind) and kind.water == "deep"}
    free = {want for want in wants if want.role in ("water", "way") and want.lines and (want.laid or want.marked)}
    if not free:
        return
    known = {(each.way.uid, each.water.uid) for each in unbridged(table.scenario, deep)}
    while strays := _strays(table, deep, known, free):
        progress(0)
        for want in strays:
            table.lift(want)
            table.mark(want)
            want.short, want.needs_narrower = want.length, True
        free.difference_update(strays)
        spans = [want for want in wants if set(crossed.get(want, ())).intersection(strays)]
        for span in spans:  # they were laid where the pieces ran
            table.lift(span)
        lay_spans(table, spans, crossed, progress)


def _strays(table: Table, deep: set[str], known: set[tuple[int, int]], free: set[Want]) -> list[Want]:
    shapes = {want: shapes_for(table, want) for want in table.wants if want.laid or want.marked}
    owners = {shape.uid: want for want, each in shapes.items() for shape in each}
    copy = Scenario(board=table.board, terrain_types=table.scenario.terrain_types, terrain=terrain_for(table, shapes))
    found = []
    for wetting in unbridged(table.stock.collection.with_types_in(copy), deep):
        way, water = owners[wetting.way.uid], owners.get(wetting.water.uid)  # with no shape, it is the board's ground
        if (way.shape.uid, (water.shape if water else wetting.water).uid) not in known:
            has_spread = water and not shapely.intersects_xy(water.area, *wetting.at)
            suspects = [water, way] if has_spread else [way, water]
            # A jetty becomes a crossing when a wider road reaches its tip.
            beside = table.things_near(wetting.way.bounds)
            suspects += [each for each, area in beside if each.laid and area.intersects(wetting.crossing.stretch)]
            found += [each for each in suspects if each and each in free][:1]
    return list(dict.fromkeys(found))
