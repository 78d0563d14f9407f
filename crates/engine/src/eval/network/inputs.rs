//! What a network sees: the pieces from each player's seat, and each player's terms.

use crate::eval::{ffa, tactics};
use quadrille_geometry::{Color, Square};
use quadrille_position::{Piece, PieceKind};

const KINDS: usize = 7;
/// The plane of grey pieces. It follows a plane for each seat and kind.
const GREY: usize = 4 * KINDS;
/// The number of inputs for pieces: one for each plane and square.
pub const PIECE_INPUTS: usize = (GREY + 1) * Square::COUNT;
/// The number of inputs for terms. It is a power of two, so that a mask can replace the bounds check.
pub const TERM_INPUTS: usize = 2048;
const _: () = assert!(ffa::terms::TERM_COUNT <= TERM_INPUTS && tactics::TERM_COUNT <= TERM_INPUTS);

/// The input for `piece` on `square`, as `viewer` sees it.
#[inline(always)]
pub fn piece_input(viewer: Color, piece: Piece, square: Square) -> usize {
    let seat = |color: Color| color.seen_by(viewer).index();
    let plane = piece.color().map_or(GREY, |color| seat(color) * KINDS + piece.kind().index());
    plane * Square::COUNT + usize::from(VIEWS[square.index()][viewer.index()])
}

/// The number of [`Placement`]s: one for each square and each kind, with grey as an eighth kind.
pub(super) const PLACEMENTS: usize = (KINDS + 1) * Square::COUNT;

/// A piece on its square, as its owner sees it. The piece's inputs for all four viewers follow from
/// this, so their rows can lie side by side. Grey pieces count as Red's.
#[derive(Clone, Copy, Default)]
pub(super) struct Placement {
    pub(super) index: u16,
    /// The index of the owner's colour.
    pub(super) owner: u16,
}

impl Placement {
    #[inline(always)]
    pub(super) fn new(piece: Piece, square: Square) -> Self {
        let Some(color) = piece.color() else { return Self::grey(square) };
        let (kind, owner) = (piece.kind().index(), color.index());
        let index = kind * Square::COUNT + usize::from(VIEWS[square.index()][owner]);
        Self { index: index as u16, owner: owner as u16 }
    }

    #[cold]
    #[inline(always)]
    fn grey(square: Square) -> Self {
        Self { index: (KINDS * Square::COUNT + square.index()) as u16, owner: 0 }
    }

    /// The inputs of the placement with this `index`, for its owner and then the next three seats.
    pub(super) fn inputs(index: usize) -> [usize; 4] {
        let piece = match PieceKind::ALL.get(index / Square::COUNT) {
            Some(&kind) => Piece::new(Color::Red, kind),
            None => Piece::grey(None, PieceKind::Pawn),
        };
        Color::ALL.map(|viewer| piece_input(viewer, piece, Square::ALL[index % Square::COUNT]))
    }
}

/// Each square as each player sees it.
static VIEWS: [[u8; 4]; Square::COUNT] = {
    let (mut views, mut index) = ([[0; 4]; Square::COUNT], 0);
    while index < 4 * Square::COUNT {
        views[index / 4][index % 4] =
            Square::ALL[index / 4].seen_by(Color::ALL[index % 4]).index() as u8;
        index += 1;
    }
    views
};
