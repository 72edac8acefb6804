"""Reading and writing a collection of terrain."""

import random
from dataclasses import replace
from pathlib import Path

import openpyxl
import pytest

from jumpline.editing.collection_edits import replaced_by, with_piece, with_pieces_of, without_piece
from jumpline.formats.collection import STARTER_NAMES, read_collection, starter_collection
from jumpline.formats.collection_words import type_in_name
from jumpline.formats.collection_writing import write_collection
from jumpline.formats.reading import read_file
from jumpline.i18n import speaking
from jumpline.model import limits
from jumpline.model.collection import Collection, Piece
from jumpline.problems import InputError

BOXES = Path(__file__).parent.parent / "collections"
PIECES = (
    Piece(id="cottage", name="Cottage", type="building", size=(8.5, 6), count=4),
    Piece(id="woods", type="woods", size=(30, 20), shape="round", count=3),
    Piece(id="road", type="road", length=300, width=6),
    Piece(id="hedge", type="hedge", section=15, width=1.5, count=12),
)
CLUB = """# Ask Ann for the key.
name: The club's boxes
measured_in: cm
pieces:
  - {id: cottage, name: Cottage, type: building, size: [8.5, 6], count: 4}  # top shelf
  - {id: woods, type: Bosques, size: 30 x 20, shape: round, count: 3, painted by: Bob}
  # Felt
  - {id: road, type: road, length: 300, width: 6}
  - {id: hedge, type: hedge, section: 15, width: 1.5, count: 12}
"""


@pytest.fixture
def read(tmp_path):
    def read(text, name="box.csv", encoding="utf-8", **options):
        path, doubts = tmp_path / name, []
        path.write_text(text, encoding)
        return read_collection(path, doubts.append, **options), [(each.line, each.message) for each in doubts]

    return read


def test_yaml_is_read_and_an_unknown_key_is_reported_at_its_line(read):
    collection, doubts = read(CLUB, "club.yaml")
    assert collection == Collection(name="The club's boxes", pieces=PIECES)
    assert doubts == [(6, "“painted by” is not a known key. It is kept, but has no effect.")]


@pytest.mark.parametrize(
    "text",
    [
        "id,name,type,size,shape,length,section,width,count,measured_in\ncottage,Cottage,building,8.5x6,,,,,4,cm\n"
        'woods,,woods,"[30, 20]",round,,,,3,cm\nroad,,road,,,300,,6,,cm\nhedge,,hedge,,,,15,1.5,12,cm\n',
        "Mis cajas\n\nNombre;Tipo;Tamaño;Forma;Largo;Tramo (mm);Ancho en cm;Cantidad\nCottage;Casas;8,5 × 6 cm;;;;;4\n"
        ";bosque;300 por 200 mm;Ovalada;;;;3\n;Carretera;-;;3 m;;6;\n;Setos;;;;150;1½;12,0\n",
    ],
)
def test_a_table_in_either_language_gives_the_same_pieces(read, text):
    collection, doubts = read(text, encoding="utf-16")
    assert (collection.pieces, collection.measured_in, doubts) == (PIECES, "cm", [])


def test_a_table_is_in_inches_if_it_says_so_and_a_guessed_unit_is_reported(read):
    collection, doubts = read('Type\tLength\tWidth"\nroad\t6 ft\t2 1/2\nbarn\t6in\t3\n')
    assert (collection.measured_in, doubts) == ("in", [])
    assert [(each.length, each.width, each.size) for each in collection.pieces] == [
        (72, 2.5, None),
        (None, None, (6, 3)),
    ]
    collection, doubts = read("Name,Width,Depth\nHill,12,8\nHill,6,4\n", measured_in="in")
    assert [(each.id, each.type, each.size) for each in collection.pieces] == [
        ("hill", "hill", (12, 8)),
        ("hill-2", "hill", (6, 4)),
    ]
    assert collection.measured_in == "in" and "taken to be in inches" in doubts[0][1]


@pytest.mark.parametrize(
    ("sheet", "expected"),
    [
        (
            "boxes",
            "6 building rectangle 3x2, 3 building rectangle 4x3, 1 building rectangle 6x3, 2 building rectangle 5x3, "
            "2 woods round 12x8, 4 woods round 6x4, 1 hill round 18x12, 2 hill round 12x8, 3 hill round 7x5, "
            "12 hedge section 6x0.5, 8 wall section 4x0.5, 8 road section 12x2, 6 road section 6x2, "
            "4 river section 12x3, 4 river outline 6x3, 1 bridge rectangle 6x3",
        ),
        (
            "inventory",
            "1 ruin rectangle 8x4.5, 2 hill round 12x9, 1 bridge rectangle 6x3, 10 road section 12x2.5, "
            "20 fence section 4x0.25, 1 pond round 5x4, 3 ploughed rectangle 10x6",
        ),
        (
            "metric",
            "1 building round 7x7, 4 woods round 25x15, 16 wall section 10x1.5, 1 stream length 120x4, "
            "8 railway section 20x3.5, 2 track length 40x5, 10 hedge section 15x2.5",
        ),
        (
            "cajas",
            "3 ruin rectangle 10x7.5, 2 woods round 30x20, 1 bridge rectangle 15x8, 6 river section 30x8, "
            "4 track section 30x4, 12 wall section 10x1.5, 2 minefield rectangle 12x6, 1 hill round 40x25",
        ),
    ],
)
def test_a_clubs_own_sheet_is_read_as_it_was_meant(sheet, expected):
    def told(piece):
        along, across = (round(side, 2) for side in piece.sides)
        return f"{piece.count} {piece.type} {piece.form} {along:g}x{across:g}"

    pieces = read_collection(BOXES / "sheets" / f"{sheet}.csv").pieces
    assert ", ".join(map(told, pieces)) == expected and all(piece.name for piece in pieces)


def test_a_name_gives_the_type_of_the_thing_itself_and_each_guess_is_told(read):
    names = {"Hill farm": "building", "Bridge (wood)": "bridge", "Ruined wall": "wall", "House, ruined": "ruin"}
    assert {name: type_in_name(name) for name in names} == names
    _collection, doubts = read("Item,Qty,Length (in),Shape\nOld hedge,12,6\n")
    assert doubts == [(2, "Guessed for “Old hedge”: Hedge; Straight sections; 0.5 in wide.")]


def test_a_sheet_with_the_files_own_keys_gives_what_the_file_gives(read):
    sheet, _doubts = read("id,name,type,size,count,length,width\na,,woods,30x20,3\nb,Low,hedge,,12,15,1\nc,,wall,9x2\n")
    file, _doubts = read(
        "pieces: [{id: a, type: woods, size: [30, 20], count: 3}, "
        "{id: b, name: Low, type: hedge, count: 12, length: 15, width: 1}, {id: c, type: wall, size: [9, 2]}]",
        "box.yaml",
    )
    assert sheet.pieces == file.pieces


def test_a_namesake_is_replaced_or_kept():
    mine, theirs = Collection(pieces=PIECES), Collection(pieces=(replace(PIECES[0], count=9),))
    assert replaced_by(mine, theirs) == {"cottage": PIECES[0]}
    assert with_pieces_of(mine, theirs, replacing=False).pieces == (
        *PIECES,
        replace(PIECES[0], id="cottage-2", count=9),
    )


def test_whatever_a_table_holds_besides_pieces_is_reported(read):
    text = "Name,Type,Size (cm),Count,Shelf\nBuildings\nMill,bilding,8x6,2,A\nTotal,,,2\n"
    collection, doubts = read(text)
    assert [each.type for each in collection.pieces] == ["bilding"]
    assert [line for line, _message in doubts] == [2, 4, 1, 3]
    assert "Shelf" in doubts[2][1] and "Did you mean “building”?" in doubts[3][1]


def test_a_workbooks_sheets_are_all_read_by_the_numbers_that_they_hold(tmp_path):
    book = openpyxl.Workbook()
    for title, rows in {
        "Houses": [
            ["Name", "Type", "Size (cm)", "Count"],
            ["Cottage", "building", "8.5x6", 4],
            ["Lent", "hill", "9x9"],
        ],
        "Roads": [["Type", "Length (cm)", "Width (cm)"], ["road", 1200, 6.25]],
        "Members": [["Ann", "Bob"]],
    }.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book["Roads"]["B2"].number_format = book["Roads"]["C2"].number_format = "#,##0"
    book["Houses"].row_dimensions[3].hidden = True
    book.save(tmp_path / "box.xlsx")
    doubts = []
    pieces = read_collection(tmp_path / "box.xlsx", doubts.append).pieces
    assert pieces == (PIECES[0], Piece(id="road", type="road", length=1200, width=6.25))
    assert [each.message for each in doubts] == [
        "On the sheet “Houses”: This row is hidden, and was not read.",
        "These sheets list no pieces, and were not read: Members.",
    ]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("{id: a, type: woods}", "needs a “size”"),
        ("{id: a, type: road, length: 30}", "needs a “width”"),
        ("{id: a, type: road, length: 30, section: 3, width: 2}", "both “length” and “section”"),
        ("{id: a, type: woods, size: [3, -1]}", "too small"),
        ("{id: a, type: woods, size: [3, 1], count: 1.5}", "not a whole number"),
        ("{id: a, type: woods, size: [3, 1], count: 1e9}", "The most is 100000"),
        ('{id: a, type: woods, outline: "0,0 4,4 4,0 0,4"}', "crosses itself"),
        ("{id: b, type: woods, size: [3, 1]}", "already used on line 2"),
        ("b;woods;8x6x4x2", "Size: “8x6x4x2” is not a size"),
        ("b;woods;8x6 yards", "not a length"),
        ("b;woods;1.200x6", "could mean 1200 or 1.2"),
        ("Thing;;8x6", "needs a type. Put a word such as house"),
    ],
)
def test_a_fault_is_named_with_its_file_and_line(read, row, cause):
    name = "box.yaml" if row[0] == "{" else "box.csv"
    start = "pieces:\n- {id: b, type: hill, size: [1, 1]}\n- " if row[0] == "{" else "Name;Type;Size\na;hill;1x1\n"
    with pytest.raises(InputError) as error:
        read(start + row, name)
    (problem,) = (each for each in error.value.problems if each.severity == "error")
    assert (Path(problem.file).name, problem.line) == (name, 3) and cause in problem.message


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.yaml", "board: {width: 1, height: 1}", "This is a scenario"),
        ("a.yaml", "hello", "has no “pieces”"),
        ("a.yaml", "pieces: [a, b, c]", "at most 2 kinds"),
        ("a.csv", "type,size\n" + "hill,1x1\n" * 3, "at most 2 kinds"),
        ("a.csv", "a,b\n1,2", "needs a column headed Name or Type, and one headed Size"),
        ("a.csv", "type,size,count,qty\nhill,1x1,1,2", "“count” and “qty” mean the same"),
    ],
)
def test_what_is_not_a_collection_is_refused(read, monkeypatch, name, text, cause):
    monkeypatch.setattr(limits, "KINDS_OF_PIECE", 2)
    with pytest.raises(InputError, match=cause):
        read(text, name)


def test_a_collection_that_is_opened_as_a_scenario_is_called_one():
    with pytest.raises(InputError, match="Open it from the Pieces page"):
        read_file(BOXES / "small-box.yaml")


def test_a_damaged_file_is_read_or_refused_but_never_crashes(read):
    dice, outcomes = random.Random(1), set()
    table = (
        'Name;Type;Size (in);Length;Width;Outline;Count\nA;hill;8x6;;;;2\nB;road;;3 ft;1½\nC;hill;;;;"0,0 4,0 0,3"\n'
    )
    for name, text in [("a.yaml", CLUB), ("a.csv", table)] * 50:
        at = dice.randrange(len(text))
        slip = dice.choice(["", "0", "-", ";", "\n", "[", "x", '"', ": ", "1e400", ",", "/"])
        try:
            outcomes.add(bool(read(text[:at] + slip + text[at + dice.randrange(4) :], name)[0].pieces))
        except InputError:
            outcomes.add(None)
    assert outcomes >= {True, None}


def test_a_change_keeps_a_shared_files_comments_and_leaves_no_copy(tmp_path):
    path = tmp_path / "club.yaml"
    path.write_bytes(CLUB.replace("\n", "\r\n").encode())
    changed = with_piece(without_piece(read_collection(path), "hedge"), replace(PIECES[0], count=5))
    changed = with_piece(changed, Piece(id="", name="Río: ancho", type="river", length=90, width=8))
    assert write_collection(path, changed, path) is None
    expected = CLUB.replace("count: 4", "count: 5").splitlines()[:-1]
    expected.append('  - {id: rio-ancho, name: "Río: ancho", type: river, length: 90, width: 8}')
    assert path.read_bytes().decode() == "\r\n".join(expected) + "\r\n"
    assert [each.name for each in tmp_path.iterdir()] == ["club.yaml"]


def test_a_file_that_must_be_laid_out_afresh_is_kept(tmp_path):
    path = tmp_path / "club.yaml"
    path.write_text("pieces:\n- {id: a, type: hill, size: &s [9, 9]}\n- {id: b, type: hill, size: *s}\n")
    changed = with_piece(read_collection(path), Piece(id="a", type="hill", size=(8, 9)))
    assert "club.yaml.bak" in write_collection(path, changed, path).message
    assert read_collection(path) == changed


@pytest.mark.parametrize("box", ["small-box.yaml", "large-box.yaml"])
def test_a_collection_is_written_emptied_and_filled_again(tmp_path, box):
    collection, path = read_collection(BOXES / box, pytest.fail), tmp_path / "copy.yaml"
    for each, source in ((collection, None), (replace(collection, pieces=()), path), (collection, path)):
        assert write_collection(path, each, source) is None
        assert read_collection(path) == each


def test_pieces_are_added_in_the_collections_measure_and_a_list_brought_in_twice_is_not_doubled():
    theirs = (Piece(id="road", type="road", length=100, width=2), Piece(id="woods", type="orchard", size=(10, 5)))
    both = with_pieces_of(Collection(pieces=PIECES), Collection(measured_in="in", pieces=theirs))
    assert list(both.by_id) == ["cottage", "woods", "road", "hedge", "woods-2"]
    assert (both.by_id["road"].length, both.by_id["woods-2"].size) == (254, (25.4, 12.7))
    assert with_pieces_of(both, Collection(measured_in="in", pieces=theirs)) == both


def test_the_starter_is_named_in_the_users_language():
    english = starter_collection()
    assert {english.name, *(piece.name for piece in english.pieces)} - {""} == set(STARTER_NAMES)
    with speaking("es"):
        spanish = starter_collection()
        assert (spanish.by_id["church"].title, spanish.by_id["river"].title) == ("Iglesia", "Río")


@pytest.mark.parametrize(("under", "size"), [("-,,(mm),-", (8, 6)), ("-,,-,", (80, 60))])
def test_a_row_of_units_or_dashes_under_the_headings_is_no_piece(tmp_path, under, size):
    path = tmp_path / "list.csv"
    path.write_text(f"Box,Name,Size,Count\n{under}\n2.0,Cottage,80x60,3\n")
    (piece,) = read_collection(path).pieces
    assert (piece.name, piece.size, piece.count) == ("Cottage (box 2)", size, 3)


def test_thousands_may_be_parted_by_a_space(tmp_path):
    path = tmp_path / "list.csv"
    path.write_text("Name;Total length (mm);Width (mm)\nStream;1 200;40\n")
    assert read_collection(path).pieces[0].length == 120
