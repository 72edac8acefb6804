"""Reading a scenario, and remembering the text that it came from."""

from __future__ import annotations

from collections.abc import Container, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from jumpline.formats.decoding import Decoded, read_text
from jumpline.formats.earlier_games import convert_game, with_jumps_on_their_turns
from jumpline.formats.nodes import Fault, Node, parse, tidy_yaml
from jumpline.formats.records import child
from jumpline.formats.scenario_schema import SCENARIO
from jumpline.formats.schema import COUNT, SECTION, UNIT
from jumpline.formats.values import Report, key_name
from jumpline.i18n import _
from jumpline.model import limits
from jumpline.model.content import LISTS
from jumpline.model.drop_methods import SHIPPED
from jumpline.model.entities import KINDS, Named, Section, build_geometries
from jumpline.model.entities.forces import INTELLIGENCE
from jumpline.model.game import DRAW, Game
from jumpline.model.scenario import FORMAT, Scenario
from jumpline.model.terrain_types import BUILT_IN, type_id
from jumpline.problems import InputError, Problem, file_error, nearest, with_suggestion


@dataclass(frozen=True)
class Source:
    """A file as it was opened. The n-th entry of each list in `root` is the n-th in `scenario`."""

    scenario: Scenario
    text: str
    root: Node
    file: str | None = None
    newline: str = "\n"
    warnings: tuple[Problem, ...] = ()
    decoded: Decoded | None = None  # if it came from a file
    written_game: Game | None = None  # as the text puts it, which may be in the keys of an earlier format
    namesakes: tuple[tuple[Node, int], ...] = ()  # the author's own keys, each with the format that took its name

    @cached_property
    def _nodes(self) -> dict[int, Node]:
        return {
            entity.uid: node
            for name in LISTS.values()
            if getattr(self.scenario, name)  # or an old file's own list of that name may have been set aside
            for entity, node in zip(getattr(self.scenario, name), _entries(self.root, name), strict=True)
        }

    def locate_problem(self, problem: Problem) -> Problem:
        """The problem with its file and line."""
        node = self._nodes.get(problem.subject) if problem.subject and problem.key != "game" else self.root
        node = child(node, problem.key or "") or node
        return replace(problem, file=self.file, line=problem.line or (node.line if node else None))


def read_file(path: Path, encoding: str | None = None) -> Source:
    """Read a scenario's file. Raises InputError, with advice if it is another kind of file."""
    try:
        decoded = read_text(path, encoding)
        source = read_scenario(decoded.text, str(path))
    except InputError as error:
        if advice := _advice_if_no_scenario(path):
            raise file_error(path, advice) from error
        raise
    source = replace(source, decoded=decoded._replace(text=""), warnings=(*decoded.warnings, *source.warnings))
    build_geometries(source.scenario.terrain)
    return source


def _advice_if_no_scenario(path: Path) -> str | None:
    # Only now, so that commands start quickly.
    from jumpline.formats.identifying import identify
    from jumpline.formats.import_formats import Purpose

    identity = identify(path)
    return identity.remedy if identity.purpose in (None, Purpose.SCENARIO) else identity.advice


def read_scenario(text: str, file: str | None = None) -> Source:
    """Read a scenario from its text. Raises InputError with every error in it."""
    newline = "\r\n" if "\r\n" in text else "\n"
    text = tidy_yaml(text)
    report = Report(file)
    try:
        root = parse(text)
        _refuse_outright(root, report)
        for key, name in (("parent", "divisions"), ("entry", "entries")):
            report.new_ids[key] = {id.text.strip() for each in _entries(root, name) if (id := child(each, "id"))}
        _note_drop_methods(root, report)
        _note_result(root, report)
        _note_enemy_knows(root, report)
        _note_sections(root, report)
        scenario = SCENARIO.read(root, report, folder=Path(file or "x").absolute().parent)
        _check_terrain_types(root, report)
        _check_drops(root, report)
        _check_ids(root, report, (kind.list_name for kind in KINDS if issubclass(kind, Named)))
        _check_ids(child(root, "game"), report, ("units", "divisions"))
    except Fault as fault:
        report.add(fault.message, fault.line)
    if report.errors:
        raise InputError(*sorted(report.problems, key=lambda problem: problem.line or 0))
    scenario = with_jumps_on_their_turns(scenario, _entries(root, "units"))
    source = Source(convert_game(scenario), text, root, file, newline, tuple(report.problems))
    return replace(source, written_game=scenario.game, namesakes=tuple(report.namesakes))


def _entries(root: Node | None, name: str) -> list[Node]:
    node = child(root, name)
    return node.items if node and node.kind == "list" else []


def _refuse_outright(root: Node, report: Report) -> None:
    if root.kind != "map":
        raise Fault(_("This is not a scenario: it has no “board”."), root.line)
    if child(root, "pieces") and not child(root, "board"):
        message = _("This is a collection of terrain, not a scenario. Open it from the Pieces page.")
        raise Fault(message, root.line)
    if node := child(root, "format"):
        version = FORMAT
        with suppress(Fault):  # reported with the other keys
            version = COUNT.read(node, report)
        if version > FORMAT:
            message = _(
                "This file is in format {found}, and this Jumpline reads format {known}. Install a newer Jumpline."
            )
            raise Fault(message.format(found=version, known=FORMAT), node.line)
        report.format = version
    shapes = _entries(root, "terrain")
    if len(shapes) > limits.SHAPES:
        raise Fault(_("A map can have at most {limit} shapes.").format(limit=limits.SHAPES), shapes[limits.SHAPES].line)


def _note_drop_methods(root: Node, report: Report) -> None:
    """Note which methods a unit may name. A slip in what is plainly a method is an error in a file of any format."""
    declared = child(root, "drop_methods")
    methods = {type_id(key.text): value for key, value in declared.pairs} if declared and declared.kind == "map" else {}
    report.new_ids["drop"] = {*SHIPPED, *methods}
    named = {type_id(node.text) for unit in _entries(root, "units") if (node := child(unit, "drop"))}
    if any(id in named or child(method, "distance") or child(method, "outcomes") for id, method in methods.items()):
        report.surely_ours.add("drop_methods")


def _note_result(root: Node, report: Report) -> None:
    """Note whether a game's `result` is plainly ours, so that a slip in it is an error, or plainly the author's."""
    result = child(child(root, "game"), "result")
    winner = child(result, "winner")
    if any(child(loss, "unit") for loss in _entries(result, "losses")):
        report.surely_ours.add("result")
    elif winner and not winner.is_null and child(root, "format"):
        winners = [DRAW, *(id.text.strip() for side in _entries(root, "sides") if (id := child(side, "id")))]
        if not nearest(winner.text.strip(), winners):
            report.surely_theirs.add("result")


def _note_enemy_knows(root: Node, report: Report) -> None:
    """Note whether `enemy_knows` is plainly ours. A slip in it is then an error, since it would give secrets away."""
    for side in _entries(root, "sides"):
        node = child(side, "enemy_knows")
        words = (word for each in (node.items or [node] if node else ()) for word in each.text.lower().split(","))
        if any(nearest(word.strip(), INTELLIGENCE, 0.8) for word in words):
            report.surely_ours.add("enemy_knows")


def _note_sections(root: Node, report: Report) -> None:
    """Note the names of the author's sections. In an older file, a list that only looks like ours is his own key."""
    entries = _entries(root, "sections")
    if report.format < SCENARIO.since["sections"]:
        sides = {id.text.strip() for side in _entries(root, "sides") if (id := child(side, "id"))}
        readers = {side.text.strip() for each in entries if (side := child(each, "side")) and not side.is_null}
        is_ours = entries and all(
            each.kind == "map" and {key_name(key.text) for key, _value in each.pairs} <= SECTION.values.keys()
            for each in entries
        )
        if not (is_ours and readers <= sides and any(child(each, "text") for each in entries)):
            report.surely_theirs.add("sections")
            if slip := next(_slips_in_sections(entries, sides), None):
                report.why_theirs["sections"] = slip
            return
    titles = (title.text for each in entries if (title := child(each, "title")))
    report.own_sections = list(dict.fromkeys(Section(title=title).key for title in titles))


def _slips_in_sections(entries: Sequence[Node], sides: set[str]) -> Iterator[tuple[str, int]]:
    """Yield what keeps a list that has titles and texts from being read as our sections, with its line."""
    if not any(child(each, "title") and child(each, "text") for each in entries):
        return
    for key, value in (pair for each in entries for pair in each.pairs):
        name, side = key_name(key.text), value.text.strip()
        if name not in SECTION.values:
            message = _("“{key}” is not a key of a section, so none of “sections” is printed.")
            yield with_suggestion(message.format(key=key.text[:40]), name, SECTION.values), key.line
        elif name == "side" and not value.is_null and side not in sides:
            message = _("No side has the id “{side}”, so none of “sections” is printed.")
            yield with_suggestion(message.format(side=side[:40]), side, sides), value.line


def _check_drops(root: Node, report: Report) -> None:
    if report.format < UNIT.since["drop"] and "drop_methods" not in report.surely_ours:
        return
    known = report.new_ids["drop"]
    for unit in _entries(root, "units"):
        if node := _unknown_name(child(unit, "drop"), known):
            message = _("“{method}” is neither a shipped method nor listed under “drop_methods”.")
            report.add(with_suggestion(message.format(method=node.text[:40]), node.text, known), node.line)


def _unknown_name(node: Node | None, known: Container[str]) -> Node | None:
    """The node, if it names a type or a method that is not among those `known`."""
    if node and node.kind == "scalar" and not node.is_null and type_id(node.text) not in known:
        return node
    return None


def _check_terrain_types(root: Node, report: Report) -> None:
    declared = child(root, "terrain_types")
    known = {*BUILT_IN, *(type_id(key.text) for key in (declared.items[::2] if declared else ()))}
    ground = child(child(root, "board"), "ground")
    for each in (ground, *(child(shape, "type") for shape in _entries(root, "terrain"))):
        if node := _unknown_name(each, known):
            message = _("“{type}” is neither built in nor listed under “terrain_types”.").format(type=node.text[:40])
            report.add(with_suggestion(message, node.text, known), node.line)


def _check_ids(root: Node | None, report: Report, lists: Iterable[str]) -> None:
    for name in lists:
        lines: dict[str, int] = {}
        for entry in _entries(root, name):
            node = child(entry, "id")
            if node is None or not (id := node.text.strip()):
                continue
            if id in lines:
                report.add(_("The id “{id}” is already used on line {line}.").format(id=id, line=lines[id]), node.line)
            lines.setdefault(id, node.line)
