"""What it takes to lay a map on a table."""

import pytest

from jumpline.model.table_pieces import count_pieces
from samples import view


@pytest.mark.parametrize(
    ("shape", "count"),
    [
        ("{type: woods, outline: '10,10 90,10 90,90'}", 1),
        ("{type: woods, outline: '200,10 290,10 290,90'}", 0),
        ("{type: woods, outline: '10,9 10,-20 90,-20 90,9 80,9 80,-10 20,-10 20,9'}", 2),
        ("{type: road, path: '10,10 28,34', width: 3}", 1),
        ("{type: road, path: '10,10 41,10', width: 3}", 2),
        ("{type: road, path: '-50,10 230,10', width: 3}", 6),
        ("{type: road, path: '10,60 10,300', width: 3}", 2),
        ("{type: bridge, path: '10,10 80,10', width: 3}", 1),
    ],
)
def test_each_part_on_the_board_is_a_piece_and_strips_come_in_lengths_of_30_cm(shape, count):
    seen = view(f"terrain: [{shape}]")
    assert count_pieces(seen.terrain, seen.board) == count
