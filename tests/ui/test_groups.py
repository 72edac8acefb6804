"""Groups, several things at once, pasted pictures and other keyboards."""

import sys

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QColor, QGuiApplication, QImage, QKeyEvent
from PySide6.QtWidgets import QApplication, QLineEdit

from driver import NONE, SHIFT
from jumpline.drawing.traced_pictures import picture_marks
from jumpline.drawing.whole_map import board_rect
from jumpline.formats.reading import read_file, read_scenario
from jumpline.session.views import view_as
from jumpline.sheets.pictures import render_marks

FARM = """board: {width: 180, height: 120}
sides: [{id: b, name: Blue}, {id: r, name: Red}]
terrain:
  - {type: building, outline: "20,20 40,20 40,40 20,40"}
  - {type: orchard, outline: "60,20 80,20 80,40 60,40"}
units:
  - {id: one, side: b, at: [40, 90]}
  - {id: two, side: b, at: [90, 90], facing: 45}
"""


def corners(app):
    return [round(shape.bounds[1]) for shape in app.scenario.terrain]


def test_a_saved_group_is_placed_and_moved_as_one(app):
    app.open(FARM)
    app.click((30, 30))
    app.click((70, 30), SHIFT)
    app.answering(lambda: app.menu("save_piece"), lambda dialog: app.type_into(dialog.findChild(QLineEdit), "Farm"))
    app.tab("Pieces", app.window.map_tab.lists.tabBar())
    app.click_row(app.window.map_tab.library.page.list, "Farm")
    app.click((140, 30))
    assert corners(app) == [20, 20, 20, 20]
    app.click((10, 110))
    app.drag((120, 30), (120, 70))
    assert corners(app) == [20, 20, 60, 60]


def test_a_group_moves_as_one_until_it_is_ungrouped_and_its_copy_is_another(app):
    path = app.open(FARM)
    app.click((30, 30))
    app.click((70, 30), SHIFT)
    app.keys("Ctrl+G")
    app.keys("Ctrl+D")
    app.drag((80, 40), (80, 85))
    app.keys("Esc")
    app.drag((25, 25), (25, 15))
    assert corners(app) == [10, 10, 70, 70]
    app.keys("Ctrl+S")
    assert len({shape.group for shape in read_file(path).scenario.terrain}) == 2
    app.keys("Ctrl+Shift+G")
    app.keys("Esc")
    app.drag((25, 15), (25, 35))
    assert corners(app) == [30, 10, 70, 70]


def test_a_group_does_not_tell_of_a_secret_fellow():
    text = FARM.replace("building,", "building, group: g,").replace("orchard,", "orchard, group: g, secret: true,")
    assert [shape.group for shape in view_as(read_scenario(text).scenario, "b").terrain] == [None]


def test_several_units_are_changed_in_one_step(app):
    app.open(FARM)
    app.drag((20, 70), (120, 110))
    assert app.control("Facing (°)").text() == ""
    app.type("Facing (°)", "90")
    app.choose("Size mark", "Brigade")
    app.choose("Side", "Red")
    assert {(unit.facing, unit.echelon, unit.side) for unit in app.scenario.units} == {(90, "brigade", "r")}
    app.keys("Ctrl+Z")
    assert {unit.side for unit in app.scenario.units} == {"b"}


def test_a_pasted_screenshot_is_kept_beside_the_scenario_and_flips_with_the_map(app):
    app.open(FARM)
    image = QImage(90, 60, QImage.Format.Format_RGB32)
    image.fill(QColor("blue"))
    for y in range(20):
        for x in range(20):
            image.setPixelColor(x, y, QColor("red"))
    QGuiApplication.clipboard().setImage(image)
    app.keys("Ctrl+V")
    QGuiApplication.clipboard().clear()
    assert QImage(str(app.folder / "scenario-pasted.png")).size() == image.size()
    app.keys("Esc")

    def red_corners():
        view = app.document.view
        drawn = render_marks([picture_marks(view, view.pictures[0])], board_rect(view), 90)
        return [(x, y) for x in (5, 85) for y in (5, 55) if drawn.pixelColor(x, y).red() > 200]

    assert red_corners() == [(5, 5)]
    app.menu("flip_across")
    assert red_corners() == [(85, 5)]
    app.menu("flip_down")
    assert red_corners() == [(85, 55)]


def test_shortcuts_work_with_a_russian_keyboard(app):
    def press(letter, scan_code, modifier=NONE):
        on_a_mac = {56: 11, 35: 30, 38: 0}[scan_code]
        if sys.platform == "win32":
            scan_code -= 8
        event = QKeyEvent(QEvent.Type.KeyPress, ord(letter.upper()), modifier, scan_code, on_a_mac, 0, letter)
        QApplication.sendEvent(QApplication.focusWidget(), event)

    app.open(FARM)
    app.click((150, 20))
    press("и", 56)
    width = app.canvas.tool.width
    press("ъ", 35)
    assert app.canvas.tool.width > width
    press("ф", 38, Qt.KeyboardModifier.ControlModifier)
    assert len(app.document.selection) == 4
