"""What a GeoTIFF's keys say of its coordinates."""

from collections.abc import Sequence
from enum import IntEnum
from pathlib import Path
from typing import Any

from jumpline.formats.maps.datums import WGS84, Datum, UtmZone, datum_named, datum_of_code, zone_of_code
from jumpline.formats.maps.height_files import depths_not_heights, unknown_datum, unknown_projection


class _Key(IntEnum):
    MODEL_TYPE = 1024
    RASTER_TYPE = 1025
    CITATION = 1026
    GEOGRAPHIC_CRS = 2048
    GEOGRAPHIC_CITATION = 2049
    DATUM = 2050
    ANGULAR_UNITS = 2054
    RADIUS = 2057
    PRIME_MERIDIAN = 2061
    PROJECTED_CRS = 3072
    PROJECTED_CITATION = 3073
    PROJECTION = 3074
    LINEAR_UNITS = 3076
    VERTICAL_CRS = 4096
    VERTICAL_CITATION = 4097
    VERTICAL_UNITS = 4099


_MODEL_IS_PROJECTED = 1
_PIXEL_IS_POINT = 2
_USER_DEFINED = 32767
_IN_DOUBLES, _IN_TEXT = 34736, 34737  # the tags that hold a key's value, if it is no whole number
# The rest are EPSG's codes.
_METRE = 9001
_DEGREES = (9102, 9122)
_UNITS = {_METRE: "m", 9002: "ft", 9003: "US survey foot", 9095: "ft", 1025: "mm", 1033: "cm", 9036: "km"}
_DATUM_TO_CRS = -2000  # as 6230, the datum ED50, is to 4230
_UTM_NORTH, _UTM_SOUTH = range(16001, 16061), range(16101, 16161)
_HEIGHTS_IN_FEET = (5702, 5754, 6130, 6131, 6132, 6360, 8050, 8052, 8228)  # all others are in metres
_DEPTHS = (
    *(5336, 5612, 5614, 5706, 5715, 5734, 5739, 5789, 5831, *range(5861, 5868), 5873, 6357, 6358, 6359, 7976, 8051),
    *(8053, 8358, 8378, 8897, 9287, 9288, 9672, 10150, 10151, 10349, 10364, *range(10370, 10380)),
    *(*range(10547, 10553), 10649, 10650, 10678),
)
_PROJECTIONS = {3857: "Web Mercator", 27700: "British National Grid", 2154: "Lambert-93", 3035: "ETRS89 LAEA Europe"}


class GeoKeys:
    """The keys of the file at `path`, from its three tags of them."""

    def __init__(self, path: Path, directory: Sequence[int], doubles: Sequence[float], text: str) -> None:
        self._path = path
        self._keys: dict[int, Any] = {}
        for start in range(4, len(directory) - 3, 4):  # a header of four numbers, and four for each key
            key, tag, count, value = directory[start : start + 4]
            if tag == _IN_TEXT:
                self._keys[key] = text[value : value + count].split("|")[0].removeprefix("GCS Name = ")
            elif tag == _IN_DOUBLES:
                self._keys[key] = doubles[value]
            elif value:
                self._keys[key] = value

    @property
    def is_pixel_a_point(self) -> bool:
        """Whether the file's corner is the middle of its first pixel, rather than that pixel's own corner."""
        return self._keys.get(_Key.RASTER_TYPE) == _PIXEL_IS_POINT

    @property
    def has_vertical_system(self) -> bool:
        return _Key.VERTICAL_CRS in self._keys or _Key.VERTICAL_UNITS in self._keys

    def height_unit(self) -> str | None:
        """The name of the unit of height, if the keys give one. Raises InputError for depths."""
        system = self._keys.get(_Key.VERTICAL_CRS, _USER_DEFINED)
        if system in _DEPTHS or "depth" in str(self._keys.get(_Key.VERTICAL_CITATION)).lower():
            raise depths_not_heights(self._path)
        if unit := self._keys.get(_Key.VERTICAL_UNITS):
            return _UNITS.get(unit, f"EPSG:{unit}")
        if system == _USER_DEFINED:
            return None
        return "ft" if system in _HEIGHTS_IN_FEET else "m"

    def zone_and_datum(self, *, may_be_degrees: bool) -> tuple[UtmZone | None, Datum | None]:
        """The UTM zone, or None for degrees; and the datum, or None if none is named. Raises InputError."""
        keys = self._keys
        is_projected = keys.get(_Key.MODEL_TYPE) == _MODEL_IS_PROJECTED or _Key.PROJECTED_CRS in keys
        if may_be_degrees and not is_projected:
            return None, self._datum()
        code, projection = keys.get(_Key.PROJECTED_CRS, 0), keys.get(_Key.PROJECTION, 0)
        name = _PROJECTIONS.get(code) or keys.get(_Key.PROJECTED_CITATION) or keys.get(_Key.CITATION)
        if (unit := keys.get(_Key.LINEAR_UNITS, _METRE)) != _METRE:
            raise unknown_projection(self._path, f"{_with_code(name, code)}, {_UNITS.get(unit, unit)}")
        if known := zone_of_code(code):
            return known
        for zones in (_UTM_NORTH, _UTM_SOUTH):
            if projection in zones:
                return UtmZone(zones.index(projection) + 1, zones is _UTM_SOUTH), self._datum()
        raise unknown_projection(self._path, _with_code(name, code))

    def _datum(self) -> Datum | None:
        keys = self._keys
        code = keys.get(_Key.GEOGRAPHIC_CRS, _USER_DEFINED)
        if code == _USER_DEFINED and keys.get(_Key.DATUM, _USER_DEFINED) != _USER_DEFINED:
            code = keys[_Key.DATUM] + _DATUM_TO_CRS
        name, radius = str(keys.get(_Key.GEOGRAPHIC_CITATION, "")), keys.get(_Key.RADIUS)
        if code == _USER_DEFINED and not name and radius in (None, WGS84.radius):
            return None
        datum = datum_of_code(code) or datum_named(name, radius)
        is_in_degrees = keys.get(_Key.ANGULAR_UNITS, _DEGREES[0]) in _DEGREES
        if datum is None or not is_in_degrees or keys.get(_Key.PRIME_MERIDIAN):
            raise unknown_datum(self._path, _with_code(name, code))
        return datum


def _with_code(name: str | None, code: int) -> str:
    names = [name] if name else []
    if 0 < code < _USER_DEFINED:
        names.append(f"EPSG:{code}")
    return ", ".join(names) or "?"
