//! Serves `/metrics` over HTTP, one request at a time, on a thread of its own.

use std::io::{self, Read, Write};
use std::net::{IpAddr, SocketAddr, TcpListener, TcpStream};
use std::time::{Duration, Instant};

use rustix::io::Errno;

use super::{Latest, metrics};
use crate::monitor::THREAD_NAME;
use crate::{Error, Result};

const LONGEST_REQUEST_BYTES: usize = 8192;
/// For a whole exchange, so that a slow client holds up the next one no longer.
const PATIENCE: Duration = Duration::from_secs(2);

/// It listens until it is dropped.
pub struct Server {
    pub address: SocketAddr,
    listener: TcpListener,
}

impl Server {
    pub fn start(address: SocketAddr, latest: Latest) -> Result<Self> {
        let start = || {
            let listener = TcpListener::bind(address)?;
            let server = Self { address: listener.local_addr()?, listener: listener.try_clone()? };
            let serve = move || {
                for client in listener.incoming() {
                    match client {
                        Ok(client) => _ = answer(client, address.ip().is_loopback(), &latest),
                        Err(cause) if Errno::from_io_error(&cause) == Some(Errno::INVAL) => break,
                        Err(_) => std::thread::sleep(Duration::from_millis(100)),
                    }
                }
            };
            std::thread::Builder::new().name(THREAD_NAME.into()).spawn(serve).map(|_| server)
        };
        start().map_err(|cause| Error::Listen { address, cause })
    }
}

impl Drop for Server {
    /// The thread's `accept` then fails with `EINVAL`.
    fn drop(&mut self) {
        _ = rustix::net::shutdown(&self.listener, rustix::net::Shutdown::Both);
    }
}

fn answer(mut client: TcpStream, is_local: bool, latest: &Latest) -> io::Result<()> {
    let deadline = Instant::now() + PATIENCE;
    let time_left = || Some(deadline.saturating_duration_since(Instant::now()));
    let (mut bytes, mut length) = ([0; LONGEST_REQUEST_BYTES], 0);
    let status = loop {
        // This fails for a time of zero.
        client.set_read_timeout(time_left())?;
        let count = client.read(&mut bytes[length..])?;
        length += count;
        let mut headers = [httparse::EMPTY_HEADER; 64];
        let mut request = httparse::Request::new(&mut headers);
        match request.parse(&bytes[..length]) {
            Ok(httparse::Status::Complete(_)) => break status(&request, is_local),
            Ok(httparse::Status::Partial) if count > 0 => {}
            _ => break "400 Bad Request",
        }
    };
    let body = if status.starts_with("200") {
        let (totals, sample) = latest.lock().clone();
        metrics::page(&totals.summary(), &sample)
    } else {
        format!("{status}. This serves GET /metrics.\n")
    };
    let head = "Content-Type: text/plain; version=0.0.4; charset=utf-8\r\nX-Content-Type-Options: nosniff\r\nConnection: close";
    let response = format!("HTTP/1.1 {status}\r\n{head}\r\nContent-Length: {}\r\n\r\n{body}", body.len());
    response.as_bytes().chunks(1 << 16).try_for_each(|chunk| {
        client.set_write_timeout(time_left())?;
        client.write_all(chunk)
    })
}

fn status(request: &httparse::Request<'_, '_>, is_local: bool) -> &'static str {
    // A web page can point a name of its own at loopback, and then read what is served there.
    let is_foreign = |header: &httparse::Header<'_>| {
        let host = String::from_utf8_lossy(header.value).to_lowercase();
        let name = host.rsplit_once(':').filter(|(_, port)| !port.ends_with(']')).map_or(&*host, |(name, _)| name);
        name != "localhost" && name.trim_matches(['[', ']']).parse::<IpAddr>().is_err()
    };
    let mut hosts = request.headers.iter().filter(|header| header.name.eq_ignore_ascii_case("host"));
    match (request.method, request.path.and_then(|path| path.split('?').next())) {
        _ if is_local && hosts.any(is_foreign) => "403 Forbidden",
        (Some("GET"), Some("/metrics")) => "200 OK",
        _ => "404 Not Found",
    }
}
