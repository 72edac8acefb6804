"""A game between two players who each choose once, unseen: rows want the score high, and columns low."""

import numpy as np

from jumpline.model.geometry import Floats, Ints
from jumpline.planning.mixes import draw_evenly

DIE, MOST_CHOICES = 10, 6
_LEAST_WEIGHT = 1e-3  # a rarer choice is left out
_TURNS, _LEAST_SHARE = (
    150,
    0.01,
)  # in spreading a mix; a choice with less than that share of the most weight is left out
_SOFTNESS = 0.03  # men: columns within about this of the worst also count against a die
_COST_OF_A_CHOICE = 0.002  # men: of two dice that are as good, the one with fewer choices wins


def solve_matrix_game(scores: Floats) -> tuple[Floats, Floats]:
    """The weights with which the rows, and the columns, should mix their choices."""
    import highspy

    rows, columns = scores.shape
    # With all scores above 0, the least total weight that scores 1 against every column is the rows' best mix.
    # The columns' is the dual of that linear program.
    problem = highspy.HighsLp()
    problem.num_col_, problem.num_row_ = rows, columns
    problem.col_cost_ = np.ones(rows)
    problem.col_lower_, problem.col_upper_ = np.zeros(rows), np.full(rows, np.inf)
    problem.row_lower_, problem.row_upper_ = np.ones(columns), np.full(columns, np.inf)
    problem.a_matrix_.start_ = np.arange(rows + 1) * columns
    problem.a_matrix_.index_ = np.tile(np.arange(columns), rows)
    problem.a_matrix_.value_ = (scores - scores.min() + 1).ravel()
    solver = highspy.Highs()  # type: ignore[no-untyped-call]
    solver.setOptionValue("output_flag", False)
    solver.setOptionValue("threads", 1)
    solver.passModel(problem)
    solver.run()
    solution = solver.getSolution()
    return _as_weights(solution.col_value), _as_weights(solution.row_dual)


def spread_mixes(scores: Floats) -> tuple[Floats, Floats]:
    """Nearly the best weights for the rows and the columns, shared among all the choices that are about as good.

    An exact solution uses as few choices as it can, and so is easily answered by one that the table lacks. This one
    is harder to answer, and far quicker on a large table. The players take turns to weigh each choice by how much they
    regret not having made it, with the last turn's regret counted twice (predictive regret matching plus). The answer
    is the mean of their turns, the later counting for more.
    """
    gains = scores.astype(np.float32), -scores.T.astype(np.float32)
    mixes = [np.full(count, 1 / count, np.float32) for count in scores.shape]
    regrets, sums = ([np.zeros(count, np.float32) for count in scores.shape] for _each in range(2))
    for turn in range(1, _TURNS + 1):
        for player in (0, 1):
            gain = gains[player] @ mixes[1 - player]
            regret = gain - mixes[player] @ gain
            regrets[player] = np.maximum(regrets[player] + regret, 0)
            wish = np.maximum(regrets[player] + regret, 0)
            if total := wish.sum():
                mixes[player] = wish / total
            sums[player] += turn**2 * mixes[player]
    rows, columns = (np.where(each < _LEAST_SHARE * each.max(), 0, each).astype(float) for each in sums)
    return rows / rows.sum(), columns / columns.sum()


def _as_weights(values: list[float]) -> Floats:
    weights = np.abs(values) / np.abs(values).sum()
    weights[weights < _LEAST_WEIGHT] = 0
    return weights / weights.sum()


def fit_both_to_dice(scores: Floats) -> tuple[Ints, Ints]:
    """How many faces of his own die each player gives to each of his choices: the rows', and the columns'."""
    rows, columns = solve_matrix_game(scores)
    return _fit_to_die(scores, rows), _fit_to_die(-scores.T, columns)


def _fit_to_die(scores: Floats, weights: Floats) -> Ints:
    """By row, its faces of a die: at most six rows, which keep as much as can be found against the worst column.

    The best mix is rounded to faces in several ways, and each is then improved.
    """
    order = np.argsort(-weights, kind="stable")
    found = []
    for kept in (order[:MOST_CHOICES], order[1 : MOST_CHOICES + 1], order[:3], order[:1]):
        if weights[kept].any():
            faces = np.bincount(kept[draw_evenly(weights[kept], DIE)], minlength=len(weights))
            found.append(_improve_die(scores, faces))
    return max(found, key=lambda faces: float(_merit(scores, faces)))


def _improve_die(scores: Floats, faces: Ints) -> Ints:
    """Gives one of a row's faces, or all of them, to another row, for as long as that gains anything."""
    one_face = np.eye(len(faces), dtype=int)
    while True:
        moves = [
            faces + count * (one_face - one_face[row]) for row in np.flatnonzero(faces) for count in {1, faces[row]}
        ]
        tried = np.vstack([faces, *moves])
        tried = tried[(tried > 0).sum(axis=1) <= MOST_CHOICES]
        merits = _merit(scores, tried)
        if merits.max() <= merits[0] + 1e-9:
            return faces
        faces = tried[merits.argmax()]


def _merit(scores: Floats, faces: Ints) -> Floats:
    """What each die scores against the worst column. A soft minimum leads the search on where several are as bad."""
    means = faces @ scores / DIE
    worst = means.min(axis=-1)
    soft_worst = worst - _SOFTNESS * np.log(np.exp((worst[..., None] - means) / _SOFTNESS).sum(axis=-1))
    return soft_worst - _COST_OF_A_CHOICE * (faces > 0).sum(axis=-1)
