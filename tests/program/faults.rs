//! Bad input and failed output get a clear error, and lose nothing.

use std::fs;

use tempfile::TempDir;

use crate::common::*;

fn file(folder: &TempDir, name: &str, content: impl AsRef<[u8]>) -> String {
    let path = folder.path().join(name);
    fs::write(&path, content).unwrap();
    path.display().to_string()
}

#[test]
fn a_bad_line_is_pointed_at_and_the_rest_are_done() {
    let outcome = xsolve(&["check"], [UNWIND, &UNWIND.replacen('3', "$", 1), UNWIND].join("\n"));
    assert_eq!((outcome.code, outcome.lines()), (2, vec!["unique", "invalid", "unique"]));
    assert!(outcome.err.contains("<stdin>: line 2, column 6: "), "{outcome:?}");
    assert!(outcome.err.contains("  |      ^\n"), "{outcome:?}");
}

#[test]
fn an_unreadable_input_is_named_and_the_rest_are_done() {
    let folder = TempDir::new().unwrap();
    let binary = file(&folder, "picture.png", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0");
    let endless = file(&folder, "endless.txt", "1".repeat(3 << 20));
    let faults = [
        ("missing.txt", "missing.txt: "),
        ("src", "folder"),
        (&binary, "not a text file"),
        (&endless, "1 MiB"),
    ];
    for (input, cause) in faults {
        let outcome = xsolve(&["check", input, UNWIND], "");
        assert_eq!((outcome.code, outcome.lines().last()), (2, Some(&"unique")));
        assert!(outcome.err.contains(input) && outcome.err.contains(cause), "{outcome:?}");
    }
}

#[test]
fn bad_usage_is_refused_before_any_work() {
    for flags in
        ["--box 1x9", "--box 9x9", "--shard 3/2", "--shard 0/2", "-j 0", "--timeout nan", "-f dlx"]
    {
        let outcome = xsolve(&[vec!["solve", UNWIND], flags.split(' ').collect()].concat(), "");
        assert_eq!((outcome.code, &*outcome.out), (2, ""), "{flags}");
    }
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let evil = "\x1b]0;owned\x07\u{9b}2J\x7f";
    let input = format!("{UNWIND} {evil}\n{}{evil}\n", &UNWIND[1..]);
    let flag = format!("--{evil}");
    for arguments in [&["solve"][..], &["solve", "-f", "json"], &["solve", evil], &["solve", &flag]]
    {
        let outcome = xsolve(&[arguments, &["--color", "always"]].concat(), &input);
        let said = (outcome.out + &outcome.err).replace("\x1b[", "");
        assert!(
            outcome.code == 2 && !said.contains(|c: char| c.is_control() && c != '\n'),
            "{said:?}"
        );
    }
}

#[test]
fn the_output_file_is_replaced_once_every_record_has_its_line() {
    let folder = TempDir::new().unwrap();
    let output = file(&folder, "out.json", "old");
    let binary = file(&folder, "binary", [0; 64]);
    for unreadable in ["missing.txt", &binary] {
        assert_eq!(xsolve(&["solve", UNWIND, unreadable, "-o", &output], "").code, 2);
        assert_eq!(fs::read_to_string(&output).unwrap(), "old");
    }
    assert_eq!(xsolve(&["solve", UNWIND, &UNWIND[1..], "-o", &output], "").code, 2);
    let written = fs::read_to_string(&output).unwrap();
    assert!(written.starts_with("{\"index\":1,") && written.lines().count() == 2, "{written}");
    assert_eq!(folder.path().read_dir().unwrap().count(), 2);
}

#[test]
fn an_input_is_overwritten_only_if_nothing_is_lost() {
    let folder = TempDir::new().unwrap();
    for (second, shard, code) in [(CLASHING, "1/1", 1), (UNWIND, "1/2", 2)] {
        let content = format!("{UNWIND}\n{second}\n");
        let path = file(&folder, "puzzles.txt", &content);
        let outcome = xsolve(&["solve", &path, "-o", &path, "--shard", shard], "");
        assert!(outcome.code == code && outcome.err.contains("untouched"), "{outcome:?}");
        assert_eq!(fs::read_to_string(&path).unwrap(), content);
    }
    let path = file(&folder, "puzzles.txt", UNWIND);
    assert_eq!(xsolve(&["solve", &path, "-o", &path], "").code, 0);
    assert_eq!(fs::read_to_string(&path).unwrap().trim_end(), UNWIND_SOLUTION);
}

#[cfg(unix)]
#[test]
fn a_replaced_file_keeps_its_links_and_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = TempDir::new().unwrap();
    let (real, link) = (file(&folder, "real", "old"), folder.path().join("link"));
    fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
    symlink(&real, &link).unwrap();
    assert_eq!(xsolve(&["check", UNWIND, "-o", link.to_str().unwrap()], "").code, 0);
    assert_eq!(fs::read_to_string(&real).unwrap(), "unique\n");
    assert_eq!(fs::metadata(&real).unwrap().permissions().mode() & 0o777, 0o640);
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    let outcome = xsolve(&["solve", UNWIND, "-o", "/dev/full"], "");
    assert_eq!(
        (outcome.code, &*outcome.err),
        (2, "error: cannot write to /dev/full: No space left on device\n")
    );
}

#[test]
fn text_in_another_encoding_is_refused_at_its_line() {
    let latin_1 = |text: String| Vec::from_iter(text.chars().map(|character| character as u8));
    let unmarked = UNWIND.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (input, line) in [
        (latin_1(format!("{UNWIND}\n{UNWIND} café\n")), 2),
        (latin_1(format!("puzzle,name\n{UNWIND},tea\n{UNWIND},café\n")), 3),
        (latin_1(format!("{{\"puzzle\":\"{UNWIND}\",\n\"name\":\"café\"}}")), 2),
        (unmarked, 1),
    ] {
        let outcome = xsolve(&["convert"], input);
        let message = format!("line {line}: this is not a text file in UTF-8");
        assert!(outcome.code == 2 && outcome.err.contains(&message), "{outcome:?}");
    }
}

#[test]
fn a_failed_command_spares_the_input_that_a_flag_names() {
    let folder = TempDir::new().unwrap();
    let (game, pattern) = (UNWIND.replacen('.', "2", 1), "x".repeat(17) + &".".repeat(64));
    for (command, content, code) in [
        (&["hint", UNWIND, "--played"][..], &game, 1),
        (
            &["generate", "--timeout", "0.01", "--pattern"],
            &UNWIND.replace(char::is_numeric, "x"),
            3,
        ),
        (&["generate", "--pattern"], &pattern, 2),
    ] {
        let path = file(&folder, "input.txt", content);
        let hard = if code == 3 { &["--rating", "11.5-11.9"][..] } else { &[] };
        let outcome = xsolve(&[command, &[&path, "-o", &path], hard].concat(), "");
        assert_eq!(outcome.code, code, "{outcome:?}");
        assert_eq!(&fs::read_to_string(&path).unwrap(), content);
    }
}

#[test]
fn the_extension_of_a_format_that_is_not_written_is_refused() {
    let folder = TempDir::new().unwrap();
    for name in ["o.xlsx", "o.LP", "o.tsv.gz"] {
        let path = folder.path().join(name);
        let outcome = xsolve(&["convert", UNWIND, "-o", path.to_str().unwrap()], "");
        assert!(outcome.code == 2 && outcome.err.contains("does not write"), "{outcome:?}");
        assert!(!path.exists());
    }
}
