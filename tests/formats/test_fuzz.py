"""Whatever a file holds, a reader gives a result or a message: never a traceback."""

import json
from contextlib import suppress
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from jumpline.checks.scenario_checks import find_problems
from jumpline.formats.forces.columns import read_table
from jumpline.formats.forces.reading import read_units
from jumpline.formats.reading import read_file, read_scenario
from jumpline.formats.writing import scenario_text, with_types_declared
from jumpline.problems import InputError
from jumpline.session.views import view_as
from samples import EVERYTHING

SCRAPS = [
    *"[]{}:,-#&*!|>'\"\t\n ?%@0",
    "- ",
    ": ",
    "<<: ",
    "&a ",
    "*a",
    "null",
    "1e999",
    "-1",
    ".nan",
    "0,0",
    "[[",
    "é",
    "\u2028",
    "---\n",
]


def mangled(text, scraps):
    @st.composite
    def mangle(draw):
        changed = text
        for _change in range(draw(st.integers(1, 3))):
            at = draw(st.randoms(use_true_random=False)).randrange(len(changed) + 1)
            changed = changed[:at] + draw(st.sampled_from(["", *scraps])) + changed[at + draw(st.integers(0, 12)) :]
        return changed

    return mangle()


@settings(max_examples=250)
@given(mangled(EVERYTHING.read_text("utf-8"), SCRAPS))
def test_a_mangled_scenario_is_refused_or_can_be_checked_and_saved(text):
    try:
        source = read_scenario(text, "a.yaml")
    except InputError as error:
        assert all(problem.line and problem.message for problem in error.problems)
        return
    find_problems(view_as(source.scenario, None))
    again = read_scenario(scenario_text(source.scenario, source)[0]).scenario
    assert again.units == source.scenario.units
    assert again.types_in_use == with_types_declared(source.scenario).types_in_use


@given(st.binary(max_size=200))
def test_any_bytes_give_a_message(tmp_path, data):
    (tmp_path / "a.yaml").write_bytes(data)
    with suppress(InputError):
        assert read_file(tmp_path / "a.yaml").scenario.board


RING = [[-1.36, 49.4], [-1.358, 49.4], [-1.358, 49.402], [-1.36, 49.4]]
MAP = json.dumps(
    {
        "type": "FeatureCollection",
        "features": [
            {
                "type": "Feature",
                "properties": {"natural": "wood"},
                "geometry": {"type": "MultiPolygon", "coordinates": [[RING]]},
            },
            {
                "type": "Feature",
                "properties": {"highway": "track", "width": "3"},
                "geometry": {"type": "LineString", "coordinates": RING[:3]},
            },
        ],
    }
)
ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.floats() | st.integers() | st.sampled_from(["", "Polygon", "wood"]),
    st.lists,
    max_leaves=6,
)


def swapped(data, value):
    """One part of a JSON value, at any depth, replaced by anything."""
    if not isinstance(value, dict | list) or not value or data.draw(st.integers(0, 5)) == 0:
        return data.draw(ANY_JSON)
    key = data.draw(st.sampled_from(list(value) if isinstance(value, dict) else range(len(value))))
    value[key] = swapped(data, value[key])
    return value


@settings(max_examples=150)
@given(st.data())
def test_mangled_geojson_is_refused_or_gives_a_scenario_that_opens(cli, data):
    text = data.draw(mangled(MAP, SCRAPS)) if data.draw(st.booleans()) else json.dumps(swapped(data, json.loads(MAP)))
    Path("a.geojson").write_text(text, "utf-8")
    result = cli("import", "a.geojson", "-o", "a.yaml")
    assert read_file(Path("a.yaml")).scenario.terrain if result.status == 0 else result.err


@settings(max_examples=250)
@given(
    mangled(
        'Name;Side;Kind;Men;x;y\n"Able; 1st";Blue;paratroops;10;;\nPicket;Red;infantry;3;12,5;40\n',
        [*SCRAPS, ";", "\0", "\r"],
    )
)
def test_a_mangled_table_is_refused_or_read(text):
    with suppress(InputError):
        table = read_table(text)
        assert read_units(table, table.guesses)
