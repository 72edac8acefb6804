"""The pictures that a KML or KMZ file lays on the ground, each with its place on the Earth."""

import math
import os
import posixpath
import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path, PurePosixPath
from urllib.parse import unquote
from xml.etree.ElementTree import Element, TreeBuilder

import numpy as np

from jumpline.formats.archives import ZIP_START, Part, is_archive, open_zip, unpack
from jumpline.formats.decoding import decode, read_bytes
from jumpline.formats.held_pictures.held_picture import HeldPicture
from jumpline.formats.maps.projection import Window
from jumpline.formats.maps.xml_reading import declared_encoding, read_xml
from jumpline.formats.recognising import mentions_an_overlay
from jumpline.i18n import _
from jumpline.model import limits
from jumpline.model.geometry import Floats, bearing
from jumpline.model.measures import number
from jumpline.problems import InputError, file_error
from jumpline.progress import unwatched

_MOST_OVERLAYS = 1000
_MOST_DEGREES = 10  # a side; a flat table cannot show more
_SLIGHT_SKEW = 0.01  # of the longer side


def find_overlays(path: Path) -> list[HeldPicture]:
    """Every ground overlay in a KML file, or in the documents of a KMZ. Raises InputError."""
    data = read_bytes(path, limits.PACKED_MAP_BYTES)
    if data.startswith(ZIP_START):
        found = []
        with open_zip(path, data) as archive:
            names = [name for name in archive.namelist() if name.lower().endswith(".kml") and "__MACOSX" not in name]
            for name in names:
                fetch = partial(_packed_picture, path, data, posixpath.dirname(name))
                found += _overlays_in(Part(path / PurePosixPath(name).name, archive.read(name)), fetch)
    else:
        part = unpack(path, data)[0] if is_archive(data) else Part(path, data)
        found = _overlays_in(part, partial(_picture_beside, path))
    if not found:
        raise file_error(path, _("This file holds no picture to trace."))
    if len(found) > _MOST_OVERLAYS:
        raise _too_many(path)
    return found


def _too_many(path: Path) -> InputError:
    message = _("This file holds more than {limit} pictures. In Google Earth, save the one that you need.")
    return file_error(path, message.format(limit=_MOST_OVERLAYS))


def _overlays_in(document: Part, fetch: Callable[[str], bytes]) -> list[HeldPicture]:
    """The overlays of one document. Only they are kept in memory, since it may hold a whole map besides."""
    if not mentions_an_overlay(document.data):
        return []
    overlays: list[Element] = []
    tree: TreeBuilder | None = None

    def start(name: str, _attributes: dict[str, str]) -> None:
        nonlocal tree
        tag = name.rpartition(":")[2]
        if tag == "GroundOverlay":
            tree = TreeBuilder()
        if tree:
            tree.start(tag, {})

    def end(name: str) -> None:
        nonlocal tree
        if tree and (element := tree.end(name.rpartition(":")[2])).tag == "GroundOverlay":
            overlays.append(element)
            tree = None
        if len(overlays) > _MOST_OVERLAYS:
            raise _too_many(document.path)

    def words(text: str) -> None:
        if tree:
            tree.data(text)

    text = decode(document.data, document.path, declared_encoding(document.data)).text
    read_xml(text, document.path, start, end, words, unwatched)
    return [_held_picture(each, fetch) for each in overlays if each.findtext("Icon/href", "").strip()]


def _held_picture(overlay: Element, fetch: Callable[[str], bytes]) -> HeldPicture:
    link = overlay.findtext("Icon/href", "").strip()
    title = " ".join(overlay.findtext("name", "").split()) or PurePosixPath(_with_slashes(link)).stem
    try:
        ground, is_mirrored, skew = _quad(overlay) if overlay.find("LatLonQuad") is not None else _box(overlay)
    except ValueError:
        return HeldPicture(title, lambda _longest: fetch(link), notes=(_("The file gives no size that can be used."),))
    notes = []
    if skew > _SLIGHT_SKEW * max(ground.width, ground.height):
        note = _("The file skews it, but it is shown as a rectangle, so its corners are up to {distance} m off.")
        notes.append(note.format(distance=number(skew, 0)))
    return HeldPicture(title, lambda _longest: fetch(link), ground, is_mirrored, notes=tuple(notes))


def _box(overlay: Element) -> tuple[Window, bool, float]:
    """The ground of a box that is turned anticlockwise about its middle, as `_fit_rectangle` gives it."""
    west, south, east, north = (
        float(overlay.findtext(f"LatLonBox/{side}", "")) for side in ("west", "south", "east", "north")
    )
    rotation = float(overlay.findtext("LatLonBox/rotation") or 0)
    if not math.isfinite(rotation):
        raise ValueError(rotation)
    ground, is_mirrored, _skew = _fit_rectangle(np.array([(west, south), (east, south), (east, north), (west, north)]))
    return replace(ground, bearing=round(ground.bearing - rotation, 3) % 360), is_mirrored, 0


def _quad(overlay: Element) -> tuple[Window, bool, float]:
    text = re.sub(r"\s*,\s*", ",", overlay.findtext("LatLonQuad/coordinates", ""))
    return _fit_rectangle(np.array([corner.split(",")[:2] for corner in text.split()], float))


def _fit_rectangle(corners: Floats) -> tuple[Window, bool, float]:
    """The nearest rectangle, whether it is mirrored, and the most metres by which it misses a corner.

    The corners are in degrees, anticlockwise from the picture's bottom left. Raises ValueError if they are no area.
    """
    if corners.shape != (4, 2) or not (np.abs(corners) <= (360, 90)).all():
        raise ValueError(corners)
    offsets = (corners - corners[0] + 180) % 360 - 180  # in one piece across 180°
    longitude, latitude = (corners[0] + offsets.mean(axis=0)).tolist()
    points = Window(longitude, latitude).metres(corners)
    bottom_left, bottom_right, top_right, top_left = points
    right = (bottom_right + top_right - bottom_left - top_left) / 2
    up = (top_left + top_right - bottom_left - bottom_right) / 2
    width, height = (round(math.hypot(*side), 3) for side in (right, up))
    if min(width, height) < 1 or np.abs(offsets).max() > _MOST_DEGREES:
        raise ValueError(corners)
    square_right = np.array([-up[1], up[0]]) * width / height
    is_mirrored = bool(square_right @ right < 0)
    across = -square_right if is_mirrored else square_right
    fitted = np.array([-across - up, across - up, across + up, -across + up]) / 2
    heading = round(bearing((0, 0), tuple(up)), 3) % 360
    ground = Window(round((longitude + 180) % 360 - 180, 7), round(latitude, 7), heading, width, height)
    return ground, is_mirrored, float(np.hypot(*(fitted - points).T).max())


def _with_slashes(link: str) -> str:
    return link.replace("\\", "/")


def _names_for(path: Path, link: str) -> list[str]:
    """The names that a link may mean, likeliest first. Raises InputError for one to the web, which is not fetched."""
    if re.match(r"(?i)(https?|ftp)://", link):
        message = _("Its picture is on the web, at {link}. Download it, and drop it on the scenario.")
        raise file_error(path, message.format(link=link[:200]))
    names = [_with_slashes(link), unquote(_with_slashes(link))]
    return [*names, *(posixpath.basename(name) for name in names)]


def _packed_picture(path: Path, data: bytes, folder: str, link: str) -> bytes:
    with open_zip(path, data) as archive:
        members = {_with_slashes(name).casefold(): name for name in archive.namelist()}
        for name in _names_for(path, link):
            if member := members.get(posixpath.normpath(posixpath.join(folder, name)).casefold()):
                return archive.read(member)
    raise _missing(path, link)


def _picture_beside(path: Path, link: str) -> bytes:
    """A picture in or under the document's own folder. A stranger's file must not name any other on the computer."""
    for name in _names_for(path, link):
        is_inside = not (name.startswith("/") or ":" in name or ".." in name.split("/"))
        if is_inside and os.path.isfile(path.parent / name):  # noqa: PTH113
            return read_bytes(path.parent / name, limits.PACKED_MAP_BYTES)
    raise _missing(path, link)


def _missing(path: Path, link: str) -> InputError:
    message = _("Its picture, “{name}”, did not come with it. In Google Earth, save it as a KMZ, which holds both.")
    return file_error(path, message.format(name=link[:200]))
