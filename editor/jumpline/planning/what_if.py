"""What would change the duel, for a designer who wants it fair. Each case is a rough duel of its own."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

import shapely

from jumpline.i18n import _
from jumpline.model.entities import Unit
from jumpline.model.rules import FORCES
from jumpline.planning.defence import best_posts, likely_lines
from jumpline.planning.duel import score_if_seen, solve_duel_roughly
from jumpline.planning.duel_table import DuelTable
from jumpline.planning.matchup import Lines, Matchup, Sentry
from jumpline.problems import InputError
from jumpline.progress import Progress, part_of, unwatched

_MOST_TRIED = 12


class Case(NamedTuple):
    key: str
    words: str
    value: float | None  # None if there is no room for it
    bounds: tuple[float, float] | None = None  # only if they are too far apart for the value to be told


def what_if(question: Matchup, progress: Progress = unwatched) -> Iterator[Case]:
    """The duel's value after each change. The cases come one by one, since each takes some seconds."""
    changes = list(_changes(question))
    steps = len(changes) + 1
    if any(each.zone for each in question.sentries):
        yield if_seen(question, part_of(progress, 0, 1 / steps))
    for done, (key, words, changed) in enumerate(changes, 1):
        try:
            duel, _table = solve_duel_roughly(changed, part_of(progress, done / steps, (done + 1) / steps))
        except InputError:
            yield Case(key, words, None)
        else:
            yield Case(key, words, duel.value, None if duel.has_met_roughly else (duel.low, duel.high))


def if_seen(question: Matchup, progress: Progress = unwatched) -> Case:
    """The duel's value if the defender deploys after he has seen the lines."""
    words = _("If the defender sees the lines before he deploys")
    try:
        duel, table = solve_duel_roughly(question, part_of(progress, 0, 0.7))
    except InputError:
        return Case("seen", words, None)
    return Case("seen", words, min(_best_score_if_seen(table, part_of(progress, 0.7, 1)), duel.value))


def _changes(question: Matchup) -> Iterator[tuple[str, str, Matchup]]:
    """Each case's key and words, and the question that it asks."""
    scenario = question.scenario
    if any(each.zone for each in question.sentries):
        yield "sentry_more", _("With one sentry more"), _with_more_sentries(question, 1)
        yield "sentry_fewer", _("With one sentry fewer"), _with_more_sentries(question, -1)
    for force, name in enumerate(FORCES):
        if force != scenario.wind.force:
            windy = replace(question, scenario=replace(scenario, wind=replace(scenario.wind, force=force)))
            yield f"force_{force}", _("In a wind of force {force}").format(force=name), windy


def nearest_to_the_aim(question: Matchup, sentries: Iterable[Sentry]) -> Unit:
    """Of those sentries' units, that whose zone is nearest to where the men count, since the others may not matter."""
    board = question.scenario.board
    aims = shapely.MultiPoint([each.at if each else (board.width / 2, board.height / 2) for each in question.targets])
    distances = {each.unit: each.zone.geometry.centroid.distance(aims) for each in sentries if each.zone}
    return min(distances, key=lambda unit: distances[unit])


def _with_more_sentries(question: Matchup, more: int) -> Matchup:
    unit = nearest_to_the_aim(question, question.sentries)
    men = sum(each.unit is unit for each in question.sentries if each.zone) + more
    changed = replace(unit, at=None, figures=(), size=men, stands=None, shown_as=None)
    units = (changed if each is unit else each for each in question.scenario.units)
    return replace(question, scenario=question.scenario.with_list("units", (each for each in units if each.strength)))


def _best_score_if_seen(table: DuelTable, progress: Progress) -> float:
    """The most that lines score if the defender may answer them.

    Those that look best are answered, and lines are sought against their worst answers, until the best stay so.
    """
    answered: dict[Lines, float] = {}
    for attempt in range(_MOST_TRIED):
        progress(attempt / _MOST_TRIED)
        lines = table.plans[table.scores.min(axis=1).argmax()]
        if lines in answered and attempt % 2:
            break
        answered[lines] = score_if_seen(table, lines, polish=1)
        worst = table.scores[table.plans.index(lines)].argsort()[:3]
        table.add(table.find_plans([(1 / len(worst), table.deployments[n]) for n in worst]))
    return max(answered.values())


def answer_to_own_lines(question: Matchup, progress: Progress = unwatched) -> tuple[float, float] | None:
    """What the scenario's own lines score against the best posts, and against none.

    None if a squad has no line, or if there is nobody to post.
    """
    if not (all(squad.jump for squad in question.squads) and question.posted_units):
        return None
    mix = likely_lines(question)
    nobody = [None] * len(question.sentries)
    return best_posts(question, mix, progress).score, question.mean_odds(mix, nobody).score
