"""A lost man costs a plan something, and crowded lines find room."""

import itertools
from dataclasses import replace

import numpy as np
import pytest
import shapely

from jumpline.assets import shipped
from jumpline.model.entities import JumpLine
from jumpline.planning.caution import LOSSES, Caution, best_for_each, men_lost, no_trade_text, risk_text
from jumpline.planning.force_limits import Forfeits, Limits
from jumpline.planning.landing_map import LandingMap
from jumpline.planning.lanes import plan_in_lanes
from jumpline.planning.line_arrays import as_array
from jumpline.planning.loss_map import LossMap
from jumpline.planning.matchup import Matchup, jumpers, targets_of
from jumpline.planning.quick_drops import QuickDrops
from jumpline.planning.search import best_lines, score_line, wind_table
from jumpline.planning.whole_force import best_plans
from jumpline.progress import unwatched
from jumpline.rules.jump.dice import Outcome
from jumpline.rules.jump.odds import jump_odds
from planning_samples import BAKER, asked
from samples import FAULTS, view

# The well is on the shore, and the sea goes on beyond the board.
SHORE = """
board: {width: 40, height: 24}
wind: {towards: 90, force: 1}
terrain: [{type: sea, outline: "26.3,0 40,0 40,24 26.3,24"}]
sides: [{id: blue}, {id: red}]
objectives: [{id: well, at: [26, 12]}]
units:
  - {id: able, side: blue, kind: paratroops, size: 2, jump: {start: [6, 10], heading: 90}}
"""
POD = "drop_methods: {pod: {distance: d6}}\n"
SCATTERED = POD + SHORE.replace("size: 2", "size: 4, drop: pod")


def losses_of(plan):
    return men_lost(plan.odds.expected)


@pytest.mark.parametrize("text", [SHORE, SCATTERED], ids=["published", "scatter"])
def test_the_map_of_losses_agrees_with_the_odds_outside_its_window_and_beyond_the_edge(text):
    seen = view(text.replace("26.3,0 40,0 40,24 26.3,24", "33.3,0 40,0 40,24 33.3,24"))
    squad = seen.units[0]
    starts = LandingMap(seen, squad, None, (24, 8, 36, 16), unwatched)
    losses = LossMap(seen, squad, starts, unwatched, wide=True)
    for x, y, heading in ((30, 12, 90), (35, 9, 20), (25, 15, 200)):
        line, column, row = JumpLine(start=(x, y), heading=heading), x - 24, y - 8
        exact = jump_odds(seen, squad, line).expected
        assert losses.on_lines(as_array([line]), 90)[0, LOSSES] == pytest.approx(exact[LOSSES], abs=0.1)
        assert losses.around(column, row, 1, [heading], 90)[0, 1, 1] == pytest.approx(men_lost(exact), abs=0.1)
        assert losses.from_every_start(heading, 90)[row, column] == pytest.approx(men_lost(exact), abs=0.3)


@pytest.mark.parametrize("caution", list(Caution))
def test_each_cautions_aim_point_is_the_best_of_every_one_that_brings_half_the_men(caution):
    question = asked(SCATTERED, within=7)
    seen, squad, target = question.scenario, question.squads[0], question.targets[0]
    starts = itertools.product(range(14, 29), range(11, 14))
    every = [score_line(seen, squad, JumpLine(start=start, heading=0), target) for start in starts]
    half = max(each.score for each in every) / 2
    best = max(each.merit(caution) for each in every if each.score >= half)
    found = best_lines(seen, squad, target, caution=caution).lines[0]
    assert found.merit(caution) == pytest.approx(best, abs=0.03)


def test_a_careful_squad_does_not_give_up_an_objective_that_is_dangerous_however_it_is_approached():
    question = asked(SCATTERED.replace("at: [26, 12]", "at: [29, 12]"), within=5)
    lines = best_lines(question.scenario, question.squads[0], question.targets[0], compare=True).lines
    careful = next(each for each in lines[1:] if each.best_for)
    assert careful.merit(Caution.CAREFUL) < 0, "to land far inland would have more merit"
    assert careful.score > 0.4 * lines[0].score
    plan = best_plans(question, Limits(), caution=Caution.CAREFUL)[0]
    assert 0.4 * lines[0].score < plan.score < lines[0].score


def test_the_table_of_winds_is_as_careful_as_the_search():
    question = asked(SCATTERED, within=7)
    seen, squad, target = question.scenario, question.squads[0], question.targets[0]
    bold, careful = (best_lines(seen, squad, target, caution=each).lines[0] for each in (Caution.BOLD, Caution.CAREFUL))
    in_table = wind_table(seen, squad, target, caution=Caution.CAREFUL)[seen.wind]
    assert in_table.steady_lost == pytest.approx(careful.steady_lost, abs=0.01)
    assert in_table.steady_lost < bold.steady_lost - 0.1


def test_at_bruneval_a_middling_plan_does_not_drown_men_to_gain_a_metre():
    seen = view(shipped("scenarios").joinpath("bruneval.yaml").read_text("utf-8"), "british")
    seen = replace(seen, wind=replace(seen.wind, towards=270))
    squads = jumpers(seen, "beach-party")
    question = Matchup(seen, squads, targets_of(seen, squads, "beach", 30, "walk"))
    middling, bold, careful = plans = best_plans(question, Limits(), caution=Caution.MIDDLING, compare=True)
    assert [plan.best_for for plan in plans] == [Caution.MIDDLING, Caution.BOLD, Caution.CAREFUL]
    assert bold.odds.expected[Outcome.DROWNED] > 1.2 > 0.9 > middling.odds.expected[Outcome.DROWNED]
    assert bold.score > middling.score > max(careful.score, bold.score - 0.25)
    assert losses_of(bold) > losses_of(middling) > losses_of(careful) + 0.5


def test_a_careful_line_is_found_far_from_every_bold_one():
    seen = view(shipped("scenarios").joinpath("bruneval.yaml").read_text("utf-8"), "british")
    seen = replace(seen, wind=replace(seen.wind, towards=270))
    squads = jumpers(seen, "beach-party")
    (target,) = targets_of(seen, squads, "beach", 30, "walk")
    up_the_ravine = score_line(seen, squads[0], JumpLine(start=(62, 113), heading=15), target)
    found = best_lines(seen, squads[0], target, caution=Caution.CAREFUL).lines[0]
    assert found.merit(Caution.CAREFUL) > up_the_ravine.merit(Caution.CAREFUL) - 0.05


def test_a_line_of_the_whole_force_forfeits_its_losses_at_the_cautions_rate():
    question = asked(SCATTERED, within=7)
    forfeits = Forfeits(QuickDrops(question, unwatched), Limits())
    line = JumpLine(start=(24, 12), heading=0)
    lost = men_lost(question.odds((line,), ()).expected) + 0.5
    for caution in Caution:
        forfeits.caution = caution
        forfeit = forfeits(0, as_array([line]), (line,), np.array([0.5]))
        assert forfeit == pytest.approx(caution.value * lost, rel=0.1)


def test_a_plan_is_offered_for_another_caution_only_if_it_gains():
    def merit(plan, caution):
        return caution.merit(*plan)

    bold, middling, careful = (5, 2), (4.8, 1), (3, 0.2)
    offered = best_for_each([careful, bold, middling], Caution.MIDDLING, merit)
    assert list(offered.items()) == [(Caution.MIDDLING, middling), (Caution.BOLD, bold), (Caution.CAREFUL, careful)]
    assert best_for_each([(5, 1), (5.02, 1.5)], Caution.CAREFUL, merit) == {Caution.CAREFUL: (5, 1)}
    assert best_for_each([(5.001, 2), (5, 1)], Caution.BOLD, merit) == {Caution.BOLD: (5, 1)}
    hardly_different = [(7.72, 1.24), (7.70, 1.09), (7.61, 1.04)]
    assert best_for_each(hardly_different, Caution.MIDDLING, merit) == {Caution.MIDDLING: (7.70, 1.09)}
    assert no_trade_text([Caution.CAREFUL, None])
    assert not no_trade_text(list(offered)) + no_trade_text([None, None])


def test_a_risk_is_told_by_its_causes_the_worst_first_and_adds_up():
    squads, expected = view(SHORE).units, np.zeros(len(Outcome))
    expected[Outcome.RETURNING] = 1
    assert risk_text(squads, expected, [0]) == "It risks next to nothing."
    expected[[Outcome.DROWNED, Outcome.KILLED, Outcome.CAPTURED, Outcome.LOST]] = 0.124, 0.004, 1.784, 0.454
    assert risk_text(squads, expected, [0.004], Caution.BOLD) == (
        "Bold plan. Expect to lose 2.35 men: 1.78 captured, 0.45 missing, 0.12 drowned."
    )
    assert risk_text([replace(squads[0], cargo=True)], expected, [0]) == "Expect to lose 2.37 loads."


GLIDER = "  - {id: horsa, side: blue, kind: paratroops, size: 12, drop: glider}\n"
STICK = "drop_methods: {stick: {distance: d10, spacing: 1, each: unit}}\n"


@pytest.mark.parametrize(
    "text", [SHORE + GLIDER, STICK + SHORE + GLIDER.replace("glider", "stick")], ids=["one", "file"]
)
def test_a_plan_tells_the_chance_that_one_roll_leaves_nobody_fit(text):
    question = asked(text.replace("size: 12", "size: 3"))
    seen, squads = question.scenario, question.squads
    plan = best_plans(question, Limits())[0]
    chance = jump_odds(seen, squads[1], plan.lines[1]).fit_count[0]
    assert chance > 0.01
    assert plan.wipeouts == pytest.approx((0, chance))
    assert score_line(seen, squads[1], plan.lines[1], None).wipeout == pytest.approx(chance)
    told = risk_text(squads, plan.odds.expected, plan.wipeouts)
    assert told.endswith(f". Chance that not one lands fit: {chance:.0%} for the 3 of “horsa”.")


def test_compared_plans_are_labelled_unbeaten_and_the_same_whichever_caution_comes_first():
    question = asked(SHORE.replace("size: 2", "size: 5") + GLIDER, within=9)
    seen, squad, target = question.scenario, question.squads[0], question.targets[0]
    plans, lines = {}, {}
    for caution in (Caution.BOLD, Caution.CAREFUL):
        offered = best_plans(question, Limits(), caution=caution, compare=True)
        assert len(offered) > 1
        for plan in offered:
            assert plan.best_for
            assert not any(other.score >= plan.score and losses_of(other) < losses_of(plan) for other in offered)
            assert plans.setdefault(plan.best_for, (plan.lines, plan.score)) == (plan.lines, plan.score)
        for found in best_lines(seen, squad, target, caution=caution, compare=True).lines:
            assert not found.best_for or lines.setdefault(found.best_for, found) == found


def least_gap(question, lines):
    ends = [(line.start, line.end(question.squads[n].figure_count)) for n, line in enumerate(lines)]
    return min(shapely.distance(*map(shapely.LineString, pair)) for pair in itertools.combinations(ends, 2))


def test_thirty_squads_find_lanes_five_metres_apart():
    seen = view((FAULTS / "apart30.yaml").read_text())
    squads = jumpers(seen, None)
    question, wished = Matchup(seen, squads, (None,) * 30), (JumpLine(start=(60, 60), heading=90),) * 30
    lines = plan_in_lanes(question, wished, 5, lambda _squad, lines: np.zeros(len(lines)), unwatched)
    assert least_gap(question, lines) >= 5 - 1e-6
    assert all(seen.board.holds(line.start) for line in lines)
    assert plan_in_lanes(question, wished, 60, lambda _squad, lines: np.zeros(len(lines)), unwatched) is None


def test_a_crowd_is_planned_apart_round_a_pinned_line_and_inside_its_landing_zone():
    zone = 'zones: [{id: field, side: blue, outline: "0,0 26,0 26,24 0,24"}]\n'
    crowd = "".join(f"  - {{id: s{n}, side: blue, kind: paratroops, size: 2, zone: field}}\n" for n in range(11))
    question = asked(zone + SHORE + crowd, pinned=frozenset({"able"}))
    for plan in best_plans(question, Limits(3)):
        assert plan.lines[0] == question.squads[0].jump
        assert least_gap(question, plan.lines) >= 3 - 1e-6
        assert max(line.start[0] for line in plan.lines) <= 26


def test_a_squad_keeps_to_its_landing_zone_though_better_lines_start_outside():
    zone = 'zones: [{id: field, side: blue, outline: "0,0 9,0 9,9 0,9"}]\n'
    question = asked(zone + SHORE + BAKER.replace("size: 2", "size: 2, zone: field"))
    assert all(max(plan.lines[1].start) <= 9 for plan in best_plans(question, Limits()))
