//! As much of HTTP/1.1 as the page needs: one request to a connection, with limits of size and time.

use std::io::{self, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::time::Instant;

use crate::base::limits;

pub(super) const PLAIN_TEXT: &str = "text/plain; charset=utf-8";

/// A request whose body is yet to be read.
pub(super) struct Request<'a> {
    pub method: String,
    pub path: String,
    headers: Vec<(String, String)>,
    /// What has arrived of the body.
    body: Vec<u8>,
    source: Timed<'a>,
}

/// Why a request gets no answer: a status, and a sentence for the user.
pub(super) struct Denial(pub u16, pub String);

impl From<io::Error> for Denial {
    fn from(_: io::Error) -> Self {
        Self(408, "the request did not arrive in time".to_owned())
    }
}

/// A connection that fails once its deadline has passed, however slowly the bytes come.
struct Timed<'a> {
    stream: &'a TcpStream,
    deadline: Instant,
}

impl Read for Timed<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        // A timeout of zero is an error.
        self.stream
            .set_read_timeout(Some(self.deadline.saturating_duration_since(Instant::now())))?;
        self.stream.read(buffer)
    }
}

impl<'a> Request<'a> {
    pub fn read(stream: &'a TcpStream) -> Result<Self, Denial> {
        let mut source = Timed { stream, deadline: Instant::now() + limits::REQUEST_ARRIVAL };
        let (mut bytes, mut filled) = (vec![0; limits::REQUEST_HEAD_BYTES], 0);
        loop {
            match source.read(&mut bytes[filled..])? {
                0 => {
                    return Err(Denial(400, "the request's head is cut short, or too long".into()));
                }
                count => filled += count,
            }
            let mut headers = [httparse::EMPTY_HEADER; 100];
            let mut head = httparse::Request::new(&mut headers);
            let parsed = head.parse(&bytes[..filled]).map_err(|it| Denial(400, it.to_string()))?;
            if let httparse::Status::Complete(length) = parsed {
                let header = |it: &httparse::Header| {
                    (it.name.to_ascii_lowercase(), String::from_utf8_lossy(it.value).into_owned())
                };
                return Ok(Self {
                    method: head.method.unwrap_or_default().to_owned(),
                    path: head.path.unwrap_or_default().to_owned(),
                    headers: head.headers.iter().map(header).collect(),
                    body: bytes[length..filled].to_vec(),
                    source,
                });
            }
        }
    }

    /// `name` is in lower case.
    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.iter().find(|(own, _)| own == name).map(|(_, value)| value.as_str())
    }

    pub fn body(mut self) -> Result<Vec<u8>, Denial> {
        let length = self.header("content-length").and_then(|length| length.parse().ok());
        let length: usize = length.ok_or_else(|| Denial(411, "the length is not stated".into()))?;
        if length > limits::WORKBENCH_BYTES {
            let most = limits::WORKBENCH_BYTES >> 20;
            return Err(Denial(413, format!("the workbench takes at most {most} MiB")));
        }
        let arrived = self.body.len().min(length);
        self.body.resize(length, 0);
        self.source.read_exact(&mut self.body[arrived..])?;
        Ok(self.body)
    }
}

/// Answers, and ends the connection. The page states the rest of its content policy itself, so that
/// the static folder has the same.
pub(super) fn respond(mut stream: &TcpStream, status: u16, media_type: &str, body: &[u8]) {
    let head = format!(
        "HTTP/1.1 {status} \r\nContent-Type: {media_type}\r\nContent-Length: {}\r\n\
         Connection: close\r\nCache-Control: no-store\r\nX-Content-Type-Options: nosniff\r\n\
         Referrer-Policy: same-origin\r\nCross-Origin-Resource-Policy: same-origin\r\n\
         Content-Security-Policy: frame-ancestors 'none'\r\n\r\n",
        body.len()
    );
    // If the page has gone, there is nobody to tell.
    _ = stream.set_write_timeout(Some(limits::REQUEST_ARRIVAL));
    _ = stream.write_all(&[head.as_bytes(), body].concat());
    _ = stream.shutdown(Shutdown::Both);
}
