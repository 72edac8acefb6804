"""Drop methods, held to the published figures and to a literal sampler."""

import math
import random
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest
import shapely

from jumpline.formats.reading import read_scenario
from jumpline.model.board import Board
from jumpline.model.dice_sums import DiceSum
from jumpline.model.drop_methods import OUTCOME_KEYS, DropMethod, Outcomes
from jumpline.model.entities import JumpLine, Shape, Unit
from jumpline.model.game import UnitInPlay
from jumpline.model.geometry import Polyline
from jumpline.model.rules import Rules, Wind
from jumpline.model.view import View
from jumpline.planning.search import best_lines
from jumpline.problems import InputError
from jumpline.rules.jump.force_odds import force_odds
from jumpline.rules.jump.methods import seeded_rolls
from jumpline.rules.jump.odds import container_odds, jump_odds
from jumpline.rules.jump.resolution import resolve
from jumpline.rules.jump.target import Target
from samples import EXAMPLES

SCATTER = (EXAMPLES / "scatter.yaml").read_text()


def test_scatter_die_and_2d6_gives_the_published_figures():
    pod = Unit(id="pod", size=1, drop="scatter_2d6", jump=JumpLine(start=(90, 60), heading=0))
    view = View(board=Board(width=180, height=120), units=(pod,))
    targets = [Target((90, 60), 2.54 * inches) for inches in (0, *range(2, 13))]
    found = [100 * jump_odds(view, pod, pod.jump, target=each).score(each) for each in targets]
    assert found == pytest.approx([33.3, 35.2, 38.9, 44.4, 51.9, 61.1, 72.2, 81.5, 88.9, 94.5, 98.2, 100], abs=0.1)


@pytest.mark.parametrize("radius", [0, 2])
def test_a_ring_is_shared_out_exactly_even_where_it_only_touches(radius):
    method = DropMethod(id="m", distance=DiceSum.parse("10"), radius=radius)
    sea = Shape(type="sea", outline=Polyline([(55 + radius, 0), (100, 0), (100, 100), (55 + radius, 100)]))
    wood = Shape(type="woods", outline=Polyline([(0, 60 + radius), (50, 60 + radius), (50, 100), (0, 100)]))
    pod = Unit(id="pod", size=1, drop="m", jump=JumpLine(start=(50, 50), heading=0))
    view = View(board=Board(width=100, height=100), terrain=(sea, wood), drop_methods=(method,))
    assert jump_odds(view, pod, pod.jump).men[0] == pytest.approx([2 / 3, 0, 0, 1 / 3, 0, 0, 0], abs=1e-9)


def random_board(seed):
    luck = random.Random(seed)

    def point():
        return round(luck.uniform(0, 70), 1), round(luck.uniform(0, 60), 1)

    def shape(type):
        if luck.random() < 0.4:
            return Shape(type=type, path=Polyline([point(), point(), point()]), width=luck.uniform(1, 5))
        return Shape(type=type, outline=Polyline([point(), point(), point()]))

    method = DropMethod(
        id="m",
        each=("man", "unit")[seed % 2],
        spacing=(0, 4)[seed // 2 % 2],
        radius=(0, 1.5)[seed // 4 % 2],
        directions=None if seed < 8 else 5,
        on_target=Fraction(1, 4),
        distance=DiceSum.parse("2*d6+d10-5"),
        downwind=(0, 3, 0, 0),
        enemy_within=4,
        outcomes=Outcomes(rough=("killed", "wounded", "unhurt"), enemy=("captured", "captured", "wounded", "unhurt")),
    )
    squad = Unit(id="s", side="a", size=3, drop="m", jump=JumpLine(start=(30.3, 25.1), heading=luck.uniform(0, 360)))
    return View(
        board=Board(width=70, height=60, ground=("open", "open", "marsh")[seed % 3]),
        wind=Wind(towards=luck.uniform(0, 360), force=1),
        terrain=tuple(map(shape, ["woods", "river", "open", "sea", "road", "woods"])),
        drop_methods=(method,),
        units=(squad, Unit(id="e", side="b", figures=(point(), point(), (36, 30)))),
    )


def literal_drops(view, drops):
    """By man and drop: the outcome, and where he lands."""
    method, line, luck = view.drop_methods[0], view.units[0].jump, np.random.default_rng(7)
    layers = [(shapely.box(0, 0, 70, 60), view.board.ground), *((each.geometry, each.type) for each in view.terrain)]
    showing = [
        (area - shapely.union_all([each for each, _type in layers[n + 1 :]]), type)
        for n, (area, type) in enumerate(layers)
    ]
    deep, rough = (
        shapely.union_all([area for area, type in showing if type in types])
        for types in (("river", "sea"), ("woods", "marsh"))
    )
    for man in range(3):
        if method.each == "man" or not man:
            far = (2 * luck.integers(1, 7, drops) + luck.integers(1, 11, drops) - 5).clip(0) * (
                luck.random(drops) >= 0.25
            )
            way = luck.integers(5, size=drops) * 72 if method.directions else luck.uniform(0, 360, drops)
            dice = {faces: luck.integers(faces, size=drops) for faces in (1, 3, 4)}
        moves = ((man * method.spacing, line.heading), (far, way), (3, view.wind.towards))
        x = line.start[0] + sum(length * np.sin(np.radians(heading)) for length, heading in moves)
        y = line.start[1] - sum(length * np.cos(np.radians(heading)) for length, heading in moves)
        points, radius = shapely.points(x, y), method.radius
        overhangs = (np.minimum(x, y) < radius) | (x > 70 - radius) | (y > 60 - radius)
        at_sea = view.rules.water_goes_on & shapely.dwithin(deep, shapely.points(x.clip(0, 70), y.clip(0, 60)), 1e-6)
        fits = {
            "off_board": overhangs & ~at_sea,
            "deep_water": overhangs | (shapely.distance(deep, points) <= radius),
            "enemy": shapely.distance(shapely.MultiPoint(view.units[1].figures), points) < radius + 4,
            "rough": shapely.distance(rough, points) <= radius,
            "clear": np.ones(drops, bool),
        }
        rows = [np.array([OUTCOME_KEYS.index(each) for each in getattr(method.outcomes, key)]) for key in fits]
        yield np.select(list(fits.values()), [row[dice[len(row)]] for row in rows]), x, y


def by_the_sea(view):
    """The board with a bay and a jetty in its north-west corner, where the squad now aims."""
    bay = Shape(type="sea", outline=Polyline([(-3, -3), (14, -3), (9, 6), (0, 11)]))
    jetty = Shape(type="road", path=Polyline([(0, 4), (12, 7)]), width=2)
    squad, enemy = view.units
    units = (replace(squad, jump=replace(squad.jump, start=(5.3, 6.1))), enemy)
    return replace(view, terrain=(*view.terrain, bay, jetty), units=units, rules=Rules(water_goes_on=True))


@pytest.mark.parametrize("water_goes_on", [False, True])
@pytest.mark.parametrize("seed", range(12))
def test_odds_agree_with_a_literal_sampler(seed, water_goes_on):
    view, drops, target = random_board(seed), 20_000, Target((40, 30), 12)
    view = by_the_sea(view) if water_goes_on else view
    squad, noise = view.units[0], 4.5 * math.sqrt(0.25 / drops)
    outcomes, x, y = np.array(list(literal_drops(view, drops))).transpose(1, 0, 2)
    odds, near = jump_odds(view, squad, squad.jump), force_odds(view, [(squad, squad.jump)], [[target]])
    assert odds.exact
    assert odds.men.sum(axis=1) == pytest.approx(1)
    assert odds.men == pytest.approx(
        np.array([np.bincount(each.astype(int), minlength=7) for each in outcomes]) / drops, abs=noise
    )
    for found, counts in ((odds.fit_count, True), (near.counts[0], np.hypot(x - 40, y - 30) <= 12)):
        assert found == pytest.approx(
            np.bincount(((outcomes <= 1) & counts).sum(axis=0), minlength=4) / drops, abs=noise
        )
    assert near.scores[0] == pytest.approx(jump_odds(view, squad, squad.jump, target=target).score(target))


def seeded_games(view, squads, games):
    for seed in range(games):
        yield resolve(view, [(each, UnitInPlay(id=each.id, dice=seeded_rolls(view, seed, each))) for each in squads])


@pytest.mark.parametrize("drop", ["m", None])
def test_seeded_dice_and_containers_fall_as_the_odds_say(drop):
    view = random_board(6)
    squad = replace(view.units[0], containers=2, drop=drop)
    games = list(seeded_games(view, [squad], 700))
    assert np.mean([sum(man.fit for man in men) for men in games]) == pytest.approx(
        jump_odds(view, squad, squad.jump).score(), abs=0.12
    )
    assert np.mean([[each.in_play for each in men[3:]] for men in games], axis=0) == pytest.approx(
        container_odds(view, squad, squad.jump), abs=0.07
    )
    assert not any(each.wounds or each.fit or each.captor for men in games for each in men[3:])


def test_a_glider_meets_only_the_sentries_whom_the_parachutists_have_left():
    stick = Unit(id="stick", side="a", size=3, jump=JumpLine(start=(40, 50), heading=90))
    glider = Unit(id="glider", side="a", size=4, drop="scatter_d6", jump=JumpLine(start=(50, 47), heading=0))
    view = View(board=Board(width=100, height=100), units=(stick, glider, Unit(id="e", side="b", at=(50, 46))))
    odds = force_odds(view, [(stick, stick.jump), (glider, glider.jump)])
    games = list(seeded_games(view, [stick, glider], 1200))
    assert odds.squads[1, 0] > jump_odds(view, glider, glider.jump).score() + 0.8
    assert odds.squads[1, 0] == pytest.approx(np.mean([sum(man.fit for man in men[3:]) for men in games]), abs=0.2)
    assert odds.fit_count == pytest.approx(
        np.bincount([sum(man.fit for man in men) for men in games], minlength=8) / 1200, abs=0.05
    )


@pytest.mark.parametrize("stated", ["format: 2", ""])
@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("distance: d6", "distance: 2d", "“2d” is not a roll"),
        ("distance: d6", "distance: 100d100", "too many dice"),
        ("distance: d6", "distance: 9d100", "too many different totals"),
        ("distance: d6", "distance: d0", "2 to 100 faces"),
        ("distance: d6", "distance: __import__('os')", "is not a roll"),
        ("distance: d6", "distance: 9**9**9", "is not a roll"),
        ("2-3: wounded", "3: wounded", "says nothing of a roll of 2"),
        ("2-3: wounded", "2-4: wounded", "a roll of 4 twice"),
        ("2-3: wounded", "2-3: hurt", "is not one of"),
        ("1/3", "4/3", "not a chance"),
        ("1/3", "1/0", "not a chance"),
        ("directions: 6", "directions: 0", "neither “any” nor"),
        ("drop: stick", "drop: stik", "Did you mean “stick”"),
    ],
)
def test_nonsense_in_a_method_is_named_with_its_line(stated, old, new, message):
    text = SCATTER.replace(old, new).replace("format: 2", stated)
    with pytest.raises(InputError) as caught:
        read_scenario(text)
    assert any(message in each.message and new in text.split("\n")[each.line - 1] for each in caught.value.problems)


def test_a_first_release_file_with_keys_of_its_own_by_these_names_still_opens():
    text = "board: {width: 50, height: 50, grid: faint}\ndrop_methods: page 4\n"
    text += "units: [{id: a, size: 2, drop: at dawn}]\n"
    assert read_scenario(text).scenario.units[0].drop is None


def test_real_dice_on_the_command_line(cli):
    men = cli("jump", EXAMPLES / "scatter.yaml", "--unit", "pod", "--dice", "7@90", "--json").json["men"]
    assert [(man["at"], man["outcome"]) for man in men] == [([75.78, 24], "drowned")] * 5
    assert "needs a d6 too" in cli("jump", EXAMPLES / "scatter.yaml", "--unit", "stick", "--dice", "2@60").err
    assert "only towards" in cli("jump", EXAMPLES / "scatter.yaml", "--unit", "stick", "--dice", "2@45/1").err
    assert "cannot come to 13" in cli("jump", EXAMPLES / "scatter.yaml", "--unit", "pod", "--dice", "13@0").err
    told = cli("jump", EXAMPLES / "scatter.yaml", "--all", "--seed", 3).out
    assert "pod lands" in told
    assert not any(word in told for word in ("veteran", "location", "morale", "wounds kill"))


def test_cargo_is_not_counted_as_men(cli):
    Path("a.yaml").write_text(
        SCATTER.replace("drop: pod", "drop: pod, cargo: true").replace("drop: stick", "drop: stick, containers: 2")
    )
    pod, stick = (cli("odds", "a.yaml", "--unit", id, "--json").json for id in ("pod", "stick"))
    assert (pod["men"], sum(pod["expected"].values()), len(stick["men"]), len(stick["cargo"])) == ([], 0, 5, 2)
    assert [each["recovered"] for each in pod["cargo"]] == pytest.approx([0.75806] * 5, abs=1e-4)
    assert sum(cli("odds", "a.yaml", "--all", "--json").json["expected"].values()) == pytest.approx(5)
    jump = cli("jump", "a.yaml", "--all", "--seed", 1, "--json").json
    assert (len(jump["men"]), len(jump["cargo"])) == (5, 7)
    assert {each["outcome"] for each in jump["cargo"]} <= {"recovered", "lost"}


def test_the_best_aim_point_is_as_good_as_any_of_a_grid_of_them():
    view = read_scenario(SCATTER + "objectives: [{id: bridge, at: [76, 41]}]\n").scenario
    pod, target = view.units[0], Target((76, 41), 20)
    best = best_lines(view, pod, target).lines[0]
    tried = (JumpLine(start=(x, y), heading=0) for x in range(52, 102, 3) for y in range(20, 64, 3))
    assert best.score >= max(jump_odds(view, pod, each, target=target).score(target) for each in tried) - 0.03


def test_a_sentry_is_posted_where_he_takes_the_whole_glider_and_the_duel_closes(cli):
    Path("a.yaml").write_text(
        "format: 2\nboard: {width: 90, height: 70}\nsides: [{id: a}, {id: b}]\nobjectives: [{id: o, at: [45, 35]}]\n"
        "zones: [{id: z, side: b, outline: '30,20 60,20 60,50 30,50'}]\nunits:\n- {id: e, side: b, size: 2, zone: z}\n"
        "- {id: g, side: a, size: 10, drop: glider, jump: {start: [40, 30], heading: 0}}\n"
    )
    aim = ["a.yaml", "--unit", "g", "--objective", "o", "--within", 25, "--json"]
    defence, duel = cli("defend", *aim).json, cli("balance", *aim).json
    assert min(math.dist(at, (40, 30)) for at in defence["posts"]["e"]) < 5.08
    assert duel["high"] - duel["low"] < 0.52
    assert defence["score"] < duel["value"] - 1
