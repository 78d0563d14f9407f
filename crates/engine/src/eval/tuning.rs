//! What a trainer needs to see of the evaluations: the terms of a position, [`Classical`] with other
//! weights, a network's sizes and inputs, and the policy's features.
//! This module needs the `tuning` feature.
//!
//! The sizes and inputs are those of version 2 of the network file. The weights change whenever they
//! are tuned again.

pub use super::network::inputs::{PIECE_INPUTS, TERM_INPUTS, piece_input};
pub use super::network::{HIDDEN, OUTPUTS, WIDTH};
pub use super::policy::{FEATURES, Features, POLICY_UNIT};
pub use super::weights::{DANGER_SCALE, FULL_PHASE};
pub use quadrille_search::value::ODDS_SCALE;

use super::attacks::Attacks;
use super::context::Context;
use super::policy::Policy;
use super::terms::*;
use super::weights::{Weights, phase};
use super::{Classical, bundles, ffa, placement};
use crate::Prospects;
use crate::see::piece_value;
use quadrille_attacks::{Backend, Portable, on_best_backend};
use quadrille_geometry::{ByColor, Color};
use quadrille_position::{Mode, Move, PieceKind, Position};
use std::collections::BTreeMap;

/// Lists the terms that a network is given. It is fastest on the positions of one game in order.
#[derive(Clone, Debug, Default)]
pub struct TermLister {
    attacks: Attacks,
    terms: ByColor<Vec<(u16, u16)>>,
}

impl TermLister {
    /// Each player's terms, as pairs of a term's number and its count. A term may come more than once.
    pub fn list(&mut self, position: &Position) -> &ByColor<Vec<(u16, u16)>> {
        Color::ALL.into_iter().for_each(|player| self.terms[player].clear());
        let lister = &mut *self;
        on_best_backend!(|backend| lister.count(backend, position));
        &self.terms
    }

    #[inline(always)]
    fn count(&mut self, backend: impl Backend, position: &Position) {
        self.attacks.update(backend, position);
        if position.mode() == Mode::FreeForAll {
            return ffa::terms::count(backend, position, &self.attacks, &mut self.terms);
        }
        for seat in 0..4 {
            let context = Context::new(backend, position, &self.attacks, seat);
            context.count(&mut self.terms[context.player]);
            context.count_tactics(&mut self.terms[context.player]);
        }
    }
}

impl Tally for Vec<(u16, u16)> {
    #[inline(always)]
    fn add(&mut self, term: usize, count: usize) {
        if count != 0 {
            self.push((term as u16, count as u16));
        }
    }

    fn add_subset(&mut self, bundle: usize, subset: usize) {
        self.extend(bundles::terms(bundle, subset).map(|term| (term as u16, 1)));
    }
}

/// Each legal move of a free-for-all position, with the features by which the policy weighs it.
pub fn move_features(position: &Position) -> Vec<(Move, Features)> {
    let mut moves = Vec::new();
    Policy::default().describe(Portable, position, |mv, features| moves.push((mv, features)));
    moves
}

/// The prospects of a report as the search found them, before they were tempered for play between people.
pub fn untempered(prospects: Prospects) -> Prospects {
    prospects.untempered()
}

/// Everything that [`Classical`] counts in a Teams position.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Trace {
    /// For each seat, beginning with the mover's: pairs of a term's number and its count.
    pub seats: [Box<[(u16, u16)]>; 4],
    /// The material left on the board, from 0 to [`FULL_PHASE`].
    pub phase: i32,
}

impl Trace {
    /// The trace of a Teams position.
    pub fn new(position: &Position) -> Self {
        let mut terms = TermLister::default().list(position).clone();
        for square in position.occupied() {
            if let Some((color, kind)) = placement::piece_at(position, square) {
                terms[color].extend(placement_terms(color, kind, square).map(|it| (it as u16, 1)));
            }
        }
        let seats = [0, 1, 2, 3].map(|seat| {
            let mut counts = BTreeMap::new();
            for &(term, count) in &terms[position.turn().after(seat)] {
                *counts.entry(term).or_default() += count;
            }
            counts.into_iter().filter(|&(term, _)| usize::from(term) < TERM_COUNT).collect()
        });
        Self { seats, phase: phase(Portable, position) }
    }
}

/// The name and shape of each table of terms, in the order of the terms' numbers.
pub fn groups() -> &'static [(&'static str, &'static [usize])] {
    GROUPS
}

/// An evaluator with these opening, ending and danger weights for each term.
pub fn evaluator_with(weights: &[[i16; 3]]) -> Classical {
    Classical::with_weights(Weights::new(weights))
}

/// The weights that [`Classical::new`] uses.
pub fn tuned_weights() -> &'static [[i16; 3]] {
    super::tuned::WEIGHTS
}

/// The weights that tuning starts from: piece values, and just enough else to play games that end.
pub fn first_weights() -> Vec<[i16; 3]> {
    let mut weights = vec![[0; 3]; TERM_COUNT];
    let plain = |value: usize| [value as i16, value as i16, 0];
    for kind in PieceKind::ALL.into_iter().filter(|&kind| kind != PieceKind::King) {
        weights[PIECE.at([class(kind)])] = plain(piece_value(kind) as usize);
    }
    for row in 2..10 {
        weights[ROW.at([PAWN, row])] = plain(2 * row * row);
    }
    for piece in 0..4 {
        for bracket in 0..12 {
            weights[MOBILITY.at([piece, 0, bracket])] = plain(8 * bracket);
            weights[MOBILITY.at([piece, 1, bracket])] = plain(12 * bracket);
        }
        for (seat, side) in (0..4).flat_map(|seat| [(seat, 0), (seat, 1)]) {
            weights[SEAT.at([seat])][2] = 30;
            weights[ZONE_PRESSURE.at([side])][2] = 6;
            weights[RING_ATTACKER.at([side, KNIGHT + piece])][2] = 20;
            weights[SAFE_CHECK.at([seat, side, piece])][2] = 30;
        }
    }
    weights
}
