import json

import pytest

from jumpline.assets import shipped
from samples import EXAMPLES

CALLS = [json.loads(line) for path in sorted(EXAMPLES.glob("*.jsonl")) for line in path.read_text().splitlines()]


def assert_holds(found, answer, tolerance):
    if isinstance(answer, dict):
        for key, value in answer.items():
            assert_holds(found[key], value, 1e-5 if key == "at" else tolerance)
    elif isinstance(answer, list):
        for each, expected in zip(found, answer, strict=True):
            assert_holds(each, expected, tolerance)
    else:
        assert found == pytest.approx(answer, abs=tolerance)


@pytest.mark.parametrize("call", CALLS, ids=lambda call: " ".join(call["args"][:6]))
def test_worked_example(cli, call):
    command, file, *rest = call["args"]
    result = cli(command, EXAMPLES / file, *rest, "--json")
    assert (result.status, result.err) == (0, "")
    found, answer = result.json, call["answer"]
    for each in (found, answer):
        each.get("cells", []).sort(key=lambda entry: entry["cell"])
    assert_holds(found, answer, 1e-4 if file == "scatter.yaml" else 1e-9 if found.get("exact", True) else 0.005)


@pytest.mark.parametrize("path", sorted(shipped("scenarios").glob("*.yaml")), ids=lambda path: path.stem)
def test_shipped_scenario_has_no_problems(cli, path):
    assert cli("check", path, "--json").json == {"problems": []}
