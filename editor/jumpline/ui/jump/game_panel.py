"""The guided game, for two players at one laptop: wind, lines, deployment, and then the jump."""

from functools import partial

from PySide6.QtCore import Signal

from jumpline.checks.scenario_checks import misplaced_units
from jumpline.i18n import _
from jumpline.model import measures
from jumpline.model.entities import Side, Unit, Zone
from jumpline.model.game import Game
from jumpline.rules.jump.dice import new_seed
from jumpline.rules.jump.methods import game_words
from jumpline.rules.jump.order_of_play import without_lines
from jumpline.rules.play.steps import side_to_act
from jumpline.session.jump_commands import LockLines, Reveal, SettleWind, SetWind, StartJump, deployers
from jumpline.ui.inspector.scenario_rows import roll_d12
from jumpline.ui.jump.dice_rows import DiceRows
from jumpline.ui.jump.planner import Planner
from jumpline.ui.jump.tools import DeployTool
from jumpline.ui.play.new_game import start_again
from jumpline.ui.tools.drop_test import paratroop_side
from jumpline.ui.widgets.fields import Choice
from jumpline.ui.widgets.form import Row, ScrollingForm, button, heading, note, tick
from jumpline.ui.widgets.text import ask_to_confirm


class GamePanel(ScrollingForm):
    marks_changed = Signal()

    def __init__(self, planner: Planner, deploy: DeployTool) -> None:
        super().__init__()
        self._planner, self._document, self._deploy = planner, planner.document, deploy
        self._side: str | None = None
        self._on_table = False
        self.dice = DiceRows(planner, self.refresh)
        planner.changed.connect(self.refresh)
        planner.document.replaced.connect(lambda: setattr(self, "_on_table", False))

    def refresh(self) -> None:
        game, self.dice.wants_arrow = self._planner.now.game, False
        if game is None or game.stage is None:
            self.form.show_rows(self._before_the_game())
        else:
            words = game_words(self._planner.now)
            titles = {
                "wind": _("The wind"),
                "lines": words.lines_step,
                "deploy": _("The defender deploys"),
                "jump": words.jump_step,
            }
            title = titles[game.stage]
            step = _("Step {n} of 4: {title}").format(n=list(titles).index(game.stage) + 1, title=title)
            steps = {"wind": self._wind, "lines": self._lines, "deploy": self._deployment, "jump": self._jump}
            waits = game.stage in ("wind", "lines") and not self._planner.now.acts_for(game.side)
            rows = self._waiting(game) if waits else steps[game.stage](game)
            step = title if game.phase else step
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
        sides = [side for side in now.sides if not self._document.refusal(StartJump(side.id, 1))]
        if not sides:
            return [note(_("To play, a side needs paratroops. Press New squad."))]
        ids = [each.id for each in sides]
        side = next(id for id in (self._side, paratroop_side(now), *ids) if id and id in ids)
        return [
            heading(game_words(self._planner.now).play_title, 1.15),
            note(game_words(now).play_note),
            Row(
                game_words(self._planner.now).side_label,
                Choice(tuple((each.id, each.title) for each in sides)),
                side,
                partial(self._set, "_side"),
            ),
            button(_("Play without turns"), lambda: self._start(side), "play", primary=True),
            note(_("A game is saved with the scenario, and never changes its design.")),
        ]

    def _set(self, name: str, value: object) -> None:
        setattr(self, name, value)
        self.refresh()

    def _start(self, side: str) -> None:
        self._on_table = False
        if self._document.apply(StartJump(side, new_seed())):
            self._document.view_as(side)

    def _hand_over(self, side: str | None) -> list[Row]:
        """Nothing in a side's own file, which no other side can look at."""
        found = self._planner.now.find(Side, side)
        if self._planner.now.mailed:
            return [note(_("The game goes on in the umpire’s file."))]
        text = _("Hand over to {side}").format(side=found.title if found else _("Umpire"))
        return [button(text, lambda: self._document.hand_over(side), primary=True)]

    def _waiting(self, game: Game) -> list[Row]:
        return [
            note(_("The paratroops are planning their jump. You deploy once their lines are locked.")),
            *self._hand_over(game.side),
        ]

    def _wind(self, game: Game) -> list[Row]:
        wind, rows = self._planner.now.wind, list[Row]()
        if self._document.view.wind.heading is None:
            rows = [
                note(_("Roll a d12 and click its number on the clock at the left, or let Jumpline roll.")),
                button(
                    _("Roll a d12 now"),
                    lambda: roll_d12(self._document, lambda to: self._document.apply(SetWind(to))),
                    "dices",
                ),
            ]
        return [
            *rows,
            note(measures.wind_text(wind) + "."),
            note(_("The map shows this side’s secrets, so the opponent should not be looking.")),
            button(
                game_words(self._planner.now).next_lines,
                lambda: self._document.apply(SettleWind()),
                primary=True,
                enabled=not self._document.refusal(SettleWind()),
            ),
        ]

    def _lines(self, game: Game) -> list[Row]:
        waiting = [squad.title for squad in without_lines(self._planner.now, game.side)]
        return [
            note(game_words(self._planner.now).draw_unseen),
            note(_("Still without a line: {units}.").format(units=", ".join(waiting)) if waiting else ""),
            note(
                _("It is turn {turn}, so no squad jumps earlier than that.").format(turn=game.turn)
                if game.turn > 1
                else ""
            ),
            tick(
                _("The enemy deploys on the real table only"),
                self._on_table,
                partial(self._set, "_on_table"),
                _("You will be asked, for each man, whether a soldier is beside him."),
            ),
            button(
                game_words(self._planner.now).lock,
                self._lock,
                "lock",
                primary=True,
                enabled=not self._document.refusal(LockLines()),
            ),
        ]

    def _lock(self) -> None:
        if self._document.apply(LockLines(self._on_table, new_seed())):
            if enemies := deployers(self._document.view):
                self._document.hand_over(enemies[0].id)
            else:
                self._cover()

    def _cover(self) -> None:
        message = _(
            "The enemy now sets up on the real table\nThe jump lines are locked, and hidden behind this screen.\n"
            "Leave it up until he has finished."
        )
        self._document.hand_over(self._document.viewer, message)

    def _deployment(self, game: Game) -> list[Row]:
        now, enemies = self._planner.now, deployers(self._planner.now)
        refusal = self._document.refusal(Reveal())
        reveal = (
            note(refusal)
            if refusal
            else button(
                game_words(self._planner.now).reveal,
                lambda: self._reveal(game),
                "eye",
                primary=True,
            )
        )
        if not enemies:
            return [
                note(_("The lines are locked. Go on once the enemy has set up on the real table.")),
                button(_("Hide the map again"), self._cover, "eye-off"),
                reveal,
            ]
        if now.view_of == game.side:
            return [
                note(game_words(self._planner.now).locked),
                *self._hand_over(enemies[0].id),
            ]
        rows = [note(game_words(self._planner.now).deploy_now)]
        for unit in now.units:
            if unit.side != game.side and now.acts_for(unit.side) and not unit.jumps and not unit.positions:
                rows.append(self._place_button(unit))
        rows.append(note(self._faults()))
        later = enemies[[side.id for side in enemies].index(now.view_of) + 1 :] if now.view_of else []
        return [*rows, *self._hand_over(later[0].id)] if later else [*rows, reveal]

    def _place_button(self, unit: Unit) -> Row:
        text = _("Place {unit}").format(unit=unit.title)
        if zone := self._planner.now.find(Zone, unit.zone):
            text += f" ({zone.title})"
        if unit.arrives > 1:
            text = _("{name} (turn {turn})").format(name=text, turn=unit.arrives)
        return button(text, partial(self._deploy.set_option, "waiting", unit), "crosshair")

    def _faults(self) -> str:
        """The first for each unit."""
        problems = list(misplaced_units(self._planner.now, blame_the_game=False))
        faults = {problem.subject: problem.message for problem in reversed(problems)}
        for unit in self._planner.now.units:
            if unit.secret and not (unit.positions or unit.jumps):
                faults[unit.uid] = _("“{unit}” is secret and not on the map, so it will take no prisoners.").format(
                    unit=unit.title
                )
        return "\n".join(faults.values())

    def _reveal(self, game: Game) -> None:
        if (faults := self._faults()) and not ask_to_confirm(self, faults, _("Reveal all the same")):
            return
        document = self._document
        if document.apply(Reveal()):
            side = side_to_act(document.view) or game.side
            if document.viewer != side:
                document.hand_over(side)

    def _jump(self, game: Game) -> list[Row]:
        rows = self.dice.rows()
        if self._planner.now.acts_for(game.side) or game.phase:
            return rows
        return [
            note(_("The paratroops’ player rolls the dice. You see each man who has jumped.")),
            *self._hand_over(game.side),
            *rows,
        ]
