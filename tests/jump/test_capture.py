"""Each form of the capture rule is held to the one in `literal.py`, so that a rule added to only some fails."""

from dataclasses import replace

import numpy as np
import pytest

from jumpline.model.game import Fate, Game, UnitInPlay
from jumpline.planning import defence
from jumpline.planning.landing_map import FINE, LandingMap
from jumpline.planning.likely_landings import LikelyLandings
from jumpline.planning.matchup import Matchup
from jumpline.planning.post_gains import CandidateReach, PostGains
from jumpline.planning.quick_drops import QuickDrops
from jumpline.progress import unwatched
from jumpline.rules.jump.dice import FIT, Outcome
from jumpline.rules.jump.force_odds import force_odds
from jumpline.rules.jump.methods import seeded_rolls
from jumpline.rules.jump.odds import jump_odds
from jumpline.rules.jump.resolution import resolve
from literal import literal_captors, literal_odds
from samples import view

# The picket's circles overlap two at a time. Its second figure is removed, and the last three units never capture.
FIELD = """
board: {{width: 26, height: 14}}
wind: {{towards: 180, force: 0}}
rules: {{capture_radius: 3}}
terrain: [{{type: sea, outline: "9,5 12,5 12,7 9,7"}}]
drop_methods: {{stick: {{distance: d4, directions: 4, spacing: 2}}}}
sides: [{{id: blue}}, {{id: red}}]
units:
  - {{id: able, side: blue, kind: paratroops, size: 3, jump: {{start: [{start}, 2], heading: 90}}}}
  - {{id: baker, side: blue, kind: paratroops, size: 2, {baker} jump: {{start: [5, 0], heading: 90, turn: {turn}}}}}
  - {{id: picket, side: red, figures: [[7, 4], [9, 3], [11, 4]]}}
  - {{id: relief, side: red, arrives: 2, figures: [[15, 3]]}}
  - {{id: friend, side: blue, figures: [[6, 3]]}}
  - {{id: crate, side: red, cargo: true, figures: [[8, 3]]}}
  - {{id: rival, side: red, kind: paratroops, figures: [[10, 3]], jump: {{start: [0, 0], heading: 90}}}}
"""
DROPS = 200


def field(turn, scatter=False):
    """Baker jumps on that turn: with Able, after the relief has come, or after Able's captors are back."""
    seen = view(FIELD.format(start=turn - 1, turn=turn, baker="drop: stick," if scatter else ""))
    return replace(seen, game=Game(units=(UnitInPlay(id="picket", fates=(Fate(man=2, removed=True),)),)))


def asked(scenario):
    return Matchup(scenario, scenario.units[:2], (None, None), posting=False)


def own_lines(question):
    return tuple(squad.jump for squad in question.squads)


def quick_landings(quick, landings):
    """For each of the quick drop's drops, the fit men whom a sentry could reach, as `literal_captors` takes them."""
    drops = [[] for _drop in range(DROPS)]
    for squad, each in zip(quick.question.squads, landings, strict=True):
        for kinds in each.kinds:
            for drop, slot in zip(drops, each.slots[kinds, 0], strict=True):
                if slot:
                    drop.append((squad, (float(quick.slot_x[slot]), float(quick.slot_y[slot]))))
    return drops


def prisoners_in(scenario, drops):
    return sum(captor is not None for drop in drops for captor in literal_captors(scenario, drop))


@pytest.mark.parametrize(("turn", "scatter"), [(1, False), (2, False), (3, False), (3, True)])
def test_a_resolved_jump_has_the_literal_captors(turn, scatter):
    scenario, seen = field(turn, scatter), set()
    for seed in range(60):
        jumps = [(each, UnitInPlay(id=each.id, dice=seeded_rolls(scenario, seed, each))) for each in scenario.units[:2]]
        men = [man for man in resolve(scenario, jumps) if man.fit or man.outcome == Outcome.CAPTURED]
        captors = literal_captors(scenario, [(man.squad, man.at) for man in men])
        for man, captor in zip(men, captors, strict=True):
            assert man.fit == (captor is None)
            if man.captor:
                assert (man.captor.soldier.unit.id, man.captor.soldier.figure) == captor
        seen.update(captors)
    assert seen >= {None, ("picket", 0), ("picket", 2)}


def test_the_odds_of_one_squad_are_the_literal_ones():
    scenario = field(2)
    for squad in scenario.units[:2]:
        men, _fit_count = literal_odds(scenario, squad)
        assert jump_odds(scenario, squad, squad.jump).men == pytest.approx(np.array(men), abs=0.002)


@pytest.mark.parametrize("turn", [1, 2, 3])
def test_the_odds_of_a_force_are_the_literal_ones(turn):
    scenario = field(turn)
    able, baker = scenario.units[:2]
    men, fit_count = literal_odds(scenario, able, baker)
    odds = force_odds(scenario, [(able, able.jump), (baker, baker.jump)])
    assert odds.squads == pytest.approx(np.array([np.sum(men[:3], axis=0), np.sum(men[3:], axis=0)]), abs=0.005)
    assert odds.fit_count == pytest.approx(fit_count, abs=0.003)


@pytest.mark.parametrize(("turn", "scatter"), [(1, False), (2, False), (2, True)])
def test_the_quick_drop_takes_the_literal_prisoners_until_a_captor_is_back(turn, scatter):
    question = asked(field(turn, scatter))
    quick = QuickDrops(question, unwatched)
    landings = quick.land_all(own_lines(question), DROPS)
    expected = prisoners_in(question.scenario, quick_landings(quick, landings))
    tables = quick.tables([question.standing_posts])
    for which in (None, np.zeros(DROPS, int)):
        present, prisoners = quick.all_present(DROPS), 0
        for each in landings:
            _lost, taken, present = quick.take_prisoners(each, tables, which, present)
            prisoners += taken[0] * DROPS
        assert prisoners == pytest.approx(expected)


@pytest.mark.parametrize("scatter", [False, True])
def test_a_post_gains_what_a_literal_sentry_would_take_there(scatter):
    question = asked(field(2, scatter))
    if scatter:  # alone, since the gains forget that a sentry who left with a parachutist meets no later scatter
        question = replace(question, squads=question.squads[1:], targets=(None,))
    quick = QuickDrops(question, unwatched)
    landings = quick.land_all(own_lines(question), DROPS)
    drops, candidates = quick_landings(quick, landings), [(7, 4), (10, 2), (14, 4)]
    sample = PostGains(quick, landings, CandidateReach(quick, np.array(candidates, float), size=0.25))

    def taken_by(posts):
        return prisoners_in(question.with_posts([posts.get(n) for n in range(4)]), drops)

    early, removed, comrade, late = range(4)
    assert sample.gains(early).tolist() == [taken_by({early: at}) for at in candidates]
    assert sample.gains(late).tolist() == [taken_by({late: at}) for at in candidates]
    assert not sample.gains(removed).any()
    sample.post(comrade, (14, 4))
    sample.post(comrade, (7, 4))  # which frees the men whom he took before
    assert sample.gains(early)[0] == taken_by({early: (7, 4), comrade: (7, 4)}) - taken_by({comrade: (7, 4)})
    assert sample.gains(early)[2] == taken_by({early: (14, 4), comrade: (7, 4)}) - taken_by({comrade: (7, 4)})


def test_the_figure_of_a_drag_is_near_the_literal_one():
    question = asked(field(1))
    men = np.sum(literal_odds(question.scenario, *question.squads)[0], axis=0)
    likely = LikelyLandings(question, [(1, own_lines(question))])
    assert likely.estimate_losses(((7, 4), (11, 4))) == pytest.approx((men[Outcome.CAPTURED],) * 2, abs=0.04)
    assert likely.estimate_losses(()) == (0, 0)


@pytest.mark.parametrize("turn", [1, 2])
def test_the_landing_map_marks_where_a_first_man_is_literally_taken(turn):
    scenario = field(turn)
    baker = scenario.units[1]
    clear, _rough = LandingMap(scenario, baker, None, (0, 0, 26, 14), unwatched).worth
    for x in range(26):
        for y in (1, 4):
            [captor] = literal_captors(scenario, [(baker, (x, y))])
            assert clear[y * FINE + FINE // 2, x * FINE + FINE // 2] == pytest.approx(0.2 if captor else 1)


def test_each_sentry_is_worth_what_the_literal_rules_give_without_him():
    question = asked(field(1))
    scenario, picket = question.scenario, question.scenario.units[2]

    def fit_men(figures):
        units = (*question.squads, replace(picket, figures=figures))
        return np.sum(literal_odds(replace(scenario, units=units, game=None), *question.squads)[0], axis=0)[FIT].sum()

    both = fit_men(((7, 4), (11, 4)))
    worths = defence.worth_of_each(question, [(1, own_lines(question))], question.standing_posts)
    assert worths == pytest.approx([fit_men(((11, 4),)) - both, 0, fit_men(((7, 4),)) - both], abs=0.015)
