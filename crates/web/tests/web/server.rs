//! What the server serves, and to whom.

use crate::*;
use quadrille_web::{MAX_FILE_BYTES, Server};
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::time::Duration;

/// A running server's address and port.
struct Host(String);

impl Host {
    fn start() -> Self {
        let server = Server::bind(0, backend()).unwrap();
        let host = server.address().trim_start_matches("http://").trim_end_matches('/').into();
        std::thread::spawn(move || server.run());
        Self(host)
    }

    /// `OWN` in `head` stands for this host.
    fn send(&self, head: &str, body: &[u8]) -> BufReader<TcpStream> {
        let mut stream = TcpStream::connect(&self.0).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(20))).unwrap();
        let head =
            format!("{head}\nConnection: close\n\n").replace("OWN", &self.0).replace('\n', "\r\n");
        // The server may refuse before it has read it all.
        _ = stream.write_all(&[head.as_bytes(), body].concat());
        BufReader::new(stream)
    }

    fn post(&self, body: &str) -> BufReader<TcpStream> {
        self.send(
            &format!("POST /api HTTP/1.1\nHost: OWN\nContent-Length: {}", body.len()),
            body.as_bytes(),
        )
    }

    /// Whether `body` is let in before long, and well before a search would end by itself.
    fn comes_to_give(&self, body: &str, expected: u16) -> bool {
        (0..400).any(|_| {
            std::thread::sleep(Duration::from_millis(25));
            status(&mut self.post(body)) == expected
        })
    }
}

fn status(response: &mut impl BufRead) -> u16 {
    response.lines().next().unwrap().unwrap()[9..12].parse().unwrap()
}

#[test]
fn only_its_own_page_gets_in() {
    let host = Host::start();
    let local = host.0.replace("127.0.0.1", "localhost");
    for (headers, expected) in [
        ("Host: OWN", 200),
        ("Host: OWN\nOrigin: http://OWN", 200),
        (&format!("Host: {local}\nOrigin: http://{local}"), 200),
        ("Accept: */*", 403),
        ("Host: example.com", 403),
        ("Host: 127.0.0.1", 403),
        ("Host: OWN.example.com", 403),
        ("Host: OWN\nHost: example.com", 403),
        ("Host: OWN\nOrigin: null", 403),
        ("Host: OWN\nOrigin: http://example.com", 403),
        ("Host: OWN\nOrigin: http://127.0.0.1:1", 403),
    ] {
        let page = &mut host.send(&format!("GET / HTTP/1.1\n{headers}"), b"");
        let head = format!("POST /api HTTP/1.1\n{headers}\nContent-Length: 15");
        let api = &mut host.send(&head, br#"{"ask":"hello"}"#);
        assert_eq!([status(page), status(api)], [expected; 2], "{headers}");
    }
    assert_eq!(status(&mut host.send("GET http://example.com/ HTTP/1.1\nHost: OWN", b"")), 403);
}

#[test]
fn it_serves_the_page_and_no_other_file() {
    let (host, mut page) = (Host::start(), String::new());
    host.send("GET / HTTP/1.1\nHost: OWN", b"").read_to_string(&mut page).unwrap();
    assert!(
        page.contains("content-security-policy: default-src 'none';") && page.contains("main.js")
    );
    for path in [
        "/../Cargo.toml",
        "/../site/worker.js",
        "/%2e%2e/site/worker.js",
        "//main.js",
        "/api",
        "/board",
    ] {
        assert_eq!(
            status(&mut host.send(&format!("GET {path} HTTP/1.1\nHost: OWN"), b"")),
            404,
            "{path}"
        );
    }
    assert_eq!(status(&mut host.send("PUT /main.js HTTP/1.1\nHost: OWN", b"")), 405);
}

#[test]
fn too_large_and_too_deep_are_refused() {
    let host = Host::start();
    let announced =
        format!("POST /api HTTP/1.1\nHost: OWN\nContent-Length: {}", 2 * MAX_FILE_BYTES);
    assert_eq!(status(&mut host.send(&announced, b"")), 413);
    let length = MAX_FILE_BYTES + 4097;
    let chunk = [format!("{length:x}\r\n").into_bytes(), vec![b' '; length]].concat();
    assert_eq!(
        status(&mut host.send("POST /api HTTP/1.1\nHost: OWN\nTransfer-Encoding: chunked", &chunk)),
        413
    );
    assert_eq!(
        status(&mut host.post(&format!(r#"{{"ask":"hello","x":{}"#, "[".repeat(100_000)))),
        400
    );
}

#[test]
fn requests_and_searches_are_counted_until_their_connection_closes() {
    let host = Host::start();
    let analyse =
        json!({"ask": "analyse", "document": pgn4("Teams", "1. h2-h3"), "at": 1}).to_string();
    let mut searches = [(); 4].map(|()| host.post(&analyse));
    assert_eq!(searches.each_mut().map(status), [200; 4]);
    assert_eq!(status(&mut host.post(&analyse)), 429);
    let hello = r#"{"ask":"hello"}"#;
    assert_eq!(status(&mut host.post(hello)), 200);
    drop(searches);
    assert!(host.comes_to_give(&analyse, 200));

    let unfinished = "POST /api HTTP/1.1\nHost: OWN\nContent-Length: 9";
    let mut waiting = Vec::new();
    while status(&mut host.post(hello)) != 429 {
        assert!(waiting.len() < 32);
        waiting.push(host.send(unfinished, b""));
    }
    drop(waiting);
    assert!(host.comes_to_give(hello, 200));
}
