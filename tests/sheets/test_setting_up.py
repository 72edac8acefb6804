"""The set-up plan and its list: a table is laid from the printed words alone, and compared with the scenario."""

import itertools
import random
import re
from dataclasses import replace

import pytest
import shapely
from PySide6.QtCore import QRectF
from shapely import affinity

from jumpline.model.board import cell_name
from jumpline.model.prose import plain_text
from jumpline.model.view import PUBLIC
from jumpline.sheets.blocks import Drawing, Note, Table
from jumpline.sheets.pack.plan_drawing import draw_plan
from jumpline.sheets.pack.setting_up import plan_and_pieces
from jumpline.sheets.pictures import render_marks
from jumpline.sheets.tables import remark_indent
from reading_sheets import drawings_in, sentences_in
from samples import view

PLACE = r"\(([\d.]+), ([\d.]+)\)"
HEXES = "board: {width: 180, height: 120, grid: hex_flat}\n"


def rows_of(seen):
    """Each row's number, piece, size, place and remark."""
    table = next(block for block in plan_and_pieces(seen) if isinstance(block, Table))
    return [[plain_text(each).replace("\u00a0", " ") for each in (*row.cells, row.remark)] for row in table.rows]


def told(seen):
    return " ".join(sentences_in(plan_and_pieces(seen))).replace("\u00a0", " ")


def joined(points):
    return " ".join(f"{x:.3f},{y:.3f}" for x, y in points)


def area(kind, polygon, more=""):
    return f"{{type: {kind}, outline: '{joined(polygon.exterior.coords[:-1])}', {more}}}"


def box(kind, x, y, width, height, more=""):
    return area(kind, shapely.box(x, y, x + width, y + height), more)


def terrain(*shapes):
    return f"terrain: [{', '.join(shapes)}]\n"


def places_in(text):
    return [(float(x), float(y)) for x, y in re.findall(PLACE, text)]


def laid_by_tape(size, where, remark, table):
    """What a reader with a tape makes of a row, in the table's measure."""
    figures = [float(each) for each in re.findall(r"[\d.]+", size)]
    places = places_in(where)
    if len(places) == 2:
        return shapely.LineString([places[0], *places_in(remark), places[1]])
    if "Outline" in remark:
        outline, *gaps = map(places_in, remark.split("Gap"))
        return shapely.Polygon(outline, gaps).boundary
    if not figures:
        return shapely.Point(places[0])
    across, down = figures[0], figures[-1]
    along = [float(each) for each in re.findall(r"At ([\d.]+) on", where)]
    x, y = places[0] if places else along * 2 or (table[0] / 2, table[1] / 2)
    x = across / 2 if "west" in where else table[0] - across / 2 if "east" in where else x
    y = down / 2 if "north" in where else table[1] - down / 2 if "south" in where else y
    unit = shapely.Point(0, 0).buffer(0.5) if re.search("oval|round", size) else shapely.box(-0.5, -0.5, 0.5, 0.5)
    turn = float(angle[1]) - 90 if (angle := re.search(r"at (\d+)°", where)) else 0
    return affinity.translate(affinity.rotate(affinity.scale(unit, across, down), turn), x, y).boundary


def random_map(seed, scale, unit):
    """A table of 180 × 120 cm with named things of every form, some of them over its edges."""
    dice, metres = random.Random(seed), scale / 100

    def anywhere():
        return dice.uniform(2, 178) * metres, dice.uniform(2, 118) * metres

    shapes = []
    for n in range(24):
        blob = shapely.MultiPoint([(dice.uniform(-0.5, 0.5), dice.uniform(-0.5, 0.5)) for _ in range(9)]).convex_hull
        form = (shapely.box(-0.5, -0.5, 0.5, 0.5), shapely.Point(0, 0).buffer(0.5, quad_segs=6), blob)[n % 3]
        form = affinity.scale(form, dice.uniform(8, 50) * metres, dice.uniform(8, 30) * metres, origin=(0, 0))
        form = affinity.translate(affinity.rotate(form, dice.choice((0, dice.uniform(0, 180)))), *anywhere())
        shapes.append(area(dice.choice(("woods", "hill", "building", "crops")), form, f"name: n{n}"))
    for n in range(24, 30):
        path = joined(sorted(anywhere() for _ in range(dice.randint(2, 5))))
        kind = dice.choice(("road", "river", "hedge"))
        shapes.append(f"{{type: {kind}, name: n{n}, path: '{path}', width: {3 * metres}, smooth: {n % 2 == 0}}}")
    return view(
        f"board: {{width: {180 * metres}, height: {120 * metres}, scale: {scale}, cell: {10 * metres},"
        f" table_unit: {unit}}}\n{terrain(*shapes)}"
        f"symbols: [{{kind: gun_pit, name: n30, at: {list(anywhere())}}}]\n"
        f"objectives: [{{id: a, name: n31, at: {list(anywhere())}}}]"
    )


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(("scale", "unit"), [(100, "cm"), (100, "in"), (1500, "cm"), (1500, "in")])
def test_a_table_laid_from_the_list_alone_is_within_two_centimetres_of_the_scenario(seed, scale, unit):
    seen = random_map(seed, scale, unit)
    board, laid = seen.board, {}
    table, to_metres = (board.on_table(board.width), board.on_table(board.height)), 1 / board.on_table(1)
    for _number, piece, size, where, remark in rows_of(seen):
        form = affinity.scale(laid_by_tape(size, where, remark, table), to_metres, to_metres, origin=(0, 0))
        laid.setdefault(piece.split(": ")[1], []).append(form)
    edges = shapely.box(0, 0, board.width, board.height)
    true = {each.name: shapely.Point(each.at) for each in (*seen.symbols, *seen.objectives)}
    for shape in seen.terrain:
        true[shape.name] = shapely.LineString(shape.course) & edges if shape.path else (shape.geometry & edges).boundary
    assert laid.keys() == true.keys()
    for name, forms in laid.items():
        assert board.table_mm(shapely.hausdorff_distance(shapely.union_all(forms), true[name], 0.1)) < 21, name


def hexes_in(text, board):
    """The cells that a text names, with its runs written out."""
    cells = {cell_name(cell): cell for cell in itertools.product(range(board.columns), range(board.rows))}
    found = []
    for first, last in re.findall(r"\b([A-Z]\d+)(?:–([A-Z]\d+))?", text):
        ends = zip(cells[first], cells[last or first], strict=True)
        found += itertools.product(*(range(a, b + 1) if a <= b else range(a, b - 1, -1) for a, b in ends))
    return found


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("grid", ["hex_flat", "hex_pointy"])
def test_a_mat_laid_from_the_list_alone_has_the_scenarios_hexes(seed, grid):
    dice, head = random.Random(seed), HEXES.replace("hex_flat", grid)
    board = view(head).board
    wood, road = [(8, 6)], [(9, 5)]
    for _step in range(4):
        wood += dice.sample(board.cells.neighbours(wood[-1]), 2)
        road.append(dice.choice([each for each in board.cells.neighbours(road[-1]) if each not in road]))
    ground = board.cells.area_of(set(wood))
    holes = f"holes: {[joined(each.coords[:-1]) for each in ground.interiors]}"
    path = joined(map(board.centre_of, road))
    seen = view(head + terrain(area("woods", ground, holes), f"{{type: road, path: '{path}', width: 2}}"))
    (*_, size, where, remark), (*_, way, through) = rows_of(seen)
    assert (size, sorted(hexes_in(remark or where, board))) == (f"{len(set(wood))} hexes", sorted(set(wood)))
    assert hexes_in(through or way, board) == road
    assert "tape" not in remark + through
    assert "(10, 20)" not in told(seen)


@pytest.mark.parametrize("smooth", [False, True])
def test_on_a_mat_a_stream_is_placed_by_hexsides_and_what_is_off_the_grid_by_tape_too(smooth):
    corners = view(HEXES).board.cells.outlines([(2, 2)])[0]
    stream = f"{{type: stream, path: '{joined(corners[:4])}', width: 1, smooth: {smooth}}}"
    seen = view(HEXES + terrain(stream, box("building", 40, 8, 4, 3)))
    (*_, remark), house = rows_of(seen)
    inner, outer = sorted((hexes_in(bank, seen.board) for bank in remark.split("from")), key=len)
    assert inner == [(2, 2)]
    middles = (corners[:3] + corners[1:4]) / 2
    assert outer == [seen.board.cell_at(tuple(2 * each - seen.board.centre_of((2, 2)))) for each in middles]
    assert house[1:] == ["Building", "4 × 3", "E1", "By tape: (42, 10)."]
    assert "(10, 20) is 10 from the west edge and 20 from the north edge" in told(seen)


FARM = terrain(
    "{type: bridge, path: '90,10 90,30', width: 4}",
    "{type: road, name: High Street, path: '-10,100 90,100 200,45', width: 4}",
    box("minefield", 60, 10, 5, 5, "secret: true, side: red"),
    box("woods", 171, 10, 50, 6),
    box("marsh", 300, 10, 5, 5),
    box("hill", 20, 50, 10, 10),
    box("hill", 10, 40, 40, 30),
    box("sea", -5, -5, 200, 10),
    box("open", 30, 1, 3, 3, "name: Islet"),
    box("woods", 0, 110, 20, 10),
    "{type: building, outline: '110,60 118,66 115,70 107,64'}",
) + (
    "sides: [{id: blue}, {id: red}]\nsymbols: [{kind: gun_pit, at: [5, 25], angle: 45}, {kind: tree, at: [-9, 9]}]\n"
    "objectives: [{id: a, name: Mill, at: [150, 90], radius: 6}]\nunits: [{id: u, name: Guards, side: red, at: [9, 9]}]"
)


def test_the_list_is_in_the_order_of_laying_and_the_total_counts_what_is_on_the_table():
    assert rows_of(view(FARM)) == [
        ["1", "Hill, level 1", "40 × 30", "(30, 55)", ""],
        ["2", "Hill, level 2", "10 × 10", "(25, 55)", ""],
        ["3", "Woods", "9 × 6", "At 13 on the east edge", ""],
        ["4", "Woods", "20 × 10", "At the south and west edges", ""],
        ["5", "Sea or lake", "180 × 5", "Along the north edge", ""],
        ["6", "Open ground: Islet", "3 × 3", "(32, 3)", ""],
        ["7", "Road: High Street", "191 × 4", "(0, 100) to (180, 55)", "By way of (90, 100)."],
        ["8", "Bridge", "20 × 4", "(90, 10) to (90, 30)", ""],
        ["9", "Building", "10 × 5", "(113, 65), at 125°", ""],
        ["10", "Gun pit", "", "(5, 25), facing 45°", ""],
        ["11", "Objective: Mill", "radius 6", "(150, 90)", ""],
        ["12", "Minefield (secret)", "5 × 5", "(63, 13)", "Keep it off the table until it is revealed."],
    ]
    assert told(view(FARM, "blue")).endswith(
        "Terrain needed: Hill, 2 pieces; Woods, 2 pieces; Open ground, 1 piece; Sea or lake, 1 piece;"
        " Road, 191 cm; Bridge, 1 piece; Building, 1 piece;"
        " Gun pit, 1 piece."
    )
    note, drawing, *_rest = plan_and_pieces(view(FARM))
    assert (type(note), type(drawing), drawing.size, drawing.place) == (Note, Drawing, "wide", "bottom")
    assert not list(plan_and_pieces(view("objectives: [{id: a, at: [5, 5]}]")))


@pytest.mark.parametrize("reader", ["blue", PUBLIC])
def test_a_secret_leaves_no_trace_in_anothers_plan_and_changes_no_number(reader):
    seen, bare = view(FARM, reader), view(re.sub(r"\{type: minefield[^}]*\}, ", "", FARM), reader)
    assert rows_of(seen) == rows_of(bare) == rows_of(view(FARM))[:-1]
    assert told(seen) == told(bare)
    assert [each[1:] for each in plan_of(seen).texts] == [each[1:] for each in plan_of(bare).texts]


def plan_of(seen, room=(180, 120)):
    (plan,) = drawings_in(plan_and_pieces(seen), room)
    return plan


def numbers_on(plan):
    return [each for each in plan.texts if each.mark.face == "bold" and each.mark.text.isdigit()]


def town(count, size=1.5, board=""):
    dice = random.Random(count)
    houses = (box("building", dice.uniform(0, 170), dice.uniform(0, 14), size, size) for _ in range(count))
    return view(board + terrain(*houses))


@pytest.mark.parametrize("room", [(85, 60), (190, 260)])
@pytest.mark.parametrize(
    "make",
    [
        lambda: random_map(0, 1500, "in"),
        lambda: replace(view(HEXES + FARM), style="line"),
        lambda: town(200, 4, "board: {width: 180, height: 24}\n"),
    ],
)
def test_every_number_is_on_the_plan_once_legible_and_clear_of_the_others(make, room):
    seen = make()
    plan = plan_of(seen, room)
    numbers = numbers_on(plan)
    assert [each.mark.text for each in numbers] == [row[0] for row in rows_of(seen)]
    assert min(each.mark.size for each in numbers) > 2
    frames = [each for each in plan.shapes if each.mark.width == 0.18][-len(numbers) :]
    boxes = [shapely.box(each.x, each.y, each.x + each.width, each.y + each.height) for each in frames]
    assert all(each.contains(shapely.Point(at.x, at.y)) for each, at in zip(boxes, numbers, strict=True))
    assert shapely.union_all(boxes).area == pytest.approx(sum(each.area for each in boxes))


def test_the_rulers_measure_the_table_and_each_number_is_on_its_piece_or_has_a_line_to_it():
    seen = view(FARM)
    plan = plan_of(seen)
    (frame,) = (each for each in plan.shapes if each.mark.width == 0.3 and each.width > 100)
    scale = frame.width / 180

    def on_table(x, y):
        return shapely.Point((x - frame.x) / scale, (y - frame.y) / scale)

    figures = [each for each in plan.texts if each.mark.face == "sans" and each.mark.text.isdigit()]
    above = {int(each.mark.text): on_table(each.x, each.y).x for each in figures if each.y < frame.y}
    beside = {int(each.mark.text): on_table(each.x, each.y).y for each in figures if each.x < frame.x}
    assert above == pytest.approx({n: n for n in range(0, 181, 10)})
    assert beside == pytest.approx({n: n for n in range(0, 121, 10)})
    assert {"Set-up plan", "180 × 120 cm"} < set(plan.words)
    assert "Guards" not in plan.words
    at = {each.mark.text: on_table(each.x, each.y) for each in numbers_on(plan)}
    _bridge, road, mines, _wood, _marsh, top, hill, *_others = (shape.geometry for shape in seen.terrain)
    assert (hill - top).contains(at["1"])
    assert top.contains(at["2"])
    assert road.contains(at["7"])
    assert 0 < mines.distance(at["12"]) < 5
    assert any(mines.contains(on_table(*dot.centre)) for dot in plan.sized(0.72, 0.72))


def test_a_towns_houses_are_grouped_and_all_are_counted():
    seen = town(1500)
    rows = rows_of(seen)
    assert len(rows) <= 70
    assert sum(int(row[1].partition(", ")[2].removesuffix(" pieces") or 1) for row in rows) == 1500
    assert "Neighbours in a dashed ring share a number" in told(seen)
    rings = [each for each in plan_of(seen).shapes if each.mark.dashes == (3, 3)]
    assert len(rings) == sum("pieces" in row[1] for row in rows)
    assert "Building, 1500 pieces" in told(seen)


def test_a_ring_a_gap_a_sliver_and_a_road_that_leaves_and_returns_are_each_told_plainly():
    shapes = terrain(
        "{type: woods, outline: '100,10 140,10 140,50 100,50', holes: ['110,20 130,20 130,40']}",
        "{type: wall, path: '10,10 30,10 30,30 10,30 10,10', width: 0.03}",
        "{type: road, path: '50,100 50,130 70,130 70,110', width: 2}",
        "{type: track, path: '0,-1 180,-1', width: 8}",
    )
    assert [row[1:] for row in rows_of(view(shapes))] == [
        [
            "Woods",
            "40 × 40",
            "(120, 30)",
            "Outline: (100, 10), (140, 10), (140, 50), (100, 50). Gap: (110, 20), (130, 20), (130, 40).",
        ],
        ["Road", "20 × 2", "(50, 100) to (50, 120)", ""],
        ["Road", "10 × 2", "(70, 120) to (70, 110)", ""],
        ["Track", "180 × 3", "Along the north edge", ""],
        ["Wall", "80 × 0.1", "(10, 10) and back", "By way of (30, 10), (30, 30), (10, 30)."],
    ]


def test_what_is_past_the_limit_is_said_to_have_no_number():
    seen = view(terrain(*(f"{{type: hedge, path: '{n / 2},0 {n / 2},{10 + n / 4}', width: 0.4}}" for n in range(230))))
    rows = rows_of(seen)
    assert (len(rows), rows[0][3]) == (200, "(15, 0) to (15, 18)")
    assert "30 smaller pieces are on the plan and in the total, but have no number." in told(seen)


STREAM = "{type: stream, path: '90,0 90,120', width: 2}"
ROAD = "{type: road, path: '0,60 180,60', width: 3}"


def test_a_bridge_that_the_map_draws_by_itself_is_listed_and_counted_once():
    seen = view(terrain(STREAM, ROAD))
    (bridge,) = (row for row in rows_of(seen) if row[1] == "Bridge")
    assert shapely.LineString(places_in(bridge[3])).contains(shapely.Point(90, 60))
    assert "Bridge, 1 piece" in told(seen)
    assert "Bridge, 1 piece" in told(view(terrain(STREAM, ROAD, "{type: bridge, path: '86,60 94,60', width: 4}")))
    assert "Bridge" not in told(view(terrain(STREAM, ROAD, "{type: ford, path: '86,60 94,60', width: 4}")))
    assert rows_of(view(terrain(STREAM, ROAD.replace("}", ", secret: true}"))))[-1][1] == "Bridge (secret)"


def test_what_lies_under_an_objective_shows_on_the_plan(qapp):
    def middle(text):
        marks, (width, height) = draw_plan(view(text), [], "", (189, 131))
        assert (width, height) == pytest.approx((189, 131))  # so a metre is a millimetre
        return render_marks(marks, QRectF(96, 69, 1, 1), 8, "#ffffff")

    ford = terrain(STREAM, "{type: ford, path: '86,60 94,60', width: 4}")
    assert middle(f"{ford}objectives: [{{id: a, at: [90, 60]}}]") == middle(ford) != middle(terrain(STREAM))


def test_a_rows_second_line_begins_under_the_pieces_name(qapp):
    table = next(block for block in plan_and_pieces(view(terrain(ROAD))) if isinstance(block, Table))
    assert remark_indent(table.rows[0], [7, 30, 20, 20], 9) == 7


def test_an_owners_piece_of_any_form_is_laid_by_its_middle_and_angle():
    cross = affinity.rotate(shapely.box(40, 40, 62, 46) | shapely.box(52, 37, 58, 49), 30)
    blocks = plan_and_pieces(view("format: 3\n" + terrain(area("building", cross, "piece: church"))))
    (row,) = [block for block in blocks if isinstance(block, Table)][-1].rows
    *_named, size, where, remark = (plain_text(each).replace("\u00a0", " ") for each in (*row.cells, row.remark))
    assert (size, where, remark) == ("22 × 12", "(51, 43), at 120°", "")
    assert "Outline" in rows_of(view(terrain(area("building", cross))))[0][4]
