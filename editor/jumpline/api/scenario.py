"""A scenario as the API gives it, and opening and saving one."""

from __future__ import annotations

import warnings
from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from typing import Any

from jumpline.checks.scenario_checks import broken_references
from jumpline.formats import schema
from jumpline.formats.decoding import known_encoding
from jumpline.formats.values import POINT, Heading, Value, Word
from jumpline.model.entities import JumpLine, Unit
from jumpline.model.played import played
from jumpline.planning.question import targets_of
from jumpline.problems import InputError
from jumpline.rules.jump.enemy import jump_turn
from jumpline.rules.jump.target import Target
from jumpline.session.session import Session
from jumpline.session.suppositions import SupposeLine, SupposeWind


def checked(kind: Value, value: object) -> Any:
    """An argument obeys the same limits as that value in a file."""
    try:
        return kind.parse(str(value))
    except ValueError as error:
        raise InputError(str(error)) from error


def point_of(at: Sequence[float]) -> Any:
    return checked(POINT, ",".join(map(str, at)))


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
        line = JumpLine(start=point_of(start), heading=checked(Heading(), heading), turn=jump_turn(squad))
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
        wind = SupposeWind(checked(Heading(), towards), checked(schema.FORCE, force))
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


def targets_for(
    scenario: Scenario, squads: Sequence[Unit], objective: str | None, within: float, by: str, *, each: bool = False
) -> tuple[Target | None, ...]:
    within, measure = checked(schema.AMOUNT, within), checked(Word.of("straight", "walk"), by)
    return targets_of(scenario._now, squads, objective, within, measure, each=each)
