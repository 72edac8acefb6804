"""Putting a picture under the map."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TypeAlias

from PySide6.QtGui import QImage

from jumpline.drawing.traced_pictures import Loaded, load_picture, longest_side
from jumpline.formats.held_pictures.held_picture import HeldPicture
from jumpline.formats.import_formats import OVERLAY, Purpose, suffixes_for
from jumpline.formats.map_to_table.picture_placing import place_pictures
from jumpline.formats.output import write_output
from jumpline.i18n import _
from jumpline.model.entities import Picture
from jumpline.problems import InputError
from jumpline.progress import Cancelled
from jumpline.session.edit_commands import Add, SetProperty
from jumpline.sheets.pictures import encode_image
from jumpline.ui.canvas.canvas import Canvas
from jumpline.ui.jobs import run_with_progress
from jumpline.ui.tools.calibrating import Calibrate
from jumpline.ui.tools.picture_files import extract_pictures, folder_for_pictures, free_path, keep_pictures
from jumpline.ui.widgets import file_dialogs
from jumpline.ui.widgets.text import ask_to_confirm, show_error

Start: TypeAlias = Callable[[Sequence[HeldPicture]], bool]  # starts a scenario for them, unless the user gives up


def _ask_for_picture(canvas: Canvas) -> Path | None:
    suffixes = (*suffixes_for(Purpose.PICTURE), *OVERLAY.suffixes)
    return next(iter(file_dialogs.ask_to_open(canvas, _("Trace a picture"), _("Pictures"), suffixes)), None)


def _load(canvas: Canvas, path: Path) -> Loaded | None:
    """Load a picture. None if the user gives up, or has been told of a fault."""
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
    return loaded


def _files_of(canvas: Canvas, path: Path, start: Start | None = None) -> dict[Path, HeldPicture | None]:
    """A plain picture's own file, or new files for those that the user chooses from inside it.

    Empty if the user gives up, or has been told of a fault.
    """
    try:
        extracted = extract_pictures(canvas, path)
        if start and not start([each.held for each in extracted]):
            return {}
        if not extracted:
            return {path.absolute(): None}
        longest = longest_side(canvas.document.view, more=len(extracted))
        keep = partial(keep_pictures, extracted, folder_for_pictures(canvas.document), longest)
        files = run_with_progress(canvas, _("Opening “{name}”…").format(name=path.name), keep)
    except InputError as error:
        show_error(canvas, _("“{name}” cannot be opened.").format(name=path), error)
        return {}
    except Cancelled:
        return {}
    return {file: each.held for file, each in zip(files, extracted, strict=True)}


def add_picture(canvas: Canvas, path: Path | None = None, start: Start | None = None) -> None:
    """Put a picture under the map, asking for a file if none is given.

    It has its true size if its file says that. Otherwise it is as large as fits, and the tool that sizes it is started.
    `start` makes the scenario for it, if it is not to go in the open one.
    """
    document = canvas.document
    if document.viewer and not start:
        document.notice.emit(_("Only the umpire can change that."))
        return
    path = path or _ask_for_picture(canvas)
    files = _files_of(canvas, path, start) if path else {}
    if not files:
        return
    first = next(iter(files))
    held = [each for each in files.values() if each]
    notes = list(dict.fromkeys(note for each in held for note in each.notes))
    if held and (placed := place_pictures(held, document.view)):
        pictures = [replace(each, file=str(file)) for each, file in zip(placed.pictures, files, strict=True)]
        if not document.add(Add(pictures, called=_("Trace a picture"))):
            return
        canvas.use(canvas.usual_tool)
        notes.insert(0, placed.note)
    elif not _add_to_calibrate(canvas, first):
        return
    if held:
        document.notice.emit(" ".join([*notes, _where_kept(canvas, list(files))]))


def _where_kept(canvas: Canvas, files: Sequence[Path]) -> str:
    if not canvas.document.path:
        return _("When you save the scenario, its pictures are put beside it.")
    if len(files) == 1:
        return _("The picture is kept as “{name}”.").format(name=files[0])
    return _("The pictures are kept in “{name}”.").format(name=files[0].parent)


def _add_to_calibrate(canvas: Canvas, file: Path) -> bool:
    """Add a picture as large as fits, and start the tool that gives it its true size. Returns whether it was added."""
    loaded = _load(canvas, file)
    if loaded is None:
        return False
    image, board = loaded.image, canvas.document.view.board
    scale = min(board.width / image.width(), board.height / image.height())
    size = (max(round(image.width() * scale, 3), 0.001), max(round(image.height() * scale, 3), 0.001))
    picture = Picture(file=str(file), at=(board.width / 2, board.height / 2), size=size)
    canvas.document.add(Add([picture], called=_("Trace a picture")))
    canvas.use(Calibrate(canvas))
    return True


def paste_picture(canvas: Canvas, image: QImage) -> None:
    """Keep a pasted picture as a file, and add it.

    It goes beside the scenario, or in Jumpline's data folder if that has not been saved yet.
    """
    document = canvas.document
    if document.viewer:
        document.notice.emit(_("Only the umpire can change that."))
        return
    stem = f"{document.path.stem if document.path else ''} {_('pasted')}"
    path = free_path(folder_for_pictures(document), stem, ".png")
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
        document.notice.emit(_where_kept(canvas, [path]))


def relink(canvas: Canvas, picture: Picture) -> None:
    """Ask for another file for a traced picture."""
    path = _ask_for_picture(canvas)
    file = next(iter(_files_of(canvas, path)), None) if path else None
    if file and _load(canvas, file):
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
