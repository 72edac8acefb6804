"""Shares the pieces out among the shapes, as an integer program that HiGHS solves.

Each shape has some options: so many of one kind of piece, with a worth. At most one is taken for each shape, no more
pieces are used than are left, and the whole is worth as much as it can be. The search is limited by its nodes, and not
by the clock, so the answer is the same on any machine.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from jumpline.editing.fitting.stock import Model
from jumpline.editing.fitting.wants import Want
from jumpline.progress import Cancelled, Progress

_SETTINGS: dict[str, float | str] = {
    "output_flag": False,
    "threads": 1,
    "mip_rel_gap": 0.005,
    "mip_max_nodes": 50,
    "presolve": "off",
}


class Option(NamedTuple):
    want: Want
    model: Model
    number: int
    worth: float


def allot(options: Sequence[Option], progress: Progress) -> dict[Want, Option]:
    """The best options that can all be had together."""
    options = [each for each in options if each.worth > 0 and each.number <= each.model.left]
    if not options:
        return {}
    import highspy

    solver = highspy.Highs()  # type: ignore[no-untyped-call]
    for name, value in _SETTINGS.items():
        solver.setOptionValue(name, value)
    solver.passModel(_program(options))
    stops: list[Cancelled] = []

    def ask(event: Any) -> None:
        try:
            progress(0.5)
        except Cancelled as stop:  # it cannot be raised through the solver
            stops.append(stop)
            event.interrupt()

    solver.cbMipInterrupt.subscribe(ask)
    solver.run()
    if stops:
        raise stops[0]
    solution = solver.getSolution()
    taken = np.flatnonzero(np.array(solution.col_value) > 0.5) if solution.value_valid else ()
    return {options[each].want: options[each] for each in taken}


def _program(options: Sequence[Option]) -> Any:
    import highspy

    limits: dict[Want | Model, float] = {each.want: 1 for each in options}
    limits |= {each.model: each.model.left for each in options}
    rows, count = {each: row for row, each in enumerate(limits)}, len(options)
    program = highspy.HighsLp()
    program.num_col_, program.num_row_ = count, len(rows)
    program.col_cost_ = -np.array([each.worth for each in options])
    program.col_lower_, program.col_upper_ = np.zeros(count), np.ones(count)
    program.row_lower_, program.row_upper_ = np.zeros(len(rows)), np.array(list(limits.values()), float)
    program.integrality_ = [highspy.HighsVarType.kInteger] * count
    program.a_matrix_.start_ = np.arange(count + 1) * 2
    program.a_matrix_.index_ = np.array([(rows[each.want], rows[each.model]) for each in options]).ravel()
    program.a_matrix_.value_ = np.array([(1, each.number) for each in options], float).ravel()
    return program
