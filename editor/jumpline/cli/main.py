"""The `jumpline` command."""

import argparse
import io
import os
import re
import sys
from collections.abc import Sequence
from pathlib import Path

from jumpline import __version__
from jumpline.cli import common, file_commands, jump_commands, march_commands
from jumpline.i18n import _
from jumpline.problems import InputError, Problem, nearest, with_suggestion

COMMANDS = {
    each.name: each
    for each in (
        file_commands.CHECK,
        jump_commands.DROP,
        jump_commands.ODDS,
        jump_commands.PLAN,
        jump_commands.JUMP,
        march_commands.REACH,
        march_commands.TEMPLATE,
        file_commands.EXPORT,
    )
}


def main(argv: Sequence[str] | None = None) -> int:
    arguments = _with_negatives_joined(sys.argv[1:] if argv is None else argv)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a console may lack some of a user's letters
    try:
        if arguments and arguments[0] in COMMANDS:
            args = command_parser(arguments[0]).parse_args(arguments[1:])
            return COMMANDS[arguments[0]].run(args) or 0
        return _open_editor(arguments)
    except InputError as error:
        common.warn(*error.problems)
    except ImportError as error:
        common.warn(
            Problem(_("Qt cannot be loaded ({reason}). “python3 run.py” installs what it needs.").format(reason=error))
        )
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # the reader has gone, as after `| head`
        return 0
    except KeyboardInterrupt:
        return 130
    return 1


def command_parser(name: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog=f"jumpline {name}", description=_(COMMANDS[name].help))
    parser.set_defaults(usage_error=parser.error)
    COMMANDS[name].arguments(parser)
    parser.add_argument("--json", action="store_true", help=_("print one JSON object"))
    return parser


def _command_list() -> str:
    rows = common.table((f"  jumpline {each.name}", _(each.help)) for each in COMMANDS.values())
    return _("These commands need no display; add --help to any of them:") + "\n" + rows


def _open_editor(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="jumpline",
        description=_("Opens the scenario editor."),
        epilog=_command_list(),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("file", metavar="FILE", type=Path, nargs="?", help=_("the scenario"))
    parser.add_argument("--side", metavar="ID", help=_("use only what this side may know"))
    parser.add_argument("--version", action="version", version=f"Jumpline {__version__}")
    if arguments and arguments[0].isalpha() and not Path(arguments[0]).exists() and nearest(arguments[0], COMMANDS):
        parser.error(with_suggestion(_("“{word}” is not a command.").format(word=arguments[0]), arguments[0], COMMANDS))
    args = parser.parse_args(arguments)
    if not _has_display():
        raise InputError(_("There is no display, so the editor cannot open.") + "\n" + _command_list())
    from jumpline.ui.application import run_editor

    return run_editor(args.file, args.side)


def _has_display() -> bool:
    named = any(os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))
    return named or sys.platform in ("win32", "darwin")


def _with_negatives_joined(arguments: Sequence[str]) -> list[str]:
    """argparse would take the value in `--at -3,20` for an option."""
    joined: list[str] = []
    for argument in arguments:
        if joined and re.fullmatch(r"--\w[\w-]*", joined[-1]) and re.match(r"-[\d.]", argument):
            joined[-1] += f"={argument}"
        else:
            joined.append(argument)
    return joined
