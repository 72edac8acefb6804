"""The house rules of a jump."""

from jumpline.i18n import _
from jumpline.rules.jump.methods import game_words
from jumpline.ui.inspector.rules_panel import RulesPanel
from jumpline.ui.widgets.fields import TickBox
from jumpline.ui.widgets.form import Row, heading, note


class JumpRules(RulesPanel):
    def rows(self) -> list[Row]:
        return [
            note(game_words(self._document.view).rules_note),
            heading(_("As published")),
            self.rule(_("Capture radius (m)"), "capture_radius"),
            self.rule("", "fire_on_descent", TickBox(_("The enemy may fire on the descent"))),
            heading(_("Our readings")),
            note(_("The published rules are silent on these. Change them to suit your club.")),
            self.rule(_("Wounds that kill"), "wounds_to_kill"),
            self.rule("", "water_goes_on", TickBox(_("Deep water goes on beyond the edge"))),
            self.rule(_("Force III drifts these times d+ and d-"), "wind_3", names=("d+", "d-")),
            note(_("d+ is the higher damage die, and d- the lower. Force 0 drifts d-, force I d+, and force II both.")),
        ]
