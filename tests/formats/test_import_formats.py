"""The table of import formats: every file is known by its content, and an unusable one by its suffix."""

import bz2
import io
import zipfile
from pathlib import Path

import pytest
import xlsxwriter

from jumpline.formats import import_formats as formats
from jumpline.formats.identifying import identify
from jumpline.formats.import_formats import FORMATS, Purpose, suffixes_for
from map_samples import write_cone_geotiff

OSM = b'<?xml version="1.0"?><!-- <gpx> --><osm version="0.6"/>'


def zipped(**members):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, data in members.items():
            archive.writestr(name.replace("_", "."), data)
    return file.getvalue()


def workbook():
    file = io.BytesIO()
    with xlsxwriter.Workbook(file) as book:
        book.add_worksheet().write(0, 0, "Name")
    return file.getvalue()


def geotiff():
    write_cone_geotiff("dem.tif")
    return Path("dem.tif").read_bytes()


SAMPLES = [
    (formats.WORKBOOK, workbook),
    (formats.WORKBOOK, lambda: zipped(mimetype="application/vnd.oasis.opendocument.spreadsheet")),
    (formats.HGT, lambda: b"\0\0" * 1201**2),
    (formats.GEOTIFF, geotiff),
    (formats.PICTURE, lambda: b"\x89PNG\r\n\x1a\n\0\0"),
    (formats.PICTURE, lambda: b"II*\0\x08\0\0\0\0\0"),
    (formats.PDF, lambda: b"%PDF-1.4\n%\xe2\xe3, x\n"),
    (formats.VTT, lambda: b'{"format": 0.3, "resolution": {"pixels_per_grid": 70}}'),
    (formats.PBF, lambda: b"\0\0\0\x0d\x0a\x09OSMHeader"),
    (formats.OSM, lambda: OSM),
    (formats.OSM, lambda: OSM.decode().encode("utf-16-le")),
    (formats.OSM, lambda: bz2.compress(OSM)),
    (formats.KML, lambda: zipped(dem_asc="ncols 2", doc_kml="<kml/>")),
    (formats.ASC, lambda: b"NCOLS 2\nNROWS 2"),
    (formats.JSON_MAP, lambda: b'```json\n{"type": "FeatureCollection", "units": 1}'),
    (formats.MARKDOWN, lambda: b"# Dawn, day 1\n\nHold the **mill**."),
    (formats.TEXT_TABLE, lambda: b"Name;Side\nAble;US"),
    (formats.SCENARIO, lambda: b"# mine, all mine\nboard: {width: 9, height: 9}"),
    (formats.SCENARIO, lambda: b'{"board": {"width": 9, "height": 9}}'),
]


def identity_of(name, data):
    Path(name).write_bytes(data)
    return identify(Path(name))


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_every_format_has_a_sample():
    assert {format for format, _make in SAMPLES} == set(FORMATS)


@pytest.mark.parametrize(("format", "make"), SAMPLES, ids=[format.name for format, _make in SAMPLES])
def test_a_file_is_known_by_its_content_whatever_its_suffix(format, make):
    names = ["a" + format.suffixes[0], "a", "a.txt", "a.json", "a.png", "a.pdf"]
    assert [identity_of(name, make()).format for name in names] == [format] * len(names)


@pytest.mark.parametrize(
    ("name", "data", "words"),
    [
        ("a.PDF", b"\0\0", "This PDF is damaged"),
        ("a.rtf", b"{\\rtf1 a, b}", "word processor"),
        ("a.doc", b"\xd0\xcf\x11\xe0\0\0", "word processor"),
        ("a.pptx", zipped(logo_svg="<svg/>"), "presentation"),
        ("a.dd2vtt", b"\0\0", "virtual tabletop"),
        ("a.zip", zipped(a_txt="hello", a_shp=b"\0"), "shapefile"),
        ("a.zip", zipped(a_txt="hello"), "This archive holds no map"),
        ("map.osm", b"<!DOCTYPE html><html>", "the download failed"),
        ("a.xml", b"<army/>", "This is XML"),
        ("a.exe", b"MZ\0\0", "This is not a scenario, a map"),
    ],
    ids=range(10),
)
def test_an_unusable_file_gets_advice(cli, name, data, words):
    identity = identity_of(name, data)
    assert (identity.format, words in identity.advice) == (None, True)
    assert words in cli("import", name, "-o", "out.yaml").err
    assert (words if identity.remedy else "not a text file") in cli("check", name).err


def test_a_dialog_shows_archives_only_for_maps_and_heights():
    assert suffixes_for(Purpose.HEIGHTS) == (".hgt", ".tif", ".tiff", ".asc", ".zip", ".gz", ".bz2")
    assert set(suffixes_for(Purpose.FORCES)) == {".xlsx", ".ods", ".xls", ".csv", ".tsv", ".txt"}
