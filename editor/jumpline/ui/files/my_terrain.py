"""The collection of terrain that the window works with."""

from jumpline.formats.collection import read_collection, starter_collection
from jumpline.model.collection import Collection
from jumpline.ui.widgets.file_dialogs import data_folder


def my_collection() -> Collection:
    """The user's collection, or else the starter."""
    path = data_folder("terrain") / "my-terrain.yaml"
    return read_collection(path) if path.exists() else starter_collection()
