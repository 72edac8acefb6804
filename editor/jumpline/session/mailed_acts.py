"""What a player did in his mailed file, as the commands that repeat it in the umpire's."""

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from jumpline.checks.deployment_checks import fault_in_deploying
from jumpline.editing import forces
from jumpline.i18n import _
from jumpline.model import measures
from jumpline.model.board import cell_name
from jumpline.model.entities import Division, JumpLine, Objective, Unit
from jumpline.model.game import Game
from jumpline.model.geometry import Point
from jumpline.model.orders import as_ordered, turn_of_effect
from jumpline.model.sizes import Sizes
from jumpline.model.tape import line_text
from jumpline.model.view import Played, View
from jumpline.rules.jump.methods import method_of
from jumpline.rules.march.gridless import GridlessMove
from jumpline.rules.march.moves import March, can_march
from jumpline.rules.play import conditions
from jumpline.rules.play.messages import figure_title
from jumpline.rules.play.table import Figure, on_the_table
from jumpline.rules.play.walks import fault_in_walk, needs_a_detour
from jumpline.session.command import Command
from jumpline.session.figure_commands import MoveFigures, RemoveFigure, SetWounds
from jumpline.session.march_commands import GiveOrder, MarchAlong, MarchStraight
from jumpline.session.setup_commands import Deploy, SetLine


class Act(NamedTuple):
    """One thing that a player did: in words and places for the umpire, and as a command."""

    name: str
    text: str
    command: Command
    start: Point | None = None
    end: Point | None = None
    is_a_move: bool = False  # so that its length is worth showing
    fault: str | None = None  # why it is left out


def acts_in(ours: Played, theirs: Played) -> list[Act]:
    """List the differences between a side's view of the game and the file that its player sent back."""
    pairs = _own_units(ours, theirs)
    acts = [*_lines(ours, pairs), *_orders(as_ordered(ours), as_ordered(theirs)), *_placings(ours, theirs, pairs)]
    return [*acts, *_figures(ours, theirs)] if conditions.is_at(ours, "moves") else acts


def _own_units(ours: Played, theirs: Played) -> list[tuple[Unit, Unit]]:
    """Pair each of the side's units with the same one in the player's file."""
    return [(unit, sent) for unit in ours.units if unit.side == ours.view_of and (sent := theirs.find(Unit, unit.id))]


def _lines(ours: Played, pairs: list[tuple[Unit, Unit]]) -> Iterator[Act]:
    for squad, sent in pairs:
        if sent.jump and (sent.jump, sent.due) != (squad.jump, squad.due):
            tip = sent.line_end(Sizes.of(ours.board))
            command = SetLine(squad, sent.jump, None if sent.due == squad.due else sent.due)
            yield Act(squad.title, _line_text(ours, squad, sent.jump, sent.due), command, sent.jump.start, tip)


def _line_text(view: View, squad: Unit, line: JumpLine, turn: int) -> str:
    where = line_text(view.board, line, method_of(view, squad).length(squad.figure_count))
    return _("On turn {turn}. {line}").format(turn=turn, line=where)


def _orders(ours: Played, theirs: Played) -> Iterator[Act]:
    """Yield each change to the last objective ordered. When it takes effect is for the umpire's file to say."""
    pairs = _own_units(ours, theirs)
    for unit, sent in pairs:
        yield from _changed_order(ours, theirs, unit, sent, unit)
    # Those who follow their formation's orders come last, so that one of them stands for it.
    members = {unit.division: unit for unit, _sent in sorted(pairs, key=lambda pair: pair[1].objective is None)}
    for division in ours.divisions:
        if division.id in members and (returned := theirs.find(Division, division.id)):
            yield from _changed_order(ours, theirs, division, returned, members[division.id])


def _changed_order(
    ours: Played, theirs: Played, old: Unit | Division, new: Unit | Division, unit: Unit
) -> Iterator[Act]:
    """Yield the order that `old` was given, if it has a new one. A division is given orders through its `unit`."""
    was, now = ours.find(Objective, old.objective), theirs.find(Objective, new.objective)
    if (was and was.at) != (now and now.at):
        order = GiveOrder(unit, _aim_at(ours, now), whole_division=isinstance(old, Division))
        text = _("Its objective was {old}, and is now {new}.") if was else _("Its objective is now {new}.")
        text = text if now else _("It no longer has an objective.")
        text = text.format(old=_objective_text(ours, was), new=_objective_text(ours, now))
        if (turn := turn_of_effect(ours)) > (ours.game or Game()).turn:
            text += " " + _("That takes effect on turn {turn}.").format(turn=turn)
        yield Act(old.title, text, order, unit.centre, now.at if now else None)


def _aim_at(ours: Played, sent: Objective | None) -> str | Point | None:
    """Return how an order is to name an objective from the player's file: by its id, or by its spot.

    One that was made for an order goes by its spot, since an earlier order in the same file may free its id.
    """
    if sent is None:
        return None
    known = ours.find(Objective, sent.id)
    if known and known.at == sent.at and known not in (ours.game or Game()).objectives:
        return known.id
    return sent.at


def _objective_text(view: View, objective: Objective | None) -> str:
    return f"{objective.title} ({cell_name(view.board.cell_at(objective.at))})" if objective else ""


def _placings(ours: Played, theirs: Played, pairs: list[tuple[Unit, Unit]]) -> Iterator[Act]:
    game = ours.game or Game()
    for unit, sent in pairs:
        if unit.jumps or sent.positions == unit.positions or sent.centre is None:
            continue
        state = (theirs.game or Game()).unit(unit.id)
        is_on_the_table = unit.positions and unit.due <= game.turn
        if can_march(sent) and state.moved == game.turn:
            yield from _march(ours, unit, sent, state.came_from)
        elif can_march(unit) or not (is_on_the_table and conditions.is_at(ours, "moves")):
            yield _deployment(ours, unit, sent)


def _march(ours: Played, unit: Unit, sent: Unit, came_from: Point | None) -> Iterator[Act]:
    """Yield a unit's march, after its deployment if it was put down in the same move."""
    assert sent.centre
    if came_from and (unit.centre is None or math.dist(came_from, unit.centre) > ours.board.cells.near):
        start = forces.with_position(sent, came_from)
        yield _deployment(ours, unit, start)
        unit = replace(unit, at=start.at, figures=start.figures)
    yield _march_to(ours, unit, sent.centre)


def _deployment(ours: Played, unit: Unit, sent: Unit) -> Act:
    placed = replace(unit, at=sent.at, figures=sent.figures)
    fault = fault_in_deploying(ours, unit, placed)
    assert placed.centre
    text = _("It is deployed {place}.").format(place=measures.from_edges(ours.board, placed.centre))
    return Act(unit.title, text, Deploy(placed), unit.centre, placed.centre, fault=fault)


def _march_to(ours: Played, unit: Unit, to: Point) -> Act:
    """A march by cells ends in the middle of one. Any other is a straight move with no grid, if that reaches."""
    goal = ours.board.cell_at(to)
    march = March.of(ours, unit) if can_march(unit) else None
    route = march.cheapest(goal) if march else None
    is_by_cells = route and len(route.cells) > 1 and math.dist(to, ours.board.centre_of(goal)) <= ours.board.cells.near
    if march and unit.centre and not is_by_cells and GridlessMove.of(march, unit.centre).reaches(to):
        text = _("It marches straight to a point {place}.").format(place=measures.from_edges(ours.board, to))
        return Act(unit.title, text, MarchStraight(unit, to), unit.centre, to, True)
    start = cell_name(ours.board.cell_at(unit.centre or to))
    text = _("It marches from {start} to {end}.").format(start=start, end=cell_name(goal))
    fault = None if route else _("Out of reach this turn.")
    return Act(unit.title, text, MarchAlong(unit, route.cells if route else ()), unit.centre, to, True, fault)


def _figures(ours: Played, theirs: Played) -> Iterator[Act]:
    sent = {(each.unit.id, each.man): each for each in on_the_table(theirs)}
    for figure in on_the_table(ours):
        if figure.unit.side == ours.view_of and theirs.find(Unit, figure.unit.id):
            if returned := sent.get((figure.unit.id, figure.man)):
                yield from _changes_to_figure(ours, figure, returned)
            else:
                yield from _removal(ours, figure, (theirs.game or Game()).unit(figure.unit.id).fate_of(figure.man).at)


def _removal(ours: Played, figure: Figure, last_place: Point | None) -> Iterator[Act]:
    """Yield a figure's removal, after his move if he made one first."""
    at = last_place or figure.at
    yield from _changes_to_figure(ours, figure, figure._replace(at=at))
    yield Act(figure_title(figure), _("Removed as a casualty."), RemoveFigure(figure.unit, figure.man), end=at)


def _changes_to_figure(ours: Played, figure: Figure, sent: Figure) -> Iterator[Act]:
    unit, man = figure.unit, figure.man
    name = figure_title(figure)
    if sent.wounds != figure.wounds:
        text = _("His wounds go from {old} to {new}.").format(old=figure.wounds, new=sent.wounds)
        yield Act(name, text, SetWounds(unit, man, sent.wounds), end=figure.at)
    if sent.at != figure.at and not can_march(unit):  # one that marches moves whole, among the placings
        text = _("Moved {distance}.").format(distance=measures.length(ours.board, math.dist(figure.at, sent.at)))
        fault = fault_in_walk(ours, figure.at, sent.at) if ours.board.holds(sent.at) else None
        if not fault and needs_a_detour(ours, figure.at, sent.at):
            text += " " + _("That is the straight line, which is barred: the way round is longer.")
        yield Act(name, text, MoveFigures(unit, {man: sent.at}), figure.at, sent.at, True, fault)
