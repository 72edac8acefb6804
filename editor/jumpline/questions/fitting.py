"""The question whether a map can be built from a collection, and how it plays once it is."""

from collections.abc import Mapping
from typing import NamedTuple

from jumpline.editing.fitting.answers import Match, Matching, Shortage
from jumpline.editing.fitting.fit import fit_terrain
from jumpline.i18n import _
from jumpline.model.collection import Collection
from jumpline.model.view import View
from jumpline.planning.map_change_words import changes_in_words
from jumpline.planning.map_changes import Change, MapChanges, compare_maps
from jumpline.progress import Progress, unwatched
from jumpline.questions.answers import Answer
from jumpline.questions.asker import Asker
from jumpline.questions.fit_report import FitReport, report_on
from jumpline.session.session import Session


class FittedCopy(NamedTuple):
    """A design as its viewer knows it, and a copy of it that is built from a collection."""

    original: View
    collection: Collection
    session: Session  # on the copy
    matching: Matching
    report: FitReport


class FitResult(NamedTuple):
    data: Answer
    copy: FittedCopy
    sentences: list[tuple[str, list[str]]]  # under their headings


def fit_a_copy(design: Session, collection: Collection, progress: Progress = unwatched) -> FittedCopy:
    """Fit a session that `Session.design_copy` has given."""
    fitted = fit_terrain(design.scenario, collection, progress)
    report = report_on(design.view, collection, fitted.matching)
    return FittedCopy(design.view, collection, design.copy_holding(fitted.scenario), fitted.matching, report)


def ask_fit(session: Session, asker: Asker, collection: Collection) -> FitResult:
    """Find which pieces build a map and what is short, redraw a copy with them, and compare the two."""
    if session.view.game:
        asker.warn(game_left_out())
    copy = fit_a_copy(session.design_copy(), collection)
    view, matching = copy.original, copy.matching
    changes = compare_maps(view, copy.session.view)
    sentences = changes_in_words(view, changes)
    numbers = {shape.uid: number for number, shape in enumerate(view.terrain, 1)}
    data = {
        "can_build": matching.can_build,
        "measured_in": collection.measured_in,
        "used": matching.used,
        "missing": [_describe_shortage(each, numbers) for each in matching.missing],
        "shapes": [_describe_match(each, numbers) for each in matching.matches],
        "notes": list(matching.notes),
        "changes": {**_describe_changes(changes), "sentences": [row for _heading, rows in sentences for row in rows]},
    }
    return FitResult(data, copy, sentences)


def game_left_out() -> str:
    return _("The copy has no game, since this one was played on other ground.")


def _describe_shortage(short: Shortage, numbers: Mapping[int, int]) -> Answer:
    return {
        "type": short.type,
        "piece": short.piece,
        "count": short.count,
        "size": short.size and list(short.size),
        "length": short.length,
        "width": short.width,
        "shapes": [numbers[uid] for uid in short.uids],
    }


def _describe_match(match: Match, numbers: Mapping[int, int]) -> Answer:
    shape = match.shape
    return {
        "shape": numbers[shape.uid],
        "name": shape.name,
        "type": shape.type,
        "outcome": match.outcome,
        "pieces": dict(match.used),
    }


def _describe_changes(changes: MapChanges) -> Answer:
    return {
        "lines_opened": round(changes.opened, 4),
        "lines_closed": round(changes.closed, 4),
        "sight": list(map(_describe_change, changes.sight)),
        "cover": list(map(_describe_change, changes.cover)),
        "marches": list(map(_describe_change, changes.marches)),
        "jump": list(map(_describe_change, changes.jump)),
    }


def _describe_change(change: Change) -> Answer:
    subject, before, after = change
    return {**subject._asdict(), "before": before and round(before, 4), "after": after and round(after, 4)}
