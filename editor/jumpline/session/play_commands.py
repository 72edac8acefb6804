"""The commands of a game that is played in turns, from its beginning to its score."""

from dataclasses import replace

from jumpline.editing import game_state
from jumpline.i18n import N_, _
from jumpline.model.entities import Unit
from jumpline.model.game import Fate, Game, PastTurn, UnitInPlay
from jumpline.model.geometry import Point
from jumpline.model.played import played
from jumpline.model.scenario import Scenario
from jumpline.model.view import View
from jumpline.rules.jump.capture import jump_turn
from jumpline.rules.jump.order_of_play import next_to_jump, ready_to_jump
from jumpline.rules.play import conditions
from jumpline.rules.play.steps import Step, is_last_turn, steps_of_a_turn
from jumpline.rules.play.table import on_the_table, standings
from jumpline.session.command import Command, Effect, command, own_unit
from jumpline.session.views import view_as


def out_of_step(view: View, phase: str, side: str | None) -> str | None:
    """Why that side's orders or moves are not wanted now. The umpire has leave, and so has anyone in free play."""
    game = view.game or Game()
    if game.phase is None or view.view_of is None or (game.phase, game.to_act) == (phase, side):
        return None
    if conditions.is_over(view):
        return _("The game is over.")
    return _("Orders stand for the turn.") if (phase, game.phase) == ("orders", "moves") else _("It is not your move.")


def at_first_step(full: Scenario) -> Scenario:
    """Put the game at the first step of its turn."""
    phase, side = steps_of_a_turn(view_as(full, None))[0]
    return game_state.with_game(full, phase=phase, to_act=side)


def with_turn_ended(full: Scenario, *, last: bool = False) -> Scenario:
    """Go on to the next turn, or end the game if this is the `last`. A game in turns records where everyone stood."""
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
    """Begins a game in turns. One that was begun in free play goes on from where it is."""

    label = N_("Begin the game")
    seed: int
    id: str

    def refusal(self, view: View) -> str | None:
        if conditions.is_in_turns(view):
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
        if not conditions.is_mid_turn(view):
            return _("That is not this step of the game.")
        if view.mailed:
            return _("The game goes on in the umpire’s file.")
        if not view.acts_for(game.to_act):
            return _("It is not your move.")
        upcoming = next_to_jump(played(view))
        return _("Roll for the rest of {unit}.").format(unit=upcoming.squad.title) if upcoming else None

    def applied(self, full: Scenario, view: View) -> Effect:
        game, steps = full.game or Game(), steps_of_a_turn(view_as(full, None))
        this = Step(game.phase or "moves", game.to_act)
        later = steps[steps.index(this) + 1 :] if this in steps else [each for each in steps if each.phase == "moves"]
        if self.last or not later:
            return Effect(with_turn_ended(full, last=self.last))
        return Effect(game_state.with_game(full, phase=later[0].phase, to_act=later[0].side))


@command
class Activate(Command):
    """Chooses the squad that jumps next, in this turn."""

    label = N_("Activate a squad")
    squad: Unit

    def refusal(self, view: View) -> str | None:
        squad, now, game = own_unit(view, self.squad.uid), played(view), view.game or Game()
        if view.mailed:
            return _("The umpire rolls the jump, and sends you the result.")
        if (game.phase, game.to_act) != ("moves", squad.side):
            return _("It is not your move.")
        if upcoming := next_to_jump(now):
            return _("Roll for the rest of {unit}.").format(unit=upcoming.squad.title)
        return None if squad in ready_to_jump(now) else _("“{unit}” cannot jump this turn.").format(unit=squad.title)

    def applied(self, full: Scenario, view: View) -> Effect:
        squad, game = own_unit(view, self.squad.uid), full.game or Game()
        full = game_state.with_unit(full, squad.id, jump=squad.jump and replace(squad.jump, turn=game.turn))
        return Effect(game_state.with_game(full, activated=(*game.activated, squad.id)))


@command
class ChooseMan(Command):
    """Chooses which man of the roster, from 1, goes next."""

    label = N_("Choose who jumps next")
    squad: Unit
    man: int

    def refusal(self, view: View) -> str | None:
        squad = own_unit(view, self.squad.uid)
        return None if self.man in men_aboard(view, squad) else _("That man has already jumped.")

    def applied(self, full: Scenario, view: View) -> Effect:
        squad = own_unit(view, self.squad.uid)
        state = (full.game or Game()).unit(squad.id)
        gone = _jumping_order(state, squad)[: len(state.dice)]
        return Effect(game_state.with_unit(full, state.id, men=(*gone, self.man)))


def _jumping_order(state: UnitInPlay, squad: Unit) -> list[int]:
    """List a squad's men by their numbers in the roster: those who were chosen, and then the rest."""
    return list(dict.fromkeys((*state.men, *range(1, squad.men + 1))))


def men_aboard(view: View, squad: Unit) -> list[int]:
    """List the men who have not jumped, by their numbers in the roster, with the next to jump first."""
    state = (view.game or Game()).unit(squad.id)
    return _jumping_order(state, squad)[len(state.dice) :]


@command
class MoveFigure(Command):
    """Moves a figure in a game, to match the real table. With no place, he is taken off it."""

    label = N_("Move")
    unit: Unit
    man: int
    to: Point | None

    def _place_now(self, view: View) -> Point | None:
        figures = on_the_table(played(view))
        return next((each.at for each in figures if (each.unit.uid, each.man) == (self.unit.uid, self.man)), None)

    def refusal(self, view: View) -> str | None:
        unit = own_unit(view, self.unit.uid)
        if self._place_now(view) is None:
            return _("That figure is not on the table.")
        if self.to is None:  # losses come in either side's move
            return None if conditions.is_time_for_moves(view) else _("That is not this step of the game.")
        if unit.mp is not None and view.view_of:
            return _("“{unit}” marches: move it on the March tab.").format(unit=unit.title)
        if refusal := out_of_step(view, "moves", unit.side):
            return refusal
        return None if view.board.holds(self.to) else _("That is off the table.")

    def previewed(self, view: View) -> View:
        return game_state.with_fate(view, self.unit.id, Fate(man=self.man, at=self.to))

    def applied(self, full: Scenario, view: View) -> Effect:
        unit = own_unit(view, self.unit.uid)
        if self.to is None:
            return Effect(_with_figure_removed(full, unit, self.man))
        placed_by_the_dice = unit.jumps or self._place_now(view) != unit.positions[self.man - 1]
        if placed_by_the_dice:  # he has landed, or come back from taking a prisoner away
            return Effect(game_state.with_fate(full, unit.id, Fate(man=self.man, at=self.to)))
        figures = tuple(self.to if n == self.man else at for n, at in enumerate(unit.figures, 1))
        return Effect(game_state.with_unit(full, unit.id, at=unit.at and self.to, figures=figures))


def _with_figure_removed(full: Scenario, unit: Unit, man: int) -> Scenario:
    """Take a figure off the table. If he jumped in this turn, he is logged as shot on the descent."""
    full = game_state.with_fate(full, unit.id, Fate(man=man, removed=True))
    if unit.jump and jump_turn(unit) == (full.game or Game()).turn and full.rules.fire_on_descent:
        return game_state.with_logged(full, "shot", squad=unit.title, man=man)
    return full
