"""python tests/benchmarks/against_release.py COMMIT [ROUNDS [SCRIPT]]: times here, as a ratio to a commit's.

Each tree runs its own scripts. They take turns, and the least of the rounds counts, since a busy machine only adds
time.
"""

import io
import os
import re
import subprocess
import sys
import tarfile
import tempfile
from collections import defaultdict
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SCRIPTS = (("jump.py", "odds", "search", "frame", "large"), ("march.py",), ("big_map.py", "500", "5000"))
# The words before a time, and the time: "odds 1.7 ms", or "drag ms 8.1".
TIME = re.compile(r"([^;\n]*?) ([\d.]+) m?s\b|(\w+ m?s) ([\d.]+)")
OTHERS = ("icepool", "tmxrasterizer", "in turn")


def times(tree, script):
    command = [sys.executable, tree / "tests" / "benchmarks" / script[0], *script[1:]]
    # With compiled files, as an installed copy has.
    environment = os.environ | {"PYTHONPATH": str(tree / "editor"), "PYTHONDONTWRITEBYTECODE": ""}
    said = subprocess.run(command, env=environment, capture_output=True, text=True, check=True).stdout
    for place, found in enumerate(TIME.finditer(said)):
        name = (found[1] or found[3]).strip(" ,:")
        if not any(other in name for other in OTHERS):
            yield (script[0], place, name), float(found[2] or found[4])


def main(commit, rounds="3", only=""):
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.run(["git", "archive", commit], cwd=ROOT, capture_output=True, check=True).stdout
        with tarfile.open(fileobj=io.BytesIO(archive)) as files:
            files.extractall(folder, filter="data")
        for script in (each for each in SCRIPTS if only in each[0]):
            then, now = defaultdict(list), defaultdict(list)
            for _round in range(int(rounds)):
                for tree, found in ((Path(folder), then), (ROOT, now)):
                    for key, time in times(tree, script):
                        found[key].append(time)
            for key in then:
                print(
                    f"{min(now[key]) / min(then[key]):.2f}  {key[2]}: {min(then[key])} then, {min(now[key])} now",
                    flush=True,
                )


if __name__ == "__main__":
    main(*sys.argv[1:])
