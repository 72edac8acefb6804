"""Giving orders, and marching."""

import math
from collections.abc import Sequence
from itertools import pairwise

from jumpline.editing import edits, forces, game_state
from jumpline.editing.orders import with_order
from jumpline.i18n import N_, _
from jumpline.model.entities import Division, Objective, Side, Unit
from jumpline.model.game import Game
from jumpline.model.geometry import Point, bearing
from jumpline.model.grids import Cell
from jumpline.model.orders import orders_on_the_way, turn_of_effect
from jumpline.model.played import played
from jumpline.model.scenario import Scenario
from jumpline.model.view import View
from jumpline.rules.march.enemies import enemy_cells, enemy_warning
from jumpline.rules.march.gridless import GridlessMove, cells_on_the_line
from jumpline.rules.march.messages import delay_text, too_far_text
from jumpline.rules.march.moves import March, first_move
from jumpline.rules.play.rights import Right, why_not
from jumpline.rules.play.table import as_it_stands, is_destroyed
from jumpline.session.command import Effect, command
from jumpline.session.game_command import GameCommand, own_unit
from jumpline.session.views import view_as


def why_not_march(view: View, unit: Unit) -> str | None:
    """Say why a unit may not march now, if it may not."""
    game = view.game or Game()
    if refusal := why_not(view, Right.MOVE):
        return refusal
    if is_destroyed(played(view), unit):
        return _("That figure is not on the table.")
    if unit.due > game.turn:
        return _("It arrives on turn {turn}.").format(turn=unit.due)
    return _("It has already moved this turn.") if first_move(view, unit) > game.turn else None


@command
class MarchAlong(GameCommand):
    """Marches a unit along a route."""

    label, right = N_("March"), Right.MOVE
    unit: Unit
    cells: Sequence[Cell]  # from the unit's own, each beside the last

    def fault(self, view: View) -> str | None:
        unit = own_unit(view, self.unit.uid)
        march = March.of(played(view), unit)
        if refusal := why_not_march(view, unit):
            return refusal
        if not self._is_unbroken_from(march.start, view):
            return _("The way is barred.")
        route = march.price_route(self.cells)
        if math.isinf(route.cost):
            return _("The way is barred.")
        return too_far_text(march, route) or None

    def _is_unbroken_from(self, start: Cell, view: View) -> bool:
        """Whether the route leaves `start`, and goes from each cell of the board to one beside it."""
        grid = view.board.cells
        return (
            len(self.cells) >= 2
            and self.cells[0] == start
            and all(grid.distance(here, there) == 1 for here, there in pairwise(self.cells))
            and all(grid.counts(*cell) for cell in self.cells)
        )

    def applied(self, full: Scenario, view: View) -> Effect:
        unit, board = own_unit(view, self.unit.uid), view.board
        marched = _with_march(full, unit, board.centre_of(self.cells[-1]), board.cells.bearing(*self.cells[-2:]))
        return Effect(marched, enemy_warning(enemy_cells(as_it_stands(view), unit), self.cells) or None)


@command
class MarchStraight(GameCommand):
    """Marches a unit straight to a point, as on a table with no grid."""

    label, right = N_("March"), Right.MOVE
    unit: Unit
    to: Point

    def fault(self, view: View) -> str | None:
        unit = own_unit(view, self.unit.uid)
        march = March.of(played(view), unit)
        if refusal := why_not_march(view, unit):
            return refusal
        return (
            None
            if unit.centre and GridlessMove.of(march, unit.centre).reaches(self.to)
            else _("Out of reach this turn.")
        )

    def applied(self, full: Scenario, view: View) -> Effect:
        unit = own_unit(view, self.unit.uid)
        assert unit.centre
        marched = _with_march(full, unit, self.to, round(bearing(unit.centre, self.to)) % 360)
        cells = cells_on_the_line(view.board, unit.centre, self.to)
        return Effect(marched, enemy_warning(enemy_cells(as_it_stands(view), unit), cells) or None)


def _with_march(full: Scenario, before: Unit, to: Point, heading: float) -> Scenario:
    """Return the scenario with a unit at the end of its move for this turn."""
    unit, turn = forces.with_position(before, to), (full.game or Game()).turn
    facing = heading if unit.at else None
    return game_state.with_unit(
        full, unit.id, at=unit.at, figures=unit.figures, facing=facing, moved=turn, came_from=before.centre
    )


@command
class GiveOrder(GameCommand):
    """Gives a unit or its division an objective: in the game if there is one, and otherwise in the design."""

    label, right, also_designs = N_("Give objective"), Right.GIVE_ORDERS, True
    unit: Unit
    objective: str | Point | None  # an id, or a spot for a new objective that only the unit's side will see
    whole_division: bool = False

    def fault(self, view: View) -> str | None:
        own_unit(view, self.unit.uid)
        if isinstance(self.objective, str):
            played(view).require(Objective, self.objective)
        return None

    def applied(self, full: Scenario, view: View) -> Effect:
        unit = own_unit(view, self.unit.uid)
        division = view.find(Division, unit.division) if self.whole_division else None
        ordered = division or unit
        id = self.objective
        if isinstance(id, tuple):
            full, id = _with_objective_at(full, ordered.side or unit.side, id)
        if full.game is None:
            return Effect(edits.update(full, ordered.uid, objective=id))
        full = with_order(full, division or view.require(Unit, unit.id), id)
        is_sent = any(each.turn == turn_of_effect(full) for each in orders_on_the_way(full, ordered))
        return Effect(full, delay_text(view) if is_sent else None)


def _with_objective_at(full: Scenario, side: str | None, at: Point) -> tuple[Scenario, str]:
    """Return the scenario with a side's secret objective at a spot, and its id. Orders in a game share one."""
    if full.game is None:
        made = _new_secret_objective(full, side, at)
        return edits.add(full, made), made.id
    for earlier in full.game.objectives:
        if (earlier.side, earlier.at) == (side, at):
            return full, earlier.id
    made = _new_secret_objective(full, side, at)
    return game_state.with_game(full, objectives=(*full.game.objectives, made)), made.id


def _new_secret_objective(full: Scenario, side: str | None, at: Point) -> Objective:
    """Make an objective that is numbered among those that its side knows, so as not to count the enemy's orders."""
    side = side if full.find(Side, side) else None
    named = edits.new_id_and_name(played(view_as(full, side)), Objective, _("Objective {n}"))
    id = edits.free_id(named["id"], {each.id for each in played(view_as(full, None)).objectives})
    return Objective(id=id, name=named["name"], at=at, side=side, secret=True)
