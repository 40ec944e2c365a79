//! What is wrong with a proof, on one line.

use super::names::Names;
use crate::base::limits::LOCKED_SET_CELLS;
use crate::proof::{Fault, Flaw, Proof};

pub(crate) fn describe(fault: Fault, proof: &Proof) -> String {
    let names = Names::new(&proof.puzzle, &proof.symbols);
    match fault {
        Fault::Step(position, found) => {
            format!("step {} is wrong: {}", position + 1, flaw(found, names))
        }
        Fault::Status(found) => format!("the status is wrong: {found}"),
        Fault::Mistakes => "`mistakes` is wrong: those are not the player's mistakes".to_owned(),
        Fault::Typos => {
            "`typos` is wrong: those are not the digits whose removal mends the grid".to_owned()
        }
        Fault::Field(field) => format!("`{field}` is wrong: it is not what the steps lead to"),
    }
}

fn flaw(flaw: Flaw, names: Names) -> String {
    match flaw {
        Flaw::NotOpen(candidate) => {
            format!("{} is not an open candidate", names.candidate(candidate))
        }
        Flaw::CoveredPremise(item) => {
            format!("the premise {} is already covered", names.item(item))
        }
        Flaw::RepeatedPremise(item) => format!("the premise {} is repeated", names.item(item)),
        Flaw::RepeatedCell(cell) => format!("its pattern has {cell} twice"),
        Flaw::UnknownRule(number) => format!("it takes rule {number}, which the proof lacks"),
        Flaw::UnlitRule(number) => format!("it takes rule {number}, which is still under fog"),
        Flaw::PatternUnderFog => "it argues from uniqueness while there is still fog".to_owned(),
        Flaw::RepeatedRule(number) => format!("it takes rule {number} twice"),
        Flaw::UnfoundedBalance(position) => {
            format!("its balance {} draws on a rule that is not a premise", position + 1)
        }
        Flaw::Balance(position) => format!("its balance {} does not add up", position + 1),
        Flaw::Misnamed(technique, demand) => format!("it is misnamed, as {technique} {demand}"),
        Flaw::Line(position) => format!("line {} of its argument does not follow", position + 1),
        Flaw::Inconclusive => "its argument does not lead to its conclusion".to_owned(),
        Flaw::Rating => "the scale does not give it that `rating`".to_owned(),
        Flaw::Eureka => "its `eureka` is not a chain that gives its conclusion".to_owned(),
        Flaw::Colouring(field) => format!("`{field}` in its colouring does not hold"),
        Flaw::PatternUnderRules => {
            "it argues from uniqueness, but a swap of digits could break a rule".to_owned()
        }
        Flaw::Symmetry => {
            "its `symmetry` could change the givens, the candidates or the rules".to_owned()
        }
        Flaw::Uncounted(candidate) => format!(
            "its premises are not up to {LOCKED_SET_CELLS} cells that {} leaves with too few digits",
            names.candidate(candidate)
        ),
        Flaw::NotUnique => "it assumes exactly one solution, and that is not so".to_owned(),
        Flaw::Unproved(Some(fact)) => format!("its premises do not show that {}", names.fact(fact)),
        Flaw::Unproved(None) => "its premises can all be covered".to_owned(),
        Flaw::TooHard => "its premises take too long a search to be one step".to_owned(),
    }
}
