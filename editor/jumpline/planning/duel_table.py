"""The table of plans against deployments on which a duel is solved, and the best replies that make it grow.

A *plan* is a line for every squad, and a *deployment* a post for every sentry. All scores here are the quick drop's.
"""

from collections.abc import Sequence

import numpy as np

from jumpline.model.geometry import Floats, Ints
from jumpline.planning.attacker_replies import AttackerReplies, Deployments, Reply
from jumpline.planning.defender_replies import DefenderReplies
from jumpline.planning.matchup import Lines, Matchup, Posts
from jumpline.planning.mixes import Mix, choices_of, weights_of
from jumpline.planning.quick_drops import QuickDrops
from jumpline.progress import Progress, part_of

DROPS = 3000
_KEPT = 25  # unused choices of each side that stay in the table


class DuelTable:
    """The plans and the deployments found so far, and the score of each pair.

    `scores` is plans × deployments. It starts with the best unopposed plan, and the reply to that.
    """

    def __init__(self, question: Matchup, progress: Progress) -> None:
        self.question = question
        self._quick = QuickDrops(question, part_of(progress, 0, 0.4))
        self.defender = DefenderReplies(self._quick)
        self.attacker = AttackerReplies(self._quick, part_of(progress, 0.4, 1))
        self.plans: list[Lines] = [self.attacker.unopposed_lines()]
        self.deployments: list[Posts] = [self.defender.reply_to([(1, self.plans[0])], DROPS)]
        self.scores = self._score_plans(self.plans, self.deployments)
        self._searches = 0  # for plans; each starts somewhere else

    def _score_plans(self, plans: Sequence[Lines], deployments: Sequence[Posts]) -> Floats:
        tables = self._quick.tables(deployments)
        return np.array([self._quick.scores(self._quick.land_all(lines, DROPS), tables) for lines in plans])

    def add(self, plans: Sequence[Lines] = (), deployments: Sequence[Posts] = ()) -> None:
        """Adds those that the table lacks, after those that it has."""
        if new_deployments := [each for each in dict.fromkeys(deployments) if each not in self.deployments]:
            self.scores = np.hstack([self.scores, self._score_plans(self.plans, new_deployments)])
            self.deployments += new_deployments
        if new_plans := [each for each in dict.fromkeys(plans) if each not in self.plans]:
            self.scores = np.vstack([self.scores, self._score_plans(new_plans, self.deployments)])
            self.plans += new_plans

    def prune(self, rows: Floats, columns: Floats) -> None:
        """Keeps the choices that those weights use, all that were added after them, and the best of the rest."""
        kept_rows = _worth_keeping(rows, -self.scores_of_plans(columns))
        kept_columns = _worth_keeping(columns, self.scores_of_deployments(rows))
        self.plans = [self.plans[n] for n in kept_rows]
        self.deployments = [self.deployments[n] for n in kept_columns]
        self.scores = self.scores[np.ix_(kept_rows, kept_columns)]

    def scores_of_plans(self, columns: Floats) -> Floats:
        """Each plan's score against the first deployments, mixed with those weights."""
        return self.scores[:, : len(columns)] @ columns

    def scores_of_deployments(self, rows: Floats) -> Floats:
        """Each deployment's score against the first plans, mixed with those weights."""
        return rows @ self.scores[: len(rows)]

    def find_plans(self, mix: Mix[Posts], climbs: int = 1) -> list[Lines]:
        """Up to three plans that do well against a mix of the table's deployments, the best first.

        More `climbs` look harder. Several squads start from plans that do well already, and improve one at a time.
        """
        self._searches += 1
        enemy = Deployments(self._quick.tables(choices_of(mix)), weights_of(mix))
        starts = self._starting_plans(mix, climbs)
        free = self.attacker.free
        if not free:
            return starts[:1]
        if len(free) == 1:
            found = self.attacker.improve_line(starts[0], free[0], enemy, DROPS, climbs=climbs)
        else:
            if climbs > 1 or self._searches % 3 == 0:
                starts.append(self.attacker.bunched_lines(enemy, DROPS))
            found = []
            for n, lines in enumerate(starts):
                found += self._improve_in_turn(lines, np.roll(free, self._searches + n).tolist(), enemy)
        found.sort(key=lambda reply: -reply.merit)
        return [reply.lines for reply in found[:3]]

    def _starting_plans(self, mix: Mix[Posts], count: int) -> list[Lines]:
        """Plans of the table that do well against the mix. The first is each of the best four by turns."""
        columns = [self.deployments.index(posts) for posts in choices_of(mix)]
        order = np.argsort(-(self.scores[:, columns] @ weights_of(mix)), kind="stable")
        ranks = [self._searches % 4, *range(1, count)]
        return [self.plans[order[rank % len(order)]] for rank in ranks]

    def _improve_in_turn(self, lines: Lines, squads: Sequence[int], enemy: Deployments) -> list[Reply]:
        """Gives each of those squads its best line in turn, and returns the last one's replies."""
        replies: list[Reply] = []
        for squad in squads:
            replies = self.attacker.improve_line(lines, squad, enemy, DROPS)
            lines = replies[0].lines
        return replies


def _worth_keeping(weights: Floats, losses: Floats) -> Ints:
    """The places of the choices that have weight or are too new to have any, and of the rest those that lose least."""
    unused = np.zeros(len(losses), bool)
    unused[: len(weights)] = weights == 0
    order = np.lexsort((losses, unused))
    return np.sort(order[: np.count_nonzero(~unused) + _KEPT])
