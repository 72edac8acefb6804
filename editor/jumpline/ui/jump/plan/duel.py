"""The duel: a short plan for each player, to roll for in secret."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from jumpline.drawing.marks import Mark
from jumpline.drawing.plans import named_lines, suggested_posts
from jumpline.editing.edits import free_id
from jumpline.exports.formats import SHEETS_PDF
from jumpline.exports.writers import Sheets
from jumpline.i18n import _
from jumpline.model.print_options import paper_size
from jumpline.planning import messages
from jumpline.planning.duel import Duel, solve_duel
from jumpline.planning.what_if import answer_to_own_lines, if_seen
from jumpline.progress import Progress, part_of
from jumpline.session.command import Together
from jumpline.session.setup_commands import Deploy, SetLine
from jumpline.sheets import duel_plans
from jumpline.sheets.typeset.document import set_plain_pages
from jumpline.ui.exporting import ask_where_to_export, export_bytes, file_stem, usual_paper
from jumpline.ui.jump.plan.task import Task
from jumpline.ui.widgets.fields import Switch
from jumpline.ui.widgets.form import Row, button, heading, note


class _Shown(NamedTuple):
    """Which choice of the two short plans is on the map."""

    of_plans: bool  # the paratroops', or else the defender's
    number: int


class DuelTask(Task):
    offers_loads = True

    @property
    def covers_odds(self) -> bool:
        return self.duel is not None

    def premises(self) -> object:
        return self.premises_of_both_sides()

    def forget(self) -> None:
        self.duel: Duel | None = None
        self.cases: list[str] = []
        self._shown = _Shown(True, 0)

    def _solve(self) -> Callable[..., Duel]:
        self.forget()
        return partial(solve_duel, self.question())

    def _guess(self, duel: Duel) -> Callable[..., list[str]]:
        question = self.question()

        def guess(progress: Progress, _report: object) -> list[str]:
            own = answer_to_own_lines(question, part_of(progress, 0, 0.2))
            seen = messages.case_text(duel, if_seen(question, part_of(progress, 0.2, 1)))
            return [seen, messages.own_lines_text(duel.question, *own)] if own else [seen]

        return guess

    def rows(self) -> list[Row]:
        duel = self.duel
        rows = [self.work_button(_("Work out the plans"), self._solve, "duel"), heading(self.trouble)]
        if duel and duel.short_plans:
            rows += [
                heading(messages.verdict(duel)),
                *self._choice_rows(duel, of_plans=True),
                *self._choice_rows(duel, of_plans=False),
                note("\n".join(self._by_tape(duel))),
                self._use_row(duel),
                button(_("Save this player’s plan to print…"), partial(self._save, duel), "file-down"),
                note(
                    messages.guess_warning(duel, duel.short_plans[self._shown.number]) if self._shown.of_plans else ""
                ),
                note(" ".join(messages.small_print(duel))),
            ]
            if any(each.zone for each in duel.question.sentries):
                guess = self.work_button(_("What if the lines are seen?"), partial(self._guess, duel), "cases")
                rows += [guess, *map(note, self.cases)]
        elif duel:
            rows.append(heading("" if self.job.busy else _("Stopped before the end.")))
            rows += [
                heading(messages.verdict(duel)),
                note(_("That is the best answer so far. The map shows its likeliest lines.")),
            ]
        else:
            rows.append(
                note(
                    _(
                        "Neither side sees the other’s choice. This finds a short plan for each, "
                        "and what arrives when both play well."
                    )
                )
            )
        return rows

    def _choice_rows(self, duel: Duel, *, of_plans: bool) -> list[Row]:
        faces = (
            [each.faces for each in duel.short_plans] if of_plans else [each.faces for each in duel.short_deployments]
        )
        if not (of_plans or duel.question.posted_units):
            return []
        switch = Switch(tuple((_Shown(of_plans, n), messages.faces_text(each)) for n, each in enumerate(faces)))
        return [
            heading(_("The paratroops") if of_plans else _("The defender")),
            note(messages.shortening_cost(duel, of_plans=of_plans)),
            Row("", switch, self._shown, self._show, _("Click a roll to see it on the map.")),
        ]

    def _by_tape(self, duel: Duel) -> list[str]:
        """The lines or the posts that are on the map, in words."""
        of_plans, index = self._shown
        if of_plans:
            return messages.line_texts(duel.question, duel.short_plans[index].choice)
        return messages.post_texts(duel.question, duel.short_deployments[index].choice)

    def _use_row(self, duel: Duel) -> Row:
        (of_plans, index), document = self._shown, self.planner.document
        if of_plans:
            use = Together([SetLine(*each) for each in zip(self.squads, duel.short_plans[index].choice, strict=True)])
        else:
            units = duel.question.units_at_posts(duel.short_deployments[index].choice)
            use = Together([Deploy(unit) for unit in units], called=_("Deploy"))
        text = _("Use these lines") if of_plans else _("Use these posts")
        return button(text, lambda: document.apply(use), enabled=not document.refusal(use))

    def _show(self, shown: _Shown) -> None:
        self._shown = shown
        self.changed.emit()

    def _save(self, duel: Duel) -> None:
        now, document, of_plans = self.now, self.planner.document, self._shown.of_plans

        def pdf(progress: Progress) -> bytes:
            pages = set_plain_pages(
                duel_plans.duel_blocks(now, duel, of_plans=of_plans), paper_size(usual_paper()), now.title
            )
            return SHEETS_PDF.write(Sheets(pages, now.title), progress)

        name = free_id(
            f"{file_stem(document, of_view=False)} {_('The paratroops') if of_plans else _('The defender')}", ()
        )
        if path := ask_where_to_export(self.page, _("Save the sheets"), [SHEETS_PDF], name):
            document.notice.emit(export_bytes(self.page, path, pdf))

    def marks_over(self) -> list[Mark]:
        duel, (of_plans, index) = self.duel, self._shown
        if duel is None:
            return []
        if not of_plans:
            return suggested_posts(duel.short_deployments[index].choice, duel.question.reach, self.dot)
        lines = duel.short_plans[index].choice if duel.short_plans else duel.plans[0][1]
        return named_lines(self.now, duel.question.squads, lines, self.dot)
