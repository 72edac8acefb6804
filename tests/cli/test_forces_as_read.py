"""`forces` takes a table to mean what a reader does, and our own export reads back whole."""

from dataclasses import replace
from pathlib import Path

import pytest
from xlsxwriter import Workbook

from jumpline.editing.table_import import TableImport
from jumpline.formats import schema
from jumpline.formats.forces.tables import Sheet, split_table
from jumpline.formats.forces.writing import forces_as_csv
from jumpline.formats.reading import read_file, read_scenario
from jumpline.model.arrival import latest_turn
from jumpline.model.drop_methods import GLIDER_EACH
from jumpline.model.entities import Unit
from jumpline.model.formations import formations_above
from jumpline.session.views import view_as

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
    assert (army.units[2].kind, army.units[2].symbol, army.units[2].details) == ("Wargs", "cavalry", {})
    assert "--title was not used for “9”" in said


def test_join_still_takes_the_rows_with_no_side(forces):
    assert tree(forces("Side,Unit,Men\nBlue,a,5\n,b,5\n", "--join", "red")[0]) == ["Blue/a", "Red/b"]


def test_maida_is_two_armies_in_every_kind_of_file(forces):
    army, said = forces("maida-oob.xlsx")
    assert [side.id for side in army.sides] == ["british-army", "french-army"]
    assert "Stuart): 5060 men, 3 guns; 31 stands." in said
    assert "Reynier): 6189 men; 34 stands." in said
    assert tree(army)[-1] == "FRENCH ARMY (GdD Reynier)/Brigade Digonet/Sappers"
    assert [(u.kind, u.symbol, u.size, u.counted_in, u.stands) for u in army.units[9:11] + army.units[-3:]] == [
        ("Foot arty", "artillery", 3, "guns", 1),
        ("Light inf", "light_infantry", 1810, "men", 8),
        ("Lt Cav", "light_cavalry", 328, "men", 3),
        ("Horse arty", "horse_artillery", 112, "men", 1),
        ("engineers", None, 60, "men", 1),
    ]
    assert army.units[9].details == {"Morale": "B", "Notes": "4-pdrs"}
    assert army.units[-1].details == {"Morale": "C", "Strength (as written)": "c. 60"}
    assert "c. 60 → 60" in said
    for ending in ("ods", "csv"):
        assert forces(f"maida-oob.{ending}")[0] == army


def test_maleme_comes_in_as_its_designer_counts_it(forces):
    army, said = forces("maleme-oob.xlsx", into="board: {width: 2700, height: 1800, scale: 1500}")
    assert [unit.size for unit in army.units] == [40, 110, 105, 117, 70, 60, 8, 110, 114, 108, 120, 12, 120, 120, 80]
    assert [(u.kind, u.stands, u.drop, u.arrives) for u in army.units if u.jumps] == [
        ("glider", 4, GLIDER_EACH, 1),
        ("glider", 4, GLIDER_EACH, 1),
        ("paratroops", None, None, 2),
        ("paratroops", 4, None, 2),
    ]
    assert [(u.kind, u.symbol_name, u.shown_as) for u in (army.units[0], *army.units[5:7])] == [
        ("HQ", "headquarters", "symbol"),
        ("anti_aircraft", "anti_aircraft", "symbol"),
        ("Tank", "armour", "symbol"),
    ]
    assert "4. Kompanie (Koch) (4 stands), 10. Kompanie (4 stands)." in said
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
        ("Name,Men\na,60-50\nb,5\n", None, "is not a strength"),
        ("Name,Men\na,2 mil\nb,5\n", None, "is not a strength"),
        ("Name,Men,Bases\na,5,2\nb,6,two\n", [5, 6], "kept as written: C3 (two)"),
        ("Name,Men,Bases\na,5,40x20\n", [5], "kept as your own: Bases"),
        ("Name,Size,Counted in\na,,guns\nb,5,\n", [1, 5], "given a size of 1: a"),
        ("Name,Type,Men,Bases\na,Paras,600,50\n", [600], "start on the ground: a"),
        ("Name,Men,Shown as,x,y\na,600,Figures,5,5\nb,5,,,\n", None, "2: error: “a” would be more than 500"),
        ("Name,Men,Arrives\na,5,1d6+\nb,5,2\n", None, "2: error: Arrives"),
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
entries: [{id: road, name: Road, at: [0, 5], to: [0, 20]}]
divisions:
  - {id: left, name: Left, side: b, level: Wing, commander: Hill}
  - {id: guard, name: Guard, side: b, commander: Ney}
units:
  - {id: a, side: b, kind: Grenadiers, size: 8, at: [5.125, 6], facing: 45, zone: z, division: left, show_name: false}
  - {id: b, side: b, figures: [[1, 2], [30, 4.5], [7, 7]], objective: mill, group: g, name_offset: [1, -2]}
  - {id: c, side: b, kind: paratroops, size: 9, containers: 2, jump: {start: [50, 60], heading: 80, turn: 2}}
  - {id: d, side: b, size: 600, at: [90, 90], footprint: [40, 8], mp: 7.125, division: guard, roster: ["Lee, R."]}
  - {id: e, side: b, size: 3, details: {Speed: "6", Secret: "no", Hex: "0305", Notes: "-", Brigade: Old, Turn: "4"}}
  - {id: f, name: F, side: b, kind: Horse arty, symbol: horse_artillery, size: 6, counted_in: guns, stands: 2}
  - {id: g, side: b, kind: Tank, size: 2, counted_in: Matildas, shown_as: figures, arrives: 1d6+2, entry: road}
  - {id: h, side: b, size: 600, shown_as: symbol, frontage_each: 0.0625, echelon: battalion, details: {Guns: "2"}}
  - {id: i, side: b, kind: glider, size: 120, secret: true, details: {Bases: "4", Symbol: Tank}}
  - {id: j, side: b, kind: glider, size: 120, stands: 4, drop: scatter_d6}
  - {id: k, side: b, kind: Para HQ, symbol: headquarters, size: 12}
  - {id: l, side: b, kind: Fallschirmjäger, symbol: paratroops, size: 120, starts: ground}
  - {id: m, side: b, kind: cavalry, symbol: blank, stands: 3}
  - {id: n, side: b, size: 90, stands: 2, figures: [[1, 2], [3, 4]]}
  - {id: o, side: b, at: [20, 20], footprint: [4, 2]}
  - {id: p, side: b, kind: supply, cargo: true, size: 4}
  - {id: q, side: b, kind: glider, size: 20, starts: air}
"""


def test_every_key_of_a_unit_is_among_those_that_are_read_back():
    units = read_scenario(EVERYTHING).scenario.units
    blank = Unit(id="")
    assert [key for key in schema.UNIT.values if all(getattr(u, key) == getattr(blank, key) for u in units)] == []


def test_our_own_export_changes_nothing_in_its_scenario():
    view = view_as(read_scenario(EVERYTHING).scenario, None)
    sheet = Sheet(split_table(forces_as_csv(view).decode("utf-8-sig"))[0])
    added = TableImport.of_sheet(view, {"": sheet}, "").outcome.added
    assert (added.units, added.updated, len(added.rows_there)) == ([], {}, len(view.units))


def test_an_earlier_releases_export_still_reads(forces):
    table = "Name,Kind,Size,Type (as written),Map: jump line\na,Cavalry,9,Lt Cav,\nb,“Grenadiers”,9,,\n"
    a, b, c = forces(table + "c,Paratroops,9,,5 6 80 3\n")[0].units
    assert (a.kind, a.details, b.kind, b.symbol) == ("cavalry", {"Type (as written)": "Lt Cav"}, "Grenadiers", None)
    assert (c.jump.start, c.arrives) == ((5, 6), 3)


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


@pytest.mark.parametrize(
    ("headings", "cells", "wanted"),
    [
        ("Strength", "3 guns", (3, "guns", None, {})),
        ("Men", "1 gun", (1, "guns", None, {})),
        ("Strength", "2 tanks", (2, "tanks", None, {})),
        ("Efectivos", "4 vehículos", (4, "vehicles", None, {})),
        ("Strength", "6 war elephants", (6, "war elephants", None, {})),
        ("Strength", "120 men", (120, "men", None, {})),
        ("Strength", "3 (guns)", (3, "guns", None, {})),
        ("Strength", "600 (4 bases)", (600, "men", 4, {})),
        ("Strength", "4 stands", (None, "men", 4, {})),
        ("Strength", "8 guns (120 men)", (8, "guns", None, {"Strength (as written)": "8 guns (120 men)"})),
        ("Strength", "c. 3 guns", (3, "guns", None, {"Strength (as written)": "c. 3 guns"})),
        ("Strength", "500ish?", (500, "men", None, {"Strength (as written)": "500ish?"})),
        ("Strength", "500 or so", (500, "men", None, {"Strength (as written)": "500 or so"})),
        ("Strength", "400 all ranks", (400, "men", None, {"Strength (as written)": "400 all ranks"})),
        ("Guns", "6", (6, "guns", None, {})),
        ("Guns", "6.0", (6, "guns", None, {})),
        ("Men,Vehicles", ",6", (6, "vehicles", None, {})),
        ("Men,Guns,No. of tanks", "0,0,5", (5, "tanks", None, {"Guns": "0"})),
        ("Men,Guns", "120,6", (120, "men", None, {"Guns": "6"})),
        ("Size,Counted in,Peanas", "4,camels,2", (4, "camels", 2, {})),
        ("Size,Counted in", "4 guns,vehicles", (4, "vehicles", None, {"Size (as written)": "4 guns"})),
        ("Bases", "3", (None, "men", 3, {})),
    ],
)
def test_a_unit_is_counted_as_its_row_counts_it(forces, headings, cells, wanted):
    (unit,) = forces(f"Name,{headings}\na,{cells}\n")[0].units
    assert (unit.size, unit.counted_in, unit.stands, unit.details) == wanted


def test_units_suit_the_scale_unless_their_rows_say(forces):
    table = "Name,Type,Symbol,Men,Shown as\na,Line,,8,\nb,Line,Marines,8,Figures\nc,,Supply,,\n"
    skirmish, battle = (forces(table, into=f"board: {{width: 90, height: 90, scale: {n}}}")[0] for n in (100, 2500))
    assert [(unit.size, unit.shown_as) for unit in skirmish.units] == [(8, None), (8, "figures"), (10, None)]
    assert [(unit.size, unit.shown_as) for unit in battle.units] == [(8, "symbol"), (8, "figures"), (600, "symbol")]
    assert [(u.kind, u.symbol) for u in battle.units] == [("Line", "infantry"), ("Line", "marines"), ("supply", None)]


@pytest.mark.parametrize(
    ("row", "wanted"),
    [
        ("Fallschirmjäger,120,,", (True, 4, None)),
        ("Paras,120,6,", (True, 6, None)),
        ("Paras,120,,On the ground", (False, None, None)),
        ("Parachute engineers,30,,", (True, None, None)),
        ("Glider,28,,", (True, None, "glider")),
        ("Glider,120,,On the ground", (False, None, None)),
        ("Glider mortars,60,3,", (True, 3, GLIDER_EACH)),
        ("Skytroops,90,,", (True, 3, None)),
        ("Paratroops*,12,,", (False, None, None)),
    ],
)
def test_who_starts_in_the_air(forces, row, wanted):
    matches = ("--match-kind", "Skytroops=paratroops", "--match-kind", "Paratroops=infantry")
    (unit,) = forces(f"Name,Type,Men,Stands,Starts\na,{row}\n", *matches)[0].units
    assert (unit.jumps, unit.stands, unit.drop) == wanted


def test_an_arrival_may_be_dice(forces):
    army, _said = forces("Name,Men,Turn\na,5,1d6+2\nb,5,D6\nc,5,Turn 1d3+1\nd,5,Turn 3\n")
    assert [(unit.due, latest_turn(unit.arrives)) for unit in army.units] == [(3, 8), (1, 6), (2, 4), (3, 3)]


def test_a_row_that_makes_no_unit_can_be_skipped(forces):
    army, said = forces("Name,Men,Shown as,x,y\na,600,Figures,5,5\nb,5,,,\n", "--skip-bad-rows")
    assert ([unit.name for unit in army.units], "units.csv:2: warning" in said) == (["b"], True)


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


@pytest.mark.parametrize(
    ("word", "men", "guns", "symbol"),
    [
        ("Foot 9-pdr", 120, "", "artillery"),
        ("Horse 4-pdr", "", 4, "horse_artillery"),
        ("12 lb", 90, "", "artillery"),
        ("88mm", 90, "", "artillery"),
        ("Foot", "", 6, "artillery"),
        ("Horse", "", 6, "horse_artillery"),
        ("", "", 6, "artillery"),
        ("Foot", 600, 2, "infantry"),
        ("Infantry", "", 6, "infantry"),
        ("28mm Foot", 24, "", "infantry"),
        ("81mm mortar", "", 4, "mortar"),
        ("6-pdr AT", "", 4, "anti_tank"),
        *((word, 900, "", "infantry") for word in ("Ligne", "Línea", "Linie")),
    ],
)
def test_a_calibre_or_a_count_of_guns_makes_artillery(forces, word, men, guns, symbol):
    army, _said = forces(f"Unit,Type,Men,Guns\nFirst,Infantry,500,\nSecond,{word},{men},{guns}\n")
    assert army.units[-1].symbol_name == symbol


@pytest.mark.parametrize(
    ("cells", "commanders", "own"),
    [
        (("Hill", "", "Fane", ""), ["Hill", "Fane"], [None] * 4),
        (("Hill", "Hill", "Fane", "Fane"), ["Hill", "Fane"], [None] * 4),
        (("Hill", "Ross", "Fane", "Pack"), ["", ""], ["Hill", "Ross", "Fane", "Pack"]),
    ],
)
def test_a_commander_for_each_brigade_is_the_brigades(forces, cells, commanders, own):
    table = "Brigade,Commander,Unit,Men\n1st,{},A,500\n,{},B,500\n2nd,{},C,500\n,{},D,500\n"
    army, _said = forces(table.format(*cells))
    assert [each.commander or "" for each in army.divisions] == commanders
    assert [unit.details.get("Commander") for unit in army.units] == own


def test_an_own_commander_and_an_own_word_for_guns_read_back_from_the_export(forces):
    before, _said = forces(
        "Brigade,Own column: Commander,Unit,Type,Size\n1st,Hill,A,“Swiss”,3 guns\n,,B,Infantry,500\n"
    )
    after, _said = forces(forces_as_csv(view_as(before, None)).decode("utf-8-sig"))
    assert (after.units[0].details["Commander"], after.units[0].symbol) == ("Hill", None)
