"""What is asked of the planners: who jumps, which men count, and which of the enemy may be posted."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, TypeAlias

import shapely

from jumpline.i18n import _
from jumpline.model import limits
from jumpline.model.content import Content
from jumpline.model.entities import JumpLine, Objective, Unit, Zone
from jumpline.model.geometry import Bounds, Point, square_round
from jumpline.model.played import is_removed
from jumpline.model.view import View
from jumpline.planning.mixes import Mix
from jumpline.problems import InputError
from jumpline.rules.jump.capture import enemy_units
from jumpline.rules.jump.criteria import Criterion
from jumpline.rules.jump.dice import Outcome
from jumpline.rules.jump.force_odds import ForceOdds, force_odds
from jumpline.rules.jump.lattice import JUMPS
from jumpline.rules.jump.method import Method
from jumpline.rules.jump.methods import criterion_for, method_of
from jumpline.rules.jump.odds import line_of
from jumpline.rules.jump.target import Measure, Target
from jumpline.rules.march.moves import objective_of

Lines: TypeAlias = tuple[JumpLine, ...]  # one for each squad
Posts: TypeAlias = tuple[Point, ...]  # one for each of `Question.sentries`
MOST_SQUADS = 30
_FEWEST_JUMPS = 4000  # simulated for any plan of a mix, however rare


class Sentry(NamedTuple):
    """One enemy soldier, as the planners see him."""

    unit: Unit
    figure: int
    zone: Zone | None  # he may be posted anywhere in it; with none he stays where he is
    at: Point | None

    @property
    def bounds(self) -> Bounds:
        """The box of everywhere that he may stand."""
        if self.zone:
            return self.zone.bounds
        assert self.at
        return square_round(self.at, 0)


class MeanOdds(NamedTuple):
    score: float
    prisoners: float


def squads_of(view: View, side: str | None = None) -> list[Unit]:
    """That side's squads, or with no side everyone's, in the order of their turns. Cargo is planned only by itself."""
    squads = (unit for unit in view.units if unit.jumps and not unit.cargo and side in (None, unit.side))
    return sorted(squads, key=lambda squad: squad.due)


@dataclass(frozen=True)
class Matchup:
    """One side's squads against the enemy's sentries. Raises InputError if there is nothing that can be planned."""

    scenario: Content
    squads: tuple[Unit, ...]
    targets: tuple[Target | None, ...]  # for each squad
    pinned: frozenset[str] = frozenset()  # squads that keep their lines
    posting: bool = True  # whether the enemy's zoned units are placed afresh
    pinned_figures: frozenset[tuple[str, int]] = frozenset()
    together: float | None = None  # the most that two men of a unit may stand apart
    unseen: bool = False  # only men count whom the enemy does not see, as he stands before any is posted afresh

    def __post_init__(self) -> None:
        if not self.squads:
            raise InputError(_("There are no paratroops to plan for."))
        if len(self.squads) > MOST_SQUADS:
            raise InputError(_("At most {limit} squads can be planned together.").format(limit=MOST_SQUADS))
        if len({squad.side for squad in self.squads}) > 1:
            raise InputError(_("More than one side jumps here. Choose a squad, or look as one side."))
        if self.scenario.wind.heading is None and any(method.drifts for method in self.methods):
            raise InputError(_("The wind is not rolled yet. Say which way it blows to make a plan."))
        for squad in self.squads:
            if squad.id in self.pinned:
                line_of(squad)  # raises InputError if it has none to keep

    @cached_property
    def methods(self) -> list[Method]:
        return [method_of(self.scenario, squad) for squad in self.squads]

    @property
    def captors_leave(self) -> bool:
        """Whether a sentry may leave his post with a prisoner, and so spare those who land after."""
        return any(method.captors_leave for method in self.methods)

    @cached_property
    def landing_zones(self) -> tuple[Zone | None, ...]:
        """For each squad, the zone in which its line must start or its aim point lie. A pinned line may be anywhere."""
        return tuple(None if each.id in self.pinned else self.scenario.find(Zone, each.zone) for each in self.squads)

    @cached_property
    def criteria(self) -> tuple[Criterion | None, ...]:
        """For each squad, which of its fit men count."""
        aims = zip(self.squads, self.targets, strict=True)
        return tuple(criterion_for(self.scenario, squad, target, unseen=self.unseen) for squad, target in aims)

    @cached_property
    def men(self) -> int:
        """The men of all the squads."""
        return sum(squad.figure_count for squad in self.squads)

    def line_length(self, squad: int) -> float:
        """The length of the line of the squad at that place in `squads`. An aim point has none."""
        return self.methods[squad].length(self.squads[squad].figure_count)

    @cached_property
    def reach(self) -> float:
        """A sentry's reach against most of the men. Only the odds engine tells one method's from another's."""
        men_by_reach = Counter[float]()
        for squad, method in zip(self.squads, self.methods, strict=True):
            men_by_reach[method.reach] += squad.figure_count
        return max(men_by_reach, key=lambda reach: men_by_reach[reach])

    @cached_property
    def enemy(self) -> list[Unit]:
        """The units that can capture anyone by the time that the last squad jumps."""
        return enemy_units(self.scenario, self.squads[0].side, max(squad.due for squad in self.squads))

    @cached_property
    def sentries(self) -> tuple[Sentry, ...]:
        """Every soldier whose place is known or is to be chosen."""
        found = []
        for unit in self.enemy:
            zone = self.scenario.find(Zone, unit.zone) if self.posting else None
            for figure, at in enumerate(unit.positions):
                is_pinned = (unit.id, figure) in self.pinned_figures
                found.append(Sentry(unit, figure, None if is_pinned else zone, at))
            if zone and not unit.positions:
                figures = unit.soldier_count if unit.soldier_count <= limits.JUMPING_MEN else 1  # or it is one stand
                found += [Sentry(unit, figure, zone, None) for figure in range(figures)]
        return tuple(found)

    def on_watch(self, turn: int) -> frozenset[int]:
        """The places in `sentries` of those who can take a man on a turn on which a squad jumps."""
        return self._on_watch_by_turn[turn]

    @cached_property
    def _on_watch_by_turn(self) -> dict[int, frozenset[int]]:
        found = {}
        for turn in {squad.due for squad in self.squads}:
            arrived = {unit.uid for unit in enemy_units(self.scenario, self.squads[0].side, turn)}
            found[turn] = frozenset(
                number
                for number, each in enumerate(self.sentries)
                if each.unit.uid in arrived and not is_removed(self.scenario, each.unit, each.figure)
            )
        return found

    @property
    def standing_posts(self) -> Posts:
        """Where the sentries who are placed stand now."""
        return tuple(each.at for each in self.sentries if each.at)

    @cached_property
    def posted_units(self) -> list[Unit]:
        """The enemy's units that are placed afresh, each in its zone."""
        return [unit for unit in self.enemy if self.posting and self.scenario.find(Zone, unit.zone)]

    def by_unit(self, posts: Posts) -> dict[str, list[Point]]:
        """The posts of each unit that is posted, by its id."""
        found: dict[str, list[Point]] = {unit.id: [] for unit in self.posted_units}
        for sentry, at in zip(self.sentries, posts, strict=True):
            if sentry.unit.id in found:
                found[sentry.unit.id].append(at)
        return found

    def by_squad(self, lines: Lines) -> dict[str, JumpLine]:
        """Each squad's line, by its id."""
        return {squad.id: line for squad, line in zip(self.squads, lines, strict=True)}

    def with_posts(self, posts: Iterable[Point | None]) -> Content:
        """The scenario as the odds engine takes it, with the sentries there. One whose post is None is taken away."""
        figures: dict[int, list[Point]] = {sentry.unit.uid: [] for sentry in self.sentries}
        for sentry, at in zip(self.sentries, posts, strict=True):
            if at and not is_removed(self.scenario, sentry.unit, sentry.figure):
                figures[sentry.unit.uid].append(at)
        units = []
        for unit in self.scenario.units:
            if unit.uid not in figures:
                units.append(unit)
            elif figures[unit.uid]:
                units.append(replace(unit, at=None, figures=tuple(figures[unit.uid]), size=None, stands=None))
        # The figures are numbered afresh, so what the game says of each would fall on another.
        return replace(self.scenario.with_list("units", units), game=None)

    def units_at_posts(self, posts: Posts) -> list[Unit]:
        """The units that are posted, as they then stand. A stand stays a stand."""
        places = self.by_unit(posts)
        units = []
        for unit in self.posted_units:
            points = places[unit.id]
            if len(points) == 1 and not unit.figures:
                units.append(replace(unit, at=points[0]))
            else:
                units.append(replace(unit, at=None, figures=tuple(points)))
        return units

    def against_standing_enemy(self, scenario: Content) -> tuple[Matchup, Posts]:
        """The same squads against the enemy as he stands in that scenario, and his posts there."""
        question = replace(self, scenario=scenario, posting=False)
        return question, question.standing_posts

    def odds(self, lines: Lines, posts: Iterable[Point | None], jumps: int = JUMPS) -> ForceOdds:
        """The odds of those lines against those posts, from the odds engine, which gives every figure that is shown."""
        sticks = list(zip(self.squads, lines, strict=True))
        return force_odds(self.with_posts(posts), sticks, [self.criteria], jumps=jumps, count=False)

    def score(self, lines: Lines, posts: Iterable[Point | None], jumps: int = JUMPS) -> float:
        """The fit men expected where they count."""
        return self.odds(lines, posts, jumps).scores[0]

    def mean_odds(self, mix: Mix[Lines], posts: Sequence[Point | None], jumps: int = JUMPS) -> MeanOdds:
        """The score and the prisoners, for lines that are drawn from a mix. Its plans share the `jumps`."""
        score = prisoners = 0.0
        for weight, lines in mix:
            share = min(max(math.ceil(weight * jumps), _FEWEST_JUMPS), JUMPS)
            odds = self.odds(lines, posts, share)
            score += weight * odds.scores[0]
            prisoners += weight * float(odds.expected[Outcome.CAPTURED])
        return MeanOdds(score, prisoners)


def targets_of(
    view: View, squads: Sequence[Unit], objective: str | None, within: float, by: Measure, *, each: bool = False
) -> tuple[Target | None, ...]:
    """Where each squad's men count: near the `objective`, or with none anywhere.

    With `each`, a squad goes for its own objective or its formation's, and for `objective` only if it has none.
    """
    common = view.require(Objective, objective) if objective else None
    targets = []
    for squad in squads:
        own = objective_of(view, squad) if each else None
        aim = own or common
        targets.append(Target.of(view, aim.at, within, by) if aim else None)
    return tuple(targets)


def most_guarded_objective(view: View) -> Objective | None:
    """The objective nearest to a zone of the units on foot. With none to go for, a duel is empty."""
    zones = [zone.geometry for unit in view.units if (zone := view.find(Zone, unit.zone)) and not unit.jumps]
    return min(
        view.objectives,
        key=lambda each: min((zone.distance(shapely.Point(each.at)) for zone in zones), default=0),
        default=None,
    )


def jumpers(view: View, unit: str | None) -> tuple[Unit, ...]:
    """The squad with that id, or all: the viewer's own if he has any, and otherwise those that he faces."""
    if unit is None:
        return tuple(squads_of(view, view.view_of) or squads_of(view))
    squad = view.require(Unit, unit)
    if not squad.jumps:
        raise InputError(_("“{unit}” does not jump.").format(unit=squad.title))
    return (squad,)


def loads_of(view: View, side: str | None = None) -> list[Unit]:
    """That side's supply drops, or with no side everyone's, in the order of their turns."""
    loads = (unit for unit in view.units if unit.jumps and unit.cargo and side in (None, unit.side))
    return sorted(loads, key=lambda load: load.due)


def squads_with_lines(view: View, squads: Sequence[Unit]) -> list[Unit]:
    """The squads that have a line. Raises InputError if none has."""
    if found := [squad for squad in squads if squad.jump]:
        return found
    if squads and not view.acts_for(squads[0].side):
        raise InputError(_("This side cannot know the jump line of “{unit}”.").format(unit=squads[0].title))
    raise InputError(_("No squad has a jump line yet."))


def with_pins(question: Matchup, ids: Iterable[str]) -> Matchup:
    """The same question, in which the units with those ids keep their lines or their posts."""
    pins = [question.scenario.require(Unit, id) for id in ids]
    figures = frozenset((unit.id, n) for unit in pins for n in range(len(unit.positions)))
    return replace(question, pinned=frozenset(unit.id for unit in pins), pinned_figures=figures)
