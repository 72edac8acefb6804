"""Reading heights from an Esri .asc grid."""

import re
import warnings
from dataclasses import replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from jumpline.formats.decoding import decode
from jumpline.formats.maps.datums import UtmZone
from jumpline.formats.maps.height_files import (
    MOST_POINTS,
    HeightFile,
    too_many_heights,
    unknown_projection,
    with_stated_measure,
    with_wgs84_assumed,
)
from jumpline.formats.maps.heights import Heights
from jumpline.formats.maps.prj import read_prj
from jumpline.i18n import _
from jumpline.model.geometry import Point, grow_box
from jumpline.problems import InputError, Problem, file_error

_HEAD_LINE = re.compile(r"(?i)\s*(?!nan\b|inf\b|null\b)([a-z_]{2,})[ \t]+(\S+)")
_KEYS = (
    *("ncols", "nrows", "cellsize", "dx", "dy", "nodata_value", "nodata"),
    *("xllcorner", "yllcorner", "xllcenter", "yllcenter"),
)
_NOT_A_NUMBER = re.compile(r"(?i)(?<!\S)(?![-+]?((\d+\.?\d*|\.\d+)(e[-+]?\d+)?|nan|inf)(?!\S))\S+")


def read_asc(file: HeightFile, near: Point | None) -> Heights:
    """Read an Esri grid. `near` is a place on the map, for a grid in metres that has no .prj. Raises InputError."""
    found = _read_grid(file)
    x, y = found.corner
    is_in_degrees = abs(x) <= 360 and abs(y) <= 90 and found.step[0] < 0.2
    if file.prj.strip():
        system = read_prj(file.prj, file.path)
        if is_in_degrees == bool(system.zone):
            message = _("The .prj file does not belong to this grid: one is in degrees, and the other in metres.")
            raise file_error(file.path, message)
        return with_stated_measure(file, replace(found, zone=system.zone, datum=system.datum), {}, system.height_unit)
    may_be_utm = 0 < x < 10**6 and 0 < y < 10**7
    if is_in_degrees:
        found = with_wgs84_assumed(found)
    elif near and may_be_utm and (placed := _in_a_zone_near(found, near)):
        found = placed
    else:
        raise unknown_projection(file.path, _("metres of an unnamed grid, with no .prj file"))
    return with_stated_measure(file, found, {}, None)


def _read_grid(file: HeightFile) -> Heights:
    """The grid in its own units. Raises InputError."""
    text = decode(file.data, file.path).text.replace("\xa0", " ").replace(",", ".")
    text = re.sub(r"(?m)^```.*", "", text.replace("\r\n", "\n").replace("\r", "\n"))
    head, end = _read_head(file.path, text)
    try:
        columns, rows = int(head["ncols"]), int(head["nrows"])
        if columns * rows > MOST_POINTS:
            raise too_many_heights(file.path)
        across, down = (head["cellsize"], head["cellsize"]) if "cellsize" in head else (head["dx"], head["dy"])
        x = head["xllcenter"] if "xllcenter" in head else head["xllcorner"] + across / 2
        y = head["yllcenter"] if "yllcenter" in head else head["yllcorner"] + down / 2
        values = _read_values(file.path, text, end).reshape(rows, columns)
    except (ValueError, LookupError, OverflowError) as error:
        raise file_error(
            file.path, _("This .asc grid does not hold the rows and columns that its first lines promise.")
        ) from error
    gap = head.get("nodata_value", head.get("nodata"))
    return Heights(file.path.name, values, (x, y + (rows - 1) * down), (across, down), gap=gap)


def _read_head(path: Path, text: str) -> tuple[dict[str, float], int]:
    """The numbers in the first lines, and where those end. Raises InputError for a line that is not known."""
    head, end = {}, 0
    while line := _HEAD_LINE.match(text, end):
        key = line[1].lower().replace("centre", "center")
        if key not in _KEYS or key in head or _NOT_A_NUMBER.match(line[2]):
            raise _not_understood(path, text, line.start(1), line[0].strip())
        head[key] = float(line[2])
        end = line.end()
    return head, end


def _read_values(path: Path, text: str, start: int) -> NDArray[np.float32]:
    """The numbers from `start` on. Raises InputError at the first word that is none."""
    try:
        with warnings.catch_warnings(action="error"):
            return np.fromstring(text[start:], np.float32, sep=" ")
    except (ValueError, DeprecationWarning) as error:
        word = _NOT_A_NUMBER.search(text, start)
        raise _not_understood(path, text, *((word.start(), word[0]) if word else (start, "?"))) from error


def _not_understood(path: Path, text: str, at: int, words: str) -> InputError:
    message = _("“{words}” has no meaning here in an .asc grid.").format(words=words[:40])
    return InputError(Problem(message, file=str(path), line=text.count("\n", 0, at) + 1))


def _in_a_zone_near(found: Heights, near: Point) -> Heights | None:
    """The grid in the place's own UTM zone or one beside it, if that puts it on the place."""
    longitude, latitude = near
    own_zone = int((longitude + 180) // 6) + 1
    for number in (own_zone, own_zone - 1, own_zone + 1):
        placed = replace(found, zone=UtmZone(number, latitude < 0))
        west, south, east, north = grow_box(placed.box, 0.05)
        if west < longitude < east and south < latitude < north:
            note = _(
                "“{name}” has no .prj file, so it is placed as UTM zone {zone} of WGS 84. If it is in an old datum, "
                "such as ED50, its hills are some 200 m out of place."
            )
            return replace(placed, notes=(note.format(name=found.name, zone=number),))
    return None
