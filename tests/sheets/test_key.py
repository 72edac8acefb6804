"""The key is compact, and explains what the map shows and the author chooses."""

import io
import itertools
from dataclasses import replace
from pathlib import Path

import pdfplumber
import pytest

from jumpline.drawing.key import key_entries, possible_entries
from jumpline.drawing.key_layout import key_marks
from jumpline.drawing.marks import Group, Text
from jumpline.drawing.signs import symbol_sign
from jumpline.drawing.style import COLOUR
from jumpline.drawing.unit_icons import ICONS
from jumpline.drawing.whole_map import map_layers
from jumpline.formats.reading import read_file, read_scenario
from jumpline.i18n import use_language
from jumpline.model.entities import UNIT_KINDS
from jumpline.model.entities.signs import SYMBOL_KINDS
from jumpline.model.key_choices import names_in, with_choice
from jumpline.model.map_options import MapOptions
from jumpline.model.pack_options import PackOptions
from jumpline.problems import InputError
from jumpline.session.side_edits import merge_edit
from jumpline.session.views import view_as
from jumpline.sheets.map_pictures import map_within
from jumpline.sheets.pack.contents import Edition
from jumpline.sheets.pack.paper import pack_pages
from jumpline.sheets.pack.ratings_table import ratings_table
from samples import BOARD

pytestmark = pytest.mark.usefixtures("qapp")
MALEME = Path(__file__).parents[1] / "faults" / "maps" / "maleme.yaml"
TERRAIN = """terrain:
  - {type: woods, outline: "-10,10 20,10 20,20"}
  - {type: river, path: "90,0 90,120", width: 8}
  - {type: marsh, outline: "190,10 220,10 220,20"}
"""
FORCES = """sides: [{id: b, name: Blue}, {id: r, name: Red, deployment: open}]
units:
  - {id: guns, side: r, kind: artillery, at: [9, 9], echelon: company}
  - {id: horse, side: b, kind: cavalry, at: [30, 9]}
  - {id: foot, side: b, figures: "50,9 52,9"}
  - {id: more, side: b, at: [70, 9]}
  - {id: unplaced, side: b, kind: armour, size: 3, echelon: brigade}
  - {id: stick, side: r, kind: paratroops, size: 5, secret: true, jump: {start: [9, 60], heading: 90}}
objectives: [{id: o, at: [90, 60]}]
"""


def entries_of(text, side=None, **options):
    return key_entries(view_as(read_scenario(BOARD + text).scenario, side), **options)


def key_of(text, side=None, **options):
    return [(entry.title, entry.detail) for entry in entries_of(text, side, **options)]


MARCHES = "uses: [marches]\n"


def test_it_rates_only_what_differs_from_plain_ground():
    assert key_of(MARCHES + TERRAIN) == [("Woods", "×2"), ("River", "deep water"), ("Difficulty", "")]


@pytest.mark.parametrize("more", ["", "uses: []", MARCHES + "pack: {hide_ratings: [difficulty]}"])
def test_difficulty_that_no_rule_uses_or_that_is_hidden_is_left_out(more):
    assert key_of(TERRAIN + more) == [("Woods", ""), ("River", "")]


@pytest.mark.parametrize(("more", "rated"), [("", False), (", mp: 4", True)])
def test_a_map_without_its_units_keeps_the_same_ratings(more, rated):
    view = view_as(read_scenario(BOARD + TERRAIN + f"units: [{{id: a, at: [9, 9]{more}}}]").scenario, None)
    layers, _rect = map_layers(view, 0, MapOptions(without=frozenset({"units"})))
    assert ("deep water" in dict(texts_in(layers["key"]))) == rated


def test_the_author_adds_entries_and_ratings_and_takes_them_out():
    pack = "pack: {in_key: [cover, visibility, terrain.open], not_in_key: [terrain.river], hide_ratings: [visibility]}"
    assert key_of(TERRAIN + "uses: []\n" + pack) == [("Open ground", ""), ("Woods", "cover 5")]


def test_open_ground_explains_itself_until_it_has_something_to_tell():
    road = MARCHES + "terrain: [{type: road, path: '0,9 90,9', width: 2}]\n"
    assert key_of(road) == [("Road", "")]
    assert key_of(road + "terrain_types: {open: {difficulty: 1, name: Steppe}}")[0] == ("Steppe", "")


def test_a_misspelt_entry_is_refused_with_its_line():
    with pytest.raises(InputError, match=r"“unit.cavalery” is not one of: .*unit.cavalry"):
        read_scenario("format: 3\nboard: {width: 9, height: 9}\npack: {not_in_key: [unit.cavalery]}")


def test_a_map_coloured_by_difficulty_has_the_grades_in_place_of_the_terrain():
    titles = [title for title, _detail in key_of(TERRAIN, by_difficulty=True)]
    assert titles == ["1 or less", "under 2", "2: wounds", "3 or more: wounds", "impassable", "deep water"]


def test_each_side_and_each_symbol_is_listed_once():
    assert [title for title, _detail in key_of(FORCES)] == [
        *("Blue", "Red", "Paratroops", "Infantry", "Cavalry", "Artillery"),
        *("One man", "Jump line", "Objective", "Company", "Secret"),
    ]


def test_words_that_share_a_symbol_share_an_entry():
    kinds = ["Line, symbol: infantry", "Guards, symbol: infantry", "Hussars, symbol: cavalry", "Mob", "Monks"]
    units = "".join(f"  - {{id: u{n}, at: [9, 9], kind: {kind}}}\n" for n, kind in enumerate(kinds))
    assert [title for title, _detail in key_of("units:\n" + units)] == ["Infantry", "Hussars", "Mob, Monks"]


def test_a_sides_key_gives_no_secret_away():
    titles = {title for title, _detail in key_of(FORCES, "b")}
    assert "Artillery" in titles
    assert not titles & {"Paratroops", "Jump line", "Secret"}


def test_a_side_neither_sees_nor_undoes_choices_about_hidden_things():
    mines = "terrain: [{type: minefield, outline: '0,0 9,0 9,9', side: r, secret: true}]\n"
    hidden = ("jumps", "secrets", "terrain.minefield", "unit.paratroops")
    full = read_scenario(BOARD + FORCES + mines + f"pack: {{not_in_key: [{', '.join(hidden)}, objectives]}}").scenario
    seen = view_as(full, "b")
    assert seen.pack.not_in_key == ("objectives",)
    edited = replace(seen, pack=with_choice(seen.pack, "objectives", wanted=True, usually=True))
    assert merge_edit(full, seen, edited).pack.not_in_key == hidden


def maleme(**changes):
    return replace(view_as(read_file(MALEME).scenario, None), **changes)


def test_every_entry_has_a_name_that_a_view_keeps():
    for view in (maleme(), view_as(read_scenario(BOARD + FORCES).scenario, None)):
        assert {entry.name for entry in possible_entries(view)} <= names_in(view)


def texts_in(marks, scale=1):
    """Each text with its size, as it is drawn."""
    for mark in marks:
        if isinstance(mark, Group):
            yield from texts_in(mark.marks, scale * mark.scale)
        elif isinstance(mark, Text):
            yield mark.text, mark.size * scale


@pytest.fixture(params=["en", "es"])
def in_each_language(request):
    use_language(request.param)
    yield
    use_language("en")


@pytest.mark.usefixtures("in_each_language")
@pytest.mark.parametrize("style", ["colour", "line"])
@pytest.mark.parametrize("room", [(400, 400), (190, 277), (128, 190), (126, 176)])
@pytest.mark.parametrize("asked", [(), ("zones", "entries", "terrain.open", "terrain.sea", "terrain.road")])
def test_at_maleme_it_is_a_fifth_of_the_board_and_legible(style, room, asked):
    view = maleme(pack=PackOptions(in_key=asked))
    (placed,), _size = map_within(view, MapOptions(style=style, without=frozenset({"title"})), room)
    key = placed.marks[-1]
    assert key.bounds().height() <= view.board.height / 5
    sizes = dict(texts_in([key], placed.scale))
    assert min(sizes[entry.title] for entry in key_entries(view)) * 72 / 25.4 >= 6


def test_an_a5_pack_does_not_shrink_it_with_the_rest_of_its_type():
    first, *_rest = pack_pages(Edition(maleme(pack=PackOptions(sections=("map", "victory"))), "a5"))
    with pdfplumber.open(io.BytesIO(first.pdf)) as pdf:
        assert pdf.pages[0].search("Vineyard")[0]["chars"][0]["size"] >= 6


@pytest.mark.parametrize(("width", "height"), [(190, 50), (500, 60), (1000, 130)])
def test_entries_keep_apart_and_within_the_key(width, height):
    entries = key_entries(maleme())
    marks, used = key_marks(entries, width, height, COLOUR)
    words = [Group(mark.marks[1:], mark.at).bounds().adjusted(4, 4, -4, -4) for mark in marks[1:]]
    assert len(words) == len(entries)
    assert not any(one.intersects(other) for one, other in itertools.combinations(words, 2))
    assert all(box.right() <= width and box.bottom() <= used for box in words)


STICK = "units: [{id: a, kind: paratroops, size: 5, jump: {start: [9, 60], heading: 90}%s}]\n"


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        (STICK % "" + "wind: {towards: 90, force: 2}", True),
        (STICK % "" + "wind: {towards: 0, force: 0}", True),
        (STICK % "" + "wind: {towards: 90, force: 0}", True),  # the published jump drifts even then
        (STICK % ", drop: glider" + "wind: {towards: 90, force: 1}", False),
        (STICK % ", drop: glider" + "wind: {towards: 90, force: 2}", True),
        ("units: [{id: a, at: [9, 9]}]\nwind: {towards: 90, force: 2}", False),
    ],
)
def test_the_wind_shows_only_where_something_drifts(text, shown):
    layers, _rect = map_layers(view_as(read_scenario(BOARD + text).scenario, None), 0, MapOptions())
    assert ("Wind" in dict(texts_in(layers["frame"]))) == shown


def test_the_packs_table_has_the_ratings_that_the_key_leaves_out():
    def cells(more):
        tables = list(ratings_table(view_as(read_scenario(BOARD + MARCHES + TERRAIN + more).scenario, None)))[1:]
        rows = (row for table in tables for row in (table.head, *(each.cells for each in table.rows)))
        return [["".join(span.text for span in cell) for cell in row] for row in rows]

    assert cells("") == [
        ["Terrain", "Difficulty", "Cover", "Visibility"],
        ["Woods", "2", "5", "10 cm"],
        ["River", "deep water", "", ""],
    ]
    assert cells("pack: {in_key: [cover], hide_ratings: [visibility]}") == []


def test_every_kind_of_unit_and_of_symbol_has_a_sign_of_its_own():
    icons = [(ICONS[kind].path(15, 10), ICONS[kind].solid) for kind in UNIT_KINDS]
    symbols = [(symbol_sign(kind)[0].path, None) for kind in SYMBOL_KINDS]
    assert all(first != second for first, second in itertools.combinations([*icons, *symbols], 2))
