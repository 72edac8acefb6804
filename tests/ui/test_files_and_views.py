import os

from PySide6.QtWidgets import QApplication, QLineEdit

from jumpline.formats.reading import read_file
from samples import MILL


def discard(dialog):
    dialog.button(dialog.StandardButton.Discard).click()


def test_closing_with_unsaved_work_asks(app):
    path = app.open(MILL)
    app.drag((120, 60), (130, 70))
    (question,) = app.answering(app.window.close, "Cancel")
    assert "The mill bridge" in question
    assert app.window.isVisible()
    app.answering(app.window.close, "Save")
    assert not app.window.isVisible()
    assert "at: [130, 70]" in path.read_text("utf-8")


def test_discarding_leaves_the_file_as_it_was(app):
    path = app.open(MILL)
    app.drag((120, 60), (130, 70))
    app.answering(lambda: app.keys("Ctrl+W"), discard)
    assert path.read_text("utf-8") == MILL
    assert app.window.start_page.isVisible()


def test_text_still_being_typed_is_saved(app):
    path = app.open(MILL)
    app.type("Name", "Renamed", end=None)
    app.keys("Ctrl+S")
    assert read_file(path).scenario.name == "Renamed"


def test_a_bad_file_names_its_fault_and_leaves_the_open_work_alone(app):
    app.open(MILL)
    app.drag((120, 60), (130, 70))
    work, bad = app.scenario, app.folder / "bad.yaml"
    bad.write_text("board: {width: 10, height: 10}\nterrain:\n  - {type: wods, outline: '0,0 1,1 0,1'}\n")
    _dialog, message = app.answering(lambda: app.keys("Ctrl+O"), bad, "OK")
    assert all(part in message for part in ("bad.yaml", "Line 3", "“woods”"))
    assert app.scenario is work


def test_a_failed_save_keeps_the_file_and_the_work(app, monkeypatch):
    path = app.open(MILL)
    app.drag((120, 60), (130, 70))

    def full_disk(_descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full_disk)
    (message,) = app.answering(lambda: app.keys("Ctrl+S"), "OK")
    assert "No space left" in message
    assert path.read_text("utf-8") == MILL
    assert app.document.modified
    assert not list(app.folder.glob(".*"))


def test_a_sides_view_shows_no_secret_anywhere(app):
    app.open(MILL)
    app.click((150, 40))
    app.keys("Ctrl+C")
    assert "SECRET sniper" in app.words()
    app.choose("View as", "Airborne")
    assert QApplication.clipboard().text() == ""
    for thing in app.document.view.entities():
        app.document.select([thing.uid])
        app.qtbot.wait(1)
        shown = app.words(hidden=True)
        assert "SECRET" not in shown
        assert "secret-" not in shown.lower()
    app.push("Drop test")
    app.hover((113, 60))
    assert app.callout == "Lands clear"

    def save_as_svg(_dialog):
        app.choose("Kind of file", "SVG")
        app.push("Save…")

    app.answering(lambda: app.menu("export_map"), save_as_svg, app.folder / "map.svg")
    app.answering(lambda: app.menu("export_yaml"), app.folder / "blue.yaml")
    for name in ("map.svg", "blue.yaml"):
        assert "secret" not in (app.folder / name).read_text("utf-8").lower()


def test_the_umpires_export_does_not_offer_the_name_of_the_open_file(app):
    path, offered = app.open(MILL), []

    def look(dialog):
        offered.append(dialog.findChild(QLineEdit, "fileNameEdit").text())
        dialog.reject()

    app.answering(lambda: app.menu("export_yaml"), look)
    assert offered == [f"{path.stem}-umpire.yaml"]


def test_saving_in_a_sides_view_loses_nothing_of_the_other_side(app):
    path = app.open(MILL, side="blue")
    app.drag((5, 105), (15, 95))
    app.push("Eraser")
    app.drag((135, 100), (155, 105))  # over the hidden mines
    app.keys("Ctrl+S")
    saved = path.read_text("utf-8").splitlines()
    assert [line for line in MILL.splitlines() if line not in saved] == [
        "  - {id: column, side: blue, kind: cavalry, at: [5, 105], mp: 12, division: relief, arrives: 3}"
    ]


def test_undo_stops_at_a_change_of_view(app):
    app.open(MILL)
    app.drag((150, 40), (160, 50))
    app.choose("View as", "Airborne")
    app.keys("Ctrl+Z")
    assert app.unit("secret-sniper").at == (160, 50)
    assert app.document.modified


def test_a_users_text_stays_text(app):
    app.open(MILL.replace("id: picket,", 'id: picket, name: "<img src=x> & <b>co",'))
    app.push("Drop test")
    app.hover((113, 60))
    label = app.canvas.callout.detail
    assert "<img src=x> & <b>co" in label.text()
    assert label.textFormat() == label.textFormat().PlainText


def test_a_file_changed_elsewhere_is_reloaded_if_clean_and_asked_about_if_not(app):
    path = app.open(MILL)
    path.write_text(MILL.replace("name: The mill bridge", "name: Edited  # by hand"), "utf-8")
    app.qtbot.waitUntil(lambda: app.scenario.name == "Edited")
    path.write_text("board: [", "utf-8")
    app.qtbot.waitUntil(lambda: "last good" in app.notice)
    app.drag((120, 60), (130, 70))
    (question,) = app.answering(lambda: app.keys("Ctrl+S"), "Cancel")
    assert "another program" in question
    assert path.read_text("utf-8") == "board: ["
    path.write_text(MILL, "utf-8")
    app.answering(lambda: app.qtbot.waitUntil(lambda: app.scenario.name == "The mill bridge"), "Load it")
