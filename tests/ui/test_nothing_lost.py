import os
import subprocess
import sys
import time
from pathlib import Path

import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication, QLabel

from jumpline.formats.reading import read_file
from jumpline.session.session import Snapshot
from jumpline.ui.exporting import export_bytes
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
    path, text = app.folder / "new.yaml", "format: 99\nboard: [a, new, way]\n"
    path.write_text(text)
    (message,) = app.answering(lambda: app.window.files.open_path(path), "OK")
    assert "format 99" in message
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


def crash(app):
    """Leave the autosaves behind, as a killed program would."""
    store = app.window.autosave.store
    store.release()
    app.window.autosave.store = AutosaveStore(app.folder / "elsewhere")
    return store


def test_text_is_autosaved_while_it_is_typed_and_is_one_undo_step(app):
    def write(dialog):
        app.qtbot.keyClicks(dialog.editor, "It was ")
        autosave(app)
        assert read_file(app.window.autosave.store.generations()[0]).scenario.background == "It was"
        app.qtbot.keyClicks(dialog.editor, "dark")
        assert (app.scenario.background, app.window.isWindowModified()) == ("It was dark", True)
        app.push("Close", dialog)

    app.open(MILL)
    app.answering(lambda: app.push("Background…"), write)
    app.menu("undo")
    assert (app.scenario.background, app.document.modified) == ("", False)


def test_a_name_goes_in_as_it_is_typed_and_escape_takes_it_out(app):
    app.open(MILL)
    app.type("Name", "Other", end=None)
    assert app.scenario.name == "Other"
    app.keys("Esc")
    assert (app.scenario.name, app.document.undo_label) == ("The mill bridge", None)


def test_a_deleted_file_counts_as_unsaved_until_it_comes_back(app):
    path = app.open(MILL)
    path.unlink()
    (question,) = app.answering(app.window.close, "Cancel")
    assert "Save the changes" in question
    autosave(app)
    assert app.window.autosave.store.unsaved().path == str(path)
    path.write_text(MILL, "utf-8")
    app.qtbot.waitUntil(lambda: not app.document.modified)


@pytest.mark.parametrize("changed", [False, True])
def test_restored_work_asks_before_it_replaces_a_later_change(app, changed):
    path = app.open(MILL)
    app.drag((120, 60), (130, 70))
    autosave(app)
    crash(app)
    path.write_text(MILL + "# later\n" * changed, "utf-8")
    app.answering(lambda: offer_recovery(app), "Restore")
    if changed:
        app.answering(lambda: app.keys("Ctrl+S"), "Cancel")
        assert "# later" in path.read_text("utf-8")
    app.answering(lambda: app.keys("Ctrl+S"), *["Replace", "OK"] * changed)
    assert "[130, 70]" in path.read_text("utf-8")
    assert ["# later" in each.read_text("utf-8") for each in app.folder.glob("*.bak")] == [True] * changed


@pytest.mark.parametrize(
    "note", [None, b"", b'{"title": "The mi', b"[1]", b'{"path": 3, "viewer": [], "title": 1}', b"\xff"]
)
def test_work_is_offered_whatever_became_of_its_note(app, note):
    app.open(MILL)
    app.drag((120, 60), (130, 70))
    autosave(app)
    path = crash(app).folder / "unsaved.json"
    path.unlink() if note is None else path.write_bytes(note)
    app.answering(lambda: offer_recovery(app), "Restore")
    assert (app.scenario.objectives[0].at, app.document.path, app.document.modified) == ((130, 70), None, True)


def test_saved_work_is_not_offered(app):
    app.open(MILL)
    app.drag((120, 60), (130, 70))
    autosave(app)
    app.keys("Ctrl+S")
    store = crash(app)
    assert (offer_recovery(app), store.folder.exists()) == (False, False)


def test_a_flush_takes_even_a_number_that_is_still_being_typed(app):
    app.open(MILL)
    app.type("Turns", "12", end=None)
    app.window.autosave.flush()
    assert read_file(app.window.autosave.store.generations()[0]).scenario.turns == 12


STOPPED = """
import os, signal, sys
from pathlib import Path
from PySide6.QtTest import QTest
from jumpline.ui.story.dialog import StoryDialog
from jumpline.ui.shell import application, window

def type_and_be_stopped(self):
    dialog = StoryDialog(self, self.document, "background")
    QTest.keyClicks(dialog.editor, "Last words")
    os.kill(os.getpid(), signal.SIGTERM)
    dialog.exec()

window.MainWindow._show_workbench = type_and_be_stopped
sys.exit(application.run_editor(Path(sys.argv[1]), None))
"""


@pytest.mark.skipif(sys.platform != "linux", reason="signals, and the XDG folders")
def test_the_editor_starts_on_damaged_settings_and_sigterm_leaves_the_work_to_be_recovered(tmp_path):
    (tmp_path / "mill.yaml").write_text(MILL, "utf-8")
    (tmp_path / "Jumpline").mkdir()
    pickled = r"@Variant(\0\0\0\x7f\0\0\0\x18PySide::PyObjectWrapper\0\0\0\0\x2zz)"
    settings = f"[General]\nrecent=@Rect(1 2 3 4), \\0, {pickled}\n"
    settings += "geometry=@ByteArray(\\1\\2)\ndata_folder=a\\0b\nfolder=@Size(1 2)\n[\xff"
    (tmp_path / "Jumpline/Jumpline.conf").write_bytes(settings.encode("latin-1"))
    homes = dict.fromkeys(("XDG_CONFIG_HOME", "XDG_DATA_HOME"), str(tmp_path))
    command = [sys.executable, "-c", STOPPED, tmp_path / "mill.yaml"]
    done = subprocess.run(command, env=os.environ | homes, capture_output=True, text=True, timeout=60, check=False)
    assert done.returncode == 143, done.stderr
    (copy,) = tmp_path.glob("**/autosave/*/*.yaml")
    assert (read_file(copy).scenario.background, AutosaveStore(copy.parent).unsaved().title) == (
        "Last words",
        "The mill bridge",
    )


def test_a_guessed_encoding_is_shown_can_be_changed_and_its_bytes_are_kept(app):
    path, original = app.folder / "a.yaml", "name: Brno, Přerov\nboard: {width: 180, height: 120}".encode("cp1250")
    path.write_bytes(original)

    def choose(dialog):
        assert "Přerov" in dialog.preview.toPlainText()
        app.qtbot.keyClick(app.control("Encoding"), Qt.Key.Key_Home)
        assert "Pøerov" in dialog.preview.toPlainText()
        app.qtbot.keyClicks(app.control("Encoding"), "Cen")
        assert "Přerov" in dialog.preview.toPlainText()
        app.push("This looks right")

    app.answering(lambda: app.window.files.open_path(path), choose)
    (message,) = app.answering(lambda: app.keys("Ctrl+S"), "OK")
    app.keys("Ctrl+S")
    assert ("a.yaml.bak" in message, [each.read_bytes() for each in app.folder.glob("*.bak*")]) == (True, [original])
    assert read_file(path).scenario.name == "Brno, Přerov"


def test_a_player_is_told_of_a_guess_but_not_shown_the_file(app):
    (path := app.folder / "a.yaml").write_bytes(MILL.replace("SECRET orders", "SECRET café").encode("cp1252"))
    app.window.files.open_path(path, "blue")
    assert ("not in UTF-8" in app.notice, "café" in app.words(hidden=True)) == (True, False)


def test_a_slow_save_is_not_taken_for_another_programs_change(app, monkeypatch):
    app.open(MILL)
    app.drag((30, 15), (35, 20), (40, 25))
    write = Snapshot.write

    def slowly(snapshot, path, copies):
        write(snapshot, path, copies)
        time.sleep(0.1)

    monkeypatch.setattr(Snapshot, "write", slowly)
    watch, heard = app.window.files._watch, []
    watch.changed.disconnect()
    watch.changed.connect(lambda: heard.append("changed"))
    watch._timer.setInterval(5)
    app.keys("Ctrl+S")
    app.qtbot.wait(30)
    assert (heard, app.document.modified, app.document.undo_label) == ([], False, "Move")


def test_a_save_brings_the_files_warnings_up_to_date(app):
    app.open("board: {width: 180, height: 120}\nterrain: [{type: woods, outline: '10,10 60,10 60,40'}]\nmine: 1\n")
    app.drag((50, 15), (55, 20), (60, 25))
    app.keys("Ctrl+S")
    line = app.document.path.read_text("utf-8").splitlines().index("mine: 1") + 1
    assert line != 3
    app.qtbot.waitUntil(lambda: [each.line for each in app.window.map_tab.problems.problems] == [line])


def test_the_window_does_not_export_over_the_picture_that_it_traces(app):
    scan = app.folder / "scan.png"
    QImage(8, 8, QImage.Format.Format_Mono).save(str(scan))
    before = scan.read_bytes()
    app.open("board: {width: 180, height: 120}\npictures: [{file: scan.png, at: [90, 60], size: [50, 50]}]\n")
    (said,) = app.answering(lambda: export_bytes(app.window, scan, lambda _progress: b"new", app.document), "OK")
    assert ("uses that picture" in said, scan.read_bytes()) == (True, before)


def test_a_paste_into_another_scenario_keeps_its_place_and_the_next_steps_aside(app):
    app.open("board: {width: 180, height: 120}\nterrain: [{type: woods, outline: '10,10 60,10 60,40'}]\n")
    app.click((50, 15))
    app.keys("Ctrl+C")
    app.open("board: {width: 180, height: 120}\n")
    app.keys("Ctrl+V")
    app.keys("Ctrl+V")
    assert [shape.outline[0] for shape in app.scenario.terrain] == [(10, 10), (15, 15)]
