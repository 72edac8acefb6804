"""The scale and the cells of a table that shows a window on the world."""

from typing import Literal

from jumpline.formats.maps.projection import Window
from jumpline.i18n import _
from jumpline.model.board import MM_IN, Board
from jumpline.model.measures import round_scale
from jumpline.problems import InputError

WIDEST = 500_000  # metres; at this size a flat map is 0.03% short at its edge
_CELLS = (10, 20, 25, 50)  # metres, or these times a power of ten
_INCH_CELLS = (2, 3, 4, 6, 12, 24, 48)  # which divide tables of whole feet


def fitting_scale(width: float, height: float) -> float:
    """The most detailed round scale at which this much ground fits a table of 180 × 120 cm."""
    return round_scale(max(max(width, height) / 1.8, min(width, height) / 1.2, 100))


def board_for(window: Window, scale: float | None = None, unit: Literal["cm", "in"] = "cm") -> Board:
    """A board the size of the window, with round cells. With no `scale`, one that fits a table. Raises InputError."""
    if max(window.width, window.height) > WIDEST:
        message = _("That area is more than {limit} km across. Choose a smaller part of it.")
        raise InputError(message.format(limit=WIDEST // 1000))
    scale = scale or fitting_scale(window.width, window.height)
    least = max(0.04 * scale, max(window.width, window.height) / 200)  # 4 cm on the table holds a stand
    cells: list[float] = [cell * 10**power for power in range(9) for cell in _CELLS]
    if unit == "in":
        inch = MM_IN[unit] * scale / 1000
        cells = [round(cell * 10**power * inch, 6) for power in range(9) for cell in _INCH_CELLS]
    cell = min(each for each in cells if each >= least)
    return Board(width=window.width, height=window.height, scale=scale, cell=cell, table_unit=unit)
