"""The defender's planning: where they are likely to land, what his sentries would take, and better posts."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from PySide6.QtWidgets import QWidget

from jumpline.drawing.jumping import heat_marks
from jumpline.drawing.marks import Mark, Text
from jumpline.drawing.pieces import capture_circles
from jumpline.drawing.plans import suggested_line, suggested_posts
from jumpline.formats.schema import AMOUNT
from jumpline.i18n import N_, _
from jumpline.model import measures
from jumpline.model.entities import JumpLine, Unit
from jumpline.model.strength import men_or_stands
from jumpline.model.tape import point_text
from jumpline.planning.covered_posts import Trade, covered_posts
from jumpline.planning.defence import Defence, best_posts, likely_lines, worth_of_each
from jumpline.planning.likely_landings import LikelyLandings
from jumpline.planning.matchup import Matchup, Posts
from jumpline.planning.messages import post_texts, trade_text, unposted_text
from jumpline.progress import Progress
from jumpline.rules.jump.capture import enemy_units
from jumpline.rules.jump.methods import method_of
from jumpline.session.command import Together
from jumpline.session.setup_commands import Deploy
from jumpline.ui.jobs import Background
from jumpline.ui.jump.plan.task import Task
from jumpline.ui.jump.planner import Planner
from jumpline.ui.widgets.fields import ReadOnlyText, Typed
from jumpline.ui.widgets.form import Row, button, heading, note, tick

_MOST_LISTED = 40


class Standing(NamedTuple):
    """The odds engine's figures for the sentries as they stand."""

    posts: Posts
    score: float
    prisoners: float
    roughly: tuple[float, float]  # from which a drag's change is measured
    worths: list[float]


class Suggestion(NamedTuple):
    question: Matchup
    defence: Defence
    trade: Trade | None = None  # if cover and a view were preferred


class Defend(Task):
    title = N_("Defend")

    def __init__(self, page: QWidget, planner: Planner) -> None:
        self.scoring = Background(page)
        super().__init__(page, planner)
        self.scoring.reported.connect(self._stand)
        self.scoring.finished.connect(self._stand)

    @property
    def covers_odds(self) -> bool:
        return True

    @property
    def own_line(self) -> JumpLine | None:
        """The line that the defender has drawn to try his posts against."""
        return self.asked.get("line")

    @property
    def squads(self) -> list[Unit]:
        """The squads, with the lines that are to be met, and none where a good attacker is to choose.

        The defender's own line is for the squad chosen in the list, unless "Who jumps" names another.
        """
        squads = super().squads
        if self.own_line and squads:
            chosen = self.planner.squad
            tried = next((squad for squad in squads if chosen and squad.uid == chosen.uid), squads[0])
            return [replace(tried, jump=self.own_line)]
        if self.asked.get("unseen"):
            return [replace(squad, jump=None) for squad in squads]
        return squads

    @property
    def _defenders(self) -> list[Unit]:
        squads = self.squads
        return enemy_units(self.now, squads[0].side, max(squad.due for squad in squads)) if squads else []

    def premises(self) -> object:
        # Where the sentries stand is his own secret, so an attacker's lines do not rest on it.
        now, squads = self.now, self.squads
        others = tuple(unit.unplaced() if unit.zone else unit for unit in now.units if not unit.jumps)
        return squads, replace(now, units=others, game=None), self.planner.aim.targets(now, squads)

    def forget(self) -> None:
        self.likely: LikelyLandings | None = None
        self.standing: Standing | None = None
        self.suggestion: Suggestion | None = None
        self._scored: object = None
        self._begun = False
        self.scoring.cancel()

    def bring_up_to_date(self) -> None:
        super().bring_up_to_date()
        if not (self._begun or self.lacks_wind):
            self._begun = True
            self.work(self._foresee, partial(setattr, self, "likely"))
        if self.likely and self._scored != (self.likely, self._defenders):
            self._scored = self.likely, self._defenders
            self.scoring.start_reporting(
                partial(_standing, self.likely, *self.likely.question.against_standing_enemy(self.now))
            )

    def _foresee(self) -> Callable[..., LikelyLandings]:
        question = self.question()

        def foresee(progress: Progress, report: Callable[[LikelyLandings], None]) -> LikelyLandings:
            mix = likely_lines(question, progress, lambda duel: report(LikelyLandings(question, duel.plans)))
            return LikelyLandings(question, mix)

        return foresee

    def _stand(self, standing: Standing) -> None:
        self.standing = standing
        self.changed.emit()

    @property
    def _posts(self) -> Posts:
        """As they are being dragged."""
        uids = {unit.uid for unit in self._defenders}
        return tuple(at for unit in self.planner.now.units if unit.uid in uids for at in unit.positions)

    def _suggest(self, likely: LikelyLandings) -> Callable[..., Suggestion]:
        pins = frozenset(
            (unit.id, n)
            for unit in self._defenders
            for n in range(len(unit.positions))
            if self.asked.get(f"pin {unit.uid} {n}")
        )
        question = self.question(pinned_figures=pins, together=self.asked.get("together"))
        prefers_cover = self.asked.get("cover", True)

        def suggest(progress: Progress, _report: object) -> Suggestion:
            if not prefers_cover:
                return Suggestion(question, best_posts(question, likely.mix, progress))
            trade = covered_posts(question, likely.mix, progress)
            return Suggestion(question, trade.chosen, trade)

        return suggest

    def _use(self, question: Matchup, defence: Defence) -> None:
        deployed = [Deploy(unit) for unit in question.units_at_posts(defence.posts)]
        self.planner.document.apply(Together(deployed, called=_("Deploy")))
        self.suggestion = None
        self.changed.emit()

    def ask(self, key: str, value: object) -> None:
        self.suggestion = None
        super().ask(key, value)

    def rows(self) -> list[Row]:
        rows, lined = [*self.squad_rows()], all(squad.jump for squad in self.squads)
        if self.own_line:
            rows.append(button(_("Take my line away"), partial(self.ask, "line", None)))
        elif any(squad.jump for squad in super().squads):
            rows.append(
                tick(_("As if the lines were not known"), self.asked.get("unseen", False), partial(self.ask, "unseen"))
            )
        if (likely := self.likely) is None:
            if self.job.busy:
                rows.append(note(_("Working out where they are likely to land…")))
            elif self._begun and not self.trouble:  # it was stopped
                rows.append(button(_("Work it out again"), self._again))
            return rows
        whence = (
            _("The map shows where they land from these lines.")
            if lined
            else _("The map shows where a good attacker is likely to land.")
        )
        rows += [
            Row(_("Prisoners"), ReadOnlyText(heading=True, lines=2), self.figures(likely), wide=True),
            note(unposted_text(self._defenders)),
            note(whence),
            Row(
                _("Sentries at most this far apart (m)"),
                Typed(AMOUNT, blank=_("no limit")),
                self.asked.get("together"),
                partial(self.ask, "together"),
                _("Keeps each unit together: no two of its sentries are posted farther apart than this."),
                wide=True,
            ),
            tick(
                _("Prefer cover and a view"),
                self.asked.get("cover", True),
                partial(self.ask, "cover"),
                _("Catch a few men less, so that the sentries stand in cover and see the landings."),
            ),
            button(
                _("Suggest posts"),
                lambda: self.work(partial(self._suggest, likely), partial(setattr, self, "suggestion")),
                "search",
                primary=True,
                enabled=not self.job.busy,
            ),
        ]
        if self.suggestion:
            question, defence, trade = self.suggestion
            use = partial(self._use, question, defence)
            rows += [
                heading(_("With the suggested posts")),
                note(_figures_text(self.squads, defence.prisoners, defence.score)),
                note(trade_text(question, trade) if trade else ""),
                button(_("Use these posts"), use, "crosshair"),
                note("\n".join(post_texts(question, defence.posts))),
            ]
        return [*rows, *self._sentry_rows()]

    def _again(self) -> None:
        self.start_again()
        self.changed.emit()

    def figures(self, likely: LikelyLandings) -> str:
        """What the sentries would take, in a sentence that follows a drag."""
        if (standing := self.standing) is None:
            return _("Working out the odds…")
        posts = self._posts
        lost, taken = standing.roughly if posts == standing.posts else likely.estimate_losses(posts)
        lost_before, taken_before = standing.roughly
        return _figures_text(
            self.squads, standing.prisoners + taken - taken_before, standing.score + lost_before - lost
        )

    def _sentry_rows(self) -> list[Row]:
        figures = [(unit, n) for unit in self._defenders for n in range(len(unit.positions))]
        worths = self.standing.worths if self.standing and len(self.standing.worths) == len(figures) else []
        if not figures:
            return []
        rows, listed = self._worth_heading_rows(), figures[:_MOST_LISTED]
        for index, (unit, n) in enumerate(listed):
            worth = measures.fixed(worths[index], 2) if worths else "…"
            text, key = f"{index + 1}. {unit.title[:24]}: {worth}", f"pin {unit.uid} {n}"
            rows.append(tick(text, self.asked.get(key, False), partial(self.ask, key)) if unit.zone else note(text))
            rows.append(note("" if self.suggestion else point_text(self.now.board, unit.positions[n])))
        if any(unit.zone for unit, _n in listed):
            rows.append(note(_("Tick one to keep him where he is.")))
        if not all(unit.zone for unit, _n in listed):
            no_zone = _(
                "Suggest posts does not move a unit that has no zone. On the Map tab, click the unit and choose its "
                "Zone, under Orders."
            )
            rows.append(note(no_zone))
        return rows

    def _worth_heading_rows(self) -> list[Row]:
        """The rows that say which men a sentry's figure counts."""
        objectives = [self.planner.aim.objective(self.now, squad) for squad in self.squads]
        if not any(objectives):
            how = _("A prisoner does not count if another sentry would have taken him.")
            return [
                heading(
                    men_or_stands(
                        self.squads, _("Fit men that each sentry stops"), _("Fit stands that each sentry stops")
                    )
                ),
                note(how),
            ]
        first = objectives[0]
        if first and all(each == first for each in objectives):
            title = men_or_stands(
                self.squads,
                _("Fit men that each sentry keeps from “{place}”"),
                _("Fit stands that each sentry keeps from “{place}”"),
            ).format(place=first.title)
        else:
            title = men_or_stands(
                self.squads,
                _("Fit men that each sentry keeps from their objectives"),
                _("Fit stands that each sentry keeps from their objectives"),
            )
        how = _(
            "A prisoner does not count if he lands outside the dashed outline, or if another sentry would have "
            "taken him."
        )
        return [heading(title), note(how)]

    def marks(self) -> list[Mark]:
        dot = self.dot
        marks = heat_marks(self.likely.heat, dot) if self.likely else []
        if self.own_line and self.squads:
            marks += suggested_line(self.now, self.squads[0], self.own_line, "?", dot)
        return marks

    def marks_over(self) -> list[Mark]:
        """The suggested posts, or else the sentries' circles and numbers, which follow a drag."""
        now, dot, posts = self.planner.now, self.dot, self._posts
        if self.suggestion:
            return suggested_posts(self.suggestion.defence.posts, method_of(now, self.squads[0]).reach, dot)
        numbers = (
            Text(str(n), (x + 7 * dot, y - 9 * dot), 13 * dot, "bold", align=0, halo=True)
            for n, (x, y) in enumerate(posts[:_MOST_LISTED], 1)
        )
        return [*capture_circles(now, list(posts), method_of(now, self.squads[0]).reach), *numbers]


def _figures_text(squads: list[Unit], prisoners: float, score: float) -> str:
    text = men_or_stands(
        squads,
        _("{prisoners} prisoners are expected, and {men} men land fit where wanted."),
        _("{prisoners} stands are expected to be taken, and {men} land fit where wanted."),
    )
    return text.format(prisoners=measures.fixed(max(prisoners, 0), 2), men=measures.fixed(max(score, 0), 2))


def _standing(
    likely: LikelyLandings, question: Matchup, posts: Posts, progress: Progress, report: Callable[[Standing], None]
) -> Standing:
    standing = Standing(posts, *question.mean_odds(likely.mix, posts), likely.estimate_losses(posts), [])
    report(standing)
    progress(0.5)
    return standing._replace(
        worths=worth_of_each(question, likely.mix, posts, progress) if len(posts) <= _MOST_LISTED else []
    )
