"""The author's own sections: their file, their order, and who may read and change them."""

import pytest

from jumpline.checks.scenario_checks import find_problems
from jumpline.editing.taking.copying import copy_things
from jumpline.formats.reading import read_file, read_scenario
from jumpline.formats.writing import scenario_text
from jumpline.model.entities import Side
from jumpline.model.pack_sections import list_sections, sections_of
from jumpline.model.view import PUBLIC
from jumpline.problems import InputError
from jumpline.session.edit_commands import ChangeId, Paste, Remove, SetProperty
from jumpline.session.section_commands import (
    AddSection,
    BreakBeforeSection,
    ChooseSections,
    RemoveSection,
    RenameSection,
    SetSectionReader,
)
from jumpline.session.session import Session
from samples import BOARD

SIDES = BOARD + "sides: [{id: blue}, {id: red}]\n"
OWN = (
    SIDES
    + """sections:
  - {title: Qué pasó, text: They held.}  # from the diary
  - {title: The ambush, side: red, text: Wait in the wood.}
"""
)
ORDERED = OWN + "pack: {sections: [map, The Ambush, que-paso, setup], new_page_before: [the ambush]}\n"


def opened(text, side=None):
    source = read_scenario(text)
    return Session(source.scenario, side, source)


def test_own_sections_come_before_the_appendices_until_they_are_moved():
    assert sections_of(opened(OWN).view)[-5:] == ("victory", "que-paso", "the-ambush", "notes", "setup")
    assert sections_of(opened(ORDERED).view) == ("map", "the-ambush", "que-paso", "setup")


def test_one_added_after_the_ordering_is_printed_and_one_unticked_is_not():
    session = opened(ORDERED)
    session.apply(ChooseSections(["que-paso", "map", "setup"]))
    session.apply(AddSection("Sources"))
    assert sections_of(session.view) == ("que-paso", "map", "sources", "setup")
    assert list_sections(session.view)[-1] == ("the-ambush", "The ambush", True, False, True)


def test_a_retitled_section_keeps_its_place_and_its_page_through_a_save_and_an_undo():
    source = read_scenario(ORDERED)
    session = Session(source.scenario)
    session.apply(RenameSection("the-ambush", "Map"))
    text, kept = scenario_text(session.scenario, source)
    again = read_scenario(text).scenario
    assert (kept, again.format, "# from the diary" in text) == (True, 3, True)
    assert (sections_of(again), again.pack.new_page_before) == (("map", "own-map", "que-paso", "setup"), ("own-map",))
    session.step(-1)
    assert session.scenario == source.scenario


def test_sections_of_one_title_share_a_place_until_one_is_retitled():
    session = opened(ORDERED.replace("sections:\n", "sections:\n  - {title: The ambush, side: blue, text: Beware.}\n"))
    session.apply(RenameSection(session.view.sections[0].uid, "Rumours"))
    assert sections_of(session.view) == ("map", "the-ambush", "rumours", "que-paso", "setup")


def test_ours_are_retitled_and_get_their_titles_back():
    session = opened(SIDES)
    session.apply(RenameSection("forces", " Orders  of battle"))
    again = read_scenario(scenario_text(session.scenario)[0]).scenario
    assert {each.name: each.title for each in list_sections(again)}["forces"] == "Orders of battle"
    session.apply(RenameSection("forces", ""))
    assert session.view.pack.titles == ()


def test_a_removed_section_leaves_no_name_behind():
    session = opened(ORDERED)
    session.apply(RemoveSection("the-ambush"))
    assert "ambush" not in scenario_text(session.scenario)[0]


@pytest.mark.parametrize("reader", ["blue", PUBLIC])
def test_not_even_the_title_of_a_sides_section_reaches_another(reader):
    view = opened(ORDERED).design_view(reader)
    assert ("ambush" in repr(view).lower(), "They held." in repr(view)) == (False, True)


def test_a_sides_edits_leave_anothers_section_and_its_place():
    session = opened(ORDERED, "blue")
    hidden = session.scenario.sections[1]
    session.apply(ChooseSections(["que-paso", "map"]))
    session.apply(BreakBeforeSection("map", True))
    session.apply(AddSection("The ambush"))
    session.apply(RemoveSection("the-ambush"))
    session.apply(SetProperty({hidden.uid}, "text", "Run."))
    whole = session.scenario
    assert (whole.sections[1:], sections_of(whole)) == ((hidden,), ("que-paso", "map", "the-ambush"))
    assert set(whole.pack.new_page_before) == {"map", "the-ambush"}
    with pytest.raises(InputError, match="umpire"):
        session.apply(SetSectionReader(whole.sections[0].uid, "blue"))


def test_a_sides_section_is_still_that_sides_in_another_scenario():
    source, other = opened(OWN).view, opened(BOARD)
    applied = other.apply(Paste(copy_things(source, {source.sections[1].uid})))
    assert ([each.side for each in other.view.sections], [side.id for side in other.view.sides]) == (["red"], ["red"])
    assert "1 section" in applied.notice


def test_a_section_follows_its_side_and_goes_with_it():
    session = opened(ORDERED)
    red = session.view.require(Side, "red")
    session.apply(ChangeId(red, "axis"))
    assert session.view.sections[1].side == "axis"
    session.apply(Remove({red.uid}))
    assert sections_of(session.view) == ("map", "que-paso", "setup")


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (ORDERED.replace("que-paso", "que-pasa"), "“que-pasa” is not one of.*“que-paso”"),
        (SIDES + "sections: [{text: No title.}]", "“title” is missing"),
        (SIDES + "pack: {titles: {froces: Armies}}", "“froces” is not one of"),
    ],
)
def test_a_slip_is_named(text, said):
    with pytest.raises(InputError, match=said):
        read_scenario("format: 3\n" + text)


@pytest.mark.parametrize(
    "own",
    [
        "3",
        "[rifle, Bren]",
        "[{title: Rifle section}]",
        "[{title: Rifles, text: Ten men, corporal: Jones}]",
        "[{title: Rifles, text: Ten men, side: British}]",
    ],
)
def test_an_older_files_own_key_is_kept_even_once_ours_is_needed(own, tmp_path):
    path = tmp_path / "old.yaml"
    path.write_text(f"format: 1\n{SIDES}sections: {own}\n", "utf-8")
    session = Session.open(path)
    assert (session.view.sections, find_problems(session.view)) == ((), [])
    assert session.snapshot().write(path) is None
    assert f"\nsections: {own}\n" in path.read_text("utf-8")
    session.apply(AddSection("Sources"))
    assert "kept as “sections_as_i_wrote_it”" in session.snapshot().write(path).message
    assert f"sections_as_i_wrote_it: {own}\n" in path.read_text("utf-8")
    assert [each.title for each in read_file(path).scenario.sections] == ["Sources"]
