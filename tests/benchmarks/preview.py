"""From a change on the Print tab to the new picture, and the window's longest stall meanwhile.

Give it scenario files. It adds an army of 300 units.
"""

import sys
import time
from dataclasses import replace
from functools import partial
from itertools import pairwise
from pathlib import Path
from statistics import median

from common import open_window
from labels import army
from PySide6.QtCore import QEventLoop, QTimer

from jumpline.formats.reading import read_file, read_scenario
from jumpline.session.edit_commands import SetSetting
from jumpline.session.section_commands import RenameSection

CHANGES = {
    "accent": [SetSetting("pack.accent", f"#{n}04080") for n in range(3)],
    "title": [RenameSection("forces", f"Armies {n}") for n in range(3)],
    "a new theme": [SetSetting("pack.theme", "club")],
    "a theme seen before": [SetSetting("pack.theme", "book")],
}


def follow(panel, change):
    """Make a change. Return the seconds until the page is new, those of the processor, and the longest stall."""
    old, loop, timer = panel.preview.paper.image, QEventLoop(), QTimer(interval=10)
    ticks, shown, worked = [time.perf_counter()], [], time.process_time()

    def tick():
        ticks.append(time.perf_counter())
        if panel.preview.paper.image is not old:
            shown.append((ticks[-1] - ticks[0], time.process_time() - worked))
        if not panel.busy:
            loop.quit()

    timer.timeout.connect(tick)
    change()
    timer.start()
    loop.exec()
    return *shown[0], max(after - before for before, after in pairwise(ticks))


def report(what, runs):
    times, worked, stalls = zip(*runs, strict=True)
    print(
        f"  {what}: {median(times):.2f} s ({median(worked):.2f} s of work); longest stall {max(stalls) * 1000:.0f} ms"
    )


def measure(name, scenario):
    window = open_window(replace(scenario, pack=replace(scenario.pack, style="colour")))
    panel, document = window.print_tab.panel, window.document
    print(name)
    report("first picture", [follow(panel, window.show_printing)])
    for what, commands in CHANGES.items():
        report(what, [follow(panel, partial(document.apply, each)) for each in commands])
    window.hide()


for file in sys.argv[1:]:
    measure(Path(file).stem, read_file(Path(file)).scenario)
measure("300 units", read_scenario(army(300)).scenario)
