import pytest
from PySide6.QtCore import QLocale, QPoint, Qt
from PySide6.QtWidgets import QLineEdit

from driver import LEFT, SHIFT
from games import RAID
from jumpline.drawing.style import look_name, look_of
from jumpline.model.geometry import ahead
from samples import MILL


@pytest.fixture
def mill(app):
    app.open(MILL)
    return app


def selected(app):
    return sorted(app.document.view.title_of(thing) for thing in app.document.selected)


def test_click_shift_click_and_rubber_band(mill):
    mill.click((40, 30))
    assert selected(mill) == ["Woods"]
    mill.click((120, 60), SHIFT)
    assert selected(mill) == ["Woods", "mill"]
    mill.drag((75, 50), (108, 70))
    assert selected(mill) == ["Bridge"]
    mill.keys("Esc")
    assert selected(mill) == []


def test_a_squad_moves_together_and_then_singly(mill):
    mill.drag((112, 58), (132, 38))
    assert mill.unit("picket").figures == ((132, 38), (134, 43))
    mill.click((134, 43))
    mill.drag((134, 43), (140, 70))
    assert mill.unit("picket").figures == ((132, 38), (140, 70))
    mill.keys("Del")
    assert mill.unit("picket").figures == ((132, 38),)


def test_one_drag_is_one_step_and_no_change_is_none(mill):
    start = mill.scenario
    mill.click((40, 30))
    mill.drag((40, 30), (60, 60), (40, 30))
    mill.type("Own difficulty", "3")
    assert mill.document.undo_label is None
    assert not mill.window.isWindowModified()
    mill.drag((40, 30), (45, 40), (50, 50))
    moved = mill.scenario
    assert moved.terrain[0].outline[0] == (20, 30)
    mill.keys("Ctrl+Z")
    assert mill.scenario is start
    assert not mill.window.isWindowModified()
    mill.keys("Ctrl+Y")
    assert mill.scenario is moved


def test_vertices_are_dragged_added_and_removed(mill):
    mill.click((40, 30))
    mill.drag((60, 40), (70, 45))
    mill.double_click((35, 10))
    assert list(mill.scenario.terrain[0].outline) == [(10, 10), (35, 10), (60, 10), (70, 45), (10, 40)]
    mill.double_click((30, 20))  # the hole goes with its third point
    mill.double_click((60, 10))
    mill.click((35, 10))
    mill.keys("Del")
    assert list(mill.scenario.terrain[0].outline) == [(10, 10), (70, 45), (10, 40)]
    mill.double_click((10, 10))
    assert len(mill.scenario.terrain[0].outline) == 3
    assert "needs 3 points" in mill.notice


def test_duplicate_copy_paste_and_delete(mill):
    mill.click((120, 60))
    mill.click((40, 30), SHIFT)
    mill.keys("Ctrl+D")
    assert [(each.id, each.at) for each in mill.scenario.objectives][-1] == ("mill-2", (125, 65))
    mill.keys("Ctrl+C")
    mill.keys("Del")
    assert len(mill.scenario.objectives) == 2
    mill.keys("Ctrl+V")
    assert mill.scenario.objectives[-1].at == (125, 65)  # its place is free again
    assert mill.scenario.terrain[-1].holes[0][0] == (25, 25)


def test_raise_and_lower_act_on_what_they_can(mill):
    mill.click((92, 20))
    mill.click((112, 58), SHIFT)
    mill.keys("PgUp")
    assert [shape.type for shape in mill.scenario.terrain][-2:] == ["bridge", "river"]
    mill.keys("End")
    assert mill.scenario.terrain[0].type == "river"


def test_a_stand_turns_by_its_handle(mill):
    mill.click((150, 40))
    mill.drag(ahead((150, 40), 0, 3.24 * 0.8 + 18 * mill.canvas.pixel), (120, 40))
    assert mill.unit("secret-sniper").facing == 270


@pytest.mark.parametrize("locale", ["es_ES", "en_GB"])
def test_a_decimal_comma_or_point_is_never_a_thousands_mark(mill, locale):
    QLocale.setDefault(QLocale(locale))
    mill.click((120, 60))
    mill.type("Position (m)", "2,5")
    mill.type("Position (m)", "2.5", index=1)
    QLocale.setDefault(QLocale.c())
    assert mill.scenario.objectives[0].at == (2.5, 2.5)


def test_a_bad_value_changes_nothing(mill):
    mill.click((120, 60))
    for text in ("-3", "wide", "1,200"):
        mill.type("Radius (m)", text)
        assert mill.control("Radius (m)").text() == "15"
    mill.type("Id", "secret-cache")
    assert "already in use" in mill.notice
    assert not mill.document.modified


def test_a_typed_bow_tie_is_repaired(mill):
    mill.click((40, 30))
    table = mill.control("Points")
    mill.qtbot.mouseClick(table.viewport(), LEFT, pos=table.visualRect(table.model().index(0, 0)).center())
    mill.qtbot.keyClick(table, "8")
    mill.type_into(table.findChild(QLineEdit), "80")
    assert not any(shape.repaired for shape in mill.scenario.terrain)
    assert "repaired" in mill.notice


def test_the_wind_is_set_on_the_clock_or_rolled(mill):
    clock = mill.control("Blows to")
    mill.qtbot.mouseClick(clock, LEFT, pos=QPoint(clock.width() // 2, clock.height() - 12))
    mill.push("III")
    assert (mill.scenario.wind.towards, mill.scenario.wind.force) == (180, 3)
    mill.push("Roll it at the start of each game")
    assert mill.scenario.wind.towards == "random"
    mill.push("Roll a d12 now")
    assert f"shows {round(mill.scenario.wind.towards / 30) or 12}:" in mill.notice


def test_a_designers_own_terrain_type(mill):
    mill.push("New terrain type")
    mill.type("Type name", "Bocage bank")
    mill.type("Difficulty", "4")
    mill.choose("Water", "Fordable")
    mill.type("Resistance", "9")
    mill.drag((20, 60), (40, 60))
    kind = mill.scenario.types[mill.scenario.terrain[-1].type]
    assert (kind.id, kind.title, kind.difficulty, kind.water, kind.resistance) == (
        "bocage-bank",
        "Bocage bank",
        4,
        "fordable",
        9,
    )


def test_sides_divisions_and_unplaced_units(mill):
    mill.menu("add_side")
    mill.type("Name", "Maquis")
    mill.menu("add_division")
    mill.type("Name", "Cell")
    mill.choose("Side", "Maquis")
    mill.choose("Objective", "mill")
    mill.menu("add_unit")
    mill.choose("Side", "Maquis")
    mill.choose("Formation", "Cell")
    mill.push("Place on the map")
    mill.click((40, 60))
    unit = mill.scenario.units[-1]
    assert (unit.side, unit.division, len(unit.figures), unit.centre) == ("side-1", "formation-1", 10, (40, 60))
    assert mill.scenario.divisions[-1].objective == "mill"
    mill.click_row(mill.window.map_tab.contents, "picket")
    assert selected(mill) == ["picket"]


def test_a_problem_is_found_in_the_background_and_leads_to_its_place(mill):
    panel = mill.window.map_tab.problems
    mill.drag((150, 40), (92, 30))
    mill.qtbot.waitUntil(lambda: any("deep water" in each.message for each in panel.problems))
    mill.keys("Esc")
    mill.click_row(panel.list, "deep water")
    assert selected(mill) == ["SECRET sniper"]
    assert (mill.pixel((92, 30)) - mill.canvas.viewport().rect().center()).manhattanLength() < 4


def test_tab_selects_the_next_field_so_that_typing_replaces_it(mill):
    mill.terrain("Orchard")
    mill.type("Cover", "6", end=Qt.Key.Key_Tab)
    mill.qtbot.keyClicks(mill.window.focusWidget(), "7\r")
    assert (mill.scenario.types["orchard"].cover, mill.scenario.types["orchard"].visibility) == (6, 7)
    mill.push("New terrain type")
    mill.type("Type name", "Vines", end=Qt.Key.Key_Tab)
    mill.qtbot.keyClicks(mill.window.focusWidget(), "4\r")
    assert mill.scenario.types["vines"].difficulty == 4


def test_a_name_selects_its_unit_and_esc_works_from_a_field(mill):
    mill.click((150, 44))
    assert selected(mill) == ["SECRET sniper"]
    mill.type("Facing (°)", "90")
    mill.keys("Esc")
    assert selected(mill) == []


def test_a_corner_too_far_off_to_be_saved_is_refused(app):
    app.open(RAID)
    app.click((80, 40))
    app.type("Top left (m)", "9999999")
    assert ("too far" in app.notice, app.document.modified) == (True, False)


def test_paratroops_can_be_kept_on_the_ground(app):
    app.open(RAID.replace(", jump: {start: [30, 40], heading: 90}", ""))
    app.document.select([app.unit("able").uid])
    app.push("Starts on the ground")
    assert not app.unit("able").jumps


def test_each_new_terrain_type_starts_in_a_colour_of_its_own(mill):
    for _new in range(2):
        mill.terrain("Crops")
        mill.push("New terrain type")
    crops = [kind for kind in mill.scenario.types.values() if look_name(kind) == "crops"]
    assert len({look_of(kind).fill for kind in crops}) == len(crops) == 3
