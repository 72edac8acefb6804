"""Marching near the enemy, and choosing units from the March tab's list."""

import pytest
from PySide6.QtWidgets import QLabel

FIELD = """\
board: {width: 2400, height: 1600, scale: 2500, cell: 100}
sides: [{id: blue, name: Blue}, {id: red, deployment: open}]
divisions: [{id: first, name: First, side: blue}]
units:
  - {id: foot, name: Foot, side: blue, at: [850, 850], mp: 4, division: first}
  - {id: friend, name: Friend, side: blue, at: [850, 650], mp: 4}
  - {id: guard, name: Guard, side: red, at: [1050, 850]}
  - {id: ambush, name: SECRET, side: red, at: [650, 850], secret: true}
game: {step: moves, waiting: [blue, red]}
"""
ENDS = "This route ends in K9, which the enemy holds: Guard."


@pytest.fixture
def field(app):
    app.open(FIELD, "blue")
    app.tab("March")
    app.click((850, 850))
    return app


def is_red(app, at):
    colour = app.canvas.viewport().grab().toImage().pixelColor(app.pixel(at))
    return colour.red() > colour.green() + 30


def test_the_reach_marks_the_cells_of_known_enemies_only(field):
    assert [is_red(field, at) for at in ((1012, 812), (612, 812), (812, 612))] == [True, False, False]
    assert "The enemy holds the cells with a red border." in field.words()


def test_a_march_onto_the_enemy_is_warned_of_before_and_after_but_not_barred(field):
    field.hover((1050, 850))
    assert field.canvas.callout.detail.text().endswith(ENDS)
    field.click((1050, 850))
    assert ENDS in [label.text() for label in field.window.march_tab.pages.findChildren(QLabel)]
    field.push("Move along this route")
    assert (field.played.units[0].at, field.notice) == ((1050, 850), ENDS)


def test_a_hidden_enemy_is_not_warned_of(field):
    field.hover((650, 850))
    field.double_click((650, 850))
    assert field.played.units[0].at == (650, 850)
    assert "enemy holds:" not in field.words(hidden=True) + field.notice


@pytest.mark.parametrize("row", ["Foot", "First"])
def test_a_unit_can_be_chosen_from_the_list_again_after_escape(field, row):
    tab = field.window.march_tab
    for _attempt in range(3):
        field.keys("Esc")
        assert tab.planner.unit is None
        field.click_row(tab.units.list, row)
        assert tab.planner.unit.id == "foot"
