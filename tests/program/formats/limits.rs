//! Input that is too large, too deep or not text.

use super::samples::gzip;
use crate::common::{UNWIND, xsolve};

#[track_caller]
fn assert_refused(input: impl AsRef<[u8]>, cause: &str) {
    let outcome = xsolve(&["convert"], input);
    assert!(outcome.code == 2 && outcome.err.contains(cause), "{}", outcome.err);
}

/// A gigabyte of `filling` after `start`, in about a megabyte.
fn bomb(start: &str, filling: &str) -> Vec<u8> {
    let megabyte = gzip(filling.repeat((1 << 20) / filling.len()).as_bytes());
    [gzip(start.as_bytes()), megabyte.repeat(1024)].concat()
}

#[test]
fn endless_input_is_refused_by_the_limit_that_it_passes() {
    for (start, filling, cause) in [
        ("", "\0", "line 1 is over 1 MiB"),
        ("", "\0\n", "not a text file"),
        ("", "1", "line 1 is over 1 MiB"),
        ("", "\n", "30,000 lines"),
        ("", "# no puzzle here\n", "30,000 lines"),
        ("{\"a\":\"", "a", "over 1 MiB"),
        ("{\"a\":1}", " \n", "over 1 MiB"),
        ("[\n", "0,", "over 1 MiB"),
        ("[", "[", "32 deep"),
        ("<a>", " ", "16 MiB"),
    ] {
        assert_refused(bomb(start, filling), cause);
    }
}

#[test]
fn nesting_stops_at_32() {
    let json = |depth| format!("{}\"{UNWIND}\"{}", "{\"a\":".repeat(depth), "}".repeat(depth));
    let xml = |depth| format!("{}{UNWIND}{}", "<a b='/>'>".repeat(depth), "</a>".repeat(depth));
    for nest in [json, xml] {
        assert_eq!(xsolve(&["convert"], nest(32)).lines(), [UNWIND]);
        assert_refused(nest(33), "32 deep");
    }
}

#[test]
fn xml_cannot_grow_in_memory() {
    assert_refused(format!("<a>{}</a>", "<b/>".repeat(500_000)), "500,000 tags");
    assert_refused(format!("<a {}/>", "b='' ".repeat(65)), "64 attributes");
    assert_refused("<!DOCTYPE a [<!ENTITY e 'x'>]><a>&e;</a>", "DTD");
}

#[test]
fn a_json_list_can_be_longer_than_a_record() {
    let json = serde_json::to_string(&vec![UNWIND; 15_000]).unwrap();
    assert_eq!(xsolve(&["convert"], json).lines().len(), 15_000);
}

#[test]
fn puzzles_before_a_fault_are_kept() {
    let packed = gzip(format!("{UNWIND}\n").repeat(3).as_bytes());
    let outcome = xsolve(&["convert"], &packed[..packed.len() - 4]);
    assert_eq!((outcome.code, outcome.lines()), (2, vec![UNWIND; 3]));
    assert!(outcome.err.contains("gzip"), "{}", outcome.err);
}
