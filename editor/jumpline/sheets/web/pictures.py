"""A page's pictures, which are all inside its file."""

from xml.etree.ElementTree import Element

from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage

from jumpline.drawing.colours import WHITE
from jumpline.drawing.marks import Mark
from jumpline.model.wording import our_text, say
from jumpline.sheets.blocks import SIGN, Drawing, Photo, spans
from jumpline.sheets.pictures import render_marks
from jumpline.sheets.web.pixels import data_address
from jumpline.sheets.web.text import add, add_text
from jumpline.sheets.web.vectors import inline_svg

_ROOM = 210.0, 260.0  # millimetres, which on a desk are seen at about their size
_COVER_PIXELS = 1100
_SMALL_PIXELS = 5  # to the millimetre


class Pictures:
    """Adds pictures to a page. `signs` is to go in it once, and holds what its tables' rows refer to."""

    def __init__(self) -> None:
        self.signs = Element("svg", {"class": "signs", "aria-hidden": "true"})
        self._sign_ids: dict[int, tuple[Mark, str]] = {}  # a mark is kept so that no other can take its id
        self._count = 0

    def add_drawing(self, parent: Element, drawing: Drawing) -> Element:
        """Add a map that can be zoomed. One that only illustrates its text is pixels, as a pack may have dozens."""
        if drawing.size == "column":
            marks, size = drawing.draw(_ROOM)
            image = render_marks(marks, QRectF(0, 0, *size), round(size[0] * _SMALL_PIXELS), WHITE)
            return _add_image(parent, image, drawing.description, "sketch")
        self._count += 1
        svg = inline_svg(*drawing.draw(_ROOM), f"drawing{self._count}")
        svg.attrib |= {"role": "img", "aria-label": drawing.description}
        figure = add(parent, "figure", "zoomable")
        add(figure, "div", "frame").append(svg)
        _add_controls(figure)
        return figure

    def add_photo(self, parent: Element, photo: Photo) -> None:
        figure = _add_image(parent, photo.image, photo.caption)
        if photo.caption:
            add_text(figure, "figcaption", spans(photo.caption))

    def add_cover(self, parent: Element, picture: Photo | Drawing) -> None:
        if isinstance(picture, Photo):
            self.add_photo(parent, picture)
        else:
            marks, size = picture.draw(_ROOM)
            image = render_marks(marks, QRectF(0, 0, *size), _COVER_PIXELS, WHITE)
            _add_image(parent, image, picture.description, "drawn")

    def add_sign(self, parent: Element, sign: Mark) -> None:
        if id(sign) not in self._sign_ids:
            name = f"sign{len(self._sign_ids)}"
            symbol = inline_svg([sign], SIGN, name)
            symbol.tag = "symbol"
            symbol.set("id", name)
            self.signs.append(symbol)
            self._sign_ids[id(sign)] = sign, name
        _sign, name = self._sign_ids[id(sign)]
        add(add(parent, "svg", "sign", aria_hidden="true"), "use", href=f"#{name}")


def _add_image(parent: Element, image: QImage, description: str, classes: str = "") -> Element:
    figure = add(parent, "figure", classes)
    shown = add(figure, "img", src=data_address(image), width=str(image.width()), height=str(image.height()))
    shown.set("alt", description)  # even if it is empty
    return figure


def _add_controls(figure: Element) -> None:
    """Add the buttons, which stay hidden unless the script runs."""
    controls = add(figure, "div", "controls", hidden="hidden")
    for kind, hint in (("hint for-mouse", say("web.mouse")), ("hint for-touch", say("web.touch"))):
        add(controls, "span", kind, hint)
    buttons = (
        ("out", "web.zoom_out", "M5 12h14"),
        ("in", "web.zoom_in", "M5 12h14M12 5v14"),
        ("reset", "web.show_all", "M4 12a8 8 0 1 0 2.6-5.9L4 8.5M4 4v4.5h4.5"),
        ("fill", "web.fill", "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5"),
    )
    for action, phrase, outline in buttons:
        label = say(phrase)
        button = add(
            controls, "button", type="button", data_action=action, title=label, aria_label=label or our_text(phrase)
        )
        add(add(button, "svg", viewBox="0 0 24 24", aria_hidden="true"), "path", d=outline)
