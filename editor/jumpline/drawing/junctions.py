"""The edge and body of a road or a water where it meets others. They look the same whichever lies on top."""

from __future__ import annotations

import math
from functools import cached_property

import numpy as np
import shapely

from jumpline.drawing.colours import mix_colours
from jumpline.drawing.marks import Ink, Mark
from jumpline.drawing.network import Joined, Meeting
from jumpline.drawing.paths import path_of, strokes
from jumpline.drawing.style import Look
from jumpline.model.geometry import NOWHERE, Geometry, grow_box, is_dense, polygons_in, rough

_LAP = 0.8  # grains
_SHADES = 10  # from a stream's colour to its river's


def _areas(geometry: Geometry) -> Geometry:
    return shapely.MultiPolygon(polygons_in(geometry))


def lines_in(geometry: Geometry) -> list[shapely.LineString]:
    """The lines of a geometry, with those that run on from each other made one."""
    lines = [each for each in shapely.get_parts(geometry) if each.geom_type == "LineString" and each.length]
    return list(shapely.get_parts(shapely.line_merge(shapely.MultiLineString(lines), directed=True)))


class Junctions:
    """The marks of one shape that depend on its neighbours."""

    def __init__(self, joined: Joined, look: Look, grain: float) -> None:
        self._joined, self._look, self._grain = joined, look, grain
        self._area = joined.course.area
        self._like = [(each, self._near(each)) for each in joined.meeting(look.role)]

    def _near(self, meeting: Meeting) -> Geometry:
        """As much of a neighbour as matters here."""
        area = meeting.course.area
        if is_dense(area):
            area = rough(_areas(area & shapely.box(*grow_box(self._area.bounds, 30 * self._grain))), self._grain / 4)
        return area

    @cached_property
    def others(self) -> Geometry:
        """The ground of all that it joins."""
        return shapely.union_all([area for _meeting, area in self._like]) if self._like else NOWHERE

    @cached_property
    def own(self) -> Geometry:
        """Its ground, less what it leaves to greater neighbours."""
        greater = [area for meeting, area in self._like if meeting.takes_over]
        return _areas(self._area - shapely.union_all(greater)) if greater else self._area

    def edge(self, pen_width: float) -> Mark:
        """Its casing or its banks, which are open wherever it joins another."""
        look, area = self._look, self._area
        if look.edge_dashes or is_dense(area):
            lines = lines_in(area.boundary - self.others.buffer(self._grain / 20, quad_segs=1))
            return Ink(path_of(shapely.MultiLineString(lines)), None, look.edge, pen_width, look.edge_dashes)
        opening = self.others.buffer(self._grain / 50, quad_segs=1) | (
            area & self.others.buffer(self._grain, quad_segs=2)
        )
        return Ink(path_of(_areas(area.buffer(pen_width / 2, quad_segs=4) - opening)), look.edge)

    def body(self) -> list[Mark]:
        fill = self._look.fill
        greater = [(meeting.look, area) for meeting, area in self._like if meeting.takes_over]
        if not greater or is_dense(self._area):
            return [Ink(path_of(self.own), fill)]
        unlike = sorted((each for each in greater if each[0].fill != fill), key=lambda each: each[0].rank)
        body = self.own
        if alike := [area for look, area in greater if look.fill == fill]:  # it laps over them, to hide the seam
            lap = shapely.union_all(alike) & body.buffer(_LAP * self._grain, quad_segs=2)
            body = _areas((body | _areas(lap)) - shapely.union_all([NOWHERE, *(area for _look, area in unlike)]))
        return [Ink(path_of(body), fill), *(mark for each in unlike for mark in self._mouth(body, *each))]

    def _mouth(self, body: Geometry, look: Look, area: Geometry) -> list[Mark]:
        """Its colour shades into that of a greater neighbour, and laps over the seam between them."""
        lap, width = _LAP * self._grain, self._joined.course.width
        length = max(width * (1.5 if look.role == "water" else 0.5), lap)
        area = _areas(area & self._area.buffer(length + 2 * lap, quad_segs=2))
        marks: list[Mark] = []
        if width:
            for share in np.linspace(0, 1, _SHADES + 1)[1:-1]:
                part = body & area.buffer(lap + length * (1 - share), quad_segs=4)
                marks.append(Ink(path_of(_areas(part)), mix_colours(self._look.fill, look.fill, share)))
        lip = (body | area) & area.buffer(lap, quad_segs=2) & self._area.buffer(lap, quad_segs=2)
        if look.texture:
            lip -= area.buffer(-lap, quad_segs=2)
        return [*marks, Ink(path_of(_areas(lip)), look.fill)]

    def parapets(self) -> list[Mark]:
        """Short walls where a way passes over a stream."""
        return [mark for span in self.spans() for mark in self._walls(span)]

    def spans(self) -> list[shapely.LineString]:
        """The stretches of a way that pass over a stream with no bridge or ford. Over deep water it needs a bridge."""
        waters = [
            each for each in self._joined.meeting("water") if each.course.width and not (each.is_above or each.is_deep)
        ]
        if self._look.role != "way" or not waters or is_dense(self._area):
            return []
        grain, spine = self._grain, self._joined.course.spine
        water = shapely.union_all([self._near(each) for each in waters])
        crossings = shapely.GeometryCollection([each.course.area for each in self._joined.meeting("crossing")])
        longest = 3 * max(each.course.width for each in waters) + 8 * grain
        spans = []
        for span in lines_in(spine & water.buffer(2.5 * grain, quad_segs=2)) if spine else ():
            passes_over = span.intersects(water) and not shapely.intersects(span, spine.boundary)  # type: ignore[union-attr]
            if passes_over and span.length < longest and not span.intersects(crossings):
                spans.append(span)
        return spans

    def _walls(self, span: shapely.LineString) -> list[Mark]:
        marks: list[Mark] = []
        for side in (-1, 1):
            aside = side * (self._joined.course.width / 2 + self._grain)
            for wall in lines_in(span.offset_curve(aside)):
                at = shapely.get_coordinates(wall) @ (1, 1j)
                first, last = (
                    end + 5 * self._grain * np.exp(1j * (np.angle(end - inner) + turn * math.pi / 4))
                    for end, inner, turn in ((at[0], at[1], -side), (at[-1], at[-2], side))
                )
                whole = np.array([first, *at, last])
                line = strokes([np.stack([whole.real, whole.imag], 1)])
                marks.append(Ink(line, line=mix_colours(self._look.edge, "#000000", 0.35), width=2.2 * self._grain))
        return marks
