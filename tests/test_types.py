"""mypy refuses to let the full scenario be shown, or a view be saved in its place."""

import re
import subprocess
import sys
from pathlib import Path

MISTAKES = """\
from pathlib import Path
import shapely
from jumpline.drawing.pieces import piece_marks
from jumpline.drawing.whole_map import map_layers
from jumpline.model.map_options import MapOptions
from jumpline.formats.writing import write_file
from jumpline.model.played import played
from jumpline.rules.jump.resolution import resolve_game
from jumpline.session.session import Session
from jumpline.sheets.pack.contents import Edition
from jumpline.ui.document import Document
from jumpline.ui.map.panels.palette import Palette

def show(session: Session, document: Document, palette: Palette) -> None:
    full, view = session.scenario, session.view
    palette.show_types(view, "woods")
    palette.show_types(full, "woods")  # wrong
    map_layers(played(view), 100, MapOptions())
    map_layers(full, 100, MapOptions())  # wrong
    piece_marks(full, view.units[0])  # wrong
    Edition(full)  # wrong
    played(full)  # wrong
    document.preview(full)  # wrong
    print(document.scenario)  # wrong
    resolve_game(view)  # wrong
    write_file(Path(), full)
    write_file(Path(), view)  # wrong
    print(view.terrain[0].geometry.areas)  # wrong
"""


def test_each_mistake_is_caught_and_nothing_else(tmp_path):
    (tmp_path / "mistakes.py").write_text(MISTAKES)
    command = [sys.executable, "-m", "mypy", "--follow-imports=silent", tmp_path / "mistakes.py"]
    said = subprocess.run(command, cwd=Path(__file__).parent.parent, capture_output=True, text=True, check=False).stdout
    wrong = [number for number, line in enumerate(MISTAKES.splitlines(), 1) if line.endswith("# wrong")]
    assert [int(line) for line in re.findall(r"mistakes.py:(\d+): error", said)] == wrong, said
