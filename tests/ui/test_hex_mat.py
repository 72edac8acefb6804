"""Villages, roads at the edge, flips and other tables, on a hex mat."""

import pytest

from jumpline.checks.scenario_checks import find_problems
from jumpline.editing import edits
from jumpline.editing.other_table import TablePlan, move_to_table
from jumpline.editing.outlines import pieces
from jumpline.model.entities import Shape
from jumpline.model.grid_holds import hold_of
from jumpline.model.ground import terrain_of
from jumpline.rules.march.cells import grid_of
from jumpline.session.session import Session
from jumpline.session.terrain_commands import Paint
from samples import FAULTS, scenario

ALMARAZ = (FAULTS / "maps" / "almaraz.yaml").read_text("utf-8")
MAT = "board: {width: 180, height: 120, grid: hex_flat}\n"
HEX = 100 * 3**0.5 / 2


def type_at(content, at):
    ground = terrain_of(content)
    return ground.types[ground.layer_at(at)].id


def lay_road(app, start, end):
    app.terrain("Road")
    app.click(app.scenario.board.centre_of(start))
    app.double_click(app.scenario.board.centre_of(end))
    return app.scenario.terrain[-1]


@pytest.mark.parametrize("title", ["Town block", "Crops", "Vineyard", "Minefield"])
def test_towns_and_fields_are_painted_in_whole_hexes(app, title):
    app.open(MAT)
    app.terrain(title)
    app.drag(*map(app.scenario.board.centre_of, [(4, 3), (4, 4), (5, 4)]))
    assert app.scenario.terrain[0].geometry.area == pytest.approx(3 * HEX)


@pytest.mark.parametrize(("start", "end"), [((0, 5), (20, 6)), ((6, 0), (8, 11)), ((7, 0), (0, 7))])
def test_a_road_runs_off_the_board_from_an_edge_hex(app, start, end):
    app.open(MAT)
    road, board = lay_road(app, start, end), app.scenario.board
    assert all(min(x, y, 180 - x, 120 - y) <= 0 for x, y in (road.path[0], road.path[-1]))
    assert hold_of(road, board.cells) == "centres"
    assert (grid_of(app.scenario).layers == 1).sum() == board.cells.distance(start, end) + 1


def test_a_road_that_reached_the_edge_still_does_after_a_flip(app):
    app.open(ALMARAZ.replace("4933.012702", "4500"))
    app.keys("Ctrl+A")
    app.menu("flip_across")
    assert next(each for each in app.scenario.terrain if each.type == "road").path[0][0] < 0


def test_a_flip_invents_no_wood_and_names_what_it_moves(app):
    app.open(ALMARAZ)
    wood = app.scenario.terrain[0]
    app.keys("Ctrl+A")
    app.menu("flip_down")
    assert app.scenario.terrain[0].geometry.area == pytest.approx(wood.geometry.area)
    assert app.notice == (
        "These had to move in from the edge: Batallón 3. "
        "The edge changes how many hexes of these are in play: Woods (from 4 to 5)."
    )


def test_a_flip_opens_no_land_behind_a_sea(app):
    app.open(MAT + "units: [{id: a, at: [90, 60]}]")
    grid = app.scenario.board.cells
    app.document.apply(Paint("sea", grid.area_of([(column, row) for column in range(21) for row in (0, 1)])))
    app.keys("Ctrl+A")
    app.menu("flip_down")
    assert {type_at(app.scenario, grid.centre_of((column, 11))) for column in range(21)} == {"sea"}
    assert "Sea or lake (from 42 to 52)" in app.notice


def test_a_village_painted_in_two_strokes_is_one_shape_under_its_street(app):
    app.open(MAT)
    centre = app.scenario.board.centre_of
    lay_road(app, (4, 2), (4, 9))
    app.terrain("Town block")
    app.drag(centre((4, 4)), centre((5, 4)))
    app.drag(centre((4, 5)), centre((5, 5)))
    assert [each.type for each in app.scenario.terrain] == ["town", "road"]
    assert grid_of(app.scenario).costs[4:6, 4:6].tolist() == [[1, 2], [1, 2]]


def test_a_town_drawn_over_a_road_changes_nothing_outside_itself(app):
    app.open("""board: {width: 180, height: 120}
terrain:
  - {type: road, path: "0,60 180,60", width: 6}
  - {type: river, path: "150,0 150,120", width: 8}
  - {type: woods, outline: "20,30 70,30 70,90 20,90"}
""")
    app.terrain("Town block")
    app.push("Rectangle")
    app.drag((50, 40), (100, 80))
    places = [(80, 60), (60, 60), (60, 45), (30, 60), (150, 60)]
    assert [type_at(app.scenario, at) for at in places] == ["road", "road", "town", "woods", "river"]


@pytest.mark.parametrize("grid", ["hex_flat", "hex_pointy"])
def test_another_table_may_be_13_by_9_of_the_mats_hexes(app, grid):
    app.open(f"board: {{width: 180, height: 120, cell: 12.7, grid: {grid}}}")

    def choose(dialog):
        app.choose("Preset", "A board of 13 × 9 hexes")
        app.push("Use this table", dialog)

    app.answering(lambda: app.menu("other_table"), choose)
    assert app.scenario.board.cells.shape == (13, 9)


def test_a_squeeze_names_the_terrain_that_loses_most():
    start = scenario(MAT)
    grid = start.board.cells
    for type, cells in (("town", [(4, 3), (4, 4), (5, 3)]), ("woods", [(12, 8)])):
        start = edits.add(start, *pieces(Shape(type=type), grid.area_of(cells)))
    notes = move_to_table(start, TablePlan((100, 70), squeezes=True)).notes
    assert notes[-1] == "These lose half of their hexes or more: Town block (from 3 to 1)."


def test_being_off_the_hexes_is_listed_before_what_it_causes():
    start = scenario(ALMARAZ)
    off = edits.move(start, {each.uid for each in start.terrain if each.type == "river"}, (-310, 0))
    first, *others = find_problems(Session(off).view)
    assert "off its hexes" in first.message
    assert any("Ford" in each.message for each in others)


def test_a_width_is_shown_to_the_centimetre(app):
    app.open(MAT + 'terrain: [{type: road, path: "0,60 180,60", width: 54.864}]')
    app.click((90, 60))
    assert (app.control("Width (m)").text(), app.scenario.terrain[0].width) == ("54.86", 54.864)
