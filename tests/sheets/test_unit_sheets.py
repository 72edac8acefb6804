"""Base labels, counters, cards and rosters, read and measured in the PDF."""

import itertools
import random
from collections import Counter
from pathlib import Path

import pdfplumber
import pytest

from jumpline.drawing.marks import Text
from jumpline.formats.print_values import PaperSize
from jumpline.model.formation_colours import liveries
from jumpline.model.loss_boxes import loss_boxes
from jumpline.sheets.units.fitting import fit
from jumpline.sheets.units.packing import pack
from samples import view

MM = 25.4 / 72
BOARD = "board: {width: 1800, height: 1200, scale: 1000, cell: 100}\n"
ARMY = (
    BOARD
    + """\
sides: [{id: blue, name: British}, {id: red, name: French}]
divisions:
  - {id: first, name: First Division, side: blue, colour: "#00ff00", commander: Cole}
  - {id: light, name: Light Brigade, side: blue, parent: first}
  - {id: guard, name: Guard, side: red}
units:
  - {id: foot, name: Buffs, side: blue, division: light, size: 1810, stands: 8, footprint: [200, 20], arrives: 1d6+2,
     details: {Morale: A, Notes: Steady}}
  - {id: guns, name: Battery, side: blue, division: first, kind: artillery, size: 3, counted_in: guns,
     footprint: [45, 20]}
  - {id: hope, name: Picket, side: blue, size: 3, shown_as: figures, roster: [Harper, Núñez]}
  - {id: line, name: Léger, side: red, division: guard, size: 900, stands: 2}
  - {id: spy, name: Ambush, side: red, size: 50, secret: true}
"""
)
LONG_NAMES = [
    "Régiment de la Garde Impériale des Chasseurs à Pied de Sa Majesté (2ème bataillon)",
    "Fallschirmpanzerjägerabteilungskommandantur",
    "الكتيبة الثانية من فوج المشاة 12",
    "7 גדוד הצנחנים (מילואים)",
    "I/Sturmregiment -- A//B - " * 9,
]


class Printed:
    """A PDF's words, and in millimetres its cutting outlines and coloured boxes."""

    def __init__(self, path, said):
        self.said = said
        with pdfplumber.open(path) as pdf:
            self.width = pdf.pages[0].width * MM
            self.texts = [" ".join(page.extract_text(use_text_flow=True).split()) for page in pdf.pages]
            self.shapes = [[*page.rects, *page.curves] for page in pdf.pages]
        self.text = " ".join(self.texts)

    def boxes(self, page, wanted):
        return [
            tuple(each[key] * MM for key in ("x0", "top", "width", "height"))
            for each in self.shapes[page]
            if wanted(each)
        ]

    def outlines(self, page=0):
        return self.boxes(
            page, lambda each: each["stroke"] and each["stroking_color"] == pytest.approx([4 / 15] * 3, abs=0.01)
        )

    def sizes(self):
        found = (box for page in range(len(self.texts)) for box in self.outlines(page))
        return Counter((round(width, 1), round(height, 1)) for _x, _y, width, height in found)


@pytest.fixture
def printed(cli):
    def run(flags, text=ARMY):
        Path("army.yaml").write_text(text, "utf-8")
        result = cli("template", "army.yaml", "--kind", *flags.split(), "-o", "out.pdf")
        assert result.status == 0, result.err
        return Printed("out.pdf", result.err)

    return run


@pytest.mark.parametrize(
    ("flags", "sizes"),
    [
        ("labels", {(40, 8): 15}),
        ("labels --size-mm 20x5 --paper letter --style line", {(20, 5): 15}),
        ("counters --size-mm 1x0.5in", {(25.4, 12.7): 15}),
        ("counters --size-mm 15x15 --back fold --blanks 2", {(15, 30): 19}),
        ("labels --frontage", {(25, 8): 8, (45, 8): 1, (40, 8): 6}),
        ("cards", {(63, 88): 5}),
    ],
)
def test_there_is_one_of_the_true_size_for_each_stand_or_unit(printed, flags, sizes):
    sheet = printed(flags)
    assert sheet.sizes() == sizes
    assert "This bar must measure 100 mm" in sheet.text
    assert ("Picket, Ambush, Léger" in sheet.said) == ("frontage" in flags)


def test_a_label_has_its_number_name_columns_and_inherited_colour(printed):
    sheet = printed("labels --columns STRENGTH,morale")
    for words in ("2/8 Buffs 1810 men · Morale A", "Battery 3 guns", "2/3 Núñez Picket", "3/3 Picket"):
        assert words in sheet.text
    assert "Steady" not in sheet.text
    assert len(sheet.boxes(0, lambda each: each["fill"] and each["non_stroking_color"] == (0, 1, 0))) == 9
    assert not sheet.said


@pytest.mark.parametrize("kind", ["labels", "counters", "cards", "roster"])
def test_a_side_prints_only_its_own_and_black_and_white_has_no_colour(printed, kind):
    sheet = printed(f"{kind} --side blue --style line")
    assert [name in sheet.text for name in ("Buffs", "Léger", "Ambush", "Guard")] == [True, False, False, False]
    assert {each["non_stroking_color"] for each in sheet.shapes[0] if each["fill"]} <= {(0, 0, 0), (1, 1, 1)}


def test_each_back_lies_behind_its_own_sides_front_and_tells_nothing_else(printed):
    sheet = printed("counters --size-mm 60x50 --back duplex --blanks 1")  # some are turned
    assert sheet.text.count("Dummy") == 2
    for front in range(0, len(sheet.texts), 2):
        fronts = sheet.outlines(front)
        backs = sheet.boxes(front + 1, lambda each: round(each["width"] * each["height"] * MM * MM) == 3000)
        mirrored = [(sheet.width - x - width, y, width, height) for x, y, width, height in backs]
        assert list(itertools.chain(*mirrored)) == pytest.approx(list(itertools.chain(*fronts)), abs=0.2)
    words = Counter(" ".join(text.partition("This bar")[0] for text in sheet.texts[1::2]).split())
    assert words == {"British": 13, "French": 4}


def test_a_card_and_a_roster_say_what_a_unit_is(printed):
    cards = printed("cards").text
    assert "Buffs Light Brigade · First Division (Cole) Infantry 1810 men 8 stands Arrives Turn 1d6+2 Morale A" in cards
    british, french = printed("roster").texts
    assert "British 1813 men, 3 guns" in british
    assert "210 160 110 60 Each box: 50 men" in british
    assert "1 Harper 2 Núñez 3" in british
    assert ("Léger" in british, "Léger" in french, "Buffs" in french) == (False, True, False)


@pytest.mark.parametrize("kind", ["cards", "roster --paper a5"])
def test_the_largest_unit_and_a_long_note_stay_on_the_page(printed, kind):
    note = "word " * 900
    sheet = printed(kind, BOARD + f"units: [{{id: a, size: 90000, stands: 500, details: {{Notes: {note}END}}}}]")
    assert ("END" in sheet.text, sheet.text.count("word"), "too small to read" in sheet.said) == (True, 900, True)
    for page in range(len(sheet.texts)):
        assert max(y + height for _x, y, _width, height in sheet.boxes(page, bool)) < (288 if kind == "cards" else 200)


@pytest.mark.parametrize(
    ("unit", "stands", "step"),
    [
        ({"size": 8}, [[8, 7, 6, 5, 4, 3, 2, 1]], 1),
        ({"size": 3, "stands": 3}, [[3, 2, 1]], 1),
        ({"size": 5, "stands": 2}, [[5, 4, 3], [2, 1]], 1),
        ({"size": 203, "stands": 3}, [[*range(203, 133, -10)], [*range(133, 63, -10)], [*range(63, 3, -10)]], 10),
        ({"stands": 2}, [[2, 1]], None),
        ({"size": 2, "stands": 3}, [[3, 2, 1]], None),
    ],
)
def test_boxes_suit_the_size_of_the_unit(unit, stands, step):
    army = view(f"units: [{ ({'id': 'a'} | unit) }]")
    assert loss_boxes(army, army.units[0]) == (stands, step)


def test_a_side_has_one_step_so_a_weaker_unit_never_has_more_boxes():
    sizes = {240: 3, 591: 4, 761: 5, 808: 8, 900: 6, 953: 6}
    units = "".join(f"{{id: u{size}, side: a, size: {size}, stands: {stands}}}, " for size, stands in sizes.items())
    others = "{id: g, side: a, size: 6, counted_in: guns}, {id: e, side: b, size: 70}"
    army = view(f"sides: [{{id: a}}, {{id: b}}]\nunits: [{units}{others}]")
    boxes = [loss_boxes(army, unit) for unit in army.units]
    assert [each.step for each in boxes] == [50] * 6 + [1, 2]
    assert [sum(map(len, each.stands)) for each in boxes[:6]] == [5, 12, 15, 16, 18, 19]
    assert [each.stands[-1][-1] for each in boxes[:6]] == [40, 41, 61, 58, 50, 53]


@pytest.mark.parametrize("name", LONG_NAMES)
@pytest.mark.parametrize("room", [(30, 7), (14, 4.4), (13, 8), (2, 2)])
def test_a_name_is_fitted_and_never_cut(name, room):
    marks = fit(name, room, 3.5, "bold").marks((0, 0), room)
    assert "".join("".join(mark.text for mark in marks).split()).replace("\u200f", "") == "".join(name.split())
    assert len(marks) * marks[0].size <= room[1]
    for mark in marks:
        assert isinstance(mark, Text)
        assert mark.bounds().width() - 0.4 * mark.size * mark.stretch < room[0] + 0.001


def test_type_too_small_to_read_is_warned_of_by_name(printed):
    said = printed("labels --size-mm 20x5", ARMY.replace("Buffs", LONG_NAMES[0] * 2)).said
    assert ("too small to read" in said, "Régiment" in said, "Battery" in said) == (True, True, False)


def test_pieces_never_overlap_or_leave_the_sheet():
    chance, room = random.Random(26), (190, 264)
    for _case in range(40):
        height, is_mixed = chance.uniform(20, 120), chance.random() < 0.5
        widths = [chance.uniform(20, 260) for _each in range(3 if is_mixed else 1)]
        sizes = [(chance.choice(widths), height) for _each in range(chance.randint(1, 40))]
        sheets = pack(sizes, room)
        assert sorted(index for sheet in sheets for index in sheet) == list(range(len(sizes)))
        for sheet in sheets:
            for index, (x, y, width, high, is_turned) in sheet.items():
                assert ((high, width) if is_turned else (width, high)) == sizes[index]
                assert max(x + width - room[0], y + high - room[1]) < 0.001
            for a, b in itertools.combinations(sheet.values(), 2):
                gaps = a.x - b.x - b.width, b.x - a.x - a.width, a.y - b.y - b.height, b.y - a.y - a.height
                assert max(gaps) > -0.001


def test_pieces_are_turned_to_save_a_sheet_and_none_is_nearly_blank():
    def counts(size, count, room=(190, 264)):
        return [(len(sheet), sum(slot.is_turned for slot in sheet.values())) for sheet in pack([size] * count, room)]

    assert counts((40, 8), 132) == [(132, 0)]
    assert [count for count, _turned in counts((40, 8), 150)] == [150]
    assert counts((63, 88), 8, (195.9, 246.4)) == [(8, 2)]
    assert counts((63, 88), 10) == [(5, 0), (5, 0)]


def test_formations_differ_in_colour_and_pattern_whatever_the_enemy_has():
    def colours(extra):
        own = ", ".join(f"{{id: f{n}, side: b}}" for n in range(30))
        found = liveries(view(f"sides: [{{id: a}}, {{id: b}}]\ndivisions: [{extra}{own}]"))
        return [found[f"f{n}"] for n in range(30)]

    assert [len(set(each)) for each in zip(*colours(""), strict=True)] == [30, 30]
    assert colours('{id: x, side: a, colour: "#c9281e"}, ') == colours("")


@pytest.mark.parametrize(("text", "size"), [("40x8", (40, 8)), ("4 × 0,8 CM", (40, 8)), ('1" x 10mm', (25.4, 10))])
def test_a_size_is_read_as_it_is_usually_written(text, size):
    assert PaperSize().parse(text) == pytest.approx(size)


@pytest.mark.parametrize(
    ("flags", "units", "cause"),
    [
        ("labels --size-mm 40", 1, "Give a width and a height"),
        ("labels --size-mm 0x8", 1, "at least 3 mm"),
        ("labels --size-mm=-40x8", 1, "at least 3 mm"),
        ("labels --size-mm 4000x8", 1, "room for 190 × 264 mm"),
        ("counters --size-mm 150x150 --back fold", 1, "150 × 300 mm does not fit"),
        ("counters --blanks 100000", 1, "500"),
        ("labels --columns Moral", 1, "“Moral” is not one of: all, none, strength"),
        ("labels", 11, "5500 labels or counters, and the most is 5000"),
        ("labels --size-mm 180x180", 2, "1000 sheets"),
        ("roster", 0, "no units"),
    ],
)
def test_what_is_absurd_is_refused_with_the_cause(cli, flags, units, cause):
    listed = ", ".join(f"{{id: u{n}, stands: 500}}" for n in range(units))
    Path("army.yaml").write_text(f"{BOARD}units: [{listed}]", "utf-8")
    result = cli("template", "army.yaml", "--kind", *flags.split(), "-o", "out.pdf")
    assert (result.status > 0, cause in result.err, Path("out.pdf").exists()) == (True, True, False), result.err


@pytest.mark.parametrize(("kind", "most"), [("labels", 1000), ("cards", 10_000)])
def test_an_endless_name_is_refused(cli, kind, most):
    Path("army.yaml").write_text(ARMY.replace("Picket", "x" * (most + 1)), "utf-8")
    result = cli("template", "army.yaml", "--kind", kind, "-o", "out.pdf")
    assert (result.status, f"letters, and the most is {most}." in result.err) == (1, True)


def test_labels_need_a_scenario(cli):
    result = cli("template", "--kind", "labels", "-o", "out.pdf")
    assert (result.status, "need a scenario" in result.err) == (2, True)


def test_choosing_a_colour_changes_only_an_automatic_one_that_is_like_it():
    def colours(chosen):
        others = ", ".join(f"{{id: f{n}, side: a}}" for n in range(3))
        army = view(f"sides: [{{id: a}}]\ndivisions: [{{id: x, side: a, {chosen}}}, {others}]")
        return [each.colour for each in liveries(army).values()][1:]

    green, *rest = colours("")
    assert colours('colour: "#ff0000"') == [green, *rest]
    assert colours('colour: "#00aa00"') == ["#a9cf38", *rest]


@pytest.mark.parametrize(("back", "gap"), [("duplex", 10), ("fold", 10), ("none", -20)])
def test_with_backs_the_sides_do_not_touch(printed, back, gap):
    boxes = printed(f"counters --back {back} --blanks 1").outlines()
    british, french = boxes[:13], boxes[13:]
    assert min(y for _x, y, *_size in french) - max(y + high for _x, y, _wide, high in british) == pytest.approx(
        gap, abs=0.2
    )
