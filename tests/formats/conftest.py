from pathlib import Path

import pytest

from jumpline.formats.reading import read_file


@pytest.fixture
def run(cli):
    """Runs `jumpline import`, and gives its result with the scenario that it wrote."""

    def run(*arguments):
        result = cli("import", *arguments, "--json", "-o", "out.yaml")
        return result, None if result.status else read_file(Path("out.yaml")).scenario

    return run
