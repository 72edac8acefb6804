"""Whole games against Jumpline, and an ambush for two, in the window."""

from functools import partial

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtWidgets import QAbstractButton, QLabel

from games import AMBUSH, WINDY
from jumpline.drawing.marks import Text
from jumpline.drawing.symbols import side_colours
from jumpline.model.entities import Unit
from jumpline.model.played import played
from jumpline.model.view import TABLE
from jumpline.rules.jump.order_of_play import unanswered
from jumpline.ui.play.hidden_units import found_marks
from jumpline.ui.play.looking import look_marks

RAID = WINDY.replace("[38, 38]", "[112, 5]").replace(", mp: 4", "").replace(", mp: 6", "") + "turns: 2\n"
PLACED = AMBUSH.replace("size: 3", "at: [100, 10]")


def begin(app, text, *, as_second_side=False):
    def choose(dialog):
        if as_second_side:
            [each for each in dialog.findChildren(QAbstractButton) if each.text() == "A person"][1].click()
        app.push("Begin the game", dialog)

    app.open(text)
    app.answering(lambda: app.push("Play"), "Against Jumpline…", choose)


def play_to_the_end(app):
    """Roll the last squad, with nobody on the real table beside its men, and end the last turn."""
    app.push("Roll the rest of the squad")
    while unanswered(played(app.document.view)):
        app.push("No: he is free")
    app.go_on()
    app.answering(lambda: app.push("End the game"), "End the game")


def look(app, side):
    """Begin a look in the public view, where a hidden side is warned before its first."""
    has_looked = any(each.side == side for each in app.scenario.game.log)
    press = partial(app.push, f"{side}: I have men here…")
    press() if has_looked else app.answering(press, "Look in public")


def in_view(app, id):
    return played(app.document.view).require(Unit, id).positions


def test_jumping_against_jumplines_hidden_garrison(app):
    begin(app, RAID)
    assert (app.is_covered, app.document.viewer, app.document.undo_label) == (False, "blue", None)
    app.push("Lock the lines")
    app.push("Able")
    app.push("Roll the rest of the squad")
    app.go_on()
    assert not in_view(app, "picket")
    sniper = (112, 5)
    app.push("I have men here…")
    app.click((sniper[0] + 1, sniper[1]))
    assert in_view(app, "sniper") == (sniper,)
    assert "Seen from there:" in app.words()
    assert "SECRET sniper: " in app.words()
    app.push("Next turn")
    assert "\nSeen from there:" not in app.words()
    app.push("Baker")
    play_to_the_end(app)
    assert app.document.viewer is None
    assert len(in_view(app, "picket")) == 2


def test_defending_against_jumplines_jump_in_a_random_wind(app):
    begin(app, RAID.replace("180", "random"), as_second_side=True)
    app.push("Roll a d12 now")
    app.push("Let Jumpline choose")
    assert (app.is_covered, app.document.viewer) == (False, "red")
    assert not any(unit.jump for unit in played(app.document.view).units)
    app.go_on()
    app.push("Roll the rest of the squad")
    app.go_on()
    app.menu("save")
    app.window.files.open_path(app.document.path)
    assert app.document.viewer == "red"
    app.push("Next turn")
    play_to_the_end(app)
    assert (app.document.viewer, app.scenario.game.activated) == (None, ("able", "baker"))


def test_two_people_find_each_other_with_no_umpire(app):
    app.open(PLACED)
    app.play()
    look(app, "Partisans")
    app.click((100, 20))
    assert "No hidden enemy is seen from there." in app.words()
    look(app, "Column")
    app.click((10, 20))
    assert (app.document.viewer, len(in_view(app, "band"))) == (TABLE, 2)
    assert "Column had men standing 10 cm from the west edge" in app.words()


def test_revealing_jumplines_units_is_asked_about_first(app):
    begin(app, AMBUSH)
    app.answering(lambda: app.push("Reveal the hidden units"), "Cancel")
    assert not in_view(app, "band")
    app.answering(lambda: app.push("Reveal the hidden units"), "Reveal the hidden units")
    assert len(in_view(app, "band")) == 4


def test_in_the_dark_a_look_reaches_only_as_far_as_the_player_says(app):
    app.open(PLACED)
    app.play()
    look(app, "Column")
    app.type("They see as far as (cm)", "50")
    app.click((10, 20))
    assert in_view(app, "band") == ((57, 30),)
    assert "They looked no farther than 50 cm." in app.words()
    look(app, "Column")
    app.click((10, 20))
    assert "Nobody new is seen from there." in app.words()
    look(app, "Column")
    app.type("They see as far as (cm)", "")
    app.click((10, 20))
    assert len(in_view(app, "band")) == 2


def test_the_player_is_warned_if_jumpline_has_nothing_to_choose_or_to_hide(app):
    def said_of(text):
        said = []

        def read(dialog):
            said.extend(label.text() for label in dialog.findChildren(QLabel))
            dialog.reject()

        app.open(text)
        app.answering(lambda: app.push("Play"), "Against Jumpline…", read)
        return " ".join(said)

    assert said_of(AMBUSH).count("Partisans") == 1
    all_placed = AMBUSH.replace("zone: east, ", "").replace("size: 3", "at: [100, 50]")
    assert "nothing to choose for Partisans" in said_of(all_placed)
    assert "Partisans deploys in the open" in said_of(AMBUSH.replace("Partisans}", "Partisans, deployment: open}"))


def test_the_map_stays_put_when_a_look_begins(app):
    begin(app, AMBUSH)
    size = app.canvas.size()
    app.push("I have men here…")
    app.settle()
    assert app.canvas.size() == size


def test_undo_stays_put_and_a_game_with_secrets_does_not_end_unasked(app):
    def undos_place():
        app.settle()
        return app.control("Undo", app.window.playing.bar, button=True).mapTo(app.window, QPoint())

    begin(app, AMBUSH)
    place = undos_place()
    app.push("Keep track of the table")
    assert undos_place() == place
    app.push("Undo", app.window.playing.bar)
    assert undos_place() == place
    app.answering(lambda: app.push("Skip to the result"), "Cancel")
    app.push("Next turn")
    for way in ("Skip to the result", "End the game"):
        (question,) = app.answering(lambda way=way: app.push(way), "Cancel")
        assert "still hidden will be shown" in question
    assert app.scenario.game.step == "moves"


def test_a_hidden_side_sets_up_before_anyone_looks_and_stays_hidden(app):
    app.open(AMBUSH)
    app.play()
    app.take_the_laptop()
    assert (app.document.viewer, "I have men here" in app.words()) == ("red", False)
    app.push("Place Scouts (east)")
    app.click((100, 50))
    app.push("Done")
    assert (app.scenario.game.step, app.document.viewer) == ("moves", TABLE)
    assert app.played.require(Unit, "scouts").positions
    assert not in_view(app, "scouts")


def test_found_men_are_numbered_and_a_lone_man_takes_wounds(app):
    app.open(PLACED.replace("secret: true", "size: 1, secret: true"))
    app.play()
    look(app, "Column")
    app.click((10, 20))
    marks = app.window.table_tab._marks(played(app.document.view))
    assert [each.text for each in marks if isinstance(each, Text)] == ["1", "2"]
    app.push("Keep track of the table")
    app.take_the_laptop()
    app.click((58, 50))
    app.push("1")
    assert "Gun: 1 (wounded: 1)" in app.words()


def place_of(app, name):
    return app.control(name, button=True).mapTo(app.window, QPoint())


@pytest.mark.parametrize("way", ["Next turn", "Everyone"])
def test_the_next_viewer_is_not_left_zoomed_onto_a_secret(app, way):
    app.open(PLACED.replace("Column}", "Column, deployment: open}"))
    app.play()
    app.push("Keep track of the table")
    app.go_on()
    app.take_the_laptop()
    assert app.document.viewer == "red"
    app.canvas.zoom(6, QPointF(app.pixel((58, 50))))
    app.click((58, 50))
    app.push(way) if way == "Next turn" else app.game_menu(way)
    app.settle()
    assert (app.is_covered, app.document.viewer == "red", app.canvas.pointer) == (False, False, None)
    assert all(app.canvas.viewport().rect().contains(app.pixel(corner)) for corner in ((0, 0), (120, 80)))


@pytest.mark.parametrize("end", [None, Qt.Key.Key_Return])
@pytest.mark.parametrize(("slip", "cause"), [("2o", "“2o” is not a length"), ("-5", "too small")])
def test_a_slip_in_how_far_they_see_refuses_the_look(app, slip, cause, end):
    app.open(PLACED)
    app.play()
    look(app, "Column")
    app.type("They see as far as (cm)", slip, end=end)
    app.click((10, 20))
    app.click((10, 20))
    assert (app.scenario.game.log, cause in app.words()) == ((), True)
    app.type("They see as far as (cm)", "50", end=end)
    app.click((10, 20))
    assert in_view(app, "band") == ((57, 30),)


def test_two_people_are_asked_before_the_reveal_which_is_logged(app):
    app.open(PLACED)
    app.play()
    app.answering(lambda: app.push("Reveal the hidden units"), "Cancel")
    assert not in_view(app, "band")
    app.answering(lambda: app.push("Reveal the hidden units"), "Reveal the hidden units")
    assert "Turn 1: the hidden units were revealed." in app.words()


def test_the_buttons_keep_still_and_apart_and_the_measurements_stay(app):
    app.open(PLACED)
    app.play()
    names = "Partisans: I have men here…", "Reveal the hidden units"
    looking, reveal = places = [place_of(app, name) for name in names]
    assert reveal.y() - looking.y() > 200
    for _look in range(2):
        look(app, "Column")
        app.click((10, 20))
    app.push("Next turn")
    assert [place_of(app, name) for name in names] == places
    assert "Band, man 2: 57 cm from the west edge, 10 cm from the south edge" in app.words()


def test_the_ambusher_sees_who_is_found_and_shows_one_unit(app):
    app.open(PLACED.replace("[58, 50]", "[90, 15]"))
    app.play()
    look(app, "Column")
    app.click((10, 20))
    assert "Show Gun" not in app.words(hidden=True)
    app.game_menu("Partisans")
    app.take_the_laptop()
    assert "Found by the enemy, and ringed on the map: Band (2, 4)." in app.words()
    rings = {each.path.boundingRect().center().toPoint().toTuple() for each in found_marks(played(app.document.view))}
    assert rings == {(57, 30), (57, 70)}
    app.answering(lambda: app.push("Show Gun…"), "Cancel")
    assert len(app.scenario.game.log) == 1
    app.answering(lambda: app.push("Show Gun…"), "Show it")
    app.game_menu("Everyone")
    assert (in_view(app, "gun"), len(in_view(app, "band"))) == (((90, 15),), 2)
    assert "Partisans showed Gun to the enemy." in app.words()


def test_with_no_jump_the_secret_set_up_has_no_jump_tab(app):
    app.open(AMBUSH)
    app.play()
    app.take_the_laptop()
    assert [tab.title for tab in app.window.workbench.every_tab()] == ["Table"]


OPEN_COLUMN = PLACED.replace("Column}", "Column, deployment: open}")


@pytest.mark.parametrize("more", ["", "  - {id: spy, side: blue, at: [9, 9], secret: true}\n"])
def test_a_hidden_side_is_warned_of_a_public_look_and_can_make_it_in_private(app, more):
    app.open(OPEN_COLUMN + more)
    app.play()
    press = partial(app.push, "Partisans: I have men here…")
    (warning,) = app.answering(press, "Cancel")
    assert "the enemy will know where Partisans has men" in warning
    assert "only secret units, if he has any" in warning
    app.click((100, 20))
    assert not app.scenario.game.log
    app.answering(press, "Look in private")
    app.take_the_laptop()
    app.push("I have men here…")
    app.click((100, 20))
    app.push("Back to the public view")
    assert "Partisans looked from a place that stays secret" in app.words()
    assert not look_marks(played(app.document.view), 1)


def test_a_public_look_says_so_and_is_ringed_in_the_colour_of_its_side(app):
    app.open(OPEN_COLUMN)
    app.play()
    look(app, "Partisans")
    assert "Everybody will see where you click." in app.words()
    app.click((100, 20))
    now = played(app.document.view)
    assert {each.line for each in look_marks(now, 1)} == {"white", side_colours(now, "red").text}


@pytest.mark.parametrize("side", ["Column", "Partisans"])
def test_every_side_goes_to_its_own_view_by_a_handover_though_it_has_no_secret(app, side):
    app.open(OPEN_COLUMN)
    app.play()
    app.push(f"{side}: in private…")
    assert app.is_covered
    app.take_the_laptop()
    assert ("Show Gun…" in app.words()) == (side == "Partisans")


def test_the_whole_log_can_be_read_in_the_panel(app):
    begin(app, AMBUSH)
    for x in (11, 12, 13, 14):
        assert "Earlier in the log" not in app.words()
        app.push("I have men here…")
        app.click((x, 20))
    assert "standing 11 cm" not in app.words()
    app.push("Earlier in the log")
    assert "standing 11 cm" in app.words()


def test_a_side_of_marching_blocks_is_not_told_to_drag_a_figure(app):
    app.open(AMBUSH[: AMBUSH.index("  - {id: band")] + "  - {id: band, name: Band, side: red, size: 4, mp: 4}\n")
    app.play()
    app.take_the_laptop()
    app.push("Place Band")
    app.click((100, 50))
    assert "Drag a unit to move it. A unit that has movement points is one piece" in app.words()
