"""What the players are told to do with each man who lands."""

from jumpline.model.game import UnitInPlay
from jumpline.rules.jump.messages import landing_place_text, placing_text, tape_lines
from jumpline.rules.jump.resolution import resolve
from samples import view

# The line starts in the west half, but its middle is in the east. The wind blows south.
FIELD = """
board: {{width: 100, height: 60, {board}}}
wind: {{towards: 180, force: 1}}
terrain: [{{type: sea, outline: "60,20 80,20 80,30 60,30"}}]
sides: [{{id: blue}}, {{id: red}}]
units:
  - {{id: able, side: blue, kind: paratroops, size: 4, jump: {{start: [44.4, {y}], heading: 90}}}}
  - {{id: picket, side: red, figures: [[57, 33.2]]}}
"""


def landed(*dice, board="", y=25, captured=()):
    now = view(FIELD.format(board=board, y=y))
    return now, resolve(now, [(now.units[0], UnitInPlay(id="able", dice=dice, captured=captured))])


def test_a_whole_squad_is_measured_from_the_edges_nearest_the_middle_of_its_line():
    now, men = landed((1, 1, 1), (2, 9, 1), (9, 8, 1), (9, 2, 1))
    assert [placing_text(now, man) for man in men] == [
        "Put him 55 cm from the east edge, 25 cm from the north edge.",
        "Put him 53 cm from the east edge, 34 cm from the north edge.",
        "Take off his captor, 43 cm from the east edge, 33 cm from the north edge.",
        "Keep him off the table.",
    ]
    assert [tape_lines(now, man) for man in men[1:]] == [
        ["Put him", "53 cm from the east edge", "34 cm from the north edge"],
        ["Take off his captor", "43 cm from the east edge", "33 cm from the north edge"],
        ["Keep him off the table"],
    ]
    assert landing_place_text(now, men[3]) == "35 cm from the east edge, 27 cm from the north edge"


def test_a_captor_who_is_only_on_the_real_table_is_looked_for_where_the_man_fell():
    now, (man,) = landed((1, 1, 1), captured=(1,))
    assert tape_lines(now, man) == [
        "Take off his captor, roughly",
        "55 cm from the east edge",
        "25 cm from the north edge",
    ]


def test_a_stray_came_down_beyond_the_edge():
    now, (man,) = landed((1, 9, 1), y=55)
    assert tape_lines(now, man) == ["Keep him off the table"]
    assert landing_place_text(now, man) == "55 cm from the east edge, 4 cm beyond the south edge"


def test_the_hex_of_a_mat_is_named_and_an_inch_table_has_half_inches():
    now, (man,) = landed((1, 1, 1), board="grid: hex_flat, table_unit: in")
    assert tape_lines(now, man) == ["Put him in hex E3", "21.5 in from the east edge", "10 in from the north edge"]
    assert placing_text(now, man) == "Put him in hex E3, 21.5 in from the east edge, 10 in from the north edge."
