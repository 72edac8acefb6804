"""Datums and UTM zones: how a survey's coordinates lie on WGS 84, which maps use."""

import math
import re
from typing import NamedTuple

import numpy as np

from jumpline.model.geometry import Floats, Point

METRES_A_DEGREE = 111_000  # roughly
_UTM_SCALE = 0.9996
_FALSE_EASTING = 500_000


class Datum(NamedTuple):
    """An ellipsoid, and the metres from the centre of WGS 84 to its own."""

    name: str
    radius: float
    flattening: float
    shift: tuple[float, float, float] = (0, 0, 0)

    def from_wgs84(self, longitude: Floats, latitude: Floats) -> tuple[Floats, Floats]:
        """Places as this datum gives them, by the abridged Molodensky formulas, which are good to a metre."""
        if self == WGS84:
            return longitude, latitude
        east, north = np.radians(longitude), np.radians(latitude)
        dx, dy, dz = (-each for each in self.shift)
        change_of_shape = WGS84.radius * (self.flattening - WGS84.flattening)
        change_of_shape += WGS84.flattening * (self.radius - WGS84.radius)
        outwards = dx * np.cos(east) + dy * np.sin(east)
        northwards = dz * np.cos(north) - outwards * np.sin(north) + change_of_shape * np.sin(2 * north)
        eastwards = dy * np.cos(east) - dx * np.sin(east)
        degree = math.radians(self.radius)
        return longitude + eastwards / np.cos(north) / degree, latitude + northwards / degree

    def to_wgs84(self, longitude: float, latitude: float) -> Point:
        """A place of this datum in WGS 84. The shift changes so slowly that it can be taken at the place itself."""
        further_east, further_north = self.from_wgs84(np.array(longitude), np.array(latitude))
        return 2 * longitude - float(further_east), 2 * latitude - float(further_north)


WGS84 = Datum("WGS 84", 6_378_137, 1 / 298.257223563)
# Each shift is EPSG's mean for the datum's region, and is good to 10 or 20 m there.
ED50 = Datum("ED50", 6_378_388, 1 / 297, (-87, -98, -121))
NAD27 = Datum("NAD27", 6_378_206.4, 1 / 294.9786982, (-8, 160, 176))
SAD69 = Datum("SAD69", 6_378_160, 1 / 298.25, (-57, 1, -41))

# The EPSG codes of WGS 84, and of the national datums that agree with it to a metre or two.
_LIKE_WGS84 = (
    *(4326, 4979, 4258, 4937, 4171, 4619, 4081),  # the world, and Europe
    *(4269, 4617, 4759, 6318, 4152, 4140, 6365, 4674, 4170, 4686, 5340),  # the Americas
    *(4283, 7844, 4167, 4612, 6668, 4490, 4737, 4148),
)
_BY_CODE = dict.fromkeys(_LIKE_WGS84, WGS84) | {4230: ED50, 4267: NAD27, 4618: SAD69}
# Matched against a name in lower case with nothing but letters and digits. The first that is found decides.
_BY_NAME = (
    (r"ed(19)?50|european(datum)?1950|eur[am]", ED50),
    (r"nad(19)?27|northamerican(datum)?1927", NAD27),
    (r"sad(19)?69|southamerican(datum)?1969", SAD69),
    (r"wgs(19)?84|worldgeodeticsystem1984|etrs(19)?89|nad(19)?83", WGS84),
)
_SHIFTED_ON_A_MODERN_ELLIPSOID = r"ggrs|greek|israel"


def datum_of_code(code: int) -> Datum | None:
    """The datum of a geographic system's EPSG code, if it is known."""
    return _BY_CODE.get(code)


def datum_named(name: str, radius: float | None = None) -> Datum | None:
    """The datum of a name, if it is known. One on the ellipsoid of WGS 84 was surveyed by satellite, and agrees."""
    bare = re.sub(r"^(d|gcs)_|[^a-z0-9]", "", name.lower())
    for pattern, datum in _BY_NAME:
        if re.match(pattern, bare):
            return datum
    if radius == WGS84.radius and not re.search(_SHIFTED_ON_A_MODERN_ELLIPSOID, bare):
        return WGS84
    return None


class UtmZone(NamedTuple):
    """A zone of the Universal Transverse Mercator grid."""

    number: int
    is_south: bool = False

    @property
    def _meridian(self) -> int:
        return 6 * self.number - 183

    @property
    def _false_northing(self) -> int:
        return 10_000_000 if self.is_south else 0

    def metres(self, longitude: Floats, latitude: Floats, datum: Datum = WGS84) -> tuple[Floats, Floats]:
        """Eastings and northings, by Krüger's series, which is good to a millimetre within the zone.

        The letters are the usual ones: n is the third flattening, e the eccentricity, and z holds north and east as one
        complex number.
        """
        n = datum.flattening / (2 - datum.flattening)
        e = 2 * n**0.5 / (1 + n)
        east = np.radians(longitude - self._meridian)
        sine = np.sin(np.radians(latitude))
        t = np.sinh(np.arctanh(sine) - e * np.arctanh(e * sine))
        z = np.arctan2(t, np.cos(east)) + 1j * np.arctanh(np.sin(east) / np.hypot(1, t))
        terms = (n / 2 - 2 * n**2 / 3 + 5 * n**3 / 16, 13 * n**2 / 48 - 3 * n**3 / 5, 61 * n**3 / 240)
        z = z + sum(each * np.sin(2 * k * z) for k, each in enumerate(terms, 1))
        z = z * _UTM_SCALE * datum.radius / (1 + n) * (1 + n**2 / 4)
        return _FALSE_EASTING + z.imag, z.real + self._false_northing

    def degrees(self, x: float, y: float, datum: Datum = WGS84) -> Point:
        """The longitude and latitude of an easting and a northing, found by correcting a first guess."""
        at = np.array([self._meridian, (y - self._false_northing) / METRES_A_DEGREE])
        for _step in range(12):
            longitude, latitude = at
            degree = (METRES_A_DEGREE * math.cos(math.radians(latitude)), METRES_A_DEGREE)
            at += np.subtract((x, y), self.metres(longitude, latitude, datum)) / degree
        return float(at[0]), float(at[1])


class _UtmCodes(NamedTuple):
    """A run of EPSG codes, one for each UTM zone from `first_zone`."""

    first: int
    last: int
    first_zone: int
    is_south: bool = False
    datum: Datum = WGS84


_UTM_CODES = (
    _UtmCodes(32601, 32660, 1),
    _UtmCodes(32701, 32760, 1, is_south=True),
    _UtmCodes(25828, 25838, 28),  # ETRS89
    _UtmCodes(3040, 3050, 28),
    _UtmCodes(26901, 26923, 1),  # NAD83
    _UtmCodes(6330, 6348, 1),
    _UtmCodes(4082, 4083, 27),  # REGCAN95
    _UtmCodes(31965, 31976, 11),  # SIRGAS 2000
    _UtmCodes(31977, 31985, 17, is_south=True),
    _UtmCodes(28348, 28358, 48, is_south=True),  # GDA94
    _UtmCodes(7846, 7859, 46, is_south=True),  # GDA2020
    _UtmCodes(23028, 23038, 28, datum=ED50),
    _UtmCodes(26701, 26722, 1, datum=NAD27),
    _UtmCodes(29168, 29172, 18, datum=SAD69),
    _UtmCodes(29187, 29195, 17, is_south=True, datum=SAD69),
)


def zone_of_code(code: int) -> tuple[UtmZone, Datum] | None:
    """The zone and the datum of a projected system's EPSG code, if it is a known UTM one."""
    for codes in _UTM_CODES:
        if codes.first <= code <= codes.last:
            return UtmZone(codes.first_zone + code - codes.first, codes.is_south), codes.datum
    return None
