"""Reading heights from an .hgt tile: metres in WGS 84, as 16-bit numbers with the high byte first."""

import math
import re
from typing import Any

import numpy as np
from numpy.typing import NDArray

from jumpline.formats.maps.height_files import HeightFile
from jumpline.formats.maps.heights import HIGHEST, Heights
from jumpline.i18n import _
from jumpline.problems import file_error

_GAP = -32768
_DEEPEST = -11_000  # some tiles hold the sea bed


def read_hgt(file: HeightFile) -> Heights:
    """Read a tile of one degree, whose name gives its south-west corner. Raises InputError."""
    side = math.isqrt(len(file.data) // 2)
    if side not in (1201, 3601) or 2 * side**2 != len(file.data):
        raise file_error(
            file.path, _("An .hgt file holds 1,201 or 3,601 heights a side, and this one does not. Download it again.")
        )
    named = re.search(r"([ns])(\d\d)[_ ]?([ew])(\d{3})", file.path.name.lower())
    if named is None:
        raise file_error(
            file.path, _("Only its name says where an .hgt file lies. Give it its own name back, such as N49W002.hgt.")
        )
    north_or_south, latitude, east_or_west, longitude = named.groups()
    south = int(latitude) if north_or_south == "n" else -int(latitude)
    west = int(longitude) if east_or_west == "e" else -int(longitude)
    values = np.frombuffer(file.data, ">i2").reshape(side, side)
    some = values[::4, ::4]
    if _count_impossible(some) > _count_impossible(some.byteswap()):
        raise file_error(file.path, _("The bytes of this .hgt file are in the wrong order. Download it again."))
    step = 1 / (side - 1)
    return Heights(file.path.name, values, (west, south + 1), (step, step), gap=_GAP)


def _count_impossible(values: NDArray[Any]) -> int:
    """How many different figures are no height on Earth."""
    figures = np.unique(values)
    return int((((figures < _DEEPEST) | (figures > HIGHEST)) & (figures != _GAP)).sum())
