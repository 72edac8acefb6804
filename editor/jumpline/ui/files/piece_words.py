"""A piece's size, and how much of it is left, in the unit of the table on screen."""

from jumpline.i18n import _, cut_short, ngettext
from jumpline.model.board import MM_IN, Board
from jumpline.model.collection import Collection, Piece
from jumpline.model.measures import number, piece_figure
from jumpline.model.view import View

_MOST_LETTERS = 240  # of a list of what is short


def _figure(collection: Collection, amount: float, board: Board, digits: int) -> str:
    amount *= MM_IN[collection.measured_in] / MM_IN[board.table_unit]
    return number(amount, digits if amount >= 1 else digits + 1)


def size_text(collection: Collection, piece: Piece, board: Board) -> str:
    along, across = (piece_figure(board, side * collection.metres_each(board)) for side in piece.sides)
    if piece.bends:
        return _("{width} {unit} wide").format(width=across, unit=board.table_unit)
    return f"{along} × {across} {board.table_unit}"


def _amount(collection: Collection, piece: Piece, amount: float, board: Board) -> str:
    return f"{_figure(collection, amount, board, 0)} {board.table_unit}" if piece.bends else number(amount)


def owned_text(collection: Collection, piece: Piece, board: Board) -> str:
    """How many there are, or what length."""
    if piece.bends and piece.count > 1:
        return f"{number(piece.count)} × {_amount(collection, piece, piece.length or 0, board)}"
    return _amount(collection, piece, piece.owned, board)


def left_text(collection: Collection, piece: Piece, left: float, board: Board) -> str:
    """How many of a piece are left, or what length, or by how much the map uses more than there is."""
    owned = _amount(collection, piece, piece.owned, board)
    if left < 0:
        short = _amount(collection, piece, -left, board)
        text = ngettext("{short} short: you own {owned}", "{short} short: you own {owned}", 2 if piece.bends else -left)
        return text.format(short=short, owned=owned)
    text = ngettext("{left} of {owned} left", "{left} of {owned} left", 2 if piece.bends else left)
    return text.format(left=_figure(collection, left, board, 0) if piece.bends else number(left), owned=owned)


def shortage_text(collection: Collection, piece: Piece, short: float, board: Board) -> str:
    message = _("“{piece}”: this map now needs {short} more than you own.")
    return message.format(piece=collection.title_of(piece), short=_amount(collection, piece, short, board))


def shortages_text(collection: Collection, view: View) -> str:
    """Names the pieces of which a map uses more than there are. It is empty if there are none."""
    left = collection.left_after(view.terrain, view.board)
    short = "; ".join(
        f"{collection.title_of(piece)} ({left_text(collection, piece, left[piece.id], view.board)})"
        for piece in collection.pieces
        if left[piece.id] < 0
    )
    return short and _("This map uses more terrain than you own: {pieces}.").format(
        pieces=cut_short(short, _MOST_LETTERS)
    )
