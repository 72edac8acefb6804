"""Working in the table's own measure."""

import pytest

from driver import SHIFT
from jumpline.model.board import Board
from jumpline.model.measures import parse_length, round_length

INCHES = """board: {width: 182.88, height: 121.92, cell: 30.48, table_unit: in}
terrain: [{type: road, path: "10,60 170,60", width: 4.93776}]
"""


@pytest.mark.parametrize(
    ("text", "metres"), [("6in", 15.24), ('6 "', 15.24), ("2ft", 60.96), ("1,5cm", 1.5), ("30 M", 30), ("2", 2)]
)
def test_a_length_is_read_in_any_unit(text, metres):
    assert parse_length(text, 100) == metres


@pytest.mark.parametrize("text", ["6 furlongs", "in", "", "1..2m"])
def test_what_is_no_length_is_refused_by_name(text):
    with pytest.raises(ValueError, match="is not a"):
        parse_length(text, 100)


def test_an_inch_tables_steps_are_round_inches_and_feet():
    board = Board(width=182.88, height=121.92, table_unit="in")
    assert [board.on_table(round_length(board, least)) for least in (1, 4.7, 9, 20, 40)] == pytest.approx(
        [0.5, 2, 6, 12, 24]
    )


def test_fields_and_snapping_are_in_inches_on_an_inch_table(app):
    app.open(INCHES)
    app.click((90, 60))
    assert app.control("Width (in)").text() == "1.94"
    for typed, metres in (("3", 7.62), ("1ft", 30.48), ("5m", 5)):
        app.type("Width (in)", typed)
        assert app.scenario.terrain[0].width == metres
    app.keys("Esc")
    app.push("Objective")
    app.click((50, 20))
    assert [value / 1.27 for value in app.scenario.objectives[0].at] == pytest.approx([39, 16])


@pytest.mark.parametrize(("answer", "ratio"), [("Change the distances", 2), ("Keep the distances", 1)])
def test_changing_the_scale_asks_what_to_keep(app, answer, ratio):
    app.open(INCHES)
    app.answering(lambda: app.type("Scale 1:", "200"), answer)
    board, (road,) = app.scenario.board, app.scenario.terrain
    assert (board.scale, board.width, road.path[1]) == (200, 182.88 * ratio, (170 * ratio, 60 * ratio))


def test_shift_clicking_a_line_of_battalions_selects_them_all(app):
    units = ", ".join(f"{{id: u{n}, at: [{50 + 5.2 * n}, 60]}}" for n in range(8))
    app.open(f"board: {{width: 180, height: 120}}\nunits: [{units}]")
    for unit in app.scenario.units:
        app.click(unit.at, SHIFT)
    assert len(app.document.selection) == 8
