"""The key explains all that the map shows, and nothing else."""

import itertools

import pytest

from jumpline.drawing.key import key_entries, key_marks
from jumpline.drawing.marks import Group
from jumpline.drawing.signs import symbol_sign
from jumpline.drawing.style import COLOUR
from jumpline.drawing.unit_icons import ICONS
from jumpline.formats.reading import read_scenario
from jumpline.model.entities import UNIT_KINDS
from jumpline.model.entities.signs import SYMBOL_KINDS
from jumpline.session.views import view_as
from samples import BOARD

pytestmark = pytest.mark.usefixtures("qapp")
TERRAIN = """terrain:
  - {type: woods, outline: "-10,10 20,10 20,20"}
  - {type: river, path: "90,0 90,120", width: 8}
  - {type: marsh, outline: "190,10 220,10 220,20"}
"""
FORCES = """sides: [{id: b, name: Blue}, {id: r, name: Red, deployment: open}]
units:
  - {id: guns, side: r, kind: artillery, at: [9, 9], echelon: company}
  - {id: horse, side: b, kind: cavalry, at: [30, 9]}
  - {id: foot, side: b, figures: "50,9 52,9"}
  - {id: more, side: b, at: [70, 9]}
  - {id: unplaced, side: b, kind: armour, size: 3, echelon: brigade}
  - {id: stick, side: r, kind: paratroops, size: 5, secret: true, jump: {start: [9, 60], heading: 90}}
objectives: [{id: o, at: [90, 60]}]
"""


def entries_of(text, side=None, **options):
    return key_entries(view_as(read_scenario(BOARD + text).scenario, side), **options)


def key_of(text, side=None, **options):
    return [(entry.title, entry.detail) for entry in entries_of(text, side, **options)]


def test_it_rates_the_terrain_that_is_on_the_board():
    ratings = dict(key_of(TERRAIN))
    assert list(ratings) == ["Open ground", "Woods", "River"]
    assert ratings["Woods"] == "difficulty 2 · cover 5 · visibility 10"
    assert ratings["River"] == "deep water"


def test_ratings_that_the_author_hides_are_left_out():
    assert dict(key_of(TERRAIN + "pack: {hide_ratings: [difficulty, cover]}"))["Woods"] == "visibility 10"


def test_a_map_coloured_by_difficulty_has_the_grades_in_place_of_the_terrain():
    titles = [title for title, _detail in key_of(TERRAIN, by_difficulty=True)]
    assert titles == ["1 or less", "under 2", "2: wounds", "3 or more: wounds", "impassable", "deep water"]


def test_each_sides_pieces_are_listed_together_and_once():
    assert key_of(FORCES)[1:] == [
        ("Objective", ""),
        ("Infantry", "Blue"),
        ("One man", "Blue"),
        ("Cavalry", "Blue"),
        ("Paratroops", "Red"),
        ("Jump line", "Red"),
        ("Artillery", "Red"),
        ("Company", ""),
        ("Secret", "not on every player’s map"),
    ]


def test_a_sides_key_gives_no_secret_away():
    titles = {title for title, _detail in key_of(FORCES, "b")}
    assert "Artillery" in titles
    assert not titles & {"Paratroops", "Jump line", "Secret"}


def test_an_entry_of_several_lines_pushes_the_next_row_down():
    marks, height = key_marks(
        entries_of("terrain: [{type: hedge, path: '0,9 90,9', width: 2}]\n" + FORCES), 190, COLOUR
    )
    rows = [mark.bounds() for mark in marks if isinstance(mark, Group)]
    assert len(rows) == 11
    assert all(upper.bottom() < lower.top() + 4 for upper, lower in itertools.pairwise(rows))
    assert rows[-1].bottom() <= height


def test_every_kind_of_unit_and_of_symbol_has_a_sign_of_its_own():
    icons = [(ICONS[kind].path(15, 10), ICONS[kind].solid) for kind in UNIT_KINDS]
    symbols = [(symbol_sign(kind)[0].path, None) for kind in SYMBOL_KINDS]
    assert all(first != second for first, second in itertools.combinations([*icons, *symbols], 2))
