"""Whatever a file holds, a reader gives a result or a message: never a traceback."""

from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st

from jumpline.checks.scenario_checks import find_problems
from jumpline.formats.reading import read_file, read_scenario
from jumpline.formats.writing import scenario_text, with_types_declared
from jumpline.problems import InputError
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
    find_problems(source.scenario)
    again = read_scenario(scenario_text(source.scenario, source)[0]).scenario
    assert again.units == source.scenario.units
    assert again.types_in_use == with_types_declared(source.scenario).types_in_use


@given(st.binary(max_size=200))
def test_any_bytes_give_a_message(tmp_path, data):
    (tmp_path / "a.yaml").write_bytes(data)
    with suppress(InputError):
        assert read_file(tmp_path / "a.yaml").scenario.board
