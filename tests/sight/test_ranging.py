"""The ruler's words."""

import pytest

from jumpline.drawing.sightlines import CLEAR, sightline_marks
from jumpline.model.board import Board
from jumpline.rules.sight import ranging
from jumpline.rules.sight.lines import judge_line
from samples import scenario

HEIGHTS = """
terrain_types: {olives: {name: Olives, visibility: 5}}
terrain:
  - {type: hill, name: Windmill, outline: "40,10 100,10 100,50 40,50"}
  - {type: hill, name: Top, outline: "60,35 80,35 80,45 60,45"}
  - {type: ridge, path: "70,60 70,80", width: 6}
  - {type: olives, outline: "40,90 60,90 60,110 40,110"}
"""


@pytest.mark.parametrize(("metres", "band"), [(30, "Short"), (30.1, "Medium"), (60, "Medium"), (60.1, "Long")])
def test_a_band_includes_its_limit(metres, band):
    assert ranging.band_text(Board(width=90, height=60), metres).startswith(f"{band} range")


def test_a_band_gives_its_limit_on_the_table():
    assert ranging.band_text(Board(width=90, height=60, scale=1500), 100) == "Long range (over 4 cm)"


@pytest.mark.parametrize(
    ("start", "end", "words"),
    [
        ((10, 20), (130, 20), "Out of sight behind “Windmill”"),
        ((45, 20), (105, 20), "Out of sight behind the brow of “Windmill”"),
        ((99, 20), (130, 20), "In sight"),
        ((45, 40), (95, 40), "Out of sight behind “Top”"),
        ((50, 70), (90, 70), "Out of sight behind the ridge"),
        ((20, 100), (90, 100), "Blocked by “Olives” after 25\N{NO-BREAK SPACE}cm"),
    ],
)
def test_the_verdict_names_what_blocks(start, end, words):
    heights = scenario(HEIGHTS)
    line = judge_line(heights, start, end)
    assert ranging.verdict_text(heights, line, ranging.blocker_of(heights, start, end, line)) == words


@pytest.mark.parametrize(("rules", "blocked_at"), [("", 60), ("rules: {sight_range: 70}", 70)])
def test_a_line_is_drawn_clear_only_to_its_nearest_obstacle(rules, blocked_at):
    grove = '  - {type: olives, outline: "110,10 130,10 130,30 110,30"}\n'
    line = judge_line(scenario(HEIGHTS + grove + rules), (160, 20), (10, 20))
    assert (line.clear_for, line.blocked_at) == pytest.approx((35, blocked_at))
    (green,) = (
        each for each in sightline_marks((160, 20), (10, 20), line, None, 1) if getattr(each, "line", "") == CLEAR
    )
    assert green.path.length() == pytest.approx(35)
