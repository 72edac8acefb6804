"""python tests/benchmarks/textures.py [COMMIT]: what textures add to a PNG of 390 shapes, beside an earlier commit."""

import os
import resource
import subprocess
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

from common import blobs

from jumpline.formats.writing import write_file
from jumpline.model.board import Board
from jumpline.model.scenario import Scenario

ROOT = Path(__file__).resolve().parents[2]
# The whole command's processor time. For the bare picture, no texture is fine enough to be drawn.
TIMING = """
import runpy, sys
import jumpline.cli
from jumpline.drawing import terrain
path, how = sys.argv[1:]
if how == "bare":
    terrain._FINEST_TEXTURE = 1e9
sys.argv[1:] = ["export", path, "-o", path + ".png"]
runpy.run_module("jumpline", run_name="__main__")
"""


def timed(tree, path, how):
    settings = os.environ | {"PYTHONPATH": str(tree / "editor"), "QT_QPA_PLATFORM": "offscreen"}
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run([sys.executable, "-c", TIMING, path, how], env=settings, check=True, capture_output=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main(commit):
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        archive = subprocess.run(["git", "archive", commit], cwd=ROOT, check=True, capture_output=True).stdout
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        mixed = tuple(blobs(390, 900, 600, 20))
        for title, shapes in (("six types", mixed), ("woods", tuple(replace(each, type="woods") for each in mixed))):
            path = folder / "map.yaml"
            write_file(path, Scenario(board=Board(width=900, height=600), terrain=shapes))
            runs = [(tree, how) for tree in (folder, ROOT) for how in ("textured", "bare")]
            rounds = [[timed(tree, path, how) for tree, how in runs] for _round in range(7)]
            old, old_bare, new, new_bare = map(min, zip(*rounds, strict=True))
            before, now = old - old_bare, new - new_bare
            print(f"{title}: textures add {now:.2f} s; at {commit}, {before:.2f} s; ratio {now / before:.2f}")


if __name__ == "__main__":
    main(sys.argv[1] if sys.argv[1:] else "7e778e2")
