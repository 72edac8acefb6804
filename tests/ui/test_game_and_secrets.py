"""The window holds a game to its rules, and keeps each side's secrets."""

import gc
import weakref

from games import RAID, outcomes, raid
from jumpline.ui.jump.plan.wind_table import WindTable


def open_game(app, stage, viewer, text=RAID):
    path = app.folder / "game.yaml"
    raid(stage, text=text).snapshot().write(path)
    if viewer:
        app.window.files.open_path(path, viewer)
    else:
        app.answering(lambda: app.window.files.open_path(path), "Umpire")


def test_a_player_cannot_change_the_wind_or_the_ground_after_the_dice(app):
    open_game(app, "rolled", "blue")
    app.tab("Map")
    assert not app.control("Force").isEnabled()
    app.push("Brush")
    app.drag((50, 30), (55, 45))
    assert "Only the umpire can change them" in app.notice
    assert not app.document.modified


def test_the_umpire_is_asked_and_may_go_on_clear_the_game_or_think_again(app):
    open_game(app, "rolled", None)
    app.tab("Map")
    (question,) = app.answering(lambda: app.push("III"), "Cancel")
    assert "1 man who has jumped" in question
    assert (app.document.modified, app.control("0", button=True).isChecked()) == (False, True)
    app.answering(lambda: app.push("III"), "Change it, and play on")
    assert (app.scenario.wind.force, outcomes(app.scenario)[2]) == (3, "unhurt")
    app.answering(lambda: app.push("II"), "Clear the game, and change it")
    assert (app.scenario.wind.force, app.scenario.game) == (2, None)


def test_starting_the_jump_keeps_the_march(app):
    app.open(RAID)
    app.tab("March")
    app.click((5, 75))
    app.double_click((25, 75))
    app.push("Next turn")
    app.tab("Jump")
    app.tab("Play", app.window.jump_tab.pages.tabBar())
    app.push("Play without turns")
    assert (app.scenario.game.stage, app.scenario.game.turn, app.played.units[2].at) == ("wind", 2, (25, 75))


def test_an_order_to_open_ground_works_in_a_game_and_is_private(app):
    open_game(app, "wind", "blue")
    app.tab("March")
    app.click((5, 75))
    app.push("Give objective")
    app.click((95, 15))
    assert "Objective 1" in app.words()
    app.choose("View as", "Garrison")
    app.push("I am Garrison: show my map")
    assert "Objective 1" not in app.words(hidden=True)
    assert all(getattr(piece, "at", None) != (95, 15) for piece, _item in app.canvas.map_scene.pieces.values())


def test_changing_the_view_during_a_game_covers_the_map_first(app):
    open_game(app, "deploy", "red")
    app.choose("View as", "Airborne")
    assert not app.canvas.isVisible()
    assert "Pass the laptop to Airborne" in app.words()
    app.push("I am still Garrison: go back")
    assert (app.document.viewer, app.canvas.isVisible()) == ("red", True)


def test_the_enemy_is_told_to_deploy_on_the_cover_and_the_lock_stays(app):
    open_game(app, "lines", "blue")
    app.drag((10, 10), (40, 10))
    app.push("The enemy deploys on the real table only")
    app.push("Lock the lines")
    assert ("sets up on the real table" in app.words(), app.canvas.isVisible()) == (True, False)
    app.push("I am Airborne: show my map")
    app.push("Reveal, and jump")
    for _time in range(3):
        app.keys("Ctrl+Z")
    assert (app.scenario.game.stage, app.played.units[0].jump.start) == ("jump", (10, 10))
    assert app.scenario.game.seed != 7, "a copy saved before the lock must not foretell the dice"
    app.answering(lambda: app.push("New game…"), "Clear the game")
    app.keys("Ctrl+Z")
    assert app.scenario.game.stage == "jump"


def test_the_defenders_mailed_file_shows_the_jump_and_offers_no_handover(app):
    raid("rolled").exported("red").write(app.folder / "red.yaml")
    app.window.files.open_path(app.folder / "red.yaml")
    words = app.words()
    assert all(part in words for part in ("Able 3 (8,1,1): Drowned", "goes on in the umpire’s file"))
    assert not any(part in words for part in ("Hand over", "Take back", "Baker"))
    assert app.canvas.map_scene.overlays["jump"].marks


def test_the_defender_cannot_lock_the_lines_for_the_paratroops(app):
    open_game(app, "lines", "red")
    assert "Lock the lines" not in app.words()
    app.push("Hand over to Airborne")
    app.push("I am Airborne: show my map")
    assert "Lock the lines" in app.words()


def test_a_file_that_will_not_open_tells_a_player_only_the_line(app):
    path = app.folder / "bad.yaml"
    path.write_text(RAID.replace("at: [38, 38], ", ""), "utf-8")
    (message,) = app.answering(lambda: app.window.files.open_path(path, to_play=True), "OK")
    assert ("Line 19" in message, "SECRET" in message) == (True, False)


def test_a_corner_too_far_off_to_be_saved_is_refused(app):
    app.open(RAID)
    app.click((80, 40))
    app.type("Top left (m)", "9999999")
    assert ("too far" in app.notice, app.document.modified) == (True, False)


def test_paratroops_can_be_kept_on_the_ground(app):
    app.open(RAID.replace(", jump: {start: [30, 40], heading: 90}", ""))
    app.document.select([app.unit("able").uid])
    app.push("Starts on the ground")
    assert not app.unit("able").jumps


def test_garbage_is_collected_after_the_wind_table_is_closed_early(app):
    class Litter:
        def __init__(self):
            self.circle = self

    app.open(RAID)
    app.tab("Jump")
    app.tab("Plan", app.window.jump_tab.pages.tabBar())
    app.push("Compare all 48 winds…")
    app.push("Close", app.window.findChild(WindTable))
    dropped = weakref.ref(Litter())
    kept = [[] for _each in range(60_000)]  # enough to make a collection due
    app.qtbot.waitUntil(lambda: dropped() is None)
    assert kept and gc.isenabled()
