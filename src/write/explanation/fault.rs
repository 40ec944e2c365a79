//! What is wrong with a proof, on one line.

use super::names::Names;
use crate::proof::{Claim, Conclusion, Fault, Flaw, Proof};
use crate::step::Fact;
use crate::write::words::counted;

pub(crate) fn describe(fault: Fault, proof: &Proof) -> String {
    let names = Names::new(&proof.puzzle, &proof.symbols);
    match fault {
        Fault::Step(position, found) => {
            format!("step {} is wrong: {}", position + 1, flaw(found, names))
        }
        Fault::Claim(claim) => format!("the status is wrong: {}", denial(claim)),
        Fault::Field(field) => format!("`{field}` is wrong: it is not what the steps lead to"),
    }
}

fn flaw(flaw: Flaw, names: Names) -> String {
    let unproved = |candidate, holds| {
        format!("its premises do not show that {}", names.fact(Fact { candidate, holds }))
    };
    match flaw {
        Flaw::NotOpen(candidate) => {
            format!("{} is not an open candidate", names.candidate(candidate))
        }
        Flaw::CoveredPremise(item) => {
            format!("the premise {} is already covered", names.item(item))
        }
        Flaw::RepeatedPremise(item) => format!("the premise {} is repeated", names.item(item)),
        Flaw::RepeatedCell(cell) => format!("its pattern has {cell} twice"),
        Flaw::TooManyPremises(technique, most) => {
            format!("{technique} takes at most {}", counted(most as u64, "premise"))
        }
        Flaw::NotUnique => "it assumes exactly one solution, and that is not so".to_owned(),
        Flaw::Unproved(Conclusion::Placement(candidate)) => unproved(candidate, true),
        Flaw::Unproved(Conclusion::Elimination(candidate)) => unproved(candidate, false),
        Flaw::Unproved(Conclusion::Contradiction) => "its premises can all be covered".to_owned(),
        Flaw::TooHard => "its premises take too long a search to be one step".to_owned(),
    }
}

fn denial(claim: Claim) -> &'static str {
    match claim {
        Claim::Solved => "the steps do not solve the puzzle",
        Claim::NoSolution => "there is a solution",
        Claim::Multiple => "there are not several solutions",
        Claim::Mistake => "the player has made no mistake",
        Claim::Nothing => "it does not follow",
    }
}
