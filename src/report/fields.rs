//! The fields of each command's JSON, from which come the columns of CSV and the types of the
//! Python and JavaScript packages. Their tests hold real output to these types.

/// The name of a field, its type, and what it means.
///
/// A type is `str`, `int`, `float`, `bool`, `count` (an integer of any size), `amount` (a float, or
/// a string past the range of one), the name of an object, `[T]` for a list or `{T}` for a map from
/// strings. With `?` after it, the field may be absent.
pub(crate) type Field = (&'static str, &'static str, &'static str);

/// What the report on any record starts with.
#[cfg(test)]
pub(crate) const COMMON: &[Field] = &[
    ("index", "int", "The record's place in the input, from 1."),
    ("status", "str", "How the work ended, such as `solved`, `no-solution` or `timeout`."),
    ("error", "str?", "Why the record is `invalid`."),
    ("source", "str?", "The name of the input."),
    ("line", "int?", "The line on which the record starts."),
    ("name", "str?", "The puzzle's name."),
    ("box", "[int]?", "The rows and columns of a box."),
    ("layout", "str?", "The layout of a board that is not one square grid."),
    ("digits", "str?", "The values of the digits, where they are not the usual ones."),
    ("symbols", "str?", "The digits in order, unless they are plain numbers."),
    ("puzzle", "str?", "The givens on one line."),
    ("candidates", "[[int]]?", "The pencil marks of each cell."),
    ("rules", "[str]?", "The rules of a variant."),
    ("unread", "[Unread]?", "What was not read, and may stand for a rule."),
    ("rating", "float?", "The rating on the scale of Sudoku Explainer."),
];

const SOLUTION: Field = ("solution", "str?", "The solution on one line.");
const RESULT: Field = ("result", "str?", "The new puzzle on one line.");
const REMAINING: Field = ("remaining", "[[int]]?", "The candidates that are left in each cell.");
const COUNT: Field = ("count", "count?", "How many solutions were counted.");
const COMPLETE: Field = ("complete", "bool?", "Whether the search was carried to its end.");
const AUTHOR: Field = ("author", "str?", "The puzzle's author.");
const WORDING: Field = ("wording", "str?", "The rules in the setter's own words.");
const WORDING_COVERS: Field =
    ("wording_covers", "[str]?", "One rule of each kind that the wording explains.");
const DRAWINGS: Field = ("drawings", "str?", "What else a link shows, as the JSON of f-puzzles.");
const CHANGES: &[Field] = &[
    RESULT,
    ("added", "[Part]?", "The givens that were added."),
    ("removed", "[Part]?", "The givens that were removed."),
    AUTHOR,
    WORDING,
    WORDING_COVERS,
    DRAWINGS,
];
const REDRAWN: &[Field] = &[
    ("added_rules", "[str]?", "The rules that were added, which `rules` then has."),
    ("removed_rules", "[str]?", "The rules that were removed, which `rules` then lacks."),
    ("rating", "float?", "The rating of the result."),
];
const PROOF: &[Field] = &[
    ("version", "int?", "The version of the proof's format."),
    ("steps", "[Step]?", "The steps in order."),
    REMAINING,
    SOLUTION,
    ("placed", "str?", "The player's grid, from which the steps start."),
    ("puzzle_candidates", "[[int]]?", "Pencil marks that are part of the puzzle itself."),
    ("mistakes", "[Mistake]?", "The player's mistakes."),
    ("typos", "[Part]?", "The givens whose removal alone would mend the puzzle."),
];

/// What `command` adds to the common fields.
pub(crate) fn of_command(command: &str) -> Vec<Field> {
    let groups: &[&[Field]] = match command {
        "solve" => &[&[SOLUTION]],
        "check" => &[&[
            ("differences", "[Part]?", "The cells that differ between solutions."),
            ("swap", "[Part]?", "Cells in which two solutions differ, while all others agree."),
            ("conflict", "[Part]?", "Givens that cannot stand together."),
            ("conflict_rules", "[str]?", "The rules that are part of that conflict."),
            ("redundant", "[Part]?", "The givens that are not needed."),
            ("redundant_rules", "[str]?", "The rules that are not needed."),
            COMPLETE,
        ]],
        "count" => &[&[
            COUNT,
            COMPLETE,
            ("estimate", "amount?", "The estimated number of solutions."),
            ("low", "amount?", "The low end of its 95% interval."),
            ("high", "amount?", "The high end of its 95% interval."),
        ]],
        "candidates" => &[&[
            REMAINING,
            ("counts", "[[int]]?", "How many solutions have each candidate of `remaining`."),
            ("limit", "int?", "The number at which each of the counts stopped."),
            COMPLETE,
            ("confirmed", "[[int]]?", "After a timeout, the candidates that are known to be true."),
        ]],
        "explain" => &[PROOF],
        "hint" => &[
            PROOF,
            &[
                ("available", "[Step]?", "Each step that is open now."),
                ("technique", "str?", "The technique that a nudge names."),
                ("text", "str?", "The nudge in words."),
                ("look", "[Part]?", "The houses, the digit or the rules to which a nudge points."),
            ],
        ],
        "verify" => &[&[
            ("relies_on_marks", "bool?", "Whether the proof takes a position on trust."),
            ("step", "int?", "The number of the first wrong step."),
            ("reason", "str?", "What is wrong."),
            ("unknown_steps", "[int]?", "The steps whose technique is unknown."),
        ]],
        "score" => &[&[
            ("right", "int?", "The open cells with the right digit."),
            ("wrong", "int?", "The open cells with a wrong digit."),
            ("blank", "int?", "The open cells with no digit."),
            ("reason", "str?", "What is wrong with the answer, beside its digits."),
        ]],
        "rate" => &[&[
            ("rating", "float?", "The rating of the hardest step."),
            ("pearl", "float?", "The rating of the hardest step up to the first digit."),
            ("diamond", "float?", "The rating of the first step."),
            ("level", "str?", "From `easy` to `extreme`."),
            ("hardest", "str?", "The hardest technique."),
            ("minutes", "float?", "How long an ordinary player needs."),
            ("stars", "int?", "How hard it feels, from 1 to 5."),
            ("scale", "str?", "The name of the scale, for a puzzle with rules."),
        ]],
        "generate" => &[&[RESULT, SOLUTION, ("seed", "count?", "The seed that makes it again.")]],
        "suggest" => &[
            &[("suggestions", "[Suggestion]?", "The clues to add next, best first.")],
            CHANGES,
            REDRAWN,
        ],
        "harden" => &[CHANGES, REDRAWN],
        "repair" => &[CHANGES, &[("fewest", "bool?", "Whether no repair has fewer changes.")]],
        "minimize" => &[
            CHANGES,
            &[
                (
                    "removed_rules",
                    "[str]?",
                    "The rules that were removed, which `rules` then lacks.",
                ),
                ("minimal", "bool?", "Whether no more clues can go."),
            ],
        ],
        "canon" => &[&[RESULT]],
        "convert" => &[&[AUTHOR, WORDING, WORDING_COVERS, DRAWINGS, SOLUTION, RESULT]],
        "cover" => &[&[
            ("status", "str?", "How the work ended. A solution has none."),
            ("options", "[int]?", "The options of a solution, numbered from 1."),
            ("names", "[str]?", "The names of those options, if the problem names any."),
            ("cost", "count?", "The cost of a solution."),
            ("bound", "count?", "After a timeout, the least that any other solution can cost."),
            COUNT,
            COMPLETE,
            ("problem", "str?", "The simplified problem."),
        ]],
        _ => &[],
    };
    groups.concat()
}

/// The objects within reports: a name, what the object is, and its fields.
#[cfg(test)]
pub(crate) const OBJECTS: &[(&str, &str, &[Field])] = &[
    (
        "Part",
        "A cell, a candidate, a house, a digit in a house, or a rule. All count from 1.",
        &[
            ("row", "int?", "The row of a cell."),
            ("column", "int?", "The column of a cell."),
            ("digit", "int?", "The value of a digit."),
            ("house", "str?", "The kind of a house, such as `row` or `box`."),
            ("number", "int?", "The number of a house."),
            ("grid", "int?", "The grid of a house, where grids overlap."),
            ("rule", "int?", "The number of a rule."),
            ("sum", "int?", "The number of a sum within its rule."),
            ("weight", "int?", "Its weight in a balance."),
        ],
    ),
    (
        "Unread",
        "A part of a record that was not read.",
        &[
            ("name", "str", "What the input calls it."),
            ("text", "str", "The part as it was written."),
        ],
    ),
    (
        "Suggestion",
        "A clue that a draft could get next.",
        &[
            ("rule", "str", "The rule, or a given such as `r1c1=5`."),
            ("kind", "str", "The name of the rule, or `given`."),
            ("given", "Part?", "The cell and the digit of a given."),
            ("count", "amount", "How many solutions the draft has with it."),
            ("accuracy", "str", "Whether the count is `exact`, `estimated` or `at-least`."),
        ],
    ),
    (
        "Mistake",
        "A wrong digit, or a candidate that was wrongly removed.",
        &[
            ("row", "int", "The row of its cell."),
            ("column", "int", "The column of its cell."),
            ("digit", "int?", "The wrong digit."),
            ("kind", "str", "`wrong-digit` or `missing-candidate`."),
            ("text", "str", "The mistake in words."),
        ],
    ),
    (
        "Role",
        "Some candidates that play one part in a step.",
        &[
            ("role", "str", "How the page draws them, such as `base`, `cover`, `fin` or `stem`."),
            ("name", "str", "What a player calls them, such as `pivot` or `pincer`."),
            ("candidates", "[Part]", "The candidates."),
            ("house", "str?", "The kind of the house that is outlined."),
            ("number", "int?", "The number of that house."),
            ("grid", "int?", "The grid of that house."),
        ],
    ),
    (
        "Line",
        "One line of a chain or a tree.",
        &[
            ("candidate", "Part?", "The candidate that it speaks of."),
            ("candidates", "[Part]?", "Or the set of candidates."),
            ("holds", "bool", "Whether the candidate, or one of the set, is true."),
            ("depth", "int", "Its depth in the tree."),
            ("from", "[int]", "The numbers of the lines from which it follows."),
            ("rule", "int?", "The rule by which it follows."),
            ("balance", "int?", "The balance by which it follows."),
            ("cells", "[Part]?", "The empty cells of that rule or balance."),
            ("text", "str", "The line in words."),
        ],
    ),
    (
        "Balance",
        "An equation that is drawn from houses and sums.",
        &[
            ("houses", "[Part]", "The houses, with their weights."),
            ("rules", "[Part]", "The sums, with their weights."),
            ("cells", "[Part]", "The cells that are left, with their weights."),
            ("total", "int", "What those cells add up to."),
        ],
    ),
    (
        "Colouring",
        "The implication matrix of a colouring step.",
        &[
            ("colours", "{[Part]}", "The candidates of each colour."),
            ("direct", "[[str]]", "The direct implications."),
            ("closure", "[[str]]", "All the implications."),
            ("false", "[str]", "The colours that are false."),
        ],
    ),
    (
        "StepSymmetry",
        "A map that leaves a puzzle as it was.",
        &[
            ("transposes", "bool", "Whether rows become columns, and columns rows."),
            ("rows", "[int]", "The line that each row becomes."),
            ("columns", "[int]", "The line that each column becomes."),
            ("digits", "[int]", "What each digit becomes, from the lowest up."),
        ],
    ),
    (
        "Step",
        "One deduction.",
        &[
            ("technique", "str", "The name of its technique."),
            ("text", "str", "The sentence that explains it."),
            ("placements", "[Part]", "The digits that it places."),
            ("eliminations", "[Part]", "The candidates that it removes."),
            ("premises", "[Part]", "The items and rules that it relies on."),
            ("parts", "[Role]?", "Its parts, as the page draws them."),
            ("balances", "[Balance]?", "The equations that it draws."),
            ("pattern", "[Part]?", "The cells of a step that assumes one solution."),
            ("symmetry", "StepSymmetry?", "The symmetry of the puzzle that it argues from."),
            ("rating", "float?", "Its difficulty."),
            ("eureka", "str?", "Its chain in Eureka notation."),
            ("argument", "[Line]?", "Its chain or tree."),
            ("colouring", "Colouring?", "Its implication matrix, if that was asked for."),
        ],
    ),
];
