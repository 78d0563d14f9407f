//! Checks and mates that are found without making moves, against making each move and looking.

use super::*;
use quadrille_position::{CheckInfo, Piece};

/// The players to whom `mv` gives a new check.
fn newly_checked(before: &Reference, mover: Color, mv: Move) -> ColorSet {
    let after = before.after(mv);
    let is_newly_checked = |&color: &Color| {
        // A piece that takes a checker and checks in its place gives a new check.
        let is_new = |from: &Square| *from == mv.to() || !before.checkers(color).contains(from);
        after.checkers(color).iter().any(is_new)
    };
    ColorSet::ALL.without(mover).iter().filter(is_newly_checked).collect()
}

/// Checks what one back end's [`CheckInfo`] says of `moves`, which give the checks beside them.
struct Foresees<'a> {
    position: &'a Position,
    player: Color,
    moves: &'a [(Move, ColorSet)],
}

impl Job for Foresees<'_> {
    type Output = ();

    fn run<B: Backend>(self, backend: B) {
        let Self { position, player, moves } = self;
        let info = CheckInfo::for_player(backend, position, player);
        for &(mv, checked) in moves {
            let enemies = checked - position.mode().allies(player);
            let found = (info.checks_given(position, mv), info.gives_check(position, mv));
            assert_eq!(found, (checked, !enemies.is_empty()), "{mv} in {}", label(position));
        }
    }
}

#[test]
fn checks_are_foreseen_as_making_the_move_shows_them() {
    for (index, Sample { position, reference, .. }) in SAMPLES.iter().enumerate() {
        for player in [position.turn(), position.turn().after(1 + index % 3)] {
            let moves = reference.legal_moves(player).into_iter();
            let moves: Vec<_> =
                moves.map(|mv| (mv, newly_checked(reference, player, mv))).collect();
            let mut checks = Vec::new();
            for &(mv, checked) in &moves {
                let an_enemy = checked.iter().any(|color| reference.are_enemies(player, color));
                assert_eq!(position.checks_given(mv), checked, "{mv} in {}", label(position));
                if player == position.turn() {
                    assert_eq!(position.gives_check(mv), an_enemy, "{mv} in {}", label(position));
                }
                checks.extend(an_enemy.then_some(mv));
            }
            let backend = BackendKind::COMPILED[index % BackendKind::COMPILED.len()];
            backend.run(Foresees { position, player, moves: &moves });
            let (selection, expected) = (Selection::Checks, &sorted(&checks));
            backend.run(Generates { position, player, selection, expected });
        }
    }
}

#[test]
fn check_squares_and_discoverers_are_those_that_trying_each_piece_shows() {
    let mut discoverers = 0;
    for Sample { position, reference, .. } in SAMPLES.iter().step_by(16) {
        let (us, info) = (position.turn(), CheckInfo::new(Portable, position));
        let others = ColorSet::ALL.without(us);
        let uncovers = |&square: &Square| {
            let lifted = reference.without(square);
            let gains = |color| {
                lifted
                    .checkers(color)
                    .iter()
                    .any(|checker| !reference.checkers(color).contains(checker))
            };
            others.iter().any(gains)
        };
        let expected: SquareSet = position.by_color(us).iter().filter(uncovers).collect();
        if position.is_over() {
            continue;
        }
        assert_eq!(info.discoverers().get(), expected, "{}", label(position));
        discoverers += expected.len();

        for kind in PieceKind::ALL {
            let mut all = SquareSet::EMPTY;
            for victim in Color::ALL {
                let checks = |&square: &Square| {
                    let tried = reference.with(square, Piece::new(us, kind));
                    kind != PieceKind::King && tried.checkers(victim).contains(&square)
                };
                let expected: SquareSet = Square::ALL.into_iter().filter(checks).collect();
                let found = info.squares_against(position, victim, kind).get();
                assert_eq!(found, expected, "{kind} against {victim} in {}", label(position));
                all |= expected;
            }
            assert_eq!(info.squares(kind).get(), all, "{kind} in {}", label(position));
        }
    }
    assert!(discoverers > 50, "{discoverers}");
}

/// The legal moves of `player` after which somebody is mated, with the victims. It makes every move.
fn mates_by_making(position: &Position, player: Color) -> Vec<(Move, ColorSet)> {
    let Ok(mut turned) = Setup::from(position).with_turn(player).build(position.rules()) else {
        return Vec::new();
    };
    let mut mates = Vec::new();
    for mv in turned.legal_moves() {
        let undo = turned.do_move(mv);
        let is_mated = |&color: &Color| {
            let counts = turned.mode() == Mode::FreeForAll || color == turned.turn();
            counts && !turned.is_over() && turned.is_checked(color) && !turned.can_move(color)
        };
        let victims: ColorSet = Color::ALL.into_iter().filter(is_mated).collect();
        mates.extend((!victims.is_empty()).then_some((mv, victims)));
        turned.undo_move(undo);
    }
    mates
}

#[test]
fn mates_in_one_are_those_that_making_every_move_shows() {
    let mut counts = BTreeMap::<&str, usize>::new();
    let sieges = crate::games::sieges();
    for position in SAMPLES.iter().map(|sample| &sample.position).chain(&sieges) {
        let mated_before = position.mated();
        for player in Color::ALL {
            let mates = mates_by_making(position, player);
            let moves: Vec<Move> = mates.iter().map(|&(mv, _)| mv).collect();
            assert_eq!(*position.mating_moves(player), moves, "{player} in {}", label(position));
            assert_eq!(position.can_mate(player), !moves.is_empty(), "{}", label(position));
            if !mates.is_empty() {
                let (selection, expected) = (Selection::Mates, &sorted(&moves));
                Generates { position, player, selection, expected }.run(Portable);
            }
            let direct = CheckInfo::for_player(Portable, position, player);
            for (mv, victims) in mates.into_iter().filter(|_| mated_before.is_empty()) {
                let mut note =
                    |case, seen: bool| *counts.entry(case).or_default() += usize::from(seen);
                let checks = !(position.checks_given(mv) & victims).is_empty();
                let is_direct = !(direct.direct_checks(position, mv) & victims).is_empty();
                let takes_king = position.by_kind(PieceKind::King).contains(mv.to());
                note("without a check", !checks);
                note("by an uncovered check", checks && !is_direct);
                note("of two players", victims.len() > 1);
                note("in Teams", position.mode() == Mode::Teams);
                note("of a walking king", !(victims - position.live()).is_empty());
                note("by a promotion to a knight", mv.promotion() == Some(PieceKind::Knight));
                note("by castling", position.castling(mv).is_some());
                note("en passant", position.en_passant_victim(mv).is_some());
                note("by taking a king", takes_king);
                note("by taking a king, without a check", takes_king && !checks);
            }
        }
    }
    assert!(counts.values().all(|&count| count >= 5), "{counts:#?}");
}
