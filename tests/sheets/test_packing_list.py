"""The set-up plan of a map that is made of somebody's own pieces."""

import html
from dataclasses import replace

import docx
import pdfplumber
import pytest

from jumpline.cli.main import main
from jumpline.editing.fitting.fit import match_pieces
from jumpline.model.collection import Collection, Piece
from jumpline.model.geometry import Polyline
from jumpline.model.prose import plain_text
from jumpline.model.way_pieces import Way
from jumpline.sheets.blocks import Table
from jumpline.sheets.pack.plan_joints import joints
from jumpline.sheets.pack.setting_up import plan_and_pieces
from jumpline.ui.files.piece_words import size_text
from reading_sheets import sentences_in
from samples import view

COTTAGE = Piece(id="cottage", name="Cottage", type="building", size=(8, 6), count=4)
WOOD = Piece(id="wood", type="woods", size=(30, 20), shape="round")
ROAD = Piece(id="road", name="Felt road", type="road", length=300, width=6)
HEDGE = Piece(id="hedge", name="Bocage", type="hedge", section=15, width=1.5, count=40)
BOX = Collection(pieces=(COTTAGE, WOOD, ROAD, HEDGE))
TABLE = view("board: {width: 180, height: 120}")


def hedges(*places):
    return [BOX.lay(HEDGE, TABLE.board, (x, y), turn) for x, y, turn in places]


def said_of(seen):
    return " ".join(sentences_in(plan_and_pieces(seen))).replace("\u00a0", " ")


def tables_of(terrain, seen=TABLE):
    """The packing list's rows, and the numbered list's."""
    tables = [each for each in plan_and_pieces(seen.with_list("terrain", terrain)) if isinstance(each, Table)]
    return [
        [[plain_text(each).replace("\u00a0", " ") for each in (*row.cells, row.remark) if each] for row in table.rows]
        for table in tables[:2]
    ]


@pytest.mark.parametrize("scale", [100, 1500])
def test_it_says_how_many_of_each_piece_to_take_and_where_each_goes(scale):
    by = scale / 100
    seen = view(f"board: {{width: {180 * by}, height: {120 * by}, scale: {scale}}}")
    terrain = [
        BOX.lay(COTTAGE, seen.board, (50 * by, 50 * by), 7),
        BOX.lay(WOOD, seen.board, (120 * by, 30 * by), 33),
        replace(BOX.lay(COTTAGE, seen.board, (70 * by, 50 * by)), name="The inn"),
        BOX.lay_along(ROAD, seen.board, Polyline([(0, 60 * by), (180 * by, 60 * by)])),
        BOX.lay_along(ROAD, seen.board, Polyline([(90 * by, 60 * by), (90 * by, 120 * by)])),
    ]
    packing, placing = tables_of(terrain, seen)
    assert packing == [
        ["Woods", "30 × 20 oval", "1", "1"],
        ["Felt road", "6 wide", "240 cm", "2–3"],
        ["Cottage", "8 × 6", "2", "4–5"],
    ]
    assert placing[3:] == [
        ["4", "Cottage", "8 × 6", "(50, 50), at 95°"],
        ["5", "Cottage: The inn", "8 × 6", "(70, 50)"],
    ]


def test_sections_that_lie_end_to_end_share_a_number_up_to_a_gate():
    corner = hedges((42.5, 20, 0), (50, 27.5, 90), (12.5, 20, 180), (27.5, 20, 0))
    packing, placing = tables_of([*corner, *hedges((50, 50, 90))])
    assert packing == [["Bocage", "15 × 1.5", "5", "1–2"]]
    assert placing == [
        ["1", "Bocage, 4 pieces", "60 × 1.5", "(50, 35) to (5, 20)", "By way of (50, 20)."],
        ["2", "Bocage", "15 × 1.5", "(50, 43) to (50, 58)"],
    ]


def test_a_run_goes_straight_on_at_a_junction_and_may_close_on_itself():
    _packing, placing = tables_of(hedges((12.5, 20, 0), (20, 27.5, 90), (27.5, 20, 0)))
    assert [row[1:4:2] for row in placing] == [
        ["Bocage, 2 pieces", "(5, 20) to (35, 20)"],
        ["Bocage", "(20, 20) to (20, 35)"],
    ]
    _packing, (ring,) = tables_of(hedges((27.5, 20, 0), (35, 27.5, 90), (27.5, 35, 0), (20, 27.5, 90)))
    assert ring[1:4] == ["Bocage, 4 pieces", "60 × 1.5", "(20, 20) and back"]


def test_a_crowd_of_houses_that_share_numbers_is_still_counted_piece_by_piece():
    hut, shed = (Piece(id=id, name=id, type="building", size=(2, 1.5)) for id in ("Hut", "Shed"))
    terrain = [BOX.lay(hut if n % 3 else shed, TABLE.board, (10 + n % 10 * 3, 10 + n // 10 * 3)) for n in range(90)]
    packing, placing = tables_of(terrain)
    assert [row[:3] for row in packing] == [["Shed", "2 × 1.5", "30"], ["Hut", "2 × 1.5", "60"]]
    assert len(placing) < 40


MINED = """format: 3
board: {width: 180, height: 120}
sides: [{id: red, name: Red}, {id: blue, name: Blue}]
terrain:
- {type: building, outline: '10,10 18,10 18,16 10,16', piece: inn, piece_name: 'Inn <b>#*'}
- {type: hedge, path: '20,40 35,40', width: 1.5, piece: hedge, piece_name: Bocage}
- {type: hedge, path: '35,40 50,40', width: 1.5, piece: hedge, piece_name: Bocage, side: red, secret: true}
- {type: marsh, outline: '60,60 80,60 80,70 60,70', piece: trap, piece_name: Quicksand, side: red, secret: true}
- {type: crops, outline: '100,60 130,60 130,80 100,80'}
"""


def test_secret_pieces_are_counted_apart_and_what_names_no_piece_is_also_needed():
    seen = view(MINED)
    packing, _placing = tables_of(seen.terrain, seen)
    assert [(row[0], row[2]) for row in packing] == [
        ("Bocage", "1"),
        ("Inn <b>#*", "1"),
        ("Quicksand (secret)", "1"),
        ("Bocage (secret)", "1"),
    ]
    assert "Also needed: Crops, 1 piece (no. 1)." in said_of(seen)


def test_a_symbol_on_an_owned_building_needs_no_piece_of_its_own():
    symbols = "symbols: [{kind: church, at: [12, 12]}, {kind: windmill, at: [90, 9]}, {kind: wreck, at: [14, 12]}]"
    said = said_of(view(MINED + symbols))
    assert "Also needed: Crops, 1 piece (no. 1); Windmill, 1 piece (no. 4); Wreck, 1 piece (no. 5)." in said
    assert "Church" not in said


def test_a_length_that_is_also_needed_is_what_fitting_says_is_short():
    seen = view(MINED + "- {type: river, path: '150,0 150,25.2', width: 6}")
    (short,) = (each for each in match_pieces(seen, BOX).missing if each.type == "river")
    assert short.length == 26
    assert "River, 26 cm" in said_of(seen)


def test_what_has_no_piece_is_marked_and_numbered_only_among_the_owners_pieces():
    roads = "".join(f"- {{type: road, path: '{x},0 {x},30', width: 6}}\n" for x in (140, 160))
    seen = view(MINED + roads + "- {type: hill, outline: '10,90 40,90 40,110'}")
    titles = [row[1] for row in tables_of(seen.terrain, seen)[1]]
    assert [titles[0], *titles[3:5]] == ["Hill (no piece)", "Road (no piece: cloth or tape)", "Bocage"]
    assert "Road, 60 cm (no. 3 to 4)" in said_of(seen)
    drawn = [each for each in seen.terrain if not each.piece]
    assert tables_of(drawn, seen)[0][0][1] == "Hill"
    assert "(no." not in said_of(seen.with_list("terrain", drawn))


def test_each_joint_between_rigid_pieces_has_one_tick():
    straight = Piece(id="straight", type="road", section=20, width=6)
    cross = Piece(id="cross", type="road", outline=Way("cross", 10, 10, 6).outline())
    roads = [BOX.lay(piece, TABLE.board, (x, 80)) for piece, x in ((straight, 85), (cross, 100), (straight, 115))]
    felt = [BOX.lay_along(ROAD, TABLE.board, Polyline([(x, 100), (x + 30, 100)])) for x in (0, 30)]
    seen = TABLE.with_list("terrain", [*hedges((12.5, 20, 180), (27.5, 20, 0), (35, 27.5, 90)), *roads, *felt])
    assert [sorted(each.round(2).tolist()) for each in joints(seen)] == [
        [[20, 19.25], [20, 20.75]],
        [[34.62, 20.38], [35.38, 19.62]],
        [[95, 77], [95, 83]],
        [[105, 77], [105, 83]],
    ]
    assert "is a joint" in said_of(seen)
    assert "is a joint" not in said_of(TABLE.with_list("terrain", felt))


def test_a_figure_is_not_parted_from_its_word():
    run = [replace(each, piece_name="Bocage (box 4)") for each in hedges((12.5, 20, 0), (27.5, 20, 0))]
    seen = TABLE.with_list("terrain", run)
    packing, placing, *_rest = (each for each in plan_and_pieces(seen) if isinstance(each, Table))
    assert plain_text(packing.rows[0].cells[0]) == "Bocage (box\u00a04)"
    assert plain_text(placing.rows[0].cells[1]) == "Bocage (box\u00a04), 2\u00a0pieces"


def test_a_short_list_is_not_split_by_the_plan(tmp_path):
    huts = (f"- {{type: building, outline: '{x},90 {x},95 {x + 5},95', piece: h{x}}}\n" for x in range(9, 150, 9))
    source, target = tmp_path / "huts.yaml", tmp_path / "a.pdf"
    source.write_text(MINED + "".join(huts) + "notes: |\n" + "  Word\n\n" * 58, "utf-8")
    assert main(["export", str(source), "--sections", "notes,setup", "-o", str(target)]) == 0
    with pdfplumber.open(target) as pdf:
        assert sum(page.extract_text(use_text_flow=True).count("From the boxes") for page in pdf.pages) == 1


def test_the_heading_and_its_note_stay_with_the_plan(tmp_path):
    source, target = tmp_path / "long.yaml", tmp_path / "a.pdf"
    huts = (f"- {{type: building, outline: '{x},90 {x},95 {x + 5},95', piece: h{x}}}\n" for x in range(9, 150, 9))
    source.write_text(MINED + "".join(huts) + "notes: |\n" + "  Word\n\n" * 58, "utf-8")
    assert main(["export", str(source), "--sections", "notes,setup", "-o", str(target)]) == 0
    with pdfplumber.open(target) as pdf:
        pages = [page.extract_text(use_text_flow=True) for page in pdf.pages]
    assert ["Lay the pieces" in page for page in pages] == ["Set-up plan" in page for page in pages]


@pytest.mark.parametrize("output", ["a.pdf", "a.docx", "a.html"])
def test_every_kind_of_pack_has_the_list_but_none_of_the_enemys_secret_pieces(tmp_path, output):
    source, target = tmp_path / "mined.yaml", tmp_path / output
    source.write_text(MINED, "utf-8")
    assert main(["export", str(source), "--side", "blue", "-o", str(target)]) == 0
    if target.suffix == ".pdf":
        with pdfplumber.open(target) as pdf:
            said = " ".join(page.extract_text(use_text_flow=True) for page in pdf.pages)
    elif target.suffix == ".docx":
        said = " ".join(cell.text for table in docx.Document(target).tables for row in table.rows for cell in row.cells)
    else:
        said = html.unescape(target.read_text("utf-8"))
    assert "From the boxes" in said
    assert said.count("Inn <b>#*") == 2
    assert "Quicksand" not in said
    assert "Bocage, 2" not in said


@pytest.mark.parametrize(
    ("piece", "size"),
    [
        (Piece(id="bog", type="marsh", outline=Polyline([(0, 1), (7.5, 0), (9.5, 6), (2, 7)])), "8.8 × 6.2"),
        (Piece(id="curve", type="road", outline=Way("curve45", 15, 5).outline()), "15 × 5"),
        (Piece(id="hill", type="hill", size=(22.5, 15.5), shape="round"), "22.5 × 15.5"),
        (Piece(id="wall", type="wall", section=12.5, width=1.5), "12.5 × 1.5"),
    ],
)
def test_a_piece_has_one_size_everywhere(piece, size):
    (packed,), (placed,) = tables_of([BOX.lay(piece, TABLE.board, (50, 50), 20)])
    told = packed[1], placed[2], size_text(BOX, piece, TABLE.board).removesuffix(" cm")
    assert {each.removesuffix(" oval") for each in told} == {size}
