"""Beginning a game, setting it up at one laptop, and leaving it."""

from dataclasses import replace

import pytest

from games import RAID, WINDY, outcomes, raid
from jumpline.model.view import TABLE
from jumpline.ui.widgets.clock import Clock

UNPLACED = WINDY + "  - {id: guard, name: Guard, side: red, zone: yard, size: 1}\n"


def test_play_asks_one_question_and_the_editing_tabs_give_way(app):
    app.open(RAID)
    app.play("Cancel")
    assert (app.scenario.game, app.document.viewer, app.tabs[0]) == (None, None, "Map")
    app.play()
    assert (app.tabs, app.is_covered) == (["Table"], False)
    assert "SECRET" not in app.words(hidden=True)


@pytest.mark.parametrize("hour", [1, 12])
def test_the_wind_is_settled_in_public_and_a_change_is_logged(app, monkeypatch, hour):
    monkeypatch.setattr("random.randint", lambda _least, _most: hour)
    app.open(RAID)
    app.play()
    assert app.next_step is None
    app.push("Roll a d12 now")
    assert (app.next_step, app.scenario.game.log) == ("Next: the jump lines", ())
    assert "Roll a d12 now" not in app.words()
    next(each for each in app.window.findChildren(Clock) if each.isVisible()).setFocus()
    app.keys("Right")
    assert "the wind was changed from" in app.words()


def test_two_players_set_up_in_private_and_the_design_stays(app):
    app.open(UNPLACED)
    design = app.scenario
    app.play()
    assert (app.is_covered, app.canvas.isVisible(), app.document.viewer) == (True, False, TABLE)
    app.push("Airborne: show our map")
    assert not any(unit.positions for unit in app.document.view.units if unit.side == "red")
    app.drag((10, 10), (40, 10))
    app.push("Lock the lines")
    assert (app.is_covered, app.document.viewer) == (True, "blue")
    app.push("Garrison: show our map")
    assert not any(unit.jump for unit in app.canvas.as_shown(app.document.view).units)
    assert not app.canvas.map_scene.overlays["odds"].marks
    app.drag((60, 50), (32, 52))
    app.push("Place Guard (yard)")
    app.click((50, 25))
    app.push("Reveal, and jump")
    assert (app.is_covered, app.document.viewer) == (False, TABLE)
    assert (app.figure("picket", 2).at, app.figure("guard").at) == ((32, 52), (50, 25))
    app.keys("Ctrl+Z")
    assert (app.scenario.game.step, app.played.units[0].jump.start) == ("jump", (10, 10))
    assert replace(app.scenario, game=None) == design


def test_locking_the_lines_is_final_and_changes_the_seed(app):
    app.open_game(raid("lines"), "blue")
    seed = app.scenario.game.seed
    app.push("Lock the lines")
    app.push("Airborne: go back to our map")
    app.keys("Ctrl+Z")
    assert (app.scenario.game.step, app.next_step) == ("deploy", "Hand over to Garrison")
    assert app.scenario.game.seed != seed, "a copy saved before the lock must not foretell the dice"


def test_the_defender_cannot_lock_the_lines_for_the_paratroops(app):
    app.open_game(raid("lines"), "red")
    assert "Lock the lines" not in app.words()
    app.push("Hand over to Airborne")
    app.push("Airborne: show our map")
    assert app.next_step == "Lock the lines"


def test_the_viewer_changes_only_when_the_handovers_button_is_pressed(app):
    app.open_game(raid("deploy"), "red")
    app.game_menu("Airborne")
    assert "Pass the laptop to Airborne" in app.words()
    app.keyboard("\n 4\n")
    assert (app.document.viewer, app.canvas.isVisible()) == ("red", False)
    app.push("Garrison: go back to our map")
    assert (app.document.viewer, app.canvas.isVisible()) == ("red", True)


def test_revealing_with_a_unit_unplaced_is_warned_of_first(app):
    app.open_game(raid("deploy", text=UNPLACED), "red")
    (warning,) = app.answering(app.go_on, "Cancel")
    assert "“Guard” is not on the map" in warning
    assert not app.scenario.game.revealed
    app.answering(app.go_on, "Go on all the same")
    assert app.scenario.game.revealed


def test_a_defender_who_stays_on_the_real_table_is_not_warned(app):
    app.open_game(raid("deploy", text=UNPLACED), "red")
    app.push("Set up on the real table only")
    app.answering(app.go_on)
    assert (app.scenario.game.step, app.scenario.game.on_table) == ("jump", ("red",))


def test_undoing_the_beginning_shows_no_secret_and_leaves_both_ways_open(app):
    app.open(RAID)
    app.play()
    app.keys("Ctrl+Z")
    assert (app.scenario.game, "SECRET" in app.words(hidden=True)) == (None, False)
    app.play()
    assert app.scenario.game.step == "wind"
    app.keys("Ctrl+Z")
    app.choose("View as", "Umpire")
    assert app.window.workbench.tab.title == "Map"


def test_editing_the_scenario_is_the_umpires_and_is_logged(app):
    app.open_game(raid("rolled"))
    app.game_menu("Edit the scenario")
    app.push("Go back")
    assert (app.tabs, app.document.viewer, app.scenario.game.log) == (["Table"], TABLE, ())
    app.game_menu("Edit the scenario")
    app.push("I am the umpire: show everything")
    assert (app.window.workbench.tab.title, app.window.playing.bar.isVisible()) == ("Map", False)
    app.type("Name", "Renamed")
    app.push("Back to the game")
    assert (app.scenario.name, app.tabs, app.document.viewer) == ("Renamed", ["Table"], TABLE)
    assert "the umpire’s view, which shows every secret, was opened" in app.words()
    assert "SECRET" not in app.words(hidden=True)


@pytest.fixture
def editing(app):
    app.open_game(raid("rolled"))
    app.game_menu("Edit the scenario")
    app.take_the_laptop()
    return app


def test_the_umpire_is_asked_before_he_changes_what_was_rolled_on(editing):
    before = editing.scenario
    (question,) = editing.answering(lambda: editing.push("III"), "Cancel")
    assert "1 man who has jumped" in question
    assert (editing.scenario, editing.control("0", button=True).isChecked()) == (before, True)
    editing.answering(lambda: editing.push("III"), "Change it, and play on")
    assert (editing.scenario.wind.force, outcomes(editing.scenario)[2]) == (3, "unhurt")


def test_clearing_the_game_to_make_a_change_is_one_undo_step(editing):
    before = editing.scenario
    editing.answering(lambda: editing.push("III"), "Clear the game, and change it")
    assert (editing.scenario.wind.force, editing.scenario.game) == (3, None)
    editing.keys("Ctrl+Z")
    assert editing.scenario == before


def test_a_player_cannot_change_the_wind_or_the_ground_after_the_dice(editing):
    editing.choose("View as", "Airborne")
    editing.take_the_laptop()
    before = editing.scenario
    assert not editing.control("Force").isEnabled()
    editing.push("Brush")
    editing.drag((50, 30), (55, 45))
    assert "Only the umpire can change them" in editing.notice
    assert editing.scenario == before


def test_a_new_game_takes_the_place_of_the_old_one_in_public(app):
    app.open_game(raid("rolled"))
    old = app.scenario.game
    (question,) = app.answering(lambda: app.game_menu("New game…"), "Cancel")
    assert ("will be cleared" in question, app.scenario.game) == (True, old)
    app.answering(lambda: app.game_menu("New game…"), "At one laptop")
    game = app.scenario.game
    assert (game.step, game.units, game.id != old.id, app.document.viewer) == ("wind", (), True, TABLE)
    assert "Able 1" not in app.words()


def test_clearing_the_game_gives_back_the_editor_and_can_be_undone(app):
    app.open_game(raid("rolled"))
    (question,) = app.answering(lambda: app.game_menu("Clear the game…"), "Cancel")
    assert ("every secret" in question, app.document.viewer) == (True, TABLE)
    app.answering(lambda: app.game_menu("Clear the game…"), "Clear the game")
    assert (app.scenario.game, app.window.workbench.tab.title) == (None, "Map")
    assert not app.window.playing.bar.isVisible()
    app.keys("Ctrl+Z")
    assert (len(outcomes(app.scenario)), app.tabs) == (4, ["Table"])


def test_a_result_is_recorded_with_no_game(app):
    app.open(RAID)
    app.menu("result")
    app.push("Garrison")
    app.type("Picket: Dead", "2")
    result = app.scenario.game.result
    assert (app.tabs, result.winner, result.losses[0].dead) == (["Result"], "red", 2)
    app.game_menu("Edit the scenario")
    assert app.window.workbench.tab.title == "Map"


def test_thinking_better_of_recording_a_result_leaves_the_umpire_editing(app):
    app.open_game(raid("jump"))
    app.game_menu("Edit the scenario")
    app.take_the_laptop()
    app.answering(lambda: app.menu("result"), "Cancel")
    assert app.window.workbench.tab.title == "Map"
    app.answering(lambda: app.menu("result"), "End the game")
    assert app.tabs == ["Result"]
