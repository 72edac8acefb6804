"""`fit`, as a command and in Python."""

from dataclasses import replace
from pathlib import Path

import pytest

import jumpline
from fitting_samples import ENOUGH, FARM, NO_BARN, PLAYED_FARM
from jumpline.formats.reading import read_file


@pytest.fixture
def fit(cli):
    def run(*flags, scenario=FARM, box=ENOUGH):
        Path("farm.yaml").write_text(scenario, "utf-8")
        Path("box.yaml").write_text(box, "utf-8")
        return cli("fit", "farm.yaml", "--collection", "box.yaml", *flags)

    return run


def test_the_copy_has_the_owners_pieces_and_all_else_as_it_was(fit, cli):
    answer = fit("-o", "copy.yaml", "--json").json
    assert (answer["output"], answer["can_build"], answer["missing"]) == ("copy.yaml", True, [])
    assert answer["used"] == {"wood": 1, "cottage": 1, "bog": 1}
    barn = {"shape": 2, "name": "Barn", "type": "building", "outcome": "built", "pieces": {"cottage": 1}}
    assert answer["shapes"][1] == barn
    original, copy = (read_file(Path(name)).scenario for name in ("farm.yaml", "copy.yaml"))
    assert {shape.piece for shape in copy.terrain} == set(answer["used"])
    assert replace(copy, terrain=original.terrain, terrain_types=()) == original
    assert "# Drawn for the club's open day." in Path("copy.yaml").read_text("utf-8")
    assert Path("farm.yaml").read_text("utf-8") == FARM
    assert cli("check", "copy.yaml").status == 0


def test_with_no_output_it_only_answers_and_says_no_first(fit):
    result = fit(box=NO_BARN)
    assert result.status == 0
    assert result.out.startswith("No: you are short of pieces for 1 shape of 3.\n\nWhat is short\n")
    assert "Felt wood: 1 of 3" in result.out
    assert "\nMarch times\n" in result.out
    assert sorted(each.name for each in Path().iterdir()) == ["box.yaml", "farm.yaml"]


def test_shapes_with_no_name_of_their_own_are_told_apart_by_their_squares(fit):
    huts = "".join(f'  - {{type: building, outline: "{x},1 {x + 3},1 {x + 3},4 {x},4"}}\n' for x in (21, 31))
    said = fit(scenario=FARM.replace("terrain:\n", "terrain:\n" + huts)).out
    assert all(f"\n  {row} → " in said for row in ("Building · E1", "Building · G1", "Barn"))


def test_a_script_gets_the_same_answer_with_the_copy(fit):
    answer = fit("--json", box=NO_BARN).json
    assert [(each["type"], each["shapes"]) for each in answer["missing"]] == [("building", [2])]
    found = jumpline.fit(jumpline.load("farm.yaml"), "box.yaml")
    with pytest.warns(UserWarning, match="The old file is kept"):
        jumpline.save(found.pop("scenario"), "farm.yaml")
    assert {"output": None, **found} == answer
    assert "piece: wood" in Path("farm.yaml").read_text("utf-8")
    assert Path("farm.yaml.bak").read_text("utf-8") == FARM


@pytest.mark.parametrize("name", ["farm.yaml", "./box.yaml"])
def test_the_copy_replaces_neither_input(fit, name):
    result = fit("-o", name)
    assert (result.status, "The copy must not replace" in result.err) == (2, True)
    assert (Path("farm.yaml").read_text("utf-8"), Path("box.yaml").read_text("utf-8")) == (FARM, ENOUGH)


def test_a_sides_answer_and_copy_hold_no_secret_and_no_game(fit):
    result = fit("--side", "blue", "-o", "copy.yaml", "--json", scenario=PLAYED_FARM)
    assert "warning: The copy has no game" in result.err
    assert read_file(Path("copy.yaml")).scenario.game is None
    copy = Path("copy.yaml").read_text("utf-8")
    assert "view_of: blue" in copy
    for secret in ("bog", "marsh", "picket", "Ambush", "Grange", "open day"):
        assert secret not in result.out + result.err + copy


def test_a_bad_collection_is_named_with_its_line(fit):
    result = fit("-o", "copy.yaml", box="pieces:\n  - {id: wood, type: woods}\n")
    assert (result.status, result.err.startswith("box.yaml:2: error:")) == (1, True)
    assert not Path("copy.yaml").exists()


def test_the_starter_serves_when_no_collection_is_given(cli):
    Path("farm.yaml").write_text(FARM.partition("  - {type: marsh")[0], "utf-8")
    assert cli("--lang", "es", "fit", "farm.yaml").out.startswith("Sí, puedes montar este mapa.")
