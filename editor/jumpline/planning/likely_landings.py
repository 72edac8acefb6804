"""Where men come down when their lines are drawn from a mix, in a form that is quick enough to follow a drag."""

from dataclasses import replace

import numpy as np

from jumpline.model.geometry import EPSILON
from jumpline.model.ground import terrain_of
from jumpline.planning.duel import Mix
from jumpline.planning.question import Lines, Posts, Question
from jumpline.planning.quick_drops import drawn
from jumpline.rules.jump.heat import heat_among
from jumpline.rules.jump.lattice import offsets
from jumpline.rules.jump.method import Setting

_MOST_MEN = 20_000  # in all the drops
_FAR = 1e6


class LikelyLandings:
    def __init__(self, question: Question, mix: Mix[Lines]) -> None:
        self.question, self.mix, scenario = question, mix, question.scenario
        drops = min(max(_MOST_MEN // sum(squad.men for squad in question.squads), 50), 1500)
        which, points, landings, men = drawn([weight for weight, _lines in mix], drops), [], [], []
        for n, (squad, target) in enumerate(zip(question.squads, question.targets, strict=True)):
            method, wind = question.methods[n], scenario.wind.heading or 0
            pattern, sample = method.pattern(squad.men), np.zeros((squad.men, 3, drops), np.float32)
            for plan, (weight, lines) in enumerate(mix):
                line, own = lines[n], np.flatnonzero(which == plan)
                flight = method.flight(squad.men, line, Setting(terrain_of(scenario), wind))
                at, hardiness = (each[:, own] for each in pattern.sampled(n * drops, drops))
                x, y = offsets(pattern.way, line.heading, wind) + np.array(line.start)[:, None]
                fit = method.grounds_at(terrain_of(scenario), x, y, roughly=True)[at] < hardiness
                counts = target.holds(x, y) if target else np.ones(len(x))
                sample[:, :, own] = np.stack([np.where(fit, x[at], _FAR), y[at], counts[at]], 1)
                points.append(np.stack([flight.x, flight.y]))
                landings.append(weight * flight.landings)
            men.append(sample)
        self._men = np.concatenate(men)  # men × (x, y, whether he counts) × drops; the unfit are far away
        self._methods = [
            method for squad, method in zip(question.squads, question.methods, strict=True) for _man in range(squad.men)
        ]
        widest = max(question.methods, key=lambda method: method.grain)
        self.heat = replace(heat_among(np.hstack(points), np.vstack(landings), widest), dangers={})

    def roughly(self, posts: Posts) -> tuple[float, float]:
        """The score that is lost, and the prisoners. Only the change from one set of posts to the next is of use."""
        if not posts:
            return 0.0, 0.0
        x, y = np.array(posts, np.float32).T
        reach = np.array([max(method.reach - EPSILON, 0) ** 2 for method in self._methods], np.float32)
        apart = (self._men[:, 0, :, None] - x) ** 2 + (self._men[:, 1, :, None] - y) ** 2
        man, drop = (apart < reach[:, None, None]).any(axis=2).nonzero()
        gone, lost, prisoners = np.zeros(apart.shape[1:], bool), 0.0, 0
        for number, drops in enumerate(np.split(drop, np.searchsorted(man, range(1, len(apart))))):
            near = np.where(gone[drops], np.inf, apart[number, drops])
            taken = near.min(axis=1) < reach[number]
            gone[drops[taken], near[taken].argmin(axis=1)] = self._methods[number].captors_leave
            prisoners += int(taken.sum())
            lost += float(self._men[number, 2, drops[taken]].sum())
        return lost / len(gone), prisoners / len(gone)
