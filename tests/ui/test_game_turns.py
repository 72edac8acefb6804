"""The turns after the jump: the counter, tracked figures, orders, and the screens that look on."""

import math

import pytest
from PySide6.QtWidgets import QAbstractButton

from games import WINDY, able_down, begun, on_to, raid, unit
from jumpline.drawing.marks import Text
from jumpline.model.played import played
from jumpline.model.view import TABLE
from jumpline.rules.play.table import on_the_table
from jumpline.session.dice_commands import Activate, Roll
from jumpline.session.game_commands import EndStep
from jumpline.ui.play.afterwards import Afterwards


def marks(app):
    return app.canvas.map_scene.overlays["jump"].marks


def test_the_counter_calls_out_each_turn_and_moves_no_figure(app):
    app.open_game(raid("rolled", text=WINDY + "turns: 4\nspecial_rules: Fog. It lifts on turn 3.\n"))
    app.push("Play on")
    assert "dispersed fire" in app.words()
    before = app.scenario
    app.drag(app.figure("able").at, (100, 20))
    assert (app.scenario, "Keep track of the table" in app.notice) == (before, True)
    app.push("Next turn")
    app.push("Nobody comes this turn")
    app.push("Next turn")
    assert all(words in app.words() for words in ("Turn 3 of 4", "• Patrol arrives.", "• It lifts on turn 3."))


@pytest.fixture
def tracked(app):
    """In blue's move, after Able has jumped. Its first man has two wounds, and its fourth none."""
    session = on_to(begun(), 1, "jump", None)
    session.apply(Activate(unit(session, "able")))
    for dice in ((9, 9, 9), (6, 1, 1), (9, 1, 2), (9, 2, 5)):
        session.apply(Roll(dice))
    session.apply(EndStep())
    app.open_game(session, "blue")
    app.tab("Table")
    return app


def test_a_squad_is_dragged_by_its_name_in_one_undo_step(tracked):
    def places():
        return [each.at for each in on_the_table(tracked.played) if each.unit.id == "able"]

    before, scene = places(), tracked.canvas.map_scene
    spots = [(x, y) for x in range(120) for y in range(80) if scene.named_at((x, y)) == tracked.unit("able").uid]
    x, y = spots[len(spots) // 2]
    tracked.drag((x, y), (x + 10, y - 20))
    assert len(before) > 1
    assert places() == [pytest.approx((x + 10, y - 20), abs=0.6) for x, y in before]
    tracked.keys("Ctrl+Z")
    assert places() == before


def test_each_figure_has_its_number_and_can_be_wounded_and_removed(tracked):
    man = tracked.figure("able", 4)
    numbers = [each for each in marks(tracked) if isinstance(each, Text)]
    assert min(numbers, key=lambda each: math.dist(each.at, man.at)).text == "4"
    signs = len(marks(tracked))
    tracked.hover(man.at)
    assert tracked.callout == "Able, man 4"
    tracked.click(man.at)
    tracked.push("2")
    assert (man.wounds, tracked.figure("able", 4).wounds, len(marks(tracked))) == (0, 2, signs + 1)
    assert "(wounded: " in tracked.words()
    tracked.push("Remove as a casualty")
    assert "4" not in [each.text for each in marks(tracked) if isinstance(each, Text)]


def test_the_wounds_of_a_landing_cannot_be_taken_away(tracked):
    tracked.click(tracked.figure("able", 1).at)
    assert [each.text() for each in tracked.control("Wounds").findChildren(QAbstractButton)] == ["2", "3"]


def test_a_side_cannot_move_the_enemys_figures(tracked):
    tracked.drag(tracked.figure("picket").at, (100, 20))
    assert not tracked.document.modified


def test_an_order_to_open_ground_is_private(app):
    app.open_game(on_to(begun(), 1, "orders", "blue"), "blue")
    app.click((5, 75))
    assert "not your move" not in app.words(hidden=True)
    app.click((95, 15))
    assert app.played.objectives[-1].at == (95, 15)
    app.click((5, 75))
    assert "Objective 1" in app.words()
    app.game_menu("Garrison")
    app.push("Garrison: show our map")
    assert "Objective 1" not in app.words(hidden=True)
    assert all(getattr(piece, "at", None) != (95, 15) for piece, _item in app.canvas.map_scene.pieces.values())


def test_going_back_to_a_counter_gives_the_screen_to_everyone(app):
    app.open_game(able_down(), "blue")
    app.game_menu("Keep only a turn counter")
    assert (app.document.viewer, app.tabs, app.next_step) == (TABLE, ["Table"], "Next turn")


def test_the_shared_screen_is_public_whoever_has_the_laptop_and_its_picture_follows_its_size(app):
    app.open_game(raid("rolled"), "blue")
    app.game_menu("Shared screen")
    shared = app.window.playing.bar.menu.shared
    picture = shared.picture
    assert [unit.id for unit in played(picture.showing[0]).units if unit.jump] == ["able"]
    assert shared.latest.text().startswith("Able 4 (5,5,5): Unhurt. Put him")
    for width in (700, 1200):
        shared.resize(width, 900)
        app.qtbot.waitUntil(lambda: picture.image.width() == picture.width(), timeout=20_000)
        assert width - 50 < picture.image.width() <= width


def test_each_turn_can_be_looked_back_at_and_saved(app):
    app.open_game(on_to(able_down(), 3, "orders", "red"))
    app.game_menu("Turn by turn…")
    dialog = app.window.findChild(Afterwards)
    dialog.setProperty("answered", True)  # it stays open behind the file dialog
    app.push("Earlier turn", dialog)
    assert dialog.picture.showing[1] == 2
    app.answering(lambda: app.push("Save a picture of each turn…", dialog), app.folder / "turn.png")
    assert len(list(app.folder.glob("turn-?.png"))) == 3


def test_a_briefing_is_read_only_by_its_side(app):
    app.open_game(raid("deploy", text=WINDY + "victory: Hold the gate.\n"))
    app.push("Briefing…")
    assert ("Hold the gate." in app.words(), "SECRET" in app.words()) == (True, False)
    app.push("Close")
    app.go_on()
    app.take_the_laptop()
    app.push("Briefing…")
    assert "SECRET briefing" in app.words()
    app.push("Close")
    app.go_on()
    assert "SECRET" not in app.words()


def test_orders_are_drawn_as_arrows_and_the_next_step_begins_with_nobody_chosen(app):
    app.open_game(on_to(begun(), 1, "orders", "blue"), "blue")
    assert ("Turn 1 · Orders" in app.words(), app.canvas.map_scene.overlays["orders"].marks) == (True, [])
    app.click((5, 75))
    app.click((95, 15))
    assert app.canvas.map_scene.overlays["orders"].marks
    app.keys("Ctrl+Z")
    app.become_umpire()
    app.click((5, 75))
    app.push("Done")
    assert not app.document.selection


def test_a_side_reads_its_briefing_in_private_though_only_turns_are_counted(app):
    app.open_game(raid("moves"))
    app.push("Briefing…")
    app.push("In private: the briefing and map of Garrison")
    assert (app.is_covered, "SECRET" in app.words(hidden=True)) == (True, False)
    app.take_the_laptop()
    app.qtbot.waitUntil(lambda: "SECRET briefing" in app.words())
    app.push("Close")
    assert app.next_step == "Back to the public view"


def test_an_arrival_with_no_place_is_offered_first_and_not_forgotten(app):
    more = "  - {id: late, name: Late, side: red, size: 2, arrives: 2}\n"
    app.open_game(on_to(begun(WINDY + more), 2, "moves", "red"), "red")
    assert app.control("Place Late").isEnabled()
    (question,) = app.answering(app.go_on, "Cancel")
    assert "“Late” has arrived, but is not on the map." in question
