"""Both sides' replies where a captor leaves his post, as in the published jump. All scores are the quick drop's."""

from collections.abc import Sequence

import numpy as np

from jumpline.model.geometry import Floats
from jumpline.planning.attacker_replies import AttackerReplies, Deployments, Reply
from jumpline.planning.defender_replies import DefenderReplies
from jumpline.planning.matchup import Lines, Posts
from jumpline.planning.mixes import Mix, choices_of, weights_of
from jumpline.planning.quick_drops import QuickDrops
from jumpline.progress import Progress, unwatched

DROPS = 2000
_FEW_DROPS = 600  # for a reply that need not be thorough


class JumpReplies:
    """Scores, and finds, plans and deployments. Raises InputError if the sentries have no room in their zones."""

    def __init__(self, quick: QuickDrops, progress: Progress) -> None:
        self._quick = quick
        self._defender = DefenderReplies(quick)
        self._attacker = AttackerReplies(quick, progress, thin=True)
        self._searches = 0  # for plans; each starts somewhere else

    def scores(self, plans: Sequence[Lines], deployments: Sequence[Posts]) -> Floats:
        """Plans × deployments."""
        quick = self._quick
        if len(deployments) < len(plans):  # each walk takes all of the longer side at once
            landings = quick.land_plans(plans, DROPS)
            return np.column_stack([quick.scores(landings, quick.tables([posts])) for posts in deployments])
        tables = quick.tables(deployments)
        return np.array([quick.scores(quick.land_all(lines, DROPS), tables) for lines in plans])

    def unopposed_lines(self) -> Lines:
        """The best plan with no sentry about."""
        return self._attacker.unopposed_lines()

    def find_posts(self, mix: Mix[Lines], polish: int, variant: int, progress: Progress = unwatched) -> list[Posts]:
        """One deployment that does well against a mix of plans. More `polish` also takes more drops."""
        drops = (_FEW_DROPS, DROPS, 3 * DROPS // 2)[min(polish, 2)]
        return [self._defender.reply_to(mix, drops, polish=polish, variant=variant, progress=progress)]

    def find_plans(self, mix: Mix[Posts], known: Sequence[Lines], climbs: int) -> list[Lines]:
        """Up to three plans that do well against a mix of deployments, the best first.

        More `climbs` look harder. Several squads start from plans that are `known`, the best first, and improve one at
        a time. The first start is each of the best four by turns.
        """
        self._searches += 1
        enemy = Deployments(self._quick.tables(choices_of(mix)), weights_of(mix))
        starts = [known[rank % len(known)] for rank in (self._searches % 4, *range(1, climbs))]
        free, drops = self._attacker.free, DROPS if climbs > 1 else _FEW_DROPS
        if not free:
            return starts[:1]
        if len(free) == 1:
            found = self._attacker.improve_line(starts[0], free[0], enemy, drops, climbs=climbs)
        else:
            if climbs > 1 or self._searches % 3 == 0:
                starts.append(self._attacker.bunched_lines(enemy, drops))
            found = []
            for n, lines in enumerate(starts):
                found += self._improve_in_turn(lines, np.roll(free, self._searches + n).tolist(), enemy, drops)
        found.sort(key=lambda reply: -reply.merit)
        return [reply.lines for reply in found[:3]]

    def _improve_in_turn(self, lines: Lines, squads: Sequence[int], enemy: Deployments, drops: int) -> list[Reply]:
        """Gives each of those squads its best line in turn, and returns the last one's replies."""
        replies: list[Reply] = []
        for squad in squads:
            replies = self._attacker.improve_line(lines, squad, enemy, drops)
            lines = replies[0].lines
        return replies
