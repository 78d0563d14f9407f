//! A board of any dimension as a grid of flat boards.

use crate::names::joined;
use crate::{Cell, MAX_AXES, Shape};

impl Shape {
    /// The board in text. `glyph` gives each cell's piece and a mark beside it; holes are blank.
    ///
    /// Axis 0 runs right and axis 1 up. The boards of axes 2 and 4 stand side by side, and those of
    /// axes 3 and 5 above one another, each under its coordinates.
    pub fn diagram(&self, glyph: impl Fn(Cell) -> [char; 2]) -> String {
        let lengths: [usize; MAX_AXES] =
            std::array::from_fn(|axis| self.lengths().get(axis).copied().unwrap_or(1));
        let [files, ranks, across, down, far_across, far_down] = lengths;
        let mut lines = Vec::new();
        for row in (0..down * far_down).rev() {
            let boards: Vec<[usize; 4]> = (0..across * far_across)
                .map(|column| [column % across, row % down, column / across, row / down])
                .collect();
            let title = |board: &[usize; 4]| {
                format!("*,*,{}", joined(&board[..self.axes().saturating_sub(2)], ","))
            };
            let width =
                boards.iter().map(|board| title(board).len()).fold(3 * files, usize::max) + 2;
            let mut line = |margin: &str, part: &dyn Fn(&[usize; 4]) -> String| {
                let parts: String =
                    boards.iter().map(|board| format!("{:width$}", part(board))).collect();
                lines.push(format!("{margin:>4}  {parts}").trim_end().to_string());
            };
            if self.axes() > 2 {
                line("", &title);
            }
            for rank in (0..ranks).rev() {
                let cell = |file, &[c, d, e, f]: &[usize; 4]| {
                    self.cell(&[file, rank, c, d, e, f][..self.axes()]).ok()
                };
                let drawn = |cell: Option<Cell>| {
                    cell.filter(|&cell| !self.is_hole(cell)).map_or([' '; 2], &glyph)
                };
                let margin = (rank + usize::from(self.has_names())).to_string();
                line(&margin, &|board| {
                    (0..files)
                        .map(|file| drawn(cell(file, board)))
                        .flat_map(|[piece, mark]| [piece, mark, ' '])
                        .collect()
                });
            }
            line("", &|_| (0..files).map(|file| format!("{:3}", self.file_label(file))).collect());
            lines.push(String::new());
        }
        lines.join("\n").trim_end().into()
    }

    fn file_label(&self, file: usize) -> String {
        if self.has_names() {
            char::from(b'a' + file as u8).into()
        } else {
            (file % 100).to_string()
        }
    }
}
