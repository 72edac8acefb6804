"""The picture in a Universal VTT map, which Dungeondraft and others make for virtual tabletops."""

import base64
import json
import re
from pathlib import Path
from typing import Any

from jumpline.formats.decoding import decode, read_bytes
from jumpline.formats.held_pictures.held_picture import HeldPicture
from jumpline.i18n import _
from jumpline.model import limits
from jumpline.model.geometry import Point
from jumpline.problems import InputError, Problem, file_error

_MOST_BYTES = 100_000_000
_MOST_SQUARES = 1000  # a side
_NOT_TRACED = ("line_of_sight", "objects_line_of_sight", "portals", "lights")


def find_vtt_picture(path: Path) -> list[HeldPicture]:
    """The map's one picture, with its size in squares. Raises InputError."""
    root = _read_json(path)
    image = root.get("image")
    if not (image and isinstance(image, str)):
        message = _("This map for a virtual tabletop holds no picture. If one came with it, drop that instead.")
        raise file_error(path, message)
    try:
        data = base64.b64decode(re.sub(r"^data:[^,]*,", "", image))
    except ValueError as error:
        raise file_error(path, _("The picture is damaged, or too large to be read.")) from error
    notes = []
    if count := sum(len(root[key]) for key in _NOT_TRACED if isinstance(root.get(key), list)):
        notes.append(_("Walls, doors and lights that were left out: {count}.").format(count=count))
    squares = _size_in_squares(root)
    if squares is None:
        notes.append(_("The file gives no size that can be used."))
    return [HeldPicture("", lambda _longest: data, squares=squares, notes=tuple(notes))]


def _read_json(path: Path) -> dict[str, Any]:
    text = re.sub(r"(?m)^```.*", "", decode(read_bytes(path, _MOST_BYTES), path).text)
    if sum(map(text.count, ",[{")) > 2 * limits.NODES:
        raise file_error(path, _("This map for a virtual tabletop has far more walls than any real one."))
    message = _("This map for a virtual tabletop is damaged or cut short. Download or export it again.")
    try:
        root = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(Problem(message, file=str(path), line=getattr(error, "lineno", None))) from error
    if not isinstance(root, dict):
        raise file_error(path, message)
    return root


def _size_in_squares(root: dict[str, Any]) -> Point | None:
    try:
        across, down = (float(root["resolution"]["map_size"][axis]) for axis in "xy")
    except (LookupError, TypeError, ValueError, OverflowError):
        return None
    return (across, down) if all(0.1 <= side <= _MOST_SQUARES for side in (across, down)) else None
