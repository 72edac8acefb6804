"""python tests/benchmarks/sight.py [frame] [sharp] [zone] [army] [large]

Times are the processor's, over all threads, so that other work on the machine counts for little.
"""

import statistics
import sys
import time
from dataclasses import replace

import jumpline.cli  # noqa: F401 - sets numpy up as the product does

# isort: split
import numpy as np
import shapely
from common import blobs, drop_zone, open_window, peak_megabytes, with_sentries

from jumpline.model.entities import Zone
from jumpline.model.geometry import Polyline
from jumpline.model.terrain_types import BUILT_IN
from jumpline.rules.sight.eyes import eyes_in
from jumpline.rules.sight.lines import Block, blocks_from, judge_line
from jumpline.rules.sight.outline import seen_area
from jumpline.rules.sight.shade import MOVING, SHARP, fineness_for, shade_from
from jumpline.rules.sight.watchers import eyes_of

EYES = [(20, 20), (90, 60), (150, 30), (60, 100), (170, 110)]
ZONES = {
    "edge": [(0, 0), (30, 0), (30, 120), (0, 120)],
    "middle": [(70, 40), (120, 40), (120, 80), (70, 80)],
    "corner": [(150, 90), (180, 90), (180, 120), (150, 120)],
}


def seconds(function, repeats=1):
    """The median."""
    times = []
    for _repeat in range(repeats):
        began = time.process_time()
        function()
        times.append(time.process_time() - began)
    return statistics.median(times)


def hilly(width=180, height=120, shapes=60, hills=4):
    """Two shapes in three hide something, and each hill has a second level."""
    plain = drop_zone(width, height, shapes)
    hiding = {"woods": 10, "orchard": 30, "crops": 20, "rocks": 0}
    types = tuple(replace(BUILT_IN[id], visibility=metres) for id, metres in hiding.items())
    lower, upper = (
        [replace(shape, type="hill", level=level) for shape in blobs(hills, width, height, radius, seed=5)]
        for level, radius in ((1, 24), (2, 11))
    )
    return replace(plain, terrain=(*lower, *upper, *plain.terrain), terrain_types=types)


def sample(scenario, count):
    return np.random.default_rng(3).uniform((0, 0), (scenario.board.width, scenario.board.height), (count, 2))


def drawn(scenario, eyes):
    """The outline of what is seen, as it is drawn at rest."""
    return seen_area(shade_from(scenario, eyes, fineness_for(eyes)))


def agreement(area, points, exact):
    return (shapely.intersects_xy(area, *points.T) == exact).mean()


def seen_exactly(scenario, eyes, points):
    seen = np.zeros(len(points), bool)
    for eye in eyes:
        seen[~seen] = blocks_from(scenario, eye, points[~seen]) == Block.NOTHING
    return seen


def frame():
    window = open_window(hilly())
    from PySide6.QtCore import Qt
    from PySide6.QtTest import QTest
    from PySide6.QtWidgets import QApplication

    from jumpline.ui.jobs import wait_for_all

    canvas = window.canvas
    window.activateWindow()
    QTest.qWait(1500)
    idle = seconds(window.repaint, 20)
    QTest.keyClick(canvas, Qt.Key.Key_M)
    QTest.qWait(100)
    path = iter(np.linspace((10, 15), (170, 105), 120).tolist())

    def shown():
        return getattr(canvas.map_scene.overlays.get("moving shade"), "marks", None)

    def move():
        before = shown()
        QTest.mouseMove(canvas.viewport(), canvas.to_screen(next(path)).toPoint())
        wait_for_all()
        while not shown() or shown() is before:
            QApplication.processEvents()
        QApplication.processEvents()

    whole = seconds(move, 120)
    print(f"frame {whole * 1000:.1f} ms; idle repaint {idle * 1000:.1f} ms; {whole / idle:.1f} repaints")
    window.close()


def sharp():
    scenario = hilly()
    points = sample(scenario, 20_000)
    coarse = statistics.median(seconds(lambda e=eye: shade_from(scenario, [e], MOVING), 9) for eye in EYES)
    ours = max(seconds(lambda e=eye: drawn(scenario, [e]), 3) for eye in EYES)
    worst = min(agreement(drawn(scenario, [eye]), points, seen_exactly(scenario, [eye], points)) for eye in EYES)
    singly = seconds(lambda: [judge_line(scenario, EYES[1], tuple(end)) for end in points[:200]]) / 200 * SHARP.cells
    together = seconds(lambda: blocks_from(scenario, EYES[1], points)) / len(points) * SHARP.cells
    print(f"coarse {coarse * 1000:.1f} ms; sharp at worst {ours:.2f} s, agreeing on at least {worst:.2%}")
    print(f"exactly: {singly:.0f} s singly, {singly / ours:.0f}×; {together:.1f} s together, {together / ours:.0f}×")


def zone():
    scenario = hilly()
    points = sample(scenario, 3000)
    for name, outline in ZONES.items():
        area = Zone(id=name, outline=Polyline(outline))
        eyes, dense = eyes_of(scenario, area, closely=True), eyes_in(scenario, area.geometry, 1000)
        taken = seconds(lambda e=eyes: drawn(scenario, e))
        agrees = agreement(drawn(scenario, eyes), points, seen_exactly(scenario, dense, points))
        print(f"zone at the {name}: {len(eyes)} eyes, {taken:.2f} s; {agrees:.1%} as exact lines from {len(dense)}")


def army():
    for count in (10, 30, 300):
        scenario = with_sentries(hilly(), count)
        eyes, points = eyes_of(scenario, scenario.sides[1]), sample(scenario, 3000)
        taken = seconds(lambda s=scenario, e=eyes: drawn(s, e))
        agrees = agreement(drawn(scenario, eyes), points, seen_exactly(scenario, eyes, points))
        print(f"{count} figures: {taken:.2f} s, agreeing on {agrees:.1%}")


def large():
    scenario = hilly(1800, 1200, 5000, 40)
    area = Zone(id="zone", outline=Polyline(np.array(ZONES["middle"]) * 10))
    point = seconds(lambda: drawn(scenario, [(900, 600)]))
    line = seconds(lambda: judge_line(scenario, (5, 5), (1795, 1195)), 5)
    whole = seconds(lambda: drawn(scenario, eyes_of(scenario, area, closely=True)))
    squad = seconds(lambda: drawn(scenario, [(900 + 3 * man, 600) for man in range(10)]))
    print(f"5,000 shapes: point {point:.2f} s, line {line * 1000:.0f} ms, zone {whole:.1f} s, ten men {squad:.1f} s")
    print(f"{peak_megabytes():.0f} MB")


if __name__ == "__main__":
    for name in sys.argv[1:] or ("sharp", "zone", "army", "large", "frame"):
        globals()[name]()
