"""The last step of the guided game: dice, man by man, and what follows."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QFocusEvent, QPixmap
from PySide6.QtWidgets import QLineEdit, QListWidget, QListWidgetItem, QToolTip, QWidget

from jumpline.formats.drop_values import DiceRolls
from jumpline.formats.schema import SEED
from jumpline.i18n import _
from jumpline.model import measures
from jumpline.model.entities import Unit
from jumpline.model.game import Dice, Game
from jumpline.model.geometry import ahead
from jumpline.rules.jump import messages
from jumpline.rules.jump.aftermath import aftermath
from jumpline.rules.jump.messages import in_words_of
from jumpline.rules.jump.methods import method_of
from jumpline.rules.jump.odds import line_of
from jumpline.rules.jump.order_of_play import needs_answer, next_to_jump, ready_to_jump
from jumpline.rules.jump.resolution import Man, resolve_game
from jumpline.rules.jump.scatter.method import Scatter
from jumpline.session.dice_commands import AnswerCapture, CorrectRoll, Roll, SetSeed, TakeBackAnswer, TakeBackRoll
from jumpline.session.play_commands import Activate, ChooseMan, men_aboard
from jumpline.ui.jump.charts import sign
from jumpline.ui.jump.planner import Planner
from jumpline.ui.jump.scatter_entry import ScatterEntry
from jumpline.ui.widgets.fields import Choice, Commit, Field, Typed, Words, complain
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
    def __init__(self, planner: Planner, refresh: Callable[[], None]) -> None:
        self._planner, self._document, self._refresh = planner, planner.document, refresh
        self.men: list[Man] = []
        self.scatter = ScatterEntry(planner.document, refresh)
        planner.document.replaced.connect(self.scatter.clear)
        self.wants_arrow = False
        self._looking_at = -1
        self._turn: object = None

    @property
    def current(self) -> Man | None:
        return self.men[self._looking_at] if self.men and self._looking_at >= 0 else None

    def rows(self) -> list[Row]:
        now, apply = self._planner.now, self._document.apply
        everyone, self.wants_arrow = resolve_game(now), False
        men, rolls = messages.told_of(everyone), now.acts_for((now.game or Game()).side)  # the enemy only watches
        if len(men) != len(self.men):
            self._looking_at = len(men) - 1
        self.men, game = men, now.game or Game()
        if game.phase and (self._turn != (game.turn, game.phase == "over")):  # the last turn's man is old news
            self._turn = game.turn, game.phase == "over"
            self._looking_at = self._looking_at if men and men[-1].turn == game.turn and game.phase != "over" else -1
        unsettled = next((man for man in men if needs_answer(now, man)), None)
        upcoming = next_to_jump(now)
        if not rolls:
            rows = [note(_("Some men may yet be captured: the table has still to be checked.") if unsettled else "")]
        elif (wrong := self.scatter.correcting) in men and wrong and isinstance(wrong.method, Scatter):
            self.wants_arrow = True
            entry = self.scatter.rows(wrong.method, wrong.set_out, partial(CorrectRoll, wrong.squad, wrong.number))
            return [
                heading(_("Correcting {who}").format(who=messages.man_title(wrong))),
                *entry,
                button(_("Cancel"), partial(self.scatter.set, "correcting", None)),
            ]
        elif unsettled:
            rows = self._question(unsettled)
        else:
            rows = self._dice_rows(*upcoming) if upcoming else self._activation_rows()
        if (man := self.current) and not unsettled:
            title = f"{messages.man_title(man)}: {messages.outcome_name(man)}"
            rows += [
                heading(title),
                note(messages.story(now, man)),
                Row("", Words(heading=True), messages.placing(now, man)),
            ]
            if rolls and isinstance(man.method, Scatter):
                rows.append(button(_("Correct it"), partial(self.scatter.correct, man)))
            elif rolls:
                correct = partial(CorrectRoll, man.squad, man.number)
                rows.append(
                    Row(
                        _("Correct it"),
                        _DiceEntry(),
                        None,
                        lambda dice: apply(correct(dice)),
                        _("The later men follow from it, and it is logged."),
                    )
                )
        if men and rolls:
            take_back = TakeBackRoll(everyone[-1].squad, everyone[-1].number)
            rows.append(button(_("Take back the last roll"), lambda: apply(take_back), "undo-2"))
        if men:
            rows.append(
                Row(
                    in_words_of(now, _("Jumped so far"), _("Landed so far")),
                    _Log(),
                    (men, self._looking_at),
                    self._look_at,
                    wide=True,
                )
            )
        after: list[Row] = []
        done = [man for man in everyone if not upcoming or man.squad.uid != upcoming[0].uid]
        for title, lines in [] if unsettled else aftermath(now, done):
            after += [heading(title), note("\n".join(f"• {line}" for line in lines))]
        # Once a squad is down, what follows matters more than the log of its men.
        log = 1 + rolls if men and (upcoming is None or not upcoming[1]) and not game.phase else 0
        return [*rows[: len(rows) - log], *after, *rows[len(rows) - log :], note(" ".join(messages.readings(now)))]

    def _activation_rows(self) -> list[Row]:
        now = self._planner.now
        if not (now.game and now.game.phase) or all(now.game.unit(each.id).dice for each in now.units if each.jump):
            return [heading(in_words_of(now, _("Every man has jumped."), _("Everyone has landed.")))]
        ready = [Activate(squad) for squad in ready_to_jump(now)]
        if not ready:
            return [heading(_("No more squads can jump this turn."))]
        if refusal := self._document.refusal(ready[0]):
            return [note(refusal)]
        return [
            heading(in_words_of(now, _("Which squad jumps now?"), _("Which unit lands now?"))),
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
        """Men differ only if they have names."""
        view = self._document.view
        listed, aboard = view.require(Unit, squad.id), men_aboard(view, squad)
        names = Choice(tuple((n, listed.man_called(n)) for n in sorted(aboard)))
        return (
            [Row(_("Who goes next"), names, aboard[0], lambda n: self._document.apply(ChooseMan(squad, n)))]
            if listed.roster
            else []
        )

    def _dice_rows(self, squad: Unit, gone: int) -> list[Row]:
        view, apply = self._document.view, self._document.apply
        seed = Row(
            _("Seed"),
            Typed(SEED, _("secret")),
            None if view.view_of else (view.game or Game()).seed,
            lambda seed: seed is None or apply(SetSeed(seed)),
            _("The same seed always gives the same dice."),
        )
        method = method_of(view, squad, gone + 1)
        title = _("{unit}, load {n} of {loads}") if method.cargo else _("{unit}, man {n} of {men}")
        title = title.format(
            unit=squad.title,
            n=gone + 1 - squad.head_count * method.cargo,
            men=squad.men,
            loads=squad.places - squad.head_count,
        )
        first = (
            [heading(squad.title)]
            if method.one_roll
            else [heading(title), *([] if method.cargo else self._who_rows(squad))]
        )
        rest = [button(_("Roll the rest of the squad"), lambda: apply(Roll(whole_squad=True)), "dices")] * (
            not method.one_roll
        )
        last = [*rest, *([] if self._document.refusal(SetSeed(1)) else [seed])]
        if isinstance(method, Scatter):
            self.wants_arrow, line = True, line_of(squad)
            return [
                *first,
                *self.scatter.rows(method, ahead(line.start, line.heading, method.length(gone + 1)), Roll),
                button(_("Or roll for me"), lambda: apply(Roll()), "dices"),
                *last,
            ]
        return [
            *first,
            Row(
                _("Dice"),
                _DiceEntry(),
                None,
                lambda dice: apply(Roll(dice)),
                _("The location die first. A 0 means 10."),
                focus=True,
            ),
            button(
                _("Or roll for me") if method.cargo else _("Or roll this man for me"), lambda: apply(Roll()), "dices"
            ),
            *last,
        ]

    def _question(self, man: Man) -> list[Row]:
        now = self._planner.now
        self._looking_at = self.men.index(man)
        where = (
            _("{who} lands {place}.")
            if man.method.as_one or man.method.cargo
            else _("Man {n} of {unit} lands {place}.")
        ).format(
            who=messages.man_title(man),
            n=man.number,
            unit=man.squad.title,
            place=measures.from_edges(now.board, man.at),
        )
        asked = _("Is an enemy soldier less than {radius} from that point?").format(
            radius=measures.length(now.board, man.method.reach)
        )

        def answer(captured: bool) -> None:
            self._document.apply(AnswerCapture(man.squad, man.number, captured))

        earlier = self.men[: self._looking_at]
        asked_before = next(
            (each for each in reversed(earlier) if each.in_play or (each.near_enemy and not each.captor)),
            None,
        )
        reminder = (
            [heading(f"{messages.man_title(asked_before)}: {messages.placing(now, asked_before)}")]
            if asked_before and not asked_before.in_play
            else []
        )
        take_back = (
            [
                button(
                    _("Take back the last answer"),
                    lambda: self._document.apply(TakeBackAnswer(asked_before.squad, asked_before.number)),
                    "undo-2",
                )
            ]
            if asked_before
            else []
        )
        return [
            Row("", Words(lines=3), where),  # of a fixed height, so that the buttons stay under the pointer
            heading(asked),
            button(_("No: he is free") if man.method.captors_leave else _("No"), lambda: answer(False), primary=True),
            button(_("Yes: he is captured") if man.method.captors_leave else _("Yes"), lambda: answer(True)),
            *reminder,
            *take_back,
        ]

    def _look_at(self, row: int) -> None:
        self._looking_at = row
        self._refresh()
