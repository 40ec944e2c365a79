"""Arrays, columns and exact cover."""

import itertools
import math

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

import xsolve

MADE = xsolve.generate(40, seed=1) + xsolve.generate(40, seed=1, clues="36-40")
PUZZLES = [report.result for report in MADE]
SOLUTIONS = [report.solution for report in MADE]


def numbers(lines):
    return np.array([[int(sign) for sign in line.replace(".", "0")] for line in lines])


@pytest.mark.parametrize("dtype", [np.uint8, np.int64, float])
@pytest.mark.parametrize("shape", [(-1, 81), (-1, 9, 9)])
def test_an_array_comes_back_in_its_own_shape_and_type(dtype, shape):
    solved = xsolve.batch.solve(np.tile(numbers(PUZZLES), (120, 1)).astype(dtype).reshape(shape))
    assert solved.dtype == dtype
    assert np.array_equal(solved, np.tile(numbers(SOLUTIONS), (120, 1)).reshape(shape))


def test_arrays_of_any_layout_and_size():
    array = np.asfortranarray(numbers(PUZZLES))[::2]
    assert np.array_equal(xsolve.batch.solve(array), numbers(SOLUTIONS)[::2])
    small = numbers(["3.2..........1.3"]).reshape(1, 4, 4)
    assert xsolve.batch.solve(small).ravel().tolist() == numbers(["3421123443122143"])[0].tolist()
    assert xsolve.batch.solve(np.zeros((0, 81), int)).shape == (0, 81)
    assert xsolve.batch.solve([]) == []


@pytest.mark.parametrize("column", [list, pd.Series, pa.array, np.array])
def test_a_column_gives_a_list(column):
    assert xsolve.batch.solve(column(PUZZLES)) == SOLUTIONS
    assert xsolve.batch.check(column(PUZZLES)) == ["unique"] * len(PUZZLES)


def test_a_bad_puzzle_loses_no_other():
    texts = [PUZZLES[0], "nonsense", None, "11" + "." * 79, PUZZLES[1]]
    with pytest.warns(UserWarning, match="bad puzzles: 2. The first is at position 1"):
        assert xsolve.batch.solve(pd.Series(texts)) == [SOLUTIONS[0], *[None] * 3, SOLUTIONS[1]]
    array = numbers([*PUZZLES[:3], "11" + "." * 79, "." * 81])
    array[1, 0] = 257
    with pytest.warns(UserWarning, match="position 1"):
        statuses, ratings = xsolve.batch.check(array), xsolve.batch.rate(array)
        assert not xsolve.batch.solve(array)[[1, 3]].any()
    assert statuses.tolist() == ["unique", "invalid", "unique", "no-solution", "multiple"]
    assert ratings[0] == xsolve.rate(PUZZLES[0]).rating and math.isnan(ratings[1])


def queens(size):
    cells = itertools.product(range(size), repeat=2)
    options = {(r, c): [("row", r), ("col", c), ("up", r + c), ("down", r - c)] for r, c in cells}
    return options, {item for items in options.values() for item in items[2:]}


def test_exact_cover_takes_any_labels_and_is_lazy():
    assert xsolve.cover.count(*queens(8)) == 92
    assert sorted(xsolve.cover.solutions(*queens(4)))[0] == [(0, 1), (1, 3), (2, 0), (3, 2)]
    assert len(next(xsolve.cover.solutions(*queens(24)))) == 24
    with pytest.raises(TimeoutError):
        xsolve.cover.count(*queens(24), timeout=0.05)


def test_exact_cover_takes_bounds_and_costs():
    options, bounds = {name: ["day"] for name in "ABC"}, {"day": (2, 3)}
    assert xsolve.cover.count(options, bounds=bounds) == 4
    assert list(xsolve.cover.solutions(options, bounds={"day": 3})) == [["A", "B", "C"]]
    best = xsolve.cover.cheapest(options, {"A": 9, "B": 7}, 2, bounds=bounds)
    assert best == ([(7, ["B", "C"]), (9, ["A", "C"])], None)
    for costs in [{"A": 1.5}, {"A": -1}, {"D": 1}]:
        with pytest.raises(xsolve.InputError):
            xsolve.cover.cheapest(options, costs)
    with pytest.raises(xsolve.InputError, match="engine links"):
        xsolve.cover.count(options, bounds=bounds, engine="links")


def test_exact_cover_takes_a_matrix_and_colours():
    matrix = np.array([[1, 0, 1], [0, 0, 0], [0, 1, 0], [1, 1, 0]])
    assert list(xsolve.cover.solutions(matrix)) == [[0, 2]]
    assert xsolve.cover.count([[1, 0], [1, 0]]) == 0
    shared = {"A": {1: None, "x": "red"}, "B": {2: None, "x": "red"}, "C": {2: None, "x": "blue"}}
    assert list(xsolve.cover.solutions(shared, secondary=["x"])) == [["A", "B"]]
    with pytest.raises(xsolve.InputError, match="row 0 is not 2 zeros and ones"):
        xsolve.cover.count([[1, 4]])
