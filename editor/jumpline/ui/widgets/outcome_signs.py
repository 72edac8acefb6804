"""The sign of each outcome of a landing, for lists and charts."""

from functools import cache

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage

from jumpline.drawing.jumping import outcome_signs
from jumpline.rules.jump.dice import Outcome
from jumpline.sheets.pictures import render_marks


@cache
def sign(outcome: Outcome) -> QImage:
    """An outcome's sign, as a small picture."""
    image = render_marks(
        [outcome_signs(outcome, np.array([(7.0, 7.0)]), 5.2, 0.7)], QRectF(0, 0, 14, 14), 28, "#00000000"
    )
    image.setDevicePixelRatio(2)
    return image
