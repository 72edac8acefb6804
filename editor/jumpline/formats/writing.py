"""Saving a scenario: into the text that it came from where there is one, and never losing that text."""

import os
from dataclasses import replace
from pathlib import Path, PureWindowsPath

from jumpline.formats import emit
from jumpline.formats.decoding import digest_of
from jumpline.formats.earlier_games import convert_game
from jumpline.formats.nodes import Node, parse
from jumpline.formats.output import write_output
from jumpline.formats.picture_copies import PictureCopies
from jumpline.formats.reading import Source, read_scenario
from jumpline.formats.scenario_schema import SCENARIO, lowest_format
from jumpline.formats.splice import CannotSplice, splice_changes
from jumpline.formats.story import all_picture_files
from jumpline.formats.values import key_name
from jumpline.i18n import _
from jumpline.model import limits
from jumpline.model.entities import Picture
from jumpline.model.scenario import Scenario
from jumpline.problems import InputError, Problem

_AS_WRITTEN = "_as_i_wrote_it"  # long, so that the key is not taken for a slip of ours


def with_types_declared(scenario: Scenario) -> Scenario:
    """The scenario with the built-in types in use written out, so that it plays the same in every later release."""
    used = scenario.types_in_use
    declared = [kind for kind in scenario.terrain_types if scenario.view_of is None or kind in used]
    return replace(scenario, terrain_types=(*declared, *(kind for kind in used if kind not in declared)))


def scenario_text(scenario: Scenario, source: Source | None = None) -> tuple[str, bool]:
    """The file's text, and whether the comments and layout of `source` are kept in it.

    The text is read back. Raises InputError if it would not open.
    """
    scenario = _with_game_as_written(scenario, source)
    scenario = replace(with_types_declared(scenario), format=lowest_format(scenario))
    if source is not None:
        source = _with_namesakes_renamed(source, scenario.format)
        if (text := _splice_if_faithful(scenario, source)) is not None:
            return text, True
        plain = emit.without_aliases(source.root).lstrip() + "\n"
        if (text := _splice_if_faithful(scenario, replace(source, text=plain, root=parse(plain)))) is not None:
            return text, False
    text = emit.document(SCENARIO.data(scenario))
    try:
        read_scenario(text)
    except InputError as error:
        message = _("It would not open again, so it was not written: {cause}")
        raise InputError(message.format(cause=error.problems[0].message)) from error
    return text, source is None


def _namesakes_in_the_way(source: Source | None, format: int) -> list[Node]:
    """The author's own keys whose names are ours in that format, from the last to the first."""
    keys = {key.start: key for key, since in (source.namesakes if source else ()) if since <= format}
    return [keys[start] for start in sorted(keys, reverse=True)]


def _with_namesakes_renamed(source: Source, format: int) -> Source:
    """The source with those keys under other names, so that what they hold is kept."""
    text = source.text
    for key in _namesakes_in_the_way(source, format):
        text = text[: key.start] + key_name(key.text) + _AS_WRITTEN + text[key.end :]
    return source if text == source.text else replace(source, text=text, root=parse(text))


def _with_game_as_written(scenario: Scenario, source: Source | None) -> Scenario:
    """Leave a game that has not changed in the keys that its file has, so that older releases still open the file."""
    if source is None or scenario.game is None:
        return scenario
    as_written = replace(scenario, game=source.written_game)
    return as_written if convert_game(as_written).game == scenario.game else scenario


def _splice_if_faithful(scenario: Scenario, source: Source) -> str | None:
    """The source's text changed to hold the scenario. None unless it reads back as exactly that."""
    before = replace(source.scenario, game=source.written_game)
    try:
        text = splice_changes(source.text, source.root, SCENARIO.data(before), SCENARIO.data(scenario))
        found = read_scenario(text).scenario
    except (CannotSplice, InputError):
        return None
    same = found.types == scenario.types and replace(found, terrain_types=scenario.terrain_types) == convert_game(
        scenario
    )
    return text if same else None


def write_file(
    path: Path,
    scenario: Scenario,
    source: Source | None = None,
    versions: set[str] | None = None,
    copies: PictureCopies | None = None,
) -> Problem | None:
    """Save a scenario, and make the `copies` of its pictures. Raises InputError.

    Returns a warning if the text had to be laid out afresh, the old file was kept, or pictures were copied.
    `versions` are the digests of files that this work may replace without keeping them; the new one is added.
    """
    if not copies:
        return _write_text(path, scenario, source, versions)
    with copies.made() as said:
        warning = _write_text(path, copies.used_by(scenario), source, versions)
    if said:
        return Problem(" ".join([warning.message, *said] if warning else said), "warning", str(path))
    return warning


def _write_text(path: Path, scenario: Scenario, source: Source | None, versions: set[str] | None) -> Problem | None:
    versions = versions_of(source) if versions is None else versions
    text, kept = scenario_text(_with_pictures_relative_to(path.absolute().parent, scenario), source)
    data = text.replace("\n", source.newline if source else "\n").encode()
    if len(data) > limits.FILE_BYTES:
        cause = _("The file is larger than {limit} MB.").format(limit=limits.FILE_BYTES // 10**6)
        raise InputError(_("It would not open again, so it was not written: {cause}").format(cause=cause))
    original = {source.decoded.digest} if source and source.decoded and not kept else set()  # it has the comments
    pictures = all_picture_files(scenario, path.absolute().parent)
    warning = write_output(path, data, side=scenario.view_of, versions=versions - original, pictures=pictures)
    versions.add(digest_of(data))
    if warning and _is_converted_original(path, source):
        converted = _("It is now in UTF-8, which every system reads alike.")
        warning = replace(warning, message=f"{converted} {warning.message}")
    if kept and source and source.namesakes and (keys := _namesakes_in_the_way(source, lowest_format(scenario))):
        message = _("Jumpline now uses the key “{key}”, so your own is kept as “{new}”.")
        names = dict.fromkeys(key_name(key.text) for key in keys)
        said = [message.format(key=name, new=name + _AS_WRITTEN) for name in names]
        return Problem(" ".join([*said, warning.message] if warning else said), "warning", str(path))
    if kept:
        return warning
    message = _(
        "The change could not be fitted into the file’s text (does it use YAML aliases?), "
        "so the file was laid out afresh, without its comments."
    )
    return Problem(f"{message} {warning.message}" if warning else message, "warning", str(path))


def _is_converted_original(path: Path, source: Source | None) -> bool:
    return bool(source and source.decoded and source.decoded.is_converted and path == Path(source.file or ""))


def versions_of(source: Source | None) -> set[str]:
    """The digests of the files that a save may replace without keeping a copy.

    A file that was converted from another encoding is not among them, in case the guess was wrong.
    """
    return {source.decoded.digest} if source and source.decoded and not source.decoded.is_converted else set()


def _with_pictures_relative_to(folder: Path, scenario: Scenario) -> Scenario:
    """The scenario with its pictures named from the folder, so that they can be moved together.

    Folders are followed through their links first, because that is how the system will read a ".." in the name.
    """

    def relinked(picture: Picture) -> Picture:
        found = scenario.find_picture(picture)
        name = PureWindowsPath(picture.file)
        if found is None and (name.anchor or "\0" in picture.file):
            return picture
        found = found or scenario.folder / name.as_posix()  # a missing one may come back
        place = Path(os.path.realpath(found.parent), found.name)
        if not name.anchor and os.path.realpath(folder / name.as_posix()) == os.path.realpath(found):
            return picture
        try:
            return replace(picture, file=Path(os.path.relpath(place, os.path.realpath(folder))).as_posix())
        except ValueError:  # it is on another drive
            return replace(picture, file=str(place))

    return scenario.with_list("pictures", map(relinked, scenario.pictures))
