"""Lays roads, tracks and railways, so that what is laid still connects."""

from collections import defaultdict
from dataclasses import replace

import numpy as np
import shapely

from jumpline.editing.fitting.lengths import lay_line, models_for
from jumpline.editing.fitting.main_route import exits_of, main_route
from jumpline.editing.fitting.plane import Line, as_spots, bent_clear_of, lines_in, places_of, stretch_of
from jumpline.editing.fitting.road_net import NEEDED, Link, links_of, pruned, rank_of, thinned, without_loose_ends
from jumpline.editing.fitting.stock import Model
from jumpline.editing.fitting.table import Table
from jumpline.editing.fitting.wants import Want
from jumpline.editing.fitting.waters import lay_course
from jumpline.model.crossings import drawn_as, spine_of
from jumpline.model.geometry import EPSILON
from jumpline.progress import Progress, part_of

_TRIES = 12
_FRONTAGE = 6  # centimetres from a road, within which a house is on it


def lay_roads(table: Table, wants: list[Want], progress: Progress) -> None:
    """Lays the ways among some shapes."""
    nets = defaultdict(list)
    for want in wants:
        look = drawn_as(want.kind)
        if want.lines and look != "causeway" and not want.is_footing and models_for(table, want):
            nets[look == "railway"].append(want)
        elif want.lines and not (want.is_footing or want.is_crossed or want.shape.secret or look == "causeway"):
            _mark_passes(table, want, [])
        else:
            lay_course(table, want)
    for number, net in enumerate(nets.values()):
        _lay_net(table, net, part_of(progress, number / len(nets), (number + 1) / len(nets)))


def _lay_net(table: Table, net: list[Want], progress: Progress) -> None:
    """Sections waste some of their length, so if the road runs out after all, it is laid again from a smaller plan."""
    models = {want: models_for(table, want) for want in net}
    budget = sum(model.length_left for model in dict.fromkeys(m for each in models.values() for m in each))
    widths = {want: min(model.width for model in models[want]) for want in net}
    drawn = _rated_links(table, net)
    exits = exits_of(drawn, table.board)
    main = set(main_route(drawn, exits, table.board))
    table.main_road |= shapely.MultiLineString([link.stretch for link in drawn if link in main])
    drawn = [replace(link, worth=link.worth + 2 * NEEDED, is_main=True) if link in main else link for link in drawn]
    links = thinned(drawn, widths, part_of(progress, 0, 0.5))
    for link in set(drawn) - set(links):
        link.want.hindrance = "too wide"
    progress = part_of(progress, 0.5, 1)
    for attempt in range(_TRIES + 1):
        for want in net:
            if want.laid:
                table.lift(want)
        planned = pruned(links, budget if attempt < _TRIES else 0, progress)
        runs, rests = _runs(without_loose_ends(planned, drawn, exits)), []
        for want, line in runs:
            progress(1)
            course = _clear_of_rivers(table, want, line, models[want])
            if rest := lay_line(table, want, _led_onto_pieces(table, want, course), models[want]):
                rests.append((want, rest))
        cost = sum(link.cost for link in planned)
        if not rests or cost > budget + EPSILON:  # all is laid, or nothing more can go
            break
        budget = max(cost - max(sum(rest.length for _want, rest in rests), table.cm * 2**attempt / 4), 0)
    laid = defaultdict(list)
    for want, line in runs:
        laid[want].append(line)
    for want in net:
        _mark_passes(table, want, laid[want])
    for want, rest in rests:
        table.mark(want, rest)
        want.short += rest.length


def _clear_of_rivers(table: Table, want: Want, line: Line, models: list[Model]) -> Line:
    """A road along a bank, moved aside until its sections lie beside the river's, and not on them."""
    model = next((each for each in models if each.is_left), None)
    if want.hold or model is None or model.piece.bends:
        return line
    for river in table.wants:
        sections = [each for each in river.laid if each.path and not each.by_length] if river.role == "water" else []
        if sections and not shapely.intersects(river.lines, line).any():
            middle = shapely.MultiLineString([each.path.array for each in sections])
            clearance = (model.width + (sections[0].width or 0)) / 2
            if not middle.crosses(line):
                line = bent_clear_of(line, as_spots(middle.segmentize(clearance / 2)), clearance, table.board)
    return line


def _led_onto_pieces(table: Table, want: Want, line: Line) -> Line:
    """A road carried on to the one that it joins, whose straight sections may lie to one side of where it was drawn."""
    points = list(line.coords)
    for _end in range(2):
        points.reverse()
        end = shapely.Point(points[-1])
        joined = (each for each in table.wants if each.laid and each.role == "way" and each is not want)
        pieces = [shape.geometry for each in joined if each.area.intersects(end) for shape in each.laid]
        link = shapely.shortest_line(end, shapely.union_all(pieces)) if pieces and not want.hold else None
        if link and table.gap < link.length < _FRONTAGE * table.cm:
            points.append(link.coords[-1])
    return shapely.LineString(points) if len(points) > len(line.coords) else line


def _mark_passes(table: Table, want: Want, laid: list[Line]) -> None:
    """Notes what is lacking of a road, and marks out any of that which is the way through a cliff or the like."""
    lacking = want.length - sum(line.length for line in laid)
    if lacking < table.gap:
        return
    want.short = lacking
    passes = want.footing - shapely.union_all(laid).buffer(want.width)
    if passes.area > want.width**2 / 2:
        for line in lines_in(shapely.MultiLineString(want.lines) & passes.buffer(want.width)):
            table.mark(want, line)


def _rated_links(table: Table, net: list[Want]) -> list[Link]:
    roads, members = [(want, line, False) for want in net for line in want.lines], set(net)
    for other in table.wants:
        if other.role == "span" and not other.excuse:
            roads.append((other, spine_of(other.shape), True))
        elif other.role == "way" and other not in members and (other.laid or other.marked):
            roads += [(other, line, True) for line in other.lines]
    spans = shapely.union_all([other.area for other in table.wants if other.role == "span"])
    entries = places_of(np.array([complex(*entry.middle) for entry in table.scenario.entries], complex))
    objectives, longest = places_of(table.objectives), max(want.length for want in net)
    edge = shapely.box(0, 0, table.board.width, table.board.height).boundary
    shapely.prepare(spans)

    def worth(link: Link) -> float:
        want, stretch = link.want, link.stretch
        rank = rank_of(want)
        worths = (
            (NEEDED, want.is_crossed or want.footing.intersects(stretch)),
            (NEEDED if rank else 1.5, spans.dwithin(stretch, want.width / 2)),
            (2, objectives.dwithin(stretch, want.width / 2 + 6 * table.cm)),
            (2, entries.dwithin(stretch, want.width + 3 * table.cm)),
            (rank, edge.dwithin(stretch, want.width)),
        )
        return rank + min(want.length / longest, 1) + sum(worth for worth, is_so in worths if is_so)

    links = links_of(roads)
    streets = _high_streets(table, links)
    return [replace(link, worth=worth(link) + NEEDED * (link in streets)) for link in links]


def _high_streets(table: Table, links: list[Link]) -> set[Link]:
    """For each named settlement, the link that has most of its houses beside it."""
    houses = defaultdict(list)
    for want in table.wants:
        if want.settlement:
            houses[want.settlement].append(want.area)
    index, streets = shapely.STRtree([link.stretch for link in links] if houses else []), set()
    for areas in houses.values():
        if len(beside := index.query(areas, "dwithin", _FRONTAGE * table.cm)[1]):
            streets.add(links[np.bincount(beside).argmax()])
    return streets


def _runs(links: list[Link]) -> list[tuple[Want, Line]]:
    """The unbroken stretches of each road that is kept. The main road has the pick of the box, and tracks come last."""
    runs: list[Link] = []
    paid = (link for link in links if not link.is_free)
    for link in sorted(paid, key=lambda each: (each.want.order, each.want.lines.index(each.line), each.start)):
        if runs and runs[-1].line is link.line and link.start - runs[-1].end < EPSILON:
            runs[-1] = replace(runs[-1], end=link.end, is_main=link.is_main or runs[-1].is_main)
        else:
            runs.append(link)
    runs.sort(key=lambda each: (not each.is_main, -rank_of(each.want), -each.cost))
    return [
        (run.want, run.line if run.cost >= run.line.length else stretch_of(run.line, run.start, run.end))
        for run in runs
    ]
