"""The manual is held to the product."""

import doctest
import re
import shutil

import jsonschema
import pytest
import yaml

import jumpline
from jumpline.assets import shipped
from jumpline.cli.commands import COMMANDS
from jumpline.formats.json_schema import json_schema
from samples import EVERYTHING, scenario

DOCS = shipped("docs")
SCHEMA = yaml.safe_load(json_schema())


def page(name):
    return (DOCS / name).read_text("utf-8")


def test_the_python_examples_run(tmp_path, monkeypatch):
    shutil.copytree(shipped("scenarios"), tmp_path / "scenarios")
    monkeypatch.chdir(tmp_path)
    failed, tried = doctest.testfile(str(DOCS / "python.md"), module_relative=False, encoding="utf-8")
    assert (failed, tried > 10) == (0, True)
    assert all(f"`{name}" in page("python.md") and getattr(jumpline, name) for name in jumpline.__all__)


def test_the_published_schema_is_the_readers_own():
    assert page("jumpline.schema.json") == json_schema(), "python -m jumpline.formats.json_schema remakes it"


@pytest.mark.parametrize("path", [EVERYTHING, *sorted(shipped("scenarios").glob("*.yaml"))], ids=lambda path: path.name)
def test_the_schema_accepts_what_jumpline_saves(path):
    assert list(jsonschema.Draft7Validator(SCHEMA).iter_errors(yaml.safe_load(path.read_text("utf-8")))) == []


@pytest.mark.parametrize("text", ["wind: {force: 4}", "units: [{size: 3}]", "rules: {penalties: [1, 2]}", "turns: 0"])
def test_the_schema_and_the_reader_refuse_alike(text):
    assert not jsonschema.Draft7Validator(SCHEMA).is_valid(yaml.safe_load("board: {width: 9, height: 9}\n" + text))
    with pytest.raises(jumpline.InputError):
        scenario(text)


def test_every_key_and_command_is_in_the_manual():
    keys = {
        key
        for found in re.finditer(r'"(\w+)": \{', json_schema())
        if (key := found[1]) not in ("properties", "items", "additionalProperties")
    }
    assert [key for key in keys if not re.search(f"`{key}`| {key}: ", page("file-format.md"))] == []
    assert [name for name in COMMANDS if f"`{name} " not in page("command-line.md")] == []


def test_every_link_leads_somewhere():
    for path in [*DOCS.glob("*.md"), DOCS.parent / "README.md"]:
        without_code = re.sub(r"`[^`\n]*`", "", path.read_text("utf-8"))
        for link in re.findall(r"\]\((?!https?:)([^)#]+)", without_code):
            assert (path.parent / link).exists(), (path.name, link)
        for name, anchor in re.findall(r"\]\(([\w/-]+\.md)#([\w-]+)", path.read_text("utf-8")):
            headings = re.findall(r"(?m)^#+ (.*)", (path.parent / name).read_text("utf-8"))
            assert anchor in [re.sub(r"[^\w-]", "", each.lower().replace(" ", "-")) for each in headings], (
                path,
                anchor,
            )


def test_the_worked_jump_is_what_jumpline_says(cli):
    rows = re.findall(r"`(\d \d \d)`.*\| (.*) \|$", page("worked-jump.md"), re.M)
    dice = " ".join([roll.replace(" ", ",") for roll, _place in rows] + ["1,1,2"] * 7)
    said = cli("jump", shipped("scenarios", "la-fiere.yaml"), "--unit", "able", "--dice", dice).out
    assert [place in said for _roll, place in rows] == [True] * 3
