"""Strengths in words, and totals that never add guns to men."""

from collections.abc import Callable, Iterable

from jumpline.i18n import N_, _, ngettext
from jumpline.model.entities.forces import MEN, Unit

MEASURES = {MEN: N_("Men"), "guns": N_("Guns"), "vehicles": N_("Vehicles")}  # what a unit is usually counted in
_SPELLINGS = {
    MEN: ("men", "man", "hombres", "hombre"),
    "guns": ("guns", "gun", "cañones", "cañón", "canones"),
    "vehicles": ("vehicles", "vehicle", "vehículos", "vehículo", "vehiculos"),
}


def known_measure(word: str) -> str | None:
    """Return which of `MEASURES` a word is, in English or Spanish, if it is one."""
    return next((measure for measure, words in _SPELLINGS.items() if word.casefold() in words), None)


def is_equipment(unit: Unit) -> bool:
    """Whether a unit is counted in guns or vehicles, which are destroyed and not killed."""
    return known_measure(unit.counted_in) in ("guns", "vehicles")


def measure_title(counted_in: str) -> str:
    """Name what is counted, as a heading: "Guns", or the author's word with a capital."""
    return _(MEASURES[counted_in]) if counted_in in MEASURES else counted_in[:1].upper() + counted_in[1:]


def count_text(count: int, counted_in: str) -> str:
    """Word a strength, as "120 men" or "3 guns". The author's own word stays as he typed it."""
    texts = {
        MEN: ngettext("{n} man", "{n} men", count),
        "guns": ngettext("{n} gun", "{n} guns", count),
        "vehicles": ngettext("{n} vehicle", "{n} vehicles", count),
    }
    return texts[counted_in].format(n=count) if counted_in in texts else f"{count} {counted_in}"


def stands_text(count: int) -> str:
    return ngettext("{n} stand", "{n} stands", count).format(n=count)


def strength_text(unit: Unit) -> str:
    """Word a unit's strength. It is empty for a stand whose size was never given."""
    if unit.cargo:
        return ngettext("{n} load", "{n} loads", unit.strength).format(n=unit.strength)
    return count_text(unit.strength, unit.counted_in) if has_strength(unit) else ""


def has_strength(unit: Unit) -> bool:
    """Whether a unit says how many men or guns it has, by its size or by its figures."""
    return not unit.cargo and bool(unit.size or (unit.figures and not unit.stands))


def totals(units: Iterable[Unit], count: Callable[[Unit], int] = lambda unit: unit.strength) -> dict[str, int]:
    """Add up a count of each unit's, separately for each thing counted. Ours come first, and loads are left out."""
    sums = dict.fromkeys(MEASURES, 0)
    first_spelling: dict[str, str] = {}
    for unit in units:
        if not unit.cargo:
            measure = first_spelling.setdefault(unit.counted_in.casefold(), unit.counted_in)
            sums[measure] = sums.get(measure, 0) + count(unit)
    return {measure: total for measure, total in sums.items() if measure in first_spelling.values()}


def totals_text(sums: dict[str, int], *, bare_men: bool = False) -> str:
    """Word some totals, as "5060 men, 3 guns". With `bare_men`, a total of men alone is just its number."""
    if bare_men and list(sums) == [MEN]:
        return str(sums[MEN])
    return ", ".join(count_text(total, measure) for measure, total in sums.items())


def total_text(units: Iterable[Unit], *, bare_men: bool = False) -> str:
    """Word the total strength of some units."""
    return totals_text(totals(filter(has_strength, units)), bare_men=bare_men)


def men_or_stands(squads: Iterable[Unit], of_men: str, of_stands: str) -> str:
    """Choose the wording that suits some squads: that for stands if any of them jumps a stand at a time."""
    return of_stands if any(squad.counts_stands for squad in squads) else of_men


def share_of_stands(unit: Unit, stands: Iterable[int]) -> int:
    """Count the men or guns on some of a unit's stands, numbered from 1. The first stands take any odd ones."""
    each, odd = divmod(unit.strength, unit.figure_count)
    return sum(each + (number <= odd) for number in stands)
