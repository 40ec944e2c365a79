"""A fast sudoku solver and puzzle analyzer, built on exact cover.

Each command of the program is a function here, and its flags are keyword arguments. `batch` takes
many puzzles at once, and `cover` solves any exact-cover problem.
"""

from . import batch as batch
from . import cover as cover
from ._call import InputError as InputError
from ._call import Puzzle as Puzzle
from ._call import Report as Report
from ._call import reports as reports
from ._commands import *  # noqa: F403
