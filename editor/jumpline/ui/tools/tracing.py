"""Putting a picture under the map, and giving it its true size."""

import math
from dataclasses import replace
from pathlib import Path

from PySide6.QtGui import QImage
from PySide6.QtWidgets import QInputDialog

from jumpline.drawing import paths
from jumpline.drawing.marks import Ink, Mark
from jumpline.drawing.traced_pictures import Loaded, load_picture, longest_side
from jumpline.editing.edits import free_id
from jumpline.editing.snapping import Snap
from jumpline.formats.import_formats import Purpose, suffixes_for
from jumpline.formats.output import write_output
from jumpline.formats.schema import SIZE
from jumpline.i18n import N_, _
from jumpline.model.entities import Picture
from jumpline.model.geometry import Polyline
from jumpline.model.measures import number
from jumpline.model.transform import Transform
from jumpline.problems import InputError
from jumpline.progress import Cancelled
from jumpline.session.edit_commands import Add, Reshape, SetProperty
from jumpline.sheets.pictures import encode_image
from jumpline.ui.canvas.canvas import Canvas
from jumpline.ui.canvas.pointer import ACCENT, Gesture, Pointer, knob
from jumpline.ui.canvas.tool import Tool
from jumpline.ui.jobs import run_with_progress
from jumpline.ui.tools.shaping import DrawPoints
from jumpline.ui.widgets import file_dialogs
from jumpline.ui.widgets.text import ask_to_confirm, show_error


def _load(canvas: Canvas, path: Path | None) -> tuple[Path, Loaded] | None:
    """Load a picture, asking for one if none is given. None if the user gives up, or has been told of a fault."""
    if path is None:
        chosen = file_dialogs.ask_to_open(canvas, _("Trace a picture"), _("Pictures"), suffixes_for(Purpose.PICTURE))
        if not chosen:
            return None
        path = chosen[0]
    longest = longest_side(canvas.document.view)
    try:
        loaded = run_with_progress(
            canvas, _("Opening “{name}”…").format(name=path.name), lambda _progress: load_picture(path, longest)
        )
    except InputError as error:
        show_error(canvas, _("“{name}” cannot be opened.").format(name=path), error)
        return None
    except Cancelled:
        return None
    if loaded.image.width() * loaded.image.height() < loaded.original.width() * loaded.original.height():
        message = _("“{name}” is {width} × {height} pixels, so it is shown reduced. Its file is unchanged.")
        canvas.document.notice.emit(
            message.format(name=path.name, width=loaded.original.width(), height=loaded.original.height())
        )
    return path.absolute(), loaded


def add_picture(canvas: Canvas, path: Path | None = None) -> None:
    """Put a picture under the map, as large as fits, and start the tool that gives it its true size."""
    document = canvas.document
    if document.viewer:
        document.notice.emit(_("Only the umpire can change that."))
    elif found := _load(canvas, path):
        file, (image, _original) = found
        board = document.view.board
        scale = min(board.width / image.width(), board.height / image.height())
        size = (max(round(image.width() * scale, 3), 0.001), max(round(image.height() * scale, 3), 0.001))
        picture = Picture(file=str(file), at=(board.width / 2, board.height / 2), size=size)
        document.add(Add([picture], called=_("Trace a picture")))
        canvas.use(Calibrate(canvas))


def paste_picture(canvas: Canvas, image: QImage) -> None:
    """Keep a pasted picture as a file, and add it.

    It goes beside the scenario, or in Jumpline's data folder if that has not been saved yet.
    """
    document = canvas.document
    if document.viewer:
        document.notice.emit(_("Only the umpire can change that."))
        return
    folder = document.path.parent if document.path else file_dialogs.data_folder("pictures")
    stem = f"{document.path.stem if document.path else ''} {_('pasted')}"
    path = folder / f"{free_id(stem, {each.stem.casefold() for each in folder.glob('*')})}.png"
    try:
        run_with_progress(
            canvas, _("Paste"), lambda _progress: write_output(path, encode_image(image, "PNG", keep_clear=True))
        )
    except InputError as error:
        show_error(canvas, _("“{name}” was not written.").format(name=path.name), error)
    except Cancelled:
        pass
    else:
        add_picture(canvas, path)
        document.notice.emit(_("The picture is kept as “{name}”.").format(name=path))


def relink(canvas: Canvas, picture: Picture) -> None:
    """Ask for another file for a traced picture."""
    if found := _load(canvas, None):
        file, _loaded = found
        canvas.document.apply(SetProperty({picture.uid}, "file", str(file), called=_("Trace a picture")))


def offer_to_relink(canvas: Canvas) -> None:
    """Load the traced pictures, and offer to look for each that is missing."""
    view = canvas.document.view
    for picture in view.pictures:
        if path := view.find_picture(picture):
            _load(canvas, path)  # now, behind a progress dialog, rather than in the first paint
        elif ask_to_confirm(
            canvas, _("The traced picture “{name}” is missing. Look for it?").format(name=picture.file), _("Find it…")
        ):
            relink(canvas, picture)


class Calibrate(Tool):
    """The tool that sizes a picture by the real distance between two of its points."""

    instructions = N_("Click two points on the picture whose real distance you know, or press Esc to leave its size.")
    _asked_about = Polyline()

    def marks(self) -> list[Mark]:
        line = Ink(paths.strokes([self._asked_about.array]), line=ACCENT, width=-2)
        return [line, *(knob(point, self.canvas.pixel) for point in self._asked_about)]

    def press(self, pointer: Pointer) -> Gesture:
        return _TwoPoints(self, _exact(pointer), "#00000000", self._ask, pointer.pixel)

    def _ask(self, points: Polyline) -> None:
        picture = self.document.single
        apart = math.dist(points[0], points[-1])
        if not isinstance(picture, Picture) or not apart:
            return
        self._asked_about = points
        self.canvas.refresh_tool()
        question = _("How far apart are these two points, in game metres?")
        while True:
            answer, is_given = QInputDialog.getText(self.canvas, "Jumpline", question, text=number(apart))
            if not is_given:
                break
            try:
                ratio = SIZE.parse(answer) / apart
            except ValueError as error:
                self.document.notice.emit(str(error))
            else:
                by = Transform(picture.at, (ratio, ratio))
                self.document.apply(Reshape({picture.uid}, by, called=_("Calibrate")))
                break
        self._asked_about = Polyline()
        self.canvas.use(self.canvas.usual_tool)


def _exact(pointer: Pointer) -> Pointer:
    return replace(pointer, snap=Snap.free(pointer.pixel / 10), attracted=None)


class _TwoPoints(DrawPoints):
    def press(self, pointer: Pointer) -> None:
        super().press(_exact(pointer))
        self.confirm()

    def move(self, pointer: Pointer) -> None:
        super().move(_exact(pointer))
