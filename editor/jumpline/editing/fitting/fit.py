"""Matches a map's shapes to a collection's pieces, and redraws it with them."""

from collections import Counter
from dataclasses import replace

from jumpline.editing.fitting.answers import Fitted, Match, Matching, Shortage
from jumpline.model.collection import Collection
from jumpline.model.content import Content
from jumpline.model.scenario import Scenario
from jumpline.progress import Progress, unwatched


def match_pieces(view: Content, collection: Collection, progress: Progress = unwatched) -> Matching:
    """Finds which pieces stand for each shape, and what is short."""
    board, matches, missing, taken = view.board, [], [], Counter[str]()
    for number, shape in enumerate(view.terrain):
        progress(number / len(view.terrain))
        pieces = (each for each in collection.pieces if each.type == shape.type and not each.bends)
        if piece := next((each for each in pieces if taken[each.id] < each.count), None):
            taken[piece.id] += 1
            laid = collection.lay(piece, board, shape.geometry.centroid.coords[0])
            matches.append(Match(shape=shape, outcome="built", laid=(laid,), used=((piece.id, 1),), text=piece.title))
        else:
            matches.append(Match(shape=shape, outcome="marked", laid=(shape,)))
            missing.append(Shortage(type=shape.type, count=1, uids=(shape.uid,), text=view.title_of(shape)))
    terrain = tuple(shape for match in matches for shape in match.laid)
    used = collection.used_by(terrain, board)
    return Matching(matches=tuple(matches), missing=tuple(missing), used=used, terrain=terrain)


def fit_terrain(scenario: Scenario, collection: Collection, progress: Progress = unwatched) -> Fitted:
    """Makes a copy of a scenario whose terrain is the collection's pieces. All else is kept."""
    matching = match_pieces(scenario, collection, progress)
    return Fitted(replace(scenario, terrain=matching.terrain), matching, matching.used, matching.missing)
