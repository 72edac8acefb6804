"""Small files must not cost much. These check the answers; benchmarks/costs.py gives the times."""

import math
from pathlib import Path
from unittest import mock

import numpy as np
import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st

from jumpline.checks.scenario_checks import find_problems
from jumpline.drawing.patch import Patch
from jumpline.formats.reading import read_scenario
from jumpline.model.board import Board
from jumpline.model.entities import Shape
from jumpline.model.geometry import Polyline, band, is_dense, rough
from jumpline.model.map_options import MapOptions
from jumpline.model.view import View
from jumpline.rules.march.moves import March
from jumpline.session.views import view_as
from jumpline.sheets.map_pictures import encode_map
from samples import FAULTS, scenario


def jagged(count, digits):
    angles = np.arange(count) * 2 * math.pi / count
    radii = 40 + np.random.default_rng(1).uniform(-0.5, 0.5, count)
    return Polyline(np.stack([90 + radii * np.cos(angles), 60 + radii * np.sin(angles)], 1).round(digits))


def test_a_dense_outline_is_tested_exactly_and_textured_roughly():
    wood = Shape(type="woods", outline=jagged(20_000, 3))
    borders = (wood.outline.array[:-1:50] + wood.outline.array[1::50]) / 2
    assert wood.holds(*borders.T).all()
    x, y = np.random.default_rng(2).uniform((49, 19), (131, 101), (3000, 2)).T
    assert (wood.holds(x, y) == shapely.intersects_xy(wood.geometry, x, y)).all()
    near = rough(wood.geometry, 0.1)
    assert (is_dense(near), near.area) == (False, pytest.approx(wood.geometry.area, rel=0.03))
    assert encode_map(View(board=Board(width=180, height=120), terrain=(wood,)), MapOptions(width=300), "PNG")


def test_a_tangled_outline_and_a_jagged_path_are_simplified():
    tangle = Shape(type="woods", outline=jagged(50_000, 1))
    (problem,) = find_problems(View(board=Board(width=180, height=120), terrain=(tangle,)))
    assert ("used simplified" in problem.message, tangle.geometry.area) == (
        True,
        pytest.approx(math.pi * 1600, rel=0.03),
    )
    assert band(jagged(50_000, 3), 4).area == pytest.approx(2 * math.pi * 40 * 4.5, rel=0.15)


@pytest.mark.parametrize(
    "arguments", ["jump --all --seed 1", "jump --all --dice 1,1,1", "odds --unit a", "plan --unit a"]
)
def test_a_line_in_the_game_does_not_escape_the_limit_on_men(cli, arguments):
    result = cli(*arguments.split(), FAULTS / "huge-squad-in-game.yaml")
    assert (result.status, "at most 40 men" in result.err) == (1, True)


def test_a_reach_past_the_limit_is_refused(cli):
    assert "more than 200000 cells" in cli("reach", FAULTS / "huge-mp.yaml", "--unit", "m").err


def test_the_window_shows_why_and_carries_on(app):
    app.open((FAULTS / "huge-mp.yaml").read_text())
    app.tab("March")
    app.click((5000, 5000))
    assert "more than 200000 cells" in app.words()
    app.open((FAULTS / "huge-squad-in-game.yaml").read_text(), "b")
    app.drag((20, 20), (60, 20))
    assert (app.tabs, app.next_step, app.document.modified) == (["Table"], "Done", False)


@settings(max_examples=40)
@given(
    st.sampled_from(["start", "each_step"]),
    st.sampled_from([0.5, 1, 1.5]),
    st.sampled_from([1, 2.5, 8]),
    st.tuples(st.integers(0, 179), st.integers(0, 119)),
    st.sampled_from(["", "{type: woods, outline: '60,0 90,0 90,120'}", "{type: river, path: '50,0 50,100', width: 3}"]),
)
def test_the_short_cuts_agree_with_the_long_way(bearing, diagonal, mp, goal, terrain):
    field = scenario(
        f"rules: {{bearing: {bearing}, diagonal_cost: {diagonal}, free_radius: 1}}\nterrain: [{terrain}]\n"
        f"objectives: [{{id: o, at: {list(goal)}, radius: 12}}]\n"
        f"units: [{{id: m, at: [25, 45], mp: {mp}, objective: o}}]"
    )
    march = March.of(field, field.units[0])
    assert march.penalties == {cell: pytest.approx(march.cheapest(cell).penalty) for cell in march.reach}
    with mock.patch.object(March, "_turns_if_direct", return_value=None):
        searched = march.turns_needed()
    assert march.turns_needed() == searched


def test_with_a_guard_for_every_man_nothing_needs_simulating(cli):
    odds = cli("odds", FAULTS / "huge-radius.yaml", "--unit", "a", "--json").json
    assert (odds["exact"], odds["fit_count"][0]) == (True, pytest.approx(1))


def test_one_huge_wood_makes_a_small_pdf(cli):
    cli("export", FAULTS / "huge-wood.yaml", "-o", "wood.pdf")
    assert Path("wood.pdf").stat().st_size < 2 * 5_000_000  # the wood is on the map and on the set-up plan


@pytest.mark.parametrize(("side", "most"), [(9, 1), (1400, 20)], ids=["small", "buried"])
def test_no_texture_is_made_for_shapes_that_are_too_small_or_buried(qapp, monkeypatch, side, most):
    woods = "".join(f"  - {{type: woods, outline: '{n},9 {n + side},9 {n},{9 + side}'}}\n" for n in range(500))
    view = view_as(read_scenario(f"board: {{width: 1500, height: 1000}}\nterrain:\n{woods}").scenario, None)
    made = []
    monkeypatch.setattr(
        "jumpline.drawing.shape_marks.Patch", lambda *given, **named: made.append(given) or Patch(*given, **named)
    )
    encode_map(view, MapOptions(width=1600), "PNG")
    assert 1 <= len(made) <= most  # one is the sample in the key


def test_a_tangle_of_roads_and_rivers_lists_only_its_first_faults(cli):
    rivers = [f"{{type: river, width: 2, path: '{x},0 {x},120'}}" for x in range(10, 170, 12)]
    roads = [f"{{type: road, width: 2, path: '0,{y} 180,{y}'}}" for y in range(5, 115, 10)]
    Path("a.yaml").write_text(f"board: {{width: 180, height: 120}}\nterrain: [{', '.join(rivers + roads)}]\n", "utf-8")
    said = cli("check", "a.yaml").err.splitlines()
    assert (len(said), "There are more" in said[-1]) == (101, True)
