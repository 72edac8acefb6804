"""python tests/benchmarks/lettering.py: placing 200 names, against drawing the same map's pieces and names."""

import statistics
import sys
import time
from pathlib import Path

from PySide6.QtGui import QGuiApplication

sys.path.insert(0, str(Path(__file__).parent.parent))

from drawing_samples import crowded
from jumpline.drawing.lettering.layout import lettering_of
from jumpline.drawing.whole_map import board_rect, named_pieces
from jumpline.editing import edits
from jumpline.sheets.pictures import render_marks


def milliseconds(work):
    start = time.process_time()
    work()
    return (time.process_time() - start) * 1000


def main():
    rows = []
    for seed in range(9):
        view = crowded(seed, 200)
        lettering, moved = lettering_of(view), edits.move(view, {view.units[5].uid}, (5, 5))
        jobs = (
            lambda: lettering_of(view),  # noqa: B023 - each is called before the loop goes on
            lambda: lettering.following(moved),  # noqa: B023
            lambda: render_marks(named_pieces(lettering), board_rect(view), 1600),  # noqa: B023
        )
        rows.append([milliseconds(job) for job in jobs])
    placing, frame, drawing = map(statistics.median, zip(*rows, strict=True))
    print(f"placing {placing:.0f} ms, {placing / drawing:.2f} of drawing them; in a drag frame {frame:.2f} ms")


if __name__ == "__main__":
    application = QGuiApplication(["jumpline", "-platform", "offscreen"])
    main()
