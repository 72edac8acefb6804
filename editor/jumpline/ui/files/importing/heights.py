"""Asking for heights, and adding hills from them to a map that was imported earlier."""

from pathlib import Path

import shapely
from PySide6.QtWidgets import QWidget

from jumpline.formats.import_formats import Purpose, suffixes_for
from jumpline.formats.map_files import read_height_files
from jumpline.formats.map_to_table.hills import Hills, hills_of, with_paragraph, without_level_keys
from jumpline.formats.maps.height_files import with_unit_given
from jumpline.formats.maps.heights import Heights
from jumpline.formats.maps.projection import Window
from jumpline.i18n import _
from jumpline.model.geometry import NOWHERE, Point
from jumpline.problems import InputError
from jumpline.progress import Cancelled
from jumpline.session.terrain_commands import AddHills
from jumpline.ui.document import Document
from jumpline.ui.jobs import run_with_progress
from jumpline.ui.widgets.file_dialogs import ask_to_open
from jumpline.ui.widgets.text import ask_to_choose, show_error


def ask_for_heights(parent: QWidget, near: Point, paths: list[Path] | None = None) -> list[Heights]:
    """Read heights, asking for files if none are given. Empty if the user gives up, or has been told of a fault."""
    files = paths or ask_to_open(parent, _("Add heights"), _("Heights"), suffixes_for(Purpose.HEIGHTS), several=True)
    try:
        return run_with_progress(parent, _("Reading the heights…"), lambda _progress: read_height_files(files, near))
    except InputError as error:
        show_error(parent, _("“{name}” cannot be imported.").format(name=", ".join(each.name for each in files)), error)
    except Cancelled:
        pass
    return []


def _with_unit_asked(parent: QWidget, tiles: list[Heights]) -> list[Heights]:
    """The tiles, after asking for the unit if any names none. Empty if the user gives up."""
    unnamed = next((each for each in tiles if not each.names_unit), None)
    if unnamed is None:
        return tiles
    question = _("“{name}” does not name its unit of height. Which is it?").format(name=unnamed.name)
    answer = ask_to_choose(parent, question, _("Metres"), _("Feet"))
    return [] if answer is None else with_unit_given(tiles, ("m", "ft")[answer])


def add_hills(parent: QWidget, document: Document, paths: list[Path] | None = None) -> None:
    """Add the hills of some height files to the open scenario, asking for the files if none are given."""
    view = document.view
    if not view.origin:
        reason = _(
            "This scenario has no place on the Earth, so heights cannot be laid on it. "
            "Start one with File › New from a real map, or draw the hills."
        )
        show_error(parent, _("No hills were added."), InputError(reason))
        return
    if tiles := _with_unit_asked(parent, ask_for_heights(parent, view.origin[:2], paths)):
        window = Window(*view.origin, view.board.width, view.board.height)
        sea = shapely.union_all([each.geometry for each in view.terrain if each.type == "sea"] or [NOWHERE])
        hills = hills_of(tiles, window, view.board, None, 0.5, sea)
        if not hills.shapes:
            show_error(parent, _("No hills were added."), InputError("\n".join(hills.notes)))
        else:
            _put_on_the_map(parent, document, hills)


def _put_on_the_map(parent: QWidget, document: Document, hills: Hills) -> None:
    """Add the hills, after asking whether they replace any that the map has."""
    view, replaces = document.view, False
    if any(each.type == "hill" for each in view.terrain):
        answer = ask_to_choose(parent, _("The map already has hills."), _("Replace them"), _("Keep them too"))
        if answer is None:
            return
        replaces = answer == 0
    notes = with_paragraph(without_level_keys(view.notes) if replaces else view.notes, hills.key)
    if document.apply(AddHills(hills.shapes, notes, replaces)):
        document.notice.emit(" ".join(hills.notes))
