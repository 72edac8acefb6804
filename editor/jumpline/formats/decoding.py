"""The one way in which a user's file becomes text, whether it is a scenario, a map or a table.

UTF-8 and UTF-16 show themselves. Any other encoding has to be guessed, and general detectors fail on what users have:
a few accented names in a page of ASCII. So each usual encoding is tried, and the one whose words look least odd wins.
"""

import codecs
import hashlib
import itertools
import math
import re
import unicodedata
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from jumpline.i18n import N_, _, os_reason
from jumpline.model import limits
from jumpline.problems import Problem, file_error

# In the order of preference, where several read equally well.
ENCODINGS = {
    "cp1252": N_("Western (Windows-1252)"),
    "mac_roman": N_("Western (Mac Roman)"),
    "cp1250": N_("Central European (Windows-1250)"),
    "cp1251": N_("Cyrillic (Windows-1251)"),
    "cp850": N_("Western (MS-DOS 850)"),
    "cp1253": N_("Greek (Windows-1253)"),
    "cp1254": N_("Turkish (Windows-1254)"),
    "cp1257": N_("Baltic (Windows-1257)"),
    "cp932": N_("Japanese (Shift JIS)"),
    "gb18030": N_("Chinese (GB 18030)"),
}
_GUESSED = tuple(ENCODINGS)[:5]  # the rest would fit almost any bytes, so they are only offered
_WORDS = re.compile(rb"[A-Za-z]{0,20}+[\x80-\xff][A-Za-z\x80-\xff]{0,40}")
_ESCAPED = re.compile("[\udc80-\udcff]")
_SAMPLE = 200_000  # bytes, from the first that is not ASCII
_MOST_WARNINGS = 10


class Decoded(NamedTuple):
    text: str
    digest: str  # of the bytes
    encoding: str | None = None  # set unless it is plainly Unicode
    guessed: bool = False
    warnings: tuple[Problem, ...] = ()

    @property
    def is_converted(self) -> bool:
        """Whether writing the text back could lose what the bytes really meant."""
        return bool(self.encoding or self.warnings)


def digest_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def read_bytes(path: Path, most: int = limits.FILE_BYTES) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(most + 1)
    except (OSError, ValueError) as error:
        raise file_error(path, _("The file cannot be read: {reason}.").format(reason=os_reason(error))) from error
    if len(data) > most:
        raise file_error(path, _("The file is larger than {limit} MB.").format(limit=most // 10**6))
    return data


def read_text(path: Path, encoding: str | None = None) -> Decoded:
    """`encoding` is for a file that is not Unicode; without it, one is guessed, with a warning. Raises InputError."""
    return decode(read_bytes(path), path, encoding)


def decode(data: bytes, path: Path, encoding: str | None = None) -> Decoded:
    try:
        decoded = _decoded(data, encoding)
    except UnicodeError as error:
        message = (
            _("This file is not in the encoding “{name}”.").format(name=encoding)
            if encoding
            else _("This is not a text file.")
        )
        raise file_error(path, message) from error
    if "\0" in decoded.text:
        raise file_error(path, _("This is not a text file."))
    warnings = tuple(replace(each, file=str(path)) for each in decoded.warnings)
    return decoded._replace(text=decoded.text.lstrip("\ufeff"), warnings=warnings)


def known_encoding(name: str) -> str:
    """Raises ValueError unless it names an encoding of text."""
    try:
        b"ab".decode(name, "replace")
    except (LookupError, ValueError):
        message = _("“{name}” is not an encoding. Try one of: {names}.")
        raise ValueError(message.format(name=name, names=", ".join(ENCODINGS))) from None
    return name


def _decoded(data: bytes, encoding: str | None) -> Decoded:
    digest = digest_of(data)
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return Decoded(data.decode("utf-16"), digest)
    if b"\0" in data[:2]:
        return Decoded(data.decode("utf-16-be" if data[0] == 0 else "utf-16-le"), digest)
    with suppress(UnicodeDecodeError):
        return Decoded(data.decode(), digest)
    if encoding:
        return Decoded(data.decode(encoding), digest, encoding)
    text = data.decode(errors="surrogateescape")
    strays = len(data) - len(text.encode(errors="ignore"))
    # Other encodings hardly ever make valid UTF-8 by chance, so even a fair share of it means a damaged UTF-8 file.
    if data.startswith(codecs.BOM_UTF8) or 2 * (len(text) - len(text.encode("ascii", "ignore")) - strays) >= strays:
        return _with_strays_mended(text, digest)
    first = next(_ESCAPED.finditer(text)).start()
    guess = _likeliest(data[max(first - 20, 0) :][:_SAMPLE], data)
    message = _(
        "This file is not in UTF-8, so it was read as {name}. If its accents look wrong, choose another encoding "
        "(on the command line, with --encoding)."
    )
    warning = Problem(message.format(name=_(ENCODINGS[guess])), "warning", line=_line_at(text, first), key="encoding")
    return Decoded(data.decode(guess), digest, guess, True, (warning,))


def _line_at(text: str, place: int) -> int:
    return text.count("\n", 0, place) + text.count("\r", 0, place) - text.count("\r\n", 0, place) + 1


def _with_strays_mended(text: str, digest: str) -> Decoded:
    message = _("This line is not UTF-8 like the rest of the file. It was read as Windows-1252, so check its accents.")
    places = (found.start() for found in itertools.islice(_ESCAPED.finditer(text), 10 * _MOST_WARNINGS))
    lines = list(dict.fromkeys(_line_at(text, place) for place in places))[:_MOST_WARNINGS]
    mended = text.translate({0xDC00 + byte: bytes([byte]).decode("cp1252", "replace") for byte in range(128, 256)})
    return Decoded(mended, digest, warnings=tuple(Problem(message, "warning", line=n, key="encoding") for n in lines))


def _likeliest(sample: bytes, data: bytes) -> str:
    words = set(_WORDS.findall(sample))
    from_a_mac = b"\r" in data and b"\n" not in data  # only Excel for Mac still ends lines so

    def oddness(encoding: str) -> float:
        try:
            data.decode(encoding)
        except UnicodeDecodeError:
            return math.inf
        return sum(_oddness(word.decode(encoding)) for word in words) - 0.5 * (from_a_mac and encoding == "mac_roman")

    return min(_GUESSED, key=oddness)


def _oddness(word: str) -> int:
    """Counts what real words do not have."""
    odd = 0
    for place, (before, letter, after) in enumerate(zip(f" {word}", word, f"{word[1:]} ", strict=False)):
        if letter.isascii():
            odd += letter.isupper() and before.islower() and not before.isascii()
        elif letter.isalpha() and letter not in "ºª":
            is_latin = "LATIN" in unicodedata.name(letter, "")
            odd += letter.isupper() and before.islower()
            odd += not is_latin and any(each.isascii() and each.isalpha() for each in (before, after))
            odd += is_latin and all(each.isalpha() and not each.isascii() for each in (before, after))
            odd += letter in "Ÿƒˆˇµ"
        elif letter not in "’‘´·–—…\xa0\xad" or not (before.isascii() and after.isascii()):
            inside, beside = before.isalpha() and after.isalpha(), before.isalpha() or after.isalpha()
            odd += 2 * inside + (beside and letter not in "“”‘’«»„¡¿°ºª…–—\xa0²³©®™€")
        else:
            # A dash just before a word's ending is Mac Roman's ñ or ó.
            odd += letter in "–—" and before.islower() and after.islower() and len(word) - place < 5
    return odd
