"""What the readers of heights share: the files that describe a grid, its unit, and the refusals."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from jumpline.formats.archives import Part
from jumpline.formats.decoding import decode, read_bytes
from jumpline.formats.maps.datums import WGS84
from jumpline.formats.maps.heights import HIGHEST, Heights
from jumpline.formats.maps.xml_reading import read_xml
from jumpline.i18n import _
from jumpline.model.measures import number
from jumpline.problems import InputError, file_error
from jumpline.progress import unwatched

MOST_POINTS = 60_000_000
FOOT = 0.3048  # the survey's and the British feet differ from it by a centimetre in the height of Everest
_METRES_IN = {
    r"m|met(re|er|ro)s?": 1.0,
    r"dm|decimet(re|er|ro)s?": 0.1,
    r"cm|centimet(re|er|ro)s?": 0.01,
    r"mm|mill?imet(re|er|ro)s?": 0.001,
    r"km|kilomet(re|er|ro)s?": 1000.0,
    r"(us|ussurvey|survey|international|british)?(ft|foot|feet)(us|intl|1936)?|pies?": FOOT,
}
_FINEST_STEP = 1e-9  # a tenth of a millimetre, in degrees


class HeightFile(NamedTuple):
    """A file of heights, with the text of the files beside it that describe it."""

    path: Path
    data: bytes
    prj: str = ""
    aux_xml: str = ""  # where GDAL, and so QGIS, keeps what a format has no room for


def describes_heights(path: Path) -> bool:
    """Whether a file is one of those that lie beside a grid, and are read with it."""
    return path.name.lower().endswith((".prj", ".aux.xml"))


def with_files_beside(part: Part, packed: Sequence[Part], folder: Path) -> HeightFile:
    """A grid with its .prj and .aux.xml, from its own archive or else from a folder. Raises InputError."""

    def text_of(stem: str, ending: str) -> str:
        for other in packed:
            if other.path.name.lower() == (stem + ending).lower():
                return decode(other.data, other.path).text
        for path in (folder / (stem + ending), folder / (stem + ending.upper())):
            if path.is_file():
                return decode(read_bytes(path), path).text
        return ""

    return HeightFile(part.path, part.data, text_of(part.path.stem, ".prj"), text_of(part.path.name, ".aux.xml"))


def band_metadata(xml: str, path: Path) -> dict[str, str]:
    """The scale, offset, unit and so on in GDAL's XML, by their names in lower case. Raises InputError."""
    found: dict[str, str] = {}
    names: list[str] = []

    def start(name: str, attributes: dict[str, str]) -> None:
        names.append((attributes.get("role") or attributes.get("name") or attributes.get("key") or name).lower())

    def end(_name: str) -> None:
        names.pop()

    def words(text: str) -> None:
        if text.strip():
            found.setdefault(names[-1], text.strip())

    read_xml(xml, path, start, end, words, unwatched)
    return found


def metres_in_unit(path: Path, unit: str) -> float:
    """The metres in a unit of height, given its name. Raises InputError if it is not known."""
    bare = re.sub(r"[\W_]", "", unit.lower())
    for pattern, metres in _METRES_IN.items():
        if re.fullmatch(pattern, bare):
            return metres
    message = _("These figures are in “{unit}”, which Jumpline does not know as a unit of height. Give them in metres.")
    raise file_error(path, message.format(unit=unit[:80]))


def with_stated_measure(file: HeightFile, found: Heights, metadata: Mapping[str, str], unit: str | None) -> Heights:
    """The grid with the scale, offset, gap and unit that its metadata and its .aux.xml state. Raises InputError.

    `unit` is that of its coordinate system, if that has one for heights.
    """
    stated = {**metadata, **band_metadata(file.aux_xml, file.path.with_name(file.path.name + ".aux.xml"))}
    try:
        scale, offset = float(stated.get("scale", found.scale)), float(stated.get("offset", found.offset))
        gap = float(stated["nodatavalue"]) if "nodatavalue" in stated else found.gap
    except ValueError as error:
        raise file_error(
            file.path, _("The scale, offset or no-data value of these heights is not a number.")
        ) from error
    units = [each for each in (stated.get("unittype") or stated.get("units"), unit) if each]
    sizes = {metres_in_unit(file.path, each) for each in units}
    if len(sizes) > 1:
        message = _("This file says that its heights are in “{one}”, and also that they are in “{other}”.")
        raise file_error(file.path, message.format(one=units[0], other=units[1]))
    if not sizes:
        notes = (*found.notes, _no_unit_text(found))
        return replace(found, gap=gap, scale=scale, offset=offset, names_unit=False, notes=notes)
    return _converted(replace(found, gap=gap, scale=scale, offset=offset), sizes.pop(), units[0])


def with_unit_given(tiles: Sequence[Heights], unit: str | None) -> list[Heights]:
    """The tiles, with those that name no unit read in this one: "m" or "ft"."""

    def given(tile: Heights) -> Heights:
        notes = tuple(note for note in tile.notes if note != _no_unit_text(tile))
        return _converted(replace(tile, names_unit=True, notes=notes), FOOT if unit == "ft" else 1.0, str(unit))

    return [given(each) if unit and not each.names_unit else each for each in tiles]


def _no_unit_text(found: Heights) -> str:
    return _("“{name}” does not name its unit of height, so it is read as metres.").format(name=found.name)


def _converted(found: Heights, metres: float, unit: str) -> Heights:
    """The grid read in a unit of so many metres, with a note if that is not the metre."""
    if metres == 1:
        return found
    message = _("The heights of “{name}” were converted from {unit} to metres.")
    note = message.format(name=found.name, unit=_("feet") if metres == FOOT else unit)
    return replace(found, scale=found.scale * metres, offset=found.offset * metres, notes=(*found.notes, note))


def with_wgs84_assumed(found: Heights) -> Heights:
    """The grid with a note that its file names no datum."""
    note = _("“{name}” does not name its datum, so it is placed as WGS 84.").format(name=found.name)
    return replace(found, notes=(*found.notes, note))


def check_heights(file: HeightFile, found: Heights) -> Heights:
    """Return a grid that was read, with a note if it was shifted. Raises InputError unless it can be real ground."""
    is_grid = found.values.ndim == 2 and min(found.values.shape) >= 2
    is_placed = np.isfinite([*found.corner, *found.step]).all() and min(found.step) > _FINEST_STEP
    if not (is_grid and is_placed):
        raise file_error(file.path, _("This file holds no grid of heights."))
    (lowest_reading,) = with_unit_given([found], "ft")  # the user may yet say so
    if lowest_reading.is_too_high:
        message = _(
            "These heights pass {height} m, which no mountain does, so they must be in another unit than the file "
            "says. In QGIS, convert them to metres."
        )
        raise file_error(file.path, message.format(height=number(HIGHEST)))
    if found.datum == WGS84:
        return found
    note = _("“{name}” is in the old datum {datum}. It was moved to match the map, to within about 20 m.")
    return replace(found, notes=(*found.notes, note.format(name=found.name, datum=found.datum.name)))


def too_many_heights(path: Path, most: int = MOST_POINTS) -> InputError:
    message = _("It holds more than {limit} million heights. Cut out the part that you need.")
    return file_error(path, message.format(limit=most // 10**6))


def unknown_projection(path: Path, name: str) -> InputError:
    message = _(
        "These heights are in the projection “{name}”, which Jumpline cannot place. In QGIS, export them in WGS 84 "
        "(EPSG:4326)."
    )
    return file_error(path, message.format(name=name[:80]))


def unknown_datum(path: Path, name: str) -> InputError:
    message = _(
        "These heights are in the datum “{name}”, which Jumpline cannot place. In QGIS, export them in WGS 84 "
        "(EPSG:4326)."
    )
    return file_error(path, message.format(name=name[:80]))


def depths_not_heights(path: Path) -> InputError:
    return file_error(path, _("This file holds depths, which are measured downwards, and not heights."))
