//! Properties that hold in every position of many random games, most against a naive reference.

mod forcing;
mod library;
mod staged;

use crate::games::{SAMPLES, Sample};
use crate::reference::Reference;
use crate::{label, sorted};
use quadrille_attacks::{Backend, BackendKind, Job, Portable};
use quadrille_geometry::{Color, ColorSet, Square, SquareSet};
use quadrille_movegen::{Generator, MoveGen, MoveGroup, Selection, perft, perft_split};
use quadrille_position::{Mode, Move, PieceKind, Position, Setup};
use std::collections::BTreeMap;

fn set(squares: Vec<Square>) -> SquareSet {
    squares.into_iter().collect()
}

/// Checks each way of asking one back end for a player's moves.
struct Generates<'a> {
    position: &'a Position,
    player: Color,
    selection: Selection,
    expected: &'a [Move],
}

impl Job for Generates<'_> {
    type Output = ();

    fn run<B: Backend>(self, backend: B) {
        let Self { position, player, selection, expected } = self;
        let name = std::any::type_name::<B>();
        let case = || format!("{selection:?} for {player} on {name} in {}", label(position));
        let mut generator = Generator::new(backend, position).select(selection);
        if player != position.turn() {
            generator = generator.for_player(player);
        }
        assert_eq!(sorted(&generator.list()), expected, "list of {}", case());
        assert_eq!(generator.count(), expected.len(), "count of {}", case());
        assert_eq!(generator.any(), !expected.is_empty(), "any of {}", case());
        let mut all = generator.select(Selection::All).list();
        all.retain(|mv| generator.contains(mv));
        assert_eq!(sorted(&all), expected, "contains of {}", case());

        let list = generator.list();
        for place in [0, list.len() / 3, list.len().saturating_sub(1), list.len()] {
            let picked = generator.pick(|count| if count == list.len() { place } else { count });
            assert_eq!(picked, list.get(place).copied(), "pick {place} of {}", case());
        }

        let mut grouped = Vec::new();
        generator.for_each_group(|group| {
            assert!(!group.destinations().is_empty(), "empty group in {}", case());
            assert_eq!(group.count(), group.moves().count(), "{group:?} of {}", case());
            assert!(group.moves().all(|mv| mv.promotion().is_some() == group.promotes()));
            grouped.extend(group.moves());
        });
        assert_eq!(sorted(&grouped), expected, "groups of {}", case());
    }
}

fn check_every_back_end(Sample { position, reference, .. }: &Sample, player: Color, all: &[Move]) {
    let all = sorted(all);
    let (captures, quiets) = all.iter().partition(|&&mv| reference.is_capture(mv));
    for (selection, expected) in
        &[(Selection::All, all), (Selection::Captures, captures), (Selection::Quiets, quiets)]
    {
        for backend in BackendKind::COMPILED {
            backend.run(Generates { position, player, selection: *selection, expected });
        }
    }
}

#[test]
fn every_back_end_generates_the_reference_moves() {
    for sample in SAMPLES.iter() {
        check_every_back_end(sample, sample.position.turn(), &sample.moves);
    }
}

#[test]
fn players_not_to_move_get_the_reference_moves() {
    for sample @ Sample { position, reference, .. } in SAMPLES.iter().step_by(4) {
        for player in Color::ALL {
            let moves = reference.legal_moves(player);
            check_every_back_end(sample, player, &moves);
            assert_eq!(position.can_move(player), !moves.is_empty(), "{}", label(position));
        }
    }
}

#[test]
fn captures_and_quiet_moves_partition_the_list() {
    for Sample { position, moves, .. } in SAMPLES.iter() {
        let all = sorted(&position.legal_moves());
        assert_eq!(all, sorted(moves), "{}", label(position));
        assert_eq!(position.count_legal_moves(), all.len(), "{}", label(position));
        let split = (sorted(&position.captures()), sorted(&position.quiet_moves()));
        let by_test = all.iter().partition(|&&mv| position.is_capture(mv));
        assert_eq!(split, by_test, "{}", label(position));
    }
}

#[test]
fn castling_and_en_passant_are_recognised() {
    for Sample { position, reference, moves } in SAMPLES.iter() {
        for &mv in moves {
            let found = (position.castling(mv).is_some(), position.en_passant_victim(mv));
            let expected = (reference.is_castling(mv), reference.en_passant_victim(mv));
            assert_eq!(found, expected, "{mv} in {}", label(position));
        }
    }
}

#[test]
fn every_move_leads_to_the_reference_position_and_is_undone() {
    for Sample { position, reference, moves } in SAMPLES.iter() {
        let mut scratch = position.clone();
        for &mv in moves {
            let undo = scratch.do_move(mv);
            let expected = reference.after(mv);
            assert_eq!(Reference::of(&scratch), expected, "{mv} in {}", label(position));
            assert_eq!(scratch.is_over(), expected.is_over(), "{mv} in {}", label(position));
            scratch.undo_move(undo);
            assert_eq!(&scratch, position, "undoing {mv}");
        }
        assert_eq!((scratch.hash(), scratch.to_string()), (position.hash(), position.to_string()));
    }
}

fn hash_and_sets(position: &Position) -> impl PartialEq + std::fmt::Debug + use<> {
    let colors = Color::ALL.map(|color| (position.by_color(color), position.king(color)));
    let kinds = PieceKind::ALL.map(|kind| position.by_kind(kind));
    (position.hash(), position.occupied(), position.inert(), colors, kinds)
}

#[test]
fn the_hash_and_sets_after_a_move_are_those_of_a_fresh_position() {
    for (index, Sample { position, reference, moves }) in SAMPLES.iter().enumerate() {
        // Building is slow, so most positions try only the moves that change the most.
        let tried = |&&mv: &&Move| {
            index.is_multiple_of(8)
                || reference.is_capture(mv)
                || reference.is_castling(mv)
                || mv.promotion().is_some()
        };
        for &mv in moves.iter().filter(tried) {
            let mut after = position.clone();
            after.do_move(mv);
            let fresh = Setup::from(&after).build(after.rules()).unwrap();
            assert_eq!(hash_and_sets(&after), hash_and_sets(&fresh), "{mv} in {}", label(position));
            assert_eq!(after, fresh, "{mv} in {}", label(position));
        }
    }
}

#[test]
fn the_parts_of_a_split_add_up() {
    for Sample { position, .. } in SAMPLES.iter().step_by(7) {
        let parts = perft_split(position, 1).unwrap();
        let sum = parts.map(|(part, weight)| weight * perft(&part, 2).unwrap()).sum();
        assert_eq!(Ok(sum), perft(position, 3), "{}", label(position));
    }
}

#[test]
fn each_place_picks_the_move_that_the_list_has_there() {
    for Sample { position, .. } in SAMPLES.iter() {
        let picked = (0..).map_while(|place| position.pick_move(|_| place));
        assert!(picked.eq(position.legal_moves()), "{}", label(position));
    }
}

#[test]
fn positions_survive_fen4() {
    for Sample { position, .. } in SAMPLES.iter() {
        let read = Position::from_fen4(&position.to_string(), position.rules());
        assert_eq!(read.as_ref(), Ok(position));
    }
}

#[test]
fn null_moves_pass_the_turn_and_are_undone_but_are_refused_in_check() {
    for Sample { position, reference, .. } in SAMPLES.iter() {
        let allowed = !reference.is_over() && reference.checkers(position.turn()).is_empty();
        assert_eq!(position.can_do_null_move(), allowed, "{}", label(position));
        if allowed {
            let mut scratch = position.clone();
            let undo = scratch.do_null_move();
            assert_eq!(Reference::of(&scratch), reference.after_pass(), "{}", label(position));
            assert_eq!(Setup::from(&scratch).build(scratch.rules()).as_ref(), Ok(&scratch));
            scratch.undo_null_move(undo);
            assert_eq!(&scratch, position);
        }
    }
}

#[test]
fn is_legal_accepts_just_the_legal_ones_of_all_packed_moves() {
    let every_move: Vec<Move> = (0..=u16::MAX).filter_map(Move::unpack).collect();
    for Sample { position, moves, .. } in SAMPLES.iter().step_by(47) {
        let accepted: Vec<_> =
            every_move.iter().copied().filter(|&mv| position.is_legal(mv)).collect();
        assert_eq!(accepted, sorted(moves), "{}", label(position));
    }
}

#[test]
fn play_makes_legal_moves_and_changes_nothing_otherwise() {
    for Sample { position, reference, moves } in SAMPLES.iter() {
        let mut scratch = position.clone();
        // The likeliest mistakes: exposing the king, and moving out of turn.
        let players = [position.turn(), position.turn().next()];
        for mv in players.into_iter().flat_map(|color| reference.candidates(color)) {
            let played = scratch.play(mv);
            assert_eq!(played.is_ok(), moves.contains(&mv), "{mv} in {}", label(position));
            if let Ok(undo) = played {
                assert_ne!(&scratch, position, "{mv} was not made");
                scratch.undo_move(undo);
            }
            assert_eq!(&scratch, position, "after {mv}");
        }
    }
}

#[test]
fn legal_moves_survive_packing_and_text() {
    for &mv in SAMPLES.iter().flat_map(|sample| &sample.moves) {
        assert_ne!(mv.pack(), 0);
        assert_eq!(Move::unpack(mv.pack()), Some(mv));
        assert_eq!(mv.to_string().parse(), Ok(mv));
    }
}

#[test]
fn attackers_are_the_reference_ones() {
    for Sample { position, reference, .. } in SAMPLES.iter().step_by(4) {
        for square in Square::ALL {
            let expected = set(reference.attackers(square));
            assert_eq!(position.attackers(square), expected, "{square} in {}", label(position));
        }
    }
}

#[test]
fn check_mate_and_stalemate_are_the_reference_ones() {
    for Sample { position, reference, moves } in SAMPLES.iter() {
        for color in Color::ALL {
            let expected = set(reference.checkers(color));
            assert_eq!(position.checkers(color), expected, "{color} in {}", label(position));
            assert_eq!(position.is_checked(color), !expected.is_empty(), "{}", label(position));
        }
        let stuck = moves.is_empty() && !reference.is_over();
        let checked = !reference.checkers(position.turn()).is_empty();
        let found = (position.in_check(), position.is_checkmate(), position.is_stalemate());
        assert_eq!(found, (checked, stuck && checked, stuck && !checked), "{}", label(position));
        let mated: ColorSet = reference.mated().into_iter().collect();
        let found = (position.mated(), position.mated_among(ColorSet::ALL.without(Color::Red)));
        assert_eq!(found, (mated, mated.without(Color::Red)), "{}", label(position));
    }
}

/// Without this, the properties above could pass on dull games.
#[test]
fn the_games_reach_every_rare_case() {
    let mut counts = BTreeMap::<&str, usize>::new();
    let mut note = |case, seen: bool| *counts.entry(case).or_default() += usize::from(seen);
    for Sample { position, reference, moves } in SAMPLES.iter() {
        let teams = position.mode() == Mode::Teams;
        let checkers = reference.checkers(position.turn()).len();
        let stuck = moves.is_empty() && !reference.is_over();
        note("mate", stuck && checkers > 0);
        note("stalemate", stuck && checkers == 0);
        note("triple check", checkers >= 3);
        note("game over", reference.is_over());
        for &mv in moves {
            let target = position.piece_at(mv.to());
            let king = target.filter(|piece| piece.kind() == PieceKind::King);
            let king = king.and_then(|king| king.color());
            let en_passant = reference.en_passant_victim(mv).is_some();
            note("en passant", en_passant);
            note("en passant in check", en_passant && checkers > 0);
            note("en passant that takes two", en_passant && target.is_some());
            note("en passant that takes a king", en_passant && king.is_some());
            note("en passant that promotes", en_passant && mv.promotion().is_some());
            note("castling", reference.is_castling(mv));
            note("promotion to a knight", mv.promotion() == Some(PieceKind::Knight));
            note("promotion to D", mv.promotion() == Some(PieceKind::OnePointQueen));
            note("king taken in check, Teams", king.is_some() && checkers > 0 && teams);
            note("king taken in check, FFA", king.is_some() && checkers > 0 && !teams);
            note("standing king taken", king.is_some_and(|king| !position.movers().contains(king)));
            note("grey piece taken", target.is_some_and(|piece| piece.is_grey()));
            note("walking king", !position.live().contains(position.turn()));
        }
    }
    assert!(counts.values().all(|&count| count >= 5), "{counts:#?}");
}

#[test]
fn a_winning_king_capture_that_lands_in_attack_gives_the_mover_no_check() {
    let text = "R-0,0,0,0-0,0,0,0-0,0,0,0-0,0,0,0-0-6,yK,7/14/14/14/14/14/8,gR,4,gK/14/14/14/14/14/14/7,rK,bK,5";
    let position: Position = text.parse().unwrap();
    assert_eq!(position.checks_given("h1i1".parse().unwrap()), ColorSet::EMPTY);
}

/// Vector back ends write sixteen moves of a 64-bit limb at a time.
#[test]
fn more_moves_in_one_limb_than_one_store_holds() {
    let pawns = ["rP"; 14].join(",");
    let fen4 = format!(
        "R-0,0,0,0-0,0,0,0-0,0,0,0-0,0,0,0-0-3,yK,10/14/14/bK,12,gK/14/14/14/14/{pawns}/14/{pawns}/14/14/10,rK,3"
    );
    let position: Position = fen4.parse().unwrap();
    let list = Generator::new(Portable, &position).list();
    assert_eq!(list.len(), 28 + 3);
    assert_eq!(position.legal_moves(), list);
}
