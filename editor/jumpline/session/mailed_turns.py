"""A deployment, orders or moves that come by mail, replayed as that side's own commands so that every rule holds."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from jumpline.i18n import N_, _
from jumpline.model import measures
from jumpline.model.board import cell_name
from jumpline.model.entities import Division, Objective, Side, Unit
from jumpline.model.game import Game
from jumpline.model.geometry import Point
from jumpline.model.scenario import Scenario
from jumpline.model.view import Played, View
from jumpline.problems import InputError
from jumpline.rules.march.moves import March, can_march
from jumpline.rules.play import conditions
from jumpline.rules.play.messages import turn_text
from jumpline.rules.play.steps import side_to_act
from jumpline.rules.play.table import on_the_table
from jumpline.session.applying import Draft, try_command
from jumpline.session.command import Command, Effect, command, umpire_only
from jumpline.session.game_commands import Deploy
from jumpline.session.jump_commands import Reveal
from jumpline.session.march_commands import GiveOrder, MarchAlong
from jumpline.session.play_commands import EndStep, MoveFigure
from jumpline.session.views import view_as


class Act(NamedTuple):
    """One thing that a player did in his file: in words for the umpire, and as the command that repeats it."""

    name: str
    was: str
    now: str
    command: Command


def refuse_another_game(ours: Played, theirs: Played) -> None:
    """Raise InputError if a file is from another game or step. One with no game id is judged by its step alone."""
    here, there = ours.game or Game(), theirs.game or Game()
    if there.id and there.id != here.id:
        raise InputError(_("This file is from another game, of “{name}”.").format(name=theirs.title))
    if there.turn != here.turn:
        message = _("This file is from turn {theirs}, and the game is at turn {ours}.")
        raise InputError(message.format(theirs=there.turn, ours=here.turn))
    if here.locked and (there.stage, there.phase, there.to_act) != (here.stage, here.phase, here.to_act):
        raise InputError(_("This file is from an earlier step of the game. Send the side its file again."))


def _refuse_out_of_turn(ours: Played, theirs: Played) -> None:
    here, there = ours.game or Game(), theirs.game or Game()
    to_act = side_to_act(ours)
    both_in_turns = here.phase and there.phase
    is_his_step = to_act == ours.view_of and here.phase == there.phase
    if conditions.is_over(ours) or (both_in_turns and not is_his_step):
        if side := ours.find(Side, to_act):
            raise InputError(_("It is the move of {side}, not of this file’s side.").format(side=side.title))
        raise InputError(turn_text(ours))


def acts_in(ours: Played, theirs: Played) -> list[Act]:
    """List what a player did in his file. Raises InputError if it is not his side's move."""
    _refuse_out_of_turn(ours, theirs)
    pairs = [(unit, sent) for unit in ours.units if unit.side == ours.view_of and (sent := theirs.find(Unit, unit.id))]
    return [*_orders(ours, theirs, pairs), *_placings(ours, theirs, pairs), *_figures(ours, theirs)]


def _places(ours: Played, points: tuple[Point, ...]) -> str:
    return "; ".join(measures.from_edges(ours.board, at) for at in points) or _("not on the table")


def _orders(ours: Played, theirs: Played, pairs: list[tuple[Unit, Unit]]) -> Iterator[Act]:
    for unit, sent in pairs:
        yield from _changed_order(ours, theirs, unit, sent, unit)
    members = {unit.division: unit for unit, _sent in pairs}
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
        yield Act(old.title, _objective_text(ours, was), _objective_text(ours, now), order)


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
    return f"{objective.title} ({cell_name(view.board.cell_at(objective.at))})" if objective else _("None")


def _placings(ours: Played, theirs: Played, pairs: list[tuple[Unit, Unit]]) -> Iterator[Act]:
    game = ours.game or Game()
    for unit, sent in pairs:
        if unit.jumps or sent.positions == unit.positions:
            continue
        has_marched = (theirs.game or Game()).unit(unit.id).moved == game.turn
        if can_march(unit) and sent.centre and has_marched:
            yield _march_to(ours, unit, sent.centre)
        elif not conditions.is_time_for_moves(ours) or not unit.positions or unit.arrives > game.turn:
            deploy = Deploy(replace(unit, at=sent.at, figures=sent.figures))
            yield Act(unit.title, _places(ours, unit.positions), _places(ours, sent.positions), deploy)


def _march_to(ours: Played, unit: Unit, to: Point) -> Act:
    march, goal = March.of(ours, unit), ours.board.cell_at(to)
    route = march.cheapest(goal)
    return Act(unit.title, cell_name(march.start), cell_name(goal), MarchAlong(unit, route.cells if route else ()))


def _figures(ours: Played, theirs: Played) -> Iterator[Act]:
    if not conditions.is_time_for_moves(ours):
        return
    sent = {(each.unit.id, each.man): each.at for each in on_the_table(theirs)}
    for unit, man, at, _wounds in on_the_table(ours):
        if unit.side != ours.view_of or not theirs.find(Unit, unit.id):
            continue
        to = sent.get((unit.id, man))
        marches = to is not None and unit.mp is not None  # and so moves whole, among the placings
        if to != at and not marches:
            yield Act(
                f"{unit.title} {man}",
                _places(ours, (at,)),
                _places(ours, (to,) if to else ()),
                MoveFigure(unit, man, to),
            )


class Replay(NamedTuple):
    scenario: Scenario  # after the acts that the rules allow
    allowed: list[Act]
    refusals: list[str]  # one for each of the others


def replay_acts(full: Scenario, side: str, acts: Iterable[Act]) -> Replay:
    """Give each act as that side's own command, on the result of the last, leaving out those that are refused."""
    draft = Draft(full, side, view_as(full, side))
    allowed, refusals = [], []
    for act in acts:
        try:
            draft = try_command(act.command, draft)
        except InputError as error:
            refusals.append(f"{act.name}: {error}")
        else:
            allowed.append(act)
    return Replay(draft.scenario, allowed, refusals)


@command
class ImportTurn(Command):
    """Takes a side's mailed deployment, orders or moves. With `go_on`, it also ends that side's step."""

    label = N_("Import orders")
    side: str
    acts: tuple[Act, ...]
    go_on: bool = False

    @property
    def is_final(self) -> bool:
        return self.go_on

    def _ending(self, view: View) -> Command:
        return Reveal() if conditions.is_deploying(view) else EndStep()

    def refusal(self, view: View) -> str | None:
        return umpire_only(view) or (self._ending(view).refusal(view) if self.go_on else None)

    def applied(self, full: Scenario, view: View) -> Effect:
        full = replay_acts(full, self.side, self.acts).scenario
        return self._ending(view).applied(full, view_as(full, None)) if self.go_on else Effect(full)
