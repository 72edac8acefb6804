import json

import numpy as np
import pytest

from games import reopened, session_of
from jumpline.checks.scenario_checks import broken_references
from jumpline.editing import edits
from jumpline.editing.taking.copying import copy_things
from jumpline.editing.taking.take import take
from jumpline.formats.own_geojson.exporting import geojson_bytes
from jumpline.formats.reading import read_file
from jumpline.model.entities import Objective, Side, Unit
from jumpline.model.ground import Ground, terrain_of
from jumpline.problems import InputError
from jumpline.session.edit_commands import Paste
from jumpline.session.session import Session
from jumpline.session.side_edits import merge_edit
from jumpline.session.views import view_as
from samples import BOARD, FAULTS, MILL, grown, scenario, view


def test_removing_or_renaming_anything_leaves_no_broken_reference():
    mill = scenario(MILL)
    for thing in mill.entities():
        assert not list(broken_references(edits.remove(mill, {thing.uid})))
        if hasattr(thing, "id"):
            assert not list(broken_references(edits.rename(mill, thing, "other")))


def test_pasting_into_another_scenario_brings_its_types_and_drops_what_is_not_there():
    mill = scenario(MILL)
    part = copy_things(mill, {mill.terrain[1].uid, mill.find(Unit, "picket").uid})
    pasted = take(view("sides: [{id: red, name: Garrison}]"), part).view
    assert (len(pasted.terrain), len(pasted.units)) == (1, 1)
    assert pasted.types["secret-mines"].difficulty == 0
    assert (pasted.units[0].side, pasted.units[0].zone) == ("red", None)


def test_a_sides_edit_keeps_hidden_things_and_hidden_references():
    mill = scenario(MILL)
    view = view_as(mill, "blue")
    edited = edits.update(edits.remove(view, {view.terrain[0].uid}), view.divisions[0].uid, name="Relief")
    merged = merge_edit(mill, view, edits.add(edited, Objective(id="secret-cache", at=(1, 1))))
    assert [shape.type for shape in merged.terrain] == ["secret-mines", "river", "bridge"]
    assert (merged.divisions[0].name, merged.divisions[0].objective) == ("Relief", "secret-cache")
    assert [each.id for each in merged.objectives] == ["mill", "secret-cache", "secret-cache-2"]
    assert (merged.units, merged.notes, merged.view_of) == (mill.units, mill.notes, None)


@pytest.mark.parametrize(("kind", "id"), [(Unit, "picket"), (Side, "red")])
def test_a_side_cannot_remove_the_enemy(kind, id):
    mill = scenario(MILL)
    view = view_as(mill, "blue")
    with pytest.raises(InputError, match="umpire"):
        merge_edit(mill, view, edits.remove(view, {view.find(kind, id).uid}))


def clipboard_of(whole):
    return reopened(copy_things(whole, {thing.uid for thing in whole.terrain}))


def test_pasted_terrain_keeps_its_ratings_and_leaves_the_others_theirs():
    into, part = Session.open(FAULTS / "paste-into.yaml"), clipboard_of(read_file(FAULTS / "paste-from.yaml").scenario)
    for _time in range(2):
        into.apply(Paste(part))
    assert terrain_of(into.view).ground_at((20, 20)) == Ground.DEEP_WATER
    assert [(kind.title, kind.water) for kind in into.view.terrain_types] == [("Damp meadow", None), ("Bog", "deep")]


def test_a_built_in_type_with_other_ratings_comes_as_a_type_of_its_own():
    part = clipboard_of(scenario("terrain: [{type: woods, outline: '0,0 9,0 9,9'}]"))
    pasted = take(view("terrain_types: {woods: {difficulty: 5}}"), part).view
    kind = pasted.types[pasted.terrain[0].type]
    assert (kind.title, kind.difficulty, kind.look, pasted.types["woods"].difficulty) == (
        "Woods (pasted)",
        2,
        "woods",
        5,
    )
    assert take(view(BOARD), part).view.terrain[0].type == "woods"


def test_a_sides_paste_does_not_take_on_a_hidden_types_ratings():
    session = session_of(MILL, "blue")
    mine = scenario(
        "terrain_types: {secret-mines: {difficulty: 4}}\nterrain: [{type: secret-mines, outline: '0,0 9,0 9,9'}]"
    )
    session.apply(Paste(clipboard_of(mine)))
    assert session.view.types[session.view.terrain[-1].type].difficulty == 4
    assert session.scenario.types["secret-mines"].difficulty == 0


@pytest.mark.parametrize("origin", ["[2, 48, 0]", "[179.9995, -70, 130]"])
@pytest.mark.parametrize("edges", [(0, 200, 0, 0), (300, 0, 0, 2000), (0, -50, -20, 0)])
def test_a_resized_board_stays_where_it_is_on_the_earth(origin, edges):
    def corners(session):
        return np.array(json.loads(geojson_bytes(session.view))["features"][0]["geometry"]["coordinates"])

    session = session_of((FAULTS / "grow-board.yaml").read_text().replace("[2, 48, 0]", origin))
    before = corners(session)
    session.apply(grown(session.view.board, *edges))
    assert np.abs(corners(session) - before).max() < 1e-7  # a centimetre
