"""Every kind of thing is whole: a new one fails here until it has all that it needs."""

import json
from dataclasses import fields, replace

import pytest

from drawing_samples import texts
from jumpline.drawing.key import KEY_PARTS, NOT_IN_KEY, key_entries, possible_entries
from jumpline.drawing.lettering.requests import NAMERS, NOT_NAMED
from jumpline.drawing.marks import bounds_of
from jumpline.drawing.pieces import DRAWERS, piece_marks
from jumpline.drawing.whole_map import map_layers
from jumpline.editing import edits, picking
from jumpline.formats.own_geojson.exporting import geojson_bytes
from jumpline.formats.own_geojson.features import EXPORTED, NOT_EXPORTED
from jumpline.formats.reading import read_file
from jumpline.formats.schema import RECORDS
from jumpline.model import entities
from jumpline.model.board import Board
from jumpline.model.content import Content
from jumpline.model.entities import KINDS, Entity, Label, Layer, Section, Side, Unit
from jumpline.model.map_options import MapOptions
from jumpline.model.sizes import Sizes
from jumpline.model.transform import Transform
from jumpline.model.view import View
from jumpline.session.session import Session
from jumpline.ui.inspector.kinds import INSPECTIONS
from samples import EVERYTHING

SAMPLES = [thing for path in sorted(EVERYTHING.parent.glob("*.yaml")) for thing in read_file(path).scenario.entities()]
EMPTY = View(board=Board(width=180, height=120), terrain_types=read_file(EVERYTHING).scenario.terrain_types)
every_kind = pytest.mark.parametrize("kind", KINDS, ids=lambda kind: kind.__name__)
ON_THE_MAP = [thing for thing in SAMPLES if not thing.footprint_on(Sizes.of(EMPTY.board)).is_empty]


def test_every_kind_is_listed():
    def leaves(kind):
        return {leaf for each in kind.__subclasses__() for leaf in leaves(each)} or {kind}

    assert leaves(Entity) == set(KINDS)
    assert all(kind.__name__ in entities.__all__ for kind in KINDS)


@every_kind
def test_it_is_registered_for_the_file_the_drawing_and_the_inspector(kind):
    assert kind.list_name in {each.name for each in fields(Content)}
    assert set(RECORDS[kind].values) == {each.name for each in fields(kind)} - {"uid", "enlarged"} - (
        {"name"} if kind in (Label, Section) else set()
    )
    assert (kind in DRAWERS) == (kind.layer is not Layer.OFF_MAP)
    assert kind in INSPECTIONS
    samples = SAMPLES if kind.layer is Layer.OFF_MAP else ON_THE_MAP
    assert any(type(thing) is kind for thing in samples), "it needs a footprint, and a sample in tests/released"


@pytest.mark.parametrize("thing", ON_THE_MAP, ids=lambda thing: type(thing).__name__)
def test_it_is_drawn_picked_moved_turned_and_resized(thing):
    thing = replace(thing, drop=None) if getattr(thing, "drop", None) else thing  # its method is not in this scenario
    view, sizes = edits.add(EMPTY, thing), Sizes.of(EMPTY.board)
    footprint = thing.footprint_on(sizes)
    inside, middle = footprint.representative_point(), footprint.centroid
    assert bounds_of(piece_marks(view, thing)).contains(inside.x, inside.y)
    assert picking.pick(view, (inside.x, inside.y), 0.1).thing is thing
    moved = thing.moved((5, -3)).footprint_on(sizes).centroid
    assert (moved.x, moved.y) == pytest.approx((middle.x + 5, middle.y - 3))
    turned = thing.transformed(Transform(turn=180)).footprint_on(sizes).centroid
    assert (turned.x, turned.y) == pytest.approx((-middle.x, -middle.y), abs=0.01)
    assert thing.transformed(Transform(scale=(2, 2))).footprint_on(sizes).centroid.x > middle.x
    handles = thing.handles(sizes, 0.1)
    assert thing.with_polylines(handles.polylines) == thing
    if handles.polylines:
        assert (
            thing.with_polylines([each.moved((1, 0)) for each in handles.polylines]).polylines
            == thing.moved((1, 0)).polylines
        )
    assert (thing.turned_to(123.0) != thing) == (handles.turn is not None)


def alone_on_a_map(kind):
    """A view with one sample of the kind, called Zanzibar, in the middle of the board."""
    thing = next(each for each in (*ON_THE_MAP, *SAMPLES) if type(each) is kind and not getattr(each, "jump", None))
    footprint = thing.footprint_on(Sizes.of(EMPTY.board))
    if not footprint.is_empty:
        thing = thing.moved((90 - footprint.centroid.x, 60 - footprint.centroid.y))
    usual = {each.name: each.default for each in fields(kind) if each.name in ("secret", "show_name", "name_at")}
    return EMPTY.with_list(kind.list_name, [replace(thing, name="Zanzibar", **usual)])


def is_excused(kind, table, excuses):
    assert (kind in table) != bool(excuses.get(kind)), "it needs a row in the table, or a reason in the one below it"
    return kind in excuses


def words_on(view, layer):
    layers, _sheet = map_layers(view, 100, MapOptions())
    return [text.text for text in texts(layers.get(layer, ()))]


@every_kind
@pytest.mark.usefixtures("qapp")
def test_its_name_is_on_the_map(kind):
    names = words_on(alone_on_a_map(kind), "names")
    if is_excused(kind, NAMERS, NOT_NAMED):
        assert not names
    else:
        assert "Zanzibar" in " ".join(names)


@every_kind
@pytest.mark.usefixtures("qapp")
def test_it_has_an_entry_in_the_key(kind):
    view = alone_on_a_map(kind)
    if kind is Side:  # which is listed once it has something on the map
        view = replace(view, units=(Unit(id="a", side=view.sides[0].id, at=(9, 9)),))
    ground = EMPTY.types[EMPTY.board.ground].title
    entries = [entry for entry in possible_entries(view) if entry.title != ground]
    if is_excused(kind, KEY_PARTS, NOT_IN_KEY):
        assert not entries
    else:
        assert entries
        assert all(not bounds_of(entry.sample).isEmpty() for entry in entries)
        assert {entry.title for entry in key_entries(view)} <= set(words_on(view, "key"))


@every_kind
def test_it_is_a_feature_in_geojson_and_comes_back(kind, cli, tmp_path):
    view = alone_on_a_map(kind)
    features = json.loads(geojson_bytes(view))["features"]
    if is_excused(kind, EXPORTED, NOT_EXPORTED):
        assert not features
        return
    (feature,) = features
    assert (feature["properties"]["jumpline"], feature["properties"]["name"]) == (EXPORTED[kind].name, "Zanzibar")
    (tmp_path / "map.geojson").write_bytes(geojson_bytes(view))
    assert cli("import", "map.geojson", "-o", "back.yaml").status == 0
    (back,), (thing,) = read_file(tmp_path / "back.yaml").scenario.all_of(kind), view.all_of(kind)
    assert EXPORTED[kind].geometry(back).hausdorff_distance(EXPORTED[kind].geometry(thing)) < 0.02


def test_each_shows_in_the_list_and_the_inspector(app):
    app.open("board: {width: 9, height: 9}")
    app.document.load(Session(replace(read_file(EVERYTHING).scenario, game=None)))
    app.tab("List", app.window.map_tab.lists.tabBar())
    rows = app.window.map_tab.contents.rows
    for thing in app.document.view.entities():
        app.document.select([thing.uid])
        assert thing in rows
        assert not INSPECTIONS[type(thing)].icon(app.document.view, thing).isNull()
        assert app.window.map_tab.inspector.form.field("Text" if isinstance(thing, Label) else "Name")
