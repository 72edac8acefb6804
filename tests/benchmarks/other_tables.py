"""python tests/benchmarks/other_tables.py: drop methods against the published jump, and hexes against squares."""

import time
from dataclasses import replace

import jumpline.cli  # noqa: F401 - sets numpy up as the product does
from jumpline.model.drop_methods import SHIPPED

# isort: split
from common import blobs, drag_frames, drop_zone, open_window, seconds, with_sentries
from PySide6.QtCore import QPointF

from jumpline.model.board import Board
from jumpline.model.scenario import Scenario
from jumpline.planning.search import best_lines

field = with_sentries(drop_zone())
line = replace(SHIPPED["glider"], id="stick", each="man", spacing=2)
for drop in (None, *SHIPPED, "stick"):
    squad = replace(field.units[0], drop=drop)
    scenario = replace(field, drop_methods=(line,), units=(squad, *field.units[1:]))
    x, y = squad.jump.start
    said = []
    for name, wind in (("a known wind", scenario.wind), ("an unrolled one", replace(scenario.wind, towards="random"))):
        window = open_window(replace(scenario, wind=wind))
        window.workbench.show_tab(window.jump_tab)
        frame = drag_frames(window, (x, y), [(x + n * 0.7, y + n * 0.3) for n in range(3, 60)], time.process_time)
        idle = seconds(window.repaint, 20, time.process_time)
        verdict = "" if frame <= max(0.016, 3 * idle) else ", TOO SLOW"
        said.append(f"in {name} {frame * 1000:.1f} ms, {frame / idle:.1f} repaints{verdict}")
        window.hide()
    took = seconds(
        lambda scenario=scenario, squad=squad: best_lines(replace(scenario, board=replace(scenario.board)), squad),
        3,
        time.process_time,
    )
    print(f"{drop or 'published'}: a frame of a drag {'; '.join(said)}; the best aim {took:.2f} s")

for grid, width in (("square", 20_000), ("hex_flat", 17_350)):
    board = Board(width=width, height=20_000, cell=100, scale=10_000, grid=grid)
    window = open_window(Scenario(board=board, terrain=tuple(blobs(300, width, 20_000, 400))))
    canvas = window.canvas

    def pan(canvas=canvas):
        canvas.pan(QPointF(3, 2))
        canvas.viewport().repaint()

    for zoom in (1, 4, 4):
        canvas.zoom(zoom)
        pan()
        print(f"{grid}, cells of {100 / canvas.pixel:.0f} px: a pan {seconds(pan, 60) * 1000:.1f} ms")
    window.hide()
