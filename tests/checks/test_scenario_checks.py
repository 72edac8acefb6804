import pytest

from jumpline.checks.scenario_checks import find_problems
from samples import view

SETTING = """
terrain: [{type: sea, outline: "0,0 20,0 20,20 0,20"}, {type: cliff, outline: "30,0 40,0 40,20 30,20"}]
sides: [{id: a}, {id: b}]
zones: [{id: z, side: b, outline: "100,0 120,0 120,20"}]
"""


@pytest.mark.parametrize(
    ("unit", "severity", "words"),
    [
        ("side: a, figures: '50,50 5,5'", "error", "Figure 2 stands in deep water"),
        ("side: a, at: [-1, 5]", "error", "off the board"),
        ("side: a, at: [-1, 5], arrives: 2", "warning", "off the board"),
        ("side: a, at: [35, 5]", "warning", "impassable"),
        ("side: b, at: [50, 50], zone: z", "warning", "outside its zone"),
        ("side: a, size: 3, zone: z", "warning", "another side"),
        ("side: a, size: 3, objective: gone", "error", "no objective “gone”"),
        ("side: a, size: 3, figures: '50,50'", "warning", "size is 3"),
        ("size: 3", "warning", "no side"),
    ],
)
def test_each_fault_of_a_unit_is_one_problem(unit, severity, words):
    (problem,) = find_problems(view(f"{SETTING}units: [{{id: u, {unit}}}]"))
    assert problem.severity == severity
    assert words in problem.message


@pytest.mark.parametrize(
    ("outline", "words"),
    [("0,0 9,9 9,0 0,9", "crosses itself"), ("0,0 1,1 2,2", "no ground"), ("-9,-9 -5,-9 -5,-5", "off the board")],
)
def test_faulty_outlines(outline, words):
    (problem,) = find_problems(view(f"terrain: [{{type: woods, outline: '{outline}'}}]"))
    assert words in problem.message
