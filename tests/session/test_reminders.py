"""What the turn counter calls out."""

import pytest

from games import RAID, WINDY, begun, next_turn, on_to, raid
from jumpline.model.entities import Unit
from jumpline.model.played import played
from jumpline.model.view import TABLE
from jumpline.rules.play.reminders import reminders, rules_naming_turn
from jumpline.session.views import view_as


def test_reinforcements_are_announced_on_their_turn_unless_they_are_the_enemys_and_unseen():
    session = begun(WINDY + "  - {id: late, name: Late, side: red, size: 3, arrives: 2}\n")
    said = [reminders(played(on_to(session, turn, "moves", "red").played_view("red"))) for turn in (1, 2, 3)]
    assert said == [[], ["Late arrives."], ["Patrol arrives."]]
    assert reminders(played(session.played_view("blue"))) == ["Patrol arrives."]


def test_the_counter_calls_out_returns_arrivals_and_the_last_turn_in_the_public_view():
    session = raid(
        "moves", TABLE, RAID + "  - {id: spy, name: SECRET, side: red, size: 1, arrives: 3, secret: true}\nturns: 3\n"
    )
    said = [reminders(played(on_to(session, turn, "moves", None).view)) for turn in (2, 3)]
    assert said[0] == []
    assert said[1] == [
        "This is the last turn.",
        "Patrol arrives.",
        "Figure 1 of Picket, who took a prisoner, comes back at the west edge, 38 cm from the south edge.",
        "The captor of man 2 of Able comes back by his nearest edge, on firm ground: roughly at the west edge, "
        "40 cm from the north edge.",  # the secret sniper, whose own post is not told
    ]


@pytest.mark.parametrize(
    ("sentence", "turns"),
    [
        ("Night falls on turn 5.", [5]),
        ("Turn 12 is the last.", [12]),
        ("Roll for fog on turns 2, 4 and 6.", [2, 4, 6]),
        ("Roll for fog on turns 2, 4, and 6.", [2, 4, 6]),
        ("The guns fire on turns 3–5.", [3, 4, 5]),
        ("The guns fire on turns 3 to 5, and on turn 9.", [3, 4, 5, 9]),
        ("The guns fire from turn 3 to turn 5.", [3, 4, 5]),
        ("The boats come on turn 7 or 8.", [7, 8]),
        ("Llueve en los turnos 3 y 6.", [3, 6]),
        ("Llueve del turno 2 al 4.", [2, 3, 4]),
        ("On turn 4, 2 lorries arrive.", [4]),
        ("On turn 4, 2d6 men arrive.", [4]),
        ("On turn 4 a 10-man patrol arrives.", [4]),
        ("The guns open fire at the end of the fifth turn.", [5]),
        ("Fog lifts on the 3rd turn, and returns on turn Nine.", [3, 9]),
        ("Al final del tercer turno anochece.", [3]),
        ("Amanece en el 4.º turno, y llueve en el turno once.", [4, 11]),
        ("A tank may turn once.", []),
        ("Each turn a man may run.", []),
        ("Night falls on the last turn.", []),
        ("Strays return 3 turns later.", []),
        ("A tank may turn 45 degrees.", []),
        ("They return 2 at a time.", []),
    ],
)
def test_a_special_rule_is_called_out_on_the_turns_that_it_names(sentence, turns):
    assert [turn for turn in range(1, 21) if rules_naming_turn([sentence], turn)] == turns


def test_only_the_sentence_that_names_the_turn_is_called_out():
    paragraphs = ["It is dark. Dawn comes on turn 3! Then all can see 2.5 m further.", "Turn 3: the tide is in."]
    assert rules_naming_turn(paragraphs, 3) == ["Dawn comes on turn 3!", "Turn 3: the tide is in."]


def test_the_last_turn_is_that_of_the_game():
    sentences = ["Night falls on the last turn.", "Anochece en el último turno."]
    assert [rules_naming_turn(sentences, turn, last=6) for turn in (5, 6)] == [[], sentences]


def test_an_arrival_is_called_out_with_its_entry_and_stands_just_inside_it():
    more = "  - {id: late, name: Late, side: red, echelon: battalion, size: 300, arrives: 2, entry: road}\n"
    session = raid("moves", None, RAID + more + "entries: [{id: road, name: East road, at: [120, 30], side: red}]\n")
    assert played(view_as(session.scenario, TABLE)).require(Unit, "late").entry is None
    now = played(view_as(next_turn(session).scenario, TABLE))
    assert "Late arrives, by “East road”." in reminders(now)
    late = now.require(Unit, "late")
    assert (late.at, late.facing) == (pytest.approx((115, 30), abs=4), 270)
