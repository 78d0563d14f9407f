//! Networks and their files.

use super::*;
use quadrille_engine::tuning::{TermLister, piece_input};
use quadrille_engine::{Evaluator, Network};
use quadrille_position::{Departure, Mode};

/// The sizes of a file, as its description gives them.
const ROWS: usize = 1 + 29 * 160 + 2048;
const WEIGHTS: usize = ROWS * 32 + 16 * 129 + 8 * 145;

fn random_weights() -> Vec<i16> {
    let mut dice = Dice::new(7);
    let most = |index| if index < ROWS * 32 { 40 } else { 300 };
    (0..WEIGHTS).map(|index| dice.below(2 * most(index) + 1) as i16 - most(index) as i16).collect()
}

pub(super) fn file(mode: u16) -> Vec<u8> {
    let mut bytes = [*b"4PCN", [2, 0, mode as u8, 0]].concat();
    bytes.extend(random_weights().into_iter().flat_map(i16::to_le_bytes));
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

/// Whole games, with players who resign, one after another.
fn positions(rules: Rules) -> Vec<Position> {
    let (mut dice, mut positions) = (Dice::new(5), Vec::new());
    for number in 0..4 {
        let rules = rules.with_walking_kings(number % 2 == 0);
        let mut game = Game::new(Position::start(dice.pick(Start::ALL), rules));
        while game.outcome().is_none() {
            positions.push(game.position().clone());
            if rules.mode() == Mode::Teams || dice.below(500) > 0 || game.resign().is_err() {
                game.do_move(dice.pick(&game.legal_moves()));
            }
        }
    }
    assert!(positions.len() >= 400, "{}", positions.len());
    positions
}

/// The first output, by the description of the format and with nothing kept up.
fn by_the_book(weights: &[i16], position: &Position) -> i32 {
    let (rows, layers) = weights.split_at(ROWS * 32);
    let mut units = Vec::new();
    for player in (0..4).map(|seat| position.turn().after(seat)) {
        let piece =
            |square| (1 + piece_input(player, position.piece_at(square).unwrap(), square), 1);
        let terms = TermLister::default().list(position)[player].clone();
        let terms =
            terms.iter().map(|&(term, count)| (1 + 29 * 160 + usize::from(term), i32::from(count)));
        let inputs: Vec<_> =
            position.occupied().iter().map(piece).chain(terms).chain([(0, 1)]).collect();
        units.extend((0..32).map(|lane| {
            let sum: i32 =
                inputs.iter().map(|(row, count)| i32::from(rows[32 * row + lane]) * count).sum();
            if lane == 0 { sum } else { sum.clamp(0, 1024).pow(2) / 1024 }
        }));
    }
    let dot = |units: &[i32], at: usize, bias: usize| {
        let sum: i32 =
            units.iter().zip(&layers[at..]).map(|(unit, &weight)| unit * i32::from(weight)).sum();
        (sum >> 10) + i32::from(layers[bias])
    };
    let hidden: Vec<_> =
        (0..16).map(|unit| dot(&units, 128 * unit, 16 * 128 + unit).max(0)).collect();
    (dot(&[units, hidden].concat(), 16 * 129, 16 * 129 + 8 * 144) * 400) >> 10
}

#[test]
fn what_is_kept_up_over_whole_games_equals_a_full_refresh() {
    let (teams, weights) = (Network::read(&*file(0)).unwrap(), random_weights());
    let mut kept = teams.evaluator();
    for position in positions(Rules::TEAMS) {
        assert_eq!(kept.evaluate(&position), by_the_book(&weights, &position), "{position}");
    }
    let ffa = Network::read(&*file(1)).unwrap();
    let mut kept = ffa.evaluator();
    for position in positions(Rules::FREE_FOR_ALL) {
        let fresh = ffa.evaluator().prospects(&position);
        assert_eq!(kept.prospects(&position), fresh, "{position}");
    }
}

#[test]
fn a_mode_that_an_evaluator_leaves_out_has_the_built_in_network() {
    let [teams, ffa] =
        [Rules::TEAMS, Rules::FREE_FOR_ALL].map(|it| Position::start(Start::Modern, it));
    let [mut own_teams, mut own_ffa] =
        [0, 1].map(|it| Network::read(&*file(it)).unwrap().evaluator());
    let built_in = |position: &Position| Network::built_in(position.mode()).evaluator();
    assert_eq!(own_ffa.evaluate(&teams), built_in(&teams).evaluate(&teams));
    assert_eq!(own_teams.prospects(&ffa), built_in(&ffa).prospects(&ffa));

    #[derive(Clone)]
    struct Neither;
    impl Evaluator for Neither {}
    for game in [teams, ffa].map(Game::new) {
        let lines =
            |mut engine: Engine| engine.search(&game, &Limits::new().nodes(500)).lines().to_vec();
        assert_eq!(lines(Engine::with_evaluator(Neither)), lines(Engine::new()));
    }
}

/// The terms that version 2 has added begin here, in Teams and in free-for-all.
const NEW_TERMS: [usize; 2] = [1409, 1821];

#[test]
fn the_new_terms_count_for_nothing_in_a_file_of_version_1() {
    for (mode, rules) in [Rules::TEAMS, Rules::FREE_FOR_ALL].into_iter().enumerate() {
        let threat = setup("rKh1 bKa4 yKg14 gKn8 yRb11 yRe10").build(rules).unwrap();
        let quiet = setup("rKh1 bKa4 yKg14 gKn8 yPe13").build(rules).unwrap();
        let evaluate = |version: u8, new_rows: u8, position| {
            let mut bytes = file(mode as u16);
            bytes[4] = version;
            bytes[8 + 64 * (ROWS - 2048 + NEW_TERMS[mode])..8 + 64 * ROWS].fill(new_rows);
            bytes.truncate(bytes.len() - 4);
            bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
            let mut evaluator = Network::read(&*bytes).unwrap().evaluator();
            match rules.mode() {
                Mode::Teams => (evaluator.evaluate(position), None),
                Mode::FreeForAll => (0, Some(evaluator.prospects(position))),
            }
        };
        assert_eq!(evaluate(1, 1, &threat), evaluate(2, 0, &threat));
        assert_ne!(evaluate(2, 1, &threat), evaluate(2, 0, &threat));
        assert_eq!(evaluate(2, 1, &quiet), evaluate(2, 0, &quiet));
    }
}

/// Without walking kings, a resigned king keeps its colour, but stands in the same sets as a grey one.
#[test]
fn a_resigned_king_is_told_from_a_grey_one_on_its_square() {
    let network = Network::read(&*file(1)).unwrap();
    let mut kept = network.evaluator();
    for departure in [Departure::Resigned, Departure::Out, Departure::Resigned] {
        let rules = Rules::FREE_FOR_ALL.with_walking_kings(false);
        let mut position = Position::start(Start::Modern, rules);
        position.do_departure(Color::Blue, departure);
        let fresh = network.evaluator().prospects(&position);
        assert_eq!(kept.prospects(&position), fresh, "{departure:?}");
    }
}

#[test]
fn a_turn_of_the_board_changes_nothing() {
    let mut evaluator = Network::read(&*file(1)).unwrap().evaluator();
    // With several queens, the terms follow the first that they find.
    let has_few_queens = |position: &&Position| {
        let queens =
            position.by_kind(PieceKind::Queen) | position.by_kind(PieceKind::OnePointQueen);
        Color::ALL.into_iter().all(|color| (queens & position.by_color(color)).len() < 2)
    };
    let all = positions(Rules::FREE_FOR_ALL);
    assert!(all.iter().filter(has_few_queens).count() >= 100);
    for position in all.iter().filter(has_few_queens) {
        let points = evaluator.prospects(position).points();
        let turned = evaluator.prospects(&position.rotated_to(Color::Blue)).points();
        assert!(
            points.iter().all(|(color, &it)| (it - turned[color.next()]).abs() < 1e-3),
            "{position}"
        );
    }
}

/// A stored network means what it did only while every input keeps its number and its meaning.
#[test]
fn version_1_keeps_its_inputs() {
    let sums = [(Rules::TEAMS, 0), (Rules::FREE_FOR_ALL, 1)].map(|(rules, mode)| {
        let (mut lister, mut sum) = (TermLister::default(), crc32fast::Hasher::new());
        for position in positions(rules) {
            for (player, terms) in lister.list(&position).iter() {
                let piece = |square| {
                    (piece_input(player, position.piece_at(square).unwrap(), square) as u16, 0)
                };
                let mut inputs: Vec<_> =
                    position.occupied().iter().map(piece).chain(terms.clone()).collect();
                inputs.retain(|&(input, count)| count == 0 || usize::from(input) < NEW_TERMS[mode]);
                inputs.sort_unstable();
                sum.update(format!("{inputs:?}").as_bytes());
            }
        }
        sum.finalize()
    });
    assert_eq!(sums, [1_905_323_022, 1_069_186_818]);
}

#[test]
fn a_damaged_file_is_refused_with_its_cause() {
    let (sound, refusal) = (file(0), |bytes: &[u8]| Network::read(bytes).unwrap_err().to_string());
    let with = |index: usize, byte: u8| [&sound[..index], &[byte], &sound[index + 1..]].concat();
    assert_eq!(refusal(b""), "this is not a Quadrille network");
    assert_eq!(
        refusal(&with(4, 3)),
        "the network has version 3, and this engine reads up to version 2"
    );
    for length in [4, 5, 7, 1000, sound.len() - 1] {
        assert!(refusal(&sound[..length]).contains(&format!("cut short: it has {length} of")));
    }
    for index in [6, 8, 100_001, sound.len() - 1] {
        assert!(refusal(&with(index, !sound[index])).contains("damaged"));
    }
    assert!(refusal(&[&sound[..], b"\n"].concat()).contains("damaged"));
    assert!(refusal(&file(2)).contains("for mode 2"));
    let endless = std::io::Read::chain(&sound[..8], std::io::repeat(0));
    assert!(Network::read(endless).unwrap_err().to_string().contains("damaged"));
}

#[test]
fn an_engine_without_networks_is_classical_until_it_is_given_one() {
    for rules in [Rules::TEAMS, Rules::FREE_FOR_ALL] {
        let game = Game::new(Position::start(Start::Modern, rules));
        let lines =
            |engine: &mut Engine| engine.search(&game, &Limits::new().nodes(3000)).lines().to_vec();
        let (mut bare, mut classical) = (Engine::without_networks(), Engine::new());
        classical.use_networks(false);
        let (by_terms, by_network) = (lines(&mut classical), lines(&mut Engine::new()));
        assert_ne!(by_terms, by_network);
        assert_eq!(lines(&mut bare), by_terms);
        bare.set_network(&Network::built_in(rules.mode()));
        assert_eq!(lines(&mut bare), by_network);
    }
}
