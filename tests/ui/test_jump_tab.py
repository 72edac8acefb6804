from dataclasses import replace

import pytest
from PySide6.QtWidgets import QPushButton

from jumpline.formats.reading import read_file
from jumpline.model.measures import from_edges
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
    app.choose("If the wind is", "90° (3 o’clock)")
    app.choose("Count men", "Near: Gate")
    app.push("Find the best lines")
    app.qtbot.waitUntil(lambda: search.plan is not None, timeout=30_000)
    app.push("Map the best score from each start")
    app.push(next(each.text() for each in search.page.findChildren(QPushButton) if each.text().startswith("Line 2")))
    assert from_edges(app.scenario.board, search.plan.lines[1].line.start) in app.words()
    assert app.unit("able").jump == search.plan.lines[1].line
    app.choose("View as", "Garrison")
    assert (search.plan, search.asked, search.planner.aim.asked.wind) == (None, {}, None), (
        "nothing is left to the next viewer"
    )
    app.choose("View as", "Umpire")
    app.choose("If the wind is", "90° (3 o’clock)")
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


def start_game(app, text=DROP):
    path = open_jump(app, text)
    page(app, "Play")
    app.push("Play without turns")
    assert app.document.viewer == "blue"
    app.control("Blows towards").setFocus()
    app.keys("Right")
    app.keys("Left")
    app.push("Next: the jump lines")
    app.drag((30, 40), (60, 40))
    return path


def test_two_players_at_one_laptop(app):
    path = start_game(app)
    design = replace(app.scenario, game=None)
    app.push("Lock the lines")
    assert not app.canvas.isVisible()
    app.push("I am Garrison: show my map")
    assert all(unit.jump is None for unit in app.canvas.as_shown(app.document.view).units)
    assert not app.canvas.map_scene.overlays["odds"].marks
    app.drag((60, 50), (32, 42))
    app.push("Place Guard (yard)")
    app.click((50, 25))
    app.push("Reveal, and jump")
    app.push("I am Airborne: show my map")

    assert app.control("Dice").hasFocus()
    app.type("Dice", "1 1")
    app.type("Dice", "999")
    app.push("Take back the last roll")
    app.type("Dice", "1,1,1")
    assert "A soldier of Picket takes him prisoner." in app.words()
    app.type("Dice", "6 6 6")
    assert "He is taken prisoner." in app.words(), "a secret unit takes him, and stays secret"
    app.type("Dice", "0 1 2")
    words = app.words()
    assert "Put him 47 cm from the west edge, 39 cm from the north edge." in words
    assert all(part in words for part in ("dispersed fire", "Turn 3", "Turn 4", "Prisoners", "Figure 1 of Picket"))
    assert "SECRET" not in app.words(hidden=True)
    assert replace(app.scenario, game=None) == design

    game = app.scenario.game
    app.keys("Ctrl+S")
    assert read_file(path).scenario.game == game
    app.keys("Ctrl+W")
    (question,) = app.answering(lambda: app.window.files.open_path(path), "Airborne")
    assert "Who is looking" in question
    assert "Prisoners" in app.words()
    app.answering(lambda: app.push("New game…"), "Clear the game")
    assert app.scenario.game is None


@pytest.mark.parametrize("seeded", [False, True])
def test_an_enemy_on_the_real_table_is_asked_about(app, seeded):
    start_game(app)
    app.push("The enemy deploys on the real table only")
    app.push("Lock the lines")
    app.push("I am Airborne: show my map")
    app.drag((10, 70), (40, 70))
    app.push("Reveal, and jump")
    if seeded:
        app.choose("View as", "Umpire")
        app.push("I am Umpire: show my map")
        app.type("Seed", "7")
        app.push("Roll the rest of the squad")
    for answer in ("No: he is free", "Yes: he is captured", "No: he is free"):
        if not seeded:
            app.type("Dice", "222")
        assert "Is an enemy soldier less than 5 cm" in app.words()
        app.push(answer)
    state = app.scenario.game.unit("able")
    assert (state.jump.start, len(state.dice), state.captured, state.free) == ((30, 40), 3, (2,), (1, 3))


def test_a_man_finds_secret_terrain_by_landing_on_it_and_the_list_counts_who_is_left(app):
    pit = '{type: sea, side: red, secret: true, outline: "30,38 32,38 32,42 30,42"}, '
    start_game(app, DROP.replace("terrain: [", "terrain: [" + pit))
    app.push("Lock the lines")
    app.push("I am Garrison: show my map")
    app.drag((60, 50), (47, 42))
    app.push("Place Guard (yard)")
    app.click((50, 25))
    app.push("Reveal, and jump")
    app.push("I am Airborne: show my map")
    app.type("Dice", "111")
    assert "He drowns." in app.words()
    assert len(app.canvas.as_shown(app.document.view).terrain) == 1
    circles = app.canvas.map_scene.overlays["sentries"].marks
    app.type("Dice", "000")
    app.type("Dice", "555")
    assert "A soldier of Picket takes him prisoner." in app.words()
    assert app.canvas.map_scene.overlays["sentries"].marks != circles
    assert "Total: 1 of 3 men fit" in app.words()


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


def test_glider_troops_on_the_ground_are_told_how_to_land(app):
    app.open("uses: [jumps]\nunits: [{id: horsa, name: Horsa, kind: glider, figures: [[20, 20]]}]")
    app.tab("Jump")
    assert "To land “Horsa”, select it on the Map tab and tick “Has an aim point”." in app.words()
    app.tab("Map")
    app.click((20, 20))
    app.push("Has an aim point")
    app.tab("Jump")
    assert app.window.jump_tab.planner.squad.id == "horsa"
    assert "To land" not in app.words()
