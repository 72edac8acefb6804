"""Heights from an .hgt tile, a GeoTIFF or an .asc grid."""

import io
import itertools
import math
import re
import warnings
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from jumpline.formats.decoding import decode
from jumpline.formats.file_kinds import Part
from jumpline.i18n import _
from jumpline.model.geometry import Bounds, Flags, Floats, Point, grown
from jumpline.problems import InputError, file_error

_MOST_POINTS = 60_000_000
_LOWEST, _HIGHEST = -500, 9000  # metres; any other figure marks a gap
_PROJECTIONS = {3857: "Web Mercator", 27700: "British National Grid", 2154: "Lambert-93", 3035: "ETRS89 LAEA Europe"}


class UtmZone(NamedTuple):
    number: int
    is_south: bool = False

    def metres(self, longitude: Floats, latitude: Floats) -> tuple[Floats, Floats]:
        """Krüger's series, which is good to a millimetre within the zone."""
        n = 1 / (2 * 298.257223563 - 1)
        east, sine, e = (
            np.radians(longitude - (6 * self.number - 183)),
            np.sin(np.radians(latitude)),
            2 * n**0.5 / (1 + n),
        )
        t = np.sinh(np.arctanh(sine) - e * np.arctanh(e * sine))
        z = np.arctan2(t, np.cos(east)) + 1j * np.arctanh(np.sin(east) / np.hypot(1, t))
        terms = (n / 2 - 2 * n**2 / 3 + 5 * n**3 / 16, 13 * n**2 / 48 - 3 * n**3 / 5, 61 * n**3 / 240)
        z = (
            (z + sum(each * np.sin(2 * k * z) for k, each in enumerate(terms, 1)))
            * 0.9996
            * 6_378_137
            / (1 + n)
            * (1 + n**2 / 4)
        )
        return 500_000 + z.imag, z.real + 10_000_000 * self.is_south

    def degrees(self, x: float, y: float) -> Point:
        at = np.array([6.0 * self.number - 183, (y - 10_000_000 * self.is_south) / 111_000])
        for _step in range(12):
            at += np.subtract((x, y), self.metres(at[0], at[1])) / (111_000 * math.cos(math.radians(at[1])), 111_000)
        return float(at[0]), float(at[1])


@dataclass(frozen=True, eq=False)
class Heights:
    """`values` has its north row first. `corner` is the place of its first value, and `step` from one to the next."""

    name: str
    values: NDArray[Any]
    corner: Point
    step: Point
    zone: UtmZone | None = None  # with none, places are degrees
    gap: float | None = None

    @property
    def spacing(self) -> float:
        """Metres, roughly."""
        return self.step[1] * (1 if self.zone else 111_000)

    def place_of(self, column: float, row: float) -> Point:
        x, y = self.corner[0] + column * self.step[0], self.corner[1] - row * self.step[1]
        return self.zone.degrees(x, y) if self.zone else (x, y)

    @property
    def box(self) -> Bounds:
        """West, south, east and north."""
        return *self.place_of(0, self.values.shape[0] - 1), *self.place_of(self.values.shape[1] - 1, 0)

    def known(self, values: NDArray[Any]) -> Floats:
        return np.where((values > _LOWEST) & (values < _HIGHEST) & (values != self.gap), values, np.nan)

    @cached_property
    def summit(self) -> Point:
        row, column = np.unravel_index(
            np.nan_to_num(self.known(self.values[::4, ::4]), nan=_LOWEST).argmax(), self.values[::4, ::4].shape
        )
        return self.place_of(4 * int(column), 4 * int(row))

    def at(self, longitude: Floats, latitude: Floats) -> tuple[Floats, Flags]:
        """NaN in a gap; and whether each place is on the tile at all."""
        x, y = (
            self.zone.metres(longitude, latitude)
            if self.zone
            else ((longitude - self.corner[0] + 90) % 360 - 90 + self.corner[0], latitude)
        )
        (rows, columns), across, down = (
            self.values.shape,
            (x - self.corner[0]) / self.step[0],
            (self.corner[1] - y) / self.step[1],
        )
        covered = (across >= -0.5) & (across <= columns - 0.5) & (down >= -0.5) & (down <= rows - 0.5)
        across, down = np.where(covered, across, 0).clip(0, columns - 1), np.where(covered, down, 0).clip(0, rows - 1)
        left, top = across.astype(int).clip(max=columns - 2), down.astype(int).clip(max=rows - 2)
        corners = (
            self.known(self.values[top + b, left + a]) * abs(1 - a - (across - left)) * abs(1 - b - (down - top))
            for a in (0, 1)
            for b in (0, 1)
        )
        return np.where(covered, sum(corners), np.nan), covered


def _cannot_place(part: Part, name: str) -> InputError:
    message = _(
        "These heights are in the projection “{name}”, which Jumpline cannot place. In QGIS, export them in WGS 84 "
        "(EPSG:4326)."
    )
    return file_error(part.path, message.format(name=name[:80]))


def _hgt(part: Part) -> Heights:
    side, named = math.isqrt(len(part.data) // 2), re.search(r"(?i)([ns])(\d\d)[_ ]?([ew])(\d{3})", part.path.name)
    if side not in (1201, 3601) or 2 * side**2 != len(part.data):
        raise file_error(
            part.path, _("An .hgt file holds 1,201 or 3,601 heights a side, and this one does not. Download it again.")
        )
    if named is None:
        raise file_error(
            part.path, _("Only its name says where an .hgt file lies. Give it its own name back, such as N49W002.hgt.")
        )
    south, west = (int(figure) * (-1 if way in "sSwW" else 1) for way, figure in (named.group(1, 2), named.group(3, 4)))
    return Heights(
        part.path.name, np.frombuffer(part.data, ">i2").reshape(side, side), (west, south + 1), (1 / (side - 1),) * 2
    )


def _zone_of(code: int) -> UtmZone | None:
    """The UTM zones of WGS 84, ETRS89, NAD83 and REGCAN95, which agree to a metre or two."""
    for first, last, zero in (
        (32601, 32660, 32600),
        (32701, 32760, 32700),
        (25828, 25838, 25800),
        (26901, 26923, 26900),
        (3040, 3050, 3012),
        (4082, 4083, 4055),
    ):
        if first <= code <= last:
            return UtmZone(code - zero, zero == 32700)
    return None


def _geotiff(part: Part) -> Heights:
    from PIL import TiffImagePlugin

    try:
        with warnings.catch_warnings(action="ignore"), TiffImagePlugin.TiffImageFile(io.BytesIO(part.data)) as image:
            if image.width * image.height > _MOST_POINTS:
                raise file_error(
                    part.path,
                    _("It holds more than {limit} million heights. Cut out the part that you need.").format(
                        limit=_MOST_POINTS // 10**6
                    ),
                )
            tags, values = dict(image.tag_v2), np.asarray(image)
        listed = tags.get(34735, ())
        keys = {listed[n]: listed[n + 3] for n in range(4, len(listed) - 3, 4)}
        if matrix := tags.get(34264):
            corner, step, is_turned = (matrix[3], matrix[7]), (matrix[0], -matrix[5]), bool(matrix[1] or matrix[4])
        else:
            (column, row, _z, x, y), step, is_turned = tags[33922][:5], tags[33550][:2], False
            corner = x - column * step[0], y + row * step[1]
        gap = float(str(tags.get(42113, "nan")).strip("\0 ") or "nan")
    except (OSError, ValueError, LookupError, TypeError, SyntaxError) as error:
        raise file_error(
            part.path,
            _(
                "This GeoTIFF is damaged, or stored in a way that Jumpline cannot read. In QGIS, export it again as "
                "Float32."
            ),
        ) from error
    code, is_projected = keys.get(3072, 0), keys.get(1024) == 1 or 3072 in keys or max(map(abs, corner)) > 360
    if is_turned or (is_projected and not _zone_of(code)):
        name = _PROJECTIONS.get(code) or str(tags.get(34737, "")).split("|")[0].strip("\0 ")
        raise _cannot_place(part, ", ".join(filter(None, (name, f"EPSG:{code}" * (0 < code < 32767)))) or "?")
    half = 0 if keys.get(1025) == 2 else 0.5  # otherwise the corner is that of the first pixel, not its middle
    if keys.get(4099) in (9002, 9003):  # feet
        values = np.where(values == gap, np.nan, values * np.float32(0.3048))
    return Heights(
        part.path.name, values, (corner[0] + half * step[0], corner[1] - half * step[1]), step, _zone_of(code), gap
    )


def _asc(part: Part, projection: str, near: Point | None) -> Heights:
    text = decode(part.data, part.path).text.replace("\xa0", " ").replace(",", ".").replace("\r", "\n")
    text = re.sub(r"(?m)^```.*", "", text)
    lines = list(itertools.islice(re.finditer(r"(?i)\b([a-z_]{2,})[ \t]+(\S+)", text[:1000].partition("\nnan")[0]), 8))
    try:
        head = {each[1].lower(): float(each[2]) for each in lines}
        columns, rows = int(head["ncols"]), int(head["nrows"])
        step = (head["cellsize"],) * 2 if "cellsize" in head else (head["dx"], head["dy"])
        x, y = (
            head[f"{axis}llcenter"] if f"{axis}llcenter" in head else head[f"{axis}llcorner"] + size / 2
            for axis, size in zip("xy", step, strict=True)
        )
        with warnings.catch_warnings(action="error"):
            values = np.fromstring(text[lines[-1].end() :], np.float32, sep=" ").reshape(rows, columns)
    except (ValueError, LookupError, OverflowError, DeprecationWarning) as error:
        raise file_error(
            part.path, _("This .asc grid does not hold the rows and columns that its first lines promise.")
        ) from error
    found = Heights(part.path.name, values, (x, y + (rows - 1) * step[1]), step, None, head.get("nodata_value"))
    if named := re.match(r'\s*PROJC(?:RS|S)\["([^"]*)', projection):
        zone = re.search(r"(?i)UTM[ _]*zone[ _]*(\d+)([NS]?)", named[1])
        if zone is None:
            raise _cannot_place(part, named[1])
        return replace(found, zone=UtmZone(int(zone[1]), zone[2].upper() == "S"))
    if abs(x) <= 360 and abs(y) <= 90 and step[0] < 0.2:
        return found
    # With no .prj, it can only be placed if a UTM zone of the map's puts it on the map.
    for aside in (0, -1, 1) if near else ():
        assert near
        placed = replace(found, zone=UtmZone(int((near[0] + 180) // 6) + 1 + aside, near[1] < 0))
        west, south, east, north = grown(placed.box, 0.05) if 0 < y < 10**7 and 0 < x < 10**6 else (0, 0, 0, 0)
        if west < near[0] < east and south < near[1] < north:
            return placed
    raise _cannot_place(part, _("metres of an unnamed grid, with no .prj file"))


def read_heights(part: Part, projection: str = "", near: Point | None = None) -> Heights:
    """`projection` is the text of the .prj beside it, and `near` a place on the map. Raises InputError."""
    found = _hgt(part) if part.kind == "hgt" else _asc(part, projection, near) if part.kind == "asc" else _geotiff(part)
    if (
        found.values.ndim != 2
        or min(found.values.shape) < 2
        or not (np.isfinite([*found.corner, *found.step]).all() and min(found.step) > 0)
    ):
        raise file_error(part.path, _("This file holds no grid of heights."))
    return found
