"""Written by `SNAPSHOTS=overwrite cargo test bindings`. Do not edit."""

# ruff: noqa: E501, I001
# mypy: disable-error-code="assignment, no-any-return, overload-overlap"

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Literal, TypedDict, overload

from ._call import PuzzleLike, Report, call
from ._fields import Fields

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = ["Part", "Unread", "Suggestion", "Mistake", "Role", "Line", "Balance", "Colouring", "StepSymmetry", "Step", "SolveReport", "solve", "CheckReport", "check", "CountReport", "count", "CandidatesReport", "candidates", "ExplainReport", "explain", "HintReport", "hint", "VerifyReport", "verify", "ScoreReport", "score", "RateReport", "rate", "GenerateReport", "generate", "SuggestReport", "suggest", "HardenReport", "harden", "RepairReport", "repair", "MinimizeReport", "minimize", "CanonReport", "canon", "ConvertReport", "convert", "BookReport", "book", "CoverReport"]


class Part(Fields):
    """A cell, a candidate, a house, a digit in a house, or a rule. All count from 1."""

    row: int | None
    """The row of a cell."""

    column: int | None
    """The column of a cell."""

    digit: int | None
    """The value of a digit."""

    house: str | None
    """The kind of a house, such as `row` or `box`."""

    number: int | None
    """The number of a house."""

    grid: int | None
    """The grid of a house, where grids overlap."""

    rule: int | None
    """The number of a rule."""

    sum: int | None
    """The number of a sum within its rule."""

    weight: int | None
    """Its weight in a balance."""


class Unread(Fields):
    """A part of a record that was not read."""

    name: str
    """What the input calls it."""

    text: str
    """The part as it was written."""


class Suggestion(Fields):
    """A clue that a draft could get next."""

    rule: str
    """The rule, or a given such as `r1c1=5`."""

    kind: str
    """The name of the rule, or `given`."""

    given: Part | None
    """The cell and the digit of a given."""

    count: float | str
    """How many solutions the draft has with it."""

    accuracy: str
    """Whether the count is `exact`, `estimated` or `at-least`."""


class Mistake(Fields):
    """A wrong digit, or a candidate that was wrongly removed."""

    row: int
    """The row of its cell."""

    column: int
    """The column of its cell."""

    digit: int | None
    """The wrong digit."""

    kind: str
    """`wrong-digit` or `missing-candidate`."""

    text: str
    """The mistake in words."""


class Role(Fields):
    """Some candidates that play one part in a step."""

    role: str
    """How the page draws them, such as `base`, `cover`, `fin` or `stem`."""

    name: str
    """What a player calls them, such as `pivot` or `pincer`."""

    candidates: list[Part]
    """The candidates."""

    house: str | None
    """The kind of the house that is outlined."""

    number: int | None
    """The number of that house."""

    grid: int | None
    """The grid of that house."""


class Line(Fields):
    """One line of a chain or a tree."""

    candidate: Part | None
    """The candidate that it speaks of."""

    candidates: list[Part] | None
    """Or the set of candidates."""

    holds: bool
    """Whether the candidate, or one of the set, is true."""

    depth: int
    """Its depth in the tree."""

    from_: list[int]
    """The numbers of the lines from which it follows."""

    rule: int | None
    """The rule by which it follows."""

    balance: int | None
    """The balance by which it follows."""

    cells: list[Part] | None
    """The empty cells of that rule or balance."""

    text: str
    """The line in words."""


class Balance(Fields):
    """An equation that is drawn from houses and sums."""

    houses: list[Part]
    """The houses, with their weights."""

    rules: list[Part]
    """The sums, with their weights."""

    cells: list[Part]
    """The cells that are left, with their weights."""

    total: int
    """What those cells add up to."""


class Colouring(Fields):
    """The implication matrix of a colouring step."""

    colours: dict[str, list[Part]]
    """The candidates of each colour."""

    direct: list[list[str]]
    """The direct implications."""

    closure: list[list[str]]
    """All the implications."""

    false: list[str]
    """The colours that are false."""


class StepSymmetry(Fields):
    """A map that leaves a puzzle as it was."""

    transposes: bool
    """Whether rows become columns, and columns rows."""

    rows: list[int]
    """The line that each row becomes."""

    columns: list[int]
    """The line that each column becomes."""

    digits: list[int]
    """What each digit becomes, from the lowest up."""


class Step(Fields):
    """One deduction."""

    technique: str
    """The name of its technique."""

    text: str
    """The sentence that explains it."""

    placements: list[Part]
    """The digits that it places."""

    eliminations: list[Part]
    """The candidates that it removes."""

    premises: list[Part]
    """The items and rules that it relies on."""

    parts: list[Role] | None
    """Its parts, as the page draws them."""

    balances: list[Balance] | None
    """The equations that it draws."""

    pattern: list[Part] | None
    """The cells of a step that assumes one solution."""

    symmetry: StepSymmetry | None
    """The symmetry of the puzzle that it argues from."""

    rating: float | None
    """Its difficulty."""

    eureka: str | None
    """Its chain in Eureka notation."""

    argument: list[Line] | None
    """Its chain or tree."""

    colouring: Colouring | None
    """Its implication matrix, if that was asked for."""


class PuzzleReport(Report):
    """What every report on a puzzle has."""

    index: int
    """The record's place in the input, from 1."""

    status: str
    """How the work ended, such as `solved`, `no-solution` or `timeout`."""

    error: str | None
    """Why the record is `invalid`."""

    source: str | None
    """The name of the input."""

    line: int | None
    """The line on which the record starts."""

    name: str | None
    """The puzzle's name."""

    box: list[int] | None
    """The rows and columns of a box."""

    layout: str | None
    """The layout of a board that is not one square grid."""

    digits: str | None
    """The values of the digits, where they are not the usual ones."""

    symbols: str | None
    """The digits in order, unless they are plain numbers."""

    puzzle: str | None
    """The givens on one line."""

    candidates: list[list[int]] | None
    """The pencil marks of each cell."""

    rules: list[str] | None
    """The rules of a variant."""

    unread: list[Unread] | None
    """What was not read, and may stand for a rule."""

    rating: float | None
    """The rating on the scale of Sudoku Explainer."""


class SolveReport(PuzzleReport, command="solve"):
    """What `solve` found."""

    solution: str | None
    """The solution on one line."""


class SolveOptions(TypedDict, total=False):
    from_: Literal["line", "grid", "table", "link", "hodoku", "json", "xml", "fpuzzles", "iss", "killer", "jigsaw"] | None
    box: str | None
    size: int | None
    layout: str | None
    digits: str | float | None
    symbols: str | None
    rules: str | Sequence[str] | None
    only_stated_rules: bool | None
    engine: Literal["auto", "dict", "simd", "links", "cells", "bits", "learning", "propagation"] | None
    timeout: float | None
    jobs: int | None
    shard: str | None


@overload
def solve(puzzle: PuzzleLike, /, **options: Unpack[SolveOptions]) -> SolveReport: ...
@overload
def solve(puzzle: PuzzleLike, /, *, all: Literal[True], limit: int | None = None, **options: Unpack[SolveOptions]) -> list[SolveReport]: ...
@overload
def solve(puzzle: PuzzleLike, /, *, limit: int, **options: Unpack[SolveOptions]) -> list[SolveReport]: ...
def solve(puzzle: PuzzleLike, /, **options: Any) -> Any:
    """Print a solution, or all of them.

    Options:
        from_: The format of the input [default: as its content shows].
        box: Boxes of R rows and C columns [default: as drawn, else the squarest].
        size: The number of rows, as in 6 for a 6x6 grid [default: as the input shows, else 9].
        layout: The board: a name such as samurai, corners such as "0,0 6,6", or a size such as 6x8 [default: as the picture shows].
        digits: The values of the digits, such as 0-8 [default: from 1, one for each cell of a row].
        symbols: The digits in order, where the guess is wrong: 0123456789ABCDEF.
        rules: A rule for every puzzle, such as diagonals; it can be repeated.
        only_stated_rules: Answer for the rules that were read, even if a drawing or some prose may state more.
        all: Print every solution.
        limit: Print at most N solutions of each puzzle; implies --all.
        engine: The search engine.
        timeout: Give up on a puzzle after this long, and go on to the next.
        jobs: Threads [default: all cores].
        shard: Do only share I of N, so that N machines can split the work.
    """
    return call("solve", puzzle, options)


class CheckReport(PuzzleReport, command="check"):
    """What `check` found."""

    differences: list[Part] | None
    """The cells that differ between solutions."""

    swap: list[Part] | None
    """Cells in which two solutions differ, while all others agree."""

    conflict: list[Part] | None
    """Givens that cannot stand together."""

    conflict_rules: list[str] | None
    """The rules that are part of that conflict."""

    redundant: list[Part] | None
    """The givens that are not needed."""

    redundant_rules: list[str] | None
    """The rules that are not needed."""

    complete: bool | None
    """Whether the search was carried to its end."""


class CheckOptions(TypedDict, total=False):
    from_: Literal["line", "grid", "table", "link", "hodoku", "json", "xml", "fpuzzles", "iss", "killer", "jigsaw"] | None
    box: str | None
    size: int | None
    layout: str | None
    digits: str | float | None
    symbols: str | None
    rules: str | Sequence[str] | None
    only_stated_rules: bool | None
    minimal: bool | None
    engine: Literal["auto", "dict", "simd", "links", "cells", "bits", "learning", "propagation"] | None
    timeout: float | None
    jobs: int | None
    shard: str | None


def check(puzzle: PuzzleLike, /, **options: Unpack[CheckOptions]) -> CheckReport:
    """Say whether there is exactly one solution, without showing it.

    Options:
        from_: The format of the input [default: as its content shows].
        box: Boxes of R rows and C columns [default: as drawn, else the squarest].
        size: The number of rows, as in 6 for a 6x6 grid [default: as the input shows, else 9].
        layout: The board: a name such as samurai, corners such as "0,0 6,6", or a size such as 6x8 [default: as the picture shows].
        digits: The values of the digits, such as 0-8 [default: from 1, one for each cell of a row].
        symbols: The digits in order, where the guess is wrong: 0123456789ABCDEF.
        rules: A rule for every puzzle, such as diagonals; it can be repeated.
        only_stated_rules: Answer for the rules that were read, even if a drawing or some prose may state more.
        minimal: Also ask whether every clue and rule is needed.
        engine: The search engine.
        timeout: Give up on a puzzle after this long, and go on to the next.
        jobs: Threads [default: all cores].
        shard: Do only share I of N, so that N machines can split the work.
    """
    return call("check", puzzle, options)


class CountReport(PuzzleReport, command="count"):
    """What `count` found."""

    count: int | None
    """How many solutions were counted."""

    complete: bool | None
    """Whether the search was carried to its end."""

    estimate: float | str | None
    """The estimated number of solutions."""

    low: float | str | None
    """The low end of its 95% interval."""

    high: float | str | None
    """The high end of its 95% interval."""


class CountOptions(TypedDict, total=False):
    from_: Literal["line", "grid", "table", "link", "hodoku", "json", "xml", "fpuzzles", "iss", "killer", "jigsaw"] | None
    box: str | None
    size: int | None
    layout: str | None
    digits: str | float | None
    symbols: str | None
    rules: str | Sequence[str] | None
    only_stated_rules: bool | None
    limit: int | None
    estimate: bool | None
    engine: Literal["auto", "dict", "simd", "links", "cells", "bits", "learning", "propagation"] | None
    timeout: float | None
    jobs: int | None
    shard: str | None


def count(puzzle: PuzzleLike, /, **options: Unpack[CountOptions]) -> CountReport:
    """Count the solutions.

    Options:
        from_: The format of the input [default: as its content shows].
        box: Boxes of R rows and C columns [default: as drawn, else the squarest].
        size: The number of rows, as in 6 for a 6x6 grid [default: as the input shows, else 9].
        layout: The board: a name such as samurai, corners such as "0,0 6,6", or a size such as 6x8 [default: as the picture shows].
        digits: The values of the digits, such as 0-8 [default: from 1, one for each cell of a row].
        symbols: The digits in order, where the guess is wrong: 0123456789ABCDEF.
        rules: A rule for every puzzle, such as diagonals; it can be repeated.
        only_stated_rules: Answer for the rules that were read, even if a drawing or some prose may state more.
        limit: Stop at N solutions, and print N+.
        estimate: If there are too many to count, estimate them, with a 95% interval.
        engine: The search engine.
        timeout: Give up on a puzzle after this long, and go on to the next.
        jobs: Threads [default: all cores].
        shard: Do only share I of N, so that N machines can split the work.
    """
    return call("count", puzzle, options)


class CandidatesReport(PuzzleReport, command="candidates"):
    """What `candidates` found."""

    remaining: list[list[int]] | None
    """The candidates that are left in each cell."""

    counts: list[list[int]] | None
    """How many solutions have each candidate of `remaining`."""

    limit: int | None
    """The number at which each of the counts stopped."""

    complete: bool | None
    """Whether the search was carried to its end."""

    confirmed: list[list[int]] | None
    """After a timeout, the candidates that are known to be true."""


class CandidatesOptions(TypedDict, total=False):
    from_: Literal["line", "grid", "table", "link", "hodoku", "json", "xml", "fpuzzles", "iss", "killer", "jigsaw"] | None
    box: str | None
    size: int | None
    layout: str | None
    digits: str | float | None
    symbols: str | None
    rules: str | Sequence[str] | None
    only_stated_rules: bool | None
    counts: bool | None
    limit: int | None
    timeout: float | None
    jobs: int | None
    shard: str | None


def candidates(puzzle: PuzzleLike, /, **options: Unpack[CandidatesOptions]) -> CandidatesReport:
    """Show the digits that some solution has in each cell.

    Options:
        from_: The format of the input [default: as its content shows].
        box: Boxes of R rows and C columns [default: as drawn, else the squarest].
        size: The number of rows, as in 6 for a 6x6 grid [default: as the input shows, else 9].
        layout: The board: a name such as samurai, corners such as "0,0 6,6", or a size such as 6x8 [default: as the picture shows].
        digits: The values of the digits, such as 0-8 [default: from 1, one for each cell of a row].
        symbols: The digits in order, where the guess is wrong: 0123456789ABCDEF.
        rules: A rule for every puzzle, such as diagonals; it can be repeated.
        only_stated_rules: Answer for the rules that were read, even if a drawing or some prose may state more.
        counts: Also count the solutions that have each candidate.
        limit: Count up to N solutions for each candidate [default: 1000, with --counts].
        timeout: Give up on a puzzle after this long, and go on to the next.
        jobs: Threads [default: all cores].
        shard: Do only share I of N, so that N machines can split the work.
    """
    return call("candidates", puzzle, options)


class ExplainReport(PuzzleReport, command="explain"):
    """What `explain` found."""

    version: int | None
    """The version of the proof's format."""

    steps: list[Step] | None
    """The steps in order."""

    remaining: list[list[int]] | None
    """The candidates that are left in each cell."""

    solution: str | None
    """The solution on one line."""

    placed: str | None
    """The player's grid, from which the steps start."""

    puzzle_candidates: list[list[int]] | None
    """Pencil marks that are part of the puzzle itself."""

    mistakes: list[Mistake] | None
    """The player's mistakes."""

    typos: list[Part] | None
    """The givens whose removal alone would mend the puzzle."""


class ExplainOptions(TypedDict, total=False):
    next: bool | None
    shortest: bool | None
    why: str | None
    matrix: bool | None
    brief: bool | None
    techniques: str | None
    from_: Literal["line", "grid", "table", "link", "hodoku", "json", "xml", "fpuzzles", "iss", "killer", "jigsaw"] | None
    box: str | None
    size: int | None
    layout: str | None
    digits: str | float | None
    symbols: str | None
    rules: str | Sequence[str] | None
    only_stated_rules: bool | None
    timeout: float | None
    jobs: int | None
    shard: str | None


@overload
def explain(puzzle: PuzzleLike, /, **options: Unpack[ExplainOptions]) -> ExplainReport: ...
@overload
def explain(puzzle: PuzzleLike, /, *, format: Literal["text", "html"], **options: Unpack[ExplainOptions]) -> str: ...
def explain(puzzle: PuzzleLike, /, **options: Any) -> Any:
    """Solve by logic, and give the reason for each step.

    Options:
        next: Give the next step, and nothing more.
        shortest: Search for a solution with few and short advanced steps, from all techniques.
        why: Give a short proof for one cell or candidate, such as r4c8, r4c8=3 or 'r4c8<>3'.
        matrix: Add the colour map to each colouring step, and the matrix before and after closure.
        brief: In the text, give one line for each advanced step, in the notation of the forums.
        techniques: Use only these techniques, such as basics,x-wing or all,-forcing-chains.
        from_: The format of the input [default: as its content shows].
        box: Boxes of R rows and C columns [default: as drawn, else the squarest].
        size: The number of rows, as in 6 for a 6x6 grid [default: as the input shows, else 9].
        layout: The board: a name such as samurai, corners such as "0,0 6,6", or a size such as 6x8 [default: as the picture shows].
        digits: The values of the digits, such as 0-8 [default: from 1, one for each cell of a row].
        symbols: The digits in order, where the guess is wrong: 0123456789ABCDEF.
        rules: A rule for every puzzle, such as diagonals; it can be repeated.
        only_stated_rules: Answer for the rules that were read, even if a drawing or some prose may state more.
        timeout: Give up on a puzzle after this long, and go on to the next.
        jobs: Threads [default: all cores].
        shard: Do only share I of N, so that N machines can split the work.
    """
    return call("explain", puzzle, options)


class HintReport(PuzzleReport, command="hint"):
    """What `hint` found."""

    version: int | None
    """The version of the proof's format."""

    steps: list[Step] | None
    """The steps in order."""

    remaining: list[list[int]] | None
    """The candidates that are left in each cell."""

    solution: str | None
    """The solution on one line."""

    placed: str | None
    """The player's grid, from which the steps start."""

    puzzle_candidates: list[list[int]] | None
    """Pencil marks that are part of the puzzle itself."""

    mistakes: list[Mistake] | None
    """The player's mistakes."""

    typos: list[Part] | None
    """The givens whose removal alone would mend the puzzle."""

    available: list[Step] | None
    """Each step that is open now."""

    technique: str | None
    """The technique that a nudge names."""

    text: str | None
    """The nudge in words."""

    look: list[Part] | None
    """The houses, the digit or the rules to which a nudge points."""


class HintOptions(TypedDict, total=False):
    nudge: bool | None
    all: bool | None
    played: PuzzleLike | None
    techniques: str | None
    from_: Literal["line", "grid", "table", "link", "hodoku", "json", "xml", "fpuzzles", "iss", "killer", "jigsaw"] | None
    box: str | None
    size: int | None
    layout: str | None
    digits: str | float | None
    symbols: str | None
    rules: str | Sequence[str] | None
    only_stated_rules: bool | None
    timeout: float | None
    jobs: int | None
    shard: str | None


def hint(puzzle: PuzzleLike, /, **options: Unpack[HintOptions]) -> HintReport:
    """Show the way to the next digit, and the position to go on from.

    Options:
        nudge: Name only the technique, and where to look.
        all: List each step that is open now, simplest first.
        played: The digits that you have filled in, with or without the givens: a line, a file, or moves such as r1c1=1.
        techniques: Use only these techniques, such as basics,x-wing; explain --help names them [default: all].
        from_: The format of the input [default: as its content shows].
        box: Boxes of R rows and C columns [default: as drawn, else the squarest].
        size: The number of rows, as in 6 for a 6x6 grid [default: as the input shows, else 9].
        layout: The board: a name such as samurai, corners such as "0,0 6,6", or a size such as 6x8 [default: as the picture shows].
        digits: The values of the digits, such as 0-8 [default: from 1, one for each cell of a row].
        symbols: The digits in order, where the guess is wrong: 0123456789ABCDEF.
        rules: A rule for every puzzle, such as diagonals; it can be repeated.
        only_stated_rules: Answer for the rules that were read, even if a drawing or some prose may state more.
        timeout: Give up on a puzzle after this long, and go on to the next.
        jobs: Threads [default: all cores].
        shard: Do only share I of N, so that N machines can split the work.
    """
    return call("hint", puzzle, options)


class VerifyReport(PuzzleReport, command="verify"):
    """What `verify` found."""

    relies_on_marks: bool | None
    """Whether the proof takes a position on trust."""

    step: int | None
    """The number of the first wrong step."""

    reason: str | None
    """What is wrong."""

    unknown_steps: list[int] | None
    """The steps whose technique is unknown."""


class VerifyOptions(TypedDict, total=False):
    timeout: float | None
    jobs: int | None
    shard: str | None


def verify(puzzle: PuzzleLike, /, **options: Unpack[VerifyOptions]) -> VerifyReport:
    """Check each step of the JSON that explain or hint wrote.

    Options:
        timeout: Give up on a puzzle after this long, and go on to the next.
        jobs: Threads [default: all cores].
        shard: Do only share I of N, so that N machines can split the work.
    """
    return call("verify", puzzle, options)


class ScoreReport(PuzzleReport, command="score"):
    """What `score` found."""

    right: int | None
    """The open cells with the right digit."""

    wrong: int | None
    """The open cells with a wrong digit."""

    blank: int | None
    """The open cells with no digit."""

    reason: str | None
    """What is wrong with the answer, beside its digits."""


class ScoreOptions(TypedDict, total=False):
    played: PuzzleLike | None
    from_: Literal["line", "grid", "table", "link", "hodoku", "json", "xml", "fpuzzles", "iss", "killer", "jigsaw"] | None
    box: str | None
    size: int | None
    layout: str | None
    digits: str | float | None
    symbols: str | None
    rules: str | Sequence[str] | None
    only_stated_rules: bool | None
    timeout: float | None
    jobs: int | None
    shard: str | None


def score(puzzle: PuzzleLike, /, **options: Unpack[ScoreOptions]) -> ScoreReport:
    """Mark an answer against its puzzle.

    Options:
        played: The answer, with or without the givens: a line or a file [default: the one beside the puzzle].
        from_: The format of the input [default: as its content shows].
        box: Boxes of R rows and C columns [default: as drawn, else the squarest].
        size: The number of rows, as in 6 for a 6x6 grid [default: as the input shows, else 9].
        layout: The board: a name such as samurai, corners such as "0,0 6,6", or a size such as 6x8 [default: as the picture shows].
        digits: The values of the digits, such as 0-8 [default: from 1, one for each cell of a row].
        symbols: The digits in order, where the guess is wrong: 0123456789ABCDEF.
        rules: A rule for every puzzle, such as diagonals; it can be repeated.
        only_stated_rules: Answer for the rules that were read, even if a drawing or some prose may state more.
        timeout: Give up on a puzzle after this long, and go on to the next.
        jobs: Threads [default: all cores].
        shard: Do only share I of N, so that N machines can split the work.
    """
    return call("score", puzzle, options)


class RateReport(PuzzleReport, command="rate"):
    """What `rate` found."""

    rating: float | None
    """The rating of the hardest step."""

    pearl: float | None
    """The rating of the hardest step up to the first digit."""

    diamond: float | None
    """The rating of the first step."""

    level: str | None
    """From `easy` to `extreme`."""

    hardest: str | None
    """The hardest technique."""

    minutes: float | None
    """How long an ordinary player needs."""

    stars: int | None
    """How hard it feels, from 1 to 5."""

    scale: str | None
    """The name of the scale, for a puzzle with rules."""


class RateOptions(TypedDict, total=False):
    from_: Literal["line", "grid", "table", "link", "hodoku", "json", "xml", "fpuzzles", "iss", "killer", "jigsaw"] | None
    box: str | None
    size: int | None
    layout: str | None
    digits: str | float | None
    symbols: str | None
    rules: str | Sequence[str] | None
    only_stated_rules: bool | None
    engine: Literal["auto", "dict", "simd", "links", "cells", "bits", "learning", "propagation"] | None
    timeout: float | None
    jobs: int | None
    shard: str | None


def rate(puzzle: PuzzleLike, /, **options: Unpack[RateOptions]) -> RateReport:
    """Rate the difficulty on the Sudoku Explainer scale.

    Options:
        from_: The format of the input [default: as its content shows].
        box: Boxes of R rows and C columns [default: as drawn, else the squarest].
        size: The number of rows, as in 6 for a 6x6 grid [default: as the input shows, else 9].
        layout: The board: a name such as samurai, corners such as "0,0 6,6", or a size such as 6x8 [default: as the picture shows].
        digits: The values of the digits, such as 0-8 [default: from 1, one for each cell of a row].
        symbols: The digits in order, where the guess is wrong: 0123456789ABCDEF.
        rules: A rule for every puzzle, such as diagonals; it can be repeated.
        only_stated_rules: Answer for the rules that were read, even if a drawing or some prose may state more.
        engine: The search engine.
        timeout: Give up on a puzzle after this long, and go on to the next.
        jobs: Threads [default: all cores].
        shard: Do only share I of N, so that N machines can split the work.
    """
    return call("rate", puzzle, options)


class GenerateReport(PuzzleReport, command="generate"):
    """What `generate` found."""

    result: str | None
    """The new puzzle on one line."""

    solution: str | None
    """The solution on one line."""

    seed: int | None
    """The seed that makes it again."""


class GenerateOptions(TypedDict, total=False):
    box: str | None
    size: int | None
    layout: str | None
    digits: str | float | None
    symbols: str | None
    rules: str | Sequence[str] | None
    with_: str | None
    killer: bool | None
    jigsaw: bool | None
    seed: int | None
    symmetry: Literal["none", "rotate180", "rotate90", "mirror", "flip", "diagonal", "anti-diagonal", "dihedral"] | None
    pattern: PuzzleLike | None
    clues: str | float | None
    rating: str | float | None
    stars: int | None
    minutes: str | float | None
    needs: str | None
    timeout: float | None
    jobs: int | None
    shard: str | None


def generate(count: int = 1, **options: Unpack[GenerateOptions]) -> list[GenerateReport]:
    """Make new puzzles.

    Options:
        box: Boxes of R rows and C columns [default: 3x3].
        size: The number of rows, with the usual boxes; a jigsaw can have any, such as 7.
        layout: The board, such as samurai, 6x8, or corners such as '0,0 6,6' [default: one square grid].
        digits: The values of the digits, such as 0-8 [default: from 1].
        symbols: The digits in order, such as 0123456789ABCDEF or WORD [default: numbers].
        rules: A rule for every puzzle, such as diagonals; it can be repeated.
        with_: Draw clues of these kinds, such as thermo,arrow,white-dot.
        killer: Cover each puzzle with cages, and give no clues unless it needs them.
        jigsaw: Draw irregular regions in place of the boxes.
        seed: The same seed gives the same puzzles [default: random].
        symmetry: The symmetry of the pattern of clues, and of new cages and regions.
        pattern: Put the clues where FILE has x, #, * or a digit; it has . for a blank.
        clues: A number of clues, or a range such as 26-30.
        rating: A rating, a level such as hard, or a range such as 3-4.5 or 9-.
        stars: How hard it feels, from 1 for a beginner to 5.
        minutes: How long an ordinary player needs, such as 5-10 or 20-.
        needs: A technique, or a group of them, that each puzzle calls for.
        timeout: Give up on a puzzle after this long, and go on to the next.
        jobs: Threads [default: all cores].
        shard: Do only share I of N, so that N machines can split the work.
    """
    return call("generate", "", {"count": count, **options})


class SuggestReport(PuzzleReport, command="suggest"):
    """What `suggest` found."""

    suggestions: list[Suggestion] | None
    """The clues to add next, best first."""

    result: str | None
    """The new puzzle on one line."""

    added: list[Part] | None
    """The givens that were added."""

    removed: list[Part] | None
    """The givens that were removed."""

    author: str | None
    """The puzzle's author."""

    wording: str | None
    """The rules in the setter's own words."""

    wording_covers: list[str] | None
    """One rule of each kind that the wording explains."""

    drawings: str | None
    """What else a link shows, as the JSON of f-puzzles."""

    added_rules: list[str] | None
    """The rules that were added, which `rules` then has."""

    removed_rules: list[str] | None
    """The rules that were removed, which `rules` then lacks."""

    rating: float | None
    """The rating of the result."""


class SuggestOptions(TypedDict, total=False):
    from_: Literal["line", "grid", "table", "link", "hodoku", "json", "xml", "fpuzzles", "iss", "killer", "jigsaw"] | None
    box: str | None
    size: int | None
    layout: str | None
    digits: str | float | None
    symbols: str | None
    rules: str | Sequence[str] | None
    only_stated_rules: bool | None
    with_: str | None
    finish: bool | None
    rating: str | float | None
    seed: int | None
    timeout: float | None
    jobs: int | None
    shard: str | None


def suggest(puzzle: PuzzleLike, /, **options: Unpack[SuggestOptions]) -> SuggestReport:
    """Rank the clues that a draft could get next, or finish it.

    Options:
        from_: The format of the input [default: as its content shows].
        box: Boxes of R rows and C columns [default: as drawn, else the squarest].
        size: The number of rows, as in 6 for a 6x6 grid [default: as the input shows, else 9].
        layout: The board: a name such as samurai, corners such as "0,0 6,6", or a size such as 6x8 [default: as the picture shows].
        digits: The values of the digits, such as 0-8 [default: from 1, one for each cell of a row].
        symbols: The digits in order, where the guess is wrong: 0123456789ABCDEF.
        rules: A rule for every puzzle, such as diagonals; it can be repeated.
        only_stated_rules: Answer for the rules that were read, even if a drawing or some prose may state more.
        with_: The kinds of clue, such as thermo,arrow [default: those of the draft, or else given].
        finish: Add a few clues that leave one solution, and print the puzzle.
        rating: With --finish, the rating to aim for, such as 3-4.5 or hard.
        seed: Another seed gives other clues.
        timeout: Give up on a puzzle after this long, and go on to the next.
        jobs: Threads [default: all cores].
        shard: Do only share I of N, so that N machines can split the work.
    """
    return call("suggest", puzzle, options)


class HardenReport(PuzzleReport, command="harden"):
    """What `harden` found."""

    result: str | None
    """The new puzzle on one line."""

    added: list[Part] | None
    """The givens that were added."""

    removed: list[Part] | None
    """The givens that were removed."""

    author: str | None
    """The puzzle's author."""

    wording: str | None
    """The rules in the setter's own words."""

    wording_covers: list[str] | None
    """One rule of each kind that the wording explains."""

    drawings: str | None
    """What else a link shows, as the JSON of f-puzzles."""

    added_rules: list[str] | None
    """The rules that were added, which `rules` then has."""

    removed_rules: list[str] | None
    """The rules that were removed, which `rules` then lacks."""

    rating: float | None
    """The rating of the result."""


class HardenOptions(TypedDict, total=False):
    from_: Literal["line", "grid", "table", "link", "hodoku", "json", "xml", "fpuzzles", "iss", "killer", "jigsaw"] | None
    box: str | None
    size: int | None
    layout: str | None
    digits: str | float | None
    symbols: str | None
    rules: str | Sequence[str] | None
    only_stated_rules: bool | None
    rating: str | float | None
    symmetry: Literal["none", "rotate180", "rotate90", "mirror", "flip", "diagonal", "anti-diagonal", "dihedral"] | None
    seed: int | None
    timeout: float | None
    jobs: int | None
    shard: str | None


def harden(puzzle: PuzzleLike, /, **options: Unpack[HardenOptions]) -> HardenReport:
    """Move clues to make a puzzle harder.

    Options:
        from_: The format of the input [default: as its content shows].
        box: Boxes of R rows and C columns [default: as drawn, else the squarest].
        size: The number of rows, as in 6 for a 6x6 grid [default: as the input shows, else 9].
        layout: The board: a name such as samurai, corners such as "0,0 6,6", or a size such as 6x8 [default: as the picture shows].
        digits: The values of the digits, such as 0-8 [default: from 1, one for each cell of a row].
        symbols: The digits in order, where the guess is wrong: 0123456789ABCDEF.
        rules: A rule for every puzzle, such as diagonals; it can be repeated.
        only_stated_rules: Answer for the rules that were read, even if a drawing or some prose may state more.
        rating: The rating to reach, such as 8-, 3-4.5 or expert [default: the highest in a few seconds].
        symmetry: The symmetry of the pattern of clues [default: whatever the puzzle has].
        seed: Another seed gives another result.
        timeout: Give up on a puzzle after this long, and go on to the next.
        jobs: Threads [default: all cores].
        shard: Do only share I of N, so that N machines can split the work.
    """
    return call("harden", puzzle, options)


class RepairReport(PuzzleReport, command="repair"):
    """What `repair` found."""

    result: str | None
    """The new puzzle on one line."""

    added: list[Part] | None
    """The givens that were added."""

    removed: list[Part] | None
    """The givens that were removed."""

    author: str | None
    """The puzzle's author."""

    wording: str | None
    """The rules in the setter's own words."""

    wording_covers: list[str] | None
    """One rule of each kind that the wording explains."""

    drawings: str | None
    """What else a link shows, as the JSON of f-puzzles."""

    fewest: bool | None
    """Whether no repair has fewer changes."""


class RepairOptions(TypedDict, total=False):
    from_: Literal["line", "grid", "table", "link", "hodoku", "json", "xml", "fpuzzles", "iss", "killer", "jigsaw"] | None
    box: str | None
    size: int | None
    layout: str | None
    digits: str | float | None
    symbols: str | None
    rules: str | Sequence[str] | None
    only_stated_rules: bool | None
    symmetry: Literal["none", "rotate180", "rotate90", "mirror", "flip", "diagonal", "anti-diagonal", "dihedral"] | None
    timeout: float | None
    jobs: int | None
    shard: str | None


def repair(puzzle: PuzzleLike, /, **options: Unpack[RepairOptions]) -> RepairReport:
    """Make the fewest changes that leave one solution.

    Options:
        from_: The format of the input [default: as its content shows].
        box: Boxes of R rows and C columns [default: as drawn, else the squarest].
        size: The number of rows, as in 6 for a 6x6 grid [default: as the input shows, else 9].
        layout: The board: a name such as samurai, corners such as "0,0 6,6", or a size such as 6x8 [default: as the picture shows].
        digits: The values of the digits, such as 0-8 [default: from 1, one for each cell of a row].
        symbols: The digits in order, where the guess is wrong: 0123456789ABCDEF.
        rules: A rule for every puzzle, such as diagonals; it can be repeated.
        only_stated_rules: Answer for the rules that were read, even if a drawing or some prose may state more.
        symmetry: The symmetry of the pattern of clues [default: whatever the draft has].
        timeout: Give up on a puzzle after this long, and go on to the next.
        jobs: Threads [default: all cores].
        shard: Do only share I of N, so that N machines can split the work.
    """
    return call("repair", puzzle, options)


class MinimizeReport(PuzzleReport, command="minimize"):
    """What `minimize` found."""

    result: str | None
    """The new puzzle on one line."""

    added: list[Part] | None
    """The givens that were added."""

    removed: list[Part] | None
    """The givens that were removed."""

    author: str | None
    """The puzzle's author."""

    wording: str | None
    """The rules in the setter's own words."""

    wording_covers: list[str] | None
    """One rule of each kind that the wording explains."""

    drawings: str | None
    """What else a link shows, as the JSON of f-puzzles."""

    removed_rules: list[str] | None
    """The rules that were removed, which `rules` then lacks."""

    minimal: bool | None
    """Whether no more clues can go."""


class MinimizeOptions(TypedDict, total=False):
    from_: Literal["line", "grid", "table", "link", "hodoku", "json", "xml", "fpuzzles", "iss", "killer", "jigsaw"] | None
    box: str | None
    size: int | None
    layout: str | None
    digits: str | float | None
    symbols: str | None
    rules: str | Sequence[str] | None
    only_stated_rules: bool | None
    symmetry: Literal["none", "rotate180", "rotate90", "mirror", "flip", "diagonal", "anti-diagonal", "dihedral"] | None
    drop_rules: bool | None
    timeout: float | None
    jobs: int | None
    shard: str | None


def minimize(puzzle: PuzzleLike, /, **options: Unpack[MinimizeOptions]) -> MinimizeReport:
    """Remove the clues that are not needed.

    Options:
        from_: The format of the input [default: as its content shows].
        box: Boxes of R rows and C columns [default: as drawn, else the squarest].
        size: The number of rows, as in 6 for a 6x6 grid [default: as the input shows, else 9].
        layout: The board: a name such as samurai, corners such as "0,0 6,6", or a size such as 6x8 [default: as the picture shows].
        digits: The values of the digits, such as 0-8 [default: from 1, one for each cell of a row].
        symbols: The digits in order, where the guess is wrong: 0123456789ABCDEF.
        rules: A rule for every puzzle, such as diagonals; it can be repeated.
        only_stated_rules: Answer for the rules that were read, even if a drawing or some prose may state more.
        symmetry: Remove clues so that their pattern has this symmetry.
        drop_rules: Remove the rules that are not needed too.
        timeout: Give up on a puzzle after this long, and go on to the next.
        jobs: Threads [default: all cores].
        shard: Do only share I of N, so that N machines can split the work.
    """
    return call("minimize", puzzle, options)


class CanonReport(PuzzleReport, command="canon"):
    """What `canon` found."""

    result: str | None
    """The new puzzle on one line."""


class CanonOptions(TypedDict, total=False):
    from_: Literal["line", "grid", "table", "link", "hodoku", "json", "xml", "fpuzzles", "iss", "killer", "jigsaw"] | None
    box: str | None
    size: int | None
    layout: str | None
    digits: str | float | None
    symbols: str | None
    rules: str | Sequence[str] | None
    only_stated_rules: bool | None
    timeout: float | None
    jobs: int | None
    shard: str | None


def canon(puzzle: PuzzleLike, /, **options: Unpack[CanonOptions]) -> CanonReport:
    """Print the minimal lexicographic form, or drop equivalent puzzles.

    Options:
        from_: The format of the input [default: as its content shows].
        box: Boxes of R rows and C columns [default: as drawn, else the squarest].
        size: The number of rows, as in 6 for a 6x6 grid [default: as the input shows, else 9].
        layout: The board: a name such as samurai, corners such as "0,0 6,6", or a size such as 6x8 [default: as the picture shows].
        digits: The values of the digits, such as 0-8 [default: from 1, one for each cell of a row].
        symbols: The digits in order, where the guess is wrong: 0123456789ABCDEF.
        rules: A rule for every puzzle, such as diagonals; it can be repeated.
        only_stated_rules: Answer for the rules that were read, even if a drawing or some prose may state more.
        timeout: Give up on a puzzle after this long, and go on to the next.
        jobs: Threads [default: all cores].
        shard: Do only share I of N, so that N machines can split the work.
    """
    return call("canon", puzzle, options)


class ConvertReport(PuzzleReport, command="convert"):
    """What `convert` found."""

    author: str | None
    """The puzzle's author."""

    wording: str | None
    """The rules in the setter's own words."""

    wording_covers: list[str] | None
    """One rule of each kind that the wording explains."""

    drawings: str | None
    """What else a link shows, as the JSON of f-puzzles."""

    solution: str | None
    """The solution on one line."""

    result: str | None
    """The new puzzle on one line."""


class ConvertOptions(TypedDict, total=False):
    from_: Literal["line", "grid", "table", "link", "hodoku", "json", "xml", "fpuzzles", "iss", "killer", "jigsaw"] | None
    box: str | None
    size: int | None
    layout: str | None
    digits: str | float | None
    symbols: str | None
    rules: str | Sequence[str] | None
    only_stated_rules: bool | None
    shuffle: bool | None
    seed: int | None
    title: str | None
    author: str | None
    paper: str | None
    per_page: int | None
    solutions: bool | None
    timeout: float | None
    jobs: int | None
    shard: str | None


@overload
def convert(puzzle: PuzzleLike, /, **options: Unpack[ConvertOptions]) -> ConvertReport: ...
@overload
def convert(puzzle: PuzzleLike, /, *, format: Literal["line", "numbers", "grid", "pencil", "dlx", "cnf", "iss", "fpuzzles", "svg"], **options: Unpack[ConvertOptions]) -> str: ...
@overload
def convert(puzzle: PuzzleLike, /, *, format: Literal["pdf", "png"], **options: Unpack[ConvertOptions]) -> bytes: ...
def convert(puzzle: PuzzleLike, /, **options: Any) -> Any:
    """Write puzzles in another format.

    Options:
        from_: The format of the input [default: as its content shows].
        box: Boxes of R rows and C columns [default: as drawn, else the squarest].
        size: The number of rows, as in 6 for a 6x6 grid [default: as the input shows, else 9].
        layout: The board: a name such as samurai, corners such as "0,0 6,6", or a size such as 6x8 [default: as the picture shows].
        digits: The values of the digits, such as 0-8 [default: from 1, one for each cell of a row].
        symbols: The digits in order, where the guess is wrong: 0123456789ABCDEF.
        rules: A rule for every puzzle, such as diagonals; it can be repeated.
        only_stated_rules: Answer for the rules that were read, even if a drawing or some prose may state more.
        shuffle: Write a random equivalent of each puzzle, with other digits, rows and columns.
        seed: The same seed gives the same shuffles [default: random].
        title: The title to write [default: the input's].
        author: The author to write [default: the input's].
        paper: a4, a5, letter, or WxH in inches or WxHmm, such as 6x9 [default: a4].
        per_page: Puzzles on each page, from 1 to 6 [default: by the grids and their rules].
        solutions: Add the solutions at the back.
        timeout: Give up on a puzzle after this long, and go on to the next.
        jobs: Threads [default: all cores].
        shard: Do only share I of N, so that N machines can split the work.
    """
    return call("convert", puzzle, options)


class BookReport(PuzzleReport, command="book"):
    """What `book` found."""


class BookOptions(TypedDict, total=False):
    from_: Literal["line", "grid", "table", "link", "hodoku", "json", "xml", "fpuzzles", "iss", "killer", "jigsaw"] | None
    box: str | None
    size: int | None
    layout: str | None
    digits: str | float | None
    symbols: str | None
    rules: str | Sequence[str] | None
    only_stated_rules: bool | None
    title: str | None
    author: str | None
    paper: str | None
    large_print: bool | None
    language: Literal["en", "de", "fr", "es"] | None
    stars: bool | None
    printer: Literal["kdp", "none"] | None
    timeout: float | None
    jobs: int | None
    shard: str | None


def book(puzzles: PuzzleLike, /, **options: Unpack[BookOptions]) -> bytes:
    """Make a book in PDF, ready for a print-on-demand service.

    Options:
        from_: The format of the input [default: as its content shows].
        box: Boxes of R rows and C columns [default: as drawn, else the squarest].
        size: The number of rows, as in 6 for a 6x6 grid [default: as the input shows, else 9].
        layout: The board: a name such as samurai, corners such as "0,0 6,6", or a size such as 6x8 [default: as the picture shows].
        digits: The values of the digits, such as 0-8 [default: from 1, one for each cell of a row].
        symbols: The digits in order, where the guess is wrong: 0123456789ABCDEF.
        rules: A rule for every puzzle, such as diagonals; it can be repeated.
        only_stated_rules: Answer for the rules that were read, even if a drawing or some prose may state more.
        title: The title; what follows a colon is the subtitle.
        author: The author's name.
        paper: The trim size: a4, a5, letter, or WxH in inches or WxHmm.
        large_print: Larger grids, and type of 16 points wherever the page has room.
        language: The language of the book's own words [default: en].
        stars: Show each puzzle's stars in the place of its level.
        printer: Refuse a book that this printer would not take [default: kdp].
        timeout: Give up on a puzzle after this long, and go on to the next.
        jobs: Threads [default: all cores].
        shard: Do only share I of N, so that N machines can split the work.
    """
    return call("book", puzzles, {**options, "format": "pdf"})


class CoverReport(Report, command="cover"):
    """What `cover` found."""

    status: str | None
    """How the work ended. A solution has none."""

    options: list[int] | None
    """The options of a solution, numbered from 1."""

    names: list[str] | None
    """The names of those options, if the problem names any."""

    cost: int | None
    """The cost of a solution."""

    bound: int | None
    """After a timeout, the least that any other solution can cost."""

    count: int | None
    """How many solutions were counted."""

    complete: bool | None
    """Whether the search was carried to its end."""

    problem: str | None
    """The simplified problem."""


class CoverOptions(TypedDict, total=False):
    all: bool | None
    count: bool | None
    limit: int | None
    cheapest: int | None
    simplify: bool | None
    engine: Literal["auto", "dict", "simd", "links", "cells", "bits", "learning", "propagation"] | None
    jobs: int | None
    timeout: float | None
    shard: str | None


def _cover(problem: PuzzleLike, /, **options: Unpack[CoverOptions]) -> Any:
    """Solve an exact-cover problem in DLX format.

    Options:
        all: Print every solution.
        count: Print the number of solutions.
        limit: Stop at N solutions; implies --all, unless with --count.
        cheapest: Print the K cheapest solutions, or the one.
        simplify: Print the simplified problem; with any other of these options, simplify and then search.
        engine: The search engine.
        jobs: Threads [default: all cores].
        timeout: Give up after this long.
        shard: Count only share I of N; the N counts add up.
    """
    return call("cover", problem, options)
