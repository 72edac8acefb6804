"""XML from strangers: no entities, and no depth or count of tags past the limits."""

import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeAlias
from xml.parsers import expat

from jumpline.formats.decoding import known_encoding
from jumpline.i18n import _
from jumpline.model import limits
from jumpline.problems import InputError, Problem, file_error
from jumpline.progress import Progress

Start: TypeAlias = Callable[[str, dict[str, str]], None]


def declared_encoding(data: bytes) -> str | None:
    """The encoding that an XML declaration names, unless it is Unicode or unknown."""
    found = re.match(rb"""\s*<\?xml[^>]*encoding=["']([\w-]{1,20})""", data)
    with suppress(ValueError):
        if found and not found[1].lower().startswith(b"utf"):
            return known_encoding(found[1].decode())
    return None


def read_xml(
    text: str,
    path: Path,
    start: Start,
    end: Callable[[str], None],
    words: Callable[[str], None] | None,
    progress: Progress,
) -> None:
    """Parse XML, calling the handlers as it goes. Raises InputError."""
    if text.count("<") > limits.XML_TAGS:
        message = _("This XML has more than {limit} million tags. Save a copy of the part that you need.")
        raise file_error(path, message.format(limit=limits.XML_TAGS // 10**6))
    parser = expat.ParserCreate("utf-8")
    depth = 0

    def refuse(*_details: object) -> None:
        raise file_error(path, _("This XML declares entities, which no map needs. It was not read."))

    def enter(name: str, attributes: dict[str, str]) -> None:
        nonlocal depth
        depth += 1
        if depth > 2 * limits.NESTING:
            raise file_error(path, _("This XML is nested too deeply to be a map."))
        start(name, attributes)

    def leave(name: str) -> None:
        nonlocal depth
        depth -= 1
        end(name)

    parser.EntityDeclHandler = refuse
    parser.StartElementHandler = enter
    parser.EndElementHandler = leave
    parser.CharacterDataHandler = words
    parser.buffer_text = True
    text = re.sub(r"(?m)^```.*", "", text.replace("\xa0", " "))
    body = text.lstrip()
    size = 200_000  # letters between reports of progress
    try:
        for first in range(0, len(body), size):
            progress(first / len(body))
            parser.Parse(body[first : first + size].encode(errors="replace"), first + size >= len(body))
    except expat.ExpatError as error:
        line = error.lineno + text.count("\n", 0, len(text) - len(body))
        raise InputError(
            Problem(_("The XML is damaged or cut short here. Export the map again."), file=str(path), line=line)
        ) from error
