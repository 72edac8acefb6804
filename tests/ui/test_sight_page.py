"""The Map tab's Sight page."""

import pytest
from PySide6.QtCore import Qt

from jumpline.drawing.marks import Picture
from jumpline.ui.map.panels.sight_page import SightPage

FIELD = """\
board: {width: 180, height: 120}
sides: [{id: blue, name: Blue}, {id: red, name: Red}]
terrain: [{type: woods, outline: "60,0 100,0 100,120 60,120"}]
zones:
  - {id: west, name: West, side: blue, outline: "0,50 20,50 20,70 0,70"}
  - {id: east, name: East, side: red, outline: "160,50 180,50 180,70 160,70"}
objectives: [{id: farm, name: Farm, at: [140, 90]}, {id: well, name: Well, at: [40, 100]}]
units: [{id: sniper, name: SECRET sniper, side: red, at: [130, 20], secret: true}]
"""


def open_page(app):
    app.tab("Sight", app.window.map_tab.pages.tabBar())
    return caught_up(app)


def caught_up(app):
    page = app.window.findChild(SightPage)
    app.qtbot.waitUntil(lambda: page.surveyor.is_current, timeout=60_000)
    return page


def drawn(app, name="survey"):
    overlay = app.canvas.map_scene.overlays.get(name)
    return list(overlay.marks) if overlay else []


@pytest.fixture
def field(app):
    app.open(FIELD)
    return app


def test_the_figures_wait_to_be_opened_and_follow_a_wood_that_is_moved(field):
    assert field.window.findChild(SightPage) is None
    page = open_page(field)
    field.click_row(page.list, "East: hidden from Blue.")
    field.drag((80, 10), (80, 95))
    assert "East: hidden from Blue." in field.words()
    caught_up(field)
    assert [item.text() for item in page.list.selectedItems()] == ["East: 100% is in sight of Blue."]


def test_a_row_is_shown_on_the_map_until_the_page_is_left(field):
    page = open_page(field)
    assert not drawn(field)
    row = page.list.visualItemRect(page.list.item(1))
    for corner in (row.topLeft(), row.center()):
        field.qtbot.mouseMove(page.list.viewport(), corner)
    field.settle()
    assert [type(mark) for mark in drawn(field, "survey veil")] == [Picture]
    field.click_row(page.list, "Farm is seen by")
    assert drawn(field)
    assert not drawn(field, "survey veil")
    field.qtbot.keyClick(page.list, Qt.Key.Key_Escape)
    assert not drawn(field)
    field.click_row(page.list, "Well is seen by")
    assert drawn(field)
    field.tab("Forces")
    assert not drawn(field)


def test_an_approach_starts_where_he_clicks_or_drags_and_follows_his_choices(field):
    page = open_page(field)
    field.push("Choose where it starts")
    field.click((20, 20))
    caught_up(field)
    assert "Covered way:" in field.words()
    field.drag((20, 20), (30, 100))
    assert page.surveyor.approach.covered.points[0] == pytest.approx((30, 100), abs=0.5)
    assert page.surveyor.approach.covered.points[-1] == (140, 90)
    field.choose("Objective", "Well")
    assert caught_up(field).surveyor.approach.covered.seen == 0
    field.choose("Who advances", "Red")
    assert caught_up(field).surveyor.approach.covered.seen == pytest.approx(10, abs=0.5)
    field.click((-3, 60))
    assert "That spot is off the table." in field.words()
    field.tab("Details", field.window.map_tab.pages.tabBar())
    assert field.canvas.tool is field.canvas.usual_tool
    assert not drawn(field)


def test_an_approach_can_be_taken_off_the_map(field):
    open_page(field)
    field.push("Choose where it starts")
    field.click((20, 20))
    caught_up(field)
    field.push("Take it off the map")
    assert not (drawn(field) or drawn(field, "approach veil"))
    assert "Covered way:" not in field.words()
    assert field.canvas.tool is field.canvas.usual_tool


def test_the_umpires_figures_go_at_once_when_a_side_looks(field):
    page = open_page(field)
    field.click_row(page.list, "SECRET sniper")
    field.document.look_as("blue")
    assert not drawn(field)
    assert "SECRET" not in field.words(hidden=True)
    caught_up(field)
    assert "Farm is seen by:\n• Red: the zone “East”\n" in field.words()


def test_slow_work_can_be_stopped_and_taken_up_again(field, monkeypatch):
    def endless(_view, progress):
        while True:
            progress(0.5)

    with monkeypatch.context() as patch:
        patch.setattr("jumpline.ui.map.panels.surveyor.survey_sight", endless)
        field.tab("Sight", field.window.map_tab.pages.tabBar())
        field.qtbot.waitUntil(lambda: "Stop" in field.words())
        field.push("Stop")
    field.push("Bring the figures up to date")
    caught_up(field)
    assert "Longest lanes of fire" in field.words()


def test_it_says_what_is_missing_and_gives_way_to_a_name_that_is_to_be_typed(app):
    app.open("board: {width: 180, height: 120}")
    open_page(app)
    assert "There are no zones yet." in app.words()
    assert "An approach needs an objective to go to." in app.words()
    app.tab("List", app.window.map_tab.lists.tabBar())
    app.push("+ Side")
    assert app.window.map_tab.inspector.isVisible()


def veils(app):
    app.settle()
    overlays = app.canvas.map_scene.overlays
    return [name for name, item in overlays.items() if ("veil" in name or "shade" in name) and item.isVisible()]


def test_measure_and_the_page_show_one_dead_ground_at_a_time(field):
    page = open_page(field)
    field.push("Choose where it starts")
    field.click((20, 20))
    caught_up(field)
    assert veils(field) == ["approach veil"]
    field.push("Measure")
    tape = field.canvas.tool
    field.choose("Dead ground", "Zone: West")
    field.qtbot.waitUntil(lambda: not tape.shading.busy, timeout=20_000)
    assert veils(field) == ["shade"]
    share = page.list.item(1).text().split()[1]
    assert f"{share} of the table is seen." in field.words()
    field.drag((30, 20), (50, 20))
    row = page.list.visualItemRect(page.list.item(2))
    for corner in (row.topLeft(), row.center()):
        field.qtbot.mouseMove(page.list.viewport(), corner)
    assert (veils(field), tape.card.isVisible()) == (["survey veil"], False)
    field.click_row(page.list, "East: hidden from Blue.")
    assert field.canvas.tool is field.canvas.usual_tool
    field.push("Measure")
    assert not page.list.selectedItems()
