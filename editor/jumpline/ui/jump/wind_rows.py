"""The Jump tab's wind. Its clock sets a fixed wind, and only supposes one that is still to be rolled."""

from jumpline.i18n import _
from jumpline.model.played import played
from jumpline.rules.jump.messages import readings
from jumpline.session.game_guard import ground_is_fixed
from jumpline.session.setup_commands import SetWind
from jumpline.ui.document import Document
from jumpline.ui.inspector.scenario_rows import setting_changer
from jumpline.ui.jump.planner import Planner
from jumpline.ui.widgets.choices import force_switch
from jumpline.ui.widgets.fields import Dial
from jumpline.ui.widgets.form import Row, button, heading, note


def wind_rows(planner: Planner) -> list[Row]:
    document, force = planner.document, planner.now.wind.force
    change_force = setting_changer(document, _("Change wind"), "wind.force")
    is_our_reading = force == 3 and readings(planner.now)
    return [
        heading(_("Wind")),
        *_direction_rows(document),
        Row(_("Force"), force_switch(), force, change_force, enabled=not ground_is_fixed(document.view), wide=True),
        note(_("How far force III drifts is our reading; see Rules.") if is_our_reading else ""),
    ]


def _direction_rows(document: Document) -> list[Row]:
    towards = played(document.view).wind.heading
    if towards is not None:
        may_set = not document.refusal(SetWind(0.0))
        return [
            Row(_("Blows towards"), Dial(), towards, lambda to: document.apply(SetWind(to)), enabled=may_set, wide=True)
        ]
    tip = _("The wind is rolled in the game. Click an hour to suppose it, for these odds and plans and for printing.")
    supposed = document.supposed_wind
    return [
        Row(_("Suppose it blows towards"), Dial(tip), supposed, document.suppose_wind, wide=True),
        button(_("Average all twelve"), lambda: document.suppose_wind(None), enabled=supposed is not None),
    ]
