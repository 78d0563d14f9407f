//! The page and its back end, over HTTP on the loopback address.

mod api;
mod page;

use crate::Backend;
use api::{Api, Replies};
use http_body_util::{Either, Full};
use hyper::body::{Bytes, Incoming};
use hyper::header::{self, HeaderValue};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Method, Request, StatusCode};
use hyper_util::rt::{TokioIo, TokioTimer};
use std::convert::Infallible;
use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;
use std::time::Duration;

type Response = hyper::Response<Either<Full<Bytes>, Replies>>;

const MAX_HEADER_BYTES: usize = 64 << 10;

/// On every response. The page states the policy too, for hosts that send none.
const HEADERS: [(&str, &str); 5] = [
    (
        "content-security-policy",
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; \
         connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    ("cross-origin-resource-policy", "same-origin"),
    ("x-content-type-options", "nosniff"),
    ("referrer-policy", "same-origin"),
    ("cache-control", "no-cache"),
];

/// Serves the page to browsers on this machine, and to no other site's pages.
#[derive(Debug)]
pub struct Server {
    listener: TcpListener,
    port: u16,
    backend: Backend,
}

impl Server {
    /// Listens on `port` of 127.0.0.1. Port 0 picks a free one.
    ///
    /// # Errors
    ///
    /// If the port is taken or forbidden.
    pub fn bind(port: u16, backend: Backend) -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        Ok(Self { port: listener.local_addr()?.port(), listener, backend })
    }

    /// What to open in a browser.
    pub fn address(&self) -> String {
        let screen = if self.backend.has_file() { "#file" } else { "" };
        format!("http://127.0.0.1:{}/{screen}", self.port)
    }

    /// Answers until the process ends. It must not be called from async code.
    ///
    /// # Errors
    ///
    /// If the system cannot watch the socket.
    pub fn run(self) -> io::Result<()> {
        let (api, port) = (Arc::new(Api::new(self.backend)), self.port);
        self.listener.set_nonblocking(true)?;
        tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
            let listener = tokio::net::TcpListener::from_std(self.listener)?;
            loop {
                match listener.accept().await {
                    Ok((stream, _)) => _ = tokio::spawn(converse(stream, port, api.clone())),
                    // Out of file handles, most likely, until some connection closes.
                    Err(_) => tokio::time::sleep(Duration::from_millis(100)).await,
                }
            }
        })
    }
}

async fn converse(stream: tokio::net::TcpStream, port: u16, api: Arc<Api>) -> io::Result<()> {
    stream.set_nodelay(true)?;
    let service = service_fn(|request| async {
        let mut response = respond(request, port, &api).await;
        for (name, value) in HEADERS {
            response.headers_mut().insert(name, HeaderValue::from_static(value));
        }
        Ok::<_, Infallible>(response)
    });
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).max_buf_size(MAX_HEADER_BYTES);
    http.serve_connection(TokioIo::new(stream), service).await.map_err(io::Error::other)
}

async fn respond(request: Request<Incoming>, port: u16, api: &Arc<Api>) -> Response {
    if !is_own(&request, port) {
        return refusal(StatusCode::FORBIDDEN, "this server answers only its own page");
    }
    match (request.method(), request.uri().path()) {
        (&Method::POST, "/api") => api.answer(request.into_body()).await,
        (&Method::GET | &Method::HEAD, path) => match page::file(path) {
            Some((kind, bytes)) => response(kind, Either::Left(bytes.into())),
            None => refusal(StatusCode::NOT_FOUND, "there is no such page"),
        },
        _ => refusal(StatusCode::METHOD_NOT_ALLOWED, "this method is not allowed here"),
    }
}

/// Another site's page shows in `Origin`, or in `Host` if it has pointed its name at this machine.
fn is_own(request: &Request<Incoming>, port: u16) -> bool {
    // Browsers leave out the port of plain HTTP.
    let port = if port == 80 { String::new() } else { format!(":{port}") };
    let headers = request.headers();
    ["127.0.0.1", "localhost"].into_iter().map(|name| format!("{name}{port}")).any(|host| {
        headers.get_all(header::HOST).iter().eq([&host])
            && headers.get_all(header::ORIGIN).iter().all(|it| *it == format!("http://{host}"))
            && request.uri().authority().is_none_or(|it| *it == host)
    })
}

fn response(kind: &'static str, body: Either<Full<Bytes>, Replies>) -> Response {
    let mut response = Response::new(body);
    response.headers_mut().insert(header::CONTENT_TYPE, HeaderValue::from_static(kind));
    response
}

fn refusal(status: StatusCode, cause: impl Into<Bytes>) -> Response {
    let mut response = response("text/plain; charset=utf-8", Either::Left(Full::new(cause.into())));
    *response.status_mut() = status;
    response
}
