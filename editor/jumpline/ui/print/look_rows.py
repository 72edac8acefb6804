"""The rows that choose how a pack looks. Each is saved with the scenario, and shown only where it has an effect."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QWidget

from jumpline.formats.import_formats import Purpose, suffixes_for
from jumpline.i18n import _
from jumpline.model.pack_options import MAP_PLACES, MAP_SIZES, THEMES
from jumpline.model.pack_sections import sections_of
from jumpline.model.view import PUBLIC, PUBLISHED, TABLE
from jumpline.problems import InputError
from jumpline.progress import Cancelled
from jumpline.session.edit_commands import SetSetting
from jumpline.sheets.themes import load_theme, theme_of
from jumpline.ui.document import Document
from jumpline.ui.exporting import save_pack_choice
from jumpline.ui.jobs import run_with_progress
from jumpline.ui.key_choice import key_row
from jumpline.ui.print.look_fields import AccentChoice, FontChoice
from jumpline.ui.story.pictures import keep_picture
from jumpline.ui.widgets import file_dialogs
from jumpline.ui.widgets.choices import style_switch
from jumpline.ui.widgets.fields import Choice, Field
from jumpline.ui.widgets.form import Row, tick
from jumpline.ui.widgets.text import show_error


def look_rows(parent: QWidget, document: Document, *, is_handout: bool, reader: str | None) -> list[Row]:
    pack, sections = document.view.pack, sections_of(document.view)
    usual = load_theme(pack.theme)

    def row(label: str, field: Field, key: str) -> Row:
        return Row(label, field, getattr(pack, key), partial(save_pack_choice, document, key))

    rows = [row(_("Theme"), _choice_of(THEMES), "theme")]
    if not usual.is_grey:
        rows.append(row(_("Style"), style_switch(), "style"))
    if not theme_of(pack).is_grey:
        accent = row(_("Accent"), AccentChoice(), "accent")
        rows.append(replace(accent, value=(pack.accent, usual.accent), tip=_("The colour of headings and rules.")))
    rows.append(row(_("Font"), FontChoice(), "font"))
    if not is_handout:
        rows.append(_cover_row(parent, document))
    if "map" in sections and len(sections) > 1:  # alone, it fills its page
        rows.append(row(_("Map size"), _choice_of(MAP_SIZES), "map_size"))
        if pack.map_size != "page":
            rows.append(row(_("Map place"), _choice_of(MAP_PLACES), "map_place"))
    rows.append(key_row(document))
    if reader not in (PUBLIC, PUBLISHED, TABLE):
        rows.append(
            tick(_("Say whose pack it is"), pack.name_reader, partial(save_pack_choice, document, "name_reader"))
        )
    return rows


def _choice_of(titles: dict[str, str]) -> Choice:
    return Choice(tuple((name, _(title)) for name, title in titles.items()))


def _cover_row(parent: QWidget, document: Document) -> Row:
    pack = document.view.pack
    covers = {"none": _("No cover"), "map": _("With the map")}
    if pack.cover_picture:
        covers["picture"] = pack.cover_picture
    covers["new"] = _("With a picture of yours…")

    def choose(cover: str) -> None:
        picture = pack.cover_picture if cover == "picture" else ""
        if cover == "new" and not (picture := _ask_for_picture(parent, document)):
            return
        changed = replace(document.view.pack, cover=cover != "none", cover_picture=picture)
        document.apply(SetSetting("pack", changed, called=_("Change the pack")))

    shown = "picture" if pack.cover_picture else "map"
    return Row(_("Front cover"), Choice(tuple(covers.items())), shown if pack.cover else "none", choose)


def _ask_for_picture(parent: QWidget, document: Document) -> str:
    """Ask for a picture, copy it beside the scenario, and return its name there, or "" if there is none."""
    if document.path is None:
        document.notice.emit(_("Save the scenario first: its pictures are kept in its folder."))
        return ""
    folder = document.path.absolute().parent
    chosen = file_dialogs.ask_to_open(parent, _("Picture"), _("Pictures"), suffixes_for(Purpose.PICTURE))
    if not chosen:
        return ""
    try:
        return run_with_progress(parent, _("Front cover"), lambda _progress: keep_picture(folder, chosen[0]))
    except InputError as error:
        show_error(parent, _("The picture was not put on the cover."), error)
    except Cancelled:
        pass
    return ""
