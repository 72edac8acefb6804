"""The one way in which a user's file becomes text, whether it is a scenario, a map or a table.

Text that is valid UTF-8 is read as that, so whatever Jumpline saved reads back. chardet names any other encoding.
"""

import codecs
import hashlib
import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from jumpline.i18n import N_, _, os_reason
from jumpline.model import limits
from jumpline.problems import Problem, file_error

# Those that are offered, by Python's names for them.
ENCODINGS = {
    "cp1252": N_("Western (Windows-1252)"),
    "mac-roman": N_("Western (Mac Roman)"),
    "cp1250": N_("Central European (Windows-1250)"),
    "cp1251": N_("Cyrillic (Windows-1251)"),
    "cp850": N_("Western (MS-DOS 850)"),
    "cp1253": N_("Greek (Windows-1253)"),
    "cp1254": N_("Turkish (Windows-1254)"),
    "cp1257": N_("Baltic (Windows-1257)"),
    "cp932": N_("Japanese (Shift JIS)"),
    "gb18030": N_("Chinese (GB 18030)"),
}
# In a page of ASCII, chardet takes the accents of Windows-1252 for those of the far rarer MS-DOS 850.
_GUESSED = tuple(name for name in ENCODINGS if name != "cp850")
_UTF_16 = ("utf-16", "utf-16-le", "utf-16-be")


class Decoded(NamedTuple):
    """A file's text, and how its bytes were read."""

    text: str
    digest: str  # of the bytes
    encoding: str | None = None  # set unless it is plainly Unicode
    warnings: tuple[Problem, ...] = ()

    @property
    def guess(self) -> str | None:
        """The encoding, if it was only guessed."""
        return self.encoding if self.warnings else None

    @property
    def is_converted(self) -> bool:
        """Whether writing the text back could lose what the bytes really meant."""
        return self.encoding is not None


def digest_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def read_bytes(path: Path, most: int = limits.FILE_BYTES) -> bytes:
    """Read a file of up to `most` bytes. Raises InputError."""
    try:
        with path.open("rb") as file:
            data = file.read(most + 1)
    except (OSError, ValueError) as error:
        raise file_error(path, _("The file cannot be read: {reason}.").format(reason=os_reason(error))) from error
    if len(data) > most:
        raise file_error(path, _("The file is larger than {limit} MB.").format(limit=most // 10**6))
    return data


def read_text(path: Path, encoding: str | None = None) -> Decoded:
    """Read a file and `decode` it. Raises InputError."""
    return decode(read_bytes(path), path, encoding)


def decode(data: bytes, path: Path, encoding: str | None = None) -> Decoded:
    """Turn the bytes of the file at `path` into text. Raises InputError.

    `encoding` is for a file that is not Unicode; without it, one is guessed, with a warning.
    """
    digest = digest_of(data)
    data = data.removeprefix(codecs.BOM_UTF8)
    if b"\0" not in data:  # UTF-16 with few accents would pass for UTF-8
        with suppress(UnicodeDecodeError):
            return Decoded(data.decode().lstrip("\ufeff"), digest)
    detected = _detect_encoding(data)
    if detected in _UTF_16:
        return Decoded(_text_in(detected, data, path), digest)
    if encoding:
        wrong = _("This file is not in the encoding “{name}”.").format(name=encoding)
        return Decoded(_text_in(encoding, data, path, wrong), digest, encoding)
    if detected is None:
        raise file_error(path, _("This is not a text file."))
    return Decoded(_text_in(detected, data, path), digest, detected, (_guess_warning(detected, data, path),))


def known_encoding(name: str) -> str:
    """Return the name if it is that of an encoding of text. Raises ValueError if not."""
    try:
        b"ab".decode(name, "replace")
    except (LookupError, ValueError):
        message = _("“{name}” is not an encoding. Try one of: {names}.")
        raise ValueError(message.format(name=name, names=", ".join(ENCODINGS))) from None
    return name


def _detect_encoding(data: bytes) -> str | None:
    """One of ENCODINGS or a UTF-16, or None if the bytes are not text."""
    import chardet

    found = chardet.detect(data, include_encodings=[*_GUESSED, *_UTF_16], max_bytes=len(data), compat_names=False)
    return found["encoding"]


def _text_in(encoding: str, data: bytes, path: Path, if_wrong: str | None = None) -> str:
    try:
        text = data.decode(encoding)
    except UnicodeError as error:
        raise file_error(path, if_wrong or _("This is not a text file.")) from error
    if "\0" in text:
        raise file_error(path, _("This is not a text file."))
    return text.lstrip("\ufeff")


def _guess_warning(guess: str, data: bytes, path: Path) -> Problem:
    """A warning that names the guess, at the first line that is not UTF-8."""
    before = re.split("[\udc80-\udcff]", data.decode(errors="surrogateescape"), maxsplit=1)[0]
    line = before.count("\n") + before.count("\r") - before.count("\r\n") + 1
    message = _(
        "This file is not in UTF-8, so it was read as {name}. If its accents look wrong, choose another encoding "
        "(on the command line, with --encoding)."
    )
    return Problem(message.format(name=_(ENCODINGS[guess])), "warning", str(path), line, key="encoding")
