"""Bringing a unit that a scenario already has up to date with its row in a table."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace

from jumpline.editing import forces, table_units
from jumpline.formats.forces.cell_values import UNIT_KEYS
from jumpline.formats.forces.kinds import UnitKind, read_kind
from jumpline.formats.forces.reading import AS_WRITTEN, UnitRow, UnitRows, as_written
from jumpline.formats.forces.words import FIELDS, MAP_FIELDS, fold_text
from jumpline.i18n import LANGUAGES, _, cut_short, translated
from jumpline.model import limits
from jumpline.model.board import Board
from jumpline.model.drop_methods import GLIDER_EACH
from jumpline.model.entities import UNIT_KINDS, Unit
from jumpline.model.entities.forces import MEN
from jumpline.model.measures import number
from jumpline.model.strength import strength_text
from jumpline.model.unit_kinds import GLIDER, symbol_kind


def updated_unit(board: Board, old: Unit, row: UnitRow, found: UnitRows, matched_words: Collection[str]) -> Unit:
    """A unit with what its row gives, apart from its place and its references.

    A blank cell changes nothing, unless it is in one of the author's own columns. `matched_words` are those for kinds
    that he has just answered about.
    """
    titles = found.titles
    keys = {key: value for key, value in row.keys.items() if key not in MAP_FIELDS}
    cleared = [*found.own_titles, *(as_written(titles[key]) for key in (*row.references, *keys) if key in titles)]
    if "stands" in keys and "stands" in titles:  # an earlier version kept that column as the author's own
        cleared.append(titles["stands"])
    if row.size and "size" in titles:
        cleared.append(as_written(titles["size"]))
    unit = old
    if row.kind:
        is_told = fold_text(row.kind_word) in matched_words or row.has_symbol
        unit = _with_kind(unit, _kind_for(old, row, row.kind, is_told=is_told, titles=titles), row)
        cleared += _headings_of_kinds(titles) if row.kind_word else []
    unit = _with_counts(board, unit, row.size, keys.pop("stands", None))
    if keys.get("shown_as", old.shown_as) not in (None, old.shown_as):
        unit = forces.with_showing(board, unit, keys["shown_as"])
    if "frontage_each" in keys:
        keys["frontage_each"] = _frontage_on(board, old, row)
    details = unit.details
    for heading in (*cleared, *row.details):
        details = details.with_text(heading, row.details.get(heading, ""))
    unit = replace(
        unit, details=details, mp=old.mp if row.mp is None else row.mp, arrives=row.arrives or old.arrives, **keys
    )
    return unit.starting(in_the_air=unit.jumps) if unit.starts and not old.starts else unit


def symbols_matched_before(units: Iterable[Unit]) -> dict[str, str]:
    """The symbol for each of the author's words, folded, where all the units of that kind have been given one."""
    endings = tuple(translated(AS_WRITTEN, code).format(column="") for code in LANGUAGES)
    symbols: defaultdict[str, set[str | None]] = defaultdict(set)
    for unit in units:
        if unit.kind not in UNIT_KINDS:
            symbols[fold_text(unit.kind)].add(unit.symbol)
            continue
        # An earlier version kept his word beside our kind, under a heading such as "Type (as written)".
        for heading, word in unit.details.items():
            if heading.endswith(endings) and not word[:1].isdigit():  # or it is a strength, such as "4 guns"
                symbols[fold_text(word)].add(unit.symbol_name)
    return {word: symbol for word, (symbol, *others) in symbols.items() if symbol and not others}


def list_changes(old: Unit, new: Unit, titles: Mapping[str, str]) -> list[str]:
    """What differs between two states of a unit, under the author's `titles` for the fields."""
    titles = {**titles, **{key: _(FIELDS[key]) for key in ("size", "symbol", "stands", "drop") if key not in titles}}

    def cells(unit: Unit) -> dict[str, str]:
        size = unit.strength if unit.counted_in == MEN or "counted_in" in titles else strength_text(unit)
        symbol = unit.symbol_name if unit.symbol_name in UNIT_KINDS else None
        shown = {"kind": unit.kind_title, "symbol": symbol, "size": size, "mp": unit.mp and number(unit.mp)}
        values = {key: shown.get(key, getattr(unit, key, None)) for key in titles}
        written = {
            key: UNIT_KEYS[key].write(value) if key in UNIT_KEYS and value is not None else str(value or "")
            for key, value in values.items()
        }
        return {**unit.details, **{titles[key]: text for key, text in written.items()}}

    before, after = cells(old), cells(new)
    pairs = ((title, before.get(title) or "—", after.get(title) or "—") for title in after | before)
    return [f"{title}: {cut_short(was, 24)} → {cut_short(now, 24)}" for title, was, now in pairs if was != now]


def _headings_of_kinds(titles: Mapping[str, str]) -> list[str]:
    """Where an earlier version kept the author's word for a kind."""
    return [translated(AS_WRITTEN, code).format(column=titles["kind"]) for code in LANGUAGES if "kind" in titles]


def _kind_for(old: Unit, row: UnitRow, kind: UnitKind, *, is_told: bool, titles: Mapping[str, str]) -> UnitKind:
    """The kind that a row gives its unit. The same word as last time keeps the symbol that he chose for it then."""
    if not row.kind_word:  # it gives only a symbol
        symbol = kind.symbol or kind.kind
        return kind._replace(kind=old.kind, symbol=old.symbol if symbol == old.symbol_name else symbol)
    if not is_told and row.kind_word in map(old.details.get, _headings_of_kinds(titles)):
        return read_kind(row.kind_word, old.symbol_name if old.symbol_name in UNIT_KINDS else None)
    is_same_symbol = (kind.symbol or symbol_kind(kind.kind)) == old.symbol_name
    return kind._replace(symbol=old.symbol) if kind.kind == old.kind and (is_same_symbol or not is_told) else kind


def _with_kind(old: Unit, kind: UnitKind, row: UnitRow) -> Unit:
    """One with another symbol starts as that suggests, unless it has a jump line, since that is its place."""
    unit = replace(old, kind=kind.kind, symbol=kind.symbol)
    if unit.symbol_name == old.symbol_name or old.jump:
        return unit
    if old.symbol_name == GLIDER and old.drop in (GLIDER, GLIDER_EACH):
        unit = replace(unit, drop=None)
    if unit.is_airborne != old.is_airborne:
        unit = replace(unit, starts=None, containers=old.containers if unit.is_airborne else 0)
    return table_units.sent_aloft(unit, row)


def _with_counts(board: Board, unit: Unit, size: int | None, stands: int | None) -> Unit:
    """Give a unit its size and stands. A squad that outgrows its figures becomes a symbol where they stood."""
    if stands and stands != unit.stands:
        unit = forces.with_stands(board, unit, stands)
    if not size or size == unit.strength:
        return unit
    if unit.figures and unit.centre and not unit.stands and not unit.shown_as and size > limits.JUMPING_MEN:
        return forces.place_unit(board, replace(unit, figures=(), size=size), unit.centre)
    if unit.is_stand and unit.figure_count == 1 and not (unit.stands or unit.shown_as):
        unit = replace(unit, shown_as="symbol")  # as when it is placed
    return forces.with_strength(board, unit, size)


def _frontage_on(board: Board, old: Unit, row: UnitRow) -> float:
    """A row's frontage for each man at the board's scale, or the unit's own if they differ only by rounding."""
    each = float(row.keys["frontage_each"]) * board.scale / (row.board or board).scale
    return old.frontage_each if old.frontage_each and abs(old.frontage_each - each) < 1e-6 else each
