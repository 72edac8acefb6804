"""Text in, bytes out, with a plain message for whatever the disk does."""

import codecs
import itertools
import os
import shutil
import uuid
from contextlib import suppress
from pathlib import Path

from jumpline.i18n import _, os_reason
from jumpline.model import limits
from jumpline.problems import InputError, Problem


def read_text(path: Path) -> str:
    """A text file as any usual editor saves it: UTF-8, UTF-16 or Windows-1252, with or without a byte-order mark."""
    try:
        with path.open("rb") as file:
            data = file.read(limits.FILE_BYTES + 1)
    except OSError as error:
        raise _refusal(path, _("The file cannot be read: {reason}.").format(reason=os_reason(error))) from error
    if len(data) > limits.FILE_BYTES:
        raise _refusal(path, _("The file is larger than {limit} MB.").format(limit=limits.FILE_BYTES // 10**6))
    for encoding in _likely_encodings(data):
        with suppress(UnicodeDecodeError):
            text = data.decode(encoding)
            if "\0" not in text:
                return text.lstrip("\ufeff")
    raise _refusal(path, _("This is not a text file."))


def _likely_encodings(data: bytes) -> tuple[str, ...]:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return ("utf-16",)
    if b"\0" in data[:2]:
        return ("utf-16-be",) if data[0] == 0 else ("utf-16-le",)
    return ("utf-8", "cp1252")


def write_atomically(path: Path, data: bytes) -> None:
    """Afterwards the file is wholly new or, if anything fails, wholly as it was."""
    target = path.resolve()  # write through a link, rather than replace it
    draft = target.with_name(f".{uuid.uuid4().hex[:12]}.jumpline-tmp")
    try:
        if target.exists():
            target.open("ab").close()  # renaming would quietly overwrite a read-only file
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            with suppress(OSError):  # some file systems have no modes
                shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        with suppress(OSError):
            draft.unlink()
        raise _refusal(path, _("The file cannot be written: {reason}.").format(reason=os_reason(error))) from error


def back_up(path: Path) -> Path:
    """Copy a file to a name beside it that is not yet taken."""
    names = (path.with_name(f"{path.name}.bak{count or ''}") for count in itertools.count())
    backup = next(name for name in names if not name.exists())
    try:
        shutil.copyfile(path, backup)
    except OSError as error:
        raise _refusal(backup, _("The file cannot be written: {reason}.").format(reason=os_reason(error))) from error
    return backup


def _refusal(path: Path, message: str) -> InputError:
    return InputError(Problem(message, file=str(path)))
