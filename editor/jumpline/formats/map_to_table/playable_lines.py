"""Roads, streams and hedges at the widths of their models.

Ways of one kind are joined end to end, so that no gap opens at a bend as they widen. The most important are laid first,
and a line that would lie mostly on top of those already laid is left out. A road that then ends in the air is carried
on to the nearest one that was kept. Last, every crossing gets one bridge long enough for the widened water.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

import numpy as np
import shapely

from jumpline.formats.map_to_table.feature_terrain import WATERS, WAYS
from jumpline.formats.map_to_table.pieces import Piece
from jumpline.formats.maps.map_data import Skipped
from jumpline.model.geometry import NOWHERE, Geometry, ahead, bearing

# Centimetres on the table.
_WIDTHS = {
    **{"road": 2.6, "sunken_road": 2.6, "causeway": 2.8, "track": 1.6, "railway": 2.0, "runway": 6.0},
    **{"river": 4.0, "stream": 1.6, "ditch": 1.0, "hedge": 0.9, "wall": 0.6, "fence": 0.5, "trench": 1.2},
    **{"cliff": 2.0, "embankment": 2.4},
}
_CROSSINGS = ("bridge", "ford")
_APART = 6.0
_SHORTEST = 9.0
_AROUND = [complex(across, down) for across in range(-2, 3) for down in range(-2, 3) if abs(across * down) < 4]


def _join_ends(pieces: Sequence[Piece], tolerance: float) -> list[Piece]:
    groups: dict[tuple[str, str, bool], list[Piece]] = defaultdict(list)
    for each in pieces:
        groups[each.terrain, each.name if each.terrain in WATERS else each.tag, each.is_under_a_way].append(each)
    joined = []
    for group in groups.values():
        tree = shapely.STRtree([each.geometry for each in group])
        merged = shapely.line_merge(shapely.multilinestrings(np.array([each.geometry for each in group])))
        for line in shapely.get_parts(merged):
            source = group[int(tree.nearest(line.interpolate(0.5, normalized=True)))]
            joined.append(replace(source, geometry=line.simplify(tolerance)))
    return joined


def _thin_out(
    pieces: Sequence[Piece], apart: float, shortest: float, needed: Geometry
) -> tuple[list[Piece], list[Piece]]:
    """The lines that are kept, and those that are not. `needed` is where a line must be kept, if it passes."""
    taken: set[complex] = set()  # the cells of a grid that are near a line that was kept
    kept, dropped = [], []
    for piece in sorted(pieces, key=lambda each: _turn_to_be_laid(each, apart)):
        shares = np.linspace(0, 1, int(5 * piece.geometry.length / apart) + 2)
        points = shapely.get_coordinates(shapely.line_interpolate_point([piece.geometry], shares, normalized=True))
        cells = (points // (apart / 2.5) @ (1, 1j)).tolist()
        free = sum(cell not in taken for cell in cells) / len(cells)
        if (
            _is_link(piece, free, apart)
            or _opens_up_ground(piece, free, apart, shortest)
            or (piece.terrain != "track" and needed.intersects(piece.geometry))
        ):
            kept.append(piece)
            taken.update(cell + step for cell in set(cells) for step in _AROUND)
        else:
            dropped.append(piece)
    return kept, dropped


def _turn_to_be_laid(piece: Piece, apart: float) -> tuple[bool, float]:
    """Wide and long lines come first, and tracks last."""
    importance = (piece.width or 0) ** 1.5 * min(piece.geometry.length, 8 * apart) ** 0.5
    return piece.terrain == "track", -importance


def _is_link(piece: Piece, free: float, apart: float) -> bool:
    """Whether a main road or railway needs this stretch. `free` is the share of it that is clear of those laid."""
    is_main_road = piece.terrain == "road" and (piece.width or 0) >= 7 and not piece.tag.endswith("_link")
    return (is_main_road or piece.terrain == "railway") and (free > 0.2 or piece.geometry.length < 2 * apart)


def _opens_up_ground(piece: Piece, free: float, apart: float, shortest: float) -> bool:
    """Whether a line is worth its model. One that is really no wider than a pencil line on the table must do more."""
    is_slight = piece.terrain in WAYS and (piece.width or 0) < min(apart / 20, 5)
    if is_slight:
        return free > 0.7 and free * piece.geometry.length > shortest * 2
    return free > 0.4 and free * piece.geometry.length > shortest / 2


def _reconnect(kept: Sequence[Piece], dropped: Sequence[Piece], near: float, far: float) -> Iterator[Piece]:
    """The kept ways, each carried on to another within `far` if it ended within `near` of one, or of a dropped one."""
    lines = shapely.STRtree([each.geometry for each in kept])
    gone = shapely.STRtree([each.geometry for each in dropped])
    for number, piece in enumerate(kept):
        points = shapely.get_coordinates(piece.geometry)
        for _end in range(2):
            points = points[::-1]
            end = shapely.Point(points[-1])
            others = [
                kept[n].geometry
                for n in lines.query(end, "dwithin", far)
                if n != number and (kept[n].terrain == "railway") == (piece.terrain == "railway")
            ]
            nearest = min(others, key=end.distance, default=None)
            if not nearest or end.distance(nearest) <= near / 50:
                continue
            if end.distance(nearest) < near or len(gone.query(end, "dwithin", near)):
                _start, junction = shapely.get_coordinates(shapely.shortest_line(end, nearest))
                points = np.vstack([points, junction])
        yield replace(piece, geometry=shapely.LineString(points))


def _wet_stretches(ways: Sequence[Piece], waters: Sequence[Piece], centimetre: float) -> Iterator[Piece]:
    """Each stretch of a way that is over water, as wide as its bridge would be."""
    wet = shapely.union_all([each.geometry.buffer(each.half_width + 0.4 * centimetre) for each in waters])
    for way in ways:
        if wet.intersects(way.geometry):
            stretches = shapely.get_parts(shapely.line_merge(way.geometry & wet))
            yield from (Piece("bridge", each, (way.width or 0) * 1.15) for each in stretches if each.length)


def _bridges(
    stretches: Iterable[Piece], waters: Sequence[Piece], crossings: Sequence[Piece], centimetre: float
) -> tuple[list[Piece], set[Piece]]:
    """One crossing for each wet stretch, and those of the map's `crossings` that they take the place of.

    It is like the real one there, or else a new bridge if the way goes straight over.
    """
    middles = shapely.union_all([each.geometry for each in waters if each.is_line])
    tree = shapely.STRtree([each.geometry for each in crossings])
    bridges, replaced = [], set()
    for stretch in stretches:
        line, width = stretch.geometry, stretch.width or 0
        near = [crossings[n] for n in tree.query(line, "dwithin", max(centimetre, width / 2))]
        near.sort(key=lambda each: each.geometry.distance(line))
        if any(not each.is_line and each.geometry.buffer(0.4 * centimetre).covers(line) for each in near):
            continue  # the outline of a bridge, which is long enough
        if near:
            drawn = [each for each in near if each.is_line and not each.way]  # apart from the way that it carries
            replaced.update(drawn)
            longest = max([line, *(each.geometry for each in drawn)], key=lambda each: each.length)
            width = max([width, *(each.width or 0 for each in drawn)])
            real = (drawn or near)[0]
            bridges.append(Piece(real.terrain, longest, width, real.name))
        elif line.crosses(middles) and line.length < 8 * centimetre:
            bridges.append(replace(stretch, is_invented=True))
    # Two ways may share a drawn bridge, which is then as wide as the wider needs.
    widest = {each.geometry: each for each in sorted(bridges, key=lambda each: each.width or 0)}
    return list(widest.values()), replaced


def playable_lines(
    lines: Sequence[Piece], areas: Sequence[Piece], playable: float, centimetre: float, skipped: Skipped
) -> list[Piece]:
    """The lines joined, thinned out and widened, with their bridges. `areas` may hold water that needs one."""
    unit = playable * centimetre
    crossings = [each for each in lines if each.way]
    lines = _join_ends([replace(each, terrain=each.way or each.terrain) for each in lines], 0.25 * unit)
    ways = _widen(_ways(lines, crossings, unit, skipped), unit)
    streams = _widen(_streams(lines, unit, skipped), unit)
    waters = [*streams, *(each for each in areas if each.terrain in WATERS)]
    drawn = [each for each in (*lines, *areas) if each.terrain in _CROSSINGS]
    bridges, replaced = _bridges(_wet_stretches(ways, waters, unit), waters, [*crossings, *drawn], unit)
    others = _widen(_barriers([each for each in lines if each not in replaced], unit, skipped), unit)
    return [*ways, *streams, *others, *bridges]


def _is_way(piece: Piece) -> bool:
    """Whether it competes with the roads for room. A causeway must not crowd out the road that it carries."""
    return piece.terrain in WAYS and not piece.is_under_a_way


def _ways(lines: Sequence[Piece], crossings: Sequence[Piece], unit: float, skipped: Skipped) -> list[Piece]:
    """The roads, tracks and railways that are kept."""
    middles = shapely.MultiPoint([each.geometry.interpolate(0.5, normalized=True) for each in crossings])
    ways = [each for each in lines if _is_way(each)]
    kept, dropped = _thin_out(ways, _APART * unit, _SHORTEST * unit, middles.buffer(0.3 * unit))
    _count_dropped(dropped, unit, skipped)
    return list(_reconnect(kept, dropped, 0.5 * unit, 1.5 * _APART * unit))


def _barriers(lines: Sequence[Piece], unit: float, skipped: Skipped) -> list[Piece]:
    """The hedges, walls and other such lines that are kept."""
    barriers = [each for each in lines if not _is_way(each) and each.terrain not in WATERS]
    kept, dropped = _thin_out(barriers, _APART * unit / 2.5, _SHORTEST * unit, NOWHERE)
    _count_dropped(dropped, unit, skipped)
    return kept


def _count_dropped(dropped: Iterable[Piece], unit: float, skipped: Skipped) -> None:
    for each in dropped:
        reason = "crowded" if each.geometry.length > _SHORTEST * unit else "speck"
        skipped[reason, each.tag] += 1


def _streams(lines: Sequence[Piece], unit: float, skipped: Skipped) -> list[Piece]:
    """The streams that are kept. One is dropped only with all that it flows into, so that none is left with a gap."""
    streams = [each for each in lines if each.terrain in WATERS]
    systems = shapely.get_parts(shapely.union_all([each.geometry.buffer(unit / 2, quad_segs=2) for each in streams]))
    short = shapely.union_all([each for each in systems if each.length < 2 * _SHORTEST * unit])
    skipped.update(("speck", each.tag) for each in streams if short.intersects(each.geometry))
    return [each for each in streams if not short.intersects(each.geometry)]


def _widen(pieces: Iterable[Piece], unit: float) -> list[Piece]:
    return [replace(each, width=round(max(each.width or 0, _WIDTHS.get(each.terrain, 0) * unit), 2)) for each in pieces]


def run_off_the_edge(piece: Piece, table: Geometry, reach: float) -> Piece:
    """The piece, carried on if it is a road or stream that heads for the edge and stops within `reach` of it."""
    points = shapely.get_coordinates(piece.geometry)
    if piece.terrain in (*WAYS, *WATERS) and piece.is_line:
        for _end in range(2):
            points = points[::-1]
            onward = ahead(tuple(points[-1]), bearing(tuple(points[-2]), tuple(points[-1])), reach)
            if shapely.contains_xy(table, *points[-1]) and not shapely.contains_xy(table, *onward):
                points = np.vstack([points, onward])
        return replace(piece, geometry=shapely.LineString(points))
    return piece
