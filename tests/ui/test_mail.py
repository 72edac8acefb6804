"""Play by mail, with the umpire and the players taking turns at one window."""

from dataclasses import replace
from functools import partial
from pathlib import Path

import pdfplumber
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLineEdit

from games import RAID, begun, raid
from jumpline.assets import shipped
from jumpline.rules.play.table import on_the_table
from jumpline.session.game_commands import PlayByMail
from jumpline.ui.widgets import file_dialogs

TAKE = "Take it, and go on"


def send(app):
    """Press the bar's bold button, and keep the name that is offered for the side's file."""
    names = []

    def note_the_name(dialog):
        names.append(Path(dialog.selectedFiles()[0]))
        keep_the_name(dialog)

    assert app.next_step.startswith("Send its file to")
    app.answering(app.go_on, note_the_name)
    return names[0]


def as_the_player(app, path, act, *answers):
    umpires = app.document.path
    app.menu("save")
    app.window.files.open_path(path)
    assert (app.next_step, "send it back" in app.words()) == ("Save to send back", True)
    act()
    app.answering(app.go_on, *answers)
    app.window.files.open_path(umpires)
    assert app.next_step == "Open a returned file…"


def by_mail(app, stage):
    session = raid(stage)
    session.apply(PlayByMail(True))
    app.open_game(session)


def test_a_whole_game_needs_only_the_bars_bold_button(app):
    app.open(shipped("scenarios", "la-fiere.yaml").read_text("utf-8").replace("turns: 10", "turns: 2"))
    design, names = app.scenario, []
    app.play("With an umpire, by mail")

    def exchange(act):
        path = send(app)
        names.append(path.name.removeprefix("scenario-").removesuffix(".yaml"))
        as_the_player(app, path, act)
        app.answering(app.go_on, path, TAKE)

    exchange(lambda: app.drag((130, 60), (100, 60)))
    assert app.scenario.game.unit("able").jump.start == (130, 60)
    exchange(lambda: app.drag((97, 58), (100, 50)))
    assert app.figure("sentries", 1).at == (100, 50)
    for squads in (("Able", "Baker"), ("Charlie",)):
        for squad in squads:
            app.push(squad)
            app.keyboard("472\n")
            app.push("Roll the rest of the squad")
        app.go_on()
        for id in ("baker", "post"):
            man = app.figure(id, 1)
            to = round(man.at[0]) - 3, round(man.at[1])
            exchange(partial(app.drag, man.at, to))
            assert app.figure(id, 1).at == pytest.approx(to, abs=0.6)
    assert names == [
        "us-airborne-turn-1-jump-plan",
        "german-garrison-turn-1-deployment",
        *(f"{side}-turn-{turn}-moves" for turn in (1, 2) for side in ("us-airborne", "german-garrison")),
    ]
    assert (app.tabs, replace(app.scenario, game=None)) == (["Result"], design)


def test_a_sent_file_holds_no_secret_and_what_else_was_edited_in_it_is_not_taken(app):
    app.open(RAID)
    app.play("With an umpire, by mail")
    app.push("Roll a d12 now")
    app.go_on()
    path = send(app)
    text = path.read_text("utf-8")
    assert "SECRET" not in text
    path.write_text(text.replace("[30, 40]", "[33, 70]").replace("size: 4", "size: 20"), "utf-8")
    _name, shown = app.answering(app.go_on, path, TAKE)
    assert all(words in shown for words in ("Able: On turn 1. Start 33 cm from the west edge", "which are not taken"))
    able = app.played.units[0]
    assert (able.jump.start, able.strength, app.next_step) == ((33, 70), 4, "Send its file to Garrison…")


def test_a_stale_file_is_refused_and_the_next_step_is_to_send_it_again(app):
    by_mail(app, "rolled")
    app.go_on()
    path = send(app)
    app.tab("Table")
    app.push("Correct this roll")
    app.keyboard("955\n")
    before = app.scenario
    assert app.next_step == "Send its file to Airborne…"
    (message,) = app.answering(lambda: app.drop_file(path), "OK")
    assert ("The game has changed since this file was sent" in message, app.scenario) == (True, before)


def test_a_returned_file_is_dropped_on_the_window_and_never_replaces_the_game(app):
    by_mail(app, "deploy")
    path = send(app)
    app.answering(lambda: app.drop_file(path), TAKE)
    assert app.scenario.game.step == "orders"
    app.menu("save")
    (message,) = app.answering(lambda: app.drop_file(path), "OK")
    assert ("has changed since this file was sent" in message, app.document.viewer) == (True, None)


def test_what_is_left_out_of_a_reply_is_shown_with_the_reason(app):
    by_mail(app, "deploy")
    path = send(app)

    def deploy():
        app.drag((60, 50), (100, 60))
        app.drag((38, 38), (20, 30))

    as_the_player(app, path, deploy, "Save it all the same")
    before = app.scenario
    _name, shown = app.answering(app.go_on, path, "Cancel")
    left_out, taken = shown.split("Left out")[1].split("To be taken")
    assert ("Picket" in left_out, "zone" in left_out, "SECRET sniper" in taken) == (True, True, True)
    assert app.scenario == before
    app.answering(app.go_on, path, TAKE)
    assert (app.figure("picket", 2).at, app.figure("sniper").at) == ((60, 50), (20, 30))


def test_the_umpires_own_file_is_not_written_over(app, monkeypatch):
    by_mail(app, "lines")
    monkeypatch.setattr(file_dialogs, "ask_to_save", lambda *_args: app.document.path)
    (message,) = app.answering(app.go_on, "OK")
    assert ("the umpire’s own file" in message, "SECRET" in app.document.path.read_text("utf-8")) == (True, True)


def test_a_file_with_nothing_to_do_shows_the_jump_and_offers_no_way_on(app):
    raid("rolled").exported("red").write(app.folder / "red.yaml")
    app.window.files.open_path(app.folder / "red.yaml")
    words = app.words()
    assert all(part in words for part in ("Able 3 (8,1,1): Drowned", "nothing for you to do in this file"))
    assert not any(part in words for part in ("Hand over", "returned file", "Baker"))
    assert (app.next_step, app.control("Correct this roll").isEnabled()) == (None, False)
    assert not app.window.menus.actions["result"].isEnabled()
    assert app.canvas.map_scene.overlays["jump"].marks


def test_a_player_is_asked_before_he_sends_back_a_fault_and_then_told_what_to_mail(app):
    by_mail(app, "deploy")
    path = send(app)
    app.menu("save")
    app.window.files.open_path(path)
    app.drag((60, 50), (100, 60))
    (question,) = app.answering(app.go_on, "Save it all the same")
    assert ("outside its zone" in question, app.document.modified) == (True, False)
    assert app.notice == f"Saved as {path}. Now mail that file to the umpire."


def test_the_report_of_a_mailed_game_is_for_everyone_until_the_umpire_asks(app):
    by_mail(app, "moves")
    app.answering(lambda: app.menu("result"), "End the game")
    for reader, has_secrets in (("Everyone", False), ("Umpire", True)):
        if has_secrets:
            app.choose("The report is for", reader)
        app.answering(lambda: app.push("Save the report…"), keep_the_name)
        with pdfplumber.open(app.folder / f"game-report-{reader.lower()}.pdf") as pdf:
            assert ("SECRET" in " ".join(page.extract_text() for page in pdf.pages)) == has_secrets


def keep_the_name(dialog):
    QTest.keyClick(dialog.findChild(QLineEdit, "fileNameEdit"), Qt.Key.Key_Return)


def test_between_turns_the_umpire_moves_a_unit_removes_one_and_reveals_the_rest(app):
    units = "[{id: a, side: blue, at: [15, 15], mp: 5}, {id: b, side: red, at: [55, 35], mp: 5}]"
    app.open_game(
        begun(f"board: {{width: 100, height: 60}}\nsides: [{{id: blue}}, {{id: red}}]\nunits: {units}", by_mail=True)
    )
    app.drag((15, 15), (35, 15))
    assert app.figure("a").at == pytest.approx((35, 15), abs=1)
    app.click((55, 35))
    app.push("Remove as a casualty")
    assert [each.unit.id for each in on_the_table(app.played)] == ["a"]
    assert "Hidden from the enemy: blue, red." in app.words().replace(" and ", ", ")
    app.answering(lambda: app.push("Reveal the hidden units"), "Reveal the hidden units")
    assert (app.scenario.game.revealed, "Hidden from" in app.words()) == (True, False)
