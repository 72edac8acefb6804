"""Reading a cell that gives a unit's strength: “120”, “3 guns”, “c. 60” or “600 (4 bases)”."""

import re
from typing import NamedTuple

from jumpline.formats.forces import words
from jumpline.formats.forces.words import fold_text
from jumpline.i18n import _
from jumpline.model.entities.forces import MEN
from jumpline.model.strength import known_measure

PLAIN_NUMBER = re.compile(r"[-+−]?[\d.,'’ ]*\d[.,]?(?:[eE][-+]?\d+)?")
_SIZE = re.compile(
    r"(?i)(?:(?:c|ca|circa|about|approx|around|some|est|aprox|unos|unas|cerca de)\.? ?|[~≈±] ?)?"
    r"(?P<number>\d(?:[\d.,'’ ]*\d)?) ?[+?*]? ?(?P<what>[^\W\d][^\d]*|\([^\d]*\))?"
)
_COUNT = r"[1-9][0-9]{0,2}(?:[., '’][0-9]{3}){1,2}|[0-9]{1,9}"
_RANGE = re.compile(rf"(?i)({_COUNT}) ?(?:[-–—]|to|a) ?({_COUNT})")
_SUM = re.compile(rf"(?:{_COUNT})(?: ?\+ ?(?:{_COUNT})){{1,9}}")
_BRACKETED = re.compile(r"([^()]+?) ?\(([^()]+)\)")
_MEN = re.compile(
    r"h|hombres?|soldados|efectivos|sirvientes|plazas|figuras|miniaturas|men|man|soldiers|crew|gunners|troops"
    r"|all ranks|rank and file|effectives|strong|figures?|figs?|models?|miniatures"
)
_STANDS = re.compile(r"bases?|stands?|peanas?")
# These remark on a number, and are not what it counts.
_REMARKS = re.compile(
    r"(?i)\b(ish|approx\w*|aprox\w*|est|estimated?|estimados?|or (so|more|less)|o (m[aá]s|menos)|max|min|total"
    r"|present|presentes|each|cada un[oa]|plus|at|on|in|en)\b"
)
_WORD = re.compile(r"[^\W\d_]+(?:[ '’-][^\W\d_]+){0,2}")
_LONGEST_WORD = 40
# With these, the number before them is not the whole count.
_MULTIPLES = re.compile(r"\b(k|mil|thousand|hundred|dozen|docenas?|x)\b")


class Strength(NamedTuple):
    number: str  # as it is written; empty if the cell gives only stands
    counted_in: str = ""  # empty if the cell does not say
    stands: str = ""
    says_more: bool = False  # than these keep


def read_strength(cell: str, *, prefers_men: bool = False) -> Strength:
    """Read a strength. Of two figures, as in “8 guns (120 men)”, it is the first, unless the men are preferred.

    Raises ValueError if it is a length, or no strength.
    """
    if not cell or PLAIN_NUMBER.fullmatch(cell):
        return Strength(cell)
    both = _BRACKETED.fullmatch(cell)
    if not both:
        return _read_part(cell, cell)
    first = _read_part(both[1], cell)
    try:
        second = _read_part(f"0 {both[2]}" if known_measure(both[2]) else both[2], cell)
    except ValueError:
        return first._replace(says_more=True)
    if known_measure(both[2]):  # "3 (guns)"
        return first._replace(says_more=True) if first.counted_in else first._replace(counted_in=second.counted_in)
    if bool(first.stands) != bool(second.stands):
        counted = second if first.stands else first
        return counted._replace(stands=first.stands or second.stands, says_more=first.says_more or second.says_more)
    return (second if prefers_men and second.counted_in == MEN != first.counted_in else first)._replace(says_more=True)


def _read_part(text: str, cell: str) -> Strength:
    found = _SIZE.fullmatch(_worked_out(text))
    what = (found["what"] or "").strip() if found else ""
    if not found or _MULTIPLES.match(fold_text(what)):
        message = _("“{text}” is not a strength. Write it like 120, c. 120, 100-140, 1+9, 3 guns or 8 guns (120 men).")
        raise ValueError(message.format(text=cell[:40]))
    if words.LENGTHS.fullmatch(fold_text(what)) or fold_text(what) == "in":
        raise ValueError(_("“{text}” is a length, and not a number of men.").format(text=cell))
    number, word = found["number"], _counted_word(what)
    says_more = "".join(text.split()) != "".join(f"{number}{word}".split())
    if _STANDS.fullmatch(fold_text(word)):
        return Strength("", stands=number, says_more=says_more)
    if not known_measure(word) and _MEN.fullmatch(fold_text(word)):
        return Strength(number, MEN, says_more=True)
    return Strength(number, known_measure(word) or word, says_more=says_more)


def _counted_word(what: str) -> str:
    """What the words after a number say that it counts, without any remark that follows."""
    words_first = re.split(r" (?:and|with|y|con) (?!file)", _REMARKS.split(what)[0])[0]
    found = _WORD.match(words_first)
    if found and known_measure(first := found[0].split()[0]):
        return first
    return found[0] if found and len(found[0]) <= _LONGEST_WORD else ""


def _worked_out(text: str) -> str:
    """The text with its sum added up, or its range replaced by the middle of that."""
    found = _SUM.search(text) or _RANGE.search(text)
    if not found or re.search(r"\d[.,]?$", text[: found.start()]) or re.match(r"[.,]?\d", text[found.end() :]):
        return text
    counts = [int(re.sub(r"\D", "", each)) for each in re.findall(_COUNT, found[0])]
    if found.re is _RANGE and counts[0] >= counts[1]:
        return text
    return text.replace(found[0], str((sum(counts) + 1) // 2 if found.re is _RANGE else sum(counts)), 1)
