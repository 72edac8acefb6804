"""The author's comments, which the editor keeps and no reader is shown."""

import re
from collections.abc import Callable

OPENS, CLOSES = "<!--", "-->"
# A mask has noncharacters, which no text holds, inside punctuation, next to which emphasis may begin and end.
_MASK_START, MASK_END = "⁅\ufdd0", "\ufdd1⁆"
_COMMENT = re.compile(r"(?s)<!--.*?-->")
_MASK = f"{_MASK_START}((?:[0-9a-f]{{2}})+){MASK_END}"


def _replace_comments(text: str, replacement: Callable[[str], str]) -> str:
    head, last, tail = text.rpartition(CLOSES)  # so that no search runs on to the end in vain
    return _COMMENT.sub(lambda found: replacement(found[0]), head + last) + tail


def mask_comments(text: str) -> str:
    """Turn each comment into one word that means nothing in Markdown."""
    return _replace_comments(text, lambda comment: _MASK_START + comment.encode(errors="replace").hex() + MASK_END)


def unmask_comments(text: str) -> str:
    """Undo `mask_comments`."""
    return re.sub(_MASK, lambda found: bytes.fromhex(found[1]).decode(errors="replace"), text)


def without_comments(text: str) -> str:
    """The text less its comments, and less the lines that held nothing else."""
    if OPENS not in text:
        return text
    lines = (re.subn(rf" {_MASK}(?![^\s.,;<])|{_MASK}", "", line) for line in mask_comments(text).split("\n"))
    return "\n".join(line for line, count in lines if line.strip() or not count).strip()
