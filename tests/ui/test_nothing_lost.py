import sys
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QLabel

from jumpline.formats.reading import read_file
from jumpline.ui.files import recovery
from jumpline.ui.files.autosave import AutosaveStore
from samples import MILL


def offer_recovery(app):
    return recovery.offer_recovery(app.window, app.window.files, app.window.autosave)


def autosave(app):
    keeper = app.window.autosave
    assert keeper.timer.isActive()
    keeper.timer.start(0)
    app.qtbot.waitUntil(lambda: not keeper.timer.isActive() and not keeper.job.busy)
    keeper.timer.setInterval(60_000)


def test_generations_are_kept_apart_from_the_file_and_outlive_damage(app):
    path = app.open(MILL)
    app.drag((120, 60), (130, 70))
    autosave(app)
    app.keys("Ctrl+A")
    app.keys("Del")
    autosave(app)
    damaged, good = app.window.autosave.store.generations()
    assert (len(read_file(damaged).scenario.terrain), len(read_file(good).scenario.terrain)) == (0, 4)
    assert path.read_text("utf-8") == MILL
    assert good.parent != path.parent

    def pick_the_older(dialog):
        app.control("Version").setCurrentIndex(1)
        app.push("Restore")

    app.answering(lambda: app.menu("earlier"), pick_the_older)
    app.keys("Ctrl+S")
    assert "# this shape only" in path.read_text("utf-8")
    assert app.scenario.objectives[0].at == (130, 70)


def test_after_a_crash_the_work_is_offered_back_with_its_comments_and_its_viewer(app):
    path = app.open(MILL, side="blue")
    app.drag((120, 60), (130, 70))
    autosave(app)
    assert not offer_recovery(app), "a running window's work is not offered"
    crashed = app.window.autosave.store
    crashed.release()
    app.window.autosave.store = AutosaveStore(app.folder / "elsewhere")
    app.answering(lambda: offer_recovery(app), "Not now")
    app.answering(lambda: offer_recovery(app), "Restore")
    assert (app.document.path, app.document.viewer, app.document.modified) == (path, "blue", True)
    app.keys("Ctrl+S")
    assert all(words in path.read_text("utf-8") for words in ("[130, 70]", "# The crossing", "SECRET sniper"))
    assert crashed.unsaved() is None


def test_a_locked_rename_leaves_the_old_file_whole(app, monkeypatch):
    path = app.open(MILL)
    app.drag((120, 60), (130, 70))

    def locked(_self, _target):
        raise PermissionError(13, "The file is in use by another process")

    monkeypatch.setattr(Path, "replace", locked)
    (message,) = app.answering(lambda: app.keys("Ctrl+S"), "OK")
    assert "in use by another process" in message
    assert (path.read_text("utf-8"), app.document.modified) == (MILL, True)


def test_a_newer_format_is_refused_by_name_and_left_untouched(app):
    path, text = app.folder / "new.yaml", "format: 3\nboard: [a, new, way]\n"
    path.write_text(text)
    (message,) = app.answering(lambda: app.window.files.open_path(path), "OK")
    assert "format 3" in message
    assert path.read_text() == text


def test_an_unexpected_error_keeps_the_work_and_names_its_log(app, monkeypatch):
    app.open(MILL)
    app.drag((120, 60), (130, 70))
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    recovery.catch_errors(app.window, app.canvas, app.window.autosave)
    QTimer.singleShot(0, lambda: 1 / 0)
    app.qtbot.waitUntil(lambda: QApplication.activeModalWidget() is not None)
    text = "".join(label.text() for label in QApplication.activeModalWidget().findChildren(QLabel))
    app.push("OK")
    assert "ZeroDivisionError" in Path(text.split("details are in ")[1]).read_text("utf-8")
    assert app.window.isVisible()
    assert app.scenario.objectives[0].at == (130, 70)
