"""Every word, number and sign that is typed is in the pack, in order."""

import json
from collections import Counter
from pathlib import Path

import docx
import pdfplumber
import pytest
from docx.oxml.ns import qn
from docx.text.paragraph import Paragraph

from reading_pages import page_text
from reading_pdfs import pdf_text, pdf_words
from samples import BOARD
from typed_texts import SECRET, TEXT_FAULTS, typed_text, words_of_the_story


def word_text(path):
    """The text of every paragraph and cell, with the numbers that Word will count out."""
    document = docx.Document(path)
    numbering = document.part.numbering_part.element
    counts, lines = Counter(), []
    for each in document.element.iter(qn("w:p")):
        number = ""
        for list_id in map(int, each.xpath("./w:pPr/w:numPr/w:numId/@w:val")):
            (start,) = numbering.num_having_numId(list_id).xpath(".//w:startOverride/@w:val")
            number = f"{int(start) + counts[list_id]}. "
            counts[list_id] += 1
        lines.append(number + Paragraph(each, document).text)
    return "\n".join(lines)


@pytest.fixture(params=["pdf", "docx", "html"])
def printed(cli, request):
    def export(path):
        output = f"out.{request.param}"
        result = cli("export", path, "-o", output, "--sections", "situation,rules", "--public", "--theme", "club")
        assert result.status == 0, result.err
        return {"pdf": pdf_text, "docx": word_text, "html": page_text}[request.param](output)

    return export


def scenario_with(markdown):
    Path("a.yaml").write_text(f"{BOARD}background: {json.dumps(markdown)}\n", "utf-8")
    return "a.yaml"


@pytest.mark.parametrize("seed", range(12))
def test_every_word_and_number_typed_is_in_the_pack_in_order(printed, seed):
    typed = typed_text(seed, blocks=12)
    text = printed(scenario_with(typed.markdown))
    assert words_of_the_story(text) == typed.words
    assert SECRET not in text


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("dice-list", "6. Snow 5. Rain 1. Clear Modifiers: + 1 in cover - 1 if moving"),
        ("deep-list", "level9 level10 The last paragraph."),
        ("extra-cell", "Roll Result 1 Pinned and shaken"),
        ("markdown-marks", "dusk. See the ford rules. Two platoons One mortar Roll Result 1 Rain No flying"),
        ("scene-break", "Night falls. Dawn comes. - 1 to hit"),
    ],
)
def test_a_text_that_was_once_changed_prints_as_typed(printed, name, words):
    assert words in " ".join(printed(TEXT_FAULTS / f"{name}.yaml").replace("•", "").split())


def test_ragged_rows_lose_no_cell(printed):
    typed = "Start\n\n" + "\t".join(f"c{n}" for n in range(90)) + "\na\tb" * 20 + "\n\nFinish"
    assert words_of_the_story(printed(scenario_with(typed))) == typed.split()


def test_a_table_that_is_wider_than_a_page_runs_on(printed):
    typed = "Start\n\n" + "\n".join("\t".join(map(str, range(n, n + 40))) for n in (0, 40)) + "\n\nFinish"
    assert words_of_the_story(printed(scenario_with(typed))) == typed.split()


def test_a_very_tall_heading_of_a_table_is_whole(printed):
    lines = [f"h{n}" for n in range(25)]
    text = printed(scenario_with(f"Start\n\n| {'<br>'.join(lines)} |\n|---|\n| x |\n\nFinish"))
    assert words_of_the_story(text) == ["Start", *lines, "x", "Finish"]


def test_an_unseen_mark_does_not_split_a_word(printed):
    assert "Fallschirm" in printed(scenario_with("Fall\u00adschirm")).replace("\u00ad", "")


def test_a_rule_and_a_quotation_are_set_as_such(cli):
    path = scenario_with("Plain\n\n> Quoted\n\n* * *\n\nAfter")
    cli("export", path, "-o", "a.docx", "--sections", "situation")
    styles = [(each.text, each.style.name) for each in docx.Document("a.docx").paragraphs]
    assert styles[-4:-1] == [("Quoted", "Quote"), ("", "Divider"), ("After", "Normal")]
    cli("export", path, "-o", "a.pdf", "--sections", "situation", "--theme", "club")
    with pdfplumber.open("a.pdf") as file:
        (page,) = file.pages
        plain, quoted, after = (page.search(each)[0] for each in ("Plain", "Quoted", "After"))
        assert quoted["x0"] > plain["x0"] + 8
        assert any(quoted["bottom"] < each["top"] < after["top"] and each["width"] > 60 for each in page.edges)


@pytest.mark.parametrize(
    ("markdown", "from_the_left"),
    [("אחת one **two** ארבע three", "three one two"), ("Say one אחת **שלוש** twice", "Say one twice")],
)
def test_a_paragraph_runs_the_way_of_its_first_word(cli, markdown, from_the_left):
    cli("export", scenario_with(markdown), "-o", "a.pdf", "--sections", "situation")
    words = [each for each in pdf_words("a.pdf") if each.text in from_the_left.split()]
    assert [each.text for each in sorted(words, key=lambda each: each.x)] == from_the_left.split()


def test_word_is_told_which_way_hebrew_runs(cli):
    cli("export", TEXT_FAULTS / "rtl.yaml", "-o", "a.docx", "--sections", "situation")
    *_, hebrew, english, _end = docx.Document("a.docx").paragraphs
    assert hebrew._p.xpath("./w:pPr/w:bidi")
    assert [(run.font.rtl, run.font.cs_bold) for run in hebrew.runs] == [(True, None), (True, True), (True, None)]
    assert not english._p.xpath(".//w:bidi | .//w:rtl")
