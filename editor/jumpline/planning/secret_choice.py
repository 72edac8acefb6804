"""What Jumpline chooses for a side that it plays: lines and posts from the duel's mix, and good posts for the rest."""

import random
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import numpy as np

from jumpline.i18n import _
from jumpline.model.entities import JumpLine, Side, Unit, Zone
from jumpline.model.view import Played, View
from jumpline.planning.duel import Duel, solve_duel_roughly
from jumpline.planning.good_posts import Formed, at_good_posts, is_free
from jumpline.planning.legal_lines import starts_across_zone
from jumpline.planning.matchup import MOST_SQUADS, Matchup, Posts, most_guarded_objective, squads_of, targets_of
from jumpline.planning.mixes import drawn_from
from jumpline.problems import InputError
from jumpline.progress import Progress, part_of
from jumpline.rules.jump.target import DEFAULT_WITHIN

_JUMPS, _SLIGHT = 4000, 0.05  # simulated to tell whether a unit matters, and the men by which it must


def choose(now: Played, side: str, formed: Formed, luck: random.Random, progress: Progress) -> list[Unit]:
    """Return a side's units with the lines and posts that it has chosen. `now` is that side's own view."""
    own, threat = squads_of(now, side), _squads_to_meet(now, side)
    jumps = any(unit.jumps and unit.side == side for unit in now.units)
    duels = max(jumps + bool(threat), 1)
    middle, end = 0.9 * jumps / duels, 0.9 * (jumps + bool(threat)) / duels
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
    question = Matchup(now, tuple(squads), targets)
    # A game must go on, so a zone in which a squad cannot aim at all does not bind it.
    is_barred = [zone and not len(starts_across_zone(question, n)) for n, zone in enumerate(question.landing_zones)]
    freed = (replace(squad, zone=None) if barred else squad for squad, barred in zip(squads, is_barred, strict=True))
    return replace(question, squads=tuple(freed))


def _with_lines(now: Played, side: str, squads: Sequence[Unit], luck: random.Random, progress: Progress) -> list[Unit]:
    jumpers = [unit for unit in now.units if unit.side == side and unit.jumps]
    # Loads never count as men, so they have a duel of their own.
    loads = [unit for unit in jumpers if unit.cargo and not _has_its_line(now, unit)]
    forces = [each[n : n + MOST_SQUADS] for each in (squads, loads) for n in range(0, len(each), MOST_SQUADS)]
    lines: dict[str, JumpLine] = {}
    for number, force in enumerate(forces):
        share = part_of(progress, number / len(forces), (number + 1) / len(forces))
        question = _matchup(now, force)
        try:
            duel, _table = solve_duel_roughly(question, share)
        except InputError:  # the enemy has no room in his zones, so he is reckoned as spread over them
            duel, _table = solve_duel_roughly(replace(question, posting=False), share)
        lines |= question.by_squad(drawn_from(duel.plans, luck))
    return [replace(unit, jump=lines.get(unit.id, unit.jump)) for unit in jumpers]


def _has_its_line(now: Played, load: Unit) -> bool:
    """Whether the designer has given some cargo a line that its landing zone allows."""
    zone = now.find(Zone, load.zone)
    return load.jump is not None and (zone is None or bool(zone.holds(*np.array([load.jump.start]).T)[0]))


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
