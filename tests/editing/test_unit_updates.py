"""Reading a table again, into a scenario that has its units."""

from dataclasses import replace

import pytest

from jumpline.editing.table_import import TableImport
from jumpline.formats.forces.tables import Sheet, split_table
from jumpline.model.board import Board
from jumpline.model.entities import Side, Unit
from jumpline.model.entities.forces import Details
from jumpline.model.view import View

GUARDS = Unit(
    id="g1",
    name="Guards",
    side="blue",
    kind="cavalry",
    size=300,
    at=(20, 30),
    facing=90,
    arrives=3,
    details=Details({"Notes": "old", "Morale": "A", "Type (as written)": "Wargs"}),
)


def read(text, *units):
    view = View(board=Board(width=100, height=100), sides=(Side(id="blue", name="Blue"),), units=units)
    return TableImport.of_sheet(view, {"": Sheet(split_table(text)[0])}, "").outcome


def test_only_what_the_table_gives_is_changed():
    added = read("Name,Type,Men,Notes,X,Y,Arrives\nGuards,Wargs,320,,5,5,\nFoot,Inf,20,new,,,2\n", GUARDS).added
    assert list(added.updated.values()) == [replace(GUARDS, size=320, details=GUARDS.details.with_text("Notes", ""))]
    assert "keep the places" in added.warnings[-1]


def test_a_blank_size_or_kind_changes_nothing():
    added = read("Name,Type,Men,Notes\nGuards,,,old\nFoot,Inf,20,\n", GUARDS).added
    assert (added.updated, list(added.rows_there)) == ({}, [2])


@pytest.mark.parametrize(
    ("title", "role"), [("Left Wing", "side"), ("Reserve", "formation"), ("2nd Brigade", "formation")]
)
def test_the_title_after_a_total_may_be_the_other_side(title, role):
    text = f"Cedar Mountain,,\nName,Type,Men\nArmy of Virginia,,\nA,Inf,5\nTotal,,5\n,,\n{title},,\nB,Inf,6\n"
    assert [each.role for each in read(text).outline.titles] == ["skip", "side", role]
