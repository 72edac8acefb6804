"""Labels, counters and a formation's colour, in the window."""

import pdfplumber
import pytest
from PySide6.QtCore import QPoint, QSettings, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QCheckBox

from jumpline.ui.print.unit_choices import UnitSheetChoices
from samples import view

ARMY = """\
board: {width: 1800, height: 1200, scale: 1000, cell: 100}
sides: [{id: blue, name: British}, {id: red, name: French}]
divisions: [{id: first, name: First, side: blue}]
units:
  - {id: foot, name: Buffs, side: blue, division: first, size: 600, stands: 4, details: {Morale: Steady}}
  - {id: line, name: Léger, side: red, size: 900, stands: 2, details: {Plot: Ambush}}
"""


def show(app, kind):
    app.tab("Print")
    app.click_row(app.window.print_tab.panel.kinds, kind)
    wait(app)


def wait(app):
    app.qtbot.waitUntil(lambda: not app.window.print_tab.panel.busy, timeout=30_000)


def saved_text(app):
    wait(app)
    app.answering(lambda: app.push("Save as PDF…"), app.folder / "out.pdf")
    with pdfplumber.open(app.folder / "out.pdf") as pdf:
        return [page.extract_text(use_text_flow=True) for page in pdf.pages]


def test_labels_are_made_for_one_side_in_any_size_with_the_columns_ticked(app):
    app.open(ARMY)
    show(app, "Base labels")
    assert "Backs" not in app.words()
    app.choose("For", "British")
    (morale,) = (box for box in app.control("Show").findChildren(QCheckBox) if box.text() != "Strength")
    morale.click()
    app.choose("Size", "Another size")
    app.type("In mm", "9 x 3")
    wait(app)
    assert "too small to read" in app.words()
    app.type("In mm", "2 x 0.5 in")
    (text,) = saved_text(app)
    assert (text.count("600 men · Steady"), "Léger" in text, "50.8 × 12.7 mm" in text) == (4, False, True)
    assert "too small to read" not in app.words()


def test_a_player_prints_his_own_counters_with_backs_and_blanks(app):
    app.open(ARMY, "red")
    show(app, "Counters")
    app.choose("Backs", "On the other side")
    app.type("Blanks", "3")
    front, back = saved_text(app)
    assert (front.count("Léger"), front.count("Dummy"), "Buffs" in front, back.count("French")) == (2, 3, False, 5)


def test_a_formation_is_given_a_colour_and_loses_it_again(app):
    def pick(dialog):
        dialog.setCurrentColor(QColor("#aa3366"))
        dialog.accept()

    app.open(ARMY)
    app.tab("Forces")
    app.document.select([app.scenario.divisions[0].uid])
    app.settle()
    app.answering(lambda: app.push("Colour"), pick)
    assert app.scenario.divisions[0].colour == "#aa3366"
    app.push("Choose its colour automatically")
    assert app.scenario.divisions[0].colour is None


def test_a_click_magnifies_the_preview_and_another_shows_the_whole_sheet(app):
    def shown_after_click():
        app.qtbot.mouseClick(paper, Qt.MouseButton.LeftButton, pos=QPoint(paper.width() // 2, 30))
        wait(app)
        return paper.grab().toImage()

    app.open(ARMY)
    show(app, "Base labels")
    paper = app.window.print_tab.panel.preview.paper
    whole = paper.grab().toImage()
    beside_the_sheet = QPoint(20, paper.height() // 2)
    assert shown_after_click().pixelColor(beside_the_sheet) == QColor("white") != whole.pixelColor(beside_the_sheet)
    assert shown_after_click() == whole


def test_the_size_and_the_ticks_are_there_in_a_new_window(app):
    app.open(ARMY)
    show(app, "Base labels")
    for box in app.control("Show").findChildren(QCheckBox)[:2]:
        box.click()
    app.choose("Size", "Another size")
    app.type("In mm", "1.75 x 0.375 in")
    wait(app)
    restarted = UnitSheetChoices(lambda: None)
    options = restarted.options("labels", app.document.view)
    assert (options.size, options.columns) == (pytest.approx((44.45, 9.525)), ("Morale",))
    assert "In mm" in [row.label for row in restarted.rows("labels", app.document.view)]
    assert restarted.options("labels", view(ARMY.replace("Morale", "Drill"))).columns == ()
    assert restarted.options("counters", app.document.view).size is None
    QSettings().setValue("labels/size", "wide")
    assert restarted.options("labels", app.document.view).size is None


def test_the_forces_tabs_icons_follow_the_colours_of_sides_and_formations(app):
    def paint(thing, colour):
        def pick(dialog):
            dialog.setCurrentColor(QColor(colour))
            dialog.accept()

        app.document.select([thing.uid])
        app.settle()
        app.answering(lambda: app.push("Colour"), pick)

    def picture(thing):
        return app.window.forces_tab.tree.items[thing.uid].icon(0).pixmap(52, 32).toImage()

    app.open(ARMY)
    app.tab("Forces")
    things = formation, _ours, _theirs = app.scenario.divisions[0], *app.scenario.units
    before = [picture(each) for each in things]
    paint(app.scenario.sides[0], "#008800")
    assert [picture(each) == old for each, old in zip(things, before, strict=True)] == [False, False, True]
    paint(formation, "#aa3366")
    assert picture(formation).pixelColor(4, 16) == QColor("#aa3366")
