import math
from dataclasses import replace

import numpy as np
import pytest
import shapely

from jumpline.model.board import Board
from jumpline.model.entities import JumpLine, Shape, Unit
from jumpline.model.geometry import Polyline
from jumpline.model.rules import Rules, Wind
from jumpline.model.scenario import Scenario
from jumpline.rules.jump.dice import ALL_DICE, Outcome, roll_kind
from jumpline.rules.jump.heat import heat_of
from jumpline.rules.jump.odds import jump_odds
from jumpline.rules.jump.unseen_enemy import Spread, crowds_of, risk_among
from jumpline.session.views import view_as
from literal import literal_odds
from samples import MILL, scenario


def random_jump(seed, sentries=0):
    """Whole numbers and right angles are common, so that many landings fall exactly on borders."""
    random = np.random.default_rng(seed)

    def angle():
        return float(random.choice([0, 90, 180, 270, random.uniform(0, 360)]))

    shapes = [
        Shape(
            type=str(random.choice(["woods", "river", "cliff", "road"])),
            outline=Polyline(random.integers(0, 50, (4, 2))),
        )
        for _n in range(5)
    ]
    start = tuple(random.integers(10, 35, 2).tolist())
    squad = Unit(id="a", side="blue", size=int(random.integers(2, 5)), jump=JumpLine(start=start, heading=angle()))
    figures = tuple(map(tuple, (start + random.integers(-9, 10, (sentries, 2))).tolist()))
    return Scenario(
        board=Board(width=50, height=40),
        wind=Wind(towards=angle(), force=seed % (2 if sentries else 4)),
        rules=Rules(wounds_to_kill=int(random.integers(1, 6)), wind_3=(1.5, 1), capture_radius=9),
        terrain=tuple(shapes),
        units=(squad, *([Unit(id="b", side="red", figures=figures)] if sentries else [])),
    )


def odds_of(found, **options):
    return jump_odds(found, found.units[0], found.units[0].jump, **options)


def test_the_published_counts_of_the_1000_rolls():
    kinds = [roll_kind(dice) for dice in ALL_DICE]
    assert [kinds.count(kind) for kind in ("critical", "success", "failure", "fumble")] == [6, 642, 348, 4]


@pytest.mark.parametrize("seed", range(12))
def test_exact_odds_agree_with_a_literal_reading(seed):
    found = random_jump(seed)
    odds, (men, fit_count) = odds_of(found), literal_odds(found, found.units[0])
    assert odds.exact
    assert odds.men == pytest.approx(np.array(men), abs=1e-12)
    assert odds.fit_count == pytest.approx(fit_count, abs=1e-12)


@pytest.mark.parametrize("seed", range(5))
def test_with_sentries_only_what_depends_on_their_leaving_is_simulated(seed):
    found = random_jump(seed, sentries=3)
    odds, (men, fit_count) = odds_of(found), literal_odds(found, found.units[0])
    men, certain = np.array(men), [Outcome.KILLED, Outcome.DROWNED, Outcome.RETURNING, Outcome.LOST]
    assert odds.simulated
    assert not odds.exact
    assert odds.men[0] == pytest.approx(men[0], abs=1e-12)
    assert odds.men[:, certain] == pytest.approx(men[:, certain], abs=1e-12)
    assert odds.men == pytest.approx(men, abs=0.002)
    assert odds.fit_count == pytest.approx(fit_count, abs=0.002)
    assert (odds_of(found).men == odds.men).all(), "it is seeded"


def test_an_unrolled_wind_averages_the_twelve_directions():
    found = random_jump(1)
    each = [odds_of(replace(found, wind=Wind(towards=30 * hour, force=1))).men for hour in range(12)]
    odds = odds_of(replace(found, wind=Wind(towards="random", force=1)))
    assert odds.averaged
    assert odds.men == pytest.approx(np.mean(each, axis=0))


def test_the_share_of_an_area_near_a_point_is_exact():
    area = shapely.Polygon([(0, 0), (30, 2), (14, 12), (28, 30), (0, 25)], [[(5, 5), (9, 5), (9, 11)]])
    points = np.vstack(
        [np.random.default_rng(0).uniform(-8, 36, (150, 2)), [(0, 0), (0, 10), (14, 12), (7, 5), (-5, 10)]]
    )
    expected = (
        shapely.area(shapely.intersection(shapely.buffer(shapely.points(points), 5, quad_segs=512), area)) / area.area
    )
    assert Spread(area, 5).share_near(*points.T) == pytest.approx(expected, abs=1e-6)


def test_an_unseen_enemy_is_spread_over_the_passable_part_of_its_zone():
    found = scenario("""
terrain: [{type: sea, outline: "0,0 50,0 50,120 0,120"}]
zones: [{id: z, outline: "0,0 100,0 100,40 0,40"}]
units: [{id: a, size: 6, zone: z}, {id: b, size: 2}]
""")
    disc = math.pi * 25
    expected = [1 - (1 - disc / 2000) ** 6 * (1 - disc / 15600) ** 2, 1 - (1 - disc / 15600) ** 2]
    assert risk_among(crowds_of(found, "nobody", 1, 5), np.array([75.0, 150]), np.array([20.0, 80])) == pytest.approx(
        expected
    )


def test_moving_hidden_figures_changes_nothing_that_a_side_sees():
    line = JumpLine(start=(105, 50), heading=90)
    views = [
        view_as(scenario(text), "blue")
        for text in (MILL, MILL.replace("[112, 58]", "[130, 52]").replace("[150, 40]", "[125, 50]"))
    ]
    first, second = (jump_odds(view, view.units[0], line) for view in views)
    assert first.estimated
    assert first.expected[Outcome.CAPTURED] > 0.1
    assert (first.men == second.men).all()


def test_the_outlines_hold_the_shares_that_they_claim():
    odds = odds_of(scenario(MILL.replace("heading: 90", "heading: 20")))
    for share, lines in zip((0.5, 0.9), heat_of(odds).outlines, strict=True):
        inside = sum(shapely.contains_xy(shapely.Polygon(line), odds.x, odds.y).astype(int) for line in lines) % 2 == 1
        assert odds.landings[inside].sum() / 10 == pytest.approx(share, abs=0.03)
