//! The UCI protocol, in the four-player dialect of obryanlouis/4pchess.

mod board;
mod driver;

pub use board::dashed;
pub use quadrille_uci::Dialect;

use crate::Engine;
use quadrille_uci::Service;
use std::io::{self, BufRead, Write};

/// Answers the UCI commands in `input` until `quit` or the end of the input.
///
/// A bad command gets an `info string`, and a `go` is answered whatever is wrong with it.
///
/// ```
/// use quadrille_engine::{Engine, uci};
///
/// let mut answers = Vec::new();
/// uci::serve(Engine::new(), "position startpos moves h2-h3\ngo depth 2\n".as_bytes(), &mut answers)?;
/// assert!(String::from_utf8_lossy(&answers).contains("\nbestmove "));
/// # Ok::<(), std::io::Error>(())
/// ```
///
/// # Errors
///
/// If reading or writing fails.
pub fn serve(engine: Engine, input: impl BufRead, output: impl Write + Send) -> io::Result<()> {
    serve_in(Dialect::default(), engine, input, output)
}

/// Answers UCI commands as [`serve`] does, and writes the answers in `dialect`.
///
/// # Errors
///
/// If reading or writing fails.
pub fn serve_in(
    dialect: Dialect,
    engine: Engine,
    input: impl BufRead,
    output: impl Write + Send,
) -> io::Result<()> {
    quadrille_uci::serve(vec![service(engine)], dialect, input, output)
}

/// `engine` as a service for [`quadrille_uci::serve`], which can offer other games beside it.
// Inlined, so that perft is compiled only for programs that speak UCI.
#[inline]
pub fn service(engine: Engine) -> Service {
    Service::new(board::Cross::default(), driver::Driver(engine))
}
