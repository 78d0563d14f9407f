//! The commands, run as a developer runs them.

use quadrille_game::Game;
use quadrille_pgn4::Record;
use quadrille_position::{Position, Rules, Start};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use std::process::Command;

/// Red takes a pawn, and is mated by Blue's and Yellow's rooks.
const AMBUSH: &str = "[Variant \"FFA\"][StartFen4 \"R-0,0,0,0-0,0,0,0-0,0,0,0-0,0,0,0-0-\
    x,x,x,3,yK,4,x,x,x/x,x,x,3,yP,4,x,x,x/x,x,x,8,x,x,x/14/4,bR,4,yR,3,gK/14/11,gP,2/bK,bP,1,rP,10/\
    12,rN,1/14/14/x,x,x,8,x,x,x/x,x,x,8,x,x,x/x,x,x,4,rK,3,x,x,x\"] 1. Nm6xl8 .. Re10-e1+ .. Rj10-j2#";

fn printed(args: &[&str]) -> String {
    let output = Command::new(env!("CARGO_BIN_EXE_lab")).args(args).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn random_game(seed: u64) -> String {
    let mut game = Game::new(Position::start(Start::Modern, Rules::FREE_FOR_ALL));
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    while let Some(mv) = game.pick_move(|count| rng.next_u32() as usize % count) {
        game.do_move(mv);
    }
    format!("{}\n", Record::from(&game))
}

#[test]
fn tuning_gives_the_same_weights_on_any_number_of_cores() {
    let folder = tempfile::tempdir().unwrap();
    let [one, three] = ["1", "3"].map(|threads| {
        let out = folder.path().join(threads);
        let mut tune = Command::new(env!("CARGO_BIN_EXE_lab"));
        tune.args(["tune", "--games", "3", "--nodes", "200", "--out"]).arg(&out);
        assert!(tune.env("RAYON_NUM_THREADS", threads).output().unwrap().status.success());
        std::fs::read_to_string(out).unwrap()
    });
    assert!(one == three && one.contains("// PIECE"));
}

#[test]
fn endings_are_played_out_and_games_are_held_against_the_forecast() {
    let report = printed(&["endings", "queen", "--games", "2", "--nodes", "5000"]);
    assert!(report.starts_with("Queen: won 2 of 2"), "{report}");

    let folder = tempfile::tempdir().unwrap();
    let games = format!("{}/games", folder.path().display());
    std::fs::write(&games, String::from_iter((0..4).map(random_game))).unwrap();
    let report = printed(&["calibrate", &games, &games, "--nodes", "300"]);
    assert!(report.contains("positions of 4 games") && report.contains("| 95% |"), "{report}");

    std::fs::write(&games, "1. h2-h3 .. b7-c7 .. g13-g12 .. m8-l8 2. Qg1xm7+").unwrap();
    let report = printed(&["agree", &games]);
    assert!(report.contains("Of 1 mistakes") && report.contains("100.0% keep their"), "{report}");

    std::fs::write(&games, AMBUSH).unwrap();
    assert!(printed(&["ambushes", &games, "--nodes", "2000"]).contains("in 0 of 1 positions"));
}

#[test]
fn the_policy_is_fitted_to_each_feature_that_the_built_in_one_has() {
    let folder = tempfile::tempdir().unwrap();
    let out = format!("{}/policy", folder.path().display());
    let report = printed(&["policy", "--games", "6", "--nodes", "150", "--out", &out]);
    let numbers = Vec::from_iter(report.split(' ').filter_map(|word| word.parse::<f32>().ok()));
    assert!(numbers[2] < numbers[1], "{report}");
    let built_in = include_bytes!("../../../crates/engine/networks/ffa.policy");
    assert_eq!(std::fs::read(out).unwrap().len(), built_in.len());
}

/// The command itself fails unless the engine reads each network as the trainer meant it.
#[test]
#[ignore = "needs PyTorch and NumPy"]
fn each_round_of_training_writes_a_network_and_a_second_run_adds_nothing() {
    for mode in ["teams", "ffa"] {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().to_str().unwrap();
        let train = ["train", mode, "--folder", path, "--games", "12,6", "--nodes", "100"];
        let network = printed(&train);
        let read = std::fs::File::open(network.lines().nth(1).unwrap())
            .map(quadrille_engine::Network::read);
        assert_eq!(read.unwrap().unwrap().mode().to_string(), mode);
        let log = folder.path().join("games-1.jsonl");
        let games = std::fs::read_to_string(&log).unwrap();
        assert_eq!(games.lines().count(), 12);
        // A game that a stop has cut short is played again.
        for length in [games.len(), games.len() - 1, games.len() / 2] {
            std::fs::write(&log, &games[..length]).unwrap();
            assert_eq!(printed(&[&train[..], &["--python", "none"]].concat()), network);
            assert!(std::fs::read_to_string(&log).unwrap() == games);
        }
    }
}
