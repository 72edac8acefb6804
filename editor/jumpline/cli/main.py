"""The `jumpline` command."""

import argparse
import gc
import io
import os
import re
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from jumpline import __version__
from jumpline.cli.commands import COMMANDS
from jumpline.i18n import LANGUAGES, N_, _, os_reason, preferred_language, use_language
from jumpline.problems import InputError, Problem, nearest, with_suggestion
from jumpline.questions.asker import UsageError

# The words of argparse that a user can meet, marked so that the catalogue holds them.
_ARGPARSE_WORDS = (
    N_("usage: "),
    N_("positional arguments"),
    N_("options"),
    N_("show this help message and exit"),
    N_("show program's version number and exit"),
    N_("the following arguments are required: %s"),
    N_("one of the arguments %s is required"),
    N_("unrecognized arguments: %s"),
    N_("argument %(argument_name)s: %(message)s"),
    N_("expected one argument"),
    N_("not allowed with argument %s"),
    N_("ignored explicit argument %r"),
    N_("ambiguous option: %(option)s could match %(matches)s"),
    N_("invalid %(type)s value: %(value)r"),
    N_("invalid choice: %(value)r (choose from %(choices)s)"),
)


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command or open the editor, and return the exit status."""
    arguments = _with_negatives_joined(sys.argv[1:] if argv is None else argv)
    if argv is None:
        _load_quickly(arguments)
    if argv is None and sys.platform == "win32":
        from jumpline.cli import windows

        windows.write_pipes_in_utf8()
        arguments = windows.with_wildcards_expanded(arguments)
        if sys.stderr is None:
            return windows.without_a_console(lambda: _run(arguments))
    return _run(arguments)


def _run(arguments: list[str]) -> int:
    from jumpline.cli import common

    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a console may lack some of a user's letters
    code, arguments = _without_language(arguments)
    _choose_language(code)
    try:
        if arguments and arguments[0] in COMMANDS:
            return _run_command(arguments[0], arguments[1:])
        return _open_editor(arguments)
    except InputError as error:
        common.warn(*error.problems)
    except ImportError as error:
        common.warn(
            Problem(_("Qt cannot be loaded ({reason}). Install the system library that it names.").format(reason=error))
        )
    except BrokenPipeError:
        _give_up_output()  # the reader has gone, as after `| head`
        return 0
    except OSError as error:
        if error.filename is None:
            _give_up_output()
        message = _("The system refused: {reason}.").format(reason=os_reason(error))
        common.warn(Problem(message, file=error.filename and str(error.filename)))
    except KeyboardInterrupt:
        return 130
    return 1


def _choose_language(code: str | None) -> None:
    use_language(code if code in LANGUAGES else preferred_language())
    vars(argparse)["_"] = _  # argparse has no other hook for a catalogue that is not a .mo file
    if code is not None and code not in LANGUAGES:
        _editor_parser().error(_("--lang needs one of: {codes}.").format(codes=", ".join(LANGUAGES)))


def _run_command(name: str, arguments: list[str]) -> int:
    parser = command_parser(name)
    try:
        status = COMMANDS[name].run(parser.parse_args(arguments))
    except UsageError as error:
        parser.error(str(error))
    sys.stdout.flush()  # now, while a failure can still be told
    return status or 0


def _load_quickly(arguments: Sequence[str]) -> None:
    """Import the command's modules with the collector kept from walking them, now and at the end."""
    gc.disable()
    COMMANDS.get(arguments[0] if arguments and arguments[0] in COMMANDS else "check")
    gc.freeze()
    gc.enable()


def _give_up_output() -> None:
    """Send what is left of the output nowhere, or Python would try again as it ends, and complain."""
    with suppress(OSError, ValueError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def command_parser(name: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog=f"jumpline {name}", description=_(COMMANDS[name].help))
    parser.set_defaults(usage_error=parser.error)
    COMMANDS[name].arguments(parser)
    parser.add_argument("--json", action="store_true", help=_("print one JSON object"))
    _add_language(parser)
    return parser


def _add_language(parser: argparse.ArgumentParser) -> None:
    """Add `--lang` for the help only: `_without_language` takes it before any parser is made."""
    parser.add_argument("--lang", choices=list(LANGUAGES), help=_("the language of messages and sheets"))


def _without_language(arguments: Sequence[str]) -> tuple[str | None, list[str]]:
    """The value of `--lang`, wherever it stands, and the other arguments."""
    code = None
    others: list[str] = []
    rest = iter(arguments)
    for argument in rest:
        name, equals, value = argument.partition("=")
        if argument == "--":
            others += [argument, *rest]
        elif name in ("--lang", "--lan"):  # argparse lets an option be cut short
            code = value if equals else next(rest, "")
        else:
            others.append(argument)
    return code, others


def _command_list() -> str:
    from jumpline.cli import common

    rows = common.table((f"  jumpline {each.name}", _(each.help)) for each in COMMANDS.values())
    return _("These commands need no display; add --help to any of them:") + "\n" + rows


def _editor_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="jumpline",
        description=_("Opens the scenario editor."),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("file", metavar="FILE", type=Path, nargs="?", help=_("the scenario"))
    parser.add_argument("--side", metavar="ID", help=_("use only what this side may know"))
    parser.add_argument("--version", action="version", version=f"Jumpline {__version__}")
    _add_language(parser)
    return parser


def _open_editor(arguments: list[str]) -> int:
    from jumpline.cli import common

    parser = _editor_parser()
    if arguments and arguments[0].isalpha() and not Path(arguments[0]).exists() and nearest(arguments[0], COMMANDS):
        parser.error(with_suggestion(_("“{word}” is not a command.").format(word=arguments[0]), arguments[0], COMMANDS))
    parser.epilog = _command_list() if any(each.startswith(("-h", "--h")) for each in arguments) else None
    args = parser.parse_args(arguments)
    if args.file is None:
        common.warn_of_unused(args, ["side"], _("No scenario was given."))
    if not _has_display():
        raise InputError(_("There is no display, so the editor cannot open.") + "\n" + _command_list())
    from jumpline.ui.shell.application import run_editor

    return run_editor(args.file, args.side)


def _has_display() -> bool:
    named = any(os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))
    return named or sys.platform in ("win32", "darwin")


def _with_negatives_joined(arguments: Sequence[str]) -> list[str]:
    """Join each negative value to its flag, or argparse would take the value in `--at -3,20` for an option."""
    joined: list[str] = []
    for argument in arguments:
        if joined and re.fullmatch(r"--\w[\w-]*", joined[-1]) and re.match(r"-[\d.]", argument):
            joined[-1] += f"={argument}"
        else:
            joined.append(argument)
    return joined
