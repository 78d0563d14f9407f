//! Writing a position as FEN.

use super::board;
use crate::Side;
use crate::rules::castling::{Castle, file_letter};
use crate::rules::{Count, Rules};
use crate::state::State;
use std::fmt::Write;

pub(crate) fn write<const W: usize>(rules: &Rules, state: &State<W>) -> String {
    let (shape, flags) = (rules.shape(), &state.flags);
    let mut text = board::write(shape, |cell| state.piece_at(cell));
    text += if state.turn == Side::White { " w " } else { " b " };
    state.castles().for_each(|castle| push_right(&mut text, rules, castle));
    end_field(&mut text);
    let clock = match flags.count {
        Count { limit: 0, .. } => {
            let skipped = state.en_passant_cells().into_iter().map(|it| shape.name(it));
            text += &Vec::from_iter(skipped).join(if shape.has_names() { "" } else { ";" });
            flags.clock
        }
        Count { limit, plies } => {
            text += &limit.to_string();
            plies.into()
        }
    };
    end_field(&mut text);
    if rules.endings.checks != 0 {
        _ = write!(text, "{}+{} ", flags.checks_left[0], flags.checks_left[1]);
    }
    _ = write!(text, "{clock} {}", flags.move_number);
    text
}

/// Ends a field, with a dash if it is empty.
fn end_field(text: &mut String) {
    *text += if text.ends_with(' ') { "- " } else { " " };
}

/// Appends one castling right. A rook that may start anywhere is named by its file, as in
/// Shredder-FEN, or by its cell where a file would be ambiguous.
fn push_right(text: &mut String, rules: &Rules, castle: &Castle) {
    if !castle.is_free {
        return text.push(castle.right.to_char());
    }
    let (shape, side, rook) = (rules.shape(), castle.right.side(), castle.rook[0]);
    let mut own = rules.castling.iter().filter(|table| table.side() == side);
    let file = file_letter(shape, side, rook).filter(|&file| {
        own.all(|it| {
            it.right != file
                && it.ends.iter().all(|&end| shape.coordinate(end, 1) == shape.coordinate(rook, 1))
        })
    });
    match file {
        Some(file) => text.push(file.to_char()),
        None => _ = write!(text, "{}({})", castle.right.to_char(), shape.name(rook)),
    }
}
