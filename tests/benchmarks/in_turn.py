"""python in_turn.py WAIT HAND_OVER SCRIPT…: runs a benchmark that gives way to its twin before every timing.

WAIT and HAND_OVER are the ends of two pipes, round which the turn is passed. See against_release.py.
"""

import contextlib
import os
import runpy
import sys
import time
from pathlib import Path

wait, hand_over = map(int, sys.argv[1:3])
sys.argv = sys.argv[3:]
sys.path[0] = str(Path(sys.argv[0]).parent)
clock = time.perf_counter


def clock_in_turn():
    """The scripts of old commits cannot be changed, so the turn is passed where `common.seconds` starts its clock."""
    caller = sys._getframe(1)
    if caller.f_code.co_name == "seconds" and caller.f_locals.get("_repeat") != started.get(id(caller)):
        started[id(caller)] = caller.f_locals["_repeat"]
        with contextlib.suppress(BrokenPipeError):
            os.write(hand_over, b".")
        os.read(wait, 1)
    elif caller.f_code.co_name == "seconds":
        del started[id(caller)]
    return clock()


started = {}
os.read(wait, 1)
time.perf_counter = clock_in_turn
runpy.run_path(sys.argv[0], run_name="__main__")
