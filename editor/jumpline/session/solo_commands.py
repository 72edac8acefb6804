"""The commands with which Jumpline stands in for an opponent or an umpire: its secret choice, and finding figures."""

from dataclasses import field, replace

from jumpline.editing import game_state
from jumpline.i18n import N_, _
from jumpline.model.entities import Side, Unit
from jumpline.model.game import Game
from jumpline.model.geometry import Point
from jumpline.model.knowledge import lone_player
from jumpline.model.played import played
from jumpline.model.scenario import Scenario
from jumpline.model.view import TABLE, View
from jumpline.progress import Progress, unwatched
from jumpline.rules.play.finding import hidden_figures_seen_from, units_to_show, what_was_seen
from jumpline.rules.play.rights import Right
from jumpline.rules.play.table import on_the_table
from jumpline.session.command import Command, Effect, command
from jumpline.session.game_command import GameCommand, own_unit
from jumpline.session.jumplines_part import with_choice_made
from jumpline.session.sightings import find_figures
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
        sightings, found = find_figures(now, self.side, seen)
        full = game_state.with_game(full, seen=(*game.seen, *sightings))
        title = view.require(Side, self.side).title
        only_for = "" if view.view_of == TABLE or lone_player(view) else self.side
        full = game_state.with_logged(
            full, "men_here", side=title, at=self.at, within=self.within, only_for=only_for, found=found
        )
        return Effect(full, what_was_seen(found, any_known=bool(seen)))


@command
class ShowUnit(GameCommand):
    """Shows the enemy one hidden unit, even a secret one, as when it fires. It is logged."""

    label, right = N_("Show a unit to the enemy"), Right.LOOK
    unit: Unit

    @property
    def is_final(self) -> bool:
        return True

    def fault(self, view: View) -> str | None:
        unit = own_unit(view, self.unit.uid)
        if not view.acts_for(unit.side):
            return _("It belongs to another side. Only that side or the umpire can change it.")
        if unit not in units_to_show(played(view)):
            return _("“{unit}” has nobody hidden on the map.").format(unit=unit.title)
        return None

    def applied(self, full: Scenario, view: View) -> Effect:
        now, game = whole_game(full), full.game or Game()
        unit = own_unit(view, self.unit.uid)
        figures = [each for each in on_the_table(now) if each.unit.uid == unit.uid]
        shown = [find_figures(now, side.id, figures) for side in now.sides if side.id != unit.side]
        full = game_state.with_game(full, seen=(*game.seen, *(each for new, _found in shown for each in new)))
        # By mail, each of several enemies has its own numbers for the men, and the log would tell what it had found.
        found = shown[0][1] if len(shown) == 1 or (shown and not game.by_mail) else ()
        side = now.require(Side, unit.side or "").title
        return Effect(game_state.with_logged(full, "shown", side=side, squad=unit.title, found=found))


def only_in_the_full_file() -> str:
    return _("Only the umpire’s full file knows who is hidden where. Tell him where you have men, and he will look.")
