"""Whoever puts a question: the command line, or a Python script."""

from collections.abc import Callable
from dataclasses import dataclass

from jumpline.i18n import _
from jumpline.problems import InputError


class UsageError(InputError):
    """The options cannot do for this file. The command line gives it the exit status of bad usage."""


@dataclass(frozen=True)
class Asker:
    """How to name an option to whoever asks, and how to warn him."""

    spell: Callable[[str], str]  # from "within" to "--within", say
    warn: Callable[[str], None]

    def warn_unused(self, option: str, reason: str) -> None:
        """Say that an option was given to no effect. The reason is a whole sentence."""
        unused = _("{option} was not used.").format(option=self.spell(option))
        self.warn(f"{unused} {reason}")
