"""The panel while men come down: where to put the last, what the table must say of him, and the next dice."""

from collections.abc import Callable
from functools import partial

from jumpline.formats.schema import SEED
from jumpline.i18n import _, ngettext
from jumpline.model import measures
from jumpline.model.entities import Unit
from jumpline.model.game import Dice, Game
from jumpline.model.played import played
from jumpline.model.strength import men_or_stands
from jumpline.model.view import Played
from jumpline.rules.jump import messages
from jumpline.rules.jump.dice import Outcome
from jumpline.rules.jump.method import Method
from jumpline.rules.jump.methods import game_words, method_of
from jumpline.rules.jump.odds import line_of
from jumpline.rules.jump.order_of_play import next_to_jump, ready_to_jump, unanswered
from jumpline.rules.jump.outcome_names import wounds_text
from jumpline.rules.jump.published import PublishedJump
from jumpline.rules.jump.resolution import Man, resolve_game
from jumpline.rules.jump.scatter.method import Scatter
from jumpline.rules.play.conditions import is_mid_jump
from jumpline.rules.play.messages import nobody_due_text
from jumpline.rules.play.rights import Right, commands_unit, may
from jumpline.session.command import Command
from jumpline.session.dice_commands import (
    Activate,
    AnswerCapture,
    ChooseMan,
    CorrectRoll,
    HoldBack,
    Roll,
    SetSeed,
    men_aboard,
    roll_command,
)
from jumpline.ui.document import Document
from jumpline.ui.play.dice_entry import DiceEntry, ThreeDiceEntry
from jumpline.ui.play.instruction import Instruction
from jumpline.ui.play.landed_list import LandedList
from jumpline.ui.play.scatter_entry import ScatterEntry
from jumpline.ui.play.turn_rows import called_out
from jumpline.ui.widgets.fields import Choice, Typed
from jumpline.ui.widgets.form import Row, button, heading, note


class DiceRows:
    """Makes the rows of a turn's jump. It remembers which man is in view, and whether his roll is being corrected."""

    def __init__(self, document: Document, refresh: Callable[[], None]) -> None:
        self._document, self._refresh = document, refresh
        self.men: list[Man] = []  # who landed this turn
        self.scatter = ScatterEntry(document, refresh, self._enter)
        self.entries: dict[type[Method], DiceEntry] = {
            PublishedJump: ThreeDiceEntry(document, refresh, self._enter),
            Scatter: self.scatter,
        }
        self.wants_arrow = False
        self._looking_at = -1
        self._correcting: Man | None = None
        self._is_new = True  # the game or its viewer has changed, so no man has only just landed
        self._to_put_back: list[str] = []  # the captors whom a correction has freed
        self._to_move: list[int] = []  # the places in `men` of those whom it has changed, and who are yet to be shown
        document.replaced.connect(self._start_afresh)

    def _start_afresh(self) -> None:
        self._is_new = True
        self._set_correcting(None)

    @property
    def _now(self) -> Played:
        return played(self._document.view)

    @property
    def current(self) -> Man | None:
        """The man whose instruction is shown."""
        return self.men[self._looking_at] if self.men else None

    def follow_game(self) -> None:
        """Turn to the first of the men who have just landed, but not past one whom the table is asked about."""
        now = self._now
        turn = (now.game or Game()).turn
        men = [man for man in messages.men_to_tell_of(resolve_game(now)) if man.turn == turn]
        if self._is_new or len(men) != len(self.men):
            is_growing = len(men) > len(self.men) and not self._is_new
            self._looking_at = len(self.men) if is_growing else len(men) - 1
            self._to_put_back, self._to_move = [], []
        if (asked := unanswered(now)) in men:
            self._looking_at = min(self._looking_at, men.index(asked))
        self.men, self.wants_arrow, self._is_new = men, False, False
        if self._correcting and self._correcting not in men:
            self._set_correcting(None)

    def jump_rows(self) -> list[Row]:
        if self._correcting:
            return self._correction_rows(self._correcting)
        lines = [] if is_mid_jump(self._now) else called_out(self._now)
        reminders = note("\n".join(f"• {line}" for line in lines))
        next_rows = [] if self._to_move else self._next_rows()
        return [*self._instruction_rows(), *self._question_rows(), *next_rows, *self._list_rows(), reminders]

    def landed_rows(self) -> list[Row]:
        """The rows for looking back at this turn's landings, once the jump is over."""
        if self._correcting:
            return self._correction_rows(self._correcting)
        return [*self._instruction_rows(), *self._list_rows()]

    def _instruction_rows(self) -> list[Row]:
        if (man := self.current) is None:
            return []
        outcome = wounds_text(man.wounds) if man.outcome == Outcome.WOUNDED else messages.outcome_name(man)
        title = f"{messages.man_title(man)}: {outcome}"
        if man.outcome == Outcome.CAPTURED and man.method.captors_leave:  # the large type is about his captor
            title += ". " + men_or_stands([man.squad], _("Keep him off the table."), _("Keep it off the table."))
        rows = [Row("", Instruction(), (title, messages.tape_lines(self._now, man)))]
        if self._to_put_back:
            rows.append(heading("\n".join(self._to_put_back)))
        return [*rows, *self._onward_rows()]

    def _onward_rows(self) -> list[Row]:
        """The button that leads on to the next man who is down, or back to one whom the table is asked about."""
        place = self._to_move[0] if self._to_move else self._looking_at + 1
        if (asked := unanswered(self._now)) in self.men:
            place = min(place, self.men.index(asked))
        if place == self._looking_at or place >= len(self.men):
            return []
        text = men_or_stands([self.men[place].squad], _("Next man to place"), _("Next stand to place"))
        left = len(self._to_move)
        onward = button(text, partial(self._look_at, place), "chevron-right", primary=bool(left))
        changed = men_or_stands(
            (self.men[each].squad for each in self._to_move),
            ngettext("The correction changes {n} more man.", "The correction changes {n} more men.", left),
            ngettext("The correction changes {n} more stand.", "The correction changes {n} more stands.", left),
        )
        return [note(changed.format(n=left)), onward] if left else [onward]

    def _question_rows(self) -> list[Row]:
        """Ask whether an enemy on the real table is near the man in view."""
        now, man = self._now, self.current
        if man is None or man != unanswered(now) or not may(now, Right.ROLL):
            return []
        asked = _("Is an enemy soldier less than {radius} from that point?")
        is_a_man = man.method.captors_leave and not man.squad.counts_stands
        no, yes = (_("No: he is free"), _("Yes: he is captured")) if is_a_man else (_("No"), _("Yes"))
        place = _("{who} lands {place}.").format(
            who=messages.man_title(man), place=messages.landing_place_text(now, man)
        )
        return [
            note("" if man.in_play else place),
            heading(asked.format(radius=measures.length(now.board, man.method.reach)), 1.15),
            button(yes, partial(self._answer, man, captured=True)),
            button(no, partial(self._answer, man, captured=False)),
            note(
                _("If not, you can simply go on to the next roll.") if next_to_jump(now) and not self._to_move else ""
            ),
        ]

    def _answer(self, man: Man, *, captured: bool) -> None:
        self._document.apply(AnswerCapture(man.squad, man.number, captured))
        if not captured and man.in_play:  # his instruction has been on show all along
            self._look_at(self._to_move[0] if self._to_move else min(self._looking_at + 1, len(self.men) - 1))

    def _next_rows(self) -> list[Row]:
        now = self._now
        if upcoming := next_to_jump(now):
            return self._dice_rows(*upcoming) if may(now, Right.ROLL) else []
        if unanswered(now) or not may(now, Right.ACTIVATE):
            return []
        ready = [squad for squad in ready_to_jump(now) if commands_unit(now, squad)]
        if not ready:
            return [heading(nobody_due_text(now), 1.15)]
        return [
            heading(game_words(now).which_now, 1.15),
            *(button(squad.title, partial(self._document.apply, Activate(squad)), "play") for squad in ready),
        ]

    def _dice_rows(self, squad: Unit, gone: int) -> list[Row]:
        now, apply = self._now, self._document.apply
        method = method_of(now, squad, gone + 1)
        entry = self.entries[type(method)]
        self.wants_arrow = entry.uses_the_map
        rows = [
            *self._title_rows(squad, method, gone + 1),
            *entry.rows(method, method.line_end(line_of(squad), gone + 1), self._roll),
            button(_("Or roll for me"), lambda: apply(self._roll(None)), "dices"),
        ]
        if not method.one_roll:
            rest = Roll(whole_squad=True)
            rows.append(button(_("Roll the rest of the squad"), lambda: apply(roll_command(self._now, rest)), "dices"))
        if not self._document.refusal(HoldBack()):
            rows.append(button(_("Choose another squad"), lambda: apply(HoldBack()), "undo-2"))
        if may(now, Right.RUN_THE_GAME):
            tip = _("The same seed always gives the same dice.")
            rows.append(Row(_("Seed"), Typed(SEED), (now.game or Game()).seed, lambda new: apply(SetSeed(new)), tip))
        return rows

    def _enter(self, roll: Command) -> None:
        """Apply a roll or a correction. Unless it is refused that is the end of it, even if nothing changed."""
        is_refused = self._document.refusal(roll) is not None
        corrected, before = self._correcting, self.men
        self._document.apply(roll)
        if corrected:
            self._to_put_back = messages.captors_to_put_back(self._now, before, self.men)
            self._to_move = [n for n in messages.places_changed(self._now, before, self.men) if n != self._looking_at]
        if not is_refused:
            self._set_correcting(None)
        self._refresh()

    def _roll(self, dice: Dice | None) -> Command:
        return roll_command(self._now, Roll(dice))

    def _title_rows(self, squad: Unit, method: Method, number: int) -> list[Row]:
        if method.one_roll:
            return [heading(squad.title, 1.15)]
        if method.cargo:
            title, men = _("{unit}, load {n} of {loads}"), squad.head_count
            return [heading(title.format(unit=squad.title, n=number - men, loads=squad.places - men), 1.15)]
        title = men_or_stands([squad], _("{unit}, man {n} of {men}"), _("{unit}, stand {n} of {men}")).format(
            unit=squad.title, n=number, men=squad.figure_count
        )
        return [heading(title, 1.15), *self._who_rows(squad)]

    def _who_rows(self, squad: Unit) -> list[Row]:
        """The choice of who goes next, if the men have names to tell them apart."""
        view = self._document.view
        listed, aboard = view.require(Unit, squad.id), men_aboard(view, squad)
        if not listed.roster:
            return []
        names = Choice(tuple((n, listed.man_called(n)) for n in sorted(aboard)))
        return [Row(_("Who goes next"), names, aboard[0], lambda n: self._document.apply(ChooseMan(n)))]

    def _list_rows(self) -> list[Row]:
        now, man = self._now, self.current
        if man is None:
            return []
        may_correct = not self._document.refusal(CorrectRoll(man.squad, man.number, man.dice))
        return [
            Row(game_words(now).so_far, LandedList(), (self.men, self._looking_at), self._look_at, wide=True),
            note(messages.landing_story(now, man)),
            button(_("Correct this roll"), partial(self._correct, man), "undo-2", enabled=may_correct),
        ]

    def _look_at(self, place: int) -> None:
        self._looking_at, self._to_put_back = place, []
        self._to_move = [each for each in self._to_move if each != place]
        self._refresh()

    def _set_correcting(self, man: Man | None) -> None:
        self._correcting = man
        for kind, entry in self.entries.items():
            entry.start_from(man if man and isinstance(man.method, kind) else None)

    def _correct(self, man: Man | None) -> None:
        self._set_correcting(man)
        self._refresh()

    def _correction_rows(self, man: Man) -> list[Row]:
        entry = self.entries[type(man.method)]
        self.wants_arrow = entry.uses_the_map
        sequel = men_or_stands(
            [man.squad],
            _("The later men follow from it, and it is logged. To answer again about capture, keep the same dice."),
            _("Later stands follow from it, and it is logged. To answer again about capture, keep the same dice."),
        )
        return [
            heading(_("Correcting {who}").format(who=messages.man_title(man)), 1.15),
            *entry.rows(man.method, man.set_out, partial(CorrectRoll, man.squad, man.number)),
            note(sequel),
            button(_("Cancel"), partial(self._correct, None)),
        ]
