"""Maps are read as their authors see them, or refused by name; and what is guessed or left out is said."""

import json
import zipfile
from pathlib import Path

import osmium
import pytest

from jumpline.formats.map_to_table.tag_lengths import tagged_height, tagged_width
from jumpline.formats.maps.kml_names import tag_for
from jumpline.model import limits
from jumpline.model.ground import terrain_of
from map_samples import BBOX, PLACE, area, box, collection, line, osm_elements, osm_xml, point
from samples import EXAMPLES

PLACES = EXAMPLES.parent / "faults" / "places"
ROAD = line((0, 10), (400, 10), highway="primary")


@pytest.fixture
def run_on(run):
    """Imports a file of this name and text, on the table of the made-up place."""

    def run_on(name, text, *options):
        Path(name).write_text(text, "utf-8")
        return run(name, "--bbox", BBOX, *options)

    return run_on


def types_at(scenario, *points):
    terrain = terrain_of(scenario)
    return [terrain.types[terrain.layer_at(at)].id for at in points]


def kinds(scenario):
    return sorted(each.type for each in scenario.terrain)


# Servers


@pytest.mark.parametrize(
    ("name", "status", "words"),
    [
        ("overpass-timeout-partial.osm", 0, "Query run out of memory using about 512 MB"),
        ("overpass-failed.osm", 1, "Query ran out of memory"),
        ("api-refusal.osm", 1, "too many nodes (limit is 50000)"),
    ],
)
def test_a_servers_error_is_passed_on(run, name, status, words):
    result, _scenario = run(PLACES / name)
    assert (result.status, words in result.err) == (status, True)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("map", "You requested too many nodes. Too busy"),
        ("map.osm", "Too busy"),
        ("map.osm", "<html><head><style>p {}</style><title>Too busy</title></head></html>"),
        ("interpreter", '<html><p><strong style="color:#FF0000">Error</strong>: Too busy </p></html>'),
        ("map.osm", "<osm><error>Too busy</error></osm>"),
        ("map.json", '{"elements": [], "remark": "Too busy"}'),
        ("map.json", '{"elements": [{"error": "Too busy"}]}'),
        ("map.geojson", '{"error": {"code": 500, "message": "Too busy"}}'),
        ("wfs.json", "<ows:ExceptionReport><ows:ExceptionText>Too busy</ows:ExceptionText></ows:ExceptionReport>"),
    ],
)
def test_every_kind_of_refusal_is_quoted(run_on, name, text):
    result, _scenario = run_on(name, text)
    assert (result.status, "Too busy”" in result.err) == (1, True), result.err


def test_a_geojson_answer_that_was_cut_off_is_warned_of(run_on):
    result, scenario = run_on("a.geojson", json.dumps(json.loads(collection(ROAD)) | {"exceededTransferLimit": True}))
    assert (kinds(scenario), "may be missing" in result.err) == (["road"], True)


# What tags mean


@pytest.mark.parametrize(
    ("name", "expected", "skipped"),
    [
        ("bay-over-island.osm", {(250, 200): "open", (500, 200): "sea"}, {"unwanted": 1}),
        ("coast-breakwater.osm", {(100, 300): "open", (100, 100): "sea", (300, 198): "causeway"}, {}),
        (
            "road-on-dyke.osm",
            {(99, 200): "road", (99, 205): "causeway", (99, 100): "road", (99, 105): "embankment"},
            {},
        ),
        ("boundary-forest.osm", {(250, 200): "woods"}, {}),
        ("bridge-outline.osm", {(250, 200): "bridge"}, {}),
        ("ford-node.osm", {(291, 200): "ford", (309, 200): "ford", (300, 210): "river", (320, 200): "track"}, {}),
        ("underground-park.osm", {(250, 200): "open"}, {"underground": 1}),
    ],
)
def test_the_ground_is_as_the_map_shows_it(run, name, expected, skipped):
    result, scenario = run(PLACES / name)
    assert dict(zip(expected, types_at(scenario, *expected), strict=True)) == expected
    assert result.json["skipped"] == skipped


def test_a_playable_table_keeps_a_road_on_a_dyke_and_builds_no_bridge_at_a_ford(run, run_on):
    assert types_at(run(PLACES / "road-on-dyke.osm", "--playable", 100)[1], (99, 200)) == ["road"]
    text = collection(
        line((0, 100), (400, 100), highway="primary"),
        line((200, 0), (200, 200), waterway="stream"),
        point((200, 100), ford="yes"),
    )
    assert kinds(run_on("a.geojson", text, "--playable", 100)[1]) == ["ford", "road", "stream"]


def test_a_ford_with_no_way_goes_straight_across_and_one_with_no_water_is_counted(run_on):
    fords = (point(at, ford="yes") for at in ((200, 100), (50, 50), (900, 50)))
    result, scenario = run_on("a.geojson", collection(line((200, 0), (200, 200), waterway="river"), *fords))
    assert types_at(scenario, (191, 100), (209, 100), (200, 110)) == ["ford", "ford", "river"]
    assert result.json["skipped"] == {"outside": 1, "dry_ford": 1}


def test_only_the_modern_meaning_of_a_way_is_left_out(run_on):
    text = collection(
        line((0, 10), (400, 10), highway="primary", railway="rail"),
        area(box(0, 50, 90, 90), natural="wood", leisure="nature_reserve"),
        line((410, 150), (-10, 150), natural="coastline", leisure="marina"),
    )
    assert kinds(run_on("a.geojson", text)[1]) == ["railway", "road", "sea", "woods"]
    assert kinds(run_on("a.geojson", text, "--no-modern")[1]) == ["road", "sea", "woods"]


def test_a_users_row_for_another_key_decides_alone(run_on):
    Path("tags.yaml").write_text("surface=gravel: track 3\n'*=*': scrub", "utf-8")
    text = collection(
        line((0, 10), (400, 10), highway="primary", surface="gravel", man_made="dyke"),
        area(box(0, 50, 90, 90), barrier="hedge", amenity="school"),
    )
    assert kinds(run_on("a.geojson", text, "--tags", "tags.yaml")[1]) == ["hedge", "track"]


# One table from every format

_CLOSED = [
    ({"man_made": "pier"}, "bridge"),
    ({"aeroway": "runway"}, "runway"),
    ({"man_made": "breakwater"}, "causeway"),
    ({"man_made": "dyke"}, "open"),
    ({"natural": "tree_row"}, "open"),
    ({"highway": "residential"}, "open"),
    ({"natural": "wood", "barrier": "wall", "name": "Park"}, "woods"),
    ({"natural": "water", "waterway": "river"}, "river"),
]
_WAYS = [(tags, box(10 + 48 * n, 60, 45 + 48 * n, 140)) for n, (tags, _inside) in enumerate(_CLOSED)]


def write_pbf(text):
    with osmium.SimpleWriter("map.osm.pbf", overwrite=True) as writer:
        for thing in osmium.FileProcessor(osmium.io.FileBuffer(text.encode(), "osm")):
            writer.add(thing)
    return "map.osm.pbf"


def outlines(scenario):
    return [(each.type, each.name, each.width, [round(n) for n in each.geometry.bounds]) for each in scenario.terrain]


def test_closed_ways_give_the_same_table_from_every_format(run, run_on):
    text = osm_xml(osm_elements(_WAYS))
    _result, scenario = run_on("map.osm", text)
    assert types_at(scenario, *((27 + 48 * n, 100) for n in range(len(_WAYS)))) == [inside for _tags, inside in _CLOSED]
    as_areas = [area(points, **tags) for tags, points in _WAYS]
    as_lines = [line(*points, **tags) for tags, points in _WAYS]
    others = [run_on("a.geojson", collection(*each)) for each in (as_areas, as_lines, as_areas + as_lines)]
    for _result, other in [run(write_pbf(text), "--bbox", BBOX), *others]:
        assert sorted(outlines(other), key=str) == sorted(outlines(scenario), key=str)


def test_xml_and_pbf_count_and_guess_alike(run, run_on):
    ways = [
        ({"highway": "track", "name": "Long Lane"}, [(x, 10) for x in range(0, 401, 100)]),
        ({}, [(0, 50), (50, 50)]),
        ({}, [(200, -40), (210, 100), (200, 240)]),
    ]
    relations = [
        ({"type": "route"}, [("", 1)]),
        ({"type": "multipolygon", "natural": "wood"}, [("outer", 3), ("outer", 9)]),
    ]
    elements = [each for each in osm_elements(ways, relations) if (each["type"], each["id"]) != ("node", 3)]
    elements[0]["tags"] = {"shop": "bakery"}
    text = osm_xml(elements)
    for result, scenario in (run_on("map.osm", text), run(write_pbf(text), "--bbox", BBOX)):
        assert kinds(scenario) == ["track", "track", "woods"]
        assert result.json["skipped"] == {"point": 1, "relation": 1, "untagged": 1}
        assert result.json["guesses"] == [
            "Woods, completed where the file lacks part of the outline: 1 shape with no name.",
            "Track, without some points that the file lacks: Long Lane.",
        ]


@pytest.mark.parametrize(
    ("name", "expected"),
    [("negative-ids", ["road", "woods"]), ("ways-first", ["road"]), ("locations-on-ways", ["river", "road"])],
)
def test_every_layout_of_a_pbf_is_read(run, name, expected):
    result, scenario = run(PLACES / f"{name}.osm.pbf")
    assert (kinds(scenario), result.json["skipped"]) == (expected, {})


def test_a_place_is_found_in_a_small_file_too(run):
    result, scenario = run(PLACES / "two-villages.osm.pbf", "--place", "bríll")
    assert (scenario.name, scenario.origin[:2], result.err) == ("Brill", (2.1, 48.06), "")
    assert "Did you mean “Brill”" in run(PLACES / "two-villages.osm.pbf", "--place", "Bril")[0].err


def test_a_chosen_village_names_the_scenario_though_a_town_is_on_the_table(run):
    places = point((50, 50), place="town", name="Aston"), point((300, 50), place="village", name="Brill")
    Path("a.geojson").write_text(collection(ROAD, *places), "utf-8")
    assert run("a.geojson", "--place", "Brill")[1].name == "Brill"


def test_an_overpass_element_of_no_known_type_is_counted(run_on):
    elements = osm_elements([({"highway": "primary"}, [(0, 10), (400, 10)])])
    elements[0]["type"] = "Node "
    result, scenario = run_on("a.json", json.dumps({"elements": [*elements, {"type": "area"}, {"type": "wey"}]}))
    assert (kinds(scenario), result.json["skipped"]) == (["road"], {"relation": 1, "no_geometry": 1})


# Units and datums


def test_a_peak_keeps_its_feet_and_loses_a_height_that_cannot_be_read(run):
    result, scenario = run(PLACES / "peak-feet.osm")
    assert [each.text for each in scenario.labels] == ["▲ Knob 1200 ft", "▲ Tor"]
    assert "Tor (ele=1;200)" in result.json["guesses"][0]


@pytest.mark.parametrize(
    ("text", "height"),
    [("1200'", "1200 ft"), ("87,5", "87 m"), ("-3 m", "-3 m"), ("1,200", None), ("1.200", None), ("9 rods", None)],
)
def test_heights(text, height):
    assert tagged_height({"ele": text}) == height


@pytest.mark.parametrize(
    ("text", "metres"),
    [("7,5", 7.5), ("20 ft", 6.1), ("12'6\"", 3.81), ("10 yd", 9.14), ("450 cm", 4.5), ("4-6", None), ("900", None)],
)
def test_widths(text, metres):
    assert tagged_width({"width": text}, 6) == metres


def test_a_width_that_is_not_used_is_reported(run_on):
    result, scenario = run_on("a.geojson", collection(line((0, 10), (400, 10), highway="primary", width="wide")))
    assert (scenario.terrain[0].width, "width=wide" in result.json["guesses"][0]) == (9, True)


@pytest.mark.parametrize(
    ("properties", "refused_as"),
    [
        ({"name": "urn:ogc:def:crs:OGC:1.3:CRS84"}, None),
        ({"name": "urn:ogc:def:crs:EPSG::4258"}, None),
        ({"name": "urn:ogc:def:crs:EPSG:6.6:4326"}, None),
        ({"name": "urn:ogc:def:crs:EPSG::4230"}, "EPSG:4230"),
        ({"code": 27700}, "EPSG:27700"),
        ({"name": "Madrid 1870"}, "Madrid 1870"),
    ],
)
@pytest.mark.parametrize("is_on_geometry", [False, True])
def test_another_coordinate_system_is_refused_by_name(run_on, properties, refused_as, is_on_geometry):
    root = json.loads(collection(ROAD))
    (root["features"][0]["geometry"] if is_on_geometry else root)["crs"] = {"type": "name", "properties": properties}
    result, _scenario = run_on("a.geojson", json.dumps(root))
    assert (result.status, f"are in {refused_as}," in result.err) == ((1, True) if refused_as else (0, False))


def test_a_collection_that_starts_with_a_point_keeps_its_area(run_on):
    wood = area(box(0, 0, 90, 90), natural="wood")
    wood["geometry"] = {"type": "GeometryCollection", "geometries": [point((9, 9))["geometry"], wood["geometry"]]}
    assert kinds(run_on("a.geojson", collection(wood))[1]) == ["woods"]


# Google Earth


def placemark(name, points, *, is_area=False):
    places = "<coordinates>" + " ".join(f"{x},{y}" for x, y in PLACE.degrees(points)) + "</coordinates>"
    polygon = f"<Polygon><outerBoundaryIs><LinearRing>{places}</LinearRing></outerBoundaryIs></Polygon>"
    return f"<Placemark><name>{name}</name>{polygon if is_area else f'<LineString>{places}</LineString>'}</Placemark>"


def link(address, inside=""):
    return f"<NetworkLink>{inside}<Link><href>{address}</href></Link></NetworkLink>"


def test_a_names_head_word_decides_and_the_guess_is_reported(run):
    result, scenario = run(PLACES / "names.kml")
    assert {each.name: each.type for each in scenario.terrain} == {
        "Road": "road",
        "Church Field": "crops",
        "Bridge Farm orchard": "orchard",
        "Mill Pond": "pond",
        **dict.fromkeys(("Wood by the road", "Railway Wood", "Woodland", "River bank wood"), "woods"),
        "Bosque cerca del rio": "woods",
    }
    assert "Crops, going by the name or the folder: Church Field." in result.json["guesses"]


@pytest.mark.parametrize(
    ("name", "tag"),
    [
        ("Campo de la iglesia", "landuse=farmland"),
        ("Puente del Canal", "man_made=bridge"),
        ("Río Grande bridge", "man_made=bridge"),
        ("Cerca de piedra", "barrier=fence"),
        ("Field of the church", "landuse=farmland"),
        ("Edge of the woods", "natural=wood"),
        ("Hill 112 (trees)", "natural=hill"),
        ("Car park by the church", None),
        ("Marshal Ney’s seat", None),
    ],
)
def test_names(name, tag):
    assert tag_for([name], is_open_line=False) == tag


def test_the_geometry_decides_too(run_on):
    marks = [
        placemark("Railway Wood", [(0, 10), (400, 10)]),
        placemark("Railway Wood", [(0, 50), (60, 50), (60, 90), (0, 90), (0, 55)]),
        placemark("Houses", box(200, 50, 390, 190), is_area=True),
        placemark("House", box(100, 50, 120, 70), is_area=True),
        placemark("Plan B", box(100, 150, 120, 170), is_area=True),
    ]
    result, scenario = run_on("a.kml", f"<kml>{''.join(marks)}</kml>")
    expected = {(200, 10): "railway", (30, 70): "woods", (300, 99): "town", (110, 60): "building", (110, 160): "scrub"}
    assert types_at(scenario, *expected) == list(expected.values())
    assert result.json["guesses"][0] == "Not recognised, and so drawn as “Scrub”: Plan B."


@pytest.mark.parametrize(
    ("name", "expected", "skipped"),
    [
        ("point-first.kml", ["road", "woods"], {}),
        ("hidden.kml", ["road"], {"hidden": 2}),
        ("two-docs.kmz", ["road", "woods"], {"unlinked": 1}),
    ],
)
def test_kml_is_read_as_google_earth_shows_it(run, name, expected, skipped):
    result, scenario = run(PLACES / name)
    assert (kinds(scenario), result.json["skipped"]) == (expected, skipped)


def test_a_kmzs_links_are_followed_once_and_a_zip_of_maps_is_read_whole(run):
    road, river, wall = (placemark(name, [(0, y), (400, y)]) for name, y in (("Road", 9), ("River", 99), ("Wall", 150)))
    documents = {
        "b/my map.kml": wall,
        "main.kml": road + link("a/My%20Map.kml") + link("b/my map.kml", "<visibility>0</visibility>") + link("x.kml"),
        "a/my map.kml": river + link("../main.kml") + "<GroundOverlay/>",
    }
    for name in ("a.kmz", "a.zip"):
        with zipfile.ZipFile(name, "w") as archive:
            for member, inside in documents.items():
                archive.writestr(member, f"<kml>{inside}</kml>")
    result, scenario = run("a.kmz")
    assert kinds(scenario) == ["river", "road"]
    assert result.json["skipped"] == {"hidden": 1, "overlay": 1, "unlinked": 1, "linked": 1}
    assert kinds(run("a.zip")[1]) == ["river", "road", "wall"]


def test_an_unticked_folder_hides_its_shapes_and_a_track_is_a_line(run_on):
    places = "".join(f"<gx:coord>{x} {y} 5</gx:coord>" for x, y in PLACE.degrees([(0, 50), (400, 50)]))
    hidden = f"<Folder><visibility>0</visibility>{placemark('River', [(0, 9), (400, 9)])}</Folder>"
    result, scenario = run_on("a.kml", f"<kml>{hidden}<Placemark><gx:Track>{places}</gx:Track></Placemark></kml>")
    assert (kinds(scenario), result.json["skipped"]) == (["track"], {"hidden": 1})


def test_decimal_commas_are_not_taken_for_other_places(run_on):
    places = "<coordinates>-1,36,49,4,0 -1,37,49,5,0</coordinates>"
    result, _scenario = run_on("a.kml", f"<kml><Placemark><LineString>{places}</LineString></Placemark></kml>")
    assert "coordinates that cannot be used: 1" in result.err


def test_xml_of_too_many_tags_is_refused(run_on):
    result, _scenario = run_on("a.kml", "<kml>" + "<a/>" * limits.XML_TAGS + "</kml>")
    assert "more than 4 million tags" in result.err
