"""The author's comments, which the editor keeps and no reader is shown."""

import re

OPENS, AUTOCORRECTED = "<!--", "<!—"
OPENING = re.compile(r"<!--|<!-?[—–]")  # a word processor makes a dash of two hyphens
# One that is never closed runs to the end, since a slip must not give a secret away. A group holds its closing mark.
COMMENT = re.compile(r"(?s)<!--.*?(?:(-->)|\Z)|<!-?[—–].*?(?:(-->|[—–]>)|\Z)")
_NEW_BLOCK = re.compile(r"\n[ >]*(\n|\||[-+*#]+ |\d[-–—+\d]*[.)] )")
# A mask has noncharacters, which no text holds, inside punctuation, next to which emphasis may begin and end.
_MASK_START, MASK_END = "⁅\ufdd0", "\ufdd1⁆"
_MASK = f"{_MASK_START}((?:[0-9a-f]{{2}})+){MASK_END}"


def _mask(comment: str) -> str:
    return _MASK_START + comment.encode(errors="replace").hex() + MASK_END


def _unmask(found: re.Match[str]) -> str:
    return bytes.fromhex(found[1]).decode(errors="replace")


def mask_comments(text: str) -> str:
    """Turn each comment that is closed into one word that means nothing in Markdown."""
    return COMMENT.sub(lambda found: _mask(found[0]) if found.lastindex else found[0], text)


def unmask_blocks(text: str) -> str:
    """Unmask the comments that were put round whole blocks, so that the editor shows those as they were."""

    def opened(found: re.Match[str]) -> str:
        comment = _unmask(found)
        if not _NEW_BLOCK.search(comment):
            return found[0]
        return re.sub(r"(?<=\|)\s*(?=-->\Z)", "\n\n", comment)  # or the mark would be a row of the table

    return re.sub(_MASK, opened, text)


def has_unclosed_comment(text: str) -> bool:
    """Whether a comment runs on to the end of the text, or into the next comment."""
    return any(not each.lastindex or OPENING.search(each[0], 1) for each in COMMENT.finditer(text))


def has_autocorrected_comment(text: str) -> bool:
    return any(not each[0].startswith(OPENS) for each in COMMENT.finditer(text))


def unmask_comments(text: str) -> str:
    """Undo `mask_comments`."""
    return re.sub(_MASK, _unmask, text)


def without_comments(text: str) -> str:
    """The text less its comments, and less the lines that held nothing else."""
    if not OPENING.search(text):
        return text
    masked = COMMENT.sub(lambda found: _mask(found[0]), text)
    lines = (re.subn(rf" {_MASK}(?![^\s.,;<])|{_MASK}", "", line) for line in masked.split("\n"))
    return "\n".join(line for line, count in lines if line.strip() or not count).strip()
