"""The ticks that say which rules a scenario uses."""

from collections.abc import Callable
from functools import partial

from jumpline.editing.rule_sets import switch_rule_set
from jumpline.i18n import _
from jumpline.model.rules import JUMPS, MARCHES
from jumpline.ui.widgets.form import Row, tick


def rule_set_rows(uses: tuple[str, ...], commit: Callable[[tuple[str, ...]], object]) -> list[Row]:
    """A tick for each set of rules. `commit` is given all that are then ticked."""

    def switch(rule_set: str, on: bool) -> None:
        commit(switch_rule_set(uses, rule_set, on=on))

    ticks = (
        (JUMPS, _("Uses jumps"), _("Paratroops, gliders and the wind, with the Jump tab and its aids.")),
        (MARCHES, _("Uses marches"), _("Movement points and objectives, with the March tab and its templates.")),
    )
    return [tick(text, rule_set in uses, partial(switch, rule_set), tip) for rule_set, text, tip in ticks]
