"""Play by mail: the umpire sends a side its file, and takes the jump lines from the one that comes back."""

import random
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QVBoxLayout, QWidget

from jumpline.editing.edits import free_id
from jumpline.i18n import _
from jumpline.model import measures
from jumpline.model.entities import JumpLine
from jumpline.model.played import played
from jumpline.model.rules import clock_heading
from jumpline.model.view import View
from jumpline.problems import InputError
from jumpline.progress import Cancelled
from jumpline.rules.jump.dice import new_seed
from jumpline.rules.play.steps import side_to_act
from jumpline.session.mail import ImportOrders, Orders, RollWindToSend
from jumpline.session.mailed_turns import Act, ImportTurn
from jumpline.ui.document import Document
from jumpline.ui.exporting import file_stem, written_notice
from jumpline.ui.files.file_commands import YAML
from jumpline.ui.jobs import run_with_progress
from jumpline.ui.widgets import file_dialogs
from jumpline.ui.widgets.fields import Choice
from jumpline.ui.widgets.form import Form, Row, ScrollingForm, heading, note, tick
from jumpline.ui.widgets.text import plain_label, show_error

_Role = QDialogButtonBox.ButtonRole
# A dialog's results; 0 is Cancel.
_IMPORT = 1
_LOCK = 2


def send_orders(parent: QWidget, document: Document) -> None:
    """Ask for a side and a name, and write that side's file."""
    if not _is_umpire(document):
        return
    if not document.view.sides:
        document.notice.emit(_("This scenario has no sides yet."))
        return
    dialog = _SendDialog(parent, document.view)
    accepted = dialog.exec()
    side, roll = dialog.side, dialog.roll
    dialog.deleteLater()
    if not accepted:
        return
    name = f"{file_stem(document)}-{free_id(side, ())}"
    path = file_dialogs.ask_to_save(parent, _("Send a side its file"), _("Scenarios"), YAML, name)
    if path is None:
        return
    hour = random.randint(1, 12)
    wind = RollWindToSend(side, clock_heading(hour), new_seed()) if roll else None
    try:
        sent = document.exported(side, after=wind)
        saving = _("Saving “{name}”…").format(name=path.name)
        warning = run_with_progress(parent, saving, lambda _progress: sent.write(path), cancellable=False)
    except InputError as error:
        show_error(parent, _("“{name}” was not written.").format(name=path.name), error)
        return
    said = [written_notice(path, warning)]
    if wind:  # only now, so that a file that was not written leaves the wind unrolled
        document.apply(wind)
        said.append(measures.rolled_wind_text(hour))
        said.append(_("Save your scenario, so that it keeps this wind."))
    document.notice.emit(" ".join(said))


def import_orders(parent: QWidget, document: Document, path: Path | None = None) -> None:
    """Show what a side's returned file changes, and take it if the umpire agrees."""
    if not _is_umpire(document):
        return
    paths = [path] if path else file_dialogs.ask_to_open(parent, _("Import a side’s orders"), _("Scenarios"), YAML)
    for each in paths:
        _import(parent, document, each)


def _import(parent: QWidget, document: Document, path: Path) -> None:
    read = document.orders_reader()
    try:
        orders = run_with_progress(parent, _("Opening “{name}”…").format(name=path.name), lambda _progress: read(path))
    except InputError as error:
        show_error(parent, _("No orders were taken from “{name}”.").format(name=path.name), error)
        return
    except Cancelled:
        return
    if orders.acts is not None:
        _import_turn(parent, document, orders, orders.acts)
        return
    locking = ImportOrders(orders, new_seed())
    dialog = _OrdersDialog(parent, orders, document.refusal(locking))
    answer = dialog.exec()
    dialog.deleteLater()
    if answer == _LOCK and document.apply(locking):
        document.notice.emit(_("The jump lines are locked. The enemy may now deploy."))
    elif answer == _IMPORT and document.apply(ImportOrders(orders)):
        document.notice.emit(_("Imported the jump lines of {side}.").format(side=orders.side.title))


def _import_turn(parent: QWidget, document: Document, orders: Orders, acts: tuple[Act, ...]) -> None:
    dialog = _OrdersDialog(parent, orders, document.refusal(ImportTurn(orders.side.id, acts, go_on=True)))
    answer = dialog.exec()
    dialog.deleteLater()
    if answer and document.apply(ImportTurn(orders.side.id, acts, go_on=answer == _LOCK)):
        document.notice.emit(_("Imported. Save the game, and send the next side its file."))


def _is_umpire(document: Document) -> bool:
    """Whether the umpire is looking. Anyone else is told what to do instead."""
    if document.view.mailed:
        document.notice.emit(_("This is a side’s file. To send in your orders, save it and give it to the umpire."))
    elif document.viewer:
        document.notice.emit(_("Only the umpire can send files and import orders. Change to the umpire’s view."))
    return document.viewer is None


def _line_text(line: JumpLine | None) -> str:
    if line is None:
        return _("no line")
    x, y = (measures.number(each, 2) for each in line.start)
    return _("from {x}, {y} m, heading {heading}, on turn {turn}").format(
        x=x, y=y, heading=measures.heading_text(line.heading), turn=line.turn
    )


def _change_rows(title: str, was: str, now: str) -> list[Row]:
    before = _("Was: {line}").format(line=was)
    after = _("Now: {line}").format(line=now)
    return [heading(title), note(f"{before}\n{after}")]


class _SendDialog(QDialog):
    def __init__(self, parent: QWidget, view: View) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Send a side its file"))
        self._sides = Choice(tuple((side.id, side.title) for side in view.sides))
        self._form = Form()
        jumping = {unit.side for unit in view.units if unit.jumps}
        # Once the lines are locked, it is the enemy's turn for a file.
        self._locked = locked = bool(view.game and view.game.locked)
        self.side = next((side.id for side in view.sides if (side.id in jumping) != locked), view.sides[0].id)
        if view.game and view.game.phase:
            self.side = side_to_act(view) or self.side
            self._locked = locked or view.game.phase != "setup"
        self.roll = self._unrolled = played(view).wind.heading is None
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        save = buttons.addButton(_("Save the file…"), _Role.AcceptRole)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        layout = QVBoxLayout(self)
        layout.addWidget(self._form)
        layout.addStretch(1)
        layout.addWidget(buttons)
        save.setDefault(True)
        self.setMinimumWidth(420)
        self._set("side", self.side)

    def _set(self, name: str, value: object) -> None:
        setattr(self, name, value)
        rows = [
            Row(_("Side"), self._sides, self.side, partial(self._set, "side")),
            note(
                _("The file holds only what this side may know, of the scenario and of the game so far.")
                if self._locked
                else _(
                    "The file holds only what this side may know. Its player draws jump lines in it and sends it back."
                )
            ),
        ]
        if self._unrolled:
            rows.append(
                tick(_("Roll the wind first, so that the player knows it"), self.roll, partial(self._set, "roll"))
            )
        self._form.show_rows(rows)


class _OrdersDialog(QDialog):
    def __init__(self, parent: QWidget, orders: Orders, fault: str | None) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Import a side’s orders"))
        rows = [heading(_("Orders from {side}").format(side=orders.side.title), 1.15)]
        for squad, old, new in orders.changes:
            rows += _change_rows(squad.title, _line_text(old), _line_text(new))
        for act in orders.acts or ():
            rows += _change_rows(act.name, act.was, act.now)
        of_lines = orders.acts is None
        if not (orders.changes or orders.acts):
            rows.append(note(_("No jump line has changed.") if of_lines else _("Nothing has changed.")))
        if orders.ignored:
            rows += [heading(_("Not imported"), 1.15), *map(note, orders.ignored)]
        page = ScrollingForm()
        page.form.show_rows(rows)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        buttons.rejected.connect(self.reject)
        going_on = _("Import and lock") if of_lines else _("Import and go on")
        only, lock = (buttons.addButton(text, _Role.ActionRole) for text in (_("Import"), going_on))
        only.clicked.connect(lambda: self.done(_IMPORT))
        lock.clicked.connect(lambda: self.done(_LOCK))
        only.setEnabled(bool(orders.changes or orders.acts))
        lock.setEnabled(fault is None)
        layout = QVBoxLayout(self)
        layout.addWidget(page, 1)
        locking = _("Locking fixes every side’s lines for this game, and leaves the scenario’s design as it is.")
        layout.addWidget(
            plain_label(fault or (locking if of_lines else _("Going on ends this side’s move.")), wrap=True)
        )
        layout.addWidget(buttons)
        only.setDefault(True)
        self.resize(540, 440)
