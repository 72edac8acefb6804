"""One supposed wind holds for the whole Jump tab and for what is printed, and a sheet has a line for each hour."""

import re

import pytest
from PySide6.QtWidgets import QPushButton

from jumpline.model.rules import Wind
from jumpline.model.tape import line_text, short_line_text
from jumpline.model.view import PUBLISHED
from jumpline.planning import hourly_plans
from jumpline.rules.jump.odds import jump_odds
from jumpline.sheets.pack.jump_orders import order_sheets
from planning_samples import WINDY
from reading_pdfs import page_texts
from reading_sheets import sentences_in
from samples import view

CLOCK = "Suppose it blows towards"
SUPPOSED = "Force I, rolled on a d12; supposed towards 3 o’clock"


def until(app, condition):
    app.qtbot.waitUntil(lambda: bool(condition()), timeout=60_000)


def opened(app, text=WINDY):
    app.open(text)
    app.tab("Jump")
    return app.window.jump_tab


def fit_in(towards):
    table = view(WINDY.replace("random", str(towards)))
    return f"{jump_odds(table, table.units[0], table.units[0].jump).score():.1f}"


def test_the_odds_the_map_and_the_printed_order_follow_the_clock(app):
    tab, on_shore, averaged = opened(app), fit_in(90), fit_in("random")
    assert on_shore != averaged
    until(app, lambda: f"Total: {averaged} of 2 men fit" in app.words())
    app.click_hour(CLOCK, 3)
    until(app, lambda: f"Total: {on_shore} of 2 men fit" in app.words())
    assert f"On average {on_shore} of 2 men" in app.words()
    assert tab.as_shown(app.document.view).wind.heading == tab.plan.defend.now.wind.heading == 90
    assert (app.scenario.wind, app.document.modified) == (Wind(towards="random", force=1), False)
    app.tab("Print")
    choices = app.window.print_tab.panel.choices
    order = " ".join(sentences_in(list(order_sheets(choices.edition("blue").view))))
    assert SUPPOSED in order
    assert f"On average {on_shore} of 2 men" in order
    assert f"Wind, as on the Jump tab: {SUPPOSED}." in app.words()
    assert [choices.edition(reader).view.wind.heading for reader in ("red", PUBLISHED)] == [None, None]
    app.push("Average all twelve")
    assert choices.edition("blue").view.wind.heading is None
    app.tab("Jump")
    until(app, lambda: f"Total: {averaged} of 2 men fit" in app.words())


def test_the_defender_is_asked_once_for_a_wind_and_answered_when_he_supposes_one(app):
    tab = opened(app)
    app.tab("Plan", tab.pages.tabBar())
    app.push("Defend")
    assert app.words().count("The wind is not rolled") == 1
    assert "click its hour on the clock" in app.words()
    assert "Work it out again" not in app.words()
    app.click_hour(CLOCK, 3)
    until(app, lambda: "prisoners are expected" in app.words())
    assert "The wind is not rolled" not in app.words()


def test_a_rolled_wind_takes_the_place_of_the_supposed_one(app):
    tab = opened(app)
    app.play("With an umpire, by mail")
    app.document.suppose_wind(15.0)
    app.push("Roll a d12 now")
    assert tab.planner.now.wind == app.played.wind
    assert tab.planner.now.wind.heading % 30 == 0
    assert app.window.print_tab.panel.choices.edition("blue").view.wind.heading is None


def test_the_clock_sets_a_fixed_wind_and_no_sheet_is_offered(app):
    tab = opened(app, WINDY.replace("random", "180"))
    app.click_hour("Blows towards", 9)
    assert app.scenario.wind.towards == 270
    app.tab("Plan", tab.pages.tabBar())
    assert "for each wind" not in app.words()


def test_the_sheet_has_for_each_hour_the_line_that_the_screen_gives(app, monkeypatch):
    monkeypatch.setattr(hourly_plans, "HOURS", (9, 3))  # all twelve are tried on the command line
    tab = opened(app)
    app.tab("Plan", tab.pages.tabBar())
    app.choose("Count men", "Near: well")
    app.type("Within (m)", "7")
    app.answering(lambda: app.push("Print a line for each wind…"), app.folder / "winds.pdf")
    (sheet,) = page_texts((app.folder / "winds.pdf").read_bytes())
    assert re.findall(r"(\d+) o’clock", sheet) == ["9", "3"]
    app.click_hour(CLOCK, 3)
    app.push("Find the best lines")
    until(app, lambda: tab.plan.line.plan)
    best, board = tab.plan.line.plan.lines[0], app.scenario.board
    assert short_line_text(board, best.line, 10) in sheet
    assert f"{best.score:.2f} fit where wanted" in sheet
    (use,) = (each.text() for each in tab.plan.findChildren(QPushButton) if each.text().startswith("Line 1"))
    assert f"{best.score:.2f} near the objective" in use
    app.push(use)
    app.tab("Odds", tab.pages.tabBar())
    assert line_text(board, best.line, 10) in app.words()


@pytest.mark.parametrize("held", [0.2, 0.8])
def test_a_short_stick_is_moved_by_its_start_and_turned_by_its_tip(app, held):
    squad = "{id: a, kind: paratroops, size: 6, jump: {start: [1000, 900], heading: 90}}"
    opened(app, f"board: {{width: 2700, height: 1800, scale: 1500}}\nunits: [{squad}]")
    assert "A scatter under “Lands by” suits this scale." in app.words()
    app.drag((1000 + 30 * held, 900), (1000, 1400))
    line = app.unit("a").jump
    assert (line.heading == 90, line.start == (1000, 900)) == (held < 0.5, held > 0.5)
