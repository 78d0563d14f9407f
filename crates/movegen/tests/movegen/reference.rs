//! A slow, plain model of the rules on a 14x14 array. It shares no logic with the library, whose
//! types serve only as names for colours, pieces, squares and settings.

use quadrille_geometry::{ByColor, CastlingSide, Color, Square};
use quadrille_position::PieceKind::{self, *};
use quadrille_position::{Mode, Move, Piece, Position, Rules};

/// A file and a rank, or a step between two of them.
type Point = (i8, i8);

const STRAIGHTS: [Point; 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];
const DIAGONALS: [Point; 4] = [(1, 1), (1, -1), (-1, -1), (-1, 1)];
const JUMPS: [Point; 8] = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];
/// How far the rook stands from the king.
const CASTLES: [(CastlingSide, i8); 2] =
    [(CastlingSide::Kingside, 3), (CastlingSide::Queenside, 4)];

fn on_board((file, rank): Point) -> bool {
    let (whole, middle) = (0..14, 3..11);
    whole.contains(&file) && middle.contains(&rank)
        || middle.contains(&file) && whole.contains(&rank)
}

fn points() -> impl Iterator<Item = Point> {
    (0..14).flat_map(|rank| (0..14).map(move |file| (file, rank))).filter(|&at| on_board(at))
}

fn point(square: Square) -> Point {
    (square.file() as i8, square.rank() as i8)
}

fn square((file, rank): Point) -> Square {
    Square::new(file as u8, rank as u8).unwrap()
}

fn walk(from: Point, step: Point, times: i8) -> Point {
    (from.0 + step.0 * times, from.1 + step.1 * times)
}

fn forward(color: Color) -> Point {
    STRAIGHTS[color.index()]
}

fn pawn_captures(color: Color) -> [Point; 2] {
    let ahead = forward(color);
    [-1, 1].map(|flank| walk(ahead, (ahead.1, ahead.0), flank))
}

/// Counted from 1 at `color`'s back row.
fn own_rank(color: Color, (file, rank): Point) -> u8 {
    [rank + 1, file + 1, 14 - rank, 14 - file][color.index()] as u8
}

/// The step along the back row from a king at home to the rook `distance` away.
fn toward_rook(color: Color, king: Point, distance: i8) -> Point {
    let along = if forward(color).0 == 0 { (1, 0) } else { (0, 1) };
    let place = king.0 * along.0 + king.1 * along.1;
    if place + distance == 10 { along } else { (-along.0, -along.1) }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Reference {
    rules: Rules,
    turn: Color,
    clock: u16,
    out: ByColor<bool>,
    /// Resigned or lost on time.
    left: ByColor<bool>,
    kings: ByColor<Option<Point>>,
    /// In the order of [`CASTLES`].
    castling: ByColor<[bool; 2]>,
    /// The skipped square and the pawn's.
    slots: ByColor<Option<(Point, Point)>>,
    board: [[Option<Piece>; 14]; 14],
}

impl Reference {
    pub(crate) fn of(position: &Position) -> Self {
        let piece_at = |file, rank| position.piece_at(Square::new(file as u8, rank as u8)?);
        let left = position.resigned() | position.flagged();
        Self {
            rules: position.rules(),
            turn: position.turn(),
            clock: position.clock(),
            out: ByColor::from_fn(|color| position.out().contains(color)),
            left: ByColor::from_fn(|color| left.contains(color)),
            kings: ByColor::from_fn(|color| position.king(color).map(point)),
            castling: ByColor::from_fn(|color| {
                CASTLES.map(|(side, _)| position.has_castling_right(color, side))
            }),
            slots: ByColor::from_fn(|color| {
                position.en_passant(color).map(|slot| (point(slot.skipped()), point(slot.pawn())))
            }),
            board: std::array::from_fn(|file| std::array::from_fn(|rank| piece_at(file, rank))),
        }
    }

    fn at(&self, (file, rank): Point) -> Option<Piece> {
        if on_board((file, rank)) { self.board[file as usize][rank as usize] } else { None }
    }

    fn put(&mut self, (file, rank): Point, piece: Option<Piece>) -> Option<Piece> {
        std::mem::replace(&mut self.board[file as usize][rank as usize], piece)
    }

    fn is_free(&self, at: Point) -> bool {
        on_board(at) && self.at(at).is_none()
    }

    fn is_teams(&self) -> bool {
        self.rules.mode() == Mode::Teams
    }

    pub(crate) fn are_enemies(&self, one: Color, other: Color) -> bool {
        if self.is_teams() { one.index() % 2 != other.index() % 2 } else { one != other }
    }

    fn can_take(&self, color: Color, at: Point) -> bool {
        self.at(at).is_some_and(|piece| piece.color().is_none_or(|c| self.are_enemies(color, c)))
    }

    fn has_turn(&self, color: Color) -> bool {
        !self.out[color] && (!self.left[color] || self.rules.walking_kings())
    }

    pub(crate) fn is_over(&self) -> bool {
        let live = Color::ALL.into_iter().filter(|&c| !self.out[c] && !self.left[c]).count();
        live < if self.is_teams() { 4 } else { 2 }
    }

    /// Reports the square and colour of every piece that attacks `target`.
    fn each_attacker(&self, target: Point, mut report: impl FnMut(Point, Color)) {
        // In Teams nothing turns grey or stands still: the game just ends.
        let active = |at| {
            let piece = self.at(at)?;
            let color = piece.color().filter(|&color| self.is_teams() || self.has_turn(color))?;
            Some((color, piece.kind()))
        };
        for from in JUMPS.map(|jump| walk(target, jump, 1)) {
            if let Some((color, Knight)) = active(from) {
                report(from, color);
            }
        }
        for step in STRAIGHTS.into_iter().chain(DIAGONALS) {
            let distance = (1..).find(|&n| !self.is_free(walk(target, step, -n))).unwrap();
            let from = walk(target, step, -distance);
            let Some((color, kind)) = active(from) else { continue };
            let attacks = match kind {
                Pawn => distance == 1 && pawn_captures(color).contains(&step),
                Knight => false,
                Bishop => DIAGONALS.contains(&step),
                Rook => STRAIGHTS.contains(&step),
                Queen | OnePointQueen => true,
                King => distance == 1,
            };
            if attacks {
                report(from, color);
            }
        }
    }

    fn is_attacked(&self, target: Point, victim: Color) -> bool {
        let mut attacked = false;
        self.each_attacker(target, |_, color| attacked |= self.are_enemies(victim, color));
        attacked
    }

    pub(crate) fn attackers(&self, target: Square) -> Vec<Square> {
        let mut found = Vec::new();
        self.each_attacker(point(target), |from, _| found.push(square(from)));
        found
    }

    pub(crate) fn checkers(&self, victim: Color) -> Vec<Square> {
        let mut found = Vec::new();
        if let Some(king) = self.kings[victim].filter(|_| self.has_turn(victim)) {
            self.each_attacker(king, |from, color| {
                found.extend(self.are_enemies(victim, color).then(|| square(from)));
            });
        }
        found
    }

    /// The enemy pawn that a pawn of `color` takes by capturing onto `to`.
    fn passed_pawn(&self, color: Color, to: Point) -> Option<Point> {
        let enemies = Color::ALL.into_iter().filter(|&other| self.are_enemies(color, other));
        enemies.filter_map(|other| self.slots[other]).find(|slot| slot.0 == to).map(|slot| slot.1)
    }

    pub(crate) fn en_passant_victim(&self, mv: Move) -> Option<Square> {
        let (from, to) = (point(mv.from()), point(mv.to()));
        let pawn = self.at(from).filter(|piece| piece.kind() == Pawn)?;
        let diagonal = from.0 != to.0 && from.1 != to.1;
        self.passed_pawn(pawn.color()?, to).filter(|_| diagonal).map(square)
    }

    pub(crate) fn is_capture(&self, mv: Move) -> bool {
        self.at(point(mv.to())).is_some() || self.en_passant_victim(mv).is_some()
    }

    pub(crate) fn is_castling(&self, mv: Move) -> bool {
        let (from, to) = (point(mv.from()), point(mv.to()));
        self.at(from).is_some_and(|piece| piece.kind() == King)
            && ((from.0 - to.0).abs() == 2 || (from.1 - to.1).abs() == 2)
    }

    fn pawn_targets(&self, color: Color, from: Point) -> Vec<Point> {
        let reach = if own_rank(color, from) == 2 { 2 } else { 1 };
        let pushes = (1..=reach).map(|n| walk(from, forward(color), n));
        let captures = pawn_captures(color).map(|step| walk(from, step, 1));
        let takes = |&to: &Point| {
            self.can_take(color, to) || self.is_free(to) && self.passed_pawn(color, to).is_some()
        };
        pushes
            .take_while(|&to| self.is_free(to))
            .chain(captures.into_iter().filter(takes))
            .collect()
    }

    fn castling_targets(&self, color: Color, king: Point) -> impl Iterator<Item = Point> {
        CASTLES.into_iter().zip(self.castling[color]).filter_map(move |((_, distance), right)| {
            let step = toward_rook(color, king, distance);
            let allowed = right
                && (1..distance).all(|n| self.is_free(walk(king, step, n)))
                && (0..=2).all(|n| !self.is_attacked(walk(king, step, n), color));
            allowed.then(|| walk(king, step, 2))
        })
    }

    fn targets(&self, color: Color, kind: PieceKind, from: Point) -> Vec<Point> {
        let (steps, reach): (&[&[Point]], i8) = match kind {
            Pawn => return self.pawn_targets(color, from),
            Knight => (&[&JUMPS], 1),
            Bishop => (&[&DIAGONALS], 13),
            Rook => (&[&STRAIGHTS], 13),
            Queen | OnePointQueen => (&[&STRAIGHTS, &DIAGONALS], 13),
            King => (&[&STRAIGHTS, &DIAGONALS], 1),
        };
        let mut targets = Vec::new();
        for &step in steps.iter().copied().flatten() {
            for to in (1..=reach).map(|n| walk(from, step, n)) {
                if self.is_free(to) || self.can_take(color, to) {
                    targets.push(to);
                }
                if !self.is_free(to) {
                    break;
                }
            }
        }
        if kind == King {
            targets.extend(self.castling_targets(color, from));
        }
        targets
    }

    /// The moves of `color`'s pieces, whatever becomes of the king.
    pub(crate) fn candidates(&self, color: Color) -> Vec<Move> {
        let mut moves = Vec::new();
        for from in points() {
            let Some(piece) = self.at(from).filter(|p| p.color() == Some(color)) else { continue };
            for to in self.targets(color, piece.kind(), from) {
                if piece.kind() == Pawn && own_rank(color, to) == self.rules.promotion_rank() {
                    let kinds = PieceKind::ALL.into_iter().filter(|&k| self.rules.promotes_to(k));
                    let promote = |kind| Move::promoting(square(from), square(to), kind).unwrap();
                    moves.extend(kinds.map(promote));
                } else {
                    moves.push(Move::new(square(from), square(to)));
                }
            }
        }
        moves
    }

    pub(crate) fn legal_moves(&self, color: Color) -> Vec<Move> {
        if self.is_over() || !self.has_turn(color) {
            return Vec::new();
        }
        let mut moves = self.candidates(color);
        moves.retain(|&mv| {
            let after = self.after(mv);
            let wins_at_once = self.is_teams() && after.is_over();
            wins_at_once || !after.is_attacked(after.kings[color].unwrap(), color)
        });
        moves
    }

    /// The position after `mv`, made by the owner of the piece.
    pub(crate) fn after(&self, mv: Move) -> Self {
        let (from, to) = (point(mv.from()), point(mv.to()));
        let mut next = self.clone();
        let piece = next.put(from, None).unwrap();
        let color = piece.color().unwrap();
        let passed = self.en_passant_victim(mv).map(point);
        if let Some(passed) = passed {
            next.put(passed, None);
        }
        let taken = next.put(to, Some(Piece::new(color, mv.promotion().unwrap_or(piece.kind()))));

        for other in Color::ALL {
            next.slots[other]
                .take_if(|slot| other == color || slot.1 == to || passed == Some(slot.1));
            let Some(king) = self.kings[other] else { continue };
            for (right, (_, distance)) in next.castling[other].iter_mut().zip(CASTLES) {
                let rook = walk(king, toward_rook(other, king, distance), distance);
                *right &= from != king && from != rook && to != rook;
            }
        }
        if piece.kind() == Pawn && to == walk(from, forward(color), 2) && self.rules.en_passant() {
            next.slots[color] = Some((walk(from, forward(color), 1), to));
        }
        if piece.kind() == King {
            next.kings[color] = Some(to);
        }
        if self.is_castling(mv) {
            let step = ((to.0 - from.0) / 2, (to.1 - from.1) / 2);
            let home = (1..=2).map(|n| walk(to, step, n)).find(|&at| !self.is_free(at)).unwrap();
            let rook = next.put(home, None);
            next.put(walk(from, step, 1), rook);
        }

        let victim = taken.and_then(Piece::color);
        if piece.kind() == Pawn || victim.is_some() {
            next.clock = 0;
        } else if !self.left[color] {
            next.clock = self.clock.saturating_add(1);
        }
        if let (Some(victim), Some(King)) = (victim, taken.map(Piece::kind)) {
            next.put_out(victim);
        }
        next.pass_turn_from(color);
        next
    }

    pub(crate) fn without(&self, square: Square) -> Self {
        let mut next = self.clone();
        next.put(point(square), None);
        next
    }

    pub(crate) fn with(&self, square: Square, piece: Piece) -> Self {
        let mut next = self.clone();
        next.put(point(square), Some(piece));
        next
    }

    /// The players whose mate counts now.
    pub(crate) fn mated(&self) -> Vec<Color> {
        let is_mated = |&color: &Color| {
            (!self.is_teams() || color == self.turn)
                && !self.checkers(color).is_empty()
                && self.legal_moves(color).is_empty()
        };
        Color::ALL.into_iter().filter(|_| !self.is_over()).filter(is_mated).collect()
    }

    pub(crate) fn after_pass(&self) -> Self {
        let mut next = self.clone();
        next.slots[self.turn] = None;
        next.pass_turn_from(self.turn);
        next
    }

    fn put_out(&mut self, color: Color) {
        self.out[color] = true;
        (self.kings[color], self.slots[color], self.castling[color]) = (None, None, [false; 2]);
        if !self.is_teams() {
            let pieces = self.board.iter_mut().flatten().flatten();
            for piece in pieces.filter(|piece| piece.color() == Some(color)) {
                *piece = Piece::grey(Some(color), piece.kind());
            }
        }
    }

    fn pass_turn_from(&mut self, color: Color) {
        let mut later = (1..=4).map(|seats| Color::ALL[(color.index() + seats) % 4]);
        self.turn = later.find(|&next| self.has_turn(next)).unwrap();
    }
}
