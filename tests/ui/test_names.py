"""Dragging, hiding and resetting names, and typing labels."""

import pytest
from PySide6.QtCore import QRect, Qt

from jumpline.drawing.grid import cell_names
from jumpline.formats.reading import read_scenario
from jumpline.formats.writing import scenario_text
from jumpline.model.entities import Label
from jumpline.session.edit_commands import Add

MAP = """board: {width: 180, height: 120}
sides: [{id: b}, {id: r}]
terrain: [{type: woods, name: Bossu, outline: "110,10 170,10 170,50 110,50"}]
units:
  - {id: a, name: Buffs, side: b, at: [50, 50]}
  - {id: c, name: Guards, side: b, at: [90, 90]}
"""


def name(app, thing):
    shown, _item = app.canvas.map_scene.names.get(thing.uid, (None, None))
    return shown


def test_a_name_is_dragged_stays_with_its_unit_and_is_reset(app):
    app.open(MAP)
    usual = name(app, app.unit("a")).at
    app.drag(usual, (30, 30), (25, 20))
    assert app.unit("a").at == (50, 50)
    assert name(app, app.unit("a")).at == pytest.approx((25, 20), abs=0.5)
    assert name(app, app.unit("a")).leader
    saved = scenario_text(app.scenario)[0]
    assert "format: 2" in saved
    assert read_scenario(saved).scenario.units == app.scenario.units
    app.drag((50, 50), (60, 60), (70, 60))
    assert name(app, app.unit("a")).at == pytest.approx((45, 30), abs=1)
    app.push("Place the name automatically")
    assert name(app, app.unit("a")).leader is None
    assert "format: 1" in scenario_text(app.scenario)[0]


def test_a_woods_name_is_dragged_and_hidden(app):
    app.open(MAP)
    (wood,) = app.scenario.terrain
    app.drag(name(app, wood).at, (130, 70), (140, 80))
    assert app.scenario.terrain[0].outline == wood.outline
    assert name(app, wood).leader[0] == pytest.approx((140, 50), abs=0.5)
    app.push("Show the name on the map")
    assert name(app, wood) is None
    assert read_scenario(scenario_text(app.scenario)[0]).scenario.terrain[0].show_name is False
    app.keys("Ctrl+Z")
    assert name(app, wood).at == pytest.approx((140, 80), abs=0.5)


def test_during_a_drag_other_names_keep_still_and_afterwards_they_make_way(app):
    app.open(MAP)
    theirs, ours = name(app, app.unit("c")), name(app, app.unit("a"))
    app.press((50, 50))
    app.hover((70, 70))
    app.hover(theirs.at)
    assert name(app, app.unit("c")) is theirs
    assert name(app, app.unit("a")).at[0] == pytest.approx(ours.at[0] + 40, abs=1)
    app.release(theirs.at)
    assert name(app, app.unit("c")).at != theirs.at


def test_a_label_of_two_lines_is_typed_and_styled(app):
    app.open(MAP)
    app.keys("T")
    app.click((30, 100))
    box = app.window.focusWidget()
    app.qtbot.keyClicks(box, "Mill farm")
    app.qtbot.keyClick(box, Qt.Key.Key_Return)
    app.qtbot.keyClicks(box, "(ruined)")
    app.choose("Style", "Bold")
    (label,) = app.scenario.labels
    assert (label.text, label.style) == ("Mill farm\n(ruined)", "bold")


def test_a_hexs_name_gives_way_to_a_label_and_comes_back(app):
    app.open("board: {width: 180, height: 120, grid: hex_flat, cell: 20}")
    x, y = next(each.at for each in cell_names(app.document.view) if each.text == "D3")

    def darkest():
        """In the left half of the name."""
        app.settle()
        patch = app.canvas.viewport().grab(QRect(app.pixel((x - 1, y - 0.6)), app.pixel((x, y + 0.6)))).toImage()
        return min(patch.pixelColor(i, j).lightness() for i in range(patch.width()) for j in range(patch.height()))

    named = darkest()
    app.document.apply(Add([Label(text="ii", at=(x + 1.6, y), size="small")]))
    assert darkest() > named + 15
    app.keys("Ctrl+Z")
    assert darkest() == named
