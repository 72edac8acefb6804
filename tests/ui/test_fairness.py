"""“Is it fair?” in the window."""

import itertools
import time

import pytest

from jumpline.planning.fairness import Contest
from planning_samples import COINS, LONE


def opened(app, text, side=None):
    app.open(text, side)
    app.tab("Jump")
    app.tab("Plan", app.window.jump_tab.pages.tabBar())
    app.push("Is it fair?")
    app.type("Within (m)", "7")
    return app.window.jump_tab.plan.fair


def find_out(app, fair, need):
    app.type("Men needed", str(need))
    app.push("Find out")
    app.qtbot.waitUntil(lambda: not fair.job.busy, timeout=60_000)


def test_the_designer_is_told_the_chance_and_makes_the_change_with_a_click(app):
    fair = opened(app, COINS)
    find_out(app, fair, 3)
    assert "No: it favours the defender." in app.words()
    assert "at least 3 of 4 men fit and near enough is about 31%" in app.words()
    assert "Give “able” 5 men instead of 4. The chance is then about 50%" in app.words()
    assert "no proof" not in app.words()
    app.push("How it was worked out")
    assert "no proof" in app.words()

    app.push("Make this change")
    assert app.unit("able").size == 5
    assert "Yes, it is fair." in app.words()
    assert "at least 3 of 5 men" in app.words()
    assert "as near to even as" in app.words()
    app.menu("undo")
    assert app.unit("able").size == 4
    assert "it is fair" not in app.words()


def test_a_change_to_the_need_leaves_the_scenario_alone(app):
    fair = opened(app, COINS.replace("size: 4", "size: 9"))
    before = app.scenario
    find_out(app, fair, 1)
    app.push("Make this change")
    assert (app.control("Men needed").text(), app.scenario) == ("5", before)
    assert "Yes, it is fair." in app.words()
    app.type("Men needed", "6")
    assert "it is fair" not in app.words()


def test_a_side_cannot_change_the_enemy(app):
    fair = opened(app, COINS.replace("{id: blue}", "{id: blue, enemy_knows: [forces, arrivals]}"), "red")
    find_out(app, fair, 3)
    assert not app.control("Make this change", button=True).isEnabled()
    assert "Only the umpire" in app.words()


def test_the_plans_are_folded_away_and_say_what_being_seen_costs(app):
    duel = opened(app, LONE).duel
    assert "Work out the plans" not in app.words()
    app.push("A plan for each player")
    for button in ("Work out the plans", "What if the lines are seen?"):
        app.push(button)
        app.qtbot.waitUntil(lambda: not duel.job.busy, timeout=60_000)
    assert "If the defender sees the lines before he deploys: " in app.words()


def test_every_wind_is_tried_whichever_is_supposed_and_the_force_is_changed_with_a_click(app):
    # At force I they are blown 20 m, which only half of the winds leave room for.
    text = COINS.replace("towards: 180, force: 0", "towards: random, force: 1")
    fair = opened(app, text.replace("pod: {", "pod: {downwind: [0, 20, 20, 20], ").replace("size: 4", "size: 3"))
    app.type("Within (m)", "2")
    find_out(app, fair, 2)
    app.click_hour("Suppose it blows towards", 12)
    assert "near enough is about 25%. That is over all 12 winds" in app.words()
    assert "In the wind that you suppose, it is about 50%." in app.words()
    app.push("Make this change")
    assert (app.scenario.wind.towards, app.scenario.wind.force) == ("random", 0)
    assert "Yes, it is fair." in app.words()


def test_stop_keeps_an_offer_which_can_be_taken_or_improved_on(app, monkeypatch):
    play_in, games = Contest.play_in, itertools.count()

    def stall_at_the_first_change(contest, wind, progress):
        is_first_change = next(games) == 1
        while is_first_change:  # until Stop
            progress(0)
            time.sleep(0.01)
        return play_in(contest, wind, progress)

    monkeypatch.setattr(Contest, "play_in", stall_at_the_first_change)
    fair = opened(app, COINS.replace("size: 4", "size: 9"))
    app.type("Men needed", "1")
    app.push("Find out")
    app.qtbot.waitUntil(lambda: "Make this change" in app.words(), timeout=60_000)
    app.push("Stop")
    assert "Ask for 5 men instead of 1. The chance is then perhaps 50%" in app.words()
    app.push("Try the rest")
    app.qtbot.waitUntil(lambda: not fair.job.busy, timeout=60_000)
    assert "about 50%: the nearest to even that was found" in app.words()

    games = itertools.count()
    app.type("Men needed", "2")
    app.push("Find out")
    app.qtbot.waitUntil(lambda: "Make this change" in app.words(), timeout=60_000)
    app.push("Make this change")
    assert (app.control("Men needed").text(), fair.job.busy) == ("5", False)
    assert "it is fair" not in app.words(), "that need has not been played"


@pytest.mark.parametrize(("scale", "inches", "metres"), [(100, "12", 30.48), (300, "4", 30.48), (1500, "0.75", 28.575)])
def test_the_distance_starts_at_a_round_figure_on_an_inch_table(app, scale, inches, metres):
    app.open(COINS.replace("height: 40", f"height: 40, table_unit: in, scale: {scale}"))
    app.tab("Jump")
    app.tab("Plan", app.window.jump_tab.pages.tabBar())
    app.push("Is it fair?")
    assert app.control("Within (in)").text() == inches
    assert app.window.jump_tab.plan.fair.question().targets[0].within == pytest.approx(metres)
