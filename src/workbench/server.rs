//! Serves the page on loopback, and runs its commands.
//!
//! Every path starts with a token that is made at start-up, so only someone who has been given the
//! address is answered. A request must also name this server as its `Host` and any `Origin`, which
//! keeps out other sites, even one whose name has been pointed at loopback.

use std::io::{self, Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::num::NonZero;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use super::files;
use super::http::{Denial, PLAIN_TEXT, Request, respond};
use crate::base::budget::Cancel;
use crate::base::limits;
use crate::report::{self, Settings};

/// A browser keeps saved work by port, so the same one is taken whenever it is free.
const USUAL_PORT: u16 = 8981;

/// As much as a program's main thread has.
const STACK_BYTES: usize = 8 << 20;

pub(crate) struct Server {
    listener: TcpListener,
    port: u16,
    token: String,
    /// What the page opens first.
    input: Vec<u8>,
}

impl Server {
    /// Port 0 is any that is free.
    pub fn new(port: Option<u16>, input: Vec<u8>) -> io::Result<Self> {
        let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
        let listener = port.map_or_else(|| bind(USUAL_PORT).or_else(|_| bind(0)), bind)?;
        let mut secret = [0; 16];
        getrandom::fill(&mut secret).map_err(|error| io::Error::other(error.to_string()))?;
        let token = format!("{:032x}", u128::from_le_bytes(secret));
        Ok(Self { port: listener.local_addr()?.port(), listener, token, input })
    }

    pub fn address(&self) -> String {
        format!("http://127.0.0.1:{}/{}/", self.port, self.token)
    }

    /// Answers until the process ends.
    pub fn serve(&self) {
        let open = &AtomicUsize::new(0);
        thread::scope(|scope| {
            for stream in self.listener.incoming().flatten() {
                if open.load(Ordering::Relaxed) >= limits::WORKBENCH_CONNECTIONS {
                    respond(&stream, 503, PLAIN_TEXT, b"the workbench has too many requests");
                    continue;
                }
                open.fetch_add(1, Ordering::Relaxed);
                scope.spawn(move || {
                    if let Err(Denial(status, cause)) = self.answer(&stream) {
                        respond(&stream, status, PLAIN_TEXT, cause.as_bytes());
                    }
                    open.fetch_sub(1, Ordering::Relaxed);
                });
            }
        });
    }

    fn answer(&self, stream: &TcpStream) -> Result<(), Denial> {
        let request = Request::read(stream)?;
        let path = self.admit(&request).ok_or_else(|| {
            Denial(403, "use the address that xsolve open printed when it last started".to_owned())
        })?;
        match (request.method.as_str(), path.strip_prefix("run/"), files::find(&path)) {
            ("POST", Some(command), _) => run(stream, command, &request.body()?),
            ("GET", _, Some((media_type, text))) => {
                respond(stream, 200, media_type, text.as_bytes())
            }
            ("GET", ..) if path == "input" => {
                respond(stream, 200, "application/octet-stream", &self.input);
            }
            _ => return Err(Denial(404, "the workbench has no such page".to_owned())),
        }
        Ok(())
    }

    /// The path after the token, if the request is from our own page.
    fn admit(&self, request: &Request) -> Option<String> {
        let host = request.header("host")?;
        let (name, port) = host.split_once(':').unwrap_or((host, "80"));
        let is_own_host =
            matches!(name, "127.0.0.1" | "localhost") && port.parse() == Ok(self.port);
        let is_own_origin =
            request.header("origin").is_none_or(|it| it == format!("http://{host}"));
        let (token, path) = request.path.strip_prefix('/')?.split_once('/')?;
        // Every byte is compared, so that the time taken gives none away.
        let differences = token.bytes().zip(self.token.bytes()).fold(0, |all, (a, b)| all | a ^ b);
        let has_token = token.len() == self.token.len() && differences == 0;
        (is_own_host && is_own_origin && has_token).then(|| path.to_owned())
    }
}

/// Runs `command`. The first line of `body` is its options, and the rest is its input.
fn run(mut stream: &TcpStream, command: &str, body: &[u8]) {
    let (options, input) = body.split_at(memchr::memchr(b'\n', body).unwrap_or(body.len()));
    let (options, input) = (String::from_utf8_lossy(options), input.get(1..).unwrap_or_default());
    let (cancel, connection) = (Cancel::new(), stream);
    let settings = Settings::new().threads(NonZero::<usize>::MIN).cancel(cancel.clone());
    let work = || {
        let mut out = Bounded(Vec::new());
        let has_jobs = serde_json::from_str(&options)
            .is_ok_and(|it: serde_json::Value| it.get("jobs").is_some());
        let ran = (!has_jobs).then(|| report::run(command, &options, input, &settings, &mut out));
        match ran.map(|ran| ran.map_err(|error| error.to_string())) {
            Some(Ok(_)) => respond(connection, 200, "application/octet-stream", &out.0),
            Some(Err(cause)) => respond(connection, 422, PLAIN_TEXT, cause.as_bytes()),
            None => respond(connection, 422, PLAIN_TEXT, b"each request has one thread"),
        }
    };
    thread::scope(|scope| {
        if thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work).is_ok() {
            // The page sends no more. So this waits until the answer has gone, the page has closed the
            // connection, or the time is up.
            _ = stream.set_read_timeout(Some(limits::REQUEST_WORK));
            _ = stream.read(&mut [0]);
            cancel.cancel();
        }
    });
}

/// Ends an endless answer, such as a list of all solutions.
struct Bounded(Vec<u8>);

impl Write for Bounded {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.0.len() + bytes.len() > limits::ANSWER_BYTES {
            return Err(io::Error::other("the answer is too long for the workbench"));
        }
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
