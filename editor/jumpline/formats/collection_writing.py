"""Saving a collection of terrain, into the text that it came from where there is one, so that comments survive."""

from contextlib import suppress
from pathlib import Path

from jumpline.formats import emit
from jumpline.formats.collection import parse_collection
from jumpline.formats.collection_schema import COLLECTION, too_many_kinds
from jumpline.formats.decoding import read_text
from jumpline.formats.nodes import tidy_yaml
from jumpline.formats.output import write_output
from jumpline.formats.splice import CannotSplice, splice_changes
from jumpline.formats.values import Report
from jumpline.i18n import _
from jumpline.model import limits
from jumpline.model.collection import Collection
from jumpline.problems import InputError, Problem


def write_collection(path: Path, collection: Collection, source: Path | None = None) -> Problem | None:
    """Save a collection as a change to the text of the file `source`, if there is one. Raises InputError.

    Any file that is replaced is kept beside the new one, unless it is `source` and nothing else of it is lost.
    The warning that is returned then says so.
    """
    if len(collection.pieces) > limits.KINDS_OF_PIECE:
        raise InputError(too_many_kinds())
    decoded = read_text(source) if source else None
    spliced = _spliced(tidy_yaml(decoded.text), collection) if decoded else None
    text = spliced or _afresh(collection)
    if decoded and "\r\n" in decoded.text:
        text = text.replace("\n", "\r\n")
    versions = {decoded.digest} if decoded and spliced and not decoded.is_converted else set()
    warning = write_output(path, text.encode(), versions=versions)
    if decoded and not spliced:
        message = _(
            "The change could not be fitted into the file’s text (does it use YAML aliases?), "
            "so the file was laid out afresh, without its comments."
        )
        return Problem(f"{message} {warning.message}" if warning else message, "warning", str(path))
    return warning


def _spliced(text: str, collection: Collection) -> str | None:
    """The text changed to hold the collection. None unless it reads back as exactly that."""
    with suppress(CannotSplice, InputError):
        old, root = parse_collection(text, Report())
        text = splice_changes(text, root, COLLECTION.data(old), COLLECTION.data(collection))
        if _holds(text, collection):
            return text
    return None


def _holds(text: str, collection: Collection) -> bool:
    return parse_collection(text, Report())[0] == collection


def _afresh(collection: Collection) -> str:
    text = emit.document(COLLECTION.data(collection))
    try:
        parse_collection(text, Report())
    except InputError as error:
        message = _("It would not open again, so it was not written: {cause}")
        raise InputError(message.format(cause=error.problems[0].message)) from error
    return text
