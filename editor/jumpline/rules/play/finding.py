"""Which hidden figures a side's men see from where they stand."""

import math
from collections import Counter
from collections.abc import Sequence

import numpy as np

from jumpline.i18n import _
from jumpline.model.geometry import EPSILON, Point
from jumpline.model.knowledge import is_lying_hidden
from jumpline.model.view import Played
from jumpline.rules.play.table import Figure, on_the_table
from jumpline.rules.sight.lines import Block, blocks_from


def hidden_figures_seen_from(now: Played, side: str, eye: Point, within: float | None = None) -> list[Figure]:
    """List the figures of other sides' hidden units that are seen from a place. `now` is the umpire's view.

    `within` shortens the house rules' range, for smoke or a darkness that lasts only some turns.
    """
    hidden = [each for each in on_the_table(now) if each.unit.side != side and is_lying_hidden(now, each.unit)]
    hidden = [each for each in hidden if within is None or math.dist(eye, each.at) <= within + EPSILON]
    blocks = blocks_from(now, eye, np.array([each.at for each in hidden], float).reshape(-1, 2))
    return [each for each, block in zip(hidden, blocks.tolist(), strict=True) if block == Block.NOTHING]


def what_was_seen(new: Sequence[Figure], *, any_known: bool) -> str:
    """Name the figures that have just been found, or say that there are none."""
    if not new:
        return _("Nobody new is seen from there.") if any_known else _("No hidden enemy is seen from there.")
    units, counts = {each.unit.uid: each.unit for each in new}, Counter(each.unit.uid for each in new)
    names = (unit.title if unit.is_stand else f"{unit.title} ({counts[uid]})" for uid, unit in units.items())
    return _("Seen from there: {units}.").format(units=", ".join(names))
