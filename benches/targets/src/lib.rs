//! Perft as a WebAssembly export.

use quadrille_movegen::Perft;
use quadrille_movegen::attacks::BackendKind;
use quadrille_movegen::position::Position;

/// The count from the Modern start, on the vector back end or the portable one.
#[unsafe(no_mangle)]
pub extern "C" fn perft(vector: bool, depth: u32) -> u64 {
    let backend = if vector { BackendKind::Vector } else { BackendKind::Portable };
    let count = Perft::new().with_backend(backend).count(&Position::default(), depth);
    count.expect("the depth is small") as u64
}
