"""Posts, landing zones and aim points on paper."""

import math
from dataclasses import replace

import pytest

from jumpline.drawing.plans import named_lines
from jumpline.model.entities import JumpLine
from jumpline.model.supposed_wind import in_supposed_wind
from jumpline.model.view import PUBLIC
from jumpline.planning.hourly_plans import HourlyPlans, HourPlan
from jumpline.planning.matchup import Matchup
from jumpline.sheets.pack.contents import Edition, pack_blocks
from jumpline.sheets.wind_sheet import wind_sheet_pages
from reading_sheets import Drawn, drawings_in, sentences_in, tables_in
from samples import view

RAID = """
board: {width: 182.88, height: 121.92, table_unit: in}
wind: {towards: random, force: 2}
sides: [{id: blue}, {id: red}]
zones:
  - {id: lz, name: LZ Robin, side: blue, outline: "30,45 85,45 85,82 30,82"}
  - {id: guard, side: red, outline: "65,25 119,25 119,95 65,95"}
objectives: [{id: radar, at: [105, 58], radius: 10}]
units:
  - {id: able, side: blue, kind: paratroops, size: 2, jump: {start: [89, 67], heading: 30}}
  - {id: horsa, side: blue, size: 4, drop: glider, zone: lz, jump: {start: [85, 55], heading: 0}}
  - {id: sentries, side: red, zone: guard, figures: [[88, 64], [110, 69]]}
"""


def section(text, name, reader):
    return list(pack_blocks(Edition(view(text, reader)), [name]))[2:]


def deployment_text(text, reader):
    return "\n".join(sentences_in(section(text, "deployment", reader))).replace("\xa0", " ")


def numbers_on_the_map(reader):
    """Where the posts' numbers are. Those of the grid and the scale are outside the board."""
    (drawn,) = drawings_in(section(RAID, "map", reader))
    numbers = [each for each in drawn.texts if each.mark.text in ("1", "2")]
    return [(each.x, each.y) for each in numbers if math.dist(each.mark.at, (100, 66)) < 25]


def shaped(drawn, ratio):
    """The shapes that are so many times as wide as they are high."""
    return [each for each in drawn.shapes if each.height and each.width / each.height == pytest.approx(ratio, 1e-3)]


@pytest.mark.parametrize("reader", [None, "red"])
def test_each_post_is_a_tape_point_and_a_number_on_the_map(reader):
    text = deployment_text(RAID, reader)
    assert "sentries: 1. (34.5, 25) · 2. (43.5, 27)" in text
    assert "(10, 20) is 10 in from the west edge and 20 in from the north edge." in text
    (x1, y1), (x2, y2) = numbers_on_the_map(reader)
    assert (y2 - y1) / (x2 - x1) == pytest.approx(5 / 22, abs=0.3)
    assert x1 < x2


@pytest.mark.parametrize("reader", ["blue", PUBLIC])
def test_hidden_posts_are_in_no_other_pack(reader):
    assert "Posts" not in deployment_text(RAID, reader)
    assert not numbers_on_the_map(reader)


def test_a_crowd_is_left_to_the_map_and_a_battle_without_a_jump_has_no_posts():
    crowd = f"  - {{id: crowd, side: red, figures: {[[2 * n, 5] for n in range(59)]}}}\n  - {{id: sentries"
    text = deployment_text(RAID.replace("  - {id: sentries", crowd), "red")
    assert "sentries: 1. (34.5, 25)" in text
    assert "crowd" not in text
    assert "The others stand as shown on the map." in text
    assert "Posts" not in deployment_text("\n".join(each for each in RAID.split("\n") if "jump" not in each), "red")


def test_a_landing_zone_is_in_the_deployment_and_on_the_order_and_its_map():
    (rows,) = tables_in(section(RAID, "deployment", "blue"))
    assert ["blue", "From the air: Glider. Landing zone: LZ Robin", "horsa"] in rows
    orders = section(RAID.replace("towards: random", "towards: 90"), "jumps", "blue")
    assert "Landing zone:\xa0LZ Robin." in sentences_in(orders[1:])[1]
    assert "Landing zone" not in sentences_in(orders[:1])[1]
    able, horsa = drawings_in(orders)
    assert shaped(horsa, 55 / 37)
    assert not shaped(able, 55 / 37)
    objective = 20 * 40 / 121.92
    assert able.sized(objective, objective)


def test_a_secret_landing_zone_is_not_named_to_the_enemy():
    (rows,) = tables_in(section(RAID.replace("LZ Robin,", "LZ Robin, secret: true,"), "deployment", "red"))
    assert ["blue", "From the air: Glider", "horsa"] in rows


@pytest.mark.parametrize("aim", [(85, 55), (89, 67), (92, 66)])
def test_an_aim_point_is_a_ring_in_its_true_place_that_no_tag_covers(aim):
    table = view(RAID)
    able, horsa, _sentries = table.units
    drawn = Drawn(named_lines(table, [able, horsa], [able.jump, JumpLine(start=aim, heading=0)], 1))
    assert sorted(drawn.words) == ["able", "horsa"]
    (ring,) = drawn.sized(9.6, 9.6)
    assert math.dist(ring.centre, aim) < 0.01
    tags = [each for each in drawn.shapes if each.height == pytest.approx(16.8)]
    assert len(tags) == 2
    assert not any(tag.mark.path.intersects(ring.mark.path) for tag in tags)


def test_the_sheet_of_winds_explains_an_aim_point_and_shows_its_zone():
    table = view(RAID, "blue")
    squads = table.units[:2]
    question = Matchup(in_supposed_wind(table, 0.0), squads, (None, None))
    hours = [HourPlan(hour, tuple(each.jump for each in squads)) for hour in range(1, 13)]

    def sheet(question):
        (page,) = wind_sheet_pages(table, HourlyPlans(question, None, hours), (210, 297))
        return Drawn(page.draw())

    drawn = sheet(question)
    assert "2. horsa (landing zone: LZ Robin)" in " ".join(drawn.words)
    assert "A lone point is an aim point" in " ".join(drawn.words)
    assert drawn.words.count("2") == 12
    assert len({each.centre for each in shaped(drawn, 55 / 37)}) == 12
    assert not shaped(sheet(replace(question, pinned=frozenset({"horsa"}))), 55 / 37)
