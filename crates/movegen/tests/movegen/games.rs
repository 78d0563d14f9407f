//! Seeded random games, steered toward the rare moves. The reference chooses every move, so a
//! fault in the generator cannot keep a kind of move out of the games.

use crate::reference::Reference;
use quadrille_geometry::{Castle, CastlingSide, Color, ColorSet, Square, SquareSet};
use quadrille_position::PieceKind::{self, *};
use quadrille_position::{Mode, Move, Piece, Position, Rules, Setup, Start};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use std::sync::LazyLock;

/// A position of a game, with the reference's view of it.
pub(crate) struct Sample {
    pub(crate) position: Position,
    pub(crate) reference: Reference,
    /// The legal moves, according to the reference.
    pub(crate) moves: Vec<Move>,
}

/// Every position of every game.
pub(crate) static SAMPLES: LazyLock<Vec<Sample>> = LazyLock::new(|| {
    let mut games = Games { dice: Dice(ChaCha8Rng::seed_from_u64(4)), samples: Vec::new() };
    for rules in rule_sets() {
        for &start in Start::ALL {
            games.play(Position::start(start, rules), 100);
        }
        let suite = match rules.mode() {
            Mode::Teams => include_str!("../data/teams.txt"),
            Mode::FreeForAll => include_str!("../data/ffa.txt"),
        };
        for line in suite.lines() {
            let setup: Setup = line.split(" ;").next().unwrap().parse().unwrap();
            let built = setup.build(rules);
            // A walking king to move is no position where kings do not walk.
            assert!(built.is_ok() || rules.mode() == Mode::FreeForAll && !rules.walking_kings());
            built.into_iter().for_each(|position| games.play(position, 2));
        }
        for crowd in [2, 6, 15, 40, 100].repeat(40) {
            let position = games.dice.position(rules, crowd);
            games.play(position, 4);
        }
    }
    for line in include_str!("../data/middlegames.txt").lines() {
        games.play(line.split(" ;").next().unwrap().parse().unwrap(), 20);
    }
    games.samples
});

/// Positions in which pieces crowd around the kings, so that mates of every kind are near.
pub(crate) fn sieges() -> Vec<Position> {
    let mut dice = Dice(ChaCha8Rng::seed_from_u64(5));
    let mut siege = |rules| {
        let crowd = dice.pick(&[2, 6, 15, 40]);
        let position = dice.position(rules, crowd);
        let mut setup = Setup::from(&position);
        for king in position.movers().iter().filter_map(|color| position.king(color)) {
            let is_near = |square: &Square| square.distance(king) <= 2;
            let empty = !position.occupied();
            for square in empty.iter().filter(is_near) {
                let own = Piece::new(position.piece_at(king).unwrap().color().unwrap(), Pawn);
                if square.distance(king) == 1 && dice.one_in(2) {
                    setup = setup.with_piece(square, own);
                } else if dice.one_in(6) {
                    setup = setup.with_piece(square, dice.piece());
                }
            }
        }
        setup.build(rules).unwrap()
    };
    rule_sets().repeat(1000).into_iter().map(&mut siege).collect()
}

fn rule_sets() -> [Rules; 8] {
    let (teams, ffa) = (Rules::TEAMS, Rules::FREE_FOR_ALL);
    let five_kinds = [Queen, Rook, Bishop, Knight, OnePointQueen];
    [
        teams,
        teams.with_en_passant(false),
        teams.with_promotion(14, &five_kinds).unwrap(),
        ffa,
        ffa.with_en_passant(false),
        ffa.with_walking_kings(false),
        ffa.with_promotion(11, &five_kinds[..4]).unwrap(),
        ffa.with_promotion(5, &five_kinds).unwrap(),
    ]
}

struct Games {
    dice: Dice,
    samples: Vec<Sample>,
}

impl Games {
    fn play(&mut self, mut position: Position, plies: usize) {
        for _ in 0..plies {
            let reference = Reference::of(&position);
            let moves = reference.legal_moves(position.turn());
            let is_rare = |&mv: &Move| {
                reference.en_passant_victim(mv).is_some()
                    || reference.is_castling(mv)
                    || mv.promotion().is_some()
            };
            let rare: Vec<Move> = moves.iter().copied().filter(is_rare).collect();
            let choices = if !rare.is_empty() && self.dice.one_in(2) { &rare } else { &moves };
            let chosen = (!choices.is_empty()).then(|| self.dice.pick(choices));
            self.samples.push(Sample { position: position.clone(), reference, moves });
            let Some(mv) = chosen else { return };
            position.do_move(mv);
        }
    }
}

struct Dice(ChaCha8Rng);

impl Dice {
    fn one_in(&mut self, odds: u32) -> bool {
        self.0.next_u32().is_multiple_of(odds)
    }

    fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.0.next_u32() as usize % items.len()]
    }

    fn square_in(&mut self, squares: SquareSet) -> Square {
        self.pick(&squares.iter().collect::<Vec<_>>())
    }

    fn colors(&mut self, odds: u32) -> ColorSet {
        Color::ALL.into_iter().filter(|_| self.one_in(odds)).collect()
    }

    fn piece(&mut self) -> Piece {
        let color = self.pick(&Color::ALL);
        if self.one_in(8) {
            Piece::grey(self.pick(&[Some(color), None]), self.pick(&PieceKind::ALL))
        } else {
            Piece::new(color, self.pick(&[Pawn, Pawn, Knight, Bishop, Rook, Queen, OnePointQueen]))
        }
    }

    /// A position that no game need reach, with about `crowd` pieces strewn over it.
    fn position(&mut self, rules: Rules, crowd: usize) -> Position {
        loop {
            let mut setup = Setup::empty()
                .with_turn(self.pick(&Color::ALL))
                .with_clock(self.pick(&[0, 7, 199, 255, u16::MAX]));
            for _ in 0..crowd {
                setup = setup.with_piece(self.pick(&Square::ALL), self.piece());
            }
            let mut out = ColorSet::EMPTY;
            if rules.mode() == Mode::FreeForAll {
                out = self.colors(8);
                setup = setup.with_resigned(self.colors(8)).with_flagged(self.colors(12));
            }
            setup = setup.with_out(out);
            for color in Color::ALL {
                setup = self.with_slot(setup, color);
            }
            for color in (!out).iter() {
                setup = self.with_king(setup, color);
            }
            // One king may have landed on another, or the turn fallen to a player who has none.
            if let Ok(position) = setup.build(rules) {
                return position;
            }
        }
    }

    /// A pawn that has just made its double push, and neighbours' pawns that may take it.
    fn with_slot(&mut self, mut setup: Setup, color: Color) -> Setup {
        if self.one_in(2) {
            return setup;
        }
        let skipped = self.square_in(SquareSet::row(color, 2));
        let pawn = skipped.step(color.forward()).unwrap();
        setup = setup.with_en_passant(color, skipped).with_piece(pawn, Piece::new(color, Pawn));
        if self.one_in(4) {
            setup = setup.with_piece(skipped, self.piece());
        }
        for (files, ranks) in [(1, 1), (1, -1), (-1, -1), (-1, 1)] {
            if let Some(flank) = skipped.offset(files, ranks).filter(|_| self.one_in(2)) {
                setup = setup.with_piece(flank, Piece::new(self.pick(&Color::ALL), Pawn));
            }
        }
        setup
    }

    /// A king at home between its rooks, or anywhere, or on the rows where en passant happens.
    fn with_king(&mut self, mut setup: Setup, color: Color) -> Setup {
        let king = Piece::new(color, King);
        if !self.one_in(3) {
            let row = SquareSet::row(self.pick(&Color::ALL), self.pick(&[2, 3]));
            let region = self.pick(&[row, SquareSet::ALL]);
            return setup.with_piece(self.square_in(region), king);
        }
        let home = Position::start(self.pick(Start::ALL), Rules::TEAMS).king(color).unwrap();
        for side in CastlingSide::ALL {
            let rook = Castle::find(color, home, side).unwrap().rook_from();
            setup = setup.with_piece(rook, Piece::new(color, Rook));
            setup = setup.with_castling(side, !self.colors(6));
        }
        setup.with_piece(home, king)
    }
}
