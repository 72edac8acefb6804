"""The guided game, for two players at one laptop: wind, lines, deployment, and then the jump."""

import random
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Signal

from jumpline.checks.scenario_checks import misplaced_units
from jumpline.editing import playing
from jumpline.i18n import N_, _
from jumpline.model import measures
from jumpline.model.entities import Side, Zone
from jumpline.model.game import Game
from jumpline.ui.jump.dice_rows import DiceRows
from jumpline.ui.jump.planner import Planner
from jumpline.ui.jump.squads_panel import set_wind
from jumpline.ui.jump.tools import Deploy
from jumpline.ui.map.panels.scenario_rows import roll_d12
from jumpline.ui.map.tools.drop_test import paratroop_side
from jumpline.ui.shell.handover import start_again
from jumpline.ui.widgets.fields import Choice
from jumpline.ui.widgets.form import Row, ScrollingForm, button, heading, note, tick
from jumpline.ui.widgets.text import confirmed

_STEPS = {
    "wind": N_("The wind"),
    "lines": N_("The jump lines"),
    "deploy": N_("The enemy deploys"),
    "jump": N_("The jump"),
}


class GamePanel(ScrollingForm):
    marks_changed = Signal()

    def __init__(self, planner: Planner, deploy: Deploy) -> None:
        super().__init__()
        self._planner, self._document, self._deploy = planner, planner.document, deploy
        self._side: str | None = None
        self._on_table = False
        self.dice = DiceRows(planner, self.refresh)
        planner.changed.connect(self.refresh)

    def refresh(self) -> None:
        game = self._planner.now.game
        if game is None or game.stage is None:
            self.form.show_rows(self._before_the_game())
        else:
            step = _("Step {n} of 4: {title}").format(n=list(_STEPS).index(game.stage) + 1, title=_(_STEPS[game.stage]))
            rows = {"wind": self._wind, "lines": self._lines, "deploy": self._deployment, "jump": self._jump}[
                game.stage
            ](game)
            self.form.show_rows(
                [
                    heading(step, 1.15),
                    *rows,
                    heading(" "),
                    button(_("New game…"), lambda: start_again(self, self._document)),
                ],
                game.stage,
            )
        self.marks_changed.emit()

    def _before_the_game(self) -> list[Row]:
        now = self._planner.now
        sides = [side for side in now.sides if any(unit.jumps and unit.side == side.id for unit in now.units)]
        if not sides:
            return [note(_("To play, a side needs paratroops. Press New squad."))]
        side = next((each.id for each in sides if each.id == self._side), None) or paratroop_side(now)
        steps = _(
            "For two players at one laptop. The wind is settled, the paratroops’ player fixes the jump lines "
            "in secret, the enemy deploys, and then each man jumps."
        )
        return [
            heading(_("Play the jump"), 1.15),
            note(steps),
            Row(
                _("Who jumps"),
                Choice(tuple((each.id, each.title) for each in sides)),
                side,
                partial(self._set, "_side"),
            ),
            button(_("Start a game"), lambda: self._start(side), "play", primary=True),
            note(_("A game is saved with the scenario, and never changes its design.")),
        ]

    def _set(self, name: str, value: object) -> None:
        setattr(self, name, value)
        self.refresh()

    def _start(self, side: str | None) -> None:
        document = self._document
        document.play(_("Start a game"), lambda full: playing.new_game(full, side, random.randrange(1, 10_000)))
        (document.view_as if document.viewer in (None, side) else document.hand_over)(document.full.view_of or side)

    def _advance(self, stage: str) -> None:
        self._document.play(_("Next step"), lambda full: playing.with_game(full, stage=stage))

    def _wind(self, game: Game) -> list[Row]:
        wind, rows = self._planner.now.wind, list[Row]()
        if self._document.view.wind.heading is None:
            rows = [
                note(_("Roll a d12 and click its number on the clock at the left, or let Jumpline roll.")),
                button(
                    _("Roll a d12 now"), lambda: roll_d12(self._document, partial(set_wind, self._planner)), "dices"
                ),
            ]
        return [
            *rows,
            note(measures.wind_text(wind) + "."),
            note(_("The map shows the paratroops’ secrets, so their opponent should not be looking.")),
            button(
                _("Next: the jump lines"),
                lambda: self._advance("lines"),
                primary=True,
                enabled=wind.heading is not None,
            ),
        ]

    def _lines(self, game: Game) -> list[Row]:
        waiting = [squad.title for squad in self._planner.squads if squad.side == game.side and not squad.jump]
        return [
            note(_("Your opponent looks away. Drag each squad’s line on the map; the Odds and Best line pages help.")),
            note(_("Still without a line: {units}.").format(units=", ".join(waiting)) if waiting else ""),
            tick(
                _("The enemy deploys on the real table only"),
                self._on_table,
                partial(self._set, "_on_table"),
                _("You will be asked, for each man, whether a soldier is beside him."),
            ),
            button(_("Lock the lines"), lambda: self._lock(game), "lock", primary=True, enabled=not waiting),
        ]

    def _lock(self, game: Game) -> None:
        on_table = self._on_table or self._document.full.view_of is not None  # a side's file holds no enemy to deploy
        self._document.play(
            _("Lock the lines"), lambda full: playing.with_game(playing.lock_lines(full), enemy_on_table=on_table)
        )
        enemies = [] if on_table else self._enemies(game)
        self._document.hand_over(
            enemies[0].id if enemies else self._document.viewer
        )  # either way, the lines are covered

    def _enemies(self, game: Game) -> list[Side]:
        return [side for side in self._planner.now.sides if side.id != game.side]

    def _deployment(self, game: Game) -> list[Row]:
        now, enemies = self._planner.now, self._enemies(game)
        reveal = button(_("Reveal, and jump"), lambda: self._reveal(game), "eye", primary=True)
        if game.enemy_on_table or not enemies:
            return [note(_("The lines are locked. The enemy now sets up on the table.")), reveal]
        if now.view_of == game.side:
            return [
                note(_("The lines are locked.")),
                button(_("Hand over to the enemy"), lambda: self._document.hand_over(enemies[0].id), primary=True),
            ]
        rows = [note(_("The jump lines are locked and hidden. Drag your figures to where they stand."))]
        for unit in now.units:
            if unit.side != game.side and now.view_of in (None, unit.side) and not unit.jumps and not unit.positions:
                zone = now.find(Zone, unit.zone)
                text = _("Place {unit}").format(unit=unit.title) + (f" ({zone.title})" if zone else "")
                text = _("{name} (turn {turn})").format(name=text, turn=unit.arrives) if unit.arrives > 1 else text
                rows.append(button(text, partial(self._deploy.setting, "waiting", unit), "crosshair"))
        rows.append(note(self._faults()))
        later = enemies[[side.id for side in enemies].index(now.view_of) + 1 :] if now.view_of else []
        if later:
            return [
                *rows,
                button(
                    _("Done: hand over to {side}").format(side=later[0].title),
                    lambda: self._document.hand_over(later[0].id),
                    primary=True,
                ),
            ]
        return [*rows, reveal]

    def _faults(self) -> str:
        """The first for each unit."""
        problems = list(misplaced_units(replace(self._planner.now, game=None)))
        return "\n".join({problem.subject: problem.message for problem in reversed(problems)}.values())

    def _reveal(self, game: Game) -> None:
        if (faults := self._faults()) and not confirmed(self, faults, _("Reveal all the same")):
            return
        self._advance("jump")
        if self._document.viewer != game.side and not self._document.full.view_of:
            self._document.hand_over(game.side)

    def _jump(self, game: Game) -> list[Row]:
        if self._document.viewer not in (None, game.side):
            return [
                note(_("The jump is resolved in the paratroops’ view.")),
                button(_("Hand over"), lambda: self._document.hand_over(game.side), primary=True),
            ]
        return self.dice.rows()
