"""A scenario as the API gives it, and opening and saving one."""

from __future__ import annotations

import warnings
from collections.abc import Sequence
from os import PathLike
from pathlib import Path

from jumpline.api.asking import check_optional, check_point, check_value
from jumpline.formats import schema
from jumpline.formats.decoding import known_encoding
from jumpline.formats.values import Heading
from jumpline.model.entities import JumpLine, Unit
from jumpline.model.played import played
from jumpline.problems import InputError
from jumpline.questions.opening import list_file_warnings, refuse_broken_references
from jumpline.session.session import Session
from jumpline.session.suppositions import SupposeAbsent, SupposeLine, SupposeWind


class Scenario:
    """An immutable scenario, or one side's view of it. Get one from `load`."""

    def __init__(self, session: Session, opened: Session | None = None) -> None:
        self._session = session
        self._now = played(session.view)
        self._opened = opened or session  # before any line or wind was supposed

    @property
    def name(self) -> str:
        """The scenario's title, which may be empty."""
        return self._now.name

    @property
    def unit_ids(self) -> list[str]:
        """The ids of the units that the viewer knows of, in file order."""
        return [unit.id for unit in self._now.units]

    @property
    def warnings(self) -> list[str]:
        """What a command would warn of on opening the file, such as an unknown key or a repaired outline."""
        return [str(each) for each in list_file_warnings(self._opened)]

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
        line = JumpLine(start=check_point(start), heading=check_value(Heading(), heading))
        return Scenario(self._session.supposing(SupposeLine(squad, line)), self._opened)

    def with_wind(self, towards: float | None, force: int | None) -> Scenario:
        """A copy with this wind, in place of the design's and of any that a game has rolled.

        Args:
            towards: Where it blows to, in degrees clockwise from north. None keeps its heading.
            force: 0 to 3. None keeps its force.

        Raises:
            InputError: A number is out of range.

        Example:
            `game.with_wind(240, 2)`
        """
        wind = SupposeWind(check_optional(Heading(), towards), check_optional(schema.FORCE, force))
        return Scenario(self._session.supposing(wind), self._opened)

    def with_absent(self, *units: str) -> Scenario:
        """A copy without these units, as if they had not arrived. An answer's `doubtful_units` are those in doubt.

        Args:
            units: The ids of units on the ground.

        Raises:
            InputError: There is no such unit, or it jumps.

        Example:
            `game.with_absent("patrol")`
        """
        return Scenario(self._session.supposing(SupposeAbsent(units)), self._opened)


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
    for warning in session.file_warnings:
        if warning.key == "encoding":
            warnings.warn(str(warning), stacklevel=2)
    refuse_broken_references(session)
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
