"""Every command by name. Each one's module is loaded only when it is asked for, so that a command starts sooner."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from jumpline.cli.common import Subcommand

_MODULES = {
    "check": "check_command",
    "drop": "jump_commands",
    "odds": "jump_commands",
    "plan": "planning_commands",
    "defend": "planning_commands",
    "balance": "planning_commands",
    "jump": "jump_commands",
    "reach": "march_commands",
    "survey": "survey_command",
    "sight": "sight_command",
    "result": "result_command",
    "template": "march_commands",
    "export": "export_command",
    "import": "import_command",
    "forces": "forces_command",
    "generate": "generate_command",
    "fit": "fit_command",
}


class _Commands(Mapping[str, "Subcommand"]):
    def __getitem__(self, name: str) -> Subcommand:
        found: Subcommand = getattr(import_module(f"jumpline.cli.{_MODULES[name]}"), name.upper())
        return found

    def __contains__(self, name: object) -> bool:
        return name in _MODULES

    def __iter__(self) -> Iterator[str]:
        return iter(_MODULES)

    def __len__(self) -> int:
        return len(_MODULES)


COMMANDS = _Commands()
