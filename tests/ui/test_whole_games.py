"""Whole games at one laptop, from the examples to their results."""

import pdfplumber
import pytest

from jumpline.assets import shipped
from jumpline.model.entities import Unit
from jumpline.model.view import TABLE
from jumpline.rules.play.table import on_the_table


def begin(app, name, turns):
    text = shipped("scenarios", f"{name}.yaml").read_text("utf-8")
    app.open("\n".join(f"turns: {turns}" if line.startswith("turns:") else line for line in text.splitlines()))
    app.play()


def reopen(app):
    """Save, open the file again, and take the screen for the step. Nothing hidden may be on the map."""
    if app.is_covered:
        app.take_the_laptop()
    before, viewer = app.scenario, app.document.viewer
    app.menu("save")
    app.window.files.open_path(app.document.path)
    if viewer != TABLE:
        app.go_on()
    if app.is_covered:
        app.take_the_laptop()
    assert (app.scenario, app.document.viewer) == (before, viewer)
    game = before.game
    for unit in app.canvas.as_shown(app.document.view).units:
        if unit.side != viewer:
            assert not unit.jump or game.unit(unit.id).dice
            assert not unit.objective
            assert not unit.positions or before.require(Unit, unit.id).arrives <= game.turn
    assert all(each.side == viewer for each in app.document.view.game.objectives)


def go_on(app):
    app.go_on()
    reopen(app)


def jump(app, squad):
    app.push(squad)
    app.keyboard("4 7 2\n")
    app.push("Roll the rest of the squad")


def saved_report(app):
    app.answering(lambda: app.push("Save the report…"), app.folder / "report.pdf")
    with pdfplumber.open(app.folder / "report.pdf") as pdf:
        return " ".join(" ".join(page.extract_text() for page in pdf.pages).split())


def test_corinto_from_the_start_page_to_its_report_with_only_the_jump(app):
    app.answering(lambda: app.pick(app.window.start_page.play_menu, "El puente de Corinto"), "At one laptop")
    app.push("Paracaidistas: show our map")
    assert (app.next_step, "Still without a line: Zapadores." in app.words()) == (None, True)
    app.drag((20, 20), (50, 20))
    app.push("Lock the lines")
    app.push("Set up on the real table only")
    app.push("Reveal, and jump")
    for squad, men in (("Primera", 10), ("Segunda", 10), ("Zapadores", 6)):
        app.push(squad)
        app.keyboard("355\n" * men)
    app.answering(lambda: app.push("Skip to the result"), "End the game")
    assert "Si solo ocupan una, es un empate." in app.words()
    app.push("A draw")
    app.type("Guardia sur: Dead", "4")
    said = saved_report(app)
    for words in ("El puente de Corinto", "Empate", "Guardia sur 6 4", "Zapadores", "esperados"):
        assert words in said


def test_la_fiere_for_three_turns_keeping_track(app):
    begin(app, "la-fiere", 3)
    reopen(app)
    go_on(app)
    go_on(app)
    assert "Charlie" not in app.words()
    jump(app, "Baker")
    app.push("Correct this roll")
    app.keyboard("111\n")
    while "The correction changes" in app.words():
        app.push("Next man to place")
    jump(app, "Able")
    assert app.scenario.game.activated == ("baker", "able")
    go_on(app)
    app.push("Keep track of the table")
    app.click(app.figure("able").at)
    app.push("Remove as a casualty")
    sentry = app.figure("sentries")
    app.drag(sentry.at, (100, 50))
    assert app.figure("sentries").at == (100, 50)
    go_on(app)
    jump(app, "Charlie")
    go_on(app)
    go_on(app)
    app.push("Place Patrol (West bank post)")
    app.click((10, 70))
    assert app.figure("patrol")
    app.push("End the game")
    app.choose("The bridge (3 points)", "US Airborne")
    said = saved_report(app)
    assert all(words in said for words in ("Held by", "came down fit", "was changed to 1,1,1", "fire on the descent"))


def test_quatre_bras_with_only_a_counter_never_passes_the_laptop(app):
    begin(app, "quatre-bras", 12)
    steps = []
    for _turn in range(12):
        assert (app.is_covered, app.document.viewer, app.tabs) == (False, TABLE, ["Table"])
        steps.append(app.next_step)
        app.go_on()
    assert (steps, app.tabs) == ([*["Next turn"] * 11, "End the game"], ["Result"])


def test_quatre_bras_keeping_track_of_orders_marches_and_losses(app):
    begin(app, "quatre-bras", 2)
    app.push("Keep track of the table")
    reopen(app)
    planner, board = app.window.march_tab.planner, app.scenario.board
    for step in ("orders", "orders", "moves", "moves") * 2:
        game = app.scenario.game
        assert (game.step, app.document.viewer) == (step, game.waiting[0])
        unit = next(each for each in planner.units if each.division and each.arrives == 1)
        app.click(unit.centre)
        assert "not your move" not in app.words()
        if step == "orders":
            app.click((55, 55 + 100 * game.turn))
            assert app.played.objectives[-1].side == unit.side
        elif game.turn == 1:
            app.click(board.centre_of(next(cell for cell in planner.march.reach if cell != planner.march.start)))
            app.push("Move along this route")
            assert app.scenario.game.unit(unit.id).moved == 1
        else:
            app.push("Remove it as a casualty")
            assert unit.id not in [
                each.id for each in (*planner.units, *(each.unit for each in on_the_table(app.played)))
            ]
            assert unit.id not in [getattr(piece, "id", "") for piece, _item in app.canvas.map_scene.pieces.values()]
        go_on(app)
    assert ([each.turn for each in app.scenario.game.past], app.tabs) == ([1, 2], ["Result"])
    assert app.control(f"{unit.title}: Dead").text() == str(unit.strength)


def test_a_glider_game(app):
    begin(app, "pegasus-bridge", 1)
    app.take_the_laptop()
    app.click((115, 70))
    app.push("Lock the aim points")
    app.take_the_laptop()  # for the sake of a secret minefield
    app.push("Reveal, and land")
    for platoon in ("25 Platoon", "24 Platoon", "14 Platoon", "Company HQ"):
        app.push(platoon)
        app.push("Or roll for me")
        assert f"{platoon}: " in app.words()
    assert app.scenario.game.unit("25-platoon").jump.start == pytest.approx((115, 70), abs=1)
    app.go_on()
    assert app.next_step == "End the game"
    app.go_on()
    app.push("British")
    said = saved_report(app)
    assert all(words in said for words in ("Winner: British", "25 Platoon", "it was aimed"))
