"""How many fit men land unseen, and how many in cover."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from jumpline.i18n import _
from jumpline.model import measures
from jumpline.model.content import Content
from jumpline.model.entities import JumpLine, Unit
from jumpline.model.ground import terrain_of
from jumpline.model.strength import men_or_stands
from jumpline.rules.jump.criteria import InCover, Unseen
from jumpline.rules.jump.dice import FIT
from jumpline.rules.jump.force_odds import force_odds
from jumpline.rules.jump.methods import unseen_for
from jumpline.rules.jump.odds import Odds, jump_odds
from jumpline.rules.jump.shared_sentries import Stick

_RARE = 1e-5  # men at one landing, who are left out during a drag


class Shelter(NamedTuple):
    """The fit men expected to land unseen, and in cover. A man may be both."""

    unseen: float
    in_cover: float
    watched: bool  # there is an enemy who could see them
    estimated: bool  # and some of his places are not known

    @classmethod
    def of(cls, unseen: float, in_cover: float, criteria: Sequence[Unseen]) -> "Shelter":
        onlookers = [each.onlookers for each in criteria]
        watched, estimated = not all(each.are_none for each in onlookers), any(each.crowds for each in onlookers)
        return cls(max(unseen, 0.0), max(in_cover, 0.0), watched, estimated)


def squad_shelter(scenario: Content, squad: Unit, line: JumpLine, odds: Odds) -> Shelter:
    """Return the shelter of a squad that jumps first. `odds` are its own on that line."""
    unseen, in_cover = unseen_for(scenario, squad), InCover(terrain_of(scenario))
    if odds.method.lands_on_arcs:  # which must be cut where the answer changes
        men = [jump_odds(scenario, squad, line, target=each, count=False).score(each) for each in (unseen, in_cover)]
    else:
        men = [odds.score(each) for each in (unseen, in_cover)]
    return Shelter.of(men[0], men[1], [unseen])


def force_shelter(scenario: Content, sticks: Sequence[Stick]) -> Shelter:
    """Return the shelter of squads that jump in order."""
    unseen = [unseen_for(scenario, squad) for squad, _line in sticks]
    scores = force_odds(scenario, sticks, [unseen, [InCover(terrain_of(scenario))] * len(sticks)], count=False).scores
    return Shelter.of(scores[0], scores[1], unseen)


def quick_shelter(scenario: Content, squads: Sequence[tuple[Unit, Odds]]) -> Shelter | None:
    """Return roughly the shelter of squads with those odds, or None until their onlookers have been surveyed."""
    criteria = [unseen_for(scenario, squad) for squad, _odds in squads]
    if not all(each.onlookers.is_surveyed for each in criteria):
        return None
    unseen = in_cover = 0.0
    for criterion, (_squad, odds) in zip(criteria, squads, strict=True):
        fit = odds.landings[:, FIT] @ np.ones(2)
        some = np.flatnonzero(fit > _RARE)
        x, y, fit = odds.x[some], odds.y[some], fit[some]
        unseen += float(fit @ criterion.onlookers.roughly_unseen_at(x, y))
        in_cover += float(fit @ InCover(terrain_of(scenario)).holds(x, y))
    return Shelter.of(unseen, in_cover, criteria)


def shelter_text(shelter: Shelter, squads: Sequence[Unit], digits: int = 1) -> str:
    """Say it in one short line."""
    if not shelter.watched:
        text = men_or_stands(squads, _("Fit men: {cover} in cover"), _("Fit stands: {cover} in cover"))
    else:
        text = men_or_stands(
            squads, _("Fit men: {unseen} unseen, {cover} in cover"), _("Fit stands: {unseen} unseen, {cover} in cover")
        )
    unseen = ("≈" if shelter.estimated else "") + measures.fixed(shelter.unseen, digits)
    return text.format(unseen=unseen, cover=measures.fixed(shelter.in_cover, digits))


def shelter_notes(shelter: Shelter | None) -> list[str]:
    """Say how far the figures can be trusted, where they are less sure than the odds."""
    return [estimate_note()] if shelter and shelter.estimated else []


def estimate_note() -> str:
    return _("Who lands unseen is estimated, from the enemy’s numbers and how much of his zone sees each spot.")
