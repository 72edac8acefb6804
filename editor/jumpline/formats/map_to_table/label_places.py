"""Keeping an imported map's labels on the board, and off each other."""

from dataclasses import replace

import numpy as np

from jumpline.formats.maps.map_data import Skipped
from jumpline.model.board import Board
from jumpline.model.entities import Label
from jumpline.model.sizes import Sizes

_DOTS_A_LETTER = {"small": 6.5, "medium": 8.5, "large": 12}
_CAPITALS = 1.3  # how much wider a title is
# Moves, the shortest first: sideways in halves of a label's width, and up or down in heights of its type.
_MOVES = np.array(
    sorted(
        ((across, down) for across in (0, -0.5, 0.5, -1, 1) for down in (0, -0.7, 0.7, -1.4, 1.4, -2.1, 2.1)),
        key=lambda move: 3 * abs(move[0]) + abs(move[1]),
    )
)


def spread_labels(labels: list[Label], board: Board, skipped: Skipped) -> list[Label]:
    """The labels, each moved as little as puts it wholly on the board and clear of the others.

    The largest choose first. One that finds no room near its place is left out, and named in `skipped`.
    """
    sizes = Sizes.of(board)
    centres, halves = np.empty((0, 2)), np.empty((0, 2))
    placed: dict[int, Label] = {}
    for label in sorted(labels, key=lambda each: -each.height(sizes)):
        letter = _DOTS_A_LETTER[label.size] * (_CAPITALS if label.style == "title" else 1)
        across = min((len(label.text) * letter / 2 + 6) * sizes.dot, board.width / 2)
        height, margin = label.height(sizes), np.array([across, 14 * sizes.dot])
        half = np.array([across, 0.65 * height])
        spots = (label.at + _MOVES * (across, height)).clip(margin, (board.width, board.height) - margin).round(2)
        is_free = (np.abs(spots[:, None] - centres) >= halves + half).any(2).all(1)
        if is_free.any():
            x, y = spots[is_free.argmax()].tolist()
            placed[label.uid] = replace(label, at=(x, y))
            centres, halves = np.vstack([centres, (x, y)]), np.vstack([halves, half])
        else:
            skipped["no_room", label.text] += 1
    return [placed[each.uid] for each in labels if each.uid in placed]
