"""python tests/benchmarks/importing.py FOLDER: made-up towns as a 5 MB .osm and a 50 MB .pbf, which are kept there."""

import os
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import osmium

folder = Path(sys.argv[1])
COUNT = """import osmium, sys
ways = osmium.FileProcessor(sys.argv[1]).with_locations().with_filter(osmium.filter.EntityFilter(osmium.osm.WAY))
sum(1 for _way in ways)"""


def write_towns(path, blocks):
    """Each block of 200 m has 40 houses, two streets and a wood."""
    luck, square = np.random.default_rng(1), np.array([(0, 0), (1, 0), (1, 1), (0, 1)])
    ways = []
    for corner in np.mgrid[:blocks, :blocks].reshape(2, -1).T * 200:
        ways += [
            ({"building": "yes"}, corner + at + square * 9 + luck.random((4, 2)), True)
            for at in luck.random((40, 2)) * (190, 60) + 8
        ]
        ways += [
            ({"highway": "residential"}, corner + np.linspace((0, 0), end, 9), False) for end in ((200, 0), (0, 200))
        ]
        angles = np.arange(30) / 30 * 2 * np.pi
        ring = np.stack([np.cos(angles), np.sin(angles)], 1) * luck.uniform(40, 50, (30, 1))
        ways.append(({"natural": "wood"}, ring + corner + np.array([100, 140]), True))
    with osmium.SimpleWriter(path) as writer:
        degrees = np.vstack([points for _tags, points, _closed in ways]) / (72_000, 111_000) + (-1.9, 49.1)
        for n, at in enumerate(degrees.tolist(), 1):
            writer.add_node(osmium.osm.mutable.Node(id=n, location=at))
        first = 1
        for n, (tags, points, closed) in enumerate(ways, 1):
            writer.add_way(
                osmium.osm.mutable.Way(id=n, nodes=[*range(first, first + len(points)), *[first] * closed], tags=tags)
            )
            first += len(points)


def run(*arguments):
    began, process = (
        time.perf_counter(),
        subprocess.Popen([sys.executable, *map(str, arguments)], stdout=subprocess.DEVNULL),
    )
    _pid, status, usage = os.wait4(process.pid, 0)
    assert not status
    return time.perf_counter() - began, usage.ru_maxrss / 1000


if sys.argv[2:]:
    write_towns(folder / sys.argv[2], int(sys.argv[3]))
    sys.exit()
folder.mkdir(exist_ok=True)
steps = np.arange(1201)
(folder / "N49W002.hgt").write_bytes(
    (100 + 40 * np.sin(steps / 5) * np.sin(steps[:, None] / 4)).astype(">i2").tobytes()
)
for name, blocks, options in (
    ("town.osm", 17, ["--elevation", folder / "N49W002.hgt"]),
    ("province.osm.pbf", 230, ["--bbox", "-1.8,49.2,-1.78,49.21"]),
):
    if not (folder / name).exists():
        run(__file__, folder, name, blocks)
    bare, _memory = run("-c", COUNT, folder / name)
    for playable in (0, 60):
        took, memory = run(
            "-m", "jumpline", "import", folder / name, *options, "--playable", playable, "-o", folder / "out.yaml"
        )
        size = (folder / name).stat().st_size / 1e6
        print(
            f"{name}, {size:.0f} MB, playable {playable}: {took:.1f} s, {memory:.0f} MB;", f"{took / bare:.1f} × osmium"
        )
