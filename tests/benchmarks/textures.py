"""python tests/benchmarks/textures.py [COMMIT]: what textures add to a PNG of 390 shapes, beside an earlier commit."""

import os
import statistics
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
# Processor time, from the scenario as read to the PNG's bytes. No texture is fine enough for the bare picture.
TIMING = """
import sys, time
from pathlib import Path
import jumpline.cli
from PySide6.QtGui import QGuiApplication
from jumpline.drawing import terrain
from jumpline.formats.reading import read_file
from jumpline.model.map_options import MapOptions
from jumpline.session.views import view_as
from jumpline.sheets.map_pictures import encode_map
application, view = QGuiApplication([]), view_as(read_file(Path(sys.argv[1])).scenario, None)
if sys.argv[2] == "bare":
    terrain._FINEST_TEXTURE = 1e9
began = time.process_time()
encode_map(view, MapOptions(), "PNG")
print(time.process_time() - began)
"""


def timed(tree, path, how):
    settings = os.environ | {"PYTHONPATH": str(tree / "editor"), "QT_QPA_PLATFORM": "offscreen"}
    run = subprocess.run([sys.executable, "-c", TIMING, path, how], env=settings, check=True, capture_output=True)
    return float(run.stdout)


def main(commit):
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        archive = subprocess.run(["git", "archive", commit], cwd=ROOT, check=True, capture_output=True).stdout
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        mixed = tuple(blobs(390, 900, 600, 20))
        for title, shapes in (("six types", mixed), ("woods", tuple(replace(each, type="woods") for each in mixed))):
            path = folder / "map.yaml"
            write_file(path, Scenario(board=Board(width=900, height=600), terrain=shapes))
            rounds = [
                [timed(tree, path, "textured") - timed(tree, path, "bare") for tree in (folder, ROOT)] for _ in range(5)
            ]
            before, now = map(statistics.median, zip(*rounds, strict=True))
            print(f"{title}: textures add {now:.2f} s; at {commit}, {before:.2f} s; ratio {now / before:.2f}")


if __name__ == "__main__":
    main(sys.argv[1] if sys.argv[1:] else "7e778e2")
