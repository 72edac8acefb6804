"""Each player's sheet for the duel holds his own choices, and none of the other's."""

import pytest

from jumpline.model.entities import JumpLine
from jumpline.planning.duel import Choice, Duel
from jumpline.sheets import duel_plans
from planning_samples import YARD, asked
from reading_sheets import drawings_in, sentences_in


@pytest.fixture
def sheet():
    question = asked(YARD)
    plans = [
        Choice(range(1, 8), (JumpLine(start=(6, 10), heading=90),), 0.9),
        Choice(range(8, 11), (JumpLine(start=(20, 3), heading=180),), 0.1),
    ]
    posts = [Choice(range(1, 11), ((12, 8), (17, 11)), 1.2)]
    duel = Duel(question, [], [], value=1.1, low=1, high=1.2, short_plans=plans, short_deployments=posts)
    return lambda **whose: list(duel_plans.duel_blocks(question.scenario, duel, **whose))


def lists_in(blocks):
    return [[each for each in drawn.words if len(each) > 5] for drawn in drawings_in(blocks)]


def test_the_paratroops_sheet_has_a_line_for_each_roll(sheet):
    blocks = sheet(of_plans=True)
    said = sentences_in(blocks)
    assert said[0] == "The paratroops"
    first, second, warning = (each for each in said if each.startswith("#"))
    assert (first, second) == ("## On a roll of 1–7", "## On a roll of 8–10")
    assert warning.startswith("### Good only if it is not guessed.")
    assert [" ".join(each) for each in lists_in(blocks)] == [
        "1. able Start 6 cm from the west edge, 10 cm from the north edge; "
        "fly towards the point 26 cm from the west edge, 10 cm from the north edge.",
        "1. able Start 20 cm from the west edge, 3 cm from the north edge; "
        "fly towards the point 20 cm from the west edge, 20 cm from the north edge.",
    ]


def test_the_defenders_sheet_has_his_posts(sheet):
    blocks = sheet(of_plans=False)
    assert sentences_in(blocks)[0] == "The defender"
    assert lists_in(blocks) == [
        [
            "1. picket",
            "12 cm from the west edge, 8 cm from the north edge",
            "2. picket",
            "17 cm from the west edge, 11 cm from the north edge",
        ]
    ]
    (drawn,) = drawings_in(blocks)
    frame = drawn.shapes[-1]
    well = pytest.approx((frame.width * 14 / 30, frame.height / 2), abs=0.5)
    assert any(each.centre == well and each.width < frame.width / 10 for each in drawn.shapes)
    first, second = drawn.texts[-2:]
    assert frame.width / frame.height == pytest.approx(1.5)
    assert first.x > frame.width
    assert second.y - first.y > first.mark.size
