"""Which tabs the window offers, by their titles. The first of each list is the one to open."""

from jumpline.checks.deployment_checks import units_to_place
from jumpline.model.played import played
from jumpline.model.view import View
from jumpline.rules.play import conditions
from jumpline.rules.play.rights import Right, may


def tabs_for_editing(view: View) -> list[str]:
    return ["Map", "Forces", *(["Jump"] if view.uses_jumps else []), *(["March"] if view.uses_marches else []), "Print"]


def tabs_for_playing(view: View) -> list[str]:
    """List the tabs on which the viewer has something to do at this step."""
    now = played(view)
    if conditions.is_over(now):
        return ["Result"]
    if conditions.has_lines_to_draw(now):
        tabs = ["Jump"]
    elif conditions.has_units_to_march(now):
        tabs = ["Table", "March"] if units_to_place(now) else ["March", "Table"]
    elif conditions.is_at(now, "deploy") and may(now, Right.DEPLOY) and any(unit.jumps for unit in now.units):
        tabs = ["Table", "Jump"]  # whose Plan page finds posts for the sentries
    else:
        tabs = ["Table"]
    return list(dict.fromkeys(["Table", *tabs])) if conditions.is_umpiring_by_mail(now) else tabs
