"""Finding which of the import formats a file is in, and what to tell a user who gave it in the wrong place."""

import io
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from jumpline.formats.archives import Part, is_archive, unpack
from jumpline.formats.decoding import read_bytes
from jumpline.formats.import_formats import (
    FORMATS,
    KML,
    OF_A_PLACE,
    OVERLAY,
    SCENARIO,
    TEXT_TABLE,
    WORKBOOK,
    HolderFormat,
    ImportFormat,
    Purpose,
    TableFormat,
)
from jumpline.formats.maps.server_errors import refusal_in
from jumpline.formats.recognising import WORKBOOK_STARTS, Sample, mentions_a_shape, mentions_an_overlay
from jumpline.formats.unusable_files import advice_for_suffix
from jumpline.i18n import N_, _
from jumpline.model import limits
from jumpline.problems import file_error

if TYPE_CHECKING:
    from jumpline.formats.held_pictures.held_picture import HeldPicture

_OF_A_PLACE = N_("This is a map, or heights, of a real place. Use “New from a real map”, or the command “import”.")
_ELSEWHERE = {
    Purpose.SCENARIO: N_("This is not a map: it is neither OpenStreetMap data, KML nor GeoJSON."),
    Purpose.MAP: _OF_A_PLACE,
    Purpose.HEIGHTS: _OF_A_PLACE,
    Purpose.FORCES: N_("This is a table. Drop it on an open scenario to add its units, or use the command “forces”."),
    Purpose.STORY: N_("This is Markdown text. Drop it on an open scenario to add it to the story."),
    Purpose.PICTURE: N_("This is a picture. Drop it on an open scenario to trace it."),
}


class Identity(NamedTuple):
    """What a file is: its format; or else, if it is a known kind of unusable file, what to do with it."""

    format: ImportFormat | None
    remedy: str | None = None
    has_overlays: bool = False  # it is KML that lays pictures on the ground

    @property
    def purpose(self) -> Purpose | None:
        return self.format.purpose if self.format else None

    @property
    def advice(self) -> str:
        """What to tell a user who gave the file where another kind was wanted."""
        if isinstance(self.format, HolderFormat):
            message = _(
                "This is {kind}. To trace it, drop it on Jumpline’s window, or choose Insert › Picture to trace there."
            )
            return message.format(kind=_(self.format.name))
        if self.format:
            return _(_ELSEWHERE[self.format.purpose])
        return self.remedy or _("This is not a scenario, a map, heights, a picture or a table of forces.")


class Contents(NamedTuple):
    """A file that has been read, and unpacked if it is an archive."""

    identity: Identity
    parts: list[tuple[Part, ImportFormat | None]]


def identify(path: Path) -> Identity:
    """Tell what a file is. One that cannot be read is a scenario, whose reader says why.

    An archive is known by the maps or heights in it. Raises InputError if it cannot be unpacked.
    """
    try:
        with path.open("rb") as file:
            sample = Sample(path, file, path.stat().st_size)
            if not (_is_to_be_unpacked(sample) or KML.recognises(sample)):
                return _identity_of(sample)
    except (OSError, ValueError):
        return Identity(SCENARIO)
    return read_contents(path).identity


def read_contents(path: Path) -> Contents:
    """Read a file, or the files in an archive, each with its format. Raises InputError."""
    whole = Part(path, read_bytes(path, limits.PACKED_MAP_BYTES))
    sample = _sample_of(whole)
    if _is_to_be_unpacked(sample):
        parts = [(part, _identity_of(_sample_of(part)).format) for part in unpack(path, whole.data)]
        return Contents(_with_overlays(_identity_of_archive(path, parts), parts), parts)
    identity = _identity_of(sample)
    if identity.format and identity.purpose in OF_A_PLACE and len(whole.data) > identity.format.most_bytes:
        message = _("The file is larger than {limit} MB.").format(limit=identity.format.most_bytes // 10**6)
        raise file_error(path, message)
    parts = [(whole, identity.format)]
    return Contents(_with_overlays(identity, parts), parts)


def find_held_pictures(path: Path) -> "list[HeldPicture]":
    """The pictures inside a file, or none if it may be a picture itself. Raises InputError."""
    identity = identify(path)
    if isinstance(identity.format, HolderFormat):
        return identity.format.find(path)
    if identity.has_overlays or identity.format is KML:
        return OVERLAY.find(path)
    if identity.remedy:
        raise file_error(path, identity.remedy)
    return []


def _with_overlays(identity: Identity, parts: Sequence[tuple[Part, ImportFormat | None]]) -> Identity:
    """The identity of a file, once its KML has been searched for pictures. With no terrain besides, it is one."""
    documents = [part.data for part, format in parts if format is KML]
    if not any(map(mentions_an_overlay, documents)):
        return identity
    has_other_maps = any(format and format is not KML and format.purpose in OF_A_PLACE for _part, format in parts)
    has_terrain = has_other_maps or any(map(mentions_a_shape, documents))
    return Identity(identity.format if has_terrain else OVERLAY, has_overlays=True)


def table_format_of(path: Path) -> TableFormat:
    """The format in which to read a file that was given as a table, whatever its suffix. Raises InputError."""
    if not read_bytes(path).startswith(WORKBOOK_STARTS):
        return TEXT_TABLE
    advice = advice_for_suffix(path.suffix)
    if advice and identify(path).format is not WORKBOOK:  # a presentation, say, is packed as a workbook is
        raise file_error(path, advice)
    return WORKBOOK


def _sample_of(part: Part) -> Sample:
    return Sample(part.path, io.BytesIO(part.data), len(part.data))


def _is_to_be_unpacked(sample: Sample) -> bool:
    return is_archive(sample.head) and not WORKBOOK.recognises(sample)


def _identity_of(sample: Sample) -> Identity:
    if sample.text and (refusal := refusal_in(sample.text, sample.suffix, sample.xml_root)):
        return Identity(None, refusal)
    if found := next((each for each in FORMATS if each.recognises(sample)), None):
        return Identity(found)
    remedy = advice_for_suffix(sample.suffix)
    if remedy is None and sample.is_xml:
        # A failed download is a web page under a map's name. XML's root is mostly named as its suffix should be.
        remedy = advice_for_suffix(f".{sample.xml_root}") or _("This is XML, but neither OpenStreetMap data nor KML.")
    return Identity(None, remedy)


def _identity_of_archive(path: Path, parts: Sequence[tuple[Part, ImportFormat | None]]) -> Identity:
    for purpose in OF_A_PLACE:
        for _part, format in parts:
            if format and format.purpose is purpose:
                return Identity(format)
    for each in (path, *(part.path for part, format in parts if not format)):
        if remedy := advice_for_suffix(each.suffix):
            return Identity(None, remedy)
    return Identity(None, _("This archive holds no map and no heights. Unpack it, and drop the file that you want."))
