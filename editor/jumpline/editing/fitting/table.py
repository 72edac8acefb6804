"""The table as it is being laid: what is on it, and what is left in the boxes."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property

import numpy as np
import shapely

from jumpline.editing.fitting.kinds import SOLID
from jumpline.editing.fitting.plane import Line, as_path
from jumpline.editing.fitting.stock import Stock
from jumpline.editing.fitting.wants import Want
from jumpline.model.content import Content
from jumpline.model.entities import Shape
from jumpline.model.entities.base import new_uid
from jumpline.model.geometry import NOWHERE, Bounds, Geometry, Polyline, grow_box
from jumpline.model.stand_ins import bars_the_way


class Table:
    """Lays pieces for a map's shapes, and says what is in the way of the next."""

    def __init__(self, scenario: Content, stock: Stock, wants: list[Want]) -> None:
        self.scenario, self.board, self.stock, self.wants = scenario, scenario.board, stock, wants
        self.cm = self.board.scale / 100  # metres to a centimetre of table
        self.gap = max(self.cm / 50, 0.002)  # between pieces that abut, so that rounding cannot make them overlap
        self.objectives = np.array([complex(*each.at) for each in scenario.objectives], complex)
        self.units = np.array([complex(*at) for unit in scenario.units for at in unit.positions], complex)
        self.main_road: Geometry = NOWHERE
        self._things: list[tuple[Want, Geometry]] = []
        self._boxes = np.zeros((0, 4))

    def lay(self, want: Want, shape: Shape) -> None:
        """Takes a piece from its box, and puts it down for a shape."""
        self.stock.take(shape)
        want.laid.append(shape)
        self._add(want, shape.geometry)

    def lift(self, want: Want) -> None:
        """Puts a shape's pieces back in their boxes."""
        for shape in want.laid:
            self.stock.put_back(shape)
        want.laid, want.marked, want.short = [], [], 0
        staying = [owner is not want for owner, _area in self._things]
        self._things = [each for each in self._things if each[0] is not want]
        self._boxes = self._boxes[np.array(staying, bool)]

    def lift_one(self, want: Want, piece: Shape) -> None:
        """Puts one of a shape's pieces back in its box."""
        self.stock.put_back(piece)
        want.laid = [each for each in want.laid if each is not piece]
        staying = [area is not piece.geometry for _owner, area in self._things]
        self._things = [each for each, stays in zip(self._things, staying, strict=True) if stays]
        self._boxes = self._boxes[np.array(staying, bool)]

    def mark(self, want: Want, line: Line | None = None) -> None:
        """Keeps a shape, or a stretch of it, with no piece."""
        shape = want.shape
        if shape.piece or shape.piece_name:
            shape = replace(shape, piece=None, piece_name="", by_length=False)
        if line is not None:
            drawn = {"outline": Polyline(), "holes": (), "smooth": False}
            shape = replace(shape, uid=new_uid(), path=as_path(line), width=round(want.width, 3), **drawn)  # type: ignore[arg-type]
        want.marked.append(shape)
        if not want.excuse:
            self._add(want, want.area if line is None else shape.geometry)

    def _add(self, want: Want, area: Geometry) -> None:
        if not area.is_empty:
            self._things.append((want, area))
            self._boxes = np.vstack([self._boxes, area.bounds])

    def things_near(self, box: Bounds) -> list[tuple[Want, Geometry]]:
        west, north, east, south = grow_box(box, self.gap)
        wests, norths, easts, souths = self._boxes.T
        near = (wests <= east) & (easts >= west) & (norths <= south) & (souths >= north)
        return [self._things[each] for each in np.flatnonzero(near)]

    def obstacles(self, want: Want, box: Bounds, spare: Callable[[Want], bool] | None = None) -> Geometry:
        """All near a box that a shape's pieces may not overlap, but for the shapes that it may `spare`."""
        areas, footings = [], [each.footing for each in self._bare_ground]
        hills = defaultdict(list)
        for other, area in self.things_near(box):
            if other.is_footing and other.role not in SOLID:
                footings.append(other.footing)
            if spare and spare(other):
                continue
            if _is_in_the_way(other, want):
                areas.append((other, area))
            elif other.role == "relief" and other.laid and self._must_lie_level(want, other):
                hills[other.tier].append(area)
        dry = shapely.union_all(footings)
        solid = [area - dry if _is_marked_water(other) else area for other, area in areas]
        found = shapely.union_all([*solid, *map(self._edge_of, hills.values())])
        shapely.prepare(found)
        return found

    def _must_lie_level(self, want: Want, hill: Want) -> bool:
        """Whether a shape's pieces are rigid, and so lie wholly on a hill or wholly off it."""
        if want.role == "relief" or (hill.shape.secret and not want.shape.secret):
            return False
        return want.role != "barrier" or not any(model.piece.bends for model in self.stock.alike(want.kind))

    def _edge_of(self, hills: list[Geometry]) -> Geometry:
        """A thin band round some pieces of one level. Those that abut make one top."""
        top = shapely.union_all(shapely.buffer(hills, 2 * self.gap, join_style="mitre"))
        return top - top.buffer(-3 * self.gap, join_style="mitre")

    @cached_property
    def _bare_ground(self) -> list[Want]:
        return [each for each in self.wants if each.excuse == "bare" and not each.footing.is_empty]


def _is_marked_water(want: Want) -> bool:
    return bars_the_way(want.kind) and not want.laid


def _is_in_the_way(other: Want, want: Want) -> bool:
    if other.shape.secret and not want.shape.secret:
        return False
    if "relief" in (want.role, other.role):
        if want.role == other.role:
            return want.tier == other.tier
        is_water = other.role == "water" or other.kind.water == "deep"
        return is_water and (other.area & want.area).area < other.area.area / 20
    if other is want or bars_the_way(other.kind):
        return True
    if other.is_footing and other.role not in SOLID:
        return False
    if other.role in ("flat", "strip"):
        # A field may carry a hedge, but a beach that is only marked out may carry anything.
        return bool(other.laid) and (want.role in ("flat", "standing") or (want.role, other.role) == ("house", "strip"))
    return True
