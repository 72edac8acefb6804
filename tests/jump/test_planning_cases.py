"""The planners on ground that is laid out so that the right answer is plain, and a small slip gives another."""

import itertools
import math
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest

from jumpline.model.entities import JumpLine
from jumpline.planning.attacker_replies import AttackerReplies, Deployments
from jumpline.planning.defender_replies import DefenderReplies
from jumpline.planning.duel import solve_duel
from jumpline.planning.duel_table import DuelTable
from jumpline.planning.first_arrivals import first_arrivals
from jumpline.planning.force_limits import Limits
from jumpline.planning.landing_map import Kernel, LandingMap
from jumpline.planning.legal_posts import LegalPosts
from jumpline.planning.likely_landings import LikelyLandings
from jumpline.planning.matrix_game import solve_matrix_game
from jumpline.planning.post_gains import CandidateReach, PostGains
from jumpline.planning.quick_drops import QuickDrops
from jumpline.planning.search import best_lines, score_line
from jumpline.planning.what_if import what_if
from jumpline.planning.whole_force import best_plans
from jumpline.problems import InputError
from jumpline.progress import Cancelled, unwatched
from jumpline.rules.jump.dice import Outcome
from jumpline.rules.jump.methods import pattern_of
from jumpline.rules.jump.odds import jump_odds
from planning_samples import BAKER, LONE, YARD, asked
from samples import view

FIELD = """
board: {width: 80, height: 70}
wind: {towards: 130, force: 0}
objectives: [{id: well, at: [40, 35]}]
drop_methods: {pod: {each: unit, distance: d6, on_target: 1/3}}
units: [{id: able, kind: paratroops, size: 3}]
"""
# The pod comes down at (20, 10) on two throws of three, and otherwise 7 or 8 m north, south, east or west of there.
POD = """
board: {width: 40, height: 22}
rules: {capture_radius: 2}
drop_methods: {pod: {each: unit, distance: d2+6, directions: 4, on_target: 2/3, enemy_within: 2}}
sides: [{id: blue}, {id: red}]
zones: [{id: yard, side: red, outline: "17,7 31,7 31,13 17,13"}]
objectives: [{id: well, at: [20, 10]}]
units:
  - {id: able, side: blue, size: 3, drop: pod, jump: {start: [20, 10], heading: 0}}
  - {id: picket, side: red, zone: yard, size: 1}
  - {id: gun, side: red, at: [19, 10]}
"""
# The only land is a causeway 3 m wide, on a heading of 65°. The wind blows along it.
CAUSEWAY = """
board: {width: 70, height: 40, ground: sea}
wind: {towards: 65, force: 0}
terrain: [{type: open, path: "2,35 65.44,5.42", width: 3}]
objectives: [{id: well, at: [35, 20]}]
units: [{id: able, kind: paratroops, size: 8}]
"""


def mean_landing(seen, line):
    odds = jump_odds(seen, seen.units[0], line, count=False)
    return np.average([odds.x, odds.y], axis=1, weights=odds.landings.sum(axis=1))


@pytest.mark.parametrize("drop", ["", "drop: pod,"])
def test_a_risk_that_rises_evenly_is_met_at_the_middle_of_the_landings(drop):
    seen, line = view(FIELD.replace("size: 3", f"{drop} size: 3")), JumpLine(start=(30, 25), heading=110)
    landing_map = LandingMap(seen, seen.units[0], None, (0, 0, 80, 70), unwatched)
    kernel, middle = Kernel.of(pattern_of(seen, seen.units[0])), mean_landing(seen, line)
    assert kernel.centre(110, 130) + line.start == pytest.approx(middle, abs=0.05)
    safe = landing_map.score_every_start(kernel, 110, 130)[25, 30]
    y, x = np.indices(landing_map.coarse.shape[1:]) - 1 / 8  # the middles of the cells
    risky = [landing_map.with_risk(metres / 100).score_every_start(kernel, 110, 130)[25, 30] for metres in (x, y)]
    assert 100 * (1 - np.array(risky) / safe) == pytest.approx(middle, abs=0.07)


def test_scores_round_a_start_count_the_landings_on_an_island_to_the_quarter_metre():
    island = 'ground: sea}\nterrain: [{type: open, outline: "33.1,27.1 40.4,27.1 40.4,32.4 33.1,32.4"}]'
    seen = view(FIELD.replace("70}", f"70, {island}"))
    kernel = Kernel.of(pattern_of(seen, seen.units[0]))
    scores = LandingMap(seen, seen.units[0], None, (20, 20, 50, 40), unwatched).score_around(
        kernel, 10, 5, 2, [110], 130
    )
    east, south = np.rint(4 * kernel.offsets(110, 130)) / 4
    for row, column in itertools.product(range(5), repeat=2):
        x, y = 29 + column / 2 + east, 24 + row / 2 + south
        is_dry = (x > 33.1) & (x < 40.4) & (y > 27.1) & (y < 32.4)
        assert scores[0, row, column] == pytest.approx(kernel.fit[0] @ is_dry, abs=1e-4)


def test_the_likely_landings_lie_downwind():
    line = JumpLine(start=(30, 25), heading=20)
    question = asked(FIELD.replace("size: 3", "size: 15"))
    heat = LikelyLandings(question, [(1.0, (line,))]).heat
    rows, columns = np.indices(heat.density.shape).reshape(2, -1)
    middle = heat.corner + heat.cell * np.average([columns, rows], axis=1, weights=heat.density.ravel())
    assert middle == pytest.approx(mean_landing(question.scenario, line), abs=0.3)


def test_two_squads_on_one_line_roll_their_own_dice():
    question = asked((LONE + BAKER).replace("size: 2", "size: 1"), within=50)
    lines, posts = (JumpLine(start=(10, 6), heading=90),) * 2, ((14, 10),)
    alone = jump_odds(question.with_posts(posts), question.squads[0], lines[0]).expected[Outcome.CAPTURED]
    either = 1 - (1 - alone) ** 2
    assert either > alone + 0.15
    quick = QuickDrops(question, unwatched)
    taken = question.score(lines, [None]) - quick.scores(quick.land_all(lines, 3000), quick.tables([posts]))[0]
    assert taken == pytest.approx(either, abs=0.05)
    assert LikelyLandings(question, [(1.0, lines)]).estimate_losses(posts)[1] == pytest.approx(either, abs=0.05)


def test_posting_one_sentry_does_not_free_anothers_prisoners():
    question = asked(POD, within=50)
    quick, candidates = QuickDrops(question, unwatched), np.array([[20.0, 10], [28, 10]])
    sample = PostGains(quick, quick.land_all((question.squads[0].jump,), 1200), CandidateReach(quick, candidates, 0.25))
    assert sample.gains(0) / 1200 == pytest.approx([3 * 2 / 3, 3 / 12], abs=0.08)
    sample.post(1, (20, 10))
    sample.post(0, None)
    assert sample.gains(0) / 1200 == pytest.approx([0, 3 / 12], abs=0.08)


def test_a_sentry_is_not_posted_to_take_men_whom_a_fixed_one_takes():
    question = asked(POD, within=50)
    defender = DefenderReplies(QuickDrops(question, unwatched))
    post, gun = defender.reply_to([(1.0, (question.squads[0].jump,))], 600)
    assert gun == (19, 10)
    assert max(math.dist(post, landing) for landing in ((27, 10), (28, 10))) <= 2


def test_a_sentry_who_can_take_nobody_stays_as_near_as_he_may_to_where_he_stands():
    legal = LegalPosts(asked(YARD.replace("[[12, 8], [17, 12]]", "[[16, 11], [20, 9]]")))
    assert [legal.idle_post(sentry, [None, None]) for sentry in (0, 1)] == [(16, 11), (17, 9)]
    assert LegalPosts(asked(POD)).idle_post(0, [None, (20, 10)]) == (24, 10), "with no place, the middle of his zone"


def test_the_attackers_reply_turns_to_lie_along_a_causeway():
    question = asked(CAUSEWAY, within=100)
    quick = QuickDrops(question, unwatched)
    attacker, nobody = AttackerReplies(quick, unwatched), Deployments(quick.tables([()]), np.ones(1))
    (line,) = attacker.improve_line(attacker.unopposed_lines(), 0, nobody, 100)[0].lines
    assert line.heading % 180 == pytest.approx(65, abs=2)
    assert all(each == int(each) for each in (*line.start, line.heading))


@pytest.mark.parametrize("text", [LONE, LONE + BAKER], ids=["one squad", "two"])
def test_every_squad_leaves_a_line_that_the_defender_has_answered_and_the_best_plan_is_first(text):
    table = DuelTable(asked(text), unwatched)
    answered, posts = table.plans[0], table.deployments[0]
    plans = table.find_plans([(1.0, posts)])
    scores = [table.question.score(lines, posts, 4000) for lines in plans]
    assert all(new != old for new, old in zip(plans[0], answered, strict=True))
    assert scores[0] > table.question.score(answered, posts, 4000) + 0.1
    assert scores[0] == pytest.approx(max(scores), abs=0.02)


def test_a_duels_answer_so_far_is_what_its_mixes_score():
    reports = []

    def stop_at_the_first(duel):
        reports.append(duel)
        raise Cancelled

    with pytest.raises(Cancelled):
        solve_duel(asked(LONE), report=stop_at_the_first)
    [duel] = reports
    pairs = itertools.product(duel.plans, duel.deployments)
    value = sum(share * weight * duel.question.score(lines, posts, 4000) for (share, lines), (weight, posts) in pairs)
    assert duel.value == pytest.approx(value, abs=0.05)
    assert duel.low < value < duel.high
    assert not duel.has_met


def test_solving_a_game_prints_nothing_among_a_commands_json(capfd):
    solve_matrix_game(np.array([[3.0, -1], [-2, 1]]))
    assert capfd.readouterr() == ("", "")


def test_only_the_caps_that_are_passed_have_an_excess():
    odds = SimpleNamespace(expected={Outcome.DROWNED: 0.5, Outcome.KILLED: 0.25, Outcome.CAPTURED: 1.0})
    limits = Limits(most={Outcome.DROWNED: 0.125, Outcome.KILLED: 0.25, Outcome.CAPTURED: 2})
    assert limits.excess(odds) == {Outcome.DROWNED: 0.375}


def test_the_map_of_starts_peaks_at_the_only_aim_point_that_keeps_every_landing_dry():
    seen = view("""
board: {width: 60, height: 40, ground: sea}
terrain: [{type: open, outline: "32.5,22.5 39.5,22.5 39.5,29.5 32.5,29.5"}]
zones: [{id: near, outline: "30,20 42,20 42,32 30,32"}]
drop_methods: {pod: {each: unit, distance: d3, directions: 4}}
units: [{id: able, size: 2, drop: pod}]
""")
    plan = best_lines(seen, seen.units[0], zone=seen.zones[0])
    row, column = np.unravel_index(np.nanargmax(plan.best), plan.best.shape)
    assert (plan.corner[0] + column * plan.pitch, plan.corner[1] + row * plan.pitch) == (36, 26)
    assert plan.best[row, column] == pytest.approx(2)
    assert np.count_nonzero(~np.isnan(plan.best)) == 13 * 13


def test_no_line_a_metre_or_a_degree_from_the_best_is_steadier_and_the_rest_follow_it_in_order():
    seen = view(CAUSEWAY.replace("towards: 65", "towards: 80").replace("size: 8", "size: 5"))
    plan = best_lines(seen, seen.units[0])
    assert (plan.corner, plan.best.shape) == ((0, 0), (41, 71)), "every start on the board is tried"
    lines = plan.lines
    steady = [each.steady for each in lines]
    assert steady == sorted(steady, reverse=True)
    assert steady[-1] < steady[0]
    (x, y), heading = lines[0].line.start, lines[0].line.heading
    for east, south, turn in itertools.product((-1, 0, 1), repeat=3):
        beside = JumpLine(start=(x + east, y + south), heading=heading + turn)
        assert score_line(seen, seen.units[0], beside, None).steady <= steady[0] + 0.03


def test_a_large_squad_among_many_sentries_has_the_steady_score_of_its_mislaid_lines():
    figures = [[x, y] for x in range(10, 60, 6) for y in (12, 16)]
    seen = view(f"""
board: {{width: 80, height: 20}}
wind: {{towards: 180, force: 0}}
sides: [{{id: blue}}, {{id: red}}]
units: [{{id: able, side: blue, kind: paratroops, size: 16}}, {{id: picket, side: red, figures: {figures}}}]
""")
    squad, line = seen.units[0], JumpLine(start=(5, 8), heading=90)
    mislaid = [replace(line, start=start) for start in ((5, 8), (5.5, 8), (4.5, 8), (5, 8.5), (5, 7.5))]
    mislaid += [replace(line, heading=heading) for heading in (88, 92)]
    scores = [jump_odds(seen, squad, each, jumps=4000, count=False).score() for each in mislaid]
    assert score_line(seen, squad, line, None).steady == pytest.approx(np.mean(scores), abs=0.15)


def test_a_nearer_unit_that_is_cut_off_does_not_hide_one_that_can_arrive():
    [arrival] = first_arrivals(
        view("""
board: {width: 200, height: 10, cell: 10}
terrain: [{type: sea, outline: "170,0 180,0 180,10 170,10"}]
sides: [{id: blue}]
objectives: [{id: mill, at: [155, 5], radius: 1}]
units: [{id: marooned, side: blue, at: [185, 5], mp: 5}, {id: horse, side: blue, at: [5, 5], mp: 5}]
""")
    )
    assert (arrival.unit.id, arrival.turn) == ("horse", 3)


def test_a_post_against_a_known_line_is_sought_downwind_of_it():
    text = LONE.replace("height: 20", "height: 60").replace("force: 0", "force: 3")
    text = text.replace("12,8 17,8 17,12 12,12", "0,0 23,0 23,60 0,60").replace("[6, 10]", "[6, 25]")
    question = asked(text, within=100, pinned=frozenset({"able"}))
    lines, quick = (question.squads[0].jump,), QuickDrops(question, unwatched)
    posts = DefenderReplies(quick).reply_to([(1.0, lines)], 1000)
    best = min(question.score(lines, [at], 2000) for at in itertools.product(range(6, 18, 3), range(25, 55, 3)))
    assert question.score(lines, posts, 2000) <= best + 0.03


@pytest.mark.parametrize(("heading", "start"), [(90, (80, 35)), (270, (0, 35)), (0, (40, 0)), (180, (40, 70))])
def test_men_who_fly_off_one_edge_of_the_board_do_not_score_at_the_other(heading, start):
    seen, (x, y) = view(FIELD.replace("size: 3", "size: 10")), start
    landing_map = LandingMap(seen, seen.units[0], None, (0, 0, 80, 70), unwatched)
    scores = landing_map.score_every_start(Kernel.of(pattern_of(seen, seen.units[0])), heading, heading)
    assert scores[y, x] == pytest.approx(0, abs=0.1)


def test_lighter_winds_are_tried_as_well_as_stronger_ones():
    question = asked(LONE.replace("force: 0", "force: 2").replace("zone: yard, ", ""), pinned=frozenset({"able"}))
    expected = {}
    for force in (0, 1, 3):
        seen = view(LONE.replace("force: 0", f"force: {force}"))
        odds = jump_odds(seen, seen.units[0], seen.units[0].jump, target=question.targets[0])
        expected[f"force_{force}"] = odds.score(question.targets[0])
    assert {case.key: case.value for case in what_if(question)} == pytest.approx(expected, abs=0.01)


def test_plans_that_aim_at_different_places_are_different_though_none_has_a_heading():
    plans = best_plans(asked(FIELD.replace("size: 3", "size: 3, drop: pod"), within=100), Limits())
    starts = [plan.lines[0].start for plan in plans]
    assert [plan.score for plan in plans] == pytest.approx([3, 3, 3])
    assert all(math.dist(*pair) >= 8 for pair in itertools.combinations(starts, 2))


def test_the_attackers_replies_aim_at_three_different_places():
    quick = QuickDrops(asked(FIELD.replace("size: 3", "size: 3, drop: pod"), within=100), unwatched)
    attacker, nobody = AttackerReplies(quick, unwatched), Deployments(quick.tables([()]), np.ones(1))
    replies = attacker.improve_line((JumpLine(start=(0, 0), heading=0),), 0, nobody, 100)
    assert [each.merit for each in replies] == pytest.approx([3, 3, 3], abs=0.01)
    assert all(math.dist(*pair) > 8 for pair in itertools.combinations((each.lines[0].start for each in replies), 2))


def test_a_sentry_who_can_take_nobody_does_not_spoil_the_posts_of_the_others():
    text = POD.replace("zones: [", 'zones: [{id: far, side: red, outline: "0,0 4,0 4,4 0,4"}, ')
    question = asked(text + "  - {id: outpost, side: red, zone: far, at: [3, 2]}", within=50)
    post, _gun, outpost = DefenderReplies(QuickDrops(question, unwatched)).reply_to(
        [(1.0, (question.squads[0].jump,))], 600
    )
    assert (math.dist(post, (28, 10)) <= 2, outpost) == (True, (3, 2))


def test_an_enemy_who_takes_a_pod_on_one_throw_of_three_costs_a_third_of_those_that_land_by_him():
    outcomes = "enemy_within: 2, outcomes: {enemy: {1-2: captured, 3-6: unhurt}}"
    question = asked(POD.replace("enemy_within: 2", outcomes), within=50)
    quick = QuickDrops(question, unwatched)
    scores = quick.scores(quick.land_all((question.squads[0].jump,), 1200), quick.tables([((17, 7), (20, 10))]))
    assert scores == pytest.approx([3 - 3 * 2 / 3 / 3], abs=0.05)


def test_limits_that_cannot_be_kept_are_refused_with_the_nearest_losses():
    question = asked(POD.replace("zone: yard, size: 1", "at: [28, 10]"), within=50, pinned=frozenset({"able"}))
    with pytest.raises(InputError, match=r"0\.00 drowned, 0\.00 killed and 2\.25 captured"):
        best_plans(question, Limits(most={Outcome.CAPTURED: 2}))


def test_the_figure_of_a_drag_counts_no_drowned_man_as_a_prisoner():
    for terrain, prisoners in (("", 3 / 12), ('terrain: [{type: sea, outline: "26.5,0 40,0 40,22 26.5,22"}]', 0)):
        question = asked(POD + terrain, within=50)
        likely = LikelyLandings(question, [(1.0, (question.squads[0].jump,))])
        assert likely.estimate_losses(((26.4, 10), (1, 1))) == pytest.approx((prisoners, prisoners), abs=0.05)


def test_a_pod_that_is_seen_is_met_and_with_the_only_sentry_gone_it_is_safe():
    question = asked(
        """
board: {width: 40, height: 12, ground: sea}
terrain: [{type: open, outline: "4.5,2.5 11.5,2.5 11.5,9.5 4.5,9.5"},
  {type: open, outline: "26.5,2.5 33.5,2.5 33.5,9.5 26.5,9.5"}]
rules: {capture_radius: 9}
drop_methods: {pod: {each: unit, distance: d3, directions: 4, enemy_within: 9}}
sides: [{id: blue}, {id: red}]
zones: [{id: all, side: red, outline: "0,0 40,0 40,12 0,12"}]
objectives: [{id: well, at: [20, 6]}]
units: [{id: able, side: blue, size: 2, drop: pod}, {id: picket, side: red, zone: all, size: 1}]
""",
        within=50,
    )
    # One sentry can cover either island but not both, so an unseen pod would be safe half the time.
    cases = {case.key: case.value for case in itertools.islice(what_if(question), 3)}
    assert cases == pytest.approx({"seen": 0, "sentry_more": 0, "sentry_fewer": 2}, abs=0.05)
