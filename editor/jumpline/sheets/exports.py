"""A scenario's map as a file's bytes, for the window and the command line alike."""

from jumpline.drawing.whole_map import titled_map
from jumpline.model.view import View
from jumpline.sheets import pictures


def map_picture(view: View, ending: str, width: int = pictures.DEFAULT_WIDTH, *, by_difficulty: bool = False) -> bytes:
    """`ending` is ".png" or ".svg"."""
    marks, rect = titled_map(view, width, by_difficulty=by_difficulty)
    return (
        pictures.svg(marks, rect, width, view.title) if ending.lower() == ".svg" else pictures.png(marks, rect, width)
    )
