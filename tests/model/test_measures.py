"""The one style of a place and of a length."""

import pytest

from jumpline.model.board import Board
from jumpline.model.measures import from_edges, length, way_in

TABLE = Board(width=100, height=60)
INCHES = Board(width=182.88, height=121.92, table_unit="in")
MAT = Board(width=100, height=60, grid="hex_flat")


def test_edges_are_not_named_by_the_compass_once_the_north_arrow_is_turned():
    said = [from_edges(Board(width=100, height=60, north=north), (90, 5)) for north in (None, 305)]
    assert said == [
        "10 cm from the east edge, 5 cm from the north edge",
        "10 cm from the right edge, 5 cm from the top edge",
    ]


@pytest.mark.parametrize(
    ("board", "point", "corner", "said"),
    [
        (TABLE, (41.6, 28.5), None, "42 cm from the west edge, 29 cm from the north edge"),
        (TABLE, (90, 55), None, "10 cm from the east edge, 5 cm from the south edge"),
        (TABLE, (90, 55), (0, 0), "90 cm from the west edge, 55 cm from the north edge"),
        (TABLE, (10, 5), (99, 0), "90 cm from the east edge, 5 cm from the north edge"),
        (TABLE, (0.3, 20), None, "on the west edge, 20 cm from the north edge"),
        (TABLE, (-12, 60), None, "12 cm beyond the west edge, on the south edge"),
        (TABLE, (112, -0.3), (0, 60), "12 cm beyond the east edge, 0.3 cm beyond the north edge"),
        (
            Board(width=3600, height=2400, scale=2500),
            (510, 90),
            None,
            "20 cm from the west edge, 4 cm from the north edge",
        ),
        (INCHES, (26.2, 31), None, "10.5 in from the west edge, 12 in from the north edge"),
        (MAT, (23, 15), None, "in hex C2, 23 cm from the west edge, 15 cm from the north edge"),
        (MAT, (-3, 15), None, "3 cm beyond the west edge, 15 cm from the north edge"),
    ],
)
def test_a_place_is_what_a_tape_finds_from_two_named_edges(board, point, corner, said):
    assert from_edges(board, point, corner) == said


@pytest.mark.parametrize(
    ("board", "metres", "said"),
    [
        (TABLE, 31.4, "31 cm"),
        (TABLE, 12.5, "13 cm"),
        (TABLE, 4.4, "4.5 cm"),
        (TABLE, 0.27, "0.3 cm"),
        (TABLE, 0.02, "0.02 cm"),
        (TABLE, 0, "0 cm"),
        (INCHES, 31.4, "12.5 in"),
        (INCHES, 5, "2 in"),
        (INCHES, 3.2, "1.25 in"),
    ],
)
def test_a_length_is_rounded_for_a_tape_but_a_short_one_never_to_nothing(board, metres, said):
    assert length(board, metres) == said


def test_a_length_that_a_rule_lays_down_is_not_rounded():
    assert length(TABLE, 12.25, exact=True) == "12.25 cm"
    assert length(INCHES, 5, exact=True) == "2 in", "but 1.97 is more than a tape can use"


def test_a_way_onto_the_table_names_its_edge_first():
    assert way_in(TABLE, (30, 60)) == "at the south edge, 30 cm from the west edge"
    assert way_in(TABLE, (100, 20)) == "at the east edge, 20 cm from the north edge"
    assert way_in(MAT, (0, 15)) == "at the west edge, in hex A2, 15 cm from the north edge"
    assert way_in(TABLE, (3, 20)) == "3 cm from the west edge, 20 cm from the north edge"
