"""From no file at all to the import dialog."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtWidgets import QInputDialog, QWidget

from jumpline.formats.places.framing import usual_window, whole_window
from jumpline.formats.places.map_data import MapData
from jumpline.formats.places.own_export import own_table
from jumpline.formats.places.projection import Window
from jumpline.formats.places.reading import MAP_ENDINGS, read_maps
from jumpline.formats.places.tags import shipped_table
from jumpline.i18n import N_, _
from jumpline.model.scenario import Scenario
from jumpline.problems import InputError
from jumpline.progress import Cancelled, Progress
from jumpline.ui.files.importing.map_dialog import MapDialog
from jumpline.ui.jobs import run_with_progress
from jumpline.ui.widgets.encoding_dialog import confirm_encoding
from jumpline.ui.widgets.file_dialogs import ask_to_open
from jumpline.ui.widgets.text import confirmed, show_error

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
    return confirmed(
        parent, "\n\n".join([_("A map of a real place, in three steps"), *steps, more]), _("Choose files…")
    )


class _PlaceWanted(Exception):
    """A worker cannot ask, so it stops with the names."""


def _read(
    parent: QWidget, files: list[Path], encoding: str | None, place: int | None
) -> tuple[MapData, Window, Window]:
    def choose(names: Sequence[str]) -> int:
        if place is None:
            raise _PlaceWanted(list(names))
        return min(place, len(names) - 1)

    def read(progress: Progress) -> tuple[MapData, Window, Window] | list[str]:
        try:
            data = read_maps(files, progress, encoding, choose=choose)
        except _PlaceWanted as wanted:
            return wanted.args[0]
        own = own_table(data)
        return (
            (data, own[0], own[0])
            if own
            else (data, whole_window(data, shipped_table()), usual_window(data, shipped_table()))
        )

    found = run_with_progress(parent, _("Reading the map…"), read)
    if isinstance(found, list):
        names = sorted(set(found), key=str.casefold)
        question = _("This file is too large to show whole. Which place is your battle near?")
        name, is_chosen = QInputDialog.getItem(parent, "Jumpline", question, names, names.index(found[0]), False)
        if not is_chosen:
            raise Cancelled
        return _read(parent, files, encoding, found.index(name))
    if found[0].guessed and encoding is None:
        return _read(parent, files, confirm_encoding(parent, *next(iter(found[0].guessed.items()))), place)
    return found


def import_map(parent: QWidget, paths: list[Path] | None = None) -> Scenario | None:
    """Asks for files if none are given. None if the user gives up, or has been told why the files are of no use."""
    if not (paths or _wants_to_choose(parent)):
        return None
    files = paths or ask_to_open(parent, _("Import a map"), _("Maps and heights"), MAP_ENDINGS, several=True)
    if not files:
        return None
    try:
        dialog = MapDialog(parent, *_read(parent, files, None, None))
    except Cancelled:
        return None
    except InputError as error:
        name = ", ".join(Path(each).name for each in ([error.problems[0].file] if error.problems[0].file else files))
        show_error(parent, _("“{name}” cannot be imported.").format(name=name), error)
        return None
    dialog.exec()
    dialog.deleteLater()
    return dialog.scenario
