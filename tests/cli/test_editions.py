"""The published edition, the author's sections and the cover, as they are exported."""

import json
import re
from dataclasses import fields
from pathlib import Path

import pytest
from PySide6.QtGui import QImage

from jumpline.formats.reading import read_scenario
from jumpline.model.entities import Side, Unit
from jumpline.model.pack_sections import sections_of
from jumpline.model.view import PUBLISHED
from jumpline.session import published_view
from jumpline.session.session import Session
from jumpline.sheets.blocks import Cover, Drawing, Heading, NewPage, Photo, Slip, Title
from jumpline.sheets.pack.contents import Edition, pack_blocks
from jumpline.sheets.pack.paper import pack_pages
from reading_pdfs import pdf_text
from samples import BOARD

BOOK = (
    BOARD
    + """name: The mill
notes: HIDDEN notes
sides:
  - {id: blue, name: Airborne, briefing: Seize it. <!-- HIDDEN comment -->, enemy_knows: []}
  - {id: red, name: Garrison, briefing: Deny it., enemy_knows: []}
sections:
  - {title: Aftermath, text: It burned.}
  - {title: Red rumours, side: red, text: Gliders come.}
terrain_types: {hidden_mines: {difficulty: 3}}
terrain: [{type: hidden_mines, outline: "1,1 9,1 9,9", side: red, secret: true}]
zones:
  - {id: yard, name: Millyard, side: red, outline: "90,10 120,10 120,40"}
  - {id: hidden-wood, side: red, outline: "10,10 40,10 40,40", secret: true}
divisions: [{id: hidden-group, side: red, secret: true}]
units:
  - {id: able, name: Able, side: blue, kind: paratroops, size: 8, jump: {start: [20, 80], heading: 90}}
  - {id: picket, name: Picket, side: red, at: [110, 20], zone: yard, details: {Morale: Shaky}}
  - {id: scouts, name: Scouts, side: red, size: 4, zone: hidden-wood, division: hidden-group}
  - {id: relief, name: Relief, side: red, size: 9, arrives: 1d6+2}
  - {id: hidden-tank, side: red, at: [30, 15], secret: true}
"""
)


@pytest.fixture
def book(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("book.yaml").write_text(BOOK, "utf-8")
    return "book.yaml"


def published(text):
    return Session(read_scenario(text).scenario).printed_view(PUBLISHED)


def blocks_of(view, folder=None):
    return list(pack_blocks(Edition(view, folder=folder), sections_of(view)))


@pytest.mark.parametrize("flags", [(), ("--handout",)])
def test_it_has_both_briefings_and_all_forces_and_nothing_secret(cli, book, flags):
    _code, said, _errors = cli("export", book, "--edition", "published", *flags, "-o", "a.pdf")
    text = pdf_text(Path("a.pdf").read_bytes(), running_heads=True)
    for wanted in ("Seize it.", "Deny it.", "Able", "Picket", "Shaky", "Millyard", "1d6+2", "burned", "Gliders come"):
        assert wanted in text
    assert not re.search("hidden[-_]|HIDDEN|[Mm]ines|Jump order|[Uu]mpire|secret", text)
    assert "The published edition gives away: briefing, units and strengths" in said


def test_its_view_holds_no_secret_line_or_game():
    view = published(BOOK + "game: {turn: 2, units: [{id: relief, arrives: 5}, {id: picket, at: [5, 5]}]}\n")
    able, picket, scouts, relief = view.units
    assert not re.search("hidden[-_]|HIDDEN notes", repr(view))
    assert (view.game, able.jump, able.jumps, view.has_jump) == (None, None, True, True)
    assert (picket.at, relief.arrives.text) == ((110, 20), "1d6+2")
    assert (view.knows_place_of(scouts), view.knows_place_of(relief)) == (False, True)


def test_each_key_of_a_unit_and_a_side_is_published_or_withheld_on_purpose():
    assert {each.name for each in fields(Unit)} - {*published_view._OF_A_UNIT} == {"jump", "secret", "enlarged"}
    assert {each.name for each in fields(Side)} - {*published_view._OF_A_SIDE} == {"enemy_knows"}


def test_its_geojson_opens_again_with_no_secret(cli, book):
    cli("export", book, "--edition", "published", "-o", "a.geojson")
    text = Path("a.geojson").read_text("utf-8")
    assert not re.search("hidden[-_]|HIDDEN", text)
    assert read_scenario(json.loads(text)["jumpline"]["scenario"]).scenario.view_of is None


@pytest.mark.parametrize("flags", [("--side", "red"), ("--public",), ("--played",)])
def test_it_goes_with_no_other_reader(cli, book, flags):
    code, _said, errors = cli("export", book, "--edition", "published", *flags, "-o", "a.pdf")
    assert (code, flags[0] in errors.splitlines()[-1], Path("a.pdf").exists()) == (2, True, False)


def test_a_sides_file_cannot_make_it(cli, book):
    cli("export", book, "--side", "red", "-o", "red.yaml")
    code, _said, errors = cli("export", "red.yaml", "--edition", "published", "-o", "a.pdf")
    assert (code, "made from the umpire’s file" in errors, Path("a.pdf").exists()) == (1, True, False)


@pytest.mark.parametrize(
    ("flags", "line"),
    [
        (("--edition", "published", "--sections", "Red rumours"), "edition gives away: “Red rumours” (Garrison)."),
        (("--edition", "published", "--sections", "situation victory"), "The published edition gives nothing away."),
        (("--sections", "notes,aftermath"), "The umpire’s pack gives away: “Umpire’s notes”."),
    ],
)
def test_what_is_given_away_goes_by_the_sections(cli, book, flags, line):
    assert line in cli("export", book, *flags, "-o", "a.html")[1]


def test_a_side_cannot_name_anothers_section(cli, book):
    code, _said, errors = cli("export", book, "--side", "blue", "--sections", "red", "-o", "a.pdf")
    assert (code, "aftermath" in errors, "rumours" in errors) == (2, True, False)


def test_the_pack_follows_the_authors_order_titles_and_breaks():
    choices = "{sections: [aftermath, forces], titles: {forces: Armies}, new_page_before: [aftermath, forces]}"
    blocks = blocks_of(published(f"{BOOK}pack: {choices}"))
    outline = [
        each.spans[0].text if isinstance(each, Heading) else "|"
        for each in blocks
        if isinstance(each, NewPage) or (isinstance(each, Heading) and each.level == 1)
    ]
    assert outline == ["Aftermath", "|", "Armies", "Red rumours"]


@pytest.mark.usefixtures("qapp")
def test_the_cover_has_its_picture_which_goes_with_the_file_or_else_the_board(cli, book, tmp_path):
    Path(book).write_text(BOOK + "pack: {cover: true, cover_picture: front.png}\n", "utf-8")
    cover, title, *_rest = blocks_of(Session.open(Path(book)).view, tmp_path)
    assert (type(cover), type(cover.picture), type(title)) == (Cover, Drawing, Title)
    assert "“front.png” is not in the scenario’s folder" in "".join(cli("check", book)[1:])
    picture = QImage(40, 30, QImage.Format.Format_RGB32)
    picture.fill(0x336699)
    picture.save("front.png")
    Path("copy").mkdir()
    Path("copy/front.png").write_bytes(b"another")
    cli("export", book, "-o", "copy/book.yaml")
    copy = Session.open(Path("copy/book.yaml")).view
    assert (copy.pack.cover_picture, type(blocks_of(copy, tmp_path / "copy")[0].picture)) == ("front-2.png", Photo)


def test_the_photocopiers_theme_makes_the_map_black_and_white(cli, book):
    Path("grey.yaml").write_text(BOOK + "pack: {theme: photocopy}\n", "utf-8")
    for asked in (("template", "--kind", "counters"), ("export", "--sections", "map")):
        cli(asked[0], "grey.yaml", *asked[1:], "-o", "a.pdf")
        cli(asked[0], book, *asked[1:], "--style", "line", "-o", "b.pdf")
        by_theme, by_style = (
            re.sub(rb"(?m)^.*(Date|ID|uuid).*$", b"", Path(each).read_bytes()) for each in ("a.pdf", "b.pdf")
        )
        assert by_theme == by_style
    assert "always black on white" in cli("export", "grey.yaml", "--style", "colour", "-o", "a.html")[2]


@pytest.mark.usefixtures("qapp")
@pytest.mark.parametrize("language", ["en", "es"])
def test_jump_orders_go_several_to_a_page(language):
    squad = "{id: s%d, kind: paratroops, size: 10, roster: [Kowalski], jump: {start: [20, 80], heading: 90}}"
    units = ", ".join(squad % n for n in range(4))
    text = f"{BOARD}pack: {{language: {language}, sections: [jumps]}}\nunits: [{units}]"
    view = Session(read_scenario(text).scenario).view
    assert sum(isinstance(each, Slip) for each in blocks_of(view)) == 4
    assert len(pack_pages(Edition(view))) <= 3
