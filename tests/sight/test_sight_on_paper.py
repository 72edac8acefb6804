"""What a reader is told of sight on an inch table: in a pack, on a map and on the command line."""

import re
from pathlib import Path

import pdfplumber
import pytest

from jumpline.drawing.ratings import ratings_text, short_ratings
from jumpline.drawing.whole_map import map_layers
from jumpline.model.map_options import MapOptions
from jumpline.model.viewpoint import Viewpoint
from jumpline.session.views import view_as
from reading_pdfs import pdf_text
from samples import scenario

# An inch is 38.1 m.
HILL = """\
board: {width: 2743.2, height: 1828.8, scale: 1500, cell: 228.6, table_unit: in}
uses: [marches]
sides: [{id: blue, name: Allies}, {id: red, name: French}]
units: [{id: guns, name: Battery, side: blue, size: 6, at: [880, 600]}, {id: foot, side: red, size: 6, at: [2100, 500]}]
terrain_types: {woods: {cover: 5, visibility: 76.2}, hedge: {visibility: 1, height: 0.25}}
terrain:
  - {type: hill, name: Crow Hill, outline: "300,300 1000,300 1000,900 300,900"}
  - {type: woods, outline: "1300,200 1600,200 1600,650 1300,650"}
  - {type: hedge, path: "1800,200 1800,800", width: 10, side: red, secret: true}
"""
NIGHT = HILL + "rules: {sight_range: 1143, eye_height: 0.75, lookout: 114.3}\n"


@pytest.fixture
def pack(cli):
    def text_of(text, *flags):
        Path("a.yaml").write_text(text, "utf-8")
        assert not cli("export", "a.yaml", "-o", "a.pdf", *flags).status
        return " ".join(pdf_text(Path("a.pdf")).split())

    return text_of


def test_visibility_is_a_length_on_the_table(pack):
    assert "Woods 5 2 in" in pack(HILL)
    hill = scenario(HILL)
    assert short_ratings(hill.board, hill.types["woods"], ["visibility"]) == "visibility 2 in"
    assert ratings_text(hill.board, hill.types["woods"]).endswith("visibility 2 in")


def test_a_pack_states_the_unusual_rules_of_sight(pack):
    text = pack(NIGHT + "pack: {wording: {seeing.range: 'Night: {distance}.'}}", "--sections", "rules")
    for words in ("Night: 30 in.", "in hill levels: 0.75.", "Terrain within 3 in", "Hedge: its height", "is 0.25."):
        assert words in text
    assert "Woods: a man is seen up to 5 in inside." in text
    assert "Woods: its height" not in text
    assert "Hedge: a man" not in text
    assert "however near" in pack(HILL + "rules: {lookout: 0}", "--sections", "rules")


def test_usual_rules_and_secret_terrain_are_not_stated(pack):
    secret = HILL.replace("woods: {cover: 5, visibility: 76.2}, ", "")
    secret += "rules: {lookout: 30}\nspecial_rules: None.\npack: {wording: {seeing.height: Hedges are low.}}"
    assert pack(secret, "--sections", "rules", "--side", "blue").endswith("Special rules None.")
    assert not view_as(scenario(secret), "blue").pack.wording


def test_the_heading_and_its_sentence_stay_with_the_first_map(pack):
    pack(NIGHT + "pack: {dead_ground: [{unit: guns}, {at: [660, 510]}]}")
    with pdfplumber.open("a.pdf") as pdf:
        pages = [page.extract_text() for page in pdf.pages]
    (page,) = (each for each in pages if "Seen by Battery" in each)
    assert page.index("Dead ground\nA man on the shaded ground") < page.index("Seen by Battery")
    assert "with an eye. Nobody sees farther than 30 in." in " ".join(page.split())
    assert pages.index(page) >= max(n for n, each in enumerate(pages) if "Terrain ratings" in each)


def test_a_name_keeps_clear_of_the_eye(qapp):
    view = view_as(scenario(HILL), None)
    plain, _sheet = map_layers(view, 0, MapOptions())
    for name in plain["names"][0].marks:
        options = MapOptions(dead_ground=Viewpoint(at=name.bounds().center().toTuple()))
        layers, _sheet = map_layers(view, 0, options)
        (eye,) = layers["eyes"][0].marks
        names = layers["names"][0].marks
        assert len(names) >= 3
        assert not any(each.bounds().contains(eye.bounds().center()) for each in names)


def test_the_command_line_speaks_in_inches(cli):
    Path("a.yaml").write_text(NIGHT, "utf-8")
    lines = cli("sight", "a.yaml", "--from", "0,1500", "--to", "1524,1500").out
    assert lines.split("\n")[1].split(maxsplit=1)[1] == "40 in     Out of sight beyond 30 in"
    assert "30 in, from" in cli("survey", "a.yaml").out


def test_a_scenario_with_no_jump_or_march_prints_a_visibility_that_it_changed(pack):
    skirmish = HILL.replace("uses: [marches]", "uses: []")
    text = pack(skirmish, "--sections", "setup")
    assert re.search(r"Terrain ratings .*Woods (2 )?5 2 in", text)
    assert "The first and last 0.79 in of a line do not count." in text
    usual = "\n".join(line for line in skirmish.splitlines() if not line.startswith("terrain_types"))
    assert "Terrain ratings" not in pack(usual, "--sections", "setup")
