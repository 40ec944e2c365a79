//! The worked example of multi-colouring, Nick70's 48-Unwind.

use super::*;
use crate::grid::Marks;
use crate::logic::step::{Colour, Culprit, Reason, Technique};
use crate::puzzle::Puzzle;

const AFTER_BASICS: &str = "
    1245  8   145  479    124  3     579  6    24579
    2456  3   45   46789  248  4678  579  1    24579
    1246  9   7    5      124  46    3    8    24
    145   67  145  348    9    1458  2    357  168
    159   26  8    23     7    15    4    35   169
    1459  27  3    248    6    1458  19   57   189
    37    1   6    47     345  2     8    9    357
    378   4   9    678    358  678   157  2    1357
    378   5   2    1      38   9     6    4    37";

fn unwind() -> Puzzle {
    ".....3.6........1..975...8.....9.2....8.7.4....3.6.....1...289..4........5.1....."
        .parse()
        .unwrap()
}

fn cells(marks: &Marks) -> Vec<String> {
    marks
        .sets()
        .iter()
        .map(|set| set.into_iter().map(|digit| digit.to_string()).collect())
        .collect()
}

fn name(colour: Colour) -> String {
    format!("{}{}", colour.digit, colour.letters())
}

fn joined(things: impl IntoIterator<Item: ToString>) -> String {
    things.into_iter().map(|thing| thing.to_string()).collect::<Vec<_>>().join(" ")
}

#[test]
fn basics_stop_at_the_known_marks() {
    let mut reasoner = reasoner(&unwind(), "basics", Proved::OneSolution);
    steps(&mut reasoner).for_each(drop);
    assert_eq!(cells(reasoner.position().marks()), Vec::from_iter(AFTER_BASICS.split_whitespace()));
}

#[test]
fn one_multi_colouring_step_has_every_figure_of_the_example() {
    let mut reasoner = reasoner(&unwind(), "default", Proved::OneSolution).with_matrix(true);
    let basics = ladder("basics");
    let step = steps(&mut reasoner).find(|step| !basics.contains(step.technique)).unwrap();
    assert_eq!(step.technique, Technique::MultiColouring);
    let Reason::Colouring(colouring) = &step.reason else { panic!("{step:?}") };
    let matrix = colouring.matrix.as_ref().unwrap();

    assert_eq!([matrix.colours.len(), matrix.direct.len(), matrix.closure.len()], [34, 24, 59]);
    let members = |wanted| {
        joined(&matrix.colours.iter().find(|(colour, _)| name(*colour) == wanted).unwrap().1)
    };
    assert_eq!(
        ["2a", "2b", "3a", "3b"].map(members),
        ["r5c2=2 r6c4=2", "r5c4=2 r6c2=2", "r4c4=3 r5c8=3", "r4c8=3 r5c4=3"]
    );
    let up_to_3b = |entries: &[(Colour, Colour)]| {
        let named = entries.iter().map(|&(p, q)| [name(p), name(q)]);
        joined(
            named
                .filter(|pair| pair.iter().all(|name| name.as_str() <= "3b"))
                .map(|pair| pair.join(">")),
        )
    };
    assert_eq!(up_to_3b(&matrix.direct), "2b>3a 3b>2a");
    assert_eq!(up_to_3b(&matrix.closure), "2a>2a 2a>3a 2b>2b 2b>3a 3b>2a 3b>2b 3b>3a");
    assert_eq!(joined(matrix.false_colours.iter().copied().map(name)), "3b");
    assert_eq!(colouring.culprit, Culprit::Colour(matrix.false_colours[0]));

    let after = cells(reasoner.position().marks());
    assert_eq!([30, 34, 39, 43].map(|cell| &after[cell]), ["3", "57", "2", "3"]);
    assert!(steps(&mut reasoner).all(|step| basics.contains(step.technique)));
    assert!(reasoner.position().is_solved());
}
