"""Which options would change nothing in an export or a template, and why not. Each reason is a whole sentence."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from jumpline.exports.formats import EXPORT_FORMATS, FileFormat
from jumpline.i18n import _
from jumpline.model.pack_options import SECTIONS
from jumpline.model.print_options import TEMPLATE_KINDS, TemplateOptions
from jumpline.model.unit_sheets import UNIT_SHEETS
from jumpline.model.view import View

EXPORT_OPTIONS = tuple(dict.fromkeys(option for each in EXPORT_FORMATS for option in each.options))
_WIND = ("wind", "force")
# Every template is to scale unless it is fitted, so each takes `true_scale`.
_OPTIONS_OF_TEMPLATES = {
    "compass": ("case", "grid", "cell_mm", "numbering"),
    "reach": ("case", "grid", "cell_mm", "mp", "fit"),
    "half-wheel": ("grid", "cell_mm", "numbering", "fit"),
    "wheel": ("cell_mm", "numbering", "mp"),
    "jump": ("grid", "cell_mm", "scale", "drop"),
    "labels": ("style", "columns", "size_mm", "frontage"),
    "counters": ("style", "columns", "size_mm", "frontage", "back", "blanks"),
    "cards": ("style", "columns", "size_mm"),
    "roster": ("style", "columns"),
    "orders": ("style",),
}
_TEMPLATE_OPTIONS = (*dict.fromkeys(option for each in _OPTIONS_OF_TEMPLATES.values() for option in each), *_WIND)


def explain_unused_in_export(format: FileFormat, given: Mapping[str, Any], view: View) -> dict[str, str]:
    """Return the reason for each of the options given that this export does not use."""
    taken = {*format.options, *format.implied}
    reasons = _explain_overruled({option: given[option] for option in given if option in taken}, view, "theme" in taken)
    message = _("It does not apply to this export: {contents} ({format}).")
    for option in given.keys() - taken:
        reasons[option] = message.format(contents=_(format.contents), format=format.name)
    if "played" in given and "played" not in reasons:  # the wind decides where the men have landed
        reasons = {option: reason for option, reason in reasons.items() if option not in _WIND}
    return {option: reasons[option] for option in given if option in reasons}


def _explain_overruled(given: Mapping[str, Any], view: View, takes_a_theme: bool) -> dict[str, str]:
    """Return the options that a format takes, but that another option or the file leaves with nothing to do."""
    reasons = {}
    if "px_per_inch" in given:
        reasons["width"] = _("The size is set by --px-per-inch.")
    if "board_only" in given:  # the wind's arrow is in the margin
        reasons |= dict.fromkeys(_WIND, _("The wind changes nothing here."))
    if view.game is None:
        reasons["played"] = _("No game has been started.")
    pack = replace(view.pack, theme=given.get("theme", view.pack.theme))
    if given.get("style") == "colour" and takes_a_theme and pack.is_for_a_photocopier:
        reasons["style"] = _("The photocopier’s theme is always black on white.")
    if "edition" in given and "jumps" in given.get("sections", ()):
        reasons["sections"] = _("Jump orders are the players’ own, so a published edition has none.")
    if "handout" in given and "jumps" in given.get("sections", ()):
        reasons["sections"] = _("A handout has no room for “{section}”.").format(section=_(SECTIONS["jumps"]))
    return reasons


def _explain_other_kinds(kind: str) -> dict[str, str]:
    reason = _("It does not apply to this template: {kind}.").format(kind=_((TEMPLATE_KINDS | UNIT_SHEETS)[kind]))
    return {option: reason for option in _TEMPLATE_OPTIONS if option not in _OPTIONS_OF_TEMPLATES[kind]}


def explain_unused_in_unit_sheet(kind: str) -> dict[str, str]:
    """Return the reason for each option that would change nothing in one of the `UNIT_SHEETS`."""
    return _explain_other_kinds(kind) | {"grey": _("For black and white, give --style line.")}


def explain_unused_in_template(options: TemplateOptions) -> dict[str, str]:
    """Return the reason for each option that would change nothing in this template."""
    taken = _OPTIONS_OF_TEMPLATES[options.kind]
    reasons = _explain_other_kinds(options.kind)
    if "fit" in taken and not options.true_scale:
        reasons["cell_mm"] = _("The sheet is fitted to one page, and so is not to scale.")
    if "drop" in taken and not any(drop and drop.measured_in == "cells" for drop in options.drops):
        reasons |= dict.fromkeys(("grid", "cell_mm"), _("This drop method is not measured in cells."))
    return reasons
