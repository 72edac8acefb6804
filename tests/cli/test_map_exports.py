"""Pictures of the map, by the command line."""

import base64
import json
from xml.etree import ElementTree

import pytest
from PySide6.QtGui import QImage

MAP = """name: Farm
board: {width: 60.96, height: 30.48, table_unit: in}
sides: [{id: b, deployment: open}, {id: r}]
terrain:
  - {type: building, outline: "2.54,2.54 7.62,2.54 7.62,5.08 2.54,5.08"}
  - {type: hedge, path: "50.8,12.7 90,12.7", width: 1}
  - {type: wall, name: SECRET wall, path: "10,20 40,20", width: 1, side: r, secret: true}
units:
  - {id: a, name: Seen, side: b, at: [20, 8]}
  - {id: c, name: SECRET post, side: r, at: [40, 8]}
arrows: [{name: SECRET push, path: "5,27 55,27", side: b, secret: true}]
"""


@pytest.fixture
def export(cli, tmp_path):
    (tmp_path / "a.yaml").write_text(MAP)

    def run(name, *options):
        assert cli("export", "a.yaml", "-o", name, *options).status == 0
        return (tmp_path / name).read_bytes()

    return run


def test_the_board_alone_is_exact_to_the_inch(export):
    data = export("a.jpg", "--board-only", "--px-per-inch", "70")
    assert (data[:2], QImage.fromData(data).size().toTuple()) == (b"\xff\xd8", (24 * 70, 12 * 70))


def test_universal_vtt_has_its_walls_in_cells_and_no_secret_one(export):
    found = json.loads(export("a.uvtt", "--public", "--px-per-inch", "20"))
    assert found["resolution"] == {
        "map_origin": {"x": 0, "y": 0},
        "map_size": {"x": 24, "y": 12},
        "pixels_per_grid": 20,
    }
    house, hedge = ([(at["x"], at["y"]) for at in wall] for wall in found["line_of_sight"])
    assert (house[0] == house[-1], set(house)) == (True, {(1, 1), (3, 1), (3, 2), (1, 2)})
    assert hedge == [(20, 5), (24, 5)]
    assert QImage.fromData(base64.b64decode(found["image"])).size().toTuple() == (480, 240)


def layers_of(data):
    return {each.get("id"): "".join(each.itertext()) for each in ElementTree.fromstring(data) if each.get("id")}


def test_an_svg_has_named_layers_and_leaves_out_what_it_is_told(export):
    whole = export("a.svg")
    assert list(layers_of(whole)) == ["terrain", "grid", "frame", "arrows", "units", "names", "key", "title"]
    assert "SECRET post" in layers_of(whole)["names"]
    ids = [each.get("id") for each in ElementTree.fromstring(whole).iter() if each.get("id")]
    assert len(ids) == len(set(ids))
    some = layers_of(export("a.svg", "--without", "units,title,grid"))
    assert list(some) == ["terrain", "frame", "arrows", "names", "key"]
    assert "Infantry" not in some["key"]


def test_the_public_view_holds_only_what_every_side_may_know(export):
    data = export("a.svg", "--public")
    assert (b"Seen" in data, b"SECRET" in data, b"Secret" in data) == (True, False, False)


def test_the_map_section_is_one_page(export):
    assert export("a.pdf", "--sections", "map").count(b"/Type /Page\n") == 1


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (("-o", "a.png", "--without", "unit"), "is not one of"),
        (("-o", "a.png", "--px-per-inch", "600"), "too large"),
        (("-o", "b.yaml", "--public"), "neither"),
        (("-o", "a.pdf", "--board-only"), "--sections map"),
    ],
)
def test_what_cannot_be_done_is_refused_with_its_cause(cli, tmp_path, options, cause):
    (tmp_path / "a.yaml").write_text(MAP)
    result = cli("export", "a.yaml", *options)
    assert (result.status > 0, cause in result.err) == (True, True)
