//! The page, its back end and its work, over HTTP on the loopback address.

mod access;
mod address;
mod api;
mod connections;
mod folder;
mod page;
mod private;
mod work;

pub use address::Address;
pub use folder::DataFolder;

use crate::Backend;
use crate::store::Store;
use axum::extract::DefaultBodyLimit;
use axum::http::{HeaderName, HeaderValue, StatusCode};
use axum::middleware::{from_fn, from_fn_with_state, map_response};
use axum::response::{IntoResponse, Response};
use axum::{Router, routing::get};
use std::fs::File;
use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::time::Duration;
use tower_http::limit::RequestBodyLimitLayer;
use tower_http::set_header::SetResponseHeaderLayer;
use tower_http::timeout::RequestBodyTimeoutLayer;

/// A status, and its cause in words.
type Refusal = (StatusCode, String);

/// How long a request may pause before it has arrived whole.
const STALL_TIME: Duration = Duration::from_secs(30);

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

/// Serves the page on this machine, to those who know its [address](Self::address).
#[derive(Debug)]
pub struct Server {
    listener: TcpListener,
    backend: Backend,
    store: Store,
    address: Address,
    /// Locked, to show that the server runs.
    _lock: File,
}

impl Server {
    /// Listens on `port` of 127.0.0.1, and keeps work in the [usual](DataFolder::usual_path)
    /// folder. Port 0 picks a free one.
    ///
    /// # Errors
    ///
    /// If the port is taken or forbidden, or the folder cannot be [opened](DataFolder::open).
    pub fn bind(port: u16, backend: Backend) -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        Self::new(listener, backend, DataFolder::open(&DataFolder::usual_path()?)?)
    }

    /// Answers on `listener`, which should be bound to 127.0.0.1, and keeps work in `folder`.
    ///
    /// # Errors
    ///
    /// If the folder cannot be written.
    pub fn new(listener: TcpListener, backend: Backend, folder: DataFolder) -> io::Result<Self> {
        let (store, address, _lock) = folder.register(listener.local_addr()?.port())?;
        Ok(Self { listener, backend, store, address, _lock })
    }

    /// What to open in a browser.
    pub fn address(&self) -> &Address {
        &self.address
    }

    /// Answers until the process ends. It must not be called from async code.
    ///
    /// # Errors
    ///
    /// If the system cannot watch the socket.
    pub fn run(self) -> io::Result<()> {
        let routes = routes(self.backend, self.store, &self.address.secret);
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        runtime.block_on(connections::serve(self.listener, routes))
    }
}

fn routes(backend: Backend, store: Store, secret: &str) -> Router {
    let private = limited(api::routes(backend), api::MAX_BODY_BYTES)
        .nest("/work", limited(work::routes(store), work::MAX_BODY_BYTES))
        .route_layer(from_fn_with_state(secret.into(), access::require_secret));
    // The page's own files are the same for everyone, so they need no secret.
    let routes = private.fallback(get(page::file)).layer(from_fn(access::require_own_page));
    HEADERS.into_iter().fold(routes, |routes, (name, value)| {
        let (name, value) = (HeaderName::from_static(name), HeaderValue::from_static(value));
        routes.layer(SetResponseHeaderLayer::overriding(name, value))
    })
}

/// Refuses a body that is larger than `most` bytes, or that stalls.
fn limited(routes: Router, most: usize) -> Router {
    let explain = move |response: Response| async move {
        match response.status() {
            status @ StatusCode::PAYLOAD_TOO_LARGE => {
                (status, format!("a request may be {} MiB at most", most >> 20)).into_response()
            }
            _ => response,
        }
    };
    routes
        .layer(DefaultBodyLimit::disable())
        .layer(RequestBodyLimitLayer::new(most))
        .layer(RequestBodyTimeoutLayer::new(STALL_TIME))
        .layer(map_response(explain))
}
