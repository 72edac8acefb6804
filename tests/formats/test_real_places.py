import gzip
import json
import re
import zipfile
from pathlib import Path

import numpy as np
import osmium
import pytest
import shapely

from jumpline.formats.maps import pbf
from jumpline.formats.maps.datums import UtmZone
from jumpline.formats.reading import read_file
from jumpline.model.ground import terrain_of
from map_samples import (
    BBOX,
    PLACE,
    area,
    box,
    collection,
    cone,
    line,
    osm_elements,
    osm_xml,
    point,
    write_cone_geotiff,
    write_geotiff,
)
from samples import EXAMPLES

FAULTS = EXAMPLES.parent / "faults"
WOOD = {"type": "multipolygon", "natural": "wood"}
VILLAGE = osm_elements(
    [
        ({"highway": "primary", "destination": "Caen;Paris"}, [(-30, 20), (200, 20), (430, 20)]),
        ({"building": "church", "name": "Notre-Dame"}, box(20, 40, 50, 55)),
        ({}, [(100, 100), (100, 60), (300, 60)]),
        ({}, [(300, 60), (300, 180), (100, 180), (100, 100)]),
        ({}, box(180, 100, 220, 140)),
    ],
    [(WOOD, [("outer", 3), ("outer", 4), ("inner", 5)])],
)


@pytest.fixture
def run(cli):
    def run(*arguments):
        Path("out.yaml").unlink(missing_ok=True)
        result = cli("import", *arguments, "--json", "-o", "out.yaml")
        if result.status:
            return result, None
        assert cli("check", "out.yaml", "--json").json == {"problems": []}
        return result, read_file(Path("out.yaml")).scenario

    return run


def written(name, text):
    Path(name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return name


def zipped(name, **members):
    with zipfile.ZipFile(name, "w", zipfile.ZIP_DEFLATED) as archive:
        for member, data in members.items():
            archive.writestr(member.replace("_", "."), data)
    return name


def as_pbf(text):
    with osmium.SimpleWriter("map.osm.pbf", overwrite=True) as writer:
        for thing in osmium.FileProcessor(osmium.io.FileBuffer(text.encode(), "osm")):
            writer.add(thing)
    return "map.osm.pbf"


def types_at(scenario, *points):
    terrain = terrain_of(scenario)
    return [terrain.types[terrain.layer_at(at)].id for at in points]


@pytest.mark.parametrize(
    "make",
    [
        lambda text: [written("map.osm", text)],
        lambda text: [written("map", "\n" + text.replace("\n", "\r\n"))],
        lambda text: [written("map.osm", text.encode("utf-16"))],
        lambda text: [written("map.osm.gz", gzip.compress(text.encode()))],
        lambda text: [zipped("map.zip", readme_txt="hello", map_osm=text)],
        lambda text: [as_pbf(text), "--bbox", BBOX],
        lambda text: [written("export.json", json.dumps({"elements": VILLAGE[::-1]})), "--bbox", BBOX],
    ],
    ids=["osm", "no ending", "utf-16", "gzip", "zip", "pbf", "overpass"],
)
def test_every_kind_of_openstreetmap_file_gives_the_same_village(run, make):
    _result, scenario = run(*make(osm_xml(VILLAGE)))
    assert (scenario.board.width, scenario.board.height) == (400, 200)
    assert types_at(scenario, (5, 20), (30, 50), (120, 100), (200, 120), (350, 100)) == [
        "road",
        "building",
        "woods",
        "open",
        "open",
    ]
    assert [each.kind for each in scenario.symbols] == ["church"]
    assert [(each.text, each.at[0] > 350) for each in scenario.labels] == [("to Caen", True)]
    assert "OpenStreetMap" in scenario.credit


def test_a_large_pbf_is_read_only_round_a_place(run, monkeypatch):
    monkeypatch.setattr(pbf, "_WHOLE_PBF", 0)
    places = (("Ashby", "village", -1.36), ("Faraway", "town", -1.0))
    nodes = [
        {"type": "node", "id": n - 2, "lon": at, "lat": 49.4, "tags": {"name": name, "place": kind}}
        for n, (name, kind, at) in enumerate(places, 100)
    ]
    file = as_pbf(osm_xml(sorted([*VILLAGE, *nodes], key=lambda each: each["type"] != "node")))
    result, scenario = run(file, "--place", "ashby")
    assert (scenario.name, "was not used" in result.err) == ("Ashby", False)
    assert "round Faraway" in run(file)[0].err
    assert "Did you mean “Ashby”" in run(file, "--place", "Ashbi")[0].err


@pytest.mark.parametrize(("house", "wooded"), [(20, (350, 100)), (340, (50, 100))])
def test_a_forest_whose_far_side_was_not_exported_lies_away_from_the_houses(run, house, wooded):
    houses = [({"building": "yes"}, box(house, y, house + 8, y + 8)) for y in range(10, 190, 30)]
    elements = osm_elements(
        [({}, [(200, -40), (210, 100), (200, 240)]), *houses], [(WOOD, [("outer", 1), ("outer", 999)])]
    )
    _result, scenario = run(written("map.osm", osm_xml(elements)))
    assert types_at(scenario, wooded, (400 - wooded[0], 25)) == ["woods", "open"]


def test_google_earth_shapes_are_known_by_their_names_or_folders(run):
    def at(*points):
        return "<coordinates>" + " ".join(f"{x}, {y},0" for x, y in PLACE.degrees(points)) + "</coordinates>"

    kml = f"""<kml xmlns="http://www.opengis.net/kml/2.2"><Document><gx:Tour/><Folder><name>Bosques</name><Placemark>
    <name>Untitled Polygon</name><Polygon><outerBoundaryIs><LinearRing>{at(*box(0, 0, 90, 90))}</LinearRing>
    </outerBoundaryIs></Polygon></Placemark></Folder><NetworkLink/>
    <Placemark><name>Río Seco</name><LineString>{at((200, 0), (200, 200))}</LineString></Placemark>
    <Placemark><name>La Venta</name><Point>{at((300, 100))}</Point></Placemark></Document></kml>"""
    result, scenario = run(zipped("map.kmz", doc_kml=kml), "--bbox", BBOX)
    assert [(each.type, each.name) for each in scenario.terrain] == [("woods", ""), ("river", "Río Seco")]
    assert ([each.text for each in scenario.labels], result.json["skipped"]) == (["La Venta"], {"linked": 1})


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: written("a.osm", '<!DOCTYPE osm [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;">]><osm>&b;</osm>'), "entities"),
        (lambda: written("a.kml", '<!DOCTYPE kml [<!ENTITY a SYSTEM "secret.txt">]><kml>&a;</kml>'), "entities"),
        (lambda: written("a.kml", "<kml>" + "<Folder>" * 9999), "nested too deeply"),
        (lambda: written("a.osm", osm_xml(VILLAGE)[:900]), "cut short"),
        (lambda: zipped("a.kmz", doc_kml=b" " * 51_000_000), "would unpack to more"),
        (lambda: written("a.gz", gzip.compress(b" " * 51_000_000, 1)), "would unpack to more"),
        (lambda: written("a.zip", b"PK\x03\x04junk"), "damaged"),
        (lambda: written("a.pbf", Path(as_pbf(osm_xml(VILLAGE))).read_bytes()[:-30]), "damaged"),
        (lambda: zipped("a.zip", a_shp=b"\0\0\x27\x0a"), "shapefile"),
        (lambda: written("tile.hgt", bytes(2 * 1201**2)), "such as N49W002.hgt"),
    ],
    ids=range(10),
)
def test_a_file_that_is_broken_or_a_trick_is_refused_with_the_cause(run, make, words):
    result, _scenario = run(make())
    assert (result.status, words in result.err) == (1, True), result.err


def cone_asc(*, utm):
    steps = np.arange(200)
    if not utm:
        values, head = (
            cone(-1.365 + steps * 5e-5, 49.405 - steps[:, None] * 5e-5),
            f"xllcenter -1.365\nyllcenter {49.405 - 199 * 5e-5}\ncellsize 0.00005",
        )
    else:
        x, y = UtmZone(30).metres(np.array(-1.36), np.array(49.4))
        values = 100 + (48 * (1 - np.hypot(steps - 100, steps[:, None] - 99) * 4 / 90)).clip(0)
        head = f"XLLCORNER {x - 402}\nYLLCORNER {y - 402}\nCELLSIZE 4"
    values[60:63, 100:103] = -9999
    return written(
        "dem.asc",
        f"ncols 200\nnrows 200\n{head}\nNODATA_value -9999\n"
        + "\n".join(" ".join(f"{each:.1f}" for each in row) for row in values),
    )


def cone_hgt():
    values, steps = np.full((3601, 3601), 100, ">i2"), np.arange(-40, 40)
    values[2120:2200, 2264:2344] = cone(-1.36 + steps / 3600, 49.4 - steps[:, None] / 3600)
    return zipped("tile.zip", N49W002_hgt=values.tobytes())


@pytest.mark.parametrize(
    "make",
    [
        lambda: cone_asc(utm=False),
        lambda: cone_asc(utm=True),
        cone_hgt,
        lambda: write_cone_geotiff("dem.tif") or "dem.tif",
    ],
    ids=["asc", "utm", "hgt", "tif"],
)
def test_heights_of_every_kind_make_a_few_nested_hills_in_the_right_place(run, make):
    result, scenario = run(written("map.osm", osm_xml(VILLAGE)), "--elevation", make())
    hills = [each for each in scenario.terrain if each.type == "hill"]
    assert [each.level for each in hills] == list(range(1, len(hills) + 1))
    assert 2 <= len(hills) <= 4
    for hill in hills:
        assert hill.geometry.centroid.coords[0] == pytest.approx((200, 100), abs=2)
    assert (hills[0].geometry.area / np.pi) ** 0.5 == pytest.approx(90 * (1 - result.json["hill_step"] / 48), abs=6)


def test_utm_places_the_cn_tower():
    at = np.array(-(79 + 23 / 60 + 13.7 / 3600)), np.array(43 + 38 / 60 + 33.24 / 3600)
    assert UtmZone(17).metres(*at) == pytest.approx((630_084, 4_833_438), abs=1)


def test_odd_heights_each_get_a_clear_result(run):
    village = written("map.osm", osm_xml(VILLAGE))
    write_cone_geotiff("dem.tif", height=2)
    assert "flat" in run(village, "--elevation", "dem.tif")[0].json["notes"][0]
    write_cone_geotiff("dem.tif")
    assert (
        sum(each.type == "hill" for each in run(village, "--elevation", "dem.tif", "--hill-step", 20)[1].terrain) == 2
    )
    assert "You need the tile N49W002" in run(village, "--elevation", written("N04E033.hgt", bytes(2 * 1201**2)))[0].err
    assert "gap over the whole" in run(village, "--elevation", written("N49W002.hgt", b"\x80\0" * 1201**2))[0].err
    write_geotiff("dem.tif", np.ones((9, 9)), (400_000.0, 300_000.0), 50.0, code=27700)
    assert "British National Grid" in run(village, "--elevation", "dem.tif")[0].err
    written("dem.prj", 'PROJCS["RGF93_Lambert_93",GEOGCS["GCS_RGF93"]]')
    assert "RGF93_Lambert_93" in run(village, "--elevation", cone_asc(utm=True))[0].err


def test_the_first_releases_import_faults(run):
    types = [each.type for each in run(FAULTS / "enclosed-fields.geojson")[1].terrain]
    assert sorted(types) == ["crops", "fence", "hedge", "orchard", "road", "wall", "woods"]
    named = run(FAULTS / "railway-and-names.geojson")[1]
    assert "railway" in {each.type for each in named.terrain}
    assert [each.text for each in named.labels] == ["Ashby Parva"]
    coast = run(FAULTS / "long-coast.geojson")[1]
    assert max(coast.board.width, coast.board.height) < 600
    assert types_at(coast, (1, coast.board.height / 2)) == ["sea"]
    assert len(run(FAULTS / "stub-off-board.geojson", "--bbox", "2,48,2.0020138,48.0008993")[1].terrain) == 1
    assert [each.type for each in run(FAULTS / "hamlet.osm")[1].terrain] == ["woods", "track"]


def test_fountains_dry_beds_squares_runways_and_peaks(run):
    text = collection(
        area(box(0, 0, 20, 20), natural="water", amenity="fountain"),
        area(box(30, 0, 50, 20), landuse="basin", intermittent="yes"),
        line((70, 0), (70, 200), waterway="river", intermittent="yes"),
        area(box(100, 0, 160, 60), highway="pedestrian"),
        line((180, 150), (390, 150), aeroway="runway"),
        point((300, 50), natural="peak", name="Mont Castre", ele="122.5"),
    )
    _result, scenario = run(written("a.geojson", text), "--bbox", BBOX)
    assert types_at(scenario, (10, 10), (40, 10), (70, 90), (130, 30), (300, 150)) == [
        "pond",
        "open",
        "stream",
        "road",
        "runway",
    ]
    assert [each.text for each in scenario.labels] == ["▲ Mont Castre 122 m"]


TOWN = collection(
    line((0, 100), (198, 100), highway="secondary"),
    line((198, 100), (202, 100), highway="secondary", bridge="yes"),
    line((202, 100), (300, 100), (400, 60), highway="secondary"),
    line((100, 100), (100, 110), highway="service"),
    line((20, 110), (100, 110), (160, 110), highway="service"),
    line((60, 110), (60, 200), highway="residential"),
    line((200, 0), (200, 200), waterway="stream"),
    line((0, 10), (400, 10), railway="rail"),
    area(box(350, 180, 356, 186), natural="wood"),
    *(area(box(x, y, x + 6, y + 6), building="yes") for x in range(230, 330, 12) for y in (120, 135, 150)),
)


@pytest.mark.parametrize("houses", ["blocks", "few"])
def test_a_playable_table_has_fewer_pieces_whole_junctions_and_a_long_enough_bridge(run, houses):
    arguments = written("a.geojson", TOWN), "--bbox", BBOX, "--scale", 500
    faithful, (result, scenario) = (
        run(*arguments)[0].json,
        run(*arguments, "--playable", 100, "--houses", houses, "--no-modern"),
    )
    by_type = {
        type: shapely.union_all([each.geometry for each in scenario.terrain if each.type == type])
        for type in ("road", "stream", "bridge", "town", "building", "railway", "woods")
    }
    assert result.json["pieces"] < faithful["pieces"] / 2
    assert {each.width for each in scenario.terrain if each.type == "road"} == {13}
    assert by_type["bridge"].contains(by_type["road"] & by_type["stream"])
    assert (by_type["railway"].area, by_type["woods"].area, by_type["town"].is_empty) == (0, 0, houses == "few")
    assert not by_type["building"].intersects(by_type["road"].buffer(-1))
    kept = sum(each.type == "building" for each in scenario.terrain)
    assert result.json["skipped"] == {"modern": 3, "speck": 1, "merged" if houses == "blocks" else "crowded": 27 - kept}
    roads = [each.geometry for each in run(*arguments, "--playable", 100)[1].terrain if each.type == "road"]
    assert shapely.union_all(roads).geom_type == "Polygon"


def test_a_map_given_as_a_scenario_is_named_with_what_to_do(cli):
    assert "Use “New from a real map”" in cli("check", FAULTS / "hamlet.osm").err


@pytest.mark.parametrize(
    ("arguments", "unused"),
    [
        ("map.osm --tags tags.yaml --no-modern --houses few --playable 50 --encoding cp1250", []),
        ("map.osm --elevation dem.tif --hill-step 20", []),
        ("map.osm dem.tif --hill-step 20", []),
        ("map.osm.pbf --tags tags.yaml --encoding cp1250", []),
        ("map.osm --hill-step 20 --place Ashby", ["--hill-step", "--place"]),
        ("map.osm --houses few", ["--houses"]),
        ("map.osm.pbf --encoding cp1250 --place Ashby", ["--encoding", "--place"]),
        ("--elevation dem.tif --tags tags.yaml --houses few --no-modern", ["--houses", "--no-modern", "--tags"]),
    ],
)
def test_an_option_that_does_not_apply_is_warned_of(run, arguments, unused):
    as_pbf(Path(written("map.osm", osm_xml(VILLAGE))).read_text("utf-8"))
    written("tags.yaml", "natural=wood: scrub")
    write_cone_geotiff("dem.tif")
    result, _scenario = run(*arguments.split(), "--bbox", BBOX)
    assert (result.status, re.findall(r"(\S+) was not used", result.err)) == (0, unused)
