"""What each kind of drop prints: its aids, its procedure, and its rules in a pack."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from jumpline.model.board import Board
from jumpline.model.entities import Unit
from jumpline.model.print_options import TemplateOptions
from jumpline.rules.jump.method import Method
from jumpline.rules.jump.methods import make_method
from jumpline.rules.jump.published import PublishedJump
from jumpline.rules.jump.scatter.method import Scatter
from jumpline.sheets import jump_aids, scatter_aids
from jumpline.sheets.blocks import Block
from jumpline.sheets.pages import Page
from jumpline.sheets.tiling import Art


class DropAids(NamedTuple):
    """How one kind of method is printed. Each function is given a method of that kind."""

    arts: Callable[[Any, TemplateOptions], list[Art]]  # to cut out, at true scale
    procedure: Callable[[Any, TemplateOptions, int], list[Page]]  # after so many pages
    pack_rules: Callable[[Any, Sequence[Unit]], Iterable[Block]]  # for the squads that use it


AIDS: dict[type[Method], DropAids] = {
    PublishedJump: DropAids(jump_aids.draw_aids, jump_aids.procedure_pages, jump_aids.pack_rules),
    Scatter: DropAids(scatter_aids.draw_aids, scatter_aids.procedure_pages, scatter_aids.pack_rules),
}


def _chosen_method(options: TemplateOptions) -> Method:
    cell = options.cell_mm * options.scale / 1000
    board = Board(width=1, height=1, scale=options.scale, cell=cell, grid=options.grid, table_unit=options.unit)
    return make_method(options.method, board, options.rules, 0)


def aid_arts(options: TemplateOptions) -> list[Art]:
    """The discs, dials and rulers of the chosen method."""
    method = _chosen_method(options)
    return AIDS[type(method)].arts(method, options)


def procedure_pages(options: TemplateOptions, pages_before: int) -> list[Page]:
    """The chosen method, step by step, numbered on from the pages before it."""
    method = _chosen_method(options)
    return AIDS[type(method)].procedure(method, options, pages_before)


def pack_rules(method: Method, squads: Sequence[Unit]) -> Iterable[Block]:
    """What a scenario's pack says of how a method is played."""
    return AIDS[type(method)].pack_rules(method, squads)
