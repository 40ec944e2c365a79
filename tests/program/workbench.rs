//! The server of `xsolve open`, the scenes that its page asks for, and moves on the command line.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};
use xsolve::report::{self, Settings};

use crate::common::xsolve;

const SMALL: &str = "3.2..........1.3";

struct Server {
    child: Child,
    host: String,
    token: String,
}

impl Server {
    fn start() -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_xsolve"));
        command.args(["open", SMALL, "--no-browser", "--port", "0"]);
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let address = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let [_, _, host, token, _] = address.split('/').collect::<Vec<_>>()[..] else { panic!() };
        Self { child, host: host.to_owned(), token: token.to_owned() }
    }

    /// The status and the body of the answer to `request`, in which HOST and TOKEN are our own.
    fn ask(&self, request: &str) -> (u16, String) {
        let request = request.replace("HOST", &self.host).replace("TOKEN", &self.token);
        let (mut stream, mut answer) = (TcpStream::connect(&self.host).unwrap(), String::new());
        stream.write_all(request.as_bytes()).unwrap();
        stream.read_to_string(&mut answer).unwrap();
        (answer[9..12].parse().unwrap(), answer.split_once("\r\n\r\n").unwrap().1.to_owned())
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

#[test]
fn the_server_answers_only_its_own_page() {
    let server = Server::start();
    assert!(server.host.starts_with("127.0.0.1:") && server.token != Server::start().token);
    for (path, headers, status) in [
        ("TOKEN/", "Host: HOST", 200),
        ("TOKEN/explanation/grid.js", "Host: HOST\r\nOrigin: http://HOST", 200),
        ("", "Host: HOST", 403),
        ("TOKEN0/input", "Host: HOST", 403),
        ("TOKEN/input", "Host: example.org", 403),
        ("TOKEN/input", "Accept: */*", 403),
        ("TOKEN/input", "Host: HOST\r\nOrigin: http://example.org", 403),
        ("TOKEN/../Cargo.toml", "Host: HOST", 404),
    ] {
        let answer = server.ask(&format!("GET /{path} HTTP/1.1\r\n{headers}\r\n\r\n"));
        assert_eq!(answer.0, status, "{path} {headers}");
    }
    assert_eq!(server.ask("GET /TOKEN/input HTTP/1.1\r\nHost: HOST\r\n\r\n").1, SMALL);
}

#[test]
fn the_server_runs_commands_within_its_limits() {
    let server = Server::start();
    let post = |length: usize, body: &str| {
        let head = "POST /TOKEN/run/count HTTP/1.1\r\nHost: HOST\r\nContent-Length";
        server.ask(&format!("{head}: {length}\r\n\r\n{body}"))
    };
    assert!(post(19, &format!("{{}}\n{SMALL}")).1.contains("\"count\":1,"));
    assert_eq!(post(12, "{\"jobs\":999}").0, 422);
    assert_eq!(post(1 << 30, "").0, 413);
    assert_eq!(server.ask("\u{1} nonsense\r\n\r\n").0, 400);

    let refused = xsolve(&["open", "--no-browser", "3.2..........1.7"], "");
    assert!(refused.code == 2 && refused.err.contains("line 1"), "{refused:?}");
}

fn scene(input: &str, mut options: Value) -> Result<Value, String> {
    options["format"] = json!("scene");
    let mut out = Vec::new();
    let ran = report::run("convert", &options.to_string(), input, &Settings::new(), &mut out);
    ran.map(|_| serde_json::from_slice(&out).unwrap()).map_err(|error| error.to_string())
}

#[test]
fn a_stroke_becomes_its_rule() {
    let drawn = |stroke: Value| scene(&".".repeat(81), json!({"edit": {"draw": stroke}}));
    for (stroke, rule) in [
        (json!(["thermo", "", [10, 1, 0]]), "thermo r2c2 r1c2 r1c1"),
        (json!(["cage", "7", [1, 0]]), "cage 7 r1c1 r1c2"),
        (json!(["skyscraper", "3", [73, 64]]), "skyscraper 3 c2 bottom"),
        (json!(["little-killer", "9", [10, 18]]), "little-killer 9 r1c3 r2c2 r3c1"),
        (json!(["quadruple", "12", [0, 1, 10, 9]]), "quadruple 1 2 r1c1 r1c2 r2c1 r2c2"),
        (json!(["pill-arrow", "", [1, 0, 9, 18]]), "pill-arrow 2 r1c1 r1c2 r2c1 r3c1"),
    ] {
        assert_eq!(drawn(stroke).unwrap()["rules"][0]["text"], rule);
    }
    for stroke in
        [json!(["x", "", [0, 2]]), json!(["sandwich", "", [0, 1]]), json!(["odd", "", [81]])]
    {
        assert!(drawn(stroke).is_err());
    }
}

#[test]
fn a_board_keeps_what_its_puzzle_came_with() {
    let rules = ["greater r1c1 r1c2", "fog r1c1"];
    let draft =
        json!({"puzzle": "3...............", "rules": rules, "solution": "3421123443122143"});
    let edit = json!({"edit": {"draw": ["greater", "", [1, 0]]}});
    let once = scene(&draft.to_string(), edit).unwrap();
    let twice = scene(once["record"].as_str().unwrap(), json!({})).unwrap();
    let record: Value = serde_json::from_str(twice["record"].as_str().unwrap()).unwrap();
    assert_eq!(record["rules"], json!(["fog r1c1", "greater r1c2 r1c1"]));
    assert_eq!(record["solution"], draft["solution"]);

    let worded = json!({"puzzle": SMALL, "rules": ["odd r1c1"], "wording": "Ours.", "box": [2, 2], "status": "done"});
    let erased = scene(&worded.to_string(), json!({"edit": {"remove": ["odd r1c1"]}})).unwrap();
    assert_eq!([&erased["wording"], &erased["rules"]], [&json!("Ours."), &json!([])]);

    let board = scene(&format!("3.2..........1.7\n{SMALL}\n"), json!({"box": "2x2"})).unwrap();
    assert!(board["count"] == 1 && board["fault"].as_str().unwrap().starts_with("line 1"));
}

#[test]
fn the_palette_has_every_clue_that_generate_draws() {
    let board = scene(&".".repeat(81), json!({"tools": true})).unwrap();
    let names = Vec::from_iter(board["tools"].as_array().unwrap().iter().map(|it| &it["name"]));
    let refusal = xsolve(&["generate", "--with", "nothing"], "").err;
    let listed = refusal.split_once("xv, ").unwrap().1.lines().next().unwrap();
    for kind in listed.split(", ").chain(["anti-knight"]) {
        assert!(names.contains(&&json!(kind)), "{kind}");
    }
}

#[test]
fn moves_add_to_the_position_of_a_hint() {
    let hinted = |played: &str, position: &str| {
        xsolve(&["hint", "-f", "json", "--played", played], position)
    };
    let game = json!({"puzzle": SMALL, "placed": "342..........1.3"}).to_string();
    let proof = hinted("R1C4 = 1, r2c1<>2", &game).objects().remove(0);
    assert_eq!(
        [&proof["placed"], &proof["candidates"][4]],
        [&json!("3421.........1.3"), &json!([1])]
    );
    for (played, cause) in [
        ("r1c1=1", "given as 3"),
        ("r1c1<>3", "holds that digit"),
        ("r9c1=1", "no r9c1"),
        ("r1c2=4 r1c4", "a digit too"),
    ] {
        let refused = hinted(played, SMALL);
        assert!(refused.code == 2 && refused.err.contains(cause), "{refused:?}");
    }
}
