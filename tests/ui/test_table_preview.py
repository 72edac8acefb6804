"""The preview of an order of battle that is dropped on the window."""

from pathlib import Path

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QApplication

TABLES = Path(__file__).parents[1] / "faults" / "tables"


@pytest.fixture
def drop(app):
    app.open((TABLES / "two-sides.yaml").read_text("utf-8"))
    return lambda name, *answers: app.answering(lambda: (app.drop_file(TABLES / name), app.qtbot.wait(50)), *answers)


def column(dialog, index):
    return [dialog.preview.item(row, index).text() for row in range(dialog.preview.rowCount())]


def test_words_and_sides_are_matched_once_for_all_rows(app, drop):
    before = app.scenario

    def answer(dialog):
        assert column(dialog, 0)[:4] == ["A side", "Infantry, 694", "Infantry, 272", "Left out"]
        app.choose("Light inf", "Engineers")
        app.choose("Grenadiers", "Just my word")
        app.choose("FRENCH ARMY (GdD Reynier)", "The side “Blue”")
        assert column(dialog, 0)[1] == "Engineers, 694"
        app.push("Add the units", dialog)

    drop("maida-oob.xlsx", answer)
    assert [side.id for side in app.scenario.sides] == ["blue", "british-army"]
    assert [unit.side for unit in app.scenario.units] == ["british-army"] * 10 + ["blue"] * 8
    assert [app.unit(id).kind for id in ("23e-leger", "grenadier-battalion")] == ["engineers", "Grenadiers"]
    app.keys("Ctrl+Z")
    assert app.scenario == before


def test_a_side_in_a_column_is_matched_to_ours(app, drop):
    def answer(dialog):
        app.choose("New Zealand", "The side “Red”")
        app.push("Add the units", dialog)

    drop("maleme-oob.xlsx", answer)
    assert [side.name for side in app.scenario.sides] == ["German", "Red"]


def test_one_button_takes_the_good_rows(app, drop):
    drop("many-bad-rows.csv", "Add only the good rows")
    assert [unit.men for unit in app.scenario.units] == [500] * 50


def test_a_size_is_never_invented_unseen(app, drop):
    def answer(dialog):
        assert column(dialog, 0) == ["Infantry, 10"] * 3
        app.type("Men in a unit with no size", "25", end=Qt.Key.Key_Tab)
        app.push("Add the units", dialog)

    drop("radius-as-size.csv", answer)
    assert [unit.men for unit in app.scenario.units] == [25] * 3


def test_an_error_is_mended_and_a_row_unticked(app, drop):
    def click(dialog, row, across):
        box = dialog.preview.visualItemRect(dialog.preview.item(row, across))
        at = QPoint(box.left() + 9, box.center().y())
        app.qtbot.mouseClick(dialog.preview.viewport(), Qt.MouseButton.LeftButton, pos=at)
        app.settle()

    def answer(dialog):
        assert "Cell C2 shows an error: #N/A" in dialog.report.toPlainText()
        click(dialog, 1, 0)
        click(dialog, 0, 3)
        app.qtbot.keyClick(dialog.preview, Qt.Key.Key_F2)
        app.type_into(dialog.preview.indexWidget(dialog.preview.currentIndex()) or QApplication.focusWidget(), "c. 450")
        app.push("Add the units", dialog)

    drop("error-cells.xlsx", answer)
    assert [(unit.name, unit.men) for unit in app.scenario.units] == [("Guards", 450)]


def test_what_is_left_out_is_shown_first(app, drop):
    def answer(dialog):
        assert "3 (Dropped draft" in dialog.report.toPlainText()
        app.push("Cancel", dialog)

    drop("hidden-row.xlsx", answer)
    assert not app.scenario.units


def test_a_plain_table_needs_no_preview(app, drop):
    drop("ditto.xlsx")
    assert [unit.side for unit in app.scenario.units] == ["blue", "blue", "red", "red"]
