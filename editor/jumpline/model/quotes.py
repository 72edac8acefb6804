"""Curling straight quotation marks and apostrophes for print. A mark that means inches or feet stays as it is."""

import re

_MARK = re.compile("[\"'“”‘]")
_BEFORE_AN_OPENING = "([{¿¡«—–-/:“‘"
_ELISION = re.compile(r"(?:\d\ds?|tis|twas|em|til|n)\b", re.IGNORECASE)  # '44, 'em
_CURLS = {'"': ("“", "”"), "'": ("‘", "’")}
_SURE_CLOSING = {'"': re.compile(r'(?<=[^\s\d(\[¿¡])"(?!\w)'), "'": re.compile(r"(?<=[^\s\d])'(?!\w)")}
_ANY_OPENING = {mark: re.compile(rf"[\s(\[¿¡]{mark}\S") for mark in _CURLS}
_LONGEST = 1000  # letters that are looked through for the end of a quotation


def curled(text: str) -> str:
    """Return one paragraph with curly marks. Its length does not change."""
    if '"' not in text and "'" not in text:
        return text
    letters, is_open = list(text), dict.fromkeys(_CURLS, False)
    for found in _MARK.finditer(text):
        at, mark = found.start(), found[0]
        if mark not in _CURLS:
            is_open["'" if mark == "‘" else '"'] = mark != "”"
            continue
        before, after = letters[at - 1] if at else " ", text[at + 1 : at + 2] or " "
        opening, closing = _CURLS[mark]
        if before.isspace() and after.isspace():  # a ditto mark
            continue
        if before.isspace() or (before in _BEFORE_AN_OPENING and not after.isspace() and after not in ".,;:)]"):
            if mark == "'" and _ELISION.match(text, at + 1) and (after == "n" or not _is_closed_later(text, at)):
                letters[at] = closing
            else:
                letters[at], is_open[mark] = opening, True
        elif mark == "'" and after.isalpha() and not (before.isnumeric() and after in "xX"):
            letters[at] = closing
        elif not before.isnumeric() or (is_open[mark] and not after.isdigit() and not _is_closed_later(text, at)):
            letters[at], is_open[mark] = closing, False
    return "".join(letters)


def _is_closed_later(text: str, at: int) -> bool:
    """Whether a mark that can only close a quotation comes after this one, and before the next that opens one."""
    closing = _SURE_CLOSING[text[at]].search(text, at + 1, at + _LONGEST)
    return bool(closing and not _ANY_OPENING[text[at]].search(text, at + 1, closing.start()))
