"""Tracing a picture that was dropped on the window, or opened as if it were a scenario or a map."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from jumpline.formats.held_pictures.held_picture import HeldPicture
from jumpline.formats.map_to_table.picture_placing import scenario_for
from jumpline.i18n import _
from jumpline.ui.shell.parts import WindowParts
from jumpline.ui.tools import tracing
from jumpline.ui.widgets.text import ask_to_choose, ask_to_confirm


def take_picture(window: WindowParts, path: Path) -> None:
    """Trace a picture in the open scenario, or in a new one if none is open."""
    if window.at_start:
        _trace_in_a_new_scenario(window, path)
    elif window.has_scenario:
        window.workbench.show_tab(window.map_tab)
        tracing.add_picture(window.canvas, path)


def offer_to_trace(window: WindowParts, path: Path) -> None:
    """Offer to trace a file that was opened by mistake."""
    question = _("“{name}” is not a scenario, and has no terrain to import, but you can trace its picture.")
    answers = [_("Trace it in a new scenario")]
    if window.has_scenario and not (window.workbench.is_playing or window.document.viewer):
        answers.append(_("Trace it in this scenario"))
    answer = ask_to_choose(window, question.format(name=path.name), *answers)
    if answer == 0:
        _trace_in_a_new_scenario(window, path)
    elif answer == 1:
        take_picture(window, path)


def offer_overlays(window: WindowParts, path: Path) -> None:
    """Offer to trace the pictures of a map whose shapes have just been imported."""
    question = _("“{name}” also holds a picture that is laid on the ground. Put it under the map, to trace it?")
    if ask_to_confirm(window, question.format(name=path.name), _("Trace it")):
        take_picture(window, path)


def _trace_in_a_new_scenario(window: WindowParts, path: Path) -> None:
    tracing.add_picture(window.canvas, path, partial(_start_a_scenario, window, path.stem))


def _start_a_scenario(window: WindowParts, name: str, held: Sequence[HeldPicture]) -> bool:
    """Start a scenario that the pictures just cover, or a usual one if their size is not known. Returns if it did."""
    scenario = scenario_for(held, name)
    if not window.files.may_let_go():
        return False
    window.files.restore(scenario)
    return True
