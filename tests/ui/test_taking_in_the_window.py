"""Take from another scenario, and copying forces between scenarios."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QTabWidget

SOURCE = """name: Maida
board: {width: 4500, height: 3000, scale: 2500, cell: 250}
terrain_types: {farm: {name: Masseria, difficulty: 3}}
sides: [{id: b, name: British, briefing: Hold}, {id: f, name: French, briefing: SECRET plan}]
divisions: [{id: cole, name: Cole, side: b, level: Brigade}]
units:
  - {id: a, name: Grenadiers, side: b, size: 500, division: cole, at: [1000, 1000], footprint: [200, 50]}
  - {id: c, name: Inniskillings, side: b, size: 700, division: cole}
  - {id: x, name: SECRET legion, side: f, size: 900, at: [3000, 1000], secret: true}
"""
NEW = "board: {width: 180, height: 120}\nsides: [{id: blue, name: Blue}, {id: red, name: Red}]\n"


@pytest.fixture
def source(app):
    path = app.folder / "maida.yaml"
    path.write_text(SOURCE, "utf-8")
    return path


def tick(app, dialog, text):
    app.click_row(dialog.tree, text)
    app.qtbot.keyClick(dialog.tree, Qt.Key.Key_Space)
    app.settle()


def test_an_army_and_a_terrain_type_are_taken_in_one_step(app, source):
    app.open(NEW)
    app.tab("Forces")
    before = app.scenario

    def choose(dialog):
        assert dialog.sentence.text() == "Nothing is ticked yet."
        tick(app, dialog, "British")
        tick(app, dialog, "Masseria")
        assert dialog.sentence.text() == "This will add 2 units, 1 formation, 1 terrain type."
        assert "2 units wait in the tray." in dialog.report.toPlainText()
        app.choose("Side for British", "In place of Red")
        app.push("Keep the units’ places on the table", dialog)
        app.push("Take them", dialog)

    app.answering(lambda: app.push("Take from a scenario"), source, choose)
    assert [(side.name, side.briefing) for side in app.scenario.sides] == [("Blue", ""), ("British", "Hold")]
    assert (app.unit("a").at, app.unit("a").footprint, app.scenario.types["farm"].difficulty) == ((40, 40), (8, 2), 3)
    assert app.document.undo_label == "Take from another scenario"
    app.menu("undo")
    assert app.scenario == before


def test_a_bad_file_is_refused_with_its_line(app, source):
    app.open(NEW)
    source.write_text(SOURCE.replace("size: 700", "size: many"), "utf-8")
    _asked, said = app.answering(lambda: app.menu("take"), source, "OK")
    assert "Nothing can be taken from “maida.yaml”." in said
    assert "Line 8" in said


def test_a_side_is_shown_no_secret_of_its_own_file(app):
    path = app.open(SOURCE, "b")

    def look(dialog):
        tree = dialog.tree
        assert [tree.topLevelItem(row).text(0) for row in range(tree.topLevelItemCount())] == ["British"]
        dialog.reject()

    app.answering(lambda: app.menu("take"), path, look)


def test_a_formation_is_copied_on_the_forces_tab_and_pasted_into_the_chosen_side(app):
    app.open(SOURCE)
    app.tab("Forces")
    app.click_row(app.window.forces_tab.tree, "Cole")
    app.keys("Ctrl+C")
    assert "Hold" not in QGuiApplication.clipboard().text()
    app.open(NEW.replace("name: Red", "name: Allies"))
    app.tab("Forces")
    app.click_row(app.window.forces_tab.tree, "Allies")
    app.keys("Ctrl+V")
    assert [(unit.side, unit.division, unit.at) for unit in app.scenario.units] == [("red", "cole", None)] * 2
    assert "British → Allies" in app.window.forces_tab.said.text()


def test_a_formation_that_is_cut_and_pasted_is_as_it_was(app):
    app.open(SOURCE)
    before = app.scenario
    app.tab("Forces")
    app.click_row(app.window.forces_tab.tree, "Cole")
    app.keys("Ctrl+X")
    assert [unit.id for unit in app.scenario.units] == ["x"]
    app.keys("Ctrl+V")
    assert (set(app.scenario.units), app.scenario.divisions) == (set(before.units), before.divisions)


def test_a_stand_copied_on_the_map_brings_its_brigade_at_the_new_scale(app):
    app.open(SOURCE)
    app.click((1000, 1000))
    app.keys("Ctrl+C")
    app.open(NEW)
    app.keys("Ctrl+V")
    assert (app.unit("a").at, app.unit("a").footprint, app.unit("a").division) == ((40, 40), (8, 2), "cole")
    assert [side.name for side in app.scenario.sides] == ["British", "Red"]
    assert "1:2500 → 1:100" in app.notice


def test_a_unit_in_the_tray_is_copied_to_another_scenarios_tray(app):
    app.open(SOURCE)
    tray = app.window.map_tab.tray
    pages = next(each for each in app.window.findChildren(QTabWidget) if each.isAncestorOf(tray))
    app.tab(pages.tabText(pages.count() - 1).strip(), pages.tabBar())
    app.click_row(tray.list, "Inniskillings")
    app.keys("Ctrl+C")
    app.open(NEW)
    app.keys("Ctrl+V")
    assert [(unit.name, unit.division, unit.positions) for unit in app.scenario.units] == [
        ("Inniskillings", "cole", ())
    ]
    assert "1 unit waits in the tray." in app.notice
