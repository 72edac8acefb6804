"""The edition for a book, which both players read. Like any view, it is built from a list of what is allowed."""

from dataclasses import replace
from typing import Any

from jumpline.i18n import _
from jumpline.model.content import LISTS, Content
from jumpline.model.entities import Entity, Entry, Owned, Picture, Section, Side, Unit, Zone
from jumpline.model.entities.forces import INTELLIGENCE
from jumpline.model.scenario import Scenario
from jumpline.model.view import PUBLISHED, View
from jumpline.problems import InputError
from jumpline.session.views import PUBLIC_SETTINGS, without_traces_of_the_hidden

_OF_A_SIDE = ("uid", "id", "name", "colour", "deployment", "briefing", "blocks")
_OF_A_UNIT = (
    *("uid", "id", "name", "side", "kind", "symbol", "size", "counted_in", "stands", "shown_as", "echelon", "mp"),
    *("zone", "entry", "at", "figures", "facing", "footprint", "frontage_each", "division", "objective", "arrives"),
    *("drop", "cargo", "containers", "starts", "name_offset", "show_name", "group", "roster", "details"),
)


def published_view(scenario: Scenario) -> View:
    """Return the design with all that any side is given, but nothing secret. Raises InputError for a side's file."""
    if scenario.view_of is not None:
        message = _("This file holds only what the side “{side}” may know.").format(side=scenario.view_of)
        raise InputError(f"{message} {_('The published edition is made from the umpire’s file.')}")
    parts: dict[str, Any] = {name: getattr(scenario, name) for name in PUBLIC_SETTINGS}
    parts |= {name: tuple(filter(_is_published, getattr(scenario, name))) for name in LISTS.values()}
    parts["sides"] = tuple(Side(**_only(side, _OF_A_SIDE), enemy_knows=INTELLIGENCE) for side in scenario.sides)
    parts["units"] = tuple(Unit(**_only(unit, _OF_A_UNIT)).starting(in_the_air=unit.jumps) for unit in parts["units"])
    view = View(view_of=PUBLISHED, folder=scenario.folder, **parts)
    view = replace(
        view,
        place_withheld=frozenset(unit.uid for unit in view.units if _has_a_secret_place(view, unit)),
        hides_lines=any(unit.jump for unit in scenario.units if not unit.secret),
    )
    return without_traces_of_the_hidden(view, scenario)


def _is_published(thing: Entity) -> bool:
    """A section that one side reads is published, as its briefing is. A traced picture only if it is to be printed."""
    if isinstance(thing, Owned):
        return not thing.secret
    return thing.printed if isinstance(thing, Picture) else isinstance(thing, Side | Section)


def _only(thing: Entity, keys: tuple[str, ...]) -> dict[str, Any]:
    return {key: getattr(thing, key) for key in keys}


def _has_a_secret_place(view: Content, unit: Unit) -> bool:
    return bool((unit.zone and not view.find(Zone, unit.zone)) or (unit.entry and not view.find(Entry, unit.entry)))
