"""python tests/benchmarks/costs.py [files] [users] [numbers]: small files must not cost much. Linux only.

`files` runs awkward scenarios, and `users` every table, text, map and file of heights in tests/faults. `numbers` takes
each number of a scenario that has every key to 10 and 1,000 times its size. Each command must answer within 5 s of
processor time and 500 MB, or be refused within 2 s.
"""

import json
import math
import os
import re
import resource
import shlex
import shutil
import sys
import tempfile
import traceback
from pathlib import Path

import jumpline.cli  # noqa: F401 - sets numpy up as the product does

# isort: split
import numpy as np

from jumpline.cli.main import main

FAULTS = Path(__file__).parent.parent / "faults"
START = 0.4  # seconds that starting the program adds to a forked run
SQUAD = "sides: [{id: b}, {id: r}]\nunits:\n  - {id: a, side: b, size: 10, jump: {start: [20, 60], heading: 90}}\n"
BOARD = "board: {width: 180, height: 120}\n"
USUAL = """\
turns: 10
origin: [2, 48, 10]
board: {width: 180, height: 120, scale: 100, cell: 10}
wind: {towards: 90, force: 2}
rules: {capture_radius: 5, wounds_to_kill: 3, wind_3: [2, 2], free_radius: 5,
  penalties: [0, 0, 1, 2, 3], diagonal_cost: 1}
terrain_types: {bog: {difficulty: 2, cover: 3, visibility: 10, resistance: 5, look: marsh}}
terrain:
  - {type: woods, outline: "10,10 60,10 60,40 10,40", holes: ["20,20 30,20 30,30"], difficulty: 3}
  - {type: bog, outline: "110,10 160,10 160,40"}
  - {type: river, path: "90,0 95,60 90,120", width: 12}
  - {type: bridge, path: "84,65 106,65", width: 4}
  - {type: hedge, path: "5,100 70,100", width: 2}
  - {type: trench, name: Sap, smooth: true, path: "120,100 140,110 170,100", width: 2}
  - {type: town, name: Caen, smooth: true, outline: "65,5 85,5 85,30 65,30"}
  - {type: hill, level: 2, outline: "5,45 40,45 40,70"}
sides: [{id: b}, {id: r}]
zones: [{id: z, side: r, outline: "110,30 170,30 170,90 110,90"}]
objectives: [{id: o, at: [120, 60], radius: 15, points: 3}]
units:
  - {id: a, side: b, kind: paratroops, size: 10, jump: {start: [20, 80], heading: 90, turn: 1}}
  - {id: s, side: r, figures: "52,78 64,83"}
  - {id: u, side: r, size: 6, zone: z, arrives: 1}
  - {id: m, side: b, size: 600, at: [5, 105], facing: 45, footprint: [8, 4], mp: 12, objective: o}
entries: [{id: e, at: [180, 20], to: [180, 50], turn: 3}]
arrows: [{name: Push, path: "20,20 60,50 100,30"}, {kind: retreat, path: "20,110 60,115"}]
symbols: [{kind: tower, name: Keep, at: [30, 60], angle: 10, name_at: [30, 50]}]
labels: [{text: Ford, at: [70, 20], angle: 30}]
pictures: [{file: none.png, at: [90, 60], size: [200, 140], angle: 2, opacity: 0.5, printed: true}]
game:
  turn: 2
  wind: 60
  seed: 7
  units:
    - {id: a, jump: {start: [25, 80], heading: 80, turn: 1}, dice: "4,7,2", free: [1],
      landings: [{man: 1, figure: 1, post: [5, 5]}]}
    - {id: m, at: [25, 105], facing: 90, moved: 1}
"""
COMMANDS = (
    "check {}",
    "odds {} --unit a",
    "plan {} --unit a --objective o",
    "jump {} --all --seed 1",
    "reach {} --unit m",
    "export {} -o out.png",
    "export {} -o out.pdf",
)


def cost(line):
    """The status, processor seconds, peak megabytes and last words of a command, in a process under a hard cap."""
    if not (child := os.fork()):
        resource.setrlimit(resource.RLIMIT_CPU, (20, 20))
        resource.setrlimit(resource.RLIMIT_AS, (4 << 30, 4 << 30))
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        os.dup2(os.open("said", os.O_WRONLY | os.O_CREAT | os.O_TRUNC), 2)
        try:
            os._exit(main(shlex.split(line)))
        except BaseException:
            traceback.print_exc()
            os._exit(99)
    _child, status, usage = os.wait4(child, 0)
    said = Path("said").read_text().strip().rpartition("\n")[2][-100:]
    return os.waitstatus_to_exitcode(status), START + usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1000, said


def is_within(status, seconds, megabytes, _said):
    return megabytes <= 500 and seconds <= {0: 5, 1: 2}.get(status, 0)


def jagged(count, digits=3):
    """A circle of 40 m, jagged by half a metre."""
    angles = np.arange(count) * 2 * math.pi / count
    radii = 40 + np.random.default_rng(1).uniform(-0.5, 0.5, count)
    return np.stack([90 + radii * np.cos(angles), 60 + radii * np.sin(angles)], 1).round(digits)


def awkward_files():
    def text(points):
        return " ".join(f"{x},{y}" for x, y in points.tolist())

    for count in (20_000, 200_000):
        points = text(jagged(count))
        for name, body in (
            ("wood", f"terrain: [{{type: woods, outline: '{points}'}}]\n{SQUAD}"),
            ("sea", f"terrain: [{{type: sea, outline: '{points}'}}]\n{SQUAD}  - {{id: e, side: r, size: 5}}\n"),
            ("tangle", f"terrain: [{{type: woods, outline: '{text(jagged(count, 1))}'}}]\n{SQUAD}"),
            ("river", f"terrain: [{{type: river, width: 4, path: '{points}'}}]\n{SQUAD}"),
            ("brook", f"terrain: [{{type: stream, width: 1, path: '{points}'}}]\n{SQUAD}"),
            ("arrow", f"arrows: [{{name: Push, secret: true, path: '{points}'}}]\n{SQUAD}"),
            ("hill", f"terrain: [{{type: hill, name: Top, secret: true, outline: '{points}'}}]\n{SQUAD}"),
            ("zone", f"zones: [{{id: z, outline: '{points}'}}]\n{SQUAD}  - {{id: e, side: r, size: 5, zone: z}}\n"),
        ):
            Path(file := f"{name}-{count}.yaml").write_text(BOARD + body)
            yield from (f"odds {file} --unit a", f"export {file} -o out.png")
    ring = (jagged(200_000, 9) / (7_400, -11_100) + (2, 48)).tolist()
    for name, tags, kind, points in (
        ("coast", {"natural": "coastline"}, "LineString", [*ring, ring[0]]),
        ("lake", {"natural": "water"}, "Polygon", [[*ring, ring[0]]]),
    ):
        feature = {"type": "Feature", "properties": tags, "geometry": {"type": kind, "coordinates": points}}
        Path(f"{name}.geojson").write_text(json.dumps(feature))
        yield from (f"import {name}.geojson -o {name}.yaml", f"export {name}.yaml -o out.png")
    for path in FAULTS.glob("huge-*.yaml"):
        Path(path.name).write_bytes(path.read_bytes())
    for mp in (100, 200):
        Path(f"mp-{mp}.yaml").write_text(Path("huge-mp.yaml").read_text().replace("mp: 10000", f"mp: {mp}"))
    sentries = Path("huge-radius.yaml").read_text()
    Path("radius-30.yaml").write_text(sentries.replace("radius: 1000", "radius: 30"))
    Path("39-sentries.yaml").write_text(re.sub(r'(figures: "(?:\S+ ){39})[^"]*', r"\1", sentries))
    yield "jump huge-squad-in-game.yaml --all --seed 1"
    yield from (f"reach {name}.yaml --unit m" for name in ("huge-mp", "mp-100", "mp-200", "huge-wood"))
    yield from (f"check {name}.yaml" for name in ("huge-mp", "huge-wood"))
    yield from (
        f"{verb} {name}.yaml --unit a"
        for name in ("huge-radius", "radius-30", "39-sentries")
        for verb in ("odds", "plan")
    )
    yield from (f"export huge-wood.yaml -o wood.{ending}" for ending in ("png", "svg", "pdf"))


def users_files():
    for folder in ("tables", "text", "places"):
        shutil.copytree(FAULTS / folder, folder)
    Path("tables/one-name.csv").write_text("Name,Side,Men\n" + "Foot,Blue,500\n" * 4999)
    for path in sorted(Path("tables").iterdir()):
        if path.suffix == ".yaml":
            yield f"export {path} -o out.xlsx"
        else:
            yield f"forces {path} --into tables/two-sides.yaml --skip-bad-rows -o out.yaml"
    for path in sorted(Path("text").glob("*.yaml")):
        yield from (f"export {path} -o out.{ending}" for ending in ("pdf", "docx"))
    for path in sorted(Path("places").iterdir()):
        if ".tif" in path.suffixes or ".asc" in path.suffixes:
            box = " --bbox 2,48,2.01,48.008" * (path.stem in ("decimetres", "float64"))
            yield f"import --elevation {path}{box} -o out.yaml"
        elif path.suffix != ".prj":
            yield f"import {path}{' --place Brill' * ('villages' in path.name)} -o out.yaml"


def run(lines):
    for line in lines:
        Path("out.yaml").unlink(missing_ok=True)
        status, seconds, megabytes, said = found = cost(line)
        size = (
            f", {Path(line.split()[-1]).stat().st_size / 1e6:.1f} MB written"
            if "-o wood" in line and not status
            else ""
        )
        verdict = "ok  " if is_within(*found) else "OVER"
        print(
            f"{verdict} {line}: {seconds:.1f} s, {megabytes:.0f} MB{size}. {said * bool(status)}",
            flush=True,
        )


def scaled(factor):
    """Each number on its own; but the points of one outline together, and the board's sides together too."""

    def times(text):
        return re.sub(r"[\d.]+", lambda found: f"{float(found[0]) * factor:g}".replace("e+0", "e"), text)

    for found in (*re.finditer(r'"[\d, ]+"|(?<![\w.])\d[\d.]*', USUAL), re.search(r"180, height: 120", USUAL)):
        name = re.findall(r"(\w+):", USUAL[: found.start()])[-1]
        yield f"{name} {found[0]} × {factor}", USUAL[: found.start()] + times(found[0]) + USUAL[found.end() :]


def numbers():
    runs = []
    for name, text in (("as usual", USUAL), *scaled(10), *scaled(1000)):
        Path("a.yaml").write_text(text)
        for command in COMMANDS:
            runs.append(found := cost(command.format("a.yaml")))
            if not is_within(*found):
                print(
                    f"OVER {name}, {command}: status {found[0]}, {found[1]:.1f} s, {found[2]:.0f} MB. {found[3]}",
                    flush=True,
                )
    answered, refused = ([run for run in runs if run[0] == status] for status in (0, 1))
    print(f"{len(runs)} runs, {sum(not is_within(*run) for run in runs)} over")
    for name, some in (("answered", answered), ("refused", refused)):
        print(f"{len(some)} {name}, in at most {max(r[1] for r in some):.1f} s and {max(r[2] for r in some):.0f} MB")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for name in sys.argv[1:] or ("files", "users", "numbers"):
            if name == "numbers":
                numbers()
            else:
                run({"files": awkward_files, "users": users_files}[name]())
