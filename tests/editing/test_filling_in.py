"""Filling in an open map: what stays, and how a made table's game joins it."""

from dataclasses import replace

import pytest
import shapely

from jumpline.editing.table_making import keeping
from jumpline.editing.table_making.claiming import claim_pieces
from jumpline.editing.table_making.filling import wish_on
from jumpline.editing.table_making.offers import TableWish, make_table
from jumpline.formats.collection import starter_collection
from jumpline.model.collection import Collection, Piece
from jumpline.problems import InputError
from jumpline.session.session import Session
from jumpline.session.terrain_commands import FillIn
from samples import scenario, view

VALLEY = view("""format: 3
board: {width: 180, height: 120}
terrain:
- {type: hill, outline: '10,10 60,10 60,50 10,50', piece: hill}
- {type: hill, outline: '20,20 40,20 40,40 20,40', piece: knoll}
- {type: river, path: '90,0 90,120', width: 8, piece: river}
- {type: road, path: '0,60 180,60', width: 6, piece: road}
- {type: bridge, path: '82,60 98,60', width: 7, piece: bridge}
- {type: building, outline: '120,40 128,40 128,46 120,46', piece: cottage, name: The inn}
- {type: woods, outline: '120,80 150,80 150,100 120,100'}
""")
HILL, KNOLL, RIVER, ROAD, BRIDGE, INN, WOOD = (each.uid for each in VALLEY.terrain)


def test_a_piece_is_kept_with_what_it_rests_on_and_let_go_with_what_rests_on_it():
    assert keeping.with_supports(VALLEY, {BRIDGE}) == {BRIDGE, RIVER, ROAD}
    assert keeping.with_supports(VALLEY, {KNOLL}) == {KNOLL, HILL}
    assert keeping.with_supports(VALLEY, {HILL, RIVER}) == {HILL, RIVER}
    assert keeping.with_burdens(VALLEY, {RIVER, HILL}) == {RIVER, BRIDGE, HILL, KNOLL}


def test_what_the_author_drew_named_or_locked_is_his_own():
    assert keeping.authors_own(VALLEY) == {INN, WOOD}
    assert keeping.authors_own(VALLEY, locked={KNOLL}) == {INN, WOOD, KNOLL, HILL}


def test_what_stands_on_the_map_keeps_its_ground_whether_that_is_a_piece_or_the_open():
    places = [(x, y) for x in (15, 45, 75, 105) for y in (15, 45, 75)]
    ours = view(f"""format: 3
board: {{width: 120, height: 90}}
terrain: [{{type: building, outline: '56,26 64,26 64,32 56,32', piece: cottage}}]
objectives: [{{id: house, at: [60, 29]}}]
symbols: [{{kind: gun_pit, at: [60, 60]}}]
units: [{", ".join(f"{{id: u{x}-{y}, at: [{x}, {y}]}}" for x, y in places)}]
""")
    assert keeping.authors_own(ours) == {ours.terrain[0].uid}
    wish = wish_on(ours, TableWish(ours.board, crowding="crowded", kept=ours.terrain))
    laid = make_table(starter_collection(), wish, 1).scenario.terrain
    assert len(laid) > 8
    assert not any(each.geometry.intersects(shapely.MultiPoint([*places, (60, 60)])) for each in laid)


OURS = """board: {width: 60, height: 60}
name: Ours
turns: 7
sides: [{id: us, name: Americans}, {id: de, name: Germans}]
labels: [{text: Here, at: [5, 5]}]
"""


def test_a_game_goes_to_the_maps_own_sides_and_leaves_the_authors_words():
    session = Session(scenario(OURS))
    wish = wish_on(session.view, TableWish(session.view.board, game="raid"))
    made = make_table(starter_collection(), wish, 1).scenario
    session.apply(FillIn(made))
    filled = session.scenario
    assert (filled.name, filled.turns, len(filled.labels)) == ("Ours", 7, 1)
    assert [side.name for side in filled.sides] == ["Americans", "Germans"]
    assert filled.terrain == made.terrain
    for name in ("zones", "objectives", "units"):
        assert getattr(filled, name) == getattr(made, name)
    assert "Germans deploys here" in [zone.name for zone in filled.zones]
    assert filled.wind == made.wind


def test_a_side_cannot_fill_in_round_what_it_does_not_see():
    session = Session(scenario(OURS), "us")
    with pytest.raises(InputError, match="Only the umpire"):
        session.apply(FillIn(VALLEY))


RIVER_BOX = Collection(pieces=(Piece(id="river", name="Latex", type="river", length=100, width=8),))


def with_river(width, others=""):
    river = f"{{type: river, path: '30,0 30,60', width: {width}}}"
    return view(f"format: 3\nboard: {{width: 60, height: 60}}\nterrain: [{river}, {others}]")


def test_a_drawn_river_comes_to_stand_for_the_piece_that_it_was_counted_as():
    ours = with_river(8.5)
    made = make_table(RIVER_BOX, TableWish(ours.board, kept=ours.terrain), 1)
    (drawn,), (river,) = ours.terrain, made.scenario.terrain
    assert river == replace(drawn, width=8, piece="river", piece_name="Latex", by_length=True)
    assert (river.uid, made.used) == (drawn.uid, {"river": 60})
    assert "takes the width of your piece: River, 8 cm." in made.notes[1]
    assert made.notes[0].startswith("There is no terrain left to add")


@pytest.mark.parametrize(
    ("ours", "is_locked"),
    [
        (with_river(20), False),
        (with_river(3), False),
        (with_river(6), True),
        (with_river(6, "{type: building, outline: '33.5,10 40,10 40,16 33.5,16'}"), False),
        (with_river(6, "{type: bridge, path: '26.5,30 33.5,30', width: 4}"), False),
        (with_river(8, "{type: river, path: '9,0 9,60', width: 8, piece: river}"), False),
    ],
)
def test_a_drawn_river_that_cannot_be_the_piece_is_left_with_a_note(ours, is_locked):
    shapes, (note,) = claim_pieces(RIVER_BOX, ours.board, ours.terrain, [ours.terrain[0].uid] * is_locked)
    assert shapes == ours.terrain
    assert "River. “Fit to my terrain”" in note


def test_a_table_that_gains_next_to_nothing_is_said_to():
    ours = view("board: {width: 60, height: 60}\nterrain: [{type: woods, outline: '0,0 60,0 60,25 0,25'}]")
    huts = Collection(pieces=(Piece(id="hut", type="building", size=(6, 5), count=2),))
    made = make_table(huts, TableWish(ours.board, "village", kept=ours.terrain), 1)
    assert len(made.scenario.terrain) > 1
    assert made.notes[0].startswith("There is almost nothing left to add")
