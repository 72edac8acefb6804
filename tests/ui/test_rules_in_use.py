"""The window offers only the rules that a scenario uses."""

import pytest
from PySide6.QtWidgets import QCompleter

from jumpline.assets import shipped

BOARD = "board: {width: 180, height: 120}\nsides: [{id: blue}, {id: red}]\n"
SQUAD = "{id: able, side: blue, kind: paratroops, size: 3, jump: {start: [20, 80], heading: 90}}"
BATTALION = "{id: line, side: red, at: [105, 55], mp: 6}"
SCENARIO_SHEETS = ["Scenario pack", "Map at table scale", "After-action report"]
SCENARIO_SHEETS += ["Base labels", "Counters", "Unit cards", "Rosters"]


def printouts(app):
    app.tab("Print")
    kinds = app.window.print_tab.panel.kinds
    return [kinds.item(row).text() for row in range(kinds.count())]


def open_example(app, name, side=None):
    app.open(shipped("scenarios", f"{name}.yaml").read_text("utf-8"), side)


def test_a_napoleonic_battle_has_no_jump_until_it_is_ticked(app):
    open_example(app, "quatre-bras")
    assert app.tabs == ["Map", "Forces", "March", "Print"]
    for name in ("Drop test", "Wind"):
        with pytest.raises(LookupError):
            app.control(name, button=True)
    app.canvas.setFocus()
    app.keys("D")
    assert app.canvas.tool is app.canvas.usual_tool
    assert len(printouts(app)) == 12
    app.tab("Map")
    app.push("Uses jumps")
    assert app.scenario.uses == ("jumps", "marches")
    assert app.tabs == ["Map", "Forces", "Jump", "March", "Print"]
    assert app.control("Blows to")
    assert app.control("Drop test", button=True)
    assert len(printouts(app)) == 13


@pytest.mark.parametrize("side", [None, "british", "german"])
def test_a_raid_has_no_march_for_anyone(app, side):
    open_example(app, "bruneval", side)
    assert app.tabs == ["Map", "Forces", "Jump", "Print"]
    *sheets, aids = printouts(app)
    assert sheets == SCENARIO_SHEETS
    assert "ump" in aids


def test_the_number_keys_count_the_tabs_in_sight(app):
    open_example(app, "quatre-bras")
    for key, title in (("Ctrl+3", "March"), ("Ctrl+5", "March"), ("Ctrl+4", "Print")):
        app.keys(key)
        assert app.window.workbench.tab.title == title


def test_a_tab_that_goes_gives_way_to_the_map(app):
    open_example(app, "bruneval")
    app.push("Uses marches")
    app.tab("March")
    app.menu("undo")
    assert app.window.workbench.tab.title == "Map"
    assert "March" not in app.tabs


def test_a_template_that_goes_gives_way_to_the_pack(app):
    open_example(app, "bruneval")
    app.push("Uses marches")
    app.tab("Print")
    panel = app.window.print_tab.panel
    app.click_row(panel.kinds, "Penalty compass")
    app.menu("undo")
    assert panel.kinds.currentItem().text() == "Scenario pack"
    assert panel.choices.is_pack


def test_the_drop_test_is_put_down_when_jumps_go(app):
    open_example(app, "quatre-bras")
    app.push("Uses jumps")
    app.push("Drop test")
    app.menu("undo")
    assert app.canvas.tool is app.canvas.usual_tool


def test_a_new_scenario_uses_what_was_ticked(app):
    def answer(dialog):
        app.push("Uses jumps", dialog)
        app.push("Create", dialog)

    app.answering(lambda: app.menu("new"), answer)
    assert app.scenario.uses == ("marches",)
    assert app.scenario.rules.water_goes_on
    assert app.tabs == ["Map", "Forces", "March", "Print"]


def test_placing_paratroops_brings_the_jump_tab_and_undo_takes_both_away(app):
    app.open(f"{BOARD}uses: []\n")
    assert app.tabs == ["Map", "Forces", "Print"]
    app.push("Squad")
    app.choose("Kind", "Paratroops")
    app.drag((20, 20), (60, 20))
    assert app.tabs == ["Map", "Forces", "Jump", "Print"]
    assert "now uses jumps" in app.notice
    app.menu("undo")
    assert (app.scenario.uses, app.scenario.units) == ((), ())


def test_an_older_file_shows_what_its_units_need(app):
    app.open(f"{BOARD}units: [{SQUAD}, {BATTALION}]\n", "red")
    assert app.tabs == ["Map", "Forces", "Jump", "March", "Print"]
    app.open(f"{BOARD}units: [{BATTALION}]\n")
    assert app.tabs == ["Map", "Forces", "March", "Print"]


def test_a_command_can_lead_to_a_tab_that_is_not_offered(app):
    app.open(f"{BOARD}uses: []\nunits: [{BATTALION}]\n")
    app.window.workbench.show_tab(app.window.march_tab)
    app.document.changed.emit()
    assert app.window.workbench.tab.title == "March"
    assert "March" in app.tabs
    app.tab("Map")
    assert "March" not in app.tabs


def test_the_search_box_finds_the_tick_and_not_the_tab(app):
    open_example(app, "quatre-bras")
    search = app.window.search
    app.type_into(search, "jump", end=None)
    model = search.findChild(QCompleter).model()
    assert "Scenario › Uses jumps" in model.stringList()
    assert not [each for each in model.stringList() if each.startswith(("Jump ›", "Go to › Jump"))]
