"""The pack reads like a scenario book, as a PDF and for Word."""

import re

import pdfplumber
import pytest
from PySide6.QtGui import QImage

from jumpline.assets import example_paths, shipped
from samples import FAULTS

pytestmark = pytest.mark.usefixtures("qapp")
PEGASUS, ALBUERA = (shipped("scenarios", f"{name}.yaml") for name in ("pegasus-bridge", "albuera"))


@pytest.fixture
def pages(cli, tmp_path):
    def run(path, *options):
        result = cli("export", path, "-o", tmp_path / "pack.pdf", *options)
        assert result.status == 0, result.err
        with pdfplumber.open(tmp_path / "pack.pdf") as pdf:
            for page in pdf.pages:
                assert all(each["x0"] > 20 and each["x1"] < page.width - 20 for each in page.chars)
            return [page.extract_text().replace("ʼ", "'").replace("’", "'") for page in pdf.pages]

    return run


def test_a_game_with_no_jump_prints_nothing_of_one_and_its_markdown_is_set(pages, tmp_path):
    (path := tmp_path / "relief.yaml").write_text(
        re.sub(" +jump: .*", "", (FAULTS / "pegasus.yaml").read_text("utf-8")), "utf-8"
    )
    text = "\n".join(pages(path))
    assert not re.search("Jump order|Wind|Our reading|##|figure 1", text)
    assert "\nNight\n" in text


def test_la_fieres_public_edition_fits_four_pages_and_keeps_the_secrets(pages):
    found = pages(shipped("scenarios", "la-fiere.yaml"), "--public")
    assert len(found) <= 4
    assert not re.search("Keep the crossing open|Jump order|more open game", "\n".join(found))
    assert any("Stone" in page and "deep water" in page for page in found)  # the key is with the map
    assert any(re.search(r"Hedge,\s+35\d\s+cm", page) for page in found)
    assert "Hedge 3 4 1 cm 3" in found[-1]  # its ratings


def test_forces_are_grouped_with_totals_and_reinforcements_by_turn_and_entry(pages):
    text = "\n".join(pages(ALBUERA, "--sections", "reinforcements,forces", "--theme", "club"))
    assert text.index("3 French A Vistula Lancers") < text.index("– General Stewart 2497")
    assert text.index("Colborne's Brigade 1207") < text.index("1/3rd Buffs Infantry 755 4 Regular")
    assert "Situation" not in text


@pytest.mark.parametrize("path", example_paths(), ids=lambda path: path.stem)
def test_every_example_makes_a_handout_of_one_sheet(pages, path):
    front, back = pages(path, "--handout", "--public", "--paper", "a5", "--style", "line")
    assert "1:" in front
    assert "Jump order:" not in back
    assert len(back) > 400


def test_a_picture_in_the_text_is_printed_only_from_the_scenarios_folder(pages, tmp_path):
    (tmp_path / "game").mkdir()
    image = QImage(40, 30, QImage.Format.Format_RGB32)
    image.fill(0)
    for name in ("game/in.png", "out.png"):
        image.save(str(tmp_path / name))
    path = tmp_path / "game" / "game.yaml"
    path.write_text("board: {width: 180, height: 120}\nbackground: '![Inside](in.png) ![](../out.png)'", "utf-8")
    assert "Inside\nThe picture “../out.png” is not in" in pages(path, "--sections", "situation", "--theme", "club")[0]
    with pdfplumber.open(tmp_path / "pack.pdf") as pdf:
        assert len(pdf.pages[0].images) == 1


def test_lettering_is_legible_on_a5(pages, tmp_path):
    pages(PEGASUS, "--sections", "map", "--paper", "a5")
    with pdfplumber.open(tmp_path / "pack.pdf") as pdf:
        assert min(each["size"] for each in pdf.pages[0].chars if abs(each["matrix"][1]) < 1e-9) > 5.2
