"""The public Python API; see docs/python.md. Distances are game metres, and headings degrees clockwise from north."""

from __future__ import annotations

import warnings
from collections.abc import Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any

from jumpline import answers
from jumpline.checks.scenario_checks import broken_references
from jumpline.formats import schema
from jumpline.formats.decoding import known_encoding
from jumpline.formats.values import POINT, DiceRolls, Heading, Value
from jumpline.i18n import _
from jumpline.model.entities import JumpLine, Objective, Unit
from jumpline.model.game import UnitInPlay
from jumpline.model.played import played
from jumpline.planning.search import DEFAULT_WITHIN, best_lines
from jumpline.problems import InputError
from jumpline.rules.jump import resolution
from jumpline.rules.jump.dice import seeded_rolls, seeded_wind
from jumpline.rules.jump.drop import drop_at
from jumpline.rules.jump.enemy import jump_turn
from jumpline.rules.jump.odds import Target, jump_odds, line_of
from jumpline.rules.march.moves import March
from jumpline.session.session import Session
from jumpline.session.suppositions import SupposeLine, SupposeWind


def _checked(kind: Value, value: object) -> Any:
    """An argument obeys the same limits as that value in a file."""
    try:
        return kind.parse(str(value))
    except ValueError as error:
        raise InputError(str(error)) from error


def _point(at: Sequence[float]) -> Any:
    return _checked(POINT, ",".join(map(str, at)))


class Scenario:
    """An immutable scenario, or one side's view of it. Get one from `load`."""

    def __init__(self, session: Session) -> None:
        self._session, self._now = session, played(session.view)

    @property
    def name(self) -> str:
        """The scenario's title, which may be empty."""
        return self._now.name

    @property
    def unit_ids(self) -> list[str]:
        """The ids of the units that the viewer knows of, in file order."""
        return [unit.id for unit in self._now.units]

    def with_line(self, unit: str, start: Sequence[float], heading: float) -> Scenario:
        """A copy in which a squad has this jump line, even if a game has locked its lines.

        Args:
            unit: The squad's id.
            start: x and y in game metres, from the north-west corner.
            heading: Degrees clockwise from north.

        Raises:
            InputError: There is no such unit, or a number is out of range.

        Example:
            `game.with_line("able", (140, 100), 90)`
        """
        squad = self._now.require(Unit, unit)
        line = JumpLine(start=_point(start), heading=_checked(Heading(), heading), turn=jump_turn(squad))
        return Scenario(self._session.supposing(SupposeLine(squad, line)))

    def with_wind(self, towards: float, force: int) -> Scenario:
        """A copy with this wind, in place of the design's and of any that a game has rolled.

        Args:
            towards: Where it blows to, in degrees clockwise from north.
            force: 0 to 3.

        Raises:
            InputError: A number is out of range.

        Example:
            `game.with_wind(240, 2)`
        """
        wind = SupposeWind(_checked(Heading(), towards), _checked(schema.FORCE, force))
        return Scenario(self._session.supposing(wind))


def load(path: str | PathLike[str], *, side: str | None = None, encoding: str | None = None) -> Scenario:
    """Read a scenario file.

    Args:
        path: A YAML file.
        side: A side's id, to get only what that side may know. Without it, everything.
        encoding: For a file that is not in UTF-8 or UTF-16, such as "cp1250". Otherwise one is guessed, with a warning.

    Raises:
        InputError: The file cannot be read, has mistakes, or has no such side. The text gives each line at fault.

    Example:
        `jumpline.load("la-fiere.yaml", side="us")`
    """
    try:
        session = Session.open(Path(path), side, encoding and known_encoding(encoding))
    except ValueError as error:
        raise InputError(str(error)) from error
    for guess in (each for each in session.file_warnings if each.key == "encoding"):
        warnings.warn(str(guess), stacklevel=2)
    if errors := session.located(broken_references(session.view)):
        raise InputError(*errors)
    return Scenario(session)


def save(scenario: Scenario, path: str | PathLike[str]) -> None:
    """Write a scenario atomically. The full one keeps its file's comments and layout; a side's view holds none.

    A `UserWarning` says if the comments could not be kept, or if another scenario was replaced and kept as a copy.

    Args:
        scenario: From `load`.
        path: The YAML file to write.

    Raises:
        InputError: It cannot be written, or a side's view would replace a full scenario.

    Example:
        `jumpline.save(game, "my-plan.yaml")`
    """
    if warning := scenario._session.exported().write(Path(path)):
        warnings.warn(str(warning), stacklevel=2)


def drop(scenario: Scenario, unit: str, at: Sequence[float]) -> dict[str, Any]:
    """What a landing at one point would mean.

    Args:
        scenario: From `load`.
        unit: The id of the unit whose man lands.
        at: x and y in game metres.

    Returns:
        `ground` and `captured`, as `jumpline drop --json` gives them.

    Raises:
        InputError: There is no such unit.

    Example:
        `jumpline.drop(game, "able", (55, 30))["ground"]`
    """
    squad = scenario._now.require(Unit, unit)
    return answers.of_drop(drop_at(scenario._now, _point(at), squad.side, jump_turn(squad)))


def odds(scenario: Scenario, unit: str) -> dict[str, Any]:
    """The odds of a squad's jump line.

    Args:
        scenario: From `load`.
        unit: The squad's id.

    Returns:
        Chances from 0 to 1, and men expected, as `jumpline odds --json` gives them.

    Raises:
        InputError: There is no such unit, or it has no line that the viewer knows.

    Example:
        `jumpline.odds(game, "able")["expected"]["drowned"]`
    """
    squad = scenario._now.require(Unit, unit)
    return answers.of_odds(scenario._now, jump_odds(scenario._now, squad, line_of(squad)))


def resolve(
    scenario: Scenario, unit: str, *, dice: Sequence[Sequence[int]] | None = None, seed: int | None = None
) -> dict[str, Any]:
    """Resolve a squad's jump, man by man.

    Args:
        scenario: From `load`.
        unit: The squad's id.
        dice: Three faces from 1 to 10 for each man, the location die first.
        seed: In place of `dice`. A seed gives the same dice in every release, and rolls a random wind too.

    Returns:
        Each man's landing in game metres and his outcome, as `jumpline jump --json` gives them.

    Raises:
        InputError: Both or neither of `dice` and `seed` are given, the dice are wrong, or the wind is unrolled.

    Example:
        `jumpline.resolve(game, "able", dice=[(4, 7, 2)])["men"][0]["outcome"]`
    """
    now, squad = scenario._now, scenario._now.require(Unit, unit)
    if (dice is None) == (seed is None):
        raise InputError(_("Give either dice or a seed."))
    if seed is None:
        rolls = _checked(DiceRolls(), " ".join(",".join(map(str, each)) for each in dice or ()))
    else:
        rolls = seeded_rolls(seed, squad)
        now = replace(now, wind=replace(now.wind, towards=seeded_wind(seed))) if now.wind.heading is None else now
    return answers.of_jump(now, [squad], resolution.resolve(now, [(squad, UnitInPlay(id=unit, dice=rolls))]))


def search(
    scenario: Scenario, unit: str, *, objective: str | None = None, within: float = DEFAULT_WITHIN
) -> dict[str, Any]:
    """Search for the best jump lines.

    Args:
        scenario: From `load`.
        unit: The squad's id.
        objective: An objective's id, to count only the fit men who land near it.
        within: How near, in game metres.

    Returns:
        Up to five `lines`, best first, as `jumpline plan --json` gives them.

    Raises:
        InputError: There is no such unit or objective, or the wind is unrolled.

    Example:
        `jumpline.search(game, "able", objective="manor")["lines"][0]`
    """
    now = scenario._now
    target = Target(now.require(Objective, objective).at, _checked(schema.AMOUNT, within)) if objective else None
    return answers.of_search(best_lines(now, now.require(Unit, unit), target).lines)


def reach(scenario: Scenario, unit: str) -> dict[str, Any]:
    """The cells that a unit can reach this turn.

    Args:
        scenario: From `load`.
        unit: The unit's id.

    Returns:
        `cells` with their costs in movement points, and `turns`, as `jumpline reach --json` gives them.

    Raises:
        InputError: There is no such unit, or it has no position or no movement points.

    Example:
        `jumpline.reach(game, "lancers")["turns"]`
    """
    return answers.of_reach(March.of(scenario._now, scenario._now.require(Unit, unit)))
