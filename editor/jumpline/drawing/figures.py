"""Each figure's number and wounds, for players who keep track of the table."""

from collections.abc import Iterable

import numpy as np

from jumpline.drawing.jumping import outcome_signs
from jumpline.drawing.marks import Mark, Text
from jumpline.rules.jump.dice import Outcome
from jumpline.rules.play.table import Figure


def figure_marks(figures: Iterable[Figure], dot: float) -> list[Mark]:
    """Write each man's number above him, with a cross below him for each wound. A stand has no number."""
    marks = list[Mark]()
    for figure in figures:
        x, y = figure.at
        if not figure.unit.is_stand:
            marks.append(Text(str(figure.man), (x + 5 * dot, y - 8 * dot), 11 * dot, "bold", align=0, halo=True))
        if figure.wounds:
            places = np.array([(x + (7 + 9 * n) * dot, y + 6 * dot) for n in range(figure.wounds)])
            marks.append(outcome_signs(Outcome.WOUNDED, places, 4.5 * dot, dot))
    return marks
