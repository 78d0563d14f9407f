//! Seeded random games survive being written, read and replayed.

use crate::*;
use quadrille_game::{Action, Game, Step};
use quadrille_movegen::MoveGen;
use quadrille_play::Draws;
use quadrille_position::{Position, Rules, Start};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

struct Dice(ChaCha8Rng);

impl Dice {
    fn below(&mut self, bound: usize) -> usize {
        self.0.next_u32() as usize % bound
    }

    /// Plays at most `length` actions, eager to capture. One in about `patience` is no move.
    fn play(&mut self, game: &mut Game, length: usize, patience: usize) {
        for _ in 0..length {
            game.set_draws([Draws::Claimed, Draws::Automatic][self.below(2)]);
            let lifted = game.claimable_draw().is_some();
            if game.outcome().is_some() {
                return;
            }
            let (position, captures) = (game.position(), game.position().captures());
            let quiet = captures.is_empty() || self.below(3) == 0;
            let moves = if quiet { game.legal_moves() } else { captures };
            let live = position.live().contains(position.turn());
            let action = match self.below(5 * patience) {
                // After a limit, a last `R` or `T` changes nothing, and `D` only notes that draw.
                0 | 1 if live && !lifted => Action::Resign,
                2 | 3 if live && !lifted => Action::Flag,
                4 if live && !lifted => Action::AgreeDraw,
                _ => Action::Move(moves[self.below(moves.len())]),
            };
            game.act(action).unwrap();
        }
        game.set_draws(Draws::Automatic);
    }
}

fn actions(steps: &[Step]) -> Vec<Action> {
    steps.iter().map(Step::action).collect()
}

#[test]
fn written_games_read_back() {
    let late = [PieceKind::Queen, PieceKind::OnePointQueen, PieceKind::Rook];
    let rule_sets = [
        Rules::TEAMS,
        Rules::FREE_FOR_ALL,
        Rules::FREE_FOR_ALL.with_walking_kings(false).with_en_passant(false),
        Rules::FREE_FOR_ALL.with_promotion(11, &late).unwrap(),
    ];
    let mut file = String::new();
    for seed in 0..160 {
        let mut dice = Dice(ChaCha8Rng::seed_from_u64(seed));
        let mut game =
            Game::new(Position::start(Start::ALL[dice.below(5)], rule_sets[seed as usize % 4]));
        if seed % 3 == 0 {
            dice.play(&mut game, 50, 100);
            game = Game::new(game.position().clone());
        }
        dice.play(&mut game, 1000, 250);

        let mut record = Record::from(&game);
        let (mut at_once, mut lines) = (record.clone(), Vec::new());
        for _ in 0..record.turns().len().min(4) {
            let index = dice.below(record.turns().len());
            let mut branch = record.game_after(index).unwrap();
            let shared = branch.history().len();
            dice.play(&mut branch, 10, 8);
            record.add_variation(index, actions(&branch.history()[shared..])).unwrap();
            lines.push((index, actions(&branch.history()[shared..])));
        }
        assert!(at_once.add_variations(lines).iter().all(Result::is_ok));
        assert_eq!(at_once.to_string(), record.to_string(), "seed {seed}");
        assert_round_trip(&record);
        let again = clean(&record.to_string());
        assert_eq!(actions(again.game().history()), actions(game.history()), "seed {seed}");
        assert_eq!(
            (again.game().position(), again.game().outcome()),
            (game.position(), game.outcome())
        );
        file += &record.to_string();
    }
    let rewritten: String =
        read_all(&file).into_iter().map(|game| game.unwrap().to_string()).collect();
    assert!(rewritten == file);
    for token in [" R", " T", " D", " S", " #", "+#", "++", "xK", "=D", "=N", "O-O"] {
        assert!(file.contains(token), "no game has `{token}`");
    }
}
