"""Keeping the rules that a scenario `uses` in step with its units."""

from dataclasses import replace

from jumpline.i18n import N_, _
from jumpline.model.content import C, Content
from jumpline.model.knowledge import is_hidden
from jumpline.model.rules import JUMPS, MARCHES, RULE_SETS

_TAKEN_UP = {
    JUMPS: N_("The scenario now uses jumps, so it has a Jump tab."),
    MARCHES: N_("The scenario now uses marches, so it has a March tab."),
}


def rule_sets_in_use(scenario: Content) -> tuple[str, ...]:
    """What `uses` says, or else what the contents need."""
    used = {JUMPS: scenario.uses_jumps, MARCHES: scenario.uses_marches}
    return tuple(each for each in RULE_SETS if used[each])


def switch_rule_set(uses: tuple[str, ...], rule_set: str, *, on: bool) -> tuple[str, ...]:
    """Return `uses` with one set of rules put in or taken out."""
    return tuple(each for each in RULE_SETS if (on if each == rule_set else each in uses))


def with_needed_rule_sets(before: Content, after: C) -> tuple[C, str]:
    """Take up the rules that an edit has first made necessary, and say so.

    Every side sees `uses`, so a unit that is hidden from the enemy does not change it.
    """

    def is_needed(scenario: Content, rule_set: str) -> bool:
        return any(not is_hidden(scenario, unit) for unit in scenario.units_needing(rule_set))

    notices = []
    for each in RULE_SETS:
        if after.leaves_out(each) and is_needed(after, each) and not is_needed(before, each):
            after = replace(after, uses=switch_rule_set(rule_sets_in_use(after), each, on=True))
            notices.append(_(_TAKEN_UP[each]))
    return after, " ".join(notices)
