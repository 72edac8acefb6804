"""An imported map's names can be read, and are on the right things."""

import json
from pathlib import Path

import pytest
import shapely

from jumpline.drawing.pieces import label_boxes
from jumpline.session.views import view_as
from map_samples import BBOX, collection, line, point
from samples import FAULTS


def overprints(scenario):
    view = view_as(scenario, None)
    boxes = [shapely.box(*box) for label in view.labels for box in label_boxes(view, label)]
    return shapely.STRtree(boxes).query(boxes, "intersects").shape[1] > len(boxes)


@pytest.mark.usefixtures("qapp")
def test_close_villages_are_lettered_apart(run):
    _result, scenario = run(FAULTS / "places/close-villages.geojson", "--bbox", "2,48,2.06,48.025")
    assert [each.text for each in scenario.labels] == ["Upper Marlow", "Nether Marlow"]
    assert not overprints(scenario)


@pytest.mark.usefixtures("qapp")
def test_names_with_no_room_are_reported_and_the_town_keeps_its_own(run):
    farms = [point((200, 100), place="farm", name=f"Farm {n}") for n in range(20)]
    town = point((200, 100), place="town", name="Market Harborough")
    Path("a.geojson").write_text(collection(line((0, 10), (400, 10), highway="primary"), *farms, town), "utf-8")
    result, scenario = run("a.geojson", "--bbox", BBOX)
    assert scenario.labels[-1].text == "Market Harborough"
    assert not overprints(scenario)
    assert json.loads(result.out)["skipped"] == {"no_room": 21 - len(scenario.labels)}


@pytest.mark.parametrize("options", [(), ("--playable", "30")])
@pytest.mark.parametrize(("tag", "name"), [("", ""), (', "bridge:name": "Old Bridge"', "Old Bridge")])
def test_a_bridge_has_its_own_name_and_never_its_streets(run, options, tag, name):
    text = (FAULTS / "places/street-bridge.geojson").read_text("utf-8")
    Path("a.geojson").write_text(text.replace('"bridge": "yes"', f'"bridge": "yes"{tag}'), "utf-8")
    _result, scenario = run("a.geojson", *options)
    assert [each.name for each in scenario.terrain if each.type == "bridge"] == [name]
