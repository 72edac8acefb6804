"""Lines and posts as points that a tape can find."""

import math
import random
import re

import pytest

from jumpline.model.entities import JumpLine
from jumpline.model.geometry import ahead, bearing
from jumpline.model.tape import line_text, point_text, short_key, short_line_text
from samples import view

METRIC = view("board: {width: 180, height: 120}").board
INCHES = view("board: {width: 2743.2, height: 1828.8, scale: 1500, table_unit: in}").board
MAT = view("board: {width: 180, height: 120, grid: hex_flat, cell: 10}").board


def place(x, y, unit="cm"):
    return f"{x} {unit} from the west edge, {y} {unit} from the north edge"


@pytest.mark.parametrize(
    ("start", "heading", "words", "short"),
    [
        ((150, 100), 0, f"{place(150, 100)}; fly towards the point {place(150, 70)}", "(150, 100) towards (150, 70)"),
        (
            (177, 50),
            90,
            f"{place(177, 50)}; fly straight away from the point {place(157, 50)}",
            "(177, 50) away from (157, 50)",
        ),
        (
            (-8, 50),
            90,
            "off the table, 8 cm before the point on the west edge, 50 cm from the north edge; "
            f"fly towards the point {place(22, 50)}",
            "8 cm before (0, 50) towards (22, 50)",
        ),
        (
            (185, 50),
            90,
            f"off the table, 5 cm past the point {place(180, 50)}; fly straight away from the point {place(160, 50)}",
            "5 cm past (180, 50) away from (160, 50)",
        ),
    ],
)
def test_a_line_is_two_points_on_the_table(start, heading, words, short):
    line = JumpLine(start=start, heading=heading)
    assert line_text(METRIC, line, 30) == f"Start {words}."
    assert short_line_text(METRIC, line, 30) == short


def test_a_line_that_misses_the_table_is_measured_beyond_its_edge():
    assert line_text(METRIC, JumpLine(start=(20, -6), heading=90), 30).count("6 cm beyond the north edge") == 2
    assert short_line_text(METRIC, JumpLine(start=(20, -6), heading=90), 30) == "(20, -6) towards (50, -6)"


@pytest.mark.parametrize(("board", "length"), [(METRIC, 30), (METRIC, 5), (INCHES, 60)])
def test_a_ruler_laid_over_the_two_points_gives_the_line(board, length):
    rolls, metres = random.Random(1), 1 / board.on_table(1)
    mark = metres / (2 if board.table_unit == "in" else 1)
    for _line in range(500):
        start = rolls.uniform(0.1, 0.9) * board.width, rolls.uniform(0.1, 0.9) * board.height
        line = JumpLine(start=start, heading=rolls.randrange(360))
        text = short_line_text(board, line, length)
        x, y, to_x, to_y = (float(each) * metres for each in re.findall(r"[\d.]+", text))
        heading = bearing((x, y), (to_x, to_y)) + 180 * ("away" in text)
        assert board.holds((to_x, to_y))
        assert math.dist((x, y), start) < 0.71 * mark
        assert math.dist(ahead((0, 0), heading, 1), ahead((0, 0), line.heading, 1)) < math.radians(2), text


def test_an_aim_point_is_one_point_in_the_tables_unit():
    line = JumpLine(start=(2628.9, 438.15), heading=186)
    assert line_text(INCHES, line, 0) == f"Aim {place(69, 11.5, 'in')}."
    assert short_line_text(INCHES, line, 0) == "(69, 11.5)"
    assert short_key(INCHES) == "(10, 20) is 10 in from the west edge and 20 in from the north edge."


def test_on_a_mat_each_point_has_its_cell():
    assert point_text(MAT, (6, 5)) == f"in hex A1, {place(6, 5)}"
    assert short_line_text(MAT, JumpLine(start=(6, 5), heading=180), 30) == "A1 (6, 5) towards A4 (6, 35)"
