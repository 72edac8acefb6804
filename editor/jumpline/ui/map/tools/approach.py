"""Choosing the spot from which an approach starts."""

from collections.abc import Callable

from jumpline.i18n import N_
from jumpline.model.geometry import Point
from jumpline.ui.canvas.canvas import Canvas
from jumpline.ui.canvas.pointer import Gesture, Pointer
from jumpline.ui.canvas.tool import Tool


class PickStart(Tool):
    """The Sight page takes it up, so it has no button among the tools."""

    instructions = N_("Click where the approach starts, or drag the spot about. Esc goes back to editing the map.")

    def __init__(self, canvas: Canvas, picked: Callable[[Point], None]) -> None:
        super().__init__(canvas)
        self._picked = picked

    def press(self, pointer: Pointer) -> Gesture:
        self._picked(pointer.at)
        return _DragStart(self._picked)


class _DragStart(Gesture):
    def __init__(self, picked: Callable[[Point], None]) -> None:
        self._picked = picked

    def move(self, pointer: Pointer) -> None:
        self._picked(pointer.at)
