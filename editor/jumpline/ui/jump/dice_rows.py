"""The last step of the guided game: dice, man by man, and what follows."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QFocusEvent, QPixmap
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from jumpline.formats.schema import SEED
from jumpline.i18n import _
from jumpline.model import measures
from jumpline.model.entities import Unit
from jumpline.model.game import Game
from jumpline.rules.jump import messages
from jumpline.rules.jump.aftermath import aftermath
from jumpline.rules.jump.method import Method
from jumpline.rules.jump.methods import game_words, method_of
from jumpline.rules.jump.odds import line_of
from jumpline.rules.jump.order_of_play import needs_answer, next_to_jump, ready_to_jump
from jumpline.rules.jump.published import PublishedJump
from jumpline.rules.jump.resolution import Man, resolve_game
from jumpline.rules.jump.scatter.method import Scatter
from jumpline.session.dice_commands import AnswerCapture, Roll, SetSeed, TakeBackAnswer, TakeBackRoll
from jumpline.session.play_commands import Activate, ChooseMan, men_aboard
from jumpline.ui.jump.charts import sign
from jumpline.ui.jump.dice_entry import DiceEntry, ThreeDiceEntry
from jumpline.ui.jump.planner import Planner
from jumpline.ui.jump.scatter_entry import ScatterEntry
from jumpline.ui.widgets.fields import Choice, Commit, Field, ReadOnlyText, Typed
from jumpline.ui.widgets.form import Row, button, heading, note


class _Men(QListWidget):
    def focusInEvent(self, event: QFocusEvent) -> None:
        """Qt would choose the first man, and bring back an order that is turns old."""
        QWidget.focusInEvent(self, event)


@dataclass(frozen=True)
class _Log(Field):
    def build(self, commit: Commit) -> QWidget:
        log = _Men()
        log.setIconSize(QSize(14, 14))
        log.setFixedHeight(120)
        log.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        log.currentRowChanged.connect(commit)
        return log

    def show(self, widget: QListWidget, value: tuple[list[Man], int]) -> None:
        men, current = value
        texts = [
            f"{messages.man_title(man)} ({messages.dice_text(man.dice)}): {messages.outcome_name(man)}" for man in men
        ]
        widget.blockSignals(True)
        if texts != [widget.item(row).text() for row in range(widget.count())]:
            widget.clear()
            for man, text in zip(men, texts, strict=True):
                widget.addItem(QListWidgetItem(QPixmap.fromImage(sign(man.outcome)), text))
        widget.setCurrentRow(current)
        widget.blockSignals(False)


class DiceRows:
    """The rows of the Play page while men are coming down: what to enter next, the man in view, and what follows."""

    def __init__(self, planner: Planner, refresh: Callable[[], None]) -> None:
        self._planner, self._document, self._refresh = planner, planner.document, refresh
        self.men: list[Man] = []
        self.scatter = ScatterEntry(planner.document, refresh)
        self.entries: dict[type[Method], DiceEntry] = {
            PublishedJump: ThreeDiceEntry(planner.document, refresh),
            Scatter: self.scatter,
        }
        self.wants_arrow = False
        self._looking_at = -1
        self._turn: object = None

    @property
    def current(self) -> Man | None:
        """The man whose story is shown."""
        return self.men[self._looking_at] if self.men and self._looking_at >= 0 else None

    @property
    def _game(self) -> Game:
        return self._planner.now.game or Game()

    @property
    def _may_roll(self) -> bool:
        """The enemy only watches."""
        return self._planner.now.acts_for(self._game.side)

    def rows(self) -> list[Row]:
        now = self._planner.now
        everyone = resolve_game(now)
        self._follow(messages.men_to_tell_of(everyone))
        self.wants_arrow = False
        if correction := self._correction_in_hand():
            return correction
        readings = note(" ".join(messages.readings(now)))
        if unsettled := next((man for man in self.men if needs_answer(now, man)), None):
            return [*self._question_rows(unsettled), *self._log_rows(everyone), readings]
        upcoming = next_to_jump(now)
        rows = [*self._next_rows(upcoming), *self._story_rows()]
        squad, gone = upcoming or (None, 0)
        after = self._aftermath_rows([man for man in everyone if not squad or man.squad.uid != squad.uid])
        if gone or self._game.phase:
            return [*rows, *self._log_rows(everyone), *after, readings]
        # Once a squad is down, what follows matters more than the log of its men.
        return [*rows, *after, *self._log_rows(everyone), readings]

    def _follow(self, men: list[Man]) -> None:
        """Turns to the newest man when one lands, and away from him when his turn is over."""
        if len(men) != len(self.men):
            self._looking_at = len(men) - 1
        self.men, game = men, self._game
        is_over = game.phase == "over"
        if game.phase and self._turn != (game.turn, is_over):
            self._turn = game.turn, is_over
            if is_over or not men or men[-1].turn != game.turn:
                self._looking_at = -1

    def _correction_in_hand(self) -> list[Row]:
        for entry in self.entries.values():
            if entry.correcting and entry.correcting in self.men and self._may_roll:
                self.wants_arrow = entry.uses_the_map
                return entry.correction_rows(entry.correcting)
        return []

    def _next_rows(self, upcoming: tuple[Unit, int] | None) -> list[Row]:
        if not self._may_roll:
            return [note("")]
        return self._dice_rows(*upcoming) if upcoming else self._activation_rows()

    def _story_rows(self) -> list[Row]:
        man, now = self.current, self._planner.now
        if man is None:
            return []
        rows = [
            heading(f"{messages.man_title(man)}: {messages.outcome_name(man)}"),
            note(messages.landing_story(now, man)),
            Row("", ReadOnlyText(heading=True), messages.placing_text(now, man)),
        ]
        if self._may_roll:
            rows += self.entries[type(man.method)].correction_rows(man)
        return rows

    def _log_rows(self, everyone: list[Man]) -> list[Row]:
        if not everyone:
            return []
        log = Row(game_words(self._planner.now).so_far, _Log(), (self.men, self._looking_at), self._look_at, wide=True)
        if not self._may_roll:
            return [log]
        take_back = TakeBackRoll(everyone[-1].squad, everyone[-1].number)
        return [button(_("Take back the last roll"), lambda: self._document.apply(take_back), "undo-2"), log]

    def _aftermath_rows(self, men: list[Man]) -> list[Row]:
        rows: list[Row] = []
        for title, lines in aftermath(self._planner.now, men):
            rows += [heading(title), note("\n".join(f"• {line}" for line in lines))]
        return rows

    def _activation_rows(self) -> list[Row]:
        now = self._planner.now
        if not (now.game and now.game.phase) or all(now.game.unit(each.id).dice for each in now.units if each.jump):
            return [heading(game_words(now).all_down)]
        ready = [Activate(squad) for squad in ready_to_jump(now)]
        if not ready:
            return [heading(_("No more squads can jump this turn."))]
        if refusal := self._document.refusal(ready[0]):
            return [note(refusal)]
        return [
            heading(game_words(now).which_now),
            *(
                button(
                    _("Activate {unit}").format(unit=each.squad.title),
                    partial(self._document.apply, each),
                    primary=True,
                )
                for each in ready
            ),
        ]

    def _who_rows(self, squad: Unit) -> list[Row]:
        """The choice of who goes next, if the men have names to tell them apart."""
        view = self._document.view
        listed, aboard = view.require(Unit, squad.id), men_aboard(view, squad)
        if not listed.roster:
            return []
        names = Choice(tuple((n, listed.man_called(n)) for n in sorted(aboard)))
        return [Row(_("Who goes next"), names, aboard[0], lambda n: self._document.apply(ChooseMan(squad, n)))]

    def _title_rows(self, squad: Unit, method: Method, number: int) -> list[Row]:
        if method.one_roll:
            return [heading(squad.title)]
        if method.cargo:
            title = _("{unit}, load {n} of {loads}")
            men = squad.head_count
            return [heading(title.format(unit=squad.title, n=number - men, loads=squad.places - men))]
        title = _("{unit}, man {n} of {men}").format(unit=squad.title, n=number, men=squad.men)
        return [heading(title), *self._who_rows(squad)]

    def _dice_rows(self, squad: Unit, gone: int) -> list[Row]:
        view, apply = self._document.view, self._document.apply
        method, line = method_of(view, squad, gone + 1), line_of(squad)
        entry = self.entries[type(method)]
        self.wants_arrow = entry.uses_the_map
        rows = [*self._title_rows(squad, method, gone + 1), *entry.roll_rows(method, method.line_end(line, gone + 1))]
        if not method.one_roll:
            rows.append(button(_("Roll the rest of the squad"), lambda: apply(Roll(whole_squad=True)), "dices"))
        if not self._document.refusal(SetSeed(1)):
            seed = None if view.view_of else self._game.seed
            tip = _("The same seed always gives the same dice.")
            rows.append(
                Row(_("Seed"), Typed(SEED, _("secret")), seed, lambda new: new is None or apply(SetSeed(new)), tip)
            )
        return rows

    def _question_rows(self, man: Man) -> list[Row]:
        """Asks whether an enemy on the real table is near the man."""
        if not self._may_roll:
            return [note(_("Some men may yet be captured: the table has still to be checked."))]
        board, method = self._planner.now.board, man.method
        self._looking_at = self.men.index(man)
        where = _("{who} lands {place}.") if method.as_one or method.cargo else _("Man {n} of {unit} lands {place}.")
        place = measures.from_edges(board, man.at)
        where = where.format(who=messages.man_title(man), n=man.number, unit=man.squad.title, place=place)
        asked = _("Is an enemy soldier less than {radius} from that point?")
        no, yes = (_("No: he is free"), _("Yes: he is captured")) if method.captors_leave else (_("No"), _("Yes"))

        def answer(captured: bool) -> None:
            self._document.apply(AnswerCapture(man.squad, man.number, captured))

        return [
            Row("", ReadOnlyText(lines=3), where),  # of a fixed height, so that the buttons stay under the pointer
            heading(asked.format(radius=measures.length(board, method.reach))),
            button(no, lambda: answer(False), primary=True),
            button(yes, lambda: answer(True)),
            *self._last_answer_rows(self.men[: self._looking_at]),
        ]

    def _last_answer_rows(self, earlier: list[Man]) -> list[Row]:
        asked_of = [man for man in earlier if man.in_play or (man.near_enemy and not man.captor)]
        if not asked_of:
            return []
        man = asked_of[-1]
        command = TakeBackAnswer(man.squad, man.number)
        take_back = button(_("Take back the last answer"), lambda: self._document.apply(command), "undo-2")
        if man.in_play:
            return [take_back]
        return [heading(f"{messages.man_title(man)}: {messages.placing_text(self._planner.now, man)}"), take_back]

    def _look_at(self, row: int) -> None:
        self._looking_at = row
        self._refresh()
