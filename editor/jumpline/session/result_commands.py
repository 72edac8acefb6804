"""The commands that say how a game ended. Any viewer may give them, since the players agree the result together."""

from dataclasses import replace

from jumpline.editing import game_state
from jumpline.i18n import N_
from jumpline.model.entities import Objective, Side, Unit
from jumpline.model.game import DRAW, Game, GameResult, Held
from jumpline.model.played import played
from jumpline.model.scenario import Scenario
from jumpline.model.view import View
from jumpline.rules.play.result import faults_in_losses
from jumpline.rules.play.rights import Right
from jumpline.session.command import Effect, command
from jumpline.session.game_command import GameCommand


@command
class SetResult(GameCommand):
    """Says who won, with a note and the losses of any units in view. What was said of other units is kept."""

    label, right = N_("Record the result"), Right.GIVE_RESULT
    result: GameResult
    typed: bool = False  # its note is being typed, so that the keystrokes make one undo step

    @property
    def typing_in(self) -> object:
        return (GameResult, "note") if self.typed else None

    def fault(self, view: View) -> str | None:
        if self.result.winner not in (None, DRAW):
            view.require(Side, self.result.winner or "")
        for loss in self.result.losses:
            view.require(Unit, loss.unit)
        # Losses that were already wrong must not stop the players from putting them right one by one.
        stated = (view.game or Game()).result or GameResult()
        old_faults = set(faults_in_losses(played(view), stated.losses))
        faults = (each for each in faults_in_losses(played(view), self.result.losses) if each not in old_faults)
        return next((message for _unit, message in faults), None)

    def applied(self, full: Scenario, view: View) -> Effect:
        stated = (full.game or Game()).result or GameResult()
        places = {unit.id: place for place, unit in enumerate(full.units)}
        hidden = [each for each in stated.losses if each.unit in places and not view.find(Unit, each.unit)]
        losses = sorted((*self.result.losses, *hidden), key=lambda each: places[each.unit])
        result = replace(self.result, note=self.result.note.strip(), losses=tuple(losses))
        return Effect(game_state.with_game(full, result=result))


@command
class SetHolder(GameCommand):
    """Says which side holds an objective at the end, or with None that nobody does."""

    label, right = N_("Score an objective"), Right.GIVE_RESULT
    objective: str
    side: str | None

    def fault(self, view: View) -> str | None:
        view.require(Objective, self.objective)
        if self.side:
            view.require(Side, self.side)
        return None

    def applied(self, full: Scenario, view: View) -> Effect:
        held = [each for each in (full.game or Game()).held if each.objective != self.objective]
        if self.side:
            held.append(Held(objective=self.objective, side=self.side))
        return Effect(game_state.with_game(full, held=tuple(held)))
