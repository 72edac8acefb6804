"""The tray of units that are not yet placed, and tables that are pasted into it."""

import pytest
from PySide6.QtGui import QGuiApplication

from jumpline.ui.files.importing.order_of_battle import paste_order_of_battle
from jumpline.ui.map.panels.tray import Tray
from jumpline.ui.widgets import file_dialogs
from samples import MILL


@pytest.fixture
def tray(app):
    app.open(MILL)
    tray = app.window.findChild(Tray) or Tray(app.canvas)
    lists = app.window.map_tab.lists
    if lists.indexOf(tray) < 0:
        lists.addTab(tray, "Tray")
    lists.setCurrentWidget(tray)
    app.settle()
    return tray


def test_a_clear_table_is_pasted_placed_and_undone(app, tray):
    before, counts = app.scenario, []
    tray.count_changed.connect(counts.append)
    QGuiApplication.clipboard().setText("Name\tKind\tMen\nBaker\tparas\t8\nGuns\tartillery\t90\n")
    app.push("Paste a table")
    assert "Added 2 units." in app.notice
    app.drag_onto_map(tray.list, 1, (40, 70))
    assert app.unit("baker").jump.start == pytest.approx((40, 70), abs=1)
    app.click_row(tray.list, "Guns")
    app.click((70, 90))
    assert app.unit("guns").at == pytest.approx((70, 90), abs=1)
    assert counts == [3, 2, 1]
    for _step in range(3):
        app.keys("Ctrl+Z")
    assert app.scenario == before
    assert not paste_order_of_battle(app.window, app.document, "hello, world")


def test_the_tray_holds_only_the_viewers_units(app, tray):
    assert [unit.id for unit in tray.units] == ["reserve"]
    app.document.view_as("blue")
    assert tray.list.count() == 0


def test_only_unclear_columns_are_asked_about(app, tray, monkeypatch):
    path = app.folder / "units.csv"
    path.write_text("Unidad;Cabezas\nCompañía León;30\n", "cp1252")

    def answer(dialog):
        with pytest.raises(LookupError):
            app.control("Unidad", dialog)
        app.qtbot.keyClicks(app.control("Cabezas", dialog), "Siz")
        app.push("Add the units", dialog)

    monkeypatch.setattr(file_dialogs, "ask_to_open", lambda *_args: [path])
    app.answering(lambda: app.push("Open a spreadsheet…"), "This looks right", answer)
    assert (app.unit("compania-leon").name, app.unit("compania-leon").size) == ("Compañía León", 30)


def test_bad_cells_stop_the_import(app, tray):
    def answer(dialog):
        assert "Row 3: size: “many” is not a strength. Write it like 120," in dialog.report.toPlainText()
        assert not app.control("Add the units", dialog, button=True).isEnabled()
        app.push("Cancel", dialog)

    QGuiApplication.clipboard().setText("name,size\nA,4\nB,many\n")
    app.answering(lambda: app.push("Paste a table"), answer)
    assert not app.document.modified
