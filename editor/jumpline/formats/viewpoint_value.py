"""How a file and the command line name a viewpoint."""

from jumpline.formats.records import Record
from jumpline.formats.values import POINT, TEXT, Value
from jumpline.i18n import _
from jumpline.model.viewpoint import Viewpoint
from jumpline.model.viewpoints import WATCHERS, references_of


def viewpoint_fault(viewpoint: Viewpoint) -> str | None:
    if bool(viewpoint.at) + len(list(references_of(viewpoint))) != 1:
        return _("A map of dead ground needs just one of “at”, “unit”, “zone” and “side”.")
    return None


VIEWPOINT = Record(Viewpoint, {"at": POINT, "unit": TEXT, "zone": TEXT, "side": TEXT}, fault=viewpoint_fault)


class TypedViewpoint(Value):
    """A point such as "40,25", or a kind and an id such as "unit:picket"."""

    def parse(self, text: str) -> Viewpoint:
        key, colon, id = (part.strip() for part in text.partition(":"))
        if not colon and "," in text:
            x, y = POINT.parse(text)
            return Viewpoint(at=(x, y))
        if key.lower() not in WATCHERS or not id:
            raise ValueError(_("Give a point as X,Y, or else unit:ID, zone:ID or side:ID."))
        return Viewpoint(at=None, **{key.lower(): id})
