//! The `[pieces]` table.

use crate::GameError;
use crate::error::AtKey;
use crate::hyperboard::{Agonals, Attacks, Cell, Leaps, Movement, Offset, Shape, SliceCache};
use crate::rules::{KING, Kind, Power, SMALL_WORDS, SmallSet};
use std::collections::BTreeMap;
use std::num::NonZeroU8;

/// Bounds the leap tables of all pieces together at about 12 MB.
const MAX_LEAP_WORDS: usize = 1_300_000;

/// How each letter moves.
pub(super) struct Pieces(BTreeMap<u8, Moves>);

#[derive(Default)]
struct Moves {
    is_pawn: bool,
    rides: Agonals,
    offsets: Vec<Offset>,
}

pub(super) fn check(table: &BTreeMap<String, String>, shape: &Shape) -> Result<Pieces, GameError> {
    let mut pieces = BTreeMap::<u8, Moves>::new();
    let mut leap_words = 0;
    for (name, text) in table {
        let key = &format!("pieces.{name:.40}");
        let &[letter @ b'A'..=b'Z'] = name.as_bytes() else {
            return Err(GameError::new(key, "a piece's name is one capital letter"));
        };
        let mut moves =
            Moves { is_pawn: text.trim().eq_ignore_ascii_case("pawn"), ..Moves::default() };
        if !moves.is_pawn {
            let movement: Movement = text.parse().at(key)?;
            (moves.rides, moves.offsets) = (movement.rides(), movement.offsets(shape).at(key)?);
        }
        if pieces.values().all(|other| other.offsets != moves.offsets) {
            leap_words += shape.cell_count() * shape.words().min(moves.offsets.len());
        }
        if leap_words > MAX_LEAP_WORDS {
            return Err(GameError::new(
                key,
                "this board has no room for so many different leapers",
            ));
        }
        pieces.insert(letter, moves);
    }
    match pieces.get(&KING) {
        None => Err(GameError::new("pieces", "there is no king; define K")),
        Some(king) if king.is_pawn => Err(GameError::new("pieces.K", "the king cannot be a pawn")),
        Some(_) => Ok(Pieces(pieces)),
    }
}

impl Pieces {
    /// The capital letter of a piece that is defined.
    pub(super) fn letter(&self, letter: char) -> Result<NonZeroU8, String> {
        let defined = u8::try_from(letter)
            .ok()
            .filter(|letter| self.0.contains_key(letter))
            .and_then(NonZeroU8::new);
        defined
            .ok_or_else(|| format!("`{letter}` is an unknown piece; [pieces] does not define it"))
    }

    pub(super) fn is_pawn(&self, letter: u8) -> bool {
        self.0.get(&letter).is_some_and(|moves| moves.is_pawn)
    }

    pub(super) fn has_pawns(&self) -> bool {
        self.0.values().any(|moves| moves.is_pawn)
    }

    /// What the king leaps by and rides along.
    pub(super) fn king_moves(&self) -> (&[Offset], Agonals) {
        self.0.get(&KING).map_or((&[], Agonals::NONE), |king| (&king.offsets, king.rides))
    }

    pub(super) fn compile(&self, attacks: &Attacks) -> ([Kind; 32], Vec<Power>) {
        let shape = attacks.shape();
        let reach = |agonals| {
            let cells = (0..shape.cell_count())
                .filter(|_| shape.words() <= SMALL_WORDS)
                .filter_map(Cell::new);
            cells
                .map(|from| attacks.ride(agonals, from, &SmallSet::EMPTY, &SliceCache::default()))
                .collect()
        };
        // The n-agonals that the same pieces ride along are looked up together.
        let mut by_riders = BTreeMap::<Vec<u8>, Agonals>::new();
        for n in 1..=shape.axes() {
            let riders = self
                .0
                .iter()
                .filter(|(_, moves)| moves.rides.contains(n))
                .map(|(&letter, _)| letter);
            let agonals = by_riders.entry(riders.collect()).or_default();
            *agonals = *agonals | Agonals::of(n);
        }
        let mut by_offsets = BTreeMap::<&[Offset], Vec<u8>>::new();
        for (&letter, moves) in self.0.iter().filter(|(_, moves)| !moves.offsets.is_empty()) {
            by_offsets.entry(&moves.offsets).or_default().push(letter);
        }
        let pawns = self.0.keys().copied().filter(|&letter| self.is_pawn(letter)).collect();
        let all = [(pawns, Power::Pawn)]
            .into_iter()
            .chain(
                by_offsets
                    .into_iter()
                    .map(|(offsets, letters)| (letters, Power::Leap(Leaps::new(shape, offsets)))),
            )
            .chain(
                by_riders
                    .into_iter()
                    .map(|(letters, agonals)| (letters, Power::Ride(agonals, reach(agonals)))),
            );

        let (mut kinds, mut powers) = ([Kind::default(); 32], Vec::new());
        for (&letter, moves) in &self.0 {
            kinds[usize::from(letter % 32)] = Kind {
                defined: true,
                is_pawn: moves.is_pawn,
                rides: moves.rides,
                ..Kind::default()
            };
        }
        for (letters, power) in all.filter(|(letters, _)| !letters.is_empty()) {
            for letter in letters {
                let kind = &mut kinds[usize::from(letter % 32)];
                kind.powers |= 1 << powers.len();
                kind.leaps =
                    kind.leaps.or(matches!(power, Power::Leap(_)).then_some(powers.len() as u8));
            }
            powers.push(power);
        }
        (kinds, powers)
    }
}
