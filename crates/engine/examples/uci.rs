//! A whole UCI engine. Give `Engine::with_evaluator` your own evaluator to make it yours.

use quadrille_engine::{Engine, uci};
use std::io;

fn main() -> io::Result<()> {
    uci::serve(Engine::new(), io::stdin().lock(), io::stdout())
}
