"""What can be chosen for a printed template. It is here, apart from Qt, so that arguments are read without it."""

from collections import Counter
from dataclasses import dataclass
from typing import Literal, NamedTuple

from jumpline.i18n import N_
from jumpline.model.board import grid_of_kind
from jumpline.model.content import Content
from jumpline.model.drop_methods import DropMethod
from jumpline.model.geometry import Point
from jumpline.model.grids import Grid, GridKind
from jumpline.model.rules import Rules
from jumpline.model.unit_sheets import base_mm

TEMPLATE_KINDS = {
    "compass": N_("Penalty compass"),
    "reach": N_("Reach on open ground"),
    "half-wheel": N_("Half-wheel"),
    "wheel": N_("Wheel, for no grid"),
    "jump": N_("Jump aids"),
}
PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4), "a3": (297.0, 420.0), "a5": (148.0, 210.0)}
SMALLEST_CELL, LARGEST_CELL = 5.0, 1000.0  # millimetres


class Marcher(NamedTuple):
    """What a template takes from the units that march."""

    mp: float
    kind: str  # as it is read
    base: Point | None  # the frontage and depth of each base in millimetres, if the author has said


@dataclass(frozen=True, kw_only=True)
class TemplateOptions:
    kind: str = "compass"
    cases: Literal["a", "b", "ab"] = "ab"
    mp: float = 8
    allowances: tuple[float, ...] = ()  # the scenario's movement points; if there are any, each has a wheel
    marchers: tuple[Marcher, ...] = ()  # the commonest first
    cell_mm: float = 30
    unit: Literal["cm", "in"] = "cm"
    grid: GridKind = "square"
    numbering: tuple[str, ...] = ()  # clockwise from the top; see `labels`
    paper: str = "a4"
    grey: bool = False
    true_scale: bool = True  # `reach` and `half-wheel` can instead be fitted to one page
    scale: float = 100
    rules: Rules = Rules()
    drops: tuple[DropMethod | None, ...] = (None,)  # that the jump aids are for; None is the published jump
    whole: bool = False  # no piece is split, for a cutting machine
    one_sheet: bool = False  # whole, and on one sheet as large as it must be

    @property
    def directions(self) -> int:
        """How many ways the template numbers. The wheel is for no grid, and always has eight."""
        return 8 if self.kind == "wheel" else len(self.cells().headings)

    def kinds_with(self, mp: float) -> list[str]:
        """The kinds of unit that have so many movement points."""
        return list(dict.fromkeys(each.kind for each in self.marchers if each.mp == mp))

    def base_with(self, mp: float) -> Point:
        """The commonest base of the units that have so many movement points. With none, it is a cell's square."""
        bases = (each.base for each in self.marchers if each.mp == mp and each.base)
        return next(bases, (self.cell_mm, self.cell_mm))

    def cells(self, across: int = 5) -> Grid:
        """A patch of the chosen grid, in millimetres, about so many cells each way."""
        return grid_of_kind(self.grid, self.cell_mm, across * self.cell_mm, across * self.cell_mm)

    @property
    def labels(self) -> tuple[str, ...]:
        """What each direction is numbered, clockwise from the top."""
        return self.numbering or tuple("12345678"[: self.directions])


def templates_for(scenario: Content) -> dict[str, str]:
    """Those of `TEMPLATE_KINDS` that serve the rules which a scenario uses."""
    return {
        kind: title
        for kind, title in TEMPLATE_KINDS.items()
        if (scenario.uses_jumps if kind == "jump" else scenario.uses_marches)
    }


def options_for(scenario: Content) -> TemplateOptions:
    """The options that suit a scenario's board, rules and units."""
    board = scenario.board
    drops = dict.fromkeys(unit.drop for unit in scenario.units if unit.jumps) or [None]
    return TemplateOptions(
        cell_mm=board.table_mm(board.cell),
        allowances=tuple(sorted({unit.mp for unit in scenario.units if unit.mp})),
        marchers=_marchers(scenario),
        grid=board.grid,
        unit=board.table_unit,
        scale=board.scale,
        rules=scenario.rules,
        drops=tuple(scenario.methods[drop] if drop else None for drop in drops),
    )


def _marchers(scenario: Content) -> tuple[Marcher, ...]:
    """Both sides use a template, so it says nothing of secret units."""
    found = Counter(
        Marcher(unit.mp, unit.kind_title, base_mm(scenario, unit))
        for unit in scenario.units
        if unit.mp and not unit.secret
    )
    return tuple(each for each, _count in found.most_common())


def paper_size(paper: str) -> tuple[float, float]:
    """A paper's upright size in millimetres. A printer's may have no name, and is then given as `210x280`."""
    width, _x, height = paper.partition("x")
    return PAPERS.get(paper) or (float(width), float(height))
