"""Single lines of sight, against the worked examples and a literal reading of the rule."""

import copy
import random
from collections import Counter

import numpy as np
import pytest

from jumpline.formats.reading import read_file
from jumpline.rules.sight.lines import Block, blocks_from, judge_line
from literal_sight import literal_block, random_map_data, scenario_of
from samples import EXAMPLES


def points_of(seed, count):
    """Mostly on the maps' own lattice, and often level with the first."""
    pick = random.Random(seed)
    on_lattice = [(pick.randrange(0, 181, 5), pick.randrange(0, 121, 5)) for _ in range(count)]
    x, y = on_lattice[0]
    in_line = [(x, 0), (x, 120), (0, y), (180, y), (x, y)]
    return [*on_lattice, *in_line, *((pick.uniform(0, 180), pick.uniform(0, 120)) for _ in range(count // 4))]


def named(block):
    return None if block == Block.NOTHING else Block(block).name.lower()


def test_lines_equal_the_literal_reading_through_corners_and_along_edges():
    met = Counter()
    for seed in range(30):
        data = random_map_data(seed)
        scenario, points = scenario_of(data), points_of(seed, 16)
        corners = [tuple(at) for shape in data["terrain"] for at in shape.get("outline", ())]
        for eye, ends in ((points[0], points), (corners[0], corners[:14])):
            expected = [literal_block(scenario, eye, end) for end in ends]
            assert list(map(named, blocks_from(scenario, eye, np.array(ends, float)))) == expected, (seed, eye)
            met.update(expected)
    assert min(met[each] for each in (None, "range", "ground", "terrain")) > 20


TURNS = {
    "flipped across": (lambda x, y: (180 - x, y), (180, 120)),
    "flipped down": (lambda x, y: (x, 120 - y), (180, 120)),
    "turned": (lambda x, y: (120 - y, x), (120, 180)),
}


@pytest.mark.parametrize("turn", TURNS)
@pytest.mark.parametrize("seed", range(6))
def test_sight_is_mutual_and_the_same_on_a_flipped_or_turned_board(seed, turn):
    move, (width, height) = TURNS[turn]
    data = random_map_data(seed)
    moved = copy.deepcopy(data)
    moved["board"] |= {"width": width, "height": height}
    for shape in moved["terrain"]:
        key = "path" if "path" in shape else "outline"
        shape[key] = [move(*at) for at in shape[key]]
    scenario, other, points = scenario_of(data), scenario_of(moved), points_of(seed, 12)
    blocks = np.array([blocks_from(scenario, eye, np.array(points, float)) for eye in points])
    there = [move(*at) for at in points]
    assert (blocks == blocks.T).all()
    assert (blocks == [blocks_from(other, eye, np.array(there, float)) for eye in there]).all()


@pytest.mark.parametrize(
    ("start", "end", "blocked_at", "kind"),
    [((10, 10), (70, 10), 30, "woods"), ((10, 40), (50, 40), 20, "building"), ((70, 60), (135, 60), 30, "open")],
)
def test_a_line_says_where_it_is_blocked_and_by_what(start, end, blocked_at, kind):
    line = judge_line(read_file(EXAMPLES / "sight.yaml").scenario, start, end)
    assert (line.seen, line.blocked_at, line.blocker.kind.id) == (False, pytest.approx(blocked_at), kind)


def test_a_profile_covers_the_line_with_the_levels_of_ground_and_terrain():
    line = judge_line(read_file(EXAMPLES / "sight.yaml").scenario, (102, 50), (102, 10))
    assert (line.seen, line.heights) == (True, (1.5, 0.5))
    assert [each[:4] for each in line.stretches] == [(0, 10, 1, 1), (10, 15, 0, 0), (15, 19, 0, 1), (19, 40, 0, 0)]
