"""The commands that keep figures on the map as they are on the table: moved, wounded or removed."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from jumpline.editing import game_state
from jumpline.i18n import N_, _
from jumpline.model.content import C
from jumpline.model.entities import Unit
from jumpline.model.game import Game
from jumpline.model.geometry import Point
from jumpline.model.played import played
from jumpline.model.scenario import Scenario
from jumpline.model.view import Played, View
from jumpline.rules.march.moves import can_march
from jumpline.rules.play.messages import figure_title
from jumpline.rules.play.rights import Right
from jumpline.rules.play.table import Figure, on_the_table
from jumpline.rules.play.walks import fault_in_walk
from jumpline.session.command import Effect, command
from jumpline.session.game_command import GameCommand, handled_unit, own_unit
from jumpline.session.sightings import men_found
from jumpline.session.stepping import whole_game


def _figures_of(now: Played, unit: Unit) -> dict[int, Figure]:
    return {each.man: each for each in on_the_table(now) if each.unit.uid == unit.uid}


def _with_fate(content: C, unit: Unit, man: int, **changes: Any) -> C:
    fate = (content.game or Game()).unit(unit.id).fate_of(man)
    return game_state.with_fate(content, unit.id, replace(fate, **changes))


def _true_numbers(full: Scenario, view: View, unit: Unit) -> dict[int, int]:
    """Map the numbers by which the viewer knows the figures that he has found of a hidden unit to their own."""
    whole = whole_game(full)
    return dict(enumerate(men_found(whole, whole.require(Unit, unit.id), view.view_of), 1)) if view.view_of else {}


@command
class MoveFigures(GameCommand):
    """Moves some or all of a unit's figures."""

    label, right = N_("Move"), Right.MOVE
    unit: Unit
    to: Mapping[int, Point]  # by each man's number

    def fault(self, view: View) -> str | None:
        unit = handled_unit(view, self.unit.uid)
        if not self.to.keys() <= _figures_of(played(view), unit).keys():
            return _("That figure is not on the table.")
        if can_march(unit) and view.view_of and not (view.game or Game()).counter_only:
            return _("“{unit}” marches: move it on the March tab.").format(unit=unit.title)
        return None if all(map(view.board.holds, self.to.values())) else _("That is off the table.")

    def _move(self, content: C, now: Played) -> C:
        unit, game = now.require(Unit, self.unit.id), content.game or Game()
        figures, places = _figures_of(now, unit), list(unit.positions)
        for man, to in self.to.items():
            placed_by_the_dice = unit.jumps or figures[man].at != places[man - 1]
            if placed_by_the_dice:  # he has landed, or come back from taking a prisoner away
                content = _with_fate(content, unit, man, at=to)
            else:
                places[man - 1] = to
        if tuple(places) != unit.positions:
            at, others = (None, tuple(places)) if unit.figures else (places[0], ())
            content = game_state.with_unit(content, unit.id, at=at, figures=others)
        # The umpire's moving a unit by hand does not use up its march.
        return content if can_march(unit) else game_state.with_unit(content, unit.id, moved=game.turn)

    def previewed(self, view: View) -> View:
        return self._move(view, played(view))

    def applied(self, full: Scenario, view: View) -> Effect:
        now = played(view)
        if numbers := _true_numbers(full, view, self.unit):
            truly = replace(self, to={numbers[man]: to for man, to in self.to.items()})
            return Effect(truly._move(full, whole_game(full)), self._warning(now))
        return Effect(self._move(full, now), self._warning(now))

    def _warning(self, now: Played) -> str | None:
        """Warn of a walk that the ground bars. The players at a table know best, but an umpire's file leaves it out."""
        figures = _figures_of(now, self.unit)
        for man, to in self.to.items():
            if fault := fault_in_walk(now, figures[man].at, to):
                sequel = _("The umpire will not take that.") if now.mailed else _("Move him on, or undo it.")
                return f"{figure_title(figures[man])}: {fault} {sequel}"
        return None


@command
class _Casualty(GameCommand):
    """Losses come in either side's move, so at one laptop whoever has the screen enters them."""

    right = Right.TAKE_LOSSES
    unit: Unit
    man: int

    def _figure(self, view: View) -> Figure | None:
        return _figures_of(played(view), self.unit).get(self.man)

    def fault(self, view: View) -> str | None:
        if view.mailed:
            own_unit(view, self.unit.uid)
        return None if self._figure(view) else _("That figure is not on the table.")

    def _true_man(self, full: Scenario, view: View, unit: Unit) -> int:
        return _true_numbers(full, view, unit).get(self.man, self.man)

    def _remove(self, full: Scenario, unit: Unit, man: int) -> Scenario:
        """Take him off the table. If he lies where he landed this turn, he is logged as shot on the descent."""
        game = full.game or Game()
        has_just_landed = unit.jump and unit.due == game.turn and not game.unit(unit.id).fate_of(man).at
        full = _with_fate(full, unit, man, removed=True)
        if has_just_landed and full.rules.fire_on_descent:
            return game_state.with_logged(full, "shot", squad=unit.title, man=man)
        return full


@command
class RemoveFigure(_Casualty):
    label = N_("Remove a casualty")

    def applied(self, full: Scenario, view: View) -> Effect:
        figure = self._figure(view)
        assert figure
        return Effect(self._remove(full, figure.unit, self._true_man(full, view, figure.unit)))


def landing_wounds(view: View, figure: Figure) -> int:
    """Count the wounds that a figure got from the dice of his jump, which only a corrected roll takes away."""
    return figure.wounds - (view.game or Game()).unit(figure.unit.id).fate_of(figure.man).wounds


@command
class SetWounds(_Casualty):
    """Sets how many wounds a figure has in all. Enough of them kill him, and those of his landing stay."""

    label = N_("Change wounds")
    wounds: int

    def applied(self, full: Scenario, view: View) -> Effect:
        figure = self._figure(view)
        assert figure
        man = self._true_man(full, view, figure.unit)
        full = _with_fate(full, figure.unit, man, wounds=max(self.wounds - landing_wounds(view, figure), 0))
        if self.wounds < full.rules.wounds_to_kill:
            return Effect(full)
        return Effect(self._remove(full, figure.unit, man), _("His wounds kill him."))
