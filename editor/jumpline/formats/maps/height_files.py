"""Reading heights from an .hgt tile, a GeoTIFF or an .asc grid."""

import io
import itertools
import math
import re
import warnings
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from jumpline.formats.archives import Part
from jumpline.formats.decoding import decode
from jumpline.formats.maps.heights import Heights, UtmZone
from jumpline.formats.tiff_tags import FEET, MODEL_IS_PROJECTED, PIXEL_IS_POINT, USER_DEFINED, GeoKey, Tag
from jumpline.i18n import _
from jumpline.model.geometry import Point, grow_box
from jumpline.problems import InputError, file_error

_MOST_POINTS = 60_000_000
_METRES_IN_A_FOOT = 0.3048
_PROJECTIONS = {3857: "Web Mercator", 27700: "British National Grid", 2154: "Lambert-93", 3035: "ETRS89 LAEA Europe"}


class _UtmCodes(NamedTuple):
    """A run of EPSG codes, one for each UTM zone from `first_zone`."""

    first: int
    last: int
    first_zone: int
    is_south: bool = False


# These datums agree to a metre or two.
_UTM_CODES = (
    _UtmCodes(32601, 32660, 1),  # WGS 84
    _UtmCodes(32701, 32760, 1, is_south=True),
    _UtmCodes(25828, 25838, 28),  # ETRS89
    _UtmCodes(3040, 3050, 28),
    _UtmCodes(26901, 26923, 1),  # NAD83
    _UtmCodes(4082, 4083, 27),  # REGCAN95
)


def _cannot_place(part: Part, name: str) -> InputError:
    message = _(
        "These heights are in the projection “{name}”, which Jumpline cannot place. In QGIS, export them in WGS 84 "
        "(EPSG:4326)."
    )
    return file_error(part.path, message.format(name=name[:80]))


def read_hgt(part: Part) -> Heights:
    """Read a tile of one degree, whose name gives its south-west corner. Raises InputError."""
    side = math.isqrt(len(part.data) // 2)
    if side not in (1201, 3601) or 2 * side**2 != len(part.data):
        raise file_error(
            part.path, _("An .hgt file holds 1,201 or 3,601 heights a side, and this one does not. Download it again.")
        )
    named = re.search(r"([ns])(\d\d)[_ ]?([ew])(\d{3})", part.path.name.lower())
    if named is None:
        raise file_error(
            part.path, _("Only its name says where an .hgt file lies. Give it its own name back, such as N49W002.hgt.")
        )
    north_or_south, latitude, east_or_west, longitude = named.groups()
    south = int(latitude) if north_or_south == "n" else -int(latitude)
    west = int(longitude) if east_or_west == "e" else -int(longitude)
    step = 1 / (side - 1)
    return Heights(part.path.name, np.frombuffer(part.data, ">i2").reshape(side, side), (west, south + 1), (step, step))


def read_geotiff(part: Part) -> Heights:
    """Read a GeoTIFF that is in degrees or UTM. Raises InputError."""
    try:
        tags, values = _tags_and_values(part)
        keys = _geo_keys(tags)
        (x, y), (across, down), is_turned = _placing(tags)
        gap = float(str(tags.get(Tag.GDAL_NODATA, "nan")).strip("\0 ") or "nan")
    except (OSError, ValueError, LookupError, TypeError, SyntaxError) as error:
        message = _(
            "This GeoTIFF is damaged, or stored in a way that Jumpline cannot read. In QGIS, export it again as "
            "Float32."
        )
        raise file_error(part.path, message) from error
    code = keys.get(GeoKey.PROJECTED_CRS, 0)
    zone = _zone_of(code)
    is_projected = (
        keys.get(GeoKey.MODEL_TYPE) == MODEL_IS_PROJECTED or GeoKey.PROJECTED_CRS in keys or max(abs(x), abs(y)) > 360
    )
    if is_turned or (is_projected and not zone):
        raise _cannot_place(part, _projection_name(code, tags))
    if keys.get(GeoKey.RASTER_TYPE) != PIXEL_IS_POINT:  # the corner is then that of the first pixel, not its middle
        x, y = x + across / 2, y - down / 2
    if keys.get(GeoKey.VERTICAL_UNITS) in FEET:
        values = np.where(values == gap, np.nan, values * np.float32(_METRES_IN_A_FOOT))
    return Heights(part.path.name, values, (x, y), (across, down), zone, gap)


def _tags_and_values(part: Part) -> tuple[dict[int, Any], NDArray[Any]]:
    from PIL import TiffImagePlugin

    with warnings.catch_warnings(action="ignore"), TiffImagePlugin.TiffImageFile(io.BytesIO(part.data)) as image:
        if image.width * image.height > _MOST_POINTS:
            message = _("It holds more than {limit} million heights. Cut out the part that you need.")
            raise file_error(part.path, message.format(limit=_MOST_POINTS // 10**6))
        return dict(image.tag_v2), np.asarray(image)


def _geo_keys(tags: Mapping[int, Any]) -> dict[int, int]:
    """The directory's keys and their values. It has a header of four numbers, and four for each key."""
    listed = tags.get(Tag.GEO_KEY_DIRECTORY, ())
    return dict(zip(listed[4::4], listed[7::4], strict=False))


def _placing(tags: Mapping[int, Any]) -> tuple[Point, Point, bool]:
    """The grid's north-west corner, the step from one value to the next, and whether the grid is turned."""
    if matrix := tags.get(Tag.MODEL_TRANSFORMATION):
        x_by_column, x_by_row, _x_by_z, x, y_by_column, y_by_row, _y_by_z, y = matrix[:8]
        return (x, y), (x_by_column, -y_by_row), bool(x_by_row or y_by_column)
    column, row, _z, x, y = tags[Tag.MODEL_TIEPOINT][:5]
    across, down = tags[Tag.MODEL_PIXEL_SCALE][:2]
    return (x - column * across, y + row * down), (across, down), False


def _zone_of(code: int) -> UtmZone | None:
    for codes in _UTM_CODES:
        if codes.first <= code <= codes.last:
            return UtmZone(codes.first_zone + code - codes.first, codes.is_south)
    return None


def _projection_name(code: int, tags: Mapping[int, Any]) -> str:
    names = [_PROJECTIONS.get(code) or str(tags.get(Tag.GEO_ASCII_PARAMS, "")).split("|")[0].strip("\0 ")]
    if 0 < code < USER_DEFINED:
        names.append(f"EPSG:{code}")
    return ", ".join(filter(None, names)) or "?"


def read_asc(part: Part, near: Point | None) -> Heights:
    """Read an Esri grid. `near` is a place on the map, for a grid in metres that has no .prj. Raises InputError."""
    found, (x, y) = _asc_grid(part)
    if named := re.match(r'\s*PROJC(?:RS|S)\["([^"]*)', part.projection):
        zone = re.search(r"(?i)UTM[ _]*zone[ _]*(\d+)([NS]?)", named[1])
        if zone is None:
            raise _cannot_place(part, named[1])
        return replace(found, zone=UtmZone(int(zone[1]), zone[2].upper() == "S"))
    is_in_degrees = abs(x) <= 360 and abs(y) <= 90 and found.step[0] < 0.2
    if is_in_degrees:
        return found
    may_be_utm = 0 < x < 10**6 and 0 < y < 10**7
    if near and may_be_utm and (placed := _in_a_zone_near(found, near)):
        return placed
    raise _cannot_place(part, _("metres of an unnamed grid, with no .prj file"))


def _asc_grid(part: Part) -> tuple[Heights, Point]:
    """The grid in its own units, and the place of its south-west value."""
    text = decode(part.data, part.path).text.replace("\xa0", " ").replace(",", ".").replace("\r", "\n")
    text = re.sub(r"(?m)^```.*", "", text)
    lines = list(itertools.islice(re.finditer(r"(?i)\b([a-z_]{2,})[ \t]+(\S+)", text[:1000].partition("\nnan")[0]), 8))
    try:
        head = {each[1].lower(): float(each[2]) for each in lines}
        columns, rows = int(head["ncols"]), int(head["nrows"])
        across, down = (head["cellsize"], head["cellsize"]) if "cellsize" in head else (head["dx"], head["dy"])
        x = head["xllcenter"] if "xllcenter" in head else head["xllcorner"] + across / 2
        y = head["yllcenter"] if "yllcenter" in head else head["yllcorner"] + down / 2
        with warnings.catch_warnings(action="error"):
            values = np.fromstring(text[lines[-1].end() :], np.float32, sep=" ").reshape(rows, columns)
    except (ValueError, LookupError, OverflowError, DeprecationWarning) as error:
        raise file_error(
            part.path, _("This .asc grid does not hold the rows and columns that its first lines promise.")
        ) from error
    corner = x, y + (rows - 1) * down
    return Heights(part.path.name, values, corner, (across, down), None, head.get("nodata_value")), (x, y)


def _in_a_zone_near(found: Heights, near: Point) -> Heights | None:
    """The grid in the place's own UTM zone or one beside it, if that puts it on the place."""
    longitude, latitude = near
    own_zone = int((longitude + 180) // 6) + 1
    for number in (own_zone, own_zone - 1, own_zone + 1):
        placed = replace(found, zone=UtmZone(number, latitude < 0))
        west, south, east, north = grow_box(placed.box, 0.05)
        if west < longitude < east and south < latitude < north:
            return placed
    return None
