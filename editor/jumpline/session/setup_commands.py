"""The commands that set up a game's wind, jump lines and deployment. With no game, they change the design."""

from dataclasses import replace

from jumpline.checks.deployment_checks import fault_in_deploying
from jumpline.editing import edits, game_state
from jumpline.i18n import N_, _
from jumpline.model.arrival import ArrivalTurn
from jumpline.model.content import C
from jumpline.model.entities import JumpLine, Unit
from jumpline.model.game import Game
from jumpline.model.played import played
from jumpline.model.scenario import Scenario
from jumpline.model.view import View
from jumpline.rules.play.rights import Right
from jumpline.rules.play.steps import side_to_act
from jumpline.session.command import Effect, command
from jumpline.session.game_command import GameCommand, own_unit


@command
class SetWind(GameCommand):
    """Sets the heading that the wind blows towards. In a game, changing a wind that was settled is logged."""

    label, right, also_designs = N_("Change wind"), Right.SET_WIND, True
    heading: float

    def fault(self, view: View) -> str | None:
        if view.game is None or played(view).wind.heading is None:
            return None
        is_the_designers = view.view_of is not None and view.wind.heading is not None
        return _("The wind is settled for this game.") if view.game.locked or is_the_designers else None

    def applied(self, full: Scenario, view: View) -> Effect:
        if full.game is None:
            return Effect(replace(full, wind=replace(full.wind, towards=self.heading)))
        old = played(view).wind.heading
        if old is not None and old != self.heading:
            full = game_state.with_logged(full, "wind", winds=(old, self.heading))
        return Effect(game_state.with_game(full, wind=self.heading))


@command
class SetLine(GameCommand):
    """Gives a squad its line, and any new `turn`. In a game, that can only put its jump off."""

    label, right, also_designs = N_("Change jump line"), Right.DRAW_LINES, True
    squad: Unit
    line: JumpLine
    turn: ArrivalTurn | None = None

    def refusal(self, view: View) -> str | None:
        if view.game and view.game.locked:
            return _("The jump lines are locked for this game.")
        return super().refusal(view)

    def fault(self, view: View) -> str | None:
        squad = own_unit(view, self.squad.uid)
        if view.game and self.turn is not None:
            first = view.game.unit(squad.id).arrives or view.require(Unit, squad.id).due
            if not isinstance(self.turn, int) or self.turn < min(first, squad.due):
                return _("It arrives on turn {turn}.").format(turn=first)
        return None if squad.jumps else _("“{unit}” does not jump.").format(unit=squad.title)

    def previewed(self, view: View) -> View:
        return game_state.with_line(view, self.squad, self.line, self.turn)

    def applied(self, full: Scenario, view: View) -> Effect:
        return Effect(game_state.with_line(full, own_unit(view, self.squad.uid), self.line, self.turn))


def is_still_to_deploy(game: Game, unit: Unit) -> bool:
    """Whether a player may yet put a unit where he likes: it has not come, or nobody has yet acted on where it is."""
    if not unit.positions or unit.due > game.turn:
        return True
    if game.unit(unit.id).moved or game.revealed or game.men_seen(unit.id):
        return False
    return game.step in ("lines", "deploy") or unit.due == game.turn


@command
class Deploy(GameCommand):
    """Puts a unit somewhere without moving it there."""

    label, right, also_designs = N_("Deploy"), Right.DEPLOY, True
    unit: Unit  # as it is to stand

    def fault(self, view: View) -> str | None:
        unit = own_unit(view, self.unit.uid)
        if unit.jumps:
            return _("“{unit}” comes by parachute.").format(unit=unit.title)
        if not all(view.board.holds(at) for at in self.unit.positions if at not in unit.positions):
            return _("That is off the table.")
        if view.view_of is None or view.game is None or is_still_to_deploy(view.game, unit):
            return None
        return _("It is too late to deploy “{unit}”. Move it, or ask the umpire to.").format(unit=unit.title)

    def _place_unit(self, content: C) -> C:
        at, figures, game = self.unit.at, self.unit.figures, content.game
        unit = content.entity(self.unit.uid)
        if game is None or not isinstance(unit, Unit):
            return edits.update(content, self.unit.uid, at=at, figures=figures)
        content = game_state.with_unit(content, unit.id, at=at, figures=figures)
        # A side that set up on the real table has only its moved units on the map.
        return game_state.with_unit(content, unit.id, moved=game.turn) if unit.side in game.on_table else content

    def previewed(self, view: View) -> View:
        return self._place_unit(view)

    def applied(self, full: Scenario, view: View) -> Effect:
        unit = own_unit(view, self.unit.uid)
        fault = fault_in_deploying(played(view), unit, self.unit) if view.mailed else None
        warning = fault and f"{unit.title}: {fault} {_('The umpire will not take that.')}"
        return Effect(self._place_unit(full), warning)


@command
class StayOnTable(GameCommand):
    """Leaves the deploying side off the map. The players are asked instead whether a soldier is beside a man."""

    label, right = N_("Set up on the real table only"), Right.STAY_ON_TABLE

    def fault(self, view: View) -> str | None:
        return None if side_to_act(view) else _("That is not for this step of the game.")

    def applied(self, full: Scenario, view: View) -> Effect:
        sides = (*(full.game or Game()).on_table, side_to_act(view))
        return Effect(game_state.with_game(full, on_table=tuple(dict.fromkeys(sides))))
