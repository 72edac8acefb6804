"""Is it fair? The chance is held to trying everything, to jumps that are rolled, and to sums done by hand."""

import itertools
import random
from dataclasses import replace

import numpy as np
import pytest

from jumpline.model.entities import JumpLine, Unit
from jumpline.model.game import UnitInPlay
from jumpline.planning import fairness_messages as messages
from jumpline.planning.fairness import Contest, Fairness, in_some_wind, judge
from jumpline.planning.fairness_advice import Advice, advise
from jumpline.planning.fairness_changes import Change
from jumpline.planning.fairness_game import Play, play_for_chance
from jumpline.planning.fairness_scatter import chance_table
from jumpline.planning.matchup import Matchup, jumpers, targets_of
from jumpline.planning.matrix_game import solve_matrix_game
from jumpline.planning.mixes import drawn_from
from jumpline.problems import InputError
from jumpline.progress import unwatched
from jumpline.rules.jump.force_odds import force_odds
from jumpline.rules.jump.methods import seeded_rolls
from jumpline.rules.jump.resolution import resolve
from planning_samples import COINS, LONE, YARD, asked, every_placement
from samples import view


def contest_of(text, need, within=7, unit=None):
    seen = view(text)
    squads = jumpers(seen, unit)
    question = Matchup(in_some_wind(seen), squads, targets_of(seen, squads, "well", within, "straight"))
    return Contest(question, need, seen.wind.heading is None)


def chance_of(question, lines, posts, need, jumps=1000):
    sticks = list(zip(question.squads, lines, strict=True))
    return force_odds(question.with_posts(posts), sticks, [question.criteria], jumps=jumps).counts[0][need:].sum()


def test_the_chance_is_that_of_the_table_of_every_line_against_every_post():
    question = asked(LONE.replace("12,8 17,8 17,12 12,12", "13,9 15,9 15,10 13,10").replace("[12, 8]", "[13, 9]"))
    starts = itertools.product(range(4, 25, 2), range(0, 17, 2))
    lines = [(JumpLine(start=start, heading=heading),) for start in starts for heading in range(0, 360, 45)]
    found = play_for_chance(question, 2)
    # A line that falls short with no sentry at all cannot be part of the answer.
    lines = [each for each in lines if chance_of(question, each, [None], 2) > found.chance - 0.03]
    table = np.array([[chance_of(question, each, posts, 2) for posts in every_placement(question)] for each in lines])
    rows, columns = solve_matrix_game(table)
    assert found.chance == pytest.approx(rows @ table @ columns, abs=0.025)
    assert found.low <= found.chance <= found.high < found.low + 0.03


@pytest.mark.parametrize("drop", ["", "drop: scatter_d6, "], ids=["published", "scatter"])
def test_the_chance_is_how_often_enough_men_arrive_when_the_mixes_are_played(drop):
    question = asked(LONE.replace("size: 2, ", f"size: 3, {drop}"))
    found, luck, wins = play_for_chance(question, 2), random.Random(1), 0
    for seed in range(1500):
        (line,), posts = drawn_from(found.plans, luck), drawn_from(found.deployments, luck)
        squad, scenario = replace(question.squads[0], jump=line), question.with_posts(posts)
        men = resolve(scenario, [(squad, UnitInPlay(id="able", dice=seeded_rolls(scenario, seed, squad)))])
        wins += sum(man.fit and np.hypot(man.at[0] - 14, man.at[1] - 10) <= 7 for man in men) >= 2
    assert 0.1 < found.chance < 0.95
    assert found.chance == pytest.approx(wins / 1500, abs=0.035)


@pytest.mark.parametrize(("need", "chance"), [(1, 15 / 16), (2, 11 / 16), (4, 1 / 16)])
def test_men_who_each_arrive_half_the_time_are_counted_as_coins(need, chance):
    assert judge(contest_of(COINS, need)).chance == pytest.approx(chance, abs=1e-6)


def test_loads_are_counted_too():
    fairness = judge(contest_of(COINS.replace("size: 4,", "size: 4, cargo: true,"), 2, unit="able"))
    assert "at least 2 of 4 loads fit and near enough is about 69%" in messages.chance_text(fairness)


def test_a_random_wind_is_the_mean_of_its_twelve_hours():
    # The wind carries them 20 m, and the aim point must be on the board, so only some winds bring them near.
    text = COINS.replace("towards: 180, force: 0", "towards: random, force: 1").replace(
        "pod: {", "pod: {downwind: [0, 20, 20, 20], "
    )
    reports = []
    fairness = judge(contest_of(text, 1, within=2), report=reports.append)
    upwind = {
        wind: (14 - 20 * np.sin(np.radians(wind)), 10 + 20 * np.cos(np.radians(wind))) for wind in range(0, 360, 30)
    }
    good = {wind for wind, (x, y) in upwind.items() if -1 < x < 61 and -1 < y < 41}
    assert {wind for wind, play in fairness.plays.items() if play.chance > 0.9} == good
    assert fairness.chance == pytest.approx(15 / 16 * len(good) / 12, abs=0.02)
    assert "over all 12 winds" in messages.chance_text(fairness)
    assert (reports[2].verdict, messages.headline(reports[2])) == ("unsettled", "Not every wind has been tried.")
    assert "Winds tried so far: 3 of 12." in messages.chance_text(reports[2])
    advice = advise(fairness)
    assert advice.best is None or len(advice.best.fairness.plays) == len(advice.best.fairness.contest.winds)


def test_a_random_wind_that_moves_nobody_is_played_once():
    fairness = judge(contest_of(COINS.replace("towards: 180", "towards: random"), 2))
    assert (len(fairness.plays), fairness.is_whole) == (1, True)
    assert "direction changes nothing" in messages.chance_text(fairness)


@pytest.mark.parametrize(("need", "jumpers_after"), [(2, 3), (3, 5), (4, 7)])
def test_the_change_is_the_one_that_makes_it_even(need, jumpers_after):
    best = advise(judge(contest_of(COINS, need))).best
    assert (best.change.what, best.change.after, best.chance) == ("jumpers", jumpers_after, pytest.approx(0.5))


def test_the_need_is_changed_where_nothing_else_helps():
    advice = advise(judge(contest_of(COINS.replace("size: 4", "size: 9"), 1)))
    assert (advice.best.change, advice.best.chance) == (Change("need", 1, 5), pytest.approx(0.5))


def test_no_change_is_offered_for_an_even_jump_or_for_a_hopeless_one():
    even = judge(contest_of(COINS.replace("size: 4", "size: 3"), 2))
    assert (even.verdict, advise(even)) == ("fair", Advice(None))
    hopeless = judge(contest_of(COINS + 'terrain: [{type: sea, outline: "0,0 60,0 60,40 0,40"}]', 2))
    assert (hopeless.verdict, advise(hopeless).best) == ("defender", None)
    assert "is <1%" in messages.chance_text(hopeless)
    assert "No single change" in messages.advice_text(hopeless, advise(hopeless))


def test_a_jump_that_is_too_easy_is_given_more_sentries():
    fairness = judge(contest_of(LONE.replace("size: 2", "size: 4"), 2))
    change, chance, changed = advise(fairness).tried[0]
    assert (change.what, change.unit.id) == ("sentries", "picket")
    assert len(changed.contest.question.sentries) == change.after > 1
    assert chance < fairness.chance - 0.05


def test_new_sentries_stand_in_their_zone_and_the_others_stay():
    question = asked(YARD)
    picket = question.scenario.require(Unit, "picket")
    figures = Change("sentries", 2, 5, picket).unit_in(question).figures
    assert (figures[:2], len(set(figures))) == (picket.figures, 5)
    assert all(12 <= x <= 17 and 8 <= y <= 12 for x, y in figures)
    assert Change("sentries", 2, 1, picket).unit_in(question).figures == picket.figures[:1]
    with pytest.raises(InputError, match="no room"):
        Change("sentries", 2, 20, picket).unit_in(question)


def test_a_unit_in_stands_keeps_the_men_of_each_stand():
    question = asked(COINS.replace("size: 4", "size: 40, stands: 4"))
    unit = Change("jumpers", 4, 6, question.squads[0]).unit_in(question)
    assert (unit.stands, unit.size) == (6, 60)


@pytest.mark.parametrize(
    ("low", "chance", "high", "headline", "figure"),
    [
        (0.59, 0.604, 0.61, "Yes, it is fair.", "about 60%"),
        (0.6, 0.61, 0.62, "No: it favours the paratroops.", "about 61%"),
        (0.1, 0.2, 0.35, "No: it favours the defender.", "between 10% and 35%"),
        (0.3, 0.5, 0.55, "It cannot be said for sure.", "between 30% and 55%"),
        (0.31, 0.35, 0.41, "It leans to the defender, but may be fair.", "between 31% and 41%"),
        (0.51, 0.6, 0.7, "It leans to the paratroops, but may be fair.", "between 51% and 70%"),
        (0.3, 0.35, 0.497, "It cannot be said for sure.", "between 30% and 50%"),
        (0.503, 0.65, 0.7, "It cannot be said for sure.", "between 50% and 70%"),
        (1, 1, 1, "No: it favours the paratroops.", ">99%"),
    ],
)
def test_no_more_is_claimed_than_the_bounds_show(low, chance, high, headline, figure):
    fairness = Fairness(contest_of(LONE, 1), {180.0: Play((), (), np.ones(3), chance, low, high)})
    assert messages.headline(fairness) == headline
    assert f"near enough is {figure}. That is in the one wind" in messages.chance_text(fairness)


def test_the_worst_and_best_winds_have_the_figures_that_are_listed_for_them():
    plays = {float(wind): Play((), (), np.ones(3), 0.4, 0.4, 0.4) for wind in range(0, 360, 30)}
    plays |= {90.0: Play((), (), np.ones(3), 0.5, 0.49, 0.51), 240.0: Play((), (), np.ones(3), 0.3, 0.24, 0.38)}
    # These two have the least and the greatest chance, but only their bounds are shown.
    plays |= {120.0: Play((), (), np.ones(3), 0.26, 0.24, 0.44), 30.0: Play((), (), np.ones(3), 0.52, 0.3, 0.53)}
    fairness = Fairness(contest_of(LONE.replace("towards: 180, force: 0", "towards: random, force: 1"), 1), plays)
    text, listed = messages.chance_text(fairness), dict(messages.wind_rows(fairness))
    assert (listed["240° (8 o’clock)"], listed["90° (3 o’clock)"]) == ("between 24% and 38%", "about 50%")
    assert "worst, towards 240° (8 o’clock), it is between 24% and 38%." in text
    assert "best, towards 90° (3 o’clock), it is about 50%." in text


@pytest.mark.parametrize(("high", "words"), [(0.524, "moves the chance from 52%."), (0.53, "between 52% and 53%.")])
def test_bounds_that_read_the_same_are_given_once(high, words):
    fairness = Fairness(contest_of(LONE, 1), {180.0: Play((), (), np.ones(3), 0.52, 0.516, high)})
    assert words in " ".join(messages.small_print(fairness))


GLIDER = "  - {id: horsa, side: blue, kind: paratroops, size: 4, drop: scatter_d6}\n"
ONE_BY_ONE = YARD.replace("size: 2, ", "size: 2, drop: each, ") + GLIDER + "drop_methods: {each: {distance: d6}}\n"


@pytest.mark.parametrize("need", [1, 2, 4, 5, 6])
def test_the_wide_table_has_the_odds_engines_chances(need):
    question = asked(ONE_BY_ONE)
    aims = [JumpLine(start=start, heading=0) for start in ((10, 10), (15, 13), (18, 7))]
    plans, deployments = list(itertools.product(aims, aims)), [((12, 8), (17, 12)), ((13, 11), (16, 9))]
    exact = [[chance_of(question, lines, posts, need) for posts in deployments] for lines in plans]
    assert chance_table(question, need, plans, deployments, unwatched) == pytest.approx(np.array(exact), abs=0.05)


def test_men_who_always_hit_are_caught_as_often_as_the_sentries_can_cover_their_ground():
    # They may land on any of 81 whole metres, and each of 9 sentries reaches only his own.
    text = COINS.replace('on_target: 1/2, distance: "200"', 'on_target: 1, distance: "0"') + (
        "  - {id: picket, side: red, zone: yard, size: 9}\n"
        'zones: [{id: yard, side: red, outline: "8,4 20,4 20,16 8,16"}]\n'
        "rules: {capture_radius: 0.5}\n"
    )
    fairness = judge(contest_of(text, 3, within=5))
    assert len(fairness.plays[180].plans) > 40
    assert fairness.low - 0.005 <= 1 - 9 / 81 <= fairness.high + 0.005
    assert fairness.high - fairness.low < 0.04
