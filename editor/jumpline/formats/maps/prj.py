"""Reading the .prj file that says what a grid's coordinates are: in well-known text, or in ArcInfo's older list."""

import math
import re
from pathlib import Path
from typing import NamedTuple

from jumpline.formats.maps.datums import Datum, UtmZone, datum_named
from jumpline.formats.maps.height_files import depths_not_heights, unknown_datum, unknown_projection
from jumpline.i18n import _
from jumpline.problems import file_error

_NUMBER = r"-?\d+(?:\.\d*)?"
_DEGREE = math.radians(1)


class CoordinateSystem(NamedTuple):
    zone: UtmZone | None  # with none, places are degrees
    datum: Datum
    height_unit: str | None


def read_prj(text: str, path: Path) -> CoordinateSystem:
    """Read the .prj of the grid at `path`. Raises InputError unless it is degrees or UTM, in a known datum."""
    if re.search(r"(?im)^\s*projection[ \t]+\w", text):
        return _read_list(text, path)
    return _read_well_known_text(text, path)


def _nodes(text: str, keyword: str) -> list[tuple[str, float | None]]:
    """The name, and the number after it if there is one, of each node whose keyword matches."""
    found = re.findall(rf'(?i)\b(?:{keyword})\s*\[\s*"([^"]*)"(?:\s*,\s*({_NUMBER}))?', text)
    return [(name, float(figure) if figure else None) for name, figure in found]


def _read_well_known_text(text: str, path: Path) -> CoordinateSystem:
    flat, *upright = re.split(r"(?i)\bVERT_?CR?S\s*\[", text, maxsplit=1)
    vertical = "".join(upright)
    datums, units = _nodes(flat, "DATUM|ENSEMBLE"), _nodes(flat, "(?:LENGTH|ANGLE)?UNIT")
    projections = _nodes(flat, "PROJCR?S")
    zone = _zone_named(path, projections[0][0], flat) if projections else None
    if not datums:
        raise file_error(path, _("The .prj file beside it names no datum, so the heights cannot be placed."))
    radius = next((figure for _name, figure in _nodes(flat, "SPHEROID|ELLIPSOID")), None)
    datum = datum_named(datums[0][0], radius)
    if datum is None or any(figure for _name, figure in _nodes(flat, "PRIMEM")):
        raise unknown_datum(path, datums[0][0])
    for unit, size in units:
        if size and size != 1 and not math.isclose(size, _DEGREE, rel_tol=1e-4):
            raise unknown_projection(path, f"{(projections or datums)[0][0]}, {unit}")
    if re.search(r'(?i),\s*down\b|"Direction"\s*,\s*-1', vertical):
        raise depths_not_heights(path)
    return CoordinateSystem(zone, datum, next((unit for unit, _size in _nodes(vertical, "(?:LENGTH)?UNIT")), None))


def _zone_named(path: Path, name: str, text: str) -> UtmZone:
    """The UTM zone that a projection's parameters or else its name give. Raises InputError if it is not one."""
    parameters = {key.lower().replace(" ", "_"): figure for key, figure in _nodes(text, "PARAMETER")}
    is_south = parameters.get("false_northing") == 10_000_000
    meridian = parameters.get("central_meridian")
    if meridian is None:
        if named := re.search(r"(?i)UTM[ _]*zone[ _]*(\d+)(S?)", name):
            return UtmZone(int(named[1]), is_south or bool(named[2]))
    elif (
        re.search(r"(?i)Transverse_Mercator", text)
        and (parameters.get("scale_factor"), parameters.get("false_easting")) == (0.9996, 500_000)
        and not parameters.get("latitude_of_origin")
        and (is_south or not parameters.get("false_northing"))
        and meridian % 6 == 3
    ):
        return UtmZone(int(meridian + 183) // 6, is_south)
    raise unknown_projection(path, name)


def _read_list(text: str, path: Path) -> CoordinateSystem:
    listed = {key.lower(): value for key, value in re.findall(r"(?m)^\s*(\w+)[ \t]+(\S+)", text)}
    projection, number = listed["projection"].upper(), listed.get("zone", "")
    kind = projection, listed.get("units", "").upper()
    try:
        east, north = float(listed.get("xshift", 0)), float(listed.get("yshift", 0))
        zone = UtmZone(abs(int(number)), int(number) < 0 or north == 10_000_000) if projection == "UTM" else None
    except ValueError as error:
        raise unknown_projection(path, " ".join([*kind, number])) from error
    if kind not in (("UTM", "METERS"), ("GEOGRAPHIC", "DD")) or east or north not in (0, 10_000_000):
        raise unknown_projection(path, " ".join(kind))
    name = listed.get("datum") or listed.get("spheroid", "?")
    datum = datum_named(name)
    if datum is None:
        raise unknown_datum(path, name)
    unit = listed.get("zunits", "NO")
    return CoordinateSystem(zone, datum, None if unit.upper() == "NO" else unit)
