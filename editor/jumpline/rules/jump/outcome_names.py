"""What the seven outcomes and a man's wounds are called."""

from jumpline.i18n import N_, _, ngettext
from jumpline.rules.jump.dice import Outcome

OUTCOME_NAMES = {
    Outcome.UNHURT: N_("Unhurt"),
    Outcome.WOUNDED: N_("Wounded"),
    Outcome.KILLED: N_("Killed"),
    Outcome.DROWNED: N_("Drowned"),
    Outcome.CAPTURED: N_("Captured"),
    Outcome.RETURNING: N_("Returning"),
    Outcome.LOST: N_("Lost"),
}


def wounds_text(wounds: int) -> str:
    return ngettext("{count} wound", "{count} wounds", wounds).format(count=wounds) if wounds else _("no wound")
