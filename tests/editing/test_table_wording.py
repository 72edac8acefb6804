"""What a made table calls its objectives, and how its verdict is worded."""

from dataclasses import replace

from jumpline.editing.table_making.key_ground import sites_on
from jumpline.model.board import Board
from jumpline.model.collection import Collection, Piece
from jumpline.model.measures import piece_figure
from jumpline.model.scenario import new_scenario
from jumpline.planning.sight_survey import ZoneSighting
from jumpline.planning.table_verdict import Cover, Marches, Verdict
from jumpline.planning.table_verdict_words import verdict_in_full, verdict_sentence
from samples import view

BOARD = Board(width=180, height=120)


def test_an_objective_has_its_pieces_name_only_if_there_is_one_of_it_and_fields_come_last():
    chapel = Piece(id="chapel", name="Ermita", type="building", size=(10, 8))
    house = Piece(id="house", name="House", type="building", size=(8, 6), count=7)
    field = Piece(id="field", name="Small field", type="crops", size=(20, 15), count=2)
    box = Collection(pieces=(chapel, house, field))
    places = [(80, 60), (90, 60), (100, 60), (90, 70), (150, 90), (160, 90), (30, 30)]
    laid = [(chapel, (30, 90)), (field, (90, 20)), *((house, at) for at in places)]
    table = replace(new_scenario("", BOARD), terrain=tuple(box.lay(piece, BOARD, at) for piece, at in laid))
    sites = [each for each in sites_on(table) if each.shape]
    names = [each.objective(table, 1, box).name for each in sites]
    assert list(dict.fromkeys(names)) == ["Ermita", "The hamlet", "The farm", "The house", "The north field"]
    assert sites[1].at == (90, 60)


def test_a_lane_as_long_as_the_table_is_said_to_be():
    whole, part = (verdict_sentence(BOARD, Verdict(cover=Cover(0.2, 0.2), longest_lane=n)) for n in (178, 120))
    assert whole.endswith("the longest lane of fire runs the length of the table (178 cm).")
    assert part.endswith("the longest lane of fire is 120 cm.")


def test_the_full_verdict_has_the_figures_that_a_card_leaves_out():
    table = view("""board: {width: 180, height: 120}
sides: [{id: blue, name: Blue}, {id: red, name: Red}]
zones: [{id: zone, side: blue, outline: '0,0 9,0 9,9'}]
objectives: [{id: well, name: Well, at: [90, 60]}]
""")
    marches = tuple(Marches(side, (2,)) for side in table.sides)
    hidden = tuple(ZoneSighting(side, table.zones[0], 0, None) for side in table.sides)
    verdict = Verdict(table.objectives[0], marches, Cover(0.1, 0.3), hidden)
    rest = " For the rest, neither zone sees the other; both reach “Well” on turn 2."
    assert verdict_in_full(BOARD, verdict) == verdict_sentence(BOARD, verdict) + rest
    warned = replace(verdict, cover=Cover(0.22, 0.3), warnings=("It stops.",))
    assert "cover is alike (Blue 22%, Red 30%)" in verdict_in_full(BOARD, warned)


def test_a_pieces_size_is_given_to_a_tenth_or_a_quarter():
    inches = replace(BOARD, table_unit="in")
    assert [piece_figure(inches, cm) for cm in (24, 1, 8, 0.635, 15.24)] == ["9.5", "0.4", "3.2", "0.25", "6"]
