//! Threads, shards and pipes.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};

use crate::common::*;

/// Good, bad, unsolvable and ambiguous records of two shapes, in runs longer than a batch.
fn mixture() -> String {
    let record = |index: usize| match index % 701 {
        0 => UNWIND[1..].to_owned(),
        1 => CLASHING.to_owned(),
        2 => "3...............".to_owned(),
        _ => {
            let kept = |(cell, given)| if (cell * cell + index) % 23 < 2 { '.' } else { given };
            UNWIND.chars().enumerate().map(kept).collect()
        }
    };
    (1..=2500).map(|index| record(index) + "\n").collect()
}

fn spawn(arguments: &[&str]) -> Child {
    let mut command = Command::new(program());
    command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command.spawn().unwrap()
}

#[test]
fn any_number_of_threads_gives_the_same_bytes() {
    let input = mixture();
    for command in ["solve", "check"] {
        let one = xsolve(&[command, "-j1"], &input);
        assert_eq!((one.code, one.lines().len()), (2, 2500));
        assert_eq!(xsolve(&[command, "-j5"], &input).out, one.out);
    }
}

#[test]
fn interleaving_the_shards_restores_the_whole() {
    let input = mixture();
    let shards = ["1/3", "2/3", "3/3"]
        .map(|shard| xsolve(&["solve", "-f", "json", "--shard", shard], &input));
    let shards = shards.each_ref().map(Outcome::lines);
    let interleaved: Vec<_> = (0..2500).map(|index| shards[index % 3][index / 3]).collect();
    assert_eq!(interleaved, xsolve(&["solve", "-f", "json"], &input).lines());
    assert_eq!(shards.iter().map(Vec::len).sum::<usize>(), 2500);
}

#[test]
fn a_program_on_a_pipe_gets_each_answer_before_it_writes_the_next() {
    let mut child = spawn(&["solve"]);
    let (mut input, mut output) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()));
    for (puzzle, expected) in
        [(UNWIND, UNWIND_SOLUTION), (CLASHING, "no solution"), (UNWIND, UNWIND_SOLUTION)]
    {
        writeln!(input, "{puzzle}").unwrap();
        let mut answer = String::new();
        output.read_line(&mut answer).unwrap();
        assert_eq!(answer.trim_end(), expected);
    }
    drop(input);
    assert_eq!(child.wait().unwrap().code(), Some(1));
}

/// Unlike a pipe, a socket can give more than 64 KiB in one read.
#[cfg(unix)]
#[test]
fn a_long_write_to_a_socket_gets_all_its_answers() {
    let (mut input, theirs) = std::os::unix::net::UnixStream::pair().unwrap();
    let mut command = Command::new(program());
    command.args(["solve", "-q", "-j1"]).stdin(std::os::fd::OwnedFd::from(theirs));
    let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for count in [3, 900, 1024, 300] {
        input.write_all(format!("{UNWIND}\n").repeat(count).as_bytes()).unwrap();
        assert!(answers.by_ref().take(count).all(|answer| answer.unwrap() == UNWIND_SOLUTION));
    }
    drop(input);
    assert!(child.wait().unwrap().success());
}

#[test]
fn one_job_holds_back_no_answer_while_it_waits_for_input() {
    let mut child = spawn(&["solve", "-j1", UNWIND, "-"]);
    let mut answer = String::new();
    BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut answer).unwrap();
    assert_eq!(answer.trim_end(), UNWIND_SOLUTION);
    writeln!(child.stdin.take().unwrap(), "{UNWIND}").unwrap();
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_closed_pipe_ends_an_endless_answer_in_silence() {
    let mut child = spawn(&["solve", "--all", EMPTY]);
    child.stdout.take().unwrap().read_exact(&mut [0; 82]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &*output.stderr), (Some(0), &b""[..]));
}

#[cfg(unix)]
fn send(signal: &str, child: &Child) {
    let kill = format!("kill -{signal} {}", child.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
}

#[cfg(target_os = "linux")]
#[test]
fn one_job_starts_no_thread_and_holds_back_no_answer() {
    crate::common::let_children_hear_ctrl_c();
    let endless = ".".repeat(256);
    let mut child = spawn(&["count", "-j1", UNWIND, &endless]);
    let mut answer = String::new();
    let mut output = BufReader::new(child.stdout.take().unwrap());
    output.read_line(&mut answer).unwrap();
    let threads = std::fs::read_dir(format!("/proc/{}/task", child.id())).unwrap().count();
    send("INT", &child);
    assert_eq!((&*answer, threads, child.wait().unwrap().code()), ("1\n", 1, Some(130)));
}

#[cfg(unix)]
#[test]
fn ctrl_c_leaves_whole_lines() {
    crate::common::let_children_hear_ctrl_c();
    let mut child = spawn(&["solve", "--all", EMPTY]);
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    lines.next().unwrap().unwrap();
    let reader = std::thread::spawn(move || lines.all(|line| line.unwrap().len() == 81));
    send("INT", &child);
    assert!(reader.join().unwrap());
    assert_eq!(child.wait().unwrap().code(), Some(130));
}

#[cfg(unix)]
#[test]
fn a_signal_leaves_the_output_file_as_it_was() {
    use std::os::unix::process::ExitStatusExt;

    crate::common::let_children_hear_ctrl_c();
    for (prelude, signals, code, fatal) in [
        ("", &["INT"][..], Some(130), None),
        ("", &["TERM"], None, Some(15)),
        #[cfg(target_os = "linux")]
        ("", &["HUP"], None, Some(1)),
        #[cfg(target_os = "linux")]
        ("trap '' INT;", &["INT", "TERM"], None, Some(15)),
        ("trap '' HUP;", &["HUP", "TERM"], None, Some(15)),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("counts.txt");
        std::fs::write(&file, "old").unwrap();
        let script = format!("{prelude} exec \"$0\" count {CLASHING} {EMPTY} -o counts.txt");
        let mut command = Command::new("sh");
        command.args(["-c", &script, &program()]).current_dir(&folder).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        // The note on the first puzzle shows that the work has begun.
        let mut messages = BufReader::new(child.stderr.take().unwrap());
        messages.read_line(&mut String::new()).unwrap();
        signals.iter().for_each(|signal| send(signal, &child));
        let status = child.wait().unwrap();
        assert_eq!((status.code(), status.signal()), (code, fatal), "{signals:?}");
        assert_eq!(std::fs::read_to_string(file).unwrap(), "old");
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }
}
