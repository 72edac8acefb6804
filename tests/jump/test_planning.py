import itertools
import math

import numpy as np
import pytest
import shapely

import jumpline
from jumpline.model.entities import JumpLine
from jumpline.planning import defence
from jumpline.planning.duel import solve_duel
from jumpline.planning.force_limits import Limits
from jumpline.planning.likely_landings import LikelyLandings
from jumpline.planning.mixes import choices_of, draw_evenly, weights_of
from jumpline.planning.quick_drops import QuickDrops
from jumpline.planning.search import best_lines
from jumpline.planning.what_if import answer_to_own_lines, what_if
from jumpline.planning.whole_force import best_plans
from jumpline.problems import InputError
from jumpline.progress import unwatched
from jumpline.rules.jump.dice import Outcome
from jumpline.rules.jump.force_odds import force_odds
from jumpline.rules.jump.odds import jump_odds
from jumpline.rules.jump.target import Target
from planning_samples import BAKER, LONE, YARD, asked, best_of_every_placement, every_placement, value_of_every_pair
from samples import view


def sticks(scenario):
    return [(unit, unit.jump) for unit in scenario.units if unit.jumps]


def test_squads_that_meet_nobody_add_up_exactly():
    seen = view(YARD.replace("capture_radius: 3", "capture_radius: 0") + BAKER)
    force, alone = force_odds(seen, sticks(seen)), [jump_odds(seen, *each) for each in sticks(seen)]
    assert force.exact
    assert force.fit_count == pytest.approx(np.convolve(*(each.fit_count for each in alone)))


def test_one_sentry_takes_one_man_of_the_whole_force():
    seen = view(LONE.replace("capture_radius: 3", "capture_radius: 100") + BAKER)
    assert sum(jump_odds(seen, *each).expected[Outcome.CAPTURED] for each in sticks(seen)) > 1.8
    assert force_odds(seen, sticks(seen)).expected[Outcome.CAPTURED] == pytest.approx(1, abs=0.01)


@pytest.mark.parametrize(
    ("terrain", "at", "cost"),
    [
        ("", (50, 37), math.hypot(30, 17)),
        ('{type: sea, outline: "30,0 34,0 34,40 30,40"}', (44, 20), 2 * math.hypot(10, 20) + 4),
        ('{type: woods, outline: "30,0 40,0 40,60 30,60"}', (50, 20), 40),
    ],
)
def test_near_on_foot_is_within_3_percent_of_the_cheapest_way(terrain, at, cost):
    seen, (x, y) = view(f"board: {{width: 80, height: 60}}\nterrain: [{terrain}]"), np.array([at], float).T
    assert Target.of(seen, (20, 20), cost * 1.03, "walk").holds(x, y)
    assert not Target.of(seen, (20, 20), cost * 0.97, "walk").holds(x, y)


def test_suggested_posts_match_trying_every_placement():
    question = asked(YARD)
    mix = defence.likely_lines(question)
    found = defence.best_posts(question, mix)
    assert found.score <= best_of_every_placement(question, mix[0][1]) + 0.05
    assert math.dist(*found.posts) >= 2
    assert all(x == int(x) and 12 <= x <= 17 and 8 <= y <= 12 for x, y in found.posts)
    assert all(0.05 < worth < 1 for worth in defence.worth_of_each(question, mix, found.posts))


def test_a_pinned_figure_stays_and_a_unit_keeps_together():
    question = asked(YARD, pinned_figures=frozenset({("picket", 1)}), together=2.5)
    posts = defence.best_posts(question, defence.likely_lines(question)).posts
    assert posts[1] == (17, 12)
    assert 2 <= math.dist(*posts) <= 2.5


def test_the_quick_figure_of_a_drag_follows_the_engine():
    question = asked(YARD + BAKER)
    likely = LikelyLandings(question, defence.likely_lines(question))
    for posts in (((12, 10), (17, 10)), ((3, 3), (20, 11))):
        assert likely.estimate_losses(posts)[1] == pytest.approx(question.mean_odds(likely.mix, posts)[1], abs=0.06)


@pytest.fixture(scope="module")
def duel():
    return solve_duel(asked(LONE))


def test_the_duel_matches_the_enumerated_game(duel):
    assert duel.value == pytest.approx(value_of_every_pair(duel.question, 90, 2), abs=0.1)
    assert duel.high - duel.low <= 0.2


def as_mix(table):
    return [(len(each.faces) / 10, each.choice) for each in table]


def test_the_paratroops_bounds_are_what_their_plans_score_against_every_post(duel):
    question, placements = duel.question, every_placement(duel.question)
    scores = {
        lines: [question.score(lines, posts, 4000) for posts in placements]
        for _weight, lines in (*duel.plans, *as_mix(duel.short_plans))
    }
    for mix, bound in ((duel.plans, duel.low), (as_mix(duel.short_plans), duel.short_low)):
        worst = sum(weight * np.array(scores[lines]) for weight, lines in mix).min()
        assert worst - 0.03 <= bound <= worst + 0.1
        assert worst >= duel.value - 0.1
    for each in duel.short_plans:  # the defender's reply is sought on a raster, and is good to a tenth of a man
        worst = min(scores[each.choice])
        assert worst - 0.03 <= each.seen <= worst + 0.1


def test_the_defenders_bounds_are_what_the_best_line_scores_against_his_posts(duel):
    question = duel.question
    quick = QuickDrops(question, unwatched)  # only to shortlist, from every start and every tenth degree
    lines = np.array(list(itertools.product(range(31), range(21), range(0, 360, 10))), float)
    unopposed = quick.land(0, lines, 1).base
    lines = lines[unopposed > duel.value - 0.1]
    landings = quick.land(0, lines, 1000)
    for mix, bound in ((duel.deployments, duel.high), (as_mix(duel.short_deployments), duel.short_high)):
        tables, which = quick.tables(choices_of(mix)), draw_evenly(weights_of(mix), 1000)
        scores = landings.base - quick.take_prisoners(landings, tables, which, quick.all_present(1000)).lost
        leaders = [(JumpLine(start=(x, y), heading=heading),) for x, y, heading in lines[np.argsort(-scores)[:8]]]
        best = max(sum(weight * question.score(each, posts, 4000) for weight, posts in mix) for each in leaders)
        assert bound == pytest.approx(best, abs=0.05)
        assert best <= duel.value + 0.1
    assert duel.unopposed == pytest.approx(unopposed.max(), abs=0.06)


def test_each_side_of_the_duel_fits_on_a_die(duel):
    for mix, short in ((duel.plans, duel.short_plans), (duel.deployments, duel.short_deployments)):
        assert sum(weight for weight, _choice in mix) == pytest.approx(1)
        assert len(short) <= 6
        assert [face for each in short for face in each.faces] == list(range(1, 11))


def test_what_would_change_the_duel(duel):
    cases = {case.key: case.value for case in what_if(duel.question)}
    assert list(cases) == ["seen", "sentry_more", "sentry_fewer", "force_1", "force_2", "force_3"]
    assert cases["sentry_more"] < duel.value - 0.05
    assert cases["sentry_fewer"] == pytest.approx(duel.unopposed, abs=0.05)
    assert max(each.seen for each in duel.short_plans) - 0.05 <= cases["seen"] < duel.value
    assert cases["force_3"] < cases["force_2"] < cases["force_1"] < duel.value


def test_a_sentry_more_or_fewer_is_of_the_unit_nearest_the_objective():
    text = LONE.replace("zones: [", 'zones: [{id: far, side: red, outline: "0,0 1,0 1,1 0,1"}, ')
    text = text.replace("units:\n", "units:\n  - {id: outpost, side: red, zone: far, size: 1}\n")
    seen, more = itertools.islice(what_if(asked(text, pinned=frozenset({"able"}))), 2)
    assert (seen.key, more.key) == ("seen", "sentry_more")
    assert more.value is not None, "the far zone has no room for another"


def test_a_case_for_which_there_is_no_room_says_so():
    question = asked(LONE.replace("17,8 17,12 12,12", "13,8 13,9 12,9"), pinned=frozenset({"able"}))
    seen, more = itertools.islice(what_if(question), 2)
    assert more.value is None
    # A pinned line is known anyway, so its value is that of the best of the four posts.
    best = min(question.score((question.squads[0].jump,), posts, 4000) for posts in every_placement(question))
    assert seen.value == pytest.approx(best, abs=0.03)


def test_the_scenarios_own_lines_are_scored_against_the_best_post_and_against_none():
    question = asked(LONE)
    lines = (question.squads[0].jump,)
    answered = min(question.score(lines, posts, 4000) for posts in every_placement(question))
    assert answer_to_own_lines(question) == pytest.approx((answered, question.score(lines, [None])), abs=0.02)
    assert answer_to_own_lines(asked(LONE.replace("zone: yard, ", ""))) is None


def test_a_squad_that_must_keep_its_distance_leaves_its_own_best_lines():
    text = LONE.replace("[6, 10], heading: 90", "[8, 7], heading: 90").replace("capture_radius: 3", "capture_radius: 0")
    question, limits = asked(text + BAKER, pinned=frozenset({"able"})), Limits(apart=6)
    able = question.squads[0].jump
    alone = best_lines(question.scenario, question.squads[1], question.targets[1]).lines
    assert not any(limits.is_spaced(question, (able, each.line)) for each in alone)
    reports = []
    plans = best_plans(question, limits, report=reports.append)
    assert all(limits.is_spaced(question, plan.lines) for plan in plans)
    assert reports[-1][0].score <= plans[0].score


def test_the_plans_that_are_offered_differ_and_the_best_is_first():
    plans = best_plans(asked(LONE.replace("capture_radius: 3", "capture_radius: 0")), Limits())
    assert len(plans) > 1
    assert [plan.score for plan in plans] == sorted((plan.score for plan in plans), reverse=True)
    for one, other in itertools.combinations((plan.lines[0] for plan in plans), 2):
        assert math.dist(one.start, other.start) >= 8 or 15 <= abs(one.heading - other.heading) <= 345


def test_a_whole_force_keeps_its_pins_its_distance_and_its_caps():
    question = asked(YARD + BAKER, pinned=frozenset({"able"}))
    for plan in best_plans(question, Limits(4, {Outcome.DROWNED: 0.06})):
        assert plan.lines[0] == JumpLine(start=(6, 10), heading=90)
        assert shapely.distance(*(shapely.LineString([line.start, line.end(2)]) for line in plan.lines)) >= 4 - 1e-6
        assert plan.odds.expected[Outcome.DROWNED] <= 0.06
    with pytest.raises(InputError, match="so far apart"):
        best_plans(question, Limits(500))


@pytest.mark.parametrize(
    ("side", "ask", "secret", "other"),
    [
        ("red", jumpline.defend, "start: [6, 10], heading: 90", "start: [20, 2], heading: 200"),
        ("red", jumpline.balance, "start: [6, 10], heading: 90", "start: [20, 2], heading: 200"),
        ("blue", jumpline.plan_all, "[[12, 8]]", "[[15, 10]]"),
        ("blue", jumpline.odds_all, "[[12, 8]]", "[[15, 10]]"),
    ],
)
def test_moving_what_a_side_cannot_see_changes_nothing_that_it_is_told(tmp_path, side, ask, secret, other):
    answers = []
    for text in (LONE, LONE.replace(secret, other)):
        (tmp_path / "a.yaml").write_text(text)
        answers.append(ask(jumpline.load(tmp_path / "a.yaml", side=side), objective="well", within=7))
    assert answers[0] == answers[1]


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("zone: yard, ", "", "No defending unit has a zone"),
        ("12,8 17,8 17,12 12,12", "25,8 29,8 29,12 25,12", "no room"),
        ("id: picket, side: red, zone: yard", "id: picket, side: blue", "no defenders"),
        ("towards: 180", "towards: random", "not rolled"),
    ],
)
def test_what_cannot_be_defended_says_why(cli, tmp_path, old, new, said):
    (tmp_path / "a.yaml").write_text(YARD.replace(old, new))
    assert said in cli("defend", "a.yaml", "--all").err


def test_the_commands_give_the_contracts_keys(cli, tmp_path):
    (tmp_path / "a.yaml").write_text(LONE + BAKER)
    aim = ("--all", "--objective", "well", "--within", "7", "--by", "walk", "--json")
    odds = cli("odds", "a.yaml", *aim).json
    assert odds["score"] == pytest.approx(np.arange(5) @ odds["score_count"], abs=0.01)
    assert set(cli("plan", "a.yaml", *aim).json["plans"][0]["lines"]) == {"able", "baker"}
    assert cli("defend", "a.yaml", *aim).json["score"] < odds["score"]
    assert {"plans", "deployments", "value", "low", "high"} <= set(cli("balance", "a.yaml", *aim).json)
