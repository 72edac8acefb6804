"""Plans as JSON and as sentences. The figures are made up, and all differ, so that one in another's place shows."""

import json
from dataclasses import replace

import pytest

from jumpline.model.entities import JumpLine
from jumpline.planning import messages
from jumpline.planning.defence import Defence
from jumpline.planning.duel import Choice, Duel
from jumpline.planning.what_if import Case
from jumpline.questions import plan_answers
from planning_samples import LONE, YARD, asked

EAST, SOUTH = (JumpLine(start=(6.0, 10.5), heading=90.0),), (JumpLine(start=(14.0, 2.0), heading=180.0),)
EAST_DATA = {"able": {"start": [6, 10.5], "heading": 90}}
SOUTH_DATA = {"able": {"start": [14, 2], "heading": 180}}


def duel_of(text=LONE):
    return Duel(
        asked(text),
        plans=[(0.75, EAST), (0.25, SOUTH)],
        deployments=[(1.0, ((13.0, 9.0),))],
        value=1.2,
        low=1.16,
        high=1.24,
        short_plans=[Choice(range(1, 8), EAST, 1.15), Choice(range(8, 11), SOUTH, 0.6)],
        short_low=1.05,
        short_deployments=[Choice(range(1, 11), ((15.0, 11.0),), float("nan"))],
        short_high=1.45,
        unopposed=1.9,
    )


def test_each_figure_of_a_duel_is_under_its_own_key_and_whole_metres_have_no_point():
    answer = plan_answers.describe_duel(duel_of())
    assert "at least 1.16 and at most 1.24" in answer.pop("notes")[-1]
    expected = {
        "plans": [{"weight": 0.75, "lines": EAST_DATA}, {"weight": 0.25, "lines": SOUTH_DATA}],
        "deployments": [{"weight": 1.0, "posts": {"picket": [[13, 9]]}}],
        "value": 1.2,
        "low": 1.16,
        "high": 1.24,
        "short": {
            "die": 10,
            "plans": [
                {"faces": [1, 2, 3, 4, 5, 6, 7], "lines": EAST_DATA, "if_guessed": 1.15, "unanswerable": True},
                {"faces": [8, 9, 10], "lines": SOUTH_DATA, "if_guessed": 0.6, "unanswerable": False},
            ],
            "deployments": [{"faces": list(range(1, 11)), "posts": {"picket": [[15, 11]]}}],
            "low": 1.05,
            "high": 1.45,
        },
    }
    assert json.dumps(answer, sort_keys=True) == json.dumps(expected, sort_keys=True)


def test_a_defence_gives_the_posts_and_worth_of_only_those_who_are_posted():
    question = asked(YARD.replace("  - {id: picket", "  - {id: gun, side: red, at: [1, 1]}\n  - {id: picket"))
    defence = Defence(((1, 1), (13, 9), (16, 11)), score=0.9, prisoners=0.7)
    assert plan_answers.describe_defence(question, [(1.0, EAST)], defence, [0.1, 0.2, 0.3]) == {
        "posts": {"picket": [[13, 9], [16, 11]]},
        "score": 0.9,
        "prisoners": 0.7,
        "worth": {"picket": [0.2, 0.3]},
        "against": [{"weight": 1.0, "lines": EAST_DATA}],
    }


def test_changes_are_given_by_key_with_the_scenarios_own_lines_if_it_has_any():
    cases = [Case("seen", "", 0.8), Case("sentry_more", "", None)]
    assert plan_answers.describe_changes(cases, (0.7, 1.9)) == {
        "what_if": {"seen": 0.8, "sentry_more": None},
        "own_lines": {"answered": 0.7, "unopposed": 1.9},
    }
    assert plan_answers.describe_changes(cases, None)["own_lines"] is None


@pytest.mark.parametrize(
    ("old", "new", "note"),
    [("zone: yard, ", "", "No defending unit has a zone"), ("picket, side: red", "picket, side: blue", "no defenders")],
)
def test_a_defender_with_no_choice_is_said_to_have_none_and_makes_no_plan_unanswerable(old, new, note):
    duel = duel_of(LONE.replace(old, new))
    assert note in messages.small_print(duel)[-1]
    assert not messages.is_unanswerable(duel, duel.short_plans[0])


def test_a_verdict_speaks_only_of_the_places_and_sentries_that_there_are():
    duel = duel_of()
    anywhere = replace(duel, question=replace(duel.question, targets=(None,)), short_plans=())
    assert messages.verdict(anywhere) == "When both play well, 1.2 of 2 men land fit."
    assert "no sentries" not in messages.verdict(duel_of(LONE.replace("picket, side: red", "picket, side: blue")))


def test_each_place_where_men_count_is_called_by_its_own_name():
    question = asked(LONE.replace("objectives: [", "objectives: [{id: gate, at: [20, 3]}, {id: ford, at: [2, 3]}, "))
    assert list(messages.target_sentences(question)) == ["Men are wanted within 7 cm of “well”."]


@pytest.mark.parametrize(
    ("value", "case", "text"), [(1.24, 1.16, "So: 1.2 men (+0.0)."), (1.16, 1.34, "So: 1.3 men (+0.1).")]
)
def test_a_change_is_the_difference_of_the_figures_as_they_are_shown(value, case, text):
    assert messages.case_text(replace(duel_of(), value=value), Case("", "So", case)) == text
