"""The duel in one wind, played for the chance that enough men arrive, and not for their average.

The two differ: paratroops who need nearly every man should gamble, and those who need a few should not. A rough duel
for the average gives the first choices. The odds engine gives each pair of choices its chance, and that table is solved
exactly. Round by round, each side is then offered replies to the other's mix: the duel's own, and small shifts of the
best lines. One joins the table only if it improves the chance. What the best replies of the last round score are the
bounds. `fairness_scatter` takes over where there are too many choices for that.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from jumpline.model.entities import Zone
from jumpline.model.geometry import Floats
from jumpline.planning.duel import Duel, solve_duel_roughly
from jumpline.planning.duel_table import DuelTable
from jumpline.planning.fairness_scatter import chance_table, solve_widely
from jumpline.planning.matchup import Lines, Matchup, Posts
from jumpline.planning.matrix_game import solve_matrix_game
from jumpline.planning.mixes import Mix, choices_of, draw_evenly, mix_of, weights_of
from jumpline.progress import Progress, part_of, unwatched
from jumpline.rules.jump.force_odds import at_least, force_odds

_FEW_DROPS, _ALL_DROPS = 2000, 40_000  # for one pair of the table; shared by the pairs that are played in the end
CLOSE = 0.02  # the usual gap between the bounds at which to stop
_LEAST_GAIN = 0.003
_MOST_ROUNDS = 25
_MANY = 12  # of a side's choices: against a scatter, more are too many for the engine
_CHECKS = 7  # squared: the pairs on which the engine then checks the rough figures
_MOST_AT_FIRST = 20  # of each side's choices
_MOST_WORK = 1500  # pairs × squads, after which no new round starts
_MOVES, _TURN = np.array([(-2.0, 0), (2, 0), (0, -2), (0, 2)]), 8  # of a shift: metres, and degrees
_MOST_STEPS, _MOST_WORK_OF_A_STEP = 3, 100
_TIE_BREAK = 0.002  # where every choice is sure to win or to lose, each side still plays for the men


@dataclass(frozen=True, eq=False)
class Play:
    """How both sides should play in one wind, and the paratroops' chance when they do."""

    plans: Mix[Lines]
    deployments: Mix[Posts]
    at_least: Floats  # the chance that at least 0, 1, … n men count, with those mixes
    chance: float
    low: float  # of `plans`, against the best reply that was found
    high: float  # against `deployments`, of the best reply that was found


class _Chances:
    """The odds engine's figures for pairs of choices, each worked out once."""

    def __init__(self, question: Matchup, need: int, progress: Progress) -> None:
        self._question, self._need, self._progress = question, need, progress
        self._known: dict[tuple[Lines, Posts], Floats] = {}

    @property
    def work(self) -> int:
        return len(self._known) * len(self._question.squads)

    def at_least(self, lines: Lines, posts: Posts, drops: int = 0) -> Floats:
        """The chance that at least 0, 1, … n men count. Many `drops` work it out afresh, more finely."""
        if drops > _FEW_DROPS or (lines, posts) not in self._known:
            self._progress(min(self.work / _MOST_WORK, 1))
            question = self._question
            sticks = list(zip(question.squads, lines, strict=True))
            odds = force_odds(question.with_posts(posts), sticks, [question.criteria], jumps=max(drops, _FEW_DROPS))
            self._known[lines, posts] = at_least(odds.counts[0]).clip(0, 1)
        return self._known[lines, posts]

    def merit(self, lines: Lines, posts: Posts) -> float:
        chances = self.at_least(lines, posts)
        return float((1 - _TIE_BREAK) * chances[self._need] + _TIE_BREAK * chances.mean())

    def of_lines(self, lines: Lines, deployments: Mix[Posts]) -> float:
        return sum(weight * self.merit(lines, posts) for weight, posts in deployments)

    def of_posts(self, posts: Posts, plans: Mix[Lines]) -> float:
        return sum(weight * self.merit(lines, posts) for weight, lines in plans)

    def best_of(self, plans: Sequence[Lines], deployments: Mix[Posts]) -> Lines:
        return max(plans, key=lambda lines: self.of_lines(lines, deployments))

    def of_mixes(self, plans: Mix[Lines], deployments: Mix[Posts]) -> Floats:
        """The chance that at least 0, 1, … n men count. The likelier a pair is, the more drops it is given."""
        pairs = [(row * column, lines, posts) for row, lines in plans for column, posts in deployments]
        curves = [self.at_least(lines, posts, round(share * _ALL_DROPS)) for share, lines, posts in pairs]
        return np.average(curves, axis=0, weights=[share for share, _lines, _posts in pairs])


def play_for_chance(question: Matchup, need: int, progress: Progress = unwatched, close: float = CLOSE) -> Play:
    """Solve the game that the paratroops win if at least `need` of their men count, until the bounds are `close`."""
    duel, table = solve_duel_roughly(question, part_of(progress, 0, 0.5))
    if len(question.squads) == 1 and question.methods[0].as_one:  # all count or none, so the average is the chance
        chance, low, high = (each / question.men for each in (duel.value, duel.low, duel.high))
        return Play(duel.plans, duel.deployments, np.array([1, *[chance] * question.men]), chance, low, high)
    if question.captors_leave or max(len(duel.plans), len(duel.deployments)) <= _MANY:
        return _play_rounds(duel, table, need, close, part_of(progress, 0.5, 1))
    rough = solve_widely(duel, table, need, close, part_of(progress, 0.5, 0.9))
    return _checked_by_engine(rough, need, part_of(progress, 0.9, 1))


def _checked_by_engine(rough: Duel, need: int, progress: Progress) -> Play:
    """Move rough chances by the mean of what the engine adds to some pairs, and widen the bounds by its doubt."""
    plans, deployments = (
        [mix[n][1] for n in draw_evenly(weights_of(mix), _CHECKS)] for mix in (rough.plans, rough.deployments)
    )
    chances = _Chances(rough.question, need, progress)
    curves = np.array([[chances.at_least(lines, posts) for posts in deployments] for lines in plans])
    errors = curves[:, :, need] - chance_table(rough.question, need, plans, deployments, unwatched)
    doubt = 2 * errors.std() / _CHECKS
    figures = np.array([rough.value, rough.low - doubt, rough.high + doubt]) + errors.mean()
    return Play(rough.plans, rough.deployments, curves.mean(axis=(0, 1)), *figures.clip(0, 1).tolist())


def _play_rounds(duel: Duel, table: DuelTable, need: int, close: float, progress: Progress) -> Play:
    question = duel.question
    chances = _Chances(question, need, progress)
    rows, columns = choices_of(duel.plans)[:_MOST_AT_FIRST], choices_of(duel.deployments)[:_MOST_AT_FIRST]
    for done in range(_MOST_ROUNDS):
        merits = np.array([[chances.merit(lines, posts) for posts in columns] for lines in rows])
        row_weights, column_weights = solve_matrix_game(merits)
        value = float(row_weights @ merits @ column_weights)
        plans, deployments = mix_of(row_weights, rows), mix_of(column_weights, columns)
        table.add(choices_of(plans), choices_of(deployments))
        posts = table.find_posts(plans, polish=1, variant=done % 3)[0]
        offered = [*table.find_plans(deployments, climbs=2), plans[0][1], table.unopposed_lines]
        lines = chances.best_of(offered, deployments)
        loss = max(value - chances.of_posts(posts, plans), 0)
        if loss + chances.of_lines(lines, deployments) - value <= close:  # so look harder before stopping
            lines = chances.best_of([_climb(question, chances, each, deployments) for each in offered], deployments)
        gain = max(chances.of_lines(lines, deployments) - value, 0)
        if loss + gain <= close or chances.work > _MOST_WORK:
            break
        if gain > _LEAST_GAIN:
            rows.append(lines)
        if loss > _LEAST_GAIN:
            columns.append(posts)
    curve = chances.of_mixes(plans, deployments)
    chance = float(curve[need])
    return Play(plans, deployments, curve, chance, max(chance - loss, 0), min(chance + gain, 1))


def _climb(question: Matchup, chances: _Chances, lines: Lines, deployments: Mix[Posts]) -> Lines:
    """Shift the lines a few times, while that raises the chance. A large force is left as it is, to save time."""
    for _step in range(_MOST_STEPS):
        shifted = list(_shifts(question, lines))
        if len(shifted) * len(deployments) * len(lines) > _MOST_WORK_OF_A_STEP:
            break
        before, lines = lines, chances.best_of([lines, *shifted], deployments)
        if lines == before:
            break
    return lines


def _shifts(question: Matchup, lines: Lines) -> Iterator[Lines]:
    """The plans that may be flown in which one squad's line is moved or turned a little."""
    for n, (squad, line) in enumerate(zip(question.squads, lines, strict=True)):
        if squad.id in question.pinned:
            continue
        starts = question.methods[n].nearest_starts(np.add(line.start, _MOVES))
        is_allowed = question.scenario.board.holds_each(*starts.T)
        if zone := question.scenario.find(Zone, squad.zone):
            is_allowed &= zone.holds(*starts.T)
        moved = [replace(line, start=(x, y)) for x, y in starts[is_allowed].tolist()]
        if question.line_length(n):
            moved += [replace(line, heading=(line.heading + turn) % 360) for turn in (-_TURN, _TURN)]
        yield from ((*lines[:n], each, *lines[n + 1 :]) for each in moved)
