"""The main job, from an empty window to a saved and reopened scenario."""

import pytest
from PySide6.QtCore import Qt

from jumpline.assets import example_paths
from jumpline.formats.writing import with_types_declared


def test_paint_place_test_a_drop_save_and_reopen(app):
    def fill_in(dialog):
        app.choose("Preset", "120 × 90 cm")
        app.type("Name", "Río Seco", end=Qt.Key.Key_Return)

    app.answering(lambda: app.push("New scenario…"), fill_in)
    assert (app.scenario.name, app.scenario.board.width, app.scenario.board.height) == ("Río Seco", 120, 90)

    app.terrain("River")
    app.click((60, 0))
    app.click((64, 45))
    app.double_click((60, 90))
    app.terrain("Woods")
    app.drag((15, 20), (35, 22))
    app.drag((25, 20), (25, 40))
    river, wood = app.scenario.terrain
    assert (river.type, river.path[1], wood.type) == ("river", (64, 45), "woods")
    assert [*river.path[0], *river.path[-1]] == pytest.approx([60, 0, 60, 90], abs=1)

    app.push("Squad")
    app.choose("Side", "Red")
    app.type("Strength", "3")
    app.click((90, 30))
    app.type("Name", "Sentries")
    app.push("Objective")
    app.drag((100, 60), (110, 60))
    (sentries,), (objective,) = app.scenario.units, app.scenario.objectives
    assert (sentries.name, sentries.side, sentries.figures) == ("Sentries", "red", ((87, 30), (90, 30), (93, 30)))
    assert (objective.at, objective.radius) == ((100, 60), 10)

    app.keys("D")
    assert app.canvas.map_scene.overlays["tool"].marks, "the capture circles show"
    landings = {
        (10, 70): "Lands clear",
        (25, 30): "Difficult ground",
        (62, 40): "Drowns",
        (-2, 40): "Off the board",
        (90, 34.5): "Captured",
        (90, 35.5): "Lands clear",
    }
    for at, verdict in landings.items():
        app.hover(at)
        assert app.callout == verdict
    app.hover((95, 35))
    assert app.window.status.position.text().startswith("J4 · ")

    designed, path = app.scenario, app.folder / "Año 1944" / "Río.yaml"
    path.parent.mkdir()
    assert app.window.isWindowModified()
    app.answering(lambda: app.keys("Ctrl+S"), path)
    assert not app.window.isWindowModified()
    app.keys("Ctrl+W")
    assert app.window.start_page.isVisible()
    app.click_row(app.window.start_page.recent, "Río.yaml")
    assert app.scenario == with_types_declared(designed)
    assert app.document.path == path


def test_an_example_opens_from_its_thumbnail_as_a_copy(app):
    app.qtbot.waitUntil(lambda: len(app.window.start_page.examples) == len(example_paths()), timeout=30_000)
    app.push("The bridge at La Fière")
    assert app.scenario.name == "The bridge at La Fière"
    assert app.document.path is None


def test_a_table_in_feet_is_measured_in_inches(app):
    def fill_in(dialog):
        app.choose("Preset", "6 × 4 feet")
        app.choose("Kind of game", "Battle, at 1:2500")
        app.push("Create")

    app.answering(lambda: app.keys("Ctrl+N"), fill_in)
    board = app.scenario.board
    assert (board.width, board.height, board.cell) == (4572, 3048, 127)  # cells of about 2 in
    app.hover((2286, 1524))
    assert "36 in from the west edge, 24 in from the north edge" in app.window.status.position.text()
