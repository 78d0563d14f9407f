//! `quadrille show`.

use crate::input::{Input, WarningLog, skipping_errors};
use crate::options::{MovesArg, PositionArgs};
use anstream::{AutoStream, ColorChoice};
use anyhow::{Context, Result, anyhow, ensure};
use clap::ValueEnum;
use quadrille::game::Draws;
use quadrille::pgn4::{Contents, ReadError, Record, fen4_line, result_text};
use quadrille::picture::Picture;
use quadrille::prelude::*;
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A file of FEN4 positions or PGN4 games, or - for standard input
    #[arg(conflicts_with_all = ["fen", "moves"])]
    file: Option<PathBuf>,
    #[command(flatten)]
    position: PositionArgs,
    #[command(flatten)]
    moves: MovesArg,
    /// Show only this game or position of the file, counted from 1
    #[arg(long, value_name = "N", requires = "file")]
    game: Option<NonZeroUsize>,
    /// Show the game after this many turns; 0 is the start [default: the end]
    #[arg(long, value_name = "N", requires = "file")]
    turn: Option<usize>,
    /// The output format. Text is in colour on a terminal, unless NO_COLOR is set
    #[arg(long, default_value = "text", ignore_case = true)]
    format: Format,
    /// The player who sits at the bottom: red, blue, yellow or green
    #[arg(long, value_name = "COLOUR", default_value = "red")]
    view: Color,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    Text,
    Fen4,
    Svg,
}

pub(crate) fn run(args: &Args, out: &mut impl Write) -> Result<()> {
    let Some(path) = &args.file else {
        let start = args.position.position()?;
        let text = match args.moves.game(&start)? {
            Some(game) => render(args, game.position(), Some((&Record::from(&game), &game))),
            None => render(args, &start, None),
        };
        return Ok(writeln!(out, "{text}")?);
    };
    let Input { bytes, name } = Input::open(path)?;
    match args.position.contents(&name, bytes)? {
        Contents::Games(games) => {
            let mut log = WarningLog::new(&name);
            write_chosen(args, &name, games, |read| render_game(args, &name, read, &mut log), out)
        }
        Contents::Positions(reader) => {
            ensure!(args.turn.is_none(), "{name} holds no game, so --turn does not apply");
            let entries = args.position.entries(&name, reader)?;
            write_chosen(
                args,
                &name,
                entries,
                |entry| Ok(render(args, &entry?.position, None)),
                out,
            )
        }
    }
}

fn write_chosen<T>(
    args: &Args,
    name: &str,
    items: impl Iterator<Item = T>,
    mut render: impl FnMut(T) -> Result<String>,
    out: &mut impl Write,
) -> Result<()> {
    let mut items = items.peekable();
    if let Some(number) = args.game {
        let chosen = items.nth(number.get() - 1);
        let chosen = chosen.with_context(|| format!("{name} has no game {number}"))?;
        return Ok(writeln!(out, "{}", render(chosen)?)?);
    }
    let first = items.next();
    ensure!(
        args.format != Format::Svg || items.peek().is_none(),
        "{name} holds more than one picture; choose one with --game"
    );
    skipping_errors(name, first.into_iter().chain(items).map(render), |text, before| {
        let gap = if args.format == Format::Text && before > 0 { "\n" } else { "" };
        Ok(writeln!(out, "{gap}{text}")?)
    })
}

fn render_game(
    args: &Args,
    name: &str,
    read: Result<Record, ReadError>,
    log: &mut WarningLog,
) -> Result<String> {
    let record = match &read {
        Ok(record) => record,
        Err(error) => {
            // A broken game can be shown up to its error, which helps to find that error.
            let reaches =
                |partial: &&Record| args.turn.is_some_and(|turn| turn <= partial.turns().len());
            let partial =
                error.partial().filter(reaches).ok_or_else(|| anyhow!("{name}, {error}"))?;
            log.note(error);
            partial
        }
    };
    record.warnings().iter().for_each(|warning| log.note(warning));
    let (length, turn) = (record.turns().len(), args.turn.unwrap_or(record.turns().len()));
    let mut game = record
        .game_after(turn)
        .with_context(|| format!("{name}: the game has only {length} turns"))?;
    if args.turn.is_none() {
        game = record.game().clone();
    } else if record.turns().get(turn).is_some_and(|next| next.actions().next().is_some()) {
        // The record goes on, so a draw by rule did not end the game here.
        game.set_draws(Draws::Claimed);
    }
    Ok(render(args, game.position(), Some((record, &game))))
}

/// The FEN4 of `position`. Its mode and rules follow if a reader would otherwise assume different
/// ones.
pub(crate) fn fen4_text(position: &Position) -> String {
    match position.rules() == Rules::new(Setup::from(position).likely_mode()) {
        true => position.to_string(),
        false => fen4_line(position),
    }
}

/// `position` in the chosen format. If it comes from a game, `played` supplies the result, the names
/// and the last moves.
fn render(args: &Args, position: &Position, played: Option<(&Record, &Game)>) -> String {
    match args.format {
        Format::Fen4 => fen4_text(position),
        Format::Text => {
            let ansi = AutoStream::choice(&io::stdout()) != ColorChoice::Never;
            let diagram = position.diagram().viewed_by(args.view).with_ansi_colors(ansi);
            match played.filter(|(_, game)| game.outcome().is_some()) {
                Some((_, game)) => format!("{diagram}\nResult: {}.", result_text(game)),
                None => diagram.to_string(),
            }
        }
        Format::Svg => {
            let mut picture = Picture::new(position).viewed_by(args.view);
            if let Some((record, game)) = played {
                for color in Color::ALL {
                    picture = picture.with_name(color, record.tag(color.name()).unwrap_or(""));
                    if let Some(mv) = game.last_move(color) {
                        picture = picture.with_last_move(color, mv);
                    }
                }
            }
            picture.to_string()
        }
    }
}
