"""Guessing whether each title between a table's blocks of units names a side or a formation."""

import re
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from jumpline.formats.forces.answers import TitleRole
from jumpline.formats.forces.kinds import sure_kind
from jumpline.formats.forces.tables import Line
from jumpline.formats.forces.words import LEVELS, RANKS, fold_text

_ARMY = re.compile(r"\b(army|armee|forces?|side|the|ejercito|fuerzas?|bando|el)\b")
_SIDE = re.compile(
    r"\b(army|armee|forces|side|allie[sd]|axis|attackers?|defenders?|union|confederates?|british|french|spanish|germans?"
    r"|prussians?|austrians?|russians?|soviets?|americans?|italians?|japanese|portuguese|ejercito|fuerzas|bando|aliados"
    r"|atacantes?|defensor(es)?|britanicos|ingleses|franceses|espanoles|alemanes|republicanos|nacionales|carlistas)\b"
)
_FORMATION = re.compile(
    r"\b(wing|flank|centre|center|column|reserves?|guard|vanguard|rearguard|reinforcements|group|kampfgruppe|detachment"
    r"|garrison|attached|support|wave|bn|regt|coy|ala|flanco|centro|columna|reservas?|vanguardia|retaguardia|refuerzos"
    r"|grupo|agrupacion|destacamento|guarnicion)\b"
)
_REMARK = re.compile(r"(?i)[*†#(\[]|(notes?|notas?|n\.?b\.?|sources?|fuentes?)\b|.{100}|.{30,}\.$")
_CAPTION = re.compile(r"\b(order of battle|orden de batalla|oob|battle|batalla|draft|borrador|scenario|escenario)\b")
_LESSER = re.compile(r"\b(reserves?|reinforcements|attached|support|wave|bn|regt|coy|reservas?|refuerzos)\b")


class Title(NamedTuple):
    """A row with only one cell."""

    row: int
    text: str
    units_before: int  # how many units stand above it
    is_above_headings: bool = False
    role: TitleRole = "skip"
    prominence: tuple[float, ...] = ()
    is_set_apart: bool = False  # a total and a blank row stand above it


def bare_side_name(text: str) -> str:
    """A side's name, folded, without its commander or a word such as “army”."""
    folded = fold_text(text.partition("(")[0])
    return " ".join(_ARMY.sub("", folded).split()) or folded


def rank_of(text: str) -> int | None:
    """How far down the chain of command a formation is, if its name says."""
    return next((RANKS[word] for word in fold_text(text.partition("(")[0]).split() if word in RANKS), None)


def prominence(line: Line) -> tuple[float, ...]:
    """How much a title stands out, to compare with another: further left, then larger, bold, or in capitals."""
    text = line.filled[0]
    longest = max(re.findall(r"\w+", text.partition("(")[0]), key=len, default="")
    is_in_capitals = longest.isupper() and len(longest) > 4  # and not initials
    return -line.cells.index(text), -line.look.indent, line.look.size, line.look.is_bold, is_in_capitals


def role_by_words(text: str, sides: Collection[str]) -> TitleRole | None:
    """What a title is, if its words say. `sides` are the folded names that sides are known to have."""
    name = fold_text(text.partition("(")[0])
    if bare_side_name(text) in sides or fold_text(text) in sides:
        return "side"
    if _REMARK.match(text):
        return "skip"
    if rank_of(text) or _FORMATION.search(name) or _names_troops(name):
        return "formation"
    return "side" if _SIDE.search(name) else None


def guess_roles(titles: Sequence[Title], units: int, sides: Collection[str], *, has_sides: bool) -> list[Title]:
    """Give each title its likely role. The table has so many `units`, and `has_sides` if a column names them."""
    between = [each for each in titles if not each.is_above_headings and each.units_before < units]
    roles = {each.row: role_by_words(each.text, sides) for each in between}
    unknown = [each for each in between if roles[each.row] is None]
    above = [each for each in titles if each.is_above_headings and _may_name_forces(each.text, sides)]
    if not has_sides and "side" not in roles.values():
        roles |= dict.fromkeys((each.row for each in _unnamed_sides(unknown, between, above)), "side")
    if not has_sides and (other := _second_side(between, roles)):
        roles[other.row] = "side"
    for each in between:
        is_another_army = has_sides and roles[each.row] == "side" and not _is_known(each.text, sides)
        if roles[each.row] is None or is_another_army:
            roles[each.row] = "formation"
    # The first block's titles may stand over the headings, under the title of the whole sheet.
    role: TitleRole
    for role in ("formation", "side"):
        starts = [each.units_before for each in between if roles[each.row] == role]
        fitting = [each for each in above if role_by_words(each.text, sides) in (role, None)]
        if role == "formation" and any(roles[each.row] == "side" and not each.units_before for each in between):
            continue  # no formation stands over its own side
        if fitting and (starts[0] > 0 if starts else role == "side" and _is_known(fitting[-1].text, sides)):
            best = max(reversed(fitting), key=lambda each: role_by_words(each.text, sides) is not None)
            roles[best.row] = role
            above.remove(best)
    return [each._replace(role=roles.get(each.row) or "skip") for each in titles]


def _second_side(between: list[Title], roles: Mapping[int, TitleRole | None]) -> Title | None:
    """The title that is the other side, whatever its words: the only one that looks like the first side's."""
    sides = [each for each in between if roles[each.row] == "side"]
    if len(sides) != 1:
        return None
    alike = [
        each for each in between if roles[each.row] in ("formation", None) and each.prominence == sides[0].prominence
    ]
    if len(alike) != 1 or not alike[0].is_set_apart:
        return None
    name = fold_text(alike[0].text.partition("(")[0])
    is_lesser = rank_of(name) or _LESSER.search(name) or _names_troops(name)
    return None if is_lesser else alike[0]


def _is_known(text: str, sides: Collection[str]) -> bool:
    return bare_side_name(text) in sides or fold_text(text) in sides


def _may_name_forces(text: str, sides: Collection[str]) -> bool:
    return role_by_words(text, sides) == "side" or not _CAPTION.search(fold_text(text))


def _unnamed_sides(unknown: list[Title], between: list[Title], above: list[Title]) -> list[Title]:
    """The titles that are sides by their places: those right over other titles, or two that halve the table."""
    last_over = {each.units_before: each for each in between}
    if outer := [each for each in unknown if last_over[each.units_before] is not each]:
        return outer
    is_first_named = bool(unknown) and unknown[0].units_before == 0
    halves = len(unknown) == 2 if is_first_named else len(unknown) == 1 and bool(above)
    return unknown if halves and len(unknown) == len(between) else []


def _names_troops(name: str) -> bool:
    """Whether a folded title has a word for a small formation or a kind of unit. Marines are as often a whole side."""
    return any(word in LEVELS or sure_kind(word) not in (None, "marines") for word in name.split())
