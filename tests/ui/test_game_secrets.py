"""A game at one laptop shows no secret unasked: not when it is opened, and not through any command."""

from functools import partial

import pdfplumber
import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication, QCompleter, QDialog

from games import RAID, STAGES, raid
from jumpline.model.view import TABLE
from jumpline.session.game_commands import FinishGame
from jumpline.ui.files import recovery
from jumpline.ui.files.autosave import AutosaveStore


def is_public(app):
    return app.document.viewer == TABLE and "SECRET" not in app.words(hidden=True) and "Map" not in app.tabs


@pytest.mark.parametrize("stage", STAGES[1:])
def test_a_saved_game_opens_in_public_and_offers_its_next_step(app, stage):
    app.open(RAID)
    app.click((38, 38))
    app.open_game(raid(stage))
    steps = {"lines": "Hand over to Airborne", "deploy": "Hand over to Garrison", "rolled": "Play on"}
    steps["moves"] = "Next turn"
    assert (is_public(app), app.next_step, app.document.modified) == (True, steps.get(stage), False)


def test_a_file_that_will_not_open_tells_a_player_only_the_line(app):
    path = app.folder / "bad.yaml"
    path.write_text(RAID.replace("at: [38, 38], ", ""), "utf-8")
    _name, message = app.answering(lambda: app.pick(app.window.start_page.play_menu, "A file of yours…"), path, "OK")
    assert ("Line 19" in message, "SECRET" in message) == (True, False)


def test_a_scenario_that_was_opened_to_play_is_closed_if_no_game_begins(app):
    app.answering(lambda: app.pick(app.window.start_page.play_menu, "El puente de Corinto"), "Cancel")
    assert app.window.start_page.isVisible()


@pytest.mark.parametrize("stage", ["jump", "design"])
def test_a_game_that_is_reloaded_stays_public(app, stage):
    path = app.open_game(raid("rolled"))
    raid(stage, text=RAID.replace("name: Raid", "name: Edited")).snapshot().write(path)
    app.qtbot.waitUntil(lambda: app.scenario.name == "Edited")
    assert is_public(app)
    assert app.control("Play" if stage == "design" else "Able", button=True).isEnabled()


def test_a_game_that_is_recovered_is_public_though_the_umpire_had_it(app):
    app.open_game(raid("rolled"))
    app.become_umpire()
    app.window.autosave.flush()
    app.window.autosave.store.release()
    app.window.autosave.store = AutosaveStore(app.folder / "elsewhere")
    app.answering(lambda: recovery.offer_recovery(app.window, app.window.files, app.window.autosave), "Restore")
    assert (is_public(app), app.scenario.game.log[-1].what) == (True, "umpire")


def test_an_earlier_version_from_before_the_game_is_public_too(app):
    app.open(RAID)
    app.type("Name", "Renamed")
    app.window.autosave.flush()
    app.play()
    app.answering(lambda: app.menu("earlier"), "Restore")
    assert (app.scenario.game, is_public(app)) == (None, True)


def test_an_earlier_version_that_is_restored_while_editing_is_played_and_not_edited(app):
    app.open_game(raid("deploy"))
    app.game_menu("Edit the scenario")
    app.take_the_laptop()
    app.window.autosave.flush()
    app.answering(lambda: app.menu("earlier"), "Restore")
    assert is_public(app)
    app.go_on()
    app.take_the_laptop()
    assert app.next_step == "Reveal, and jump"


@pytest.fixture(params=["jump", "over"])
def public(app, request):
    session = raid("rolled")
    if request.param == "over":
        session.apply(FinishGame())
    app.open_game(session)
    return app


def close_dialogs(app, act):
    """Do something and cancel whatever it opens. Return all the words that were on the screen meanwhile."""
    said = []

    def close():
        for dialog in app.window.findChildren(QDialog):
            if dialog.isVisible() and not dialog.inherits("QProgressDialog"):
                said.append(app.words())
                dialog.reject()

    timer = QTimer(interval=20)
    timer.timeout.connect(close)
    timer.start()
    act()
    timer.stop()
    close()
    return "\n".join([*said, app.words(hidden=True)])


def test_no_menu_command_fails_or_shows_a_secret_in_the_public_view(public):
    actions, before = public.window.menus.actions, public.scenario
    enabled = [id for id, action in actions.items() if action.isEnabled() and id not in ("close", "quit")]
    assert {"export_map", "print", "find", "result", "save"} <= set(enabled)
    assert not {"export_yaml", "story", "add_forces", "paste", "play"} & set(enabled)
    for id in enabled:
        assert "SECRET" not in close_dialogs(public, partial(public.menu, id)), id
        assert (public.document.viewer, public.scenario) == (TABLE, before), id
        assert not {"Map", "Forces", "Jump"} & set(public.tabs), id


def text_in(path):
    if path.suffix == ".pdf":
        with pdfplumber.open(path) as pdf:
            return " ".join(page.extract_text() for page in pdf.pages)
    return path.read_text("utf-8")


def test_what_is_exported_and_printed_in_the_public_view_is_for_everyone(public):
    app, folder = public, public.folder / "out"
    folder.mkdir()

    def save_as_svg(_dialog):
        app.choose("Kind of file", "SVG")
        app.push("Save…")

    app.answering(lambda: app.menu("export_map"), save_as_svg, folder / "map.svg")
    app.answering(lambda: app.menu("export_forces"), folder / "forces.csv")
    app.answering(lambda: app.menu("export_geojson"), folder / "map.geojson")
    app.menu("print")
    panel = app.window.print_tab.panel
    for kind in ("Scenario pack", "After-action report"):
        app.click_row(panel.kinds, kind)
        app.qtbot.waitUntil(lambda: not panel.busy, timeout=30_000)
        app.answering(lambda: app.push("Save as PDF…"), folder / f"{kind}.pdf")
    texts = [text_in(path) for path in folder.iterdir()]
    assert [("Gate" in text or "Picket" in text, "SECRET" in text) for text in texts] == [(True, False)] * 5
    app.tab(app.tabs[0])
    assert "Print" not in app.tabs


def test_the_command_search_leads_to_no_editing_tool_during_a_game(public):
    search = public.window.search

    def found(words):
        public.type_into(search, words, end=None)
        return search.findChild(QCompleter).model().stringList()

    for words in ("woods", "uses jumps", "best line"):
        assert found(words) == ["Nothing that can be done now has that name."]
    assert found("scenario pack") == ["Print › Scenario pack"]
    public.qtbot.keyClick(QApplication.activePopupWidget(), Qt.Key.Key_Return)
    assert (public.window.workbench.tab.title, is_public(public)) == ("Print", True)


def test_the_result_counts_secrets_only_when_the_players_ask(app):
    app.open_game(raid("rolled"))
    app.answering(lambda: app.game_menu("Skip to the result"), "End the game")
    assert is_public(app)
    app.answering(lambda: app.push("Show the secrets, to count them too"), "Show the secrets")
    assert app.control("SECRET sniper: Dead").isEnabled()
