"""What each shape of a map asks of the boxes, and how much it matters."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, TypeAlias

import numpy as np
import shapely

from jumpline.editing.fitting.kinds import LINES, Role, is_sheet, role_of
from jumpline.editing.fitting.plane import Frame, Line, lines_in, middle_lines
from jumpline.editing.fitting.stock import Model, Stock
from jumpline.editing.hex_paths import along_hexes
from jumpline.model.content import Content
from jumpline.model.entities import Label, Shape
from jumpline.model.geometry import NOWHERE, Geometry, Point, polygons_in
from jumpline.model.grid_holds import Hold, hold_of
from jumpline.model.ground import terrain_of
from jumpline.model.hills import hill_levels
from jumpline.model.stand_ins import bars_the_way
from jumpline.model.table_pieces import part_on_board
from jumpline.model.terrain_types import TerrainType
from jumpline.progress import Progress

Excuse: TypeAlias = Literal["off the table", "bare", "hidden"]  # why a shape takes no piece
Hindrance: TypeAlias = Literal["too wide", "too stiff"]  # why pieces that are owned cannot serve
_OUTSKIRTS = 30  # centimetres from a settlement's name
_HEART = 3  # houses: the least that make a settlement, and those of it that come first
_WIDEST = 1.8  # times its piece's width: water that is painted wider is a flood, and no river


@dataclass(eq=False)
class Want:
    """One shape of the original, and what has been laid for it so far."""

    shape: Shape
    order: float  # from the bottom of the map
    kind: TerrainType
    role: Role
    area: Geometry  # as much as is on the table
    hold: Hold | None = None  # on a mat's cells
    lines: list[Line] = field(default_factory=list)  # if it is laid by the length
    objectives: list[complex] = field(default_factory=list)  # that are on it
    units: list[complex] = field(default_factory=list)
    ends: list[complex] = field(default_factory=list)  # of rivers, which rise in it or run into it
    is_near_an_objective: bool = False
    is_landmark: bool = False  # a symbol marks it, as one does a church
    settlement: Label | None = None  # that names the place that a house is in
    standing: int = 0  # of a house at the heart of that place; more, the nearer
    footing: Geometry = NOWHERE  # where it is all that lets men stand, or pass
    is_crossed: bool = False  # by a bridge or a ford
    under: "Want | None" = None  # the hill that a hill stands on
    tier: int = 1  # of a hill, in its stack
    was_stacked: bool = False  # if not, only a stated level can raise it

    excuse: Excuse | None = None
    laid: list[Shape] = field(default_factory=list)  # pieces
    marked: list[Shape] = field(default_factory=list)  # what is kept with no piece
    short: float = 0  # the length that is lacking, or else the share
    hindrance: Hindrance | None = None
    needs: tuple[float, float] | None = None  # the size of piece that a crossing needs

    @cached_property
    def frame(self) -> Frame:
        return Frame.round(self.area)

    @property
    def width(self) -> float:
        """Of something long and thin."""
        return self.shape.width or float(2 * self.area.area / self.area.length)

    @property
    def length(self) -> float:
        return sum(line.length for line in self.lines)

    @property
    def weight(self) -> float:
        """How much more it matters than any other shape of its size."""
        lesser = bool(self.units) + bool(self.ends) + self.is_near_an_objective + 2 * self.is_landmark
        return 1 + 20 * bool(self.objectives) + 2 * (lesser + self.standing)

    @property
    def is_waiting(self) -> bool:
        """Whether it is on the open table, and its turn is still to come."""
        return not (self.excuse or self.laid or self.marked or self.short or self.shape.secret)

    @property
    def is_footing(self) -> bool:
        """Whether much of it is all that lets men stand, as an island is."""
        return bool(self.footing.area > self.area.area / 4)

    @property
    def must_stay(self) -> bool:
        """Whether the game would be another without it, so that it is marked out if there is no piece."""
        is_needed = self.is_crossed or self.is_footing or bool(self.objectives) or self.shape.secret
        is_outlet = bool(self.ends and self.kind.water)
        return is_needed or is_outlet or is_sheet(self.kind) or self.role in ("water", "span")


def wants_of(scenario: Content, stock: Stock, progress: Progress) -> list[Want]:
    """Studies each shape of a map."""
    wants = []
    for order, shape in enumerate(scenario.terrain):
        progress(order / len(scenario.terrain))
        wants.append(_want(scenario, stock, shape, order))
    index = shapely.STRtree([want.area for want in wants])
    _find_who_stands_where(scenario, wants, index)
    _find_landmarks(scenario, wants)
    _find_settlements(scenario, wants)
    _find_footings(scenario, wants, index)
    _stack_hills(scenario, wants, index)
    _cut_clearings(wants, index)
    # Each is joined to the others as they were drawn, since those may get no piece.
    courses = [want for want in wants if want.role in ("water", "way")]
    joined = [[_joined_up(want, line, wants, index, stock) for line in want.lines] for want in courses]
    for want, lines in zip(courses, joined, strict=True):
        want.lines = lines
    return wants


def _want(scenario: Content, stock: Stock, shape: Shape, order: int) -> Want:
    board, kind = scenario.board, scenario.types[shape.type]
    area = shapely.MultiPolygon(polygons_in(part_on_board(shape, board))) if not shape.geometry.is_empty else NOWHERE
    want = Want(shape, order, kind, role_of(kind), area, hold_of(shape, board.cells) if board.cells.on_mat else None)
    models = stock.alike(kind)
    if want.role in ("flat", "standing") and shape.path and any(map(_is_strip, models)):
        want.role = "strip" if want.role == "flat" else "barrier"
    if area.is_empty:
        want.excuse = "off the table"
    elif shape.type == board.ground or (shape.type == "open" and not models):
        want.excuse = "bare"
    elif want.role in LINES and shape.path:
        want.lines = _on_the_table(shapely.LineString(shape.course.array), scenario)
        want.excuse = None if want.lines else "off the table"
    elif want.role in LINES and models and area.length**2 > 20 * area.area:  # long and thin
        is_flood = want.role == "water" and want.width > _WIDEST * max(model.width for model in models)
        want.lines = [] if is_flood else _painted_lines(want, scenario)
    return want


def _is_strip(model: Model) -> bool:
    return model.piece.bends or bool(model.piece.section)


def _on_the_table(line: Line, scenario: Content) -> list[Line]:
    table = shapely.box(0, 0, scenario.board.width, scenario.board.height)
    if table.covers(line):
        return [line] if line.length else []
    return lines_in(line & table)


def _painted_lines(want: Want, scenario: Content) -> list[Line]:
    lines = middle_lines(want.area, want.width)
    if want.hold == "cells":
        paths = [along_hexes(scenario.board.cells, _points(line), "centres") for line in lines]
        lines = [shapely.LineString(path.array) for path in paths if len(path) > 1]
    return [part for line in lines for part in _on_the_table(line, scenario)]


def _points(line: Line) -> list[Point]:
    return [(x, y) for x, y in shapely.get_coordinates(line).tolist()]


def _find_who_stands_where(scenario: Content, wants: list[Want], index: shapely.STRtree) -> None:
    """Someone's ground is the topmost shape under him, and every hill."""
    terrain = terrain_of(scenario)

    def grounds(at: Point) -> list[Want]:
        layer = terrain.layer_at(at)
        top = terrain.shapes[layer - 1] if layer else None
        under = (wants[each] for each in index.query(shapely.Point(at), "intersects"))
        return [want for want in under if want.role == "relief" or want.shape is top]

    for objective in scenario.objectives:
        for want in grounds(objective.at):
            want.objectives.append(complex(*objective.at))
        reach = max(objective.radius, scenario.board.scale / 10)
        for each in index.query(shapely.Point(objective.at), "dwithin", reach):
            wants[each].is_near_an_objective = True
    for at in (at for unit in scenario.units for at in unit.positions):
        for want in grounds(at):
            want.units.append(complex(*at))


def _find_landmarks(scenario: Content, wants: list[Want]) -> None:
    symbols = [each for each in scenario.symbols if not each.secret]
    groups, places = {each.group for each in symbols if each.group}, shapely.MultiPoint([each.at for each in symbols])
    for want in wants:
        want.is_landmark = want.shape.group in groups or (want.role == "house" and want.area.intersects(places))


def _find_settlements(scenario: Content, wants: list[Want]) -> None:
    """A label among houses names a settlement, to which those that are nearest to it belong."""
    labels = [each for each in scenario.labels if not each.secret]
    houses = [want for want in wants if want.role == "house" and not (want.excuse or want.shape.secret)]
    if not (labels and houses):
        return
    gaps = shapely.distance(np.array([[want.area] for want in houses]), shapely.points([each.at for each in labels]))
    owners = np.where(gaps.min(1) < _OUTSKIRTS * scenario.board.scale / 100, gaps.argmin(1), -1)
    for number, label in enumerate(labels):
        own = sorted(np.flatnonzero(owners == number), key=gaps[:, number].__getitem__)
        for place, each in enumerate(own if len(own) >= _HEART else ()):
            houses[each].settlement, houses[each].standing = label, max(_HEART - place, 0)


def _find_footings(scenario: Content, wants: list[Want], index: shapely.STRtree) -> None:
    is_barred = bars_the_way(scenario.types[scenario.board.ground])
    barring = np.array([bars_the_way(want.kind) for want in wants], bool)
    for order, want in enumerate(wants):
        if barring[order] or want.role == "relief" or want.area.is_empty:
            continue
        near = np.sort(index.query(want.area))
        if not (is_barred or barring[near[near < order]].any()):
            continue
        footing = want.area if is_barred else NOWHERE
        for each in near.tolist():
            if each < order and barring[each]:
                footing |= wants[each].area & want.area
            elif wants[each].role != "relief" and each < order:
                footing -= wants[each].area
        for each in near.tolist():
            if each != order and wants[each].role == "span":
                footing -= wants[each].area.buffer(want.shape.width or 0)
        want.footing = shapely.MultiPolygon(polygons_in(footing))


def _stack_hills(scenario: Content, wants: list[Want], index: shapely.STRtree) -> None:
    levels = hill_levels(scenario)
    hills = [want for want in wants if want.role == "relief" and not want.area.is_empty]
    for want in sorted(hills, key=lambda each: -each.area.area):
        lower = [
            other
            for other in (wants[each] for each in np.sort(index.query(want.area)))
            if other.shape.uid in levels
            and other.area.area > want.area.area
            and levels[other.shape.uid] < levels.get(want.shape.uid, np.inf)
            and (other.area & want.area).area > 0.75 * want.area.area
        ]
        if lower:
            want.under = max(lower, key=lambda each: each.tier)
            want.tier, want.was_stacked = want.under.tier + 1, True


def _cut_clearings(wants: list[Want], index: shapely.STRtree) -> None:
    """Bare ground that is drawn over a wood or a field wants no piece on it."""
    for clearing in (want for want in wants if want.excuse == "bare"):
        for want in (wants[each] for each in np.sort(index.query(clearing.area, "intersects"))):
            if want.order < clearing.order and want.role in ("standing", "flat", "house") and not want.excuse:
                rest = shapely.MultiPolygon(polygons_in(want.area - clearing.area))
                want.area, want.excuse = (want.area, "hidden") if rest.is_empty else (rest, None)


def _joined_up(want: Want, line: Line, wants: list[Want], index: shapely.STRtree, stock: Stock) -> Line:
    """A line carried on to the middle of any road or river that it ends at, whose piece may be narrower.

    Where water ends in something else, such as a marsh or a hill, that is told to keep its place.
    """
    points, board = _points(line), stock.board
    for _end in range(2):
        points.reverse()
        x, y = points[-1]
        end = shapely.Point(x, y)
        if min(x, y, board.width - x, board.height - y) < want.width / 2:
            continue
        reach = want.width if want.role == "water" else want.width / 4
        near = [wants[each] for each in np.sort(index.query(end, "dwithin", reach))]
        near = [each for each in near if each is not want and not each.excuse and not each.shape.secret]
        if joined := next((each for each in near if each.role == want.role and each.lines), None):
            link = min((shapely.shortest_line(end, each) for each in joined.lines), key=lambda each: each.length)
            narrowest = min((model.width for model in stock.alike(joined.kind)), default=np.inf)
            if link.length > narrowest / 2 and narrowest < max(joined.width, want.width) and not want.hold:
                points.append(_points(link)[-1])
        elif want.role == "water" and near:
            cause = max(near, key=lambda each: (bool(each.kind.water), each.role == "relief", each.role == "way"))
            if end.distance(cause.area) > min((each.width for each in stock.alike(want.kind)), default=np.inf) / 2:
                x, y = _points(shapely.shortest_line(end, cause.area))[-1]  # or a narrower piece would stop short
                points += [] if want.hold else [(x, y)]
            cause.ends.append(complex(x, y))
            if cause.role == "way":  # a culvert, and so a crossing
                cause.footing |= cause.area & end.buffer(2 * reach + cause.width)
    return shapely.LineString(points) if len(points) > len(line.coords) else line
