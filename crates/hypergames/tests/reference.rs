//! The generator against a plain coordinate walk that makes each move and looks at the king, over
//! seeded random games. Castling is left to the published counts.

mod walk;

use quadrille_hyperboard::Method;
use quadrille_hypergames::{Move, Position, Side, Variant};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use std::collections::{BTreeMap, BTreeSet, HashSet};
use walk::{Point, Reference, Rules, Step, point};

fn men(position: &Position) -> BTreeMap<Point, char> {
    let (shape, mut men) = (position.variant().shape(), BTreeMap::new());
    position.for_each_piece(|cell, letter| {
        assert_eq!(position.piece_at(cell), Some(letter));
        men.insert(point(shape, cell), letter);
    });
    men
}

/// How often the rare things have happened, to show that the games test them.
#[derive(Debug, Default)]
struct Seen {
    positions: usize,
    checks: usize,
    en_passant: usize,
    promotions: usize,
}

/// Plays at random. Of the moves that both find, one in `sample` has the king's safety confirmed;
/// every other difference always has.
fn play(variant: &Variant, plies: usize, sample: u32, rng: &mut impl Rng, seen: &mut Seen) {
    let (rules, mut position) = (Rules::new(variant), variant.start());
    let mut reference = Reference::new(&rules, men(&position));
    // Moves that were legal a turn ago are the likeliest to be taken for legal ones.
    let mut earlier = Vec::new();
    for _ in 0..plies {
        let moves = position.legal_moves();
        let known = HashSet::<&Move>::from_iter(&moves);
        earlier.extend(&moves);
        for mv in &earlier {
            assert_eq!(position.is_legal(*mv), known.contains(mv), "{mv:?} in {position:?}");
        }
        earlier.drain(..earlier.len().saturating_sub(3 * moves.len()));
        let at = |cell| point(variant.shape(), cell);
        let steps: Vec<Step> =
            moves.iter().map(|mv| (at(mv.from()), at(mv.to()), mv.promotion())).collect();
        let found: BTreeSet<Step> = steps.iter().cloned().collect();
        let mut expected = reference.candidates();
        expected.retain(|step| {
            found.contains(step) && !rng.next_u32().is_multiple_of(sample)
                || !reference.after(step).can_take_the_king()
        });
        let context = format!("{}\n{position}", variant.file());
        assert_eq!(found, expected, "{context}");
        assert_eq!([moves.len(), position.count_legal_moves()], [expected.len(); 2], "{context}");

        let (mut noisy, is_noisy) =
            (Vec::new(), |mv: &&Move| mv.promotion().or(position.captured_by(**mv)).is_some());
        position.append_captures_and_promotions(&mut noisy);
        assert_eq!(
            BTreeSet::from_iter(&noisy),
            moves.iter().filter(is_noisy).collect(),
            "{context}"
        );
        let reread =
            variant.read_fen(&position.to_string()).unwrap_or_else(|it| panic!("{context}\n{it}"));
        assert_eq!(
            (reread.key(), reread.legal_moves()),
            (position.key(), moves.clone()),
            "{context}"
        );

        let takes_in_passing =
            |mv: &&Move| position.captured_by(**mv) != position.piece_at(mv.to());
        seen.positions += 1;
        seen.checks += usize::from(position.in_check());
        seen.en_passant += moves.iter().filter(takes_in_passing).count();
        seen.promotions += moves.iter().filter(|mv| mv.promotion().is_some()).count();
        let Some(choice) = (rng.next_u32() as usize).checked_rem(moves.len()) else { return };
        let undo = position.do_move(moves[choice]);
        position.undo_move(undo);
        assert_eq!((position.to_string(), position.key()), (reread.to_string(), reread.key()));
        position.do_move(moves[choice]);
        reference = reference.after(&steps[choice]);
        let turn = position.turn() == Side::White;
        assert_eq!((&men(&position), turn), (&reference.men, reference.white_moves), "{context}");
    }
}

#[test]
fn the_built_in_games() {
    let rng = &mut ChaCha8Rng::seed_from_u64(11);
    for (name, file) in Variant::built_in_files() {
        let without_castling =
            file.split("[[castling]]").next().unwrap().replace("KQkq", "-").replace("HAha", "-");
        let (plies, sample) =
            if matches!(name, "penteract" | "tesschess" | "tiger") { (24, 100) } else { (60, 4) };
        let mut seen = Seen::default();
        play(&without_castling.parse().unwrap(), plies, sample, rng, &mut seen);
        assert!(seen.positions > 5, "{name}");
    }
}

const PIECES: &[&str] = &[
    "rook",
    "bishop + knight",
    "queen",
    "betza(NN)",
    "betza(mRcpR)",
    "betza(gQ)",
    "betza(nN)",
    "betza(nA) + betza(fsW)",
    "betza(R3)",
    "betza(mQcN)",
    "betza(pB)",
    "betza(fR) + betza(bF)",
    "betza(DD)",
    "betza(nC) + betza(sW)",
    "betza(gR) + betza(mW)",
    "betza(pR3)",
    "betza(pDgA)",
    "betza(cvQ2mW)",
];
const PAWNS: &[&str] = &["pawn", "betza(mfFcfW)", "betza(fK)", "betza(mfWcfB)", "betza(mfWmfDcsW)"];
const KINGS: &[&str] = &["king", "king", "betza(W)", "betza(KN)", "betza(mKcR2)", "betza(WgQ)"];

fn random_file(rng: &mut impl Rng, round: usize) -> String {
    let mut below = |bound: usize| rng.next_u32() as usize % bound;
    let lengths = match round % 16 {
        0 => vec![3 + below(2), 5, 3, 3, 2 + below(2)],
        1 => vec![17 + below(4), 16],
        2 | 3 => vec![2 + below(3), 5 + below(2), 3, 1 + below(3)],
        4..8 => vec![1 + below(4), 5 + below(2), 1 + below(4)],
        _ => vec![1 + below(10), 5 + below(5)],
    };
    let wrap: Vec<usize> = (0..lengths.len()).filter(|_| below(3) == 0).collect();
    let forward =
        if lengths.len() > 2 && below(2) == 0 { "[1, 2]\nforward_captures = true" } else { "[1]" };
    let [a, b, c] = [(); 3].map(|()| PIECES[below(PIECES.len())]);
    let (pawn, king) = (PAWNS[below(2) * below(PAWNS.len())], KINGS[below(KINGS.len())]);
    let rows = |range: &str| format!("['*,{range}{}']", ",*".repeat(lengths.len() - 2));
    let extras = [
        format!("[[regions]]\npieces = 'BP'\ncells = {}\nmoves = 'betza(WfN)'\n", rows("3")),
        format!("[[regions]]\npieces = 'A'\ncells = {}\nconfine = true\n", rows("0-3")),
        format!(
            "[[promotions]]\npieces = 'B'\nto = 'C'\ncells = {}\noptional = true\n",
            rows("3-4")
        ),
        ["[kings]\nmay_face = false\n", "[kings]\nroyal = 'white'\n"][below(2)].into(),
    ];
    let extras: String = extras.into_iter().filter(|_| below(3) == 0).collect();
    let (first_step, mut cells) = (2 + below(2), BTreeSet::new());
    let mut some = |count, row: Option<usize>| {
        let mut coordinate =
            |axis: usize| row.filter(|_| axis == 1).unwrap_or_else(|| below(lengths[axis].min(9)));
        let mut cell = |_| {
            (0..lengths.len())
                .map(|axis| coordinate(axis).to_string())
                .collect::<Vec<_>>()
                .join(",")
        };
        format!(
            "{:?}",
            (0..count).map(&mut cell).filter(|it| cells.insert(it.clone())).collect::<Vec<_>>()
        )
    };
    let kings = [some(1, None), some(1, None)];
    let [white, black] = [(&kings[0], 1), (&kings[1], lengths[1] - 2)].map(|(king, row)| {
        let (pawns, [a, b, c]) = (some(4, Some(row)), [(); 3].map(|()| some(1, None)));
        format!("{{ K = {king}, P = {pawns}, A = {a}, B = {b}, C = {c} }}")
    });
    format!(
        "shape = {lengths:?}\nwrap = {wrap:?}\nholes = {}\n\
         pieces = {{ K = '{king}', P = '{pawn}', A = '{a}', B = '{b}', C = '{c}' }}\n\
         setup = {{ white = {white}, black = {black} }}\n\
         [pawns]\npieces = 'P'\nforward = {forward}\npromote_to = 'AC'\n\
         double_step_from = 1\nfirst_step = {first_step}\nen_passant = true\n{extras}",
        some(2, None)
    )
}

#[test]
fn random_games_on_random_shapes() {
    let (rng, mut seen) = (&mut ChaCha8Rng::seed_from_u64(12), Seen::default());
    for round in 0..224 {
        // Many files start in check, or have a piece that cannot move.
        let method = Some(Method::ALL[round / 16 % Method::ALL.len()]);
        let variant =
            (0..50).find_map(|_| Variant::from_toml(&random_file(rng, round), method).ok());
        play(&variant.unwrap(), 24, if round % 16 < 4 { 12 } else { 1 }, rng, &mut seen);
    }
    assert!(seen.positions > 3500 && seen.checks > 280, "{seen:?}");
    assert!(seen.en_passant > 14 && seen.promotions > 700, "{seen:?}");
}
