//! The tree search on a game that is not chess.

use quadrille_search::tree::{self, Forecast, PLACE, Tree, Values, Walk};
use quadrille_search::{Control, Limits, Report, Score};
use std::sync::atomic::AtomicBool;

/// Each player's chance to win.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Chances([f32; 4]);

impl Forecast for Chances {
    fn values(&self) -> Values {
        self.0.map(|chance| PLACE * chance)
    }

    fn is_won_by(&self, seat: usize) -> bool {
        self.0[seat] == 1.0
    }

    fn score(&self, seat: usize) -> Score {
        Score::Centipawns((100.0 * self.0[seat]) as i32)
    }

    fn mix(&self, share: f32, other: &Self) -> Self {
        Self(std::array::from_fn(|seat| share * self.0[seat] + (1.0 - share) * other.0[seat]))
    }
}

/// Players in turn take up to `most` counters from a pile, and whoever takes the last one wins.
#[derive(Clone)]
struct Nim {
    players: usize,
    pile: u32,
    most: u32,
    ply: usize,
    /// A move that the game calls risky.
    risky: u32,
    /// Whether taking the last counter counts as a mate, but wins for the next player.
    misere: bool,
}

impl Walk for Nim {
    type Move = u32;
    type Undo = u32;
    type Forecast = Chances;

    fn mover(&self) -> usize {
        self.ply % self.players
    }

    fn is_random(&self) -> bool {
        false
    }

    fn do_move(&mut self, taken: u32) -> u32 {
        (self.pile, self.ply) = (self.pile - taken, self.ply + 1);
        taken
    }

    fn undo_move(&mut self, taken: u32) {
        (self.pile, self.ply) = (self.pile + taken, self.ply - 1);
    }

    fn ending(&self) -> Option<Chances> {
        let won = |seat| f32::from(seat == (self.ply - usize::from(!self.misere)) % self.players);
        (self.pile == 0).then(|| Chances(std::array::from_fn(won)))
    }

    fn evaluate(&mut self) -> Chances {
        Chances(std::array::from_fn(|seat| f32::from(seat < self.players) / self.players as f32))
    }

    fn mate(&self) -> Option<u32> {
        Some(self.pile).filter(|&pile| self.misere && pile <= self.most)
    }

    fn risks_mate(&self, taken: u32) -> bool {
        taken == self.risky
    }

    fn weigh_moves(&mut self, mut visit: impl FnMut(u32, f32)) {
        (1..=self.most.min(self.pile)).for_each(|taken| visit(taken, 0.0));
    }

    fn key(taken: u32) -> u32 {
        taken
    }
}

fn nim(players: usize, pile: u32, most: u32) -> Nim {
    Nim { players, pile, most, ply: 0, risky: 0, misere: false }
}

fn search(game: &Nim, limits: &Limits<u32>, threads: usize, bytes: usize) -> Report<u32, Chances> {
    let mut trees = Vec::from_iter((0..threads).map(Tree::new));
    let mut threads = Vec::from_iter(trees.iter_mut().map(|tree| (tree, game.clone())));
    let (moves, stop) = (limits.root_moves(&Vec::from_iter(1..=game.most)), AtomicBool::new(false));
    let control = Control::new(limits, &stop, None);
    let report = tree::search(&mut threads, &moves, limits, &control, bytes, &mut |_| {});
    assert!(threads.iter().all(|(_, walk)| (walk.pile, walk.ply) == (game.pile, 0)));
    report
}

#[test]
fn a_small_game_is_solved_and_the_search_then_ends_by_itself() {
    for pile in [5, 6, 7, 9, 10, 11] {
        let report = search(&nim(2, pile, 3), &Limits::new(), 1, 1 << 20);
        assert_eq!((report.best_move(), report.prospects().unwrap().0[0]), (Some(pile % 4), 1.0));
        assert_eq!(report.lines()[0].moves().iter().sum::<u32>(), pile);
    }
}

#[test]
fn each_of_three_plays_for_themselves() {
    // The second player takes the last two, or else has to leave the last to the third.
    let report = search(&nim(3, 4, 2), &Limits::new().lines(2), 1, 1 << 20);
    let after = |taken| report.lines().iter().find(|it| it.moves()[0] == taken).unwrap();
    assert_eq!(after(2).prospects(), Some(Chances([0.0, 1.0, 0.0, 0.0])));
    assert_eq!(after(1).prospects(), Some(Chances([0.0, 0.0, 1.0, 0.0])));
}

#[test]
fn a_tree_that_outgrows_its_memory_goes_on_and_keeps_what_it_has_found() {
    // Taking 9 leaves 11, from which the rival cannot avoid a loss. The wide tree fills up many times.
    for threads in [1, 2] {
        let report = search(&nim(2, 31, 10), &Limits::new().nodes(200_000).lines(10), threads, 0);
        let chances = report.prospects().unwrap().0;
        assert!(report.nodes() >= 20_000, "{}", report.nodes());
        assert!(report.best_move() == Some(9) && chances[0] > 0.7, "{report:?}");
        assert!((chances.iter().sum::<f32>() - 1.0).abs() < 1e-3);
    }
}

#[test]
fn a_limit_on_depth_nodes_or_moves_holds() {
    let game = nim(4, 1000, 5);
    let report = search(&game, &Limits::new().depth(3), 1, 1 << 20);
    assert_eq!((report.depth(), report.nodes()), (3, 305));
    for nodes in [1, 2, 777] {
        assert_eq!(search(&game, &Limits::new().nodes(nodes), 1, 1 << 20).nodes(), nodes);
    }
    let report = search(&game, &Limits::new().nodes(500).moves([2, 4]).lines(9), 1, 1 << 20);
    assert!(report.lines().len() == 2 && report.lines().iter().all(|it| it.moves()[0] % 2 == 0));
}

#[test]
fn of_equal_moves_one_that_risks_a_mate_is_passed_over() {
    let (game, limits) = (nim(4, 1000, 3), Limits::new().nodes(5000));
    let risky = search(&game, &limits, 1, 1 << 20).best_move().unwrap();
    assert_ne!(search(&Nim { risky, ..game }, &limits, 1, 1 << 20).best_move(), Some(risky));
}

#[test]
fn a_line_ends_in_no_mate_that_would_lose_the_game() {
    let game = Nim { misere: true, ..nim(3, 4, 3) };
    let report = search(&game, &Limits::new().depth(1).moves([1]), 1, 1 << 20);
    assert_eq!(report.lines()[0].moves(), [1]);
}
