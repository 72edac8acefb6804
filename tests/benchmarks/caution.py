"""python tests/benchmarks/caution.py: what counting losses costs, how good its lines are, and thirty squads apart."""

import itertools
import time
from dataclasses import replace
from functools import partial

from planning import example  # first, as it sets numpy and the path up

# isort: split
import numpy as np
from common import seconds

from jumpline.model.entities import JumpLine
from jumpline.planning.caution import LEAST_SHARE, Caution, men_lost
from jumpline.planning.force_limits import Limits
from jumpline.planning.matchup import Matchup, jumpers, targets_of
from jumpline.planning.search import best_lines, score_line
from jumpline.planning.whole_force import best_plans
from jumpline.rules.jump.odds import jump_odds
from samples import FAULTS, view


def question_of(seen, objective, by):
    force = jumpers(seen, None)
    return Matchup(seen, force, targets_of(seen, force, objective, 30, by))


seen = example("bruneval")
seen = replace(seen, wind=replace(seen.wind, towards=270))
question = question_of(seen, "beach", "walk")
squad, target = question.squads[0], question.targets[0]

grid = itertools.product(range(20, 90, 4), range(72, 121, 4), range(0, 360, 15))
lines = [JumpLine(start=(x, y), heading=heading) for x, y, heading in grid]
odds = (jump_odds(seen, squad, line, target=target, count=False) for line in lines)
scores, lost = np.array([(each.score(target), men_lost(each.expected)) for each in odds]).T
least = LEAST_SHARE * best_lines(seen, squad, target).lines[0].score
for caution in Caution:
    merits = np.where(scores >= least, caution.merit(scores, lost), -np.inf)
    best = max(score_line(seen, squad, lines[n], target).merit(caution) for n in np.argsort(-merits)[:10])
    ours = best_lines(seen, squad, target, caution=caution).lines[0].merit(caution)
    print(f"{caution.key}: merit {ours:.2f}; the best of {len(lines)} lines {best:.2f}", flush=True)

crowd = question_of(view((FAULTS / "apart30.yaml").read_text()), "o", "straight")
free, apart = (seconds(partial(best_plans, crowd, Limits(gap)), 1, time.process_time) for gap in (0, 5))
print(f"30 squads 5 m apart: {apart:.1f} s; {apart / free:.1f} times with no limit", flush=True)

searches = {"a squad": partial(best_lines, seen, squad, target), "the force": partial(best_plans, question, Limits())}
for name, search in searches.items():
    bold = seconds(search, 3, time.process_time)
    compared = seconds(partial(search, caution=Caution.MIDDLING, compare=True), 3, time.process_time)
    print(f"{name}: three cautions {compared:.1f} s; {compared / bold:.1f} times the bold search", flush=True)
