"""Reading a table again, into a scenario that has its units."""

from dataclasses import replace

import pytest

from jumpline.editing.table_import import TableImport
from jumpline.formats.forces.tables import Sheet, split_table
from jumpline.model.board import Board
from jumpline.model.entities import JumpLine, Side, Unit
from jumpline.model.entities.forces import Details
from jumpline.model.view import View

GUARDS = Unit(
    id="g1",
    name="Guards",
    side="blue",
    kind="Wargs",
    symbol="cavalry",
    size=300,
    at=(20, 30),
    facing=90,
    arrives=3,
    details=Details({"Notes": "old", "Morale": "A"}),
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


def test_a_unit_from_an_earlier_import_gets_its_word_back_and_keeps_its_symbol():
    details = Details({"Type (as written)": "Wargs", "Men (as written)": "3 guns", "Bases": "2"})
    old = replace(GUARDS, kind="cavalry", symbol=None, size=3, details=details)
    added = read("Name,Type,Men,Bases\nGuards,Wargs,3 guns,2\nMore,Wargs,9,1\n", old).added
    assert added.updated == {2: replace(GUARDS, size=3, counted_in="guns", stands=2, details=Details())}
    assert (added.units[0].kind, added.units[0].symbol) == ("Wargs", "cavalry")


def test_each_of_a_units_counts_and_looks_can_be_changed():
    headings = "Name,Type,Symbol,Size,Counted in,Stands,Shown as,Frontage each,Arrives"
    added = read(f"{headings}\nGuards,Wargs,Recce,30,wolves,3,Figures,2.5,1d6\n", GUARDS).added
    unit = added.updated[2]
    assert (unit.symbol, unit.size, unit.counted_in, len(unit.figures)) == ("reconnaissance", 30, "wolves", 3)
    assert (unit.frontage_each, str(unit.arrives), unit.centre) == (2.5, "1d6", pytest.approx((20, 30)))
    assert "Symbol: Cavalry → Reconnaissance; Size: 300 → 30; Counted in: Men → wolves" in added.warnings[1]


def test_falsified_figures_are_put_right():
    troop = Unit(id="t", name="Troop", side="blue", kind="armour", size=1, at=(5, 5))
    company = Unit(id="c", name="10th", side="blue", kind="paratroops", size=12, jump=JumpLine(start=(5, 5), heading=0))
    added = read("Name,Type,Men\nTroop,Tank,8\n10th,Paratroops,120\n", troop, company).added
    assert list(added.updated.values()) == [
        replace(troop, kind="Tank", symbol="armour", size=8, shown_as="symbol"),
        replace(company, size=120, stands=4),
    ]
    assert added.warnings[1:] == [
        "    Troop (Type: Armour → Tank; Men: 1 → 8)",
        "    10th (Men: 12 → 120; Stands: — → 4)",
    ]


def test_a_plain_number_leaves_what_it_counts_unless_its_heading_says():
    guns = replace(GUARDS, size=3, counted_in="guns")
    counted = [read(f"Name,{heading}\nGuards,4\n", guns).added.updated[2].counted_in for heading in ("Size", "Men")]
    assert counted == ["guns", "men"]


def test_a_unit_in_the_tray_takes_to_the_air_and_back_with_its_kind():
    glider = read("Name,Type,Men\nGuards,Glider,300\n", replace(GUARDS, at=None)).added.updated[2]
    assert (glider.jumps, glider.stands, glider.symbol) == (True, 10, None)
    foot = read("Name,Type,Men\nGuards,Line,300\n", glider).added.updated[2]
    assert (foot.jumps, foot.drop, foot.symbol) == (False, None, "infantry")


@pytest.mark.parametrize(
    ("title", "role"), [("Left Wing", "side"), ("Reserve", "formation"), ("2nd Brigade", "formation")]
)
def test_the_title_after_a_total_may_be_the_other_side(title, role):
    text = f"Cedar Mountain,,\nName,Type,Men\nArmy of Virginia,,\nA,Inf,5\nTotal,,5\n,,\n{title},,\nB,Inf,6\n"
    assert [each.role for each in read(text).outline.titles] == ["skip", "side", role]
