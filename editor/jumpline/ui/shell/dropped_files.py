"""Opening any file in the right place, by its content."""

from pathlib import Path

from jumpline.i18n import _
from jumpline.problems import InputError
from jumpline.progress import Cancelled
from jumpline.ui.jobs import run_with_progress
from jumpline.ui.map import tracing
from jumpline.ui.shell.parts import WindowParts
from jumpline.ui.widgets.text import show_error


def take_files(window: WindowParts, paths: list[Path]) -> None:
    """Maps and heights go together. Of anything else, the first is taken."""
    from jumpline.formats.file_kinds import HEIGHTS, MAPS, advice, kind_of

    path, document = paths[0], window.document
    try:
        kinds = run_with_progress(
            window,
            _("Opening “{name}”…").format(name=path.name),
            lambda _progress: {each: kind_of(each) for each in paths},
        )
    except InputError as error:
        show_error(window, _("“{name}” cannot be opened.").format(name=path.name), error)
        return
    except Cancelled:
        return
    places = [each for each in paths if kinds[each] in (*MAPS, *HEIGHTS)]
    if places and window.has_scenario and document.view.origin and all(kinds[each] in HEIGHTS for each in places):
        from jumpline.ui.files.importing.heights import add_hills

        window.workbench.show_tab(window.map_tab)
        add_hills(window, document, places)
    elif places:
        window.files.new_from_map(places)
    elif kinds[path] == "scenario":
        window.files.open_path(path)
    elif kinds[path] in ("picture", "table"):
        if window.at_start:  # both go into a scenario
            window.files.new()
        if window.has_scenario and kinds[path] == "table":
            from jumpline.ui.map.order_of_battle import open_order_of_battle

            open_order_of_battle(window, document, path)
        elif window.has_scenario:
            window.workbench.show_tab(window.map_tab)
            tracing.add_picture(window.canvas, path)
    else:
        show_error(window, _("“{name}” cannot be opened.").format(name=path.name), InputError(advice(kinds[path])))
