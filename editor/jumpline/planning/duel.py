"""The game in which neither side sees the other's choice, solved by a double oracle.

A small table of lines against deployments is solved exactly. Each side's best reply to the other's mix joins the table,
and so on until neither reply gains much. All that uses the quick drop. The odds engine then scores the choices that are
left, so every figure that comes out is the engine's. Last, each side's mix is shortened to fit on a d10.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Generic, NamedTuple, TypeAlias

import numpy as np

from jumpline.model.geometry import Floats
from jumpline.planning.duel_table import DROPS, DuelTable
from jumpline.planning.matchup import Lines, Matchup, Posts
from jumpline.planning.matrix_game import DIE, fit_both_to_dice, solve_matrix_game
from jumpline.planning.mixes import C, Mix, draw_evenly, mix_of, weights_among, weights_of
from jumpline.progress import Progress, part_of, unwatched

_ENGINE_DROPS = 60_000  # shared by the choices of a mix
_CLOSE, _ROUGHLY = 0.09, 0.3  # men between the two best replies, at which to stop
_CLOSE_BY_ENGINE, _MOST_AGAIN = 0.17, 5  # the same, by the engine; and how often to play on if it is wider
_FEWEST_ROUNDS, _MOST_ROUNDS = 12, 70
_MOST_WORK = 40_000  # rounds × men × sentries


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


Report: TypeAlias = Callable[[Duel], None]  # is given the best answer so far, now and then


def solve_duel(question: Matchup, progress: Progress = unwatched, report: Report | None = None) -> Duel:
    """Both sides' best mixes, with their bounds and their d10 tables."""
    table = DuelTable(question, part_of(progress, 0, 0.1))
    _play_rounds(table, _CLOSE, part_of(progress, 0.1, 0.7), report)
    duel = _score_with_bounds(table, part_of(progress, 0.7, 0.75))
    # Finding the bounds looks harder for replies than a round does, and so may open the gap again.
    for again in range(min(_MOST_AGAIN, _MOST_WORK // 20 // _work_of_a_round(question))):
        if duel.high - duel.low <= _CLOSE_BY_ENGINE * _stakes(question):
            break
        if report:
            report(duel)
        step = part_of(progress, 0.75 + 0.1 * again / _MOST_AGAIN, 0.75 + 0.1 * (again + 1) / _MOST_AGAIN)
        _play_rounds(table, _CLOSE, part_of(step, 0, 0.7), None)
        duel = _score_with_bounds(table, part_of(step, 0.7, 1))
    if report:
        report(duel)
    return _add_d10_tables(table, duel, part_of(progress, 0.85, 1))


def solve_duel_roughly(
    question: Matchup, progress: Progress = unwatched, report: Report | None = None
) -> tuple[Duel, DuelTable]:
    """A duel good to about a tenth of a man for each squad, with no bounds and no d10 tables; and its table."""
    table = DuelTable(question, part_of(progress, 0, 0.2))
    _play_rounds(table, _ROUGHLY * len(question.squads) ** 0.5, part_of(progress, 0.2, 0.85), report)
    duel, _scores = _score_in_engine(table, part_of(progress, 0.85, 1))
    return duel, table


def score_if_seen(table: DuelTable, lines: Lines, polish: int = 0) -> float:
    """The score of lines that the defender has seen. They and his reply join the table."""
    table.add([lines], [table.defender.reply_to([(1, lines)], DROPS, polish=polish)])
    reply = table.deployments[table.scores[table.plans.index(lines)].argmin()]
    return _score_of_mixed_plans(table.question, [(1, lines)], reply)


def _stakes(question: Matchup) -> float:
    """How many times the usual gap is allowed. Where one roll decides for many men, figures move in larger steps."""
    methods = zip(question.squads, question.methods, strict=True)
    men_on_one_roll = max((squad.figure_count for squad, method in methods if method.one_roll), default=0)
    return max(1, 0.3 * men_on_one_roll)


def _work_of_a_round(question: Matchup) -> int:
    return question.men * max(len(question.sentries), 1)


def _play_rounds(table: DuelTable, close: float, progress: Progress, report: Report | None) -> None:
    """Adds both sides' best replies to the table, round after round, until they are `close` or the work is too much.

    Once they are nearly so, replies are sought more thoroughly. Only a rough duel may end before that.
    """
    rounds = max(min(_MOST_ROUNDS, _MOST_WORK // _work_of_a_round(table.question)), _FEWEST_ROUNDS)
    is_rough = close > _CLOSE
    thorough = False
    least_gap = np.inf
    for done in range(rounds):
        progress(max(done / rounds, min(close / least_gap, 1) ** 2))
        rows, columns = solve_matrix_game(table.scores)
        plans, deployments = mix_of(rows, table.plans), mix_of(columns, table.deployments)
        if report and done % 5 == 2:
            report(_score_quickly(table.question, plans, deployments))
        posts = table.defender.reply_to(plans, DROPS, polish=1 if thorough else 0, variant=done % 3)
        table.add(table.find_plans(deployments, climbs=2 if thorough else 1), [posts])
        high, low = table.scores_of_plans(columns).max(), table.scores_of_deployments(rows).min()
        gap = float(high - low) / _stakes(table.question)
        if gap <= close and (thorough or is_rough):
            break
        thorough = thorough or gap <= 1.5 * close
        least_gap = min(least_gap, max(gap, 1e-9))
        table.prune(rows, columns)


def _score_quickly(question: Matchup, plans: Mix[Lines], deployments: Mix[Posts]) -> Duel:
    """An answer so far, to show while the work goes on: the mean of 25 pairings."""
    rows = draw_evenly(weights_of(plans), 25)
    # Both draws come in order, so one is shuffled, or the likeliest would meet only the likeliest.
    columns = np.roll(draw_evenly(weights_of(deployments), 25).reshape(5, 5).T.ravel(), 2)
    scores = []
    for row, column in zip(rows.tolist(), columns.tolist(), strict=True):
        (_share, lines), (_weight, posts) = plans[row], deployments[column]
        scores.append(question.score(lines, posts, 2000))
    return Duel(question, plans, deployments, float(np.mean(scores)))


def _score_in_engine(table: DuelTable, progress: Progress) -> tuple[Duel, Floats]:
    """The table's solution with the odds engine's value, and the engine's scores of its plans × its deployments."""
    rows, columns = solve_matrix_game(table.scores)
    plans, deployments = mix_of(rows, table.plans), mix_of(columns, table.deployments)
    scores = np.zeros((len(plans), len(deployments)))
    for row, (share, lines) in enumerate(plans):
        progress(row / len(plans))
        for column, (weight, posts) in enumerate(deployments):
            drops = max(round(3 * share * weight * _ENGINE_DROPS), 3000)
            scores[row, column] = table.question.score(lines, posts, drops)
    value = float(weights_of(plans) @ scores @ weights_of(deployments))
    return Duel(table.question, plans, deployments, value), scores


def _score_with_bounds(table: DuelTable, progress: Progress) -> Duel:
    """The table's solution, and what each side's mix scores against a thorough reply. The replies join the table."""
    duel, scores = _score_in_engine(table, part_of(progress, 0, 0.6))
    posts = table.defender.reply_to(duel.plans, 2 * DROPS, polish=2, progress=part_of(progress, 0.6, 0.8))
    plans = table.find_plans(duel.deployments, climbs=3)
    table.add(plans, [posts])
    # A choice that is already in the other's mix may do better than the new reply.
    low = min(_score_of_mixed_plans(duel.question, duel.plans, posts), (weights_of(duel.plans) @ scores).min())
    high = max(
        _score_against_mixed_posts(duel.question, plans[0], duel.deployments),
        (scores @ weights_of(duel.deployments)).max(),
    )
    return replace(duel, low=float(low), high=float(high))


def _score_of_mixed_plans(question: Matchup, plans: Mix[Lines], posts: Posts) -> float:
    return question.mean_odds(plans, posts, _ENGINE_DROPS).score


def _score_against_mixed_posts(question: Matchup, lines: Lines, deployments: Mix[Posts]) -> float:
    return sum(
        weight * question.score(lines, posts, max(round(weight * _ENGINE_DROPS), 4000)) for weight, posts in deployments
    )


def _add_d10_tables(table: DuelTable, duel: Duel, progress: Progress) -> Duel:
    """The duel with each side's short mix, its bound, and what each of the short plans scores if it is guessed."""
    question = table.question
    plans, deployments = _shorten_mixes(table, part_of(progress, 0, 0.5))
    best_posts = table.deployments[table.scores_of_deployments(weights_among(plans, table.plans)).argmin()]
    best_lines = table.plans[table.scores_of_plans(weights_among(deployments, table.deployments)).argmax()]
    seen = []
    for n, (_weight, lines) in enumerate(plans):
        progress(0.5 + 0.5 * n / len(plans))
        seen.append(score_if_seen(table, lines))
    nobody = [None] * len(question.sentries)
    unopposed = max(question.score(lines, nobody) for lines in (table.attacker.unopposed_lines(), table.plans[0]))
    return replace(
        duel,
        short_plans=_with_faces(plans, seen),
        short_low=min(_score_of_mixed_plans(question, plans, best_posts), duel.low),
        short_deployments=_with_faces(deployments, [np.nan] * len(deployments)),
        short_high=max(_score_against_mixed_posts(question, best_lines, deployments), duel.high),
        unopposed=max(unopposed, duel.high),
    )


def _shorten_mixes(table: DuelTable, progress: Progress) -> tuple[Mix[Lines], Mix[Posts]]:
    """Each side's mix in tenths. A short mix is easier to answer, so each meets its best reply, and is chosen again."""
    polishes = (0, 0, 1)
    for attempt, polish in enumerate(polishes):
        progress(attempt / len(polishes))
        rows, columns = fit_both_to_dice(table.scores)
        plans, deployments = mix_of(rows / DIE, table.plans), mix_of(columns / DIE, table.deployments)
        table.add(table.find_plans(deployments)[:1], [table.defender.reply_to(plans, DROPS, polish=polish)])
    return plans, deployments


def _with_faces(mix: Mix[C], seen: Sequence[float]) -> list[Choice[C]]:
    rows = []
    first = 1
    for (weight, choice), score in zip(mix, seen, strict=True):
        faces = range(first, first + round(weight * DIE))
        rows.append(Choice(faces, choice, score))
        first = faces.stop
    return rows
