"""Which shapes count as somebody's pieces."""

from dataclasses import replace

import pytest

from jumpline.editing.fitting.fit import fit_terrain
from jumpline.model.board import Board
from jumpline.model.collection import Collection, Piece
from jumpline.model.geometry import Polyline
from jumpline.model.scenario import Scenario

BOARD = Board(width=180, height=120)
COTTAGE = Piece(id="cottage", type="building", size=(8, 6))
ROAD = Piece(id="road", type="road", length=300, width=6)
MINE = Collection(pieces=(COTTAGE, ROAD))


@pytest.mark.parametrize(
    ("change", "count"),
    [
        ({"size": (6.03, 8)}, 1),
        ({"size": (10, 7)}, 0),
        ({"size": (12, 4)}, 0),
        ({"shape": "round"}, 0),
    ],
)
def test_a_shape_counts_only_if_it_could_be_the_piece_and_is_otherwise_refitted(change, count):
    theirs = MINE.lay(replace(COTTAGE, **change), BOARD, (50, 50), 30)
    assert MINE.used_by([theirs], BOARD).get("cottage", 0) == count
    fitted = fit_terrain(Scenario(board=BOARD, terrain=(theirs,)), MINE)
    (shape,) = fitted.scenario.terrain
    assert (shape.type, shape.geometry.area, fitted.used) == ("building", pytest.approx(48, 0.01), {"cottage": 1})


@pytest.mark.parametrize(("drawn_as", "used"), [("ruin", {"cottage": 1}), ("woods", {})])
def test_a_shape_of_another_type_counts_only_if_the_piece_can_stand_in_for_it(drawn_as, used):
    shape = replace(MINE.lay(COTTAGE, BOARD, (50, 50)), type=drawn_as)
    assert MINE.used_by([shape], BOARD) == used


def test_a_length_counts_only_at_its_width():
    course = Polyline([(0, 50), (100, 50)])
    shapes = [MINE.lay_along(piece, BOARD, course) for piece in (ROAD, replace(ROAD, width=4))]
    assert MINE.used_by(shapes, BOARD) == {"road": 100}
