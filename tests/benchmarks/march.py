"""python tests/benchmarks/march.py"""

from dataclasses import replace

from common import blobs, seconds

from jumpline.model.board import Board
from jumpline.model.entities import Objective, Unit
from jumpline.model.rules import Rules
from jumpline.model.scenario import Scenario
from jumpline.rules.march.moves import March

field = Scenario(
    board=Board(width=20_000, height=20_000, cell=100),
    terrain=tuple(blobs(300, 20_000, 20_000, 400)),
    objectives=(Objective(id="far", at=(19_950, 19_950)),),
)
unit = Unit(id="horse", at=(50, 50), mp=12, objective="far")
middle = replace(unit, at=(10_050, 10_050))
baseline = seconds(lambda: March.of(field, replace(middle, mp=10_000, objective=None)).reach, 3)
print(f"baseline, one unlimited flood of the 200 × 200 grid: {baseline * 1000:.0f} ms")
plain = replace(field, terrain=())
took = seconds(lambda: March.of(plain, middle).reach, 200)
print(f"a 12 MP reach on open ground: {took * 1000:.2f} ms; {took / baseline:.3f} of the baseline")
hexes = replace(plain, board=replace(plain.board, grid="hex_flat", width=17_350))
took = seconds(lambda: March.of(hexes, middle).reach, 200)
print(f"the same on hexes: {took * 1000:.2f} ms; {took / baseline:.3f} of the baseline")
for bearing in ("start", "each_step"):
    scenario = replace(field, rules=Rules(bearing=bearing))
    took = seconds(lambda scenario=scenario: March.of(scenario, unit).turns_needed(), 3)
    print(f"turns from corner to corner, bearing {bearing}: {took:.2f} s; {took / baseline:.1f} times the baseline")
