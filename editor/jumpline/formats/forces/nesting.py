"""Which of the titles above it each title of a formation lies within."""

from collections.abc import Mapping
from typing import NamedTuple

from jumpline.formats.forces.tables import Line
from jumpline.formats.forces.titles import Title, prominence, rank_of
from jumpline.formats.forces.words import RANKS

LOWEST_RANK = max(RANKS.values()) + 1
_MOST_CHOICES = 20
_DEEPEST = 12  # so that a long run of titles makes no endless chain


class Place(NamedTuple):
    """Where a title lies, and where else it could. Titles go by their rows."""

    parent: int | None
    choices: tuple[int, ...]


class _Open(NamedTuple):
    title: Title
    rank: float
    prominence: tuple[float, ...]


class Nesting:
    """The titles of one side's formations that are open, as they change down the table."""

    def __init__(self, parents: Mapping[int, int | None]) -> None:
        self._parents = parents  # as the author has said
        self._open: list[_Open] = []
        self._chains: dict[int, list[_Open]] = {}  # what was open under each title

    @property
    def titles(self) -> list[Title]:
        """Those that are open, the highest first."""
        return [each.title for each in self._open]

    def open(self, title: Title, line: Line, *, is_over_titles: bool) -> Place:
        """Open a title, and close those that it does not lie within."""
        new = _Open(title, rank_of(title.text) or (0 if is_over_titles else LOWEST_RANK), prominence(line))
        told = self._parents.get(title.row, title.row)
        above = [] if told is None else self._chains.get(told) or self._guess_above(new)[:_DEEPEST]
        if above:
            new = new._replace(rank=max(new.rank, above[-1].rank + 0.01))
        choices = {*(each.title.row for each in above), *list(self._chains)[-_MOST_CHOICES:]}
        self._open = self._chains[title.row] = [*above, new]
        return Place(above[-1].title.row if above else None, tuple(sorted(choices)))

    def _guess_above(self, new: _Open) -> list[_Open]:
        is_ranked = rank_of(new.title.text) is not None
        is_under_title = bool(self._open) and self._open[-1].title.units_before == new.title.units_before
        if is_under_title and not is_ranked:
            return self._open
        if new.rank != LOWEST_RANK:
            return [each for each in self._open if each.rank < new.rank]
        # With no word for its level, it stands beside the last title that looks as it does.
        above = list(self._open)
        while above and above[-1].prominence < new.prominence:
            above.pop()
        if above and above[-1].prominence == new.prominence:
            return above[:-1]
        return above
