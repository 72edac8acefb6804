"""What would change the duel, for a designer who wants it fair. Each case is a rough duel of its own."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import shapely

from jumpline.i18n import _
from jumpline.model.rules import FORCES
from jumpline.planning.defence import best_posts, likely_lines
from jumpline.planning.duel import Duellists, rough_duel
from jumpline.planning.question import Question
from jumpline.problems import InputError
from jumpline.progress import Progress, part_of, unwatched

_MOST_TRIED = 12


class Case(NamedTuple):
    key: str
    words: str
    value: float | None  # None if there is no room for it


def _with_sentries(question: Question, more: int) -> Question:
    """In the posted unit whose zone is nearest to where the men count, since the others may not matter at all."""
    board, posted = question.scenario.board, [each for each in question.sentries if each.zone]
    aims = shapely.MultiPoint([each.at if each else (board.width / 2, board.height / 2) for each in question.targets])
    unit = min(posted, key=lambda each: each.zone.geometry.centroid.distance(aims) if each.zone else 0).unit
    men = sum(each.unit is unit for each in posted) + more
    units = (replace(each, at=None, figures=(), size=men) if each is unit else each for each in question.scenario.units)
    return replace(question, scenario=question.scenario.with_list("units", (each for each in units if each.men)))


def _when_seen(sides: Duellists, progress: Progress) -> float:
    """The best lines if the defender may answer them. Those that look best are answered, until the best stays so."""
    answered = {}
    for attempt in range(_MOST_TRIED):
        progress(attempt / _MOST_TRIED)
        lines = sides.plans[sides.scores.min(axis=1).argmax()]
        if lines in answered and attempt % 2:
            break
        answered[lines] = sides.answer_to(lines, polish=1)
        worst = sides.scores[sides.plans.index(lines)].argsort()[:3]
        sides.add(sides.best_lines([(1 / len(worst), sides.deployments[n]) for n in worst]))
    return max(answered.values())


def what_if(question: Question, progress: Progress = unwatched) -> Iterator[Case]:
    """They come one by one, since each takes some seconds."""
    scenario, has_posts = question.scenario, any(each.zone for each in question.sentries)
    cases: list[tuple[str, str, Question]] = []
    if has_posts:
        cases.append(("seen", _("If the defender sees the lines before he deploys"), question))
        cases.append(("sentry_more", _("With one sentry more"), _with_sentries(question, 1)))
        cases.append(("sentry_fewer", _("With one sentry fewer"), _with_sentries(question, -1)))
    for force in (force for force in range(len(FORCES)) if force != scenario.wind.force):
        windy = replace(question, scenario=replace(scenario, wind=replace(scenario.wind, force=force)))
        cases.append((f"force_{force}", _("In a wind of force {force}").format(force=FORCES[force]), windy))
    for index, (key, words, asked) in enumerate(cases):
        step = part_of(progress, index / len(cases), (index + 1) / len(cases))
        try:
            duel, sides = rough_duel(asked, part_of(step, 0, 0.7))
        except InputError:
            yield Case(key, words, None)
        else:
            yield Case(
                key, words, min(_when_seen(sides, part_of(step, 0.7, 1)), duel.value) if key == "seen" else duel.value
            )


def answer_to_own_lines(question: Question, progress: Progress = unwatched) -> tuple[float, float] | None:
    """What the scenario's own lines score against the best posts, and against none."""
    if not (all(squad.jump for squad in question.squads) and question.posted_units):
        return None
    mix = likely_lines(question)
    return best_posts(question, mix, progress).score, question.mean_odds(mix, [None] * len(question.sentries))[0]
