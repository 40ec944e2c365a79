//! A caller that uses the whole public API. That it compiles is half of the test.

mod cover;
mod enums;
mod grids;
mod solving;
mod traits;

/// A 4×4 with one solution.
const SMALL: &str = "3.2..........1.3";
const SMALL_SOLUTION: &str = "3421123443122143";

fn parse(text: &str) -> xsolve::Puzzle {
    text.parse().unwrap()
}

/// What each of `values` prints as, with commas between.
fn printed(values: impl IntoIterator<Item = impl ToString>) -> String {
    values.into_iter().map(|value| value.to_string()).collect::<Vec<_>>().join(", ")
}

fn cancelled() -> xsolve::Cancel {
    let cancel = xsolve::Cancel::new();
    cancel.cancel();
    cancel
}
