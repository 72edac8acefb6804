"""What a line risks by being laid a little off, as one that threads a bridge does.

The line is moved two marks of the tape in each of eight directions, keeping its heading. Each is first judged with
captors at their posts, which is quick. Only those that then look costly are simulated. The squad jumps alone.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from jumpline.i18n import _
from jumpline.model import measures
from jumpline.model.board import Board
from jumpline.model.content import Content
from jumpline.model.entities import JumpLine, Unit
from jumpline.model.geometry import ahead
from jumpline.model.strength import men_or_stands
from jumpline.planning.caution import men_lost
from jumpline.rules.jump.lattice import JUMPS
from jumpline.rules.jump.methods import method_of
from jumpline.rules.jump.odds import jump_odds

_MARKS = 2  # of the tape: 2 cm, or an inch
_WORTH_TELLING = 0.5  # men
_EFFORT = 10 * JUMPS  # ample for a figure with one decimal


def slip_loss(scenario: Content, squad: Unit, line: JumpLine) -> float:
    """How many more men are lost if the line is laid off in the worst direction. It is 0 if under half a man."""

    def lost(laid: JumpLine, jumps: int) -> float:
        return men_lost(jump_odds(scenario, squad, laid, jumps=jumps, count=False, effort=_EFFORT).expected)

    moved = np.array([ahead(line.start, way, _slip(scenario.board)) for way in range(0, 360, 45)])
    starts = method_of(scenario, squad).nearest_starts(moved).tolist()
    mislaid = dict.fromkeys(replace(line, start=(x, y)) for x, y in starts)
    roughly = lost(line, 0)
    costly = [each for each in mislaid if lost(each, 0) - roughly >= _WORTH_TELLING / 2]
    more = max(lost(each, JUMPS) for each in costly) - lost(line, JUMPS) if costly else 0.0
    return more if more >= _WORTH_TELLING else 0.0


def slip_text(board: Board, squads: Sequence[Unit], slips: Sequence[float]) -> str:
    """A sentence of warning, given each squad's `slip_loss`. It is empty if none has any."""
    risky = sorted(((more, squads[n].title) for n, more in enumerate(slips) if more), reverse=True)
    if not risky:
        return ""
    if all(squad.cargo for squad in squads):
        text = _("Measure with care: laid {length} off, it could lose more loads ({counts}).")
    else:
        text = men_or_stands(
            squads,
            _("Measure with care: laid {length} off, it could lose more men ({counts})."),
            _("Measure with care: laid {length} off, it could lose more stands ({counts})."),
        )
    each = _("another {count} of “{unit}”") if len(squads) > 1 else _("another {count}")
    counts = ", ".join(each.format(count=measures.fixed(more, 1), unit=title) for more, title in risky)
    return text.format(length=measures.length(board, _slip(board)), counts=counts)


def short_slip_text(board: Board, more: float) -> str:
    """The same warning where there is little room."""
    text = _("{length} off loses up to {count} more")
    return text.format(length=measures.length(board, _slip(board)), count=measures.fixed(more, 1))


def _slip(board: Board) -> float:
    return _MARKS * measures.tape_step(board)
