"""What each section of the pack says, read from the blocks that the PDF and Word share."""

import pytest

from jumpline.model.pack_sections import sections_of
from jumpline.model.prose import plain_text
from jumpline.model.view import PUBLIC
from jumpline.sheets.blocks import Slip, Table
from jumpline.sheets.pack.contents import Edition, pack_blocks
from reading_sheets import cells_of, drawings_in, sentences_in, tables_in
from samples import EXAMPLES, MILL, view

SIDES = "sides: [{id: blue, name: Blue}, {id: red, name: Red}]\n"
SCATTER = (EXAMPLES / "scatter.yaml").read_text("utf-8")


def section(text, name, reader=None):
    _title, _facts, *blocks = pack_blocks(Edition(view(text, reader)), [name])
    return blocks


def said(text, name, reader=None):
    """The sentences under a section's heading."""
    return sentences_in(section(text, name, reader))[1:]


@pytest.mark.parametrize(
    ("reader", "more", "whose"),
    [
        (None, "", ["Umpire’s copy: not for the players"]),
        ("red", "", ["Player’s copy: Red"]),
        (PUBLIC, "", []),
        (None, "pack: {name_reader: false}", []),
    ],
)
def test_the_title_says_where_when_by_whom_and_for_whom(reader, more, whose):
    edition = Edition(view(f"name: Raid\nplace: Caen\ndate: June 1944\nauthor: Ann\n{SIDES}{more}", reader))
    title, facts = pack_blocks(edition, [])
    assert sentences_in([title]) == ["Raid", "Caen", "Ann", *whose]
    assert facts.facts[0] == ("Date", "June 1944")
    assert edition.running_title == " · ".join(["Raid", *whose])


def test_sections_with_nothing_to_say_are_left_out():
    seen = view("name: Bare", PUBLIC)
    assert "jumps" not in sections_of(seen)
    assert "jumps" in sections_of(view(MILL))
    blocks = list(pack_blocks(Edition(seen), sections_of(seen)))
    assert sentences_in(blocks) == ["Bare", "Table: 180 × 120 cm", "Scale: 1:100 (1\xa0cm = 1\xa0m)"]
    assert not tables_in(blocks)


def test_the_situation_has_the_story_under_its_heading():
    story = "background: |\n  ### Dusk\n\n  ##### Rain\n\n  | a | b |\n  |---|---|\n  | 1 | 2 |\n"
    blocks = section(f"{story}turns: 6\nwind: {{towards: 90, force: 2}}", "situation")
    assert sentences_in(blocks) == ["# Situation", "## Dusk", "### Rain"]
    assert tables_in(blocks) == [[["a", "b"], ["1", "2"]]]


@pytest.mark.parametrize(
    ("rule", "sentence"),
    [
        ("capture_radius: 2.25", "A man who lands less than 2.25 cm from an enemy soldier is captured."),
        ("fire_on_descent: false", "There is no firing at men in the air."),
        ("free_radius: 2", "No objective penalty is paid within 2 cells of the objective."),
        ("penalties: [0, 1, 2, 3, 7]", "The objective penalties, from 0° to 180°, are 0, 1, 2, 3, 7."),
        ("diagonal_cost: 1.5", "A diagonal step costs 1.5 times as much as a straight one."),
        ("bearing: each_step", "The objective’s direction is judged at every step."),
    ],
)
def test_each_house_rule_is_stated(rule, sentence):
    assert said(f"special_rules: Night.\nrules: {{{rule}}}", "rules") == ["Night.", sentence]


def test_the_rules_give_each_scatter_and_what_the_published_jump_leaves_open():
    assert said(MILL, "rules") == ["A man who takes 3 wounds on landing is killed."]
    blocks = section(SCATTER, "rules")
    assert sentences_in(blocks)[1:3] == ["## Landing: pod", "1. Choose the aim point."]
    assert ["On rough ground", "d6: 1 killed, 2–3 wounded, 4–6 unhurt"] in tables_in(blocks)[1]


def test_a_gliders_rules_say_what_rough_ground_is():
    text = "units: [{id: horsa, kind: glider, size: 12, drop: glider, jump: {start: [9, 9], heading: 0}}]"
    assert "Rough ground has difficulty 2 or more, or is impassable." in " ".join(said(text, "rules"))


def test_victory_lists_the_objectives_that_score():
    objectives = "{id: a, at: [1, 1], points: 3}, {id: b, at: [2, 2]}, {id: c, at: [3, 3], points: 0, secret: true}"
    blocks = section(f"victory: Hold on.\nobjectives: [{objectives}]", "victory")
    assert sentences_in(blocks) == ["# Victory", "Hold on."]
    assert tables_in(blocks) == [[["Objective", "Victory points"], ["a", "3"], ["c (secret)", "0"]]]


def test_an_order_of_battle_has_its_columns_totals_and_remarks():
    orders = "Hold the bridge until you are relieved"
    text = f"""{SIDES}
objectives: [{{id: mill, name: Mill, at: [9, 9]}}]
divisions:
  - {{id: first, name: First, level: Brigade, commander: Ross, side: blue, objective: mill}}
  - {{id: second, name: 2nd Brig., level: Brigade, side: blue}}
units:
  - {{id: a, side: blue, size: 10, containers: 2, division: first, details: {{Points: 12.25, Orders: {orders}}}}}
  - {{id: b, side: blue, size: 4, mp: 6, division: first, objective: mill, roster: [Ann, Bo], details: {{Points: 5}}}}
  - {{id: c, side: blue, size: 3, cargo: true, division: second, secret: true}}
  - {{id: d, at: [5, 5], kind: cavalry}}
"""
    blocks = section(text, "forces")
    assert sentences_in(blocks) == ["# Forces", "## Blue", "## Other forces"]
    blue, others = (block for block in blocks if isinstance(block, Table))
    assert cells_of(blue) == [
        ["Unit", "Kind", "Men", "Loads", "MP", "Objective", "Points"],
        ["First (Brigade) – Ross", "", "14", "", "", "", "17.25"],
        ["a", "Infantry", "10", "2", "", "", "12.25"],
        ["b", "Infantry", "4", "", "6", "Mill", "5"],
        ["2nd Brig.", "", "", "", "", "", ""],
        ["c (secret)", "Infantry", "", "3", "", "", ""],
        ["Total", "", "14", "", "", "", "17.25"],
    ]
    remarks = ["Objective: Mill", f"Orders: {orders}", "Men: Ann, Bo", "", "", ""]
    assert [plain_text(row.remark) for row in blue.rows] == remarks
    assert [row.depth for row in blue.rows] == [0, 1, 1, 0, 1, 0]
    assert [row.is_group for row in blue.rows] == [True, False, False, True, False, True]
    assert cells_of(others) == [["Unit", "Kind"], ["d", "Cavalry"]]


def test_columns_past_the_ninth_go_under_the_row_and_one_unit_needs_no_total():
    details = ", ".join(f"{letter}: x" for letter in "ABCDEFGHI")
    (table,) = section(f"units: [{{id: a, size: 2, details: {{{details}}}}}]", "forces")[2:]
    assert cells_of(table) == [["Unit", "Kind", "Men", *"ABCDEFG"], ["a", "Infantry", "2", *"xxxxxxx"]]
    assert plain_text(table.rows[0].remark) == "H: x · I: x"


def test_the_readers_own_side_comes_first_and_alone_has_a_briefing():
    assert said(MILL, "forces", "red") == ["## Garrison", "SECRET orders", "## Airborne"]


ARRIVALS = """
sides: [{id: blue, name: Blue, deployment: open}, {id: red, name: Red}]
zones:
  - {id: farm, side: red, outline: "1,1 9,1 9,9"}
  - {id: hill, side: red, outline: "11,1 19,1 19,9"}
entries:
  - {id: A, side: blue, at: [0, 50], turn: 4}
  - {id: B, side: blue, at: [0, 70], turn: 2}
  - {id: C, side: blue, at: [0, 90]}
divisions:
  - {id: Corps, side: blue}
  - {id: Guards, side: blue, parent: Corps}
  - {id: Lone, side: blue, parent: Corps}
units:
  - {id: g1, side: blue, size: 1, division: Guards, entry: A, arrives: 4}
  - {id: g2, side: blue, size: 1, division: Guards, entry: A, arrives: 4}
  - {id: gun, side: blue, size: 1, division: Lone, entry: A, arrives: 4}
  - {id: scout, side: blue, at: [25, 15], division: Corps, arrives: 3}
  - {id: post, side: blue, at: [50, 50]}
  - {id: free, side: blue, size: 1}
  - {id: picket, side: red, size: 2, zone: farm}
  - {id: relief, side: red, size: 2, arrives: 2}
"""


def test_deployment_says_who_starts_where():
    assert tables_in(section(ARRIVALS, "deployment")) == [
        [
            ["Side", "Where", "Units"],
            ["Blue", "As shown on the map", "post"],
            ["Blue", "Anywhere on the table", "free"],
            ["Red", "Zone: farm", "All starting units"],
            ["Red", "Zone: hill", "—"],
        ]
    ]
    assert said(ARRIVALS, "deployment") == ["Hidden deployment: Red."]
    assert tables_in(section(MILL, "deployment"))[0][1] == ["Airborne", "By parachute", "All starting units"]
    assert "relief" not in str(tables_in(section(ARRIVALS, "deployment", "blue")))


def test_reinforcements_come_by_turn_and_a_whole_formation_is_named_once():
    assert tables_in(section(ARRIVALS, "reinforcements")) == [
        [
            ["Turn", "Side", "Where", "Units"],
            ["2", "Blue", "Entry point: B", ""],
            ["2", "Red", "Anywhere on the table", "relief"],
            ["3", "Blue", "Square C2", "scout"],
            ["4", "Blue", "Entry point: A", "Guards, gun"],
        ]
    ]


def test_of_the_enemys_reinforcements_only_the_entries_are_known():
    assert tables_in(section(ARRIVALS, "reinforcements", PUBLIC)) == [
        [["Turn", "Side", "Entry point"], ["2", "Blue", "B"], ["4", "Blue", "A"]]
    ]


def test_a_jump_order_has_the_line_its_odds_and_a_row_for_each_man_and_load():
    squad = "id: able, side: blue, size: 2, containers: 1, roster: [Ann], jump: {start: [20, 80], heading: 90, turn: 2}"
    text = f"{SIDES}wind: {{towards: 180, force: 0}}\nunits: [{{{squad}}}]"
    blocks = section(text, "jumps", "blue")
    (rolls,) = tables_in(blocks)
    title, line, _summary, loads, _dice, note = sentences_in(blocks)
    assert (title, line) == (
        "# Jump order: able",
        "Start:\xa020 cm from the west edge, 80 cm from the north edge. "
        "Fly:\xa0towards the point 40 cm from the west edge, 80 cm from the north edge. "
        "Wind:\xa0Force 0, towards 180° (6 o’clock). Turn:\xa02.",
    )
    assert note.startswith("Men expected: 1.30 unhurt · 0.70 wounded.")
    assert note.endswith("These odds are exact.")
    assert [row[0] for row in rolls] == ["Man", "1 (Ann)", "2", "Load 1"]
    assert "load" in loads
    assert [type(each) for each in blocks] == [Slip]
    assert len(drawings_in(blocks)) == 1
    assert not section(text, "jumps", "red")


def test_a_jump_order_has_blanks_for_what_is_not_settled():
    text = f"{SIDES}wind: {{towards: random, force: 1}}\nunits: [{{id: a, side: blue, kind: paratroops, size: 1}}]"
    assert sentences_in(section(text, "jumps"))[1] == (
        "Start:\xa0________ from the west edge, ________ from the north edge. "
        "Fly:\xa0towards the point ________ from the west edge, ________ from the north edge. "
        "Wind:\xa0Force I, towards ________. Turn:\xa01."
    )


def test_a_unit_that_lands_as_one_has_one_row_and_no_heading():
    blocks = section(SCATTER, "jumps")
    rolls, *_stick = tables_in(blocks)
    assert "Lands by:\xa0pod. Wind" in sentences_in(blocks)[1]
    assert [row[0] for row in rolls[1:]] == ["Whole unit"]


def test_a_briefings_headings_come_under_its_side():
    assert said("sides: [{id: blue, briefing: '# Mission'}]", "forces") == ["## blue", "### Mission"]
