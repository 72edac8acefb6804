"""python tests/benchmarks/against_release.py COMMIT [ROUNDS [WORD]]: times here, as a ratio to a commit's.

Each tree runs its own scripts. The two take turns at every single timing, so that a busy spell on the machine slows
both alike. A figure is the median of the rounds' ratios. WORD picks the runs whose name has it.
"""

import io
import os
import re
import shutil
import statistics
import subprocess
import sys
import tarfile
import tempfile
from collections import defaultdict
from pathlib import Path

from big_map import write_maps

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
# The words before a time, and the time: {"drag ms": 8.1}, or "odds 1.7 ms".
TIME = re.compile(r'"(\w+ m?s)": ([\d.]+)|([^;\n"]*?) ([\d.]+) m?s\b')
OTHERS = ("icepool", "in turn")
ONE_COMMAND = """
import os, subprocess, sys
sys.path.append(os.environ["PYTHONPATH"] + "/../tests/benchmarks")
from common import seconds
command = [sys.executable, "-m", "jumpline", *sys.argv[1:]]
print(f"whole command {seconds(lambda: subprocess.run(command, check=True, capture_output=True), 3):.4f} s")
"""
DUELS = """
import os, sys, time
sys.path.append(os.environ["PYTHONPATH"] + "/../tests/benchmarks")
from planning import question_of, solve_duel
for name, objective in (("la-fiere", "manor"), ("bruneval", None), ("corinto", None)):
    question, start = question_of(name, objective, 1), time.process_time()
    solve_duel(question)
    print(f"{name} {time.process_time() - start:.3f} s")
"""


def runs(folder, release):
    example = shutil.copy(release / "scenarios" / "la-fiere.yaml", folder)
    (folder / "command.py").write_text(ONE_COMMAND)
    yield "jump", ["jump.py", "odds", "search", "frame", "large"]
    (folder / "duels.py").write_text(DUELS)
    yield "duel", [folder / "duels.py"]
    yield "march", ["march.py"]
    yield "window, La Fière", ["big_map.py", "--window", example]
    yield "odds command", [folder / "command.py", "odds", example, "--unit", "able"]
    for count in (500, 5000):
        write_maps(folder, count)
        path = folder / "map.yaml"
        yield f"window, {count} shapes", ["big_map.py", "--window", path]
        yield (
            f"export, {count} shapes",
            [folder / "command.py", "export", path, "-o", folder / "map.png", "--width=1600"],
        )


def side_by_side(trees, script):
    """Each tree's times, by their place and name in its output."""
    pipes, started = [os.pipe(), os.pipe()], []
    for tree, (wait, _), (_, hand_over) in zip(trees, pipes, pipes[::-1], strict=True):
        command = [
            sys.executable,
            HERE / "in_turn.py",
            wait,
            hand_over,
            tree / "tests/benchmarks" / script[0],
            *script[1:],
        ]
        # With compiled files, as an installed copy has.
        environment = os.environ | {"PYTHONPATH": str(tree / "editor"), "PYTHONDONTWRITEBYTECODE": ""}
        started.append(
            subprocess.Popen(
                list(map(str, command)), env=environment, pass_fds=(wait, hand_over), stdout=subprocess.PIPE, text=True
            )
        )
    os.write(pipes[0][1], b".")
    for end in (*pipes[0], *pipes[1]):
        os.close(end)
    for process in started:
        said = process.communicate()[0]
        if process.returncode:
            sys.exit(f"{script[0]} failed")
        found = enumerate(TIME.finditer(said))
        yield {(place, (each[1] or each[3]).strip(" ,:")): float(each[2] or each[4]) for place, each in found}


def main(commit, rounds="5", only=""):
    with tempfile.TemporaryDirectory() as name:
        folder, release = Path(name), Path(name) / "release"
        os.environ["XDG_DATA_HOME"] = os.environ["XDG_CONFIG_HOME"] = name
        archive = subprocess.run(["git", "archive", commit], cwd=ROOT, capture_output=True, check=True).stdout
        with tarfile.open(fileobj=io.BytesIO(archive)) as files:
            files.extractall(release, filter="data")
        for title, script in (each for each in runs(folder, release) if only in each[0]):
            pairs = defaultdict(list)
            for _round in range(int(rounds)):
                then, now = side_by_side((release, ROOT), script)
                for key, time in zip(then, now.values(), strict=True):
                    pairs[key].append((then[key], time))
            for (_place, what), times in pairs.items():
                if not any(other in what for other in OTHERS):
                    ratio = statistics.median(now / then for then, now in times)
                    print(f"{ratio:.2f}  {title}: {what}, {statistics.median(now for _, now in times):.3g}", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
