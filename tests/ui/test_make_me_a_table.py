"""Make me a table, in the window."""

import random
import threading
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, QSettings, Qt

from jumpline.editing.table_making import offers
from jumpline.editing.table_making.offers import TableWish, make_table
from jumpline.formats.collection import read_collection
from jumpline.i18n import speaking
from jumpline.model.board import Board
from jumpline.model.measures import board_size
from jumpline.planning.table_verdict import Cover
from jumpline.ui.files.table_making import offer
from jumpline.ui.widgets.text import alphabetically

LEFT = Qt.MouseButton.LeftButton
BOX = """name: <b>Ours</b>
pieces:
- {id: hut, name: <i>Hut</i>, type: building, size: [8, 6], count: 3}
- {id: wood, type: woods, size: [20, 14], shape: round, count: 3}
"""
DRAWN = """format: 3
board: {width: 120, height: 90}
sides: [{id: red}, {id: blue}]
terrain:
- {type: river, name: Ours, path: '30,0 34,45 30,90', width: 6}
- {type: building, outline: '100,10 108,10 108,16 100,16', piece: hut}
- {type: building, outline: '100,70 108,70 108,76 100,76', piece: hut}
units: [{id: guard, side: red, at: [70, 45]}]
"""


@pytest.fixture(autouse=True)
def box(app, tmp_path, monkeypatch):
    """A small collection, a small table and small pictures, which are quick; and always the same first seed."""
    monkeypatch.setattr("jumpline.ui.files.table_making.dialog.random", random.Random(1))
    QSettings().setValue("new_scenario", '[[60, 60], "cm", 100, 10, "square", []]')
    monkeypatch.setattr(offer, "_PIXELS", 200)
    path = tmp_path / "data" / "terrain" / "my-terrain.yaml"
    path.parent.mkdir(parents=True)
    path.write_text(BOX, "utf-8")
    return path


def wait_for_three(app, dialog):
    app.qtbot.waitUntil(lambda: len(dialog.offers) == 3 and not dialog.progress.isVisible(), timeout=30_000)


def pixel_of(dialog, shape):
    return dialog.picture.from_board().map(QPointF(*shape.geometry.point_on_surface().coords[0])).toPoint()


def click_on(app, dialog, shape):
    app.qtbot.mouseClick(dialog.picture, LEFT, pos=pixel_of(dialog, shape))


def shows_orange(dialog):
    image = dialog.picture.grab().toImage()
    return 0xFFE8590C in np.frombuffer(image.constBits(), np.uint32)


def test_a_typed_seed_gives_the_commands_table_and_the_chosen_one_opens_unsaved(app, box):
    def choose(dialog):
        app.choose("Country", "Woodland")
        app.type("Size", "70")
        app.type("Seed", "41")
        app.push("Three more")
        wait_for_three(app, dialog)
        assert [card.title.text() for card in dialog.cards] == ["Seed 44", "Seed 45", "Seed 46"]
        assert [card.accessibleDescription() for card in dialog.cards] == [e.table.sentence for e in dialog.offers]
        assert dialog.minimumSizeHint().width() < 1300
        assert dialog.minimumSizeHint().height() < 700
        app.push("Seed 45")
        assert app.control("Seed").text() == "45"
        app.push("Use this table")

    (words,) = app.answering(lambda: app.push("Make me a table…"), choose)
    assert "“<b>Ours</b>”" in words
    assert (
        app.scenario == make_table(read_collection(box), TableWish(Board(width=70, height=60), "woodland"), 45).scenario
    )
    assert app.document.modified


def test_a_clicked_piece_is_in_every_later_table_until_it_is_let_go_or_the_table_changes(app):
    def keep(dialog):
        app.type("Seed", "1")
        wait_for_three(app, dialog)
        first, *_others, last = dialog.chosen.view.terrain
        assert not shows_orange(dialog)
        for shape in (first, last, first):
            click_on(app, dialog, shape)
        assert shows_orange(dialog)
        assert dialog.hint.text().startswith("1 piece is kept")
        app.push("Roll the rest again")
        wait_for_three(app, dialog)
        assert [(first in each.view.terrain, last in each.view.terrain) for each in dialog.offers] == [
            (False, True)
        ] * 3
        app.type("Size", "70")
        app.qtbot.waitUntil(lambda: dialog.chosen is not None, timeout=30_000)
        assert last not in dialog.chosen.view.terrain
        at = pixel_of(dialog, dialog.chosen.view.terrain[-1])
        app.qtbot.mousePress(dialog.picture, LEFT, pos=QPoint(1, at.y()))
        at.setX(dialog.picture.width() - 1)
        app.qtbot.mouseMove(dialog.picture, at)
        app.qtbot.mouseRelease(dialog.picture, LEFT, pos=at)
        app.push("Let them all go")
        assert dialog.more_button.text() == "Three more"
        app.push("Cancel")

    app.answering(lambda: app.menu("make_table"), keep)
    assert app.window.start_page.isVisible()


@pytest.mark.parametrize("selects", [False, True])
def test_filling_in_is_one_undo_step_that_loses_nothing_of_the_authors(app, selects):
    app.open(DRAWN)
    before = app.scenario
    river, north, south = before.terrain
    if selects:
        app.click((104, 13))

    def fill(dialog):
        app.type("Seed", "1")
        wait_for_three(app, dialog)
        assert not app.control("Add a game").isEnabled()
        click_on(app, dialog, river)
        assert "always stays" in dialog.hint.text()
        app.push("Fill in my map")

    app.answering(lambda: app.menu("fill_in"), fill)
    terrain = app.scenario.terrain
    assert (river in terrain, north in terrain, south in terrain) == (True, True, not selects)
    assert any(each.piece == "wood" for each in terrain)
    assert sum(each.piece == "hut" for each in terrain) <= 3
    assert replace(app.scenario, terrain=before.terrain) == before
    app.keys("Ctrl+Z")
    assert app.scenario == before


def test_it_can_be_stopped_and_then_makes_the_same_seeds(app, monkeypatch):
    go_on = threading.Event()
    monkeypatch.setattr(offers, "make_table", lambda *wanted: go_on.wait(30) and make_table(*wanted))

    def stop(dialog):
        seed = int(app.control("Seed").text())
        app.push("Stop")
        go_on.set()
        assert (dialog.picture.words, dialog.use_button.isEnabled()) == ("Stopped.", False)
        app.push("Three more")
        wait_for_three(app, dialog)
        assert [each.table.seed for each in dialog.offers] == [seed, seed + 1, seed + 2]
        app.push("Cancel")

    app.answering(lambda: app.menu("make_table"), stop)


def test_a_table_is_not_lost_when_the_user_thinks_again_about_unsaved_work(app):
    app.open(DRAWN)
    app.click((104, 13))
    app.keys("Del")
    tables = []

    def use(dialog):
        wait_for_three(app, dialog)
        tables.append(dialog.chosen.table.scenario)
        app.push("Use this table")
        dialog.setProperty("answered", False)

    app.answering(lambda: app.menu("make_table"), use, "Cancel", use, "Discard")
    assert tables[0] is tables[1] is app.scenario


def test_a_damaged_collection_is_named_with_its_line(app, box):
    box.write_text("pieces:\n- {id: hut, type: building}\n", "utf-8")
    (words,) = app.answering(lambda: app.menu("make_table"), "OK")
    assert "Your terrain cannot be read" in words
    assert "Line 2" in words


def test_a_side_is_offered_a_new_scenario_and_an_empty_collection_is_explained(app, box):
    box.write_text("pieces: []\n", "utf-8")
    app.open(DRAWN, "blue")
    app.tab("Pieces", app.window.map_tab.lists.tabBar())

    def look(dialog):
        app.qtbot.waitUntil(lambda: "The collection is empty" in dialog.picture.words)
        assert (dialog.use_button.text(), dialog.use_button.isEnabled()) == ("Use this table", False)
        app.push("Use the starter terrain")
        app.qtbot.waitUntil(lambda: dialog.chosen is not None, timeout=30_000)
        assert not dialog.starter_button.isVisible()
        app.push("Cancel")

    app.answering(lambda: app.push("Make me a table…"), look)
    assert box.read_text("utf-8") == "pieces: []\n"


def test_words_sort_as_in_a_dictionary_and_a_hex_boards_width_is_round():
    with speaking("es"):
        assert sorted(["Ruina", "Río", "árbol", "Seto"], key=alphabetically) == ["árbol", "Río", "Ruina", "Seto"]
    assert "130 × 80.8 cm" in board_size(Board(width=129.99, height=80.83))


def test_the_first_table_that_fares_well_is_chosen_unless_the_user_has_chosen(app, monkeypatch):
    def warned(collection, wish, seed, progress):
        table = make_table(collection, wish, seed, progress)
        warnings = ("No.",) if seed % 3 == 0 else ()
        return replace(table, verdict=replace(table.verdict, cover=Cover(0.2, 0.2), warnings=warnings))

    monkeypatch.setattr(offers, "make_table", warned)

    def look(dialog):
        app.type("Seed", "9000")
        wait_for_three(app, dialog)
        assert dialog.chosen.table.seed == 9000
        assert dialog.sentence.text().startswith("Take care. No. Cover is alike")
        app.push("Three more")
        wait_for_three(app, dialog)
        assert dialog.chosen.table.seed == 9004
        app.push("Seed 9003")
        app.choose("Country", "Woodland")
        wait_for_three(app, dialog)
        assert dialog.chosen.table.seed == 9003
        app.push("Cancel")

    app.answering(lambda: app.menu("make_table"), look)


def test_a_full_map_is_offered_once_and_said_to_be_full(app, box):
    box.write_text("pieces: [{id: hut, type: building, size: [8, 6], count: 2}]", "utf-8")
    app.open(DRAWN)

    def look(dialog):
        wait_for_three(app, dialog)
        assert [card.isVisible() for card in dialog.cards] == [True, False, False]
        assert dialog.notes.text().startswith("There is no terrain left to add")
        assert not dialog.use_button.isEnabled()
        app.push("Cancel")

    app.answering(lambda: app.menu("fill_in"), look)
