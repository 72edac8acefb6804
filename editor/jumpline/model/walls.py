"""The lines that block sight, as the map shows them."""

from collections.abc import Iterator

import numpy as np
import shapely

from jumpline.model.content import Content
from jumpline.model.entities import Shape
from jumpline.model.geometry import EPSILON, Geometry, polygons_in, rough

_SEEN_THROUGH = ("fence", "wire", "minefield")  # what lies under these still shows
_MOST_STEPS = 400  # at which one covered stretch of a wall is looked at


def find_walls(scenario: Content, finest: float) -> Iterator[Geometry]:
    """Yield the lines round each building, and along the middle of each wall and hedge, less what is painted over.

    So a road across a wall is a gate. Bends and gaps smaller than `finest` may be lost.
    """
    board, types = shapely.box(0, 0, scenario.board.width, scenario.board.height), scenario.types
    hiding = {id for id, kind in types.items() if not kind.relief and (kind.look or id) not in _SEEN_THROUGH}
    shapes = [each for each in scenario.terrain if each.type in hiding or types[each.type].sight_barrier]
    tree = shapely.STRtree([each.geometry for each in shapes])
    for index, shape in enumerate(shapes):
        if not types[shape.type].sight_barrier:
            continue
        over = [shapes[n] for n in sorted(tree.query(shape.geometry, "intersects")) if n > index]
        open_ground = _area_of([each for each in over if not types[each.type].sight_barrier], finest)
        if types[shape.type].sight_barrier == "thin" and shape.path:
            lines = _standing_part(shape, open_ground, board, finest)
        else:
            area = (rough(shape.geometry, finest) & board) - open_ground
            lines = shapely.MultiLineString([each.coords for each in shapely.get_rings(polygons_in(area))])
        # A wall under another wall is kept whole, since a gap between their middles would let sight through.
        solids = _area_of([each for each in over if types[each.type].sight_barrier == "solid"], finest)
        yield from _lines_in(lines if solids.is_empty else lines - solids)


def _area_of(shapes: list[Shape], finest: float) -> Geometry:
    return shapely.union_all([rough(each.geometry, finest) for each in shapes])


def _lines_in(geometry: Geometry) -> list[shapely.LineString]:
    """The lines of a geometry, with those that run on from each other made one."""
    lines = [each for each in shapely.get_parts(geometry) if each.geom_type == "LineString" and each.length > EPSILON]
    return list(shapely.get_parts(shapely.line_merge(shapely.MultiLineString(lines), directed=True)))


def _standing_part(wall: Shape, cover: Geometry, board: Geometry, finest: float) -> Geometry:
    """The middle of a wall on the board, less the stretches whose whole width is covered."""
    half = (wall.width or 0) / 2
    middle: Geometry = shapely.LineString(wall.course.array)
    if not board.covers(middle):
        # One that runs just outside an edge still shows its inner side, so it is moved onto the edge.
        near = shapely.MultiLineString(_lines_in(middle & board.buffer(half * 0.99, join_style="mitre")))
        inside, outside = _lines_in(near & board), _lines_in(near - board)
        alongside = [shapely.get_coordinates(each) for each in outside if each.length > 4 * half]
        moved = [shapely.LineString(each.clip(0, board.bounds[2:])) for each in alongside]
        middle = shapely.MultiLineString([*inside, *moved])
    if cover.is_empty:
        return middle
    kept = _lines_in(middle - cover)
    for stretch in _lines_in(middle & cover):
        points = shapely.get_coordinates(stretch.segmentize(max(finest, stretch.length / _MOST_STEPS)))
        steps = np.stack([points[:-1], points[1:]], 1)
        ways = points[1:] - points[:-1]
        across = ways[:, ::-1] * (1, -1) / np.hypot(*ways.T).clip(EPSILON)[:, None] * half * 0.8
        shows = ~shapely.intersects_xy(cover, steps.mean(1) + across)
        shows |= ~shapely.intersects_xy(cover, steps.mean(1) - across)
        kept += map(shapely.LineString, steps[shows])
    return shapely.MultiLineString(_lines_in(shapely.MultiLineString(kept))).simplify(EPSILON)
