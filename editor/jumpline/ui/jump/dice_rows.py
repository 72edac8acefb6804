"""The last step of the guided game: dice, man by man, and what follows."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QLineEdit, QListWidget, QListWidgetItem, QToolTip, QWidget

from jumpline.editing import playing
from jumpline.formats.schema import SEED
from jumpline.formats.values import DiceRolls
from jumpline.i18n import _
from jumpline.model import measures
from jumpline.model.game import Dice, Game
from jumpline.model.played import played
from jumpline.model.scenario import Scenario
from jumpline.rules.jump import messages
from jumpline.rules.jump.dice import Outcome, seeded_dice
from jumpline.rules.jump.resolution import Man, resolve_game
from jumpline.ui.jump.charts import sign
from jumpline.ui.jump.planner import Planner
from jumpline.ui.widgets.fields import Commit, Field, Typed, Words, complain
from jumpline.ui.widgets.form import Row, button, heading, note


def typed_dice(text: str) -> Dice:
    """One man's dice, as "4,7,2", "4 7 2" or just "472". Raises ValueError."""
    faces = text.replace(",", " ").replace(".", " ").split()
    faces = list(faces[0]) if len(faces) == 1 and len(faces[0]) == 3 else faces
    try:
        return DiceRolls().parse(",".join(faces))[0]
    except ValueError:
        raise ValueError(_("Type three dice, the location die first, such as 4 7 2. A 0 means 10.")) from None


@dataclass(frozen=True)
class _DiceEntry(Field):
    def build(self, commit: Commit) -> QWidget:
        entry = QLineEdit(placeholderText=_("such as 4 7 2, then Enter"))

        def send() -> None:
            try:
                dice = typed_dice(entry.text())
            except ValueError as error:
                entry.selectAll()
                complain(entry, str(error))
            else:
                entry.clear()
                QToolTip.hideText()
                commit(dice)

        entry.returnPressed.connect(send)
        return entry


@dataclass(frozen=True)
class _Log(Field):
    def build(self, commit: Commit) -> QWidget:
        log = QListWidget()
        log.setIconSize(QSize(14, 14))
        log.setFixedHeight(120)
        log.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        log.currentRowChanged.connect(commit)
        return log

    def show(self, widget: QListWidget, value: tuple[list[Man], int]) -> None:
        men, current = value
        texts = [
            f"{man.squad.title} {man.number} ({messages.dice_text(man)}): {_(messages.OUTCOME_NAMES[man.outcome])}"
            for man in men
        ]
        widget.blockSignals(True)
        if texts != [widget.item(row).text() for row in range(widget.count())]:
            widget.clear()
            for man, text in zip(men, texts, strict=True):
                widget.addItem(QListWidgetItem(QPixmap.fromImage(sign(man.outcome)), text))
        widget.setCurrentRow(current)
        widget.blockSignals(False)


class DiceRows:
    def __init__(self, planner: Planner, refresh: Callable[[], None]) -> None:
        self._planner, self._document, self._refresh = planner, planner.document, refresh
        self.men: list[Man] = []
        self._looking_at = -1

    @property
    def current(self) -> Man | None:
        return self.men[self._looking_at] if self.men else None

    def rows(self) -> list[Row]:
        now = playing.on_true_ground(self._document.full, self._document.shown)
        men = resolve_game(now)
        if len(men) != len(self.men):
            self._looking_at = len(men) - 1
        self.men = men
        unsettled = next((man for man in men if playing.needs_answer(self._document.full, man)), None)
        upcoming = playing.next_to_jump(now)
        rows = self._question(unsettled) if unsettled else []
        if upcoming and not unsettled:
            squad, gone = upcoming
            rows = [
                heading(_("{unit}, man {n} of {men}").format(unit=squad.title, n=gone + 1, men=squad.men)),
                Row(
                    _("Dice"),
                    _DiceEntry(),
                    None,
                    lambda dice: self._roll(lambda full: playing.with_roll(full, squad, dice)),
                    _("The location die first. A 0 means 10."),
                    focus=True,
                ),
            ]
            rows += [
                button(
                    _("Or roll this man for me"), lambda: self._roll(partial(self._seeded, whole_squad=False)), "dices"
                ),
                button(
                    _("Roll the rest of the squad"),
                    lambda: self._roll(partial(self._seeded, whole_squad=True)),
                    "dices",
                ),
                Row(
                    _("Seed"),
                    Typed(SEED),
                    (self._document.full.game or Game()).seed,
                    self._set_seed,
                    _("The same seed always gives the same dice."),
                ),
            ]
        if (man := self.current) and not unsettled:
            title = f"{man.squad.title} {man.number}: {_(messages.OUTCOME_NAMES[man.outcome])}"
            rows += [
                heading(title),
                note(messages.story(now, man)),
                Row("", Words(heading=True), messages.placing(now, man)),
            ]
        if men:
            rows.append(button(_("Take back the last roll"), self._take_back, "undo-2"))
            rows.append(Row(_("Jumped so far"), _Log(), (men, self._looking_at), self._look_at, wide=True))
        after: list[Row] = []
        done = [man for man in men if not upcoming or man.squad.uid != upcoming[0].uid]
        for title, lines in [] if unsettled else messages.aftermath(now, done):
            after += [heading(title), note("\n".join(f"• {line}" for line in lines))]
        # Once a squad is down, what follows matters more than the log of its men.
        log = 2 if men and (upcoming is None or not upcoming[1]) else 0
        return [*rows[: len(rows) - log], *after, *rows[len(rows) - log :], note(" ".join(messages.readings(now)))]

    def _question(self, man: Man) -> list[Row]:
        now = self._planner.now
        self._looking_at = self.men.index(man)
        where = _("Man {n} of {unit} lands {place}.").format(
            n=man.number, unit=man.squad.title, place=measures.from_edges(now.board, man.at)
        )
        asked = _("Is an enemy soldier less than {radius} from that point?").format(
            radius=measures.length(now.board, now.rules.capture_radius)
        )

        def answer(captured: bool) -> None:
            self._roll(lambda full: playing.with_answer(full, man, captured))

        earlier = self.men[: self._looking_at]
        asked_before = next(
            (each for each in reversed(earlier) if each.fit or (each.outcome == Outcome.CAPTURED and not each.captor)),
            None,
        )
        reminder = [heading(messages.placing(now, asked_before))] if asked_before and not asked_before.fit else []
        take_back = (
            [
                button(
                    _("Take back the last answer"),
                    lambda: self._roll(lambda full: playing.without_answer(full, asked_before)),
                    "undo-2",
                )
            ]
            if asked_before
            else []
        )
        return [
            *reminder,
            note(where),
            heading(asked),
            button(_("No: he is free"), lambda: answer(False), primary=True),
            button(_("Yes: he is captured"), lambda: answer(True)),
            *take_back,
        ]

    def _roll(self, change: Callable[[Scenario], Scenario]) -> None:
        self._document.play(_("Roll dice"), change)

    def _seeded(self, full: Scenario, *, whole_squad: bool) -> Scenario:
        if upcoming := playing.next_to_jump(played(full)):
            squad, gone = upcoming
            for man in range(gone, squad.men if whole_squad else gone + 1):
                full = playing.with_roll(full, squad, seeded_dice((full.game or Game()).seed, squad.id, man))
        return full

    def _take_back(self) -> None:
        last = self.men[-1]
        self._document.play(_("Take back a roll"), lambda full: playing.without_roll(full, last))

    def _look_at(self, row: int) -> None:
        self._looking_at = row
        self._refresh()

    def _set_seed(self, seed: int) -> None:
        self._document.play(_("Change seed"), lambda full: playing.with_game(full, seed=seed))
