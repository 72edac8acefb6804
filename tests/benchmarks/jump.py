"""python tests/benchmarks/jump.py [odds] [frame] [unseen] [search] [large] [quality]"""

import sys
from dataclasses import replace
from functools import cache
from pathlib import Path

import jumpline.cli  # noqa: F401 - sets numpy up as the product does
from jumpline.rules.jump.methods import pattern_of, unseen_for
from jumpline.rules.jump.target import Target
from jumpline.session.views import as_file, view_as

# isort: split
import icepool
import numpy as np
import shapely
from common import drag_frames, drop_zone, open_window, peak_megabytes, seconds, with_sentries
from PySide6.QtTest import QTest

from jumpline.assets import shipped
from jumpline.formats.reading import read_file
from jumpline.model.entities import JumpLine, Zone
from jumpline.model.geometry import Polyline, ahead
from jumpline.model.ground import Ground, terrain_of
from jumpline.planning.landing_map import Kernel, LandingMap
from jumpline.planning.search import best_lines, score_line
from jumpline.progress import unwatched
from jumpline.rules.jump.dice import Outcome, drift_of, outcome_of, wounds_of
from jumpline.rules.jump.odds import jump_odds
from jumpline.rules.jump.shelter import quick_shelter, squad_shelter


def icepool_fit_count(scenario, squad):
    """A Markov chain over (metres along the line, fit men). Each landing's ground is looked up once, with shapely."""
    terrain, line = terrain_of(scenario), squad.jump
    tree = shapely.STRtree([shape.geometry for shape in terrain.shapes])

    @cache
    def ground(along, drift):
        at = ahead(ahead(line.start, line.heading, along), scenario.wind.towards, drift)
        layer = tree.query(shapely.Point(at), "dwithin", 1e-6).max(initial=-1) + 1
        return Ground(terrain.grounds[layer]) if scenario.board.holds(at) else Ground.OFF_BOARD

    @cache
    def one_man(along):
        def land(*dice):
            where = ground(along + dice[0], drift_of(dice, scenario.wind.force, scenario.rules))
            return along + dice[0], int(outcome_of(wounds_of(dice, where), where, scenario.rules) <= Outcome.WOUNDED)

        return icepool.map(land, icepool.d10, icepool.d10, icepool.d10)

    def next_man(along, fit):
        return one_man(along).map(lambda reached, lives: (reached, fit + lives), star=True)

    counts = icepool.Die([(0, 0)]).map(next_man, star=True, repeat=squad.figure_count).marginals[1]
    return np.array([float(counts.probability(men)) for men in range(squad.figure_count + 1)])


def odds():
    scenario = drop_zone()
    squad, answers = scenario.units[0], []
    ours = seconds(lambda: jump_odds(scenario, squad, squad.jump), 200)
    theirs = seconds(lambda: answers.append(icepool_fit_count(scenario, squad)), 3)
    error = np.abs(answers[0] - jump_odds(scenario, squad, squad.jump).fit_count).max()
    print(f"odds {ours * 1000:.2f} ms; icepool {theirs:.2f} s; {theirs / ours:.0f} times faster; gap {error:.0e}")


def with_enemies(plain):
    """30 sentries, as the umpire sees them, and as the paratroops do, who know only their zone."""
    zone = Zone(id="zone", side="red", outline=Polyline([(60, 20), (160, 20), (160, 110), (60, 110)]))
    hidden = with_sentries(plain)
    hidden = replace(hidden, zones=(zone,), units=(hidden.units[0], replace(hidden.units[1], zone="zone")))
    return ("30 sentries", with_sentries(plain)), ("30 unseen", as_file(view_as(hidden, "blue")))


def unseen():
    for name, scenario in with_enemies(drop_zone()):
        print(f"unseen odds, {name}: {unseen_costs(scenario)}")


def unseen_costs(scenario):
    squad = scenario.units[0]
    found, criterion = jump_odds(scenario, squad, squad.jump), unseen_for(scenario, squad)
    at_rest = seconds(lambda: squad_shelter(scenario, squad, squad.jump, found))
    raster = seconds(criterion.onlookers.survey)
    dragged = seconds(lambda: quick_shelter(scenario, [(squad, found)]), 200)
    gap = quick_shelter(scenario, [(squad, found)]).unseen - squad_shelter(scenario, squad, squad.jump, found).unseen
    searched = seconds(lambda: best_lines(scenario, squad, criterion))
    return (
        f"at rest {at_rest * 1000:.0f} ms; raster {raster:.2f} s, once; in a drag {dragged * 1000:.2f} ms, "
        f"{at_rest / dragged:.0f} times faster and {abs(gap):.3f} men out; search {searched:.1f} s"
    )


def frame():
    plain = drop_zone()
    for name, scenario in (("no enemy", plain), *with_enemies(plain)):
        window = open_window(scenario)
        window.workbench.show_tab(window.jump_tab)
        while not window.jump_tab.shelter.shelter or window.jump_tab.shelter.job.busy:  # so that its line is live
            QTest.qWait(100)
        median = drag_frames(window, (40, 40), [(42 + n % 40, 40 + n % 13) for n in range(120)])
        blank = seconds(window.repaint, 20)
        print(f"drag frame, {name}: {median * 1000:.1f} ms; {median / blank:.1f} times a repaint of the idle window")
        window.hide()


def search():
    scenario = drop_zone()
    squad, random = scenario.units[0], np.random.default_rng(3)
    ours = seconds(lambda: best_lines(scenario, squad), 5)
    lines = [
        JumpLine(start=(x, y), heading=5 * h) for x, y, h in random.integers((181, 121, 72), size=(1000, 3)).tolist()
    ]
    in_turn = seconds(lambda: [jump_odds(scenario, squad, line, count=False) for line in lines]) * 181 * 121 * 72 / 1000
    print(f"search {ours:.2f} s; each line in turn {in_turn:.0f} s; {in_turn / ours:.0f} times faster")


def large():
    scenario, steps = drop_zone(600, 400, 660), []
    took = seconds(lambda: best_lines(scenario, scenario.units[0], progress=steps.append))
    print(f"search of 600 × 400 m: {took:.1f} s, {len(steps)} progress reports, peak {peak_megabytes():.0f} MB")


def brute_force(scenario, squad, target):
    """Every start at 1 m and heading at 3° gets its `steady` score on the quarter-metre raster, with no pruning.

    The engine then measures the 100 steadiest.
    """
    board, kernel = scenario.board, Kernel.of(pattern_of(scenario, squad))
    worth = LandingMap(scenario, squad, target, (0, 0, board.width, board.height), unwatched).worth
    size = (1024, 1280)
    spectra = np.fft.rfft2(worth, size)

    @cache
    def scores(heading):
        x, y = -np.rint(kernel.offsets(heading, scenario.wind.towards) * 4).astype(int)
        picture = np.zeros((2, *size), np.float32)
        for ground in (0, 1):
            np.add.at(picture[ground], (y % size[0], x % size[1]), kernel.fit[ground])
        total = np.fft.irfft2((np.fft.rfft2(picture) * spectra).sum(axis=0), size)
        return total[: int(board.height) * 4 + 5 : 2, : int(board.width) * 4 + 5 : 2].copy()

    def steady(heading):
        level = scores(heading)
        turned = sum(scores((heading + turn) % 360)[1::2, 1::2] for turn in (-2, 0, 2))
        return turned + level[1::2, :-1:2] + level[1::2, 2::2] + level[:-1:2, 1::2] + level[2::2, 1::2]

    table = np.stack([steady(heading) for heading in range(0, 360, 3)])
    leaders = zip(*np.unravel_index(np.argsort(-table, axis=None)[:100], table.shape), strict=True)
    return max(score_line(scenario, squad, JumpLine(start=(x, y), heading=3 * h), target).steady for h, y, x in leaders)


def quality():
    examples = Path(__file__).parent.parent / "examples"
    cases = [(name, read_file(examples / f"{name}.yaml").scenario, None) for name in ("river", "gale", "picket")]
    cases.append(("picket, near the sentries", cases[2][1], Target((33, 34), 15)))
    fiere = read_file(shipped("scenarios", "la-fiere.yaml")).scenario
    for side in (None, "us"):
        for objective in (None, *fiere.objectives):
            cases.append(
                (
                    f"la-fiere as {side}, {objective and objective.id}",
                    view_as(fiere, side),
                    objective and Target(objective.at, 30),
                )
            )
    for name, scenario, target in [*cases, ("benchmark", drop_zone(), None)]:
        ours = best_lines(scenario, scenario.units[0], target).lines[0].steady
        print(
            f"{name}: search {ours:.3f}, brute force {brute_force(scenario, scenario.units[0], target):.3f}", flush=True
        )


if __name__ == "__main__":
    for name in sys.argv[1:] or ("large", "odds", "search", "frame", "unseen"):
        {each.__name__: each for each in (odds, frame, unseen, search, large, quality)}[name]()
