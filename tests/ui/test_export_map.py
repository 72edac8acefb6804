"""The dialog that gets the map out."""

import pdfplumber
import pytest
from PySide6.QtGui import QGuiApplication, QImage

from jumpline.formats.reading import read_scenario
from jumpline.model.map_options import MapOptions
from jumpline.session.views import view_as
from jumpline.sheets.map_pictures import map_page
from jumpline.ui.files.export_map import ExportDialog
from samples import MILL


@pytest.fixture
def opened(app):
    def open_dialog(side=None):
        app.open(MILL, side)
        dialog = ExportDialog(app.window, app.canvas)
        app.qtbot.addWidget(dialog)
        dialog.open()
        return dialog

    return open_dialog


def test_a_tabletop_gets_the_public_board_at_its_own_size(app, opened):
    dialog = opened()
    app.choose("For", "Tabletop Simulator")
    app.qtbot.waitUntil(lambda: dialog.size_label.text() == "4096 × 2731 pixels")
    assert not dialog.preview.pixmap().isNull()
    assert not any(thing.secret for thing in dialog.view.terrain)
    dialog.setProperty("answered", True)
    app.answering(lambda: app.type("Width in pixels", "300"), app.folder / "board.jpg")
    assert QImage(str(app.folder / "board.jpg")).size().toTuple() == (300, 200)


def test_a_player_can_copy_only_his_own_view_or_everyones(app, opened):
    dialog = opened("blue")
    assert app.control("As known to").count() == 2
    app.push("The board only")
    app.push("Copy as picture")
    assert QGuiApplication.clipboard().image().size().toTuple() == (2000, 1333)
    assert not dialog.isVisible()
    QGuiApplication.clipboard().clear()


def test_the_kind_of_file_decides_which_choices_apply(app, opened):
    dialog = opened()
    app.choose("Kind of file", "Universal VTT")
    app.qtbot.waitUntil(lambda: dialog.size_label.text() == "7087 × 4725 pixels")
    board_only = app.control("The board only", button=True)
    assert (board_only.isChecked(), board_only.isEnabled()) == (True, False)
    assert not app.control("Width in pixels").isEnabled()
    app.choose("Kind of file", "PDF")
    app.push("A5")
    app.qtbot.waitUntil(lambda: dialog.size_label.text() == "210 × 148 mm")
    assert not app.control("The board only", button=True).isChecked()


def test_it_opens_on_paper_which_is_turned_for_a_wide_map_unless_he_says_otherwise(app, opened):
    dialog = opened()
    app.push("A4")
    app.qtbot.waitUntil(lambda: dialog.size_label.text() == "297 × 210 mm", timeout=30_000)
    app.choose("Orientation", "Portrait")
    app.push("A5")
    dialog.setProperty("answered", True)
    app.answering(lambda: app.push("Save…"), app.folder / "map.pdf")
    with pdfplumber.open(app.folder / "map.pdf") as pdf:
        (page,) = pdf.pages
        assert (page.width, page.height) == (420, 595)


@pytest.mark.parametrize("paper", ["a4", "a5", "letter"])
@pytest.mark.parametrize(("board", "is_sideways"), [("180, height: 120", True), ("120, height: 120", False)])
@pytest.mark.usefixtures("qapp")
def test_the_paper_lies_the_way_that_makes_the_map_larger(paper, board, is_sideways):
    view = view_as(read_scenario(f"board: {{width: {board}}}\nunits: [{{id: a, size: 9, at: [9, 9]}}]").scenario, None)
    width, height = map_page(view, MapOptions(paper=paper)).size
    assert (width > height) == is_sideways


def test_it_starts_from_what_is_on_screen(app, opened):
    app.canvas.toggle_layer("grid")
    app.canvas.toggle_layer("difficulty")
    opened()
    assert [app.control(name, button=True).isChecked() for name in ("Grid", "Colour by difficulty")] == [False, True]


def test_the_next_export_is_for_everyone_again(app):
    def copy_for_everyone(_dialog):
        app.choose("As known to", "Everyone")
        app.choose("Kind of file", "SVG")
        app.push("Black on white")
        app.push("Copy as picture")

    def cancel(dialog):
        kinds.append((app.control("Kind of file").currentText(), dialog.options.style))
        app.push("Cancel")

    kinds = []
    app.open(MILL)
    (first,) = app.answering(lambda: app.menu("export_map"), copy_for_everyone)
    (second,) = app.answering(lambda: app.menu("export_map"), cancel)
    assert kinds == [("SVG", "line")]
    assert ("every side’s forces" in first, "leaves out secrets" in second) == (True, True)
    QGuiApplication.clipboard().clear()


def test_the_keys_entries_are_ticked_and_the_picture_follows(app, opened):
    dialog = opened()
    app.qtbot.waitUntil(lambda: not dialog.preview.pixmap().isNull())
    before = dialog.preview.pixmap().toImage()
    app.tick_in_the_key("Woods")
    app.qtbot.waitUntil(lambda: dialog.preview.pixmap().toImage() != before)
    app.tick_in_the_key("Cover")
    app.tick_in_the_key("Other ratings")
    pack = app.document.view.pack
    assert (pack.not_in_key, pack.in_key) == (("terrain.woods",), ("cover",))
    assert pack.hide_ratings == ("visibility", "resistance")
    app.tick_in_the_key("Woods")
    app.tick_in_the_key("Visibility")
    pack = app.document.view.pack
    assert (pack.not_in_key, pack.in_key, pack.hide_ratings) == ((), ("cover", "visibility"), ("resistance",))
