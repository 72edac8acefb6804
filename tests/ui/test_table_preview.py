"""The preview of an order of battle that is dropped on the window."""

from pathlib import Path

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QApplication, QLabel

from jumpline.ui.widgets.encoding_dialog import EncodingDialog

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
        assert column(dialog, 0)[:4] == [
            "A side",
            "Light inf, 694 men, 4 stands",
            "Light inf, 272 men, 2 stands",
            "Left out",
        ]
        app.choose("Light inf", "Engineers")
        app.choose("Grenadiers", "Empty frame")
        app.choose("FRENCH ARMY (GdD Reynier)", "Blue, with this name")
        assert "Light inf → Engineers" in dialog.report.toPlainText()
        assert "Stuart): 5060 men, 3 guns; 31 stands." in dialog.report.toPlainText()
        app.push("Add the units", dialog)

    drop("maida-oob.xlsx", answer)
    assert [side.id for side in app.scenario.sides] == ["blue", "british-army"]
    assert [unit.side for unit in app.scenario.units] == ["british-army"] * 10 + ["blue"] * 8
    units = map(app.unit, ("23e-leger", "grenadier-battalion"))
    assert [(unit.kind, unit.symbol) for unit in units] == [("Light inf", "engineers"), ("Grenadiers", None)]
    app.keys("Ctrl+Z")
    assert app.scenario == before


def test_a_side_in_a_column_is_matched_to_ours(app, drop):
    def answer(dialog):
        app.choose("New Zealand", "Red, with this name")
        app.push("Add the units", dialog)

    drop("maleme-oob.xlsx", answer)
    assert [side.name for side in app.scenario.sides] == ["German", "New Zealand"]
    assert app.scenario.sides[1].id == "red"


def test_one_button_takes_the_good_rows(app, drop):
    drop("many-bad-rows.csv", "Add only the good rows")
    assert [unit.strength for unit in app.scenario.units] == [500] * 50


def test_a_size_is_never_invented_unseen(app, drop):
    def answer(dialog):
        assert column(dialog, 0) == ["Infantry, 10 men"] * 3
        app.type("Men in a unit with no size", "25", end=Qt.Key.Key_Tab)
        app.push("Add the units", dialog)

    drop("radius-as-size.csv", answer)
    assert [unit.strength for unit in app.scenario.units] == [25] * 3


def test_an_error_is_mended_and_a_row_unticked(app, drop):
    def answer(dialog):
        assert "Cell C2 shows an error: #N/A" in dialog.report.toPlainText()
        click_row(app, dialog, 1)
        click_row(app, dialog, 0, 3)
        app.qtbot.keyClick(dialog.preview, Qt.Key.Key_F2)
        app.type_into(dialog.preview.indexWidget(dialog.preview.currentIndex()) or QApplication.focusWidget(), "c. 450")
        app.push("Add the units", dialog)

    drop("error-cells.xlsx", answer)
    assert [(unit.name, unit.strength) for unit in app.scenario.units] == [("Guards", 450)]


def test_what_is_left_out_is_shown_first(app, drop):
    def answer(dialog):
        assert "3 (Dropped draft" in dialog.report.toPlainText()
        app.push("Cancel", dialog)

    drop("hidden-row.xlsx", answer)
    assert not app.scenario.units


def test_a_plain_table_needs_no_preview(app, drop):
    drop("ditto.xlsx")
    assert [unit.side for unit in app.scenario.units] == ["blue", "blue", "red", "red"]


def click_row(app, dialog, row, across=0):
    dialog.preview.scrollToItem(dialog.preview.item(row, across))
    box = dialog.preview.visualItemRect(dialog.preview.item(row, across))
    at = QPoint(box.left() + 9, box.center().y())
    app.qtbot.mouseClick(dialog.preview.viewport(), Qt.MouseButton.LeftButton, pos=at)
    app.settle()


def start_typing(app, dialog, row, across, text):
    click_row(app, dialog, row, across)
    app.qtbot.keyClick(dialog.preview, Qt.Key.Key_F2)
    app.type_into(dialog.preview.indexWidget(dialog.preview.currentIndex()), text, end=None)


@pytest.mark.parametrize("button", ["Add the units", "Add only the good rows"])
def test_a_cell_being_typed_in_counts(app, drop, tmp_path, button):
    (tmp_path / "a.csv").write_text("Name,Type,Men\na,inf,5\nb,Wargs,lots\n", "utf-8")

    def answer(dialog):
        app.choose("Wargs", "Cavalry")  # asked although its row is bad
        start_typing(app, dialog, 1, 3, "7")
        app.push(button, dialog)

    drop(tmp_path / "a.csv", answer)
    assert [(unit.symbol_name, unit.strength) for unit in app.scenario.units] == [("infantry", 5), ("cavalry", 7)]


def test_a_heading_is_clicked_and_rows_left_out_are_named(app, drop):
    def answer(dialog):
        assert column(dialog, 0).count("Has a fault") == 4
        header = dialog.preview.horizontalHeader()
        at = QPoint(header.sectionViewportPosition(2) + 20, 8)
        app.qtbot.mouseClick(header.viewport(), Qt.MouseButton.LeftButton, pos=at)
        app.pick(QApplication.activePopupWidget(), "Leave it out")
        app.push("Add only the good rows", dialog)

    drop("skirmish.xlsx", answer)
    assert (app.unit("coy-hq").details["Move"], app.scenario.divisions) == ('6"', ())
    assert "4 rows were left out: 8, 13, 14, 15." in app.words()


def test_a_title_is_put_within_another(app, drop):
    def answer(dialog):
        row = column(dialog, 1).index("Artillería")
        assert column(dialog, 0)[row] == "Within 1.ª División (Reding)"
        app.choose("Artillería", "Within Brigada Venegas (row 6)")
        assert column(dialog, 0)[row] == "Within Brigada Venegas"
        app.push("Add only the good rows", dialog)

    drop("bailen.xlsx", answer)
    assert next(each.parent for each in app.scenario.divisions if each.name == "Artillería") == "brigada-venegas"


def test_units_that_are_already_there_start_unticked(app, drop):
    def answer(dialog):
        assert column(dialog, 0) == ["Already there"] * 4
        assert not app.control("Add the units", dialog, button=True).isEnabled()
        click_row(app, dialog, 1)
        app.push("Add the units", dialog)

    drop("ditto.xlsx")
    drop("ditto.xlsx", answer)
    assert [unit.name for unit in app.scenario.units][4:] == ["Fusiliers"]


def test_opening_a_table_brings_it_in(app, drop):
    app.answering(lambda: app.keys("Ctrl+O"), TABLES / "ditto.xlsx")
    assert len(app.scenario.units) == 4


def test_the_encoding_sample_shows_where_it_is_cut(app, tmp_path):
    (tmp_path / "a.csv").write_bytes(f"Jaén\n{'a' * 50}é{'b' * 90}\n".encode("cp1252"))
    dialog = EncodingDialog(app.window, tmp_path / "a.csv", "cp1252")
    assert dialog.preview.toPlainText() == f"Jaén\n…{'a' * 40}é{'b' * 80}…"


def test_a_blank_kind_is_marked_and_a_second_side_is_guessed(app, drop):
    def answer(dialog):
        assert column(dialog, 0).count("A side") == 2
        assert "1 unit had no kind, and is infantry: 7th Virginia Cav." in dialog.report.toPlainText()
        blank, filled = (
            dialog.preview.item(column(dialog, 2).index(name), 3) for name in ("7th Virginia Cav", "21st Virginia")
        )
        assert blank.background() != filled.background()
        assert "Infantry" in blank.toolTip()
        app.push("Add only the good rows", dialog)

    drop("cedar-draft.xlsx", answer)
    assert [side.name for side in app.scenario.sides] == ["Army of Virginia (Banks)", "Left Wing (Jackson)"]
    assert {each.name for each in app.scenario.divisions} == {"Crawford", "Artillery", "Bayard", "Garnett", "Robertson"}


def test_a_mended_sheet_updates_its_units(app, drop):
    def answer(dialog):
        assert column(dialog, 0).count("Differs: will be updated") == 2
        report = dialog.report.toPlainText()
        assert "2 units will be updated: 46th Pennsylvania, 7th Virginia Cav." in report
        assert "46th Pennsylvania (Strength: 500 → 504; Strength (as written): 500ish? → —)" in report
        row = column(dialog, 2).index("46th Pennsylvania")
        for verdict in ("Differs: stays as it is", "Differs: will be updated"):
            click_row(app, dialog, row)
            assert column(dialog, 0)[row] == verdict
        app.push("Add and update the units", dialog)

    drop("cedar-draft.xlsx", "Add only the good rows")
    before = app.scenario
    drop("cedar-mended.xlsx", answer)
    assert len(app.scenario.units) == len(before.units) + 1
    assert (app.unit("46th-pennsylvania").strength, app.unit("7th-virginia-cav").kind) == (504, "cavalry")
    assert "Strength (as written)" not in app.unit("46th-pennsylvania").details
    assert "Added 1 unit. Updated 2 units. 7 units were already there. Row 8 was left out." in app.words()
    app.keys("Ctrl+Z")
    assert app.scenario == before


def test_a_long_heading_is_whole_in_the_side_panel(app, drop):
    drop("cedar-mended.xlsx", "Add the units")
    app.document.select({app.unit("5th-connecticut").uid})
    app.qtbot.wait(50)
    assert "Strength (as written)" in [label.text() for label in app.window.findChildren(QLabel)]


def test_a_word_is_matched_as_it_was_before_and_a_renamed_formation_is_pointed_out(app):
    hussars = "{id: a, name: 1st, side: blue, kind: cavalry, size: 300, division: d, details: {Type (as written): Zqx}}"
    sides = "sides: [{id: blue, name: French}]\ndivisions: [{id: d, name: Light Brigade, side: blue}]"
    app.open(f"board: {{width: 99, height: 99}}\n{sides}\nunits: [{hussars}]")
    path = app.folder / "again.csv"
    path.write_text("Name,Side,Brigade,Type,Men\n1st,French,Light Bde,Zqx,300\n2nd,French,Light Bde,Zqx,200\n")

    def answer(dialog):
        assert "already has units of these names, in other formations: 1st." in dialog.report.toPlainText()
        dialog.accept()

    app.answering(lambda: app.drop_file(path), answer)
    assert [unit.symbol_name for unit in app.scenario.units] == ["cavalry"] * 3
