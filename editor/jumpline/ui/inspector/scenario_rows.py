"""The inspector's rows for the scenario as a whole, and for a terrain type."""

import random
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from jumpline.drawing.style import look_of
from jumpline.editing.rule_sets import rule_sets_in_use
from jumpline.formats import schema
from jumpline.formats.values import Heading
from jumpline.i18n import _
from jumpline.model import measures
from jumpline.model.played import played
from jumpline.model.rules import Wind, clock_heading
from jumpline.model.terrain_types import BUILT_IN, TerrainType
from jumpline.session.edit_commands import SetSetting
from jumpline.session.game_guard import ground_is_fixed
from jumpline.session.terrain_commands import NameTerrainType, RemoveTerrainType, SetTerrainType
from jumpline.ui.document import Document
from jumpline.ui.inspector.board_rows import board_rows
from jumpline.ui.story.opening import story_rows
from jumpline.ui.tools.sight_rules import type_sight_rows
from jumpline.ui.widgets.choices import force_switch
from jumpline.ui.widgets.fields import Choice, ColourPicker, Dial, Field, Typed
from jumpline.ui.widgets.form import Row, button, heading, note, section, tick
from jumpline.ui.widgets.rule_set_rows import rule_set_rows


def setting_changer(document: Document, label: str, key: str) -> Callable[[Any], object]:
    """A function that gives one of the scenario's settings a value, as an undo step called `label`."""
    return lambda value: document.apply(SetSetting(key, value, called=label))


def roll_d12(document: Document, commit: Callable[[float], object]) -> None:
    """Roll the wind's hour, commit its heading, and announce it unless it was refused."""
    hour = random.randint(1, 12)
    towards = clock_heading(hour)
    # A commit also fails when the wind already blew that way, which is no refusal.
    if commit(towards) or played(document.view).wind.heading == towards:
        document.notice.emit(measures.rolled_wind_text(hour))


def _wind_rows(document: Document) -> list[Row]:
    wind: Wind = document.view.wind
    towards = setting_changer(document, _("Change wind"), "wind.towards")
    return [
        Row(_("Blows to"), Dial(), wind.heading, towards),
        Row(
            _("Heading (°)"),
            Typed(Heading(), _("random")),
            wind.heading,
            lambda value: towards("random" if value is None else value),
        ),
        Row(_("Force"), force_switch(), wind.force, setting_changer(document, _("Change wind"), "wind.force")),
        button(_("Roll a d12 now"), lambda: roll_d12(document, towards), "dices"),
        tick(_("Roll it at the start of each game"), wind.heading is None, lambda on: towards("random" if on else 0.0)),
    ]


def _wind_section(document: Document) -> list[Row]:
    view = document.view
    if not view.uses_jumps:
        return []
    return [
        section(_("Wind"), applies=view.wind.force or any(unit.jumps for unit in view.units)),
        *(replace(each, enabled=not ground_is_fixed(view)) for each in _wind_rows(document)),
    ]


def scenario_rows(document: Document) -> list[Row]:
    """The rows for the scenario's own settings: its name, rules, wind, board and story."""
    view = document.view
    row = partial(_setting_row, document)
    return [
        heading(_("Scenario"), 1.15),
        row(_("Name"), Typed(live=True), "name", view.name),
        row(_("Turns"), Typed(schema.TURN, _("no limit")), "turns", view.turns, _("The length of the game.")),
        *rule_set_rows(rule_sets_in_use(view), setting_changer(document, _("Change scenario"), "uses")),
        *_wind_section(document),
        section(_("Board"), applies=True),
        *board_rows(document),
        section(_("Story"), applies=view.author or view.date or view.place or view.background),
        row(_("Author"), Typed(live=True), "author", view.author),
        row(_("Date"), Typed(live=True), "date", view.date, _("When the action is set.")),
        row(_("Location"), Typed(live=True), "place", view.place),
        *story_rows(document),
        row(_("Map credit"), Typed(live=True), "credit", view.credit, _("Printed under the map.")),
    ]


def _setting_row(document: Document, label: str, field: Field, key: str, value: Any, tip: str = "") -> Row:
    return Row(label, field, value, setting_changer(document, _("Change scenario"), key), tip)


def type_rows(document: Document, kind: TerrainType) -> list[Row]:
    """The rows that edit a terrain type."""

    def commit(key: str) -> Callable[[Any], object]:
        return lambda value: document.apply(SetTerrainType(replace(kind, **{key: value})))

    def rename(name: str) -> None:
        document.apply(NameTerrainType(kind, name))

    def rating(label: str, key: str, tip: str) -> Row:
        return Row(label, Typed(schema.TERRAIN_TYPE.values[key], _("none")), getattr(kind, key), commit(key), tip)

    waters = Choice(((None, _("Dry")), ("fordable", _("Fordable")), ("deep", _("Deep"))))
    looks = Choice(((None, _("Automatic")), *((each.id, each.title) for each in BUILT_IN.values())))
    difficulty_tip = _(
        "The movement spent for each metre. 1 is open going, 2 or more wounds a paratrooper, and 0 is impassable."
    )
    rated = [
        Row(_("Difficulty"), Typed(schema.RATING), kind.difficulty, commit("difficulty"), difficulty_tip),
        Row(_("Water"), waters, kind.water, commit("water"), _("A man who lands in deep water drowns.")),
        rating(
            _("Cover"), "cover", _("In your rules’ own numbers. Measure tells it, and a man who has any is in cover.")
        ),
        *type_sight_rows(document, kind),
        rating(
            _("Resistance"), "resistance", _("In your rules’ own numbers. Jumpline prints it, and uses it in no sum.")
        ),
    ]
    rows = [
        heading(_("Terrain type: {name}").format(name=kind.title)),
        note(_("These apply to every shape of this type.")),
        Row(_("Type name"), Typed(), kind.title, rename),
        *([] if kind.relief else rated),
        tick(
            _("Relief only"),
            kind.relief,
            commit("relief"),
            _("It is high ground, for sight, and leaves the ratings beneath it as they are."),
        ),
        Row(_("Drawn as"), looks, kind.look, commit("look")),
        Row(_("Colour"), ColourPicker(), look_of(kind).fill, commit("colour")),
    ]
    if document.viewer is None and BUILT_IN.get(kind.id) != kind:
        text = _("Restore the built-in type") if kind.id in BUILT_IN else _("Delete this type")
        rows.append(button(text, lambda: document.apply(RemoveTerrainType(kind.id, called=text))))
    return rows
