"""The one table of the formats that Jumpline exports, which the command line and the window both read.

To add one, make its object here and list it in `EXPORT_FORMATS`, or for a picture of the map in `MAP_FORMATS`.
Options are named as the command line's flags are.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from jumpline.exports import writers
from jumpline.exports.writers import Export, Sheets
from jumpline.formats.output import SCENARIO_ENDINGS
from jumpline.i18n import N_
from jumpline.model.map_options import MapOptions, for_universal_vtt
from jumpline.progress import Progress

if TYPE_CHECKING:
    from PySide6.QtGui import QImage

Subject = TypeVar("Subject")
_Format = TypeVar("_Format", bound="FileFormat")


@dataclass(frozen=True, eq=False, kw_only=True)
class FileFormat:
    """A kind of file, and the options that change it."""

    name: str
    title: str = ""  # a plainer name, if it needs one, to be translated
    contents: str  # what it holds, to be translated
    suffixes: tuple[str, ...]  # the usual one first
    options: tuple[str, ...] = ()
    implied: tuple[str, ...] = ()  # options that are always on, so that to give one does no harm
    is_wanted: Callable[[Mapping[str, Any]], bool] = lambda _given: True  # where formats share a suffix


@dataclass(frozen=True, eq=False, kw_only=True)
class ExportFormat(FileFormat, Generic[Subject]):
    """A format with a writer, which returns the file's bytes or raises InputError."""

    write: Callable[[Subject, Progress], bytes]
    is_drawn: bool = True  # and so needs Qt
    is_printed: bool = False  # paper shows the design, not the game, and in the pack's style


@dataclass(frozen=True, eq=False, kw_only=True)
class MapFormat(ExportFormat[Export]):
    """A picture of the map."""

    preview: Callable[[Export, int], tuple[QImage, str]] = writers.preview_pixels  # so wide, and its size in words
    adjust: Callable[[MapOptions], MapOptions] = lambda options: options  # to what its writer really uses


_WIND = ("wind", "force")
_VIEW = ("public", "edition", "played")
_LOOK = ("style", "difficulty", "dead_ground", "without")
_PICTURE = (*_VIEW, *_WIND, *_LOOK, "board_only", "width", "px_per_inch")
_PACK = (*_VIEW, *_WIND, "style", "theme", "paper", "sections")

# The session writes this one, since it keeps the file's comments and guards what is replaced.
SCENARIO = FileFormat(name="YAML", contents=N_("Scenario"), suffixes=SCENARIO_ENDINGS, options=_WIND)

PNG = MapFormat(name="PNG", contents=N_("Map"), suffixes=(".png",), options=_PICTURE, write=writers.write_png)
JPEG = MapFormat(
    name="JPEG", contents=N_("Map"), suffixes=(".jpg", ".jpeg"), options=_PICTURE, write=writers.write_jpeg
)
SVG = MapFormat(
    name="SVG",
    contents=N_("Map"),
    suffixes=(".svg",),
    options=_PICTURE,
    write=writers.write_svg,
    preview=partial(writers.preview_pixels, is_vector=True),
)
MAP_PAGE = MapFormat(
    name="PDF",
    contents=N_("Map"),
    suffixes=(".pdf",),
    options=(*_VIEW, *_WIND, *_LOOK, "board_only", "theme", "paper", "sections"),
    is_wanted=lambda given: given.get("sections") == ("map",),
    write=writers.write_map_page,
    is_printed=True,
    preview=writers.preview_page,
)
UNIVERSAL_VTT = MapFormat(
    name="Universal VTT",
    contents=N_("Map"),
    suffixes=(".uvtt",),
    options=(*_VIEW, *_LOOK, "px_per_inch"),
    implied=("board_only",),
    write=writers.write_universal_vtt,
    adjust=for_universal_vtt,
)
GEOJSON = ExportFormat(
    name="GeoJSON",
    contents=N_("Map"),
    suffixes=(".geojson",),
    options=(*_VIEW, *_WIND),
    write=writers.write_geojson,
    is_drawn=False,
)

REPORT = ExportFormat(
    name="PDF",
    contents=N_("After-action report"),
    suffixes=(".pdf",),
    options=("report", "public", *_WIND, "theme", "paper"),
    implied=("played",),
    is_wanted=lambda given: "report" in given,
    write=writers.write_report,
)
TABLE_MAP = ExportFormat(
    name="PDF",
    contents=N_("Map at table scale"),
    suffixes=(".pdf",),
    options=("true_scale", "part", "public", "edition", "style", "paper"),
    is_wanted=lambda given: "true_scale" in given or "part" in given,
    write=writers.write_table_map,
    is_printed=True,
)
HANDOUT = ExportFormat[Export](
    name="PDF",
    contents=N_("One sheet"),
    suffixes=(".pdf",),
    options=("handout", *_PACK),
    is_wanted=lambda given: "handout" in given,
    write=partial(writers.write_pack, handout=True),
    is_printed=True,
)
PACK = ExportFormat(
    name="PDF",
    contents=N_("Scenario pack"),
    suffixes=(".pdf",),
    options=_PACK,
    write=writers.write_pack,
    is_printed=True,
)
WORD = ExportFormat(
    name="Word",
    contents=N_("Scenario pack"),
    suffixes=(".docx",),
    options=_PACK,
    write=writers.write_word,
    is_printed=True,
)
HTML = ExportFormat(
    name="HTML",
    title=N_("Web page"),
    contents=N_("Scenario pack"),
    suffixes=(".html", ".htm"),
    options=tuple(option for option in _PACK if option != "paper"),
    write=writers.write_html,
    is_printed=True,
)

WORKBOOK = ExportFormat(
    name="Excel",
    contents=N_("Forces"),
    suffixes=(".xlsx",),
    options=_VIEW,
    write=writers.write_workbook,
    is_drawn=False,
)
CSV = ExportFormat(
    name="CSV", contents=N_("Forces"), suffixes=(".csv",), options=_VIEW, write=writers.write_csv, is_drawn=False
)

SHEETS_PDF = ExportFormat[Sheets](name="PDF", contents=N_("Sheets"), suffixes=(".pdf",), write=writers.write_sheets_pdf)
SHEETS_SVG = ExportFormat[Sheets](name="SVG", contents=N_("Sheets"), suffixes=(".svg",), write=writers.write_sheets_svg)

MAP_FORMATS = (PNG, JPEG, SVG, MAP_PAGE, UNIVERSAL_VTT)
FORCES_FORMATS = (WORKBOOK, CSV)
SHEET_FORMATS = (SHEETS_PDF, SHEETS_SVG)
# Of those that share a suffix, the first that is wanted is written.
EXPORT_FORMATS = (SCENARIO, REPORT, *MAP_FORMATS, TABLE_MAP, HANDOUT, PACK, WORD, HTML, GEOJSON, *FORCES_FORMATS)
PACK_FORMATS = tuple(
    each for each in EXPORT_FORMATS if isinstance(each, ExportFormat) and each.contents == PACK.contents
)


def list_suffixes(formats: Iterable[FileFormat]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(suffix for each in formats for suffix in each.suffixes))


def find_formats(formats: Iterable[_Format], path: Path, given: Mapping[str, Any] | None = None) -> list[_Format]:
    """Return the formats that a file's suffix and the options given ask for. The first is the one to write."""
    return [each for each in formats if path.suffix.lower() in each.suffixes and each.is_wanted(given or {})]
