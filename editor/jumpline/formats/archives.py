"""Unpacking zip, gzip and bzip2 files. Every archive, workbooks too, is held to the one set of limits here."""

import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING, NamedTuple

from jumpline.i18n import _
from jumpline.model import limits
from jumpline.problems import InputError, file_error

if TYPE_CHECKING:
    from zipfile import ZipFile

ARCHIVE_SUFFIXES = (".zip", ".gz", ".bz2")
ZIP_START = b"PK\x03\x04"
_GZIP_START = b"\x1f\x8b\x08"
_BZIP2_START = rb"BZh[1-9]1AY"
_PACK_TIGHTLY = (".hgt", ".tif", ".tiff", ".asc")  # heights that are nearly all sea, which are quick to read


class Part(NamedTuple):
    """A file, or one that was in an archive."""

    path: Path
    data: bytes


def is_archive(head: bytes) -> bool:
    return head.startswith((ZIP_START, _GZIP_START)) or bool(re.match(_BZIP2_START, head))


def unpack(path: Path, data: bytes) -> list[Part]:
    """The files in an archive. An archive inside it is left shut. Raises InputError."""
    if not data.startswith(ZIP_START):
        with _damage_reported(path):
            return [_decompress(path, data)]
    with open_zip(path, data) as archive:
        members = (each for each in archive.infolist() if not (each.is_dir() or "__MACOSX" in each.filename))
        return [Part(path / PurePosixPath(each.filename).name, archive.read(each)) for each in members]


@contextmanager
def open_zip(path: Path, data: bytes) -> Iterator["ZipFile"]:
    """Open a zip file of any kind. Raises InputError if it is damaged, or would unpack to too much.

    The sizes that it declares can be trusted, since the library reads no more of a member than that.
    """
    import zipfile

    with _damage_reported(path), zipfile.ZipFile(io.BytesIO(data)) as archive:
        members = archive.infolist()
        if len(members) > limits.ARCHIVE_FILES:
            raise file_error(path, _("It holds more than {limit} files.").format(limit=limits.ARCHIVE_FILES))
        _refuse_if_too_large(path, len(data), [(each.filename, each.file_size) for each in members])
        yield archive


@contextmanager
def _damage_reported(path: Path) -> Iterator[None]:
    import zipfile
    import zlib

    try:
        yield
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError) as error:
        raise file_error(path, _("This archive is damaged, or has a password.")) from error


def _decompress(path: Path, data: bytes) -> Part:
    import bz2
    import gzip

    library = gzip if data.startswith(_GZIP_START) else bz2
    with library.open(io.BytesIO(data)) as file:
        inner = file.read(limits.FILE_BYTES + 1)
    _refuse_if_too_large(path, len(data), [(path.stem, len(inner))])
    return Part(path.with_suffix(""), inner)


def _refuse_if_too_large(path: Path, packed: int, members: list[tuple[str, int]]) -> None:
    """Raise InputError if an archive of so many bytes holds too much. Its members are names and unpacked sizes."""
    if any(size > limits.FILE_BYTES for _name, size in members):
        raise _too_large(path, limits.FILE_BYTES)
    if sum(size for _name, size in members) > limits.PACKED_MAP_BYTES:
        raise _too_large(path, limits.PACKED_MAP_BYTES)
    slow_to_read = sum(size for name, size in members if not name.lower().endswith(_PACK_TIGHTLY))
    if slow_to_read > max(limits.FREELY_UNPACKED_BYTES, limits.UNPACKING_RATIO * packed):
        message = _(
            "It would unpack to {size} MB, more than {ratio} times its size, so it is nearly all repetition. "
            "If it is a real map or list, unpack it yourself, or save a copy of the part that you need."
        )
        raise file_error(path, message.format(size=slow_to_read // 10**6, ratio=limits.UNPACKING_RATIO))


def _too_large(path: Path, most: int) -> InputError:
    return file_error(path, _("It would unpack to more than {limit} MB.").format(limit=most // 10**6))
