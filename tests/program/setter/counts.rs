//! `candidates --counts`, against a tally of every solution.

use serde_json::json;

use crate::common::xsolve;

#[test]
fn each_count_is_that_of_the_listed_solutions_up_to_the_limit() {
    for (draft, size) in [
        ("1...............\n", 4),
        ("................\n[Rules]\nthermo r1c1-r1c2\nwhite-dot r2c2-r2c3\n", 4),
        ("................\n[Rules]\nsum 7 r1c1-r2c2-r3c3\n", 4),
        ("123456......2.....5.....3.....6.....\n[Rules]\narrow r2c2-r4c4\n", 6),
        (".94.5..3.6..4..1...8.1..........73.2.........4.23..........1.7...8..5..6.6..9.28.\n", 9),
    ] {
        let all = xsolve(&["solve", "--all", "-f", "line"], draft);
        let mut tally = vec![vec![0_u64; size]; size * size];
        for solution in all.lines() {
            for (cell, digit) in solution.bytes().enumerate() {
                tally[cell][usize::from(digit - b'1')] += 1;
            }
        }
        for limit in [1, 3, 10, 30, 100_000] {
            let capped = |cell: &Vec<u64>| {
                Vec::from_iter(cell.iter().filter(|&&count| count > 0).map(|&it| it.min(limit)))
            };
            let counted =
                xsolve(&["candidates", "--limit", &limit.to_string(), "-f", "json"], draft);
            let expected = json!(Vec::from_iter(tally.iter().map(capped)));
            assert_eq!(counted.objects()[0]["counts"], expected, "{draft} {limit}");
        }
    }
}

#[test]
fn counts_are_a_table_in_text_and_their_json_reads_back() {
    let draft = "1...............";
    let text = xsolve(&["candidates", "--counts", draft], "").out;
    assert!(text.contains("cell   1   2   3   4\nr1c2   .  24  24  24\n"), "{text}");
    let json = xsolve(&["candidates", "--counts", "-f", "json", draft], "").out;
    let read = xsolve(&["count"], json);
    assert_eq!((&*read.out, &*read.err), ("72\n", ""));
    assert_eq!(
        xsolve(&["candidates", "--counts", "11.............."], "").lines(),
        ["no solution"]
    );
}
