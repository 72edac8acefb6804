"""`forces` takes a table to mean what a reader does, and our own export reads back whole."""

from dataclasses import replace
from pathlib import Path

import pytest
from xlsxwriter import Workbook

from jumpline.formats.forces.writing import forces_as_csv
from jumpline.formats.reading import read_file
from jumpline.model.formations import formations_above

TABLES = Path(__file__).parents[1] / "faults" / "tables"
TWO_SIDES = TABLES / "two-sides.yaml"


@pytest.fixture
def forces(cli, tmp_path):
    """Runs the command on a file of that name, or on a table's text. Gives the scenario, if any, and all it said."""

    def run(table, *options, into=TWO_SIDES):
        path, out = TABLES / table, tmp_path / "out.yaml"
        if "\n" in str(table):
            (path := tmp_path / "units.csv").write_text(table, "utf-8")
        if isinstance(into, str):
            (tmp_path / "into.yaml").write_text(into, "utf-8")
            into = tmp_path / "into.yaml"
        out.unlink(missing_ok=True)
        result = cli("forces", path, "--into", into, "-o", out, *options)
        return read_file(out).scenario if out.exists() else None, result.out + result.err

    return run


def tree(army):
    """Each unit as its side, formations and name."""
    sides = {side.id: side.name for side in army.sides}
    return [
        "/".join([sides[unit.side], *(each.name for each in formations_above(army, unit.division)[::-1]), unit.name])
        for unit in army.units
    ]


def test_blanks_repeat_the_side_and_formation(forces):
    army, said = forces("ditto.xlsx")
    wanted = ["Blue/1st Brigade/Guards", "Blue/1st Brigade/Fusiliers", "Red/Vanguard/Jaegers", "Red/Vanguard/Hussars"]
    assert tree(army) == wanted
    assert "in these rows: 3, 5." in said


@pytest.mark.parametrize(
    ("table", "wanted"),
    [
        ("Side,Brigade,Unit,Men\nBlue,I,a,5\nBlue,,b,5\nRed,,c,5\n", "Blue/I/a Blue/I/b Red/c"),
        ('Side,Brigade,Unit,Men\nRed,I,a,5\n"""",ditto,b,5\n,—,c,5\n', "Red/I/a Red/I/b Red/c"),
        ("Brigade,Unit,Men\nI,a,5\n,Subtotal,5\n,b,5\n", "Blue/I/a Blue/b"),
        ("Side,Brigade,Unit,Men\nRed,,,\n,I,,\n,,a,5\n,II,,\n,,b,5\n", "Red/I/a Red/II/b"),
        ("Division,Brigade,Unit,Men\nD,I,a,5\n,II,b,5\nE,,c,5\n,,d,5\n", "Blue/D/I/a Blue/D/II/b Blue/E/c Blue/E/d"),
        ("Unit,Type,Men\nOrcs\na,inf,5\nElves\nb,inf,5\n", "Orcs/a Elves/b"),
        ("Orcs\nUnit,Type,Men\na,inf,5\n\nElves\nUnit,Type,Men\nb,inf,5\n", "Orcs/a Elves/b"),
        ("Unit,Type,Men\nRed army (Ney)\na,inf,5\nBLUE\nb,inf,5\n* after Oman\n", "Red/a Blue/b"),
        ("Unit,Men\nFranceses\na,5\nb,\nEspañoles\nc,5\n", "Franceses/a Franceses/b Españoles/c"),
        ("Unit,Type,Men\nVanguard\na,inf,5\nReserve\nb,inf,5\n", "Blue/Vanguard/a Blue/Reserve/b"),
        (
            "Unit,Type,Men\nOrcs\nGrim\na,inf,5\nGrom\nb,inf,5\nElves\nLeaf\nc,inf,5\n",
            "Orcs/Grim/a Orcs/Grom/b Elves/Leaf/c",
        ),
        (
            "Side,Unit,Men\n,A.Corps\n,1.Brigade\nRed,a,5\n,2.Brigade\nRed,b,5\n,B.Corps\nBlue,c,5\n",
            "Red/A.Corps/1.Brigade/a Red/A.Corps/2.Brigade/b Blue/B.Corps/c",
        ),
        ("Battle of Maida\nUnit,Type,Men\na,inf,5\nReserve\nb,inf,5\n", "Blue/a Blue/Reserve/b"),
        ("Unit,Type,Men\na,inf,5\n* at half strength\nb,inf,5\n", "Blue/a Blue/b"),
    ],
)
def test_what_each_unit_is_under(forces, table, wanted):
    assert " ".join(tree(forces(table)[0])) == wanted


def test_what_is_said_overrules_the_guesses(forces):
    table = "Unit,Type,Men\nOrcs\na,Line,5\nBaggage\nb,Wargs,5\n"
    options = ("--title", "4=unit", "--match-side", "orcs=red", "--match-kind", "Wargs=cavalry", "--title", "9=side")
    army, said = forces(table, *options)
    assert tree(army) == ["Orcs/a", "Orcs/Baggage", "Orcs/b"]
    assert (army.units[2].kind, army.units[2].details) == ("cavalry", {"Type (as written)": "Wargs"})
    assert "--title was not used for “9”" in said


def test_join_still_takes_the_rows_with_no_side(forces):
    assert tree(forces("Side,Unit,Men\nBlue,a,5\n,b,5\n", "--join", "red")[0]) == ["Blue/a", "Red/b"]


def test_maida_is_two_armies_in_every_kind_of_file(forces):
    army, said = forces("maida-oob.xlsx")
    assert [side.id for side in army.sides] == ["british-army", "french-army"]
    assert [sum(unit.strength for unit in army.units if unit.side == side.id) for side in army.sides] == [5063, 6189]
    assert tree(army)[-1] == "FRENCH ARMY (GdD Reynier)/Brigade Digonet/Sappers"
    assert "".join(unit.kind[0] for unit in army.units) == "iiiiiiiiiaiiiiicae"
    guns = army.units[9].details
    assert (guns["Type (as written)"], guns["Strength (as written)"]) == ("Foot arty", "3 guns")
    assert "c. 60 → 60" in said
    for ending in ("ods", "csv"):
        assert forces(f"maida-oob.{ending}")[0] == army


def test_a_large_parachute_company_starts_on_the_ground(forces):
    army, said = forces("maleme-oob.xlsx")
    paratroops = [(unit.strength, unit.jumps, unit.arrives) for unit in army.units if unit.kind == "paratroops"]
    assert (len(army.units), paratroops) == (15, [(12, True, 2), (120, False, 2)])
    assert "split it into sticks: 10. Kompanie." in said
    assert army.units[-1].details["Enters at (as written)"] == "From Kolymbari"


@pytest.mark.parametrize(
    ("into", "wanted"),
    [
        ("sides: [{id: blue, name: Azul}, {id: red, name: Rojo}]", ["Orcs", "Rojo"]),
        ("sides: [{id: blue, name: Blue, briefing: Hold.}, {id: red, name: Red}]", ["Blue", "Orcs"]),
        ("sides: [{id: blue, name: Blue}]\nunits: [{id: u, side: blue, size: 3}]", ["Blue", "Orcs"]),
        ("sides: [{id: blue, name: Dwarves}]", ["Dwarves", "Orcs"]),
    ],
)
def test_only_an_untouched_side_is_replaced(forces, into, wanted):
    army, _said = forces("Side,Unit,Men\nOrcs,a,5\n", into=f"board: {{width: 90, height: 90}}\n{into}\n")
    assert [side.name for side in army.sides] == wanted


def test_a_side_that_the_table_uses_is_not_replaced(forces):
    assert tree(forces("Side,Unit,Men\nOrcs,a,5\nBlue,b,5\n")[0]) == ["Orcs/a", "Blue/b"]


def test_cells_are_as_the_sheet_shows_them(forces):
    assert forces("formats.xlsx")[0].units[0].details == {"Morale": "85%", "Save": "4+", "Range": '24"', "Hex": "0305"}
    army, _said = forces("as-shown.xlsx")
    assert [(unit.strength, unit.mp) for unit in army.units] == [(1200, 7.125), (450, 7.125), (200, 7.125)]
    assert forces("as-shown.ods")[0] == forces("as-shown.xls")[0] == army


@pytest.mark.parametrize(
    ("name", "sizes", "words"),
    [
        ("hidden-row.xlsx", [500, 300], "left out: 3 (Dropped draft"),
        ("merged-name.xlsx", [10], "is one unit: Able"),
        ("models.csv", [1, 3, 5], "Added 3"),
        ("radius-as-size.csv", [10, 10, 10], "no size, and were given 10 men each: First Wing"),
        ("far-cell.ods", [10], "1048576 (x)"),
        ("negdate.xlsx", [10, 12], "C3 (#####)"),
        ("hidden-big-sheet.xlsx", [10, 12], "not read: Scratch"),
        ("error-cells.xlsx", None, "error-cells.xlsx:2: error: Cell C2 shows an error: #N/A"),
        ("error-cells.xlsx", None, "Cell D2 shows an error: #REF!"),
        ("which-sheet.xlsx", None, "--sheet: forces, leaders"),
        ("many-bad-rows.csv", None, "use --skip-bad-rows"),
        ("Name,Men\na,#¡REF!\n", None, "Cell B2 shows an error"),
        ("Side,Name,Men\n#N/A,a,5\n,b,5\n", None, "3: error: Its side or formation is a cell above"),
        ("Men,Unit,Brigade\n5,a,I\n5,,Army total\n", [5], "not taken for units: 3 (5, Army total)"),
        ("Author:,Oman\nName,Side,Men\na,Red,5\n", [5], "not taken for units: 1 (Author:, Oman)"),
        ("Name,Men\na,25 km\nb,5\n", None, "is a length"),
        ("Name,Men\na,60-50\nb,5\n", None, "is not a number"),
        ("Name,Men\na,2 mil\nb,5\n", None, "is not a number"),
        ('Name,Men\na,~60\nb,"about 1,200 men"\nc,unos 40\nd,30?\n', [60, 1200, 40, 30], "unos 40 → 40"),
        ("Name,Men,Notes\na,5,x\nName,Notes,Men\nb,6,7\n", None, "These headings differ"),
    ],
)
def test_nothing_passes_in_silence(forces, name, sizes, words):
    army, said = forces(name)
    assert (army and [unit.strength for unit in army.units]) == sizes
    assert words in said


def test_the_sheet_that_was_read_is_named(forces):
    assert "The sheet “leaders” was read, and not: forces." in forces("which-sheet.xlsx", "--sheet", "leaders")[1]


def test_a_merged_unit_is_the_same_from_csv(forces):
    army, _said = forces("merged-name.xlsx")
    assert army.units[0].details == {"Figure": "Sgt; Cpl; Pte"}
    assert forces("Name,Size,Figure\nAble,10,Sgt\n,,Cpl\n,,Pte\n")[0] == army


def test_the_good_rows_are_taken_and_each_other_is_named(forces):
    army, said = forces("many-bad-rows.csv", "--skip-bad-rows")
    assert [unit.strength for unit in army.units] == [500] * 50
    assert all(f"many-bad-rows.csv:{row}: warning: Men" in said for row in range(3, 102, 2))


EVERYTHING = """board: {width: 200, height: 200}
sides: [{id: b, name: Blue}]
zones: [{id: z, name: Wood, outline: [[0, 0], [9, 0], [9, 9]]}]
objectives: [{id: mill, name: Mill, at: [9, 9]}]
divisions:
  - {id: left, name: Left, side: b, level: Wing, commander: Hill}
  - {id: guard, name: Guard, side: b, commander: Ney}
units:
  - {id: a, side: b, kind: Grenadiers, size: 8, at: [5.125, 6], facing: 45, zone: z, division: left, show_name: false}
  - {id: b, side: b, figures: [[1, 2], [30, 4.5], [7, 7]], objective: mill, group: g, name_offset: [1, -2]}
  - {id: c, side: b, kind: paratroops, size: 9, containers: 2, jump: {start: [50, 60], heading: 80, turn: 2}}
  - {id: d, side: b, size: 600, at: [90, 90], footprint: [40, 8], mp: 7.125, division: guard, roster: ["Lee, R."]}
  - {id: e, side: b, size: 3, details: {Speed: "6", Secret: "no", Hex: "0305", Notes: "-", Brigade: Old, Turn: "4"}}
"""


@pytest.mark.parametrize(("ending", "language"), [("xlsx", "en"), ("csv", "es")])
@pytest.mark.parametrize("name", ["round-trip.yaml", "same-names.yaml", "own-column.yaml", "everything.yaml"])
def test_our_own_export_reads_back_whole(cli, forces, tmp_path, name, ending, language):
    text = EVERYTHING if name == "everything.yaml" else (TABLES / name).read_text("utf-8")
    (source := tmp_path / name).write_text(text, "utf-8")
    cli("--lang", language, "export", source, "-o", tmp_path / f"back.{ending}")
    again, said = forces(tmp_path / f"back.{ending}", into=text.partition("units:")[0].partition("divisions:")[0])
    assert again, said
    army = read_file(source).scenario
    assert sorted(again.units, key=lambda unit: unit.id) == sorted(army.units, key=lambda unit: unit.id)
    assert (set(again.divisions), again.sides) == (set(army.divisions), army.sides)


@pytest.mark.parametrize(("kind", "language"), [("Wargs", "es"), ("AA", "en")])
def test_an_export_of_only_own_kinds_reads_back(cli, forces, tmp_path, kind, language):
    (tmp_path / "a.yaml").write_text(
        f"board: {{width: 90, height: 90}}\nunits: [{{id: a, size: 5, kind: {kind}}}]", "utf-8"
    )
    cli("--lang", language, "export", tmp_path / "a.yaml", "-o", tmp_path / "back.csv")
    assert forces(tmp_path / "back.csv")[0].units[0].kind == kind


def test_figures_follow_a_position_that_was_changed_in_the_sheet(forces):
    (unit,) = forces("Name,Men,x,y,Map: figures\na,2,50,60,0 0; 10 0\n")[0].units
    assert unit == replace(unit, figures=((45, 60), (55, 60)), size=None)


@pytest.mark.parametrize(
    ("heading", "cell"), [("Move", "6”"), ("Arrives", "0600 hrs"), ("Secret", "plans"), ("Type", "10+"), ("x", "3 cm")]
)
def test_a_column_that_does_not_fit_its_heading_is_the_authors_own(forces, heading, cell):
    army, said = forces(f"Name,Men,{heading}\na,5,{cell}\nb,5,{cell}\nc,5,1\n")
    assert [unit.details[heading] for unit in army.units] == [cell, cell, "1"]
    assert f"kept as your own: {heading}." in said


def test_a_title_with_no_level_stands_beside_the_last(forces):
    army, said = forces("bailen.xlsx", "--skip-bad-rows")
    assert "EJÉRCITO DE ANDALUCÍA (Castaños)/1.ª División (Reding)/Artillería/Zapadores" in tree(army)
    assert ".." not in said


@pytest.mark.parametrize(
    ("title", "look", "wanted"),
    [
        ("Artillery", {"bold": True}, "1ST DIVISION/Artillery"),
        ("Artillery", {"bold": True, "indent": 1}, "1ST DIVISION/1st Brigade/Artillery"),
        ("Artillery", {}, "1ST DIVISION/1st Brigade/Artillery"),
        ("Artillery", {"bold": True, "font_size": 16}, "Artillery"),
        ("ARTILLERY", {"bold": True}, "ARTILLERY"),
    ],
)
def test_a_titles_format_gives_its_level(forces, tmp_path, title, look, wanted):
    with Workbook(tmp_path / "titles.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["Name", "Kind", "Men"])
        sheet.write_column(1, 0, ["1ST DIVISION", "1st Brigade"], book.add_format({"bold": True}))
        sheet.write_row(3, 0, ["a", "inf", 5])
        sheet.write(4, 0, title, book.add_format(look))
        sheet.write_row(5, 0, ["b", "art", 5])
    assert tree(forces(tmp_path / "titles.xlsx")[0])[-1] == f"Blue/{wanted}/b"


@pytest.mark.parametrize(
    ("cell", "men"),
    [
        ("8 piezas (120 h.)", 120),
        ("120 (8 guns)", 120),
        ("400-450", 425),
        ("c. 1.000 – 1.200 men", 1100),
        ("1+9", 10),
        ("3 tanks (3+12 crew)", 15),
    ],
)
def test_a_strength_is_read_as_a_reader_would(forces, cell, men):
    army, said = forces(f"Name,Men\na,{cell}\n")
    assert [(unit.strength, unit.details["Men (as written)"]) for unit in army.units] == [(men, cell)]
    assert f"{cell} → {men}" in said


def test_units_that_are_already_there_are_added_with_a_warning(forces, tmp_path):
    forces("Name,Brigade,Men\na,First,5\nb,First,5\n")
    into = (tmp_path / "out.yaml").read_text("utf-8")
    army, said = forces("Name,Brigade,Men\na,First,5\nb,Second,5\n", into=into)
    assert len(army.units) == 4
    assert "warning: These units were already in the scenario, and are added a second time: a." in said


def test_a_public_column_stays_public_through_our_export(forces, tmp_path):
    army, _said = forces("Name,Men,Type (seen by all),Plan\na,5,Bren,Hide\n")
    assert army.public_details == ("Type",)
    again, _said = forces(forces_as_csv(army).decode("utf-8-sig"))
    assert (again.public_details, again.units[0].details) == (("Type",), {"Type": "Bren", "Plan": "Hide"})
    into = (tmp_path / "out.yaml").read_text("utf-8")
    army, said = forces("Name,Men,Plan (seen by all)\nb,5,Run\n", into=into)
    assert army.public_details == ("Type",)
    assert "stay private" in said
