//! `quadrille uci`.

use crate::board::options::load_variant;
use anyhow::Result;
use quadrille::uci::{Dialect, serve};
use quadrille::{engine, hyperengine};
use std::io::{self, Write};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Begin with this two-player game, for a GUI that does not set UCI_Variant
    #[arg(long, value_name = "NAME|FILE")]
    game: Option<String>,
    /// Write info lines in the form that the Python wrapper of obryanlouis/4pchess reads
    #[arg(long = "4pchess")]
    four_p_chess: bool,
}

pub(crate) fn run(args: &Args, out: &mut (impl Write + Send)) -> Result<()> {
    let dialect = if args.four_p_chess { Dialect::FourPChess } else { Dialect::Standard };
    let variant = load_variant(args.game.as_deref().unwrap_or("chess"), None)?;
    let mut services =
        vec![engine::uci::service(engine::Engine::new()), hyperengine::uci::service(&variant)];
    services.rotate_left(args.game.is_some().into());
    Ok(serve(services, dialect, io::stdin().lock(), out)?)
}
