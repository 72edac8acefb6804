"""Lays one road or river along a course, if it breaks no rule, with the bridges and fords that it needs.

Courses are proposed at random and refused here. That serves an empty table and one full of kept pieces alike.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import shapely

from jumpline.editing.table_making import courses, hex_sections
from jumpline.editing.table_making.courses import Stop, Stretch
from jumpline.editing.table_making.site import HAIR, WATERS, WAYS, Laid, Site, points_of, unit, xy
from jumpline.editing.table_making.stock import Item, Points, Role, reach_of
from jumpline.model.geometry import Geometry

_OVERHANG = 0.5  # cm of a bridge on the banks
_TIGHTEST = 1.2  # the radius of a bend, in widths
_GAP = 0.6  # cm between water and the edge, or other water, that is taken as none
_APART = 42  # cm between two bridges, on an ordinary table


class Span(NamedTuple):
    """A bridge or a ford, and where it goes."""

    item: Item
    at: complex
    way: complex


def try_line(site: Site, kit: Sequence[Item], stops: Sequence[Stop], *, loose: bool = False) -> Laid | None:
    """Lays a line through these stops, or nothing. A `loose` one may go nearer to things, and a road over hills."""
    role, width = kit[0].role, max(each.depth for each in kit)
    points = courses.curve(stops)
    length = courses.distances_along(points)[-1]
    like = WAYS if role in WAYS else WATERS
    from_kept, to_kept = (
        any(each.is_kept for each in site.near(shapely.Point(xy(at)), HAIR, *like)) for at in points[[0, -1]]
    )
    if not (1 if from_kept else 2) * width < length < reach_of(kit) * (1 if kit[0].bends else 1.05):
        return None
    is_only_a_guide = loose and ((from_kept and not kit[0].bends) or (site.hexes and role in WATERS))
    if not is_only_a_guide and courses.tightest_bend(points) < _TIGHTEST * width:
        return None
    if not (from_kept and to_kept) and not _keeps_its_distance(site, role, points, width, 0.4 if loose else 1):
        return None
    stretches = _stretches(site, kit, points)
    if not stretches:
        return None
    was_joined, is_joined = (
        site.near(shapely.Point(xy(at)), HAIR, *like) for at in (points[0], stretches[0].points[0])
    )
    is_branch = role in WAYS and site.from_edge(points[0]) > HAIR and not from_kept
    if (was_joined or is_branch) and not is_joined:  # hexes have moved its start, or it is outside a bend of sections
        return None
    is_in_rows = site.hexes and not kit[0].bends and not (from_kept and loose)
    if is_in_rows and not _keeps_its_distance(site, role, _course_of(stretches), width, 0.2 if loose else 0.5):
        return None  # the rows have led it astray
    return lay_stretches(site, stretches, loose=loose)


def _course_of(stretches: Sequence[Stretch]) -> Points:
    return np.concatenate([*(each.points[:-1] for each in stretches), stretches[-1].points[-1:]])


def lay_stretches(site: Site, stretches: Sequence[Stretch], *, loose: bool) -> Laid | None:
    """Lays these pieces as one line, with its bridges, if it has room."""
    first, points, width = stretches[0].item, _course_of(stretches), max(each.item.depth for each in stretches)
    spine = shapely.LineString(xy(points))
    area = shapely.union_all([band(each.points, width) for each in stretches]) if len(stretches) > 1 else None
    laid = Laid(first.role, area or band(points, width), spine, width)
    if not spine.is_simple or not _has_room(site, laid, loose=loose):
        return None
    if not first.bends and site.from_edge(points_of(laid.area)).min() < -HAIR / 4:
        return None
    spans = _spans_needed(site, laid)
    if spans is None:
        return None
    bridges = [each.at for each in site.all_of("span")]
    if not loose and any(abs(span.at - each) < _APART * site.span for span in spans for each in bridges):
        return None
    for item, stretch in stretches:
        if item.bends:
            site.take_along(item, stretch)
        else:
            site.take(item, complex(stretch.mean()), unit(stretch[1] - stretch[0]))
    site.add(laid)
    for span in spans:
        lay_span(site, span)
    return laid


def band(points: Points, width: float) -> Geometry:
    return shapely.LineString(xy(points)).buffer(width / 2, quad_segs=3, cap_style="flat")


def _stretches(site: Site, kit: Sequence[Item], points: Points) -> list[Stretch] | None:
    if not kit[0].bends and site.hexes:
        return hex_sections.in_rows(site, site.hexes, kit, points)
    if not kit[0].bends:
        return courses.in_sections(site, kit, points)
    if not site.hexes:
        return courses.in_lengths(kit, courses.thinned(site, points))
    along_sides = kit[0].role in WATERS and kit[0].depth <= 0.6 * site.hexes.size
    course = courses.on_hexes(site, site.hexes, points, along_sides=along_sides)
    return None if course is None else courses.in_lengths(kit, course)


def _keeps_its_distance(site: Site, role: Role, points: Points, width: float, share: float) -> bool:
    """Whether it leaves the edge, and the lines that it meets, at a good angle, and then stays away from them."""
    at, _ways = courses.evenly(points, 3)
    along = courses.distances_along(at)
    from_ends = np.minimum(along, along[-1] - along)
    if (site.from_edge(at) < np.minimum(0.5 * from_ends, width / 2 + 11 * site.span * share) - HAIR).any():
        return False
    marks, line = np.asarray(shapely.points(xy(at))), shapely.LineString(xy(at))
    for other in site.near(line, 20 * site.span + 2 * width, *WATERS, *WAYS):
        is_like = (other.role in WAYS) == (role in WAYS)
        wanted = (width + other.width) / 2 + (20 if is_like else 4) * site.span * share
        if not line.dwithin(other.area, wanted):
            continue
        away = np.asarray(shapely.distance(marks, other.spine or other.area))
        if is_like:
            slack = other.width / 2 + 1
            joined = [along[end] for end in (0, -1) if away[end] < slack]
            joined = joined or [along[end] for end in (0, -1) if _is_at_a_junction(site, role, marks[end])]
        else:
            joined = [line.project(shapely.Point(each)) for each in shapely.get_coordinates(line & other.area)]
            if other.is_kept:  # a line that is carried on may begin just past its bridge
                joined += [along[end] for end in (0, -1) if _is_at_a_junction(site, role, marks[end])]
        from_joins = np.abs(along[:, None] - joined).min(axis=1) if joined else np.inf
        if (away < np.minimum(0.55 * from_joins - 1, wanted if other.spine else width)).any():
            return False
    return True


def _is_at_a_junction(site: Site, role: Role, end: Geometry) -> bool:
    return bool(site.near(end, 1, *(WAYS if role in WAYS else WATERS)))


def _has_room(site: Site, line: Laid, *, loose: bool) -> bool:
    passed: tuple[Role, ...] = (*WATERS, *WAYS, "span", *(("hill",) if loose and line.role in WAYS else ()))
    if any(each.role not in passed for each in site.near(line.area, HAIR)):
        return False
    for span in site.all_of("span"):  # a line may go over or under one, but not brush it
        if span.area.intersects(line.area) and not _passes_squarely(site, line, span):
            return False
    return True


def _passes_squarely(site: Site, line: Laid, span: Laid) -> bool:
    """Whether a line goes through a bridge's middle, or water goes anywhere under one that keeps its ends dry."""
    assert line.spine
    if line.role in WATERS and span.spine and (line.spine.crosses(span.spine) or site.near(span.area, 0, *WATERS)):
        return not line.area.intersects(span.spine.boundary) or line.spine.dwithin(span.area.centroid, 1.5)
    return line.spine.dwithin(span.area.centroid, 1.5)


def _spans_needed(site: Site, line: Laid) -> list[Span] | None:
    """The bridges for each place where this line makes a way cross water. None if there is one that has none."""
    pairs = [(line, each) for each in site.all_of(*WATERS)] if line.role in WAYS else []
    pairs += [(each, line) for each in site.all_of(*WAYS)] if line.role in WATERS else []
    spans: list[Span] = []
    for way, water in pairs:
        crossings = wet_stretches(site, way, water)
        if len(crossings) > 1 and not way.is_kept:
            return None
        for wet in crossings:
            span = span_over(site, wet, way.width, [each.item for each in spans], is_road=way.role == "road")
            if span is None or not span_has_room(site, span, (way, water)):
                return None
            spans.append(span)
    return spans


def wet_stretches(site: Site, way: Laid, water: Laid) -> list[Points]:
    """Where a way's middle is in the water, with no bridge or ford there yet."""
    if way.spine is None or not way.spine.intersects(water.area):
        return []
    parts = [each for each in shapely.get_parts(way.spine & water.area) if each.length > HAIR]
    merged = shapely.get_parts(shapely.line_merge(shapely.MultiLineString(parts)))
    spans = [each.area.buffer(HAIR) for each in site.near(way.area, 0, "span")]
    return [points_of(each) for each in merged if not any((each - span).length < each.length / 20 for span in spans)]


def span_over(
    site: Site, wet: Points, width: float, taken: Sequence[Item] = (), *, is_road: bool = False
) -> Span | None:
    """The piece that best carries a way over a wet stretch. A road prefers a bridge, and a track a ford."""
    across = wet[-1] - wet[0]
    if not across or np.abs(((wet - wet[0]) / unit(across)).imag).max() > max(width / 8, 0.3):
        return None
    fitting = [each for each in spans_for(site, abs(across)) if each.left - taken.count(each) >= 1]

    def misfit(item: Item) -> float:
        return 3 * max(width - item.depth, 0) + abs(item.depth - width) + 4 * ((item.look == "ford") == is_road)

    return Span(min(fitting, key=misfit), (wet[0] + wet[-1]) / 2, unit(across)) if fitting else None


def spans_for(site: Site, width: float) -> list[Item]:
    """The bridges and fords that are left, and reach across so much water."""
    return [each for each in site.stock.of("span") if each.length >= width + _OVERHANG * (each.look != "ford") - HAIR]


def span_has_room(site: Site, span: Span, crossing: Sequence[Laid]) -> bool:
    assert span.item.outline is not None
    outline = span.at + span.way * span.item.outline
    if not any(each.is_kept and each.role in WAYS for each in crossing):  # one could walk round a dead end
        ends = (end.at for water, end in loose_ends(site, WATERS) if water in crossing)
        if any(abs(at - span.at) < 2 * span.item.length for at in ends):
            return False
    lines = (*WATERS, *WAYS) if crossing[0].is_kept and crossing[-1].is_kept else ()
    others = [each.area for each in site.laid if each not in crossing and each.role not in ("hill", *lines)]
    others = [each for each in others if not any(each.dwithin(line.area, HAIR) and line.is_kept for line in crossing)]
    return site.from_edge(outline).min() > 0 and not shapely.intersects(shapely.Polygon(xy(outline)), others).any()


def lay_span(site: Site, span: Span) -> None:
    assert span.item.outline is not None
    site.take(span.item, span.at, span.way)
    area = shapely.Polygon(xy(span.at + span.way * span.item.outline))
    site.add(Laid("span", area, None, span.item.depth, span.at, span.way))


def straight_over(site: Site, water: Laid, near: complex) -> Points | None:
    """The shortest line from bank to bank near a place. On hexes it lies along a row of centres."""
    starts, ways = np.array([near]), np.exp(1j * np.pi * np.arange(18) / 18)
    if site.hexes:
        ways = site.rows
        starts, _ways = site.on_the_grid(near + np.append(ways, 0) * site.hexes.size, ways)
        ways = ways[:3]
    elif water.spine:
        along = np.array([water.spine.project(shapely.Point(xy(near)))])
        starts, ways = courses.at_distances(points_of(water.spine), along)
        ways = ways * 1j
    reach = 2 * water.width + (site.hexes.size if site.hexes else 0)
    ends = (starts[:, None, None] + ways[:, None] * np.array([-reach, reach])).reshape(-1, 2)
    bank = water.area & shapely.box(*xy(near - 2 * reach * (1 + 1j)), *xy(near + 2 * reach * (1 + 1j)))
    cuts = np.asarray(shapely.intersection(shapely.linestrings(xy(ends)), bank))
    is_across = (shapely.get_type_id(cuts) == 1) & ~shapely.intersects_xy(bank, ends.real, ends.imag).any(axis=1)
    found = [points_of(each)[[0, -1]] for each in cuts[is_across] if each.length > 0.9 * water.width or not water.spine]
    found = [each for each in found if len(each)]
    return min(found, key=lambda wet: abs(wet[1] - wet[0]) + 0.1 * abs(wet.mean() - near), default=None)


def loose_ends(site: Site, roles: Sequence[Role]) -> list[tuple[Laid, Stop]]:
    """The ends of kept lines that stop in the open, each with the direction in which it would go on."""
    found = []
    areas = [each for each in site.all_of(*roles) if each.role in WATERS and not each.spine]
    for line in (each for each in (*site.lines(*roles), *areas[:8]) if each.is_kept):
        outlets = (*roles, "house") if line.role in WAYS else (*WATERS, "wet", "hill")
        for end in _ends_of(site, line):
            reach = max(line.width, 3) if line.role in WAYS else _GAP
            corners = end.at + (end.way or 1) * np.array([0.5j, -0.5j]) * line.width
            is_inside = site.from_edge(corners).min() > (line.width / 2 if line.role in WAYS else _GAP)
            if is_inside and all(each is line for each in site.near(shapely.Point(xy(end.at)), reach, *outlets)):
                found.append((line, end))
    return found


def _ends_of(site: Site, line: Laid) -> list[Stop]:
    """A line's ends. Those of a long area are the middles of its last slices, unless these reach the edge."""
    if line.spine:
        points = points_of(line.spine)
        ends = () if line.spine.is_closed else (points[:2], points[:-3:-1])
        return [Stop(end, unit(end - before)) for end, before in ends]
    found = []
    for way in (line.way, -line.way) if line.area.area > 3 * line.width**2 else ():
        tip = line.at + way * ((points_of(line.area) - line.at) / way).real.max()
        cuts = (band(tip - way * line.width * np.array(at), line.area.length) for at in ((0, 0.5), (0.5, 1.5)))
        last, before = (line.area & cut for cut in cuts)
        if last.area and before.area and site.from_edge(points_of(last)).min() > _GAP:
            end = complex(points_of(last.centroid)[0])
            if last.intersects(last.centroid):
                found.append(Stop(end, unit(end - points_of(before.centroid)[0])))
    return found
