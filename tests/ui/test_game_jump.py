"""The jump in a game: its dice, the instruction for each man, the table's answers, and corrections."""

import pytest
from PySide6.QtCore import Qt

from games import RAID, outcomes, raid
from jumpline.model.game import ScatterRoll
from jumpline.model.played import played
from jumpline.model.view import TABLE
from jumpline.rules.jump.resolution import resolve_game
from samples import EXAMPLES

DICE = "The location die, then the two damage dice"
TWO_DUE = RAID.replace("heading: 90, turn: 2", "heading: 90")
GLIDER_GAME = """board: {width: 120, height: 90}
sides: [{id: blue}]
units: [{id: g, side: blue, size: 4, drop: glider, jump: {start: [60, 45], heading: 0}}]
game: {step: jump}
"""


@pytest.fixture
def able(app):
    """Able has been chosen, and Baker is due too."""
    app.open_game(raid("jump", text=TWO_DUE))
    app.push("Able")
    return app


def dice_of(app, id="able"):
    return list(app.scenario.game.unit(id).dice)


def test_the_map_fills_two_thirds_of_a_small_laptops_window(able):
    able.window.resize(1366, 768)
    able.keyboard("555\n")
    window, canvas = able.window.size(), able.canvas.viewport().size()
    assert (window.width(), window.height()) == (1366, 768)
    assert canvas.width() * canvas.height() >= 2 / 3 * 1366 * 768
    box = able.control(DICE)
    assert box.visibleRegion().boundingRect() == box.rect()


def test_each_man_gets_one_instruction_that_a_tape_can_follow(able):
    able.keyboard("1,1,1\n")
    assert "Take off his captor\n31 cm from the west edge\n42 cm from the north edge" in able.words()
    assert "A soldier of Picket takes him prisoner." in able.words()
    able.keyboard("6 6 6\n")
    assert "He is taken prisoner." in able.words(), "a secret unit takes him, and stays secret"
    able.keyboard("811\n")
    assert all(words in able.words() for words in ("Able 3: Drowned", "Keep him off the table"))
    able.keyboard("012\n")
    assert "Put him\n55 cm from the west edge\n41 cm from the north edge" in able.words()


def test_no_unflown_line_and_no_secret_is_in_the_window_while_dice_are_typed(able):
    for dice in ("111", "666", "811", "555"):
        able.keyboard(f"{dice}\n")
        shown = [piece for piece, _item in able.canvas.map_scene.pieces.values()]
        assert {each.id for each in shown if getattr(each, "jump", None)} <= {"able"}
        assert [unit.id for unit in played(able.document.view).units if unit.jump] == ["able"]
        assert len(able.document.view.terrain) == 1, "the pit that a man drowns in stays off the map"
        assert "SECRET" not in able.words(hidden=True)
    assert (able.document.viewer, outcomes(able.scenario)) == (TABLE, ["captured", "captured", "drowned", "unhurt"])


def test_two_dice_are_not_a_roll(able):
    able.keyboard("1 1\n")
    assert (dice_of(able), able.control(DICE).selectedText()) == ([], "1 1")
    able.keyboard("\n472\n")
    assert dice_of(able) == [(4, 7, 2)]


@pytest.mark.parametrize("text", [TWO_DUE, RAID], ids=["another is due", "it is the last"])
def test_keys_after_a_squads_last_man_do_nothing(app, text):
    app.open_game(raid("jump", text=text))
    app.push("Able")
    app.keyboard("555\n" * 4)
    before = app.scenario
    app.keyboard("\n\n4 7 2\n \n")
    assert (app.scenario, len(dice_of(app))) == (before, 4)


def test_a_roll_is_corrected_in_one_way_and_the_later_men_follow(able):
    able.keyboard("555\n222\n")
    second = resolve_game(able.played)[1].at
    able.keys("Ctrl+Z")
    assert len(dice_of(able)) == 2, "Undo would get round the log"
    able.click_row(able.control("Jumped so far"), "Able 1")
    able.push("Correct this roll")
    assert able.control(DICE).text() == "5 5 5"
    able.keyboard("955\n")
    assert dice_of(able) == [(9, 5, 5), (2, 2, 2)]
    assert resolve_game(able.played)[1].at[0] == pytest.approx(second[0] + 4)
    assert "the roll 5,5,5 of Able, man 1, was changed to 9,5,5" in able.words()
    able.push("Next man to place")
    able.keyboard("333\n")
    assert dice_of(able)[2:] == [(3, 3, 3)]


@pytest.mark.parametrize("keys", ["\n", None], ids=["the same dice", "cancel"])
def test_a_correction_that_changes_nothing_goes_back_to_the_next_man(able, keys):
    able.keyboard("555\n")
    able.push("Correct this roll")
    able.keyboard(keys) if keys else able.push("Cancel")
    able.keyboard("333\n")
    assert (dice_of(able), able.scenario.game.log) == ([(5, 5, 5), (3, 3, 3)], ())


@pytest.fixture
def asking(app):
    """The garrison has set up on the real table only."""
    app.open_game(raid("deploy"), "red")
    app.push("Set up on the real table only")
    app.go_on()
    app.push("Able")
    return app


def test_the_table_is_asked_and_typing_the_next_dice_means_no(asking):
    asking.keyboard("222\n")
    assert "Is an enemy soldier less than 5 cm" in asking.words()
    asking.keyboard("000\n")
    asking.push("Yes: he is captured")
    asking.keyboard("999\n")
    asking.push("No: he is free")
    asking.keyboard("555\n\n")
    assert asking.next_step is None
    asking.push("No: he is free")
    state = asking.scenario.game.unit("able")
    assert (state.captured, state.free, asking.next_step) == ((2,), (1, 3, 4), "Play on")


def test_the_umpires_seed_rolls_a_squad_and_the_table_is_asked_of_each_man(asking):
    asking.become_umpire()
    asking.type("Seed", "8")
    asking.push("Roll the rest of the squad")
    assert (asking.scenario.game.seed, len(dice_of(asking))) == (8, 4)
    for _man in range(4):
        if asking.next_step is None:
            asking.push("No: he is free")
    assert len(asking.scenario.game.unit("able").free) > 1


def test_a_man_who_is_removed_in_the_jump_is_logged_as_shot(able):
    able.keyboard("999\n")
    able.click(able.figure("able").at)
    able.push("Remove as a casualty")
    assert "Able, man 1, was hit by fire on the descent" in able.words()


def test_a_click_aims_and_a_scatter_is_entered_and_corrected(app):
    app.open((EXAMPLES / "scatter.yaml").read_text())
    app.play()
    app.take_the_laptop()
    app.click((120, 80))
    app.push("Lock the aim points")
    assert not app.is_covered, "the defender has nothing to hide"
    app.push("Set up on the real table only")
    app.push("Reveal, and land")
    app.push("pod")
    app.type("Total of 2d6", "13")
    app.drag((100, 100), (130, 100))
    assert "2d6 cannot come to 13" in app.words()
    app.type("Total of 2d6", "5")
    app.push("No")
    assert [man.at for man in resolve_game(app.played)] == [pytest.approx((132.7, 80))] * 5
    app.push("Correct this roll")
    assert app.control("Total of 2d6").text() == "5"
    app.push("On target")
    app.push("Land")
    app.push("Yes")
    assert {(man.at, man.outcome.key) for man in resolve_game(app.played)} == {((120, 80), "captured")}
    assert app.scenario.game.log[-1].what == "correction"
    app.push("stick")
    app.type("Total of d6", "2")
    app.push("1")
    assert "needs a d6 too" in app.words()
    app.type("Landing die, d6", "1")
    assert dice_of(app, "stick") == [ScatterRoll(2, 0, (1,))]
    assert resolve_game(app.played)[-1].outcome.key == "killed"


def test_a_scatters_dice_are_judged_as_they_are_typed(app):
    app.open(GLIDER_GAME)
    app.push("g")
    app.type("Total of 2d6", "13", end=Qt.Key.Key_Tab)
    assert "2d6 cannot come to 13." in app.words()
    app.type("Total of 2d6", "5", end=Qt.Key.Key_Tab)
    app.type("Heading (°)", "135", end=Qt.Key.Key_End)  # and so the field is not left
    app.push("Land")
    assert dice_of(app, "g")[0] == ScatterRoll(5, 135)


def test_a_squad_that_was_chosen_by_a_slip_is_held_back_until_its_first_roll(able):
    able.push("Choose another squad")
    assert not any(unit.jump for unit in played(able.document.view).units)
    able.push("Baker")
    able.keyboard("555\n")
    assert (dice_of(able, "baker"), "Choose another squad" in able.words()) == ([(5, 5, 5)], False)


def test_men_who_were_rolled_together_are_placed_one_after_another(able):
    able.keyboard("555\n")
    able.push("Roll the rest of the squad")
    for number in (2, 3):
        assert f"\nAble {number}: " in able.words()
        able.push("Next man to place")
    assert ("\nAble 4: " in able.words(), "Next man to place" in able.words()) == (True, False)


def test_a_correction_says_which_captor_to_put_back(able):
    able.keyboard("111\n")
    able.push("Correct this roll")
    able.keyboard("955\n")
    assert "Put back the captor of Able 1, 31 cm from the west edge, 42 cm from the north edge." in able.words()
    able.keyboard("555\n")
    assert "Put back" not in able.words()


def test_skipping_to_the_result_names_the_squads_in_the_air(app):
    app.open_game(raid("moves"))
    (question,) = app.answering(lambda: app.push("Skip to the result"), "Cancel")
    assert ("have not come down" in question, "Baker" in question, "Able" in question) == (True, True, False)


def test_a_squad_with_no_line_in_the_design_jumps_on_the_turn_that_it_arrives(app):
    app.open_game(
        raid("lines", text=RAID.replace("jump: {start: [20, 60], heading: 90, turn: 2}", "arrives: 2")), "blue"
    )
    app.click_row(app.window.jump_tab.squads.list, "Baker")
    app.drag((70, 10), (100, 10))
    assert app.played.units[1].due == 2


def test_every_man_whom_a_correction_changes_is_shown_before_the_next_roll(able):
    able.keyboard("555\n222\n333\n")
    able.click_row(able.control("Jumped so far"), "Able 1")
    able.push("Correct this roll")
    able.keyboard("955\n")
    assert ("The correction changes 2 more men." in able.words(), DICE in able.words()) == (True, False)
    for number in (2, 3):
        able.push("Next man to place")
        assert f"\nAble {number}: " in able.words()
    assert (DICE in able.words(), "Next man" in able.words()) == (True, False)


def test_a_player_draws_lines_but_changes_no_squad_and_jumps_none_early(app):
    app.open_game(raid("lines", text=RAID.replace("size: 2,", "size: 2, arrives: 2,")), "blue")
    app.click_row(app.window.jump_tab.squads.list, "Baker")
    assert not any(app.control(name, button=True).isEnabled() for name in ("Lands by", "It is all cargo, with no men"))
    app.type("Arrives on turn", "1")
    assert (app.notice, app.played.units[1].due) == ("It arrives on turn 2.", 2)
