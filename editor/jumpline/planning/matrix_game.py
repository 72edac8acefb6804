"""A game between two players who each choose once, unseen: rows want the score high, and columns low."""

import numpy as np

from jumpline.model.geometry import Floats, Ints

DIE, MOST_CHOICES = 10, 6


def solved(scores: Floats) -> tuple[Floats, Floats]:
    """The weights with which each side should mix its choices."""
    import highspy

    rows, columns = scores.shape
    # With all scores above 0, the least total weight that scores 1 against every column is the rows' best mix.
    problem, solver = highspy.HighsLp(), highspy.Highs()  # type: ignore[no-untyped-call]
    problem.num_col_, problem.num_row_ = rows, columns
    problem.col_cost_, problem.col_lower_, problem.col_upper_ = np.ones(rows), np.zeros(rows), np.full(rows, np.inf)
    problem.row_lower_, problem.row_upper_ = np.ones(columns), np.full(columns, np.inf)
    problem.a_matrix_.start_, problem.a_matrix_.index_ = (
        np.arange(rows + 1) * columns,
        np.tile(np.arange(columns), rows),
    )
    problem.a_matrix_.value_ = (scores - scores.min() + 1).ravel()
    solver.setOptionValue("output_flag", False)
    solver.setOptionValue("threads", 1)
    solver.passModel(problem)
    solver.run()
    solution = solver.getSolution()
    return _as_weights(solution.col_value), _as_weights(solution.row_dual)


def _as_weights(values: list[float]) -> Floats:
    weights = np.abs(values) / np.abs(values).sum()
    weights[weights < 1e-3] = 0
    return weights / weights.sum()


def on_one_die(scores: Floats, weights: Floats) -> Ints:
    """By row, its faces of a die: at most six rows, which keep as much as can be found against the worst column."""

    def merit(faces: Ints) -> Floats:
        means = faces @ scores / DIE
        worst = means.min(axis=-1)
        # A soft minimum leads the search on where several columns are equally bad.
        return (
            worst
            - 0.03 * np.log(np.exp((worst[..., None] - means) / 0.03).sum(axis=-1))
            - 0.002 * (faces > 0).sum(axis=-1)
        )

    found, each = [], np.eye(len(weights), dtype=int)
    order = np.argsort(-weights, kind="stable")
    for kept in (order[:MOST_CHOICES], order[1 : MOST_CHOICES + 1], order[:3], order[:1]):
        if not weights[kept].sum():
            continue
        shares = np.searchsorted(weights[kept].cumsum() / weights[kept].sum(), (np.arange(DIE) + 0.5) / DIE)
        faces = np.bincount(kept[shares], minlength=len(weights))
        while True:
            moves = (faces + count * (each - each[row]) for row in faces.nonzero()[0] for count in {1, faces[row]})
            tried = np.vstack([faces, *moves])
            tried = tried[(tried > 0).sum(axis=1) <= MOST_CHOICES]
            if (merits := merit(tried)).max() <= merits[0] + 1e-9:
                break
            faces = tried[merits.argmax()]
        found.append(faces)
    return max(found, key=lambda faces: float(merit(faces)))
