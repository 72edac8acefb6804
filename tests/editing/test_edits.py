import pytest

from jumpline.checks.scenario_checks import broken_references
from jumpline.editing import edits
from jumpline.model.entities import Objective, Side, Unit
from jumpline.problems import InputError
from jumpline.session.side_edits import carried_back
from jumpline.session.views import view_as
from samples import MILL, scenario


def test_removing_or_renaming_anything_leaves_no_broken_reference():
    mill = scenario(MILL)
    for thing in mill.entities():
        assert not list(broken_references(edits.remove(mill, {thing.uid})))
        if hasattr(thing, "id"):
            assert not list(broken_references(edits.rename(mill, thing, "other")))


def test_pasting_into_another_scenario_brings_its_types_and_drops_what_is_not_there():
    mill = scenario(MILL)
    part = edits.copied(mill, {mill.terrain[1].uid, mill.find(Unit, "picket").uid})
    pasted, uids = edits.paste(scenario("sides: [{id: red}]"), part, (0, 0))
    assert len(uids) == 2
    assert pasted.types["secret-mines"].difficulty == 0
    assert (pasted.units[0].side, pasted.units[0].zone) == ("red", None)


def test_a_sides_edit_keeps_hidden_things_and_hidden_references():
    mill = scenario(MILL)
    view = view_as(mill, "blue")
    edited = edits.update(edits.remove(view, {view.terrain[0].uid}), view.divisions[0].uid, name="Relief")
    merged = carried_back(mill, view, edits.add(edited, Objective(id="secret-cache", at=(1, 1))))
    assert [shape.type for shape in merged.terrain] == ["secret-mines", "river", "bridge"]
    assert (merged.divisions[0].name, merged.divisions[0].objective) == ("Relief", "secret-cache")
    assert [each.id for each in merged.objectives] == ["mill", "secret-cache", "secret-cache-2"]
    assert (merged.units, merged.notes, merged.view_of) == (mill.units, mill.notes, None)


@pytest.mark.parametrize(("kind", "id"), [(Unit, "picket"), (Side, "red")])
def test_a_side_cannot_remove_the_enemy(kind, id):
    mill = scenario(MILL)
    view = view_as(mill, "blue")
    with pytest.raises(InputError, match="umpire"):
        carried_back(mill, view, edits.remove(view, {view.find(kind, id).uid}))
