"""The collection of terrain that the window works with."""

from pathlib import Path

from PySide6.QtCore import QSettings

from jumpline.model.collection import Collection
from jumpline.session.own_terrain import OwnTerrain
from jumpline.ui.widgets.file_dialogs import data_folder
from jumpline.ui.widgets.settings import setting


def own_terrain() -> OwnTerrain:
    club_file = setting("club_terrain", "")
    own_file = data_folder("terrain") / "my-terrain.yaml"
    return OwnTerrain(own_file, data_folder("pieces"), Path(club_file) if club_file else None)


def use_club_file(path: Path | None) -> None:
    """Work with a club's file from now on, or with None the user's own."""
    QSettings().setValue("club_terrain", str(path.absolute()) if path else "")


def my_collection() -> Collection:
    """The user's collection, or else the starter. Raises InputError. It touches no widget."""
    terrain = own_terrain()
    terrain.carry_over(terrain.read_groups()[0])
    return terrain.read()
