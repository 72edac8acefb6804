"""For a long run: JUMPLINE_STEPS=20000 python3 run.py --test tests/ui/test_random_runs.py"""

import os

import pytest

import monkey
from samples import MILL

STEPS = int(os.environ.get("JUMPLINE_STEPS", "300"))
RUNS = max(2, STEPS // 2000)


@pytest.mark.parametrize("seed", range(RUNS))
def test_random_gestures_commands_and_undo(app, seed):
    app.open(MILL, side="blue" if seed % 2 else None)
    assert monkey.run(app, seed, STEPS // RUNS) > 0
