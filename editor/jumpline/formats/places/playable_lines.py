"""Roads, streams and hedges at the widths of their models.

Ways of one kind are joined end to end, so that no gap opens at a bend as they widen. The most important are laid first,
and a line that would lie mostly on top of those already laid is left out. A road that then ends in the air is carried
on to the nearest one that was kept. Last, every crossing gets a bridge long enough for the widened water.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

import numpy as np
import shapely

from jumpline.formats.maps.map_data import Skipped
from jumpline.formats.places.meanings import WAYS
from jumpline.formats.places.pieces import Piece
from jumpline.model.geometry import NOWHERE, Geometry, ahead, bearing

# Centimetres on the table.
_WIDTHS = {
    **{"road": 2.6, "sunken_road": 2.6, "causeway": 2.8, "track": 1.6, "railway": 2.0, "runway": 6.0},
    **{"river": 4.0, "stream": 1.6, "ditch": 1.0, "hedge": 0.9, "wall": 0.6, "fence": 0.5, "trench": 1.2},
    **{"cliff": 2.0, "embankment": 2.4},
}
_APART, _SHORTEST = 6.0, 9.0
_WATER = ("river", "stream", "sea", "pond")


def _joined(pieces: Sequence[Piece], tolerance: float) -> list[Piece]:
    groups: dict[tuple[str, str], list[Piece]] = defaultdict(list)
    for each in pieces:
        groups[each.terrain, each.name if each.terrain in _WATER else each.tag].append(each)
    joined = []
    for group in groups.values():
        tree = shapely.STRtree([each.geometry for each in group])
        for line in shapely.get_parts(
            shapely.line_merge(shapely.multilinestrings(np.array([each.geometry for each in group])))
        ):
            source = group[int(tree.nearest(line.interpolate(0.5, normalized=True)))]
            joined.append(replace(source, geometry=line.simplify(tolerance)))
    return joined


def _thinned(
    pieces: Sequence[Piece], apart: float, shortest: float, needed: Geometry
) -> tuple[list[Piece], list[Piece]]:
    """Those that are kept, and those that are not. `needed` is where a line must be kept, if it passes."""
    taken, kept, dropped = set[complex](), list[Piece](), list[Piece]()
    around = [complex(across, down) for across in range(-2, 3) for down in range(-2, 3) if abs(across * down) < 4]
    for piece in sorted(
        pieces,
        key=lambda each: (
            each.terrain == "track",
            -((each.width or 0) ** 1.5) * min(each.geometry.length, 8 * apart) ** 0.5,
        ),
    ):
        points = shapely.get_coordinates(
            shapely.line_interpolate_point(
                [piece.geometry], np.linspace(0, 1, int(5 * piece.geometry.length / apart) + 2), normalized=True
            )
        )
        cells = (points // (apart / 2.5) @ (1, 1j)).tolist()
        free = sum(cell not in taken for cell in cells) / len(cells)
        # A short stretch of a main road is a link in it.
        is_main = piece.terrain == "railway" or (
            piece.terrain == "road" and (piece.width or 0) >= 7 and not piece.tag.endswith("_link")
        )
        # What is really no wider than a pencil line on the table must open up more ground to be worth its model.
        is_slight = piece.terrain in WAYS and (piece.width or 0) < min(apart / 20, 5)
        is_link = is_main and (free > 0.2 or piece.geometry.length < 2 * apart)
        if (
            is_link
            or (
                free > (0.7 if is_slight else 0.4)
                and free * piece.geometry.length > shortest * (2 if is_slight else 0.5)
            )
            or (piece.terrain != "track" and needed.intersects(piece.geometry))
        ):
            kept.append(piece)
            taken.update(cell + step for cell in set(cells) for step in around)
        else:
            dropped.append(piece)
    return kept, dropped


def _reconnected(kept: Sequence[Piece], dropped: Sequence[Piece], near: float, far: float) -> Iterator[Piece]:
    """`near` is within what a line counts as meeting another."""
    lines, gone = (shapely.STRtree([each.geometry for each in some]) for some in (kept, dropped))
    for number, piece in enumerate(kept):
        points = shapely.get_coordinates(piece.geometry)
        for _end in range(2):
            points, end = points[::-1], shapely.Point(points[0])
            others = [
                kept[n].geometry
                for n in lines.query(end, "dwithin", far)
                if n != number and (kept[n].terrain == "railway") == (piece.terrain == "railway")
            ]
            nearest = min(others, key=end.distance, default=None)
            if (
                nearest
                and (end.distance(nearest) < near or len(gone.query(end, "dwithin", near)))
                and end.distance(nearest) > near / 50
            ):
                points = np.vstack([points, shapely.get_coordinates(shapely.shortest_line(end, nearest))[1]])
        yield replace(piece, geometry=shapely.LineString(points))


def _bridges(
    ways: Sequence[Piece], waters: Sequence[Piece], crossings: Sequence[Piece], centimetre: float
) -> Iterator[Piece]:
    wet = shapely.union_all(
        [each.geometry.buffer((each.width or 0) / 2 * each.is_line + 0.4 * centimetre) for each in waters]
    )
    middles = shapely.union_all([each.geometry for each in waters if each.is_line])
    for way in (way for way in ways if wet.intersects(way.geometry)):
        for stretch in shapely.get_parts(shapely.line_merge(way.geometry & wet)):
            real = min(crossings, key=lambda each: each.geometry.distance(stretch), default=None)
            real = real if real and real.geometry.distance(stretch) < centimetre else None
            if stretch.length and (real or (stretch.crosses(middles) and stretch.length < 8 * centimetre)):
                yield Piece(
                    real.terrain if real else "bridge", stretch, (way.width or 0) * 1.15, real.name if real else ""
                )


def playable_lines(
    lines: Sequence[Piece], areas: Sequence[Piece], playable: float, centimetre: float, skipped: Skipped
) -> list[Piece]:
    unit = playable * centimetre
    crossings = [each for each in lines if each.way]
    lines = _joined([replace(each, terrain=each.way or each.terrain) for each in lines], 0.25 * unit)
    spans = shapely.MultiPoint([each.geometry.interpolate(0.5, normalized=True) for each in crossings]).buffer(
        0.3 * unit
    )
    ways, dropped = _thinned([each for each in lines if each.terrain in WAYS], _APART * unit, _SHORTEST * unit, spans)
    ways = list(_reconnected(ways, dropped, 0.5 * unit, 1.5 * _APART * unit))
    rest = [each for each in lines if each.terrain not in (*WAYS, *_WATER)]
    others, crowded = _thinned(rest, _APART * unit / 2.5, _SHORTEST * unit, NOWHERE)
    skipped.update(
        ("crowded" if each.geometry.length > _SHORTEST * unit else "speck", each.tag) for each in (*dropped, *crowded)
    )
    # A stream is dropped only with all that it flows into, so that none is left with a gap.
    streams = [each for each in lines if each.terrain in _WATER]
    systems = shapely.get_parts(shapely.union_all([each.geometry.buffer(unit / 2, quad_segs=2) for each in streams]))
    short = shapely.union_all([each for each in systems if each.length < 2 * _SHORTEST * unit])
    skipped.update(("speck", each.tag) for each in streams if short.intersects(each.geometry))
    streams = [each for each in streams if not short.intersects(each.geometry)]

    def widened(pieces: Iterable[Piece]) -> list[Piece]:
        return [
            replace(each, width=round(max(each.width or 0, _WIDTHS.get(each.terrain, 0) * unit), 2)) for each in pieces
        ]

    ways, streams = widened(ways), widened(streams)
    waters = [*streams, *(each for each in areas if each.terrain in _WATER)]
    return [*ways, *streams, *widened(others), *_bridges(ways, waters, crossings, unit)]


def run_off_the_edge(piece: Piece, table: Geometry, reach: float) -> Piece:
    """A road or stream that heads for the edge and stops within `reach` of it is carried on."""
    points = shapely.get_coordinates(piece.geometry)
    if piece.terrain in (*WAYS, *_WATER) and piece.is_line:
        for _end in range(2):
            points = points[::-1]
            onward = ahead(tuple(points[-1]), bearing(tuple(points[-2]), tuple(points[-1])), reach)
            if shapely.contains_xy(table, *points[-1]) and not shapely.contains_xy(table, *onward):
                points = np.vstack([points, onward])
        return replace(piece, geometry=shapely.LineString(points))
    return piece
