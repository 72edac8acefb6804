"""What the after-action report says."""

import math
import re
from pathlib import Path

import pdfplumber
import pytest

from games import JUMPED, ON_FOOT, able_down, next_turn, on_to, step_of, unit
from jumpline.assets import shipped
from jumpline.model.entities import Unit
from jumpline.model.played import played
from jumpline.model.view import PUBLIC, TABLE
from jumpline.problems import InputError
from jumpline.rules.play.recap import table_at_the_jump, tracks, turns_of
from jumpline.session.figure_commands import MoveFigures
from jumpline.sheets.blocks import Drawing
from jumpline.sheets.report.contents import report_blocks, report_pages
from jumpline.sheets.turn_pictures import turn_picture
from reading_sheets import Drawn, sentences_in, tables_in
from samples import FAULTS, view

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
    _losses, (head, *rows) = tables_in(blocks)
    assert head == ["Man", "Dice", "Landing", "Outcome", "Its chance", "Later"]
    assert [[man, *rest] for man, _dice, *rest in rows] == [
        ["1", "52 cm from the west edge, 40 cm from the north edge", "Unhurt", "67%", "Removed"],
        ["2", "50 cm from the west edge, 43 cm from the north edge", "Killed", "33%", ""],
    ]
    assert "# Result" not in sentences_in(blocks)
    assert sentences_in(blocks)[-2:] == ["# Log", "No roll was taken back or changed."]


def test_loads_are_counted_apart_from_the_men():
    blocks = report_of("1@0/6 1@0/6 1@0/1 1@0/1 1@0/5", text=FOREST.replace("size: 3", "size: 2, containers: 3"))
    assert "Loads of Able recovered: 1 of 3." in sentences_in(blocks)
    assert luck_in(blocks)[0].startswith("2 of 2 men")
    assert [row[-1] for row in tables_in(blocks)[0]] == ["Its chance", "67%", "67%", "33%", "33%", "67%"]


def test_a_finished_game_has_its_score_and_its_log():
    log = "log: [{turn: 1, what: take_back, squad: Able, man: 2, dice: 1@0/1}]"
    blocks = report_of("1@0/6", f"phase: over, held: [{{objective: mill, side: red}}], {log}")
    assert tables_in(blocks)[0] == [["Objective", "Points", "Held by"], ["Mill", "3", "Red"], ["Ford", "1", "–"]]
    said = sentences_in(blocks)
    assert said[said.index("## Score") + 1] == "Blue: 0 · Red: 3"
    assert said[-2] == "# Log"
    assert said[-1].startswith("Turn 1: ")


@pytest.mark.parametrize(("reader", "second_captor"), [(None, "SECRET sniper"), ("blue", "A soldier not on the map")])
def test_prisoners_are_listed_with_the_captors_that_the_reader_knows(reader, second_captor):
    blocks = list(report_blocks(view(JUMPED, reader)))
    _losses, prisoners, landings = tables_in(blocks)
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
    assert [each for each in sentences_in(blocks) if each.startswith("##")] == ["## Able", "## Baker"]
    assert [len(table) - 1 for table in tables_in(blocks)[-2:]] == [3, 1]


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


def words_on_maps(blocks):
    return [Drawn(block.draw((180, 240))[0]).words for block in blocks if isinstance(block, Drawing)]


def pdf_pages(cli, text, *flags):
    Path("game.yaml").write_text(text, "utf-8")
    assert cli("export", "game.yaml", "--report", "-o", "report.pdf", *flags).status == 0
    with pdfplumber.open("report.pdf") as pdf:
        return [page.extract_text() for page in pdf.pages]


def test_the_players_result_comes_first_with_the_victory_text_and_both_sides_losses():
    result = "  result: {winner: draw, note: A <b>close</b> thing, losses: [{unit: picket, dead: 1, wounded: 1}]}\n"
    blocks = list(report_blocks(view("victory: One bridgehead is a **draw**.\n" + JUMPED + result, PUBLIC)))
    assert sentences_in(blocks)[:10] == [
        *("Raid", "After-action report", "Table: 120 × 80 cm", "Scale: 1:100 (1\u00a0cm = 1\u00a0m)"),
        *("Wind: Force 0, towards 180° (6 o’clock)", "# A draw", "A <b>close</b> thing"),
        *("## Victory conditions", "One bridgehead is a draw.", "# Losses"),
    ]
    assert tables_in(blocks)[0] == [
        ["Unit", "Men", "Dead", "Wounded", "Prisoners", "Unhurt and free"],
        ["Airborne", "7", "1", "–", "2", "4"],
        ["Able", "4", "1", "–", "2", "1"],
        ["Baker", "2", "–", "–", "–", "2"],
        ["Horse", "1", "–", "–", "–", "1"],
        ["Garrison", "4", "1", "1", "–", "2"],
        ["Picket", "2", "1", "1", "–", "–"],
        ["Patrol", "2", "–", "–", "–", "2"],
    ]


@pytest.mark.parametrize("flags", [(), ("--side", "red"), ("--side", "blue"), ("--public",)])
def test_every_readers_report_has_one_score_and_only_his_own_secrets(cli, flags):
    said = "\n".join(pdf_pages(cli, (FAULTS / "secret-objective.yaml").read_text("utf-8"), *flags))
    knows = flags in ((), ("--side", "red"))
    assert "Airborne: 1 · Garrison: 5" in said
    assert "have not said who won" in said
    assert ("SECRET" in said, "Secret objectives 5 Garrison" in said) == (knows, not knows)


def test_a_game_that_holds_only_a_result_is_one_page_with_its_map(cli):
    text = shipped("scenarios", "la-fiere.yaml").read_text("utf-8")
    (page,) = pdf_pages(cli, text + "game: {result: {winner: german, losses: [{unit: able, dead: 4}]}}\n")
    assert all(words in page for words in ("Winner: German garrison", "Able 10 4 – – 6", "The battlefield"))
    assert not any(words in page for words in ("Log", "Jump line", "Score"))


def test_the_jumps_map_has_the_flown_lines_the_landings_and_a_key_but_no_plan():
    planned = 'arrows: [{name: Planned, side: blue, path: "10,10 50,10"}]\n'
    (words,) = words_on_maps(report_blocks(view(planned + JUMPED + "  turn: 5\n  result: {}\n")))
    assert {"The jump", "Able", "Picket", "Jump line", "Captured", "Drowned", "Unhurt"} <= set(words)
    assert not {"Baker", "Patrol", "Planned", "Killed"} & set(words)


@pytest.mark.parametrize(
    ("more", "is_moved"),
    [
        ("    - {id: picket, fates: [{man: 2, removed: true}]}\n", False),
        ("  past: [{turn: 1, units: [{id: picket, figures: [[60, 50]]}]}, {turn: 2}]\n", False),
        ("    - {id: horse, at: [15, 75], moved: 1}\n", True),
        ("    - {id: picket, fates: [{man: 1, at: [9, 9]}]}\n", True),
        (
            "    - {id: picket, figures: [[9, 9]]}\n  past: [{turn: 1, units: [{id: picket, figures: [[60, 50]]}]}]\n",
            True,
        ),
    ],
)
def test_there_is_a_second_map_only_if_anyone_was_moved(more, is_moved):
    maps = words_on_maps(report_blocks(view(JUMPED + more + "  turn: 2\n  result: {}\n")))
    assert ["The end of the game" in words for words in maps] == ([False, True] if is_moved else [False])


MARCHES = """
board: {width: 200, height: 100, cell: 10}
sides: [{id: blue, name: Blue, deployment: open}, {id: red, name: Red, deployment: open}]
objectives: [{id: mill, name: Mill, at: [105, 15]}, {id: cache, name: SECRET, at: [195, 95], side: red, secret: true}]
units:
  - {id: horse, name: Horse, side: blue, at: [5, 15], mp: 6}
  - {id: foot, name: Foot, side: red, at: [155, 55], mp: 4}
game:
  turn: 3
  units: [{id: horse, at: [75, 15], moved: 2}, {id: foot, at: [155, 95], moved: 2}]
  past:
    - turn: 1
      units:
        - {id: horse, at: [45, 15], moved: 1, came_from: [15, 15], towards: [105, 15]}
        - {id: foot, at: [155, 55], towards: [55, 55]}
    - turn: 2
      units:
        - {id: horse, at: [75, 15], moved: 2, came_from: [45, 15], towards: [105, 15]}
        - {id: foot, at: [155, 95], moved: 2, came_from: [155, 55], towards: [195, 95]}
"""


def marches_in(text, reader=None):
    return [[row for row in rows if any(row[1:])] for _head, *rows in tables_in(report_blocks(view(text, reader)))]


def test_each_turn_has_its_orders_and_marches():
    assert marches_in(MARCHES) == [
        [["Horse", "Mill", "B2", "E2", "30 cm"], ["Foot", "F6", "P6", "", "No march"]],
        [["Horse", "Mill", "E2", "H2", "30 cm"], ["Foot", "SECRET", "P6", "P10", "40 cm"]],
        [["Horse", "–", "H2", "", "No march"], ["Foot", "–", "P10", "", "No march"]],
    ]


def test_the_enemys_orders_are_in_the_report_only_at_the_end_and_a_secret_one_never():
    def orders_of_foot(text):
        return [rows[1][1:4] for rows in marches_in(text, "blue")[:2]]

    assert orders_of_foot(MARCHES) == [["–", "P6", ""], ["–", "P6", "P10"]]
    assert orders_of_foot(MARCHES + "  result: {}") == [["F6", "P6", ""], ["–", "P6", "P10"]]


def test_an_older_games_marches_start_from_the_turn_before_or_the_design():
    older = re.sub(r"(, moved: \d, came_from: \[.*?\])?, towards: \[.*?\]", "", MARCHES)
    assert marches_in(older) == [
        [["Horse", "–", "A2", "E2", "40 cm"], ["Foot", "–", "P6", "", "No march"]],
        [["Horse", "–", "E2", "H2", "30 cm"], ["Foot", "–", "P6", "P10", "40 cm"]],
    ]


def test_a_march_in_the_turn_being_played_is_there_too():
    text = MARCHES.replace("at: [75, 15], moved: 2}", "at: [95, 15], moved: 3, came_from: [75, 15], objective: mill}")
    assert marches_in(text)[2][0] == ["Horse", "Mill", "H2", "J2", "20 cm"]


def test_a_game_that_only_counted_turns_has_no_tables_of_marches():
    standing = "units: [{id: horse, at: [5, 15], towards: [105, 15]}]"
    past = f"[{{turn: 1, {standing}}}, {{turn: 2, {standing}}}]"
    text = f"{MARCHES.partition('game:')[0]}game: {{turn: 2, result: {{}}, past: {past}}}"
    assert "# Orders and marches" not in sentences_in(report_blocks(view(text)))


@pytest.mark.parametrize(("reader", "is_the_umpires"), [(None, True), (TABLE, False), (PUBLIC, False)])
def test_only_the_umpires_report_says_that_it_is_his(reader, is_the_umpires):
    said = " ".join(sentences_in(list(report_blocks(view(JUMPED, reader)))))
    assert ("not for the players" in said) == is_the_umpires


def test_the_jumps_map_has_the_defenders_as_deployed_and_the_last_map_their_tracks():
    session = on_to(able_down(ON_FOOT), 1, "moves", "red")
    session.apply(MoveFigures(unit(session, "picket"), {2: (100, 20)}))
    now = played(next_turn(session).view)
    assert table_at_the_jump(now).require(Unit, "picket").figures == ((31, 42), (60, 50))
    [track] = tracks(session.view)
    assert (track.side, track.path[0]) == ("red", (45.5, 46))
    assert math.dist(track.path[-1], (100, 20)) < 5


@pytest.mark.parametrize(("reader", "is_explained"), [(None, False), (PUBLIC, True), ("red", True)])
def test_a_report_that_may_lack_a_secret_objective_explains_its_dash(reader, is_explained):
    session = able_down()
    session.apply(step_of(session, "horse"))
    said = " ".join(sentences_in(list(report_blocks(next_turn(session).played_view(reader)))))
    assert ("or a secret one" in said) == is_explained


def test_a_lines_start_is_measured_from_the_same_edges_as_its_men():
    text = JUMPED.replace("start: [30, 40]", "start: [55, 30]")
    said = " ".join(sentences_in(list(report_blocks(view(text)))))
    assert "on turn 1, starting 65 cm from the east edge" in said


GLIDERS = """
board: {width: 1800, height: 1200, scale: 1000}
wind: {towards: 90, force: 0}
sides: [{id: blue}, {id: red}]
units:
  - {id: horsa, name: Horsa, side: blue, size: 60, stands: 2, drop: glider_each, jump: {start: [450, 600], heading: 90}}
  - {id: flak, name: Flak, side: red, size: 4, counted_in: guns, at: [450, 600]}
game:
  step: over
  revealed: true
  units: [{id: horsa, dice: "hit/5 hit/5"}]
  log: [{turn: 1, what: shot, squad: Horsa, man: 2}]
"""


@pytest.mark.parametrize(("secret", "captor"), [("false", "Flak"), ("true", "A soldier not on the map")])
def test_a_captor_who_keeps_his_post_is_named_unless_he_is_secret(secret, captor):
    blocks = report_blocks(view(GLIDERS.replace("name: Flak", f"name: Flak, secret: {secret}"), "blue"))
    prisoners = next(each for each in tables_in(blocks) if each[0][-1] == "Taken by")
    assert [row[-1] for row in prisoners[1:]] == [captor, captor]


def test_guns_and_stands_are_not_spoken_of_as_men():
    blocks = list(report_blocks(view(GLIDERS)))
    assert [each[0] for each in tables_in(blocks)[:2]] == [
        ["Unit", "Men", "Dead", "Wounded", "Prisoners", "Unhurt and free"],
        ["Unit", "Guns", "Destroyed", "Damaged", "Captured", "Intact"],
    ]
    assert sentences_in(blocks)[-1] == "Turn 1: Horsa, stand 2, was hit by fire on the descent."


@pytest.mark.parametrize(("strength", "each"), [("size: 60, stands: 2", "stand"), ("size: 6", "man")])
def test_a_packs_procedure_speaks_of_what_rolls(cli, strength, each):
    design = GLIDERS.partition("game:")[0].replace("size: 60, stands: 2", strength)
    Path("a.yaml").write_text(design, "utf-8")
    assert cli("export", "a.yaml", "-o", "a.pdf").status == 0
    with pdfplumber.open("a.pdf") as pdf:
        assert f"Roll for each {each} in turn." in " ".join(page.extract_text() for page in pdf.pages)
