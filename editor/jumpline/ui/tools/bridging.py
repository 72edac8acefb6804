"""Offering a bridge or a ford where a road has just been drawn over a river, or a river over a road."""

from collections.abc import Collection
from dataclasses import replace

from jumpline.editing.bridges import crossings_to_offer
from jumpline.i18n import _, ngettext
from jumpline.model.crossings import span_over
from jumpline.session.edit_commands import Add
from jumpline.ui.canvas.canvas import Canvas


def offer_bridges(canvas: Canvas, uids: Collection[int]) -> None:
    """Offer to span every crossing that these new shapes have made, if they have made any."""
    document = canvas.document
    found = crossings_to_offer(document.view, uids)
    if not found:
        return
    count = len(found)
    bridges = ngettext("Add a bridge", "Add bridges", count)
    fords = ngettext("Add a ford", "Add fords", count)

    def add(type: str, called: str) -> None:
        spans = []
        for each in found:
            span = span_over(each.crossing, type)
            secret = next((shape for shape in (each.way, each.water) if shape.secret), None)
            spans.append(replace(span, side=secret.side, secret=True) if secret else span)  # or it would tell of it
        document.apply(Add(spans, called=called))

    question = ngettext("{count} new crossing", "{count} new crossings", count).format(count=count)
    answers = {bridges: lambda: add("bridge", bridges), fords: lambda: add("ford", fords)}
    canvas.offer.ask(question, {**answers, _("No, thanks"): canvas.offer.hide})
