"""How far sight, cover, march times and the jump's odds differ between a scenario and a copy with other terrain.

Each map is measured by `map_figures`. Totals can hide a change, as when a wood moves, so the same lines of sight,
between two lattices over the table, are also judged on both maps, and those that open or close are counted.
"""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from jumpline.model.board import Board
from jumpline.model.geometry import Flags, Floats
from jumpline.model.view import View
from jumpline.planning.map_figures import (
    Figures,
    Subject,
    cover_figures,
    cover_near,
    jump_figures,
    march_figures,
    sight_figures,
)
from jumpline.progress import Progress, part_of, unwatched
from jumpline.rules.sight.fans import seen_by_each

_EYES, _PLACES, _RAYS = 40, 600, 360
_EYES_AT_ONCE = 10


class Change(NamedTuple):
    """One figure on both maps. None is never."""

    subject: Subject
    before: float | None
    after: float | None


class MapChanges(NamedTuple):
    opened: float  # the share of all lines of sight that were blocked and are clear
    closed: float
    sight: list[Change]
    marches: list[Change]
    jump: list[Change]
    cover: Sequence[Change] = ()
    in_range: float = 1  # the share of all lines that the scenario's limit of sight allows


def compare_maps(before: View, after: View, progress: Progress = unwatched) -> MapChanges:
    """Measures both maps, which have the same board and forces."""

    def changes(measure: Callable[[View, Progress], Figures], start: float, end: float) -> list[Change]:
        middle = (start + end) / 2
        old, new = measure(before, part_of(progress, start, middle)), measure(after, part_of(progress, middle, end))
        return [Change(subject, figure, new[subject]) for subject, figure in old.items() if subject in new]

    was, now = _clear_lines(before, part_of(progress, 0, 0.05)), _clear_lines(after, part_of(progress, 0.05, 0.1))
    return MapChanges(
        opened=float((now & ~was).mean()),
        closed=float((was & ~now).mean()),
        sight=changes(sight_figures, 0.1, 0.75),
        marches=changes(march_figures, 0.75, 0.9),
        jump=changes(jump_figures, 0.9, 0.99),
        cover=changes(cover_figures, 0.99, 1) + _cover_lost_and_gained(before, after),
        in_range=_share_in_range(before),
    )


def _clear_lines(view: View, progress: Progress) -> Flags:
    """Whether each of some eyes sees each of many places."""
    eyes = [(x, y) for x, y in _middles(view.board, _EYES).tolist()]
    x, y = _middles(view.board, _PLACES).T
    seen: list[Flags] = []
    for first in range(0, len(eyes), _EYES_AT_ONCE):
        progress(first / len(eyes))
        seen += seen_by_each(view, eyes[first : first + _EYES_AT_ONCE], x, y, _RAYS)
    return np.array(seen)


def _cover_lost_and_gained(before: View, after: View) -> list[Change]:
    was, now = dict.fromkeys(cover_near(before)), dict.fromkeys(cover_near(after))
    lost = [Change(subject, 1, 0) for subject in was if subject not in now]
    return lost + [Change(subject, 0, 1) for subject in now if subject not in was]


def _share_in_range(view: View) -> float:
    if view.rules.sight_range is None:
        return 1
    lines = _middles(view.board, _EYES)[:, None] - _middles(view.board, _PLACES)
    return float((np.linalg.norm(lines, axis=2) <= view.rules.sight_range).mean())


def _middles(board: Board, count: int) -> Floats:
    """The middles of about so many equal parts of the table."""
    gap = math.sqrt(board.width * board.height / count)
    parts = [(side, min(max(1, round(side / gap)), count)) for side in (board.width, board.height)]
    x, y = np.meshgrid(*((np.arange(number) + 0.5) * side / number for side, number in parts))
    return np.column_stack([x.ravel(), y.ravel()])
