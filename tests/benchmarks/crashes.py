"""python tests/benchmarks/crashes.py [KILLS]: kill the real editor during edits and saves, and see what is left."""

import os
import random
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

from common import drop_zone

from jumpline.formats.reading import read_file
from jumpline.formats.writing import write_file
from jumpline.session.edit_commands import SetSetting


def victim(path, mode):
    """The editor as users start it. Each edit writes the time into the scenario's name."""
    from PySide6.QtCore import QTimer

    from jumpline.ui.shell.application import run_editor
    from jumpline.ui.shell.window import MainWindow

    show = MainWindow.show

    def show_and_work(window):
        def work():
            if window.has_scenario:
                window.document.apply(SetSetting("name", str(time.time())))
                print(window.document.view.name, flush=True)
                if mode == "saves":
                    window.files.save()

        timer = QTimer(window, interval=1 if mode == "saves" else 250)
        timer.timeout.connect(work)
        timer.start()
        show(window)

    MainWindow.show = show_and_work
    run_editor(Path(path), None)


def kill_once(number):
    mode = ("edits", "saves")[number % 2]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_file(folder / "map.yaml", replace(drop_zone(), name="0"))
        environment = os.environ | {"QT_QPA_PLATFORM": "offscreen", "XDG_DATA_HOME": name, "XDG_CONFIG_HOME": name}
        command = [sys.executable, __file__, "--victim", folder / "map.yaml", mode]
        with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
            first = float(process.stdout.readline())
            time.sleep(
                random.Random(number).uniform(0.1, 1) if mode == "saves" else random.Random(number).uniform(4, 12)
            )
            process.kill()
            killed = time.time()
        # A damaged file raises here. Autosaves count only if the next start would offer them.
        kept = {path: float(read_file(path).scenario.name) for path in folder.rglob("*.yaml")}
        offered = [
            when for path, when in kept.items() if path.parent == folder or (path.parent / "unsaved.json").exists()
        ]
        return killed - max(first, *offered)


if __name__ == "__main__":
    if sys.argv[1:2] == ["--victim"]:
        victim(*sys.argv[2:])
    else:
        kills = int(sys.argv[1]) if sys.argv[1:] else 50
        with ThreadPoolExecutor(2) as pool:
            lost = list(pool.map(kill_once, range(kills)))
        print(
            f"{kills} kills, no damaged file; most lost: {max(lost[::2]):.1f} s editing, {max(lost[1::2]):.1f} s saving"
        )
