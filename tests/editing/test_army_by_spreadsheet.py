"""An army that is saved as a spreadsheet, and read into a scenario of another size and scale."""

import pytest

from jumpline.assets import example_paths
from jumpline.editing.table_import import TableImport
from jumpline.formats.forces.tables import Sheet, split_table
from jumpline.formats.forces.writing import forces_as_csv
from jumpline.model.board import Board
from jumpline.model.entities import Side
from jumpline.model.formations import formations_above
from jumpline.model.scenario import new_scenario
from jumpline.session.forces_commands import AddForces
from jumpline.session.session import Session


def read_into(board, text):
    session = Session(new_scenario("New", board))
    added = TableImport.of_sheet(session.view, {"": Sheet(split_table(text)[0])}, "").outcome.added
    session.apply(AddForces(added.things, added.public))
    return session.view, " ".join(added.notes)


def army_of(view):
    return {
        unit.id: (
            unit.name,
            unit.strength,
            unit.jumps,
            view.find(Side, unit.side).title,
            [(each.title, each.level, each.commander) for each in formations_above(view, unit.division)],
            unit.footprint and [round(view.board.table_mm(each), 1) for each in unit.footprint],
        )
        for unit in view.units
    }


@pytest.mark.parametrize("path", sorted(example_paths()), ids=lambda path: path.stem)
def test_it_is_the_same_army_of_two_sides_and_waits_in_the_tray(path):
    source = Session.open(path).view
    view, said = read_into(Board(width=150, height=90, scale=125), forces_as_csv(source).decode("utf-8-sig"))
    assert army_of(view) == army_of(source)
    assert [side.title for side in view.sides] == [side.title for side in source.sides]
    assert not any(unit.positions or unit.jump for unit in view.units)
    assert "had places on another board" in said


def test_a_typed_place_that_is_off_the_board_is_not_taken():
    view, said = read_into(Board(width=150, height=90), "Name,Size,x,y\nNear,1,10,10\nFar,1,500,10\n")
    assert [unit.at for unit in view.units] == [(10, 10), None]
    assert "off the board, so they wait in the tray: Far." in said
