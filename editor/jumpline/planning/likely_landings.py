"""Where men come down when their lines are drawn from a mix, in a form that is quick enough to follow a drag."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from jumpline.model.geometry import Flags, Floats, Ints
from jumpline.model.ground import terrain_of
from jumpline.planning.matchup import Lines, Matchup, Posts
from jumpline.planning.mixes import Mix, draw_evenly, weights_of
from jumpline.rules.jump.capture import NOBODY, Watch, guard_table, pairs_in_reach
from jumpline.rules.jump.heat import Heat, heat_among
from jumpline.rules.jump.lattice import SAMPLE_SEED, offsets
from jumpline.rules.jump.method import Method, Setting

_MOST_MEN = 20_000  # in all the drops
_FEWEST_DROPS, _MOST_DROPS = 50, 1500


class _Sample(NamedTuple):
    """One squad in every drop. Its *spots* are the different places at which any man lands."""

    method: Method
    x: Floats  # by spot, from west to east
    y: Floats
    counts: Flags  # by spot
    spots: Ints  # men × drops
    is_fit: Flags  # men × drops


def _sample_squad(question: Matchup, mix: Mix[Lines], squad: int, drops: int) -> _Sample:
    scenario = question.scenario
    method, men, target = question.methods[squad], question.squads[squad].figure_count, question.targets[squad]
    pattern = method.pattern(men)
    points, hardiness = pattern.sampled(squad * drops, drops)
    by_plan = [
        offsets(pattern.way, lines[squad].heading, scenario.wind.heading or 0).T + lines[squad].start
        for _weight, lines in mix
    ]
    landings = np.array(by_plan)[draw_evenly(weights_of(mix), drops), points]
    places, spots = np.unique((landings @ (1, 1j)).ravel(), return_inverse=True)
    x, y = places.real.astype(float), places.imag.astype(float)
    spots = np.broadcast_to(spots.reshape(points.shape), (men, drops))  # one roll may stand for all the men
    is_fit = method.grounds_at(terrain_of(scenario), x, y, roughly=True)[spots] < hardiness
    return _Sample(method, x, y, target.holds(x, y) if target else np.ones(len(x), bool), spots, is_fit)


def fit_landings(question: Matchup, mix: Mix[Lines], most: int) -> Floats:
    """A fixed sample of at most so many points, as rows, at which men come down fit before any is captured."""
    samples = (_sample_squad(question, mix, squad, _MOST_DROPS) for squad in range(len(question.squads)))
    points = np.vstack([np.column_stack([each.x, each.y])[each.spots[each.is_fit]] for each in samples])
    return np.random.default_rng(SAMPLE_SEED).permutation(points)[:most]


class LikelyLandings:
    """The `heat` of all the landings of a mix, and a sample of its drops to try against any posts."""

    def __init__(self, question: Matchup, mix: Mix[Lines]) -> None:
        self.question, self.mix = question, mix
        self._drops = min(max(_MOST_MEN // question.men, _FEWEST_DROPS), _MOST_DROPS)
        self._samples = [_sample_squad(question, mix, squad, self._drops) for squad in range(len(question.squads))]
        self.heat = self._heat_of_all()

    def _heat_of_all(self) -> Heat:
        question, scenario = self.question, self.question.scenario
        setting = Setting(terrain_of(scenario), scenario.wind.heading or 0)
        points, landings = [], []
        for n, (squad, method) in enumerate(zip(question.squads, question.methods, strict=True)):
            for weight, lines in self.mix:
                flight = method.flight(squad.figure_count, lines[n], setting)
                points.append(np.stack([flight.x, flight.y]))
                landings.append(weight * flight.landings)
        widest = max(question.methods, key=lambda method: method.grain)
        heat = replace(heat_among(np.hstack(points), np.vstack(landings), widest), dangers={})
        if len(self.mix) > 1:  # none of its lines is drawn
            return heat
        [(_weight, lines)] = self.mix
        drawn = zip(question.methods, question.squads, lines, strict=True)
        return replace(heat, lines=tuple(method.drawn_ends(squad, line) for method, squad, line in drawn))

    def estimate_losses(self, posts: Posts) -> tuple[float, float]:
        """The score that is lost to those posts, and the prisoners. Only the change as a post moves is of use.

        Every post is manned from the first turn, and no captor comes back.
        """
        watch = Watch(self._drops, len(posts))
        lost = prisoners = 0
        for squad in self._samples:
            guards = guard_table(*pairs_in_reach(squad.x, squad.y, posts, squad.method.reach), len(squad.x), len(posts))
            is_exposed = (guards[0] != NOBODY).take(squad.spots) & squad.is_fit
            for spots, exposed in zip(squad.spots, is_exposed, strict=True):
                drops = np.flatnonzero(exposed)
                at = spots.take(drops)
                captors = watch.take_prisoners(drops, at, guards, captors_leave=squad.method.captors_leave)
                taken_at = at[captors != NOBODY]
                prisoners += len(taken_at)
                lost += int(np.count_nonzero(squad.counts.take(taken_at)))
        return lost / self._drops, prisoners / self._drops
