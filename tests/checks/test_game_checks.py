"""What is and is not a problem once a game is under way."""

import pytest

from jumpline.checks.scenario_checks import find_problems
from samples import view

RAID = """
board: {width: 100, height: 60, cell: 10}
wind: {towards: 180, force: 1}
turns: 2
sides: [{id: blue}, {id: red}]
zones: [{id: z, side: red, outline: "50,0 100,0 100,20 50,20"}]
objectives: [{id: far, at: [5, 55]}]
units:
  - {id: able, side: blue, kind: paratroops, size: 2, jump: {start: [10, 10], heading: 90}}
  - {id: picket, side: red, zone: z, figures: [[60, 10], [62, 10]]}
"""
SLOW = "  - {id: slow, side: red, at: [95, 5], mp: 1, objective: far}\n"


def problems(text):
    return [each.message for each in find_problems(view(text))]


@pytest.mark.parametrize("fate", ["{man: 1, removed: true}", "{man: 1, at: [30, 30]}"])
def test_a_figure_or_battalion_that_never_jumped_may_be_removed_or_moved(fate):
    stand = "  - {id: stand, side: red, at: [95, 5]}\n"
    units = f"[{{id: picket, fates: [{fate}]}}, {{id: stand, fates: [{fate}]}}]"
    assert problems(f"{RAID}{stand}game: {{stage: jump, side: blue, units: {units}}}") == []


@pytest.mark.parametrize("notes", ["captured: [2]", "free: [2]", "captured: [1], free: [1]"])
def test_an_answer_for_a_man_who_has_not_jumped_is_still_warned_of(notes):
    (said,) = problems(RAID + f"game: {{stage: jump, side: blue, units: [{{id: able, dice: '1,1,2', {notes}}}]}}")
    assert "listed as captured or free" in said


@pytest.mark.parametrize(("stage", "count"), [("deploy", 1), ("jump", 0)])
def test_a_zone_binds_only_until_the_deployment_is_over(stage, count):
    found = problems(RAID + f"game: {{stage: {stage}, side: blue, units: [{{id: picket, figures: '60,10 60,40'}}]}}")
    assert ["Figure 2 stands outside its zone" in each for each in found] == [True] * count


@pytest.mark.parametrize(
    ("game", "count"),
    [
        ("{turn: 2}", 1),
        ("{turn: 2, phase: over}", 0),
        ("{turn: 2, units: [{id: slow, fates: [{man: 1, removed: true}]}]}", 0),
    ],
)
def test_an_objective_is_out_of_reach_only_for_a_unit_that_is_still_playing(game, count):
    assert ["cannot reach" in each for each in problems(f"{RAID}{SLOW}game: {game}")] == [True] * count
