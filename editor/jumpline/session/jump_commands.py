"""The commands of a jump, in the order of play: wind, lines, the lock, deployment and the reveal."""

from dataclasses import replace

from jumpline.editing import game_state
from jumpline.i18n import N_, _, few
from jumpline.model.entities import JumpLine, Side, Unit
from jumpline.model.game import Game, Stage
from jumpline.model.played import played
from jumpline.model.scenario import Scenario
from jumpline.model.view import Played, View
from jumpline.rules.jump.odds import line_of
from jumpline.rules.jump.order_of_play import without_lines
from jumpline.rules.jump.resolution import in_jump_order
from jumpline.session.command import Command, Effect, command, own_unit
from jumpline.session.play_commands import at_first_step
from jumpline.session.views import view_as


def out_of_turn(view: View, stage: Stage) -> str | None:
    """Return a refusal unless the game is at this stage, and the viewer is the paratroops' player or the umpire."""
    if view.game is None or view.game.stage != stage:
        return _("That is not this step of the game.")
    return None if view.acts_for(view.game.side) else _("That is for the paratroops’ player to do.")


@command
class SetLine(Command):
    label = N_("Change jump line")
    squad: Unit
    line: JumpLine

    def refusal(self, view: View) -> str | None:
        squad = own_unit(view, self.squad.uid)
        if view.game and view.game.locked:
            return _("The jump lines are locked for this game.")
        return None if squad.jumps else _("“{unit}” does not jump.").format(unit=squad.title)

    def previewed(self, view: View) -> View:
        return game_state.with_line(view, self.squad, self.line)

    def applied(self, full: Scenario, view: View) -> Effect:
        return Effect(game_state.with_line(full, own_unit(view, self.squad.uid), self.line))


@command
class SetWind(Command):
    """Sets the heading that the wind blows towards: in the game if there is one, and otherwise in the design."""

    label = N_("Change wind")
    heading: float

    def refusal(self, view: View) -> str | None:
        game = view.game
        if game is None or played(view).wind.heading is None:
            return None
        being_rolled = view.wind.heading is None and game.stage == "wind"
        return _("The wind is settled for this game.") if game.locked or (view.view_of and not being_rolled) else None

    def applied(self, full: Scenario, view: View) -> Effect:
        if full.game:
            return Effect(game_state.with_game(full, wind=self.heading))
        return Effect(replace(full, wind=replace(full.wind, towards=self.heading)))


@command
class StartJump(Command):
    """Begins the guided jump. Whatever has been marched so far stays."""

    label = N_("Play without turns")
    side: str
    seed: int

    def refusal(self, view: View) -> str | None:
        if view.game and view.game.stage:
            return _("This game’s jump has already begun.")
        if view.mailed and view.view_of != self.side:
            return _("This file holds only what the side “{side}” may know.").format(side=view.view_of)
        jumps = any(unit.jumps and unit.side == self.side for unit in played(view).units)
        return None if jumps else _("To play, a side needs paratroops. Press New squad.")

    def applied(self, full: Scenario, view: View) -> Effect:
        return Effect(game_state.with_game(full, stage="wind", side=self.side, seed=self.seed))


@command
class SettleWind(Command):
    label = N_("Next step")

    def refusal(self, view: View) -> str | None:
        return out_of_turn(view, "wind") or (_("Roll the wind first.") if played(view).wind.heading is None else None)

    def applied(self, full: Scenario, view: View) -> Effect:
        return Effect(game_state.with_game(full, stage="lines"))


def lock_refusal(now: Played, side: str | None) -> str | None:
    """Say why a side's lines cannot be locked yet, if they cannot."""
    if now.wind.heading is None:
        return _("Roll the wind first.")
    if waiting := [squad.title for squad in without_lines(now, side)]:
        return _("The lines cannot be locked while these squads have none: {units}.").format(units=few(waiting))
    return None


def with_lines_locked(full: Scenario, *, on_table: bool = False) -> Scenario:
    """Copy the wind and the lines into the game, so that no later change to the design moves them."""
    now, game = played(view_as(full, None)), full.game or Game()
    for squad in in_jump_order(now):
        line = line_of(squad)
        # A jump that was planned for a turn gone by happens now, among the soldiers who have come since.
        turn = line.turn if game.unit(squad.id).dice else max(line.turn, game.turn)
        full = game_state.with_unit(full, squad.id, jump=replace(line, turn=turn))
    return game_state.with_game(full, stage="deploy", wind=now.wind.heading, enemy_on_table=on_table)


@command
class LockLines(Command):
    label = N_("Lock the lines")
    enemy_on_table: bool = False
    seed: int | None = None  # a new one, so that a copy saved earlier cannot foretell the dice

    @property
    def is_final(self) -> bool:
        return True

    def refusal(self, view: View) -> str | None:
        return out_of_turn(view, "lines") or lock_refusal(played(view), (view.game or Game()).side)

    def applied(self, full: Scenario, view: View) -> Effect:
        full = full if self.seed is None else game_state.with_game(full, seed=self.seed)
        # A side's own file holds no enemy who could deploy in it.
        return Effect(with_lines_locked(full, on_table=self.enemy_on_table or view.mailed))


def deployers(view: View) -> list[Side]:
    """The sides that deploy on this map once the lines are locked, in the order in which they do."""
    game = view.game or Game()
    return [] if game.enemy_on_table else [side for side in view.sides if side.id != game.side]


@command
class Reveal(Command):
    """Ends the deployment, and shows each side where the other stands."""

    label = N_("Reveal, and jump")

    @property
    def is_final(self) -> bool:
        return True

    def refusal(self, view: View) -> str | None:
        if view.game is None or view.game.stage != "deploy":
            return _("That is not this step of the game.")
        sides = deployers(view)
        if view.mailed and (sides or view.view_of != view.game.side):
            return _("The game goes on in the umpire’s file.")
        return None if not sides or view.acts_for(sides[-1].id) else _("The enemy has not finished deploying.")

    def applied(self, full: Scenario, view: View) -> Effect:
        full = game_state.with_game(full, stage="jump")
        return Effect(at_first_step(full) if full.game and full.game.phase == "setup" else full)
