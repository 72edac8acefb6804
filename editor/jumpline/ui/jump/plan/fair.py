"""Is it fair? The designer's chance and the change that evens it, with the players' plans folded away below."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtWidgets import QWidget

from jumpline.drawing.marks import Mark
from jumpline.formats.values import Number
from jumpline.i18n import N_, _
from jumpline.model.strength import men_or_stands
from jumpline.model.view import Played
from jumpline.planning import fairness_messages as messages
from jumpline.planning.fairness import Contest, Fairness, in_some_wind, judge
from jumpline.planning.fairness_advice import Advice, Trial, advise, is_even
from jumpline.planning.fairness_changes import Change
from jumpline.planning.matchup import Matchup
from jumpline.progress import Progress, part_of
from jumpline.session.command import Command
from jumpline.session.edit_commands import Replace, SetSetting
from jumpline.ui.jump.plan.duel import DuelTask
from jumpline.ui.jump.plan.race import Race
from jumpline.ui.jump.plan.task import Task
from jumpline.ui.jump.planner import Planner
from jumpline.ui.widgets.fields import Typed
from jumpline.ui.widgets.form import END_OF_SECTION, Row, button, heading, note, section


class _Answer(NamedTuple):
    fairness: Fairness
    advice: Advice | None = None  # until it has been sought


def _judge_and_advise(
    contest: Contest, so_far: _Answer | None, progress: Progress, report: Callable[[_Answer], None]
) -> _Answer:
    played = so_far.fairness.plays if so_far else None
    fairness = judge(contest, part_of(progress, 0, 0.4), lambda each: report(_Answer(each)), played)
    tried = so_far.advice.tried if so_far and so_far.advice else ()
    advice = advise(fairness, part_of(progress, 0.4, 1), lambda each: report(_Answer(fairness, each)), tried)
    return _Answer(fairness, advice)


class FairTask(Task):
    title = N_("Is it fair?")
    needs_wind = False
    offers_loads = True

    def __init__(self, page: QWidget, planner: Planner) -> None:
        super().__init__(page, planner)
        self.duel, self.race = DuelTask(page, planner), Race(page, planner)
        self.duel.asked = self.asked  # the same squads jump in both

    @property
    def now(self) -> Played:
        """The game in its own wind, and not the supposed one, since every wind is tried."""
        return self.planner.supposed(self.planner.document.view)

    @property
    def covers_odds(self) -> bool:
        return self.answer is not None or self.duel.covers_odds

    @property
    def _men(self) -> int:
        return sum(squad.figure_count for squad in self.squads)

    @property
    def need(self) -> int:
        """The men needed: half of those who jump, until the designer says."""
        return min(int(self.asked.get("need", (self._men + 1) // 2)), self._men)

    def premises(self) -> object:
        return self.premises_of_both_sides(), self.need

    def bring_up_to_date(self) -> None:
        super().bring_up_to_date()
        self.duel.bring_up_to_date()
        self.race.bring_up_to_date()

    def forget(self) -> None:
        self.answer: _Answer | None = None

    def _question(self) -> Matchup:
        now, squads = self.now, self.squads
        return Matchup(in_some_wind(now), tuple(squads), self.planner.aim.targets(now, squads))

    def _start(self) -> Callable[..., _Answer]:
        """The slow work, which goes on from any answer so far."""
        return partial(
            _judge_and_advise, Contest(self._question(), self.need, self.now.wind.heading is None), self.answer
        )

    def rows(self) -> list[Row]:
        if not self.squads:
            return self.race.rows()
        label = men_or_stands(self.squads, _("Men needed"), _("Stands needed"))
        if all(squad.cargo for squad in self.squads):
            label = _("Loads needed")
        tip = _("The paratroops succeed if at least so many land fit where they count.")
        field = Typed(Number(least=1, most=self._men, whole=True))
        rows = [*self.squad_rows(), Row(label, field, self.need, partial(self.ask, "need"), tip)]
        if self.answer:
            rows += self._answer_rows(*self.answer)
        else:
            explanation = _(
                "Say how many of the {count} the paratroops need. You are told their chance when both sides play "
                "well, and what would make it even."
            )
            rows += [self._start_button(_("Find out"), primary=True), note(explanation.format(count=self._men))]
        return [*rows, section(_("A plan for each player")), *self.duel.rows(), END_OF_SECTION, *self.race.rows()]

    def _start_button(self, text: str, *, primary: bool = False) -> Row:
        return self.work_button(text, self._start, "answer", primary=primary)

    def _answer_rows(self, fairness: Fairness, advice: Advice | None) -> list[Row]:
        rows = [heading(messages.headline(fairness), 1.2), note(messages.chance_text(fairness))]
        supposed = self.planner.now.wind.heading
        if len(fairness.contest.winds) > 1 and supposed is not None and supposed in fairness.plays:
            rows.append(note(messages.supposed_wind_text(fairness, supposed)))
        if advice:
            rows.append(note(messages.advice_text(fairness, advice)))
            rows += self._change_rows(advice.best) if advice.best else []
        if not (advice and advice.is_final):
            rows.append(self._unfinished_row(fairness, advice))
        tables = (messages.wind_rows(fairness), messages.trial_rows(fairness, advice) if advice else ())
        return [
            *rows,
            section(_("How it was worked out")),
            note(" ".join(messages.small_print(fairness))),
            *(note("\n".join(f"{what}: {chance}" for what, chance in table)) for table in tables),
        ]

    def _unfinished_row(self, fairness: Fairness, advice: Advice | None) -> Row:
        """What is being sought, or after Stop a button to go on."""
        if self.job.busy:
            return note(_("Looking for the change that makes it most even…") if fairness.is_whole else "")
        is_search_next = fairness.is_whole and not advice
        return self._start_button(_("What would make it even?") if is_search_next else _("Try the rest"))

    def _change_rows(self, trial: Trial) -> list[Row]:
        view, change = self.planner.document.view, trial.change
        refusal = ""
        if change.what != "need" and view.game:
            refusal = _("The scenario is not changed from here during a game.")
        elif change.unit and not view.acts_for(change.unit.side):
            refusal = _("Only the umpire can make this change.")
        return [
            button(_("Make this change"), partial(self._make, trial), primary=True, enabled=not refusal),
            note(refusal),
        ]

    def _command(self, change: Change) -> Command:
        if change.what == "force":
            return SetSetting("wind.force", change.after)
        return Replace(change.unit_in(self._question()))

    def _make(self, trial: Trial) -> None:
        """Makes the change. Its chance becomes the answer, if it has been played."""
        need, change = self.need, trial.change
        if change.what == "need":
            need = change.after
        elif not self.planner.document.apply(self._command(change)):
            return
        self.asked["need"] = need
        self.bring_up_to_date()
        if trial.fairness.is_whole:
            self.answer = _Answer(trial.fairness, Advice(None) if is_even(trial.fairness) else None)
        self.changed.emit()

    def marks_over(self) -> list[Mark]:
        return self.duel.marks_over()
