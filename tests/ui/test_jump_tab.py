import gc
import weakref
from dataclasses import replace

import pytest
from PySide6.QtWidgets import QPushButton

from games import RAID
from jumpline.model.tape import point_text
from jumpline.rules.jump.dice import Outcome
from jumpline.rules.jump.odds import jump_odds
from jumpline.ui.jump.plan.wind_table import WindTable
from samples import FAULTS

DROP = """\
name: Drop
board: {width: 120, height: 80}
wind: {towards: random, force: 0}
terrain: [{type: sea, outline: "90,0 120,0 120,80 90,80"}]
sides: [{id: blue, name: Airborne}, {id: red, name: Garrison}]
zones: [{id: yard, side: red, outline: "20,20 70,20 70,60 20,60"}]
objectives: [{id: gate, name: Gate, at: [40, 60]}]
units:
  - {id: able, name: Able, side: blue, kind: paratroops, size: 3, jump: {start: [10, 10], heading: 90}}
  - {id: picket, name: Picket, side: red, zone: yard, figures: [[60, 50], [65, 50]]}
  - {id: guard, name: Guard, side: red, zone: yard, size: 1}
  - {id: sniper, name: SECRET, side: red, at: [38, 40], secret: true}
"""
FIXED_WIND = DROP.replace("random", "180")


def open_jump(app, text):
    path = app.open(text)
    app.tab("Jump")
    settled(app)
    return path


def settled(app):
    planner = app.window.jump_tab.planner
    app.qtbot.waitUntil(lambda: not planner.job.busy, timeout=20_000)
    return planner.forecast


def page(app, title):
    app.tab(title, app.window.jump_tab.pages.tabBar())


def test_the_odds_follow_a_drag_and_settle_when_it_ends(app):
    open_jump(app, FIXED_WIND)
    planner = app.window.jump_tab.planner
    app.press((100, 30))
    app.hover((100, 60))
    assert planner.forecast.odds.score() < 0.01
    assert "The main danger is drowning." in app.words()
    assert app.canvas.map_scene.overlays["odds"].marks
    assert not app.document.modified
    app.release((100, 60))
    assert (app.unit("able").jump.start, app.unit("able").jump.heading) == ((100, 30), 180)
    app.drag((100, 30), (60, 35))
    app.drag((60, 51.5), (70, 45))
    line = app.unit("able").jump
    assert (line.start, line.heading) == ((60, 35), 135)
    app.type("Heading (°)", "170")
    assert (settled(app).odds.men == jump_odds(app.scenario, app.unit("able"), replace(line, heading=170)).men).all()
    assert "simulated" in app.words()


def test_esc_drops_a_drag_and_its_odds(app):
    open_jump(app, FIXED_WIND)
    before = settled(app)
    app.press((100, 30))
    app.hover((100, 60))
    app.keys("Esc")
    app.release((100, 60))
    assert settled(app) is before
    assert not app.document.modified


def test_a_new_squad_joins_the_total_and_house_rules_change_the_odds(app):
    open_jump(app, FIXED_WIND)
    app.push("New squad")
    app.drag((5, 3), (40, 3))
    assert settled(app).odds.score() > 9
    assert "of 13 men fit" in app.words()
    page(app, "Rules")
    app.type("Wounds that kill", "1")
    assert settled(app).odds.score() < 6.5


def test_a_found_line_is_applied_with_a_click(app):
    open_jump(app, DROP)
    search = app.window.jump_tab.plan.line
    page(app, "Plan")
    app.push("Find the best lines")
    app.qtbot.waitUntil(lambda: "not rolled" in search.trouble)
    app.click_hour("Suppose it blows towards", 3)
    app.choose("Count men", "Near: Gate")
    app.push("Find the best lines")
    app.qtbot.waitUntil(lambda: search.plan is not None, timeout=30_000)
    app.push("Map the best score from each start")
    app.push(next(each.text() for each in search.page.findChildren(QPushButton) if each.text().startswith("Line 2")))
    assert point_text(app.scenario.board, search.plan.lines[1].line.start) in app.words()
    assert app.unit("able").jump == search.plan.lines[1].line
    app.choose("View as", "Garrison")
    assert (search.plan, search.asked, app.document.supposed_wind) == (None, {}, None), (
        "nothing is left to the next viewer"
    )
    app.choose("View as", "Umpire")
    app.click_hour("Suppose it blows towards", 3)
    app.push("Find the best lines")
    app.qtbot.waitUntil(lambda: search.plan is not None, timeout=30_000)
    app.push("II")
    assert search.plan is None, "an answer does not outlive its question"


def test_the_wind_table_fills_in_the_background(app):
    open_jump(app, "board: {width: 12, height: 8}\nunits: [{id: a, kind: paratroops, size: 1}]")
    page(app, "Plan")
    app.push("Compare all 48 winds…")
    dialog = app.window.findChild(WindTable)
    assert dialog.job.busy
    app.qtbot.waitUntil(lambda: not dialog.job.busy, timeout=90_000)
    calm, gale = ([float(dialog.table.item(row, force).text()) for row in range(12)] for force in (0, 3))
    assert min(calm) > max(gale)
    assert "runs from" in dialog.verdict.text()


def test_a_tick_makes_the_sea_go_on_and_the_odds_and_the_drop_test_follow(app):
    app.open((FAULTS / "sea-edge.yaml").read_text("utf-8").replace("towards: random", "towards: 270"))
    app.tab("Jump")
    tab = app.window.jump_tab
    app.tab("Rules", tab.pages.tabBar())
    app.push("Deep water goes on beyond the edge")
    assert app.scenario.rules.water_goes_on
    app.qtbot.waitUntil(lambda: not tab.planner.job.busy, timeout=20_000)
    assert tab.planner.forecast.odds.expected[Outcome.DROWNED] == pytest.approx(3)
    app.push("Drop test")
    app.hover((-1, 30))
    assert app.callout == "Drowns"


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


def test_glider_troops_on_the_ground_are_told_how_to_land(app):
    horsa = "{id: horsa, name: Horsa, kind: glider, figures: [[20, 20]]}"
    app.open(f"board: {{width: 60, height: 40}}\nuses: [jumps]\nunits: [{horsa}]")
    app.tab("Jump")
    assert "To land “Horsa”, select it on the Map tab and tick “Has an aim point”." in app.words()
    app.tab("Map")
    app.click((20, 20))
    app.push("Has an aim point")
    app.tab("Jump")
    assert app.window.jump_tab.planner.squad.id == "horsa"
    assert "To land" not in app.words()
