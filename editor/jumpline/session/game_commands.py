"""The commands that begin a game, lead it from step to step, and end it."""

from dataclasses import replace

from jumpline.editing import game_state
from jumpline.i18n import N_, _, few
from jumpline.model.entities import Side
from jumpline.model.game import Game
from jumpline.model.played import played
from jumpline.model.scenario import Scenario
from jumpline.model.view import Played, View
from jumpline.rules.jump.order_of_play import next_to_jump, unanswered, without_lines
from jumpline.rules.play.conditions import has_hidden_sides
from jumpline.rules.play.rights import Right
from jumpline.rules.play.steps import first_stop_from, side_to_act, sides_to_act
from jumpline.session.arrival_rolls import with_arrivals_rolled
from jumpline.session.command import Command, Effect, command
from jumpline.session.game_command import GameCommand
from jumpline.session.sightings import still_to_be_found
from jumpline.session.stepping import at_step, whole_game, with_game_over, with_side_done


def _why_no_new_game(view: View) -> str | None:
    if view.mailed:
        return _("The game goes on in the umpire’s file.")
    return _("The game has already begun.") if view.game else None


@command
class BeginGame(Command):
    """Begins a game at its first step. At one laptop it keeps only a turn counter, until the players ask for more."""

    label = N_("Begin the game")
    id: str
    by_mail: bool = False
    seed: int = 1  # for the dice of arrivals, and for Jumpline's choice
    jumpline_plays: tuple[str, ...] = ()

    def refusal(self, view: View) -> str | None:
        played_for = {view.require(Side, id).id for id in self.jumpline_plays}
        if played_for and len(played_for) == len(view.sides):
            return _("A person must play at least one side.")
        if sideless := [unit.title for unit in view.units if unit.jumps and unit.side is None]:
            return _("Before a game, give these squads a side: {units}.").format(units=few(sideless))
        return _why_no_new_game(view)

    def applied(self, full: Scenario, view: View) -> Effect:
        game = Game(id=self.id, by_mail=self.by_mail, counter_only=not self.by_mail, seed=self.seed)
        game = replace(game, jumpline_plays=self.jumpline_plays, hiding=self.jumpline_plays)
        return Effect(at_step(with_arrivals_rolled(full, replace(full, game=game)), "wind"))


@command
class BeginWithTheResult(Command):
    """Makes a game that is already over, to hold the result of one that was played without Jumpline."""

    label = N_("Record a result")

    def refusal(self, view: View) -> str | None:
        return _why_no_new_game(view)

    def applied(self, full: Scenario, view: View) -> Effect:
        return Effect(with_game_over(full))


@command
class ClearGame(Command):
    """Clears the game, and leaves the design."""

    label = N_("Clear the game")
    changes_results = True

    def applied(self, full: Scenario, view: View) -> Effect:
        return Effect(replace(full, game=None))


def fault_in_ending(now: Played, side: str | None) -> str | None:
    """Say what a side must still do before its part in this step can end."""
    step = (now.game or Game()).step
    if step in ("wind", "lines") and now.wind.heading is None:
        return _("Roll the wind first.")
    if step == "lines" and (waiting := [squad.title for squad in without_lines(now, side)]):
        return _("The lines cannot be locked while these squads have none: {units}.").format(units=few(waiting))
    if step == "jump" and (upcoming := next_to_jump(now)):
        return _("Roll for the rest of {unit}.").format(unit=upcoming.squad.title)
    if step == "jump" and unanswered(now):
        return _("Some men may yet be captured: the table has still to be checked.")
    return None


@command
class EndStep(GameCommand):
    """Ends a side's part in this step, or the step itself if it is everybody's."""

    label, right = N_("Next step"), Right.END_STEP
    seed: int = 1  # for the dice if this locks the lines, so that a copy saved earlier cannot foretell them
    side: str | None = None  # for which the umpire acts, if not for the first that the game waits for

    def fault(self, view: View) -> str | None:
        if self.side and not (view.acts_for(self.side) and self.side in sides_to_act(view)):
            return _("It is not your move.")
        return fault_in_ending(played(view), self.side or side_to_act(view))

    def applied(self, full: Scenario, view: View) -> Effect:
        return Effect(with_side_done(full, self.side or side_to_act(view), self.seed))


@command
class FinishGame(GameCommand):
    """Ends the game here, so that the players can give its result."""

    label, right = N_("Skip to the result"), Right.FINISH

    def applied(self, full: Scenario, view: View) -> Effect:
        return Effect(with_game_over(full))


@command
class KeepTrack(GameCommand):
    """Chooses between keeping figures and marches on the map, and keeping only a turn counter."""

    label, right = N_("Keep track of the table"), Right.KEEP_TRACK
    wanted: bool

    def applied(self, full: Scenario, view: View) -> Effect:
        game = full.game or Game()
        if self.wanted != game.counter_only:
            return Effect(full)
        full = game_state.with_game(full, counter_only=not self.wanted)
        if game.step == "orders":
            return Effect(at_step(full, "orders"))
        # Those who begin to march on the map give their orders first, though the turn's jump is behind them.
        has_orders_to_give = self.wanted and first_stop_from(whole_game(full), "orders").step == "orders"
        has_moved = any(each.moved == game.turn for each in game.units)
        return Effect(at_step(full, "orders" if has_orders_to_give and not has_moved else "moves"))


@command
class Reveal(GameCommand):
    """Shows each side where the others' units stand, from now on. A game with a jump does that before the jump."""

    label, right = N_("Reveal the hidden units"), Right.REVEAL

    def fault(self, view: View) -> str | None:
        return None if has_hidden_sides(view) else _("That is not for this step of the game.")

    def applied(self, full: Scenario, view: View) -> Effect:
        found = still_to_be_found(whole_game(full))
        full = game_state.with_game(full, revealed=True, hiding=())
        return Effect(game_state.with_logged(full, "reveal", found=found))


@command
class PlayByMail(GameCommand):
    """Has a game go on by mail, or at one laptop."""

    label, right = N_("Change how the game is played"), Right.RUN_THE_GAME
    wanted: bool

    def applied(self, full: Scenario, view: View) -> Effect:
        game = full.game or Game()
        full = game_state.with_game(full, by_mail=self.wanted, counter_only=game.counter_only and not self.wanted)
        is_everybodys_move = game.step == "moves" and not game.waiting
        return Effect(at_step(full, "moves") if is_everybodys_move else full)
