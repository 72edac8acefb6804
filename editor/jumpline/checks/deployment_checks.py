"""What a side should know before its deployment is shown, when it will be too late to change it."""

from dataclasses import replace

from jumpline.checks.scenario_checks import misplaced_units
from jumpline.i18n import _
from jumpline.model.entities import Unit
from jumpline.model.game import Game
from jumpline.model.knowledge import is_jumplines
from jumpline.model.strength import men_or_stands
from jumpline.model.view import Played
from jumpline.rules.play.conditions import follows_lines
from jumpline.rules.play.rights import Right, commands_unit, may
from jumpline.rules.play.steps import side_to_act


def units_to_place(now: Played) -> list[Unit]:
    """List the viewer's units that belong on the map by now, and are not there."""
    game, side = now.game or Game(), side_to_act(now)
    if not may(now, Right.DEPLOY):
        return []
    own = (unit for unit in now.units if commands_unit(now, unit) and side in (None, unit.side))
    own = (unit for unit in own if now.view_of is None or not is_jumplines(now, unit))
    due = [unit for unit in own if not (unit.jumps or unit.positions) and unit.due <= game.turn]
    return [] if game.step == "deploy" and side in game.on_table else due


def misplacements(now: Played) -> list[str]:
    """Word the first fault in the places of each unit of the side that is deploying."""
    own = {unit.uid for unit in now.units if unit.side == side_to_act(now)}
    faults: dict[int | None, str] = {}
    for problem in misplaced_units(now, blame_the_game=False):
        if problem.subject in own:
            faults.setdefault(problem.subject, problem.message)
    return list(faults.values())


def warnings_before_going_on(now: Played) -> list[str]:
    """Word what the viewer has left undone at this step: in the deployment, or in a move that is kept on the map."""
    game = now.game or Game()
    if game.step == "deploy":
        return deployment_warnings(now)
    is_tracked = game.step == "moves" and not game.counter_only
    arrivals = (unit for unit in units_to_place(now) if is_tracked and unit.due == game.turn > 1)
    return [_("“{unit}” has arrived, but is not on the map.").format(unit=unit.title) for unit in arrivals]


def fault_in_deploying(now: Played, unit: Unit, placed: Unit) -> str | None:
    """Say why a unit may not stand as it has been placed. The places that it had are not judged."""
    if len(placed.positions) > max(unit.figure_count, len(unit.positions)):
        return men_or_stands([unit], _("It has more figures than men."), _("It has more figures than stands."))
    problems = misplaced_units(replace(now, units=(placed,), game=None), blame_the_game=False)
    return next(
        (each.message.removeprefix(f"{unit.title}: ") for each in problems if each.at not in unit.positions), None
    )


def deployment_warnings(now: Played) -> list[str]:
    """Word what is amiss with each unit of the side that is deploying: it is misplaced, or not placed at all."""
    warnings = misplacements(now)
    for unit in units_to_place(now):
        if not follows_lines(now):
            text = _("“{unit}” is not on the map, so the enemy cannot find it.")
        elif unit.secret:
            text = _("“{unit}” is secret and not on the map, so it will take no prisoners.")
        else:
            text = _("“{unit}” is not on the map, so you will be asked about each man who lands within its reach.")
        warnings.append(text.format(unit=unit.title))
    return warnings
