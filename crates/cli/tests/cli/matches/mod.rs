//! `quadrille match`, with bots that are a few lines of shell.

mod faults;
mod resuming;

use crate::*;
use quadrille::pgn4::{Reader, Record};
use serde_json::json;
use std::path::Path;
use tempfile::{TempDir, tempdir};

const SHUFFLE: &str = "e1-f3 a5-c6 j14-i12 n10-l9 f3-e1 c6-a5 i12-j14 l9-n10";
/// With these limits, a slow machine cannot make a bot late.
const UNHURRIED: &str = "--nodes 1 --margin 600000";

/// Runs `quadrille match` in `folder`, with `args` split as a shell would.
fn arena(folder: &Path, args: &str) -> Command {
    let mut shell = piped(Command::new("sh"), &["-c", &format!("exec \"$0\" match {args}")]);
    shell.arg(env!("CARGO_BIN_EXE_quadrille")).current_dir(folder);
    shell
}

fn play(folder: &TempDir, args: &str) -> Outcome {
    talk(arena(folder.path(), args), "")
}

/// The lines of `--json`: the games in the order of their numbers, and the summary.
fn results(folder: &TempDir, args: &str) -> (Vec<Value>, Value) {
    let mut games = objects(&play(folder, &format!("--json {args}")).ok());
    let summary = games.pop().unwrap();
    games.sort_by_key(|game| game["game"].as_u64());
    (games, summary)
}

fn player<'a>(summary: &'a Value, name: &str) -> &'a Value {
    summary["players"].as_array().unwrap().iter().find(|it| it["name"] == name).unwrap()
}

fn write(folder: &TempDir, name: &str, text: impl AsRef<[u8]>) {
    std::fs::write(folder.path().join(name), text).unwrap();
}

fn read(folder: &TempDir, name: &str) -> String {
    std::fs::read_to_string(folder.path().join(name)).unwrap()
}

fn records(folder: &TempDir, name: &str) -> Vec<Record> {
    let mut all = Vec::from_iter(Reader::new(read(folder, name).as_bytes()).map(Result::unwrap));
    assert!(all.iter().all(|it| it.warnings().is_empty() && it.game().outcome().is_some()));
    all.sort_by_key(|record| record.tag("Game").unwrap().parse::<u32>().unwrap());
    all
}

/// Writes a bot that answers `go` by running `answer`, with the number of moves so far in `$plies`. It
/// logs its commands in `NAME.log`. Returns its `--engine` option.
fn bot(folder: &TempDir, name: &str, answer: &str) -> String {
    let script = format!(
        r#"while read -r command words; do echo "$command $words" >>{name}.log; case $command in
            uci) echo option name Style type string; echo uciok;;
            isready) echo readyok;;
            position) position=$words; set -- $words; plies=$(($# > 2 ? $# - 3 : 0));;
            go) {answer};;
        esac; done"#
    );
    write(folder, name, script);
    format!("--engine {name}='sh {name}'")
}

/// A bot that plays its part of `moves`.
fn reciting(folder: &TempDir, name: &str, moves: &str) -> String {
    let answer = "shift $plies; echo info depth 2 nodes 90 time 30; echo bestmove $1";
    bot(folder, name, &format!("set -- {moves}; {answer}"))
}

/// An `--openings` option for `rounds` rounds that all start from `fen`.
fn always(folder: &TempDir, fen: &str, rounds: usize) -> String {
    write(
        folder,
        "openings",
        format!("\u{feff}# Alike\r\n\r\n{}", format!("{fen}\r\n").repeat(rounds)),
    );
    "--openings openings".into()
}

#[test]
fn the_built_in_players_are_ranked_in_every_kind_of_game() {
    for game in ["--mode teams", "--mode ffa", "--game gardner"] {
        let folder = tempdir().unwrap();
        let engines = "--engine random --engine best=quadrille --engine greedy";
        let (games, summary) =
            results(&folder, &format!("{engines} {game} --games 24 --nodes 300"));
        let players = summary["players"].as_array().unwrap();
        assert_eq!(
            Vec::from_iter(players.iter().map(|it| &it["name"])),
            ["best", "greedy", "random"]
        );
        assert_eq!((games.len(), &summary["games"]), (24, &json!(24)));
        for player in players {
            assert_eq!(player["games"], if game.contains("ffa") { 24 } else { 16 });
            assert!(player["error"].as_f64() > Some(0.0) && player["faults"] == 0, "{player}");
        }
        let sum: f64 = players.iter().map(|it| it["rating"].as_f64().unwrap()).sum();
        assert!(sum.abs() < 0.2);
    }
}

#[test]
fn a_seed_gives_the_same_games_on_any_number_of_cores_and_each_round_a_new_opening() {
    let folder = tempdir().unwrap();
    let games = |name: &str, args: &str| {
        let engines = "--engine quadrille --engine greedy --mode ffa --gauntlet --nodes 50";
        play(&folder, &format!("{engines} --games 12 --max-plies 60 --pgn4 {name} {args}")).ok();
        records(&folder, name)
    };
    let [one, three, other] =
        [("a", "--jobs 1"), ("b", "--jobs 3"), ("c", "--seed 1")].map(|it| games(it.0, it.1));
    let texts = |games: &[Record]| Vec::from_iter(games.iter().map(Record::to_string));
    assert_eq!(texts(&one), texts(&three));
    let mut openings = Vec::from_iter(
        one.iter().chain(&other).map(|it| it.game_after(4).unwrap().position().hash()),
    );
    openings.dedup();
    assert_eq!(openings.len(), 6);
    for (record, seat) in one.iter().zip(["Red", "Blue", "Yellow", "Green"].repeat(3)) {
        assert_eq!(record.tag(seat), Some("quadrille"));
    }
}

#[test]
fn the_table_has_each_players_results() {
    let folder = tempdir().unwrap();
    let engines = [
        reciting(&folder, "a", &[SHUFFLE; 2].join(" ")),
        reciting(&folder, "棋手", &[SHUFFLE; 2].join(" ")),
        bot(&folder, "quitter", "exit"),
    ];
    let args =
        format!("{} {} {UNHURRIED} --games 12", engines.join(" "), always(&folder, "4PC", 6));
    let ffa =
        "--engine greedy --engine random --mode ffa --games 8 --sprt 0,10 --openings openings";
    insta::assert_snapshot!(play(&folder, &args).ok() + "\n" + &play(&folder, ffa).ok());
}

#[test]
fn the_referee_calls_repetitions_the_limit_on_plies_and_resignations() {
    let folder = tempdir().unwrap();
    let [a, b] = ["a", "b"].map(|name| reciting(&folder, name, &[SHUFFLE; 2].join(" ")));
    let resigner = bot(&folder, "c", "echo bestmove resign");
    for (file, rival, limit, result, plies, ending) in [
        ("1", &b, 1000, "1/2-1/2", 16, "repetition"),
        ("2", &b, 5, "1/2-1/2", 6, "limit on plies"),
        ("3", &resigner, 1000, "1-0", 2, "resignation"),
    ] {
        let openings = always(&folder, "4PC", 1);
        let args = format!(
            "{a} {rival} {openings} {UNHURRIED} --games 1 --max-plies {limit} --pgn4 {file}"
        );
        let (games, _) = results(&folder, &args);
        assert_eq!((&games[0]["plies"], &games[0]["faults"]), (&json!(plies), &json!([])));
        assert_eq!(records(&folder, file)[0].tag("Result"), Some(result));
        assert!(read(&folder, file).contains(ending), "{}", read(&folder, file));
    }
}

#[test]
fn each_bot_is_told_the_game_its_own_options_and_its_own_limits() {
    let folder = tempdir().unwrap();
    let [a, b] = ["a", "b"].map(|name| bot(&folder, name, "echo bestmove resign"));
    let options = "--option 'b:Style=very bold' --option style=calm --option a:Threads=2";
    let limits = "--tc 600+0.007 --limit b:depth=3,nodes=9 --margin 600000";
    let openings = always(&folder, "4PC", 1);
    let game = "--mode ffa --rules Prom=9 --gauntlet --games 1";
    play(&folder, &format!("{a} {b} {options} {limits} {openings} {game}")).ok();
    let told = |name| {
        let log = read(&folder, name);
        let mut lines =
            Vec::from_iter(log.lines().map(|it| it.trim().split("-1,").next().unwrap()));
        lines.retain(|&line| line != "quit" && !line.starts_with("position fen Y"));
        lines.join("\n")
    };
    insta::assert_snapshot!(told("a.log"));
    let b = told("b.log");
    assert!(b.contains("Style value very bold") && b.contains("go depth 3 nodes 9"), "{b}");
    assert!(!b.contains("calm") && !b.contains("Threads") && !b.contains("time"), "{b}");
}

#[test]
fn a_bot_is_never_asked_for_a_walking_king_nor_sent_a_resignation() {
    let folder = tempdir().unwrap();
    let program = env!("CARGO_BIN_EXE_quadrille");
    let first_move = format!(
        r#"set -- $position; fen=$2; shift $(($# > 2 ? 3 : 2))
           echo bestmove $("{program}" moves --mode ffa --fen "$fen" --moves "$*" | head -n 1)"#
    );
    let bots =
        [bot(&folder, "leaver", "echo bestmove resign"), bot(&folder, "stayer", &first_move)];
    let args =
        format!("{} --mode ffa --gauntlet --games 1 --max-plies 30 {UNHURRIED}", bots.join(" "));
    let (games, _) = results(&folder, &args);
    assert_eq!((&games[0]["faults"], &games[0]["places"][0]), (&json!([]), &json!(4)));
    assert_eq!(read(&folder, "leaver.log").matches("\ngo ").count(), 1);
    let log = read(&folder, "stayer.log");
    let positions = Vec::from_iter(log.lines().filter(|line| line.starts_with("position")));
    assert!(positions.len() > 12 && positions.iter().all(|it| it.contains("'resigned':(true,")));
    assert!(!log.split_whitespace().any(|word| word == "R"));
}

#[test]
fn the_program_itself_plays_any_game_as_an_outside_engine() {
    let folder = tempdir().unwrap();
    write(&folder, "mine.toml", run(&["board", "games", "gardner"]).ok() + "# Mine\n");
    let engines =
        format!("--engine out='\"{}\" uci' --engine in=quadrille", env!("CARGO_BIN_EXE_quadrille"));
    let games = [
        "--rules ''",
        "--mode ffa --rules 'Prom=7 PromoteTo=R'",
        "--game chess960",
        "--game raumschach",
        "--game mine.toml",
    ];
    for game in games {
        let args = format!("{engines} {game} --games 2 --nodes 100 --margin 600000 --max-plies 80");
        let (games, summary) = results(&folder, &args);
        assert!(games.iter().all(|it| it["faults"] == json!([])), "{game}: {games:?}");
        // The two are the same engine, so they play the same game from either side.
        assert_eq!(
            player(&summary, "out")["depth"].is_number(),
            games[0]["plies"].as_u64() > Some(9)
        );
        assert!(
            games[0]["plies"] == games[1]["plies"] && games[0]["places"] == games[1]["places"],
            "{game}"
        );
    }
}

#[test]
fn two_player_games_are_kept_as_pgn() {
    let folder = tempdir().unwrap();
    let openings = always(&folder, "k7/8/1K6/8/8/8/8/7R b - - 0 40", 1);
    let answer = "case $position in *moves*) echo bestmove h1h8;; *) echo bestmove";
    let engines = [("a", "a8a7"), ("b", "Kb8")]
        .map(|(name, mv)| bot(&folder, name, &format!("{answer} {mv};; esac")));
    let args = format!(
        "{} --game chess {openings} {UNHURRIED} --games 2 --jobs 1 --pgn games",
        engines.join(" ")
    );
    play(&folder, &args).ok();
    insta::assert_snapshot!(read(&folder, "games"));
}

#[test]
fn the_sequential_test_ends_a_one_sided_match_and_stays_decided() {
    let folder = tempdir().unwrap();
    let args = "--engine greedy --engine random --sprt 0,50 --pgn4 games";
    let (games, summary) = results(&folder, args);
    assert!(games.len() < 100 && summary["sprt"]["accepted"] == 50.0, "{summary}");
    assert_eq!(results(&folder, args), (Vec::new(), summary));
    let (_, summary) = results(&folder, "--engine random --engine greedy --sprt -10,50");
    assert_eq!(summary["sprt"]["accepted"], -10.0);
}

#[test]
fn a_lower_skill_level_loses() {
    let engines = "--engine low=quadrille --engine high=quadrille --nodes 1000 --games 10";
    let options = "--option 'low:Skill Level=2' --option 'high:Skill Level=12'";
    let (_, summary) = results(&tempdir().unwrap(), &format!("{engines} {options}"));
    assert!(player(&summary, "high")["wins"].as_u64() >= Some(9), "{summary}");
}

/// `cargo test` builds the example, unless it is told to build only this test.
#[test]
fn the_example_bot_beats_random_players_and_is_short() {
    let program = Path::new(env!("CARGO_BIN_EXE_quadrille")).with_file_name("examples/bot");
    for mode in ["teams", "ffa"] {
        let engines = format!("--engine bot='\"{}\"' --engine random", program.display());
        let args = format!("{engines} --mode {mode} --gauntlet --games 12 {UNHURRIED}");
        let (_, summary) = results(&tempdir().unwrap(), &args);
        let bot = player(&summary, "bot");
        assert!(bot["faults"] == 0 && bot["rating"].as_f64() > Some(0.0), "{summary}");
    }
    let source = include_str!("../../../examples/bot.rs");
    assert!(source.lines().filter(|line| !line.is_empty()).count() <= 30);
}

#[test]
fn a_match_that_cannot_be_played_says_why() {
    let folder = tempdir().unwrap();
    let quiet = bot(&folder, "quiet", ":");
    write(
        &folder,
        "picky",
        "while read -r command _; do case $command in isready) echo readyok;;
        uci) echo option name UCI_Variant type combo default chess var chess; echo uciok;;
        setoption) echo info string invalid option: no;; esac; done",
    );
    write(&folder, "mixed", "4PC ;teams\n4PC ;ffa\n");
    write(&folder, "unsure", "4PC ;ffa NoSuchRule\n");
    write(&folder, "over", "1. h2-h3 .. R\n");
    write(&folder, "fens", "k7/8/1K6/8/8/8/8/7R w\n\n9/8 w\n");
    write(&folder, "empty", "");
    let refusals = [
        "",
        "--engine random",
        "--engine greedy --engine x=./no-such-program",
        "--engine x='a \"b'",
        "--engine a:b=greedy",
        "--engine greedy --option Hash=1",
        "--engine greedy --option greedy:Hash=1",
        "--engine quadrille --option nobody:Hash=1",
        "--engine quadrille --option Hash=0",
        &format!("{quiet} --option Stlye=1"),
        "--engine p='sh picky' --game gardner",
        "--engine p='sh picky' --game chess",
        "--engine greedy --limit greedy:nodes=0",
        "--engine greedy --tc 40/60",
        "--engine greedy --sprt 5,5",
        "--engine greedy --engine quadrille --sprt 0,5",
        "--engine greedy --games 10000001",
        "--engine greedy --jobs 5000",
        "--engine greedy --openings mixed --games 2",
        "--engine greedy --openings mixed --mode teams",
        "--engine greedy --openings unsure",
        "--engine greedy --openings over",
        "--engine greedy --openings empty",
        "--engine greedy --openings fens --game chess",
        "--engine greedy --pgn4 no/folder",
    ]
    .map(|args| {
        let Outcome { status, out, err } = play(&folder, &format!("--engine random {args}"));
        assert!(status > 0 && out.is_empty(), "{args}: {out}");
        format!("{args}\n  {}", err.lines().find(|line| line.starts_with("error")).unwrap())
    });
    insta::assert_snapshot!(refusals.join("\n"));
}
