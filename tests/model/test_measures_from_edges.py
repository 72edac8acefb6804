from jumpline.model.board import Board
from jumpline.model.measures import from_edges


def test_edges_are_not_named_by_the_compass_once_the_north_arrow_is_turned():
    said = [from_edges(Board(width=100, height=60, north=north), (90, 5)) for north in (None, 305)]
    assert said == [
        "10 cm from the east edge and 5 cm from the north edge",
        "10 cm from the right edge and 5 cm from the top edge",
    ]
