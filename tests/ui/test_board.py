"""Changing the table and the grid, and painting on hexes, in the window."""

import threading
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPointF, QSettings, Qt, QTimer
from PySide6.QtWidgets import QApplication

from games import session_of
from jumpline.model.grid_holds import strays
from jumpline.model.hills import hill_levels
from jumpline.rules.march.cells import grid_of
from jumpline.session.board_commands import ChangeGrid
from samples import FAULTS

SIX_BY_FOUR = """
board: {width: 182.88, height: 121.92, cell: 5.08, table_unit: in}
units: [{id: a, name: Able, at: [10, 60]}, {id: b, name: Baker, at: [170, 60]}]
"""


def fault(name):
    return (FAULTS / "maps" / f"{name}.yaml").read_text("utf-8")


def tried(app, dialog):
    app.qtbot.waitUntil(lambda: not (dialog.trial.busy or dialog.drawing.busy))
    return dialog.outcome.text()


def test_an_edge_grows_by_whole_hexes_and_says_so(app):
    app.open(fault("hex-grow"))

    def grow(dialog):
        app.type("Columns on the left", "3.4")
        assert "3.4 was rounded to 4," in app.words()
        app.push("Use this table", dialog)

    app.answering(lambda: app.push("Change the table…"), grow)
    assert app.unit("a").at == pytest.approx(app.scenario.board.centre_of((6, 3)), abs=1e-3)


def test_the_frame_is_dragged_to_crop_and_one_undo_goes_back(app):
    app.open(SIX_BY_FOUR)
    start = app.scenario

    def crop(dialog):
        app.choose("Preset", "4 × 4 feet")
        assert "Able, Baker" in tried(app, dialog)
        begin, end = (dialog.preview.view.map(QPointF(x, 60)).toPoint() for x in (90, 120))
        app.qtbot.mousePress(dialog.preview, Qt.MouseButton.LeftButton, pos=begin)
        app.qtbot.mouseMove(dialog.preview, end)
        app.qtbot.mouseRelease(dialog.preview, Qt.MouseButton.LeftButton, pos=end)
        assert tried(app, dialog).endswith("again: Able.")
        app.push("Use this table", dialog)

    app.answering(lambda: app.menu("other_table"), crop)
    assert (app.scenario.board.width, app.unit("a").at, app.unit("b").at) == (121.92, None, (109.04, 60))
    app.keys("Ctrl+Z")
    assert app.scenario == start


def test_a_squeeze_is_previewed(app):
    app.open(SIX_BY_FOUR)

    def squeeze(dialog):
        app.choose("Preset", "4 × 4 feet")
        app.push("Squeeze or stretch", dialog)
        assert "67%" in tried(app, dialog)
        assert dialog.preview.image.width() == dialog.preview.image.height()
        app.push("Use this table", dialog)

    app.answering(lambda: app.menu("other_table"), squeeze)
    assert app.unit("b").at == (113.333, 60)


@pytest.mark.parametrize(("answer", "width"), [("Keep it hex for hex", 152.4), ("Redraw the map", 120)])
def test_another_mat_asks_what_to_keep(app, answer, width):
    app.open(fault("hex-grow"))
    app.answering(lambda: app.choose("Hexes", "5 in mat"), answer)
    assert (app.scenario.board.cell, app.scenario.board.width, strays(app.scenario)) == (12.7, width, [])


def test_fit_to_the_grid_mends_a_map_and_says_when_there_is_no_need(app):
    app.open(fault("hex-grow").replace("cell: 10", "cell: 12"))
    app.menu("fit_to_grid")
    assert (strays(app.scenario), app.notice) == ([], "3 things were fitted to the grid.")
    app.menu("fit_to_grid")
    assert app.notice.startswith("Nothing is off the grid.")


def test_dragging_by_a_label_keeps_the_rest_on_its_hexes(app):
    app.open(fault("hex-grow") + "labels: [{text: Moor, at: [102, 62]}]\n")
    app.keys("Ctrl+A")
    app.drag((102, 62), (103, 51))
    assert (strays(app.scenario), app.unit("a").at) == ([], (23.094, 25))


@pytest.mark.parametrize("at", [(2960, 40), (20, 1500), (4490, 1000), (2740, 2990)])
def test_a_part_hex_at_the_edge_is_painted(app, at):
    app.open(fault("hex-test"))
    app.terrain("Woods")
    app.click(at)
    assert app.scenario.terrain[-1].holds(*np.array([at], float).T).all()


def test_a_hill_painted_on_a_hill_is_its_next_level(app):
    app.open(fault("hex-test"))
    app.terrain("Hill")
    app.push("Brush")
    for cell in ((7, 4), (7, 5), (9, 4)):  # two on the hill, and one beside it
        app.click(app.scenario.board.centre_of(cell))
    levels, hex_area = hill_levels(app.scenario), app.scenario.board.cells.area_of([(0, 0)]).area
    hills = [
        (levels[each.uid], round(each.geometry.area / hex_area)) for each in app.scenario.terrain if each.uid in levels
    ]
    assert sorted(hills) == [(1, 8), (2, 2)]


@pytest.mark.parametrize("how", ["banks", "river", "brush"])
def test_a_ford_opens_one_hexside_and_floods_no_hex(app, how):
    app.open(fault("hex-grow"))
    board, costs = app.scenario.board, grid_of(app.scenario).costs
    app.terrain("Ford")
    app.push("Brush" if how == "brush" else "Path")
    if how == "banks":
        app.click(board.centre_of((4, 3)))
        app.double_click(board.centre_of((5, 3)))
    else:
        app.click((44, 37.5) if how == "river" else (42, 36.5))
    grid = grid_of(app.scenario)
    assert (grid.costs == costs).all()
    assert [cost for sides in grid.sides.values() for cost in sides.values() if cost < np.inf] == [1.5, 1.5]
    assert grid.sides[grid.index((4, 3))][grid.index((5, 3))] == 1.5


def test_a_new_scenario_keeps_its_cell_on_the_table_and_is_remembered(app):
    def choose(dialog):
        app.choose("Preset", "6 × 4 feet")
        app.type("Scale 1:", "1500")  # and Enter creates it

    app.answering(lambda: app.menu("new"), choose)
    board = app.scenario.board
    assert (board.scale, board.on_table(board.cell)) == (1500, pytest.approx(4))
    app.answering(lambda: app.menu("new"), "Create")
    assert app.scenario.board == board


@pytest.mark.parametrize("damaged", ["{", "3", '[[1, 1], "cm", 0, 1, "square", []]', '[[9, 9], [], 1, 1, "oval", 2]'])
def test_damaged_choices_are_forgotten(app, damaged):
    QSettings().setValue("new_scenario", damaged)
    app.answering(lambda: app.menu("new"), "Create")
    assert app.scenario.board.width == 180


def test_a_slow_change_of_the_whole_map_can_be_cancelled(app, monkeypatch):
    app.open(SIX_BY_FOUR)
    start, released = app.scenario, threading.Event()

    def slowly(scenario):
        released.wait(20)
        return scenario.with_list("units", ())

    monkeypatch.setattr("jumpline.editing.grid_changes.fit_to_grid", slowly)
    timer = QTimer(interval=50)
    timer.timeout.connect(lambda: (dialog := QApplication.activeModalWidget()) and app.push("Cancel", dialog))
    timer.start()
    app.menu("fit_to_grid")
    timer.stop()
    released.set()
    app.settle()
    assert app.scenario == start


def test_points_typed_to_three_places_are_not_taken_for_thousands(cli):
    assert "was read as" not in cli("check", FAULTS / "maps" / "hex-grow.yaml").err


def test_an_edge_is_added_in_the_tables_centimetres(app):
    app.open("board: {width: 2700, height: 1800, scale: 1500, cell: 150}")

    def extend(dialog):
        app.type("On the right (cm)", "30")
        tried(app, dialog)
        app.push("Use this table", dialog)

    app.answering(lambda: app.menu("other_table"), extend)
    assert app.scenario.board.width == 3150


def test_redrawing_on_larger_hexes_names_what_shrinks():
    session = session_of(fault("maida"))
    notice = session.apply(ChangeGrid(replace(session.view.board, cell=500))).notice
    assert "lose half of their hexes or more: " in notice
    assert "Marsh (from " in notice or "Woods (from " in notice
