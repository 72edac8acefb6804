"""Commands that change the board. Hidden things and the game go with the rest, so they act on the full scenario."""

from dataclasses import replace
from typing import Literal

from jumpline.editing import grid_changes
from jumpline.editing.losses import shrunken_terrain
from jumpline.editing.other_table import TablePlan, move_to_table
from jumpline.editing.picture_fit import with_board_round
from jumpline.i18n import N_, _, ngettext
from jumpline.model.board import Board
from jumpline.model.geometry import Point
from jumpline.model.scenario import Scenario
from jumpline.model.view import View
from jumpline.problems import InputError
from jumpline.session.command import Command, Effect, command, umpire_only
from jumpline.session.views import view_as


@command
class ChangeTable(Command):
    """Moves the scenario to another table. It may leave things out, and names them, so it is the umpire's."""

    label = N_("Change the table")
    may_be_slow = True
    plan: TablePlan
    unit: Literal["cm", "in"] | None = None  # that the new table is measured in

    def refusal(self, view: View) -> str | None:
        return umpire_only(view)

    def applied(self, full: Scenario, view: View) -> Effect:
        moved, notes = move_to_table(full, self.plan)
        if self.unit:
            moved = replace(moved, board=replace(moved.board, table_unit=self.unit))
        return Effect(moved, " ".join(notes))


@command
class FitBoard(Command):
    """Lays another board round a point."""

    label = N_("Fit the board to the picture")
    board: Board
    middle: Point

    def applied(self, full: Scenario, view: View) -> Effect:
        return Effect(with_board_round(full, self.board, self.middle))


@command
class RescaleGround(Command):
    """Changes the ground scale, and keeps the table."""

    label = N_("Change scale")
    scale: float

    def applied(self, full: Scenario, view: View) -> Effect:
        return Effect(grid_changes.rescale_ground(full, self.scale))


@command
class ResizeCells(Command):
    """Changes the cells' size, and the map's with it."""

    label = N_("Change the grid")
    may_be_slow = True
    cell: float

    def applied(self, full: Scenario, view: View) -> Effect:
        return Effect(grid_changes.resize_cells(full, self.cell))


@command
class ChangeGrid(Command):
    """Lays another grid on the same table."""

    label = N_("Change the grid")
    may_be_slow = True
    board: Board

    def applied(self, full: Scenario, view: View) -> Effect:
        is_laid = grid_changes.what_keeps_to_the_grid(view)
        after = grid_changes.with_grid(full, self.board)
        if not is_laid:
            return Effect(after)
        # Of the viewer's own map, so that no hidden terrain is named.
        seen = view_as(after, view.view_of)
        return Effect(
            after, " ".join([_("What was on the grid is laid on the nearest cells."), *shrunken_terrain(view, seen)])
        )


@command
class FitToGrid(Command):
    """Mends a map that is off its grid. It counts what it moves, so it is the umpire's."""

    label = N_("Fit to the grid")
    may_be_slow = True

    def refusal(self, view: View) -> str | None:
        return umpire_only(view)

    def applied(self, full: Scenario, view: View) -> Effect:
        fitted = grid_changes.fit_to_grid(full)
        now = {thing.uid: thing for thing in fitted.entities()}
        count = sum(now.get(thing.uid) != thing for thing in full.entities())
        if not count:
            raise InputError(_("Nothing is off the grid. Terrain that was drawn freely stays as it is."))
        moved = ngettext("{count} thing was fitted to the grid.", "{count} things were fitted to the grid.", count)
        return Effect(fitted, moved.format(count=count))
