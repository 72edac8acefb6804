"""`uses`: what it means when left out, how it is saved, and how it follows the units."""

from dataclasses import replace

import pytest

from jumpline.checks.scenario_checks import find_problems
from jumpline.formats.reading import read_scenario
from jumpline.formats.writing import scenario_text
from jumpline.model.entities import JumpLine, Unit
from jumpline.model.pack_sections import sections_of
from jumpline.problems import InputError
from jumpline.session.edit_commands import Add, SetProperty
from jumpline.session.session import Session
from jumpline.sheets.pack.contents import Edition, pack_blocks
from reading_sheets import sentences_in
from samples import BOARD, scenario, view

SIDES = "sides: [{id: blue}, {id: red}]\n"
SQUAD = "{id: able, side: blue, kind: paratroops, size: 3, jump: {start: [20, 80], heading: 90}}"
BATTALION = "{id: line, side: red, at: [105, 55], mp: 6}"
PICKET = "{id: picket, side: red, at: [105, 55]}"


@pytest.mark.parametrize(
    ("text", "side", "jumps", "marches"),
    [
        ("", None, True, True),
        (f"units: [{PICKET}]", None, False, False),
        (f"wind: {{force: 1}}\nunits: [{PICKET}]", None, True, False),
        (f"units: [{BATTALION}]", None, False, True),
        (f"units: [{SQUAD}, {PICKET}]", "red", True, False),
        (f"units: [{SQUAD[:-1]}, secret: true}}, {PICKET}]", "red", False, False),
        (f"uses: [jumps]\nunits: [{SQUAD[:-1]}, secret: true}}, {PICKET}]", "red", True, False),
        (f"uses: []\nunits: [{SQUAD}, {BATTALION}]", "blue", False, False),
    ],
)
def test_a_view_uses_what_is_stated_or_else_what_it_can_see_is_needed(text, side, jumps, marches):
    seen = view(SIDES + text, side)
    assert (seen.uses_jumps, seen.uses_marches) == (jumps, marches)


@pytest.mark.parametrize("new", [None, (), ("marches",), ("jumps", "marches")])
@pytest.mark.parametrize("old", ["", "uses: []\n", "uses: [jumps]\n", "uses:\n  - jumps\n", "uses:\n"])
def test_it_is_saved_into_the_files_own_text(old, new):
    source = read_scenario(f"# Mine\n{BOARD}{old}{SIDES}")
    changed = replace(source.scenario, uses=new)
    spliced, kept = scenario_text(changed, source)
    assert kept
    for text in (spliced, scenario_text(changed)[0]):
        found = read_scenario(text).scenario
        assert (found.uses, found.format) == (new, 1 if new is None else 3)


def test_an_unknown_rule_is_named_unless_the_key_is_an_older_files_own():
    with pytest.raises(InputError, match="“swims” is not one of: jumps, marches"):
        scenario("format: 3\nuses: [swims]")
    assert scenario("format: 1\nuses: [two dice]").uses is None


def test_movement_points_bring_marches_in_the_same_step():
    session = Session(scenario(f"{SIDES}uses: [jumps]\nunits: [{PICKET}]"))
    session.apply(SetProperty({session.view.units[0].uid}, "mp", 4))
    assert session.scenario.uses == ("jumps", "marches")


@pytest.mark.parametrize(("units", "secret", "uses"), [("", False, ("jumps",)), ("", True, ()), (SQUAD, False, ())])
def test_a_new_squad_brings_jumps_unless_it_is_secret_or_they_were_refused(units, secret, uses):
    session = Session(scenario(f"{SIDES}uses: []\nunits: [{units}]"))
    session.apply(Add([Unit(id="new", side="blue", size=2, jump=JumpLine(start=(9, 9), heading=0), secret=secret)]))
    assert session.scenario.uses == uses


@pytest.mark.parametrize(
    ("uses", "warned"), [("[]", ["able", "line"]), ("[jumps]", ["line"]), ("[marches]", ["able"]), ("", [])]
)
def test_check_names_a_unit_that_needs_a_rule_which_is_left_out(uses, warned):
    problems = find_problems(view(f"{SIDES}uses: {uses}\nunits: [{SQUAD}, {BATTALION}]"))
    assert [each.message[1:5] for each in problems if each.key == "uses"] == warned


@pytest.mark.parametrize(("uses", "jumps"), [("jumps", True), ("marches", False)])
def test_the_pack_prints_only_the_rules_in_use(uses, jumps):
    settings = f"uses: [{uses}]\nwind: {{force: 2}}\nrules: {{capture_radius: 7, free_radius: 2}}\n"
    seen = view(f"{SIDES}{settings}units: [{SQUAD}, {BATTALION}]")
    text = " ".join(sentences_in(list(pack_blocks(Edition(seen), ("situation", "rules")))))
    assert ("Wind" in text, "7 cm" in text, "jumps" in sections_of(seen), seen.has_wind) == (jumps,) * 4
    assert ("within 2 cells" in text) != jumps


def test_the_command_line_answers_whatever_is_left_out(cli, tmp_path):
    (path := tmp_path / "none.yaml").write_text(f"{BOARD}{SIDES}uses: []\nunits: [{SQUAD}, {BATTALION}]")
    assert cli("odds", path, "--unit", "able").status == 0
    assert cli("reach", path, "--unit", "line").status == 0
