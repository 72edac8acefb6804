"""One guard holds every kind of archive to the same limits."""

import bz2
import gzip
import io
import zipfile
from pathlib import Path

import pytest

from jumpline.formats.archives import open_zip, unpack
from jumpline.problems import InputError


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


@pytest.mark.parametrize(
    ("name", "pack"),
    [("a.kmz", lambda data: zipped({"doc.kml": data})), ("a.osm.gz", gzip.compress), ("a.osm.bz2", bz2.compress)],
)
def test_a_small_archive_of_much_repetition_is_refused(name, pack):
    assert [len(part.data) for part in unpack(Path(name), pack(b" " * 7_000_000))] == [7_000_000]
    with pytest.raises(InputError, match="9 MB, more than 100 times its size"):
        unpack(Path(name), pack(b" " * 9_000_000))


def test_a_tile_of_heights_that_is_nearly_all_sea_is_not():
    [part] = unpack(Path("a.zip"), zipped({"N35E023.hgt": bytes(2 * 3601**2)}))
    assert part.path.name == "N35E023.hgt"


def test_an_archive_of_too_many_files_is_refused():
    data = zipped(dict.fromkeys(map(str, range(10_001)), b""))
    with pytest.raises(InputError, match="more than 10000 files"), open_zip(Path("a.xlsx"), data):
        pass
