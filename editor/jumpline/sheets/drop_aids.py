"""What each kind of drop prints: its aids, and its rules in a pack."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from jumpline.model.board import Board
from jumpline.model.drop_methods import DropMethod
from jumpline.model.entities import Unit
from jumpline.model.print_options import TemplateOptions
from jumpline.rules.jump.method import Method
from jumpline.rules.jump.methods import make_method
from jumpline.rules.jump.published import PublishedJump
from jumpline.rules.jump.scatter.method import Scatter
from jumpline.sheets import jump_aids, scatter_aids
from jumpline.sheets.blocks import Block
from jumpline.sheets.tiling import Art


class DropAids(NamedTuple):
    """How one kind of method is printed. Each function is given a method of that kind."""

    arts: Callable[[Any, TemplateOptions], list[Art]]  # to cut out, at true scale
    pack_rules: Callable[[Any, Sequence[Unit]], Iterable[Block]]  # for the squads that use it


AIDS: dict[type[Method], DropAids] = {
    PublishedJump: DropAids(jump_aids.draw_aids, jump_aids.pack_rules),
    Scatter: DropAids(scatter_aids.draw_aids, scatter_aids.pack_rules),
}


def _make_method(drop: DropMethod | None, options: TemplateOptions) -> Method:
    cell = options.cell_mm * options.scale / 1000
    board = Board(width=1, height=1, scale=options.scale, cell=cell, grid=options.grid, table_unit=options.unit)
    return make_method(drop, board, options.rules, 0)


def aid_arts(options: TemplateOptions) -> list[Art]:
    """The disc, dial, ruler and card of each chosen method."""
    methods = [_make_method(drop, options) for drop in options.drops]
    return [art for method in methods for art in AIDS[type(method)].arts(method, options)]


def pack_rules(method: Method, squads: Sequence[Unit]) -> Iterable[Block]:
    """What a scenario's pack says of how a method is played."""
    return AIDS[type(method)].pack_rules(method, squads)
