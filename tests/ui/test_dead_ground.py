"""Dead ground in the window: Measure's shade, the map's export and the pack."""

import pytest
from PySide6.QtCore import QPointF, QRectF

from jumpline.drawing.dead_ground import viewpoint_marks
from jumpline.model.viewpoint import Viewpoint
from jumpline.session.edit_commands import ChangeId, Remove
from jumpline.ui.files.export_map import export_map

FIELD = """\
board: {width: 90, height: 60}
terrain_types: {building: {visibility: 0}}
terrain:
  - {type: building, outline: "28,0 40,0 40,60 28,60"}
  - {type: building, outline: "15,40 20,40 20,50 15,50", side: red, secret: true}
sides: [{id: blue, name: Blue}, {id: red, name: Red}]
zones: [{id: east, name: Orchard, side: red, outline: "60,10 80,10 80,50 60,50"}]
units:
  - {id: scouts, name: Scouts, side: blue, figures: [[10, 45]]}
  - {id: picket, name: Picket, side: red, zone: east, figures: [[75, 30], [10, 10]]}
"""
WEST, EAST, BEHIND_THE_HUT = (5, 25), (50, 25), (25, 45)


@pytest.fixture
def field(app):
    app.open(FIELD)
    app.push("Measure")
    return app


def is_dead(app, *points):
    app.settle()
    app.qtbot.waitUntil(lambda: not app.canvas.tool.shading.busy, timeout=20_000)
    (veil,) = app.canvas.map_scene.overlays["shade"].marks
    return [veil.path.contains(QPointF(*at)) for at in points]


def is_shaded(app):
    return any(app.canvas.map_scene.overlays[name].marks for name in ("shade", "moving shade"))


def test_the_shade_follows_the_pointer_coarsely_and_then_sharply(field):
    field.hover((70, 5))
    field.qtbot.waitUntil(lambda: is_shaded(field))
    assert is_dead(field, WEST, EAST) == [True, False]
    assert not field.canvas.map_scene.overlays["moving shade"].marks
    assert "57% of the table is seen." in field.words()
    field.hover((5, 5))
    assert is_dead(field, WEST, EAST) == [False, True]
    field.keys("Esc")
    assert not is_shaded(field)


@pytest.mark.parametrize(
    ("at", "pinned", "dead"),
    [
        ((10, 45), Viewpoint(unit="scouts"), [False, True]),
        ((60, 40), Viewpoint(zone="east"), [True, False]),
        ((75, 30), Viewpoint(unit="picket"), [False, False]),
    ],
)
def test_a_click_pins_a_unit_or_a_zone(field, at, pinned, dead):
    field.click(at)
    field.keys("Esc")
    field.hover((34, 30))
    assert field.canvas.shaded_from == pinned
    assert is_dead(field, WEST, EAST) == dead


def test_a_second_click_lets_go_of_a_point(field):
    for pinned in (pytest.approx((70, 40), abs=0.3), None):
        field.click((70, 40))
        field.keys("Esc")
        assert (field.canvas.shaded_from and field.canvas.shaded_from.at) == pinned


def test_the_shade_can_be_turned_off(field):
    field.hover((70, 5))
    assert is_dead(field, WEST) == [True]
    field.choose("Dead ground", "Not shaded")
    field.hover((5, 5))
    assert not is_shaded(field)
    assert not field.canvas.tool.shading.busy


def test_a_pin_follows_edits(field):
    field.choose("Dead ground", "Unit: Scouts")
    assert is_dead(field, EAST) == [True]
    field.document.apply(Remove({field.scenario.terrain[0].uid}))
    field.document.apply(ChangeId(field.unit("scouts"), "spies"))
    assert field.canvas.shaded_from == Viewpoint(unit="spies")
    assert is_dead(field, (50, 5)) == [False]
    field.document.apply(Remove({field.unit("spies").uid}))
    assert field.canvas.shaded_from is None
    assert not is_shaded(field)


def test_another_viewer_gets_neither_the_pin_nor_the_secrets(field):
    field.choose("Dead ground", "Unit: Scouts")
    assert is_dead(field, BEHIND_THE_HUT) == [True]
    field.document.look_as("blue")
    assert field.canvas.shaded_from is None
    assert not is_shaded(field)
    field.push("Measure")
    field.choose("Dead ground", "Unit: Scouts")
    assert is_dead(field, BEHIND_THE_HUT) == [False]
    field.choose("Dead ground", "Side: Red")
    assert is_dead(field, WEST, EAST) == [True, False]  # from its zone, and not from its man in the west


def test_the_export_starts_from_the_pin_and_drops_it_for_a_reader_who_may_not_know(field):
    field.choose("Dead ground", "Unit: Picket")

    def look(dialog):
        assert field.control("Dead ground").currentText() == "Unit: Picket"
        field.choose("As known to", "Blue")
        assert dialog.options.dead_ground is None
        assert field.control("Dead ground").findText("Unit: Picket") == -1
        field.push("Cancel")

    field.answering(lambda: export_map(field.window, field.canvas), look)


def test_a_pin_is_put_in_the_pack_with_a_tick(field):
    field.choose("Dead ground", "Zone: Orchard")
    field.push("In the pack")
    assert field.scenario.pack.dead_ground == (Viewpoint(zone="east"),)
    field.push("In the pack")
    assert field.scenario.pack.dead_ground == ()


def test_the_eye_keeps_off_a_units_name(app):
    app.open(FIELD)
    view, names = app.document.view, app.canvas.map_scene.lettering
    for unit in view.units:
        (eye,) = viewpoint_marks(view, Viewpoint(unit=unit.id), app.canvas.pixel, clear_of=names)
        (x, y), dot = eye.at, app.canvas.pixel
        box = QRectF(x - 12 * dot, y - 7 * dot, 24 * dot, 14 * dot)
        assert not any(box.intersects(QRectF(w, n, e - w, s - n)) for w, n, e, s in names.names[unit.uid].boxes)
