"""Formatted text is read as its author meant it, and written so that it reads back."""

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from jumpline.formats.markdown import parse_markdown, write_markdown
from jumpline.model.prose import Divider, Figure, Heading, Link, Paragraph, ProseTable, Span, figure_path, plain_text


@pytest.mark.parametrize(
    "text",
    [
        "It is dark.\nThe patrol comes late",
        "Visibility is limited to twelve inches for all troops during the night\nFlares light one square",
        "<b>bold</b> <img src=/etc/passwd> &amp; <script>x</script>",
        "Move 2d6*10 m, or 3*d6 in woods",
        "> 5 men: `rout` snake_case_word",
        ">= 5 men",
        "[Elite](+1) and Panzers[2](3) [](a.md)",
        "Save on 4+*, or 5+*. (1d6)*(2)*(3) 2**3 and 4**5",
        "About ~5 men, ~6 guns\n5+ Saves",
        "[Elite]: +1\n[unused]: rules.md",
    ],
)
def test_plain_text_stays_as_it_was_typed(text):
    assert parse_markdown(text) == (Paragraph((Span(text),)),)
    assert parse_markdown(write_markdown(parse_markdown(text))) == parse_markdown(text)


def test_a_line_that_was_only_wrapped_is_joined():
    (block,) = parse_markdown(
        "The Merderet has been dammed and its valley lies under water. One stone\nbridge is left."
    )
    assert "stone bridge" in plain_text(block.spans)


def test_headings_lists_tables_and_pictures():
    text = "## Night\n\nThey may **not** *act*.\n\n3. One\n4. Two\n   - inner\n\n"
    text += "| A | B |\n|---|---|\n| 1 | **2** |\n\n![Café](my%20map.png)"
    blocks = parse_markdown(text)
    assert blocks[0] == Heading((Span("Night"),), 2)
    assert blocks[1].spans[1:4] == (Span("not", bold=True), Span(" "), Span("act", italic=True))
    assert [(each.depth, each.marker) for each in blocks[2:5]] == [(1, "3."), (1, "4."), (2, "•")]
    assert blocks[5].rows[1] == ((Span("1"),), (Span("2", bold=True),))
    assert blocks[6] == Figure("my map.png", "Café")
    assert write_markdown(blocks) == text


def test_cells_between_tabs_are_a_table():
    before, grid = parse_markdown("Scores:\nResult\tVP\nDecisive\t8+\nA|B\t5-7")
    assert plain_text(before.spans) == "Scores:"
    assert [[plain_text(cell) for cell in row] for row in grid.rows] == [
        ["Result", "VP"],
        ["Decisive", "8+"],
        ["A|B", "5-7"],
    ]


def said(text):
    """Each paragraph's marker and words."""
    return [f"{each.marker} {plain_text(each.spans)}".strip() for each in parse_markdown(text)]


def cells(text):
    (table,) = parse_markdown(text)
    return [[plain_text(cell) for cell in row] for row in table.rows]


@pytest.mark.parametrize(
    "text",
    [
        "6. Snow\n5. Rain\n1. Clear",
        "1. a\n1. b\n1. c",
        "06) Dawn\n0700) Noon",
        "1. a\n2.\n3. c",
        "+ 1 in cover\n- 1 if moving",
        "- no fire\n- d6 if moving",
        "1. - 2 to hit\n2. 3. Kompanie\n3. > half\n4. # of men",
    ],
)
def test_the_numbers_and_signs_of_a_list_are_as_typed(text):
    assert said(text) == text.split("\n")
    assert parse_markdown(write_markdown(parse_markdown(text))) == parse_markdown(text)


def test_a_bullet_before_a_number_is_never_written_as_a_minus():
    assert said("- Two platoons\n- One mortar\n\nOr\n\n• 2 guns") == [
        "• Two platoons",
        "• One mortar",
        "Or",
        "• 2 guns",
    ]
    assert write_markdown([Paragraph((Span("2 guns"),), 1, "•")]) == "* 2 guns"


@pytest.mark.parametrize("depth", [10, 200])
def test_no_list_is_too_deep_to_keep_its_words(depth):
    text = "".join(f"{'  ' * n}- level{n}\n" for n in range(depth)) + "\nThe end."
    words = [word for line in said(text) for word in line.split() if word not in "•-"]
    assert words == [*(f"level{n}" for n in range(depth)), "The", "end."]


def test_a_row_keeps_all_its_cells_and_their_line_breaks():
    text = "| Roll | Result |\n|---|---|\n| 1 | Rain<br>No flying | and \\| more |\n| 2"
    assert cells(text) == [["Roll", "Result", ""], ["1", "Rain\nNo flying", "and | more"], ["2", "", ""]]
    assert cells(write_markdown(parse_markdown(text))) == cells(text)


def test_one_very_long_row_does_not_widen_all_the_others():
    text = "\t".join(map(str, range(300))) + "\na\tb" * 300
    rows = cells(text)
    assert len(rows[0]) < 10
    assert [cell for row in rows for cell in row if cell] == text.split()


def test_rules_quotations_and_links():
    text = '> Hold **on**\n>\n> - here\n\n* * *\n\nSee [the *fords*](rules.md#fords "Page 2").'
    link = Link("rules.md#fords", "Page 2")
    assert parse_markdown(text) == (
        Paragraph((Span("Hold "), Span("on", bold=True)), quoted=True),
        Paragraph((Span("here"),), 1, "•", quoted=True),
        Divider(),
        Paragraph((Span("See "), Span("the ", link=link), Span("fords", italic=True, link=link), Span("."))),
    )
    assert write_markdown(parse_markdown(text)) == text


def test_a_quotation_that_begins_with_a_number_stays_one():
    blocks = (Paragraph((Span("1944 was wet"),), quoted=True),)
    assert parse_markdown(write_markdown(blocks)) == blocks


def test_comments_are_kept_for_the_editor_alone():
    text = "Hold <!-- 2*3 | x_ --> on.\n<!-- a line -->\nGo.\n\n<!--\n\n- mined barn\n\n-->\n\nEnd"
    assert said("Hold <!-- x -->on <!-- y -->.") == ["Hold on."]
    assert said(text) == ["Hold on.\nGo.", "End"]
    assert write_markdown(parse_markdown(text, with_comments=True)) == text


@pytest.mark.parametrize("text", ["**Hold.**<!-- x -->", "C:\\<!-- x -->"])
def test_a_comment_changes_nothing_beside_it(text):
    assert parse_markdown(write_markdown(parse_markdown(text, with_comments=True))) == parse_markdown(text)


@pytest.mark.parametrize("file", ["Shot 9.41.00\u202fAM.png", "a\u00a0b (1) 100%.png", "Map 2F.png", "R&amp;D.png"])
def test_a_pictures_name_and_caption_read_back(file):
    figure = Figure(file, "The [old] *mill*")
    assert parse_markdown(write_markdown([figure])) == (figure,)


def test_a_picture_keeps_its_place_and_may_be_named_as_people_and_old_releases_do():
    before, figure, after = parse_markdown("See ![it](air photo.png) now")
    assert (plain_text(before.spans), figure, plain_text(after.spans)) == (
        "See ",
        Figure("air photo.png", "it"),
        " now",
    )
    assert parse_markdown("![](9.41.00%202FAM.png)") == (Figure("9.41.00\u202fAM.png"),)


def test_a_range_of_rolls_is_an_item_of_its_own():
    text = "1. Storm\n2-4. Overcast\n5–6) Fair\n7. Fog\n8+. Sun\n9+ Heat"
    assert [each.marker for each in parse_markdown(text)] == ["1.", "2-4.", "5–6)", "7.", "8+.", "9+"]
    assert write_markdown(parse_markdown(text)) == text
    assert said("1. Saves on\n5+ in cover") == ["1. Saves on\n5+ in cover"]
    plain = (Paragraph((Span("2-4. No item"),)),)
    assert parse_markdown(write_markdown(plain)) == plain


def test_struck_words_references_and_aligned_columns():
    text = "~~12~~ **~~or 14~~** 18\n\n| A | B | C |\n|:---|:---:|---:|\n| 1 | 2 | 3 |"
    words, table = parse_markdown(text)
    assert [each.text for each in words.spans if each.struck] == ["12", "or 14"]
    assert table.alignments == ("left", "center", "right")
    assert write_markdown([words, table]) == text
    referring = "[The fords][1] [Elite]\n\n![Mill][Pic]\n\n[1]: https://example.org\n[pic]: a.png"
    assert write_markdown(parse_markdown(referring)) == "[The fords](https://example.org) [Elite]\n\n![Mill](a.png)"


def test_an_underline_makes_a_heading_of_one_line_and_of_no_sentence():
    assert write_markdown(parse_markdown("It rains.\nNight\n-----")) == "It rains.\n\n## Night"
    assert write_markdown(parse_markdown("It rains.\n-----\nDawn")) == "It rains.\n\n* * *\n\nDawn"


def test_a_comment_stays_one_when_part_of_its_mark_is_bold():
    assert said(write_markdown([Paragraph((Span("Go <!"), Span("--", bold=True), Span(" mined -->")))])) == ["Go"]


letters = st.text("ad1 ~.*_#-|\\![]()<>:+=\n", min_size=1, max_size=6)
links = st.sampled_from([None, None, Link("a.md")])


@seed(2)
@settings(max_examples=600, deadline=None, database=None)
@given(st.lists(st.builds(Span, letters, st.booleans(), st.booleans(), links), min_size=1, max_size=4), st.booleans())
def test_no_letter_is_changed_by_formatting_a_part_of_a_word(spans, quoted):
    back = parse_markdown(write_markdown([Paragraph(tuple(spans), quoted=quoted)]), with_comments=True)
    assert [word for each in back for word in plain_text(each.spans).split()] == plain_text(spans).split()


words = st.text("ab1.*_#-|\\![]()<&+=é", min_size=1, max_size=5)
spans = st.lists(
    st.builds(Span, words.map("{} ".format), st.booleans(), st.booleans(), st.none()), min_size=1, max_size=4
).map(tuple)


@seed(1)
@settings(max_examples=400, deadline=None, database=None)
@given(spans, st.sampled_from(["paragraph", "item", "heading", "cell"]))
def test_whatever_is_typed_in_the_editor_reads_back(text, kind):
    def letters(spans):
        return [(letter, *span[1:]) for span in spans for letter in span.text if letter != " "]

    block = {
        "paragraph": Paragraph(text),
        "item": Paragraph(text, 1, "•"),
        "heading": Heading(text, 2),
        "cell": ProseTable(((text,),)),
    }[kind]
    (back,) = parse_markdown(write_markdown([block]))
    assert type(back) is type(block)
    assert letters(back.rows[0][0] if kind == "cell" else back.spans) == letters(text)


def test_a_picture_comes_only_from_the_scenarios_folder(tmp_path):
    folder = tmp_path / "game"
    (folder / "art").mkdir(parents=True)
    for path in (folder / "art" / "in.png", tmp_path / "out.png"):
        path.write_bytes(b"x")
    (folder / "link.png").symlink_to(tmp_path / "out.png")
    assert figure_path(folder, "art\\in.png") == folder / "art" / "in.png"
    outside = ("../out.png", str(tmp_path / "out.png"), "link.png", f"file://{tmp_path}/out.png", "//host/share/x.png")
    assert [figure_path(folder, name) for name in outside] == [None] * 5


@pytest.mark.parametrize(
    ("text", "last"),
    [
        ("| Gun | Range |\n|---|---|\n| 10pdr* | 48 |\n\n* Canister only", Paragraph((Span("* Canister only"),))),
        ("Save on 4+*.\n\n* Not in the open", Paragraph((Span("* Not in the open"),))),
        ("Move 2d6*10.\n\n* Run", Paragraph((Span("Run"),), 1, "•")),
        ("Save on 4+*.\n\n* Walk\n* Run", Paragraph((Span("Run"),), 1, "•")),
    ],
)
def test_a_footnotes_star_stays_a_star(text, last):
    assert parse_markdown(text)[-1] == last
    assert parse_markdown(write_markdown(parse_markdown(text))) == parse_markdown(text)
