"""From a change on the Print tab to the new picture, and the window's longest stall meanwhile.

Give it scenario files. It adds an army of 300 units.
"""

import sys
import time
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from statistics import median

from common import open_window
from labels import army
from PySide6.QtCore import QEventLoop, Qt, QTimer

from jumpline.formats.reading import read_file, read_scenario
from jumpline.session.edit_commands import SetSetting
from jumpline.session.section_commands import RenameSection

CHANGES = {
    "accent": [SetSetting("pack.accent", f"#{n}04080") for n in range(5)],
    "title": [RenameSection("forces", f"Armies {n}") for n in range(5)],
    "theme": [SetSetting("pack.theme", name) for name in ("club", "book", "club", "book")],
}


def follow(panel, change):
    """Make a change. Return the seconds until the page is new, and the longest that the event loop was kept waiting."""
    old, loop, timer = panel.preview.paper.image, QEventLoop(), QTimer(interval=2, timerType=Qt.TimerType.PreciseTimer)
    ticks, shown = [time.perf_counter()], []

    def tick():
        ticks.append(time.perf_counter())
        if panel.preview.paper.image is not old:
            shown.append(ticks[-1])
        if not panel.busy:
            loop.quit()

    timer.timeout.connect(tick)
    change()
    timer.start()
    loop.exec()
    return shown[0] - ticks[0], max(after - before for before, after in pairwise(ticks))


def measure(name, scenario):
    window = open_window(replace(scenario, pack=replace(scenario.pack, style="colour")))
    panel, document = window.print_tab.panel, window.document
    taken, stall = follow(panel, window.show_printing)
    print(f"{name}, {len(panel.preview.pages)} pages. First picture: {taken:.2f} s; stall {stall * 1000:.0f} ms")
    for what, commands in CHANGES.items():
        times, stalls = zip(*(follow(panel, lambda each=each: document.apply(each)) for each in commands), strict=True)
        print(f"  {what}: {median(times):.2f} s; longest stall {max(stalls) * 1000:.0f} ms")
    window.hide()


for file in sys.argv[1:]:
    measure(Path(file).stem, read_file(Path(file)).scenario)
measure("300 units", read_scenario(army(300)).scenario)
