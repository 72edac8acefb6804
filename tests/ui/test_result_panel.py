"""The form for a game's result, shown on its own beside the window that has its document."""

import pdfplumber
import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QLabel, QLineEdit, QTextEdit

from games import JUMPED, WINDY, session_of
from jumpline.model.game import GameResult, Held, Loss
from jumpline.ui import to_printer
from jumpline.ui.play.result_panel import ResultPanel

ENDED = "victory: One bridgehead is a **draw**. <b>Really</b>\n" + JUMPED + "  result: {}\n"


@pytest.fixture
def shown(app):
    def show(text=ENDED, side=None):
        app.document.load(session_of(text, side))
        panel = ResultPanel(app.document)
        panel.setParent(app.window, Qt.WindowType.Window)
        panel.resize(420, 600)
        panel.show()
        with app.qtbot.waitActive(panel):
            panel.activateWindow()
        return panel

    return show


def count(app, panel, name, text):
    app.type_into(app.control(name, panel), text, Qt.Key.Key_Tab)


def counts(app, panel, unit):
    return [app.control(f"{unit}: {kind}", panel).text() for kind in ("Dead", "Wounded", "Prisoners")]


def labels(panel):
    return [each.text() for each in panel.findChildren(QLabel) if each.isVisible()]


def test_the_victory_text_is_shown_whole_and_the_players_say_who_won(app, shown):
    panel = shown()
    box = panel.findChild(QTextEdit)
    assert box.toPlainText() == "One bridgehead is a draw. <b>Really</b>"
    assert box.height() == pytest.approx(box.document().size().height(), abs=1)
    winners = []
    for choice in ("Garrison", "A draw", "Not said"):
        app.push(choice, panel)
        winners.append(app.scenario.game.result.winner)
    assert winners == ["red", "draw", None]
    app.document.step(-1)
    assert app.control("A draw", panel, button=True).isChecked()


def test_an_objective_gives_points_but_no_winner(app, shown):
    panel = shown()
    app.qtbot.keyClick(app.control("Gate (1 point)", panel), Qt.Key.Key_Down)
    assert (app.scenario.game.held, app.scenario.game.result) == ((Held(objective="gate", side="blue"),), GameResult())
    assert "Airborne: 1 · Garrison: 0" in labels(panel)


def test_a_scenario_with_no_objectives_is_not_asked_about_them(shown):
    panel = shown("board: {width: 50, height: 50}\nsides: [{id: a}]\ngame: {result: {}}")
    assert [each for each in labels(panel) if each.endswith("?")] == ["Who won?"]


def test_losses_are_filled_in_from_the_game_and_can_be_changed(app, shown):
    panel = shown()
    assert counts(app, panel, "Able") == ["1", "", "2"]
    count(app, panel, "Able: Wounded", "1")
    assert app.control("Able: Prisoners", panel).hasFocus()
    count(app, panel, "Picket: Dead", "2")
    count(app, panel, "Able: Prisoners", "")
    assert app.scenario.game.result.losses == (Loss(unit="able", dead=1, wounded=1), Loss(unit="picket", dead=2))
    said = labels(panel)
    assert said[said.index("Total") :][:5] == ["Total", "7", "1", "1", "0"]


def test_more_losses_than_men_are_refused_with_the_reason(app, shown):
    panel = shown()
    count(app, panel, "Able: Wounded", "2")
    assert "“Able” has 4 men, but its dead, wounded and prisoners come to 5." in labels(panel)
    assert (counts(app, panel, "Able"), app.scenario.game.result) == (["1", "", "2"], GameResult())
    count(app, panel, "Able: Wounded", "1")
    assert not any("come to" in each for each in labels(panel))


def test_a_note_is_applied_as_it_is_typed_and_undone_as_one(app, shown):
    panel = shown()
    app.qtbot.keyClicks(app.control("A note for the report", panel), "A near thing")
    assert app.scenario.game.result.note == "A near thing"
    app.document.step(-1)
    assert app.control("A note for the report", panel).toPlainText() == app.scenario.game.result.note == ""


def test_a_side_sees_no_secret_and_keeps_what_was_said_of_one(app, shown):
    stated = "result: {losses: [{unit: sniper, dead: 1}]}\n  held: [{objective: cache, side: red}]"
    panel = shown(ENDED.replace("result: {}", stated), "blue")
    count(app, panel, "Baker: Dead", "1")
    assert [each.unit for each in app.scenario.game.result.losses] == ["baker", "sniper"]
    assert "Airborne: 0 · Garrison: 1\nThat includes points for secret objectives." in labels(panel)
    assert "SECRET" not in " ".join(labels(panel))


def test_the_report_is_saved_for_the_viewer_with_a_number_that_is_still_being_typed(app, shown):
    panel = shown(side="blue")
    app.push("Airborne", panel)
    app.type_into(app.control("Picket: Dead", panel), "2", end=None)
    app.answering(lambda: app.push("Save the report…", panel), app.folder / "report.pdf")
    with pdfplumber.open(app.folder / "report.pdf") as pdf:
        said = "\n".join(page.extract_text() for page in pdf.pages)
    assert all(words in said for words in ("Winner: Airborne", "copy: Airborne", "Picket 2 2 – – –"))
    assert "SECRET" not in said


def test_the_report_is_printed(app, shown, monkeypatch):
    class PrintDialog(QDialog):
        def __init__(self, printer, parent):
            super().__init__(parent)
            printer.setOutputFileName(str(app.folder / "printed.pdf"))

        def exec(self):
            return QDialog.DialogCode.Accepted

    monkeypatch.setattr(to_printer, "QPrintDialog", PrintDialog)
    panel = shown()
    app.push("A draw", panel)
    app.push("Print the report…", panel)
    with pdfplumber.open(app.folder / "printed.pdf") as pdf:
        assert "A draw" in pdf.pages[0].extract_text()
    assert any("went to the printer" in each for each in labels(panel))


def test_the_buttons_stay_in_sight_under_a_long_form(app, shown):
    units = "".join(f"  - {{id: u{n}, name: {'Long name ' * 6}, side: red, size: 5}}\n" for n in range(40))
    panel = shown(f"{WINDY}{units}game: {{result: {{}}}}")
    button = app.control("Save the report…", panel)
    assert (panel.width(), panel.height()) == (420, 600)
    assert button.visibleRegion().boundingRect() == button.rect()
    assert all(each.mapTo(panel, each.rect().topRight()).x() < 420 for each in panel.findChildren(QLineEdit))


def test_it_is_blank_until_the_game_is_over(app, shown):
    panel = shown(JUMPED)
    assert (labels(panel), app.control("Save the report…", panel).isEnabled()) == ([], False)
    app.document.load(session_of(ENDED))
    app.settle()
    assert "Who won?" in labels(panel)


def test_guns_are_destroyed_and_not_dead(app, shown):
    panel = shown(ENDED.replace("at: [38, 38]", "size: 4, counted_in: guns, at: [38, 38]"))
    count(app, panel, "SECRET sniper: Destroyed", "2")
    assert app.scenario.game.result.losses == (Loss(unit="sniper", dead=2),)
