"""The house rules."""

from typing import Any

from jumpline.formats import schema
from jumpline.formats.values import Numbers
from jumpline.i18n import _
from jumpline.ui.document import Document
from jumpline.ui.map.panels.scenario_rows import changing
from jumpline.ui.widgets.fields import Field, Several, Tick, Typed
from jumpline.ui.widgets.form import Row, ScrollingForm, heading, note


class RulesPanel(ScrollingForm):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        document.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        self.form.show_rows(self.rows())

    @property
    def locked(self) -> bool:
        return False

    def rows(self) -> list[Row]:
        raise NotImplementedError

    def rule(self, label: str, key: str, field: Field | None = None, names: tuple[str, ...] = ()) -> Row:
        value: Any = schema.RULES.values[key]
        field = field or (Several(names, value.each) if isinstance(value, Numbers) else Typed(value))
        commit = changing(self._document, _("Change house rule"), f"rules.{key}")
        return Row(
            label, field, getattr(self._document.view.rules, key), commit, enabled=not self.locked, wide=bool(names)
        )


class JumpRules(RulesPanel):
    @property
    def locked(self) -> bool:
        """Results are worked out from the dice, so a change now would rewrite them."""
        return self._document.view.game is not None and self._document.view.game.locked

    def rows(self) -> list[Row]:
        return [
            note(_("The rules are locked with the jump lines, until a new game.") if self.locked else ""),
            heading(_("As published")),
            self.rule(_("Capture radius (m)"), "capture_radius"),
            self.rule("", "fire_on_descent", Tick(_("The enemy may fire on the descent"))),
            heading(_("Our readings")),
            note(_("The published rules are silent on these. Change them to suit your club.")),
            self.rule(_("Wounds that kill"), "wounds_to_kill"),
            self.rule(_("Force III drifts these times d+ and d-"), "wind_3", names=("d+", "d-")),
            note(_("d+ is the higher damage die, and d- the lower. Force 0 drifts d-, force I d+, and force II both.")),
        ]
