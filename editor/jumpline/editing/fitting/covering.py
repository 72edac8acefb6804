"""Finds the best place for one more piece on an area.

Places are tried on a lattice along the area's own axis, in its corners, and against the pieces that it already has; on
a mat, at the middles of its cells. Each is rated by how much of the piece falls on the area, read from a raster, by who
would stand on it, and by how near it is to where it is wanted. The best few that overlap nothing are rated exactly.
"""

import cmath
import math
from collections.abc import Callable
from functools import cached_property

import numpy as np
import shapely

from jumpline.editing.fitting.kinds import role_of
from jumpline.editing.fitting.plane import Spots, as_pairs, as_spots, lattice, onto_the_table, places_of
from jumpline.editing.fitting.stock import Model
from jumpline.editing.fitting.table import Table
from jumpline.editing.fitting.wants import Want
from jumpline.model.crossings import drawn_as
from jumpline.model.geometry import Floats, Geometry, Ints, grow_box
from jumpline.model.stand_ins import bars_the_way

_RASTER, _LATTICE = 64, 18  # steps along an area
_BATCH, _FINALISTS = 150, 8
_OBJECTIVE, _UNIT = 3.0, 0.35  # what it is worth to keep the ground under one, beside a piece that fits perfectly
_MOST_UNITS = 24
_ROUND_ABOUT = np.exp(1j * np.arange(12) * math.tau / 12)
_CORNERS = np.array([1 + 1j, 1 - 1j, -1 + 1j, -1 - 1j, 1, -1, 1j, -1j])


def is_single(want: Want) -> bool:
    """Whether it is one building, which one piece stands for, whatever its size."""
    return want.role == "house" and drawn_as(want.kind) != "town"


class Cover:
    """The pieces on one area."""

    def __init__(self, table: Table, want: Want, focus: complex | None = None) -> None:
        self.table, self.want, self.frame = table, want, want.frame
        self.covered = 0.0  # of its area
        self.is_filling = False  # there are pieces for most of it, so they are packed from its edge inwards
        self.places: list[tuple[Model, complex, float]] = []
        self.base: list[Cover] = []  # of the hill that it stands on
        self.focus = next(iter(want.objectives), focus)

    @cached_property
    def _raster(self) -> Floats:
        steps = (np.arange(_RASTER) + 0.5) / _RASTER - 0.5
        spots = self.frame.place(np.add.outer(steps * self.frame.length, 1j * steps * self.frame.width))
        shapely.prepare(self.want.area)
        return np.pad(shapely.contains_xy(self.want.area, spots.real, spots.imag), 1).astype(float)

    @cached_property
    def _middle(self) -> complex:
        area = self.want.area
        return complex(*(area.centroid if area.contains(area.centroid) else area.representative_point()).coords[0])

    def add(self, model: Model) -> bool:
        """Lays one piece, if there is a place where it does good."""
        want = self.want
        centres, turns, merits = self._rated(model)
        best = self._best(model, centres, turns, merits, None)
        is_felt = want.role == role_of(model.kind) == "flat" and not bars_the_way(want.kind)
        if is_felt and (best is None or best[1] < 0.75 * min(model.area, want.area.area)):
            # A field can carry a hedge or a house, where there is no room between them.
            under = self._best(model, centres, turns, merits, lambda other: other.role in ("barrier", "house"))
            best = under if under and (best is None or under[1] > 1.25 * best[1]) else best
        if want.role != "relief" and not self.places and not self._holds_an_objective(model, centres, turns, best):
            # It is better propped up on a hill's edge than taken from under its objective.
            propped = self._best(model, centres, turns, merits, lambda other: other.role == "relief")
            best = propped if self._holds_an_objective(model, centres, turns, propped) else best
        if best is None:
            return False
        number, gain = best
        centre, turn = complex(centres[number]), float(turns[number])
        self.table.lay(want, self.table.stock.shape_of(model, centre, turn))
        self.places.append((model, centre, turn))
        self.covered += model.area if want.role == "house" else gain
        return True

    def _holds_an_objective(self, model: Model, centres: Spots, turns: Floats, best: tuple[int, float] | None) -> bool:
        """Whether a piece at the best place lies under one of the area's objectives, or the area has none."""
        if best is None or not self.want.objectives:
            return not self.want.objectives
        local = (np.array(self.want.objectives) - centres[best[0]]) / cmath.rect(1, turns[best[0]])
        return bool(shapely.intersects_xy(model.body, local.real, local.imag).any())

    def _rated(self, model: Model) -> tuple[Spots, Floats, Floats]:
        """Places for a piece, the best first: centres, turns, and merits apart from what they cover."""
        found = []
        for turn, cost in self._turns(model):
            tried, costs = self._centres(model, turn)
            moved = onto_the_table(tried, model.ring * cmath.rect(1, turn), self.table.board)
            if len(moved):
                is_off_grid = (np.abs(moved - tried) > self.table.gap) & bool(self.want.hold)
                will_do = ~is_off_grid | (self.want.role == "house" or bool(self.want.objectives))
                merits = -(costs + cost + 0.6 * is_off_grid)
                found.append((moved[will_do], np.full(will_do.sum(), turn), merits[will_do]))
        if not any(len(centres) for centres, _turns, _merits in found):
            return np.zeros(0, complex), np.zeros(0), np.zeros(0)
        centres, turns, merits = (np.concatenate(each) for each in zip(*found, strict=True))
        spins = np.exp(1j * turns)[:, None]
        merits = merits + self._standing(model, centres, spins) + self._nearness(model, centres)
        local = (centres[:, None] + model.samples * spins - self.frame.centre) / cmath.rect(1, self.frame.turn)
        columns, rows = (
            (each * _RASTER + _RASTER / 2 + 1).clip(0, _RASTER + 1).astype(int)
            for each in (local.real / self.frame.length, local.imag / self.frame.width)
        )
        shares = (self._raster[columns, rows].mean(1) * max(model.area / self.want.area.area, 1)).clip(max=1)
        order = np.argsort(-(shares + merits).round(9), kind="stable")
        order = order[(shares[order] >= 0.8 * self._least_share()) | (merits[order] > _OBJECTIVE / 2)]
        return centres[order], turns[order], merits[order]

    def _least_share(self) -> float:
        """How much of a piece must fall on the area. A house may be pushed right off its plot, by a wider road."""
        if self.places:
            return 0.5 if self.want.role != "house" else 0.3 if is_single(self.want) else 0.08
        return 0 if self.want.role == "house" else 0.1 if self.base else 0.3

    def _turns(self, model: Model) -> list[tuple[float, float]]:
        """Turns to try, each with what it costs."""
        axis, is_drawn = self.frame.turn, bool(model.piece.outline)
        if self.want.hold:
            return [(n * math.pi / 6, 0.01 * (n % 3 > 0)) for n in range(12 if is_drawn else 6)]
        turns = [(axis, 0), (axis + math.pi / 2, 0.03)]
        if self.want.role != "house" and model.area < 0.9 * model.length * model.width:
            turns += [(axis + math.pi / 4, 0.03), (axis - math.pi / 4, 0.03)]
        turns += [(turn, 0.02) for cover in self.base for _model, _centre, turn in cover.places[:2]]
        return turns + [(turn + math.pi, cost) for turn, cost in turns if is_drawn]

    def _centres(self, model: Model, turn: float) -> tuple[Spots, Floats]:
        """Centres to try, each with what it costs."""
        frame, is_house = self.frame, self.want.role == "house"
        reach = model.length * (0.5 if not is_house else 1.2 if self.places else 2.4)
        length, width = frame.length + reach, frame.width + reach
        step = max(model.width / 6, math.sqrt(length * width) / _LATTICE, length / (4 * _LATTICE))
        half = np.abs(as_pairs(model.ring * cmath.rect(1, turn - frame.turn))).max(0)
        corners = _CORNERS.real * (frame.length / 2 - half[0]) + 1j * _CORNERS.imag * (frame.width / 2 - half[1])
        free = [frame.place(np.r_[lattice(length, width, step), corners]), np.array([self._middle])]
        for at in (*self.want.objectives[:3], *self.want.ends[:2]):
            free.append(at + lattice(model.length, model.length, model.length / 8))
        for below, at, _turn in (place for cover in self.base for place in cover.places[:4]):
            free.append(at + lattice(below.length / 2, below.length / 2, below.length / 16))
        street = self.table.cm if is_house else self.table.gap
        for other, at, laid_turn in self.places[-4:]:
            half = np.abs(as_pairs(model.ring * cmath.rect(1, turn - laid_turn))).max(0) + street
            ways = np.r_[_ROUND_ABOUT, 1.05 * _ROUND_ABOUT, _CORNERS]
            beside = ways.real * (half[0] + other.length / 2) + 1j * ways.imag * (half[1] + other.width / 2)
            free.append(at + beside * cmath.rect(1, laid_turn))
        spots = np.concatenate(free)
        return self._on_the_mat(spots) if self.want.hold else (spots, np.zeros(len(spots)))

    def _on_the_mat(self, spots: Spots) -> tuple[Spots, Floats]:
        """The middles of the cells that hold some points. Several houses share a cell, so they may stand anywhere."""
        grid = self.table.board.cells
        x, y = grid.centres(*grid.cells_at(spots.real, spots.imag))
        middles = np.unique((x + 1j * y).round(6))
        others = spots if self.want.role == "house" else spots[:0]
        return np.r_[middles, others], np.r_[np.zeros(len(middles)), np.full(len(others), 0.5)]

    def _standing(self, model: Model, centres: Spots, spins: Spots) -> Floats:
        """What is gained by lying under those who stood on the area, and lost by lying under anyone else."""
        want, merits = self.want, np.zeros(len(centres))
        reach = self.frame.length / 2 + 2 * model.length
        is_round = model.area < 0.9 * model.length * model.width
        for everyone, own, worth in (
            (self.table.objectives, want.objectives, _OBJECTIVE),
            (np.array(want.ends, complex), want.ends, _OBJECTIVE / 3),
            (self.table.units, want.units, _OBJECTIVE if bars_the_way(want.kind) else _UNIT),
        ):
            near = everyone[np.abs(everyone - self.frame.centre) < reach]
            near = near[:: len(near) // _MOST_UNITS + 1]
            if not len(near):
                continue
            local = (near - centres[:, None]) / spins
            x, y = np.abs(local.real) / model.length * 2, np.abs(local.imag) / model.width * 2
            depth = np.hypot(x, y) if is_round else np.maximum(x, y)
            is_own = np.isin(near, own)
            is_other = ~shapely.intersects_xy(want.area, near.real, near.imag)
            gained, lost = (depth[:, is_own] < 0.93).sum(1), (depth[:, is_other] < 1.05).sum(1)
            merits += worth * (np.sqrt(gained) - 0.5 * np.sqrt(lost))
        return merits

    def _nearness(self, model: Model, centres: Spots) -> Floats:
        if is_single(self.want) and not self.places and not self.is_filling:
            return np.asarray(-0.8 * np.abs(centres - self.frame.centre) / model.length)
        size = max(self.frame.length, model.length)
        if self.is_filling and not self.places and self.focus is None:
            return np.asarray(0.1 * np.abs(centres - self.frame.centre) / size)
        near = self.places[0][1] if self.places else self._middle if self.focus is None else self.focus
        return np.asarray(-0.2 * np.abs(centres - near) / size)

    def _best(
        self, model: Model, centres: Spots, turns: Floats, merits: Floats, spare: Callable[[Want], bool] | None
    ) -> tuple[int, float] | None:
        """The number of the best place that is free, and how much of the area the piece covers there."""
        numbers, bodies = self._free(model, centres, turns, spare)
        gains = shapely.area(shapely.intersection(bodies, self.want.area))
        shares = gains / min(model.area, self.want.area.area)
        will_do = (shares >= self._least_share()) | (merits[numbers] > _OBJECTIVE / 2)
        if not will_do.any():
            return None
        best = int(np.where(will_do, shares + merits[numbers], -np.inf).round(9).argmax())
        return int(numbers[best]), float(gains[best])

    def _free(
        self, model: Model, centres: Spots, turns: Floats, spare: Callable[[Want], bool] | None
    ) -> tuple[Ints, list[Geometry]]:
        """The first few places at which a piece overlaps nothing, and stands wholly on its hill."""
        if not len(centres):
            return np.zeros(0, int), []
        box = grow_box(places_of(centres).bounds, model.length)
        obstacles = self.table.obstacles(self.want, box, spare)
        base = self._base_area()
        possible = ~shapely.intersects_xy(obstacles, centres.real, centres.imag)
        if base is not None:
            possible &= shapely.contains_xy(base, centres.real, centres.imag)
        waiting, numbers, bodies = np.flatnonzero(possible), list[int](), list[Geometry]()
        ring = model.ring * (1 + self.table.gap / model.length)
        while len(waiting) and len(numbers) < _FINALISTS:
            batch, waiting = waiting[:_BATCH], waiting[_BATCH:]
            tried = np.asarray(
                shapely.polygons(as_pairs(centres[batch, None] + ring * np.exp(1j * turns[batch, None])))
            )
            is_free = ~shapely.intersects(obstacles, tried)
            if base is not None:
                is_free &= shapely.contains(base, tried)
            numbers += batch[is_free].tolist()
            bodies += tried[is_free].tolist()
        return np.array(numbers[:_FINALISTS], int), bodies[:_FINALISTS]

    def _base_area(self) -> Geometry | None:
        under = self.want.under
        if under is None:
            return None
        area = shapely.union_all([shape.geometry for shape in (*under.laid, *under.marked)])
        shapely.prepare(area)
        return area


def summit_of(want: Want) -> complex:
    return complex(as_spots(want.area.representative_point())[0])
