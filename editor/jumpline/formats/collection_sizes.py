"""Reading lengths and sizes as people write them: "8x6x4", "6 round", "Ø 15", "approx 6", "30 cm de largo"."""

import re
from typing import Any

from jumpline.formats.collection_schema import ACROSS, BY, LENGTH
from jumpline.formats.collection_words import UNITS
from jumpline.formats.forces.words import fold_text
from jumpline.formats.values import Number
from jumpline.i18n import _
from jumpline.model.collection import Measure
from jumpline.model.measures import FRACTIONS, parse_figure, plain_number

MM = {"mm": 1, "cm": 10, "m": 1000, "in": 25.4, "ft": 304.8}
_FIGURE = re.compile(rf"(.*[0-9{FRACTIONS}][.,]?) *([^0-9.,{FRACTIONS} ]*)\.?")
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}\.[0-9]{3}")
_SPACED_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}\s[0-9]{3}([.,][0-9]+)?")


def _any_of(words: str, signs: str = "") -> re.Pattern[str]:
    return re.compile(rf"(?i)(?:\bde )?(?<![^\W\d])(?:{words})(?![^\W\d])[.:]?" + (signs and f"|[{signs}]"))


_ROUGHLY = _any_of(
    "approx|approximately|about|around|roughly|ca|circa|each|aprox|aproximadamente|un[oa]s|cada un[oa]", "~≈"
)
_MARKS = {
    "round": _any_of("round|oval|circle|circular|dia|diam|di[aá]metro|diameter|across|redond[oa]s?|ovalad[oa]s?", "Ø⌀"),
    "rectangle": _any_of("square|sq|cuadrad[oa]s?|lado"),
    "length": _any_of("long|length|lengths|largo|longitud|l"),
    "width": _any_of("wide|width|ancho|anchura|w"),
    "depth": _any_of("deep|fondo|d"),
    "height": _any_of("high|tall|height|alto|altura|h"),
}
_ANY_MARK = re.compile("(?i)" + "|".join(each.pattern.removeprefix("(?i)") for each in (_ROUGHLY, *_MARKS.values())))


def unit_named(word: str) -> str | None:
    return UNITS.get(word) or UNITS.get(fold_text(word))


def _bare(text: str) -> str:
    return " ".join(re.sub(r"[][()]", " ", _ANY_MARK.sub(" ", text[:200])).split()).strip(",")


def unit_in(text: str) -> str | None:
    """The unit that a cell's last figure names."""
    found = _FIGURE.fullmatch(_bare(text))
    return unit_named(found[2]) if found else None


def looks_like_size(text: str) -> bool:
    """Whether it reads as a size, and is more than a bare number."""
    try:
        return bool(read_size(text, "cm", "cm")) and not text.isdecimal()
    except ValueError:
        return False


def read_size(text: str, unit: str, measure: Measure) -> dict[str, Any]:
    """Read a size as a piece's keys. A unit after the last figure serves all. Raises ValueError.

    A lone figure that is not said to be a length or a diameter is given as "side". A height is not kept.
    """
    parts = BY.split(_ROUGHLY.sub("", text))
    if len(parts) == 1:
        parts = re.split(r", +|; *", text)
    marks = {key for key, words in _MARKS.items() if words.search(text)}
    sides = [part for part in parts if _bare(part) and not _MARKS["height"].search(part)]
    has_figures = all(_FIGURE.fullmatch(_bare(part)) for part in sides)
    if not (has_figures and 1 <= len(sides) <= 3) or (len(sides) == 1 and marks & {"width", "depth"}):
        raise ValueError(_("“{text}” is not a size. Write two figures, as in 8 x 6.").format(text=text[:40]))
    unit = unit_in(parts[-1]) or unit_in(sides[-1]) or unit
    shape = next((each for each in ("round", "rectangle") if each in marks), None)
    found: dict[str, Any] = {"shape": shape} if shape else {}
    figures = tuple(read_figure(_bare(part), unit, measure, ACROSS if found or sides[1:] else LENGTH) for part in sides)
    if len(figures) > 1 or found:
        return found | {"size": (figures * 2)[:2]}
    return {"length" if "length" in marks else "side": figures[0]}


def read_figure(text: str, unit: str, measure: Measure, kind: Number, stored: float | None = None) -> float:
    """Read a length into the collection's measure. `stored` is the number behind a workbook's text."""
    found = _FIGURE.fullmatch(_bare(text))
    if not found or (found[2] and not unit_named(found[2])):
        raise ValueError(
            _("“{text}” is not a length. Write a number, with m, cm, in or ft after it if you like.").format(
                text=text[:40]
            )
        )
    value = read_number(found[1]) if stored is None else stored
    return kind.parse(plain_number(value * MM[unit_named(found[2]) or unit] / MM[measure], 3))


def read_number(text: str) -> float:
    """Read a decimal, or a fraction such as 1½. Raises ValueError."""
    if _THOUSANDS.fullmatch(text) and text.endswith("0"):
        message = _("“{text}” could mean {whole} or {decimal}. Write one of those.")
        raise ValueError(message.format(text=text, whole=text.replace(".", ""), decimal=plain_number(float(text), 3)))
    return parse_figure("".join(text.split()) if _SPACED_THOUSANDS.fullmatch(text) else text)
