"""What the web page's file holds. test_web_browser.py tries it in Chromium."""

import base64
import io
import json
import random
from pathlib import Path

import pytest
from PIL import Image

from jumpline.sheets.blocks import Box, Cover, Facts, Slip, Title, heading, paragraph
from jumpline.sheets.themes import load_theme
from jumpline.sheets.web.page import web_page
from reading_pages import page_text, read_page
from samples import BOARD, MILL

MALEME = Path(__file__).parent.parent / "faults" / "maps" / "maleme.yaml"


@pytest.fixture
def export(cli):
    def write(text, *options):
        Path("a.yaml").write_text(text, "utf-8")
        result = cli("export", "a.yaml", "-o", "a.html", *options)
        assert result.status == 0, result.err
        return Path("a.html").read_bytes()

    return write


def story(markdown):
    return f"{BOARD}background: {json.dumps(markdown)}\n"


def with_other_secrets(text):
    changes = {
        "SECRET umpire plan": "Another plan altogether",
        "SECRET sniper, side: red, kind: infantry, at: [150, 40]": "Tiger, side: red, kind: armour, at: [30, 30]",
        "140,100 150,100 150,110": "5,5 90,5 90,90 40,100",
        "secret-mines": "booby-traps",
        "150,5 170,5 170,20": "10,50 70,50 70,90",
        "SECRET tunnel, at: [40, 100]": "Cave, at: [119, 61]",
        "labels:\n": "  - {id: more, side: red, at: [21, 81], secret: true}\nlabels:\n",
    }
    for old, new in changes.items():
        assert old in text
        text = text.replace(old, new)
    return text


@pytest.mark.parametrize("reader", ["--side blue", "--public"])
def test_another_sides_secrets_change_no_byte(export, reader):
    other = with_other_secrets(MILL).replace("SECRET orders", "Hold on").replace("[112, 58]", "[140, 80]")
    page = export(MILL, *reader.split())
    assert page == export(other, *reader.split())
    assert b"SECRET" not in page
    assert b"SECRET umpire plan" in export(MILL, "--sections", "notes")


def test_secret_things_and_the_umpires_notes_change_no_byte_of_the_published_page(export):
    page = export(MILL, "--edition", "published")
    assert page == export(with_other_secrets(MILL), "--edition", "published")
    assert page.count(b"SECRET") == page.count(b"SECRET orders") == 1  # a briefing, which it does publish


def test_a_hint_can_be_reworded_or_removed(export):
    export(BOARD + 'pack: {wording: {web.touch: Spread two fingers, web.mouse: ""}}', "--sections", "map")
    assert read_page("a.html").find_class("controls")[0].text_content() == "Spread two fingers"


def test_the_command_says_what_the_page_gives_away(cli):
    Path("a.yaml").write_text(MILL, "utf-8")
    said = [cli("export", "a.yaml", "-o", name, "--json").json["gives_away"] for name in ("a.html", "a.docx")]
    assert said[0] == said[1] != ""


def test_only_web_and_mail_addresses_become_links(export):
    addresses = ["https://a.example/b?c=1&d=2", "HTTP://a.example", "mailto:me@a.example"]
    others = ["javascript:print()", "data:text/html,x", "file:///notes.txt", "//a.example", "notes.html", "tel:123"]
    export(story(" ".join(f"[word{n}]({each})" for n, each in enumerate(addresses + others))))
    assert read_page("a.html").xpath("//main//a/@href") == addresses
    assert all(f"word{n}" in page_text("a.html") for n in range(9))


def test_formatting_quotations_and_direction_are_kept(export):
    export(story("**Bold** *slanted* ~~gone~~\n\n> Quoted\n\n* * *\n\nאחת one\n\n06) six\n    - under"))
    page = read_page("a.html")
    found = [page.findtext(f".//main//{path}") for path in ("strong", "em", "s", "blockquote/p", "p[@dir='rtl']")]
    assert found == ["Bold", "slanted", "gone", "Quoted", "אחת one"]
    assert page.find(".//hr") is not None
    assert [(each.get("aria-level"), each[0].text) for each in page.iter("li")] == [("1", "06)"), ("2", "•")]


def test_covers_facts_boxes_and_slips_are_written(tmp_path):
    title = Title("Raid", ["Crete"])
    blocks = [Cover(title, None), title, Facts([("Turns", "12")])]
    blocks += [Box([heading("Blue", 2), paragraph("Go")], "#ff102030"), Slip([heading("Able"), paragraph("Jump")])]
    (tmp_path / "a.html").write_bytes(web_page(blocks, load_theme("book"), "Raid", "es"))
    page = read_page(tmp_path / "a.html")
    assert [(each.get("class"), list(each.itertext())) for each in page.find(".//main")] == [
        ("cover", ["Raid", "Crete"]),
        ("repeated", ["Raid", "Crete"]),
        ("facts", ["Turns", "12"]),
        ("box", ["Blue", "Go"]),
        ("slip", ["Able", "Jump"]),
    ]
    assert (page.get("lang"), page.find_class("box")[0].get("style")) == ("es", "--edge:#102030")


def test_the_contents_lead_to_the_map_and_each_heading(export):
    export(MILL, "--sections", "map,forces")
    page = read_page("a.html")
    links = {each.text: page.get_element_by_id(each.get("href")[1:]) for each in page.find(".//nav")}
    assert list(links) == ["Map", "Forces", "Airborne", "Garrison"]
    assert [each.tag for each in links.values()] == ["figure", "h2", "h3", "h3"]
    ids = page.xpath("//@id")
    assert len(ids) == len(set(ids))


def test_the_page_is_in_the_packs_language(export):
    export(MILL + "pack: {language: es}\n", "--sections", "map,forces")
    page = read_page("a.html")
    assert (page.get("lang"), page.findtext(".//nav/a")) == ("es", "Mapa")
    assert "Acercar" in page.xpath("//button/@aria-label")


def test_maleme_is_small_enough_to_mail(export):
    assert len(export(MALEME.read_text("utf-8"))) < 1_500_000


@pytest.mark.parametrize(("opacity", "kind"), [(255, "JPEG"), (100, "PNG")])
def test_a_traced_scan_is_reduced_and_keeps_its_clear_parts(export, opacity, kind):
    scan = Image.frombytes("L", (2400, 100), random.Random(1).randbytes(240_000)).convert("RGBA")
    scan.putalpha(opacity)
    scan.save("scan.png")
    export(BOARD + "pictures: [{file: scan.png, at: [90, 60], size: [180, 7.5], printed: true}]", "--sections", "map")
    (address,) = read_page("a.html").xpath("//image/@href")
    held = Image.open(io.BytesIO(base64.b64decode(address.partition(",")[2])))
    assert (held.format, held.width) == (kind, 2000)
