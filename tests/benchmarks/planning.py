"""python tests/benchmarks/planning.py [small] [examples] [methods] [posts] [drag] [fair]"""

import sys
import time
from pathlib import Path

import jumpline.cli  # noqa: F401 - sets numpy up as the product does

sys.path.append(str(Path(__file__).parent.parent))

# isort: split
from dataclasses import replace

from common import drag_frames, open_window, peak_megabytes, seconds
from PySide6.QtWidgets import QApplication

from jumpline.assets import shipped
from jumpline.formats.reading import read_file
from jumpline.model.drop_methods import SHIPPED
from jumpline.planning import defence
from jumpline.planning.duel import solve_duel
from jumpline.planning.fairness import Contest, judge
from jumpline.planning.fairness_advice import advise
from jumpline.planning.matchup import Matchup, jumpers, targets_of
from jumpline.session.views import as_file, view_as
from planning_samples import FIELD, LONE, YARD, asked, best_of_every_placement, value_of_every_pair


def example(name):
    return view_as(read_file(shipped("scenarios") / f"{name}.yaml").scenario, None)


def question_of(name, objective, squads=None):
    seen = example(name)
    seen = seen if seen.wind.heading is not None else replace(seen, wind=replace(seen.wind, towards=90))
    force = jumpers(seen, None)[:squads]
    return Matchup(seen, force, targets_of(seen, force, objective or seen.objectives[0].id, 30, "straight"))


def small():
    for text in (YARD, YARD.replace("force: 0", "force: 1"), YARD.replace("size: 2", "size: 4")):
        question = asked(text)
        mix = defence.likely_lines(question)
        ours, best = defence.best_posts(question, mix).score, best_of_every_placement(question, mix[0][1])
        print(f"defend {ours:.3f}; every placement {best:.3f}")
    for text in (LONE, LONE.replace("force: 0", "force: 1")):
        print(
            f"balance {solve_duel(asked(text)).value:.3f}; enumerated {value_of_every_pair(asked(text), 30):.3f}",
            flush=True,
        )


def examples():
    for name, objective in (("la-fiere", "manor"), ("bruneval", None), ("corinto", None), ("pegasus-bridge", None)):
        for squads in (1, None) if example(name).has_jump else ():
            question, start = question_of(name, objective, squads), time.process_time()
            duel, took = solve_duel(question), time.process_time() - start
            print(
                f"{name}, {len(question.squads)} squads: {duel.value:.2f}, gap {duel.high - duel.low:.2f}; "
                f"{took:.1f} s, {peak_megabytes():.0f} MB",
                flush=True,
            )


def fair():
    for name, objective in (("la-fiere", "manor"), ("bruneval", None)):
        question, start = question_of(name, objective), time.process_time()
        solve_duel(question)
        duel, start = time.process_time() - start, time.process_time()
        fairness = judge(Contest(question, 20, example(name).wind.heading is None))
        took, start = time.process_time() - start, time.process_time()
        gap = fairness.high - fairness.low
        print(f"{name}: {fairness.chance:.3f}, gap {gap:.3f}; {took:.0f} s, {took / duel:.1f} duels", flush=True)
        best, took = advise(fairness).best, time.process_time() - start
        print(f"  changed: {best and round(best.chance, 3)}; {took:.0f} s, {took / duel:.1f} duels", flush=True)


def methods():
    ways = {f"drop: {id}": 25 for id in (*SHIPPED, "stick")} | {"drop: sure": 15, "cargo: true": 25}
    for way, within in (ways | {"drop: glider, zone: strip": 25}).items():
        question, start = asked(FIELD.replace("drop: glider", way), within=within), time.process_time()
        duel, took = solve_duel(question), time.process_time() - start
        print(f"{way}: gap {(duel.high - duel.low) / question.men:.1%} of its men; {took:.1f} s", flush=True)


def posts():
    question = question_of("la-fiere", "manor")
    mix = defence.likely_lines(question)
    ours, once = (
        seconds(lambda: defence.best_posts(question, mix), 3),
        seconds(lambda: question.mean_odds(mix, [each.at for each in question.sentries]), 3),
    )
    print(f"suggested posts: {ours:.2f} s; {ours / once:.0f} times scoring one deployment")


def drag():
    window = open_window(as_file(view_as(as_file(example("la-fiere")), "german")))
    window.workbench.show_tab(window.jump_tab)
    defend = window.jump_tab.plan.defend
    while defend.job.busy or defend.scoring.busy or not defend.standing:
        QApplication.processEvents()
        time.sleep(0.01)
    x, y = defend.standing.posts[0]
    median, blank = (
        drag_frames(window, (x, y), [(x + 2 + n % 15, y + n % 13) for n in range(120)]),
        seconds(window.repaint, 20),
    )
    print(f"a sentry's drag: {median * 1000:.1f} ms; {median / blank:.1f} times a repaint of the idle window")


if __name__ == "__main__":
    for name in sys.argv[1:] or ("examples", "methods", "posts", "drag", "small"):
        {each.__name__: each for each in (small, examples, methods, posts, drag, fair)}[name]()
