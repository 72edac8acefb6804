"""Rivers and streams, which run from edge to edge or into each other, and the crossings that no road asked for."""

import cmath
import math
from collections.abc import Iterable, Sequence

import numpy as np
import shapely

from jumpline.editing.table_making import courses, lines, outlets
from jumpline.editing.table_making.courses import Stop, backwards, exit_towards
from jumpline.editing.table_making.site import WATERS, WAYS, Laid, Site, points_of, unit, xy
from jumpline.editing.table_making.stock import Item, Role, reach_of

TRIES = 48
_STARTS = 8
_NEAR = 40  # cm that are carried on without winding


def lay_river(site: Site, role: Role) -> Laid | None:
    """Lays water from edge to edge: through the middle if there is enough of it, and else across a corner."""
    kits = sorted(site.stock.kits(role), key=lambda kit: not lines.spans_for(site, kit[0].depth))
    for kit in kits[:3]:
        can_be_crossed = role == "stream" or bool(lines.spans_for(site, kit[0].depth))
        is_just_enough = can_be_crossed and reach_of(kit) < 1.15 * min(site.width, site.height)
        for attempt in range(2 * TRIES):
            stops = across(site, attempt / TRIES if can_be_crossed else 2)
            stops = straight_across(site) if attempt == TRIES and is_just_enough else _meandering(site, kit, stops)
            if river := lines.try_line(site, kit, stops, loose=attempt > TRIES / 2):
                return river
    return None


def _lay_under_dry_spans(site: Site, role: Role) -> None:
    """Lays water under the bridges that were kept without it: under two at once if it can."""
    for kit in site.stock.kits(role)[:2]:
        for attempt in range(2 * TRIES):
            dry = [each for each in dry_spans(site) if each.spine and each.spine.length > kit[0].depth]
            if not dry:
                break
            stops = _under(site, dry, 2 if attempt < TRIES else 1)
            lines.try_line(site, kit, stops if attempt % 3 == 2 else _meandering(site, kit, stops), loose=True)


def dry_spans(site: Site) -> list[Laid]:
    """The bridges that were kept without their water. One that was drawn may be meant to cross something dry."""
    return [span for span in site.all_of("span") if span.is_piece and not site.near(span.area, 0, *WATERS, "wet")]


def across(site: Site, hardship: float) -> list[Stop]:
    """Stops from one edge to another. As `hardship` goes from 0 to 2, they go from the middle towards a corner."""
    way = cmath.rect(1, site.dice.uniform(0, math.tau))
    middle = site.inside(0.33, 0.67) if hardship < 0.7 else site.inside(0.2, 0.8)
    if hardship > 1.3:
        share = site.dice.uniform(0.1, 0.28)
        east, south = site.one_of((-1, 1)), site.one_of((-1, 1))
        inset = share * min(site.width, site.height)
        middle = complex(site.width * (east > 0) - east * inset, site.height * (south > 0) - south * inset)
        way = unit(complex(east, -south))
    return [backwards(exit_towards(site, middle, -way)), Stop(middle), exit_towards(site, middle, way)]


def straight_across(site: Site) -> list[Stop]:
    """Stops for the shortest way from one edge to the other."""
    middle, way = site.inside(0.3, 0.7), 1j if site.height <= site.width else 1
    return [backwards(exit_towards(site, middle, -way)), exit_towards(site, middle, way)]


def _under(site: Site, spans: Sequence[Laid], count: int) -> list[Stop]:
    """Stops that take a river under so many of these bridges."""
    first, *rest = (spans[n] for n in site.dice.permutation(len(spans))[:count])
    flow = rest[0].at - first.at if rest else first.way * 1j
    stops = [_flowing_under(each, flow) for each in (first, *rest)]
    if site.hexes:  # no row is square to another
        stops = [Stop(at, (way or 1) * cmath.rect(1, site.one_of((-1, 1)) * math.pi / 6)) for at, way in stops]
    return [backwards(leaving(site, backwards(stops[0]))), *stops, leaving(site, stops[-1])]


def _flowing_under(span: Laid, flow: complex) -> Stop:
    return Stop(span.at, span.way * (1j if (flow / span.way).imag > 0 else -1j))


def leaving(site: Site, start: Stop, spread: float = 0.6) -> Stop:
    """A place on the edge that lies roughly ahead."""
    return exit_towards(site, start.at, (start.way or 1) * cmath.rect(1, site.dice.uniform(-spread, spread)))


def _meandering(site: Site, kit: Sequence[Item], stops: Sequence[Stop]) -> list[Stop]:
    wave = max(site.dice.uniform(22, 34) * site.span, 3.4 * kit[0].depth, 1.6 * kit[0].length)
    return courses.winding(site, stops, site.dice.uniform(0.2, 0.4) * (1 if kit[0].bends else 0.5), wave)


def lay_tributary(site: Site) -> None:
    """Lays a stream from the river to an edge."""
    rivers = [each.spine for each in site.all_of("river") if each.spine]
    roads = [each.area for each in site.all_of("span", *WAYS)]
    for kit in site.stock.kits("stream")[:1] if rivers else ():
        for _attempt in range(TRIES // 3):
            river = site.one_of(rivers)
            (at,), (way,) = courses.at_distances(points_of(river), site.dice.uniform(0.2, 0.8, 1) * river.length)
            start = Stop(at, way * cmath.rect(1, site.one_of((-1, 1)) * site.dice.uniform(1, 2.1)))
            end = leaving(site, start)
            if abs(end.at - at) < 40 * site.span or shapely.dwithin(shapely.Point(xy(at)), roads, 20).any():
                continue
            if lines.try_line(site, kit, _meandering(site, kit, [start, end])):
                return


def finish_kept_water(site: Site) -> None:
    """Carries kept water on, and lays more under dry bridges. If a poor choice leaves some undone, it starts again."""
    go_back = site.checkpoint()
    for start in range(_STARTS if site.stock.of(*WATERS) else 0):
        go_back()
        if start % 2 and not site.all_of("river"):  # a kept stream may then run into the new river
            _lay_under_dry_spans(site, "river")
        _carry_on_kept_water(site, is_sparing=start == _STARTS - 1)
        for role in WATERS:
            _lay_under_dry_spans(site, role)
        if not dry_spans(site) and not lines.loose_ends(site, ("river",)):
            return


def _carry_on_kept_water(site: Site, *, is_sparing: bool) -> None:
    """Takes each loose end of kept water on, to other water or to the edge. If it `is_sparing`, none winds."""
    for _end in range(10):
        ends = lines.loose_ends(site, WATERS)
        ends = [ends[n] for n in site.dice.permutation(len(ends))]
        for water, start in ends[:4]:
            bends = any(each.bends for each in site.stock.of(water.role))
            furthest = 0 if dry_spans(site) else math.inf if is_sparing else _NEAR * bends
            if furthest and outlets.carry_on(site, water, start, furthest):
                break
            others = [end for other, end in ends if other is not water]
            if site.from_edge(start.at) > water.width and _carry_on(site, water, start, others):
                break
            if outlets.carry_on(site, water, start):
                break
        else:
            return


def _carry_on(site: Site, water: Laid, start: Stop, others: Sequence[Stop]) -> bool:
    def ahead(stops: Iterable[Stop]) -> list[Stop]:
        found = (each for each in stops if _is_ahead(each.at, start))
        return sorted(found, key=lambda each: abs(each.at - start.at))

    ends = [backwards(each) for each in ahead(others) if _is_ahead(start.at, each)]
    spans = ahead(_flowing_under(each, each.at - start.at) for each in dry_spans(site))
    for kit in sorted(site.stock.kits(water.role), key=lambda kit: abs(kit[0].depth - water.width))[:1]:
        for attempt in range(TRIES):
            last = ends[:1] if attempt < TRIES / 3 else []
            reach = abs(last[0].at - start.at) if last else math.inf
            stops = [start, *(each for each in spans[: 2 - 3 * attempt // TRIES] if abs(each.at - start.at) < reach)]
            stops += last or [leaving(site, stops[-1], 0.4 + attempt / TRIES)]
            if attempt % 4 < 3:
                stops = _meandering(site, kit, stops)
            elif not kit[0].bends:  # there may be only just enough for the straightest way
                stops = [Stop(each.at) for each in stops[:-1]] + [Stop(last[0].at) if last else stops[-1]]
            if lines.try_line(site, kit, stops, loose=True):
                return True
    return False


def _is_ahead(at: complex, start: Stop) -> bool:
    """Whether a place is in front of an end, or abreast of it."""
    return unit((at - start.at) / (start.way or 1)).real > -0.2


def bridge_kept_ways(site: Site) -> bool:
    """Puts a bridge or a ford wherever a kept road crosses kept water with none. Returns whether each got one."""
    is_whole = True
    for way in site.all_of(*WAYS):
        for water in site.near(way.area, 0, *WATERS):
            for wet in lines.wet_stretches(site, way, water):
                if span := lines.span_over(site, wet, way.width, is_road=way.role == "road"):
                    lines.lay_span(site, span)
                else:
                    is_whole = False
    return is_whole


def add_crossings(site: Site) -> None:
    """Gives each river a second crossing, far from the first, so that a game is not all at one bridge."""
    for river in [each for each in site.all_of("river") if each.spine and each.spine.length > 40 * site.span][:4]:
        assert river.spine
        at, _ways = courses.evenly(points_of(river.spine), 4)
        for _crossing in range(2 - sum(each.area.intersects(river.area) for each in site.all_of("span"))):
            others = [each.area for each in site.laid if each.role not in ("river", "hill")]
            room = np.minimum(1.6 * site.from_edge(at), 45 * site.span)
            if others:
                room = np.minimum(room, shapely.distance(shapely.points(xy(at)), shapely.GeometryCollection(others)))
            for n in np.argsort(-room * site.dice.uniform(0.8, 1, len(at)))[:5]:
                wet = lines.straight_over(site, river, at[n]) if room[n] > 14 else None
                span = None if wet is None else lines.span_over(site, wet, 4)
                if span and lines.span_has_room(site, span, [river]):
                    lines.lay_span(site, span)
                    break
