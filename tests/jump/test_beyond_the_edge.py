"""With `water_goes_on`, a place off the board is deep water if the nearest point of the edge is in deep water."""

import math
from dataclasses import replace

import numpy as np
import pdfplumber
import pytest

from jumpline.assets import example_paths
from jumpline.checks.scenario_checks import find_problems
from jumpline.formats.reading import read_file, read_scenario
from jumpline.formats.writing import scenario_text
from jumpline.model.board import Board
from jumpline.model.entities import JumpLine, Shape, Unit
from jumpline.model.game import UnitInPlay
from jumpline.model.geometry import Polyline
from jumpline.model.ground import Ground, terrain_of
from jumpline.model.played import played
from jumpline.model.rules import Rules, Wind
from jumpline.model.shores import wet_edges
from jumpline.model.view import View
from jumpline.planning.matchup import Matchup
from jumpline.planning.quick_drops import QuickDrops
from jumpline.planning.search import best_lines
from jumpline.progress import unwatched
from jumpline.rules.jump.dice import Outcome
from jumpline.rules.jump.drop import drop_at, verdict
from jumpline.rules.jump.force_odds import force_odds
from jumpline.rules.jump.heat import heat_of
from jumpline.rules.jump.messages import landing_story
from jumpline.rules.jump.methods import method_of, seeded_rolls
from jumpline.rules.jump.odds import container_odds, jump_odds
from jumpline.rules.jump.resolution import resolve, resolve_game
from jumpline.session.views import as_file, view_as
from jumpline.sheets.drop_aids import pack_rules
from jumpline.sheets.pack.contents import Edition, pack_blocks
from literal import literal_ground, literal_odds
from reading_sheets import sentences_in, tables_in
from samples import FAULTS, scenario, view

GROUNDS = ("clear", "rough", "deep", "off")
COAST = """
board: {width: 60, height: 40}
wind: {towards: 270, force: 2}
rules: {water_goes_on: true}
sides: [{id: blue}, {id: red}]
"""
SEA = '{type: sea, outline: "0,0 10,0 10,20 0,20"}'
SQUAD = "{id: able, side: blue, kind: paratroops, size: 1, jump: {start: [5, 9], heading: 180}}"
WEST_COAST = f"{COAST}terrain: [{SEA}]\nunits: [{SQUAD}]\n"


def random_coast(seed, sentries=0):
    """Whole numbers and right angles are common, so that many landings fall exactly on a shore's continuation."""
    luck = np.random.default_rng(seed)

    def angle():
        return float(luck.choice([0, 90, 180, 270, luck.uniform(0, 360)]))

    shapes = [
        Shape(type=type, outline=Polyline(luck.integers(-8, 30, (3, 2))))
        for type in ("sea", "woods", "river", "sea", "road")
    ]
    start = tuple(luck.integers(2, 14, 2).tolist())
    squad = Unit(id="a", side="blue", size=3, jump=JumpLine(start=start, heading=angle()))
    figures = tuple(map(tuple, luck.integers(0, 16, (sentries, 2)).tolist()))
    return View(
        board=Board(width=20, height=16, ground="sea" if seed % 4 == 3 else "open"),
        wind=Wind(towards=angle(), force=seed % 3),
        rules=Rules(water_goes_on=True),
        terrain=tuple(shapes),
        units=(squad, *([Unit(id="b", side="red", figures=figures)] if sentries else [])),
    )


def without_the_rule(content):
    return replace(content, rules=replace(content.rules, water_goes_on=False))


@pytest.mark.parametrize("seed", range(8))
def test_exact_odds_are_the_literal_ones(seed):
    coast = random_coast(seed)
    squad = coast.units[0]
    odds, (men, fit_count) = jump_odds(coast, squad, squad.jump), literal_odds(coast, squad)
    assert odds.men == pytest.approx(np.array(men), abs=1e-12)
    assert odds.fit_count == pytest.approx(fit_count, abs=1e-12)


@pytest.mark.parametrize("seed", range(3))
def test_the_odds_among_sentries_and_of_a_force_drown_the_literal_men(seed):
    coast = random_coast(seed, sentries=2)
    squad = coast.units[0]
    drowned = np.array(literal_odds(coast, squad)[0])[:, Outcome.DROWNED]
    assert jump_odds(coast, squad, squad.jump).men[:, Outcome.DROWNED] == pytest.approx(drowned, abs=1e-12)
    assert force_odds(coast, [(squad, squad.jump)]).expected[Outcome.DROWNED] == pytest.approx(drowned.sum())


@pytest.mark.parametrize("seed", range(4))
def test_a_resolved_man_or_container_and_the_drop_test_meet_the_literal_ground(seed):
    coast = random_coast(seed)
    squad = replace(coast.units[0], containers=2)
    for dice_seed in range(25):
        for man in resolve(coast, [(squad, UnitInPlay(id="a", dice=seeded_rolls(coast, dice_seed, squad)))]):
            assert GROUNDS[man.ground] == literal_ground(coast, *man.at)
            assert drop_at(coast, man.at, "blue").ground == man.ground


@pytest.mark.parametrize("seed", range(3))
def test_the_planners_raster_has_the_literal_ground(seed):
    coast = random_coast(seed, sentries=1)
    quick = QuickDrops(Matchup(coast, coast.units[:1], (None,), posting=False), unwatched)
    grounds, raster = quick.grounds[0][:-1].reshape(quick.raster.shape), quick.raster
    for row in range(0, len(raster.ys), 3):
        for column in range(0, len(raster.xs), 3):
            assert GROUNDS[grounds[row, column]] == literal_ground(coast, raster.xs[column], raster.ys[row])


def test_the_rule_changes_how_strays_end_but_not_the_best_line():
    coast = view(WEST_COAST)
    wet, dry = (best_lines(each, each.units[0]).lines[0] for each in (coast, without_the_rule(coast)))
    assert (wet.line, wet.steady) == (dry.line, pytest.approx(dry.steady))


def test_the_heat_map_marks_the_drowned_beyond_the_edge():
    coast = view(WEST_COAST)
    squad = coast.units[0]
    heat = heat_of(jump_odds(coast, squad, squad.jump))
    assert set(heat.dangers) == {Outcome.DROWNED}
    assert heat.dangers[Outcome.DROWNED][:, 0].min() < -10


def ring_of_ten(start, radius=0, terrain=SEA, more=""):
    """One man, who lands 10 m from the start in any direction."""
    methods = f"drop_methods: {{ring: {{distance: 10, radius: {radius}{more}}}}}\n"
    pod = f"{{id: pod, side: blue, size: 1, drop: ring, jump: {{start: {list(start)}, heading: 0}}}}"
    return view(f"{COAST}{methods}terrain: [{terrain}]\nunits: [{pod}]")


def share_beyond(distance):
    """The share of that ring which lies beyond a line so far from its centre."""
    return math.acos(distance / 10) / math.pi


@pytest.mark.parametrize(
    ("start", "radius", "terrain", "drowned"),
    [
        ((-20, 23), 0, SEA, share_beyond(3)),
        ((-20, 23), 2, SEA, share_beyond(3)),
        ((13, -20), 0, SEA, share_beyond(3)),
        ((80, 13), 0, '{type: sea, outline: "50,-5 70,-5 70,20 50,0"}', share_beyond(3)),
        ((27, 60), 0, '{type: sea, outline: "0,30 20,30 20,40 0,40"}', share_beyond(7)),
        ((-20, 3), 0, '{type: sea, outline: "0,0 9,3 3,9"}', share_beyond(3)),  # only the corner is wet
        ((-20, 17), 0, SEA + ', {type: sand, outline: "-5,10 0,10 0,30 -5,30"}', share_beyond(7)),
        ((8.7, 20), 2, '{type: sea, outline: "0,0 1,0 1,40 0,40"}', None),
    ],
)
def test_a_ring_is_shared_out_exactly_at_a_shore_that_goes_on(start, radius, terrain, drowned):
    if drowned is None:  # it touches the water from x = 3, overhangs from 2, and has its centre in the water from 1
        drowned = share_beyond(5.7) - share_beyond(6.7) + share_beyond(7.7)
    ring = ring_of_ten(start, radius, terrain)
    [pod] = ring.units
    assert jump_odds(ring, pod, pod.jump).men[0, Outcome.DROWNED] == pytest.approx(drowned, abs=1e-6)


def test_a_container_that_would_be_found_off_the_board_is_lost_at_sea():
    ring = ring_of_ten((-20, 23), more=", outcomes: {off_board: unhurt}")
    pod = replace(ring.units[0], containers=1)
    assert container_odds(ring, pod, pod.jump) == pytest.approx([1 - share_beyond(3)], abs=1e-6)


@pytest.mark.parametrize(
    ("at", "ground"),
    [((1, 10), "deep"), ((-30, -30), "deep"), ((1, 21), "off"), ((-3, 21), "off"), ((3, 21), "deep")],
)
def test_a_disc_that_overhangs_is_judged_by_its_centre(at, ground):
    assert GROUNDS[drop_at(ring_of_ten((0, 0), 2), at, "blue", drop="ring").ground] == ground


def test_a_disc_is_told_why_it_is_in_the_water():
    ring = ring_of_ten((1, 10), 2, more=", on_target: 1")
    [man] = resolve(ring, [(ring.units[0], UnitInPlay(id="pod", dice=seeded_rolls(ring, 1, ring.units[0])))])
    assert "It is not wholly on the board, and its centre is in deep water. Drowned." in landing_story(ring, man)


@pytest.mark.parametrize(("radius", "where"), [(2, "with its centre in deep water"), (0, "in deep water")])
def test_the_printed_table_drowns_before_it_loses(radius, where):
    ring = ring_of_ten((1, 10), radius)
    [rows] = tables_in(list(pack_rules(method_of(ring, ring.units[0]), ring.units)))
    assert rows[1:3] == [[f"Off the board, {where}", "Drowned"], ["Off the board", "Lost"]]
    dry = replace(ring, rules=Rules())
    [rows] = tables_in(list(pack_rules(method_of(dry, dry.units[0]), dry.units)))
    assert rows[1] == ["Off the board", "Lost"]


def test_the_drop_test_names_the_water():
    coast = view(WEST_COAST)
    assert verdict(coast, drop_at(coast, (-9, 5), "blue")) == ("Drowns", "Sea or lake, deep water beyond the edge.")
    assert verdict(coast, drop_at(coast, (-9, 25), "blue"))[0] == "Off the board"


def test_the_man_blown_farthest_out_to_sea_drowns_only_with_the_rule(cli, tmp_path):
    def outcomes(path):
        result = cli("jump", path, "--unit", "assault", "--wind", "270", "--dice", "1,9,8 1,2,3 2,2,2", "--json")
        return [man["outcome"] for man in result.json["men"]]

    text = (FAULTS / "sea-edge.yaml").read_text("utf-8")
    (path := tmp_path / "sea.yaml").write_text(text.replace("\nrules:", "\nrules:\n  water_goes_on: true"), "utf-8")
    assert outcomes(FAULTS / "sea-edge.yaml") == ["returning", "drowned", "drowned"]
    assert outcomes(path) == ["drowned"] * 3
    assert "water_goes_on" in cli("check", FAULTS / "sea-edge.yaml").err
    assert "water_goes_on" not in cli("check", path).err


@pytest.mark.parametrize(
    ("terrain", "outcome", "story"),
    [
        (SEA, Outcome.DROWNED, "Sea or lake, deep water beyond the edge. He drowns."),
        (
            f"{SEA[:-1]}, side: red, secret: true}}",
            Outcome.DROWNED,
            "Sea or lake, deep water beyond the edge. He drowns.",
        ),
        (
            SEA + ', {type: bridge, outline: "0,8 9,8 9,12 0,12", side: red, secret: true}',
            Outcome.RETURNING,
            "Off the board. He is unhurt, and comes back on turn 3.",
        ),
    ],
)
def test_a_side_and_its_own_file_tell_the_true_result_whatever_is_secret_at_the_edge(terrain, outcome, story):
    game = "game: {turn: 1, stage: jump, side: blue, wind: 270, units: [{id: able, dice: '1,9,8'}]}"
    full = scenario(f"{COAST}terrain: [{terrain}]\nunits: [{SQUAD}]\n{game}")
    text, _kept = scenario_text(as_file(view_as(full, "blue")))
    assert "bridge" not in text
    for seen in (view_as(full, None), view_as(full, "blue"), view_as(read_scenario(text).scenario, "blue")):
        [man] = resolve_game(played(seen))
        assert man.outcome == outcome
        assert landing_story(seen, man).endswith(story)


@pytest.mark.parametrize(("rule", "noted", "ground"), [("false", "deep_water", "off"), ("true", "clear", "off")])
def test_a_note_cannot_put_a_stray_on_ground_that_is_not_there(rule, noted, ground):
    coast = view(f"{COAST.replace('true', rule)}units: [{SQUAD}]")
    landings = scenario(
        f"game: {{turn: 1, units: [{{id: able, landings: [{{man: 1, ground: {noted}}}]}}]}}\n"
        f"sides: [{{id: blue}}]\nunits: [{SQUAD}]"
    ).game.units[0]
    [man] = resolve(coast, [(coast.units[0], replace(landings, dice=((1, 9, 8),)))])
    assert GROUNDS[man.ground] == ground


def test_the_wet_stretches_of_the_edge_are_found_under_what_covers_them():
    coast = view(f'{COAST}terrain: [{SEA}, {{type: bridge, path: "-2,9 12,9", width: 2}}]')
    assert [tuple(np.round((*each.start, *each.end), 4)) for each in wet_edges(terrain_of(coast))] == [
        (0, 0, 10, 0),
        (0, 0, 0, 8),
        (0, 10, 0, 20),
    ]


@pytest.mark.parametrize(
    ("text", "suggested"),
    [
        (WEST_COAST, True),
        (f"{COAST}terrain: [{SEA}]", False),
        (f'{COAST}terrain: [{{type: sea, outline: "1,1 9,1 9,9"}}]\nunits: [{SQUAD}]', False),
        (f"{WEST_COAST}game: {{turn: 1, stage: jump, side: blue, units: [{{id: able, dice: '1,9,8'}}]}}", False),
    ],
)
def test_check_suggests_it_for_a_jump_by_the_sea_until_men_have_landed(text, suggested):
    assert any("water_goes_on" in each.message for each in find_problems(without_the_rule(view(text)))) == suggested


def test_a_reinforcement_waiting_beyond_a_coast_is_only_off_the_board():
    coast = view(f"{COAST}terrain: [{SEA}]\nunits: [{{id: boats, side: red, at: [-5, 5], arrives: 3}}]")
    assert terrain_of(coast).ground_at((-5, 5)) == Ground.DEEP_WATER
    assert [(each.severity, each.message) for each in find_problems(coast)] == [
        ("warning", "boats: It stands off the board.")
    ]


def test_only_a_file_that_has_the_rule_needs_format_3():
    coast = scenario(WEST_COAST)
    assert read_scenario(scenario_text(coast)[0]).scenario.format == 3
    text, _kept = scenario_text(without_the_rule(coast))
    assert text.startswith("format: 1")
    assert "water_goes_on" not in text


def test_every_example_has_it():
    assert {read_file(path).scenario.rules.water_goes_on for path in example_paths()} == {True}


def test_each_sides_pack_states_it():
    def rules_of(seen):
        return " ".join(sentences_in(list(pack_blocks(Edition(seen), ("rules",)))))

    assert "Deep water goes on beyond the board." in rules_of(view(WEST_COAST, "red"))
    assert "beyond the board" not in rules_of(without_the_rule(view(WEST_COAST)))


@pytest.mark.usefixtures("qapp")
@pytest.mark.parametrize("drop", ["", "drop: glider, "])
def test_the_printed_procedure_states_it(cli, tmp_path, drop):
    (path := tmp_path / "coast.yaml").write_text(WEST_COAST.replace("size: 1", f"{drop}size: 1"))
    assert cli("template", path, "--kind", "jump", "-o", tmp_path / "aids.pdf").status == 0
    with pdfplumber.open(tmp_path / "aids.pdf") as pdf:
        text = " ".join(" ".join(page.extract_text() for page in pdf.pages).split())
    assert "Deep water goes on beyond the board." in text
    assert ("with its centre in deep water" in text) == bool(drop)
