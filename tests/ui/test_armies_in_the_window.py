"""Companies, stands and hidden forces, as they are designed and played in the window."""

import pytest

from games import raid
from jumpline.model.view import TABLE

BRIDGE = """\
board: {width: 1800, height: 1200, scale: 1000}
wind: {towards: 90, force: 0}
sides: [{id: blue, name: Airborne, enemy_knows: []}, {id: red, name: Garrison}]
units:
  - {id: able, name: Able, side: blue, kind: paratroops, size: 120, stands: 3, jump: {start: [400, 700], heading: 90}}
  - {id: horsa, name: Horsa, side: blue, size: 30, stands: 1, drop: glider, jump: {start: [400, 300], heading: 90}}
  - {id: flak, name: Flak, side: red, size: 4, counted_in: guns, at: [1400, 600]}
"""


def test_a_landing_stays_on_the_screen_until_the_laptop_is_passed_for_a_hidden_unit(app):
    app.open_game(raid("jump", text=BRIDGE))
    assert "No known unit is still to come down this turn." in app.words()
    app.go_on()
    app.take_the_laptop()
    app.push("Able")
    app.push("Roll the rest of the squad")
    assert (app.is_covered, app.document.viewer, app.next_step) == (False, TABLE, "Hand over to Airborne")
    app.push("Next stand to place")
    words = app.words(hidden=True)
    assert ("\nAble 2: " in words, "dispersed fire" in words) == (True, True)
    assert ("Every man has jumped" in words, "Horsa" in words) == (False, False)
    app.go_on()
    app.take_the_laptop()
    assert app.control("Horsa", button=True).isEnabled()


@pytest.mark.parametrize("tail", [(400, 700), (400, 300)])
def test_an_arrow_from_a_jump_line_or_an_aim_point_is_that_units_sides(app, tail):
    app.open(BRIDGE)
    app.push("Arrow")
    app.drag(tail, (700, 500), (900, 500))
    assert [arrow.side for arrow in app.scenario.arrows] == ["blue"]


def test_the_insert_menu_adds_forces_on_the_forces_tab(app):
    app.open(BRIDGE)
    app.tab("Forces")
    for id, name in (("add_side", "Navy"), ("add_division", "Flotilla"), ("add_unit", "Marines")):
        app.menu(id)
        app.keyboard(f"{name}\n")
    side, formation, unit = app.scenario.sides[-1], app.scenario.divisions[-1], app.scenario.units[-1]
    assert [each.name for each in (side, formation, unit)] == ["Navy", "Flotilla", "Marines"]
    assert (unit.side, unit.division) == (side.id, formation.id)


def test_the_squad_tool_starts_at_the_strength_that_suits_each_scale(app):
    for board, men in (("width: 900, height: 600, scale: 1000", 120), ("width: 120, height: 80", 10)):
        app.open(f"board: {{{board}}}")
        app.push("Squad")
        app.click((60, 40))
        assert app.scenario.units[-1].strength == men
        app.menu("save")
