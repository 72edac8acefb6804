"""The house rules."""

from typing import Any

from jumpline.formats import schema
from jumpline.formats.values import Numbers
from jumpline.i18n import _
from jumpline.session.game_guard import ground_is_fixed
from jumpline.ui.document import Document
from jumpline.ui.inspector.scenario_rows import setting_changer
from jumpline.ui.tools.sight_rules import sight_rules_button
from jumpline.ui.widgets.fields import Field, SeveralNumbers, Typed
from jumpline.ui.widgets.form import Row, ScrollingForm, heading, note
from jumpline.ui.widgets.lengths import with_lengths


class RulesPanel(ScrollingForm):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        document.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        fixed = ground_is_fixed(self._document.view)
        why = note(_("During a game, only the umpire can change the rules.") if fixed else "")
        sight = [heading(_("Sight")), sight_rules_button(self._document)]
        self.form.show_rows(with_lengths([why, *self.rows(), *sight], self._document.view.board))

    def rows(self) -> list[Row]:
        raise NotImplementedError

    def rule(self, label: str, key: str, field: Field | None = None, names: tuple[str, ...] = ()) -> Row:
        value: Any = schema.RULES.values[key]
        field = field or (SeveralNumbers(names, value.each) if isinstance(value, Numbers) else Typed(value))
        commit = setting_changer(self._document, _("Change house rule"), f"rules.{key}")
        return Row(
            label,
            field,
            getattr(self._document.view.rules, key),
            commit,
            enabled=not ground_is_fixed(self._document.view),
            wide=bool(names),
        )
