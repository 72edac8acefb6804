"""`plan --every-wind`."""

from pathlib import Path

import pdfplumber
import pytest

from interface import TABLES
from jumpline.model.entities import JumpLine
from jumpline.model.supposed_wind import in_supposed_wind
from jumpline.planning import hourly_plans
from jumpline.planning.hourly_plans import HourlyPlans, HourPlan
from jumpline.planning.matchup import Matchup
from jumpline.rules.jump.odds import jump_odds
from jumpline.sheets.wind_sheet import wind_sheet_pages
from planning_samples import BAKER, CAUSEWAY, WINDY
from reading_sheets import Drawn
from samples import view

AIM = ("--objective", "well", "--within", 7)
SMALL = WINDY.replace("size: 2", "size: 1")


@pytest.fixture
def plan(cli):
    def run(text, *flags):
        Path("a.yaml").write_text(text, "utf-8")
        return cli("plan", "a.yaml", *flags)

    return run


def test_each_box_has_the_line_that_its_own_wind_gives(plan):
    flags = ("--unit", "able", *AIM, "--zone", "yard", "--caution", "careful", "--json")
    answer = plan(SMALL, *flags, "--every-wind", "-o", "winds.pdf", "--paper", "letter").json
    assert [(each["hour"], each["towards"]) for each in answer["winds"]] == [(n, n % 12 * 30) for n in range(1, 13)]
    best, ninth = plan(SMALL, *flags, "--wind", 270).json["lines"][0], answer["winds"][8]
    assert ninth["lines"] == {"able": {"start": best["start"], "heading": best["heading"]}}
    assert (ninth["score"], ninth["losses"]) == (best["score"], best["losses"])
    with pdfplumber.open("winds.pdf") as pdf:
        (page,) = pdf.pages
        assert page.width == pytest.approx(612, abs=1)
        assert "Careful plan. Men are wanted within 7 cm of “well”." in page.extract_text()
        for each in answer["winds"]:
            (hour,) = page.search(rf"(?<!\d){each['hour']} o’clock")
            box = page.crop((hour["x0"] - 2, hour["top"], hour["x0"] + 170, hour["top"] + 60)).extract_text()
            assert "({}, {}) ".format(*each["lines"]["able"]["start"]) in box
            assert f"{each['score']:.2f} fit where wanted, {each['losses']:.2f} lost" in box


def test_a_whole_force_keeps_its_pins_and_is_told_where_a_limit_cannot_be_met(plan):
    text = SMALL.replace("[14, 4]", "[18, 4]") + BAKER
    out = plan(text, "--all", "--pin", "able,baker", "--most-drowned", 0.3, "--every-wind").out
    assert "3 o’clock: No plan was found within the limits.\n\n" in out
    assert "able: Start 18 cm from the west edge, 4 cm from the north edge; fly " in out.split("9 o’clock: ")[1][:150]


def test_what_cannot_be_done_is_said(plan):
    calm = plan(TABLES, "--unit", "horsa", "--every-wind", "--wind", 30)
    assert calm.status == 1
    assert "All twelve are tried." in calm.err
    assert "the wind moves nobody" in calm.err
    assert "direction is settled" in calm.err
    assert "-o needs --every-wind." in plan(WINDY, "--unit", "able", "-o", "a.pdf").err


def test_a_large_force_goes_on_more_sheets_and_stays_on_the_paper():
    table = view(WINDY + "".join(BAKER.replace("baker", f"b{n}") for n in range(7)))
    squads = tuple(unit for unit in table.units if unit.jumps)
    lines = tuple(JumpLine(start=(min(n, 7), 3), heading=180) for n in range(1, 9))
    expected = jump_odds(table, squads[0], lines[0]).expected
    hours = [HourPlan(hour, lines, 1.5, expected, (0, 0.7, 3.57, 0, 0, 0, 0, 0.9)) for hour in range(1, 13)]
    question = Matchup(in_supposed_wind(table, 0.0), squads, (None,) * 8)
    pages = wind_sheet_pages(table, HourlyPlans(question, None, hours), (210, 297))
    first, second = (Drawn(page.draw()) for page in pages)
    assert first.words.count("6. (6, 3) towards (6, 20)") == second.words.count("8. (7, 3) towards (7, 20)") == 12
    assert second.words.count("7, 8") == 12, "squads that start together share a label on the map"
    assert " ".join(first.words).count("No. 2, 3: 2 cm off loses up to 3.6 more") == 12
    assert " ".join(second.words).count("No. 8: 2 cm off loses up to 0.9 more") == 12
    assert all(10 <= each.x <= 200 and 10 <= each.y <= 287 for each in first.texts)


@pytest.mark.parametrize("who", [("--unit", "able"), ("--all", "--pin", "able")], ids=["squad", "all"])
def test_a_line_along_a_causeway_is_warned_of_in_text_and_on_the_sheet(plan, monkeypatch, who):
    monkeypatch.setattr(hourly_plans, "HOURS", (6,))
    flags, warning = (*who, "--caution", "careful"), "Measure with care: laid 2 cm off, it could lose more men"
    assert warning in plan(CAUSEWAY, *flags).out
    assert warning in plan(CAUSEWAY, *flags, "--every-wind").out
    plan(CAUSEWAY, *flags, "--every-wind", "-o", "winds.pdf")
    with pdfplumber.open("winds.pdf") as pdf:
        assert "2 cm off loses up to" in pdf.pages[0].extract_text()
