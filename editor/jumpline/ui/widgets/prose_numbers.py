"""The numbers of a list in the editor. Each is text at the start of an indented line, so only the author changes it."""

import re

from PySide6.QtGui import QTextBlock, QTextCursor

from jumpline.model.prose import NUMBER
from jumpline.ui.widgets.prose_document import is_item, item_format, letter_format, typed_marker


def number_of(block: QTextBlock) -> str:
    """The number that begins an item, such as "6." or "2-4)", or "" if it has none."""
    marker = typed_marker(block.text()) if is_item(block.blockFormat()) else ""
    return marker if NUMBER.fullmatch(marker) else ""


def set_number(block: QTextBlock, number: str) -> None:
    """Put a number, or none, in place of an item's own."""
    cursor = QTextCursor(block)
    if old := number_of(block):
        cursor.setPosition(block.position() + min(len(old) + 1, len(block.text())), QTextCursor.MoveMode.KeepAnchor)
    cursor.insertText(number and f"{number} ", letter_format())


def set_depth(block: QTextBlock, depth: int) -> None:
    QTextCursor(block).mergeBlockFormat(item_format(depth))


def number_above(block: QTextBlock, depth: int) -> str:
    """The number of the item that comes before a block in its list at that depth, if any."""
    earlier = block.previous()
    while earlier.isValid() and (earlier.textList() or earlier.blockFormat().indent() > depth):
        earlier = earlier.previous()
    return number_of(earlier) if earlier.isValid() and earlier.blockFormat().indent() == depth else ""


def next_number(last: str, before_it: str = "") -> str:
    """The number to offer after `last`. A list that counts down goes on down."""
    if not last:
        return "1."
    digits = re.findall(r"\d+", last)[-1]
    is_falling = before_it[:-1].isdecimal() and int(before_it[:-1]) > int(digits) > 0
    number = str(int(digits) + (-1 if is_falling else 1))
    return (number.zfill(len(digits)) if digits.startswith("0") else number) + (")" if last.endswith(")") else ".")
