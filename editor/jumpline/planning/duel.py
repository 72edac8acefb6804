"""The game in which neither side sees the other's choice, solved by a double oracle.

A table of lines against deployments is solved. Each side's best replies to the other's mix join the table, and so on
until no reply gains much. The table's scores are rough. The odds engine then scores each mix against the best reply to
it, which gives the bounds, and corrects the value on a sample of pairs. Last, each mix is shortened to fit on a d10.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Generic, NamedTuple, TypeAlias

import numpy as np

from jumpline.model.geometry import EPSILON
from jumpline.planning.duel_table import DuelTable
from jumpline.planning.matchup import Lines, Matchup, Posts
from jumpline.planning.matrix_game import DIE, fit_both_to_dice
from jumpline.planning.mixes import C, Mix, choices_of, draw_evenly, mix_of, weights_among, weights_of
from jumpline.progress import Progress, part_of, unwatched

_ENGINE_DROPS = 30_000  # shared by the choices of a mix
_MET, _LEAST_TOLD = 0.05, 0.1  # bounds have met if they are within that share of the men, or that many men
_MOST_AGAIN = 5  # times to play on, if the engine finds the bounds wider than the table did
_FEWEST_ROUNDS, _MOST_ROUNDS, _MOST_SCATTER_ROUNDS = 12, 70, 100
_MOST_WORK = 40_000  # rounds × men × sentries
_PAIRS = 5  # squared, on which the engine corrects the table's value
_SHORTLIST = 50  # of each side's likeliest choices, from which those for a d10 are taken


class Choice(NamedTuple, Generic[C]):
    """One row of a side's d10 table."""

    faces: range
    choice: C
    seen: float  # the score if the other side knew of it


@dataclass(frozen=True)
class Duel:
    """How both sides should play, and the paratroops' score when they do. A figure not yet worked out is NaN."""

    question: Matchup
    plans: Mix[Lines]  # the likeliest first
    deployments: Mix[Posts]
    value: float
    low: float = np.nan  # of `plans`, against the best reply that was found
    high: float = np.nan  # against `deployments`, of the best reply that was found
    short_plans: Sequence[Choice[Lines]] = ()  # these four are the same, for mixes that fit on a d10
    short_low: float = 0.0
    short_deployments: Sequence[Choice[Posts]] = ()
    short_high: float = 0.0
    unopposed: float = 0.0  # the best score with none of the sentries

    @property
    def has_met(self) -> bool:
        """Whether the bounds are so near each other that `value` can be told as the answer."""
        return self.high - self.low <= max(_MET * self.question.men, _LEAST_TOLD)

    @property
    def has_met_roughly(self) -> bool:
        """Whether they are as near as a rough duel tries to bring them."""
        return self.has_met or self.high - self.low <= _gaps_for(self.question).rough + EPSILON


class _Gaps(NamedTuple):
    """The men between the two best replies at which to stop."""

    rough: float
    close: float
    by_engine: float


Report: TypeAlias = Callable[[Duel], None]  # is given the best answer so far, now and then


def solve_duel(question: Matchup, progress: Progress = unwatched, report: Report | None = None) -> Duel:
    """Both sides' best mixes, with their bounds and their d10 tables."""
    table, gaps = DuelTable(question, part_of(progress, 0, 0.15)), _gaps_for(question)
    solution = _play_rounds(table, gaps.close, part_of(progress, 0.15, 0.7), report)
    duel = _score_with_bounds(table, solution, part_of(progress, 0.7, 0.75))
    # Finding the bounds looks harder for replies than a round does, and so may open the gap again.
    for again in range(min(_MOST_AGAIN, _MOST_WORK // 20 // _work_of_a_round(question))):
        if duel.high - duel.low <= gaps.by_engine:
            break
        if report:
            report(duel)
        step = part_of(progress, 0.75 + 0.1 * again / _MOST_AGAIN, 0.75 + 0.1 * (again + 1) / _MOST_AGAIN)
        solution = _play_rounds(table, gaps.close, part_of(step, 0, 0.7), None)
        duel = min(duel, _score_with_bounds(table, solution, part_of(step, 0.7, 1)), key=lambda d: d.high - d.low)
        if not table.has_room:
            break
    if report:
        report(duel)
    return _add_d10_tables(table, duel, part_of(progress, 0.85, 1))


def solve_duel_roughly(
    question: Matchup, progress: Progress = unwatched, report: Report | None = None
) -> tuple[Duel, DuelTable]:
    """A duel good to about a tenth of a man for each squad, with rough bounds and no d10 tables; and its table."""
    table = DuelTable(question, part_of(progress, 0, 0.2))
    solution = _play_rounds(table, _gaps_for(question).rough, part_of(progress, 0.2, 0.85), report, roughly=True)
    return _corrected_by_engine(table, solution, part_of(progress, 0.85, 1)), table


def score_if_seen(table: DuelTable, lines: Lines, polish: int = 0) -> float:
    """The score of lines that the defender has seen. They and his reply join the table."""
    table.add([lines], table.find_posts([(1, lines)], polish))
    return table.question.score(lines, table.best_posts_against([(1, lines)]), _ENGINE_DROPS // 4)


def _gaps_for(question: Matchup) -> _Gaps:
    men = question.men
    if not question.captors_leave:
        return _Gaps(0.05 * men, 0.035 * men, 0.045 * men)
    # Where one roll decides for many men, figures move in larger steps.
    methods = zip(question.squads, question.methods, strict=True)
    men_on_one_roll = sum(squad.figure_count for squad, method in methods if method.one_roll)
    stakes = max(min(1, men / 4), 0.3 * men_on_one_roll)
    return _Gaps(0.3 * len(question.squads) ** 0.5 * max(stakes, 1), 0.14 * stakes, 0.2 * stakes)


def _work_of_a_round(question: Matchup) -> int:
    return question.men * max(len(question.sentries), 1)


def _play_rounds(
    table: DuelTable, close: float, progress: Progress, report: Report | None, *, roughly: bool = False
) -> Duel:
    """Adds both sides' best replies to the table, round after round, until they are `close` or the work is too much.

    While they are nearly so, replies are sought more thoroughly. Only a rough duel may end before that. Returns the
    last mixes that met their replies, with the table's figures.
    """
    rounds = max(min(_MOST_ROUNDS, _MOST_WORK // _work_of_a_round(table.question)), _FEWEST_ROUNDS)
    if not table.question.captors_leave:
        rounds = _MOST_SCATTER_ROUNDS
    thorough, has_searched_map = False, not table.question.captors_leave or len(table.question.squads) > 1
    least_gap = np.inf
    for done in range(rounds):
        progress(max(done / rounds, min(close / least_gap, 1) ** 2))
        rows, columns = table.solve()
        plans, deployments = mix_of(rows, table.plans), mix_of(columns, table.deployments)
        posts = table.find_posts(plans, polish=1 if thorough else 0, variant=done % 3)
        climbs = (2 if has_searched_map else 3) if thorough else 1
        has_searched_map |= thorough
        table.add(table.find_plans(deployments, climbs), posts)
        of_plans, of_deployments = table.scores_of_plans(columns), table.scores_of_deployments(rows)
        value, low, high = rows @ of_plans[: len(rows)], of_deployments.min(), of_plans.max()
        duel = Duel(table.question, plans, deployments, float(value), float(low), float(high))
        if report and done % 5 == 2:
            report(duel)
        gap = duel.high - duel.low
        if (gap <= close and (thorough or roughly)) or not table.has_room:
            break
        thorough = gap <= 1.2 * close
        least_gap = min(least_gap, max(gap, 1e-9))
        table.prune(rows, columns)
    return duel


def _corrected_by_engine(table: DuelTable, duel: Duel, progress: Progress) -> Duel:
    """A duel with the table's figures, each moved by the mean of what the engine adds to some of its pairs."""
    count = _PAIRS**2
    rows = draw_evenly(weights_of(duel.plans), count)
    # Both draws come in order, so one is shuffled, or the likeliest would meet only the likeliest.
    columns = np.roll(draw_evenly(weights_of(duel.deployments), count).reshape(_PAIRS, _PAIRS).T.ravel(), 2)
    pairs = Counter(zip(rows.tolist(), columns.tolist(), strict=True))
    error = 0.0
    for done, ((row, column), times) in enumerate(pairs.items()):
        progress(done / len(pairs))
        (_share, lines), (_weight, posts) = duel.plans[row], duel.deployments[column]
        score = duel.question.score(lines, posts, _ENGINE_DROPS * times // count + 1000)
        error += (score - table.score_of(lines, posts)) * times / count
    value, low, high = np.clip(np.add((duel.value, duel.low, duel.high), error), 0, duel.question.men).tolist()
    return replace(duel, value=value, low=low, high=high)


def _score_with_bounds(table: DuelTable, duel: Duel, progress: Progress) -> Duel:
    """The duel with the engine's score for each side's mix against a thorough reply. The replies join the table."""
    duel = _corrected_by_engine(table, duel, part_of(progress, 0, 0.2))
    posts = table.find_posts(duel.plans, polish=2, progress=part_of(progress, 0.2, 0.6))
    table.add(table.find_plans(duel.deployments, climbs=3), posts)
    progress(0.7)
    low = _score_of_mixed_plans(duel.question, duel.plans, table.best_posts_against(duel.plans))
    progress(0.85)
    high = _score_against_mixed_posts(duel.question, table.best_lines_against(duel.deployments), duel.deployments)
    # Many lines are nearly as good, so the one that the engine has scored may not be the best of them.
    return replace(duel, low=min(low, duel.value), high=max(high, duel.high))


def _score_of_mixed_plans(question: Matchup, plans: Mix[Lines], posts: Posts) -> float:
    return question.mean_odds(plans, posts, _ENGINE_DROPS).score


def _score_against_mixed_posts(question: Matchup, lines: Lines, deployments: Mix[Posts]) -> float:
    return sum(
        weight * question.score(lines, posts, max(round(weight * _ENGINE_DROPS), 4000)) for weight, posts in deployments
    )


def _add_d10_tables(table: DuelTable, duel: Duel, progress: Progress) -> Duel:
    """The duel with each side's short mix, its bound, and what each of the short plans scores if it is guessed."""
    question = table.question
    plans, deployments = _shorten_mixes(table, duel, part_of(progress, 0, 0.5))
    table.add(table.find_plans(deployments, climbs=2))
    best_posts, best_lines = table.best_posts_against(plans), table.best_lines_against(deployments)
    seen = []
    for n, (_weight, lines) in enumerate(plans):
        progress(0.5 + 0.5 * n / len(plans))
        seen.append(score_if_seen(table, lines))
    nobody = [None] * len(question.sentries)
    unopposed = max(question.score(lines, nobody, 0) for lines in {table.unopposed_lines, best_lines})
    return replace(
        duel,
        short_plans=_with_faces(plans, seen),
        short_low=min(_score_of_mixed_plans(question, plans, best_posts), duel.low),
        short_deployments=_with_faces(deployments, [np.nan] * len(deployments)),
        short_high=max(_score_against_mixed_posts(question, best_lines, deployments), duel.high),
        unopposed=max(unopposed, duel.high),
    )


def _shorten_mixes(table: DuelTable, duel: Duel, progress: Progress) -> tuple[Mix[Lines], Mix[Posts]]:
    """Each side's mix in tenths. A short mix is easier to answer, so each meets its best reply, and is chosen again."""
    if not duel.question.captors_leave:
        table.keep_only(choices_of(duel.plans)[:_SHORTLIST], choices_of(duel.deployments)[:_SHORTLIST])
    polishes = (0, 0, 1) if duel.question.captors_leave else (1,) * 20
    short_plans, short_deployments = [], []
    for attempt, polish in enumerate(polishes):
        progress(attempt / len(polishes))
        rows, columns = fit_both_to_dice(table.scores)
        short_plans.append(mix_of(rows / DIE, table.plans))
        short_deployments.append(mix_of(columns / DIE, table.deployments))
        table.add(table.find_plans(short_deployments[-1])[:3], table.find_posts(short_plans[-1], polish)[:3])
    if duel.question.captors_leave:  # only the last has met a polished reply
        del short_plans[:-1]
    return (
        max(short_plans, key=lambda mix: table.scores_of_deployments(weights_among(mix, table.plans)).min()),
        min(short_deployments, key=lambda mix: table.scores_of_plans(weights_among(mix, table.deployments)).max()),
    )


def _with_faces(mix: Mix[C], seen: Sequence[float]) -> list[Choice[C]]:
    rows = []
    first = 1
    for (weight, choice), score in zip(mix, seen, strict=True):
        faces = range(first, first + round(weight * DIE))
        rows.append(Choice(faces, choice, score))
        first = faces.stop
    return rows
