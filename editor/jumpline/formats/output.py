"""The one door through which every file is written: saves, exports, imports, packs and autosaves."""

import itertools
import os
import re
import shutil
import stat
import sys
import time
import uuid
from collections.abc import Callable, Container, Iterable
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO, TypeVar
from urllib.parse import unquote

from jumpline.formats.decoding import digest_of, read_text
from jumpline.formats.nodes import Fault, parse
from jumpline.formats.records import child
from jumpline.i18n import _, os_reason
from jumpline.problems import InputError, Problem, file_error

RETRY_PAUSES = (0.05, 0.1, 0.2, 0.4, 0.6, 0.8) if sys.platform == "win32" else ()  # seconds
_Result = TypeVar("_Result")
SCENARIO_ENDINGS = (".yaml", ".yml")
_PICTURE_STARTS = (b"\x89PNG", b"\xff\xd8\xff", b"RIFF")
_BOARD = re.compile(rb"(?im)^(\xef\xbb\xbf)?board *:")


def write_output(
    path: Path,
    data: bytes,
    *,
    side: str | None = None,
    versions: Container[str] = (),
    pictures: Iterable[Path] = (),
    folder: Path | None = None,
) -> Problem | None:
    """Write a file, so that it is wholly new or, if anything fails, as it was. Raises InputError with a plain reason.

    A scenario that is replaced is kept beside the new file, unless it is one of `versions`: the digests of what this
    same work was opened from or saved as. So is a picture among `pictures`, or one that a scenario in its own folder or
    in `folder` names. The warning that is returned then says so. `side` is set if the data is that side's view as YAML.
    """
    if sys.platform == "win32" and is_reserved_on_windows(path.name):
        raise file_error(path, _("Windows keeps this name for a device. Choose another."))
    try:
        found = _status(path)
        if found and not stat.S_ISREG(found.st_mode):  # a device or a pipe, which renaming would destroy
            path.write_bytes(data)
            return None
        old = _read_to_replace(path) if found else b""
        backup = None
        if old.strip() and old != data:
            if side is not None:
                _refuse_to_replace_more(path, side)
            if digest_of(old) not in versions and _is_work(path, old, pictures, folder):
                backup = _back_up(path, old)
        try:
            _replace(Path(os.path.realpath(path)), data, old, found)  # through a link, rather than over it
        except OSError:
            _drop_needless_backup(backup, path, old)
            raise
    except (OSError, ValueError) as error:
        raise file_error(path, _("The file cannot be written: {reason}.").format(reason=os_reason(error))) from error
    if backup is None:
        return None
    return Problem(_("The old file is kept as “{name}”.").format(name=backup.name), "warning", str(path))


def is_same_file(one: Path, other: Path) -> bool:
    """Whether both exist and are one file, perhaps by a link."""
    with suppress(OSError, ValueError):
        return one.samefile(other)
    return False


def must_not_replace(path: Path) -> str:
    """The refusal to write a copy over a file that it was made from."""
    return _("The copy must not replace “{name}”. Choose another name.").format(name=path.name)


def _read_to_replace(path: Path) -> bytes:
    _patiently(lambda: path.open("ab")).close()  # renaming would quietly overwrite a read-only file
    return _patiently(path.read_bytes)


def _drop_needless_backup(backup: Path | None, path: Path, old: bytes) -> None:
    if backup and path.read_bytes() == old:
        backup.unlink()


def is_reserved_on_windows(name: str) -> bool:
    """Whether Windows keeps the name for a device. Plain `nul` is allowed, as a place to send what is not wanted."""
    return name.lower() != "nul" and bool(re.match(r"(?i)(con|prn|aux|nul|com[1-9]|lpt[1-9]) *(\.|$)", name))


def _patiently(step: Callable[[], _Result]) -> _Result:
    """Take a step, trying again on Windows, where a virus scanner or a sync program bars a file for a moment."""
    for pause in RETRY_PAUSES:
        with suppress(PermissionError):
            return step()
        time.sleep(pause)
    return step()


def _status(path: Path) -> os.stat_result | None:
    try:
        return path.stat()
    except FileNotFoundError:
        return None


def _refuse_to_replace_more(path: Path, side: str) -> None:
    """Raise InputError unless the file is a side's view. One that cannot be read may be a scenario's only copy."""
    with suppress(InputError, Fault):
        owner = child(parse(read_text(path).text.replace("\r\n", "\n").replace("\r", "\n")), "view_of")
        if owner and owner.kind == "scalar" and not owner.is_null and owner.text.strip():
            return
    message = _("This file may hold a full scenario, which the view of “{side}” must not replace. Choose another name.")
    raise file_error(path, message.format(side=side))


def _is_work(path: Path, old: bytes, pictures: Iterable[Path], folder: Path | None) -> bool:
    """Whether the file is a scenario, or a picture that one uses."""
    target = Path(os.path.realpath(path))
    if {path.suffix.lower(), target.suffix.lower()} & {*SCENARIO_ENDINGS} or _BOARD.search(old):
        return True
    if any(each.samefile(path) for each in pictures):
        return True
    if not old.startswith(_PICTURE_STARTS):
        return False
    folders = {path.parent, target.parent, folder or path.parent}
    return any(_is_named_in(each, {path.name, target.name}) for each in folders)


def _is_named_in(folder: Path, names: set[str]) -> bool:
    """Whether a scenario in the folder names a picture by one of these names."""
    for other in (each for ending in SCENARIO_ENDINGS for each in folder.glob(f"*{ending}") if each.is_file()):
        with suppress(InputError):
            text = read_text(other).text
            if ("pictures" in text.lower() or "![" in text) and any(
                name in each for each in (text, unquote(text)) for name in names
            ):
                return True
    return False


def _back_up(path: Path, old: bytes) -> Path:
    """Copy the old bytes to the first name that is free, or that already holds the very same."""
    for count in itertools.count():
        backup = path.with_name(f"{path.name}.bak{count or ''}")
        if not os.path.lexists(backup):
            _create(backup, old, like=path)
            break
        if backup.is_file() and backup.stat().st_size == len(old) and backup.read_bytes() == old:
            break
    return backup


def _create(path: Path, data: bytes, like: Path | None) -> None:
    """Make a new file, with the mode and if possible the owner of another. No part of it is left if that fails."""
    mode = 0o600 if like else 0o666  # so that a private file is not open to others even for a moment
    with open(path, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
        try:
            _fill(file, path, data)
        except OSError:
            with suppress(OSError):
                file.close()
            path.unlink()
            raise
    if like:
        with suppress(OSError, AttributeError):  # only root may give a file away, and Windows has no owners
            os.chown(path, like.stat().st_uid, like.stat().st_gid)
        with suppress(OSError):  # some file systems have no modes
            shutil.copystat(like, path)


def _fill(file: BinaryIO, path: Path, data: bytes) -> None:
    file.write(data)
    file.truncate()
    file.flush()
    os.fsync(file.fileno())
    if _patiently(path.read_bytes) != data:
        raise OSError(0, _("what was written did not read back the same"))


def _replace(target: Path, data: bytes, old: bytes, found: os.stat_result | None) -> None:
    draft = target.with_name(f".{uuid.uuid4().hex[:12]}.jumpline-tmp")
    _create(draft, data, like=target if found else None)
    try:
        with suppress(OSError):
            os.utime(draft)
        new = draft.stat()
        if found is None or (found.st_nlink < 2 and (found.st_uid, found.st_gid) == (new.st_uid, new.st_gid)):
            _patiently(lambda: draft.replace(target))
        else:
            _overwrite(target, data, old)
    finally:
        with suppress(OSError):
            draft.unlink()


def _overwrite(target: Path, data: bytes, old: bytes) -> None:
    """Rewrite a file in place, where renaming would break a hard link or change the owner.

    This is not atomic, but if the program is killed half-way, the draft still lies beside the file, whole.
    """
    try:
        with target.open("r+b") as file:
            _fill(file, target, data)
    except OSError:
        with target.open("r+b") as file:
            _fill(file, target, old)
        raise
