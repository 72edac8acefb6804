"""Opening a workbook of any kind, and reading the sheets that show."""

from collections.abc import Iterable
from pathlib import Path

from jumpline.formats.archives import ZIP_START, open_zip
from jumpline.formats.decoding import read_bytes
from jumpline.formats.forces.tables import Sheet, TableFile
from jumpline.formats.forces.workbooks import ods, xls, xlsb, xlsx
from jumpline.formats.forces.workbooks.cells import Allowance, Tab, TooLargeError
from jumpline.i18n import _, few
from jumpline.problems import InputError, file_error


def read_workbook(path: Path) -> TableFile:
    """Read the sheets that show and have something in them. Raises InputError."""
    data = read_bytes(path)
    if not data.startswith(ZIP_START):
        return _read_tabs(path, xls.list_tabs(data))
    with open_zip(path, data) as archive:
        names = archive.namelist()
        if "content.xml" in names:
            return _read_tabs(path, ods.list_tabs(archive))
        return _read_tabs(path, xlsb.list_tabs(archive) if xlsb.BOOK in names else xlsx.list_tabs(archive))


def _read_tabs(path: Path, tabs: Iterable[Tab]) -> TableFile:
    allowance = Allowance()
    sheets, hidden = {}, []
    try:
        for tab in tabs:
            if tab.is_hidden:
                hidden.append(tab.name)
            elif (sheet := _read_tab(tab, allowance)).lines or sheet.fault:
                sheets[tab.name] = sheet
    except TooLargeError as error:
        raise file_error(path, _("This workbook is too large. Copy the units to a new one.")) from error
    except InputError:
        raise
    except Exception as error:  # the libraries raise errors of every kind for a damaged file
        message = _("This is not a spreadsheet, or it is damaged or has a password. Save it as .xlsx, .ods or CSV.")
        raise file_error(path, message) from error
    notes = (_("These sheets are hidden, and were not read: {names}.").format(names=few(hidden)),) if hidden else ()
    if not sheets:
        raise file_error(path, " ".join((_("The table is empty."), *notes)))
    return TableFile({name: sheet._replace(notes=(*sheet.notes, *notes)) for name, sheet in sheets.items()})


def _read_tab(tab: Tab, allowance: Allowance) -> Sheet:
    """Read one sheet. If it is too large, the others can still be used."""
    try:
        return tab.read(allowance).to_sheet()
    except TooLargeError:
        message = _("The sheet “{name}” is too large. Copy the units to a new workbook.")
        return Sheet([], fault=message.format(name=tab.name))
