"""Checking a script's arguments, and putting its question."""

import warnings
from collections.abc import Callable, Sequence
from typing import Any, Concatenate, ParamSpec, Protocol

from jumpline.formats.schema import AMOUNT
from jumpline.formats.values import POINT, Value, Word
from jumpline.model.geometry import Point
from jumpline.model.view import Played
from jumpline.planning.caution import CAUTIONS, Caution
from jumpline.problems import InputError
from jumpline.questions.aim import Aim
from jumpline.questions.answers import Answer
from jumpline.questions.asker import Asker
from jumpline.rules.jump.target import DEFAULT_WITHIN

_Options = ParamSpec("_Options")


class _Result(Protocol):
    @property
    def data(self) -> Answer: ...


def ask(
    question: Callable[Concatenate[Played, Asker, _Options], _Result],
    view: Played,
    *args: _Options.args,
    **kwargs: _Options.kwargs,
) -> Answer:
    """Return a question's answer. Its warnings point at the line of the script that called the public function."""
    messages: list[str] = []
    result = question(view, asker_for(messages.append), *args, **kwargs)
    for message in messages:
        warnings.warn(message, stacklevel=3)
    return result.data


def asker_for(warn: Callable[[str], None]) -> Asker:
    """A script as an asker, whose warnings go to `warn`."""
    return Asker(_spell, warn)


def _spell(option: str) -> str:
    return "`with_wind`" if option == "wind" else f"`{option}`"


def check_value(kind: Value, value: object) -> Any:
    """Return an argument as that kind of value, within the same limits as in a file. Raises InputError."""
    try:
        return kind.parse(str(value))
    except ValueError as error:
        raise InputError(str(error)) from error


def check_optional(kind: Value, value: object) -> Any:
    """Like `check_value`, but None passes."""
    return None if value is None else check_value(kind, value)


def check_point(at: Sequence[float]) -> Point:
    return check_value(POINT, ",".join(map(str, at)))


def check_aim(objective: str | None, each: bool, within: float, by: str, unseen: bool = False) -> Aim:
    """Return the arguments that say which men count. One at its default cannot be told from one that was not given."""
    metres = check_value(AMOUNT, within)
    measure = check_value(Word.of("straight", "walk"), by)
    return Aim(
        objective or None,
        bool(each),
        within=None if metres == DEFAULT_WITHIN else metres,
        by=None if measure == "straight" else measure,
        unseen=bool(unseen),
    )


def check_caution(caution: str | None) -> Caution | None:
    """The caution of that name, if one is given."""
    return None if caution is None else check_value(Word(CAUTIONS), caution)
