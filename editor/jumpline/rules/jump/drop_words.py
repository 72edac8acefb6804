"""The sentences that differ between a jump along a line and a landing round an aim point."""

from dataclasses import dataclass

from jumpline.i18n import _


@dataclass(frozen=True, kw_only=True)
class DropWords:
    """The messages of one kind of drop, in the reader's language. One that it has no use for is empty."""

    # In designing and planning
    line: str
    has_line: str
    no_line: str
    how_to_draw: str
    type_line: str
    start_label: str

    # On paper
    start_heading: str
    flight_report: str
    comes_back: str

    # In a game
    rules_note: str
    next_lines: str
    draw_in_private: str
    lock: str
    locked_for_the_game: str
    reveal: str
    which_now: str
    so_far: str
    all_down: str


def jump_words() -> DropWords:
    """The words of the published jump."""
    return DropWords(
        line=_("Jump line"),
        has_line=_("Has a jump line"),
        no_line=_("“{unit}” has no jump line yet."),
        how_to_draw=_("Drag one on the map, from its start in the direction of flight, or let the Plan page find one."),
        type_line=_("Type a line"),
        start_label=_("Start (m)"),
        start_heading=_("Start"),
        flight_report=_("It jumped on turn {turn}, starting {place}, and flew {way}."),
        comes_back=_("Man {n} of {unit} may come back {place}."),
        rules_note="",
        next_lines=_("Next: the jump lines"),
        draw_in_private=_("In private, draw each squad’s jump line."),
        lock=_("Lock the lines"),
        locked_for_the_game=_("The jump lines are locked for this game."),
        reveal=_("Reveal, and jump"),
        which_now=_("Which squad jumps now?"),
        so_far=_("Jumped so far"),
        all_down=_("Every man has jumped."),
    )


def landing_words() -> DropWords:
    """The words of a scatter from an aim point."""
    return DropWords(
        line=_("Aim point"),
        has_line=_("Has an aim point"),
        no_line=_("“{unit}” has no aim point yet."),
        how_to_draw=_("Click one on the map, or let the Plan page find one."),
        type_line=_("Type an aim point"),
        start_label=_("Aim at (m)"),
        start_heading=_("Aim point"),
        flight_report=_("On turn {turn} it was aimed {aim}, and landed by “{method}”."),
        comes_back=_("{who} may come back {place}."),
        rules_note=_("These are the published jump’s. A drop method has its own figures."),
        next_lines=_("Next: the aim points"),
        draw_in_private=_("In private, choose each unit’s aim point."),
        lock=_("Lock the aim points"),
        locked_for_the_game=_("The aim points are locked for this game."),
        reveal=_("Reveal, and land"),
        which_now=_("Which unit lands now?"),
        so_far=_("Landed so far"),
        all_down=_("Everyone has landed."),
    )
