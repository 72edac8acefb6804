import itertools
import math
from dataclasses import replace

import pytest

from jumpline.model.entities import JumpLine
from jumpline.planning.search import best_lines, score_line, wind_table
from jumpline.progress import Cancelled
from jumpline.rules.jump.odds import jump_odds
from jumpline.rules.jump.target import Target
from samples import scenario

ISLAND = """
board: {width: 30, height: 20, ground: sea}
wind: {towards: 100, force: 0}
terrain: [{type: open, outline: "4,3 22,6 27,16 12,13"}, {type: wall, path: "15,0 15,20", width: 0.8}]
zones: [{id: corner, outline: "0,12 8,12 8,20 0,20"}]
units: [{id: a, kind: paratroops, size: 2}]
"""


def test_the_best_line_matches_trying_every_one():
    found = scenario(ISLAND)
    squad = found.units[0]
    lines = [
        JumpLine(start=(x, y), heading=h) for x in range(0, 31, 3) for y in range(0, 21, 3) for h in range(0, 360, 15)
    ]
    leaders = sorted(lines, key=lambda line: -jump_odds(found, squad, line, count=False).score())[:10]
    plan = best_lines(found, squad)
    assert plan.lines[0].steady >= max(score_line(found, squad, line, None).steady for line in leaders) - 0.01
    assert len(plan.lines) >= 3
    assert [each.steady for each in plan.lines] == sorted((each.steady for each in plan.lines), reverse=True)
    for first, second in itertools.combinations((each.line for each in plan.lines), 2):
        assert math.dist(first.start, second.start) > 5 or abs(first.heading - second.heading) > 30


def test_scores_come_from_the_odds_engine_and_lines_can_be_measured_out():
    found = scenario(ISLAND)
    squad, target = found.units[0], Target((20, 12), 6)
    for each in best_lines(found, squad, target, found.zones[0]).lines:
        (x, y), heading = each.line.start, each.line.heading
        assert (x, y, heading) == (int(x), int(y), int(heading))
        assert x <= 8
        assert y >= 12
        slipped = [((x + dx, y + dy), heading) for dx, dy in ((0, 0), (0.5, 0), (-0.5, 0), (0, 0.5), (0, -0.5))]
        slipped += [((x, y), heading + turn) for turn in (2, -2)]
        scores = [
            jump_odds(found, squad, JumpLine(start=start, heading=turned)).score(target) for start, turned in slipped
        ]
        assert (each.score, each.steady) == pytest.approx((scores[0], sum(scores) / 7), abs=1e-9)


def test_of_equal_lines_the_first_lands_closest():
    found = scenario("board: {width: 150, height: 150}\nunits: [{id: a, kind: paratroops, size: 3}]")
    odds = jump_odds(found, found.units[0], best_lines(found, found.units[0], Target((70, 90), 200)).lines[0].line)
    men = odds.landings.sum(axis=1)
    assert math.dist((odds.x @ men / 3, odds.y @ men / 3), (70, 90)) < 3


@pytest.mark.parametrize(("objectives", "goal"), [("[]", (20, 12)), ("[{id: well, at: [30, 7]}]", (30, 7))])
def test_with_no_target_equal_aim_points_go_to_the_objective_or_the_middle(objectives, goal):
    found = scenario(f"""
board: {{width: 40, height: 24}}
objectives: {objectives}
drop_methods: {{pod: {{each: unit, distance: d3, directions: 4}}}}
units: [{{id: a, size: 2, drop: pod}}]
""")
    assert best_lines(found, found.units[0]).lines[0].line.start == goal


def test_five_different_aim_points_are_offered_where_there_is_room():
    found = scenario("""
board: {width: 90, height: 90}
drop_methods: {pod: {each: unit, distance: d3, directions: 4}}
units: [{id: a, size: 2, drop: pod}]
""")
    starts = [each.line.start for each in best_lines(found, found.units[0]).lines]
    assert len(starts) == 5
    assert all(math.dist(*pair) > 15 for pair in itertools.combinations(starts, 2))


def test_an_aim_point_is_the_best_of_every_one_in_every_wind():
    found = scenario("""
board: {width: 24, height: 14, ground: sea}
terrain: [{type: open, outline: "12.5,2.5 19.5,2.5 19.5,9.5 12.5,9.5"}]
drop_methods: {pod: {each: unit, distance: d3, directions: 4}}
units: [{id: a, size: 2, drop: pod}]
""")
    table = wind_table(found, found.units[0])
    assert len(table) == 48
    # Only from the island's middle do all twelve landings stay dry.
    assert {(each.line.start, each.line.heading, each.score, each.steady) for each in table.values()} == {
        ((16, 6), 0, 2, 2)
    }


def test_a_board_smaller_than_the_jump_and_a_huge_one():
    for width, target in ((3, None), (40_000, Target((30_000, 9), 20))):
        found = scenario(
            f"board: {{width: {width}, height: 18, cell: 100}}\nunits: [{{id: a, kind: paratroops, size: 3}}]"
        )
        best = best_lines(found, found.units[0], target).lines[0]
        assert found.board.holds(best.line.start)
        assert best.score > 1


def test_it_reports_progress_and_can_be_stopped():
    found, shares = scenario(ISLAND), []

    def progress(share):
        shares.append(share)
        if share > 0.5:
            raise Cancelled

    with pytest.raises(Cancelled):
        best_lines(found, replace(found.units[0], size=3), progress=progress)
    assert len(shares) > 10
    assert shares == sorted(shares)
