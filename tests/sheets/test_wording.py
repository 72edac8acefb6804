"""The author's words in place of ours, and the language of a pack."""

import html
import re
import threading
from dataclasses import replace
from pathlib import Path

import docx
import pdfplumber
import pytest

from jumpline import i18n
from jumpline.assets import shipped
from jumpline.cli.main import main
from jumpline.formats.reading import read_scenario
from jumpline.model.pack_options import SECTIONS
from jumpline.model.pack_sections import sections_of
from jumpline.model.phrases import PHRASES
from jumpline.model.prose import plain_text
from jumpline.model.unit_kinds import UNIT_KINDS
from jumpline.model.view import PUBLIC
from jumpline.model.wording import our_text, placeholders_of
from jumpline.session.session import Session
from jumpline.session.views import view_as
from jumpline.session.wording_commands import Reword
from jumpline.sheets.blocks import Box, Drawing, Facts, Slip, Table
from jumpline.sheets.pack.contents import Edition, pack_blocks
from jumpline.sheets.pack.phrase_list import list_phrases
from reading_sheets import Drawn, cells_of, sentences_in, tables_in
from samples import BOARD, EXAMPLES, MILL, scenario, view

RICH = (EXAMPLES / "every-phrase.yaml").read_text("utf-8")
SHIPPED = [shipped("scenarios", f"{name}.yaml").read_text("utf-8") for name in ("albuera", "bruneval", "valdeolmos")]
TESTS = Path(__file__).parent.parent


def with_pack(content, wording=(), **choices):
    return replace(content, pack=replace(content.pack, wording=tuple(sorted(dict(wording).items())), **choices))


def blocks_of(seen, *sections):
    return list(pack_blocks(Edition(seen), sections or sections_of(seen)))


def texts_in(blocks):
    """Every piece of text, wherever it stands."""
    for block in blocks:
        match block:
            case Box() | Slip():
                yield from texts_in(block.blocks)
            case Table():
                yield from (cell for row in cells_of(block) for cell in row)
                yield from (plain_text(row.remark) for row in block.rows)
            case Drawing():
                yield from (block.description, block.title)
            case _:
                yield from sentences_in([block])


def words_in(blocks):
    return set(re.findall(r"[^\W\d]\w*", " ".join(texts_in(blocks))))


@pytest.mark.parametrize("text", ["", "§"])
@pytest.mark.parametrize("reader", [None, "blue", "red"])
def test_with_every_phrase_removed_or_replaced_nothing_of_ours_is_left(text, reader):
    whole = with_pack(scenario(RICH), dict.fromkeys(PHRASES, text))
    words = words_in(blocks_of(view_as(whole, reader)))
    not_his = {word for word in words if not word.startswith(("q", "Q"))}
    assert {"qraid", "qstory"} <= words
    assert not_his <= {"Paratroops", "d6"}  # a unit's kind is his to name, and dice are no words


@pytest.mark.parametrize("text", SHIPPED, ids=["albuera", "bruneval", "valdeolmos"])
def test_with_every_phrase_replaced_only_titles_and_kinds_differ_between_languages(text):
    seen = with_pack(view(text), dict.fromkeys(PHRASES, "§"))
    english, spanish = (words_in(blocks_of(with_pack(seen, seen.pack.wording, language=code))) for code in ("en", "es"))
    names = (*SECTIONS.values(), *UNIT_KINDS.values(), *(kind.title for kind in seen.types.values()))
    assert english - spanish <= set(re.findall(r"\w+", " ".join(names)))


def test_a_replacement_keeps_live_names_and_is_otherwise_plain_text():
    wording = {"title.reader": "{side}: {side.__class__} {0} {side!r} {{side}} {oops} } {", "facts.turns": "{turns}+"}
    title, facts = blocks_of(with_pack(view(RICH, "blue"), wording), "notes")
    assert title.lines[-1] == "qblue: {side.__class__} {0} {side!r} {side} {oops} } {"
    assert ("Turns", "6+") in facts.facts


def test_a_name_is_not_read_for_placeholders():
    edition = Edition(view("sides: [{id: a, name: '{side} {{x}}'}, {id: b}]", "a"))
    assert edition.whose == "Player’s copy: {side} {{x}}"


def test_a_removed_heading_takes_its_column_but_the_first_column_stays():
    removed = {
        "forces.column.kind": "",
        "forces.column.mp": "",
        "forces.column.unit": "",
        "forces.column.guns": "Tubes",
    }
    _blue, red, _nobody = tables_in(blocks_of(with_pack(view(RICH), removed), "forces"))
    assert red[0] == ["", "Men", "Tubes", "Objective"]
    assert ["qflak (secret)", "", "4", ""] in red
    (arrivals,) = tables_in(blocks_of(with_pack(view(RICH), {"reinforcements.column.side": ""}), "reinforcements"))
    assert arrivals[0] == ["Turn", "Where", "Units"]
    assert ["3", "Entry point: qgate", "qrelief"] in arrivals


def test_a_section_whose_every_phrase_is_removed_has_no_heading():
    seen = with_pack(view(RICH), {"victory.column.objective": "", "victory.column.points": ""})
    assert len(blocks_of(seen, "victory")) == 2  # the title and the facts


def test_the_steps_of_a_drop_are_numbered_without_those_removed():
    said = sentences_in(blocks_of(with_pack(view(RICH), {"drop.aim": ""}), "rules"))
    assert said[said.index("## Landing: qpod") + 1] == "1. Roll once for the whole unit."


@pytest.mark.parametrize(
    ("board", "size", "scale"),
    [
        (
            "width: 2743.2, height: 1828.8, scale: 1500, cell: 457.2, table_unit: in",
            "6 × 4 ft",
            "1:1500 (1 in = 38.1 m)",
        ),
        ("width: 137.16, height: 91.44, table_unit: in", "4.5 × 3 ft", "1:100 (1 in = 2.54 m)"),
        ("width: 152.4, height: 111.76, table_unit: in", "60 × 44 in", "1:100 (1 in = 2.54 m)"),
        ("width: 4500, height: 3000, scale: 2500, cell: 250", "180 × 120 cm", "1:2500 (1 cm = 25 m)"),
    ],
)
def test_the_facts_give_the_table_as_people_say_it(board, size, scale):
    _title, facts = blocks_of(view(f"board: {{{board}}}"), "notes")
    assert [(label, text.replace("\xa0", " ")) for label, text in facts.facts] == [("Table", size), ("Scale", scale)]


def test_a_fact_goes_with_its_label_and_a_briefing_is_boxed_in_its_sides_colour():
    seen = with_pack(
        view(RICH.replace("briefing: qtake", "briefing: qtake, colour: '#123456'")), {"facts.label.wind": ""}
    )
    blocks = blocks_of(seen, "forces")
    (facts,), (box,) = ([each for each in blocks if isinstance(each, kind)] for kind in (Facts, Box))
    assert [label for label, _text in facts.facts] == ["Date", "Table", "Turns", "Scale"]
    assert (sentences_in(box.blocks), box.colour) == (["qtake"], "#123456")


def test_a_pack_its_key_and_its_figures_are_in_the_scenarios_language_and_the_program_is_not():
    seen = with_pack(view(RICH), {"symbol.church": "qchapel"}, language="es")
    blocks = []
    for block in pack_blocks(Edition(seen), ["map", "rules"]):
        assert i18n.language() == "en"
        blocks.append(block)
    assert any("multiplicado por 1,5." in each for each in sentences_in(blocks))
    (drawing,) = (each for each in blocks if isinstance(each, Drawing))
    key = Drawn(drawing.draw((180, 250))[0]).words
    assert "qchapel" in key
    assert any("Paracaidistas" in each for each in key)
    assert Edition(seen).whose.startswith("Ejemplar del árbitro")


def test_a_language_that_we_do_not_speak_leaves_our_words_in_the_programs():
    edition = Edition(with_pack(view(RICH), language="de"))
    assert (edition.language, edition.whose) == ("de", "Umpire’s copy: not for the players")


def test_another_thread_does_not_speak_a_packs_language():
    speaks, may_stop = threading.Event(), threading.Event()

    def make_a_pack():
        with i18n.speaking("es"):
            speaks.set()
            may_stop.wait(5)

    worker = threading.Thread(target=make_a_pack)
    worker.start()
    assert speaks.wait(5)
    heard = i18n._("Table")
    may_stop.set()
    worker.join()
    assert heard == "Table"


@pytest.mark.parametrize("text", [RICH, MILL, *SHIPPED], ids=["rich", "mill", "albuera", "bruneval", "valdeolmos"])
def test_each_reader_has_the_wording_of_all_that_his_pack_says_and_every_placeholder_is_filled(text):
    whole = with_pack(scenario(text), dict.fromkeys(PHRASES, "§"))
    for reader in (PUBLIC, *(side.id for side in whole.sides)):
        seen = view_as(whole, reader)
        said = {name: use for group in list_phrases(Edition(seen)) for name, use in group.phrases.items()}
        assert set(said) & set(PHRASES) <= set(dict(seen.pack.wording))
        assert [name for name, use in said.items() if not set(placeholders_of(name)) <= set(use.values)] == []


def test_a_side_neither_sees_nor_loses_the_wording_of_what_is_hidden_from_it():
    hidden = {"title.umpire": "The tunnel is mined", "drop.aim": "Gliders!", "symbol.church": "HQ", "secret": "Hush"}
    text = f"""{BOARD}sides: [{{id: blue}}, {{id: red}}]
symbols: [{{kind: church, at: [9, 9], side: red, secret: true}}]
drop_methods: {{pod: {{distance: d6}}}}
units: [{{id: a, side: red, kind: paratroops, size: 2, drop: pod, secret: true}}]
"""
    session = Session(with_pack(scenario(text), hidden))
    session.look_as("blue")
    assert session.view.pack.wording == ()
    session.apply(Reword((("facts.label.table", "Board"),)))
    assert dict(session.scenario.pack.wording) == hidden | {"facts.label.table": "Board"}


@pytest.mark.parametrize(
    ("line", "warning"),
    [
        ("title.autor: x", "no phrase called “title.autor”.*title.author"),
        ("title.author: By {name}", r"cannot fill in \{name\}.*\{author\}"),
        ("forces.total: '{sum}'", r"nothing to fill in, so \{sum\}"),
        ("forces.total: false", "“false” will be printed"),
    ],
)
def test_a_doubtful_wording_is_kept_and_warned_of_with_its_line(line, warning):
    loaded = read_scenario(f"format: 3\n{BOARD}pack:\n  wording:\n    {line}\n", "raid.yaml")
    (problem,) = loaded.warnings
    assert (problem.file, problem.line) == ("raid.yaml", 5)
    assert re.search(warning, problem.message)
    assert len(loaded.scenario.pack.wording) == 1


def test_no_phrase_or_placeholder_that_was_promised_is_gone_and_the_manual_has_each():
    promised = [line.split() for line in (TESTS / "released" / "phrases-format-3.txt").read_text("utf-8").splitlines()]
    assert [name for name, *fills in promised if not set(fills) <= set(placeholders_of(name))] == []
    manual = shipped("docs", "wording.md").read_text("utf-8")
    rows = {name: f"| `{name}` | {our_text(name, 2)} |" for name in PHRASES if not name.startswith("symbol.")}
    assert [row for row in rows.values() if row not in manual] == []


@pytest.mark.parametrize("output", ["a.pdf", "handout.pdf", "a.docx", "a.html"])
def test_every_kind_of_file_has_the_authors_words_in_his_language(tmp_path, output):
    source, target = tmp_path / "raid.yaml", tmp_path / output
    wording = "{title.author: 'Obra de {author} #*<b>', web.touch: '', handout.left_out: 'Faltan {sections}'}"
    source.write_text(RICH.replace("pack:\n", f"pack:\n  language: es\n  wording: {wording}\n"), "utf-8")
    assert main(["export", str(source), "-o", str(target), *(["--handout"] if "handout" in output else [])]) == 0
    if target.suffix == ".pdf":
        with pdfplumber.open(target) as pdf:
            said = " ".join(page.extract_text(use_text_flow=True) for page in pdf.pages)
    elif target.suffix == ".docx":
        said = " ".join(each.text for each in docx.Document(target).paragraphs)
    else:
        said = html.unescape(target.read_text("utf-8"))
    assert "Obra de qann #*<b>" in said
    assert "Despliegue oculto: qred." in said
    assert "Pellizca" not in said
    assert ("Faltan" in said) == ("handout" in output)


@pytest.mark.parametrize("text", ["", "§"])
def test_the_maps_own_words_are_listed_and_can_be_replaced_or_removed(text):
    def lettered(seen):
        (drawing,) = (each for each in blocks_of(seen, "map") if isinstance(each, Drawing))
        return set(re.findall(r"\w+", " ".join(Drawn(drawing.draw((180, 250))[0]).words))), drawing.made_from

    listed = [name for group in list_phrases(Edition(view(RICH))) for name in group.phrases]
    wording = {name: text for name in listed if name.startswith(("map.", "key."))}
    (ours, before), (his, after) = lettered(view(RICH)), lettered(with_pack(view(RICH), wording))
    assert {"Scale", "Wind", "Objective", "secret"} <= ours - his
    assert before != after


def test_the_web_pages_buttons_have_the_authors_words(tmp_path):
    source, target = tmp_path / "raid.yaml", tmp_path / "a.html"
    source.write_text(RICH.replace("pack:\n", "pack:\n  wording: {web.zoom_in: Closer}\n"), "utf-8")
    assert main(["export", str(source), "-o", str(target)]) == 0
    assert 'title="Closer" aria-label="Closer"' in target.read_text("utf-8")
