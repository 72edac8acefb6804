"""Text in any usual encoding, with no silent guess."""

import codecs
import json
from dataclasses import replace
from pathlib import Path

import pytest

import jumpline
from jumpline.formats.decoding import decode, read_text
from jumpline.formats.forces.columns import read_table
from jumpline.formats.forces.reading import read_units
from jumpline.formats.reading import read_file, read_scenario
from jumpline.formats.writing import write_file
from jumpline.problems import InputError
from samples import BOARD, FAULTS


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("cp1252", "Compañía León"),
        ("cp1252", "La Fière à Sainte-Mère-Église"),
        ("cp1252", "L’Épée “d’Or” – 90°"),
        ("cp1252", "Größe Füsiliere"),
        ("mac-roman", "Córdoba, Húsares"),
        ("cp1250", "Łódź żołnierze"),
        ("cp1250", "1. pěší pluk, Hradec Králové"),
        ("cp1250", "Győr, 2. honvéd zászlóalj"),
        ("cp1251", "Бородино, 2-я армия"),
        ("cp1253", "Μάλεμε, Χανιά"),
        ("cp1254", "Çanakkale, Kılıçbayır"),
        ("cp1257", "Rīga, strēlnieki"),
        ("cp932", "第一空挺団"),
        ("gb18030", "第一步兵师"),
    ],
)
def test_the_guess(tmp_path, encoding, text):
    (path := tmp_path / "a.csv").write_bytes(f"Name;Men\r\n{text};10\r\n".encode(encoding))
    decoded = read_text(path)
    assert (decoded.text.split("\r\n")[1], decoded.guess) == (f"{text};10", encoding)
    assert [each.line for each in decoded.warnings] == [2]


@pytest.mark.parametrize("name", ["Año", "Ã©", "£", "第一", "\ufffd", "+AGE- ~{x~}"])
@pytest.mark.parametrize("told", [None, "cp1252"])
def test_what_was_saved_reads_back_as_utf_8(tmp_path, name, told):
    scenario = replace(read_scenario(BOARD).scenario, name=name)
    write_file(tmp_path / "a.yaml", scenario)
    source = read_file(tmp_path / "a.yaml", told)
    assert (source.scenario.name, source.warnings, source.decoded.is_converted) == (name, (), False)


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("told", [None, "cp1252"])
def test_utf_16_is_no_guess(encoding, told):
    decoded = decode("Name;Men\nGuards;10\n".encode(encoding), Path("a.csv"), told)
    assert (decoded.text, decoded.warnings, decoded.is_converted) == ("Name;Men\nGuards;10\n", (), False)


def test_the_whole_of_a_long_file_is_looked_at():
    decoded = decode(b"Guards;10\n" * 30_000 + "Ťažká čata".encode("cp1250"), Path("a.csv"))
    assert [each.line for each in decoded.warnings] == [30_001]


@pytest.mark.parametrize("data", [b"a\0bcdefgh", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", b"\xff\xfea\0b"])
def test_what_is_not_text_is_refused(data):
    with pytest.raises(InputError, match="not a text file"):
        decode(data, Path("a.csv"))


def test_excel_for_mac():
    table = read_table(read_text(FAULTS / "excel-mac.csv").text)
    assert [(each.name, each.size) for each in read_units(table, table.guesses).unit_rows] == [("Compañía León", 10)]


@pytest.mark.parametrize("mark", [b"", codecs.BOM_UTF8])
def test_a_stray_byte_in_utf_8_is_warned_of_at_its_line(cli, mark):
    Path("a.yaml").write_bytes(mark + (FAULTS / "stray-byte.yaml").read_bytes())
    (problem,) = cli("check", "a.yaml", "--json").json["problems"]
    assert (problem["line"], problem["severity"], "not in UTF-8" in problem["message"]) == (3, "warning", True)


def test_a_guess_is_named_can_be_changed_and_the_original_is_kept(cli):
    original = (FAULTS / "cp1250.yaml").read_bytes() + b"sides: [{id: b}]\n"
    Path("a.yaml").write_bytes(original)
    assert all("Windows-1250" in cli("check", "a.yaml", *side).err for side in ((), ("--side", "b")))
    with pytest.warns(UserWarning, match="Windows-1250"):
        assert jumpline.load("a.yaml").name == "Łódź żołnierze"
    assert jumpline.load("a.yaml", encoding="cp1252").name.startswith("£ódŸ")
    assert cli("check", "a.yaml", "--encoding", "cp1250").err == ""
    assert "not in the encoding “ascii”" in cli("check", "a.yaml", "--encoding", "ascii").err
    assert [cli("check", "a.yaml", "--encoding", name).status for name in ("klingon", "hex")] == [2, 2]
    assert "kept as “a.yaml.bak”" in cli("export", "a.yaml", "-o", "a.yaml").err
    assert (Path("a.yaml.bak").read_bytes(), jumpline.load("a.yaml").name) == (original, "Łódź żołnierze")


def test_a_map_is_decoded_in_the_same_way(cli):
    geometry = {"type": "LineString", "coordinates": [[2, 48], [2.001, 48.001]]}
    feature = {"type": "Feature", "properties": {"highway": "primary", "name": "Łódź"}, "geometry": geometry}
    Path("a.geojson").write_bytes(json.dumps(feature, ensure_ascii=False).encode("cp1250"))
    assert "a.geojson:1: warning: This file is not in UTF-8" in cli("import", "a.geojson", "-o", "a.yaml").err
    assert cli("import", "a.geojson", "-o", "b.yaml", "--encoding", "cp1250").err == ""
    assert read_file(Path("b.yaml")).scenario.terrain[0].name == "Łódź"


@pytest.mark.parametrize(
    ("text", "doubts"),
    [
        ((FAULTS / "thousands.yaml").read_text(), 3),
        ("board: {width: 2.438, height: 121.925}", 1),
        (BOARD + "units: [{id: a, size: 1.000, at: [12.345, 1.500]}]", 2),
        (BOARD + "terrain_types: {bog: {difficulty: 1.500}}", 0),
    ],
)
def test_a_point_that_may_mark_thousands_is_warned_of(text, doubts):
    assert [" was read as " in each.message for each in read_scenario(text).warnings] == [True] * doubts
