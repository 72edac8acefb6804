"""Plans whose lines lie far enough apart from the outset, because they are laid in parallel lanes.

Squads that each step aside from the others jam when there are many. So a lattice of lines is laid over the board, side
by side at the least distance and end to end in columns, and each squad in turn takes the best that is still free. That
is tried at several headings and offsets.
"""

import math
from collections.abc import Callable, Iterator, Sequence

import numpy as np
import shapely

from jumpline.model.entities import JumpLine
from jumpline.model.geometry import EPSILON, Floats, direction
from jumpline.planning.force_limits import each_segment, segments_of
from jumpline.planning.legal_lines import may_start
from jumpline.planning.line_arrays import START, as_array
from jumpline.planning.matchup import Lines, Matchup
from jumpline.progress import Progress

Merits = Callable[[int, Floats], Floats]  # of an array of lines, for the squad at that place when it jumps alone

_HEADING_STEP = 15
_ROUNDING = 1.5  # metres: the most by which two slanting lines close when their starts are made whole
_CHOICES = 4  # lanes for each squad
_PULL = 1e-5  # men for each metre from the squad's own best line, to decide between lanes that are worth the same


def plan_in_lanes(question: Matchup, wished: Lines, apart: float, merits: Merits, progress: Progress) -> Lines | None:
    """The best plan of parallel lines so far apart, near the `wished` ones, or None if no lattice has room.

    A pinned squad keeps its wished line.
    """
    free = [n for n, squad in enumerate(question.squads) if squad.id not in question.pinned]
    free.sort(key=lambda n: -question.squads[n].figure_count)
    if not free:
        return None
    length = max(question.line_length(n) for n in free)
    plans = []
    for heading in range(0, 360, _HEADING_STEP) if length else (0, 45):
        progress(heading / 360)
        for lanes in _lattices(question, as_array(wished[n] for n in free), heading, length, apart):
            if plan := _share_out(question, wished, free, lanes, apart, merits):
                plans.append(plan)
    return max(plans, key=lambda plan: plan[0])[1] if plans else None


def _lattices(question: Matchup, wished: Floats, heading: int, length: float, apart: float) -> Iterator[Floats]:
    """Arrays of lines at one heading: those of each lattice that start on the board, nearest to the wished ones."""
    gap = apart + (_ROUNDING if heading % 90 else 0)
    steps = np.array([direction(heading), direction(heading + 90)]) * [[math.ceil(length + gap)], [math.ceil(gap)]]
    span = np.arange(-len(wished), len(wished) + 1)
    around = np.stack(np.meshgrid(span, span), -1).reshape(-1, 2)
    first = wished[0, START]
    # A lattice from the board's corner holds the most, where there is little room.
    for origin in (first, first + steps[0] / 2, np.zeros(2)):
        kept = []
        for start in np.unique(wished[:, START], axis=0):
            nearest = np.rint(np.linalg.solve(steps.T, start - origin))
            starts = np.rint(origin + (nearest + around) @ steps) + 0.0  # adding 0 turns -0 into 0
            starts = starts[question.scenario.board.holds_each(*starts.T)]
            kept.append(starts[np.argsort(np.hypot(*(starts - start).T), kind="stable")[: _CHOICES * len(wished) + 20]])
        starts = np.unique(np.vstack(kept), axis=0)
        if len(starts) >= len(wished):
            yield np.column_stack([starts, np.full(len(starts), heading)])


def _share_out(
    question: Matchup, wished: Lines, free: Sequence[int], lanes: Floats, apart: float, merits: Merits
) -> tuple[float, Lines] | None:
    """Gives each free squad the best lane that is far enough from those taken. Returns the merit and the lines."""
    lines, total = list(wished), 0.0
    taken = [segment for n, segment in enumerate(each_segment(question, wished)) if n not in free]
    offers: dict[object, tuple[Floats, Floats, Floats]] = {}
    for n in free:
        squad = question.squads[n]
        kind = (squad.figure_count, squad.drop, squad.due, question.criteria[n], question.landing_zones[n])
        if kind not in offers:
            starts = question.methods[n].nearest_starts(lanes[:, START])
            flown = np.column_stack([starts, lanes[:, 2:] * bool(question.line_length(n))])
            worth = merits(n, flown) - _PULL * np.hypot(*(starts - wished[n].start).T)
            worth[~may_start(question, n, *starts.T)] = -np.inf
            offers[kind] = flown, segments_of(flown, question.line_length(n)), worth
        flown, segments, worth = offers[kind]
        # A lane that is too near stays so, and is struck off for the next squad of this kind.
        while np.isfinite(worth[best := worth.argmax()]):
            if (shapely.distance(segments[best], taken) >= apart - EPSILON).all():
                break
            worth[best] = -np.inf
        else:
            return None
        x, y, heading = flown[best].tolist()
        lines[n], total = JumpLine(start=(x, y), heading=heading), total + worth[best]
        taken.append(segments[best])
    return total, tuple(lines)
