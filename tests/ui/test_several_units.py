"""Whatever can be set for one unit can be set for several: in the inspector, the tray and the Forces tab."""

from dataclasses import fields

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QComboBox

from driver import LEFT, NONE, SHIFT
from jumpline.editing.unit_settings import UNIT_SETTINGS
from jumpline.model.entities import Unit
from jumpline.model.sizes import Sizes
from jumpline.ui.inspector.entity_rows import EntityRows
from jumpline.ui.inspector.several_rows import several_rows
from jumpline.ui.inspector.unit_rows import one_unit_rows

CTRL = Qt.KeyboardModifier.ControlModifier
GROUND = """format: 3
board: {width: 2700, height: 1800, scale: 1500}
wind: {towards: 0, force: 0}
sides: [{id: b, name: Blue}, {id: r, name: Red}]
entries: [{id: road, name: Road, side: b, at: [0, 900]}]
divisions: [{id: first, name: First, side: b}, {id: second, name: Second, side: b}]
units:
"""
BATTLE = f"""{GROUND}
  - {{id: a, name: Alpha, side: b, size: 600, division: first, details: {{Quality: Elite}}}}
  - {{id: c, name: Charlie, side: b, size: 300, kind: Grenadiers, division: first, secret: true}}
  - {{id: d, name: Delta, side: b, size: 120, kind: glider, division: second}}
  - {{id: e, name: Echo, side: b, size: 12, kind: paratroops, division: second}}
  - {{id: x, name: Xray, side: r, size: 70}}
"""


def select(app, *ids):
    app.document.select(app.unit(id).uid for id in ids)
    app.settle()


def of(app, key, ids="acde"):
    return [getattr(app.unit(id), key) for id in ids]


@pytest.fixture
def tray(app):
    app.open(BATTLE)
    app.window.map_tab.lists.setCurrentWidget(app.window.map_tab.tray)
    app.settle()
    return app.window.map_tab.tray.list


def type_word(app, name, text):
    app.type_into(app.control(name).lineEdit(), text)
    if popup := QApplication.activePopupWidget():
        popup.hide()


@pytest.mark.parametrize(
    "keys",
    [
        "size: 600, details: {Quality: Elite}",
        "size: 600, at: [500, 500]",
        "figures: [[500, 500], [550, 500]]",
        "size: 10, kind: paratroops",
        "size: 10, kind: paratroops, jump: {start: [500, 500], heading: 90}",
        "size: 10, kind: glider, drop: glider, jump: {start: [500, 500], heading: 90}",
        "size: 4, cargo: true",
    ],
)
def test_one_unit_and_several_have_the_same_rows(app, keys):
    def names(rows):
        return [name for row in rows if (name := row.label or getattr(row.field, "text", ""))]

    app.open(GROUND + "".join(f"  - {{id: {id}, side: b, {keys}}}\n" for id in "ac"))
    select(app, "a", "c")
    several = names(several_rows(app.document, lambda: None))
    one = names(one_unit_rows(EntityRows(app.canvas, app.unit("a"), lambda: None), app.unit("a")))
    its_own = {"Name", "In the file", "Id", "Position (m)", "Start (m)", "Aim at (m)", "Each man’s place", "Figures"}
    assert [name.replace("the name ", "the names ") for name in one if name not in its_own] == several


def test_every_key_of_a_unit_is_a_setting_or_is_set_another_way():
    its_own = {"uid", "id", "name", "name_offset", "figures", "enlarged"}
    like_other_things = {"side", "secret", "show_name", "group"}
    texts = {"details", "roster"}
    assert {each.name for each in fields(Unit)} - set(UNIT_SETTINGS) == its_own | like_other_things | texts


def test_a_kind_for_several_in_the_tray_is_one_action(app, tray):
    before = app.scenario
    app.click_row(tray, "Alpha")
    app.click_row(tray, "Charlie", CTRL)
    assert app.control("Kind").lineEdit().placeholderText() == "mixed"
    app.choose("Kind", "Light cavalry")
    assert of(app, "kind") == ["light_cavalry", "light_cavalry", "glider", "paratroops"]
    assert len(tray.selectedItems()) == 2
    app.keys("Ctrl+Z")
    assert app.scenario == before


def test_the_tray_selects_with_shift_and_select_all_and_shows_strengths(app, tray):
    app.click_row(tray, "Charlie")
    app.click_row(tray, "Echo", SHIFT)
    app.type("Strength", "3 guns")
    assert [tray.item(row).text() for row in (1, 2)] == ["Alpha\n600 men", "Charlie\n3 guns"]
    app.click_row(tray, "Alpha")
    app.keys("Ctrl+A")
    app.type("Arrives on turn", "1d6+2")
    assert {str(unit.arrives) for unit in app.scenario.units} == {"1d6+2"}


def test_tabbing_through_mixed_rows_changes_nothing(app, tray):
    select(app, *"acde")
    app.control("Kind").setFocus()
    for _step in range(25):
        app.keys("Tab")
    assert not app.document.modified


def test_mixed_ticks_and_texts_are_set_or_emptied_for_all(app, tray):
    select(app, "a", "c")
    assert app.control("Secret").checkState() == Qt.CheckState.PartiallyChecked
    app.push("Secret")
    assert of(app, "secret", "ac") == [True, True]
    app.push("Secret")
    assert of(app, "secret", "ac") == [False, False]
    app.type("Quality", "")
    assert of(app, "details", "ac") == [{}, {}]


def test_a_word_and_a_symbol_are_chosen_apart(app, tray):
    select(app, "c")
    app.choose("Symbol", "Heavy cavalry")
    assert (app.unit("c").kind, app.unit("c").symbol) == ("Grenadiers", "heavy_cavalry")
    assert not app.control("Symbol").itemIcon(0).isNull()
    type_word(app, "Kind", "Light")
    assert (app.unit("c").kind, app.unit("c").symbol) == ("Light", "heavy_cavalry")
    type_word(app, "Kind", "anti-aircraft")
    assert (app.unit("c").kind, app.unit("c").symbol) == ("anti_aircraft", None)
    type_word(app, "Counted in", "sabres")
    app.type("Strength", "1,200")
    assert (app.unit("c").size, app.unit("c").counted_in) == (1200, "sabres")


def test_large_companies_go_in_the_air_and_other_units_are_left(app, tray):
    select(app, "a", "d", "e")
    app.type("Strength", "120")
    app.push("Has a line or an aim point")
    assert of(app, "stands", "ade") == [None, 4, 4]
    assert [unit.id for unit in app.scenario.units if unit.jump] == ["d", "e"]
    assert app.unit("d").drop
    assert app.unit("d").jump.start != app.unit("e").jump.start


def test_a_depth_leaves_each_its_frontage_which_follows_its_strength(app, tray):
    select(app, "a", "c")
    app.choose("Symbol", "Infantry")
    app.push("Frontage follows strength")
    app.type("Footprint (cm)", "12m", index=1)
    sizes = Sizes.of(app.scenario.board)
    assert [app.unit(id).stand_size(sizes) for id in "ac"] == [
        pytest.approx(each, 1e-4) for each in ((80, 12), (40, 12))
    ]


def test_the_author_says_how_many_men_go_to_a_centimetre(app, tray):
    select(app, "a", "c")
    app.push("Frontage follows strength")
    app.type("Men to a cm", "20")
    sizes, scale = Sizes.of(app.scenario.board), app.scenario.board.scale
    for unit in map(app.unit, "ac"):
        assert unit.stand_size(sizes)[0] / scale * 100 == pytest.approx(unit.strength / 20, 1e-4)
    app.type("Footprint (cm)", "6")
    assert [(app.unit(id).footprint[0], app.unit(id).frontage_each) for id in "ac"] == [(0.06 * scale, None)] * 2


def test_several_are_placed_at_once_on_the_board_and_taken_off(app, tray):
    app.click_row(tray, "Alpha")
    app.click_row(tray, "Echo", SHIFT)
    app.answering(lambda: app.drag_onto_map(tray, 1, (30, 30)), "Yes, along a line")
    places = [app.unit("e").jump.start, *of(app, "at", "acd")]
    assert len(set(places)) == 4
    assert all(map(app.scenario.board.holds, places))
    app.push("Take off the map")
    assert of(app, "at") == [None] * 4
    for _step in range(2):
        app.keys("Ctrl+Z")
    assert not app.document.modified


def test_several_come_through_an_entry_in_column_but_not_the_enemys(app, tray):
    select(app, "a", "c", "x")
    app.choose("Enters at", "Road")
    assert of(app, "entry", "acx") == ["road", "road", None]
    assert app.unit("a").at[0] < app.unit("c").at[0]


def test_too_many_figures_are_refused_in_words(app, tray):
    select(app, "a")
    app.type("Strength", "5000")
    app.choose("Shown as", "Figures")
    app.click_row(tray, "Alpha")
    app.hover((900, 900))
    app.click((900, 900))
    assert "Say how many stands it has" in app.notice


@pytest.mark.parametrize(("scale", "figures", "men"), [(1500, 0, 120), (100, 10, 10)])
def test_a_new_squad_suits_the_scale(app, scale, figures, men):
    app.open(f"board: {{width: 180, height: 120, scale: {scale}}}\nsides: [{{id: b}}]\n")
    app.canvas.setFocus()
    app.keys("S")
    app.click((90, 60))
    (unit,) = app.scenario.units
    assert (len(unit.figures), unit.is_stand, unit.strength) == (figures, not figures, men)


def test_a_ready_made_squad_is_one_stand_in_a_battle(app, tray):
    app.window.map_tab.lists.setCurrentWidget(app.window.map_tab.library)
    app.settle()
    app.click_row(app.window.map_tab.library.page.list, "Rifle squad")
    app.click((900, 900))
    assert (app.scenario.units[-1].is_stand, app.scenario.units[-1].strength) == (True, 10)


def test_the_battalion_tool_gives_a_strength_and_a_symbol(app, tray):
    app.canvas.setFocus()
    app.keys("U")
    type_word(app, "Kind", "Gallopers")
    app.choose("Symbol", "Horse artillery")
    app.type("Strength", "6 guns")
    app.push("Frontage follows strength")
    app.click((900, 900))
    unit = app.scenario.units[-1]
    assert (unit.kind, unit.symbol, unit.size, unit.counted_in) == ("Gallopers", "horse_artillery", 6, "guns")
    assert unit.frontage_each == 10


class Table:
    def __init__(self, app):
        app.open(BATTLE)
        app.tab("Forces")
        self.app, self.tree = app, app.window.forces_tab.tree

    @property
    def titles(self):
        return [each.title for each in self.tree.columns]

    def index(self, name, title):
        item = next(each for each in self.tree.items.values() if each.text(0) == name)
        return self.tree.indexFromItem(item, self.titles.index(title))

    def click(self, name, title="Name", modifier=NONE):
        self.tree.scrollTo(self.index(name, title))
        at = self.tree.visualRect(self.index(name, title)).center()
        self.app.qtbot.mouseClick(self.tree.viewport(), LEFT, modifier, at)
        return at

    def open(self, name, title):
        self.app.qtbot.mouseDClick(self.tree.viewport(), LEFT, pos=self.click(name, title))
        self.app.settle()
        return self.tree.indexWidget(self.index(name, title))

    def type(self, name, title, text, end=Qt.Key.Key_Return):
        editor = self.open(name, title)
        self.app.type_into(editor.lineEdit() if isinstance(editor, QComboBox) else editor, text, end)


@pytest.fixture
def table(app):
    return Table(app)


def test_a_cell_of_a_selected_row_sets_them_all(app, table):
    table.click("Alpha")
    table.click("Charlie", modifier=CTRL)
    table.type("Alpha", "Men", "600", end=Qt.Key.Key_Tab)
    app.type_into(QApplication.focusWidget(), "3")
    assert (of(app, "size"), of(app, "arrives")) == ([600, 600, 120, 12], [3, 3, 1, 1])
    table.type("Charlie", "Kind", "Fusiliers")
    assert of(app, "kind", "acd") == ["Fusiliers", "Fusiliers", "glider"]
    app.choose("Side", "Red")
    assert of(app, "side") == ["r", "r", "b", "b"]


def test_a_cell_that_is_left_untouched_changes_no_row(app, table):
    table.click("Alpha")
    table.click("Charlie", modifier=CTRL)
    for title in ("Men", "Kind"):
        app.qtbot.keyClick(table.open("Alpha", title), Qt.Key.Key_Return)
        app.settle()
    assert not app.document.modified


def test_a_symbol_is_chosen_in_a_cell(app, table):
    combo = table.open("Charlie", "Symbol")
    combo.view().setCurrentIndex(combo.model().index(combo.findText("Supply"), 0))
    app.qtbot.keyClick(combo.view(), Qt.Key.Key_Return)
    app.settle()
    assert (app.unit("c").kind, app.unit("c").symbol) == ("Grenadiers", "supply")


def test_guns_are_not_added_to_men_and_columns_come_as_they_apply(app, table):
    assert not {"Strength", "Stands", "Shown as"} & set(table.titles)
    table.type("Charlie", "Men", "3 guns")
    table.type("Echo", "Strength", "120")
    assert [table.index(name, "Strength").data() for name in ("First", "Charlie")] == ["600 men, 3 guns", "3 guns"]
    assert table.index("Echo", "Stands").data() == "4"


def test_a_formation_stands_for_its_units_unless_some_are_selected(app, table):
    table.type("Second", "Turn", "4")
    assert of(app, "arrives") == [1, 1, 4, 4]
    table.click("Charlie")
    table.click("Delta", modifier=SHIFT)
    app.type("Movement points", "6")
    assert of(app, "mp") == [None, 6, 6, None]
    table.click("Blue")
    app.push("Select its 4 units")
    app.type("Stands", "2")
    assert of(app, "stands", "acdex") == [2, 2, 2, 2, None]


def test_a_player_changes_only_his_own_of_the_selected_rows(app, table):
    app.choose("View as", "Blue")
    table.click("Alpha")
    table.click("Xray", modifier=CTRL)
    table.type("Alpha", "Men", "50")
    app.type("Stands", "3")
    assert (of(app, "size", "ax"), of(app, "stands", "ax")) == ([50, 70], [3, None])


def test_the_tray_lists_by_formation_and_places_each_in_one_rank(app, tray):
    formations = ("first", "second", "first", "second", "second", "second", "second")
    app.open(
        GROUND + "".join(f"  - {{id: u{n}, side: b, size: 600, division: {id}}}\n" for n, id in enumerate(formations))
    )
    tray = app.window.map_tab.tray.list
    listed = [tray.item(row).text().partition("\n")[0] for row in range(5)]
    assert listed == ["Blue · First", "u0", "u2", "Blue · Second", "u1"]
    app.click_row(tray, "u0")
    app.keys("Ctrl+A")
    app.drag_onto_map(tray, 1, (900, 600))
    places = [unit.at for unit in app.scenario.units]
    across = 0 if places[0][0] == places[2][0] else 1
    ranks = {(unit.division, unit.at[across]) for unit in app.scenario.units}
    assert (len(set(places)), len(ranks), len({rank for _formation, rank in ranks})) == (7, 2, 2)
