"""The Forces tab, the import preview, the story editor and the pack's choices."""

from unittest import mock

import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt
from PySide6.QtGui import QGuiApplication, QImage
from PySide6.QtWidgets import QApplication, QInputDialog

from driver import LEFT, NONE, send_drop
from jumpline.formats.reading import read_file

ARMY = """board: {width: 180, height: 120}
sides: [{id: b, name: Blue}, {id: r, name: Red}]
divisions:
  - {id: first, name: First, side: b}
  - {id: brigade, name: Brigade, side: b, parent: first}
  - {id: theirs, name: Hidden Corps, side: r}
units:
  - {id: a, name: Alpha, side: b, size: 100, division: brigade, details: {Points: "10"}}  # keep me
  - {id: c, name: Charlie, side: b, size: 50, details: {Points: "5"}}
  - {id: x, name: Xray, side: r, size: 70, division: theirs, details: {Points: "77"}}
"""


class Table:
    def __init__(self, app):
        self.app, self.path = app, app.open(ARMY)
        app.tab("Forces")
        self.tree = app.window.forces_tab.tree

    def index(self, name, title="Name"):
        item = next(each for each in self.tree.items.values() if each.text(0) == name)
        return self.tree.indexFromItem(item, [each.title for each in self.tree.columns].index(title))

    def click(self, *cell):
        self.app.qtbot.mouseClick(self.tree.viewport(), LEFT, pos=self.tree.visualRect(self.index(*cell)).center())

    def type(self, name, title, text):
        self.click(name, title)
        self.app.qtbot.mouseDClick(
            self.tree.viewport(), LEFT, pos=self.tree.visualRect(self.index(name, title)).center()
        )
        self.app.type_into(QApplication.focusWidget(), text)

    def drag(self, name, onto):
        """Off screen Qt cannot carry a drag, so its events are sent as the system would send them."""
        self.click(name)
        data = self.tree.model().mimeData([self.index(name)])
        where = (QPointF(self.tree.visualRect(self.index(onto)).center()), Qt.DropAction.CopyAction, data, LEFT, NONE)
        send_drop(self.tree.viewport(), *where)
        self.app.settle()


@pytest.fixture
def table(app):
    return Table(app)


def test_cells_are_typed_and_totals_follow(app, table):
    table.type("Alpha", "Men", "120")
    table.type("Charlie", "Points", "7")
    table.type("First", "Commander", "Picton")
    assert [table.index("Blue", each).data() for each in ("Men", "Points")] == ["170", "17"]
    table.type("Alpha", "Men", "many")
    assert "“many” is not a number." in app.words() + app.window.forces_tab.said.text()
    app.keys("Ctrl+S")
    assert read_file(table.path).scenario.units == app.scenario.units
    assert (app.unit("a").strength, app.scenario.divisions[0].commander) == (120, "Picton")
    assert "# keep me" in table.path.read_text("utf-8")


def test_tab_goes_along_the_row(app, table):
    table.click("Alpha", "Men")
    app.qtbot.keyClick(table.tree, Qt.Key.Key_F2)
    app.type_into(QApplication.focusWidget(), "750", end=Qt.Key.Key_Tab)
    app.type_into(QApplication.focusWidget(), "3")
    assert (app.unit("a").strength, app.unit("a").arrives, app.unit("c").strength) == (750, 3, 50)


def test_units_and_formations_are_dragged_but_not_into_themselves(app, table):
    table.drag("Charlie", "Brigade")
    assert table.index("First", "Men").data() == "150"
    table.drag("First", "Brigade")
    assert app.scenario.divisions[0].parent is None
    table.drag("Brigade", "Hidden Corps")
    assert {unit.side for unit in app.scenario.units} == {"r"}
    table.click("Brigade")
    app.keys("Del")
    assert {unit.division for unit in app.scenario.units} == {"theirs"}


def test_a_formation_a_unit_and_a_column_are_added(app, table):
    table.click("Brigade")
    app.push("Add a formation")
    app.type_into(QApplication.focusWidget(), "Light Battalion")
    app.push("Add a unit")
    app.type_into(QApplication.focusWidget(), "Rifles")
    with mock.patch.object(QInputDialog, "getText", return_value=("Weapons", True)):
        app.push("Add a column")
    table.type("Rifles", "Weapons", "Baker")
    unit, formation = app.scenario.units[-1], app.scenario.divisions[-1]
    assert (unit.division, formation.parent, unit.details) == (formation.id, "brigade", {"Weapons": "Baker"})


def test_a_column_is_secret_until_the_umpire_makes_it_public(app, table):
    def publish():
        header = table.tree.header()
        x = header.sectionViewportPosition(table.index("Xray", "Points").column()) + 10
        app.qtbot.mouseClick(header.viewport(), LEFT, pos=QPointF(x, 5).toPoint())
        menu = QApplication.activePopupWidget()
        app.qtbot.mouseClick(menu, LEFT, pos=menu.actionGeometry(menu.actions()[0]).center())
        app.settle()

    app.choose("View as", "Blue")
    publish()
    assert (table.index("Xray", "Points").data(), "Hidden Corps" in app.words(hidden=True)) == ("", False)
    app.document.view_as(None)
    app.window._show_workbench()
    publish()
    app.document.view_as("b")
    assert table.index("Xray", "Points").data() == "77"


def test_a_bad_cell_is_mended_and_a_bad_row_skipped_in_the_preview(app, table):
    def answer(dialog):
        preview = dialog.preview
        for act in (app.qtbot.mouseClick, app.qtbot.mouseDClick):
            act(preview.viewport(), LEFT, pos=preview.visualItemRect(preview.item(0, 2)).center())
        app.type_into(preview.focusWidget(), "30")
        box = preview.visualItemRect(preview.item(1, 0))
        app.qtbot.mouseClick(preview.viewport(), LEFT, pos=box.topLeft() + QPoint(10, box.height() // 2))
        app.settle()
        app.push("Add the units", dialog)

    QGuiApplication.clipboard().setText("name\tmen\nD\t3O\nE\tlots\nF\t4\n")
    app.answering(lambda: app.menu("paste"), answer)
    assert [(unit.name, unit.strength) for unit in app.scenario.units[3:]] == [("D", 30), ("F", 4)]


def test_the_story_is_formatted_with_buttons_and_reopens_the_same(app):
    def write(dialog):
        editor, keys = dialog.editor, app.qtbot.keyClicks
        app.push("Main heading", dialog)
        keys(editor, "Night\rThey may ")
        app.push("Bold", dialog)
        keys(editor, "not")
        app.push("Bold", dialog)
        keys(editor, " act. <b>*x*\r")
        app.push("Bullets", dialog)
        keys(editor, "Dark\rFlares\r\r")
        QGuiApplication.clipboard().setText("Roll\tResult\r\n1\tLost\r\n")
        app.qtbot.keyClick(editor, "v", Qt.KeyboardModifier.ControlModifier)
        picture = QImage(30, 20, QImage.Format.Format_RGB32)
        picture.fill(0)
        QGuiApplication.clipboard().setImage(picture)
        app.qtbot.keyClick(editor, "v", Qt.KeyboardModifier.ControlModifier)
        QGuiApplication.clipboard().clear()
        app.push("Close", dialog)

    def add_a_word(dialog):
        app.qtbot.keyClicks(dialog.editor, "\rEnd")
        app.push("Close", dialog)

    app.open(ARMY)
    app.answering(lambda: app.push("Special rules…"), write)
    text = "## Night\n\nThey may **not** act. <b>\\*x\\*\n\n- Dark\n- Flares\n\n"
    text += "| Roll | Result |\n|---|---|\n| 1 | Lost |\n\n![](pasted.png)"
    assert app.scenario.special_rules == text
    assert (app.folder / "pasted.png").exists()
    app.answering(lambda: app.push("Special rules…"), add_a_word)
    assert app.scenario.special_rules == text + "\n\nEnd"


def test_pasted_html_keeps_its_bold_but_brings_no_file(app):
    def paste(dialog):
        data = QMimeData()
        data.setHtml("<h1>Title</h1><p>A <b>bold</b> move<img src='/etc/hostname'></p><ol><li>One</li></ol>")
        dialog.editor.insertFromMimeData(data)
        app.push("Close", dialog)

    app.open(ARMY)
    app.answering(lambda: app.menu("story"), paste)
    assert app.scenario.background == "# Title\n\nA **bold** move\n\n1. One"


def test_the_packs_choices_are_saved_with_the_scenario(app):
    path = app.open(ARMY)
    app.tab("Print")
    sections = app.control("Sections")
    app.click_row(sections, "Map")
    sections.setFocus()
    app.keys("Alt+Up")
    app.click_row(sections, "Forces")
    app.qtbot.keyClick(sections, Qt.Key.Key_Space)
    app.tab("Look", app.window.print_tab.panel.pack_editor.tabBar())
    app.push("Black on white")
    app.tick_in_the_key("Cover")
    app.keys("Ctrl+S")
    pack = read_file(path).scenario.pack
    assert (pack.sections[:3], pack.style, pack.in_key) == (
        ("map", "situation", "deployment"),
        "line",
        ("cover",),
    )
    app.push("Word")
    app.answering(lambda: app.push("Save as Word…"), app.folder / "book.docx")
    assert (app.folder / "book.docx").read_bytes()[:2] == b"PK"


def test_paratroops_in_a_game_with_no_jump_are_placed_on_the_ground(app):
    app.open(ARMY.replace("size: 50", "size: 8, kind: paratroops"))
    app.tab("Tray", app.window.map_tab.lists.tabBar())
    app.click_row(app.window.map_tab.tray.list, "Charlie")
    app.answering(lambda: app.click((60, 60)), "No, it is already down")
    assert (len(app.unit("c").figures), app.scenario.has_jump) == (8, False)
