"""What a side or the public is told of a game that is over: the umpire's winner, score and losses, but no secret."""

from dataclasses import replace

from jumpline.editing import game_state
from jumpline.model.game import Game, GameResult, SecretPoints
from jumpline.model.played import played
from jumpline.model.view import Played, View
from jumpline.rules.play.result import result_of, scores, tracked_losses


def with_known_result(view: View, truth: Played) -> View:
    """Make a view of a finished game give the true result. Of a secret objective it tells only the points."""
    seen = {side.id: points for side, points in scores(view)}
    unseen = (SecretPoints(side=side.id, points=round(points - seen[side.id], 6)) for side, points in scores(truth))
    secret_points = tuple(each for each in unseen if each.points)
    return game_state.with_game(view, secret_points=secret_points, result=_known_result(view, truth))


def _known_result(view: View, truth: Played) -> GameResult | None:
    """Keep the losses of the units in view. Any that were tracked out of his sight are stated for the viewer."""
    result, true_losses = result_of(truth), tracked_losses(truth)
    stated = {each.unit: each for each in result.losses}
    known = []
    for id, tracked in tracked_losses(played(view)).items():
        if id in stated:
            known.append(stated[id])
        elif tracked != true_losses.get(id, tracked):
            known.append(true_losses[id])
    if (truth.game or Game()).result is None and not known:
        return None
    return replace(result, losses=tuple(known))
