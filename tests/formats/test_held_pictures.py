"""The pictures in a KMZ, a Universal VTT map or a PDF are found, with whatever the file says of their size."""

from dataclasses import replace
from pathlib import Path

import pypdfium2
import pytest

from jumpline.formats.identifying import find_held_pictures, identify
from jumpline.formats.import_formats import Purpose
from jumpline.formats.map_to_table.picture_placing import place_pictures, scenario_for
from jumpline.formats.maps.projection import Window
from jumpline.formats.reading import read_file
from jumpline.model.board import Board
from jumpline.model.scenario import new_scenario
from jumpline.problems import InputError
from picture_samples import BOX, UPRIGHT, kml, overlay, png, write_kmz, write_pdf, write_vtt
from samples import EXAMPLES

FAULTS = EXAMPLES.parent / "faults" / "places"
KMZ, KML, VTT, PDF = map(Path, ("a.kmz", "a.kml", "a.uvtt", "a.pdf"))
TABLE = new_scenario("", Board(width=900, height=600, scale=500))
SIZE = (298.5, 222.4)  # of BOX, in metres


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def placed(path, scenario=TABLE):
    (picture,), note = place_pictures(find_held_pictures(path), scenario)
    return picture, note


def quad(*corners):
    degrees = Window(2, 48).degrees(corners).tolist()
    return f"<gx:LatLonQuad><coordinates>{' '.join(f'{x}, {y},0' for x, y in degrees)}</coordinates></gx:LatLonQuad>"


def written(path, data):
    path.write_bytes(data)
    return path


def test_an_overlay_lies_in_its_true_place_on_a_table_that_has_one():
    picture, note = placed(FAULTS / "overlay.kmz", replace(TABLE, origin=(2, 48, 90)))  # its top faces east
    assert picture.size == pytest.approx(SIZE, abs=0.1)
    assert picture.at == pytest.approx((450 - SIZE[1] / 2, 300 - SIZE[0] / 2), abs=0.1)
    assert (round(picture.angle), "true place" in note) == (270, True)


@pytest.mark.parametrize(("origin", "angle"), [(None, 330), ((30, 10, 20), 310)])
def test_on_any_other_table_it_is_in_the_middle_and_turned_as_its_file_says(origin, angle):
    write_kmz(KMZ, overlay(place=BOX.format("<rotation>30</rotation>")))
    picture, note = placed(KMZ, replace(TABLE, origin=origin))
    assert (*picture.at, *picture.size, picture.angle) == pytest.approx((450, 300, *SIZE, angle), abs=0.1)
    assert ("off the table" in note) == bool(origin)


@pytest.mark.parametrize(
    ("corners", "angle", "mirrored", "is_skewed"),
    [
        ([(0, 0), (0, 200), (100, 200), (100, 0)], 90, False, False),
        ([(200, 100), (0, 100), (0, 0), (200, 0)], 0, True, False),
        ([(-20, 100), (220, 100), (180, 0), (20, 0)], 0, False, True),
    ],
)
def test_four_corners_give_the_nearest_rectangle(corners, angle, mirrored, is_skewed):
    picture, _note = placed(write_kmz(KMZ, overlay(place=quad(*corners))))
    assert picture.size == pytest.approx((200, 100), abs=0.1)
    assert (round(picture.angle) % 360, picture.mirrored) == (angle, mirrored)
    assert ["20 m off" in note for note in find_held_pictures(KMZ)[0].notes] == [True] * is_skewed


def test_an_overlay_may_cross_the_180th_meridian():
    place = UPRIGHT.replace("2.004", "-179.998").replace(">2<", ">179.998<")
    assert placed(write_kmz(KMZ, overlay(place=place)))[0].size == pytest.approx(SIZE, abs=0.1)


def test_tiles_start_a_scenario_that_they_just_cover():
    east = UPRIGHT.replace("2.004", "2.008").replace(">2<", ">2.004<")
    held = find_held_pictures(write_kmz(KMZ, overlay(), overlay(place=east)))
    scenario = scenario_for(held, "Plan")
    assert (scenario.board.width, scenario.board.height) == (597, 222)
    assert scenario.origin[:2] == pytest.approx((2.004, 48.001), abs=1e-6)
    assert [each.at[0] for each in place_pictures(held, scenario).pictures] == pytest.approx([149.2, 447.7], abs=0.1)


@pytest.mark.parametrize("link", ["files/Río 1.png", "./files/R%C3%ADo%201.PNG", "files\\Río 1.png"])
def test_an_overlays_own_file_is_found_however_its_link_is_spelt(link):
    write_kmz(KMZ, overlay(link), files={"old/Río 1.png": png("red"), "files/Río 1.png": png()})
    assert find_held_pictures(KMZ)[0].extract(0) == png()


def test_plain_kml_takes_a_picture_from_its_own_folder_only():
    Path("sent").mkdir()
    Path("private.png").write_bytes(png("red"))
    Path("sent/p.png").write_bytes(png())
    links = ("C:/Users/Ana/p.png", "../private.png", Path("private.png").absolute())
    near, *outside = find_held_pictures(written("sent" / KML, kml(*map(overlay, links)).encode("utf-16")))
    assert near.extract(0) == png()
    for each in outside:
        with pytest.raises(InputError, match="did not come with it"):
            each.extract(0)


def test_kml_is_a_picture_unless_it_has_terrain_too():
    pin = "<Placemark><Point><coordinates>2,48</coordinates></Point></Placemark>"
    road = "<Placemark><LineString><coordinates>2,48 2.004,48</coordinates></LineString></Placemark>"
    found = [identify(write_kmz(KMZ, *contents)) for contents in ([overlay(), pin], [overlay(), road], [road])]
    assert [(each.purpose, each.has_overlays) for each in found] == [
        (Purpose.PICTURE, True),
        (Purpose.MAP, True),
        (Purpose.MAP, False),
    ]


def test_a_vtt_square_is_an_inch_of_the_table():
    picture, _note = placed(FAULTS / "bought-map.dd2vtt")
    assert (picture.size, picture.at) == ((127, 88.9), (63.5, 44.45))
    board = scenario_for(find_held_pictures(FAULTS / "bought-map.dd2vtt"), "").board
    assert (board.columns, board.rows, board.on_table(board.cell)) == (10, 7, pytest.approx(1))


def test_our_own_vtt_export_covers_the_board_that_it_came_from(cli, qapp):
    source = FAULTS.parent / "thin-wood.yaml"
    assert cli("export", source, "-o", VTT).status == 0
    scenario = read_file(source).scenario
    assert placed(VTT, scenario)[0].size == pytest.approx((scenario.board.width, scenario.board.height), abs=0.01)


def test_what_is_left_out_of_a_vtt_map_is_counted():
    (held,) = find_held_pictures(write_vtt(VTT, line_of_sight=[[], []], portals=[{}]))
    assert (held.extract(0), held.notes) == (png(), ("Walls, doors and lights that were left out: 3.",))


@pytest.mark.parametrize(
    "make",
    [
        lambda: write_vtt(VTT, resolution={"map_size": {"x": 0, "y": 3}}),
        lambda: write_vtt(VTT, resolution=None),
        lambda: write_kmz(KMZ, overlay(place="")),
        lambda: write_kmz(KMZ, overlay(place=BOX.format("<rotation>nan</rotation>"))),
        lambda: write_kmz(KMZ, overlay(place=UPRIGHT.replace("2.004", "90"))),
    ],
)
def test_a_size_that_cannot_be_used_is_not_guessed(make):
    held = find_held_pictures(make())
    assert (place_pictures(held, TABLE), scenario_for(held, "").board.width) == (None, 180)
    assert held[0].notes == ("The file gives no size that can be used.",)


def test_a_page_is_drawn_in_its_colours_and_turned_as_a_viewer_shows_it():
    document = pypdfium2.PdfDocument(write_pdf(PDF, "red", "blue").read_bytes())
    document[1].set_rotation(90)
    document.save(PDF)
    document.close()
    pages = find_held_pictures(PDF)
    assert [each.title for each in pages] == ["Page 1", "Page 2"]
    assert [each.extract(200).shape for each in pages] == [(100, 200, 3), (200, 100, 3)]
    assert pages[1].extract(200)[50, 50].tolist() == pytest.approx([0, 0, 255], abs=3)


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: written(PDF, b"%PDF-1.4\n1 0 obj"), "PDF is damaged"),
        (lambda: written(PDF, write_pdf(PDF, "red").read_bytes().replace(b"h 144", b"h 9999999")), "150 million"),
        (lambda: write_vtt(VTT, b""), "holds no picture"),
        (lambda: written(VTT, write_vtt(VTT).read_bytes()[:-20]), "a.uvtt:1: error: This map .* cut short"),
        (lambda: write_vtt(VTT, lights=[[]] * 1_000_000), "far more walls"),
        (lambda: write_kmz(KMZ, overlay("https://example.org/p.png")), "on the web, at https://example.org/p.png"),
        (lambda: write_kmz(KMZ, overlay(), files={}), "“files/p.png”, did not come with it"),
        (lambda: write_kmz(KMZ), "holds no picture"),
        (lambda: write_kmz(KMZ, overlay() * 1001), "more than 1000 pictures"),
    ],
)
def test_a_picture_that_cannot_be_had_is_refused_with_the_cause(make, words):
    with pytest.raises(InputError, match=words):
        find_held_pictures(make())[0].extract(100)


@pytest.mark.parametrize(
    "make", [lambda: FAULTS / "overlay.kmz", lambda: FAULTS / "bought-map.dd2vtt", lambda: write_pdf(PDF, "red")]
)
def test_the_command_line_says_how_to_trace_it(cli, make):
    for command in (["check"], ["import", "-o", "out.yaml"], ["import", "-o", "out.yaml", "--elevation"]):
        result = cli(*command, make())
        assert (result.status, "Insert › Picture to trace" in result.err) == (1, True), result.err
