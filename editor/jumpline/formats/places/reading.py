"""Maps and heights of any kind, from the files that a user gives."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from jumpline.formats.decoding import decode, read_bytes
from jumpline.formats.file_kinds import HEIGHTS, MAPS, Part, advice, kind_of, kind_of_archive, read_parts
from jumpline.formats.places.geojson import json_documents, read_geojson
from jumpline.formats.places.heights import Heights, read_heights
from jumpline.formats.places.kml import read_kml
from jumpline.formats.places.map_data import MapData
from jumpline.formats.places.osm import joined, read_osm_xml, read_overpass
from jumpline.formats.places.projection import Window
from jumpline.formats.places.xml_reading import declared_encoding
from jumpline.i18n import _
from jumpline.model.geometry import Bounds, Point
from jumpline.problems import Problem, file_error
from jumpline.progress import Progress, part_of, unwatched

MAP_ENDINGS = (
    ".osm",
    ".pbf",
    ".geojson",
    ".json",
    ".kml",
    ".kmz",
    ".hgt",
    ".tif",
    ".tiff",
    ".asc",
    ".zip",
    ".gz",
    ".bz2",
    ".xml",
)
_WHOLE_PBF = 3_000_000  # bytes; of a larger one, only one place is read
_ROUND_A_PLACE = 4000  # metres


def _first(names: Sequence[str]) -> int:
    return 0


def _parts(paths: Sequence[Path]) -> Iterator[tuple[Part, str]]:
    """Each with the text of its .prj, if it has one."""
    for path in paths:
        parts = read_parts(path)
        usable = [part for part in parts if part.kind in (*MAPS, *HEIGHTS)]
        if not usable and not (path.suffix.lower() == ".prj" and len(paths) > 1):
            raise file_error(path, advice(parts[0].kind if parts[0].path == path else kind_of_archive(parts)))
        for part in usable:
            beside = part.path.with_suffix(".prj")
            projection = next((each.data for each in parts if each.path == beside), None)
            if projection is None and part.kind == "asc" and part.path == path and beside.is_file():
                projection = read_bytes(beside)
            yield part, (projection or b"").decode(errors="replace")


def _packed(part: Part, box: Bounds | None, choose: Callable[[Sequence[str]], int], progress: Progress) -> MapData:
    from jumpline.formats.places import pbf

    if box or len(part.data) <= _WHOLE_PBF:
        return pbf.read_pbf(part, box, progress)
    places = pbf.settlements(part, part_of(progress, 0, 0.1))
    if not places:
        raise file_error(
            part.path, _("This file is too large to read whole, and names no town or village. Give a box with --bbox.")
        )
    place = places[choose([each.name for each in places])]
    (west, north), (east, south) = Window(*place.at).degrees([(-_ROUND_A_PLACE,) * 2, (_ROUND_A_PLACE,) * 2]).tolist()
    data = pbf.read_pbf(part, (west, south, east, north), part_of(progress, 0.1, 1))
    note = _("This file is large, so only the land round {place} was read.").format(place=place.name)
    return replace(data, name=place.name, box=None, focus=place.at, warnings=[Problem(note, "warning", str(part.path))])


def _of_text(part: Part, encoding: str | None, progress: Progress) -> MapData:
    decoded = decode(part.data, part.path, encoding or declared_encoding(part.data))
    if part.kind != "json":
        data = (read_osm_xml if part.kind == "osm" else read_kml)(decoded.text, part.path, progress)
    elif (roots := json_documents(part.path, decoded.text)) and "elements" in roots[0]:
        data = read_overpass(roots[0], progress)
    else:
        data = read_geojson(roots, part.path, progress)
    guessed = {part.path: decoded.guess} if decoded.guess and part.path.is_file() else {}
    return replace(data, warnings=list(decoded.warnings), guessed=guessed)


def _add(data: MapData, more: MapData) -> None:
    # Neighbouring downloads both hold whatever crosses their common edge.
    earlier = {(frozenset(each.tags.items()), each.parts) for each in data.features}
    fresh = [each for each in more.features if not earlier or (frozenset(each.tags.items()), each.parts) not in earlier]
    data.skipped += more.skipped + Counter({("repeated", ""): len(more.features) - len(fresh)})
    data.features, data.credits = data.features + fresh, list(dict.fromkeys([*data.credits, *more.credits]))
    data.warnings, data.guessed = data.warnings + more.warnings, data.guessed | more.guessed
    data.name, data.header, data.focus = more.name or data.name, data.header or more.header, data.focus or more.focus
    data.box = joined(data.box, more.box)


def read_maps(
    paths: Sequence[Path],
    progress: Progress = unwatched,
    encoding: str | None = None,
    box: Bounds | None = None,
    choose: Callable[[Sequence[str]], int] = _first,
) -> MapData:
    """A large .pbf is read only near the `box`, or else near the place that `choose` picks. Raises InputError."""
    data, parts = MapData(paths[0].name.partition(".")[0]), list(_parts(paths))
    maps = [part for part, _projection in parts if part.kind in MAPS]
    for index, part in enumerate(maps):
        step = part_of(progress, index / len(maps), (index + 1) / len(maps))
        _add(data, _packed(part, box, choose, step) if part.kind == "pbf" else _of_text(part, encoding, step))
    data.heights = heights_in(parts, (box[0], box[1]) if box else data.somewhere)
    return data


def heights_in(parts: Iterable[tuple[Part, str]], near: Point | None) -> list[Heights]:
    return [read_heights(part, projection, near) for part, projection in parts if part.kind in HEIGHTS]


def read_height_files(paths: Sequence[Path], near: Point | None) -> list[Heights]:
    """Raises InputError unless each holds some."""
    found = []
    for path in paths:
        if kind_of(path) == "picture":
            raise file_error(path, _("This is a picture, not heights: it has no place on the Earth, or holds colours."))
        if not (tiles := heights_in(_parts([path]), near)):
            raise file_error(path, _("This file holds no grid of heights."))
        found += tiles
    return found
