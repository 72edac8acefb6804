"""What would spoil a march. A scenario is checked only if some unit has movement points, and its game is not over."""

from collections.abc import Iterator

from jumpline.checks.wording import problem_about
from jumpline.i18n import _
from jumpline.model.board import cell_name
from jumpline.model.content import Content
from jumpline.model.entities import Unit
from jumpline.model.played import is_removed
from jumpline.model.view import View
from jumpline.problems import Problem
from jumpline.progress import Progress
from jumpline.rules.march.barrier_gaps import barrier_gaps
from jumpline.rules.march.cells import grid_of
from jumpline.rules.march.moves import March, can_march, first_move
from jumpline.rules.play import conditions


def march_problems(scenario: View, progress: Progress) -> Iterator[Problem]:
    marchers = [unit for unit in scenario.units if can_march(unit)]
    if marchers and not conditions.is_over(scenario):
        yield from _objectives_out_of_reach(scenario, marchers, progress)
        yield from leaking_barriers(scenario, progress)


def _objectives_out_of_reach(scenario: Content, marchers: list[Unit], progress: Progress) -> Iterator[Problem]:
    for unit in marchers:
        march = March.of(scenario, unit)
        if march.objective is None or all(is_removed(scenario, unit, n) for n in range(len(unit.positions))):
            continue
        turns = march.turns_needed(progress)
        if turns is None:
            message = _("It can never reach “{objective}”.").format(objective=march.objective.title)
            yield problem_about(scenario, unit, message, "warning", at=unit.centre)
        elif turns and scenario.turns and (arrival := first_move(scenario, unit) + turns - 1) > scenario.turns:
            message = _("It cannot reach “{objective}” before turn {turn}, and the game ends on turn {last}.")
            message = message.format(objective=march.objective.title, turn=arrival, last=scenario.turns)
            yield problem_about(scenario, unit, message, "warning", at=unit.centre)


def leaking_barriers(scenario: Content, progress: Progress) -> Iterator[Problem]:
    for barrier, cell, opened_by in barrier_gaps(grid_of(scenario), progress):
        if opened_by:
            message = _(
                "“{other}” takes its cell {cell} without crossing it, so marching units can pass there. Move that "
                "away, or select it and choose Arrange › Send to back."
            )
        else:
            message = _(
                "It is too narrow for the grid, and does not bar marching units at {cell}. Draw it as a path, or "
                "paint its cells."
            )
        message = message.format(cell=cell_name(cell), other=scenario.title_of(opened_by) if opened_by else "")
        yield problem_about(scenario, barrier, message, "warning", at=scenario.board.centre_of(cell))
