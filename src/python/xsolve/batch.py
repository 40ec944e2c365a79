"""Many puzzles at once, on all cores.

Each function takes a NumPy array of numbers, with a row or a square for each puzzle and 0 for a
blank, and then gives an array. Or it takes any sequence of puzzles, such as a list of strings or a
column of pandas or Arrow, and then gives a list. The options are those of the command.

A bad puzzle does not lose the others. It gets no result, and one warning names the first.
"""

from __future__ import annotations

import math
import os
import warnings
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from . import _native
from ._call import PLAIN_LINE, Report, encoded, lines

_CELLS = 81
# So many rows are searched at a time. Ctrl-C is heard between two pieces, which also fit the cache.
_PIECE = 1 << 12
_TO_NUMBERS = bytes.maketrans(b".0123456789", bytes([0, *range(10)]))
_TO_SIGNS = bytes.maketrans(bytes(range(10)), b"0123456789")


def solve(puzzles: Any, /, **options: Any) -> Any:
    """A solution of each puzzle. One that has none gets zeros in an array, and None in a list."""
    if not _is_array(puzzles):
        return _solve_texts(_texts(puzzles), options)
    import numpy as np

    solutions = np.zeros(puzzles.shape, puzzles.dtype)
    if not _suits_kernel(puzzles, options):
        for row, line in zip(solutions, _solve_texts(_texts(puzzles), options), strict=True):
            if line:
                row.flat = [int(word) for word in (line.split() if " " in line else line)]
        return solutions
    rows = solutions.reshape(-1, _CELLS)

    def solve_piece(piece: slice) -> bytes:
        cells, codes = _native.solve_rows(_cells(puzzles[piece]))
        rows[piece] = np.frombuffer(cells, np.uint8).reshape(-1, _CELLS)
        return codes

    _warn_of_rows(b"".join(_in_pieces(solve_piece, len(rows), options)))
    return solutions


def check(puzzles: Any, /, **options: Any) -> Any:
    """The status of each puzzle: `unique`, `multiple`, `no-solution`, `invalid` or `timeout`."""
    if _is_array(puzzles) and _suits_kernel(puzzles, options):
        import numpy as np

        def check_piece(piece: slice) -> bytes:
            return _native.check_rows(_cells(puzzles[piece]))

        codes = b"".join(_in_pieces(check_piece, len(puzzles), options))
        _warn_of_rows(codes)
        return np.array(_native.ROW_STATUSES, object)[np.frombuffer(codes, np.uint8)]
    options = {"without_diagnosis": True, **options}
    return _like(puzzles, _field("status", "check", _texts(puzzles), options), object)


def rate(puzzles: Any, /, **options: Any) -> Any:
    """The rating of each puzzle on the scale of Sudoku Explainer, or NaN where there is none."""
    found = (report.to_dict() for report in _reports("rate", _texts(puzzles), options))
    ratings = [fields["rating"] if fields["status"] == "rated" else math.nan for fields in found]
    return _like(puzzles, ratings, float)


def reports(command: str, puzzles: Any, /, **options: Any) -> list[Any]:
    """The whole report of any command on each puzzle. A bad one has the status `invalid`."""
    return list(map(Report._classes[command], lines(command, _texts(puzzles), options)))


def _is_array(puzzles: Any) -> bool:
    kind = getattr(getattr(puzzles, "dtype", None), "kind", "O")
    return kind in "iuf" and hasattr(puzzles, "flat")


def _suits_kernel(array: Any, options: dict[str, Any]) -> bool:
    return array.shape[1:] in ((_CELLS,), (9, 9)) and options.keys() <= {"jobs"}


def _in_pieces(work: Callable[[slice], Any], count: int, options: dict[str, Any]) -> list[Any]:
    """What `work` makes of each piece of `count` rows, in order."""
    pieces = [slice(start, start + _PIECE) for start in range(0, count, _PIECE)]
    jobs = min(options.get("jobs") or os.cpu_count() or 1, len(pieces))
    if jobs <= 1:
        return [work(piece) for piece in pieces]
    with ThreadPoolExecutor(jobs) as pool:
        return list(pool.map(work, pieces))


def _cells(array: Any) -> bytes:
    """A byte for each cell. A bad cell stays above 9."""
    import numpy as np

    with np.errstate(invalid="ignore"):
        cells = array.astype(np.uint8, copy=False)
    if cells is not array:
        cells[cells != array] = 255
    return bytes(cells.tobytes())


def _texts(puzzles: Any) -> list[str]:
    if isinstance(puzzles, str | bytes):
        raise TypeError("a batch is a sequence of puzzles; xsolve.reports reads a whole text")
    if _is_array(puzzles) and puzzles.ndim not in (2, 3):
        raise TypeError("an array of puzzles has a row or a square for each")
    values: Iterable[Any] = puzzles.to_pylist() if hasattr(puzzles, "to_pylist") else puzzles

    def text(puzzle: Any) -> str:
        try:
            return encoded(puzzle).decode(errors="replace")
        except TypeError:
            return ""  # A missing value of pandas, which is then a bad record.

    return [value if type(value) is str and value.isascii() else text(value) for value in values]


def _solve_texts(texts: list[str], options: dict[str, Any]) -> list[Any]:
    if not (options.keys() <= {"jobs"} and all(map(PLAIN_LINE.fullmatch, texts))):
        return _field("solution", "solve", texts, options)

    def solve_piece(piece: slice) -> list[str | None]:
        cells, _ = _native.solve_rows("".join(texts[piece]).encode().translate(_TO_NUMBERS))
        solved = cells.translate(_TO_SIGNS).decode()
        starts = range(0, len(solved), _CELLS)
        return [solved[at : at + _CELLS] if cells[at] else None for at in starts]

    return [line for piece in _in_pieces(solve_piece, len(texts), options) for line in piece]


def _field(name: str, command: str, texts: list[str], options: dict[str, Any]) -> list[Any]:
    return [report.to_dict().get(name) for report in _reports(command, texts, options)]


def _reports(command: str, texts: list[str], options: dict[str, Any]) -> Iterator[Report]:
    if options.keys() & {"all", "limit", "shard"}:
        raise TypeError("a batch gives one result for each puzzle; use batch.reports")
    errors = []
    for position, line in enumerate(lines(command, texts, options)):
        report = Report(line)
        if "error" in report.to_dict():
            errors.append((position, report.to_dict()["error"]))
        yield report
    if errors:
        _warn(len(errors), *errors[0])


def _warn_of_rows(codes: bytes) -> None:
    invalid = _native.ROW_STATUSES.index("invalid")
    if invalid in codes:
        _warn(codes.count(invalid), codes.index(invalid), "a cell is not a number from 0 to 9")


def _warn(count: int, position: int, cause: str) -> None:
    words = f"bad puzzles: {count}. The first is at position {position}: {cause}"
    warnings.warn(words, stacklevel=4)


def _like(puzzles: Any, values: list[Any], dtype: type) -> Any:
    if not _is_array(puzzles):
        return values
    import numpy as np

    return np.array(values, dtype)
