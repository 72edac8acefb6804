"""What Jumpline chooses for a side that it plays: lines and posts from the duel's mix, and good posts for the rest."""

import random
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from jumpline.i18n import _
from jumpline.model.entities import JumpLine, Side, Unit
from jumpline.model.geometry import Point
from jumpline.model.view import Played, View
from jumpline.planning.duel import Duel, solve_duel_roughly
from jumpline.planning.good_posts import Formed, at_good_posts, is_free
from jumpline.planning.matchup import MOST_SQUADS, Matchup, Posts, most_guarded_objective, squads_of, targets_of
from jumpline.planning.mixes import drawn_from
from jumpline.problems import InputError
from jumpline.progress import Progress, part_of
from jumpline.rules.jump.target import DEFAULT_WITHIN

_JUMPS, _SLIGHT = 4000, 0.05  # simulated to tell whether a unit matters, and the men by which it must


def choose(now: Played, side: str, formed: Formed, luck: random.Random, progress: Progress) -> list[Unit]:
    """Return a side's units with the lines and posts that it has chosen. `now` is that side's own view."""
    own, threat = squads_of(now, side), _squads_to_meet(now, side)
    duels = max(bool(own) + bool(threat), 1)
    middle, end = 0.9 * bool(own) / duels, 0.9 * (bool(own) + bool(threat)) / duels
    squads = _with_lines(now, side, own, luck, part_of(progress, 0, middle))
    sentries = _at_duel_posts(now, side, threat, luck, part_of(progress, middle, end))
    return [*squads, *sentries, *at_good_posts(now, side, sentries, formed, luck, part_of(progress, end, 1))]


def cautions(view: View, side: Side) -> list[str]:
    """Say why a game against Jumpline as that side would hold no surprise, as far as the viewer may know."""
    own, texts = [unit for unit in view.units if unit.side == side.id], []
    if view.acts_for(side.id) and not any(unit.jumps or is_free(view, unit) for unit in own):
        texts.append(
            _("Jumpline has nothing to choose for {side}. To give it a choice, draw a zone round that side’s units.")
        )
    if side.deployment == "open" and not all(unit.jumps for unit in own):
        texts.append(_("{side} deploys in the open, so you will see it at once. To hide it, change its Deployment."))
    return [text.format(side=side.title) for text in texts]


def _squads_to_meet(now: Played, side: str) -> list[Unit]:
    """List the squads that the side knows of, of the enemy who jumps first."""
    squads = [each for each in squads_of(now) if each.side != side]
    return [each for each in squads if each.side == squads[0].side][:MOST_SQUADS]


def _matchup(now: Played, squads: Sequence[Unit]) -> Matchup:
    objective = most_guarded_objective(now)
    within = max(DEFAULT_WITHIN, objective.radius if objective else 0, min(now.board.width, now.board.height) / 4)
    targets = targets_of(now, squads, objective.id if objective else None, within, "walk", each=True)
    return Matchup(now, tuple(squads), targets)


def _with_lines(now: Played, side: str, squads: Sequence[Unit], luck: random.Random, progress: Progress) -> list[Unit]:
    lines: dict[str, JumpLine] = {}
    for first in range(0, len(squads), MOST_SQUADS):
        share = part_of(progress, first / len(squads), min((first + MOST_SQUADS) / len(squads), 1))
        question = _matchup(now, squads[first : first + MOST_SQUADS])
        try:
            duel, _table = solve_duel_roughly(question, share)
        except InputError:  # the enemy has no room in his zones, so he is reckoned as spread over them
            duel, _table = solve_duel_roughly(replace(question, posting=False), share)
        lines |= question.by_squad(drawn_from(duel.plans, luck))
    # Loads are no part of a duel. They keep the designer's line, or else follow the men.
    for_loads = next(iter(lines.values()), JumpLine(start=_middle(now), heading=0.0))
    jumpers = (unit for unit in now.units if unit.side == side and unit.jumps)
    return [replace(unit, jump=lines.get(unit.id) or unit.jump or for_loads) for unit in jumpers]


def _middle(now: Played) -> Point:
    objective = most_guarded_objective(now)
    return objective.at if objective else (now.board.width / 2, now.board.height / 2)


def _at_duel_posts(
    now: Played, side: str, squads: Sequence[Unit], luck: random.Random, progress: Progress
) -> list[Unit]:
    # With no room for the duel's spacing they take good posts instead. To say why would tell of the side's secrets.
    with suppress(InputError):
        question = _matchup(now, squads) if squads else None
        if question and any(unit.side == side for unit in question.posted_units):
            duel, _table = solve_duel_roughly(question, progress)
            posts = drawn_from(duel.deployments, luck)
            own = (unit for unit in question.units_at_posts(posts) if unit.side == side)
            return [unit for unit in own if not _is_idle(duel, posts, unit)]
    return []


def _is_idle(duel: Duel, posts: Posts, unit: Unit) -> bool:
    """Whether the duel has no use for a unit. It then leaves it in one place, which a player would soon know."""
    question = duel.question
    if any(question.by_unit(each)[unit.id] != list(unit.positions) for _weight, each in duel.deployments):
        return False
    without = [None if each.unit.uid == unit.uid else at for each, at in zip(question.sentries, posts, strict=True)]
    with_it, without_it = (question.mean_odds(duel.plans, each, _JUMPS).score for each in (posts, without))
    return without_it - with_it < _SLIGHT
