"""Arrivals and `enemy_knows` in packs, exports and the odds."""

import json
import re
from pathlib import Path

import pdfplumber
import pytest

import jumpline
from jumpline.assets import shipped
from samples import FAULTS

MALEME = (FAULTS / "maps" / "maleme.yaml").read_text("utf-8")
BRUNEVAL = shipped("scenarios", "bruneval.yaml")


def pack(cli, text, *flags):
    Path("in.yaml").write_text(text, "utf-8")
    data = cli("export", "in.yaml", *flags, "-o", "out.pdf", "--json").json
    with pdfplumber.open("out.pdf") as pdf:
        return data["gives_away"], "\n".join(page.extract_text() for page in pdf.pages)


def test_maleme_has_one_turn_for_a_company_and_prints_dice_as_dice(cli):
    flags = ("--sections", "reinforcements,jumps")
    _line, text = pack(cli, MALEME.replace("arrives: 8", "arrives: 1d6+2"), *flags)
    rows = text.partition("Jump order")[0].splitlines()
    assert [row.split()[0] for row in rows if "9. Kompanie" in row or "A Coy, 23" in row] == ["2", "1d6+2"]
    assert re.findall(r"Turn:\s(\d+)", text.partition("Jump order: 9. Kompanie")[2]) == ["2", "2"]


@pytest.mark.parametrize("reader", [("--side", "red"), ("--public",)])
def test_new_zealand_can_be_told_nothing_of_the_germans(cli, reader):
    flags = (*reader, "--sections", "forces,deployment,reinforcements")
    line, text = pack(cli, MALEME, *flags)
    assert "units and strengths, zones, entries (German)" in line
    assert ("Kompanie" in text, "Assembly area" in text) == (True, True)
    line, text = pack(cli, MALEME.replace("name: German\n", "name: German\n    enemy_knows: []\n"), *flags)
    assert ("German" in line, "Kompanie" in text, "Assembly area" in text) == (False, False, False)
    cli("export", "in.yaml", *reader, "-o", "out.geojson")
    features = json.loads(Path("out.geojson").read_text("utf-8"))["features"]
    assert [each for each in features if each["properties"].get("side") == "blue"] == []


def test_known_arrivals_are_among_the_enemys_reinforcements(cli):
    _line, text = pack(cli, BRUNEVAL.read_text("utf-8"), "--side", "british", "--sections", "reinforcements")
    assert "3 Coastal garrison Farm guard" in text


def test_bruneval_has_the_same_odds_for_the_british_if_they_know_who_is_late_or_suppose_it(cli):
    def odds(file, *flags):
        return cli("odds", file, "--unit", "assault", *flags, "--json").json

    truth, known = odds(BRUNEVAL), odds(BRUNEVAL, "--side", "british")
    assert (known["score"], known["doubtful_units"]) == (truth["score"], [])
    Path("b.yaml").write_text(BRUNEVAL.read_text("utf-8").replace("forces, arrivals,", "forces,"), "utf-8")
    unknown = odds("b.yaml", "--side", "british")
    assert (round(unknown["score"], 1), "farm-guard" in unknown["doubtful_units"]) == (8.6, True)
    assert "Farm guard" in unknown["notes"][-1]
    supposed = odds("b.yaml", "--side", "british", "--absent", "farm-guard")
    assert supposed["score"] == truth["score"]
    assert jumpline.odds(jumpline.load("b.yaml", side="british").with_absent("farm-guard"), "assault") == supposed


@pytest.mark.parametrize(("id", "cause"), [("nobody", "nobody"), ("assault", "cannot be supposed absent")])
def test_only_a_known_unit_on_the_ground_can_be_supposed_absent(id, cause):
    with pytest.raises(jumpline.InputError, match=cause):
        jumpline.load(BRUNEVAL).with_absent(id)
