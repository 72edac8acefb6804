"""What a map server says in place of a map, or at the end of one that it could not finish."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from jumpline.i18n import _
from jumpline.problems import Problem, file_error

_MAP_SUFFIXES = (".osm", ".pbf", ".kml", ".kmz", ".geojson")
_REFUSALS_OF_OPENSTREETMAP = ("You requested too many nodes", "The maximum bbox size", "You have downloaded too much")
_ERROR_ROOTS = ("exceptionreport", "serviceexceptionreport", "error")
_LONGEST = 400  # letters of a message


def refusal_in(text: str, suffix: str, xml_root: str | None) -> str | None:
    """What to tell a user whose file is a server's refusal, saved in place of a map. None for any other text."""
    if xml_root in _ERROR_ROOTS:
        return _refusal(_without_markup(text))
    if xml_root == "html":
        errors = re.findall(r"(?s)>Error</strong>:(.*?)</p>", text)  # as Overpass sets them
        if errors or suffix in _MAP_SUFFIXES:
            said = _without_markup(" ".join(errors) or text)
            message = _("This is a web page, so the download failed. It says: “{message}”")
            return message.format(message=said) if said else None
        return None
    if text.startswith(_REFUSALS_OF_OPENSTREETMAP):
        return _refusal(text)
    if suffix in _MAP_SUFFIXES and re.fullmatch(rf"\w[^\n{{]{{1,{_LONGEST}}}", text):
        message = _("This is not a map, but a line of text, such as a failed download leaves. It says: “{message}”")
        return message.format(message=_tidied(text))
    return None


def errors_in_json(root: dict[str, Any]) -> list[str]:
    """The messages that Overpass, OpenStreetMap or ArcGIS left in a JSON answer."""
    error = root.get("error")
    found = [root.get("remark"), error.get("message") if isinstance(error, dict) else error]
    if any(isinstance(each, dict) and each.get("exceededTransferLimit") for each in (root, root.get("properties"))):
        found.append("exceededTransferLimit")
    return [each for each in found if isinstance(each, str)]


def pass_on(messages: Iterable[str], path: Path, *, has_data: bool) -> list[Problem]:
    """A warning that quotes a server's messages, if there are any. Raises InputError if it sent nothing else."""
    said = _tidied(" ".join(messages))
    if not said:
        return []
    if not has_data:
        raise file_error(path, _refusal(said))
    message = _(
        "Part of this map may be missing, since the server said: “{message}” Export it again, with a smaller area."
    )
    return [Problem(message.format(message=said), "warning", str(path))]


def _refusal(said: str) -> str:
    message = _("The download failed. In place of a map, the server sent: “{message}” Try again, with a smaller area.")
    return message.format(message=_tidied(said))


def _without_markup(text: str) -> str:
    import html

    text = re.sub(r"(?is)<(script|style)\b.*?(</\1>|$)", " ", text.replace("<![CDATA[", "").replace("]]>", ""))
    return _tidied(html.unescape(re.sub(r"<[^>]*(>|$)", " ", text)))


def _tidied(text: str) -> str:
    line = "".join(filter(str.isprintable, " ".join(text.split())))
    return line if len(line) <= _LONGEST else line[:_LONGEST] + "…"
