"""Long, seeded, random runs of gestures, commands and undo on the real window."""

import random

from PySide6.QtWidgets import QApplication

from driver import NONE, SHIFT
from jumpline.drawing.lettering.layout import lettering_of
from jumpline.drawing.marks import bounds_of
from jumpline.drawing.pieces import piece_marks, pieces_of
from jumpline.formats.reading import read_scenario
from jumpline.formats.writing import scenario_text, with_types_declared

COMMANDS = """
undo undo redo cut copy paste duplicate delete delete front raise lower back turn_right flip_across align_1
unite subtract intersect smooth simplify hide lock show_all show_all add_side add_division add_unit add_type
zoom_in zoom_out fit fit select_all difficulty
"""
KEYS = ("Esc", "Return", "Left", "Down", "Backspace", "Ctrl+Z")
CROWDED = 28


def step(app, dice):
    def point():
        things = [each for each in app.document.view.terrain if not each.geometry.is_empty]
        if things and dice.random() < 0.3:
            shape = dice.choice(things)
            return dice.choice(list(shape.outline or shape.path))
        return dice.uniform(-5, 185), dice.uniform(-5, 125)

    bench, roll = app.window.workbench, dice.random()
    if roll < 0.01:
        title = dice.choice((*["Map"] * 5, "Jump", "March"))
        app.tab(title if title in app.tabs else "Map")
    elif roll < 0.2:
        actions = list(bench.tools[bench.tab].actions.values())
        dice.choice(actions + actions[:1] * (len(actions) // 2)).trigger()
        app.window.map_tab.paint.type = dice.choice(list(app.document.view.types))
    elif roll < 0.42:
        app.click(point(), dice.choice((NONE, NONE, SHIFT)))
    elif roll < 0.48:
        app.double_click(point())
    elif roll < 0.72:
        app.drag(*(point() for _point in range(dice.randint(2, 3))))
    elif roll < 0.76:  # a key in the middle of a drag
        app.press(point())
        app.hover(point())
        app.keys(dice.choice(KEYS))
        app.release(point())
    elif roll < 0.82:
        app.canvas.setFocus()
        app.keys(dice.choice(KEYS))
    else:
        crowded = sum(1 for _thing in app.scenario.entities()) > CROWDED
        for id in (
            ("show_all", "select_all", "delete")
            if crowded and dice.random() < 0.3
            else (dice.choice(COMMANDS.split()),)
        ):
            app.window.menus.actions[id].trigger()
    app.settle()


def assert_sound(app):
    full, shown = app.scenario, app.canvas.as_shown(app.document.shown)
    assert all(shape.geometry.is_valid and not shape.geometry.is_empty and not shape.repaired for shape in full.terrain)
    scene = app.canvas.map_scene
    assert [piece for piece, _item in scene.pieces.values()] == list(pieces_of(shown))
    for piece, item in scene.pieces.values():
        assert item.boundingRect() == bounds_of(piece_marks(shown, piece))
    assert app.canvas.gesture or {uid: name for uid, (name, _item) in scene.names.items()} == lettering_of(shown).names
    assert len(scene.items()) == len(scene.pieces) + len(scene.names) + len(scene.overlays)
    text, kept = scenario_text(full, app.document._session._source)
    assert kept
    assert read_scenario(text).scenario == with_types_declared(full)


def run(app, seed, steps):
    dice, start = random.Random(seed), app.scenario
    QApplication.clipboard().clear()
    app.window.resize(1000, 560)  # less to paint
    for count in range(steps):
        step(app, dice)
        if count % 25 == 0:
            assert_sound(app)
    app.canvas.cancel_gesture()
    assert_sound(app)
    edits = 0
    while app.document.undo_label is not None:
        app.document._session.step(-1)
        edits += 1
    app.document.step(0)
    assert app.scenario is start
    assert_sound(app)
    return edits
