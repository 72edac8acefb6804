"""From no file at all to the import dialog."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from PySide6.QtWidgets import QInputDialog, QWidget

from jumpline.formats.import_formats import OF_A_PLACE, suffixes_for
from jumpline.formats.map_files import MapFiles
from jumpline.formats.map_to_table.framing import usual_window, whole_window
from jumpline.formats.map_to_table.own_import import own_table
from jumpline.formats.map_to_table.tags import shipped_table
from jumpline.formats.maps.map_data import MapData, MapRequest
from jumpline.formats.maps.projection import Window
from jumpline.i18n import N_, _
from jumpline.model.scenario import Scenario
from jumpline.problems import InputError
from jumpline.progress import Cancelled, Progress
from jumpline.ui.files.importing.map_dialog import MapDialog
from jumpline.ui.jobs import run_with_progress
from jumpline.ui.widgets.encoding_dialog import confirm_encoding
from jumpline.ui.widgets.file_dialogs import ask_to_open
from jumpline.ui.widgets.text import ask_to_confirm, show_error

_STEPS = (
    N_("In your browser, go to openstreetmap.org and find your battlefield."),
    N_(
        "Press Export, at the top. Choose “Manually select a different area”, drag the box round the ground that you "
        "want, and press the blue Export button."
    ),
    N_("That saves a file called map.osm. Choose it here, or drop it on Jumpline’s window."),
)


def _wants_to_choose(parent: QWidget) -> bool:
    more = _(
        "For hills, also choose heights of the same place: an .hgt tile from viewfinderpanoramas.org, or a GeoTIFF or "
        ".asc from a national survey. KML and KMZ from Google Earth, GeoJSON and .pbf files work too."
    )
    steps = (f"{number}. {_(step)}" for number, step in enumerate(_STEPS, 1))
    return ask_to_confirm(
        parent, "\n\n".join([_("A map of a real place, in three steps"), *steps, more]), _("Choose files…")
    )


class _PlaceWanted(Exception):
    """A worker cannot ask, so it stops with the names."""


class _MapToPlace(NamedTuple):
    data: MapData
    whole: Window
    usual: Window


def _read(parent: QWidget, files: list[Path], encoding: str | None, place: int | None) -> _MapToPlace:
    """Read the files, and read them again after asking for a place or an encoding. Raises InputError or Cancelled."""

    def choose(names: Sequence[str]) -> int:
        if place is None:
            raise _PlaceWanted(list(names))
        return min(place, len(names) - 1)

    def read(progress: Progress) -> _MapToPlace | list[str]:
        try:
            data = MapFiles(files).read(MapRequest(encoding, choose_place=choose), progress)
        except _PlaceWanted as wanted:
            return wanted.args[0]
        if own := own_table(data):
            window, _board = own
            return _MapToPlace(data, window, window)
        return _MapToPlace(data, whole_window(data, shipped_table()), usual_window(data, shipped_table()))

    found = run_with_progress(parent, _("Reading the map…"), read)
    if isinstance(found, list):
        return _read(parent, files, encoding, _ask_for_place(parent, found))
    if found.data.guessed and encoding is None:
        path, guess = next(iter(found.data.guessed.items()))
        return _read(parent, files, confirm_encoding(parent, path, guess), place)
    return found


def _ask_for_place(parent: QWidget, places: list[str]) -> int:
    """The index of the place that the user picks. Raises Cancelled."""
    names = sorted(set(places), key=str.casefold)
    question = _("This file is too large to show whole. Which place is your battle near?")
    name, is_chosen = QInputDialog.getItem(parent, "Jumpline", question, names, names.index(places[0]), False)
    if not is_chosen:
        raise Cancelled
    return places.index(name)


def ask_for_maps(parent: QWidget) -> list[Path]:
    """Say where maps come from, and ask for some. Empty if the user gives up."""
    if not _wants_to_choose(parent):
        return []
    return ask_to_open(parent, _("Import a map"), _("Maps and heights"), suffixes_for(*OF_A_PLACE), several=True)


def import_map(parent: QWidget, files: list[Path]) -> Scenario | None:
    """Make a scenario from maps. Returns None if the user gives up, or has been told why the files are of no use."""
    try:
        dialog = MapDialog(parent, *_read(parent, files, None, None))
    except Cancelled:
        return None
    except InputError as error:
        at_fault = error.problems[0].file
        name = Path(at_fault).name if at_fault else ", ".join(each.name for each in files)
        show_error(parent, _("“{name}” cannot be imported.").format(name=name), error)
        return None
    dialog.exec()
    dialog.deleteLater()
    return dialog.scenario
