"""The table of plans against deployments on which a duel is solved, and the best replies that make it grow.

A *plan* is a line for every squad, and a *deployment* a post for every sentry. All scores here are rough.
"""

from collections.abc import Sequence

import numpy as np

from jumpline.model.geometry import Floats, Ints
from jumpline.planning.jump_replies import JumpReplies
from jumpline.planning.matchup import Lines, Matchup, Posts
from jumpline.planning.matrix_game import solve_matrix_game, spread_mixes
from jumpline.planning.mixes import C, Mix, weights_among
from jumpline.planning.quick_drops import QuickDrops
from jumpline.planning.scatter_replies import ScatterReplies
from jumpline.progress import Progress, part_of, unwatched

_KEPT, _KEPT_IF_WIDE = 25, 300  # unused choices of each side that stay in the table
_MOST_PAIRS = 600_000


class DuelTable:
    """The plans and the deployments found so far, and the score of each pair.

    `scores` is plans × deployments. It starts with the best unopposed plan, and the reply to that.
    """

    def __init__(self, question: Matchup, progress: Progress) -> None:
        self.question = question
        quick = QuickDrops(question, part_of(progress, 0, 0.4))
        self._is_wide = not question.captors_leave
        replies = JumpReplies if question.captors_leave else ScatterReplies
        self._replies = replies(quick, part_of(progress, 0.4, 1))
        self.unopposed_lines = self._replies.unopposed_lines()
        self.plans: list[Lines] = [self.unopposed_lines]
        self.deployments: list[Posts] = self.find_posts([(1, self.unopposed_lines)])[:1]
        self.scores = self._replies.scores(self.plans, self.deployments)

    def add(self, plans: Sequence[Lines] = (), deployments: Sequence[Posts] = ()) -> None:
        """Adds those that the table lacks, after those that it has."""
        if new_deployments := [each for each in dict.fromkeys(deployments) if each not in self.deployments]:
            self.scores = np.hstack([self.scores, self._replies.scores(self.plans, new_deployments)])
            self.deployments += new_deployments
        if new_plans := [each for each in dict.fromkeys(plans) if each not in self.plans]:
            self.scores = np.vstack([self.scores, self._replies.scores(new_plans, self.deployments)])
            self.plans += new_plans

    @property
    def has_room(self) -> bool:
        """Whether it is still small enough for more rounds to be quick."""
        return self.scores.size < _MOST_PAIRS

    def solve(self) -> tuple[Floats, Floats]:
        """The weights with which to mix its plans, and its deployments."""
        return spread_mixes(self.scores) if self._is_wide else solve_matrix_game(self.scores)

    def prune(self, rows: Floats, columns: Floats) -> None:
        """Keeps the choices that those weights use, all that were added after them, and the best of the rest."""
        spare = _KEPT_IF_WIDE if self._is_wide else _KEPT
        self._keep(
            _worth_keeping(rows, -self.scores_of_plans(columns), spare),
            _worth_keeping(columns, self.scores_of_deployments(rows), spare),
        )

    def keep_only(self, plans: Sequence[Lines], deployments: Sequence[Posts]) -> None:
        """Makes it the table of those choices."""
        self.add(plans, deployments)
        self._keep(_places_of(plans, self.plans), _places_of(deployments, self.deployments))

    def _keep(self, rows: Ints, columns: Ints) -> None:
        self.plans = [self.plans[n] for n in rows]
        self.deployments = [self.deployments[n] for n in columns]
        self.scores = self.scores[np.ix_(rows, columns)]

    def score_of(self, lines: Lines, posts: Posts) -> float:
        return float(self.scores[self.plans.index(lines), self.deployments.index(posts)])

    def best_posts_against(self, mix: Mix[Lines]) -> Posts:
        """The best of its deployments against a mix of its plans."""
        return self.deployments[self.scores_of_deployments(weights_among(mix, self.plans)).argmin()]

    def best_lines_against(self, mix: Mix[Posts]) -> Lines:
        """The best of its plans against a mix of its deployments."""
        return self.plans[self.scores_of_plans(weights_among(mix, self.deployments)).argmax()]

    def scores_of_plans(self, columns: Floats) -> Floats:
        """Each plan's score against the first deployments, mixed with those weights."""
        return self.scores[:, : len(columns)] @ columns

    def scores_of_deployments(self, rows: Floats) -> Floats:
        """Each deployment's score against the first plans, mixed with those weights."""
        return rows @ self.scores[: len(rows)]

    def find_plans(self, mix: Mix[Posts], climbs: int = 1) -> list[Lines]:
        """Some plans that do well against a mix of its deployments, the best first. More `climbs` look harder."""
        order = np.argsort(-self.scores_of_plans(weights_among(mix, self.deployments)), kind="stable")
        return self._replies.find_plans(mix, [self.plans[n] for n in order], climbs)

    def find_posts(
        self, mix: Mix[Lines], polish: int = 0, variant: int = 0, progress: Progress = unwatched
    ) -> list[Posts]:
        """Some deployments that do well against a mix of plans, the best first.

        More `polish` looks harder, and each `variant` may start elsewhere.
        """
        return self._replies.find_posts(mix, polish, variant, progress)


def _places_of(some: Sequence[C], choices: Sequence[C]) -> Ints:
    return np.array([choices.index(each) for each in some])


def _worth_keeping(weights: Floats, losses: Floats, spare: int) -> Ints:
    """The places of the choices that have weight or are too new to have any, and of the rest those that lose least."""
    unused = np.zeros(len(losses), bool)
    unused[: len(weights)] = weights == 0
    order = np.lexsort((losses, unused))
    return np.sort(order[: np.count_nonzero(~unused) + spare])
