"""The search for an even change, in contests whose games are looked up, so that the right answer is known."""

import random
from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np
import pytest

from jumpline.planning import fairness_messages as messages
from jumpline.planning.fairness import Contest, judge
from jumpline.planning.fairness_advice import advise
from jumpline.planning.fairness_changes import levers_of
from jumpline.planning.fairness_game import Play
from planning_samples import asked

RAID = """
board: {width: 60, height: 40}
wind: {towards: 180, force: 2}
sides: [{id: blue}, {id: red}]
zones: [{id: yard, side: red, outline: "8,4 30,4 30,26 8,26"}]
objectives: [{id: well, at: [14, 10]}]
units:
  - {id: able, side: blue, kind: paratroops, size: 12}
  - {id: picket, side: red, zone: yard, size: 6}
"""


@dataclass(frozen=True)
class LookedUp(Contest):
    chance: Callable[..., float]
    games: list = field(default_factory=list)

    def play_in(self, wind, progress):
        question = self.question
        numbers = {"sentries": len(question.sentries), "force": question.scenario.wind.force, "men": question.men}
        self.games.append((*numbers.values(), self.need, wind))
        curve = np.clip([self.chance(**numbers, need=need, wind=wind) for need in range(question.men + 1)], 0, 1)
        return Play((), (), curve, *[curve[self.need]] * 3)


def judged(chance):
    fairness = judge(LookedUp(asked(RAID), 9, True, chance))
    fairness.contest.games.clear()
    return fairness


def misleading(by_sentries, per_man_needed=0.0):
    """Chances by the number of sentries. With only one, the wind that is tried first makes it look even."""

    def chance(sentries, need, wind, **_others):
        usual = 0.5 if (sentries, wind) == (1, 0) else by_sentries.get(sentries, 0.38)
        return usual + per_man_needed * (9 - need)

    return chance


def outcome(advice):
    return advice.best.change.what, advice.best.change.after, round(advice.best.chance, 2)


def test_a_step_that_only_looked_even_is_dropped_early_and_the_bisection_goes_on():
    fairness = judged(misleading({1: 0.64, 2: 0.49}))
    advice = advise(fairness)
    assert outcome(advice) == ("sentries", 2, 0.49)
    assert [each.change.after for each in advice.tried] == [3, 1, 2]
    assert len(fairness.contest.games) < 20


def test_the_other_levers_are_tried_when_the_sentries_jump_over_even():
    advice = advise(judged(misleading({1: 0.64}, per_man_needed=0.04)))
    assert outcome(advice) == ("need", 6, 0.5)
    assert {each.change.what for each in advice.tried} == {"sentries", "force", "jumpers", "need"}


def test_a_step_that_only_looked_useless_is_played_out_before_giving_up():
    fairness = judged(lambda **_numbers: 0.3)
    assert advise(fairness).best is None
    fairness = judged(lambda sentries, wind, **_others: 0.4 if sentries == 1 and wind != 0 else 0.3)
    assert outcome(advise(fairness)) == ("sentries", 1, 0.39)


def test_there_is_an_offer_before_any_game_and_a_search_goes_on_from_where_it_stopped():
    fairness, reports = judged(misleading({1: 0.64, 2: 0.49}, per_man_needed=0.04)), []
    whole = advise(fairness, report=reports.append)
    assert messages.advice_text(fairness, reports[0]) == (
        "Ask for 6 men instead of 9. The chance is then perhaps 50%, if neither side changes its plans: "
        "the nearest to even so far."
    )
    assert all(each.best and not each.is_final for each in reports)
    games = fairness.contest.games.copy()
    fairness.contest.games.clear()
    assert outcome(advise(fairness, tried=reports[5].tried)) == outcome(whole)
    assert fairness.contest.games == games[5:]


@pytest.mark.parametrize("seed", range(12))
def test_the_offer_is_nearly_the_best_of_every_change_in_every_wind(seed):
    luck = random.Random(seed)
    start, slopes = luck.choice((0.1, 0.3, 0.7, 0.9)), [luck.uniform(0, most) for most in (0.15, 0.1, 0.1, 0.2)]

    def chance(sentries, force, men, need, wind):
        noise = random.Random(f"{seed} {sentries} {force} {men} {wind}").gauss(0, 0.05)
        return start + noise + np.dot(slopes, (6 - sentries, 2 - force, men - 12, 9 - need))

    fairness = judged(chance)
    best, games = advise(fairness).best, fairness.contest.games.copy()
    every = [judge(step.made_in(fairness.contest)).chance for lever in levers_of(fairness) for step in lever]
    assert best.fairness.is_whole
    assert best.miss <= min(abs(each - 0.5) for each in every) + 0.03
    assert len(set(games)) == len(games) <= 60


def test_a_long_search_turns_to_the_need():
    def chance(sentries, force, men, need, wind):
        if (sentries, force, men) == (6, 2, 12):
            return 0.3 + 0.1 * (9 - need)
        return 1 if wind == 330 else 0.505  # so it looks even until its last wind

    fairness = judged(chance)
    assert outcome(advise(fairness)) == ("need", 7, 0.5)
    assert len(fairness.contest.games) == 36 + 12


def test_an_estimate_allows_for_its_winds_being_better_than_the_rest():
    fairness = judged(lambda sentries, wind, **_others: (0.1 if wind else 0.22) + 0.03 * (6 - sentries))
    reports = []
    advise(fairness, report=reports.append)
    assert [(each.change.after, each.chance) for each in reports[1].tried] == [(3, pytest.approx(0.2))]
