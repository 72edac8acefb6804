"""What is wrong with a user's input, in a form that the window and the command line both show."""

from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path
from typing import Literal

from jumpline.i18n import _

Severity = Literal["error", "warning"]


@dataclass(frozen=True)
class Problem:
    """One error or warning, and where it is."""

    message: str
    severity: Severity = "error"
    file: str | None = None
    line: int | None = None
    subject: int | None = None  # the uid of the thing at fault
    key: str | None = None  # and which of its keys
    at: tuple[float, float] | None = None

    def __str__(self) -> str:
        place = ":".join(str(part) for part in (self.file, self.line) if part)
        severity = _("error") if self.severity == "error" else _("warning")
        return ": ".join(part for part in (place, severity, self.message) if part)


class InputError(Exception):
    """Input that cannot be used. `problems` holds every cause that was found."""

    def __init__(self, *problems: Problem | str) -> None:
        self.problems = tuple(Problem(each) if isinstance(each, str) else each for each in problems)
        super().__init__("\n".join(each.message if each.file is None else str(each) for each in self.problems))


def nearest(word: str, known: Iterable[str], likeness: float = 0.6) -> str | None:
    """The known word that `word` may be a misspelling of."""
    by_folded = {each.casefold(): each for each in known}
    matches = get_close_matches(word.casefold()[:80], by_folded, 1, likeness)
    return by_folded[matches[0]] if matches else None


def with_suggestion(message: str, word: str, known: Iterable[str]) -> str:
    """The message, with the known word that may have been meant."""
    guess = nearest(word, known)
    return f"{message} {_('Did you mean “{word}”?').format(word=guess)}" if guess else message


def file_error(path: Path, message: str) -> InputError:
    return InputError(Problem(message, file=str(path)))
