"""The table of the formats that Jumpline reads: what each is for, how it is known, its reader and its options.

File dialogs, dropped files, File › Open, `import` and `forces` all go by it. A reader is imported only when it is
called, so that the program starts quickly.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from enum import Enum, auto
from pathlib import Path
from typing import TYPE_CHECKING

from jumpline.formats import recognising
from jumpline.formats.archives import ARCHIVE_SUFFIXES, Part
from jumpline.formats.output import SCENARIO_ENDINGS
from jumpline.formats.recognising import Sample
from jumpline.i18n import N_, _
from jumpline.model import limits
from jumpline.model.geometry import Point
from jumpline.problems import Problem
from jumpline.progress import Progress

if TYPE_CHECKING:
    from jumpline.formats.forces.tables import TableFile
    from jumpline.formats.held_pictures.held_picture import HeldPicture
    from jumpline.formats.maps.height_files import HeightFile
    from jumpline.formats.maps.heights import Heights
    from jumpline.formats.maps.map_data import MapData, MapRequest


class Purpose(Enum):
    """What a file is for."""

    SCENARIO = auto()
    MAP = auto()
    HEIGHTS = auto()
    FORCES = auto()
    PICTURE = auto()
    STORY = auto()


class Option(Enum):
    """An option of `import` or `forces` that only some formats take. Its value is its flag."""

    ENCODING = "--encoding"
    HEIGHT_UNIT = "--height-unit"
    HILL_STEP = "--hill-step"
    HOUSES = "--houses"
    NO_MODERN = "--no-modern"
    PLACE = "--place"
    SHEET = "--sheet"
    TAGS = "--tags"


@dataclass(frozen=True, kw_only=True)
class ImportFormat:
    """A kind of file. Scenarios and pictures need no more than this, since each has one reader for all its files."""

    name: str
    purpose: Purpose
    suffixes: tuple[str, ...]
    recognises: Callable[[Sample], bool]
    options: tuple[Option, ...] = ()
    most_bytes: int = limits.FILE_BYTES


@dataclass(frozen=True, kw_only=True)
class MapFormat(ImportFormat):
    purpose: Purpose = Purpose.MAP
    read: "Callable[[Part, MapRequest, Progress], MapData]"


@dataclass(frozen=True, kw_only=True)
class HeightsFormat(ImportFormat):
    purpose: Purpose = Purpose.HEIGHTS
    options: tuple[Option, ...] = (Option.HEIGHT_UNIT, Option.HILL_STEP)
    read: "Callable[[HeightFile, Point | None], Heights]"  # given a place on the map, if one is known


@dataclass(frozen=True, kw_only=True)
class TableFormat(ImportFormat):
    purpose: Purpose = Purpose.FORCES
    read: "Callable[[Path, str | None], TableFile]"  # given the encoding, if one is known


@dataclass(frozen=True, kw_only=True)
class HolderFormat(ImportFormat):
    """A kind of file that holds pictures. Its name is what it is called in a sentence."""

    purpose: Purpose = Purpose.PICTURE
    find: "Callable[[Path], list[HeldPicture]]"


def _read_osm(part: Part, request: "MapRequest", progress: Progress) -> "MapData":
    from jumpline.formats.maps import osm, text_maps

    return text_maps.read_as_text(osm.read_osm_xml, part, request, progress)


def _read_kml(part: Part, request: "MapRequest", progress: Progress) -> "MapData":
    from jumpline.formats.maps import kml, text_maps

    return text_maps.read_as_text(kml.read_kml, part, request, progress)


def _read_kmz(part: Part, request: "MapRequest", progress: Progress) -> "MapData":
    from jumpline.formats.maps import kmz

    return kmz.read_kmz(part, request, progress)


def _read_json(part: Part, request: "MapRequest", progress: Progress) -> "MapData":
    from jumpline.formats.maps import text_maps

    return text_maps.read_as_text(text_maps.read_json_map, part, request, progress)


def _read_pbf(part: Part, request: "MapRequest", progress: Progress) -> "MapData":
    from jumpline.formats.maps import pbf

    return pbf.read_pbf(part, request, progress)


def _read_hgt(file: "HeightFile", near: Point | None) -> "Heights":
    from jumpline.formats.maps import hgt

    return hgt.read_hgt(file)


def _read_geotiff(file: "HeightFile", near: Point | None) -> "Heights":
    from jumpline.formats.maps import geotiff

    return geotiff.read_geotiff(file)


def _read_asc(file: "HeightFile", near: Point | None) -> "Heights":
    from jumpline.formats.maps import asc

    return asc.read_asc(file, near)


def _find_pages(path: Path) -> "list[HeldPicture]":
    from jumpline.formats.held_pictures import pdf_pages

    return pdf_pages.find_pages(path)


def _find_vtt_picture(path: Path) -> "list[HeldPicture]":
    from jumpline.formats.held_pictures import vtt_picture

    return vtt_picture.find_vtt_picture(path)


def _find_overlays(path: Path) -> "list[HeldPicture]":
    from jumpline.formats.held_pictures import ground_overlays

    return ground_overlays.find_overlays(path)


def _read_workbook(path: Path, encoding: str | None) -> "TableFile":
    from jumpline.formats.forces.workbooks import opening

    return opening.read_workbook(path)


def _read_text_table(path: Path, encoding: str | None) -> "TableFile":
    from jumpline.formats.forces import tables

    return tables.read_text_table(path, encoding)


_FEATURE_OPTIONS = (Option.TAGS, Option.HOUSES, Option.NO_MODERN, Option.PLACE)
_MARKDOWN_SUFFIXES = (".md", ".markdown")
_TEXT_TABLE_SUFFIXES = (".csv", ".tsv", ".txt")

WORKBOOK = TableFormat(
    name=N_("a workbook"),
    suffixes=(".xlsx", ".ods", ".xls"),
    recognises=recognising.is_workbook,
    read=_read_workbook,
    options=(Option.SHEET,),
)
HGT = HeightsFormat(name=".hgt", suffixes=(".hgt",), recognises=recognising.is_hgt, read=_read_hgt)
GEOTIFF = HeightsFormat(
    name="GeoTIFF",
    suffixes=(".tif", ".tiff"),
    recognises=recognising.is_geotiff,
    read=_read_geotiff,
    most_bytes=limits.PACKED_MAP_BYTES,
)
PICTURE = ImportFormat(
    name=N_("a picture"),
    purpose=Purpose.PICTURE,
    suffixes=(".png", ".jpg", ".jpeg", ".webp", ".tif", ".tiff", ".bmp", ".gif"),
    recognises=recognising.is_picture,
)
_VTT_SUFFIXES = (".dd2vtt", ".uvtt", ".df2vtt")
PDF = HolderFormat(name=N_("a PDF"), suffixes=(".pdf",), recognises=recognising.is_pdf, find=_find_pages)
VTT = HolderFormat(
    name=N_("a map for a virtual tabletop"),
    suffixes=_VTT_SUFFIXES,
    recognises=lambda sample: recognising.is_vtt(sample, _VTT_SUFFIXES),
    find=_find_vtt_picture,
)
PBF = MapFormat(
    name=".osm.pbf",
    suffixes=(".pbf",),
    recognises=recognising.is_pbf,
    read=_read_pbf,
    options=_FEATURE_OPTIONS,
    most_bytes=limits.PACKED_MAP_BYTES,
)
OSM = MapFormat(
    name=".osm",
    suffixes=(".osm", ".xml"),
    recognises=lambda sample: sample.xml_root == "osm",
    read=_read_osm,
    options=(*_FEATURE_OPTIONS, Option.ENCODING),
)
KML = MapFormat(
    name="KML",
    suffixes=(".kml", ".kmz"),
    recognises=lambda sample: sample.xml_root == "kml",
    read=_read_kml,
    options=(*_FEATURE_OPTIONS, Option.ENCODING),
)
KMZ = replace(KML, read=_read_kmz)  # known by the KML in it, and then read as a whole
# KML with nothing to import but pictures. It is first known as KML.
OVERLAY = HolderFormat(
    name=N_("a picture laid on the ground in Google Earth"),
    suffixes=KML.suffixes,
    recognises=KML.recognises,
    find=_find_overlays,
)
ASC = HeightsFormat(
    name=".asc",
    suffixes=(".asc",),
    recognises=recognising.is_asc,
    read=_read_asc,
    most_bytes=limits.PACKED_MAP_BYTES,
)
JSON_MAP = MapFormat(
    name="GeoJSON",
    suffixes=(".geojson", ".json"),
    recognises=recognising.is_json_map,
    read=_read_json,
    options=(*_FEATURE_OPTIONS, Option.ENCODING),
)
TEXT_TABLE = TableFormat(
    name="CSV",
    suffixes=_TEXT_TABLE_SUFFIXES,
    recognises=lambda sample: recognising.is_text_table(sample, _TEXT_TABLE_SUFFIXES),
    read=_read_text_table,
    options=(Option.ENCODING,),
)
MARKDOWN = ImportFormat(
    name="Markdown",
    purpose=Purpose.STORY,
    suffixes=_MARKDOWN_SUFFIXES,
    recognises=lambda sample: recognising.is_markdown(sample, _MARKDOWN_SUFFIXES),
)
SCENARIO = ImportFormat(
    name=N_("a scenario"),
    purpose=Purpose.SCENARIO,
    suffixes=SCENARIO_ENDINGS,
    recognises=recognising.is_scenario,
    options=(Option.ENCODING,),
)
# A file is of the first format that recognises it, so the surest signs come first.
FORMATS = (WORKBOOK, PDF, HGT, GEOTIFF, PICTURE, PBF, OSM, KML, ASC, VTT, JSON_MAP, MARKDOWN, TEXT_TABLE, SCENARIO)
OF_A_PLACE = (Purpose.MAP, Purpose.HEIGHTS)  # these may come in an archive


def formats_for(*purposes: Purpose) -> list[ImportFormat]:
    return [each for purpose in purposes for each in FORMATS if each.purpose is purpose]


def suffixes_for(*purposes: Purpose) -> tuple[str, ...]:
    """The suffixes that a file dialog shows."""
    suffixes = [suffix for each in formats_for(*purposes) for suffix in each.suffixes]
    if any(purpose in OF_A_PLACE for purpose in purposes):
        suffixes += ARCHIVE_SUFFIXES
    return tuple(dict.fromkeys(suffixes))


def unused_option_warnings(given: Iterable[Option], formats: Iterable[ImportFormat]) -> list[Problem]:
    """A warning for each option that none of the formats takes."""
    taken = {option for each in formats for option in each.options}
    warnings = []
    for option in given:
        if option not in taken:
            message = _("{option} was not used, since no file given is of a kind that it applies to: {kinds}.")
            kinds = ", ".join(_(each.name) for each in FORMATS if option in each.options)
            warnings.append(Problem(message.format(option=option.value, kinds=kinds), "warning"))
    return warnings
