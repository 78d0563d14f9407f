//! `quadrille show`.

use crate::fen4_file::Fen4File;
use crate::options::PositionArgs;
use anstream::{AutoStream, ColorChoice};
use anyhow::{Result, ensure};
use clap::ValueEnum;
use quadrille::prelude::*;
use std::io::{self, Write};
use std::path::PathBuf;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A file of FEN4 positions, or - for standard input
    #[arg(conflicts_with = "fen")]
    file: Option<PathBuf>,
    #[command(flatten)]
    position: PositionArgs,
    /// The form of the output. Text is in colour on a terminal, unless NO_COLOR is set
    #[arg(long, default_value = "text", ignore_case = true)]
    format: Format,
    /// The player who sits at the bottom
    #[arg(long, default_value = "red", ignore_case = true)]
    view: Seat,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    Text,
    Fen4,
}

#[derive(Clone, Copy, ValueEnum)]
enum Seat {
    Red,
    Blue,
    Yellow,
    Green,
}

pub(crate) fn run(args: &Args, out: &mut impl Write) -> Result<()> {
    let Some(path) = &args.file else { return write(args, &args.position.position()?, out) };
    let mut file = Fen4File::open(path)?;
    let mut any = false;
    while let Some(position) = file.next_position(&args.position)? {
        if any && args.format == Format::Text {
            writeln!(out)?;
        }
        write(args, &position, out)?;
        any = true;
    }
    ensure!(any, "{} is empty: it holds no FEN4", file.name());
    Ok(())
}

fn write(args: &Args, position: &Position, out: &mut impl Write) -> Result<()> {
    let view = Color::ALL[args.view as usize];
    match args.format {
        Format::Fen4 => writeln!(out, "{position}")?,
        Format::Text => {
            let ansi = AutoStream::choice(&io::stdout()) != ColorChoice::Never;
            writeln!(out, "{}", position.diagram().viewed_by(view).with_ansi_colors(ansi))?;
        }
    }
    Ok(())
}
