//! The generator against a plain coordinate walk that makes each move and looks at the king, over
//! seeded random games. Castling is left to the published counts.

use quadrille_hypergames::hyperboard::Method;
use quadrille_hypergames::{Game, Position, Side};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use std::collections::{BTreeMap, BTreeSet};

type Point = Vec<i64>;
type Step = (Point, Point, Option<char>);

#[derive(Clone)]
struct Reference<'g> {
    game: &'g Game,
    file: &'g toml::Table,
    men: BTreeMap<Point, char>,
    white_moves: bool,
    /// The skipped cell and the pawn's.
    passing: Option<(Point, Point)>,
}

fn men(position: &Position<'_>) -> BTreeMap<Point, char> {
    let shape = position.game().shape();
    shape
        .cells()
        .filter_map(|cell| Some((point(&shape.coordinates(cell)), position.piece_at(cell)?)))
        .collect()
}

fn point(coordinates: &[usize]) -> Point {
    coordinates.iter().map(|&coordinate| coordinate as i64).collect()
}

impl Reference<'_> {
    fn pawn_key(&self, key: &str) -> Option<&toml::Value> {
        self.file["pawns"].get(key)
    }

    fn forward(&self) -> Vec<usize> {
        self.pawn_key("forward")
            .unwrap()
            .as_array()
            .unwrap()
            .iter()
            .map(|axis| axis.as_integer().unwrap() as usize)
            .collect()
    }

    fn row(&self, at: &Point, axis: usize) -> i64 {
        if self.white_moves {
            at[axis]
        } else {
            self.game.shape().lengths()[axis] as i64 - 1 - at[axis]
        }
    }

    fn moved(&self, from: &Point, step: &[i64]) -> Option<Point> {
        let shape = self.game.shape();
        let along = |axis: usize| {
            let to = from[axis] + step[axis];
            usize::try_from(if shape.wraps(axis) {
                to.rem_euclid(shape.lengths()[axis] as i64)
            } else {
                to
            })
            .ok()
        };
        let to: Vec<usize> = (0..shape.axes()).map(along).collect::<Option<_>>()?;
        shape.cell(&to).is_ok_and(|cell| !shape.is_hole(cell)).then(|| point(&to))
    }

    fn vectors(&self, reach: i64) -> impl Iterator<Item = Point> + use<> {
        let (base, axes) = (2 * reach + 1, self.game.shape().axes() as u32);
        (0..base.pow(axes))
            .map(move |code| (0..axes).map(|axis| code / base.pow(axis) % base - reach).collect())
    }

    fn attacks(&self, from: &Point) -> BTreeSet<Point> {
        let man = self.men[from];
        let (name, sign) = (
            self.file["pieces"][&man.to_uppercase().to_string()].as_str().unwrap(),
            if man.is_uppercase() { 1 } else { -1 },
        );
        let (mut cells, forward) = (BTreeSet::new(), self.forward());
        for step in self.vectors(if name.contains("knight") { 2 } else { 1 }) {
            let count = |distance: i64| step.iter().filter(|by| by.abs() == distance).count();
            let (ones, twos) = (count(1), count(2));
            let forwards = |by: i64| forward.iter().filter(|&&axis| step[axis] == by).count();
            let is_capture = || {
                ones == 2
                    && forwards(-sign) == 0
                    && (forwards(sign) == 1
                        || forwards(sign) == 2 && self.pawn_key("forward_captures").is_some())
            };
            if name.contains("knight") && (ones, twos) == (1, 1)
                || name == "king"
                || name == "pawn" && is_capture()
            {
                cells.extend(self.moved(from, &step));
            }
            let rider = ["", "rook", "bishop", "unicorn", "dragon", "devil"][ones];
            if twos == 0
                && ones > 0
                && (name == "queen" || name.contains(rider) || name.contains(&ones.to_string()))
            {
                let mut at = from.clone();
                while let Some(next) = self.moved(&at, &step) {
                    cells.insert(next.clone());
                    if self.men.contains_key(&next) {
                        break;
                    }
                    at = next;
                }
            }
        }
        cells
    }

    /// Each single push, and the double push through it.
    fn pushes(&self, from: &Point) -> Vec<(Point, Option<Point>)> {
        let push = |axis: usize| {
            let step: Point = (0..from.len())
                .map(|other| i64::from(other == axis) * if self.white_moves { 1 } else { -1 })
                .collect();
            let free =
                |from: &Point| self.moved(from, &step).filter(|to| !self.men.contains_key(to));
            let (single, row) = (free(from)?, self.row(from, axis));
            let may_double =
                self.pawn_key("double_step_from").and_then(toml::Value::as_integer) == Some(row);
            let double = free(&single).filter(|to| may_double && self.row(to, axis) == row + 2);
            Some((single, double))
        };
        self.forward().into_iter().filter_map(push).collect()
    }

    fn after(&self, (from, to, promotion): &Step) -> Self {
        let mut next = Self { white_moves: !self.white_moves, passing: None, ..self.clone() };
        let man = next.men.remove(from).unwrap();
        if man.eq_ignore_ascii_case(&'P') {
            if let Some((_, pawn)) = self
                .passing
                .as_ref()
                .filter(|(skipped, _)| skipped == to && self.attacks(from).contains(to))
            {
                next.men.remove(pawn);
            } else if self.pawn_key("en_passant").is_some() && promotion.is_none() {
                let doubled =
                    self.pushes(from).into_iter().find(|(_, double)| double.as_ref() == Some(to));
                next.passing = doubled.map(|(skipped, _)| (skipped, to.clone()));
            }
        }
        next.men.insert(
            to.clone(),
            promotion.map_or(man, |letter| {
                if self.white_moves { letter } else { letter.to_ascii_lowercase() }
            }),
        );
        next
    }

    fn can_take_the_king(&self) -> bool {
        let king = self
            .men
            .iter()
            .find(|&(_, &man)| man == if self.white_moves { 'k' } else { 'K' })
            .unwrap()
            .0;
        self.men.iter().any(|(from, man)| {
            man.is_uppercase() == self.white_moves && self.attacks(from).contains(king)
        })
    }

    /// The moves, whatever they do to the king.
    fn candidates(&self) -> BTreeSet<Step> {
        let mut steps = BTreeSet::new();
        for (from, man) in self.men.iter().filter(|(_, man)| man.is_uppercase() == self.white_moves)
        {
            let (is_pawn, mut targets) = (man.eq_ignore_ascii_case(&'P'), self.attacks(from));
            targets.retain(|to| match self.men.get(to) {
                Some(other) => other.is_uppercase() != self.white_moves,
                None => !is_pawn || self.passing.as_ref().is_some_and(|(skipped, _)| skipped == to),
            });
            if is_pawn {
                targets.extend(
                    self.pushes(from)
                        .into_iter()
                        .flat_map(|(single, double)| double.into_iter().chain([single])),
                );
            }
            for to in targets {
                let at_the_end = |&axis: &usize| {
                    self.row(&to, axis) + 1 == self.game.shape().lengths()[axis] as i64
                };
                let letters = self
                    .pawn_key("promote_to")
                    .unwrap()
                    .as_str()
                    .unwrap()
                    .chars()
                    .map(Some)
                    .collect();
                let kinds: Vec<_> = if is_pawn && self.forward().iter().all(at_the_end) {
                    letters
                } else {
                    vec![None]
                };
                steps.extend(kinds.into_iter().map(|kind| (from.clone(), to.clone(), kind)));
            }
        }
        steps
    }
}

/// Plays at random, and gives the number of positions compared. Of the moves that both find, one in
/// `sample` has the king's safety confirmed; every other difference always has.
fn play(
    text: &str,
    method: Option<Method>,
    plies: usize,
    sample: u32,
    rng: &mut impl Rng,
) -> usize {
    let Ok(game) = Game::from_toml(text, method) else { return 0 };
    let (file, mut position) = (text.parse().unwrap(), game.start());
    let mut reference = Reference {
        game: &game,
        file: &file,
        men: men(&position),
        white_moves: true,
        passing: None,
    };
    for ply in 0..plies {
        let moves = position.legal_moves();
        let at = |cell| point(&game.shape().coordinates(cell));
        let steps: Vec<Step> =
            moves.iter().map(|mv| (at(mv.from()), at(mv.to()), mv.promotion())).collect();
        let found: BTreeSet<Step> = steps.iter().cloned().collect();
        let mut expected = reference.candidates();
        expected.retain(|step| {
            found.contains(step) && !rng.next_u32().is_multiple_of(sample)
                || !reference.after(step).can_take_the_king()
        });
        assert_eq!(found, expected, "{text}\n{:?}", reference.men);
        assert_eq!([moves.len(), position.count_legal_moves()], [expected.len(); 2]);
        if moves.is_empty() {
            return ply + 1;
        }
        let choice = rng.next_u32() as usize % moves.len();
        let undo = position.do_move(moves[choice]);
        position.undo_move(undo);
        assert_eq!(
            (men(&position), position.legal_moves()),
            (reference.men.clone(), moves.clone())
        );
        position.do_move(moves[choice]);
        reference = reference.after(&steps[choice]);
        assert_eq!(
            (men(&position), position.turn() == Side::White),
            (reference.men.clone(), reference.white_moves)
        );
    }
    plies
}

#[test]
fn the_built_in_games() {
    let rng = &mut ChaCha8Rng::seed_from_u64(11);
    for (name, file) in Game::built_in_files() {
        let without_castling = file.split("[[castling]]").next().unwrap().replace("KQkq", "-");
        let (plies, sample) =
            if matches!(name, "penteract" | "tesschess" | "tiger") { (24, 100) } else { (60, 4) };
        assert!(play(&without_castling, None, plies, sample, rng) > 5, "{name}");
    }
}

#[test]
fn random_games_on_random_shapes() {
    let (rng, mut compared) = (&mut ChaCha8Rng::seed_from_u64(12), 0);
    for round in 0..400 {
        let mut below = |bound: usize| rng.next_u32() as usize % bound;
        let lengths: Vec<usize> =
            [vec![1 + below(7), 4 + below(5)], vec![1 + below(4), 4 + below(2), 1 + below(4)]]
                [below(2)]
            .clone();
        let wrap: Vec<usize> = (0..lengths.len()).filter(|_| below(3) == 0).collect();
        let forward = if lengths.len() == 3 && below(2) == 0 {
            "[1, 2]\nforward_captures = true"
        } else {
            "[1]"
        };
        let mut cells = BTreeSet::new();
        let mut some = |count| {
            let drawn = (0..count).map(|_| {
                lengths
                    .iter()
                    .map(|&length| below(length).to_string())
                    .collect::<Vec<_>>()
                    .join(",")
            });
            format!("{:?}", drawn.filter(|cell| cells.insert(cell.clone())).collect::<Vec<_>>())
        };
        let kings = [some(1), some(1)];
        let [white, black] = kings.map(|king| {
            format!("{{ K = {king}, P = {}, R = {}, A = {} }}", some(4), some(1), some(1))
        });
        let text = format!(
            "shape = {lengths:?}\nwrap = {wrap:?}\nholes = {}\n\
             pieces = {{ K = 'king', P = 'pawn', R = 'rook', A = 'bishop + knight', Q = 'queen' }}\n\
             setup = {{ white = {white}, black = {black} }}\n\
             [pawns]\nforward = {forward}\npromote_to = 'QA'\ndouble_step_from = 1\nen_passant = true",
            some(2)
        );
        compared += play(&text, Some(Method::ALL[round % Method::ALL.len()]), 25, 1, rng);
    }
    assert!(compared > 2000, "only {compared} positions were compared");
}
