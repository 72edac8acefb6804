"""A deployment, orders or moves that come by mail, replayed as that side's own commands so that every rule holds."""

from collections.abc import Iterator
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
from jumpline.rules.play.messages import turn_text
from jumpline.rules.play.steps import side_to_act
from jumpline.rules.play.table import on_the_table
from jumpline.session.command import Command, Effect, command, umpire_only
from jumpline.session.game_commands import Deploy
from jumpline.session.jump_commands import Reveal
from jumpline.session.march_commands import GiveOrder, MarchAlong
from jumpline.session.play_commands import EndStep, MoveFigure
from jumpline.session.results import with_results_kept
from jumpline.session.views import view_as


class Act(NamedTuple):
    name: str
    was: str
    now: str
    command: Command


def refuse_another_game(ours: Played, theirs: Played) -> None:
    """Raises InputError. A file from before games had ids is judged by its turn and step alone."""
    here, there = ours.game or Game(), theirs.game or Game()
    if there.id and there.id != here.id:
        raise InputError(_("This file is from another game, of “{name}”.").format(name=theirs.title))
    if there.turn != here.turn:
        message = _("This file is from turn {theirs}, and the game is at turn {ours}.")
        raise InputError(message.format(theirs=there.turn, ours=here.turn))
    if here.locked and (there.stage, there.phase, there.to_act) != (here.stage, here.phase, here.to_act):
        raise InputError(_("This file is from an earlier step of the game. Send the side its file again."))


def acts_in(ours: Played, theirs: Played) -> list[Act]:
    """Raises InputError if it is not this side's move."""
    game = ours.game or Game()
    waiting = side_to_act(ours) if game.phase else None
    if game.phase == "over" or (
        game.phase
        and (theirs.game or Game()).phase
        and (waiting, game.phase) != (ours.view_of, (theirs.game or Game()).phase)
    ):
        side = ours.find(Side, waiting)
        raise InputError(
            _("It is the move of {side}, not of this file’s side.").format(side=side.title) if side else turn_text(ours)
        )
    pairs = [(unit, sent) for unit in ours.units if unit.side == ours.view_of and (sent := theirs.find(Unit, unit.id))]
    return [*_orders(ours, theirs, pairs), *_placings(ours, theirs, pairs), *_figures(ours, theirs)]


def _places(points: tuple[Point, ...]) -> str:
    return measures.points_text(points) or _("not on the table")


def _orders(ours: Played, theirs: Played, pairs: list[tuple[Unit, Unit]]) -> Iterator[Act]:
    ordered: list[tuple[Unit | Division, Unit | Division | None, Unit]] = [(unit, sent, unit) for unit, sent in pairs]
    members = {unit.division: unit for unit, _sent in pairs}
    ordered += [
        (each, theirs.find(Division, each.id), members[each.id]) for each in ours.divisions if each.id in members
    ]
    for old, new, unit in ordered:
        was, now = ours.find(Objective, old.objective), theirs.find(Objective, new.objective if new else old.objective)
        if (was and was.at) != (now and now.at):
            known = ours.find(Objective, now.id) if now else None
            aim = None if now is None else now.id if known and known.at == now.at else now.at
            was_text, now_text = (
                f"{each.title} ({cell_name(ours.board.cell_at(each.at))})" if each else _("None") for each in (was, now)
            )
            yield Act(old.title, was_text, now_text, GiveOrder(unit, aim, isinstance(old, Division)))


def _placings(ours: Played, theirs: Played, pairs: list[tuple[Unit, Unit]]) -> Iterator[Act]:
    game = ours.game or Game()
    for unit, sent in ((unit, sent) for unit, sent in pairs if not unit.jumps and sent.positions != unit.positions):
        was, now = _places(unit.positions), _places(sent.positions)
        if can_march(unit) and sent.centre and (theirs.game or Game()).unit(unit.id).moved == game.turn:
            march, goal = March.of(ours, unit), ours.board.cell_at(sent.centre)
            route = march.cheapest(goal)
            yield Act(
                unit.title, cell_name(march.start), cell_name(goal), MarchAlong(unit, route.cells if route else ())
            )
        elif game.phase != "moves" or not unit.positions or unit.arrives > game.turn:
            yield Act(unit.title, was, now, Deploy(replace(unit, at=sent.at, figures=sent.figures)))


def _figures(ours: Played, theirs: Played) -> Iterator[Act]:
    if (ours.game or Game()).phase != "moves":
        return
    sent = {(each.unit.id, each.man): each.at for each in on_the_table(theirs)}
    for unit, man, at in (each for each in on_the_table(ours) if each.unit.side == ours.view_of):
        to = sent.get((unit.id, man))
        if to != at and theirs.find(Unit, unit.id) and not (to and unit.mp is not None):
            yield Act(f"{unit.title} {man}", _places((at,)), _places((to,) if to else ()), MoveFigure(unit, man, to))


def replayed(full: Scenario, side: str, acts: list[Act]) -> tuple[Scenario, list[Act], list[str]]:
    """The game after those that the rules allow, those acts, and why each of the others was refused."""
    done, refused = list[Act](), list[str]()
    for act in acts:
        view = view_as(full, side)
        if refusal := act.command.refusal(view):
            refused.append(f"{act.name}: {refusal}")
        else:
            full, done = with_results_kept(act.command.applied(full, view).scenario, full), [*done, act]
    return full, done, refused


@command
class ImportTurn(Command):
    """With `go_on`, it also ends that side's step."""

    label = N_("Import orders")
    side: str
    acts: tuple[Act, ...]
    go_on: bool = False

    @property
    def is_final(self) -> bool:
        return self.go_on

    def _ending(self, view: View) -> Command:
        return Reveal() if (view.game or Game()).stage == "deploy" else EndStep()

    def refusal(self, view: View) -> str | None:
        return umpire_only(view) or (self._ending(view).refusal(view) if self.go_on else None)

    def applied(self, full: Scenario, view: View) -> Effect:
        full = replayed(full, self.side, list(self.acts))[0]
        return self._ending(view).applied(full, view_as(full, None)) if self.go_on else Effect(full)
