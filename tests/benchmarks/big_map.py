"""python tests/benchmarks/big_map.py [SHAPES…]: export, the window, growth, and start-up. Needs Tiled installed."""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

BEGAN = time.perf_counter()
os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

import jumpline.cli  # noqa: E402, F401 - sets numpy up as the product does

# isort: split
from common import blobs, drag_frames, open_window, peak_megabytes, seconds  # noqa: E402

from jumpline.assets import shipped  # noqa: E402
from jumpline.formats.writing import write_file  # noqa: E402
from jumpline.model.board import Board  # noqa: E402
from jumpline.model.scenario import Scenario  # noqa: E402


def write_maps(folder, count):
    """The board grows with the shapes, so that they lie as thickly at every size."""
    width, height = (round(side * (count / 5000) ** 0.5) for side in (1600, 1060))
    scenario = Scenario(board=Board(width=width, height=height), terrain=tuple(blobs(count, width, height, 9)))
    write_file(folder / "map.yaml", scenario)
    objects = "".join(
        f'<object id="{n}" x="0" y="0"><polygon points="{" ".join(f"{x},{y}" for x, y in shape.outline)}"/></object>'
        for n, shape in enumerate(scenario.terrain, 1)
    )
    size = f'width="{width}" height="{height}" tilewidth="1" tileheight="1"'
    (folder / "map.tmx").write_text(
        f'<map version="1.8" orientation="orthogonal" {size}><objectgroup id="1">{objects}</objectgroup></map>'
    )
    return 1600 / width


def processes(*commands):
    """Each one's median time. They take turns, so that a busy spell on the machine slows them alike."""

    def run(command):
        return seconds(lambda: subprocess.run([str(each) for each in command], check=True, capture_output=True))

    rounds = [[run(command) for command in commands]]
    while len(rounds) < (7 if max(rounds[0]) < 5 else 3):
        rounds.append([run(command) for command in commands])
    return [statistics.median(times) for times in zip(*rounds, strict=True)]


def in_window(path):
    """Runs in a process of its own, so that its time and memory are its own."""
    from PySide6.QtCore import QPointF
    from PySide6.QtWidgets import QApplication

    from jumpline.session.edit_commands import Move

    window = open_window(path)
    window.canvas.viewport().repaint()
    found = {"open s": time.perf_counter() - BEGAN}
    canvas, document = window.canvas, window.document
    shape = document.view.terrain[-1]

    def painted(action):
        def frame():
            action()
            QApplication.processEvents()

        return seconds(frame, 30) * 1000

    x, y = shape.geometry.representative_point().coords[0]
    found["drag ms"] = (
        drag_frames(window, (x, y), [(x + (6 + n) * canvas.pixel, y + 3 * canvas.pixel) for n in range(40)]) * 1000
    )
    found["edit ms"] = painted(lambda: document.apply(Move({shape.uid}, (1, 0))))
    found["undo ms"] = painted(lambda: document.step(-1))
    found["zoom ms"] = painted(lambda: canvas.zoom(1.02))
    found["pan ms"] = painted(lambda: canvas.pan(QPointF(3, 2)))
    document.step(1)
    found["save s"] = seconds(lambda: document.snapshot().write(path.with_name("saved.yaml")))
    print(json.dumps(found | {"peak MB": peak_megabytes()}), flush=True)
    os._exit(0)


def window_figures(path):
    command = [sys.executable, __file__, "--window", path]
    runs = [json.loads(subprocess.run(command, check=True, capture_output=True).stdout) for _run in range(3)]
    return {key: statistics.median(run[key] for run in runs) for key in runs[0]}


def main(counts):
    jumpline = (sys.executable, "-m", "jumpline")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        os.environ["XDG_DATA_HOME"] = os.environ["XDG_CONFIG_HOME"] = name
        for count in counts:
            scale = write_maps(folder, count)
            ours, tiled = processes(
                (*jumpline, "export", folder / "map.yaml", "-o", folder / "ours.png", "--width", 1600),
                ("tmxrasterizer", "--scale", scale, "--anti-aliasing", folder / "map.tmx", folder / "tiled.png"),
            )
            print(f"{count} shapes: export {ours:.2f} s, tmxrasterizer {tiled:.2f} s, ratio {ours / tiled:.2f}")
            print(
                "  " + ", ".join(f"{key} {value:.2f}" for key, value in window_figures(folder / "map.yaml").items()),
                flush=True,
            )
        example = folder / "example.yaml"
        example.write_bytes(shipped("scenarios", "la-fiere.yaml").read_bytes())
        print(f"an example, from starting Python to painted: {window_figures(example)['open s']:.2f} s")
        odds, bare = processes((*jumpline, "odds", example, "--unit", "able"), (sys.executable, "-c", "import shapely"))
        print(f"jumpline odds: {odds:.2f} s; {odds / bare:.1f} times starting Python with shapely")


if __name__ == "__main__":
    if sys.argv[1:2] == ["--window"]:
        in_window(Path(sys.argv[2]))
    main([int(each) for each in sys.argv[1:]] or [500, 5000, 50_000])
