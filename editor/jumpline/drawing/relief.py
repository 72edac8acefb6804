"""Hills and ridges, drawn over all other terrain: soft shading, contours and their levels."""

from __future__ import annotations

from functools import cached_property, lru_cache

import numpy as np
import shapely
from PySide6.QtCore import QRectF

from jumpline.drawing import paths
from jumpline.drawing.marks import Group, Ink, Mark, Text
from jumpline.drawing.patch import Patch
from jumpline.drawing.slopes import COARSE, FINE, FOOT, slope_marks
from jumpline.drawing.style import MapStyle, look_of, style_of
from jumpline.drawing.textures import contour, hachures
from jumpline.model.board import Board
from jumpline.model.contours import Step, steps_of
from jumpline.model.geometry import Bounds, Floats, Geometry, Point, grow_box, polygons_in, rough
from jumpline.model.sizes import Sizes
from jumpline.model.view import View

_WIDEST_SLOPE = 42  # grains, on the upper side of a contour
_LEAST_PIXELS = 24  # a smaller step has its contour alone
_MOST_CORNERS = 4000  # of an outline that is shaded


class _StepMarks:
    """One step's marks. Each part is made when it is first seen."""

    def __init__(self, step: Step, view: View) -> None:
        self.step, self._board, self._style = step, view.board, style_of(view)
        self._look = look_of(view.types[step.shapes[0].type], self._style)
        self._sizes = Sizes.of(view.board)
        self._grain = self._sizes.texture
        self._shadings: dict[int, list[Mark]] = {}
        corners = np.array([each.bounds for each in step.shapes])
        (west, north), (east, south) = corners[:, :2].min(0).tolist(), corners[:, 2:].max(0).tolist()
        self.size = max(east - west, south - north)
        self.largest_shape = float((corners[:, 2:] - corners[:, :2]).max())
        self.bounds = grow_box((west, north, east, south), _WIDEST_SLOPE * FOOT * self._grain + 14 * self._sizes.dot)

    @cached_property
    def _area(self) -> Geometry:
        """The ground that it covers near the board. It goes on past an edge that cuts it, so no slope is there."""
        board, far = self._board, 2 * _WIDEST_SLOPE * self._grain
        area = shapely.union_all(
            [rough(each.as_drawn(self._grain).geometry, self._grain / 8) for each in self.step.shapes]
        )
        near = area & shapely.box(-far, -far, board.width + far, board.height + far)
        return shapely.MultiPolygon(
            polygons_in(shapely.union_all([near, *_beyond_edges(near, board, self._grain, far)]))
        )

    @cached_property
    def _patch(self) -> Patch:
        return Patch(self._area, self._look.fill, self._grain, style=self._style)

    def shading(self, pixels_per_metre: float) -> list[Mark]:
        bands = FINE if self._grain * pixels_per_metre >= 1 else COARSE
        if bands not in self._shadings:
            self._shadings[bands] = self._shade(bands)
        return self._shadings[bands]

    def _shade(self, bands: int) -> list[Mark]:
        if self._style.two_tone or self._area.is_empty:
            return []
        corner = np.array(self._area.bounds[:2])
        at_origin = shapely.transform(self._area, lambda points: (points - corner).round(4))
        return [Group(_shade_area(at_origin, self._grain, self._style, bands), (corner[0], corner[1]))]

    @cached_property
    def contour(self) -> list[Mark]:
        """Its line, with a pale edge that keeps it clear over trees and roofs."""
        if not self.step.level:
            return []
        path, style, width = paths.path_of(self._area), self._style, self._look.edge_width * self._grain
        if shapely.get_num_coordinates(self._area) > 10 * _MOST_CORNERS:  # a wide pen would take minutes
            return [Ink(path, line=style["contour"])]
        return [Ink(path, line=style["contour_edge"], width=2.6 * width), Ink(path, line=style["contour"], width=width)]

    @cached_property
    def sketch(self) -> list[Mark]:
        """Its shapes' outlines as they stand, which is quick."""
        rings = (
            paths.ring(each.outline.array) if each.is_plain else paths.path_of(each.geometry)
            for each in self.step.shapes
        )
        return [Ink(each, line=self._style["contour"], width=-1) for each in rings]

    @cached_property
    def signs(self) -> list[Mark]:
        """A ridge's hachures; or in two tones a hill's ticks that show which way is down."""
        if self._area.is_empty:
            return []
        if not self.step.level:
            return hachures(self._patch)
        return list(contour(self._patch)) if self._style.two_tone else []

    @cached_property
    def level(self) -> list[Mark]:
        if self._area.is_empty or not self.step.level:
            return []
        return _level_number(self.step.level, self._area, self._board, self._sizes.dot, self._style)


@lru_cache(16)  # so that a hill which is being dragged is shaded once
def _shade_area(whole: Geometry, grain: float, style: MapStyle, bands: int) -> list[Mark]:
    area = whole.simplify(grain / 4)
    if shapely.get_num_coordinates(area) > _MOST_CORNERS:
        area = whole.simplify(2 * grain)
    if shapely.get_num_coordinates(area) > _MOST_CORNERS:
        return []
    width = min(0.6 * Patch(area, "", grain).depth, _WIDEST_SLOPE) * grain
    rounding = width / 4  # or each corner of a hill of hexes would cast a blotch
    area = area.buffer(rounding, quad_segs=5).buffer(-2 * rounding, quad_segs=5).buffer(rounding, quad_segs=5)
    return slope_marks(area.simplify(grain / 4), width, style, bands)


def _beyond_edges(area: Geometry, board: Board, slack: float, far: float) -> list[Geometry]:
    """Boxes that carry an area on past each edge of the board that it reaches."""
    west, north, east, south = area.bounds if not area.is_empty else (1e9, 1e9, -1e9, -1e9)
    width, height, boxes = board.width, board.height, []
    edges = (
        (west < slack, ((slack, 0), (slack, height)), (-far, 0)),
        (east > width - slack, ((width - slack, 0), (width - slack, height)), (far, 0)),
        (north < slack, ((0, slack), (width, slack)), (0, -far)),
        (south > height - slack, ((0, height - slack), (width, height - slack)), (0, far)),
    )
    for is_reached, line, outwards in edges:
        for part in shapely.get_parts(area & shapely.LineString(line)) if is_reached else ():
            ends = shapely.get_coordinates(part)
            if part.length > 4 * slack:
                boxes.append(shapely.MultiPoint(np.vstack([ends, ends + outwards])).envelope)
    corners = [(x, y) for x in (0, width) for y in (0, height)]
    held = (shapely.Point(each) for each in corners if shapely.dwithin(area, shapely.Point(each), slack))
    return [*boxes, *(each.buffer(far, cap_style="square") - shapely.box(0, 0, width, height) for each in held)]


def _level_number(level: int, area: Geometry, board: Board, dot: float, style: MapStyle) -> list[Mark]:
    """A hill's level, on the south-east of its border, where stacked hills line their numbers up."""
    rings = shapely.get_rings(shapely.get_parts(shapely.segmentize(area, 60 * dot)))
    # The middles of its sides, since a grid's crosses stand on the corners.
    border: Floats = np.vstack([(each[1:] + each[:-1]) / 2 for each in map(shapely.get_coordinates, rings)])
    shows = border[(border > 12 * dot).all(1) & (border < (board.width - 12 * dot, board.height - 12 * dot)).all(1)]
    if not len(shows):
        return []
    x, y = shows[(shows @ (0.5, 1)).argmax()]
    return [level_figure(level, (x, y), dot, style)]


def level_figure(level: int, at: Point, dot: float, style: MapStyle) -> Mark:
    """A hill's level, as the map and its key write it."""
    return Text(str(level), at, 12 * dot, "italic", style["level"], halo=True, cleared=style.two_tone)


class ReliefArtist:
    """Draws relief, and keeps the marks of each step from one drawing to the next."""

    def __init__(self, *, with_levels: bool = True) -> None:
        self._with_levels = with_levels
        self._kept: dict[tuple[int, ...], _StepMarks] = {}
        self._made_for: object = None
        self._steps: list[Step] = []

    def marks(self, view: View, window: QRectF, pixels_per_metre: float, sketched_below: float) -> list[Mark]:
        """What shows in `window`. With no pixels, it is the contours alone. Steps of smaller shapes are sketched."""
        made_for = (view.board, view.style, view.terrain_types)
        if made_for != self._made_for or steps_of(view) is not self._steps:
            kept = self._kept if made_for == self._made_for else {}
            self._made_for, self._steps = made_for, steps_of(view)
            self._kept = {step.key: kept.get(step.key) or _StepMarks(step, view) for step in self._steps}
        near = [each for each in self._kept.values() if _shows_in(each.bounds, window)]
        seen = [each for each in near if each.largest_shape >= sketched_below]
        large = [each for each in seen if each.size * pixels_per_metre >= _LEAST_PIXELS]
        return [
            *(mark for each in large for mark in each.shading(pixels_per_metre)),
            *(mark for each in near if each.largest_shape < sketched_below for mark in each.sketch),
            *(mark for each in seen for mark in each.contour),
            *(mark for each in large for mark in each.signs),
            *(mark for each in large if self._with_levels for mark in each.level),
        ]


def _shows_in(bounds: Bounds, window: QRectF) -> bool:
    west, north, east, south = bounds
    return west <= window.right() and east >= window.left() and north <= window.bottom() and south >= window.top()


def changed_relief(old: View, new: View) -> list[Bounds]:
    """The parts of the map whose relief looks different in two versions of it."""
    before, after = ({step.key: step for step in steps_of(view)} for view in (old, new))
    gone, came = before.keys() - after.keys(), after.keys() - before.keys()
    return [
        *(_StepMarks(before[key], old).bounds for key in gone),
        *(_StepMarks(after[key], new).bounds for key in came),
    ]
