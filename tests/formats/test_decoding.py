"""Text in any usual encoding, with no silent guess."""

import json
from pathlib import Path

import pytest

import jumpline
from jumpline.formats.decoding import read_text
from jumpline.formats.forces.columns import read_table
from jumpline.formats.forces.reading import read_units
from jumpline.formats.reading import read_file, read_scenario
from samples import BOARD, FAULTS

WESTERN = [
    "Compañía León",
    "La Fière à Sainte-Mère-Église",
    "1.ª División, 2.º Batallón",
    "¿Él? ¡Ánimo!",
    "Größe Füsiliere",
    "L’Épée “d’Or” – 90°",
    "Año",
    "São João",
    "ESPAÑA",
    "Cádiz",
    "Île-de-France",
    "café",
]


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        *(
            ("cp1252", text)
            for text in [*WESTERN, "Mont–Saint–Jean", "north–south", "£5 ½ × 3", "Þórr", "Ærø", "l’été"]
        ),
        *(("mac_roman", text) for text in WESTERN[:5]),
        ("cp1250", "Łódź żołnierze"),
        ("cp1251", "Бородино, 2-я армия"),
    ],
)
def test_the_guess(tmp_path, encoding, text):
    (path := tmp_path / "a.csv").write_bytes(f"Name;Men\r\n{text};10\r\n".encode(encoding))
    decoded = read_text(path)
    assert (decoded.text.split("\r\n")[1], decoded.guessed) == (f"{text};10", True)
    assert [each.line for each in decoded.warnings] == [2]


def test_excel_for_mac():
    table = read_table(read_text(FAULTS / "excel-mac.csv").text)
    assert [(each.name, each.size) for each in read_units(table, table.guesses).unit_rows] == [("Compañía León", 10)]


def test_one_stray_byte_spoils_only_itself(cli):
    (problem,) = cli("check", FAULTS / "stray-byte.yaml", "--json").json["problems"]
    assert (problem["line"], problem["severity"]) == (3, "warning")
    cli("export", FAULTS / "stray-byte.yaml", "-o", "out.yaml")
    assert all(words in Path("out.yaml").read_text("utf-8") for words in ("La Fière à Sainte-Mère-Église", "# café"))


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
