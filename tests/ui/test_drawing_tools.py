import math

import pytest

from jumpline.model.ground import Ground, terrain_of
from samples import BOARD, MILL


@pytest.fixture
def blank(app):
    app.open(BOARD + "sides: [{id: blue}, {id: red}]")
    return app


def test_rectangle_ellipse_and_polygon(blank):
    blank.push("Rectangle")
    blank.drag((10, 10), (40, 30))
    blank.push("Ellipse")
    blank.drag((50, 10), (90, 30))
    blank.push("Polygon")
    for corner in ((100, 10), (140, 10), (140, 50), (130, 70)):
        blank.click(corner)
    blank.keys("Backspace")
    blank.click((100, 10))
    areas = [shape.geometry.area for shape in blank.scenario.terrain]
    assert areas == [600, pytest.approx(math.pi * 200, rel=0.01), 800]


def test_a_path_drawn_freehand_has_the_typed_width(blank):
    blank.terrain("Hedge")
    blank.type("Width (m)", "2,5")
    blank.drag((10, 10), (50, 10), (50, 60))
    (hedge,) = blank.scenario.terrain
    assert (hedge.type, hedge.width, hedge.path[0], hedge.path[-1]) == ("hedge", 2.5, (10, 10), (50, 60))
    assert len(hedge.path) == 3


def test_a_river_drawn_aslant_from_edge_to_edge_leaves_no_dry_corner(blank):
    blank.terrain("River")
    blank.type("Width (m)", "10")
    height = blank.scenario.board.height
    blank.drag((20, 0), (100, height))
    terrain = terrain_of(blank.scenario)
    assert {terrain.ground_at(at) for at in ((15, 0), (25, 0), (95, height), (105, height))} == {Ground.DEEP_WATER}


def test_each_terrain_brings_its_tool_until_the_user_picks_one(blank):
    def tools(*names):
        taken_up = []
        for name in names:
            blank.terrain(name)
            taken_up.append(blank.canvas.tool.name)
        return taken_up

    assert tools("Woods", "Building", "Crops", "River", "Marsh") == ["Brush", "Rectangle", "Polygon", "Path", "Brush"]
    blank.push("Ellipse")
    assert tools("Hill", "Woods", "River") == ["Ellipse", "Ellipse", "Path"]
    for unsuited in ("Ellipse", "Brush"):
        blank.push(unsuited)
        assert tools("Marsh", "Building") == [unsuited, "Rectangle"]
    blank.push("Polygon")
    assert tools("River", "Hedge") == ["Polygon", "Path"]


def test_the_eraser_cuts_a_wood_in_two(blank):
    blank.push("Rectangle")
    blank.drag((10, 10), (80, 40))
    blank.push("Eraser")
    blank.drag((40, 0), (40, 50))
    assert len(blank.scenario.terrain) == 2
    assert terrain_of(blank.scenario).ground_at((40, 25)) == Ground.CLEAR


def test_a_drawn_bow_tie_keeps_both_lobes_and_says_so(blank):
    blank.push("Polygon")
    for corner in ((10, 10), (50, 50), (50, 10), (10, 50)):
        blank.click(corner)
    blank.keys("Return")
    assert [(shape.geometry.area, shape.repaired) for shape in blank.scenario.terrain] == [(400, False)] * 2
    assert "repaired" in blank.notice


def test_a_dragged_bow_tie_is_repaired(blank):
    blank.push("Rectangle")
    blank.drag((30, 30), (70, 70))
    blank.push("Select")
    blank.click((50, 50))
    blank.drag((30, 30), (90, 50))
    assert len(blank.scenario.terrain) == 2
    assert "repaired" in blank.notice


def test_a_battalion_faces_the_way_that_it_is_dragged(blank):
    blank.push("Battalion")
    blank.drag((50, 50), (90, 50))
    (unit,) = blank.scenario.units
    assert (unit.at, unit.facing, unit.footprint) == ((50, 50), 90, (4, 2))
    assert blank.document.selection == {unit.uid}


def test_zone_label_and_paratroops(blank):
    blank.push("Zone")
    blank.choose("Side", "red")
    blank.drag((10, 10), (40, 30))
    blank.push("Label")
    blank.click((90, 90))
    blank.qtbot.keyClicks(blank.window.focusWidget(), "Le Manoir")
    blank.push("Squad")
    blank.choose("Kind", "Paratroops")
    blank.drag((100, 20), (100, 60))
    scenario = blank.scenario
    assert (scenario.zones[0].side, scenario.zones[0].geometry.area) == ("red", 600)
    assert (scenario.labels[0].text, scenario.labels[0].at) == ("Le Manoir", (90, 90))
    assert (scenario.units[0].jump.start, scenario.units[0].jump.heading) == ((100, 20), 180)


GESTURES = {
    **dict.fromkeys(["Brush", "Polygon", "Rectangle", "Ellipse", "Path", "Eraser", "Squad", "Battalion"], (40, 30)),
    **dict.fromkeys(["Objective", "Zone", "Label", "Split", "Hole", "Measure"], (40, 30)),
    "move": (40, 30),
    "vertex": (60, 40),
    "band": (70, 100),
    "resize": (63, 43),
}


@pytest.mark.parametrize("key", ["Ctrl+Z", "Del", "Esc"])
def test_a_key_in_the_middle_of_any_gesture_ends_it_cleanly(app, key):
    app.open(MILL)
    app.drag((120, 60), (130, 60))  # so that there is a step that Undo could wrongly take
    before = app.scenario
    for name, start in GESTURES.items():
        app.push("Select")
        app.click((40, 30))
        if name.istitle():
            app.push(name)
        app.press(start)
        app.hover((70, 70))
        assert app.canvas.gesture, name
        app.keys(key)
        app.hover((75, 75))
        app.release((75, 75))
        assert app.canvas.gesture is None, name
        assert app.scenario is before, name
        assert app.document.shown is app.document.view, name


def test_a_zone_drawn_round_a_sides_men_becomes_theirs(app):
    app.open(
        """board: {width: 90, height: 60}
sides: [{id: blue}, {id: red}]
units:
  - {id: in, side: blue, figures: [[20, 20], [22, 20]]}
  - {id: astride, side: blue, figures: [[24, 20], [60, 20]]}
  - {id: foe, side: red, figures: [[20, 25]]}
"""
    )
    app.push("Zone")
    app.choose("Side", "blue")
    app.drag((10, 10), (40, 40))
    assert [unit.zone for unit in app.scenario.units] == [app.scenario.zones[0].id, None, None]
