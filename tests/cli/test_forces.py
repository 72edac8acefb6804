"""`forces`, and the forces that `export` writes."""

import csv
import io
import zipfile

import openpyxl
import pytest
import xlsxwriter

from jumpline.formats.reading import read_file, read_scenario
from jumpline.model.entities import Unit
from jumpline.model.formations import branches, detail_total, formations_above
from jumpline.rules.march.moves import objective_of
from jumpline.session.views import view_as

EMPTY = "board: {width: 180, height: 120}\nsides: [{id: b, name: Blue}, {id: r, name: Red}]\n"
ARMY = """Side,Division,Brigade,Brigade commander,Unit,Type,Men,Weapons,Quality,Points,Notes
Blue,1st Division,1st Brigade,Colborne,Buffs,infantry,755,Musket,A,"1,200",Steady
Blue,1st Division,,,=Guns,artillery,120,6 pdr,+1,80,
Blue,2nd Division,1st Brigade,Hoghton,29th,infantry,507,Musket,B,90,
Red,V Corps,,,Lancers,cavalry,591,Lance,A,150,-2 in woods
"""


@pytest.fixture
def bring_in(cli, tmp_path):
    def run(table, *options, name="units.csv", into=EMPTY):
        path, out = tmp_path / name, tmp_path / "out.yaml"
        (tmp_path / "into.yaml").write_text(into, "utf-8")
        path.write_bytes(table.encode() if isinstance(table, str) else table)
        out.unlink(missing_ok=True)
        result = cli("forces", path, "--into", tmp_path / "into.yaml", "-o", out, *options)
        return read_file(out).scenario if out.exists() else result.err

    return run


def workbook(sheets, merged=()):
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"strings_to_formulas": False}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for cells, text in merged:
                sheet.merge_range(cells, text)
            for n, row in rows.items() if isinstance(rows, dict) else enumerate(rows):
                sheet.write_row(n, 0, row)
    return file.getvalue()


def test_formations_nest_and_own_columns_are_kept(bring_in):
    army = bring_in(ARMY)
    tree = [
        ("  " * each.depth + each.thing.title, sum(unit.strength for unit in each.units))
        for each in branches(army, "b")
    ]
    assert tree == [
        ("1st Division", 875),
        ("  =Guns", 120),
        ("  1st Brigade", 755),
        ("    Buffs", 755),
        ("2nd Division", 507),
        ("  1st Brigade", 507),
        ("    29th", 507),
    ]
    assert [(each.level, each.commander) for each in formations_above(army, army.units[2].division)] == [
        ("Brigade", "Hoghton"),
        ("Division", ""),
    ]
    assert army.units[0].details == {"Weapons": "Musket", "Quality": "A", "Points": "1,200", "Notes": "Steady"}
    assert (detail_total(army.units, "Points"), detail_total(army.units, "Quality")) == (1520, None)


@pytest.mark.parametrize("language", ["en", "es"])
@pytest.mark.parametrize("ending", ["csv", "xlsx"])
def test_what_is_written_reads_back_and_is_no_formula(bring_in, cli, tmp_path, ending, language):
    army, table = bring_in(ARMY.replace("Brigade,Brigade c", "Formation: Gruppe,Gruppe c")), tmp_path / f"back.{ending}"
    cli("--lang", language, "export", tmp_path / "out.yaml", "-o", table)
    if ending == "csv":
        cells = [cell for row in csv.reader(io.StringIO(table.read_text("utf-8-sig"))) for cell in row]
        assert {"'=Guns", "'+1", "'-2 in woods"} <= set(cells)
    else:
        cells = [cell for row in openpyxl.load_workbook(table).active for cell in row]
        assert [cell.data_type for cell in cells if cell.value == "=Guns"] == ["s"]
    again = bring_in(table.read_bytes(), name=table.name)
    assert (set(again.units), set(again.divisions)) == (set(army.units), set(army.divisions))


def test_a_sheet_is_chosen_and_merged_cells_fill_down(bring_in):
    rows = [["Brigade", "Name", "Men", "MP"], ["Guards", "1st", 1200, 7.125], [None, "2nd", 80, 6]]
    book = workbook({"Blue": rows, "Red": rows}, [("A2:A3", "Guards")])
    assert "--sheet: Blue, Red" in bring_in(book, name="army.xlsx")
    army = bring_in(book, "--sheet", "Red", "--join", "r", name="army.xlsx")
    assert [(u.side, u.division, u.strength, u.mp) for u in army.units] == [
        ("r", "guards", 1200, 7.125),
        ("r", "guards", 80, 6),
    ]


@pytest.mark.parametrize(
    ("table", "said"),
    [
        ("name,func\nA,I\nB,A\n", "“func”"),
        ("name,size\nA,4\nB,many\n", "units.csv:3: error: size: “many”"),
        ('<?xml version="1.0"?>\n<roster name="Patrol">\n</roster>', "XML"),
        (b"PK\x03\x04 and then nothing", "damaged"),
        (workbook({"Far": {0: ["Name"], 1_000_000: [*[None] * 9000, "x"]}}), "too large"),
    ],
    ids=["unclear", "bad cell", "xml", "damaged", "far corner"],
)
def test_what_cannot_be_read_is_named(bring_in, table, said):
    assert said in bring_in(table)


def test_columns_are_guessed_from_their_values(bring_in):
    army = bring_in(
        "name,force_id,nation,bayonets,cav_type\n1st,7,North,600,0\n2nd,8,North,550,0\nGuards,9,South,400,0\n"
    )
    assert [(unit.side, unit.kind, unit.strength) for unit in army.units][1:] == [
        ("north", "infantry", 550),
        ("south", "infantry", 400),
    ]
    army = bring_in("Who,Name,func\nRed,A,I\nBlue,B,C\n", "--column", "func=kind")
    assert [(unit.side, unit.kind) for unit in army.units] == [("r", "infantry"), ("b", "cavalry")]


TREE = (
    EMPTY
    + """objectives: [{id: hill, at: [5, 5]}, {id: mill, at: [9, 9]}]
divisions:
  - {id: corps, side: b, objective: hill}
  - {id: division, side: b, parent: corps, objective: mill}
  - {id: brigade, side: b, parent: division}
public_details: [Weapons]
units: [{id: u, side: b, size: 5, division: brigade, roster: [Sgt Bell], details: {Weapons: Rifles, Morale: Shaky}}]
"""
)


def test_the_lowest_formation_with_an_objective_gives_it():
    for text, wanted in ((TREE, "mill"), (TREE.replace(", objective: mill", ""), "hill")):
        army = read_scenario(text).scenario
        assert objective_of(army, army.units[0]).id == wanted


def test_the_enemy_sees_only_public_columns():
    seen = view_as(read_scenario(TREE).scenario, "r").find(Unit, "u")
    assert (seen.details, seen.roster) == ({"Weapons": "Rifles"}, ())


def test_a_circle_of_formations_is_an_error(cli, tmp_path):
    (path := tmp_path / "circle.yaml").write_text(TREE.replace("id: corps,", "id: corps, parent: brigade,"), "utf-8")
    assert "circle.yaml:5: error: corps: A formation cannot be part of itself." in cli("check", path).err


def test_an_old_files_own_keys_do_not_stop_it(cli, tmp_path):
    own = "divisions: [{id: d, parent: I Corps}]\npack: {mules: 3}\n"
    own += "units: [{id: u, side: b, size: 5, entry: by road, details: Tired, roster: 3}]"
    (path := tmp_path / "old.yaml").write_text(f"format: 1\n{EMPTY}{own}", "utf-8")
    assert cli("export", path, "-o", tmp_path / "copy.yaml").status == 0
    assert own in (tmp_path / "copy.yaml").read_text("utf-8")


def test_a_fault_is_located_in_an_old_file_with_its_own_list_of_entries(cli, tmp_path):
    text = f"{EMPTY}entries: [{{by: road}}]\nunits: [{{id: u, side: b, size: 5, zone: moon}}]"
    (path := tmp_path / "old.yaml").write_text(text, "utf-8")
    assert "old.yaml:4: error" in cli("check", path).err


def test_an_ods_files_merged_cells_fill_down_and_a_known_formation_gains_its_commander(bring_in):
    def row(*cells):
        texts = (
            f'<table:table-cell office:value-type="string"{span}><text:p>{text}</text:p></table:table-cell>'
            if text
            else "<table:covered-table-cell/>"
            for text, span in cells
        )
        return f"<table:table-row>{''.join(texts)}</table:table-row>"

    plain, down = "", ' table:number-rows-spanned="2"'
    rows = row(*((text, plain) for text in ("Side", "Brigade", "Brigade commander", "Name")))
    rows += row(("Red", down), ("Guards", down), ("Pire", down), ("First", plain)) + row(
        *[("", plain)] * 3, ("Second", plain)
    )
    spaces = " ".join(
        f'xmlns:{each}="urn:oasis:names:tc:opendocument:xmlns:{each}:1.0"' for each in ("office", "table", "text")
    )
    sheet = f'<office:body><office:spreadsheet><table:table table:name="A">{rows}</table:table></office:spreadsheet>'
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml", f"<office:document-content {spaces}>{sheet}</office:body></office:document-content>"
        )
    army = bring_in(file.getvalue(), name="army.ods", into=EMPTY + "divisions: [{id: g, name: Guards, side: r}]")
    assert [(unit.side, unit.division) for unit in army.units] == [("r", "g")] * 2
    assert [(each.commander, each.level) for each in army.divisions] == [("Pire", "Brigade")]


@pytest.mark.parametrize(
    ("name", "option", "scenario_encoding", "is_unused"),
    [
        ("units.csv", ("--sheet", "Units"), "utf-8", True),
        ("units.csv", ("--encoding", "cp1250"), "utf-8", False),
        ("units.xlsx", ("--sheet", "Units"), "utf-8", False),
        ("units.xlsx", ("--encoding", "cp1250"), "utf-8", True),
        ("units.xlsx", ("--encoding", "cp1250"), "cp1250", False),
    ],
)
def test_an_option_that_does_not_apply_is_warned_of(cli, tmp_path, name, option, scenario_encoding, is_unused):
    (tmp_path / "units.csv").write_bytes(b"Name,Men\nAble,10\n")
    (tmp_path / "units.xlsx").write_bytes(workbook({"Units": [["Name", "Men"], ["Able", 10]]}))
    (tmp_path / "into.yaml").write_text(f"{EMPTY}# Přerov\n", scenario_encoding)
    result = cli("forces", tmp_path / name, "--into", tmp_path / "into.yaml", "-o", "out.yaml", "--json", *option)
    assert (result.json["units"], f"{option[0]} was not used" in result.err) == (["able"], is_unused)


def test_a_presentation_given_as_a_table_is_called_one(cli, tmp_path):
    (tmp_path / "a.yaml").write_text("board: {width: 90, height: 90}", "utf-8")
    with zipfile.ZipFile(tmp_path / "talk.pptx", "w") as packed:
        packed.writestr("ppt/presentation.xml", "<p/>")
    result = cli("forces", "talk.pptx", "--into", "a.yaml", "-o", "b.yaml")
    assert (result.status, "This is a presentation." in result.err) == (1, True)
