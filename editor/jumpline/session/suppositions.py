"""What if? The command line and the Python API may try any wind, line or enemy on their own copy, even in a game."""

from dataclasses import replace

from jumpline.editing import edits, game_state
from jumpline.i18n import N_, _
from jumpline.model.content import C
from jumpline.model.entities import JumpLine, Unit
from jumpline.model.game import Game
from jumpline.model.played import played
from jumpline.model.scenario import Scenario
from jumpline.model.view import View
from jumpline.session.command import Command, Effect, command


def _without_landings(scenario: Scenario) -> Scenario:
    """Drop the notes of what men met where they came down, since they now come down elsewhere."""
    for state in (scenario.game or Game()).units:
        if state.landings:
            scenario = game_state.with_unit(scenario, state.id, landings=())
    return scenario


@command
class Supposition(Command):
    """A command that skips the game's rules. Only `Session.supposing` takes one."""

    changes_results = True


@command
class SupposeWind(Supposition):
    label = N_("Change wind")
    towards: float | None = None
    force: int | None = None

    def _with_wind(self, content: C) -> C:
        wind, game = content.wind, content.game
        if self.towards is not None:
            wind = replace(wind, towards=self.towards)
            game = game and replace(game, wind=None)
        if self.force is not None:
            wind = replace(wind, force=self.force)
        return replace(content, wind=wind, game=game)

    def previewed(self, view: View) -> View:
        return self._with_wind(view)

    def applied(self, full: Scenario, view: View) -> Effect:
        is_same = played(self._with_wind(view)).wind == played(view).wind
        return Effect(self._with_wind(full if is_same else _without_landings(full)))


@command
class SupposeLine(Supposition):
    label = N_("Change jump line")
    squad: Unit
    line: JumpLine

    def applied(self, full: Scenario, view: View) -> Effect:
        return Effect(game_state.with_line(_without_landings(full), self.squad, self.line))


@command
class SupposeAbsent(Supposition):
    """Leaves out units on the ground, as if they had not arrived."""

    label = N_("Suppose absent")
    ids: tuple[str, ...]

    def refusal(self, view: View) -> str | None:
        for unit in (view.require(Unit, id) for id in self.ids):
            if unit.jumps:
                return _("“{unit}” jumps, so it takes no prisoners and cannot be supposed absent.").format(
                    unit=unit.title
                )
        return None

    def applied(self, full: Scenario, view: View) -> Effect:
        return Effect(edits.remove(full, {view.require(Unit, id).uid for id in self.ids}))
