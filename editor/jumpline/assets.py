"""Where the files that ship with Jumpline are."""

from pathlib import Path


def shipped(*parts: str) -> Path:
    """A path under `resources`, `scenarios` or `docs`: inside the package when installed, at the top of a checkout."""
    package = Path(__file__).resolve().parent
    root = package if (package / "resources").is_dir() else package.parent.parent
    return root.joinpath(*parts)


def example_paths() -> list[Path]:
    return sorted(shipped("scenarios").glob("*.yaml"))
