"""Each key says since which format it exists, and a save states the lowest format that holds its keys."""

import re
from dataclasses import dataclass

import pytest
import yaml

from jumpline.assets import shipped
from jumpline.formats.json_schema import json_schema
from jumpline.formats.nodes import parse
from jumpline.formats.reading import read_scenario
from jumpline.formats.records import ById, Record, Since
from jumpline.formats.scenario_schema import SCENARIO
from jumpline.formats.values import TEXT, ListOf, Number, Report, Word
from jumpline.formats.writing import scenario_text
from jumpline.model.scenario import FORMAT
from samples import BOARD, EVERYTHING
from schema_keys import keys_of

RELEASED = {
    int(path.stem.rpartition("-")[2]): set(path.read_text("utf-8").split())
    for path in EVERYTHING.parent.glob("keys-format-*.txt")
}
SINCE = dict(keys_of(SCENARIO))


@pytest.mark.parametrize("number", sorted(RELEASED))
def test_a_released_format_has_just_the_keys_that_it_was_released_with(number):
    assert {key for key, since in SINCE.items() if since <= number} == RELEASED[number]


def test_the_newest_key_is_of_the_newest_format_that_is_read():
    assert max(SINCE.values()) == FORMAT


def test_the_manual_marks_each_key_that_is_newer_than_its_record():
    marks = re.findall(r"`(\w+)`([²³])", shipped("docs", "file-format.md").read_text("utf-8"))
    newer = set()
    for path, since in SINCE.items():
        record, _dot, key = path.rpartition(".")
        if "=" not in key and since > SINCE.get(record, 1):
            newer.add((key, since))
    assert {(key, int(mark.translate(str.maketrans("²³", "23")))) for key, mark in marks} == newer


def test_the_json_schema_says_since_when():
    top = yaml.safe_load(json_schema())["properties"]
    board = top["board"]["properties"]
    assert (board["grid"]["description"], "description" in board["width"]) == ("Since format 2.", False)
    first, later = top["terrain_types"]["additionalProperties"]["properties"]["look"]["anyOf"]
    assert ("woods" in first["enum"], "pond" in later["enum"], later["description"]) == (True, True, "Since format 2.")


@pytest.mark.parametrize(
    ("text", "lowest"),
    [
        ("units: [{id: a, size: 1, cargo: false}]\npack: {name_reader: true}\ngame: {turn: 2}", 1),
        ("terrain_types: {bog: {look: marsh}}", 1),
        ("terrain_types: {bog: {look: pond}}", 2),
        ("pack: {style: line}", 2),
        ("symbols: [{kind: tree, at: [1, 1]}]", 2),
        ("objectives: [{id: a, at: [1, 1]}, {id: b, at: [1, 1], show_name: false}]", 2),
        ("units: [{id: a, size: 2}]\ngame: {units: [{id: a, men: [2, 1]}]}", 2),
        ("game: {step: moves}", 3),
    ],
)
def test_the_lowest_format_of_a_scenario(text, lowest):
    source = read_scenario(BOARD + text)
    assert read_scenario(scenario_text(source.scenario, source)[0]).scenario.format == lowest


@dataclass(frozen=True)
class Tree:
    id: str = ""
    kind: str = "oak"
    height: float = 0


@dataclass(frozen=True)
class Wood:
    trees: tuple = ()
    named: tuple = ()


TREE = Record(Tree, {"id": TEXT, "kind": Word.of("oak", "ash", "elm", since={"elm": 4}), "height": Since(3, Number())})
WOOD = Record(Wood, {"trees": ListOf(TREE), "named": Since(2, ById(TREE))})


@pytest.mark.parametrize(
    ("wood", "lowest"),
    [
        (Wood(trees=(Tree(kind="ash"),)), 1),
        (Wood(named=(Tree("a"),)), 2),
        (Wood(trees=(Tree(), Tree(height=9))), 3),
        (Wood(named=(Tree("a", height=9),)), 3),
        (Wood(trees=(Tree(height=9), Tree(kind="elm"))), 4),
    ],
)
def test_a_later_key_or_word_counts_however_deep_it_lies(wood, lowest):
    assert WOOD.lowest_format([Wood(), wood]) == lowest


def test_a_later_key_that_is_always_written_counts_at_its_default():
    assert Record(Tree, {"height": Since(3, Number())}, pinned=("height",)).lowest_format([Tree()]) == 3


@pytest.mark.parametrize("text", ["height: tall", "heigth: 9"])
@pytest.mark.parametrize(("stated", "severity"), [(2, "warning"), (3, "error")])
def test_only_an_older_file_may_have_its_own_key_like_a_later_one(text, stated, severity):
    report = Report(format=stated)
    TREE.read(parse(text), report)
    assert [each.severity for each in report.problems] == [severity]


def records_in(value):
    if isinstance(value, Record):
        yield value
        for each in value.values.values():
            yield from records_in(each)
    elif inner := getattr(value, "each", None):
        yield from records_in(inner)


def test_every_default_can_be_written():
    """A key that goes back to its default stays in the file, so the file must still read."""
    for record in records_in(SCENARIO):
        for key, default in record.defaults.items():
            if isinstance(default, int | float):
                record.values[key].check(default)
