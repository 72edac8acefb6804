"""Marches in plain words."""

import math

from jumpline.i18n import _, ngettext
from jumpline.model.board import Board
from jumpline.model.content import Content
from jumpline.model.entities import Objective, Unit
from jumpline.model.geometry import Point, bearing
from jumpline.model.measures import length, number
from jumpline.model.orders import turn_of_effect
from jumpline.rules.march.gridless import GridlessMove
from jumpline.rules.march.moves import March, Route, coming_objectives, objective_of


def turns_text(march: March, turns: int | None) -> str:
    """How soon a unit can reach its objective, in a sentence."""
    if march.objective is None:
        return _("It has no objective, so it pays no penalty.")
    if turns is None:
        return _("It can never reach “{objective}”.").format(objective=march.objective.title)
    if not turns:
        return _("It has reached “{objective}”.").format(objective=march.objective.title)
    text = ngettext(
        "It needs {count} turn to reach “{objective}”.", "It needs {count} turns to reach “{objective}”.", turns
    )
    return text.format(count=turns, objective=march.objective.title)


def delay_text(content: Content) -> str:
    """When an order given now takes effect. It is empty if orders are never delayed, or no game is on."""
    if content.game is None or not content.rules.order_delay:
        return ""
    turn = turn_of_effect(content)
    if turn == content.game.turn:
        return _("The first turn’s orders take effect at once.")
    if content.turns and turn > content.turns:
        return _("An order given now would take effect on turn {turn}, after the game has ended.").format(turn=turn)
    return _("An order given now takes effect on turn {turn}.").format(turn=turn)


def coming_objectives_text(content: Content, unit: Unit) -> str:
    """The objective that stands, and each change that is on its way. It is empty if none is."""
    changes = [_change_text(turn, objective) for turn, objective in coming_objectives(content, unit)]
    return " ".join([_standing_text(objective_of(content, unit)), *changes]) if changes else ""


def _standing_text(objective: Objective | None) -> str:
    if objective is None:
        return _("For now it has no objective.")
    return _("For now its objective is still “{objective}”.").format(objective=objective.title)


def _change_text(turn: int, objective: Objective | None) -> str:
    if objective is None:
        return _("From turn {turn} it has no objective.").format(turn=turn)
    return _("From turn {turn} its objective is “{objective}”.").format(turn=turn, objective=objective.title)


def straight_move_text(move: GridlessMove, board: Board, to: Point) -> str:
    """Whether a unit can go straight to a point with no grid, and how far it can go that way."""
    heading = bearing(move.start, to)
    most, penalty = move.length_on(heading), move.penalty_on(heading)
    lines = [] if move.reaches(to) else [_("Out of reach this turn.")]
    lines.append(_("It can go {length} this way.").format(length=length(board, most, exact=True)))
    if penalty:
        text = _("Penalty: +{penalty} for every {length}.")
        lines.append(text.format(penalty=number(penalty, 2), length=length(board, move.cell, exact=True)))
    return "\n".join(lines)


def too_far_text(march: March, route: Route) -> str:
    """Why a unit cannot pay for a route. It is empty if it can."""
    if march.can_afford(route):
        return ""
    return ngettext("It has only {mp} point.", "It has only {mp} points.", march.mp).format(mp=number(march.mp, 2))


def sum_text(route: Route) -> str:
    """A route's cost, as a sum."""
    if math.isinf(route.cost):
        return _("The way is barred.")
    return _("Terrain {terrain} + penalty {penalty} = {cost}").format(
        terrain=number(route.terrain, 2), penalty=number(route.penalty, 2), cost=number(route.cost, 2)
    )
