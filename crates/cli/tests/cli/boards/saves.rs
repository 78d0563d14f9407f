//! No move is lost: not to a kill, a failed write, or another program on the same file.

use crate::cutoff::{cutoffs, run_cut_off};
use crate::{command, run, run_with};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::Child;

fn text(path: &Path) -> &str {
    path.to_str().unwrap()
}

fn saved_moves(path: &Path) -> String {
    let replayed = run(&["board", "replay", text(path)]).ok();
    replayed.lines().find_map(|line| line.strip_prefix("Moves: ")).unwrap().into()
}

fn begin(path: &Path, typed: &str) {
    let args = ["board", "play", "--game", "chess", "--black", "person", "--save", text(path)];
    run_with(&args, typed).ok();
}

fn resume(path: &Path) -> [&str; 6] {
    ["board", "play", "--black", "person", "--resume", text(path)]
}

fn wait_for_prompt(child: &mut Child) {
    BufReader::new(child.stdout.as_mut().unwrap()).read_until(b'>', &mut Vec::new()).unwrap();
}

#[test]
fn a_resumed_game_goes_on_in_its_file() {
    let folder = tempfile::tempdir().unwrap();
    let [file, copy] = ["game.toml", "copy.toml"].map(|name| folder.path().join(name));
    begin(&file, "e4\n");
    let noted = format!("# A note.\n{}", fs::read_to_string(&file).unwrap());
    fs::write(&file, &noted).unwrap();
    run(&resume(&file)).ok();
    assert_eq!(fs::read_to_string(&file).unwrap(), noted);

    run_with(&resume(&file), "e5\n").ok();
    let by_another_name = folder.path().join("./game.toml");
    run_with(&[&resume(&file)[..], &["--save", text(&by_another_name)]].concat(), "Nf3\n").ok();
    run_with(&[&resume(&file)[..], &["--save", text(&copy)]].concat(), "Nc6\n").ok();
    assert_eq!(saved_moves(&file), "e2e4 e7e5 g1f3");
    assert_eq!(saved_moves(&copy), "e2e4 e7e5 g1f3 b8c6");
}

#[test]
fn programs_on_one_file_each_keep_their_moves() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("game.toml");
    begin(&file, "e4\n");
    let lines = ["a7a6 a2a3", "b7b6 b2b3", "c7c6 c2c3", "d7d6 d2d3"];
    let mut children = lines.map(|_| command(&resume(&file)).spawn().unwrap());
    children.iter_mut().for_each(wait_for_prompt);
    for (child, line) in children.iter_mut().zip(lines) {
        writeln!(child.stdin.take().unwrap(), "{}", line.replace(' ', "\n")).unwrap();
    }
    let notes = children.map(|child| child.wait_with_output().unwrap().stderr);
    let notes = String::from_utf8(notes.concat()).unwrap();
    assert_eq!(notes.matches("another program has written").count(), 3, "{notes}");

    let names = ["game.toml", "game-2.toml", "game-3.toml", "game-4.toml"];
    let mut kept = names.map(|name| saved_moves(&folder.path().join(name)));
    kept.sort();
    assert_eq!(kept, lines.map(|line| format!("e2e4 {line}")));
    assert_eq!(folder.path().read_dir().unwrap().count(), 4);
}

#[test]
fn a_kill_keeps_every_move_that_was_shown() {
    let (folder, mut rng) = (tempfile::tempdir().unwrap(), ChaCha8Rng::seed_from_u64(41));
    for round in 0..8 {
        let file = folder.path().join(format!("{round}.toml"));
        let args = "board play --game chess --white engine --black engine --nodes 50 --save";
        let args: Vec<&str> = args.split(' ').chain([text(&file)]).collect();
        let mut child = command(&args).spawn().unwrap();
        let (mut out, mut shown) = (BufReader::new(child.stdout.take().unwrap()), String::new());
        for _ in 0..=rng.next_u32() % 12 {
            out.read_line(&mut shown).unwrap();
        }
        child.kill().unwrap();
        child.wait().unwrap();
        out.read_to_string(&mut shown).unwrap();
        let moves = shown.lines().filter_map(|it| it.split_once(" plays ")?.1.split_once(" ("));
        let moves = moves.map(|(mv, _)| mv).collect::<Vec<_>>().join(" ");
        assert!(!moves.is_empty() && saved_moves(&file).starts_with(&moves), "{shown}");
    }
}

#[test]
fn a_write_that_is_cut_off_leaves_the_game_as_it_was() {
    let folder = tempfile::tempdir().unwrap();
    let [file, rules] = ["game.toml", "rules.toml"].map(|name| folder.path().join(name));
    fs::write(&rules, "#\n".repeat(4000) + &run(&["board", "games", "chess"]).ok()).unwrap();
    let play = ["board", "play", "--game", text(&rules), "--black", "person", "--save"];
    run_with(&[&play[..], &[text(&file)]].concat(), "e4\n").ok();
    let before = fs::read(&file).unwrap();
    for (round, cutoff) in cutoffs(42, 8, 8000).enumerate() {
        let resumed = run_cut_off(&resume(&file), "e5\nNf3\n", cutoff);
        let is_told = resumed.status == 1 && resumed.err.contains("its moves are: e2e4 e7e5 g1f3");
        assert!(resumed.status == -1 || is_told, "{cutoff:?}: {}", resumed.err);
        assert_eq!(fs::read(&file).unwrap(), before, "{cutoff:?}");

        // A new file is whole or absent, so the command can be run again.
        let new = folder.path().join(round.to_string());
        let games = ["board", "match", "--game", text(&rules), "--max-plies", "2", "--save"];
        for (args, path) in [(&play[..], new.with_extension("toml")), (&games[..], new.clone())] {
            assert_ne!(run_cut_off(&[args, &[text(&path)]].concat(), "", cutoff).status, 0);
        }
        assert!(!new.with_extension("toml").exists() && !new.join("1.toml").exists());
    }
}

#[test]
fn after_a_failed_write_the_game_can_be_saved_elsewhere() {
    let folder = tempfile::tempdir().unwrap();
    let [gone, other] = ["gone", "other.toml"].map(|name| folder.path().join(name));
    fs::create_dir(&gone).unwrap();
    begin(&gone.join("game.toml"), "e4\n");
    let mut child = command(&resume(&gone.join("game.toml"))).spawn().unwrap();
    wait_for_prompt(&mut child);
    fs::remove_dir_all(&gone).unwrap();
    writeln!(child.stdin.take().unwrap(), "e5\nsave {}\nNf3", other.display()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.starts_with(b"error: cannot write"));
    assert_eq!(saved_moves(&other), "e2e4 e7e5 g1f3");
}
