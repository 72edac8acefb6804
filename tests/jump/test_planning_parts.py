"""The planners' parts, each against a known answer, a trial of everything, or the odds engine."""

import itertools
import math
from dataclasses import replace

import numpy as np
import pytest

from jumpline.model.entities import JumpLine
from jumpline.model.geometry import ahead
from jumpline.planning import defence, messages
from jumpline.planning.attacker_replies import AttackerReplies, Deployments
from jumpline.planning.defender_replies import DefenderReplies
from jumpline.planning.duel import Choice, Duel
from jumpline.planning.duel_table import DuelTable
from jumpline.planning.first_arrivals import first_arrivals
from jumpline.planning.force_limits import Forfeits, Limits
from jumpline.planning.landing_map import Kernel, LandingMap, best_of_blocks
from jumpline.planning.legal_posts import LegalPosts
from jumpline.planning.likely_landings import LikelyLandings
from jumpline.planning.line_arrays import angle_between, as_array, points_along
from jumpline.planning.matchup import Matchup, jumpers, squads_with_lines, targets_of, with_pins
from jumpline.planning.matrix_game import fit_both_to_dice, solve_matrix_game
from jumpline.planning.mixes import draw_evenly, mix_of, weights_among
from jumpline.planning.node_raster import NodeRaster
from jumpline.planning.post_gains import CandidateReach, PostGains
from jumpline.planning.quick_drops import QuickDrops
from jumpline.planning.what_if import Case
from jumpline.problems import InputError
from jumpline.progress import unwatched
from jumpline.rules.jump.dice import Outcome
from jumpline.rules.jump.methods import pattern_of
from jumpline.rules.jump.odds import jump_odds
from jumpline.rules.jump.target import Target
from planning_samples import BAKER, LONE, YARD, asked
from samples import view

# Nothing here is square or symmetrical, so that a mistaken sign or axis shows.
MARSH = """
board: {width: 44, height: 31}
wind: {towards: 130, force: 0}
terrain: [{type: sea, outline: "30,0 44,0 44,31 24,31"}, {type: woods, outline: "6,16 17,13 19,25 8,27"}]
rules: {capture_radius: 3, wounds_to_kill: 4}
drop_methods:
  stick: {distance: d6, on_target: 1/3, spacing: 3, downwind: [2, 0, 0, 0]}
  pod: {each: unit, distance: d6}
sides: [{id: blue}, {id: red}]
zones: [{id: yard, side: red, outline: "10,7 24,7 24,20 10,20"}]
objectives: [{id: well, at: [19, 14]}]
units:
  - {id: able, side: blue, kind: paratroops, size: 3, jump: {start: [9, 6], heading: 110}}
  - {id: picket, side: red, zone: yard, figures: [[16, 11], [22, 13]]}
"""
LINES = [
    JumpLine(start=(9, 6), heading=110),
    JumpLine(start=(23, 22), heading=305),
    JumpLine(start=(14, 12), heading=65),
]
EVERY_METHOD = pytest.mark.parametrize("drop", ["", "drop: stick,", "drop: pod,"])


def marsh(drop):
    return MARSH.replace("size: 3,", f"size: 3, {drop}")


@pytest.mark.parametrize(
    ("scores", "rows", "columns"),
    [
        ([[3, -1], [-2, 1]], [3 / 7, 4 / 7], [2 / 7, 5 / 7]),
        ([[0, -1, 2], [1, 0, -1], [-2, 1, 0]], [1 / 4, 1 / 2, 1 / 4], [1 / 4, 1 / 2, 1 / 4]),
        ([[4, 2, 9], [3, 1, 0]], [1, 0], [0, 1, 0]),
        ([[5, 2]], [1], [0, 1]),
    ],
)
def test_a_matrix_game_has_its_known_solution(scores, rows, columns):
    assert [each.tolist() for each in solve_matrix_game(np.array(scores, float))] == [
        pytest.approx(rows),
        pytest.approx(columns),
    ]


@pytest.mark.parametrize("seed", range(6))
def test_each_sides_die_is_about_the_best_of_all_dice(seed):
    scores = np.random.default_rng(seed).uniform(2, 8, (5, 4))
    rows, columns = fit_both_to_dice(scores)
    assert (rows.sum(), columns.sum()) == (10, 10)
    every_die = [list(itertools.combinations_with_replacement(range(size), 10)) for size in scores.shape]
    assert (rows @ scores).min() / 10 == pytest.approx(scores[every_die[0]].mean(axis=1).min(axis=1).max(), abs=0.03)
    assert (scores @ columns).max() / 10 == pytest.approx(
        scores.T[every_die[1]].mean(axis=1).max(axis=1).min(), abs=0.03
    )


def test_a_die_holds_at_most_six_choices():
    rows, columns = fit_both_to_dice(-np.eye(10))  # hide and seek: the hider would use all ten places
    assert np.count_nonzero(rows) in (5, 6)
    assert rows.max() == 2
    assert np.count_nonzero(columns) <= 6


def test_mixes():
    mix = mix_of(np.array([0.2, 0, 0.5, 0.3]), "abcd")
    assert mix == [(0.5, "c"), (0.3, "d"), (0.2, "a")]
    assert weights_among(mix, "dbc").tolist() == [0.3, 0, 0.5]
    assert draw_evenly(np.array([2.6, 0, 4.8, 2.6]) * 3, 10).tolist() == [0, 0, 0, 2, 2, 2, 2, 3, 3, 3]


def test_line_arrays():
    assert points_along(np.array([[1, 2, 0], [1, 2, 90], [0, 0, 210]]), 4) == pytest.approx(
        np.array([[1, -2], [5, 2], [-2, math.sqrt(12)]])
    )
    assert [angle_between(*pair) for pair in ((350, 10), (10, 350), (90, 270), (40, 100))] == [20, 20, 180, 60]


def test_each_block_offers_its_best_start():
    scores = np.full((5, 7), -9.0)
    scores[[0, 1, 4, 3, 2], [0, 2, 6, 1, 4]] = 1, 2, -1, 5, 3
    assert np.transpose(best_of_blocks(scores, 3, 4)).tolist() == [[3, 1], [2, 4], [1, 2], [4, 6]]


@EVERY_METHOD
@pytest.mark.parametrize("enemy", ["size: 4", "size: 1, arrives: 2"])
def test_the_landing_map_scores_lines_as_the_engine_does(drop, enemy):
    seen = view(marsh(drop).replace("figures: [[16, 11], [22, 13]]", enemy))
    squad, target = seen.units[0], Target((19, 14), 11)
    landing_map = LandingMap(seen, squad, target, (2, 1, 44, 31), unwatched)
    halved = landing_map.with_risk(np.full(landing_map.coarse.shape[1:], 0.25))
    kernel = Kernel.of(pattern_of(seen, squad))

    def engine(line):
        return jump_odds(seen, squad, line, target=target, count=False).score(target)

    for line in LINES:
        x, y = line.start
        column, row = x - 2, y - 1
        scores = landing_map.score_every_start(kernel, line.heading, 130)
        assert scores[row, column] == pytest.approx(engine(line), abs=0.07)
        assert halved.score_every_start(kernel, line.heading, 130) == pytest.approx(0.75 * scores, abs=1e-4)
        around = landing_map.score_around(kernel, column, row, 5, [0, line.heading], 130)
        assert around[1, 5 - 4, 5 + 3] == pytest.approx(engine(replace(line, start=(x + 1.5, y - 2))), abs=0.07)


def test_on_open_ground_every_aim_point_away_from_the_edge_scores_all_its_men():
    seen = view("""
board: {width: 40, height: 16}
drop_methods: {pod: {each: unit, distance: d3, directions: 4}}
units: [{id: able, size: 3, drop: pod}]
""")
    squad = seen.units[0]
    landing_map = LandingMap(seen, squad, None, (0, 0, 40, 16), unwatched)
    scores = landing_map.score_every_start(Kernel.of(pattern_of(seen, squad)), 0, 0)
    assert scores[3:14, 3:38] == pytest.approx(3)
    assert scores[[0, 0, 16, 16], [0, 40, 0, 40]] == pytest.approx(1.5)  # two directions of the four are off the board


def test_a_landing_falls_on_the_nearest_node_or_outside():
    seen = view(MARSH)
    raster = NodeRaster(LandingMap(seen, seen.units[0], None, (2, 1, 44, 31), unwatched), wind=130)
    way = np.array([[3.7, 0.2, 9.45, 90], [1.2, 5.95, 0.7, 0]])
    nodes = raster.nodes(way, as_array(LINES))
    assert nodes[-1].tolist() == [-1] * 3
    for (along, down), by_line in zip(way.T[:-1], nodes[:-1], strict=True):
        for line, node in zip(LINES, by_line, strict=True):
            row, column = divmod(node, len(raster.xs))
            landing = ahead(ahead(line.start, line.heading, along), 130, down)
            assert (raster.xs[column], raster.ys[row]) == pytest.approx(landing, abs=0.126)


def test_men_who_land_beyond_the_raster_are_worth_nothing_and_meet_nobody():
    quick = QuickDrops(asked(MARSH), unwatched)
    landings = quick.land(0, np.array([[-50.0, -50, 0]]), 50)
    assert (landings.base.tolist(), landings.slots.any()) == ([0], False)


def test_a_post_gains_every_man_of_a_unit_that_lands_as_one():
    question = asked(marsh("drop: pod,"), within=50)
    quick = QuickDrops(question, unwatched)
    sample = PostGains(quick, quick.land_all((LINES[2],), 1000), CandidateReach(quick, np.array([[16.0, 11]]), 0.25))
    lost = question.score((LINES[2],), [None, None]) - question.score((LINES[2],), [(16, 11), None])
    assert sample.gains(0) / 1000 == pytest.approx([lost], rel=0.1)


@EVERY_METHOD
def test_the_quick_drop_scores_lines_and_mixes_as_the_engine_does(drop):
    question = asked(marsh(drop), within=11)
    quick, deployments = QuickDrops(question, unwatched), [((16, 11), (22, 13)), ((12, 18), (19, 17))]
    tables = quick.tables(deployments)
    engine = np.array([[question.score((line,), posts, 20_000) for posts in deployments] for line in LINES])
    assert [quick.scores(quick.land_all((line,), 3000), tables) for line in LINES] == pytest.approx(engine, abs=0.08)
    weights = np.array([0.6, 0.1, 0.3])
    mix = [(weight, (line,)) for weight, line in zip(weights, LINES, strict=True)]
    assert quick.scores(quick.land_mix(mix, 3000), tables) == pytest.approx(weights @ engine, abs=0.08)
    assert question.mean_odds(mix, deployments[0], 20_000).score == pytest.approx(weights @ engine[:, 0], abs=0.02)
    landings, which = quick.land(0, as_array(LINES), 3000), draw_evenly(np.array([0.3, 0.7]), 3000)
    lost = quick.take_prisoners(landings, tables, which, quick.all_present(3000)).lost
    assert landings.base - lost == pytest.approx(engine @ [0.3, 0.7], abs=0.08)
    unopposed = question.mean_odds(mix, [None, None]).score
    score, prisoners = question.mean_odds(mix, deployments[1], 20_000)
    roughly = LikelyLandings(question, mix).estimate_losses(deployments[1])
    assert roughly == pytest.approx((unopposed - score, prisoners), abs=0.08)


def test_the_likely_landings_are_densest_where_the_likelier_plan_lands():
    question = asked(YARD.replace("size: 2", "size: 15"))
    west, east = JumpLine(start=(2, 2), heading=180), JumpLine(start=(20, 2), heading=180)
    for weight, x in ((0.8, 2), (0.2, 20)):
        heat = LikelyLandings(question, [(weight, (west,)), (1 - weight, (east,))]).heat
        assert heat.corner[0] + heat.density.max(axis=0).argmax() * heat.cell == pytest.approx(x, abs=heat.cell)


@pytest.mark.parametrize("sentries", [8, 9, 16, 17, 32])
def test_the_last_of_many_sentries_has_a_bit_of_his_own(sentries):
    figures = [[40, 30]] * (sentries - 2) + [[16, 11], [18, 11]]
    question = asked(MARSH.replace("[[16, 11], [22, 13]]", str(figures)), within=11, posting=False)
    pair = asked(MARSH.replace("[22, 13]", "[18, 11]"), within=11, posting=False)
    scores = []
    for each in (question, pair):
        quick = QuickDrops(each, unwatched)
        scores.append(quick.scores(quick.land_all((LINES[0],), 500), quick.tables([each.standing_posts])))
    assert scores[0] == pytest.approx(scores[1])


def test_a_post_is_in_its_zone_on_dry_land_and_has_room():
    text = YARD.replace("12,8 17,8 17,12 12,12", "21,18 26,18 26,22 21,22") + "  - {id: post, side: red, at: [1, 1]}"
    legal = LegalPosts(asked(text, together=3))
    points, step = legal.grid_in(legal.zone_of(0), (22, 0, 30, 30), 1000, 2)
    assert (points.tolist(), step) == ([[x, y] for x in (22, 23) for y in (18, 19, 20)], 1)
    assert legal.fixed_posts() == [None, None, (1, 1)]
    row = np.array([[x, 1.0] for x in range(9)])
    # He must be 2 m from both, and within 3 m of his comrade only. His own old post is no matter.
    assert np.flatnonzero(legal.has_room(0, row, [(3, 1), (4.5, 1), (1, 1)])).tolist() == [7]
    assert np.flatnonzero(legal.has_room(0, row, [(3, 1), (5, 1), (1, 1)])).tolist() == [3, 7, 8]
    assert legal.idle_post(0, [None, None, (1, 1)]) == (21, 18)


def test_a_zone_takes_as_many_sentries_as_fit_and_no_more():
    text = YARD.replace("17,8 17,12 12,12", "16,8 16,10 12,10").replace("figures: [[12, 8], [17, 12]]", "size: 6")
    assert sorted(LegalPosts(asked(text)).pack_tightly()) == [(x, y) for x in (12, 14, 16) for y in (8, 10)]
    with pytest.raises(InputError, match="2 cm apart"):
        LegalPosts(asked(text.replace("size: 6", "size: 7"))).pack_tightly()
    with pytest.raises(InputError, match="so close together"):
        LegalPosts(asked(text, together=3)).pack_tightly()


def test_a_late_sentry_is_posted_against_the_late_squad():
    question = asked(
        """
board: {width: 30, height: 40}
wind: {towards: 180, force: 0}
sides: [{id: blue}, {id: red}]
zones: [{id: all, side: red, outline: "0,0 30,0 30,40 0,40"}]
objectives: [{id: well, at: [15, 20]}]
units:
  - {id: able, side: blue, kind: paratroops, size: 4, jump: {start: [2, 2], heading: 90}}
  - {id: baker, side: blue, kind: paratroops, size: 1, jump: {start: [2, 28], heading: 90, turn: 2}}
  - {id: relief, side: red, zone: all, size: 1, arrives: 2}
""",
        within=50,
    )
    mix = defence.likely_lines(question)
    [(_x, y)] = DefenderReplies(QuickDrops(question, unwatched)).reply_to(mix, 500)
    assert y > 28


@pytest.mark.parametrize("polish", [0, 2])
def test_the_defenders_reply_is_about_the_best_of_every_post(polish):
    question = asked(MARSH.replace(", [22, 13]", ""), within=8)
    quick, mix = QuickDrops(question, unwatched), [(0.7, (LINES[0],)), (0.3, (LINES[1],))]
    landings = quick.land_mix(mix, 1000)
    every = quick.scores(landings, quick.tables([((x, y),) for x in range(10, 25) for y in range(7, 21)]))
    reply = DefenderReplies(quick).reply_to(mix, 1000, polish=polish, variant=polish)
    assert quick.scores(landings, quick.tables([reply]))[0] == pytest.approx(every.min(), abs=0.002 if polish else 0.03)


def test_the_attackers_reply_is_about_the_best_of_every_line():
    question = asked(MARSH, within=8)
    quick = QuickDrops(question, unwatched)
    attacker = AttackerReplies(quick, unwatched)
    enemy = Deployments(quick.tables([((16, 11), (22, 13)), ((19, 10), (20, 17))]), np.array([0.8, 0.2]))

    def scores(lines):
        landings = quick.land(0, lines, 300)
        lost = quick.take_prisoners(
            landings, enemy.tables, draw_evenly(enemy.weights, 300), quick.all_present(300)
        ).lost
        return landings.base, landings.base - lost

    unopposed, opposed = scores(np.array(list(itertools.product(range(4, 32, 2), range(0, 26, 2), range(0, 360, 20)))))
    assert scores(as_array(attacker.unopposed_lines()))[0] >= unopposed.max() - 0.02
    replies = attacker.improve_line((LINES[1],), 0, enemy, 300)
    merits = [each.merit for each in replies]
    assert merits[0] >= opposed.max() - 0.01
    assert merits == sorted(merits, reverse=True)
    assert merits == pytest.approx(scores(as_array(each.lines[0] for each in replies))[1], abs=1e-5)


def test_squads_bunch_on_one_line_to_swamp_a_sentry():
    question = asked(LONE.replace("capture_radius: 3", "capture_radius: 6") + BAKER, within=4)
    quick, posts = QuickDrops(question, unwatched), ((14, 10),)
    attacker = AttackerReplies(quick, unwatched)
    lines = attacker.bunched_lines(Deployments(quick.tables([posts]), np.ones(1)), 500)
    assert lines[0] == lines[1]
    assert question.score(lines, posts, 4000) >= question.score(attacker.unopposed_lines(), posts, 4000) - 0.03
    # The second squad's merit is the whole force's score, with the first squad's captor gone.
    merit, improved = attacker.improve_line(lines, 1, Deployments(quick.tables([posts]), np.ones(1)), 1000)[0]
    assert improved[0] == lines[0]
    assert merit == pytest.approx(question.score(improved, posts, 4000), abs=0.1)


def test_a_pinned_squad_does_not_join_the_bunch():
    question = asked(LONE + BAKER, pinned=frozenset({"able"}))
    quick = QuickDrops(question, unwatched)
    enemy = Deployments(quick.tables([((14, 10),)]), np.ones(1))
    assert AttackerReplies(quick, unwatched).bunched_lines(enemy, 100)[0] == question.squads[0].jump


def test_a_penalty_is_told_the_prisoners_of_the_whole_force():
    question = asked(YARD + BAKER)
    quick, posts = QuickDrops(question, unwatched), ((12, 12), (16, 12))
    enemy, lines = Deployments(quick.tables([posts]), np.ones(1)), tuple(squad.jump for squad in question.squads)
    [(merit, improved), *_others] = AttackerReplies(quick, unwatched).improve_line(
        lines, 1, enemy, 1000, penalty=lambda _squad, _candidates, _lines, prisoners: prisoners
    )
    score, prisoners = question.mean_odds([(1, improved)], posts, 4000)
    assert merit == pytest.approx(score - prisoners, abs=0.1)


def test_the_table_keeps_each_score_with_its_plan_and_deployment():
    question = asked(LONE)
    table = DuelTable(question, unwatched)
    plans = [(JumpLine(start=(x, y), heading=90),) for x in range(6) for y in range(3, 9)]
    deployments = [((x, y),) for x in range(12, 18) for y in range(8, 13)]
    table.add(plans + plans[:2], deployments)
    assert table.scores.shape == (len(set(table.plans)), len(set(table.deployments)))
    before = {
        (plan, posts): table.scores[row, column]
        for row, plan in enumerate(table.plans)
        for column, posts in enumerate(table.deployments)
    }
    worst, newest, first_posts = table.plans[table.scores[:-1, 0].argmin()], table.plans[-1], table.deployments[0]
    others = sorted(table.plans[:-1], key=lambda plan: -before[plan, first_posts])
    table.prune(np.array([plan == worst for plan in table.plans[:-1]], float), np.ones(1))
    assert set(table.plans) == {worst, newest, *others[:25]}
    assert table.scores.tolist() == [[before[plan, posts] for posts in table.deployments] for plan in table.plans]


@pytest.mark.parametrize("outcome", [Outcome.DROWNED, Outcome.KILLED, Outcome.CAPTURED])
def test_lines_forfeit_thirty_for_each_man_past_a_cap(outcome):
    question = asked(MARSH.replace("figures: [[16, 11], [22, 13]]", "size: 4") + BAKER, posting=False)
    lines, forfeits = (LINES[0], LINES[2]), Forfeits(QuickDrops(question, unwatched), Limits(most={outcome: 0.05}))
    lost = np.array([question.odds((line, lines[1]), ()).expected[outcome] for line in LINES])
    if outcome == Outcome.CAPTURED:
        lost += 0.5
    forfeited = forfeits(0, as_array(LINES), lines, np.full(3, 0.5)) / 30
    assert forfeited == pytest.approx((lost - 0.05).clip(0), abs=0.05)
    forfeits.tighten({outcome: 0.1})
    assert forfeits(0, as_array(LINES), lines, np.full(3, 0.5)) / 30 == pytest.approx(lost + 0.053, abs=0.05)


def test_lines_must_lie_apart_unless_both_are_pinned():
    question, limits = asked(YARD + BAKER, posting=False), Limits(apart=4)
    baker = JumpLine(start=(5, 5), heading=90)  # it ends at (16, 5)
    candidates = [JumpLine(start=start, heading=180) for start in ((20, 5), (19, 5), (10, 9), (10, 0))]
    assert [limits.is_spaced(question, (line, baker)) for line in candidates] == [True, False, True, False]
    assert not limits.is_spaced(with_pins(question, ["able"]), (baker, baker))
    assert limits.is_spaced(with_pins(question, ["able", "baker"]), (baker, baker))
    forfeits = Forfeits(QuickDrops(question, unwatched), limits)
    assert forfeits(0, as_array(candidates), (baker, baker), np.zeros(4)) == pytest.approx([0, 6, 0, 15], abs=1e-4)


GARRISON = YARD + (
    "  - {id: gun, side: red, zone: yard, at: [13, 9]}\n"
    "  - {id: patrol, side: red, zone: yard, size: 2}\n"
    "  - {id: host, side: red, zone: yard, size: 41}\n"
    "  - {id: post, side: red, at: [2, 2]}\n"
    "  - {id: rumour, side: red, size: 5}\n"
    "  - {id: late, side: red, zone: yard, size: 1, arrives: 2}\n"
)


def test_who_is_a_sentry_and_how_he_is_posted():
    question = with_pins(asked(GARRISON), ["gun"])
    assert [(each.unit.id, each.figure, bool(each.zone)) for each in question.sentries] == [
        ("picket", 0, True),
        ("picket", 1, True),
        ("gun", 0, False),
        ("patrol", 0, True),
        ("patrol", 1, True),
        ("host", 0, True),
        ("post", 0, False),
    ]
    assert [(unit.id, unit.at, unit.figures) for unit in question.units_at_posts(tuple((n, 1) for n in range(7)))] == [
        ("picket", None, ((0, 1), (1, 1))),
        ("gun", (2, 1), ()),
        ("patrol", None, ((3, 1), (4, 1))),
        ("host", (5, 1), ()),
    ]
    standing, posts = question.against_standing_enemy(question.scenario)
    assert (standing.posted_units, posts) == ([], ((12, 8), (17, 12), (13, 9), (2, 2)))


def test_who_jumps_and_where_his_men_count():
    text = YARD.replace("objectives: [", "objectives: [{id: gate, at: [3, 4]}, ").replace("90}", "90, turn: 2}")
    seen = view(text + "  - {id: baker, side: blue, kind: paratroops, size: 2, objective: gate}")
    squads = jumpers(seen, None)
    assert [squad.id for squad in squads] == ["baker", "able"]
    assert [squad.id for squad in squads_with_lines(seen, squads)] == ["able"]
    assert [each.at for each in targets_of(seen, squads, "well", 5, "straight")] == [(14, 10), (14, 10)]
    assert targets_of(seen, squads, None, 5, "straight", each=True) == (Target((3, 4), 5), None)
    assert [each.at for each in targets_of(seen, squads, "well", 5, "straight", each=True)] == [(3, 4), (14, 10)]
    with pytest.raises(InputError, match="does not jump"):
        jumpers(seen, "picket")
    with pytest.raises(InputError, match="No squad has a jump line"):
        squads_with_lines(seen, squads[:1])
    with pytest.raises(InputError, match="no jump line yet"):
        Matchup(seen, squads, (None, None), pinned=frozenset({"baker"}))
    with pytest.raises(InputError, match="At most 30"):
        Matchup(seen, squads[:1] * 31, (None,) * 31)
    with pytest.raises(InputError, match="More than one side"):
        Matchup(seen, (squads[0], replace(squads[1], side="red")), (None, None))
    with pytest.raises(InputError, match="cannot know"):
        squads_with_lines(view(YARD, "red"), jumpers(view(YARD, "red"), None))


def test_the_first_to_arrive_is_the_quickest_and_then_the_nearest():
    arrivals = first_arrivals(
        view("""
board: {width: 200, height: 10, cell: 10}
terrain: [{type: sea, outline: "170,0 180,0 180,10 170,10"}]
sides: [{id: blue}, {id: red}, {id: green}]
objectives: [{id: mill, at: [105, 5], radius: 1}, {id: isle, at: [195, 5], radius: 1}]
units:
  - {id: horse, side: blue, at: [5, 5], mp: 5}
  - {id: foot, side: blue, at: [65, 5], mp: 2}
  - {id: guns, side: blue, at: [75, 5], mp: 1}
  - {id: late, side: red, at: [105, 5], mp: 3, arrives: 4}
""")
    )
    assert list(messages.arrivals_table(arrivals)) == [
        ["Objective", "blue", "red"],
        ["mill", "Turn 2, foot", "Turn 4, late"],
        ["isle", "never", "never"],
    ]


def test_what_is_said_of_a_duel():
    question = asked(YARD)
    lines = (question.squads[0].jump,)
    safe, fair, fragile = (Choice(range(1, 4), lines, seen) for seen in (1.15, 0.8, 0.6))
    duel = Duel(question, [], [], 1.2, 1.16, 1.25, [safe], short_low=0.86, short_high=1.27, unopposed=1.9)
    assert messages.verdict(duel) == (
        "When both play well, 1.2 of 2 men land fit where they are wanted. With no sentries it would be 1.9."
    )
    assert "about 0.3 men" in messages.shortening_cost(duel, of_plans=True)
    assert "next to nothing" in messages.shortening_cost(duel, of_plans=False)
    assert "about 0.4 men" in messages.shortening_cost(replace(duel, short_high=1.65), of_plans=False)
    assert [messages.guess_warning(duel, each)[:9] for each in (safe, fair, fragile)] == ["No deploy", "", "Good only"]
    assert "at least 1.16 and at most 1.25" in messages.small_print(duel)[1]
    assert len(messages.small_print(Duel(question, [], [], 1.2))) == 1
    assert [messages.case_text(duel, Case("", "So", value)) for value in (1.5, 1.2, 0.8, None)] == [
        "So: 1.5 men (+0.3).",
        "So: 1.2 men (+0.0).",
        "So: 0.8 men (-0.4).",
        "So: there is no room.",
    ]
    assert "wherever he stands" in messages.own_lines_text(question, 1.85, 1.9)
    assert "1.7 men if the defender guesses" in messages.own_lines_text(question, 1.7, 1.9)
    assert [messages.faces_text(faces) for faces in (range(3, 4), range(3, 6))] == ["3", "3–5"]
    assert list(messages.target_sentences(question)) == ["Men are wanted within 7 cm of “well”."]
    assert "; fly towards the point " in messages.line_texts(question, lines)[0]
