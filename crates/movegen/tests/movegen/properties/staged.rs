//! Generating some of the moves: selections, masks, and stopping early.

use super::*;
use std::ops::ControlFlow;

const SELECTIONS: [Selection; 8] = [
    Selection::All,
    Selection::Captures,
    Selection::Quiets,
    Selection::Promotions,
    Selection::CapturesAndPromotions,
    Selection::QuietsWithoutPromotions,
    Selection::Checks,
    Selection::Mates,
];

#[test]
fn promotions_are_selected_with_captures_or_without() {
    let mut quiet_promotions = 0;
    for Sample { position, reference, moves } in SAMPLES.iter() {
        let promotes = |mv: Move| mv.promotion().is_some();
        let is_noisy = |mv| promotes(mv) || reference.is_capture(mv);
        let tests: [(_, &dyn Fn(Move) -> bool); 3] = [
            (Selection::Promotions, &promotes),
            (Selection::CapturesAndPromotions, &is_noisy),
            (Selection::QuietsWithoutPromotions, &|mv| !is_noisy(mv)),
        ];
        for (selection, test) in tests {
            let mut expected = sorted(moves);
            expected.retain(|&mv| test(mv));
            let (player, expected) = (position.turn(), &expected);
            BackendKind::best().run(Generates { position, player, selection, expected });
        }
        quiet_promotions +=
            moves.iter().filter(|&&mv| promotes(mv) && !reference.is_capture(mv)).count();
    }
    assert!(quiet_promotions > 100, "{quiet_promotions}");
}

#[test]
fn masks_keep_just_the_moves_between_their_squares() {
    let mut rare = 0;
    for (index, Sample { position, moves, .. }) in SAMPLES.iter().enumerate() {
        let is_rare = |mv: &&Move| {
            position.castling(**mv).is_some() || position.en_passant_victim(**mv).is_some()
        };
        // Halves of the board, and then the two squares of each move that changes others too.
        let half = |shift: usize| {
            Square::ALL
                .into_iter()
                .filter(|it| position.hash() >> ((it.index() + shift) % 64) & 1 != 0)
                .collect()
        };
        let own = moves.iter().filter(is_rare).map(|mv| (mv.from().into(), mv.to().into()));
        let own: Vec<(SquareSet, SquareSet)> = own.collect();
        rare += own.len();
        for (origins, destinations) in own.into_iter().chain([(half(0), half(17))]) {
            let is_kept = |mv: Move| origins.contains(mv.from()) && destinations.contains(mv.to());
            let mut expected = position.legal_moves();
            expected.retain(is_kept);
            assert_eq!(
                position.moves_between(origins, destinations),
                expected,
                "{}",
                label(position)
            );

            let whole = Generator::new(Portable, position).select(SELECTIONS[index % 8]);
            let (masked, mut expected) =
                (whole.origins(origins).destinations(destinations), whole.list());
            expected.retain(is_kept);
            assert_eq!(sorted(&masked.list()), sorted(&expected), "{masked:?}");
            assert_eq!((masked.count(), masked.any()), (expected.len(), !expected.is_empty()));
            assert!(moves.iter().all(|&mv| masked.contains(mv) == expected.contains(&mv)));
        }
    }
    assert!(rare > 100, "{rare}");
}

#[test]
fn a_visitor_that_breaks_is_not_called_again() {
    for (index, Sample { position, .. }) in SAMPLES.iter().enumerate() {
        let generator = Generator::new(Portable, position).select(SELECTIONS[index % 8]);
        let (mut all, mut seen, last) = (Vec::new(), Vec::new(), index / 8 % 12);
        let visit = |seen: &mut Vec<MoveGroup>, last: usize| {
            generator.try_for_each_group(|group| {
                seen.push(group);
                if seen.len() > last {
                    ControlFlow::Break(group)
                } else {
                    ControlFlow::Continue(())
                }
            })
        };
        assert!(visit(&mut all, usize::MAX).is_continue());
        let flow = visit(&mut seen, last);
        assert_eq!(flow.break_value(), all.get(last).copied(), "{generator:?}");
        assert_eq!(seen, all[..all.len().min(last + 1)], "{generator:?}");
    }
}
