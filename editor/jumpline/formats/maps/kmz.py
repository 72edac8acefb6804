"""A KMZ as Google Earth shows it: its main document, and those in the archive that it links to."""

import posixpath
from functools import partial
from urllib.parse import unquote

from jumpline.formats.archives import Part, open_zip
from jumpline.formats.maps.kml import read_kml
from jumpline.formats.maps.map_data import MapData, MapRequest
from jumpline.formats.maps.text_maps import read_as_text
from jumpline.progress import Progress, part_of


def read_kmz(part: Part, request: MapRequest, progress: Progress) -> MapData:
    """Read the main document and what it links to, each once, and count the other documents. Raises InputError."""
    with open_zip(part.path, part.data) as archive:
        names = [name for name in archive.namelist() if name.lower().endswith(".kml") and "__MACOSX" not in name]
        documents = {_key(name): Part(part.path / posixpath.basename(name), archive.read(name)) for name in names}
    wanted = [min(documents, key=lambda name: (name.count("/"), posixpath.basename(name) != "doc.kml"))]

    def follow(folder: str, address: str) -> bool:
        name = _key(posixpath.join(folder, unquote(address)))
        if name in documents and name not in wanted:
            wanted.append(name)
        return name in documents

    data = MapData()
    for count, name in enumerate(wanted):  # which grows as links are met
        read = partial(read_kml, follow=partial(follow, posixpath.dirname(name)))
        step = part_of(progress, count / len(documents), (count + 1) / len(documents))
        more = read_as_text(read, documents[name], request, step)
        data.features += more.features
        data.skipped += more.skipped
        data.warnings += more.warnings
    data.skipped["unlinked", ""] += len(documents) - len(wanted)
    return data


def _key(name: str) -> str:
    return posixpath.normpath(name.replace("\\", "/")).lower()
