"""What the after-action report says."""

import pytest

from games import raid
from jumpline.problems import InputError
from jumpline.sheets.report import report_blocks, report_pages, turn_picture, turns_of
from reading_sheets import sentences_in, tables_in
from samples import view

# Wherever a man lands, he is killed one time in three.
FOREST = """
format: 2
name: Forest
board: {width: 100, height: 100, ground: woods}
wind: {towards: 90, force: 0}
drop_methods: {hop: {distance: d6, directions: 4, outcomes: {rough: {1-2: killed, 3-6: unhurt}}}}
sides: [{id: blue, name: Blue}, {id: red, name: Red}]
objectives: [{id: mill, name: Mill, at: [5, 5], points: 3}, {id: ford, name: Ford, at: [9, 9], points: 1}]
units: [{id: able, name: Able, side: blue, size: 3, drop: hop, jump: {start: [50, 40], heading: 0}}]
"""


def report_of(dice, game="", unit="", text=FOREST):
    rolled = f"units: [{{id: able, dice: {dice}, {unit}}}]"
    return list(report_blocks(view(f"{text}game: {{stage: jump, side: blue, {rolled}, {game}}}")))


def luck_in(blocks):
    return [each for each in sentences_in(blocks) if "fit" in each]


@pytest.mark.parametrize(
    ("dice", "fit", "chance"),
    [("1@0/6 1@0/1 1@0/2", 1, "96%"), ("1@0/6 1@0/3 1@0/2", 2, "74%"), ("1@0/6 1@0/3 1@0/4", 3, "30%")],
)
def test_luck_is_the_chance_of_so_many_fit_men_or_more(dice, fit, chance):
    """In 27ths those are 26, 20 and 8."""
    assert luck_in(report_of(dice)) == [
        f"{fit} of 3 men came down fit before any capture, against 2.0 expected. "
        f"The chance of so many or more was {chance}."
    ]


@pytest.mark.parametrize("dice", ["1@0/6 1@0/6", "1@0/1 1@0/1 1@0/1"])
def test_nothing_is_said_of_luck_while_men_are_in_the_air_or_if_none_is_fit(dice):
    assert not luck_in(report_of(dice))


def test_each_landing_has_its_place_its_outcome_and_the_chance_of_that():
    blocks = report_of("2@90/6 3@180/1", unit="fates: [{man: 1, removed: true}]")
    ((head, *rows),) = tables_in(blocks)
    assert head == ["Man", "Dice", "Landing", "Outcome", "Its chance", "Later"]
    assert [[man, *rest] for man, _dice, *rest in rows] == [
        ["1", "48 cm from the east edge, 40 cm from the north edge", "Unhurt", "67%", "Removed"],
        ["2", "50 cm from the west edge, 43 cm from the north edge", "Killed", "33%", ""],
    ]
    assert "# Score" not in sentences_in(blocks)
    assert sentences_in(blocks)[-2:] == ["# Log", "No roll was taken back or changed."]


def test_loads_are_counted_apart_from_the_men():
    blocks = report_of("1@0/6 1@0/6 1@0/1 1@0/1 1@0/5", text=FOREST.replace("size: 3", "size: 2, containers: 3"))
    assert "Loads of Able recovered: 1 of 3." in sentences_in(blocks)
    assert luck_in(blocks)[0].startswith("2 of 2 men")
    assert [row[-1] for row in tables_in(blocks)[0]] == ["Its chance", "67%", "67%", "33%", "33%", "67%"]


def test_a_finished_game_has_its_score_and_its_log():
    log = "log: [{turn: 1, what: take_back, squad: Able, man: 2, dice: 1@0/1}]"
    blocks = report_of("1@0/6", f"phase: over, held: [{{objective: mill, side: red}}], {log}")
    assert tables_in(blocks)[0] == [["Objective", "Held by"], ["Mill", "Red"], ["Ford", "–"]]
    said = sentences_in(blocks)
    assert said[said.index("# Score") + 1] == "Blue: 0 · Red: 3"
    assert said[-2] == "# Log"
    assert said[-1].startswith("Turn 1: ")


@pytest.mark.parametrize(("reader", "second_captor"), [(None, "SECRET sniper"), ("blue", "?")])
def test_prisoners_are_listed_with_the_captors_that_the_reader_knows(reader, second_captor):
    blocks = list(report_blocks(raid("rolled", reader).view))
    landings, prisoners = tables_in(blocks)
    assert prisoners[1:] == [["Able", "1", "0", "Picket"], ["Able", "2", "0", second_captor]]
    assert landings[1] == ["1", "1,1,1", "31 cm from the west edge, 40 cm from the north edge", "Captured", ""]
    before, after = luck_in(blocks)
    assert before.startswith("3 of 4 men came down fit")
    assert after == "After the captures, 1 of 4 were fit."


def test_each_squad_has_only_its_own_men():
    text = FOREST.replace(
        "}}]\n", "}}, {id: b, name: Baker, side: blue, size: 1, jump: {start: [9, 60], heading: 90}}]\n"
    )
    rolled = "[{id: able, dice: 1@0/6 1@0/6 1@0/6}, {id: b, dice: '1,1,1'}]"
    blocks = list(report_blocks(view(f"{text}game: {{stage: jump, side: blue, units: {rolled}}}")))
    assert [each for each in sentences_in(blocks) if each.startswith("#")] == ["# Able", "# Baker", "# Log"]
    assert [len(table) - 1 for table in tables_in(blocks)] == [3, 1]


def test_a_turns_picture_has_the_landings_of_that_turn_alone():
    def pictures(dice):
        rolled = f"units: [{{id: able, dice: {dice}}}]"
        seen = view(
            f"{FOREST.replace('ground: woods', '')}game: {{turn: 2, stage: jump, past: [{{turn: 1}}], {rolled}}}"
        )
        assert turns_of(seen) == [1, 2]
        return turn_picture(seen, 1, 200)

    north, south = pictures("6@0/1"), pictures("6@180/1")
    assert north.width() == 200
    assert north != south


def test_there_is_no_report_without_a_game():
    with pytest.raises(InputError, match="No game"):
        report_pages(view(FOREST), "a4")
