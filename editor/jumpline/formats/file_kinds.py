"""What a file is, by its content, and what to do with one that Jumpline cannot use."""

import bz2
import codecs
import gzip
import io
import itertools
import re
import warnings
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import BinaryIO, NamedTuple

from jumpline.formats.decoding import read_bytes
from jumpline.i18n import N_, _
from jumpline.model import limits
from jumpline.problems import InputError, file_error

# In the order in which an archive that holds several is known by them.
USABLE = ("osm", "pbf", "kml", "json", "hgt", "geotiff", "asc", "picture", "table", "scenario")
MAPS, HEIGHTS = USABLE[:4], USABLE[4:7]
HEAD = 8192  # bytes
_ADVICE = {
    "gpx": N_(
        "This is a GPS track (GPX), which holds no terrain. Export that place from openstreetmap.org, or open the "
        "track in Google Earth and save it as KML."
    ),
    "pdf": N_("This is a PDF. To trace a map in it, take a screenshot and paste that into a scenario."),
    "slides": N_("This is a presentation. To trace a map in it, copy the slide and paste it into a scenario."),
    "document": N_("This is a word processor’s document. Copy its text, and paste that into the scenario’s story."),
    "shapefile": N_(
        "This is a shapefile or a GeoPackage. In QGIS or at mapshaper.org, export it as GeoJSON in WGS 84."
    ),
    "roster": N_("This is a BattleScribe roster. Put its units in a spreadsheet, one on each row, and drop that here."),
    "other_picture": N_("This is a kind of picture that Jumpline cannot read. Save it as PNG or JPEG to trace it."),
    "tabletop": N_(
        "This is a map for a virtual tabletop, which holds only a picture. Open the scenario that it was made from."
    ),
    "web": N_("This is a web page. If it should be a map, the download failed: export it again, with a smaller area."),
    "xml": N_("This is XML, but neither OpenStreetMap data nor KML."),
    "archive": N_("This archive holds no map and no heights. Unpack it, and drop the file that you want."),
    "folder": N_("This is a folder. Open it, and drop the file that you want."),
    "binary": N_("This is not a scenario, a map, heights, a picture or a table of forces."),
}
_STARTS = (
    (rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|BM....\0\0\0\0", "picture"),
    (rb"II[*+]\0|MM\0[*+]", "tiff"),
    (rb"....\x0a\x09OSMHeader", "pbf"),
    (rb"PK\x03\x04|\x1f\x8b\x08|BZh[1-9]1AY", "archive"),
    (rb"%PDF", "pdf"),
    (rb"\0\0\x27\x0a|SQLite format", "shapefile"),
    (rb"....ftyp(hei|avi|mif)|8BPS|gimp xcf", "other_picture"),
    (rb"\xd0\xcf\x11\xe0", "table"),
    (rb"\{\\rtf", "document"),
)
_ROOTS = {"osm": "osm", "kml": "kml", "gpx": "gpx", "roster": "roster", "svg": "other_picture", "html": "web"}
_OFFICE = {"xl/": "table", "ppt/": "slides", "word/": "document"}
_HGT_SIZES = (2 * 1201**2, 2 * 3601**2)


class Part(NamedTuple):
    """A file, or one that was in an archive."""

    path: Path
    kind: str
    data: bytes


def kind_of_bytes(head: bytes, name: str, size: int) -> str:
    """`head` need be no more than its start. Any TIFF is "tiff", and any zip "archive"."""
    found = next((kind for start, kind in _STARTS if re.match(start, head, re.DOTALL)), None)
    if name.lower().endswith(".hgt") and found != "archive":
        return "hgt"
    if found:
        return {".doc": "document", ".ppt": "slides"}.get(name[-4:].lower(), found) if found == "table" else found
    is_wide = head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    if size in _HGT_SIZES and b"\0" in head and not is_wide:
        return "hgt"
    text = (head[:HEAD].decode("utf-16", "replace") if is_wide else head[:HEAD].decode(errors="replace")).lstrip(
        "\ufeff"
    )
    text = text.replace("\0", "") if re.match("(\0[^\0]){4}|([^\0]\0){4}", text) else text
    return _kind_of_text(re.sub(r"^\s*```.*", "", text).strip(), name.lower())


def _kind_of_text(text: str, name: str) -> str:
    if "\0" in text:
        return "binary"
    if text.startswith("<"):
        root = re.search(r"<(?:\w+:)?(\w+)", re.sub(r"(?s)<!--.*?-->", "", text))
        return _ROOTS.get(root[1].lower(), "xml") if root else "xml"
    if re.match(r"(?i)n(cols|rows)\s+\d", text):
        return "asc"
    is_scenario = re.search(r"(?im)(^|[{,]\s*)[\"']?(format|board|terrain|units)[\"']? *:", text)
    if text.startswith(("{", "[", "\x1e")) and not name.endswith((".yaml", ".yml")):
        if '"line_of_sight"' in text or '"pixels_per_grid"' in text:
            return "tabletop"
        return (
            "json"
            if re.search(r'(?i)"(features?|featurecollection|coordinates|elements)"', text) or not is_scenario
            else "scenario"
        )
    if is_scenario or name.endswith((".yaml", ".yml")):
        return "scenario"
    return "table" if name.endswith((".csv", ".tsv", ".txt")) or re.match(r"[^:\n]*[,;\t]", text) else "scenario"


def _kind_of_tiff(file: BinaryIO) -> str:
    """Heights have one channel, of more than eight bits, and a place on the Earth."""
    from PIL import TiffImagePlugin

    with suppress(Exception), warnings.catch_warnings():  # whatever is wrong with it, its reader will say
        warnings.simplefilter("ignore")
        head = file.read(8)
        tags = TiffImagePlugin.ImageFileDirectory_v2(head + file.read(8) if b"+" in head[2:4] else head)
        file.seek(tags.next)
        tags.load(file)
        if tags.get(277, 1) == 1 and tags[258][0] > 8 and (33922 in tags or 34264 in tags):
            return "geotiff"
    return "picture"


def _kind_of_zip(archive: zipfile.ZipFile) -> str | None:
    """If it is one document, and no mere archive."""
    names = archive.namelist()
    if "mimetype" in names:
        with archive.open("mimetype") as file:
            kind = file.read(100)
        return "table" if b"spreadsheet" in kind else "slides" if b"presentation" in kind else "document"
    found = (kind for start, kind in _OFFICE.items() if any(name.startswith(start) for name in names))
    return next(found, None) if "[Content_Types].xml" in names else None


def _too_large(path: Path, most: int) -> InputError:
    return file_error(path, _("It would unpack to more than {limit} MB.").format(limit=most // 10**6))


def _unpacked(path: Path, data: bytes) -> Iterator[tuple[Path, bytes]]:
    if not data.startswith(b"PK"):
        with (gzip.open if data.startswith(b"\x1f") else bz2.open)(io.BytesIO(data)) as file:
            if len(inner := file.read(limits.FILE_BYTES + 1)) > limits.FILE_BYTES:
                raise _too_large(path, limits.FILE_BYTES)
        yield path.with_suffix(""), inner
        return
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        members = [each for each in archive.infolist() if not (each.is_dir() or "__MACOSX" in each.filename)]
        if any(each.file_size > limits.FILE_BYTES for each in members):
            raise _too_large(path, limits.FILE_BYTES)
        if sum(each.file_size for each in members) > limits.PACKED_MAP_BYTES:
            raise _too_large(path, limits.PACKED_MAP_BYTES)
        for each in members:
            with archive.open(each) as member:  # never more than it claims to hold
                yield path / PurePosixPath(each.filename).name, member.read(each.file_size)


def _part(path: Path, data: bytes) -> Part:
    kind = kind_of_bytes(data[:HEAD], path.name, len(data))
    if len(data) > limits.FILE_BYTES and kind not in ("pbf", "tiff", "archive", "asc"):
        raise file_error(path, _("The file is larger than {limit} MB.").format(limit=limits.FILE_BYTES // 10**6))
    return Part(path, _kind_of_tiff(io.BytesIO(data)) if kind == "tiff" else kind, data)


def read_parts(path: Path) -> list[Part]:
    """The file, or what an archive holds. An archive inside one is left shut. Raises InputError."""
    whole = _part(path, read_bytes(path, limits.PACKED_MAP_BYTES))
    if whole.kind != "archive":
        return [whole]
    try:
        if whole.data.startswith(b"PK") and (kind := _kind_of_zip(zipfile.ZipFile(io.BytesIO(whole.data)))):
            return [whole._replace(kind=kind)]
        return list(itertools.starmap(_part, _unpacked(path, whole.data))) or [whole]
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError) as error:
        raise file_error(path, _("This archive is damaged, or has a password.")) from error


def kind_of_archive(parts: Sequence[Part]) -> str:
    kinds = {part.kind for part in parts}
    return next((kind for kind in (*MAPS, *HEIGHTS, "shapefile", "roster", "gpx") if kind in kinds), "archive")


def kind_of(path: Path) -> str:
    """One of USABLE, or else a kind that `advice` knows. What cannot be read is a scenario, whose reader says why."""
    try:
        if path.is_dir():
            return "folder"
        with path.open("rb") as file:
            kind = kind_of_bytes(file.read(HEAD), path.name, path.stat().st_size)
            file.seek(0)
            kind = _kind_of_tiff(file) if kind == "tiff" else kind
    except (OSError, ValueError):
        return "scenario"
    if kind != "archive":
        return kind
    parts = read_parts(path)
    return parts[0].kind if parts[0].path == path else kind_of_archive(parts)


def advice(kind: str) -> str:
    """For a file that was given where another kind was wanted."""
    if kind in (*MAPS, *HEIGHTS):
        return _("This is a map, or heights, of a real place. Use “New from a real map”, or the command “import”.")
    usable = {
        "picture": _("This is a picture. Drop it on an open scenario to trace it."),
        "table": _("This is a table. Drop it on an open scenario to add its units, or use the command “forces”."),
        "scenario": _("This is not a map: it is neither OpenStreetMap data, KML nor GeoJSON."),
    }
    return usable.get(kind) or _(_ADVICE[kind])
