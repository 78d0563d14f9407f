//! Matches that are stopped, and run again.

use super::*;
use crate::cutoff::{cutoffs, run_cut_off};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use std::io::{BufRead, BufReader};

const ENGINES: &str = "--engine greedy --engine random --engine dice=random --json";

/// The games of a file in one order, and without the differences that an editor may make.
fn games_in(folder: &TempDir, name: &str) -> Vec<String> {
    let text = read(folder, name).replace(['\r', '\u{feff}'], "");
    let mut games = Vec::from_iter(text.split("[Event ").map(|game| game.trim().to_owned()));
    games.sort();
    games
}

/// A match that has been played without a stop, to the file `whole`.
struct Whole {
    folder: TempDir,
    args: String,
    summary: String,
}

impl Whole {
    fn new(args: &str) -> Self {
        let (folder, args) = (tempdir().unwrap(), format!("{ENGINES} {args}"));
        let out = play(&folder, &format!("{args} --pgn4 whole")).ok();
        Self { summary: out.lines().last().unwrap().into(), folder, args }
    }

    /// Finishes the match in the file `games`, and checks it. Returns how many games that took.
    #[track_caller]
    fn resume(&self) -> usize {
        let out = play(&self.folder, &format!("{} --pgn4 games", self.args)).ok();
        assert_eq!(out.lines().last(), Some(&*self.summary));
        assert_eq!(games_in(&self.folder, "games"), games_in(&self.folder, "whole"));
        out.lines().count() - 1
    }
}

#[test]
fn a_match_that_is_killed_again_and_again_ends_as_if_it_never_was() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for game in ["--mode teams", "--mode ffa", "--game gardner"] {
        let whole = Whole::new(&format!("{game} --games 90 --max-plies 200"));
        for _ in 0..12 {
            let args = format!("{} --pgn4 games --jobs 3", whole.args);
            let mut runner = arena(whole.folder.path(), &args).spawn().unwrap();
            let mut out = BufReader::new(runner.stdout.take().unwrap());
            (0..rng.next_u32() % 6).for_each(|_| _ = out.read_line(&mut String::new()).unwrap());
            runner.kill().unwrap();
            runner.wait().unwrap();
        }
        assert!(whole.resume() < 90);
        assert_eq!(whole.resume(), 0);
    }
}

#[test]
fn a_file_that_is_cut_at_any_byte_loses_only_its_last_game() {
    let mut rng = ChaCha8Rng::seed_from_u64(2);
    for game in ["--mode teams", "--game gardner"] {
        let whole = Whole::new(&format!("{game} --games 3 --max-plies 12"));
        let text = read(&whole.folder, "whole");
        let seam = text.rfind("[Event").unwrap();
        let anywhere = Vec::from_iter((0..20).map(|_| rng.next_u32() as usize % text.len()));
        for length in (seam - 14..seam + 4).chain([1, seam + 36, seam + 37]).chain(anywhere) {
            write(&whole.folder, "games", &text[..length]);
            let begun = text[..length].matches("[Event").count();
            assert!((3 - begun..=4 - begun).contains(&whole.resume()), "{length}");
            assert_eq!(read(&whole.folder, "games").matches("\n\n[Event").count(), 2, "{length}");
        }
    }
}

#[test]
fn a_full_disk_stops_the_match_and_loses_no_game() {
    let whole = Whole::new("--mode ffa --games 12 --max-plies 200");
    let path = whole.folder.path().join("games");
    let mut args = Vec::from_iter(["match"].into_iter().chain(whole.args.split(' ')));
    args.extend(["--pgn4", path.to_str().unwrap()]);
    for cutoff in cutoffs(3, 6, read(&whole.folder, "whole").len() - 1) {
        write(&whole.folder, "games", "");
        let stopped = run_cut_off(&args, "", cutoff);
        assert!(
            stopped.status == -1 || stopped.err.contains("games: File too large"),
            "{}",
            stopped.err
        );
        assert!(whole.resume() <= 12 - stopped.out.lines().count());
    }
}

#[test]
fn a_longer_match_adds_to_the_games_and_an_editor_does_no_harm() {
    let whole = Whole::new("--games 9");
    play(&whole.folder, &format!("{ENGINES} --games 5 --pgn4 short")).ok();
    let short = read(&whole.folder, "short");
    for saved in
        [short.clone(), short.trim_end().into(), format!("\u{feff}\n{short}").replace('\n', "\r\n")]
    {
        write(&whole.folder, "games", saved);
        assert_eq!(whole.resume(), 4);
        assert_eq!(records(&whole.folder, "games").len(), 9);
    }
}

#[test]
fn a_file_of_the_first_version_is_resumed() {
    let folder = tempdir().unwrap();
    for (name, game) in
        [("ffa-1.pgn4", "--mode ffa --nodes 7"), ("gardner-1.pgn", "--game gardner --tc 600+1")]
    {
        let stored = std::fs::read(format!("tests/cli/matches/{name}")).unwrap();
        write(&folder, name, &stored);
        let engines = "--engine greedy --engine random --engine gone=false --option gone:Hash=2";
        let (games, summary) =
            results(&folder, &format!("{engines} {game} --games 6 --max-plies 12 --pgn4 {name}"));
        assert!(games.is_empty() && read(&folder, name).as_bytes() == stored);
        let (gone, greedy) = (player(&summary, "gone"), player(&summary, "greedy"));
        assert!(
            gone["score"].as_f64() < Some(0.3)
                && gone["faults"].as_u64() >= Some(4)
                && greedy["faults"] == 0
        );
    }
}

#[test]
fn a_file_that_is_not_this_matchs_own_is_left_as_it_is() {
    let Whole { folder, args, .. } = Whole::new("--games 2 --jobs 1");
    let text = read(&folder, "whole");
    let refused = |contents: &[u8], more: &str| {
        write(&folder, "games", contents);
        let message = play(&folder, &format!("{args} --pgn4 games {more}")).refused();
        assert_eq!(std::fs::read(folder.path().join("games")).unwrap(), contents);
        message
    };
    for other in
        ["--seed 1", "--mode ffa", "--nodes 5", "--engine x=greedy", "--gauntlet", "--max-plies 9"]
    {
        assert!(
            refused(text.as_bytes(), other).contains("line 1: this game is of a match with other")
        );
    }
    let utf16 = Vec::from_iter(format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes));
    for (contents, cause) in [
        (b"My notes".to_vec(), "line 1: this is no game of a match"),
        (format!("{text}[Variant \"Teams\"]\n\n1. h2-h3").into(), "this is no game of a match"),
        (text.replace(" v1 ", " v2 ").into(), "a later version"),
        (text.repeat(2).into(), "game 1 is there twice"),
        (text.replacen("[Places \"", "[Places \"9", 1).into(), "line 1: the Places tag"),
        (text.replacen('}', "", 1).into(), "line 1: this game is cut short"),
        (utf16, "not in UTF-8"),
    ] {
        let message = refused(&contents, "");
        assert!(message.contains(cause), "{message}");
    }
    let held = std::fs::File::open(folder.path().join("games")).unwrap();
    held.lock().unwrap();
    assert!(refused(text.as_bytes(), "").contains("another match is writing"));
}

#[test]
fn the_games_of_a_bot_that_has_changed_do_not_count_for_the_new_one() {
    let folder = tempdir().unwrap();
    let args = "--engine a='sh bot.sh log.txt' --engine b=./program --games 2 --pgn4 games";
    let rewrite = |name: &str, status: u8| {
        let script = format!(
            "printf '#!/bin/sh\\necho on >>log.txt; exit {status}' >{name}; chmod +x {name}"
        );
        assert!(
            Command::new("sh")
                .args(["-c", &script])
                .current_dir(&folder)
                .status()
                .unwrap()
                .success()
        );
    };
    rewrite("bot.sh", 1);
    rewrite("program", 1);
    play(&folder, args).ok();
    for name in ["bot.sh", "program"] {
        rewrite(name, 2);
        assert!(play(&folder, args).refused().contains("a bot has changed since"));
        rewrite(name, 1);
        assert!(play(&folder, args).err.starts_with("Resuming: games has 2 games"));
    }
}
