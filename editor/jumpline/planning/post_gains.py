"""What one more sentry would gain at each of very many posts, all worked out at once.

A sentry takes at most one man: the first still free who lands in his circle. So with one bit for every candidate post,
a sample of drops shows how often he would take a man who counts. That ignores which of two sentries is nearer.
Against a scatter he does not leave, and so takes every man who lands in his circle.
"""

from collections.abc import Sequence

import numpy as np

from jumpline.model.geometry import Flags, Floats, Ints, Point
from jumpline.planning.quick_drops import WHOLE, Landings, QuickDrops
from jumpline.rules.jump.capture import is_in_reach

_LUMPS_AT_ONCE = 1000
_BYTE = 255


class CandidateReach:
    """Which candidate posts reach which slots. To keep it small, slots are lumped in squares of `size` metres.

    `bits` is lumps × candidates, packed by eights. Slot 0 is alone in lump 0, which no candidate reaches.
    """

    def __init__(self, quick: QuickDrops, candidates: Floats, size: float) -> None:
        self.count = len(candidates)
        squares = np.rint(quick.slot_x / size) + 1j * np.rint(quick.slot_y / size)
        lumps, self.lump_of_slot = np.unique(squares, return_inverse=True)
        x, y = candidates.T.astype(np.float32)
        rows = []
        for part in np.array_split((lumps * size).astype(np.complex64)[:, None], 1 + len(lumps) // _LUMPS_AT_ONCE):
            reaches = is_in_reach((part.real - x) ** 2 + (part.imag - y) ** 2, quick.question.reach)
            rows.append(np.packbits(reaches, axis=1))
        self.bits = np.vstack(rows)


class PostGains:
    """A sample of drops, as rolls × drops: who lands where, and who is still free of the sentries posted so far."""

    def __init__(self, quick: QuickDrops, squads: Sequence[Landings], reach: CandidateReach) -> None:
        self._question, self._reach = quick.question, reach
        slots = np.vstack([each.slots[each.kinds, 0] for each in squads])
        self._x, self._y = quick.slot_x[slots], quick.slot_y[slots]
        self._lumps = reach.lump_of_slot[slots]
        self._counts = np.vstack([each.worths[each.kinds, 0] for each in squads]) > WHOLE / 4
        self._free = slots > 0
        self._prisoners: dict[int, Flags] = {}  # by sentry
        by_roll = [each for each in squads for _roll in each.kinds]
        self._turns = [each.turn for each in by_roll]
        self._captors_leave = np.array([each.captors_leave for each in by_roll])
        self._men = np.array([each.men_each for each in by_roll])

    def _exposed_to(self, sentry: int) -> Flags:
        """The men whom he could take, wherever he stood."""
        on_watch = np.array([sentry in self._question.on_watch(turn) for turn in self._turns])
        return self._free & on_watch[:, None]

    def post(self, sentry: int, at: Point | None) -> None:
        """Frees that sentry's prisoners, and has him take others at that post, if he is given one."""
        self._free |= self._prisoners.pop(sentry, False)
        if at is None:
            return
        x, y = at
        near = self._exposed_to(sentry) & is_in_reach((self._x - x) ** 2 + (self._y - y) ** 2, self._question.reach)
        leaves = self._captors_leave[:, None]
        is_first = (near & leaves).cumsum(axis=0, dtype=np.uint8) == 1
        self._prisoners[sentry] = near & (is_first | ~leaves)
        self._free &= ~self._prisoners[sentry]

    def gains(self, sentry: int) -> Floats:
        """By candidate post: the men who count whom he would take there, in all the drops together."""
        lumps = self._lumps * self._exposed_to(sentry)  # the other men fall in lump 0
        leaves = self._captors_leave
        gains = self._first_men_taken(lumps[leaves], self._counts[leaves])
        if leaves.all():
            return gains
        men = np.bincount(lumps[~leaves].ravel(), (self._counts * self._men[:, None])[~leaves].ravel())
        some = np.flatnonzero(men)
        reaches = np.unpackbits(self._reach.bits[some], axis=1, count=self._reach.count)
        return gains + men[some].astype(np.float32) @ reaches

    def _first_men_taken(self, lumps: Ints, counts: Flags) -> Floats:
        """By candidate post: the drops in which the first man to land in its reach is one who counts."""
        bits = self._reach.bits
        gained = np.zeros((lumps.shape[1], bits.shape[1]), np.uint8)
        for lump, he_counts in zip(lumps[::-1], counts[::-1], strict=True):  # backwards, so the first has the last word
            gained |= bits.take(lump, axis=0)
            decoys = np.flatnonzero(~he_counts & (lump > 0))
            gained[decoys] ^= bits.take(lump[decoys], axis=0)
        gains = np.zeros(self._reach.count)
        for first in range(0, len(gained), _BYTE):  # sums that fit in a byte are much the quicker
            some = np.unpackbits(gained[first : first + _BYTE], axis=1, count=self._reach.count)
            gains += some.sum(axis=0, dtype=np.uint8)
        return gains
