"""Commands for the game as a whole. There is one game, and it holds both the jump and the marches."""

from dataclasses import replace

from jumpline.editing import edits, game_state
from jumpline.i18n import N_, _
from jumpline.model.content import C
from jumpline.model.entities import Unit
from jumpline.model.game import Game
from jumpline.model.scenario import Scenario
from jumpline.model.view import View
from jumpline.rules.play import conditions
from jumpline.session.command import Command, Effect, command, own_unit
from jumpline.session.play_commands import with_turn_ended


@command
class StartGame(Command):
    """Starts free play. From now on lines, positions and orders go into the game, and the design stays as it is."""

    label = N_("Play without turns")

    def applied(self, full: Scenario, view: View) -> Effect:
        return Effect(game_state.with_game(full))


@command
class EndGame(Command):
    """Clears the game, and leaves the design."""

    label = N_("New game")
    changes_results = True

    def applied(self, full: Scenario, view: View) -> Effect:
        return Effect(replace(full, game=None))


@command
class NextTurn(Command):
    label = N_("Next turn")

    def refusal(self, view: View) -> str | None:
        if view.game is None:
            return _("No game has been started.")
        if conditions.is_over(view):
            return _("The game is over.")
        if conditions.is_in_turns(view):
            return _("Each side ends its own move with Done.")
        # The enemy would otherwise deploy later than the lines that were locked against him.
        return _("Finish the deployment on the Jump tab first.") if conditions.is_deploying(view) else None

    def applied(self, full: Scenario, view: View) -> Effect:
        return Effect(with_turn_ended(full))


def _is_still_to_deploy(game: Game, unit: Unit) -> bool:
    """Whether a player may yet put a unit where he likes: it has not come, or his side is setting up."""
    if not unit.positions or unit.arrives > game.turn:
        return True
    if game.unit(unit.id).moved:
        return False
    if game.stage == "deploy":
        return unit.side != game.side
    return not game.locked and unit.arrives == game.turn


@command
class Deploy(Command):
    """Put a unit somewhere without marching there: into the game if there is one, and otherwise into the design."""

    label = N_("Deploy")
    unit: Unit  # as it is to stand

    def refusal(self, view: View) -> str | None:
        unit, game = own_unit(view, self.unit.uid), view.game
        if unit.jumps:
            return _("“{unit}” comes by parachute.").format(unit=unit.title)
        if game and game.enemy_on_table and unit.side != game.side and not game.unit(unit.id).moved:
            return _("In this game, that side stands on the real table only.")
        if view.view_of is None or game is None or _is_still_to_deploy(game, unit):
            return None
        return _("It is too late to deploy “{unit}”. March it, or ask the umpire to move it.").format(unit=unit.title)

    def _place_unit(self, content: C) -> C:
        at, figures = self.unit.at, self.unit.figures
        if content.game and isinstance(unit := content.entity(self.unit.uid), Unit):
            return game_state.with_unit(content, unit.id, at=at, figures=figures)
        return edits.update(content, self.unit.uid, at=at, figures=figures)

    def previewed(self, view: View) -> View:
        return self._place_unit(view)

    def applied(self, full: Scenario, view: View) -> Effect:
        return Effect(self._place_unit(full))
