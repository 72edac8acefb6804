"""A file saved by a release opens, whole, in every later one."""

import pytest
import yaml

from jumpline.formats.reading import read_file
from jumpline.formats.writing import scenario_text
from samples import EVERYTHING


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
    saved["wind"]["force"] = 3
    assert_within(saved, yaml.safe_load(scenario_text(source.scenario)[0]))
    assert [each.message for each in source.warnings if "a_key_of_my_own" not in each.message] == []
