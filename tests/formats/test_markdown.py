"""Formatted text is read as its author meant it, and written so that it reads back."""

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from jumpline.formats.markdown import parse_markdown, write_markdown
from jumpline.model.prose import Figure, Heading, Paragraph, ProseTable, Span, figure_path, plain_text


@pytest.mark.parametrize(
    "text",
    [
        "It is dark.\nThe patrol comes late",
        "Visibility is limited to twelve inches for all troops during the night\nFlares light one square",
        "<b>bold</b> <img src=/etc/passwd> &amp; <script>x</script>",
        "Move 2d6*10 m, or 3*d6 in woods",
        "> 5 men: `rout` [see](http://example.org) snake_case_word",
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


words = st.text("ab1.*_#-|\\![]()<&+=é", min_size=1, max_size=5)
spans = st.lists(st.builds(Span, words.map("{} ".format), st.booleans(), st.booleans()), min_size=1, max_size=4).map(
    tuple
)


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
