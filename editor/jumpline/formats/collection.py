"""Reading a collection of terrain, from its own file or from a table, and the starter one that ships."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from jumpline.assets import shipped
from jumpline.formats.collection_schema import COLLECTION, settle, too_many_kinds
from jumpline.formats.decoding import read_text
from jumpline.formats.nodes import Fault, Node, parse, tidy_yaml
from jumpline.formats.records import child
from jumpline.formats.values import Report
from jumpline.i18n import N_, _
from jumpline.model import limits
from jumpline.model.collection import Collection, Measure
from jumpline.problems import InputError, Problem

if TYPE_CHECKING:
    from jumpline.formats.collection_columns import Preview

TEXT_TABLES = (".csv", ".tsv", ".txt")
WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
# The names in the starter's file, so that they are translated.
STARTER_NAMES = (
    N_("Starter terrain"),
    N_("Cottage"),
    N_("House"),
    N_("Barn"),
    N_("Church"),
    N_("Road bridge"),
    N_("Footbridge"),
    N_("Copse"),
    N_("Wood"),
    N_("Large wood"),
    N_("Large hill"),
    N_("Knoll"),
    N_("Wheat field"),
    N_("Small field"),
    N_("Hedge section"),
    N_("Wall section"),
    N_("Fence section"),
)


def is_table(path: Path) -> bool:
    return path.suffix.lower() in (*TEXT_TABLES, *WORKBOOKS)


def read_collection(
    path: Path,
    warn: Callable[[Problem], object] = lambda problem: None,
    *,
    measured_in: Measure = "cm",
    preview: "Preview | None" = None,
) -> Collection:
    """Read a collection from YAML or a table, and give `warn` each doubt. Raises InputError with every error.

    `measured_in` is for a table that names no unit. What is guessed of a table's rows is a doubt, unless the caller
    will have the user check them: then that and each row's fault are put in `preview`, and a type may be empty.
    """
    report = Report(str(path))
    if is_table(path):
        from jumpline.formats.collection_table import read_table  # only now, as workbooks are slow to import

        collection = read_table(path, report, measured_in, preview, is_workbook=path.suffix.lower() in WORKBOOKS)
    else:
        decoded = read_text(path)
        report.problems += decoded.warnings
        collection, _root = parse_collection(tidy_yaml(decoded.text), report)
    for problem in report.problems:
        warn(problem)
    return collection


def parse_collection(text: str, report: Report) -> tuple[Collection, Node]:
    """Read a collection from tidy YAML, with the tree that it came from. Raises InputError."""
    try:
        root = parse(text)
        entries = _entries(root)
        collection = COLLECTION.read(root, report)
        if collection is not None:
            collection = settle(collection, [entry.line for entry in entries], report)
    except Fault as fault:
        report.add(fault.message, fault.line)
    if report.errors:
        raise InputError(*sorted(report.problems, key=lambda problem: problem.line or 0))
    return collection, root


def _entries(root: Node) -> list[Node]:
    pieces = child(root, "pieces")
    if child(root, "board") and not pieces:
        raise Fault(_("This is a scenario, not a collection of terrain."), root.line)
    if not (pieces or child(root, "measured_in")):
        raise Fault(_("This is not a collection of terrain: it has no “pieces”."), root.line)
    entries = pieces.items if pieces and pieces.kind == "list" else []
    if len(entries) > limits.KINDS_OF_PIECE:
        raise Fault(too_many_kinds(), entries[limits.KINDS_OF_PIECE].line)
    return entries


@cache
def _starter_in_english() -> Collection:
    return read_collection(shipped("resources", "starter-terrain.yaml"))


def starter_collection() -> Collection:
    """A club's usual boxes, named in the user's language."""
    starter = _starter_in_english()
    pieces = tuple(replace(piece, name=piece.name and _(piece.name)) for piece in starter.pieces)
    return replace(starter, name=_(starter.name), pieces=pieces)
