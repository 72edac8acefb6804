"""How figures are written in the set-up plan's lists."""

import re
from collections.abc import Callable, Sequence
from itertools import groupby

from jumpline.model.prose import Spans
from jumpline.sheets.blocks import spans

_AFTER_WORD = re.compile(r"(?<=[^\W\d]) (?=\d)")
_BEFORE_WORD = re.compile(r"(\b\d+) (?=[^\W\d])")


def unbroken(text: str) -> str:
    """Ties each figure to the words beside it, so that no line ends within "level 1" or "6 pieces"."""
    return _BEFORE_WORD.sub("\\1\u00a0", _AFTER_WORD.sub("\u00a0", text))


def list_cell(text: str) -> Spans:
    """A cell of a list, with its figures tied to their words."""
    return spans(unbroken(text))


def in_ranges(numbers: Sequence[int], span: Callable[[int, int], str] = "{}–{}".format) -> str:
    """Rising numbers, such as "1–4, 7". `span` words a run from its first and last."""
    runs = ([number for _n, number in run] for _gap, run in groupby(enumerate(numbers), lambda each: each[1] - each[0]))
    return ", ".join(span(run[0], run[-1]) if len(run) > 1 else str(run[0]) for run in runs)
