"""Opening any file in the right place, by its content."""

import os
from pathlib import Path

from jumpline.formats.identifying import Identity, identify
from jumpline.formats.import_formats import OF_A_PLACE, Purpose
from jumpline.i18n import _
from jumpline.problems import InputError
from jumpline.progress import Cancelled
from jumpline.ui.jobs import run_with_progress
from jumpline.ui.shell.opened_pictures import take_picture
from jumpline.ui.shell.parts import WindowParts
from jumpline.ui.story.opening import edit_story
from jumpline.ui.widgets.text import show_error


def take_files(window: WindowParts, paths: list[Path]) -> None:
    """Open dropped files, each where it belongs. Maps and heights go together; of anything else, the first is taken."""
    first = paths[0]
    try:
        identities = run_with_progress(
            window,
            _("Opening “{name}”…").format(name=first.name),
            lambda _progress: {each: _identify_dropped(each) for each in paths},
        )
    except InputError as error:
        _refuse(window, first, error)
        return
    except Cancelled:
        return
    if window.workbench.is_playing and identities[first].purpose is not None:
        _take_in_a_game(window, first, identities[first].purpose)
        return
    if places := {path: each.purpose for path, each in identities.items() if each.purpose in OF_A_PLACE}:
        _take_places(window, list(places), has_map=Purpose.MAP in places.values())
        return
    match identities[first].purpose:
        case Purpose.SCENARIO:
            window.files.open_path(first)
        case Purpose.FORCES:
            _take_forces(window, first)
        case Purpose.PICTURE:
            take_picture(window, first)
        case Purpose.STORY:
            _take_story(window, first)
        case _:
            _refuse(window, first, InputError(identities[first].advice))


def _take_in_a_game(window: WindowParts, path: Path, purpose: Purpose | None) -> None:
    """Take a scenario as a player's answer if the game waits for one, or else open it. Nothing is added to a game."""
    if purpose is not Purpose.SCENARIO:
        window.document.notice.emit(_("A game is on. To change its scenario, choose Game › Edit the scenario."))
    elif window.playing.bar.postbox.errands:
        window.playing.bar.postbox.take_reply(path)
    else:
        window.files.open_path(path)


def _identify_dropped(path: Path) -> Identity:
    if os.path.isdir(path):  # noqa: PTH112
        return Identity(None, _("This is a folder. Open it, and drop the file that you want."))
    return identify(path)


def _refuse(window: WindowParts, path: Path, error: InputError) -> None:
    show_error(window, _("“{name}” cannot be opened.").format(name=path.name), error)


def _take_places(window: WindowParts, paths: list[Path], *, has_map: bool) -> None:
    """Heights alone add hills to a scenario that has a place on the Earth. Otherwise they start a new one."""
    if not has_map and window.has_scenario and window.document.view.origin:
        from jumpline.ui.files.importing.heights import add_hills

        window.workbench.show_tab(window.map_tab)
        add_hills(window, window.document, paths)
    else:
        window.files.new_from_map(paths)


def _take_forces(window: WindowParts, path: Path) -> None:
    from jumpline.ui.files.importing.order_of_battle import open_order_of_battle

    if _has_or_starts_a_scenario(window):
        open_order_of_battle(window, window.document, path)


def _take_story(window: WindowParts, path: Path) -> None:
    if _has_or_starts_a_scenario(window):
        edit_story(window.document, files=[path])


def _has_or_starts_a_scenario(window: WindowParts) -> bool:
    if window.at_start:
        window.files.new()
    return window.has_scenario
