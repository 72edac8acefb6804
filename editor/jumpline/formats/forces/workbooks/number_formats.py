"""Writing a number as Excel shows it under a format such as `0%`, `0"+"` or `d mmm yyyy`.

Excel's files hold only the number and the format. They do not say which decimal mark the author saw, so it is a point.
"""

import operator
import re
from datetime import datetime, timedelta
from decimal import ROUND_HALF_UP, Decimal, localcontext
from fractions import Fraction
from functools import lru_cache
from math import isfinite

from openpyxl.styles.numbers import BUILTIN_FORMATS

UNSHOWABLE = "#####"
EPOCH_1900 = datetime(1899, 12, 30)
EPOCH_1904 = datetime(1904, 1, 1)
# The short dates follow the computer's country, so they are written in the one order that nobody misreads.
STANDARD_FORMATS = {**BUILTIN_FORMATS, 14: "yyyy-mm-dd", 22: "yyyy-mm-dd hh:mm"}

_LONGEST_FORMAT = 255
_TOKEN = re.compile(r'(?is)"[^"]*"|[\\_*].|\[[^\]]*\]|general|am/pm|e[+-]|y+|m+|d+|h+|s+|.')
_DATE_PART = re.compile(r"(?i)y+|m+|d+|h+|s+|\[(h+|m+|s+)\]")
_CONDITION = re.compile(r"\[(<=|>=|<>|<|>|=)(-?\d+(?:\.\d+)?)\]")
_COMPARISONS = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "=": operator.eq,
    "<>": operator.ne,
}
_PLACES = ("0", "#", "?")
_SPANISH = re.compile(r"(?i)\[\$[^-\]]*-([0-9a-f]*0a|es\b[^\]]*)\]")
_MONTHS = (
    "January February March April May June July August September October November December",
    "enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre",
)
_DAYS = (
    "Monday Tuesday Wednesday Thursday Friday Saturday Sunday",
    "lunes martes miércoles jueves viernes sábado domingo",
)
Tokens = tuple[str, ...]


def show_number(value: float, code: str, epoch: datetime = EPOCH_1900) -> str:
    """The text of a cell that holds a number. A date that cannot be is UNSHOWABLE, as it is on the sheet."""
    if not isfinite(value):
        return UNSHOWABLE
    tokens, has_own_sign = _choose_section(value, _split_sections(code))
    if any(_DATE_PART.fullmatch(token) for token in tokens):
        try:
            return _show_date(value, tokens, epoch)
        except OverflowError:
            return UNSHOWABLE
    text = _show_amount(abs(value), tokens)
    return f"-{text}" if value < 0 and not has_own_sign and re.search("[1-9]", text) else text


def show_text(text: str, code: str) -> str:
    """The text of a cell that holds words, with whatever its format puts round them."""
    tokens = _split_sections(code)[-1]
    return "".join(text if token == "@" else _literal(token) for token in tokens) if "@" in tokens else text


@lru_cache(maxsize=256)
def _split_sections(code: str) -> list[Tokens]:
    sections: list[list[str]] = [[]]
    for token in _TOKEN.findall(code[:_LONGEST_FORMAT] or "General"):
        if token == ";":
            sections.append([])
        else:
            sections[-1].append(token)
    return [tuple(each) for each in sections]


def _choose_section(value: float, sections: list[Tokens]) -> tuple[Tokens, bool]:
    """The part of a format that applies to a value, and whether that part writes any minus sign itself."""
    sections = [each for each in sections[:3] if "@" not in each] or [("General",)]
    conditions = [_CONDITION.search("".join(each)) for each in sections]
    if any(conditions):
        for section, condition in zip(sections, conditions, strict=True):
            if not condition or _COMPARISONS[condition[1]](value, float(condition[2])):
                return section, "-" in map(_literal, section)
        return ("General",), False
    if value < 0 and len(sections) > 1:
        return sections[1], True
    return sections[2 if value == 0 and len(sections) > 2 else 0], False


def _literal(token: str) -> str:
    """What a token prints that stands for no part of the value."""
    if token.startswith("[$"):  # a currency, and its country
        return token[2:-1].partition("-")[0]
    if len(token) == 1:
        return token
    return {'"': token[1:-1], "\\": token[1:], "_": " ", "*": "", "[": ""}.get(token[0], token)


def _show_amount(value: float, tokens: Tokens) -> str:
    places = [n for n, token in enumerate(tokens) if token in _PLACES]
    if not places:
        general = f"{value:.15g}".upper() if value == round(value) else f"{value:.10g}".upper()
        return "".join(general if token.lower() == "general" else _literal(token) for token in tokens)
    if fraction := re.search(r"([0#?]+\\? +)?[0#?]+/([#?]+|[1-9][0-9]*)", "".join(tokens)):
        before, _fraction, after = fraction.string.partition(fraction[0])
        left, right = ("".join(map(_literal, _TOKEN.findall(part))) for part in (before, after))
        return left + _show_fraction(value, fraction[2], is_mixed=bool(fraction[1])) + right
    amount = Decimal(f"{value:.15g}") * 100 ** tokens.count("%")
    for n, token in enumerate(tokens):
        if token.lower() in ("e+", "e-"):
            power = amount.adjusted() if amount else 0
            sign = "-" if power < 0 else token[1].strip("-")
            mantissa = _show_decimal(amount.scaleb(-power), tokens[:n])
            return mantissa + token[0] + sign + _show_decimal(Decimal(abs(power)), tokens[n + 1 :])
    end = places[-1] + 1
    while tokens[end : end + 1] == (",",):  # each comma after the digits counts in thousands
        amount /= 1000
        tokens = tokens[:end] + tokens[end + 1 :]
    return _show_decimal(amount, tokens)


def _show_fraction(value: float, denominator: str, *, is_mixed: bool) -> str:
    if denominator.isdigit():
        below = int(denominator)
        above = round(Fraction(value) * below)
    else:
        above, below = Fraction(value).limit_denominator(10 ** len(denominator) - 1).as_integer_ratio()
    if not is_mixed:
        return f"{above}/{below}"
    whole, above = divmod(above, below)
    return f"{whole or ''} {above}/{below}" if above else str(whole)


def _show_decimal(amount: Decimal, tokens: Tokens) -> str:
    point = tokens.index(".") if "." in tokens else len(tokens)
    after = tokens[point + 1 :]
    with localcontext(rounding=ROUND_HALF_UP):
        whole, _point, decimals = f"{amount:.{sum(token in _PLACES for token in after)}f}".partition(".")
    text = _show_whole(whole.lstrip("0"), tokens[:point]) + "".join(tokens[point : point + 1])
    digits = iter(decimals.rstrip("0"))
    for token in after:
        text += next(digits, token.strip("#?")) if token in _PLACES else _literal(token)
    return text


def _show_whole(digits: str, tokens: Tokens) -> str:
    """Put digits in a format's places from the right. The first place takes all that are left."""
    places = [n for n, token in enumerate(tokens) if token in _PLACES]
    if not places:
        return "".join(map(_literal, tokens)) + digits
    first, last = places[0], places[-1]
    digits = digits.zfill(tokens.count("0"))
    parts = [_literal(token) for token in tokens]
    if "," in tokens[first:last]:
        parts[first : last + 1] = [re.sub(r"(?<=\d)(?=(\d{3})+$)", ",", digits)]
    else:
        for n in reversed(places[1:]):
            digits, parts[n] = digits[:-1], digits[-1:]
        parts[first] = digits
    return "".join(parts)


def _show_date(days: float, tokens: Tokens, epoch: datetime) -> str:
    seconds = round(days * 86_400)
    moment = epoch + timedelta(seconds=seconds)
    is_spanish = any(_SPANISH.fullmatch(token) for token in tokens)
    month = _MONTHS[is_spanish].split()[moment.month - 1]
    day = _DAYS[is_spanish].split()[moment.weekday()]
    codes = [token.lower() for token in tokens]
    numbers = {
        "m": moment.month,
        "d": moment.day,
        "h": (moment.hour % 12 or 12) if "am/pm" in codes else moment.hour,
        "s": moment.second,
    }
    elapsed = {"h": seconds // 3600, "m": seconds // 60, "s": seconds}
    words = {"mmm": month[:3], "mmmm": month, "mmmmm": month[0], "ddd": day[:3], "dddd": day}
    words |= {"am/pm": "AM" if moment.hour < 12 else "PM", "yy": f"{moment.year % 100:02}"}
    text = ""
    for n, code in enumerate(codes):
        letters = code.strip("[]")
        if code in words:
            text += words[code]
        elif not _DATE_PART.fullmatch(code):
            text += _literal(tokens[n])
        elif code.startswith("y"):
            text += str(moment.year)
        elif code.startswith("["):
            text += str(elapsed[letters[0]]).zfill(len(letters))
        else:
            text += str(moment.minute if _is_minutes(codes, n) else numbers[code[0]]).zfill(len(code))
    return text


def _is_minutes(codes: list[str], place: int) -> bool:
    """Whether a code is an `m` that follows hours or comes before seconds. Any other is the month."""
    before = [code.strip("[")[0] for code in codes[:place] if _DATE_PART.fullmatch(code)]
    after = [code[0] for code in codes[place + 1 :] if _DATE_PART.fullmatch(code)]
    return codes[place].startswith("m") and (before[-1:] == ["h"] or after[:1] == ["s"])
