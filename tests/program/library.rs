//! Each command of the library gives the JSON that the program prints.

use std::num::NonZero;

use xsolve::report::{
    Candidates, Canon, Check, Collection, Command, Convert, Count, Minimize, Rate, Repair, Solve,
};

use crate::common::{AMBIGUOUS, CLASHING, UNWIND, UNWIND_SOLUTION, xsolve};

#[track_caller]
fn assert_same(command: &impl Command, arguments: &[&str]) {
    let variant = "1...............\n[Rules]\ndiagonals";
    let input = [UNWIND, AMBIGUOUS, CLASHING, &UNWIND[1..], UNWIND_SOLUTION, variant].join("\n");
    let mut json = Vec::new();
    let collection = Collection::read(input.as_bytes()).name("<stdin>");
    assert_eq!(collection.write_json(command, &mut json).unwrap().total(), 6);
    let printed = xsolve(&[arguments, &["-f", "json"]].concat(), &input).out;
    assert_eq!(String::from_utf8(json).unwrap(), printed);
}

#[test]
fn a_collection_gets_the_json_of_the_program() {
    let three = NonZero::new(3).unwrap();
    assert_same(&Solve::new(), &["solve"]);
    assert_same(&Solve::new().limit(three), &["solve", "--limit", "3"]);
    assert_same(&Check::new().minimal(), &["check", "--minimal"]);
    assert_same(&Count::new().limit(three), &["count", "--limit", "3"]);
    assert_same(&Candidates::new(), &["candidates"]);
    assert_same(&Rate::new(), &["rate"]);
    assert_same(&Convert::new(), &["convert"]);
    assert_same(&Canon::new(), &["canon"]);
    assert_same(&Minimize::new(), &["minimize"]);
    assert_same(&Repair::new(), &["repair"]);
}
