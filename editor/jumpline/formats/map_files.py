"""Maps and heights of any format, from the files that a user gives."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from jumpline.formats.archives import Part
from jumpline.formats.decoding import read_bytes
from jumpline.formats.identifying import Contents, read_contents
from jumpline.formats.import_formats import (
    KML,
    KMZ,
    OF_A_PLACE,
    PICTURE,
    HeightsFormat,
    ImportFormat,
    MapFormat,
    Purpose,
)
from jumpline.formats.maps.height_files import HeightFile, check_heights, describes_heights, with_files_beside
from jumpline.formats.maps.heights import Heights
from jumpline.formats.maps.map_data import MapData, MapRequest
from jumpline.i18n import _
from jumpline.model import limits
from jumpline.model.geometry import Point
from jumpline.problems import file_error
from jumpline.progress import Progress, part_of


class MapFiles:
    """The maps and heights in some files, unpacked and recognised. Raises InputError for a file that holds neither."""

    def __init__(self, paths: Sequence[Path]) -> None:
        self._name = paths[0].name.partition(".")[0]
        self._maps: list[tuple[Part, MapFormat]] = []
        self._heights: list[tuple[HeightFile, HeightsFormat]] = []
        for path in paths:
            contents = read_contents(path)
            goes_with_another = describes_heights(path) and len(paths) > 1
            is_of_a_place = contents.identity.purpose in OF_A_PLACE or contents.identity.has_overlays
            if not (is_of_a_place or goes_with_another):
                raise file_error(path, contents.identity.advice)
            self._maps += _map_parts(path, contents)
            self._heights += _height_parts(path, contents)

    @property
    def formats(self) -> list[ImportFormat]:
        return [format for _part, format in [*self._maps, *self._heights]]

    def read(self, request: MapRequest, progress: Progress) -> MapData:
        """Read them all, and join them. Raises InputError."""
        data = MapData(self._name)
        for index, (part, format) in enumerate(self._maps):
            step = part_of(progress, index / len(self._maps), (index + 1) / len(self._maps))
            data.add(format.read(part, request, step))
        near = request.box[:2] if request.box else data.somewhere
        data.heights = [_read_heights(part, format, near) for part, format in self._heights]
        return data


def read_height_files(paths: Sequence[Path], near: Point | None) -> list[Heights]:
    """Read the heights in some files; `near` is a place on the map. Raises InputError unless each holds some."""
    found = []
    for path in paths:
        if describes_heights(path) and len(paths) > 1:
            continue
        contents = read_contents(path)
        if contents.identity.format is PICTURE:
            raise file_error(path, _("This is a picture, not heights: it has no place on the Earth, or holds colours."))
        if contents.identity.purpose not in (*OF_A_PLACE, Purpose.SCENARIO):  # any unknown text may be a scenario
            raise file_error(path, contents.identity.advice)
        tiles = [_read_heights(part, format, near) for part, format in _height_parts(path, contents)]
        if not tiles:
            raise file_error(path, _("This file holds no grid of heights."))
        found += tiles
    return found


def _map_parts(path: Path, contents: Contents) -> list[tuple[Part, MapFormat]]:
    """The maps in a file. The documents of a KMZ are one map, where those of any other zip file are several."""
    maps = [(part, format) for part, format in contents.parts if isinstance(format, MapFormat)]
    documents = [part.path.name.lower() for part, format in maps if format is KML and part.path.parent == path]
    is_kmz = "doc.kml" in documents or (
        path.suffix.lower() == ".kmz" and any(each.endswith(".kml") for each in documents)
    )
    if not is_kmz:
        return maps
    whole = Part(path, read_bytes(path, limits.PACKED_MAP_BYTES))
    return [(whole, KMZ), *((part, format) for part, format in maps if format is not KML)]


def _height_parts(path: Path, contents: Contents) -> Iterator[tuple[HeightFile, HeightsFormat]]:
    """The heights in a file, each with the files beside it that describe it."""
    packed = [part for part, _format in contents.parts]
    for part, format in contents.parts:
        if isinstance(format, HeightsFormat):
            yield with_files_beside(part, packed, path.parent), format


def _read_heights(file: HeightFile, format: HeightsFormat, near: Point | None) -> Heights:
    return check_heights(file, format.read(file, near))
