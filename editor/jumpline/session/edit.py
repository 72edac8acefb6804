"""An edit of the design is made on the viewer's view, so that it cannot touch or reveal what is hidden from him."""

from collections.abc import Collection
from dataclasses import field, replace

from jumpline.editing.bridges import with_crossings_followed
from jumpline.editing.jumping_stands import with_companies_in_stands
from jumpline.editing.outlines import with_outlines_repaired
from jumpline.editing.references import refuse_new_broken_references
from jumpline.editing.rule_sets import with_needed_rule_sets
from jumpline.model.scenario import Scenario
from jumpline.model.view import View
from jumpline.session.command import Command, Effect, command
from jumpline.session.side_edits import merge_edit


@command
class Edit(Command):
    """A command that changes the design, and is written as a change to a view."""

    locked: Collection[int] = field(default=(), kw_only=True)

    def edited(self, view: View) -> View:
        """Return the view with the change made. Raises InputError."""
        raise NotImplementedError

    def previewed(self, view: View) -> View:
        return with_crossings_followed(view, self.edited(view), self.locked)

    def with_locked(self, uids: Collection[int]) -> Command:
        return replace(self, locked=uids)

    def applied(self, full: Scenario, view: View) -> Effect:
        return effect_of_edit(full, view, self.previewed(view))


def effect_of_edit(full: Scenario, view: View, edited: View, said: str = "") -> Effect:
    """Carry an edited view into the full scenario. The notice begins with what the edit itself `said`."""
    edited, notice = with_outlines_repaired(view, edited)
    edited, divided = with_companies_in_stands(view, edited)
    refuse_new_broken_references(view, edited)
    edited, taken_up = with_needed_rule_sets(view, edited)
    return Effect(merge_edit(full, view, edited), " ".join(filter(None, (said, notice, divided, taken_up))))
