import pytest

from jumpline.formats.reading import read_file, read_scenario
from jumpline.problems import InputError
from samples import BOARD, MILL, scenario


def errors(text):
    with pytest.raises(InputError) as raised:
        read_scenario(text, "a.yaml")
    return [(each.line, each.message) for each in raised.value.problems if each.severity == "error"]


def test_defaults():
    found = scenario("units: [{id: a, figures: '1,1 2,2'}, {id: b, at: [1, 1]}]")
    assert (found.board.scale, found.board.cell, found.board.ground) == (100, 10, "open")
    assert (found.wind.towards, found.wind.force) == (0, 0)
    assert [(unit.strength, unit.arrives) for unit in found.units] == [(2, 1), (1, 1)]


def test_a_declared_type_replaces_the_built_in_one_whole():
    river = scenario("terrain_types: {river: {cover: 2}}").types["river"]
    assert (river.difficulty, river.water, river.cover) == (1, None, 2)


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ("wind: {towards: 45, force: 2}", "Wind: {TOWARDS: 045, force: ii}"),
        ("wind: {towards: 45}", "wind: {towards: '45°'}"),
        ("rules: {capture_radius: 2.5}", "rules:\n  Capture radius: 2,5"),
        (
            "units: [{id: 'no', at: [1, 2]}, {id: '101', size: 3}]",
            "units: [{id: no, at: '1, 2'}, {id: 101, size: '3'}]",
        ),
        (
            "terrain: [{type: woods, outline: '0,0 9,0 9,9'}]",
            "terrain: [{type: Woods, outline: ' 0,0  9, 0 9,0 9,9 0,0'}]",
        ),
        (
            "terrain: [{type: woods, outline: '0,0 9,0 9,9'}]",
            "terrain: [{type: woods, outline: [[0, 0], [9, 0], [9, 9]]}]",
        ),
        ("wind: {force: 1}", "```yaml\n" + BOARD + "wind:\n\xa0\xa0force:\xa01\n```"),
        ("name: '12:30'", "name: 12:30\nunits:\nsides: []"),
        ("units: [{id: a, size: 2}, {id: b, size: 2}]", "units: [&a {id: a, size: 2}, {<<: *a, id: b}]"),
    ],
)
def test_a_file_as_people_type_it_reads_as_the_clean_one(clean, typed):
    assert scenario(typed) == scenario(clean)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-16-le", "cp1252"])
def test_encodings_and_windows_line_ends(tmp_path, encoding):
    text = MILL.replace("The mill bridge", "Río, año 1944")
    (tmp_path / "a.yaml").write_bytes(text.replace("\n", "\r\n").encode(encoding))
    assert read_file(tmp_path / "a.yaml").scenario == scenario(text)


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("name: a\nname: b", 3, "given twice"),
        ("sides:\n  - {id: a}\n  - {id: a}", 4, "already used on line 3"),
        ("sides:\n\t- {id: a}", 3, "tab"),
        ("terrain:\n  - type: woods\n    outline: 1,5,2 3,4 5,6", 4, "not a point"),
        ("terrain:\n  - {type: woods, outline: 1,5 3,4 5,9}", 3, "in quotes"),
        ("rules: {capture_radius: 2,5}", 2, "decimals with a point"),
        ("rules:\n  capture_radius: 1,200", 3, "could mean 1200 or 1.2"),
        ("rules: {capture_radius: .nan}", 2, "not a number"),
        ("rules: {penalties: [0, 0, -1, 2, 3]}", 2, "too small"),
        ("units:\n  - {id: a, at: [1, 1], secert: true}", 3, "Did you mean “secret”?"),
        ("units:\n  - {id: a, at: [1, 1], secret:true}", 3, "space is missing"),
        ("units:\n  - {id: a, kind: paratrops, size: 1}", 3, "Did you mean “paratroops”?"),
        ("units:\n  - {id: a}", 3, "needs a “size”"),
        ("units:\n  - {id: a, kind: paratroops, size: 41}", 3, "at most 40"),
        ("sides:\n  - {id: a, name: Foot, horse}", 3, "comma in quotes"),
        ("terrain:\n  - {type: wods, outline: '0,0 1,1 0,1'}", 3, "Did you mean “woods”?"),
        ("terrain:\n  - {type: road, path: '0,0 1,1'}", 3, "needs a “width”"),
        ("name: 'open\nsides: []", 2, "never closes"),
        ("name: Day 1: the drop", 2, "colon"),
        ("format: 4", 2, "format 4"),
        ("name: a\x07", 2, "control character"),
        ("x: " + "[" * 100_000, 2, "nested"),
        ("a0: &a0 [1, 1]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(25)), 19, "more than"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_fault_is_named_with_its_line(text, line, cause):
    assert any(found == line and cause in message for found, message in errors(BOARD + text)), errors(BOARD + text)


def test_all_errors_are_reported_at_once():
    text = "board: {width: -1}\nwind: {force: 7}\nterrain:\n  - {type: lava, outline: '0,0'}\n"
    assert [line for line, _message in errors(text)] == [1, 1, 2, 4, 4]


def test_a_tag_runs_no_code():
    assert scenario("name: !!python/name:os.system hello").name == "hello"
