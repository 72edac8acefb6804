"""The public Python API; see docs/python.md. Distances are game metres, and headings degrees clockwise from north."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any

from jumpline import answers
from jumpline.checks.scenario_checks import broken_references
from jumpline.editing import playing
from jumpline.formats import schema
from jumpline.formats.reading import Source, read_file
from jumpline.formats.values import POINT, DiceRolls, Heading, Value
from jumpline.formats.writing import write_file
from jumpline.i18n import _
from jumpline.model import scenario as model
from jumpline.model.entities import JumpLine, Objective, Unit
from jumpline.model.game import UnitInPlay
from jumpline.model.played import played
from jumpline.model.view import view_as
from jumpline.planning.search import DEFAULT_WITHIN, best_lines
from jumpline.problems import InputError
from jumpline.rules.jump import resolution
from jumpline.rules.jump.dice import seeded_dice, seeded_wind
from jumpline.rules.jump.drop import drop_at
from jumpline.rules.jump.enemy import jump_turn
from jumpline.rules.jump.odds import Target, jump_odds, line_of
from jumpline.rules.march.moves import March


def _checked(kind: Value, value: object) -> Any:
    """An argument obeys the same limits as that value in a file."""
    try:
        return kind.parse(str(value))
    except ValueError as error:
        raise InputError(str(error)) from error


def _point(at: Sequence[float]) -> Any:
    return _checked(POINT, ",".join(map(str, at)))


class Scenario:
    """An immutable scenario, from `load`."""

    def __init__(self, view: model.Scenario, source: Source | None) -> None:
        self._view, self._source, self._now = view, source, played(view)

    @property
    def name(self) -> str:
        return self._view.name

    @property
    def unit_ids(self) -> list[str]:
        return [unit.id for unit in self._view.units]

    def with_line(self, unit: str, start: Sequence[float], heading: float) -> Scenario:
        """A copy in which a squad has this jump line."""
        squad = self._now.require(Unit, unit)
        line = JumpLine(start=_point(start), heading=_checked(Heading(), heading), turn=jump_turn(squad))
        return Scenario(playing.with_line(self._view, squad, line), self._source)

    def with_wind(self, towards: float, force: int) -> Scenario:
        """A copy with this wind."""
        wind = replace(self._view.wind, towards=_checked(Heading(), towards), force=_checked(schema.FORCE, force))
        game = self._view.game and replace(self._view.game, wind=None)
        return Scenario(replace(self._view, wind=wind, game=game), self._source)


def load(path: str | PathLike[str], *, side: str | None = None) -> Scenario:
    """Read a scenario file; with `side`, only what that side may know."""
    source = read_file(Path(path))
    view = view_as(source.scenario, side)
    if errors := [source.located(problem) for problem in broken_references(view)]:
        raise InputError(*errors)
    return Scenario(view, None if side else source)


def save(scenario: Scenario, path: str | PathLike[str]) -> None:
    """Write it atomically, keeping the comments and layout of the file that it came from."""
    write_file(Path(path), scenario._view, scenario._source)


def drop(scenario: Scenario, unit: str, at: Sequence[float]) -> dict[str, Any]:
    """What a landing at a point would mean for a man of this unit, as `jumpline drop --json` gives it."""
    squad = scenario._now.require(Unit, unit)
    return answers.of_drop(drop_at(scenario._now, _point(at), squad.side, jump_turn(squad)))


def odds(scenario: Scenario, unit: str) -> dict[str, Any]:
    """The odds of a squad's jump line, as `jumpline odds --json` gives them."""
    squad = scenario._now.require(Unit, unit)
    return answers.of_odds(scenario._now, jump_odds(scenario._now, squad, line_of(squad)))


def resolve(
    scenario: Scenario, unit: str, *, dice: Sequence[Sequence[int]] | None = None, seed: int | None = None
) -> dict[str, Any]:
    """A squad's jump with these dice, or with those of a seed, as `jumpline jump --json` gives it."""
    now, squad = scenario._now, scenario._now.require(Unit, unit)
    if (dice is None) == (seed is None):
        raise InputError(_("Give either dice or a seed."))
    if seed is None:
        rolls = _checked(DiceRolls(), " ".join(",".join(map(str, each)) for each in dice or ()))
    else:
        rolls = tuple(seeded_dice(seed, unit, man) for man in range(squad.men))
        now = replace(now, wind=replace(now.wind, towards=seeded_wind(seed))) if now.wind.heading is None else now
    return answers.of_jump(now, [squad], resolution.resolve(now, [(squad, UnitInPlay(id=unit, dice=rolls))]))


def search(
    scenario: Scenario, unit: str, *, objective: str | None = None, within: float = DEFAULT_WITHIN
) -> dict[str, Any]:
    """The best jump lines, as `jumpline plan --json` gives them."""
    now = scenario._now
    target = Target(now.require(Objective, objective).at, _checked(schema.AMOUNT, within)) if objective else None
    return answers.of_search(best_lines(now, now.require(Unit, unit), target).lines)


def reach(scenario: Scenario, unit: str) -> dict[str, Any]:
    """The cells that a unit can reach this turn, as `jumpline reach --json` gives them."""
    return answers.of_reach(March.of(scenario._now, scenario._now.require(Unit, unit)))
