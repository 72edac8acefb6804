"""The questions about sight."""

from collections.abc import Sequence
from typing import NamedTuple

import shapely

from jumpline.model.geometry import DIGITS, Point
from jumpline.model.view import Played, View
from jumpline.model.viewpoint import Viewpoint
from jumpline.questions.answers import Answer
from jumpline.questions.asker import Asker
from jumpline.rules.play.table import as_it_stands
from jumpline.rules.sight.lines import Sightline, judge_line
from jumpline.rules.sight.outline import seen_area
from jumpline.rules.sight.viewpoints import refuse_off_the_board, shade_at, with_unplaced_units

_GRID = 0.001  # metres, to which an area's points are rounded


class LinesResult(NamedTuple):
    data: Answer
    lines: list[Sightline]


class AreaResult(NamedTuple):
    data: Answer
    table: View


def ask_sight_lines(view: Played, _asker: Asker, start: Point, ends: Sequence[Point]) -> LinesResult:
    """Judge the line from one point to each of the others."""
    for point in (start, *ends):
        refuse_off_the_board(view.board, point)
    lines = [judge_line(view, start, end) for end in ends]
    return LinesResult({"lines": [_describe_line(line) for line in lines]}, lines)


def _describe_line(line: Sightline) -> Answer:
    blocked_by = None if line.seen else line.block.name.lower()
    return {"seen": line.seen, "blocked_by": blocked_by, "distance": round(line.distance, DIGITS)}


def ask_ground_seen(view: Played, _asker: Asker, viewpoint: Viewpoint) -> AreaResult:
    """Find the ground that is seen from a point, or by a unit, a zone or a side, as the table now stands."""
    table = with_unplaced_units(as_it_stands(view), view)
    shade = shade_at(table, viewpoint)
    area = shapely.orient_polygons(shapely.set_precision(seen_area(shade), _GRID))
    polygons = [
        [shapely.get_coordinates(ring).round(3).tolist() for ring in shapely.get_rings(polygon)]
        for polygon in shapely.get_parts(area)
        if not polygon.is_empty
    ]
    return AreaResult({"area": {"type": "MultiPolygon", "coordinates": polygons}, "share": shade.share}, table)
