"""Whole games, with mouse and key events, saved and reopened at every stage."""

import pdfplumber
import pytest
from PySide6.QtCore import Qt

from games import raid
from jumpline.assets import shipped
from jumpline.formats.reading import read_file
from jumpline.formats.writing import scenario_text
from jumpline.model.entities import Unit
from jumpline.model.view import PUBLIC
from jumpline.problems import InputError
from jumpline.rules.play.steps import side_to_act
from jumpline.rules.play.table import on_the_table
from jumpline.ui.play.afterwards import Afterwards

US, GERMAN = "US Airborne", "German garrison"


def example(name, turns):
    text = shipped("scenarios", f"{name}.yaml").read_text("utf-8")
    return "\n".join(f"turns: {turns}" if line.startswith("turns:") else line for line in text.splitlines())


def ready(app):
    if not app.window.has_scenario:
        app.qtbot.mouseClick(app.window.handover_page.ready, Qt.MouseButton.LeftButton)
    app.settle()


def reopen(app):
    """And nothing that the viewer may not know is on the map."""
    ready(app)
    before, viewer, path = app.scenario, app.document.viewer, app.document.path
    app.menu("save")
    app.window.files.open_path(path, viewer)
    app.settle()
    assert app.scenario == before
    assert app.window.play_bar.isVisible()
    game = before.game
    for unit in app.canvas.as_shown(app.document.view).units:
        if unit.side != viewer:
            assert not unit.jump or game.unit(unit.id).dice
            assert not unit.objective
            assert not unit.positions or before.require(Unit, unit.id).arrives <= game.turn
    assert all(each.side == viewer for each in app.document.view.game.objectives)


def done(app):
    app.push("Done")
    reopen(app)


def figure(app, id):
    return next(each for each in on_the_table(app.played) if each.unit.id == id)


def jump(app, squad):
    app.push(f"Activate {squad}")
    app.type("Dice", "4 7 2")
    app.push("Roll the rest of the squad")


def begin(app, text, side):
    app.open(text, side)
    app.menu("play_this")
    app.push("Begin the game" if side else "Begin as umpire")
    reopen(app)


def test_a_designer_who_begins_the_game_gives_up_the_umpires_view(app):
    app.open(example("la-fiere", 4))
    app.menu("play_this")
    app.push("Begin the game")
    ready(app)
    assert app.document.viewer == "us"
    assert not any(unit.positions for unit in app.document.view.units)


def test_clearing_the_game_to_make_a_change_is_one_undo_step(app):
    app.answering(lambda: app.open(scenario_text(raid("rolled").scenario)[0]), "Umpire")
    before = app.scenario
    app.tab("Map")
    app.answering(lambda: app.push("III"), "Clear the game, and change it")
    assert (app.scenario.wind.force, app.scenario.game) == (3, None)
    app.keys("Ctrl+Z")
    assert app.scenario == before


def test_la_fiere_for_four_turns_at_one_laptop(app, tmp_path):
    begin(app, example("la-fiere", 4), "us")
    assert app.window.play_bar.notes.toPlainText()
    app.push("Shared screen")
    shared = app.window.play_bar.shared
    app.push("Lock the lines")
    reopen(app)
    assert app.document.viewer == "german"
    app.push("Reveal, and jump")
    reopen(app)
    assert "Turn 1 of 4 · US Airborne" in app.words()
    assert not any(unit.jump for unit in shared.picture.showing[0].units)
    assert "Activate Charlie" not in app.words()
    jump(app, "Baker")
    assert [unit.id for unit in app.window.document.played_view(PUBLIC).game.units if unit.jump] == ["baker"]
    assert "Baker 10" in shared.latest.text()
    assert shared.whose.text() == "Turn 1 of 4 · US Airborne"
    app.type("Correct it", "1 1 1")
    assert "was changed to 1,1,1" in shared.log.text()
    assert app.document.undo_label is None, "Undo would get round the log"
    jump(app, "Able")
    assert app.scenario.game.activated == ("baker", "able")
    hit = figure(app, "able")
    app.click(hit.at)
    app.push(f"Remove Able {hit.man}")
    assert app.scenario.game.log[-1].what == "shot"
    done(app)
    assert "dispersed fire" in app.window.play_bar.notes.toPlainText()
    app.drag(figure(app, "sentries").at, (100, 50))
    assert figure(app, "sentries").at == (100, 50)
    done(app)
    jump(app, "Charlie")
    for _step in range(6):
        done(app)
    assert (app.scenario.game.phase, app.scenario.game.turn) == ("over", 4)
    app.push("Score and report…")
    dialog = app.window.findChild(Afterwards)
    dialog.setProperty("answered", True)  # it stays open behind the file dialogs
    app.choose("The bridge", US)
    assert f"{GERMAN}: 0" in app.words()
    app.push("Earlier turn", dialog)
    assert dialog.picture.showing[1] == 3
    app.answering(lambda: app.push("Save the report…", dialog), tmp_path / "report.pdf")
    with pdfplumber.open(tmp_path / "report.pdf") as pdf:
        said = " ".join(page.extract_text() for page in pdf.pages)
    assert all(words in said for words in ("Held by", "came down fit", "was changed to 1,1,1", "fire on the descent"))
    app.answering(lambda: app.push("Save a picture of each turn…", dialog), tmp_path / "turn.png")
    assert len(list(tmp_path.glob("turn-?.png"))) == 4


def test_quatre_bras_to_its_end(app):
    side = read_file(shipped("scenarios", "quatre-bras.yaml")).scenario.sides[0].id
    begin(app, example("quatre-bras", 3), side)
    for _step in range(3 * 4):  # in each turn, both sides give orders and both move
        game = app.scenario.game
        assert app.document.viewer == game.to_act
        planner = app.window.march_tab.planner
        unit = next(each for each in planner.units if each.division and each.arrives == 1)
        app.click(unit.centre)
        app.push("Give objective")
        app.click((55, 55 + 100 * game.turn))
        if game.phase == "orders":
            assert app.played.objectives[-1].side == unit.side
        else:
            assert "Orders stand" in app.notice
            app.click(
                app.scenario.board.centre_of(next(cell for cell in planner.march.reach if cell != planner.march.start))
            )
            app.push("Move along this route")
            assert app.scenario.game.unit(unit.id).moved == game.turn
        done(app)
    assert [each.turn for each in app.scenario.game.past] == [1, 2, 3]
    assert "The game is over" in app.words()


def test_la_fiere_for_four_turns_by_mail(app, tmp_path):
    umpires = app.open(example("la-fiere", 4))
    app.menu("play_this")
    app.push("Begin as umpire")

    def as_umpire():
        app.answering(lambda: app.window.files.open_path(umpires), "Umpire")

    def by_mail(act, going_on="Import and go on"):
        side, path = side_to_act(app.document.view), tmp_path / f"mail-{len(list(tmp_path.glob('mail*.yaml')))}.yaml"
        app.menu("save")
        app.answering(lambda: app.menu("send_orders"), "Save the file…", path)
        app.window.files.open_path(path)
        app.settle()
        assert app.document.viewer == side
        assert "send it back" in app.words()
        assert app.window.workbench.tab is app.window.jump_tab
        act()
        app.push("Save to send back")
        as_umpire()
        app.answering(lambda: app.menu("import_orders"), path, going_on)
        return path

    by_mail(lambda: app.drag((130, 60), (100, 60)), "Import and lock")
    assert app.scenario.game.unit("able").jump.start == (130, 60)
    first = app.unit("sentries").figures[0]
    deployment = by_mail(lambda: app.drag(first, (100, 50)))
    assert figure(app, "sentries").at == (100, 50)
    for turn in range(1, 5):
        for squad in {1: ("Able", "Baker"), 2: ("Charlie",)}.get(turn, ()):
            jump(app, squad)
        by_mail(lambda turn=turn: app.drag(figure(app, "baker").at, (150, 10 * turn)))
        assert figure(app, "baker").at == (150, 10 * turn)
        by_mail(lambda turn=turn: app.drag(figure(app, "post").at, (10, 10 * turn)))
    assert app.scenario.game.phase == "over"
    with pytest.raises(InputError, match="from turn 1"):
        app.document.orders_reader()(deployment)
