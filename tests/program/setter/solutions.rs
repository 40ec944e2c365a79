//! `candidates` and `count --estimate`.

use serde_json::json;

use crate::common::{CLASHING, EMPTY, xsolve};

#[test]
fn candidates_read_back_as_a_puzzle_with_the_same_solutions() {
    let draft = "12..3...........";
    let drawn = xsolve(&["candidates"], draft);
    assert_eq!(drawn.code, 0, "{drawn:?}");
    assert_eq!(xsolve(&["count"], &drawn.out).out, "12\n");

    let printed = xsolve(&["candidates", "-f", "json"], draft);
    let answer = printed.objects().remove(0);
    assert_eq!((&answer["status"], &answer["complete"]), (&json!("done"), &json!(true)));
    assert_eq!([&answer["remaining"][2], &answer["remaining"][5]], [&json!([3, 4]), &json!([4])]);
    assert_eq!(xsolve(&["count"], &printed.out).out, "12\n");
}

#[test]
fn a_puzzle_with_no_solution_has_no_candidates() {
    let outcome = xsolve(&["candidates"], CLASHING);
    assert_eq!((outcome.code, outcome.lines()), (1, vec!["no solution"]));
    let answer = xsolve(&["candidates", "-f", "json"], CLASHING).objects().remove(0);
    assert!(answer["remaining"].as_array().unwrap().iter().all(|digits| *digits == json!([])));
}

#[test]
fn after_a_timeout_the_unsettled_candidates_remain() {
    let blank = ["0"; 36 * 36].join(" ");
    let outcome = xsolve(&["candidates", "-f", "json", "--timeout", "0.001"], blank);
    let answer = outcome.objects().remove(0);
    assert_eq!((outcome.code, &answer["complete"]), (3, &json!(false)));
    let digits = |field: &str| answer[field][0].as_array().unwrap().len();
    assert!(digits("remaining") == 36 && digits("confirmed") < 36);
}

#[test]
fn a_small_count_is_not_estimated() {
    let printed = xsolve(&["count", "--estimate", "-f", "json"], ".".repeat(16));
    let answer = printed.objects().remove(0);
    assert!(["count", "estimate", "low", "high"].iter().all(|&field| answer[field] == 288));
    assert_eq!(xsolve(&["count", "--estimate"], printed.out).out, "288\n");
    assert_eq!(xsolve(&["count", "--estimate"], CLASHING).out, "0\n");
}

#[test]
fn the_estimate_for_the_empty_grid_is_close() {
    let answer = xsolve(&["count", "--estimate", "-f", "json"], EMPTY).objects().remove(0);
    let ratio = |field: &str| answer[field].as_f64().unwrap() / 6.670_903_752e21;
    assert!((0.95..1.05).contains(&ratio("estimate")), "{answer}");
    assert!(ratio("low") < ratio("estimate") && ratio("estimate") < ratio("high"), "{answer}");
}
