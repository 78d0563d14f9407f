//! Reading commands, and starting the thread that searches.

use crate::output::Output;
use crate::session::Session;
use crate::worker::Worker;
use crate::{Dialect, Service};
use std::io::{self, BufRead, Read, Write};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

/// The longest command. It has room for a FEN4 and more than 100,000 moves.
const MAX_LINE_BYTES: usize = 1 << 20;
/// How long searches may go on after the end of the input, so that a piped script gets its answer.
const GRACE: Duration = Duration::from_secs(3);

/// Answers the UCI commands in `input` until `quit` or the end of the input. It begins with the first
/// of the `services`.
///
/// A bad command gets an `info string`, and a `go` is answered whatever is wrong with it.
///
/// # Errors
///
/// If reading or writing fails.
///
/// # Panics
///
/// If there is no service.
pub fn serve(
    services: Vec<Service>,
    dialect: Dialect,
    mut input: impl BufRead,
    output: impl Write + Send,
) -> io::Result<()> {
    let engine = services[0].0.memory();
    let output = Output::new(output, dialect);
    thread::scope(|scope| {
        let (jobs, queue) = mpsc::channel();
        let (alive, exit) = mpsc::channel::<()>();
        let worker = thread::Builder::new().spawn_scoped(scope, || {
            let _alive = alive;
            Worker::new(engine, &output).work(queue);
        })?;
        let mut session = Session::new(services, jobs, worker.thread().clone());
        while !output.has_failed() {
            let mut bytes = Vec::new();
            if input.by_ref().take(MAX_LINE_BYTES as u64 + 1).read_until(b'\n', &mut bytes)? == 0 {
                session.end_input();
                exit.recv_timeout(GRACE).ok();
                break;
            }
            let text = String::from_utf8_lossy(&bytes);
            let text = text.trim_start_matches('\u{feff}');
            if bytes.len() > MAX_LINE_BYTES && !bytes.ends_with(b"\n") {
                input.skip_until(b'\n')?;
                session.refuse(text, "a line may be 1 MiB at most", &output);
            } else if text.split('\r').try_for_each(|line| session.handle(line, &output)).is_break()
            {
                break;
            }
        }
        io::Result::Ok(())
    })?;
    output.finish()
}
