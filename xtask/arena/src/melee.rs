//! `cargo xtask melee`: free-for-all games of one player against three copies of another.

use crate::random::Dice;
use anyhow::{Context, Result};
use clap::ValueEnum;
use quadrille_engine::Strategy;
use quadrille_engine::game::Game;
use quadrille_engine::geometry::{ByColor, Color};
use quadrille_engine::position::{Move, Position, Rules, Start};
use quadrille_engine::{Engine, Limits};
use quadrille_pgn4::Record;
use rayon::prelude::*;
use std::path::PathBuf;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The player whose results are reported. It takes each seat in turn
    #[arg(default_value = "engine")]
    player: Kind,
    /// The other three
    #[arg(default_value = "greedy")]
    rivals: Kind,
    /// How many games to play
    #[arg(long, default_value_t = 100, value_parser = clap::value_parser!(u32).range(1..))]
    games: u32,
    /// The nodes searched for each move
    #[arg(long, default_value_t = 20_000)]
    nodes: u64,
    /// Write the games to this file
    #[arg(long, value_name = "FILE")]
    pgn4: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Kind {
    /// The engine as it ships
    Engine,
    /// The engine with paranoid search
    Paranoid,
    /// The engine with best-reply search
    BestReply,
    /// The engine with max-n search
    MaxN,
    /// Any of the moves that score most at once
    Greedy,
}

impl Kind {
    fn engine(self) -> Option<Engine> {
        let strategy = match self {
            Self::Engine => Strategy::default(),
            Self::Paranoid => Strategy::Paranoid,
            Self::BestReply => Strategy::BestReply,
            Self::MaxN => Strategy::MaxN,
            Self::Greedy => return None,
        };
        let mut engine = Engine::new();
        engine.set_strategy(strategy);
        Some(engine)
    }
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let games: Vec<_> =
        (0..args.games).into_par_iter().map(|number| play(args, number)).collect::<Result<_>>()?;
    let (mut places, mut shared, mut points) = ([0; 4], 0, 0);
    for (seat, game) in &games {
        let ranking = game.ranking();
        let tied = ranking.iter().filter(|&(_, &place)| place == ranking[*seat]).count() > 1;
        match ranking[*seat] {
            1 if tied => shared += 1,
            place => places[usize::from(place) - 1] += 1,
        }
        points += game.position().points()[*seat];
    }
    let [first, second, third, fourth] = places;
    println!(
        "{} games: first {first}, equal first {shared}, second {second}, third {third}, \
         fourth {fourth}; {:.1} points a game",
        args.games,
        f64::from(points) / f64::from(args.games)
    );
    let Some(path) = &args.pgn4 else { return Ok(()) };
    let mut text = String::new();
    for (seat, game) in &games {
        let mut record = Record::from(game);
        for color in Color::ALL {
            record.set_tag(color.name(), format!("{:?}", args.kind(color, *seat)))?;
        }
        text += &format!("{record}\n");
    }
    std::fs::write(path, text).with_context(|| format!("cannot write {}", path.display()))
}

impl Args {
    fn kind(&self, color: Color, seat: Color) -> Kind {
        if color == seat { self.player } else { self.rivals }
    }
}

/// Every four games share one round of random moves. An illegal move is an error.
fn play(args: &Args, number: u32) -> Result<(Color, Game)> {
    let (seat, limits) = (Color::Red.after(number as usize), Limits::new().nodes(args.nodes));
    let mut engines = ByColor::from_fn(|color| args.kind(color, seat).engine());
    let mut game = Game::new(Position::start(Start::Modern, Rules::FREE_FOR_ALL));
    let mut dice = Dice::new((number / 4).into());
    while game.outcome().is_none() {
        let mv = match &mut engines[game.position().turn()] {
            _ if game.history().len() < 4 => dice.any_move(&game),
            Some(engine) => engine.search(&game, &limits).best_move(),
            None => greedy_move(&mut game, &mut dice),
        };
        let mv = mv.with_context(|| format!("no move in {}", game.position()))?;
        game.play(mv).with_context(|| format!("{mv} in {}", game.position()))?;
    }
    Ok((seat, game))
}

/// Mates and multiple checks count, as well as captures.
fn greedy_move(game: &mut Game, dice: &mut Dice) -> Option<Move> {
    let (mover, mut moves) = (game.position().turn(), game.legal_moves());
    dice.shuffle(&mut moves);
    moves.into_iter().max_by_key(|&mv| {
        game.do_move(mv);
        let points = game.position().points()[mover];
        game.undo();
        points
    })
}
