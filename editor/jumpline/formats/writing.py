"""Saving a scenario: into the text that it came from where there is one, and never losing that text."""

import os
from dataclasses import replace
from pathlib import Path

from jumpline.formats import emit
from jumpline.formats.files import back_up, write_atomically
from jumpline.formats.nodes import parse
from jumpline.formats.reading import Source, read_file, read_scenario
from jumpline.formats.schema import SCENARIO, lowest_format
from jumpline.formats.splice import CannotSplice, spliced
from jumpline.i18n import _
from jumpline.model import limits
from jumpline.model.entities import Picture
from jumpline.model.scenario import Scenario
from jumpline.problems import InputError, Problem


def with_types_declared(scenario: Scenario) -> Scenario:
    """With the built-in types in use written out, so that the file plays the same in every later release."""
    used = scenario.types_in_use
    declared = [kind for kind in scenario.terrain_types if scenario.view_of is None or kind in used]
    return replace(scenario, terrain_types=(*declared, *(kind for kind in used if kind not in declared)))


def scenario_text(scenario: Scenario, source: Source | None = None) -> tuple[str, bool]:
    """The file's text, and whether the comments and layout of `source` are kept in it.

    The text is read back. Raises InputError if it would not open.
    """
    scenario = replace(with_types_declared(scenario), format=lowest_format(scenario))
    if source is not None:
        if (text := _spliced(scenario, source)) is not None:
            return text, True
        plain = emit.expanded(source.root).lstrip() + "\n"
        if (text := _spliced(scenario, replace(source, text=plain, root=parse(plain)))) is not None:
            return text, False
    text = emit.document(SCENARIO.data(scenario))
    try:
        read_scenario(text)
    except InputError as error:
        message = _("It would not open again, so it was not written: {cause}")
        raise InputError(message.format(cause=error.problems[0].message)) from error
    return text, source is None


def _spliced(scenario: Scenario, source: Source) -> str | None:
    """None unless the changed text reads back as exactly this scenario."""
    try:
        text = spliced(source.text, source.root, SCENARIO.data(source.scenario), SCENARIO.data(scenario))
        found = read_scenario(text).scenario
    except (CannotSplice, InputError):
        return None
    same = found.types == scenario.types and replace(found, terrain_types=scenario.terrain_types) == scenario
    return text if same else None


def write_file(path: Path, scenario: Scenario, source: Source | None = None) -> Problem | None:
    """Save atomically. Returns a warning if the file had to be laid out afresh."""
    if scenario.view_of is not None:
        _refuse_to_replace_more(path, scenario.view_of)
    text, kept = scenario_text(_with_pictures_relative_to(path.absolute().parent, scenario), source)
    data = text.replace("\n", source.newline if source else "\n").encode()
    if len(data) > limits.FILE_BYTES:
        cause = _("The file is larger than {limit} MB.").format(limit=limits.FILE_BYTES // 10**6)
        raise InputError(_("It would not open again, so it was not written: {cause}").format(cause=cause))
    warning = None
    if not kept:
        message = _(
            "The change could not be fitted into the file’s text (does it use YAML aliases?), "
            "so the file was laid out afresh, without its comments."
        )
        if path.exists():
            message += " " + _("The old file is kept as “{name}”.").format(name=back_up(path).name)
        warning = Problem(message, "warning", str(path))
    write_atomically(path, data)
    return warning


def _with_pictures_relative_to(folder: Path, scenario: Scenario) -> Scenario:
    """So that a scenario and its pictures can be moved together."""

    def relinked(picture: Picture) -> Picture:
        found = scenario.find_picture(picture)
        try:
            return replace(picture, file=Path(os.path.relpath(found, folder)).as_posix()) if found else picture
        except ValueError:  # it is on another drive
            return replace(picture, file=str(found))

    return scenario.with_list("pictures", map(relinked, scenario.pictures))


def _refuse_to_replace_more(path: Path, side: str) -> None:
    try:
        existing = read_file(path).scenario
    except InputError:
        return
    if existing.view_of is None:
        message = _(
            "This file holds a full scenario, which the view of “{side}” must not replace. Choose another name."
        )
        raise InputError(Problem(message.format(side=side), file=str(path)))
