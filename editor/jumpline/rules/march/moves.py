"""Where a unit can go in a turn, by which route, and how many turns it needs."""

from __future__ import annotations

import heapq
import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from jumpline.i18n import _
from jumpline.model import limits
from jumpline.model.content import Content
from jumpline.model.entities import Division, Objective, Unit
from jumpline.model.formations import formations_above
from jumpline.model.geometry import DIGITS, EPSILON, Flags, Floats, square_round
from jumpline.model.grids import Cell, Grid
from jumpline.model.orders import as_ordered, orders_on_the_way
from jumpline.model.rules import Rules
from jumpline.problems import InputError
from jumpline.progress import Progress, unwatched
from jumpline.rules.march.cells import CellGrid, grid_of
from jumpline.rules.march.compass import cheapest_step, penalty, pull, steps_of

_Spent = dict[int, float] | list[float]  # by cell, the least spent so far; at first, just over the points
# Offset, terrain factor, penalty, and the two cells that it passes between. Plain tuples unpack quickest.
_Step = tuple[int, float, float, int, int]


class _Turn(NamedTuple):
    """One turn's cheapest routes, by the index of each cell reached."""

    spent: dict[int, float]
    before: dict[int, int]


@dataclass(frozen=True)
class Route:
    """A run of neighbouring cells, and what it costs."""

    cells: tuple[Cell, ...]  # from the unit's own
    terrain: float  # infinite if a step is barred
    penalty: float

    @property
    def cost(self) -> float:
        return round(self.terrain + self.penalty, DIGITS)


def objective_of(scenario: Content, unit: Unit) -> Objective | None:
    """The unit's own objective, or else that of the nearest formation above it that has one."""
    orders = (unit.objective, *(each.objective for each in formations_above(scenario, unit.division)))
    return scenario.find(Objective, next(filter(None, orders), None))


def coming_objectives(scenario: Content, unit: Unit) -> list[tuple[int, Objective | None]]:
    """Each turn on which the orders on their way change a unit's objective, with the new one."""
    things: list[Unit | Division] = [unit, *formations_above(scenario, unit.division)]
    changes, last = [], objective_of(scenario, unit)
    for turn in sorted({order.turn for each in things for order in orders_on_the_way(scenario, each)}):
        then = as_ordered(scenario, turn)
        if (objective := objective_of(then, then.require(Unit, unit.id))) != last:
            changes.append((turn, last := objective))
    return changes


def first_move(scenario: Content, unit: Unit) -> int:
    """The turn on which a unit next moves."""
    game = scenario.game
    if game is None:
        return max(unit.due, 1)
    has_moved = game.unit(unit.id).moved == game.turn
    return max(unit.due, game.turn + 1 if has_moved else game.turn)


def can_march(unit: Unit) -> bool:
    return unit.mp is not None and unit.centre is not None


@dataclass(frozen=True)
class March:
    """One unit's move from one cell."""

    grid: CellGrid
    rules: Rules
    start: Cell
    mp: float
    objective: Objective | None

    @classmethod
    def of(cls, scenario: Content, unit: Unit) -> March:
        """The march of a unit from where it stands. Raises InputError if it has no position or no points."""
        if unit.centre is None:
            raise InputError(_("“{unit}” has no position on the map.").format(unit=unit.title))
        if unit.mp is None:
            raise InputError(_("“{unit}” has no movement points (“mp”).").format(unit=unit.title))
        return cls(
            grid_of(scenario),
            scenario.rules,
            scenario.board.cell_at(unit.centre),
            unit.mp,
            objective_of(scenario, unit),
        )

    @cached_property
    def goal(self) -> Cell | None:
        """The objective's cell."""
        return self.grid.board.cell_at(self.objective.at) if self.objective else None

    def pull_at(self, cell: Cell) -> int | None:
        """The objective's direction from a cell, or None where no penalty is paid."""
        return pull(self.grid.cells, cell, self.goal, self.rules)

    @cached_property
    def _steps(self) -> dict[int | None, list[_Step]]:
        return _steps(self.grid.cells, self.rules)

    def _flood(
        self, starts: list[int], towards: int | None, spent: _Spent, before: dict[int, int], most: float = math.inf
    ) -> None:
        """One turn's cheapest routes. `spent` is lowered, and each cell's predecessor noted, as they are found.

        It stops once more than `most` cells are known.
        """
        costs, barred, push = self.grid.walled, math.inf, heapq.heappush
        each_step, usual, sides = self.rules.bearing == "each_step", self._steps[towards], self.grid.sides
        waiting = [(0.0, index) for index in sorted(starts)]
        for index in starts:
            spent[index] = 0.0
        while waiting and len(before) <= most:
            cost, here = heapq.heappop(waiting)
            if cost > spent[here]:
                continue
            steps = self._steps[self._pull_at_index(here)] if each_step else usual
            if here in sides:
                steps = [
                    (to, 1.0, extra + self.grid.side_cost(here, here + to), to, to) for to, _by, extra, *_rest in steps
                ]
            for offset, factor, extra, left, right in steps:
                there = here + offset
                total = cost + costs[there] * factor + extra
                if total < spent[there] and (costs[here + left] < barred or costs[here + right] < barred):
                    spent[there], before[there] = total, here
                    push(waiting, (total, there))

    @cached_property
    def _pull_at_index(self) -> Callable[[int], int | None]:
        cells, goal, rules = self.grid.cells, self.goal, self.rules
        return cache(lambda index: pull(cells, cells.cell(index), goal, rules))

    @cached_property
    def _turn(self) -> _Turn:
        limit, start = self.mp + EPSILON, self.grid.index(self.start)
        spent, before = defaultdict[int, float](lambda: limit), {start: start}
        self._flood([start], self.pull_at(self.start), spent, before, limits.REACH_CELLS)
        if len(before) > limits.REACH_CELLS:
            message = _(
                "It could reach more than {limit} cells in one turn. Give it fewer points, or use larger cells."
            )
            raise InputError(message.format(limit=limits.REACH_CELLS))
        return _Turn({index: spent[index] for index in before}, before)

    @cached_property
    def reach(self) -> dict[Cell, float]:
        """Every cell that can be reached this turn, with its cheapest cost."""
        return {self.grid.cells.cell(index): round(cost, DIGITS) for index, cost in self._turn.spent.items()}

    @cached_property
    def penalties(self) -> dict[Cell, float]:
        """The penalty in each cell's cost: its predecessor's and one step's, so that no route is retraced."""
        spent, before = self._turn
        extras = {
            towards: {offset: extra for offset, _factor, extra, _left, _right in steps}
            for towards, steps in self._steps.items()
        }
        each_step = self.rules.bearing == "each_step"
        at_start = self.pull_at(self.start)
        owed: dict[int, float] = {}
        for index in sorted(spent, key=spent.__getitem__):  # every step costs something, so predecessors come first
            last = before[index]
            towards = self._pull_at_index(last) if each_step else at_start
            owed[index] = 0.0 if last == index else owed[last] + extras[towards][index - last]
        return {self.grid.cells.cell(index): penalty for index, penalty in owed.items()}

    def cheapest(self, cell: Cell) -> Route | None:
        """The cheapest route to a cell, if it can be reached this turn. Of two as cheap, it is the direct one."""
        if cell not in self.reach:
            return None
        before, indices = self._turn.before, [self.grid.index(cell)]
        while before[indices[-1]] != indices[-1]:
            indices.append(before[indices[-1]])
        found = self.price_route([self.grid.cells.cell(index) for index in reversed(indices)])
        direct = (self.start, *self.grid.cells.steps_to(self.start, cell))
        priced = self.price_route(direct) if all(each in self.reach for each in direct) else found
        return priced if (priced.cost, priced.penalty) == (found.cost, found.penalty) else found

    def straight(self, cell: Cell) -> Route | None:
        """The route in one direction only, which is what the published examples count, if the cell has one."""
        if not self._is_in_line(cell):
            return None
        return self.price_route((self.start, *self.grid.cells.steps_to(self.start, cell)))

    def _is_in_line(self, cell: Cell) -> bool:
        grid = self.grid.cells
        steps, way = grid.distance(self.start, cell), grid.bearing(self.start, cell)
        if not steps:
            return True
        if way not in grid.headings:
            return False
        return grid.index(*self.start) + steps * grid.offsets[grid.headings.index(way)] == grid.index(*cell)

    def price_route(self, cells: Sequence[Cell]) -> Route:
        """Works out the cost of any route of neighbouring cells from the unit's own."""
        terrain, extra, costs = 0.0, 0.0, self.grid.walled
        for here, there in pairwise(cells):
            towards = self.pull_at(here if self.rules.bearing == "each_step" else self.start)
            index = self.grid.index(here)
            way = self.grid.cells.offsets.index(self.grid.index(there) - index)
            offset, factor, owed, left, right = self._steps[towards][way]
            if min(costs[index + left], costs[index + right]) < math.inf:
                terrain += costs[index + offset] * factor + self.grid.side_cost(index, index + offset)
            else:
                terrain = math.inf
            extra += owed
        return Route(tuple(cells), terrain, extra)

    def can_afford(self, route: Route) -> bool:
        return route.cost <= self.mp + EPSILON

    def least_costs(self, starts: Flags) -> Floats:
        """The least that each cell costs from any of the `starts`, over any number of turns and with no orders.

        Both are by row and column. A cell that cannot be reached costs infinity.
        """
        indices = self.grid.cells.index(*np.indices(starts.shape)[::-1])
        spent = [math.inf] * len(self.grid.walled)
        replace(self, objective=None)._flood(indices[starts & np.isfinite(self.grid.costs)].tolist(), None, spent, {})
        return np.array(spent)[indices]

    def _arrivals(self) -> set[int]:
        """The cells in which the objective is reached."""
        if self.objective is None or self.goal is None:
            return set()
        cells, objective = self.grid.cells, self.objective
        columns, rows = cells.cells_in(square_round(objective.at, objective.radius))
        x, y = cells.centres(columns, rows)
        near = np.hypot(x - objective.at[0], y - objective.at[1]) <= objective.radius + EPSILON
        return {self.grid.index(self.goal), *cells.index(columns[near], rows[near]).tolist()}

    def _turns_if_direct(self, arrivals: set[int]) -> int | None:
        """The turns of a straight march, if even the map's best ground all the way could not beat them.

        On a large open map this spares searching every cell.
        """
        cells = self.grid.cells
        columns, rows = cells.cell(np.fromiter(arrivals, int))
        distances = cells.steps_from(self.start, columns, rows)
        nearest = int(columns[distances.argmin()]), int(rows[distances.argmin()])
        most_steps = (self.mp + EPSILON) // (float(self.grid.costs.min()) * cheapest_step(cells, self.rules))
        fewest = math.ceil(distances.min() / max(most_steps, 1))
        march, turns, spent = self, 0, math.inf
        for here, there in pairwise([self.start, *cells.steps_to(self.start, nearest)]):
            spent += march.price_route([here, there]).cost
            if spent > self.mp + EPSILON:  # so this step begins a turn
                march = replace(self, start=here)
                turns += 1
                spent = march.price_route([here, there]).cost
                if turns > fewest or spent > self.mp + EPSILON:
                    return None
        return turns

    def turns_needed(self, progress: Progress = unwatched) -> int | None:
        """The fewest turns in which it can reach the objective, or None if it never can."""
        arrivals = self._arrivals()
        if arrivals and (direct := self._turns_if_direct(arrivals)) is not None:
            return direct
        return self.turns_from([self.start], progress)

    def turns_from(self, starts: Sequence[Cell], progress: Progress = unwatched) -> int | None:
        """The fewest turns in which it could reach the objective, had it the choice of some cells to start from."""
        fresh, arrivals, size = set(map(self.grid.index, starts)), self._arrivals(), len(self.grid.walled)
        # Moves that start with the same bearing pay the same penalties. So a cell that such a move has reached
        # before, as cheaply, need not be searched again.
        spent: dict[int | None, list[float]] = defaultdict(lambda: [self.mp + EPSILON] * size)
        seen, turns = set(fresh), 0
        while fresh:
            if fresh & arrivals:
                return turns
            progress(len(seen) / size)
            groups: dict[int | None, list[int]] = defaultdict(list)
            for index in fresh:
                groups[self._pull_at_index(index) if self.rules.bearing == "start" else None].append(index)
            reached: dict[int, int] = {}
            for towards, group in groups.items():
                self._flood(group, towards, spent[towards], reached)
            fresh, turns = reached.keys() - seen, turns + 1
            seen |= fresh
        return None


@lru_cache(8)
def _steps(grid: Grid, rules: Rules) -> dict[int | None, list[_Step]]:
    """For each direction in which the objective may lie."""
    return {
        towards: [
            (offset, rules.diagonal_cost if diagonal else 1.0, penalty(heading, towards, rules), left, right)
            for heading, offset, diagonal, left, right in steps_of(grid)
        ]
        for towards in (None, *range(0, 360, grid.bearing_step))
    }
