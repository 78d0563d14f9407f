//! `selfplay`, and `export --format shards`.

use super::run;
use std::fs;
use std::path::Path;

fn names(folder: &Path) -> Vec<String> {
    let name =
        |entry: std::io::Result<fs::DirEntry>| entry.unwrap().file_name().into_string().unwrap();
    let mut names: Vec<_> = fs::read_dir(folder).unwrap().map(name).collect();
    names.sort();
    names
}

#[test]
fn selfplay_adds_to_its_folder() {
    let folder = tempfile::tempdir().unwrap();
    let play = |more: &[&str]| {
        let out = folder.path().to_str().unwrap();
        let usual =
            ["selfplay", "--nodes=50", "--max-steps=12", "--games-per-shard=2", "--out", out];
        run(&[&usual, more].concat())
    };
    assert_eq!(play(&["--games=2"]).ok(), "");
    assert!(play(&["--games=3"]).err.starts_with("1 game played; 2 stood in"));
    let expected = ["games-00000000-00000001.npz", "games-00000002-00000002.npz", "run.json"];
    assert_eq!(names(folder.path()), expected);
    assert!(play(&["--games=4", "--mode=ffa"]).refused().contains("holds another run: its starts"));
    assert!(
        play(&["--games=4", "--player=random"]).refused().contains("--nodes is for the engine")
    );
    assert!(play(&["--games=4", "--reward=points"]).refused().contains("Teams has no points"));
}

#[test]
fn export_stores_the_sound_games_and_fails_for_a_broken_one() {
    let folder = tempfile::tempdir().unwrap();
    let (file, out) = (folder.path().join("games.pgn4"), folder.path().join("out"));
    let game = |moves| format!("[Variant \"Teams\"]\n\n1. {moves}\n\n");
    fs::write(&file, ["h2-h3 .. R", "h2-h9", "h2-h4"].map(game).concat()).unwrap();
    let (file, folder) = (file.to_str().unwrap(), out.to_str().unwrap());

    let refusal = run(&["export", file, "--format=shards", "--out", folder]).refused();
    assert!(refusal.contains("game 2"), "{refusal}");
    assert_eq!(names(&out), ["games-00000000-00000002.npz", "run.json"]);
    assert!(run(&["export", file, "--format=shards"]).refused().contains("needs --out"));
    assert!(run(&["export", file, "--out", folder]).refused().contains("--out is for"));
    assert!(
        run(&["export", "-", "--format=shards", "--out", folder]).refused().contains("no file")
    );
}
