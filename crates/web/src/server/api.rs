//! A request in a POST, and its replies in a stream that stops the work when it is dropped.

use super::{Response, refusal, response};
use crate::messages::Request;
use crate::{Backend, MAX_FILE_BYTES};
use http_body_util::{BodyExt, Either, LengthLimitError, Limited};
use hyper::StatusCode;
use hyper::body::{Body, Bytes, Frame, Incoming};
use std::convert::Infallible;
use std::pin::Pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::task::{Context, Poll};
use std::time::Duration;
use tokio::sync::{Semaphore, mpsc};

/// A file, and the line before it.
const MAX_BODY_BYTES: usize = MAX_FILE_BYTES + 4096;
const BODY_TIME: Duration = Duration::from_secs(30);
const MAX_REQUESTS: usize = 16;
/// Browsers open six connections to a host, and some must stay free for the quick requests.
const MAX_SEARCHES: usize = 4;

pub(super) struct Api {
    backend: Backend,
    requests: Arc<Semaphore>,
    searches: Arc<Semaphore>,
}

impl Api {
    pub(super) fn new(backend: Backend) -> Self {
        let [requests, searches] = [MAX_REQUESTS, MAX_SEARCHES].map(|it| Semaphore::new(it).into());
        Self { backend, requests, searches }
    }

    pub(super) async fn answer(self: &Arc<Self>, body: Incoming) -> Response {
        match self.start(body).await {
            Ok(replies) => response("application/x-ndjson", Either::Right(replies)),
            Err((status, cause)) => refusal(status, cause),
        }
    }

    async fn start(self: &Arc<Self>, body: Incoming) -> Result<Replies, Refusal> {
        let admit = |places: &Arc<Semaphore>, most, what| {
            let cause = format!("the server takes {most} {what} at a time");
            places.clone().try_acquire_owned().map_err(|_| (StatusCode::TOO_MANY_REQUESTS, cause))
        };
        let place = admit(&self.requests, MAX_REQUESTS, "requests")?;
        let message = receive(body).await?;
        let (request, file) =
            Request::read(&message).map_err(|fault| (StatusCode::BAD_REQUEST, fault.message))?;
        let searches = matches!(
            request,
            Request::Analyse { .. } | Request::Think { .. } | Request::Review { .. }
        );
        let engine =
            searches.then(|| admit(&self.searches, MAX_SEARCHES, "searches")).transpose()?;

        let ((sender, lines), stop) = (mpsc::unbounded_channel(), Arc::new(AtomicBool::new(false)));
        let (api, file, flag) = (self.clone(), message.slice_ref(file), stop.clone());
        tokio::task::spawn_blocking(move || {
            api.backend.serve(request, &file, &flag, &mut |line| _ = sender.send(line + "\n"));
            drop((place, engine));
        });
        Ok(Replies { lines, stop })
    }
}

type Refusal = (StatusCode, String);

async fn receive(body: Incoming) -> Result<Bytes, Refusal> {
    let cause = format!("a request may be {} MiB at most", MAX_BODY_BYTES >> 20);
    let too_large = (StatusCode::PAYLOAD_TOO_LARGE, cause);
    if body.size_hint().lower() > MAX_BODY_BYTES as u64 {
        return Err(too_large);
    }
    match tokio::time::timeout(BODY_TIME, Limited::new(body, MAX_BODY_BYTES).collect()).await {
        Ok(Ok(whole)) => Ok(whole.to_bytes()),
        Ok(Err(error)) if error.is::<LengthLimitError>() => Err(too_large),
        _ => Err((StatusCode::BAD_REQUEST, "the request did not arrive whole".into())),
    }
}

pub(super) struct Replies {
    lines: mpsc::UnboundedReceiver<String>,
    stop: Arc<AtomicBool>,
}

impl Body for Replies {
    type Data = Bytes;
    type Error = Infallible;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
    ) -> Poll<Option<Result<Frame<Bytes>, Infallible>>> {
        self.lines.poll_recv(context).map(|line| line.map(|line| Ok(Frame::data(line.into()))))
    }
}

impl Drop for Replies {
    fn drop(&mut self) {
        self.stop.store(true, Relaxed);
    }
}
