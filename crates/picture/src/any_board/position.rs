//! The picture of a two-player game's position.

use crate::BoardPicture;
use quadrille_hypergames::{Position, Side};

/// Every piece, and a ring around a king in check.
impl<'g> From<&Position<'g>> for BoardPicture<'g> {
    fn from(position: &Position<'g>) -> Self {
        let game = position.game();
        let mut picture = Self::new(game.shape());
        for cell in game.shape().cells() {
            let Some(letter) = position.piece_at(cell) else { continue };
            let side = if letter.is_ascii_lowercase() { Side::Black } else { Side::White };
            picture = match game.piece(letter, cell).and_then(|piece| piece.role()) {
                Some(role) => picture.with_piece(cell, side, role),
                None => picture.with_fairy_piece(cell, side, letter.to_ascii_uppercase()),
            };
        }
        Self { checked: position.king(position.turn()).filter(|_| position.in_check()), ..picture }
    }
}
