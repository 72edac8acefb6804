"""The question of how a game ended."""

from dataclasses import asdict
from typing import NamedTuple

from jumpline.i18n import _
from jumpline.model.game import Loss
from jumpline.model.view import Played
from jumpline.problems import InputError, Problem
from jumpline.questions.answers import Answer
from jumpline.questions.asker import Asker
from jumpline.rules.play.conditions import is_over
from jumpline.rules.play.result import faults_in_losses, losses, result_of, scores


class ResultAnswer(NamedTuple):
    data: Answer
    losses: dict[str, Loss]  # of every unit, even if it has none


def ask_result(view: Played, asker: Asker) -> ResultAnswer:
    """Give the winner, the score and the losses. Of a game that is not over, give them as they stand."""
    result = result_of(view)
    if faults := [Problem(message) for _unit, message in faults_in_losses(view, result.losses)]:
        raise InputError(*faults)
    if not is_over(view):
        asker.warn(_("The game is not over.") if view.game else _("No game has been started."))
    lost = losses(view)
    data = {
        "over": is_over(view),
        "winner": result.winner,
        "note": result.note,
        "score": {side.id: points for side, points in scores(view)},
        "losses": [asdict(each) for each in lost.values() if each.total],
    }
    return ResultAnswer(data, lost)
