"""A matching in words, for the window and the command line alike."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from jumpline.editing.fitting.answers import Match, Matching
from jumpline.i18n import _, ngettext
from jumpline.model import measures
from jumpline.model.collection import Collection, Piece
from jumpline.model.view import View


class Row(NamedTuple):
    """One line of the report, and the shapes that it is about."""

    text: str
    matches: Sequence[Match] = ()
    is_short: bool = False


class FitReport(NamedTuple):
    verdict: str  # yes or no, in a sentence
    short: list[Row]
    notes: list[Row]
    shapes: list[Row]  # one for each, in the map's order
    pieces: list[Row]

    @property
    def sections(self) -> list[tuple[str, list[Row]]]:
        """Each heading that has rows, with them."""
        sections = [
            (_("What is short"), self.short),
            (_("Notes"), self.notes),
            (_("Pieces used"), self.pieces),
            (_("What stands for each shape"), self.shapes),
        ]
        return [(heading, rows) for heading, rows in sections if rows]


def report_on(view: View, collection: Collection, matching: Matching) -> FitReport:
    by_uid = {each.shape.uid: each for each in matching.matches}
    short = {uid for each in matching.missing for uid in each.uids}
    users: dict[str, list[Match]] = defaultdict(list)
    for match in matching.matches:
        for id, _amount in match.used:
            users[id].append(match)
    titles = Counter(view.title_of(each.shape) for each in matching.matches)
    return FitReport(
        _verdict(matching, len(short)),
        [Row(each.text, [by_uid[uid] for uid in each.uids], is_short=True) for each in matching.missing],
        [Row(each) for each in matching.notes],
        [Row(_standing_for(view, each, titles), [each], each.shape.uid in short) for each in matching.matches],
        [
            Row(_amount_used(view, collection, piece, matching.used[piece.id]), users[piece.id])
            for piece in collection.pieces
            if matching.used.get(piece.id)
        ],
    )


def _verdict(matching: Matching, short: int) -> str:
    if not matching.matches:
        return _("Yes: this map has no terrain to build.")
    if matching.can_build:
        return _("Yes, you can build this map.")
    if not short:
        return _("No: you are short of pieces.")
    text = ngettext(
        "No: you are short of pieces for {count} shape of {total}.",
        "No: you are short of pieces for {count} shapes of {total}.",
        short,
    )
    return text.format(count=short, total=len(matching.matches))


def _standing_for(view: View, match: Match, titles: Counter[str]) -> str:
    pieces = match.text or (_("No piece is needed") if match.outcome == "needless" else _("No piece"))
    title = view.title_of(match.shape)
    if titles[title] > 1 or not match.shape.name:
        title += f" · {view.board.name_of_middle(match.shape.bounds)}"
    return f"{title} → {pieces}"


def _amount_used(view: View, collection: Collection, piece: Piece, used: float) -> str:
    each = view.board.on_table(collection.metres_each(view.board)) if piece.bends else 1
    digits = 0 if piece.owned * each >= 10 else 1
    owned = measures.number(piece.owned * each, digits) + (f" {view.board.table_unit}" if piece.bends else "")
    taken = measures.number(used * each, digits)
    return _("{piece}: {used} of {owned}").format(piece=piece.title, used=taken, owned=owned)
