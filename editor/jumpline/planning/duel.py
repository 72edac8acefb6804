"""The game in which neither side sees the other's choice, solved by a double oracle.

A small table of lines against deployments is solved exactly. Each side's best reply to the other's mix joins the table,
and so on until neither reply gains much. All that uses the quick drop. The odds engine then scores the choices that are
left, and the table is solved once more, so every figure that comes out is the engine's.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Generic, NamedTuple, TypeVar

import numpy as np

from jumpline.model.geometry import Floats
from jumpline.planning.lining import Enemy, Liner
from jumpline.planning.matrix_game import DIE, on_one_die, solved
from jumpline.planning.posting import Poster
from jumpline.planning.question import Lines, Posts, Question
from jumpline.planning.quick_drops import QuickDrops, drawn
from jumpline.progress import Progress, part_of, unwatched

C = TypeVar("C", Lines, Posts)
Mix = list[tuple[float, C]]

_DROPS, _ENGINE_DROPS = 3000, 12_000
_CLOSE, _ROUGHLY = 0.09, 0.3  # men between the two best replies, at which to stop
_MOST_ROUNDS, _MOST_WORK = 70, 40_000  # work is rounds × men × sentries
_SETTLED, _MOST_AGAIN = 0.17, 5  # the same, by the engine; and how often to play on if it is wider
_KEPT = 25  # unused choices of each side that stay in the table


class Choice(NamedTuple, Generic[C]):
    faces: range  # of a d10
    choice: C
    seen: float  # the score if the other side knew of it


@dataclass(frozen=True)
class Duel:
    question: Question
    plans: Mix[Lines]  # the likeliest first
    deployments: Mix[Posts]
    value: float
    low: float
    high: float
    short_plans: Sequence[Choice[Lines]] = ()
    short_low: float = 0.0
    short_deployments: Sequence[Choice[Posts]] = ()
    short_high: float = 0.0
    unopposed: float = 0.0  # the best score with none of the sentries


def _mix(weights: Floats, choices: Sequence[C]) -> Mix[C]:
    return [(float(weights[n]), choices[n]) for n in np.argsort(-weights, kind="stable") if weights[n]]


class Duellists:
    def __init__(self, question: Question, progress: Progress) -> None:
        self.question, self.quick = question, QuickDrops(question, part_of(progress, 0, 0.4))
        self.poster, self.liner = Poster(self.quick), Liner(self.quick, part_of(progress, 0.4, 1))
        self.plans: list[Lines] = [self.liner.first_lines()]
        self.deployments: list[Posts] = [self.poster.reply([(1, self.plans[0])], _DROPS)]
        self.scores = self._row(self.plans[0])[None]
        self._round = 0
        # Where one roll decides for many men, every figure moves in larger steps, and so may the gap.
        self.stakes = max(
            1,
            *(
                0.3 * squad.men * method.one_roll
                for squad, method in zip(question.squads, question.methods, strict=True)
            ),
        )
        self.size = sum(squad.men for squad in question.squads) * max(len(question.sentries), 1)

    def _row(self, lines: Lines) -> Floats:
        return self.quick.outcome(self.quick.flown(lines, _DROPS), self.quick.tables(self.deployments))[0]

    def add(self, plans: Sequence[Lines] = (), deployments: Sequence[Posts] = ()) -> None:
        if new := [each for each in dict.fromkeys(deployments) if each not in self.deployments]:
            tables = self.quick.tables(new)
            columns = [self.quick.outcome(self.quick.flown(lines, _DROPS), tables)[0] for lines in self.plans]
            self.deployments, self.scores = self.deployments + new, np.hstack([self.scores, columns])
        for lines in dict.fromkeys(plans):
            if lines not in self.plans:
                self.plans, self.scores = [*self.plans, lines], np.vstack([self.scores, self._row(lines)])

    def best_lines(self, mix: Mix[Posts], climbs: int = 1) -> list[Lines]:
        """The best first. Several squads start from lines that do well already, and improve one at a time."""
        enemy = Enemy(self.quick.tables([posts for _weight, posts in mix]), [weight for weight, _posts in mix])
        known = self.scores[:, [self.deployments.index(posts) for _weight, posts in mix]] @ enemy.weights
        order, free, found = np.argsort(-known, kind="stable"), self.liner.free, list[tuple[float, Lines]]()
        self._round += 1
        starts = [self.plans[order[(start or self._round % 4) % len(order)]] for start in range(climbs)]
        if len(free) > 1 and (climbs > 1 or self._round % 3 == 0):
            starts.append(self.liner.bunched(enemy, _DROPS))
        for start in range(len(starts) if len(free) > 1 else 1):
            lines = starts[start]
            for squad in np.roll(free, self._round + start).tolist() if free else ():
                tried = self.liner.improved(lines, squad, enemy, _DROPS, climbs=1 if len(free) > 1 else climbs)
                lines = tried[0][1]
            found += tried if free else [(0.0, lines)]
        return [lines for _score, lines in sorted(found, key=lambda each: -each[0])[:3]]

    def play(self, close: float, progress: Progress, report: Callable[[Duel], None] | None) -> None:
        most, thorough, gap = max(min(_MOST_ROUNDS, _MOST_WORK // self.size), 12), False, np.inf
        for done in range(most):
            progress(max(done / most, min(close / gap, 1) ** 2))
            rows, columns = solved(self.scores)
            plans, deployments = _mix(rows, self.plans), _mix(columns, self.deployments)
            if report and done % 5 == 2:
                report(self.scored(plans, deployments))
            replies = [self.poster.reply(plans, _DROPS, polish=thorough, first=done % 3)]
            self.add(self.best_lines(deployments, 1 + thorough), replies)
            highs, lows = self.scores[:, : len(columns)] @ columns, rows @ self.scores[: len(rows)]
            now = float(highs.max() - lows.min()) / self.stakes
            if now <= close and (thorough or close > _CLOSE):
                break
            thorough, gap = thorough or now <= 1.5 * close, min(gap, max(now, 1e-9))
            self._keep(
                np.append(rows, np.ones(len(highs) - len(rows))),
                highs,
                np.append(columns, np.ones(len(lows) - len(columns))),
                lows,
            )

    def _keep(self, rows: Floats, highs: Floats, columns: Floats, lows: Floats) -> None:
        """Those in use, and the best of the rest."""
        kept = [
            np.sort(np.lexsort((loss, weights == 0))[: np.count_nonzero(weights) + _KEPT])
            for weights, loss in ((rows, -highs), (columns, lows))
        ]
        self.plans, self.deployments = [self.plans[n] for n in kept[0]], [self.deployments[n] for n in kept[1]]
        self.scores = self.scores[np.ix_(*kept)]

    def against(self, plans: Mix[Lines], posts: Posts) -> float:
        return self.question.mean_odds(plans, posts, 5 * _ENGINE_DROPS)[0]

    def among(self, lines: Lines, deployments: Mix[Posts]) -> float:
        drops = (max(round(5 * weight * _ENGINE_DROPS), 4000) for weight, _posts in deployments)
        return sum(
            weight * self.question.odds(lines, posts, count).scores[0]
            for (weight, posts), count in zip(deployments, drops, strict=True)
        )

    def scored(self, plans: Mix[Lines], deployments: Mix[Posts]) -> Duel:
        """An answer so far, which is worth showing while the work goes on."""
        pairs = zip(
            drawn([weight for weight, _lines in plans], 25),
            np.roll(drawn([weight for weight, _posts in deployments], 25).reshape(5, 5).T.ravel(), 2),
            strict=True,
        )
        value = float(
            np.mean(
                [self.question.odds(plans[row][1], deployments[column][1], 2000).scores[0] for row, column in pairs]
            )
        )
        return Duel(self.question, plans, deployments, value, np.nan, np.nan)

    def settled(self, progress: Progress, *, bounds: bool = True) -> Duel:
        rows, columns = solved(self.scores)
        plans, deployments = _mix(rows, self.plans), _mix(columns, self.deployments)
        table = np.zeros((len(plans), len(deployments)))
        for row, (share, lines) in enumerate(plans):
            progress(0.6 * row / len(plans))
            for column, (weight, posts) in enumerate(deployments):
                table[row, column] = self.question.odds(
                    lines, posts, max(round(15 * share * weight * _ENGINE_DROPS), 3000)
                ).scores[0]
        rows, columns = (np.array([weight for weight, _choice in each]) for each in (plans, deployments))
        value = float(rows @ table @ columns)
        if not bounds:
            return Duel(self.question, plans, deployments, value, np.nan, np.nan)
        reply = self.poster.reply(plans, 2 * _DROPS, polish=2, progress=part_of(progress, 0.6, 0.8))
        low = min(self.against(plans, reply), float((rows @ table).min()))
        answers = self.best_lines(deployments, 3)
        high = max(self.among(answers[0], deployments), float((table @ columns).max()))
        self.add(answers, [reply])
        return Duel(self.question, plans, deployments, value, low, high)

    def answer_to(self, lines: Lines, polish: int = 0) -> float:
        """The score of lines that the defender has seen."""
        self.add([lines], [self.poster.reply([(1, lines)], _DROPS, polish=polish)])
        return self.against([(1, lines)], self.deployments[self.scores[self.plans.index(lines)].argmin()])

    def shortened(self, duel: Duel, progress: Progress) -> Duel:
        """A short mix is easier to answer, so each is tried against its best reply, and chosen again."""
        for attempt in range(3):
            progress(attempt / 6)
            plans, deployments = self._on_dice()
            self.add(self.best_lines(deployments)[:1], [self.poster.reply(plans, _DROPS, polish=attempt // 2)])
        rows = np.array([dict(each[::-1] for each in plans).get(lines, 0) for lines in self.plans])
        columns = np.array([dict(each[::-1] for each in deployments).get(posts, 0) for posts in self.deployments])
        short_low = min(self.against(plans, self.deployments[(rows @ self.scores).argmin()]), duel.low)
        short_high = max(self.among(self.plans[(self.scores @ columns).argmax()], deployments), duel.high)
        seen = list[float]()
        for _weight, lines in plans:
            progress(0.5 + 0.5 * len(seen) / len(plans))
            seen.append(self.answer_to(lines))
        nobody = [None] * len(self.question.sentries)
        unopposed = max(
            self.question.odds(lines, nobody).scores[0] for lines in (self.liner.first_lines(), *self.plans[:1])
        )
        return replace(
            duel,
            short_plans=_with_faces(plans, seen),
            short_low=short_low,
            short_deployments=_with_faces(deployments, [np.nan] * len(deployments)),
            short_high=short_high,
            unopposed=max(unopposed, duel.high),
        )

    def _on_dice(self) -> tuple[Mix[Lines], Mix[Posts]]:
        rows, columns = solved(self.scores)
        return _mix(on_one_die(self.scores, rows) / DIE, self.plans), _mix(
            on_one_die(-self.scores.T, columns) / DIE, self.deployments
        )


def _with_faces(mix: Mix[C], seen: Sequence[float]) -> list[Choice[C]]:
    ends = np.cumsum([0, *(round(weight * DIE) for weight, _choice in mix)]).tolist()
    return [Choice(range(ends[n] + 1, ends[n + 1] + 1), choice, seen[n]) for n, (_weight, choice) in enumerate(mix)]


def solve_duel(
    question: Question, progress: Progress = unwatched, report: Callable[[Duel], None] | None = None
) -> Duel:
    """`report` is given the best answer so far, now and then."""
    sides = Duellists(question, part_of(progress, 0, 0.1))
    sides.play(_CLOSE, part_of(progress, 0.1, 0.7), report)
    duel = sides.settled(part_of(progress, 0.7, 0.75))
    for again in range(min(_MOST_AGAIN, _MOST_WORK // 20 // sides.size)):  # settling looks harder for replies
        if duel.high - duel.low <= _SETTLED * sides.stakes:
            break
        if report:
            report(duel)
        step = part_of(progress, 0.75 + 0.1 * again / _MOST_AGAIN, 0.75 + 0.1 * (again + 1) / _MOST_AGAIN)
        sides.play(_CLOSE, part_of(step, 0, 0.7), None)
        duel = sides.settled(part_of(step, 0.7, 1))
    if report:
        report(duel)
    return sides.shortened(duel, part_of(progress, 0.85, 1))


def rough_duel(
    question: Question, progress: Progress = unwatched, report: Callable[[Duel], None] | None = None
) -> tuple[Duel, Duellists]:
    """Good to about a tenth of a man for each squad, with no bounds and no short plans."""
    sides = Duellists(question, part_of(progress, 0, 0.2))
    sides.play(_ROUGHLY * len(question.squads) ** 0.5, part_of(progress, 0.2, 0.85), report)
    return sides.settled(part_of(progress, 0.85, 1), bounds=False), sides
