"""The dialog that offers three tables from the user's terrain."""

import random
from collections.abc import Collection as Uids
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QButtonGroup,
    QDialog,
    QDialogButtonBox,
    QFrame,
    QHBoxLayout,
    QPushButton,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

from jumpline.editing.table_making import keeping
from jumpline.editing.table_making.countries import COUNTRIES, CROWDINGS
from jumpline.editing.table_making.filling import has_room_for_a_game
from jumpline.editing.table_making.offers import GAMES, OFFERED, TableWish
from jumpline.formats.collection import starter_collection
from jumpline.formats.values import Number
from jumpline.i18n import _, cut_short, ngettext
from jumpline.model import measures
from jumpline.model.collection import Collection
from jumpline.model.entities import Shape
from jumpline.model.view import View
from jumpline.planning.table_verdict_words import verdict_in_full
from jumpline.ui.files.table_choice import TableChoice
from jumpline.ui.files.table_making.offer import Offer, make_offers
from jumpline.ui.files.table_making.pictures import Card, KeepingPicture
from jumpline.ui.jobs import Background, ProgressRow
from jumpline.ui.widgets.fields import Choice, Typed
from jumpline.ui.widgets.form import Row, ScrollingForm, heading, note
from jumpline.ui.widgets.icons import with_icon
from jumpline.ui.widgets.text import plain_label

_SEEDS = Number(0, 999_999_999, whole=True)
_SHORT_SEEDS = 9000  # the first is below this, to be easy to note down


class TableDialog(QDialog):
    """Makes new tables, or fills in an `open_map` round all of its terrain or round what is `selected`."""

    def __init__(
        self,
        parent: QWidget,
        collection: Collection,
        open_map: View | None = None,
        selected: Uids[int] = (),
        locked: Uids[int] = (),
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Make me a table"))
        self._collection, self._open_map = collection, open_map
        self._locked = frozenset(locked)
        self._own = keeping.authors_own(open_map, locked) if open_map else set()
        self._selected = keeping.with_supports(open_map, selected) if open_map else set()
        self._table = TableChoice(self._change_table)
        self._board = self._table.board
        start = "selection" if self._selected else "map" if open_map else "new"
        self._values: dict[str, Any] = {"start": start, "country": next(iter(COUNTRIES)), "crowding": "normal"}
        self._values |= {"game": None, "seed": random.randrange(1, _SHORT_SEEDS)}
        self._kept: set[int] = set()
        self._last_kept: tuple[Shape, ...] = ()  # what the tables on offer were made round
        self._trouble = ""  # why there are no more tables
        self._has_picked = False  # until then, the first table that fares well is chosen for him
        self.offers: list[Offer] = []
        self._job = Background(self)
        self._make_widgets()
        self._lay_out()
        self._connect()
        self._start_from(start)

    def _make_widgets(self) -> None:
        self._side = ScrollingForm()
        self.form = self._side.form
        self.picture = KeepingPicture()
        self.cards = [Card() for _n in range(OFFERED)]
        self._chosen = QButtonGroup(self)
        for n, card in enumerate(self.cards):
            self._chosen.addButton(card, n)
        self.cards[0].setChecked(True)
        self.sentence = plain_label(wrap=True, scale=1.1)
        self.notes = plain_label(wrap=True)
        self.hint = plain_label(wrap=True)
        self.release_button = QPushButton(_("Let them all go"), autoDefault=False)
        self.starter_button = QPushButton(_("Use the starter terrain"), autoDefault=False)
        self.more_button = with_icon(QPushButton(autoDefault=False), "dices")
        self.progress = ProgressRow(self._job)
        self.buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self.use_button = self.buttons.addButton("", QDialogButtonBox.ButtonRole.AcceptRole)
        self.use_button.setDefault(True)

    def _lay_out(self) -> None:
        self._side.setFixedWidth(310)
        keeping_line = QHBoxLayout()
        keeping_line.addWidget(self.hint, 1)
        keeping_line.addWidget(self.release_button)
        words = QScrollArea(widgetResizable=True)  # of a fixed height, so that the picture stays still
        words.setFrameShape(QFrame.Shape.NoFrame)
        holder = QWidget()
        lines = QVBoxLayout(holder)
        lines.setContentsMargins(0, 0, 0, 0)
        lines.addWidget(self.sentence)
        lines.addWidget(self.notes)
        lines.addStretch(1)
        words.setWidget(holder)
        words.setFixedHeight(self.fontMetrics().lineSpacing() * 7)
        self.hint.setFixedHeight(max(self.fontMetrics().lineSpacing() * 2, self.release_button.sizeHint().height()))
        middle = QVBoxLayout()
        middle.addLayout(keeping_line)
        middle.addWidget(self.picture, 1)
        middle.addWidget(self.starter_button, 0, Qt.AlignmentFlag.AlignHCenter)
        middle.addWidget(words)
        cards = QVBoxLayout()
        for card in self.cards:
            cards.addWidget(card, 1)
        columns = QHBoxLayout()
        columns.setSpacing(12)
        columns.addWidget(self._side)
        columns.addLayout(middle, 1)
        columns.addLayout(cards)
        foot = QHBoxLayout()
        foot.addWidget(self.progress, 2)
        foot.addStretch(1)
        foot.addWidget(self.more_button)
        foot.addWidget(self.buttons)
        page = QVBoxLayout(self)
        page.addLayout(columns, 1)
        page.addLayout(foot)
        room = self.screen().availableGeometry()
        self.resize(min(room.width() - 30, 1600), min(room.height() - 60, 900))

    def _connect(self) -> None:
        self._job.reported.connect(self._add_offer)
        self._job.failed.connect(self._give_up)
        self.progress.stopped.connect(lambda: self._give_up(_("Stopped.")))
        self._chosen.idToggled.connect(self._show_tables)
        self._chosen.idClicked.connect(self._pick)
        self.picture.keeping_wanted.connect(self._keep)
        self.release_button.clicked.connect(self._release_all)
        self.starter_button.clicked.connect(self._use_starter)
        self.more_button.clicked.connect(self._roll_again)
        self.buttons.accepted.connect(self.accept)
        self.buttons.rejected.connect(self.reject)

    @property
    def chosen(self) -> Offer | None:
        n = self._chosen.checkedId()
        return self.offers[n] if n < len(self.offers) else None

    @property
    def map_to_fill(self) -> View | None:
        """The open map, unless the table is to be a new scenario."""
        return None if self._values["start"] == "new" else self._open_map

    @property
    def _is_empty(self) -> bool:
        return not any(each.owned for each in self._collection.pieces)

    @property
    def _game(self) -> str | None:
        return self._values["game"] if self._has_room_for_a_game else None

    @property
    def _has_room_for_a_game(self) -> bool:
        return self.map_to_fill is None or has_room_for_a_game(self.map_to_fill)

    @property
    def _kept_shapes(self) -> tuple[Shape, ...]:
        """What the next roll is made round. Pieces of two tables might overlap, so only the chosen one's count."""
        shapes = self.chosen.view.terrain if self.chosen else self._last_kept
        drawn = {each.uid: each for each in self.map_to_fill.terrain} if self.map_to_fill else {}
        return tuple(drawn.get(each.uid, each) for each in shapes if each.uid in self._kept)

    def done(self, result: int) -> None:
        if self._job.busy:
            self.progress.stop()
        if result == QDialog.DialogCode.Accepted and not self.map_to_fill:
            self._table.remember()
        super().done(result)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_enter = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if not (is_enter and self.form.isAncestorOf(self.focusWidget())):  # there it only ends the typing
            super().keyPressEvent(event)

    def _start_from(self, start: str) -> None:
        self._values["start"] = start
        terrain = self.map_to_fill.terrain if self.map_to_fill else ()
        self._kept = {each.uid for each in terrain if start == "map" or each.uid in self._own | self._selected}
        self._make(tuple(each for each in terrain if each.uid in self._kept))

    def _change_table(self) -> None:
        if self._table.board != self._board:  # the pieces' places mean nothing on another
            self._board = self._table.board
            self._start_from("new")

    def _change(self, name: str, value: object) -> None:
        if self._values[name] != value:
            self._values[name] = value
            self._make(self._kept_shapes)

    def _pick(self) -> None:
        self._has_picked = True

    def _go_to_seed(self, seed: int, *, is_picked: bool = True) -> None:
        kept = self._kept_shapes
        self._values["seed"], self._has_picked = seed, is_picked
        self._make(kept)
        self.cards[0].setChecked(True)

    def _roll_again(self) -> None:
        step = 0 if self._trouble and not self.offers else OFFERED  # seeds that were never seen are not passed over
        self._go_to_seed((self._values["seed"] + step) % int(_SEEDS.most + 1), is_picked=False)

    def _use_starter(self) -> None:
        """Use it for these tables only, so that the user's own list stays as he left it."""
        self._collection = starter_collection()
        self._make(self._kept_shapes)

    def _make(self, kept: tuple[Shape, ...]) -> None:
        into, values = self.map_to_fill, self._values
        self.offers, self._last_kept = [], kept
        self._trouble = "" if into else self._table.fault or ""
        if self._is_empty:
            self._trouble = _("The collection is empty. Add some pieces to it, or use the starter terrain.")
        if self._trouble:
            self._job.cancel()
            self.progress.hide()
        else:
            wish = TableWish(self._board, values["country"], values["crowding"], self._game, kept, locked=self._locked)
            self._job.start_reporting(partial(make_offers, self._collection, wish, values["seed"], into))
        self._show_tables()

    def _add_offer(self, offer: Offer) -> None:
        self.offers.append(offer)
        if not self._has_picked or self._is_a_repeat(self._chosen.checkedId()):
            best = next((n for n, each in enumerate(self.offers) if each.table.verdict.fares_well), 0)
            self.cards[best].setChecked(True)
        self._show_tables()

    def _is_a_repeat(self, n: int) -> bool:
        """Whether a card's table is the same as an earlier one, as it is when there is nothing left to add."""
        return n < len(self.offers) and any(each.view == self.offers[n].view for each in self.offers[:n])

    def _give_up(self, trouble: str) -> None:
        self._trouble = trouble
        if self.offers and not self.chosen:
            self.cards[0].setChecked(True)
        self._show_tables()

    def _keep(self, uid: int, keeps: bool) -> None:
        assert self.chosen
        self._pick()
        view = self.chosen.view
        if keeps:
            self._kept |= keeping.with_supports(view, {uid})
        elif uid not in self._own:
            self._kept -= keeping.with_burdens(view, {uid}) - self._own
        self._show_keeping()
        if not keeps and uid in self._own:
            self.hint.setText(
                _("What you drew, named, locked or stood something on always stays. You can delete it on the map.")
            )

    def _release_all(self) -> None:
        self._kept &= self._own
        self._show_keeping()

    def _show_tables(self) -> None:
        chosen = self.chosen
        for n, card in enumerate(self.cards):
            offer = self.offers[n] if n < len(self.offers) else None
            card.show_offer(offer, self._values["seed"] + n, is_judged=self._game is not None)
            card.setVisible(not self._is_a_repeat(n))
        self.picture.show_offer(chosen, self._trouble or _("Laying out your terrain…"))
        self.sentence.setText(verdict_in_full(chosen.view.board, chosen.table.verdict) if chosen else "")
        self.notes.setText(" ".join((*chosen.table.notes, self._trouble)).strip() if chosen else "")
        self.use_button.setText(_("Fill in my map") if self.map_to_fill else _("Use this table"))
        self.use_button.setEnabled(chosen is not None and chosen.view != self.map_to_fill)
        self.starter_button.setVisible(self._is_empty)
        self.more_button.setEnabled(not self._is_empty)
        self.form.show_rows(self._rows())
        self._show_keeping()

    def _show_keeping(self) -> None:
        kept = {each.uid for each in self._kept_shapes}
        self.picture.show_kept(kept)
        self.release_button.setVisible(bool(kept - self._own))
        self.more_button.setText(_("Roll the rest again") if kept else _("Three more"))
        said = ngettext(
            "{count} piece is kept, outlined in orange. Click a piece to keep it or let it go.",
            "{count} pieces are kept, outlined in orange. Click a piece to keep it or let it go.",
            len(kept),
        )
        invitation = _("Like part of it? Click any piece to keep it, and roll the rest again.")
        self.hint.setText(said.format(count=len(kept)) if kept else invitation if self.chosen else "")

    def _rows(self) -> list[Row]:
        def choice(label: str, name: str, kinds: dict[str, Any], *first: tuple[None, str]) -> Row:
            options = Choice((*first, *((id, kind.title) for id, kind in kinds.items())))
            return Row(label, options, self._values[name], partial(self._change, name))

        game = choice(_("Add a game"), "game", GAMES, (None, _("None: only the terrain")))
        seed = self._values["seed"] + self._chosen.checkedId()
        seed_tip = _("The same seed, choices and terrain always give the same table. Type one to get its table back.")
        name = cut_short(self._collection.name or _("My terrain"), 60)
        into = self.map_to_fill
        return [
            *self._start_rows(),
            heading(_("The place")),
            choice(_("Country"), "country", COUNTRIES),
            choice(_("How crowded"), "crowding", CROWDINGS),
            replace(game, value=self._game, enabled=self._has_room_for_a_game),
            Row(_("Seed"), Typed(_SEEDS), seed, self._go_to_seed, seed_tip),
            note("" if self._has_room_for_a_game else _("This map has a game of its own, so only terrain is added.")),
            *([heading(_("Table")), note(measures.board_size(into.board))] if into else self._table.rows()),
            heading(_("Pieces")),
            note(_("Only what is in “{name}” is used. Change that on the Map tab’s Pieces page.").format(name=name)),
        ]

    def _start_rows(self) -> list[Row]:
        if self._open_map is None:
            return []
        starts = {"map": _("This map, keeping all of it"), "selection": _("This map, keeping the selection")}
        if not self._selected:
            del starts["selection"]
        options = Choice((*starts.items(), ("new", _("An empty table, as a new scenario"))))
        return [Row(_("Start from"), options, self._values["start"], self._start_from, wide=True)]
