"""The commands with which Jumpline stands in for an opponent or an umpire: its secret choice, and “I have men here”."""

from dataclasses import field, replace

from jumpline.editing import game_state
from jumpline.i18n import N_, _
from jumpline.model.entities import Side
from jumpline.model.game import Game, Sighting
from jumpline.model.geometry import Point
from jumpline.model.knowledge import lone_player
from jumpline.model.scenario import Scenario
from jumpline.model.view import TABLE, View
from jumpline.progress import Progress, unwatched
from jumpline.rules.play.finding import hidden_figures_seen_from, what_was_seen
from jumpline.rules.play.rights import Right
from jumpline.session.command import Command, Effect, command
from jumpline.session.game_command import GameCommand
from jumpline.session.jumplines_part import with_choice_made
from jumpline.session.sightings import men_found
from jumpline.session.stepping import whole_game, with_choice_done


@command
class LetJumplineChoose(GameCommand):
    """Has Jumpline choose the lines and posts of the sides that it plays, and goes on to the next step."""

    label, right = N_("Jumpline chooses in secret"), Right.LET_JUMPLINE_CHOOSE
    may_be_slow = True
    seed: int = 1  # for the dice if this locks the lines. The choice does not depend on it.
    progress: Progress = field(default_factory=lambda: unwatched)

    @property
    def is_final(self) -> bool:
        return True

    def watched_by(self, progress: Progress) -> Command:
        return replace(self, progress=progress)

    def applied(self, full: Scenario, view: View) -> Effect:
        return Effect(with_choice_done(with_choice_made(full, self.progress), self.seed))


@command
class HaveMenHere(GameCommand):
    """Says that a side has men at a place, and reveals the hidden figures that they see. It is logged."""

    label, right = N_("I have men here"), Right.LOOK
    side: str
    at: Point
    within: float | None = None  # metres, if they see less far than the house rules say

    @property
    def is_final(self) -> bool:
        return True

    def refusal(self, view: View) -> str | None:
        return only_in_the_full_file() if view.mailed else super().refusal(view)

    def fault(self, view: View) -> str | None:
        if view.require(Side, self.side).id in (view.game or Game()).jumpline_plays:
            return _("Jumpline plays that side.")
        if not (view.view_of == TABLE or view.acts_for(self.side)):
            return _("You can say that only of your own side.")
        return None if view.board.holds(self.at) else _("That is off the table.")

    def applied(self, full: Scenario, view: View) -> Effect:
        now, game = whole_game(full), full.game or Game()
        seen = hidden_figures_seen_from(now, self.side, self.at, self.within)
        new = [each for each in seen if each.man not in men_found(now, each.unit, self.side)]
        sightings = (
            Sighting(side=self.side, unit=id, men=tuple(each.man for each in new if each.unit.id == id))
            for id in dict.fromkeys(each.unit.id for each in new)
        )
        full = game_state.with_game(full, seen=(*game.seen, *sightings))
        title, is_public = view.require(Side, self.side).title, view.view_of == TABLE or lone_player(view)
        full = game_state.with_logged(
            full, "men_here", side=title, at=self.at, within=self.within, only_for="" if is_public else self.side
        )
        return Effect(full, what_was_seen(new, any_known=bool(seen)))


def only_in_the_full_file() -> str:
    return _("Only the umpire’s full file knows who is hidden where. Tell him where you have men, and he will look.")
