//! A position in sets of `W` words.

mod generate;
mod make;
mod safety;

pub use make::Undo;

use crate::Side;
use crate::hyperboard::{Cell, CellSet, SliceCache};
use crate::rules::{KING, Layout, Man, Rules};

/// A pawn that has just stepped twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Passing {
    skipped: Cell,
    pawn: Cell,
}

#[derive(Clone, Debug)]
pub(crate) struct State<'g, const W: usize> {
    pub(crate) rules: &'g Rules,
    pub(crate) men: Vec<Option<Man>>,
    sides: [CellSet<W>; 2],
    /// The pieces of both sides that have each of the rules' powers.
    powers: Vec<CellSet<W>>,
    kings: [Cell; 2],
    promotion_zones: [CellSet<W>; 2],
    cache: SliceCache,
    pub(crate) turn: Side,
    rights: u32,
    passing: Option<Passing>,
}

impl<'g, const W: usize> State<'g, W> {
    /// Each side of `layout` has one king. Rights and en passant that its pieces rule out are dropped.
    pub(crate) fn new(rules: &'g Rules, layout: &Layout) -> Result<Self, String> {
        let shape = rules.shape();
        let mut state = Self {
            rules,
            men: vec![None; shape.cell_count()],
            sides: [CellSet::EMPTY; 2],
            powers: vec![CellSet::EMPTY; rules.powers.len()],
            kings: [shape.cells().next().ok_or("the board has no cell")?; 2],
            promotion_zones: rules
                .pawns
                .each_ref()
                .map(|pawns| pawns.promotion_zone.iter().copied().collect()),
            cache: SliceCache::default(),
            turn: layout.turn,
            rights: 0,
            passing: None,
        };
        for cell in shape.cells() {
            if let Some(man) = layout.men[cell.index()] {
                state.put(cell, man);
            }
        }
        state.refresh_cache();

        for (index, castle) in rules.castles.iter().enumerate() {
            let side = castle.right.side() as usize;
            let at_home =
                state.kings[side] == castle.king[0] && state.sides[side].contains(castle.rook[0]);
            state.rights |= layout.rights & u32::from(at_home) << index;
        }
        state.passing = layout.skipped.and_then(|skipped| state.find_passing(skipped));
        if state.is_in_check(!state.turn) {
            return Err(format!(
                "{:?} is in check, but it is {:?}'s move",
                !state.turn, state.turn
            ));
        }
        Ok(state)
    }

    fn find_passing(&self, skipped: Cell) -> Option<Passing> {
        let them = !self.turn;
        let mut pushes = self.rules.pawns[them as usize]
            .pushes
            .iter()
            .filter(|push| push.single == Some(skipped));
        let is_their_pawn = |cell: &Cell| {
            self.men[cell.index()]
                .is_some_and(|man| man.side() == them && self.rules.kind(man).is_pawn)
        };
        let pawn = pushes.find_map(|push| push.double.filter(is_their_pawn))?;
        (self.rules.en_passant && self.men[skipped.index()].is_none())
            .then_some(Passing { skipped, pawn })
    }

    #[inline]
    fn occupied(&self) -> CellSet<W> {
        self.sides[0] | self.sides[1]
    }

    #[inline]
    fn refresh_cache(&mut self) {
        let occupied = self.occupied();
        self.rules.attacks.update_cache(&mut self.cache, &occupied);
    }

    #[inline(always)]
    fn put(&mut self, cell: Cell, man: Man) {
        self.toggle(cell, man);
        self.men[cell.index()] = Some(man);
        if man.letter() == KING {
            self.kings[man.side() as usize] = cell;
        }
    }

    #[inline(always)]
    fn lift(&mut self, cell: Cell) -> Option<Man> {
        let man = self.men[cell.index()].take()?;
        self.toggle(cell, man);
        Some(man)
    }

    #[inline]
    fn toggle(&mut self, cell: Cell, man: Man) {
        self.sides[man.side() as usize].toggle(cell);
        let mut powers = self.rules.kind(man).powers;
        while powers != 0 {
            self.powers[powers.trailing_zeros() as usize].toggle(cell);
            powers &= powers - 1;
        }
    }
}
