"""Telling a format by a file's content, since a download or a mailed file often has the wrong suffix, or none."""

import codecs
import re
from contextlib import suppress
from functools import cached_property
from pathlib import PurePath
from typing import BinaryIO

from jumpline.formats.archives import ZIP_START
from jumpline.formats.output import SCENARIO_ENDINGS
from jumpline.formats.unusable_files import advice_for_suffix

_HEAD_BYTES = 8192
_OLD_OFFICE_START = b"\xd0\xcf\x11\xe0"
WORKBOOK_STARTS = (ZIP_START, _OLD_OFFICE_START)
_TIFF_START = rb"II[*+]\0|MM\0[*+]"
_PICTURE_START = rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|BM....\0\0\0\0|" + _TIFF_START
_HGT_SIZES = (2 * 1201**2, 2 * 3601**2)
_JSON_STARTS = ("{", "[", "\x1e")
_SCENARIO_KEY = r"(?im)(^|[{,]\s*)[\"']?(format|board|terrain|units)[\"']? *:"
_MAP_KEY = r'(?i)"(features?|featurecollection|coordinates|elements)"'


class Sample:
    """As much of an open file as it takes to recognise it."""

    def __init__(self, path: PurePath, file: BinaryIO, size: int) -> None:
        self.suffix = path.suffix.lower()
        self.file = file
        self.size = size
        self.head = file.read(_HEAD_BYTES)

    def starts_with(self, pattern: bytes) -> bool:
        return bool(re.match(pattern, self.head, re.DOTALL))

    @cached_property
    def text(self) -> str | None:
        """The start of the file, with its ASCII right and without a forum's code fence. None if it is not text."""
        is_utf_16 = self.head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        text = self.head.decode("utf-16" if is_utf_16 else "utf-8", "replace").lstrip("\ufeff")
        if re.match("(\0[^\0]){4}|([^\0]\0){4}", text):  # UTF-16 with no mark
            text = text.replace("\0", "")
        return None if "\0" in text else re.sub(r"^\s*```.*", "", text).strip()

    @property
    def is_xml(self) -> bool:
        return self.text is not None and self.text.startswith("<")

    @cached_property
    def xml_root(self) -> str | None:
        """The name of the first element, in lower case, if this is XML."""
        if not (self.text and self.is_xml):
            return None
        root = re.search(r"<(?:\w+:)?(\w+)", re.sub(r"(?s)<!--.*?-->", "", self.text))
        return root[1].lower() if root else None

    @property
    def says_scenario(self) -> bool:
        """Whether it has a scenario's suffix, or one of its keys."""
        return self.suffix in SCENARIO_ENDINGS or bool(re.search(_SCENARIO_KEY, self.text or ""))

    @property
    def says_unusable(self) -> bool:
        """Whether its suffix is that of a kind of file that Jumpline cannot read."""
        return advice_for_suffix(self.suffix) is not None


def is_workbook(sample: Sample) -> bool:
    if sample.head.startswith(_OLD_OFFICE_START):
        return sample.suffix not in (".doc", ".ppt")  # old Office files all start alike
    if not sample.head.startswith(ZIP_START):
        return False
    import zipfile

    with suppress(Exception), zipfile.ZipFile(sample.file) as archive:  # unpacking it will say what is wrong
        names = archive.namelist()
        if "mimetype" in names:
            with archive.open("mimetype") as file:
                return b"spreadsheet" in file.read(100)
        return "[Content_Types].xml" in names and any(name.startswith("xl/") for name in names)
    return False


def is_geotiff(sample: Sample) -> bool:
    """Whether it is a TIFF of heights: one with a place on the Earth, whose numbers are not a picture's."""
    if not sample.starts_with(_TIFF_START):
        return False
    from jumpline.formats.maps.geotiff import holds_heights

    return holds_heights(sample.file)


def is_picture(sample: Sample) -> bool:
    return sample.starts_with(_PICTURE_START)


def is_pdf(sample: Sample) -> bool:
    """Whether it starts as a PDF does. One that is named so may have other lines first, which viewers pass over."""
    return sample.starts_with(rb"\s*%PDF-\d") or (sample.suffix == ".pdf" and b"%PDF-" in sample.head[:1024])


def is_vtt(sample: Sample, suffixes: tuple[str, ...]) -> bool:
    """Whether it is JSON that has a key of Universal VTT or one of the `suffixes`, and is no scenario."""
    if not (sample.text and sample.text.startswith("{")) or '"board"' in sample.text:
        return False
    return sample.suffix in suffixes or bool(re.search(r'"(pixels_per_grid|line_of_sight)"\s*:', sample.text))


def mentions_an_overlay(kml: bytes) -> bool:
    return b"GroundOverlay" in kml.replace(b"\0", b"")  # in UTF-16 too


def mentions_a_shape(kml: bytes) -> bool:
    """Whether KML has a line or an area, which may be terrain."""
    return bool(re.search(rb"(LineString|LinearRing|Track)>", kml.replace(b"\0", b"")))


def is_pbf(sample: Sample) -> bool:
    return sample.starts_with(rb"....\x0a\x09OSMHeader")


def is_hgt(sample: Sample) -> bool:
    """Whether it has the suffix or the size of an .hgt tile, which has no header."""
    if sample.suffix == ".hgt":
        return True
    has_header = (
        is_picture(sample) or is_pbf(sample) or sample.head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    )
    return sample.size in _HGT_SIZES and b"\0" in sample.head and not has_header


def is_asc(sample: Sample) -> bool:
    return bool(re.match(r"(?i)n(cols|rows)\s+\d", sample.text or ""))


def is_json_map(sample: Sample) -> bool:
    """Whether it is JSON with a map's keys, or at least with no sign of being anything else."""
    if not (sample.text and sample.text.startswith(_JSON_STARTS)) or sample.suffix in SCENARIO_ENDINGS:
        return False
    return bool(re.search(_MAP_KEY, sample.text)) or not (sample.says_scenario or sample.says_unusable)


def is_markdown(sample: Sample, suffixes: tuple[str, ...]) -> bool:
    """Whether it is text with no scenario's board, and has one of the `suffixes`, or both a heading and bold."""
    if sample.text is None or re.search(r"(?m)^[\"']?board[\"']? *:", sample.text):
        return False
    has_marks = re.search(r"(?m)^#+ \w", sample.text) and re.search(r"\*\*\w[^*\n]*\*\*", sample.text)
    return sample.suffix in suffixes or bool(has_marks and not sample.says_scenario)


def is_text_table(sample: Sample, suffixes: tuple[str, ...]) -> bool:
    """Whether it is plain text that has one of the `suffixes`, or a separator before any colon on its first line."""
    if sample.text is None or sample.is_xml or sample.text.startswith(_JSON_STARTS) or sample.says_scenario:
        return False
    return sample.suffix in suffixes or bool(re.match(r"[^:\n]*[,;\t]", sample.text))


def is_scenario(sample: Sample) -> bool:
    """Whether it is text that may be a scenario. Its reader will say what is wrong with any other."""
    if sample.text is None or sample.is_xml:
        return False
    if sample.says_unusable and sample.text.startswith(_JSON_STARTS):
        return "board" in sample.text  # other programs' JSON has a "format" too
    return sample.says_scenario or not sample.says_unusable
