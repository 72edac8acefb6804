"""What is asked of the planners: who jumps, which men count, and which of the enemy may be posted."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, TypeAlias

import numpy as np

from jumpline.i18n import _
from jumpline.model import limits
from jumpline.model.content import Content
from jumpline.model.entities import JumpLine, Objective, Unit, Zone
from jumpline.model.geometry import Point
from jumpline.model.view import View
from jumpline.problems import InputError
from jumpline.rules.jump.dice import Outcome
from jumpline.rules.jump.enemy import enemy_units, jump_turn
from jumpline.rules.jump.force_odds import ForceOdds, force_odds
from jumpline.rules.jump.lattice import JUMPS
from jumpline.rules.jump.method import Method
from jumpline.rules.jump.methods import method_of
from jumpline.rules.jump.odds import line_of
from jumpline.rules.jump.target import Measure, Target
from jumpline.rules.march.moves import objective_of

Lines: TypeAlias = tuple[JumpLine, ...]  # one for each squad
Posts: TypeAlias = tuple[Point, ...]  # one for each of `Question.sentries`
_MOST_SQUADS = 30


class Sentry(NamedTuple):
    unit: Unit
    figure: int
    zone: Zone | None  # he may be posted anywhere in it; with none he stays where he is
    at: Point | None


def squads_of(view: View, side: str | None = None) -> list[Unit]:
    """That side's, or with no side every one's, in the order in which they jump. Cargo is planned only by itself."""
    return sorted(
        (unit for unit in view.units if unit.jumps and not unit.cargo and side in (None, unit.side)), key=jump_turn
    )


@dataclass(frozen=True)
class Question:
    scenario: Content
    squads: tuple[Unit, ...]
    targets: tuple[Target | None, ...]  # for each squad
    pinned: frozenset[str] = frozenset()  # squads that keep their lines
    posting: bool = True  # whether the enemy's zoned units are placed afresh
    pinned_figures: frozenset[tuple[str, int]] = frozenset()
    together: float | None = None  # the most that two men of a unit may stand apart

    def __post_init__(self) -> None:
        if not self.squads:
            raise InputError(_("There are no paratroops to plan for."))
        if len(self.squads) > _MOST_SQUADS:
            raise InputError(_("At most {limit} squads can be planned together.").format(limit=_MOST_SQUADS))
        if len({squad.side for squad in self.squads}) > 1:
            raise InputError(_("More than one side jumps here. Choose a squad, or look as one side."))
        if self.scenario.wind.heading is None and any(method.drifts for method in self.methods):
            raise InputError(_("The wind is not rolled yet. Say which way it blows to search for a line."))
        for squad in self.squads:
            if squad.id in self.pinned:
                line_of(squad)

    @cached_property
    def methods(self) -> list[Method]:
        return [method_of(self.scenario, squad) for squad in self.squads]

    @cached_property
    def reach(self) -> float:
        """A sentry's, against most of the men. Only the odds engine tells one method's from another's."""
        return Counter(
            method.reach for squad, method in zip(self.squads, self.methods, strict=True) for _man in range(squad.men)
        ).most_common(1)[0][0]

    @cached_property
    def enemy(self) -> list[Unit]:
        return enemy_units(self.scenario, self.squads[0].side, max(map(jump_turn, self.squads)))

    @cached_property
    def sentries(self) -> tuple[Sentry, ...]:
        """Every soldier whose place is known or is to be chosen."""
        found = []
        for unit in self.enemy:
            zone = self.scenario.find(Zone, unit.zone) if self.posting else None
            unplaced = [None] * (unit.men if unit.men <= limits.JUMPING_MEN else 1) if zone else []  # else one stand
            for figure, at in enumerate(unit.positions or unplaced):
                found.append(
                    Sentry(unit, figure, None if at and (unit.id, figure) in self.pinned_figures else zone, at)
                )
        return tuple(found)

    @cached_property
    def posted_units(self) -> list[Unit]:
        return [unit for unit in self.enemy if self.posting and self.scenario.find(Zone, unit.zone)]

    def by_unit(self, posts: Posts) -> dict[str, list[Point]]:
        """Of the units that are posted."""
        found: dict[str, list[Point]] = {unit.id: [] for unit in self.posted_units}
        for sentry, at in zip(self.sentries, posts, strict=True):
            found.get(sentry.unit.id, []).append(at)
        return found

    def by_squad(self, lines: Lines) -> dict[str, JumpLine]:
        return {squad.id: line for squad, line in zip(self.squads, lines, strict=True)}

    def with_posts(self, posts: Iterable[Point | None]) -> Content:
        """A sentry whose post is None is taken away."""
        figures: dict[int, list[Point]] = {sentry.unit.uid: [] for sentry in self.sentries}
        for sentry, at in zip(self.sentries, posts, strict=True):
            figures[sentry.unit.uid] += [at] if at else []
        units = (
            replace(unit, at=None, figures=tuple(figures[unit.uid]), size=None) if unit.uid in figures else unit
            for unit in self.scenario.units
            if figures.get(unit.uid, True)
        )
        return self.scenario.with_list("units", units)

    def posted(self, posts: Posts) -> list[Unit]:
        """The units that are posted, as they then stand."""
        places = self.by_unit(posts)
        return [
            replace(unit, at=at[0])
            if len(at := places[unit.id]) == 1 and not unit.figures
            else replace(unit, at=None, figures=tuple(at))
            for unit in self.posted_units
        ]

    def standing(self, scenario: Content) -> tuple[Question, Posts]:
        """The same squads against the enemy as he stands there."""
        question = replace(self, scenario=scenario, posting=False)
        return question, tuple(filter(None, (each.at for each in question.sentries)))

    def odds(self, lines: Lines, posts: Iterable[Point | None], jumps: int = JUMPS) -> ForceOdds:
        """From the odds engine, which gives every figure that is shown."""
        sticks = list(zip(self.squads, lines, strict=True))
        return force_odds(self.with_posts(posts), sticks, [self.targets], jumps=jumps, count=False)

    def mean_odds(
        self, mix: Sequence[tuple[float, Lines]], posts: Sequence[Point | None], jumps: int = JUMPS
    ) -> tuple[float, float]:
        """The score and the prisoners, against lines that are chosen with those weights. They share the `jumps`."""
        each = (
            (weight, self.odds(lines, posts, min(max(math.ceil(weight * jumps), 4000), JUMPS))) for weight, lines in mix
        )
        parts = [(weight * odds.scores[0], weight * odds.expected[Outcome.CAPTURED]) for weight, odds in each]
        score, prisoners = np.sum(parts, axis=0)
        return float(score), float(prisoners)


def targets_of(
    view: View, squads: Sequence[Unit], objective: str | None, within: float, by: Measure, *, each: bool = False
) -> tuple[Target | None, ...]:
    """With `each`, a squad goes for its own objective or its formation's, and for `objective` only if it has none."""
    common = view.require(Objective, objective) if objective else None
    aims = ((objective_of(view, squad) if each else None) or common for squad in squads)
    return tuple(Target.of(view, aim.at, within, by) if aim else None for aim in aims)


def jumpers(view: View, unit: str | None) -> tuple[Unit, ...]:
    """One squad, or all: the viewer's own if he has any, and otherwise those that he faces."""
    if unit is None:
        return tuple(squads_of(view, view.view_of) or squads_of(view))
    squad = view.require(Unit, unit)
    if not squad.jumps:
        raise InputError(_("“{unit}” does not jump.").format(unit=squad.title))
    return (squad,)


def flown(view: View, squads: Sequence[Unit]) -> list[Unit]:
    """Those that have a line. Raises InputError if none has."""
    if found := [squad for squad in squads if squad.jump]:
        return found
    if squads and not view.acts_for(squads[0].side):
        raise InputError(_("This side cannot know the jump line of “{unit}”.").format(unit=squads[0].title))
    raise InputError(_("No squad has a jump line yet."))


def with_pins(question: Question, ids: Iterable[str]) -> Question:
    """Those units keep their lines or their posts."""
    pins = [question.scenario.require(Unit, id) for id in ids]
    figures = frozenset((unit.id, n) for unit in pins for n in range(len(unit.positions)))
    return replace(question, pinned=frozenset(unit.id for unit in pins), pinned_figures=figures)
