"""Who lands unseen and in cover, held to literal sums; and the planners that use it."""

import math
from dataclasses import replace

import numpy as np
import pytest

from jumpline.cli.main import main
from jumpline.model.played import played
from jumpline.planning.covered_posts import Outlook, covered_posts
from jumpline.planning.defence import best_posts, likely_lines
from jumpline.planning.matchup import Matchup, jumpers
from jumpline.planning.messages import trade_text
from jumpline.questions.aim import Aim
from jumpline.questions.asker import Asker
from jumpline.questions.jumping import ask_force_odds, ask_odds
from jumpline.questions.lines import ask_best_lines, ask_force_plans
from jumpline.rules.jump.methods import unseen_for
from jumpline.rules.jump.odds import jump_odds
from jumpline.rules.jump.shelter import quick_shelter, squad_shelter
from jumpline.rules.sight.lines import Block, blocks_from
from jumpline.session.views import view_as
from literal import literal_cover, literal_odds, literal_unseen
from other_secrets import with_other_secrets
from planning_samples import FARM
from samples import scenario, view

UNSEEN = Aim(unseen=True)
NO_WARNING = Asker(str, pytest.fail)
BAKER = "  - {id: baker, side: blue, kind: paratroops, size: 1, jump: {start: [21, 12], heading: 270}}\n"
# The sentry in the barn takes a man through its wall, and then leaves the next one free and unseen.
GUARDED = FARM.replace("[16, 17]", "[22.5, 14]").replace("[24, 4], heading: 90", "[25.4, 5], heading: 180")
GUARDED = GUARDED.replace("capture_radius: 3", "capture_radius: 5, lookout: 0.5")
GLIDER = FARM.replace("kind: paratroops, size: 2", "drop: glider, size: 2").replace("[24, 4]", "[31, 9]")
GLIDER += "drop_methods: {glider: {distance: 2*d3, directions: any, outcomes: {rough: unhurt}}}\n"


def odds(text, aim=UNSEEN, side=None, **line):
    return ask_odds(played(view(text, side)), NO_WARNING, "able", aim, **line).data


def mean(count):
    return np.arange(len(count)) @ count


@pytest.mark.parametrize(("text", "error"), [(FARM, 1e-9), (GUARDED, 0.004)], ids=["exact", "captors leave"])
def test_the_published_jump_equals_the_literal_sum(text, error):
    farm, data = view(text), odds(text)
    unseen, in_cover = (literal_odds(farm, farm.units[0], counts=each)[1] for each in (literal_unseen, literal_cover))
    assert 0.1 < data["score"] < mean(data["fit_count"]) - 0.1
    assert data["score_count"] == pytest.approx(unseen, abs=error)
    assert [data["score"], data["unseen"]] == pytest.approx([mean(unseen)] * 2, abs=error)
    assert data["in_cover"] == pytest.approx(mean(in_cover), abs=error)


def test_the_whole_force_equals_the_literal_sum():
    farm = played(view(GUARDED + BAKER))
    data = ask_force_odds(farm, NO_WARNING, UNSEEN).data
    _men, count = literal_odds(farm, *jumpers(farm, None), counts=literal_unseen)
    assert data["score_count"] == pytest.approx(count, abs=0.004)
    assert [data["score"], data["unseen"]] == pytest.approx([mean(count)] * 2, abs=0.004)


def test_a_scatter_is_cut_at_the_edges_of_shadows_and_of_cover():
    farm, data = view(GLIDER), odds(GLIDER)
    angles = (np.arange(7200) + 0.5) * 2 * np.pi / 7200
    ends = np.vstack([np.column_stack([31 + r * np.cos(angles), 9 + r * np.sin(angles)]) for r in (2, 4, 6)])
    hidden = np.all([blocks_from(farm, post, ends) != Block.NOTHING for post in farm.units[1].figures], axis=0)
    assert 0.2 < hidden.mean() < 0.8
    assert [data["score"], data["unseen"]] == pytest.approx([2 * hidden.mean()] * 2, abs=5e-4)
    assert data["in_cover"] == pytest.approx(2 * farm.terrain[2].holds(*ends.T).mean(), abs=5e-4)
    assert data["score_count"][2] == pytest.approx(hidden.mean() ** 2, abs=5e-4)


def test_an_objective_and_sight_both_limit_who_counts():
    def near_and_unseen(farm, squad, at):
        return math.dist(at, (34, 14)) <= 6.5 and literal_unseen(farm, squad, at)

    farm = view(FARM)
    _men, count = literal_odds(farm, farm.units[0], counts=near_and_unseen)
    assert odds(FARM, Aim("well", within=6.5, unseen=True))["score"] == pytest.approx(mean(count))


def test_the_flag_changes_only_the_score():
    plain, flagged = odds(FARM, Aim()), odds(FARM)
    assert {key for key in plain if plain[key] != flagged[key]} == {"score", "score_count"}


@pytest.mark.parametrize("at", [(30, 9), (30, 15), (45, 8), (20.5, 12)])
def test_an_unplaced_enemy_is_estimated_by_the_share_of_his_zone_that_sees(at):
    farm = view(FARM, "blue")
    x, y = np.meshgrid(np.arange(4.1, 18, 0.2), np.arange(5.1, 20, 0.2))
    zone = np.column_stack([x.ravel(), y.ravel()])
    out_of_reach = zone[np.hypot(*(zone - at).T) >= 3]
    expected = (blocks_from(farm, at, out_of_reach) != Block.NOTHING).mean() ** 2
    assert unseen_for(farm, farm.units[0]).holds(*np.array([at], float).T) == pytest.approx([expected], abs=0.04)


def test_an_estimate_says_so():
    plain, flagged = odds(FARM, Aim(), "blue"), odds(FARM, side="blue")
    assert (plain["exact"], plain["unseen_estimated"], flagged["exact"]) == (True, True, False)
    assert "Who lands unseen is estimated" in flagged["notes"][-1]
    assert mean(flagged["score_count"]) == pytest.approx(flagged["score"])


def test_soldiers_who_arrive_later_see_nothing():
    warnings, late = [], played(view(FARM.replace("zone: yard,", "zone: yard, arrives: 3,")))
    data = ask_odds(late, Asker(str, warnings.append), "able", UNSEEN).data
    assert data["unseen"] == pytest.approx(mean(data["fit_count"]))
    assert warnings == ["unseen was not used. No enemy soldier is known to be there, so every fit man is unseen."]


def test_secrets_change_nothing_that_a_side_is_told():
    secret = '  - {type: woods, side: red, secret: true, outline: "19,0 21,0 21,9 19,9"}\nrules:'
    full = scenario(FARM.replace("rules:", secret))
    told = [
        ask_odds(played(view_as(each, "blue")), NO_WARNING, "able", UNSEEN).data
        for each in (full, with_other_secrets(full, "blue"))
    ]
    assert told[0] == told[1] == odds(FARM, side="blue")


@pytest.mark.parametrize("side", [None, "blue"])
def test_the_figures_of_a_drag_are_close_to_those_at_rest(side):
    farm = view(FARM, side)
    squad = farm.units[0]
    found = jump_odds(farm, squad, squad.jump)
    assert quick_shelter(farm, [(squad, found)]) is None
    at_rest = squad_shelter(farm, squad, squad.jump, found)
    unseen_for(farm, squad).onlookers.survey()
    assert quick_shelter(farm, [(squad, found)]) == pytest.approx(at_rest, abs=0.02)


@pytest.mark.parametrize(("text", "side"), [(FARM, None), (FARM, "blue"), (GLIDER, None)], ids=["posts", "zone", "aim"])
def test_the_best_line_lands_men_unseen_and_scores_as_the_odds_do(text, side):
    def best(aim):
        line = ask_best_lines(played(view(text, side)), NO_WARNING, "able", aim).lines[0]
        heading = None if text is GLIDER else line.line.heading
        return line.score, odds(text, side=side, start=line.line.start, heading=heading)["unseen"]

    text = text if text is GLIDER else text.replace("[34, 14]", "[34, 2]")  # which draws equal lines into sight
    (score, unseen), (_score, by_chance) = best(UNSEEN), best(Aim())
    assert score == pytest.approx(unseen, abs=1e-9)
    assert unseen > 1.6
    assert unseen >= by_chance + (0 if text is GLIDER else 0.3) - 0.02


def test_the_whole_force_is_planned_to_land_unseen():
    farm = played(view(FARM + BAKER))
    plan = ask_force_plans(farm, NO_WARNING, None, UNSEEN, (), None, {}).plans[0]
    squads = [replace(squad, jump=line) for squad, line in zip(jumpers(farm, None), plan.lines, strict=True)]
    assert plan.score == pytest.approx(mean(literal_odds(farm, *squads, counts=literal_unseen)[1]), abs=0.004)
    assert plan.score > 2.7


def defending(text, **details):
    farm = view(text)
    question = Matchup(farm, jumpers(farm, None), (None,), **details)
    return question, likely_lines(question)


BESIDE_THE_HEDGE = FARM.replace("[24, 4]", "[2, 5]")


def test_posts_that_prefer_cover_say_what_they_gain_and_cost():
    question, mix = defending(BESIDE_THE_HEDGE)
    trade = covered_posts(question, mix)
    assert trade.plain == best_posts(question, mix)
    in_cover = sum(literal_cover(question.scenario, None, at) for at in trade.chosen.posts)
    assert trade.outlook.in_cover == in_cover > trade.plain_outlook.in_cover
    assert 0 < trade.plain.prisoners - trade.chosen.prisoners < 0.5
    assert trade.chosen.score == question.score(mix[0][1], trade.chosen.posts)


def test_sentries_who_can_catch_nobody_move_to_see_the_landings_but_keep_a_pin():
    text = FARM.replace("[24, 4]", "[26, 11]").replace("[[12, 12], [16, 17]]", "[[18, 14], [18, 17]]")
    question, mix = defending(text, pinned_figures=frozenset({("picket", 1)}))
    trade = covered_posts(question, mix)
    assert trade.chosen.posts[1] == (18, 17)
    assert trade.outlook.seen > trade.plain_outlook.seen + 0.1
    only_view = replace(trade, outlook=trade.outlook._replace(in_cover=0))
    assert trade_text(question, only_view).startswith("Sentries in cover: still 0. Landings in sight: 45% instead")
    posted = question.with_posts(trade.chosen.posts)
    fit, unseen = (mean(literal_odds(posted, posted.units[0], counts=each)[1]) for each in (None, literal_unseen))
    assert trade.outlook.seen == pytest.approx(1 - unseen / fit, abs=0.03)


def test_no_prisoner_is_given_up_for_a_gain_that_does_not_show(monkeypatch):
    seen = iter([0.996, 0.999])
    monkeypatch.setattr("jumpline.planning.covered_posts._outlook_of", lambda *_args: Outlook(0, next(seen)))
    question, mix = defending(BESIDE_THE_HEDGE)
    trade = covered_posts(question, mix)
    assert trade.chosen == trade.plain
    assert trade_text(question, trade).startswith("No posts with better cover or a better view are worth")


def test_cover_is_not_bought_with_the_view():
    text = FARM.replace("[24, 4]", "[26, 11]").replace("2.5,6.4 18.5,6.4 18.5,7.6 2.5,7.6", "9,13 18,13 18,15 9,15")
    trade = covered_posts(*defending(text.replace("[[12, 12], [16, 17]]", "[[18, 5]]")))
    assert trade.chosen == trade.plain
    assert trade.outlook.seen > 0.2


def test_the_command_line_tells_of_shelter_and_warns_where_the_flag_is_of_no_use(tmp_path, capsys):
    (path := tmp_path / "farm.yaml").write_text(BESIDE_THE_HEDGE)
    main(["defend", str(path), "--all", "--cover", "--unseen"])
    said = capsys.readouterr()
    assert "--unseen was not used. The defender’s posts are chosen here" in said.err
    assert "Sentries in cover: 1 instead of 0." in said.out
    path.write_text(FARM)
    main(["odds", str(path), "--unit", "able"])
    data = odds(FARM)
    assert f"Fit men: {data['unseen']:.2f} unseen, {data['in_cover']:.2f} in cover" in capsys.readouterr().out
