"""What the maps that are text have in common: decoding them."""

from collections.abc import Callable
from pathlib import Path

from jumpline.formats.archives import Part
from jumpline.formats.decoding import decode
from jumpline.formats.maps.geojson import json_documents, read_geojson
from jumpline.formats.maps.map_data import MapData, MapRequest
from jumpline.formats.maps.osm import read_overpass
from jumpline.formats.maps.xml_reading import declared_encoding
from jumpline.progress import Progress


def read_as_text(
    read: Callable[[str, Path, Progress], MapData], part: Part, request: MapRequest, progress: Progress
) -> MapData:
    """Decode a map and `read` its text, noting any guess at its encoding. Raises InputError."""
    decoded = decode(part.data, part.path, request.encoding or declared_encoding(part.data))
    data = read(decoded.text, part.path, progress)
    data.warnings += decoded.warnings
    if decoded.guess and part.path.is_file():  # the preview cannot look into an archive
        data.guessed = {part.path: decoded.guess}
    return data


def read_json_map(text: str, path: Path, progress: Progress) -> MapData:
    """Read GeoJSON, or the JSON of OpenStreetMap's Overpass service. Raises InputError."""
    roots = json_documents(path, text)
    if roots and "elements" in roots[0]:
        return read_overpass(roots[0], path, progress)
    return read_geojson(roots, path, progress)
