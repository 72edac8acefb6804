"""Unpacking zip, gzip and bzip2 files, within the limits on size."""

import io
import re
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from jumpline.i18n import _
from jumpline.model import limits
from jumpline.problems import InputError, file_error

ARCHIVE_SUFFIXES = (".zip", ".gz", ".bz2")
ZIP_START = b"PK\x03\x04"
_GZIP_START = b"\x1f\x8b\x08"
_BZIP2_START = rb"BZh[1-9]1AY"


class Part(NamedTuple):
    """A file, or one that was in an archive."""

    path: Path
    data: bytes
    projection: str = ""  # the text of the .prj beside it


def is_archive(head: bytes) -> bool:
    return head.startswith((ZIP_START, _GZIP_START)) or bool(re.match(_BZIP2_START, head))


def unpack(path: Path, data: bytes) -> list[Part]:
    """The files in an archive. An archive inside it is left shut. Raises InputError."""
    import zipfile
    import zlib

    try:
        return list(_unzip(path, data)) if data.startswith(ZIP_START) else [_decompress(path, data)]
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError) as error:
        raise file_error(path, _("This archive is damaged, or has a password.")) from error


def _decompress(path: Path, data: bytes) -> Part:
    import bz2
    import gzip

    library = gzip if data.startswith(_GZIP_START) else bz2
    with library.open(io.BytesIO(data)) as file:
        inner = file.read(limits.FILE_BYTES + 1)
    if len(inner) > limits.FILE_BYTES:
        raise _too_large(path, limits.FILE_BYTES)
    return Part(path.with_suffix(""), inner)


def _unzip(path: Path, data: bytes) -> Iterator[Part]:
    import zipfile

    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        members = [each for each in archive.infolist() if not (each.is_dir() or "__MACOSX" in each.filename)]
        if any(each.file_size > limits.FILE_BYTES for each in members):
            raise _too_large(path, limits.FILE_BYTES)
        if sum(each.file_size for each in members) > limits.PACKED_MAP_BYTES:
            raise _too_large(path, limits.PACKED_MAP_BYTES)
        for each in members:
            with archive.open(each) as member:  # never more than it claims to hold
                yield Part(path / PurePosixPath(each.filename).name, member.read(each.file_size))


def _too_large(path: Path, most: int) -> InputError:
    return file_error(path, _("It would unpack to more than {limit} MB.").format(limit=most // 10**6))
