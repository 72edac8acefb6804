"""Where men come down when their lines are drawn from a mix, in a form that is quick enough to follow a drag."""

from dataclasses import replace

import numpy as np

from jumpline.model.geometry import EPSILON
from jumpline.planning.duel import Mix
from jumpline.planning.question import Lines, Posts, Question
from jumpline.planning.quick_drops import drawn
from jumpline.rules.jump.captors import sample_of
from jumpline.rules.jump.dice import Outcome
from jumpline.rules.jump.force_odds import flight_of
from jumpline.rules.jump.heat import heat_among

_MOST_MEN = 20_000  # in all the drops
_FAR = 1e6


class LikelyLandings:
    def __init__(self, question: Question, mix: Mix[Lines]) -> None:
        self.question, self.mix, scenario = question, mix, question.scenario
        drops = min(max(_MOST_MEN // sum(squad.men for squad in question.squads), 50), 1500)
        which, points, landings, men = drawn([weight for weight, _lines in mix], drops), [], [], []
        for n, (squad, target) in enumerate(zip(question.squads, question.targets, strict=True)):
            sample = np.zeros((squad.men, 3, drops), np.float32)
            for plan, (weight, lines) in enumerate(mix):
                flight, own = (
                    flight_of(scenario, squad, lines[n], scenario.wind.heading or 0),
                    np.flatnonzero(which == plan),
                )
                rolls, at = (each[:, own + n * drops] for each in sample_of(flight.lattice))
                fit = flight.lattice.table.outcome[rolls, flight.grounds[at]] <= Outcome.WOUNDED
                sample[:, :, own] = np.stack(
                    [np.where(fit, flight.x[at], _FAR), flight.y[at], flight.counted(target)[at]], 1
                )
                points.append(np.stack([flight.x, flight.y]))
                landings.append(weight * flight.landings)
            men.append(sample)
        self._men = np.concatenate(men)  # men × (x, y, whether he counts) × drops; the unfit are far away
        self.heat = replace(heat_among(np.hstack(points), np.vstack(landings)), dangers={})

    def roughly(self, posts: Posts) -> tuple[float, float]:
        """The score that is lost, and the prisoners. Only the change from one set of posts to the next is of use."""
        if not posts:
            return 0.0, 0.0
        x, y = np.array(posts, np.float32).T
        reach = max(self.question.scenario.rules.capture_radius - EPSILON, 0) ** 2
        apart = (self._men[:, 0, :, None] - x) ** 2 + (self._men[:, 1, :, None] - y) ** 2
        man, drop = (apart < reach).any(axis=2).nonzero()
        gone, lost = np.zeros(apart.shape[1:], bool), 0.0
        for number, drops in enumerate(np.split(drop, np.searchsorted(man, range(1, len(apart))))):
            near = np.where(gone[drops], np.inf, apart[number, drops])
            taken = near.min(axis=1) < reach
            gone[drops[taken], near[taken].argmin(axis=1)] = True
            lost += float(self._men[number, 2, drops[taken]].sum())
        return lost / len(gone), int(gone.sum()) / len(gone)
