//! A position whose sets have `W` words.

mod chase;
mod counting;
mod en_passant;
mod exceptions;
mod generate;
mod judge;
mod legality;
mod make;
mod safety;
mod sink;

pub use make::Undo;

use crate::rules::castling::{self, Castle};
use crate::rules::kind::Kind;
use crate::rules::spec::KindId;
use crate::rules::{Count, Layout, Piece, Rules, resized};
use crate::{Move, Side};
use en_passant::EnPassant;
use quadrille_hyperboard::{Cell, CellSet, SliceCache};
use std::sync::Arc;

/// The part of a position that an undo restores by copying.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Flags {
    /// The hash of the pieces alone. [`State::key`] adds the rest of the position.
    hash: u64,
    /// One bit for each of [`State::castles`], set while that right is held.
    rights: u32,
    /// The plies since a capture, a promotion or a pawn move.
    pub(crate) clock: u32,
    pub(crate) move_number: u32,
    en_passant: Option<EnPassant>,
    pub(crate) checks_left: [u8; 2],
    pub(crate) count: Count,
    /// Whether only a capture or a promotion can change the counters. That is so in makruk while
    /// there are pawns.
    counters_are_idle: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct State<const W: usize> {
    rules: Arc<Rules>,
    board: Vec<Option<KindId>>,
    sides: [CellSet<W>; 2],
    /// The cells of each kind, in the order of [`Rules::kinds`].
    pub(crate) kinds: Vec<[CellSet<W>; 2]>,
    /// The cell of each side's king, if that king is royal.
    pub(crate) kings: [Option<Cell>; 2],
    /// The castling rights of the first position. Their pieces start on `castling_cells`.
    castles: Arc<[Castle]>,
    castling_cells: CellSet<W>,
    cache: SliceCache,
    pub(crate) turn: Side,
    pub(crate) flags: Flags,
}

/// The Zobrist key for a `fact`, such as a piece's letter, on `cell`. Keys are computed and not
/// stored, since a table for 4,096 cells would be large.
#[inline(always)]
fn key(fact: u8, cell: Cell) -> u64 {
    let fold = |a: u64, b: u64| {
        let product = u128::from(a) * u128::from(b);
        product as u64 ^ (product >> 64) as u64
    };
    let number = (u64::from(fact) << 12 | cell.index() as u64) + 1;
    let spread = number.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    fold(spread, spread ^ 0xbf58_476d_1ce4_e5b9)
}

/// Two states of one variant are equal if their FENs are.
impl<const W: usize> PartialEq for State<W> {
    fn eq(&self, other: &Self) -> bool {
        let counters = |&Self { turn, flags: Flags { count, clock, .. }, .. }: &Self| {
            // FEN shows a count in place of the clock.
            (turn, count.limit, if count.limit == 0 { clock } else { count.plies.into() })
        };
        let (ours, theirs) = (&self.flags, &other.flags);
        let right = |castle: &Castle| (castle.right, castle.rook[0]);
        (ours.hash, ours.move_number) == (theirs.hash, theirs.move_number)
            && ours.checks_left == theirs.checks_left
            && counters(self) == counters(other)
            && self.kinds == other.kinds
            && self.castles().map(right).eq(other.castles().map(right))
            && (ours.en_passant == theirs.en_passant
                || self.en_passant_cells() == other.en_passant_cells())
    }
}

impl<const W: usize> State<W> {
    pub(crate) fn new(rules: &Arc<Rules>, layout: &Layout) -> Result<Self, String> {
        let shape = rules.shape();
        layout.check_kings(shape, rules.royal)?;
        let mut state = Self {
            rules: rules.clone(),
            board: vec![None; shape.cell_count()],
            sides: [CellSet::EMPTY; 2],
            kinds: vec![[CellSet::EMPTY; 2]; rules.kinds.len()],
            kings: [None; 2],
            castles: Arc::default(),
            castling_cells: CellSet::EMPTY,
            cache: SliceCache::default(),
            turn: layout.turn,
            flags: Flags {
                clock: layout.clock,
                move_number: layout.move_number,
                checks_left: layout.checks_left(rules.endings.checks)?,
                count: rules.endings.counting.as_ref().map(|_| layout.count).unwrap_or_default(),
                ..Flags::default()
            },
        };
        for cell in shape.cells() {
            let Some(piece) = layout.board[cell.index()] else { continue };
            let id = rules.kind_on(piece, cell);
            state.check_bounds(rules.kind(id), cell)?;
            state.put(cell, id);
            state.flags.hash ^= key(piece.0.get(), cell);
        }
        state.refresh_cache();
        state.grant(castling::resolve(rules, layout)?);
        state.flags.en_passant = state.find_en_passant(&layout.skipped)?;
        if state.is_in_check(!state.turn) {
            let or_facing = if rules.kings_may_face { "" } else { " or faces the other king" };
            let (them, us) = (!state.turn, state.turn);
            return Err(format!("{them:?} is in check{or_facing}, but it is {us:?}'s move"));
        }
        Ok(state)
    }

    /// Refuses a piece outside its region, unless a promotion could have put it there.
    fn check_bounds(&self, kind: &Kind, cell: Cell) -> Result<(), String> {
        let promotions = self.rules.kinds_of(kind.piece.side()).flat_map(|it| &it.promotions);
        let mut choices = promotions.flat_map(|it| it.choices.iter().flatten());
        if kind.bounds.contains(cell) || choices.any(|letter| letter.get() == kind.piece.letter()) {
            return Ok(());
        }
        let (letter, name) = (kind.piece.to_char(), self.rules.shape().name(cell));
        Err(format!("`{letter}` on {name} stands outside its region"))
    }

    fn grant(&mut self, mut castles: Vec<Castle>) {
        for index in 0..castles.len() {
            let Castle { king: [from, to], rook: [rook, _], .. } = castles[index];
            let Some(king) = self.kind_at(from) else { continue };
            let is_ordinary = [&king.both, &king.quiet, &king.capture].into_iter().any(|reach| {
                reach.routes.is_some() || self.reach(reach, from, &CellSet::EMPTY).contains(to)
            });
            let is_shared = castles.iter().filter(|other| other.king == [from, to]).count() > 1;
            if from == to || is_ordinary || is_shared {
                castles[index].written = rook;
            }
            self.castling_cells = self.castling_cells.with(from).with(rook);
            self.flags.rights |= 1 << index;
        }
        self.castles = castles.into();
    }

    /// The castling rights that are still held.
    pub(crate) fn castles(&self) -> impl Iterator<Item = &Castle> {
        let held = |&(index, _): &(usize, _)| self.flags.rights >> index & 1 != 0;
        self.castles.iter().enumerate().filter(held).map(|(_, castle)| castle)
    }

    pub(crate) fn castle_of(&self, mv: Move) -> Option<&Castle> {
        self.castles().find(|it| mv.castles && (it.king[0], it.written) == (mv.from, mv.to))
    }

    /// A hash that is equal for two positions that count as the same in a repetition.
    pub(crate) fn key(&self) -> u64 {
        // A piece's fact is its letter, so these facts are chosen from outside the letters.
        let (rights, en_passant, checks) = (0x80, 1, 2);
        let mut all = self.flags.hash ^ (self.turn as u64).wrapping_neg();
        for castle in self.castles() {
            all ^= key(rights | castle.right.0.get(), castle.rook[0]);
        }
        for cell in self.en_passant_cells() {
            all ^= key(en_passant, cell);
        }
        for (fact, left) in (checks..).zip(self.flags.checks_left) {
            all ^= Cell::new(left.into()).map_or(0, |number| key(fact, number));
        }
        all
    }

    #[inline(always)]
    pub(crate) fn kind_at(&self, cell: Cell) -> Option<&Kind> {
        Some(self.rules.kind((*self.board.get(cell.index())?)?))
    }

    pub(crate) fn piece_at(&self, cell: Cell) -> Option<Piece> {
        Some((*self.board.get(cell.index())?)?.piece)
    }

    pub(crate) fn captured_by(&self, mv: Move) -> Option<Piece> {
        let passed = self.en_passant_victim(mv.from, mv.to);
        self.piece_at(passed.unwrap_or(mv.to)).filter(|_| !mv.castles)
    }

    pub(crate) fn for_each_piece(&self, mut visit: impl FnMut(Cell, char)) {
        for (kinds, sets) in self.rules.kinds.iter().zip(&self.kinds) {
            for (kind, set) in kinds.iter().zip(sets) {
                set.iter().for_each(|cell| visit(cell, kind.piece.to_char()));
            }
        }
    }

    /// The cells that the piece on `from` attacks, whatever stands on them.
    pub(crate) fn attacked_cells(&self, from: Cell) -> Vec<Cell> {
        let attacks = |kind| self.attacks(kind, from, &self.occupied()).iter().collect();
        self.kind_at(from).map_or(Vec::new(), attacks)
    }

    #[inline(always)]
    fn attacks(&self, kind: &Kind, from: Cell, occupied: &CellSet<W>) -> CellSet<W> {
        (self.reach(&kind.both, from, occupied) | self.reach(&kind.capture, from, occupied))
            & resized(&kind.bounds)
    }

    #[inline(always)]
    fn occupied(&self) -> CellSet<W> {
        self.sides[0] | self.sides[1]
    }

    #[inline(always)]
    fn refresh_cache(&mut self) {
        let occupied = self.occupied();
        self.rules.attacks.update_cache(&mut self.cache, &occupied);
    }

    #[inline(always)]
    fn put(&mut self, cell: Cell, id: KindId) {
        self.toggle(cell, id);
        self.board[cell.index()] = Some(id);
        if id.is_royal {
            self.kings[id.side() as usize] = Some(cell);
        }
    }

    #[inline(always)]
    fn remove_piece(&mut self, cell: Cell) -> Option<KindId> {
        let id = self.board[cell.index()]?;
        self.take_off(cell, id);
        Some(id)
    }

    #[inline(always)]
    fn take_off(&mut self, cell: Cell, id: KindId) {
        self.toggle(cell, id);
        self.board[cell.index()] = None;
    }

    #[inline(always)]
    fn toggle(&mut self, cell: Cell, id: KindId) {
        self.sides[id.side() as usize].toggle(cell);
        self.kinds.as_flattened_mut()[id.slot()].toggle(cell);
    }
}
