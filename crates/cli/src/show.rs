//! `quadrille show`.

use crate::input::{Input, past_errors};
use crate::note;
use crate::options::PositionArgs;
use anstream::{AutoStream, ColorChoice};
use anyhow::{Context, Result, anyhow, ensure};
use clap::ValueEnum;
use quadrille::pgn4::{Contents, ReadError, Record, result_text, rule_variants};
use quadrille::picture::Picture;
use quadrille::prelude::*;
use std::collections::HashSet;
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A file of FEN4 positions or PGN4 games, or - for standard input
    #[arg(conflicts_with = "fen")]
    file: Option<PathBuf>,
    #[command(flatten)]
    position: PositionArgs,
    /// Only this game or position of the file, from 1
    #[arg(long, value_name = "N", requires = "file")]
    game: Option<NonZeroUsize>,
    /// The game after this many turns; 0 is the start [default: the end]
    #[arg(long, value_name = "N", requires = "file")]
    turn: Option<usize>,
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
    Svg,
}

#[derive(Clone, Copy, ValueEnum)]
enum Seat {
    Red,
    Blue,
    Yellow,
    Green,
}

/// A position, and what a game's record adds to it.
struct Scene {
    position: Position,
    names: ByColor<Option<String>>,
    last_moves: ByColor<Option<Move>>,
    ending: Option<String>,
}

impl From<Position> for Scene {
    fn from(position: Position) -> Self {
        Self { position, names: ByColor::default(), last_moves: ByColor::default(), ending: None }
    }
}

pub(crate) fn run(args: &Args, out: &mut impl Write) -> Result<()> {
    let Some(path) = &args.file else {
        return write(args, &args.position.position()?.into(), &mut HashSet::new(), out);
    };
    let Input { bytes, name } = Input::open(path)?;
    match args.position.contents(&name, bytes)? {
        Contents::Games(games) => {
            write_chosen(args, &name, games, |read| game_scene(args, &name, read), out)
        }
        Contents::Positions(reader) => {
            ensure!(args.turn.is_none(), "{name} holds no game, so --turn does not apply");
            let entries = args.position.entries(&name, reader)?;
            write_chosen(args, &name, entries, |entry| Ok(entry?.position.into()), out)
        }
    }
}

fn write_chosen<T>(
    args: &Args,
    name: &str,
    items: impl Iterator<Item = T>,
    scene: impl Fn(T) -> Result<Scene>,
    out: &mut impl Write,
) -> Result<()> {
    let (mut items, warned) = (items.peekable(), &mut HashSet::new());
    if let Some(number) = args.game {
        let chosen = items.nth(number.get() - 1);
        let chosen = chosen.with_context(|| format!("{name} has no game {number}"))?;
        return write(args, &scene(chosen)?, warned, out);
    }
    let first = items.next();
    ensure!(
        args.format != Format::Svg || items.peek().is_none(),
        "{name} holds more than one picture; choose one with --game"
    );
    past_errors(name, first.into_iter().chain(items).map(scene), |scene, before| {
        if args.format == Format::Text && before > 0 {
            writeln!(out)?;
        }
        write(args, &scene, warned, out)
    })
}

fn game_scene(args: &Args, name: &str, read: Result<Record, ReadError>) -> Result<Scene> {
    let record = match &read {
        Ok(record) => record,
        Err(error) => {
            // The turns before a fault are just what one wants to look at.
            let reaches =
                |partial: &&Record| args.turn.is_some_and(|turn| turn <= partial.turns().len());
            let partial =
                error.partial().filter(reaches).ok_or_else(|| anyhow!("{name}, {error}"))?;
            note(format_args!("warning: {name}, {error}"));
            partial
        }
    };
    record.warnings().iter().for_each(|warning| note(format_args!("warning: {name}, {warning}")));
    let (length, turn) = (record.turns().len(), args.turn.unwrap_or(record.turns().len()));
    let mut game = record
        .game_after(turn)
        .with_context(|| format!("{name}: the game has only {length} turns"))?;
    if args.turn.is_none() {
        game = record.game().clone();
    } else if record.turns().get(turn).is_some_and(|next| next.actions().next().is_some()) {
        game.play_on();
    }
    Ok(Scene {
        names: ByColor::from_fn(|color| record.tag(color.name()).map(Into::into)),
        last_moves: ByColor::from_fn(|color| game.last_move(color)),
        ending: game.outcome().map(|_| result_text(&game)),
        position: game.position().clone(),
    })
}

/// A FEN4 names no rules. The options that make this one read back as it is, if it needs any.
fn options_to_read(position: &Position) -> Option<String> {
    let (rules, mode) = (position.rules(), position.mode());
    let other_mode =
        (Setup::from(position).likely_mode() != mode).then(|| format!("--mode {mode}"));
    let other_rules =
        (rules != Rules::new(mode)).then(|| format!("--rules '{}'", rule_variants(rules)));
    other_mode.into_iter().chain(other_rules).reduce(|first, second| format!("{first} {second}"))
}

/// `warned` holds the options that have been named already.
fn write(
    args: &Args,
    scene: &Scene,
    warned: &mut HashSet<String>,
    out: &mut impl Write,
) -> Result<()> {
    let (position, view) = (&scene.position, Color::ALL[args.view as usize]);
    match args.format {
        Format::Fen4 => {
            if let Some(options) = options_to_read(position).filter(|it| warned.insert(it.clone()))
            {
                note(format_args!(
                    "warning: this FEN4 reads back under other rules without {options}"
                ));
            }
            writeln!(out, "{position}")?;
        }
        Format::Text => {
            let ansi = AutoStream::choice(&io::stdout()) != ColorChoice::Never;
            writeln!(out, "{}", position.diagram().viewed_by(view).with_ansi_colors(ansi))?;
            if let Some(ending) = &scene.ending {
                writeln!(out, "Result: {ending}.")?;
            }
        }
        Format::Svg => {
            let mut picture = Picture::new(position).viewed_by(view);
            for color in Color::ALL {
                if let Some(name) = &scene.names[color] {
                    picture = picture.with_name(color, name);
                }
                if let Some(mv) = scene.last_moves[color] {
                    picture = picture.with_last_move(color, mv);
                }
            }
            writeln!(out, "{picture}")?;
        }
    }
    Ok(())
}
