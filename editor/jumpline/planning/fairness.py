"""Is it fair? The chance that enough paratroops arrive when both sides play well, over every wind that may blow.

Both sides know the wind when they choose, so each wind is a game of its own, and the chance is the mean of theirs.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Literal, TypeAlias

import numpy as np

from jumpline.i18n import _
from jumpline.model.content import C
from jumpline.model.geometry import Floats
from jumpline.model.rules import clock_heading
from jumpline.planning.fairness_game import CLOSE, Play, play_for_chance
from jumpline.planning.matchup import Matchup
from jumpline.problems import InputError
from jumpline.progress import Progress, part_of, unwatched

EVEN = 0.5
FAIR_FROM, FAIR_TO = 40, 60  # in whole percent, as the designer reads them
_HOURS = (12, 6, 3, 9, 1, 7, 4, 10, 2, 8, 5, 11)  # in an order that makes the first few a fair sample

Verdict: TypeAlias = Literal["fair", "paratroops", "defender", "unsettled"]


def in_some_wind(scenario: C) -> C:
    """The scenario with a direction in the place of an unrolled wind, so that a `Matchup` can be made of it."""
    return scenario if scenario.wind.heading is not None else _in_wind(scenario, 0.0)


def _in_wind(scenario: C, heading: float) -> C:
    return replace(scenario, wind=replace(scenario.wind, towards=heading))


@dataclass(frozen=True)
class Contest:
    """A jump that the paratroops win if at least `need` of them count. Raises InputError if they are too few."""

    question: Matchup
    need: int
    wind_is_random: bool  # and so the question's own direction is ignored

    def __post_init__(self) -> None:
        if not 1 <= self.need <= self.question.men:
            message = _("The number needed must be from 1 to {most}, which is all who jump.")
            raise InputError(message.format(most=self.question.men))

    @property
    def winds(self) -> list[float]:
        """The headings that make different games. They are equally likely."""
        if self.wind_is_random and any(method.drifts for method in self.question.methods):
            return [clock_heading(hour) for hour in _HOURS]
        return [self.question.scenario.wind.heading or 0.0]

    def play_in(self, wind: float, progress: Progress) -> Play:
        question = replace(self.question, scenario=_in_wind(self.question.scenario, wind))
        # The errors of many winds partly cancel, so each may stop sooner.
        return play_for_chance(question, self.need, progress, CLOSE if len(self.winds) == 1 else 2 * CLOSE)


@dataclass(frozen=True)
class Fairness:
    """A contest's chance, over the winds that have been played so far."""

    contest: Contest
    plays: Mapping[float, Play]  # by the wind's heading

    def in_wind(self, wind: float) -> Fairness:
        """The same in one of those winds alone."""
        return Fairness(self.contest, {wind: self.plays[wind]})

    @property
    def is_whole(self) -> bool:
        return len(self.plays) == len(self.contest.winds)

    @property
    def chance(self) -> float:
        return float(np.mean([each.chance for each in self.plays.values()]))

    @property
    def at_least(self) -> Floats:
        """The chance that at least 0, 1, … n men count, as both sides play for this contest's need."""
        return np.array([each.at_least for each in self.plays.values()]).mean(axis=0)

    @property
    def low(self) -> float:
        return float(np.mean([each.low for each in self.plays.values()]))

    @property
    def high(self) -> float:
        return float(np.mean([each.high for each in self.plays.values()]))

    @property
    def is_rough(self) -> bool:
        """Whether the bounds are too far apart for one figure to stand for them."""
        return self.high - self.low > 0.06

    @property
    def percents(self) -> tuple[int, int]:
        """The least and the most that the designer reads: the bounds if they are far apart, or else the chance."""
        low, high = (self.low, self.high) if self.is_rough else (self.chance, self.chance)
        return round(100 * low), round(100 * high)

    @property
    def verdict(self) -> Verdict:
        """Whom it favours. Where the bounds are far apart, both must say the same."""
        verdicts = {_verdict_on(each) for each in self.percents}
        return verdicts.pop() if self.is_whole and len(verdicts) == 1 else "unsettled"


def _verdict_on(percent: int) -> Verdict:
    if percent < FAIR_FROM:
        return "defender"
    return "paratroops" if percent > FAIR_TO else "fair"


def judge(
    contest: Contest,
    progress: Progress = unwatched,
    report: Callable[[Fairness], None] | None = None,
    played: Mapping[float, Play] | None = None,
) -> Fairness:
    """Play the contest in each of its winds, but for those already `played`. The answer so far is reported."""
    plays = dict(played or {})
    winds = [wind for wind in contest.winds if wind not in plays]
    for done, wind in enumerate(winds):
        plays[wind] = contest.play_in(wind, part_of(progress, done / len(winds), (done + 1) / len(winds)))
        if report:
            report(Fairness(contest, dict(plays)))
    return Fairness(contest, plays)
