"""Arrows, entry points, symbols and curves, drawn in the window."""

import math

import pytest

from jumpline.drawing.key import key_entries
from jumpline.formats.writing import scenario_text

MAP = """board: {width: 180, height: 120}
sides: [{id: b, name: Blue}, {id: r, name: Red}]
terrain:
  - {type: road, path: "20,100 60,80 100,100", width: 4}
  - {type: woods, outline: "300,10 320,10 320,30"}
units: [{id: a, name: Lancers, kind: cavalry, side: r, at: [90, 20]}]
"""


def test_an_arrow_is_dragged_freehand_and_stays_editable(app):
    app.open(MAP)
    app.keys("A")
    app.choose("Kind", "Retreat")
    app.drag(*((20 + 2 * n, 60 - 28 * math.sin(n * math.pi / 40)) for n in range(41)))
    (arrow,) = app.scenario.arrows
    assert (arrow.kind, arrow.side) == ("retreat", "r")
    assert 2 < len(arrow.path) < 10
    app.drag(arrow.path[-1], (110, 60), (120, 50))
    assert app.scenario.arrows[0].path[-1] == pytest.approx((120, 50), abs=1)
    app.type("Name", "The rout")
    assert app.canvas.map_scene.names[arrow.uid][0].wording.text == "The rout"
    assert "format: 2" in scenario_text(app.scenario)[0]


def test_a_unit_arrives_through_a_stretch_of_the_edge(app):
    app.open(MAP)
    app.keys("N")
    app.drag((177, 40), (170, 50), (165, 60))
    app.type("Opens on turn", "3")
    (entry,) = app.scenario.entries
    assert (*entry.at, *entry.to) == pytest.approx((180, 40, 180, 60), abs=1)
    assert app.canvas.map_scene.names[entry.uid][0].wording.text == "A, turn 3"
    app.click((90, 20))
    app.choose("Enters at", "A")
    unit = app.unit("a")
    assert (unit.entry, unit.arrives, unit.facing) == (entry.id, 3, 270)
    assert unit.at == pytest.approx((175, 50), abs=1.5)
    app.click(entry.at)
    app.keys("Del")
    assert (app.scenario.entries, app.unit("a").entry) == ((), None)


def test_a_road_becomes_a_curve_through_the_same_points(app):
    app.open(MAP)
    road = app.scenario.terrain[0]
    app.click((40, 90))
    app.push("Smooth curve")
    curve = app.scenario.terrain[0]
    assert curve.path == road.path
    assert curve.geometry.symmetric_difference(road.geometry).area > 100


def test_undo_works_straight_after_typing_a_size(app):
    app.open(MAP)
    app.click((40, 90))
    app.type("Width (m)", "9")
    assert app.scenario.terrain[0].width == 9
    app.keys("Ctrl+Z")
    assert app.scenario.terrain[0].width == 4


def test_the_key_lists_what_the_map_shows_and_nothing_else(app):
    app.open(MAP)
    app.click((90, 20))
    app.push("Secret")
    assert [entry.title for entry in key_entries(app.document.view)] == ["Red", "Cavalry", "Secret", "Road"]
