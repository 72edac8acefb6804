"""Exporting a scenario's map, for the window and the command line alike."""

from pathlib import Path

from jumpline.drawing.whole_map import titled_map
from jumpline.formats.files import write_atomically
from jumpline.model.scenario import Scenario
from jumpline.sheets import pictures


def export_map(path: Path, view: Scenario, width: int = pictures.DEFAULT_WIDTH, *, by_difficulty: bool = False) -> None:
    """PNG or SVG, by the path's ending."""
    marks, rect = titled_map(view, width, by_difficulty=by_difficulty)
    is_svg = path.suffix.lower() == ".svg"
    write_atomically(path, pictures.svg(marks, rect, width, view.title) if is_svg else pictures.png(marks, rect, width))
