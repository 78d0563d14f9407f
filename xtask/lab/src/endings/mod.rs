//! `cargo xtask endings`: the engine plays won free-for-all endings against its own defence.

mod oracle;

use crate::random::Dice;
use anyhow::Result;
use clap::ValueEnum;
use oracle::Table;
use quadrille_engine::{Engine, Limits};
use quadrille_game::Game;
use quadrille_geometry::{Color, ColorSet, Square};
use quadrille_play::Referee;
use quadrille_position::{Piece, PieceKind, Position, Rules, Setup};
use rayon::prelude::*;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// What the stronger player has besides the king [default: each in turn]
    kinds: Vec<Kind>,
    /// How many endings of each kind to play
    #[arg(long, default_value_t = 200)]
    games: u64,
    /// The nodes searched for each move
    #[arg(long, default_value_t = 100_000)]
    nodes: u64,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Kind {
    Queen,
    OnePointQueen,
    TwoRooks,
    Rook,
    Pawn,
}

impl Kind {
    fn pieces(self) -> &'static [PieceKind] {
        match self {
            Self::Queen => &[PieceKind::Queen],
            Self::OnePointQueen => &[PieceKind::OnePointQueen],
            Self::TwoRooks => &[PieceKind::Rook; 2],
            Self::Rook => &[PieceKind::Rook],
            Self::Pawn => &[PieceKind::Pawn],
        }
    }
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let kinds = if args.kinds.is_empty() { Kind::value_variants() } else { &args.kinds };
    for &kind in kinds {
        let table = Table::new(kind.pieces()[0]);
        let play =
            |engines: &mut _, seed| play(engines, won_position(kind, &table, seed), args.nodes);
        let games =
            (0..args.games).into_par_iter().map_init(|| [(); 2].map(|()| Engine::new()), play);
        let (wins, others): (Vec<_>, Vec<_>) = games.partition(|game| {
            game.outcome().is_some_and(|end| end.winners() == game.start().turn().into())
        });
        let longest = wins.iter().map(|game| game.history().len().div_ceil(2)).max().unwrap_or(0);
        let alone = if kind.pieces().len() > 1 { " with one" } else { "" };
        println!(
            "{kind:?}: won {} of {}, the longest in {longest} moves; the best play{alone} needs up to {}",
            wins.len(),
            args.games,
            table.longest
        );
        others.iter().for_each(|game| eprintln!("Not won: {}", game.start()));
    }
    Ok(())
}

/// A random position in which the player to move wins by force. The seed also picks the two seats.
/// With two rooks, only the first is looked up: a second rook is assumed to do no harm.
fn won_position(kind: Kind, table: &Table, seed: u64) -> Position {
    let mut dice = Dice::new(seed);
    loop {
        let squares = [(); 4].map(|()| Square::ALL[dice.below(Square::COUNT)]);
        let ([king, bare, piece, _], rival) = (squares, Color::Red.after(1 + dice.below(3)));
        let mut setup = Setup::empty()
            .with_out(!ColorSet::from(Color::Red).with(rival))
            .with_piece(king, Piece::new(Color::Red, PieceKind::King))
            .with_piece(bare, Piece::new(rival, PieceKind::King));
        for (&square, &kind) in squares[2..].iter().zip(kind.pieces()) {
            setup = setup.with_piece(square, Piece::new(Color::Red, kind));
        }
        if let Ok(position) = setup.build(Rules::FREE_FOR_ALL)
            && position.occupied().len() == 2 + kind.pieces().len()
            && !position.is_checked(rival)
            && table.wins(king, piece, bare)
        {
            return position.rotated_to(Color::Red.after(seed as usize % 4));
        }
    }
}

fn play(engines: &mut [Engine; 2], start: Position, nodes: u64) -> Game {
    engines.iter_mut().for_each(Engine::clear);
    let (mut game, limits) = (Game::new(start), Limits::new().nodes(nodes));
    let choose = |game: &Game, _: &_| {
        engines[game.history().len() % 2].search(game, &limits).best_move().ok_or(())
    };
    Referee::new().play(&mut game, choose).expect("the engine plays to the end");
    game
}
