"""A story's pictures, as the editor shows and keeps them."""

from pathlib import Path

from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage

from jumpline.drawing import paths
from jumpline.drawing.fonts import elide_text
from jumpline.drawing.marks import Ink, Text
from jumpline.drawing.style import COLOUR
from jumpline.drawing.traced_pictures import LONGEST_IN_A_STORY, load_picture
from jumpline.editing.edits import free_id
from jumpline.formats.decoding import read_bytes
from jumpline.formats.output import write_output
from jumpline.formats.story import missing_picture_text
from jumpline.i18n import _
from jumpline.model.prose import figure_path
from jumpline.problems import InputError
from jumpline.sheets.pictures import encode_image, render_marks


def shown_picture(folder: Path | None, file: str) -> QImage:
    """A figure's picture, or a box that says why it cannot be shown."""
    reason = missing_picture_text(file)
    try:
        if path := figure_path(folder, file):
            return load_picture(path, LONGEST_IN_A_STORY).image
    except InputError as error:
        reason = f"{file}: {error}"
    words = Text(elide_text(reason, 460, 14), (240, 25), 14, colour=COLOUR["missing"])
    border = Ink(paths.box(1, 1, 478, 48), line=COLOUR["missing"], width=1)
    return render_marks([border, words], QRectF(0, 0, 480, 50), 960)


def keep_picture(folder: Path, source: QImage | Path) -> str:
    """Copy a picture into the scenario's folder if it is not there yet, and return its name there."""
    if isinstance(source, Path):
        load_picture(source, LONGEST_IN_A_STORY)  # which refuses what is no picture
        if source.resolve().is_relative_to(folder.resolve()):
            return source.resolve().relative_to(folder.resolve()).as_posix()
        stem = source.stem
        ending = source.suffix
        content = read_bytes(source)
    else:
        stem = _("pasted")
        ending = ".png"
        content = encode_image(source, "PNG", keep_clear=True)
    name = free_id(stem, {each.stem.casefold() for each in folder.glob("*")}) + ending
    write_output(folder / name, content)
    return name
