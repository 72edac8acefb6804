"""A unit of any size jumps a stand at a time, and each stand rolls as one man does."""

import pytest

from jumpline.model.played import played
from jumpline.rules.play import result
from samples import view

FIELD = """board: {width: 180, height: 120}
wind: {towards: 90, force: 2}
terrain: [{type: river, outline: "70,0 80,0 80,120 70,120"}]
sides: [{id: b, name: British}, {id: r}]
zones: [{id: z, side: r, outline: "30,40 70,40 70,80 30,80"}]
objectives: [{id: o, at: [60, 60]}]
units:
  - {id: a, side: b, kind: paratroops, STRENGTH, jump: {start: [40, 60], heading: 90}}
  - {id: e, side: r, zone: z, ENEMY}
"""


def field(strength="size: 110, stands: 4", enemy="figures: [[50, 60], [60, 65]]"):
    return FIELD.replace("STRENGTH", strength).replace("ENEMY", enemy)


def asked(cli, tmp_path, text, command, *options):
    (tmp_path / "in.yaml").write_text(text, "utf-8")
    answer = cli(command, "in.yaml", *options)
    assert answer.status == 0, answer.err
    return answer


def figures_of(answer):
    return {key: value for key, value in answer.json.items() if key != "notes"}


@pytest.mark.parametrize("more", ["", ", drop: hex_drift", ", drop: glider", ", drop: glider_each", ", containers: 2"])
@pytest.mark.parametrize("question", ["odds --unit a", "odds --all", "jump --unit a --seed 7"])
def test_four_stands_fare_as_four_men(cli, tmp_path, more, question):
    stands, men = (
        asked(cli, tmp_path, field(each + more), *question.split(), "--json")
        for each in ("size: 110, stands: 4", "size: 4")
    )
    assert figures_of(stands) == figures_of(men)


def test_the_odds_speak_of_stands(cli, tmp_path):
    words = asked(cli, tmp_path, field(), "odds", "--unit", "a").out
    assert "of 4 stands land fit" in words
    assert "a: 110 men on 4 stands." in words
    assert "Fit men" not in words


def test_a_company_with_no_stands_is_told_to_give_some(cli, tmp_path):
    (tmp_path / "in.yaml").write_text(field("size: 120"), "utf-8")
    answer = cli("odds", "in.yaml", "--unit", "a")
    assert answer.status != 0
    assert "number of “stands”" in answer.err


@pytest.mark.parametrize(("enemy", "soldiers"), [("size: 90, shown_as: symbol", 1), ("size: 90, stands: 3", 3)])
def test_an_unseen_enemy_is_reckoned_by_what_it_would_put_on_the_table(cli, tmp_path, enemy, soldiers):
    company, men = (
        asked(cli, tmp_path, field(enemy=each), "odds", "--unit", "a", "--side", "b", "--json")
        for each in (enemy, f"size: {soldiers}")
    )
    assert figures_of(company) == figures_of(men)


def test_a_lost_stand_is_its_share_of_the_men():
    game = "game: {step: moves, units: [{id: a, fates: [{man: 1, removed: true}, {man: 4, wounds: 1}]}]}\n"
    loss = result.losses(played(view(field() + game)))["a"]
    assert (loss.dead, loss.wounded) == (28, 9)


def test_lost_guns_are_not_added_to_lost_men(cli, tmp_path):
    guns = "  - {id: g, side: b, size: 3, counted_in: guns}\n"
    game = "game: {result: {losses: [{unit: a, dead: 60}, {unit: g, dead: 2}]}}\n"
    lines = [line.split() for line in asked(cli, tmp_path, field() + guns + game, "result").out.splitlines()]
    assert ["British", "110", "60", "0", "0"] in lines
    assert ["British:", "guns", "3", "2", "0", "0"] in lines


def test_a_hidden_company_on_one_base_is_reckoned_as_the_one_soldier_that_it_is(cli, tmp_path):
    company, man = (
        asked(cli, tmp_path, field(enemy=f"size: {men}, at: [50, 60]"), "odds", "--unit", "a", "--side", "b", "--json")
        for men in (110, 1)
    )
    assert figures_of(company) == figures_of(man)


@pytest.mark.parametrize(
    ("scale", "more", "warns"), [(100, "", False), (1000, "", True), (1000, ", drop: glider", False)]
)
def test_the_published_jump_is_said_not_to_suit_a_battles_scale(cli, tmp_path, scale, more, warns):
    text = field("size: 110, stands: 4" + more).replace("height: 120}", f"height: 120, scale: {scale}}}")
    assert ("suits this scale" in asked(cli, tmp_path, text, "odds", "--unit", "a").out) == warns
