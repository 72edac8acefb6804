"""What the benchmarks share. They are run by hand; see docs/performance.md."""

import os
import statistics
import time
from dataclasses import replace

import numpy as np

from jumpline.model.board import Board
from jumpline.model.entities import JumpLine, Shape, Side, Unit
from jumpline.model.geometry import Polyline
from jumpline.model.rules import Wind
from jumpline.model.scenario import Scenario
from jumpline.session.session import Session

TYPES = ("woods", "marsh", "river", "crops", "orchard", "rocks")


def blobs(count, width, height, radius, seed=1):
    """Shapes of 40 points, strewn over a board."""
    random, angles = np.random.default_rng(seed), np.arange(40) * np.pi / 20
    for index in range(count):
        radii = radius * random.uniform(0.5, 1.2) * (1 + 0.25 * np.sin(angles * 3 + random.uniform(0, 6)))
        points = random.uniform((0, 0), (width, height)) + radii[:, None] * np.stack(
            [np.cos(angles), np.sin(angles)], 1
        )
        yield Shape(type=TYPES[index % len(TYPES)], outline=Polyline(points.round(2)))


def drop_zone(width=180, height=120, shapes=60):
    """10 men, wind II."""
    squad = Unit(id="able", side="blue", kind="paratroops", size=10, jump=JumpLine(start=(40, 40), heading=100))
    return Scenario(
        board=Board(width=width, height=height),
        wind=Wind(towards=150, force=2),
        terrain=tuple(blobs(shapes, width, height, 9)),
        sides=(Side(id="blue"), Side(id="red")),
        units=(squad,),
    )


def with_sentries(scenario, count=30):
    figures = np.random.default_rng(2).uniform((40, 30), (140, 100), (count, 2)).round(1).tolist()
    return replace(scenario, units=(*scenario.units, Unit(id="picket", side="red", figures=tuple(map(tuple, figures)))))


def seconds(function, repeats=1, clock=time.perf_counter):
    """The median."""
    times = []
    for _repeat in range(repeats):
        began = clock()
        function()
        times.append(clock() - began)
    return statistics.median(times)


def peak_megabytes():
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000


def open_window(scenario_or_path):
    """The real window at 1366 × 740, off screen unless a platform is named."""
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    from PySide6.QtWidgets import QApplication

    from jumpline.ui.shell.application import apply_style
    from jumpline.ui.shell.window import MainWindow

    apply_style(QApplication.instance() or QApplication([]))
    window = MainWindow()
    window.resize(1366, 740)
    window.show()
    if isinstance(scenario_or_path, Scenario):
        window.document.load(Session(scenario_or_path))
        window.files.opened.emit()
    else:
        window.files.open_path(scenario_or_path)
    QApplication.processEvents()
    return window


def drag_frames(window, start, path, clock=time.perf_counter):
    """The median time from a mouse move to the painted window."""
    from PySide6.QtCore import Qt
    from PySide6.QtTest import QTest
    from PySide6.QtWidgets import QApplication

    canvas, points = window.canvas, iter(path)

    def frame():
        QTest.mouseMove(canvas.viewport(), canvas.to_screen(next(points)).toPoint())
        QApplication.processEvents()

    QTest.qWait(1500)
    QTest.mousePress(canvas.viewport(), Qt.MouseButton.LeftButton, pos=canvas.to_screen(start).toPoint())
    median = seconds(frame, len(path), clock)
    assert window.document.shown is not window.document.view, "nothing was dragged"
    canvas.cancel_gesture()
    QTest.mouseRelease(canvas.viewport(), Qt.MouseButton.LeftButton)
    return median
