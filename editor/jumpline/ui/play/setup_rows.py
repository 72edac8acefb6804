"""The panel while a game is set up: the wind, and then the deployment."""

from functools import partial

from jumpline.checks.deployment_checks import misplacements, units_to_place
from jumpline.i18n import _
from jumpline.model import measures
from jumpline.model.entities import Zone
from jumpline.model.game import Game
from jumpline.model.played import played
from jumpline.model.strength import men_or_stands
from jumpline.rules.play.conditions import follows_lines
from jumpline.rules.play.rights import Right, may
from jumpline.rules.play.steps import side_to_act
from jumpline.session.setup_commands import SetWind, StayOnTable
from jumpline.ui.document import Document
from jumpline.ui.inspector.scenario_rows import roll_d12
from jumpline.ui.tools.deploying import DeployTool
from jumpline.ui.widgets.fields import Dial
from jumpline.ui.widgets.form import Row, button, heading, note


def wind_rows(document: Document) -> list[Row]:
    """The clock on which the wind is given. Jumpline rolls it only once."""
    wind = played(document.view).wind

    def set_wind(heading: float) -> bool:
        return document.apply(SetWind(heading))

    rows = [
        heading(_("The wind"), 1.4),
        note(_("Roll a d12 and click its number on the clock, or let Jumpline roll.")),
        Row("", Dial(), wind.heading, set_wind, enabled=not document.refusal(SetWind(0.0))),
    ]
    if wind.heading is None:
        return [*rows, button(_("Roll a d12 now"), partial(roll_d12, document, set_wind), "dices")]
    return [*rows, heading(f"{measures.wind_text(wind)}.", 1.25), note(_("If you change it now, that is logged."))]


def deployment_rows(document: Document, tool: DeployTool) -> list[Row]:
    now = played(document.view)
    if not may(now, Right.DEPLOY):
        return []
    rows = [heading(_("The defender deploys"), 1.4)]
    asked = men_or_stands(
        (unit for unit in now.units if unit.jumps),
        _("You will be asked whether a soldier is beside each man who lands within reach."),
        _("You will be asked whether a soldier is beside each stand that lands within reach."),
    )
    if not follows_lines(now):
        rows, asked = [heading(_("Set up in secret"), 1.4)], _("Only figures on the map can be found.")
    if side_to_act(now) in (None, *(now.game or Game()).on_table):
        return [*rows, note(f"{_('Set up on the real table, and then go on.')} {asked}")]
    rows += [note(tool.hint), *placing_rows(document, tool), note("\n".join(misplacements(now)))]
    if not may(now, Right.STAY_ON_TABLE):
        return rows
    return [
        *rows,
        heading(_("Or leave the map alone")),
        button(_("Set up on the real table only"), partial(document.apply, StayOnTable())),
        note(asked),
    ]


def placing_rows(document: Document, tool: DeployTool) -> list[Row]:
    """A button for each unit that is due and not on the map. The next click on the map places it."""
    now, rows = played(document.view), []
    for unit in units_to_place(now):
        text = _("Place {unit}").format(unit=unit.title)
        if zone := now.find(Zone, unit.zone):
            text += f" ({zone.title})"
        rows.append(button(text, partial(tool.set_option, "waiting", unit), "crosshair", text))
    return rows
