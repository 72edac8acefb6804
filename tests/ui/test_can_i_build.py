"""Can I build this?, and the fitted copy beside the original."""

import time

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QApplication, QLabel

from fitting_samples import ENOUGH, FARM, NO_BARN, PLAYED_FARM
from jumpline.formats.reading import read_file
from jumpline.session.edit_commands import TurnOrFlip
from jumpline.ui.exporting import file_stem
from jumpline.ui.widgets.file_dialogs import data_folder
from samples import view

LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def ask(app):
    """Asks from the menu, with that collection, and works the dialog once it has its answer."""

    def run(work, *answers, box=ENOUGH):
        (data_folder("terrain") / "my-terrain.yaml").write_text(box, "utf-8")

        def when_ready(dialog):
            wait_for(app, dialog)
            work(dialog)
            dialog.reject()

        return app.answering(lambda: app.menu("can_build"), when_ready, *answers)

    return run


def wait_for(app, dialog):
    app.qtbot.waitUntil(lambda: not dialog.job.busy, timeout=60_000)


def words_of(dialog):
    rows = (dialog.list.item(row).text() for row in range(dialog.list.count()))
    return "\n".join([*(label.text() for label in dialog.findChildren(QLabel)), *rows])


def test_it_says_no_and_rows_and_shapes_find_each_other(app, ask):
    def work(dialog):
        assert dialog.verdict.text() == "No: you are short of pieces for 1 shape of 3."
        assert dialog.list.item(0).text() == "What is short"
        assert not dialog.fitted.isVisible()
        app.click_row(dialog.list, dialog.list.item(1).text())
        assert [shape.name for shape in dialog.original.lit] == ["Barn"]
        app.qtbot.mouseClick(dialog.original.viewport(), LEFT, pos=dialog.original.to_screen((12, 10)).toPoint())
        assert dialog.list.currentItem().text().startswith("<i>Copse</i> → ")
        assert "Felt wood" in dialog.list.currentItem().text()
        named = [label for label in dialog.findChildren(QLabel) if "<u>Shoe box</u>" in label.text()]
        assert [label.textFormat() for label in named] == [Qt.TextFormat.PlainText]
        dashes = dialog.original.map_scene.overlays["short"]
        assert dashes.marks
        app.push("Fit to my terrain", dialog)
        assert not dashes.marks

    app.open(FARM)
    ask(work, box=NO_BARN)


def test_the_copy_is_compared_and_saved_but_never_over_the_original(app, ask):
    def work(dialog):
        assert dialog.verdict.text() == "Yes, you can build this map."
        app.push("Fit to my terrain", dialog)
        wait_for(app, dialog)
        assert "Every march to an objective takes as many turns as it did." in words_of(dialog)
        assert dialog.width() <= 1366
        assert dialog.minimumSizeHint().height() <= 700
        app.qtbot.mouseClick(dialog.fitted.viewport(), LEFT, pos=dialog.fitted.to_screen((40, 23)).toPoint())
        assert [each.piece for each in (*dialog.original.lit, *dialog.fitted.lit)] == [None, "cottage"]
        whole, at, none = dialog.original.pixel, QPointF(50, 50), Qt.KeyboardModifier.NoModifier
        turn = QWheelEvent(
            at, at, QPoint(), QPoint(0, 1200), Qt.MouseButton.NoButton, none, Qt.ScrollPhase.NoScrollPhase, False
        )
        QApplication.sendEvent(dialog.fitted.viewport(), turn)
        assert dialog.original.pixel == pytest.approx(whole / 1.2**10)
        app.click_row(dialog.list, "Hidden bog →")
        for each in (dialog.original, dialog.fitted):
            assert each.viewport().rect().contains(each.to_screen((25, 32)).toPoint())
        app.push("Save the copy…", dialog)
        app.push("Save the copy…", dialog)

    path = app.open(FARM)
    before = app.scenario
    shown = ask(work, app.folder / "copy.yaml", app.folder / "scenario", "Yes", "OK")
    assert "The copy must not replace “scenario.yaml”." in shown[-1]
    assert {shape.piece for shape in read_file(app.folder / "copy.yaml").scenario.terrain} == {"wood", "cottage", "bog"}
    assert (app.scenario, app.document.modified, path.read_text("utf-8")) == (before, False, FARM)


def test_opening_the_copy_first_asks_about_unsaved_work(app, ask):
    def work(dialog):
        app.push("Fit to my terrain", dialog)
        app.push("Open the copy", dialog)
        assert dialog.isVisible()
        assert app.document.path == path
        app.push("Open the copy", dialog)

    path = app.open(FARM)
    app.document.apply(TurnOrFlip({app.scenario.terrain[1].uid}, turn=90))
    turned = app.scenario.terrain
    ask(work, "Cancel", "Save")
    assert read_file(path).scenario.terrain == turned
    assert (app.document.path, app.document.modified) == (None, True)
    assert all(shape.piece for shape in app.scenario.terrain)
    assert file_stem(app.document) == "scenario-my-terrain"


def test_a_copy_that_was_saved_opens_as_its_file(app, ask):
    def work(dialog):
        for button in ("Fit to my terrain", "Save the copy…", "Open the copy"):
            app.push(button, dialog)

    app.open(FARM)
    ask(work, app.folder / "copy.yaml")
    assert (app.document.path, app.document.modified) == (app.folder / "copy.yaml", False)
    assert all(shape.piece for shape in app.scenario.terrain)


def test_the_print_tab_warns_of_a_map_that_uses_more_than_is_owned(app):
    (data_folder("terrain") / "my-terrain.yaml").write_text(ENOUGH, "utf-8")
    wood = "- {type: woods, outline: '1,1 13,1 13,11 1,11', piece: wood}\n"
    app.open("format: 3\nboard: {width: 60, height: 40}\nterrain:\n" + 4 * wood)
    app.keys("Ctrl+P")
    line = app.window.print_tab.panel.shortages
    app.qtbot.waitUntil(line.isVisible)
    assert line.label.text() == "This map uses more terrain than you own: Felt wood (1 short: you own 3)."
    line.refresh(view("format: 3\nterrain:\n" + 4 * wood.replace("piece: wood", "piece: somebody-elses")))
    app.qtbot.waitUntil(line.isHidden)


def test_a_side_in_a_game_is_shown_no_secret_and_its_copy_has_none(app, ask):
    def work(dialog):
        app.push("Fit to my terrain", dialog)
        wait_for(app, dialog)
        words = words_of(dialog)
        assert "Only what “Blue” may know" in words
        assert "The copy has no game" in words
        assert not any(secret in words for secret in ("bog", "Marsh", "Ambush"))
        app.push("Open the copy", dialog)

    app.open(PLAYED_FARM, "blue")
    ask(work)
    copy = app.scenario
    assert (copy.view_of, copy.game, len(copy.terrain), len(copy.units)) == ("blue", None, 2, 1)


def test_a_damaged_collection_is_named_with_its_line(app, ask):
    def work(dialog):
        assert "my-terrain.yaml:1: error:" in dialog.detail.text()
        assert not app.control("Fit to my terrain", dialog, button=True).isEnabled()

    app.open(FARM)
    ask(work, box="pieces: [{id: wood, type: woods}]")


def test_the_matching_can_be_stopped_and_tried_again(app, monkeypatch):
    def endless(_design, _collection, progress):
        while True:
            progress(0.5)
            time.sleep(0.01)

    def work(dialog):
        app.push("Stop", dialog)
        assert (dialog.job.busy, dialog.verdict.text()) == (False, "There is no answer yet.")
        monkeypatch.undo()
        app.push("Try again", dialog)
        wait_for(app, dialog)
        assert dialog.verdict.text() == "Yes, you can build this map."
        app.push("Close", dialog)

    monkeypatch.setattr("jumpline.ui.files.fitting.dialog.fit_a_copy", endless)
    app.open(FARM)
    app.tab("Pieces", app.window.map_tab.lists.tabBar())
    app.answering(lambda: app.push("Can I build this?"), work)
