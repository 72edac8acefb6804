import math

import pytest
from PySide6.QtWidgets import QLineEdit

from jumpline.formats.reading import read_scenario
from jumpline.rules.march.cells import grid_of
from samples import EXAMPLES

HEXES = """board: {width: 120, height: 90, grid: hex_flat}
sides: [{id: blue}]
objectives: [{id: o, at: [110, 45]}]
units: [{id: foot, side: blue, at: [23, 45], mp: 3, objective: o}]
"""
SCATTER = (EXAMPLES / "scatter.yaml").read_text()


def saved(app):
    app.menu("save")
    return read_scenario(app.document.path.read_text("utf-8")).scenario


def test_whole_hexes_roads_and_rivers_follow_the_grid(app):
    app.open(HEXES)
    grid = app.scenario.board.cells
    app.terrain("Woods")
    app.drag((50, 20), (50, 41))
    assert app.scenario.terrain[0].geometry.area == pytest.approx(3 * 100 * math.sqrt(3) / 2)
    for title, x in (("Road", 70), ("River", 92)):
        app.terrain(title)
        app.click((x, 12))
        app.double_click((x + 9, 70))
    _wood, road, river = saved(app).terrain
    assert all(math.dist(at, grid.nearest_centre(at)) < 1e-5 for at in road.path)
    assert [math.dist(at, grid.centre_of(grid.cell_at(at))) for at in river.path] == pytest.approx(
        [grid.side] * len(river.path)
    )
    assert (grid_of(app.scenario).layers == 1).sum() == 3


def test_a_unit_is_dropped_on_a_hex_centre_and_marches_from_hex_to_hex(app):
    app.open(HEXES)
    board = app.scenario.board
    app.drag((23, 45), (33, 52))
    assert app.unit("foot").at == pytest.approx(board.centre_of((3, 4)))
    app.play()
    app.push("Keep track of the table")
    app.go_on()
    app.click(app.unit("foot").at)
    app.double_click(board.centre_of((6, 4)))
    assert app.played.units[0].at == board.centre_of((6, 4))


def test_a_board_is_given_the_hexes_of_a_mat(app):
    app.open("board: {width: 182.88, height: 121.92, table_unit: in}")
    app.choose("Grid", "Hexes, pointy top")
    app.choose("Hexes", "6 in mat")
    board = saved(app).board
    assert (board.grid, board.cell, board.columns) == ("hex_pointy", 15.24, 12)


def test_a_method_is_made_in_the_form_and_its_faults_are_named(app):
    app.open(SCATTER)
    app.tab("Jump")

    def fill(dialog):
        before = dialog.summary.text()
        app.type_into(dialog.form.field("Distance"), "2d")
        assert "“2d” is not a roll" in dialog.fault.text()
        assert not dialog.keep.isEnabled()
        app.type_into(dialog.form.field("Distance"), "d4+1")
        app.type_into(dialog.form.field("Name"), "Rope")
        assert dialog.summary.text() != before
        assert "all within 5 in" in dialog.summary.text()
        app.push("Use this method", dialog)

    app.answering(lambda: app.choose("Lands by", "Make a method…"), fill)
    scenario = saved(app)
    assert (scenario.units[0].drop, scenario.methods["rope"].distance.text) == ("rope", "d4+1")
    assert "location die" not in app.words()


def test_a_table_that_was_typed_face_by_face_is_changed_and_saved(app):
    app.open(SCATTER.replace("2-3: wounded", "2: wounded, 3: wounded").replace("drop: pod", "drop: stick"))
    app.tab("Jump")

    def fill(dialog):
        entry = dialog.outcomes.findChildren(type(dialog.form.field("Name")))[-1]
        app.type_into(entry, "1 killed, 3-6 unhurt")
        assert "a gap" in dialog.fault.text()
        app.type_into(entry, "1-2: Killed; 3-6 unhurt")
        app.push("Use this method", dialog)

    app.answering(lambda: app.push("Change this method…"), fill)
    assert saved(app).methods["stick"].outcomes.rough == ("killed",) * 2 + ("unhurt",) * 4


def test_a_river_along_hexsides_ends_at_the_corner_nearest_the_click(app):
    app.open(HEXES)
    app.terrain("River")
    app.click((44.9, 1.9))  # near the middle of the side from (43.3, 0) to (46.2, 5), and nearer its first corner
    app.double_click((43.3, 40))
    assert saved(app).terrain[0].path[0] == pytest.approx((43.301, 0), abs=1e-3)


def test_a_start_is_shown_as_the_tape_finds_it_and_keeps_what_is_not_retyped(app):
    app.open(
        HEXES.replace("mp: 3, objective: o", "size: 3, jump: {start: [23.094011, 45], heading: 90}").replace(
            "at: [23, 45], ", ""
        )
    )
    app.tab("Jump")
    assert [each.text() for each in app.control("Start (m)").findChildren(QLineEdit)] == ["23", "45"]
    app.type("Start (m)", "50", index=1)
    assert app.unit("foot").jump.start == (23.094011, 50)


def test_on_an_inch_table_a_starts_field_and_its_sentence_have_the_same_figures(app):
    squad = "{id: able, size: 2, jump: {start: [111, 83], heading: 300}}"
    app.open(f"board: {{width: 182.88, height: 121.92, table_unit: in}}\nunits: [{squad}]")
    app.tab("Jump")
    assert [each.text() for each in app.control("Start (in)").findChildren(QLineEdit)] == ["43.5", "32.5"]
    assert "Start 43.5 in from the west edge, 32.5 in from the north edge" in app.words()
    app.type("Start (in)", "30", index=1)
    assert app.unit("able").jump.start == pytest.approx((111, 76.2))


@pytest.mark.parametrize("terrain", ["River", "Road"])
def test_a_path_to_an_edge_that_cuts_the_hexes_leaves_no_gap(app, terrain):
    app.open("board: {width: 120, height: 91.3, grid: hex_flat}")
    app.terrain(terrain)
    app.click((0.2, 45))
    app.double_click((60, 91.3))
    path = saved(app).terrain[0].path
    assert path[0][0] <= 0
    assert path[-1][1] >= 91.3


def test_a_sentry_who_is_deployed_alone_goes_to_the_middle_of_his_hex(app):
    app.open(
        """board: {width: 120, height: 90, grid: hex_flat}
sides: [{id: blue}, {id: red}]
units:
  - {id: p, side: blue, kind: paratroops, size: 2, jump: {start: [20, 20], heading: 90}}
  - {id: picket, side: red, figures: [[37, 43], [45, 43]]}
game: {step: deploy, waiting: [red]}
""",
        "red",
    )
    centre = app.scenario.board.centre_of((8, 6))
    app.drag((37, 43), centre)
    assert app.scenario.game.unit("picket").figures == (pytest.approx(centre), (45, 43))
