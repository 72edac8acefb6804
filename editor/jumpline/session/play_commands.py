"""The commands of a game that is played in turns, from its beginning to its score."""

from dataclasses import replace

from jumpline.editing import game_state
from jumpline.i18n import N_, _
from jumpline.model.entities import Objective, Side, Unit
from jumpline.model.game import Fate, Game, Held, PastTurn
from jumpline.model.geometry import Point
from jumpline.model.played import played
from jumpline.model.scenario import Scenario
from jumpline.model.view import View
from jumpline.rules.jump.enemy import jump_turn
from jumpline.rules.jump.order_of_play import next_to_jump, ready_to_jump
from jumpline.rules.play.steps import Step, is_last_turn, steps_of_a_turn
from jumpline.rules.play.table import on_the_table, standings
from jumpline.session.command import Command, Effect, command, own_unit
from jumpline.session.views import view_as


def out_of_step(view: View, phase: str, side: str | None) -> str | None:
    """Why that side's orders or moves are not wanted now. The umpire has leave, and so has anyone in free play."""
    game = view.game or Game()
    if game.phase is None or view.view_of is None or (game.phase, game.to_act) == (phase, side):
        return None
    if game.phase == "over":
        return _("The game is over.")
    return _("Orders stand for the turn.") if (phase, game.phase) == ("orders", "moves") else _("It is not your move.")


def at_first_step(full: Scenario) -> Scenario:
    phase, side = steps_of_a_turn(view_as(full, None))[0]
    return game_state.with_game(full, phase=phase, to_act=side)


def with_turn_ended(full: Scenario, *, last: bool = False) -> Scenario:
    whole, game = view_as(full, None), full.game or Game()
    if game.phase:
        ended = PastTurn(turn=game.turn, revealed=game.revealed, units=standings(played(whole)))
        full = game_state.with_game(full, past=(*game.past, ended))
    if last or is_last_turn(whole):
        return game_state.with_game(full, phase="over", to_act=None)
    full = game_state.with_game(full, turn=game.turn + 1)
    return at_first_step(full) if game.phase else full


@command
class BeginPlay(Command):
    """A game that was begun in free play goes on from where it is."""

    label = N_("Begin the game")
    seed: int
    id: str

    def refusal(self, view: View) -> str | None:
        if view.game and view.game.phase:
            return _("The game has already begun.")
        return _("The game goes on in the umpire’s file.") if view.mailed else None

    def applied(self, full: Scenario, view: View) -> Effect:
        game = replace(full.game or Game(), id=self.id)
        jumper = game.side or next((unit.side for unit in full.units if unit.jumps), None)
        if jumper is None or game.revealed:
            return Effect(at_first_step(replace(full, game=game)))
        stage = game.stage or ("wind" if played(view).wind.heading is None else "lines")
        seed = game.seed if game.stage else self.seed
        return Effect(replace(full, game=replace(game, phase="setup", stage=stage, side=jumper, seed=seed)))


@command
class EndStep(Command):
    """The side has given its orders, or made its moves. With `last`, the game ends here."""

    label = N_("Next step")
    last: bool = False

    @property
    def is_final(self) -> bool:
        return True

    def refusal(self, view: View) -> str | None:
        game = view.game or Game()
        if game.phase not in ("orders", "moves"):
            return _("That is not this step of the game.")
        if view.mailed:
            return _("The game goes on in the umpire’s file.")
        if not view.acts_for(game.to_act):
            return _("It is not your move.")
        upcoming = next_to_jump(played(view))
        return _("Roll for the rest of {unit}.").format(unit=upcoming[0].title) if upcoming else None

    def applied(self, full: Scenario, view: View) -> Effect:
        game, steps = full.game or Game(), steps_of_a_turn(view_as(full, None))
        this = Step(game.phase or "moves", game.to_act)
        later = steps[steps.index(this) + 1 :] if this in steps else [each for each in steps if each.phase == "moves"]
        if self.last or not later:
            return Effect(with_turn_ended(full, last=self.last))
        return Effect(game_state.with_game(full, phase=later[0].phase, to_act=later[0].side))


@command
class Activate(Command):
    label = N_("Activate a squad")
    squad: Unit

    def refusal(self, view: View) -> str | None:
        squad, now, game = own_unit(view, self.squad.uid), played(view), view.game or Game()
        if view.mailed:
            return _("The umpire rolls the jump, and sends you the result.")
        if (game.phase, game.to_act) != ("moves", squad.side):
            return _("It is not your move.")
        if upcoming := next_to_jump(now):
            return _("Roll for the rest of {unit}.").format(unit=upcoming[0].title)
        return None if squad in ready_to_jump(now) else _("“{unit}” cannot jump this turn.").format(unit=squad.title)

    def applied(self, full: Scenario, view: View) -> Effect:
        squad, game = own_unit(view, self.squad.uid), full.game or Game()
        full = game_state.with_unit(full, squad.id, jump=squad.jump and replace(squad.jump, turn=game.turn))
        return Effect(game_state.with_game(full, activated=(*game.activated, squad.id)))


@command
class ChooseMan(Command):
    """Which man of the roster, from 1, goes next."""

    label = N_("Choose who jumps next")
    squad: Unit
    man: int

    def refusal(self, view: View) -> str | None:
        own_unit(view, self.squad.uid)
        return None if self.man in men_aboard(view, self.squad) else _("That man has already jumped.")

    def applied(self, full: Scenario, view: View) -> Effect:
        state = (full.game or Game()).unit(self.squad.id)
        gone = [*dict.fromkeys((*state.men, *range(1, self.squad.men + 1)))][: len(state.dice)]
        return Effect(game_state.with_unit(full, state.id, men=(*gone, self.man)))


def men_aboard(view: View, squad: Unit) -> list[int]:
    """The next to jump first."""
    state = (view.game or Game()).unit(squad.id)
    return [*dict.fromkeys((*state.men, *range(1, squad.men + 1)))][len(state.dice) :]


@command
class MoveFigure(Command):
    """To match the real table. With no place, he is taken off it."""

    label = N_("Move")
    unit: Unit
    man: int
    to: Point | None

    def refusal(self, view: View) -> str | None:
        unit = own_unit(view, self.unit.uid)
        if not any((each.unit.uid, each.man) == (unit.uid, self.man) for each in on_the_table(played(view))):
            return _("That figure is not on the table.")
        if self.to is None:  # losses come in either side's move
            return None if view.game and view.game.phase == "moves" else _("That is not this step of the game.")
        if unit.mp is not None and view.view_of:
            return _("“{unit}” marches: move it on the March tab.").format(unit=unit.title)
        return out_of_step(view, "moves", unit.side) or (
            None if view.board.holds(self.to) else _("That is off the table.")
        )

    def previewed(self, view: View) -> View:
        return game_state.with_fate(view, self.unit.id, Fate(man=self.man, at=self.to))

    def applied(self, full: Scenario, view: View) -> Effect:
        unit, game = own_unit(view, self.unit.uid), full.game or Game()
        if self.to is None:
            full = game_state.with_fate(full, unit.id, Fate(man=self.man, removed=True))
            is_descending = unit.jump and jump_turn(unit) == game.turn and view.rules.fire_on_descent
            return Effect(
                game_state.with_logged(full, "shot", squad=unit.title, man=self.man) if is_descending else full
            )
        standing = next(
            each.at for each in on_the_table(played(view)) if (each.unit.uid, each.man) == (unit.uid, self.man)
        )
        if unit.jumps or standing != unit.positions[self.man - 1]:  # the dice put him there, or brought him back
            return Effect(game_state.with_fate(full, unit.id, Fate(man=self.man, at=self.to)))
        figures = tuple(self.to if n == self.man else at for n, at in enumerate(unit.figures, 1))
        return Effect(game_state.with_unit(full, unit.id, at=unit.at and self.to, figures=figures))


@command
class SetHolder(Command):
    label = N_("Score an objective")
    objective: str
    side: str | None

    def refusal(self, view: View) -> str | None:
        view.require(Objective, self.objective)
        if self.side:
            view.require(Side, self.side)
        return None if view.game and view.game.phase == "over" else _("That is not this step of the game.")

    def applied(self, full: Scenario, view: View) -> Effect:
        others = (each for each in (full.game or Game()).held if each.objective != self.objective)
        return Effect(
            game_state.with_game(
                full, held=(*others, *([Held(objective=self.objective, side=self.side)] if self.side else ()))
            )
        )
