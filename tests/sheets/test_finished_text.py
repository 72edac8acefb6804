"""What an author would otherwise retouch by hand: quotation marks, folios, and the tables' loose ends."""

import html
import io

import docx
import pytest

from jumpline.cli.main import main
from jumpline.formats.reading import read_scenario
from jumpline.model.prose import plain_text
from jumpline.model.quotes import curled
from jumpline.sheets.blocks import Table
from jumpline.sheets.curly_quotes import with_curled_names
from jumpline.sheets.output import pages_as_pdf
from jumpline.sheets.pack.contents import Edition, pack_blocks
from jumpline.sheets.pack.paper import pack_pages
from jumpline.sheets.pack.word import word_file
from jumpline.sheets.tables import fit_table
from reading_pdfs import page_texts, pdf_text
from reading_sheets import cells_of, sentences_in, tables_in
from samples import BOARD, view

SIDES = "sides: [{id: blue, name: Blue}, {id: red, name: Red}]\n"


def section(text, name, reader=None):
    return list(pack_blocks(Edition(view(text, reader)), [name]))[2:]


@pytest.mark.parametrize(
    "printed",
    [
        "Stuart’s “glorious day”, the Guards’ too",
        "Move 12\" on a 6' × 4' or 6'x4' table, 2½\" or 5'6\".",
        'On “turn 3” move 6", and on ‘turn 4’ stop.',
        '“Move 6" and fire,” he said.',
        "“‘Halt’, he said”—“wait—” (“now”)",
        "In ’44 the 88’s got ’em",
        "¿“Qué”? ¡“Sí”! Dijo: “¿dónde?”",
    ],
)
def test_marks_are_curled_but_not_inches_and_feet(printed):
    assert curled(printed.translate(str.maketrans("“”‘’", "\"\"''"))) == printed


@pytest.mark.parametrize("name", ["a.pdf", "a.docx", "a.html"])
def test_every_kind_of_file_has_curly_marks_across_faces(tmp_path, name):
    source, target = tmp_path / "a.yaml", tmp_path / name
    source.write_text(f'{BOARD}name: Stuart\'s day\nbackground: A "**glorious**" day, 12" off.\n', "utf-8")
    assert main(["export", str(source), "-o", str(target)]) == 0
    if name == "a.pdf":
        said = pdf_text(target.read_bytes())
    elif name == "a.docx":
        said = " ".join(each.text for each in docx.Document(target).paragraphs)
    else:
        said = html.unescape(target.read_text("utf-8"))
    assert [each for each in ("Stuart’s day", "A “", "” day", '12" off') if each not in said] == []


def test_names_on_the_map_are_curled():
    seen = with_curled_names(view("labels: [{text: Sant'Eufemia, at: [9, 9]}]"))
    assert seen.labels[0].text == "Sant’Eufemia"


def test_an_own_column_is_left_out_and_its_heading_is_kept_from_the_enemy():
    text = f"""{SIDES}units:
  - {{id: a, side: red, size: 1, secret: true, details: {{Gas shells: some, Quality: Raw}}}}
  - {{id: b, side: blue, size: 1}}
pack: {{wording: {{forces.column.own.gas_shells: "", forces.column.own.quality: Class}}}}"""
    assert tables_in(section(text, "forces", "red"))[0][0] == ["Unit", "Kind", "Class"]
    assert view(text, "blue").pack.wording == ()


def test_in_a_column_the_commander_goes_under_and_the_usual_weapon_is_said_once():
    units = ", ".join(
        f"{{id: u{n}, name: Royal Corsican Rangers, division: d, side: blue, size: 9, details: {{Weapon: {weapon}}}}}"
        for n, weapon in enumerate(["Smoothbore musket"] * 3 + ["Rifle"])
    )
    formation = "{id: d, side: blue, name: Advance Guard (Kempt), level: Brigade, commander: Brig.-Gen. Lowry Cole}"
    blocks = section(f"{SIDES}divisions: [{formation}]\nunits: [{units}]", "forces")
    (table,) = (each for each in blocks if isinstance(each, Table))
    assert cells_of(fit_table(table, 180, 8.5))[1][0] == "Advance Guard (Kempt, Brigade) – Brig.-Gen. Lowry Cole"
    narrow = fit_table(table, 76, 8.5)
    remarks = [plain_text(row.remark) for row in narrow.rows]
    assert remarks == ["Brig.-Gen. Lowry Cole", "", "", "", "Weapon:\xa0Rifle", ""]
    assert cells_of(narrow)[-1][0] == "Weapon: Smoothbore musket, unless stated."


@pytest.mark.parametrize(
    ("at", "rows"),
    [
        ("5, 5", [["Red", "Zone: Camp, as shown on the map", "All starting units"]]),
        ("50, 50", [["Red", "As shown on the map", "All starting units"], ["Red", "Zone: Camp", "—"]]),
    ],
)
def test_deployment_has_no_empty_cell(at, rows):
    zone = "zones: [{id: z, name: Camp, side: red, outline: '0,0 20,0 20,20 0,20'}]"
    assert tables_in(section(f"{SIDES}{zone}\nunits: [{{id: a, side: red, at: [{at}]}}]", "deployment"))[0][1:] == rows


@pytest.mark.parametrize(
    ("choice", "head", "foot", "fields"),
    [
        ("theme: book", "Raid", "2", ["PAGE"]),
        ("theme: club", "Raid", "2 / 2", ["PAGE", "NUMPAGES"]),
        ("wording: {page.number: 'p. {page}', page.head: 'On {title}'}", "On Raid", "p. 2", ["PAGE"]),
        ("wording: {page.number: '', page.head: '', page.section: ''}", "", "", []),
    ],
)
def test_the_running_head_and_the_folio_are_phrases(choice, head, foot, fields):
    pack = f"sections: [situation, victory], new_page_before: [victory], name_reader: false, {choice}"
    edition = Edition(view(f"name: Raid\nbackground: Dusk.\nvictory: Win.\npack: {{{pack}}}"))
    second = page_texts(pages_as_pdf(pack_pages(edition), ""), running_heads=True)[1]
    assert sorted(second.split()) == sorted(f"{head} {head and 'Victory'} Victory Win. {foot}".split())
    first = docx.Document(io.BytesIO(word_file(edition))).sections[0]
    assert first.header.paragraphs[0].text == head
    assert first.footer._element.xpath(".//w:fldSimple/@w:instr") == fields


@pytest.mark.parametrize(
    ("more", "is_printed"),
    [("uses: [marches]", True), ("uses: []", False), ("uses: [marches]\npack: {wording: {ratings.title: ''}}", False)],
)
def test_the_ratings_have_a_heading_and_go_with_it_or_if_none_is_used(more, is_printed):
    blocks = section(f"terrain: [{{type: woods, outline: '0,0 20,0 20,20'}}]\n{more}", "setup")
    assert ("## Terrain ratings" in sentences_in(blocks), len(tables_in(blocks))) == (is_printed, 1 + is_printed)


@pytest.mark.parametrize(("slip", "cause"), [("side: bleu", "No side has the id “bleu”"), ("sied: blue", "“sied”")])
def test_a_slip_that_keeps_sections_from_being_read_is_named(slip, cause):
    loaded = read_scenario(f"{BOARD}{SIDES}sections:\n  - title: Orders\n    text: Go.\n    {slip}\n", "a.yaml")
    (warning,) = loaded.warnings
    assert (warning.message.startswith(cause), warning.line, loaded.scenario.sections) == (True, 6, ())
