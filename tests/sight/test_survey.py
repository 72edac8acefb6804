"""The designer's figures and the covered approach, on maps whose answers can be worked by hand."""

import math
from dataclasses import replace
from itertools import combinations, pairwise

import numpy as np
import pytest
import shapely

from jumpline.model.ground import terrain_of
from jumpline.model.transform import Transform
from jumpline.model.viewpoint import Viewpoint
from jumpline.planning.covered_approach import Approaches, usual_attacker
from jumpline.planning.fire_lanes import LANES, longest_lanes
from jumpline.planning.sight_findings import approach_text, findings_of
from jumpline.planning.sight_survey import survey_sight
from jumpline.problems import InputError
from jumpline.progress import Cancelled
from jumpline.rules.sight.lines import blocks_from, judge_line
from jumpline.rules.sight.viewpoints import shade_at
from jumpline.session.views import view_as
from literal_sight import random_map_data, scenario_of
from other_secrets import with_other_secrets
from samples import MILL, scenario, view

SIDES = "sides: [{id: blue, name: Blue}, {id: red, name: Red}]\n"


def box(west, north, east, south):
    return f'outline: "{west},{north} {east},{north} {east},{south} {west},{south}"'


def terrain(*shapes):
    return "terrain:\n" + "".join(f"  - {{type: {kind}, {where}}}\n" for kind, where in shapes)


ZONES = f"""{SIDES}zones:
  - {{id: west, name: West, side: blue, {box(0, 0, 20, 120)}}}
  - {{id: east, name: East, side: red, {box(160, 0, 180, 120)}}}
"""
WALLED = ZONES + terrain(("building", box(60, 0, 70, 120)))


def flipped(design, scale):
    by = Transform(about=(90, 60), scale=scale)
    for name in ("terrain", "zones", "objectives", "units"):
        design = design.with_list(name, (each.transformed(by) for each in getattr(design, name)))
    return design, by


def words(seen):
    return [each.text for _heading, findings in findings_of(seen, survey_sight(seen)) for each in findings]


def overlookers(survey):
    return {objective.id: [each.watcher.id for each in found] for objective, found in survey.overlookers}


def test_a_block_across_the_table_parts_it_between_the_zones():
    seen = view(WALLED + "objectives: [{id: near, at: [40, 60]}, {id: far, at: [100, 60]}, {id: in, at: [65, 60]}]")
    survey = survey_sight(seen)
    # Each sees 2 m into the block.
    assert [each.shade.share for each in survey.outlooks] == pytest.approx([62 / 180, 112 / 180], abs=0.01)
    assert [(each.side.id, each.zone.id, each.share, each.line) for each in survey.sightings] == [
        ("blue", "east", 0, None),
        ("red", "west", 0, None),
    ]
    assert overlookers(survey) == {"near": ["west"], "far": ["east"], "in": []}


def test_an_objective_with_a_radius_is_overlooked_at_its_edge():
    assert overlookers(survey_sight(view(WALLED + "objectives: [{id: keep, at: [66, 60], radius: 5}]"))) == {
        "keep": ["west", "east"]
    }


def test_the_share_of_a_zone_that_is_seen_has_an_exact_line_as_witness():
    seen = view(ZONES + "rules: {sight_range: 145}")
    for sighting in survey_sight(seen).sightings:
        assert sighting.share == pytest.approx(5 / 20, abs=0.02)
        assert judge_line(seen, *sighting.line).seen
        assert sighting.zone.geometry.intersects(shapely.Point(sighting.line.end))


def test_a_zone_sees_all_of_itself_even_in_a_wood():
    blue, _red = survey_sight(view(ZONES + terrain(("building", box(0, 0, 180, 120))) + "rules: {lookout: 0}")).outlooks
    assert blue.shade.share == pytest.approx(20 / 180, abs=0.005)


def test_what_is_kept_between_edits_follows_the_rules_and_the_zones():
    seen = view(ZONES)
    at_night = replace(seen, rules=replace(seen.rules, sight_range=40))
    moved = at_night.with_list("zones", (zone.moved((50, 0)) for zone in seen.zones[:1]))
    surveys = [survey_sight(each) for each in (seen, at_night, moved)]
    assert [each.outlooks[0].shade.share for each in surveys] == pytest.approx([1, 60 / 180, 100 / 180], abs=0.01)
    assert [each.lanes[0].length for each in surveys] == pytest.approx([213, 40, 40], abs=1)
    assert surveys[2].lanes is surveys[1].lanes
    assert findings_of(at_night, surveys[1])[-1][1][-1].text == "Nobody sees farther than 40 cm."


def test_a_glimpse_that_the_shade_misses_is_still_told():
    assert "East: only a sliver is in sight of Blue." in words(view(ZONES + "rules: {sight_range: 140.01}"))


def test_a_side_with_no_zone_looks_from_its_units_and_a_hill_sees_over_a_hedge():
    seen = view(
        SIDES
        + terrain(("hedge", box(88, 0, 92, 120)), ("hill", box(60, 50, 80, 70)))
        + "objectives: [{id: farm, name: Farm, at: [170, 60]}]\n"
        + "units: [{id: low, side: blue, at: [70, 10]}, {id: high, name: High, side: blue, at: [79, 60]}]"
    )
    said = words(seen)
    assert said[0].endswith("of the table, from its placed units, as it has no zone.")
    assert said[1:4] == [
        "Red: no zone and no placed unit to look from.",
        "There are no zones yet.",
        "Farm is seen by:\n• Blue: High",
    ]


def test_an_empty_table_says_what_is_missing_and_its_lanes_are_the_diagonals():
    said = words(view(""))
    assert [text.split(" yet")[0] for text in said[:3]] == [
        f"There are no {what}" for what in ("sides", "zones", "objectives")
    ]
    assert {text[3:] for text in said[3:5]} == {
        "213 cm, from north-west to south-east",
        "213 cm, from south-west to north-east",
    }


def test_the_longest_lane_may_be_a_narrow_road_through_a_wood():
    lanes = longest_lanes(view(terrain(("woods", box(0, 0, 180, 120)), ("road", 'path: "7,13 171,94", width: 1'))))
    assert lanes[0].length == pytest.approx(math.hypot(164, 81), rel=0.03)
    assert lanes[1].length < 60


def test_a_lane_begins_and_ends_on_land():
    assert longest_lanes(view(terrain(("sea", box(0, 0, 180, 120))))) == []
    lane = longest_lanes(view(terrain(("sea", box(90, 0, 180, 120)))))[0]
    assert lane.length == pytest.approx(150, rel=0.03)


@pytest.mark.parametrize("seed", range(4))
def test_lanes_are_clear_and_different_and_no_random_line_is_much_longer(seed):
    design = scenario_of(random_map_data(seed))
    lanes = longest_lanes(design)
    assert len(lanes) == LANES
    assert all(judge_line(design, *lane).seen for lane in lanes)
    for one, other in combinations(map(shapely.LineString, lanes), 2):
        assert one.hausdorff_distance(other) > 0.15 * min(one.length, other.length)
    points = np.random.default_rng(seed).uniform((2, 2), (178, 118), (60, 2))
    clear = (np.hypot(*(points[blocks_from(design, tuple(eye), points) == 0] - eye).T).max() for eye in points)
    assert lanes[0].length > 0.97 * max(clear)


@pytest.mark.parametrize("scale", [(-1, 1), (1, -1)])
def test_flipping_the_table_changes_no_figure(scale):
    design = scenario(
        ZONES
        + terrain(("woods", box(40, 0, 70, 80)), ("building", box(100, 60, 110, 120)), ("hill", box(125, 10, 150, 40)))
        + "objectives: [{id: farm, at: [85, 20]}, {id: mill, at: [115, 100]}]"
    )
    views = view_as(design, None), view_as(flipped(design, scale)[0], None)
    one, other = map(survey_sight, views)
    assert overlookers(one) == overlookers(other) == {"farm": ["east"], "mill": ["east"]}
    for figures in (
        lambda s: [each.shade.share for each in s.outlooks],
        lambda s: [each.share for each in s.sightings],
    ):
        assert figures(one) == pytest.approx(figures(other), abs=0.02)
    assert one.lanes[0].length == pytest.approx(other.lanes[0].length, rel=0.02)
    starts = (30, 60), flipped(design, scale)[1].point((30, 60))
    there, back = (ways(seen, 1).from_spot(start).covered for seen, start in zip(views, starts, strict=True))
    assert (there.length, there.seen) == pytest.approx((back.length, back.seen), abs=3)


def test_a_survey_can_be_stopped_at_any_stage():
    shares = []
    survey_sight(view(MILL), shares.append)
    assert shares == sorted(shares)
    assert shares[-1] > 0.9

    def stop(_share):
        raise Cancelled

    with pytest.raises(Cancelled):
        survey_sight(view(MILL), stop)


def ways(seen, objective=0):
    return Approaches(seen, seen.objectives[objective], seen.sides[0])


GOAL = SIDES + "objectives: [{id: farm, name: Farm, at: [150, 60]}]\n"
SENTRY = GOAL + "units: [{id: sentry, side: red, at: [90, 60]}]\n"


def test_the_covered_way_goes_round_what_a_sentry_sees():
    seen = view(SENTRY + "rules: {sight_range: 30}")
    approaches = ways(seen)
    covered, direct = approach = approaches.from_spot((30, 60))
    assert direct.points == [(30, 60), (150, 60)]
    assert (direct.length, direct.seen) == pytest.approx((120, 60), abs=1)
    two_tangents_and_an_arc = 2 * math.sqrt(60**2 - 30**2) + 30 * math.pi / 3
    assert covered.length == pytest.approx(two_tangents_and_an_arc, rel=0.03)
    assert shapely.LineString(covered.points).distance(shapely.Point(90, 60)) > 30
    assert "all of it unseen.\nDirect way: 120\N{NO-BREAK SPACE}cm, and the enemy sees " in approach_text(
        seen.board, approaches, approach
    )


def test_where_all_is_seen_the_way_keeps_to_cover():
    covered, direct = ways(view(SENTRY + terrain(("sunken_road", 'path: "30,70 150,70", width: 4')))).from_spot(
        (30, 60)
    )
    assert (direct.seen, direct.seen_in_cover) == pytest.approx((120, 0))
    assert covered.seen == pytest.approx(covered.length)
    assert covered.seen_in_cover > 105


def test_with_nothing_to_gain_the_way_is_straight_and_ends_at_the_objectives_edge():
    seen = view(SENTRY.replace("[150, 60]", "[150, 60], radius: 20"))
    approaches = ways(seen)
    approach = approaches.from_spot((30, 17))
    assert len(approach.covered.points) == 2
    assert approach.covered.length == pytest.approx(math.hypot(120, 43) - 20, abs=1.5)
    assert approach_text(seen.board, approaches, approach).endswith("The direct way is as good.")


RIVER = "river", 'path: "80,0 100,120", width: 0.3'


@pytest.mark.parametrize("grid", ["square", "hex_flat"])
def test_a_thin_river_is_crossed_only_at_its_narrow_bridge(grid):
    board = f"board: {{width: 180, height: 120, cell: 10, grid: {grid}}}\n"
    seen = view(board + GOAL + terrain(RIVER, ("bridge", 'path: "80,12 84,12", width: 0.4')))
    approaches = ways(seen)
    approach = approaches.from_spot((30, 60))
    for way in approach:
        assert way.length == pytest.approx(math.hypot(52, 48) + math.hypot(68, 48), rel=0.02)
        x, y = np.vstack([np.linspace(*leg, 3000) for leg in pairwise(way.points)]).T
        assert terrain_of(seen).passable[terrain_of(seen).layers_at(x, y)].all()
    assert approach_text(seen.board, approaches, approach).startswith("No enemy has a known zone or position")


def test_a_spot_with_no_way_says_why():
    approaches = ways(view(GOAL + terrain(RIVER)))
    for spot, why in (
        ((30, 60), "no way on foot"),
        ((90, 60), "Nobody can"),
        ((-1, 5), "off the"),
        ((150, 60), "already"),
    ):
        with pytest.raises(InputError, match=why):
            approaches.from_spot(spot)


def test_an_objective_in_a_lake_is_reached_at_the_nearest_shore():
    covered, _direct = ways(view(GOAL + terrain(("sea", box(140, 20, 180, 100))))).from_spot((30, 60))
    assert covered.length == pytest.approx(110, abs=1.5)


def test_the_usual_attacker_is_the_viewer_or_else_the_farther_side():
    text = ZONES + "objectives: [{id: farm, at: [30, 60]}]"
    attackers = [usual_attacker(seen, seen.objectives[0]).id for seen in (view(text), view(text, "blue"))]
    assert attackers == ["red", "blue"]


def test_secrets_change_nothing_that_a_side_is_shown():
    design = scenario(MILL.replace("{difficulty: 0}", "{difficulty: 0, visibility: 0}"))
    twins = design, with_other_secrets(design, "blue")

    def shown(full, side):
        seen = view_as(full, side)
        return words(seen), survey_sight(seen).lanes, ways(seen).from_spot((20, 20))

    assert shown(twins[0], "blue") == shown(twins[1], "blue")
    assert words(view_as(twins[0], None)) != words(view_as(twins[1], None))


@pytest.mark.parametrize(("arrives", "watches"), [(1, True), (3, False)])
def test_a_unit_that_arrives_later_overlooks_nothing(arrives, watches):
    seen = view(
        f"{SIDES}objectives: [{{id: farm, at: [90, 60]}}]\n"
        f"units: [{{id: guard, side: red, at: [100, 60], arrives: {arrives}}}]"
    )
    survey = survey_sight(seen)
    assert bool(survey.overlookers[0][1]) == bool(survey.outlooks[1].eyes) == watches
    assert bool(Approaches(seen, seen.objectives[0], seen.sides[0]).from_spot((10, 60)).covered.seen) == watches


def test_the_survey_the_approach_and_a_pin_have_one_shade():
    woods = terrain(("woods", box(0, 0, 30, 60)), ("building", box(100, 60, 110, 80)))
    seen = view(ZONES + woods + "rules: {lookout: 0}\nobjectives: [{id: farm, at: [90, 20]}]")
    blue, red = survey_sight(seen).outlooks
    assert np.array_equal(blue.shade.seen, shade_at(seen, Viewpoint(zone="west")).seen)
    assert np.array_equal(red.shade.seen, ways(seen).shade.seen)
