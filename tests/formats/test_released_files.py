"""A file saved by a release opens, whole, in every later one."""

from dataclasses import replace

import pytest
import yaml

from jumpline.editing import edits
from jumpline.formats.reading import read_file, read_scenario
from jumpline.formats.scenario_schema import SCENARIO
from jumpline.formats.writing import scenario_text
from jumpline.model.scenario import FORMAT
from samples import BOARD, EVERYTHING
from schema_keys import keys_of


def assert_within(old, new, where=""):
    if isinstance(old, dict):
        for key in old:
            assert_within(old[key], new[key], f"{where}.{key}")
    elif isinstance(old, list):
        for pair in zip(old, new, strict=True):
            assert_within(*pair, where)
    else:
        assert str(old).strip() == str(new).strip(), where


@pytest.mark.parametrize("path", sorted(EVERYTHING.parent.glob("*.yaml")), ids=lambda path: path.name)
def test_every_value_reaches_the_model(path):
    source, saved = read_file(path), yaml.safe_load(path.read_text("utf-8"))
    del saved["a_key_of_my_own"]
    saved["wind"]["force"] = {"III": 3}.get(saved["wind"]["force"], saved["wind"]["force"])
    as_written = replace(source.scenario, game=source.written_game)
    assert_within(saved, yaml.safe_load(scenario_text(as_written)[0]))
    assert [each.message for each in source.warnings if "a_key_of_my_own" not in each.message] == []
    # Once a game is converted, its step stands for these keys. All the others are as they were.
    earlier = ("stage", "phase", "side", "to_act", "enemy_on_table")
    game = {key: value for key, value in saved.get("game", {}).items() if key not in earlier}
    assert_within(game, yaml.safe_load(scenario_text(source.scenario)[0]).get("game"))


def test_the_sample_of_the_newest_format_holds_every_key_that_it_adds():
    def keys_in(data, path=""):
        if isinstance(data, dict):
            for key, value in data.items():
                yield (inner := f"{path}.{key}".lstrip("."))
                yield from keys_in(value, inner)
        elif isinstance(data, list):
            for each in data:
                yield from keys_in(each, path)

    sample = yaml.safe_load(EVERYTHING.with_name(f"format-{FORMAT}.yaml").read_text("utf-8"))
    sample["terrain_types"] = list(sample["terrain_types"].values())  # its keys are ids
    newest = {key for key, since in keys_of(SCENARIO) if since == FORMAT and "=" not in key}
    assert newest - set(keys_in(sample)) == set()


@pytest.mark.parametrize("own", ["starts: north gate", "start: 3", "starts: [1, 2]"])
def test_an_authors_own_key_may_match_or_resemble_a_newer_one(own):
    source = read_scenario(f"{BOARD}units: [{{id: a, size: 1, {own}}}]\ngame: {{objectives: both, objective: one}}\n")
    assert [each.severity for each in source.warnings] == ["warning"] * 3
    text, kept = scenario_text(edits.update(source.scenario, source.scenario.units[0].uid, size=2), source)
    assert (kept, own in text, "objectives: both" in text, "format: 2" in text) == (True, True, True, False)


def test_a_save_states_the_lowest_format_that_holds_the_scenario():
    source = read_scenario(BOARD + "units: [{id: a, size: 1, starts: air}]\n")
    newer = read_scenario(scenario_text(source.scenario, source)[0])
    assert newer.scenario.format == 2
    plain = edits.update(newer.scenario, newer.scenario.units[0].uid, starts=None)
    assert "format: 1" in scenario_text(plain, newer)[0]
