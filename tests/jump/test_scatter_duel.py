"""The duel against scatters, gliders and cargo, and inside landing zones."""

import itertools
import math
from dataclasses import replace

import numpy as np
import pytest
import shapely

from jumpline.model.entities import JumpLine
from jumpline.planning import messages
from jumpline.planning.duel import Choice, Duel, solve_duel, solve_duel_roughly
from jumpline.planning.duel_table import DuelTable
from jumpline.planning.matchup import Matchup, jumpers, targets_of
from jumpline.planning.matrix_game import spread_mixes
from jumpline.planning.mixes import choices_of, weights_of
from jumpline.planning.what_if import Case
from jumpline.problems import InputError
from jumpline.progress import unwatched
from planning_samples import BAKER, FIELD, LONE, asked
from samples import view

WELL = 60 + 40j
POSTS = np.array([x + 1j * y for x in range(35, 86) for y in range(15, 66)])


def field(way, within=15, text=FIELD):
    seen = view(text.replace("drop: glider", way))
    squads = jumpers(seen, "able")
    return Matchup(seen, squads, targets_of(seen, squads, "well", within, "straight"))


def glider_landings():
    """The shipped glider's landings from its aim point in FIELD's wind, and their chances, from the rules alone."""
    totals = [sum(dice) for dice in itertools.product(range(1, 7), repeat=2)]
    places = np.outer(np.arange(2, 13) * 2.54, np.exp(2j * np.pi * (np.arange(90) + 0.3) / 90)).ravel()
    chances = np.repeat(np.bincount(totals)[2:] / 36, 90) / 90
    drift = 2 * 2.54 * complex(math.sin(math.radians(120)), -math.cos(math.radians(120)))
    return np.append(places, 0) + drift, np.append(chances * 2 / 3, 1 / 3)


@pytest.mark.parametrize(
    ("way", "reach", "landings"),
    [("drop: sure", 5, (np.zeros(1), np.ones(1))), ("drop: glider", 5.08, glider_landings())],
    ids=["always on target", "glider"],
)
def test_the_bounds_meet_and_are_borne_out_by_trying_every_aim_point_and_post(way, reach, landings):
    duel, (offsets, chances) = solve_duel(field(way)), landings
    assert duel.has_met
    assert duel.low <= duel.value <= duel.high <= duel.low + 0.05 * 4
    assert len(duel.plans) > 10 < len(duel.deployments)
    posts = np.array(choices_of(duel.deployments)) @ (1, 1j)

    def counted(aim):
        counts = np.abs(aim + offsets - WELL) <= 15 + 1e-6
        return aim + offsets[counts], 4 * chances[counts]

    def score(aim):
        places, men = counted(aim)
        is_free = (np.abs(places[:, None, None] - posts) >= reach - 1e-6).all(axis=2)
        return men @ is_free @ weights_of(duel.deployments)

    aims = np.array([lines[0].start for lines in choices_of(duel.plans)]) @ (1, 1j)
    near = POSTS[np.abs(POSTS + offsets[-1] - WELL) <= 15.01]
    assert max(map(score, near)) == pytest.approx(duel.high, abs=0.04)
    assert weights_of(duel.plans) @ list(map(score, aims)) == pytest.approx(duel.value, abs=0.04)

    places, men = zip(*map(counted, aims), strict=True)
    men = np.concatenate([weight * each for weight, each in zip(weights_of(duel.plans), men, strict=True)])
    places = np.concatenate(places).astype(np.complex64)
    most = max(men @ (np.abs(places - post) < reach - 1e-5) for post in POSTS[np.abs(POSTS - WELL) < 18].tolist())
    assert duel.low - 0.06 <= men.sum() - 3 * most <= duel.low + 0.02, "three sentries take at most thrice the best one"


AWKWARD = (
    FIELD.replace("objectives:", 'terrain: [{type: woods, outline: "63,25 75,28 72,44"}]\nobjectives:')
    .replace(
        "drop_methods:",
        "drop_methods:\n  tough: {distance: 2d6, radius: 2, outcomes: {enemy: {1: lost, 2-3: wounded}}}",
    )
    .replace("units:", "units:\n  - {id: gun, side: red, at: [52, 44]}\n  - {id: rumour, side: red, size: 9}")
)


@pytest.mark.parametrize("way", ["drop: hex_drift", "drop: stick", "drop: tough", "cargo: true"])
def test_the_tables_scores_are_about_the_engines(way):
    table = DuelTable(field(way, text=AWKWARD), unwatched)
    table.add(table.find_plans([(1, table.deployments[0])])[:3], table.find_posts([(1, table.plans[0])])[:2])
    table.add([(JumpLine(start=(55, 45), heading=73),)])
    engine = [[table.question.score(lines, posts) for posts in table.deployments] for lines in table.plans]
    assert table.scores == pytest.approx(np.array(engine), abs=0.08)
    for gun, *others in table.deployments:
        assert gun == (52, 44)
        assert all(math.dist(*pair) >= 2 for pair in itertools.combinations([gun, *others], 2))


def test_a_late_sentry_takes_only_the_unit_that_lands_after_he_comes():
    text = FIELD.replace("size: 3}", "size: 1, arrives: 2}").replace("glider", "sure, jump: {start: [50, 40]}")
    text += "  - {id: baker, side: blue, kind: paratroops, size: 1, drop: sure, jump: {start: [70, 40], turn: 2}}"
    text = text.replace("40]}}", "40], heading: 0}}").replace("turn: 2", "heading: 0, turn: 2")
    duel = solve_duel(asked(text, within=15, pinned=frozenset({"able", "baker"})))
    assert (duel.low, duel.high) == pytest.approx((4, 4))
    assert all(math.dist(posts[0], (70, 40)) < 5 for posts in choices_of(duel.deployments))
    table, too_late = DuelTable(duel.question, unwatched), ((50, 40),)
    table.add(deployments=[too_late])
    assert table.score_of(table.plans[0], too_late) == pytest.approx(5)


def test_a_spread_mix_is_nearly_the_best_and_shares_out_choices_that_are_as_good():
    rows, columns = spread_mixes(np.array([[3.0, -1], [-2, 1], [-2, 1], [-3, -2]]))
    assert rows == pytest.approx([3 / 7, 2 / 7, 2 / 7, 0], abs=0.01)
    assert columns == pytest.approx([2 / 7, 5 / 7], abs=0.01)


@pytest.mark.parametrize("way", ["drop: sure", "drop: stick", "drop: hex_drift"])
def test_every_aim_point_of_a_duel_is_in_the_landing_zone(way):
    question = field(f"{way}, zone: strip", text=FIELD.replace("size: 4", "size: 2").replace("size: 3", "size: 1"))
    duel = solve_duel(question)
    plans = [*choices_of(duel.plans), *(each.choice for each in duel.short_plans)]
    assert all(question.landing_zones[0].geometry.distance(shapely.Point(line.start)) < 1e-6 for (line,) in plans)
    assert duel.has_met


def with_zone(outline, text=LONE):
    text = text.replace("zones: [", f'zones: [{{id: strip, side: blue, outline: "{outline}"}}, ')
    return text.replace("id: able,", "id: able, zone: strip,")


def test_only_the_squad_that_has_a_zone_is_held_to_it_however_small_it_is():
    duel, _table = solve_duel_roughly(asked(with_zone("2.2,2.2 2.8,2.2 2.8,2.8 2.2,2.8", LONE + BAKER)))
    assert {able.start for able, _baker in choices_of(duel.plans)} == {(2.5, 2.5)}
    assert all(baker.start != (2.5, 2.5) for _able, baker in choices_of(duel.plans))


def test_a_zone_with_nowhere_to_aim_at_is_named_unless_the_line_is_pinned():
    text = with_zone("40,2 50,2 50,8")
    with pytest.raises(InputError, match="“able” must land in “strip”"):
        solve_duel_roughly(asked(text))
    duel, _table = solve_duel_roughly(asked(text, pinned=frozenset({"able"})))
    assert duel.plans[0][1][0].start == (6, 10)


def test_cargo_by_itself_has_a_duel_and_is_told_as_loads(cli, tmp_path):
    (tmp_path / "a.yaml").write_text(LONE.replace("id: able,", "id: able, cargo: true,"))
    said = cli("balance", "a.yaml", "--all", "--objective", "well", "--within", 7).out
    assert "of 2 loads are recovered where they are wanted" in said
    assert " men" not in said


def test_no_sentence_claims_more_than_bounds_that_have_not_met():
    question = field("drop: sure")
    choice = Choice(range(1, 11), (JumpLine(start=(60, 40), heading=0),), 2.0)
    duel = Duel(question, [], [], 2.0, 0.96, 3.91, [choice], short_low=0.96, short_high=3.91, unopposed=4)
    assert messages.verdict(duel).startswith(
        "When both play well, between 0.9 and 4.0 of 4 men land fit where they are wanted. The search has not narrowed"
    )
    assert messages.shortening_cost(duel, of_plans=True).endswith("these few choices give 1.0 men.")
    assert not messages.is_unanswerable(duel, choice)
    assert messages.guess_warning(duel, choice._replace(seen=1.0)) == ""
    assert messages.case_text(duel, Case("", "So", 2.5)) == "So: 2.5 men."
    met = replace(duel, low=1.9, high=2.05)
    assert messages.is_unanswerable(met, choice)
    assert messages.case_text(met, Case("", "So", 2.5, (1, 3))) == "So: between 1.0 and 3.0 men."
