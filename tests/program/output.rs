//! Where the output goes, as a shell sets it up. Nothing that was there is lost or spoilt.
#![cfg(unix)]

use std::fs;
use std::io::Read;
use std::os::unix::fs::{MetadataExt, chown};
use std::process::Command;

use tempfile::TempDir;

use crate::common::*;

/// Runs `script` in `folder`, where `$X` is the program and `$P` a puzzle with one solution.
fn shell(folder: &TempDir, script: &str) -> Outcome {
    let mut command = Command::new("sh");
    command.args(["-c", script]).current_dir(folder).env("X", program()).env("P", UNWIND);
    let output = command.output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    let code = output.status.code().unwrap();
    Outcome { code, out: text(output.stdout), err: text(output.stderr) }
}

fn in_new_folder(script: &str) -> Outcome {
    shell(&TempDir::new().unwrap(), script)
}

#[test]
fn a_descriptor_is_written_as_the_shell_opened_it() {
    for script in [
        "echo a > log; $X check $P -o /dev/stderr 2>> log; echo z >> log",
        "echo a > log; $X check $P -o /dev/fd/3 3>> log; echo z >> log",
        "echo a > log; ln -s /dev/fd/7 link; $X check $P -o link 7>> log; echo z >> log",
        "{ echo a; $X check $P -o /dev/stdout; echo z; } > log",
        "{ echo a; $X check $P -o log; echo z; } > log",
        "{ echo a >&3; $X check $P -o /dev/fd/3; echo z >&3; } 3> log",
    ] {
        let outcome = in_new_folder(&format!("{script}; cat log"));
        assert_eq!(outcome.out, "a\nunique\nz\n", "{script}: {outcome:?}");
    }
    let closed = in_new_folder("$X check $P -o /dev/fd/3 3>&-");
    assert!(closed.code == 2 && closed.err.contains("not open"), "{closed:?}");
}

#[test]
fn links_to_a_file_that_is_not_there_yet_stay() {
    let outcome = in_new_folder(
        "mkdir d; ln -s new d/second; ln -s d/second first; $X check $P -o first
         test -L first && test -L d/second && cat d/new",
    );
    assert_eq!(outcome.out, "unique\n", "{outcome:?}");
    for link in ["ln -s out out", "ln -s missing/new out"] {
        let outcome = in_new_folder(&format!("{link}; $X check $P -o out; echo $?; test -L out"));
        assert_eq!((outcome.code, &*outcome.out), (0, "2\n"), "{outcome:?}");
    }
}

#[test]
fn a_replaced_file_keeps_its_owner() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("out");
    shell(&folder, "echo old > out; chmod 664 out");
    // Only root can give a file away. For anyone else, it is their own that must stay theirs.
    _ = chown(&path, Some(1234), Some(5678));
    let identity = || fs::metadata(&path).map(|it| (it.uid(), it.gid(), it.mode())).unwrap();
    let before = identity();
    assert_eq!(shell(&folder, "$X check $P -o out; cat out").out, "unique\n");
    assert_eq!(identity(), before);
}

#[test]
fn a_name_that_ends_in_gz_is_compressed() {
    let folder = TempDir::new().unwrap();
    for (name, flags) in [("out.gz", ""), ("out.JSON.GZ", "-f json"), ("out.ss.gz", "-f grid")] {
        let plain = shell(&folder, &format!("$X solve $P -o {name}; $X solve $P {flags}"));
        let (file, mut text) = (fs::File::open(folder.path().join(name)).unwrap(), String::new());
        flate2::read::GzDecoder::new(file).read_to_string(&mut text).unwrap();
        assert_eq!(text, plain.out);
    }
}

#[test]
fn an_extension_of_another_format_is_refused() {
    for name in ["x.png", "x.XLSX", "x.png.gz", "x.pdf.gz", "x.tar.gz", "x.json.xz -f json"] {
        let outcome = in_new_folder(&format!("$X solve $P -o {name}; echo $?; ls -A"));
        assert!(outcome.out == "2\n" && outcome.err.contains("not write"), "{name}: {outcome:?}");
    }
    for name in ["x.csv -f line", "x.1", "x", "x.xml -f line"] {
        assert_eq!(in_new_folder(&format!("$X check $P -o {name}; cat x*")).out, "unique\n");
    }
}

#[test]
fn no_command_reads_its_own_output() {
    let commands = "solve check count explain verify rate repair minimize canon convert cover";
    let plain = commands.split(' ').map(|command| format!("{command} a >> a"));
    let others =
        ["solve < a >> a", "cover < a >> a", "solve $P b >> a", "solve a -o /dev/fd/3 3>> a"];
    for call in plain.chain(others.map(String::from)) {
        let outcome = in_new_folder(&format!("echo $P > a; ln a b; $X {call}; echo $?; cat a"));
        assert_eq!(outcome.lines(), ["2", UNWIND], "{call}");
        assert!(outcome.err.contains("is also the output"), "{call}: {outcome:?}");
    }
    assert_eq!(in_new_folder("echo $P > a; $X solve a 2>> a").code, 2);
}

#[test]
fn the_manual_page_has_every_command_and_its_options() {
    let (page, help) = (xsolve(&["man"], "").out, xsolve(&["--help"], "").out);
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let names = listed.map_while(|line| line.split_whitespace().next());
    let names = Vec::from_iter(names.filter(|&name| name != "help"));
    assert!(names.len() > 10 && page.matches("\n.TH ").count() == 1);
    for name in names {
        assert!(page.contains(&format!(".SH \"XSOLVE {}\"", name.to_uppercase())), "{name}");
    }
    assert!(page.contains(r"\-\-dedupe") && page.contains("Exit codes"));
}

#[test]
fn wide_symbols_line_up_in_every_frame() {
    use unicode_width::UnicodeWidthStr;

    let (puzzle, draft) = ("三.二..........一.三", "三.二.............");
    for (command, input) in [
        ("solve -f grid", puzzle),
        ("convert -f grid", puzzle),
        ("convert -f pencil", puzzle),
        ("check", draft),
        ("explain", draft),
    ] {
        let arguments = Vec::from_iter(command.split(' ').chain(["--symbols", "一二三四"]));
        let outcome = xsolve(&arguments, input);
        let lines = outcome.out.lines().chain(outcome.err.lines());
        let widths =
            Vec::from_iter(lines.filter(|line| line.ends_with(['|', '+'])).map(str::width));
        assert!(widths.len() >= 7 && widths[..7] == [widths[0]; 7], "{outcome:?}");
    }
    let drawn = xsolve(&["convert", "-f", "grid", "--symbols", "一二三四"], puzzle).out;
    let read = xsolve(&["convert", "-f", "line", "--symbols", "一二三四"], drawn);
    assert!(read.out.starts_with(puzzle), "{read:?}");
}

#[test]
fn what_is_written_reads_back_with_its_name() {
    let essence = |flags: &[&str], text: &str| {
        let records = xsolve(&[&["convert", "-f", "json"], flags].concat(), text).objects();
        let fields = ["name", "box", "symbols", "puzzle", "rules"];
        Vec::from_iter(records.iter().map(|record| fields.map(|field| record[field].clone())))
    };
    for (flags, input) in [
        (&[][..], "3.2..........1.3 Monday\n3.2..........1.3\n3.2..........1.3 No. 3\n"),
        (&["--box", "3x2"], "6.1.....2..6...423.4..5.16....3....2 Tall\n"),
        (&["--symbols", "WORD"], "R.O..........W.R Word\n"),
    ] {
        for format in [&[][..], &["-f", "grid"], &["-f", "pencil"]] {
            let written = xsolve(&[&["convert"], flags, format].concat(), input);
            assert!(written.code == 0 && !written.err.contains("warning"), "{written:?}");
            assert_eq!(essence(&[], &written.out), essence(flags, input), "{}", written.out);
        }
    }
    let tall = xsolve(&["generate", "--box", "3x2", "--seed", "3"], "").out;
    assert_eq!(xsolve(&["check"], tall).out, "unique\n");
}

#[test]
fn a_name_that_looks_like_a_figure_is_kept() {
    for (name, on_line) in [("2024-01-01", "#2024-01-01"), ("#12", "#12"), ("Day 7", "Day 7")] {
        let record = format!(r#"{{"name":"{name}","puzzle":"{UNWIND}"}}"#);
        for (flags, expected) in [(&["convert"][..], on_line), (&["convert", "-f", "grid"], name)] {
            let read = xsolve(&["convert", "-f", "json"], xsolve(flags, &record).out).objects();
            assert_eq!(read[0]["name"], expected);
        }
    }
}

#[test]
fn a_new_puzzle_keeps_its_name_unless_a_bare_line_is_asked_for() {
    let input = "3.2..........1.3 Monday\n";
    for command in ["repair", "minimize", "convert"] {
        assert!(xsolve(&[command], input).out.ends_with(" Monday\n"), "{command}");
        assert!(xsolve(&[command, "-f", "grid"], input).out.starts_with("Monday\n+"), "{command}");
    }
    for command in [&["convert", "-f", "line"][..], &["solve"], &["canon"]] {
        assert_eq!(xsolve(command, input).out.len(), 17, "{command:?}");
    }
}
