"""A club's own spreadsheet is read as it stands."""

from pathlib import Path

import pytest

from jumpline.formats.collection import read_collection
from jumpline.formats.collection_columns import Preview
from jumpline.model.board import Board
from jumpline.model.placings import own_size

CLUB = Path(__file__).parent.parent / "collections" / "sheets" / "club.csv"


@pytest.fixture
def read(tmp_path):
    def read(text, preview=None):
        (tmp_path / "list.csv").write_text(text, "utf-8")
        return read_collection(tmp_path / "list.csv", preview=preview)

    return read


def told(piece):
    along, across = (round(side, 1) for side in piece.sides)
    return f"{piece.type} {piece.way.form if piece.way else piece.form} {along:g}x{across:g}"


def test_a_list_with_its_own_headings_is_read_whole():
    preview, doubts = Preview(), []
    club = read_collection(CLUB, doubts.append, preview=preview)
    assert (len(club.pieces), club.measured_in, preview.faults, doubts) == (18, "in", {}, [])
    assert [each.meaning for each in preview.columns.values()] == ["box", "name", "count", "size", "notes"]
    assert (club.by_id["cottages"].name, club.by_id["t-junction"].way.arm) == ("Cottages (box 5)", 2)
    assert (told(club.pieces[0]), club.pieces[0].count) == ("river section 12x3", 6)


@pytest.mark.parametrize(
    ("row", "expected"),
    [
        ("Barn;6 round", "building round 6x6"),
        ("Barn;12 dia", "building round 12x12"),
        ("Barn;Ø 15", "building round 15x15"),
        ("Casa;15 cm de diámetro", "building round 15x15"),
        ("Barn;8x6x4", "building rectangle 8x6"),
        ("Barn;4 high x 8 x 6", "building rectangle 8x6"),
        ("Barn;40mm", "building rectangle 4x4"),
        ("Wood;10 square", "woods rectangle 10x10"),
        ("Hill;approx. 6", "hill round 6x6"),
        ("Seto;30 cm de largo", "hedge section 30x1.5"),
        ("Wall;10 long, 2 wide", "wall section 10x2"),
        ("River;100x8;latex", "river section 100x8"),
        ("Road;30x5;felt, cut to length", "road length 30x5"),
        ("River bend;15x8;90 degrees", "river curve90 15x8"),
        ("Curva de río;15x8", "river curve45 15x8"),
        ("Road curve;15x15", "road curve90 19.6x5"),
        ("Cruce en T;15x10", "road tee 15x10"),
        ("River junction;20x8", "river tee 20x20"),
        ("Cruce de caminos;10", "track cross 10x10"),
        ("Corner shop;10x8", "building rectangle 10x8"),
    ],
)
def test_a_row_is_read_as_it_was_meant_and_keeps_its_size_when_turned(read, row, expected):
    collection = read(f"Qty;Name;Size (cm);Notes\n4;{row}")
    (piece,) = collection.pieces
    assert told(piece) == expected
    if piece.outline or piece.size:
        shape = collection.lay(piece, Board(width=180, height=120, scale=100), (50, 50), 37)
        assert own_size(shape.outline)[0] == pytest.approx(piece.sides, abs=0.01)


@pytest.mark.parametrize(
    ("text", "faulty"),
    [
        ("Barn,2,8x6\nHill,3,big\n", ["hill"]),
        ("Barn\nHill\n", ["barn", "hill"]),
        ("Name,Size,Qty,Count\nBarn,8x6,lots,2\nHill,9x9,1,1\n", ["barn"]),
        ("Id,Name,Size\nbarn,Barn,8x6\nbarn,Hill,9x9\n", []),
    ],
)
def test_a_preview_refuses_no_table_and_marks_only_the_bad_rows(read, text, faulty):
    preview = Preview()
    assert [each.type for each in read(text, preview).pieces] == ["building", "hill"]
    assert list(preview.faults) == faulty
