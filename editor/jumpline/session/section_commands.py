"""Commands that add, retitle, order and remove the pack's sections. `model/pack_sections.py` lists them."""

from collections.abc import Sequence
from dataclasses import replace

from jumpline.editing import edits
from jumpline.formats.section_values import unknown_section
from jumpline.i18n import N_, _
from jumpline.model.entities import Section
from jumpline.model.pack_options import SECTIONS, SIGHT
from jumpline.model.pack_sections import own_names, with_only
from jumpline.model.view import View
from jumpline.model.viewpoint import Viewpoint
from jumpline.problems import InputError
from jumpline.rules.sight.viewpoints import eyes_at
from jumpline.session.command import command, umpire_only
from jumpline.session.edit import Edit


@command
class AddSection(Edit):
    """Adds a section of the author's own, as the last of the view's `sections`."""

    label = N_("Add a section")
    heading: str = ""  # with none, it gets a title that no other has

    def edited(self, view: View) -> View:
        taken = {each.title for each in view.sections}
        titles = (_("Section {n}").format(n=n) for n in range(1, len(taken) + 2))
        title = _one_line(self.heading) or next(each for each in titles if each not in taken)
        return edits.add(view, Section(title=title))


@command
class RenameSection(Edit):
    """Retitles the section of that name, or the author's own of that uid. With no title, one of ours has ours again."""

    label = N_("Rename a section")
    section: str | int
    heading: str

    def edited(self, view: View) -> View:
        title = _one_line(self.heading)
        if isinstance(self.section, str) and self.section in SECTIONS:
            titles = {**dict(view.pack.titles), self.section: "" if title == _(SECTIONS[self.section]) else title}
            stated = tuple(sorted(each for each in titles.items() if each[1]))
            return replace(view, pack=replace(view.pack, titles=stated))
        if not title:
            raise InputError(_("A section needs a title."))
        return edits.substitute(view, _uids_of(view, self.section), lambda each: [replace(each, title=title)])


@command
class RemoveSection(Edit):
    """Removes the author's own sections of that name, or the one of that uid."""

    label = N_("Remove a section")
    section: str | int

    def edited(self, view: View) -> View:
        return edits.substitute(view, _uids_of(view, self.section), lambda _each: ())


@command
class SetSectionReader(Edit):
    """Says which side alone reads one of the author's own sections; with none, everyone does."""

    label = N_("Change who reads a section")
    uid: int
    side: str | None

    def edited(self, view: View) -> View:
        return edits.update(view, self.uid, side=self.side)

    def refusal(self, view: View) -> str | None:
        return umpire_only(view)


@command
class ChooseSections(Edit):
    """Prints just these sections, in this order."""

    label = N_("Change the pack")
    names: Sequence[str]

    def edited(self, view: View) -> View:
        if not self.names:
            raise InputError(_("A pack needs at least one section."))
        _refuse_unknown(view, self.names)
        return replace(view, pack=with_only(view, self.names))


@command
class ChooseDeadGround(Edit):
    """Puts a map of dead ground into the pack, or takes it out."""

    label = N_("Change the pack")
    viewpoint: Viewpoint
    wanted: bool

    def edited(self, view: View) -> View:
        pack = view.pack
        others = tuple(each for each in pack.dead_ground if each != self.viewpoint)
        if not self.wanted:
            return replace(view, pack=replace(pack, dead_ground=others))
        if self.viewpoint.at and view.view_of is not None:
            raise InputError(_("Every reader gets the map from a point, so only the umpire can add one."))
        eyes_at(view, self.viewpoint)
        left_out = tuple(name for name in pack.left_out if name != SIGHT)
        return replace(view, pack=replace(pack, dead_ground=(*others, self.viewpoint), left_out=left_out))


@command
class BreakBeforeSection(Edit):
    """Says whether a section begins a new page."""

    label = N_("Change the pack")
    name: str
    begins_page: bool

    def edited(self, view: View) -> View:
        _refuse_unknown(view, [self.name])
        others = tuple(each for each in view.pack.new_page_before if each != self.name)
        names = (*others, self.name) if self.begins_page else others
        return replace(view, pack=replace(view.pack, new_page_before=names))


def _one_line(title: str) -> str:
    return " ".join(title.split())


def _uids_of(view: View, section: str | int) -> set[int]:
    return {each.uid for each in view.sections if section in (each.key, each.uid)}


def _refuse_unknown(view: View, names: Sequence[str]) -> None:
    for name in names:
        if fault := unknown_section(name, own_names(view)):
            raise InputError(fault)
