"""Rewording a pack in the window."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QLabel, QScrollArea

from jumpline.formats.reading import read_scenario
from jumpline.session.edit_commands import SetSetting
from jumpline.ui.print.phrase_row import in_rows
from jumpline.ui.print.wording_dialog import WordingButton
from samples import BOARD, MILL

CTRL = Qt.KeyboardModifier.ControlModifier


@pytest.fixture
def dialog(app):
    app.open(f"author: Ann\nturns: 6\n{MILL}")
    app.tab("Print")
    app.push("Wording…")
    dialog = app.window.findChild(WordingButton).dialog
    app.qtbot.waitUntil(lambda: bool(dialog.rows), timeout=30_000)
    return dialog


def wording(app):
    return dict(app.scenario.pack.wording)


def test_the_phrases_of_this_pack_are_listed_by_section_as_they_print(app, dialog):
    printed = [edit.accessibleName() for row in dialog.rows for edit in row.edits.values()]
    assert printed[0] == "Ann"
    assert printed.index("180 × 120 cm") < printed.index("MP") < printed.index("By parachute")
    assert not any("hex" in each for each in printed)
    titles = [label.text() for label in dialog.findChildren(QLabel)]
    assert titles.index("Title and facts") < titles.index("Forces") < titles.index("Deployment")


def test_typing_round_a_name_keeps_it_live_and_is_one_step_to_undo(app, dialog):
    edit = app.control("Ann", dialog)
    edit.setFocus()
    app.qtbot.keyClick(edit, Qt.Key.Key_Home)
    app.qtbot.keyClicks(edit, "By ")
    app.qtbot.keyClick(edit, Qt.Key.Key_End)
    app.qtbot.keyClicks(edit, " {1} no ")
    assert wording(app) == {"title.author": "By {author} {{1}} no"}
    dialog.activateWindow()
    app.qtbot.waitUntil(dialog.isActiveWindow)
    app.qtbot.keySequence(edit, QKeySequence(QKeySequence.StandardKey.Undo))
    assert (wording(app), edit.text) == ({}, "{author}")


def test_a_name_that_was_typed_over_can_be_put_back_or_cut_and_pasted(app, dialog):
    edit = app.control("Ann", dialog)
    app.type_into(edit, "Diseño: ", end=None)
    assert wording(app) == {"title.author": "Diseño:"}
    app.push("Put back “Ann”", dialog)
    assert wording(app) == {"title.author": "Diseño: {author}"}
    app.qtbot.keyClick(edit, Qt.Key.Key_Left, Qt.KeyboardModifier.ShiftModifier)
    for key, modifier in (
        (Qt.Key.Key_X, CTRL),
        (Qt.Key.Key_Home, Qt.KeyboardModifier.NoModifier),
        (Qt.Key.Key_V, CTRL),
    ):
        app.qtbot.keyClick(edit, key, modifier)
    assert wording(app) == {"title.author": "{author}Diseño:"}


def test_unticking_removes_and_ticking_or_restoring_brings_back_and_all_is_saved(app, dialog):
    app.type_into(app.control("Turns", dialog), "no", end=None)
    app.push("Print: Turns", dialog)
    assert wording(app) == {"facts.label.turns": "", "facts.turns": ""}
    app.push("Print: Turns", dialog)
    assert wording(app) == {"facts.label.turns": "no"}
    app.push("Print: MP", dialog)
    app.menu("save")
    saved = read_scenario(app.document.path.read_text("utf-8"))
    assert (dict(saved.scenario.pack.wording), "# a stiff breeze" in app.document.path.read_text("utf-8")) == (
        {"facts.label.turns": "no", "forces.column.mp": ""},
        True,
    )
    app.push("Restore: Turns", dialog)
    assert wording(app) == {"forces.column.mp": ""}


def test_the_list_follows_the_packs_language_while_the_window_keeps_its_own(app, dialog):
    languages = app.control("Language of the pack", dialog)
    app.qtbot.keyClicks(languages, "Esp")
    assert app.scenario.pack.language == "es"
    app.qtbot.waitUntil(lambda: any(row.tick.accessibleName() == "Print: Mesa" for row in dialog.rows), timeout=30_000)


def test_it_closes_when_another_player_takes_the_window(app, dialog):
    app.document.view_as("red")
    assert app.window.findChild(WordingButton).dialog is None


def test_a_label_shares_its_row_only_with_what_it_labels():
    names = ("setup.label.bring", "symbol.tower", "setup.bring", "orders.label.start", "orders.label.aim")
    rows = in_rows(dict.fromkeys((*names, "orders.place")))
    assert list(map(list, rows)) == [
        ["setup.label.bring", "setup.bring"],
        ["symbol.tower"],
        ["orders.label.start", "orders.place"],
        ["orders.label.aim"],
    ]


def test_a_column_of_the_authors_own_can_be_unticked(app):
    app.open(f"{BOARD}units: [{{id: a, size: 2, details: {{Quality: Raw}}}}]")
    app.tab("Print")
    app.push("Wording…")
    dialog = app.window.findChild(WordingButton).dialog
    app.qtbot.waitUntil(lambda: bool(dialog.rows), timeout=30_000)
    app.push("Print: Quality", dialog)
    app.menu("save")
    saved = read_scenario(app.document.path.read_text("utf-8"))
    assert (saved.scenario.pack.wording, list(saved.warnings)) == ((("forces.column.own.quality", ""),), [])


def test_the_list_keeps_its_place_when_the_pack_changes_behind_it(app, dialog):
    bar, rows = dialog.findChild(QScrollArea).verticalScrollBar(), dialog.rows
    bar.setValue(300)
    app.document.apply(SetSetting("turns", 9))
    app.qtbot.waitUntil(lambda: dialog.rows is not rows, timeout=30_000)
    app.settle()
    assert bar.value() == 300
