"""The question about a march."""

from typing import NamedTuple

from jumpline.model.entities import Unit
from jumpline.model.view import Played
from jumpline.questions import answers
from jumpline.questions.answers import Answer
from jumpline.questions.asker import Asker
from jumpline.rules.march.moves import March


class ReachResult(NamedTuple):
    data: Answer
    march: March


def ask_reach(view: Played, _asker: Asker, unit: str) -> ReachResult:
    """Find the cells that a unit can reach this turn."""
    march = March.of(view, view.require(Unit, unit))
    return ReachResult(answers.describe_reach(march), march)
