"""Chooses and lays the pieces for houses, woods, fields and hills.

HiGHS shares the pieces out by their sizes alone. They are then laid where there is room, and whatever is still in the
boxes goes to the shapes that are least covered, so one wood may be made of several kinds of piece. Pieces stand in
for another type only when their own has had its fill, unless an objective is at stake.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator

from jumpline.editing.fitting.allotting import Option, allot
from jumpline.editing.fitting.covering import Cover, is_single, summit_of
from jumpline.editing.fitting.kinds import OWN, is_sheet
from jumpline.editing.fitting.stock import Model
from jumpline.editing.fitting.table import Table
from jumpline.editing.fitting.wants import Want
from jumpline.progress import Progress, part_of

_NUMBERS = (1, 2, 3, 4, 5, 6, 8, 10, 13, 16, 20, 26, 34, 48)  # of one piece, for one shape
_MOST_KINDS = 8  # of piece, offered to one shape
_MOST_FAILURES = 25  # in a row, before a piece that is left over is thought to fit nowhere
_LARGEST = 9  # times a shape's area; but at a small scale, one house stands for many
_PACKED, _BUILT_UP = 0.85, 0.6  # how much of a large area pieces can cover, and of a town houses should
_ENOUGH = 0.6  # of that, for a shape to count as built
_WHOLE = 0.75  # of a lake or the like, or else it is marked out instead


class Areas:
    """Lays some areas, in as many stages as the caller likes."""

    def __init__(self, table: Table, wants: list[Want], progress: Progress) -> None:
        self.table = table
        self.covers: dict[Want, Cover] = {}
        self._failures = Counter[Model]()
        self._summits = {want.under: summit_of(want) for want in sorted(wants, key=lambda each: each.area.area)}
        options: list[Option] = []
        for want in self._contenders(wants):
            progress(0)
            options += self._options(want, 0, stand_ins=bool(want.objectives))
        self.allotted = allot(options, progress)
        self._promised = Counter[Model]()
        for option in self.allotted.values():
            self._promised[option.model] += option.number

    def lay(self, wants: list[Want], progress: Progress) -> None:
        """Lays what was allotted to each, and then what is left over."""
        wants = sorted(wants, key=lambda each: -self._importance(each))
        for number, want in enumerate(wants):
            progress(0.6 * number / len(wants))
            self._start(want)
            if option := self.allotted.get(want):
                self._promised[option.model] -= option.number
                self._lay_option(option, part_of(progress, 0.6 * number / len(wants), 0.6 * (number + 1) / len(wants)))
            if not want.laid and want.objectives:
                self._top_up(want, stand_ins=True, may_borrow=True)
        self._share_out_the_rest(wants, part_of(progress, 0.6, 0.8), stand_ins=False)
        self._share_out_the_rest(wants, part_of(progress, 0.8, 1), stand_ins=True)
        for want in wants:
            self._finish(want)

    def _share_out_the_rest(self, wants: list[Want], progress: Progress, *, stand_ins: bool) -> None:
        """Gives one piece to each shape that has none, and then more to those that have room."""
        for want in wants:
            progress(0)
            if not want.laid:
                self._top_up(want, stand_ins=stand_ins)
        for number, want in enumerate(wants):
            progress(number / len(wants))
            while 0 < len(want.laid) < _NUMBERS[-1] and self._share(want) < 1:
                progress(number / len(wants))
                if not (self._top_up(want, stand_ins=stand_ins) or self._trade_up(want)):
                    break

    def _trade_up(self, want: Want) -> bool:
        """Swaps the pieces of a shape that is still short for one that is larger than them all, if that covers more."""
        old, laid = self.covers[want], list(want.laid)
        if self._share(want) >= _ENOUGH or want.role in ("house", "relief"):
            return False
        spare = (each.model for each in self._options(want, 0, stand_ins=False, spare_only=True) if each.number == 1)
        for model in [each for each in spare if each.area > sum(shape.geometry.area for shape in laid)][:2]:
            self.table.lift(want)
            self._start(want)
            if self.covers[want].add(model) and self.covers[want].covered > 1.1 * old.covered:
                return True
            self.table.lift(want)
            self.covers[want] = old
            for shape in laid:
                self.table.lay(want, shape)
        return False

    def _start(self, want: Want) -> None:
        while want.under and not (want.under.laid or want.under.marked):  # it comes down to what was built
            want.under = want.under.under
        want.tier = want.under.tier + 1 if want.under else 1
        cover = self.covers[want] = Cover(self.table, want, self._summits.get(want))
        cover.base = [self.covers[want.under]] if want.under in self.covers and want.under else []

    def _lay_option(self, option: Option, progress: Progress) -> None:
        cover = self.covers[option.want]
        cover.is_filling = option.number > 1 and option.number * option.model.area > 0.5 * _goal(option.want)
        for number in range(option.number):
            progress(number / option.number)
            if not (option.model.is_left and cover.add(option.model)):
                break

    def _top_up(self, want: Want, *, stand_ins: bool, may_borrow: bool = False) -> bool:
        """Adds one piece. An objective's ground may borrow one that was promised to another shape."""
        if is_single(want) and want.laid and self._share(want) >= _ENOUGH:
            return False
        options = [
            option
            for option in self._options(want, self.covers[want].covered, stand_ins=stand_ins, spare_only=not may_borrow)
            if option.number == 1 and option.worth > 0
        ]
        for option in sorted(options, key=lambda each: -each.worth)[:3]:
            if self.covers[want].add(option.model):
                self._failures[option.model] = 0
                return True
            self._failures[option.model] += 1
        return False

    def _finish(self, want: Want) -> None:
        share = self._share(want)
        if want.laid and is_sheet(want.kind) and self.covers[want].covered < _WHOLE * want.area.area:
            self.table.lift(want)
        if not want.laid:
            want.short = 1
            if want.must_stay:
                self.table.mark(want)
        elif share < _ENOUGH:
            want.short = 1 - share

    def _share(self, want: Want) -> float:
        """How nearly it is built."""
        return self.covers[want].covered / _goal(want)

    def _importance(self, want: Want) -> float:
        """Size counts, but ever less. A hill that others stand on comes before them."""
        size = float(want.area.area) / self.table.cm**2
        return want.weight * math.pow(size, 0.4) * (1.5 if want in self._summits else 1)

    def _contenders(self, wants: list[Want]) -> Iterator[Want]:
        """Of a town's thousand houses, only the few that matter most can hope for a piece."""
        by_type = defaultdict(list)
        for want in wants:
            by_type[want.kind.id].append(want)
        for alike in by_type.values():
            owned = sum(model.left for model in self._models(alike[0]))
            yield from sorted(alike, key=lambda each: -self._importance(each))[: min(int(3 * owned) + 10, 300)]

    def _models(self, want: Want) -> list[Model]:
        return [each for each in self.table.stock.alike(want.kind) if not each.piece.bends and each.left >= 1]

    def _options(self, want: Want, covered: float, *, stand_ins: bool, spare_only: bool = False) -> list[Option]:
        """What so many of each likely piece would add to a shape, judged by their sizes."""
        models = self._models(want)
        if spare_only:
            models = [m for m in models if m.left > self._promised[m] and self._failures[m] < _MOST_FAILURES]
        if want.under:  # it must fit on the piece below
            below = [shape.geometry.area for shape in (*want.under.laid, *want.under.marked)]
            largest = max(below or [model.area for model in self.table.stock.alike(want.kind)] or [0])
            models = [model for model in models if model.area < 0.8 * largest]
        likenesses, importance = self.table.stock.alike(want.kind), self._importance(want)
        least = OWN if not stand_ins else 0.6 if covered else 0  # a pond does not finish a marsh
        models = [model for model in models if likenesses[model] >= least]
        found = []
        for model in models:
            worths = _worths(want, model, covered)
            found.append([Option(want, model, n, importance * likenesses[model] * worth) for n, worth in worths])
        found.sort(key=lambda options: -max((each.worth for each in options), default=0))
        return [option for options in found[:_MOST_KINDS] for option in options]


def _goal(want: Want) -> float:
    """How much ground its pieces should cover."""
    return float(want.area.area) * (_BUILT_UP if want.role == "house" else _PACKED)


def _cost_of_seams(want: Want) -> float:
    """How much worse it is for being made of several pieces. A town is the better for it."""
    if is_single(want) or want.role == "relief":
        return 0.18
    return -0.08 if want.role == "house" else 0.07


def _worths(want: Want, model: Model, covered: float) -> Iterator[tuple[int, float]]:
    """What each number of a piece is worth to a shape, from 0 to about 1, for as long as more is better.

    Being there at all counts for much, and each further piece for less. Ground that is covered wrongly counts against.
    """
    area, frame = float(want.area.area), want.frame
    if model.area > area * _LARGEST and want.role != "house" and not want.objectives:
        return
    if is_sheet(want.kind) and model.area > 2 * area:
        return
    each = min(min(model.length, frame.length) * min(model.width, frame.width), model.area, area)
    is_town = want.role == "house" and not is_single(want)
    best, seams = 0.0, _cost_of_seams(want)
    for number in _NUMBERS:
        if number > model.left or (want.role == "house" and number > 1 and number * model.area > 1.1 * area):
            return
        most = area if number == 1 and not is_town else _goal(want)
        now = max(min(covered + number * each, most), covered)
        wrong = (number * model.area - (now - covered)) / area
        gain = math.sqrt(now / area) - math.sqrt(covered / area)
        if covered:
            worth = gain - 0.25 * wrong
        else:
            worth = gain / (1 + 0.45 * math.log1p(2 * wrong)) / (1 + seams * math.log(number))
        if worth <= best:
            return
        best = worth
        yield number, worth
