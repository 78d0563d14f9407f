//! Runs of self-play that stop and go on. The Python package's tests read the arrays with NumPy.

use quadrille_learning::mcts::{Leaf, TreeSearch};
use quadrille_learning::{EnvSettings, Reward, Threads};
use quadrille_pgn4::Reader;
use quadrille_position::{Position, Rules, Start};
use quadrille_shards::{
    Archives, Conversion, Player, SelfPlay, ShardError, ShardSize, shard_paths,
};
use serde_json::{Value, json};
use std::error::Error;
use std::fs;
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};

fn settings() -> EnvSettings {
    EnvSettings::new([Position::default()], Reward::Place).unwrap().with_max_steps(NonZero::new(14))
}

fn play() -> SelfPlay {
    SelfPlay::new(settings(), Player::Engine(100))
}

/// Fills the folder with nine games, but stops once it has played `most`.
fn run(play: &SelfPlay, path: &Path, threads: usize, most: u32) -> Result<u32, ShardError> {
    let (mut folder, stop, played) = (play.open(path)?, AtomicBool::new(false), AtomicU32::new(0));
    let missing = folder.missing(9, ShardSize::new(2)?);
    let count = || _ = stop.fetch_or(played.fetch_add(1, Relaxed) + 1 == most, Relaxed);
    play.fill(&mut folder, missing, &Threads::new(threads).unwrap(), &stop, count)?;
    Ok(played.into_inner())
}

fn finish(play: &SelfPlay, path: &Path) -> u32 {
    run(play, path, 1, u32::MAX).unwrap()
}

fn refusal(play: &SelfPlay, path: &Path) -> String {
    play.open(path).unwrap_err().to_string()
}

fn run_file(folder: &Path) -> Value {
    serde_json::from_slice(&fs::read(folder.join("run.json")).unwrap()).unwrap()
}

fn edit_run_file(folder: &Path, edit: impl FnOnce(&mut Value)) {
    let mut run = run_file(folder);
    edit(&mut run);
    fs::write(folder.join("run.json"), run.to_string()).unwrap();
}

/// Makes `run.json` as version 0.1.0 wrote it.
fn drop_fingerprint(folder: &Path) {
    edit_run_file(folder, |run| _ = run.as_object_mut().unwrap().remove("fingerprint").unwrap());
}

fn released(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released/0.1.0").join(name)
}

fn copy_of(folder: &Path) -> tempfile::TempDir {
    let copy = tempfile::tempdir().unwrap();
    for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        fs::copy(entry.path(), copy.path().join(entry.file_name())).unwrap();
    }
    copy
}

fn contents(path: &Path) -> Vec<Vec<u8>> {
    shard_paths(path).unwrap().iter().map(|shard| fs::read(shard).unwrap()).collect()
}

#[test]
fn a_stopped_run_ends_with_the_shards_of_an_unbroken_one() {
    let [whole, parts] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    assert!(matches!(run(&play(), parts.path(), 1, 5), Err(ShardError::Stopped)));
    assert_eq!(contents(parts.path()).len(), 2);
    assert_eq!(finish(&play(), parts.path()), 5);
    let seed = run_file(parts.path())["seed"].as_u64().unwrap();
    assert_eq!(run(&play().with_seed(seed), whole.path(), 3, 99).unwrap(), 9);
    assert!(contents(parts.path()) == contents(whole.path()));
}

#[test]
fn each_new_run_draws_its_own_seed() {
    let folders = [(); 2].map(|()| tempfile::tempdir().unwrap());
    for folder in &folders {
        finish(&SelfPlay::new(settings(), Player::Random), folder.path());
    }
    assert!(contents(folders[0].path()) != contents(folders[1].path()));
}

#[test]
fn gaps_are_filled_with_another_size_of_shard() {
    let path = tempfile::tempdir().unwrap();
    let mut folder = play().open(path.path()).unwrap();
    for games in [2..3, 5..9] {
        folder.add(games, b"").unwrap();
    }
    let missing: Vec<_> = folder.missing(14, ShardSize::new(4).unwrap()).collect();
    assert_eq!(missing, [0..2, 3..4, 4..5, 9..12, 12..14]);
    assert_eq!(folder.count_finished(7), 3);
}

#[test]
fn a_folder_that_cannot_be_trusted_is_refused() {
    let scratch = tempfile::tempdir().unwrap();
    let (path, settings) = (scratch.path(), scratch.path().join("run.json"));
    finish(&play().with_seed(1), path);
    let assert_refused = |cause: &str| {
        let refusal = refusal(&play().with_seed(2), path);
        assert!(refusal.contains(cause), "{refusal}");
    };
    assert_refused("its seed is 1, not 2");
    fs::write(path.join("games-00000001-00000002.npz"), "").unwrap();
    assert!(refusal(&play(), path).ends_with("share games"));
    fs::remove_file(path.join("games-00000001-00000002.npz")).unwrap();

    edit_run_file(path, |run| run["version"] = json!(2));
    assert_refused("its version is 2, not 1");
    fs::write(&settings, "another program's").unwrap();
    assert_refused("run.json is damaged");
    fs::write(&settings, "{").unwrap();
    assert_refused("these settings do not give its shards");
    fs::remove_file(&settings).unwrap();
    assert_refused("these settings do not give its shards");
    assert_eq!(contents(path).len(), 5);
}

#[test]
fn a_refusal_names_the_setting() {
    let scratch = tempfile::tempdir().unwrap();
    let from = |starts: &[&Position]| {
        let settings = EnvSettings::new(starts.iter().copied().cloned(), Reward::Place).unwrap();
        SelfPlay::new(settings, Player::Engine(1))
    };
    let (teams, ffa) = (Position::default(), Position::start(Start::Modern, Rules::FREE_FOR_ALL));
    let no_rook =
        teams.to_string().replace("rN,rR,x,x,x", "rN,rB,x,x,x").replace("-1,1,1,1-1", "-0,1,1,1-1");
    let no_knight = no_rook.replace("rN,rB,x,x,x", "rB,rB,x,x,x");
    let [no_rook, no_knight] = [no_rook, no_knight].map(|it| it.parse::<Position>().unwrap());
    let two = from(&[&teams, &no_rook]);
    let cases = [
        (from(&[&teams]), from(&[&ffa]), "its mode is teams, not ffa"),
        (from(&[&teams]), two.clone(), "its number of starts is 1, not 2"),
        (two, from(&[&teams, &ffa]), "its mode in start 2 is teams, not ffa"),
        (from(&[&no_rook]), from(&[&no_knight]), "rK,rB,rN,rB,x,x,x, not ..."),
        (play(), SelfPlay::new(settings(), Player::Engine(7)), "its nodes is 100, not 7"),
        (play(), SelfPlay::new(settings(), Player::Random), "its player is engine, not random"),
        (play(), play().with_opening(2), "its opening is 8, not 2"),
    ];
    for (number, (first, second, cause)) in cases.into_iter().enumerate() {
        let path = scratch.path().join(number.to_string());
        first.open(&path).unwrap();
        assert!(refusal(&second, &path).contains(cause), "{}", refusal(&second, &path));
    }
}

#[test]
fn a_cut_run_file_is_made_again_wherever_it_ends() {
    let whole = tempfile::tempdir().unwrap();
    finish(&play().with_seed(5), whole.path());
    let text = fs::read(whole.path().join("run.json")).unwrap();
    for length in (0..text.len() - 1).step_by(211) {
        let (begun, empty) = (copy_of(whole.path()), tempfile::tempdir().unwrap());
        fs::remove_file(shard_paths(begun.path()).unwrap().pop().unwrap()).unwrap();
        // Every other one is padded with zeros, as a crash can leave it.
        let cut = [&text[..length], &vec![0; length % 2 * (text.len() - length)]].concat();
        for folder in [&begun, &empty] {
            fs::write(folder.path().join("run.json"), &cut).unwrap();
        }
        let play = if length == 0 { play().with_seed(5) } else { play() };
        play.open(empty.path()).unwrap();
        assert_eq!(finish(&play, begun.path()), 1, "{length}");
        for folder in [&begun, &empty] {
            assert_eq!(run_file(folder.path()), run_file(whole.path()), "{length}");
        }
        assert!(contents(begun.path()) == contents(whole.path()), "{length}");
    }
}

#[test]
fn a_cut_shard_is_played_again_and_drafts_are_removed() {
    let (scratch, play) = (tempfile::tempdir().unwrap(), SelfPlay::new(settings(), Player::Random));
    let path = scratch.path();
    finish(&play, path);
    let (whole, shard) = (contents(path), &shard_paths(path).unwrap()[1]);
    let (draft, other) =
        (path.join(".games-00000002-00000003.npz.a1B2c3"), path.join(".notes.backup"));
    for length in [0, 3, whole[1].len() / 2, whole[1].len() - 30, whole[1].len() - 1] {
        for file in [shard, &draft, &other] {
            fs::write(file, &whole[1][..length]).unwrap();
        }
        assert_eq!(finish(&play, path), 2, "{length}");
        assert!(contents(path) == whole && !draft.exists() && other.exists(), "{length}");
    }
}

#[test]
fn another_build_of_the_engine_is_refused() {
    let scratch = tempfile::tempdir().unwrap();
    let path = scratch.path();
    finish(&play().with_seed(1), path);
    edit_run_file(path, |run| {
        let score = &mut run["fingerprint"]["scores"]["numbers"][9];
        *score = json!(score.as_f64().unwrap() + 1.0);
    });
    assert!(matches!(play().open(path), Err(ShardError::OtherPlayer(_))));

    // With no fingerprint, the first game tells. Other nodes stand in for another build here.
    drop_fingerprint(path);
    let other = copy_of(path);
    edit_run_file(other.path(), |run| run["player"]["engine"]["nodes"] = json!(900));
    let refused = SelfPlay::new(settings(), Player::Engine(900)).open(other.path());
    assert!(matches!(refused, Err(ShardError::OtherPlayer(_))));
    assert_eq!(finish(&play(), path), 0);
    assert!(run_file(path)["fingerprint"].is_object());
}

#[test]
fn another_network_is_refused() {
    let network = |slope: f32| {
        move |leaves: &mut [Leaf]| -> Result<(), Box<dyn Error>> {
            for leaf in leaves {
                leaf.set_priors(|_, action| 1.0 + slope * (action % 7) as f32);
            }
            Ok(())
        }
    };
    let (scratch, play) = (
        tempfile::tempdir().unwrap(),
        SelfPlay::new(settings(), TreeSearch::new(8).unwrap()).with_seed(1),
    );
    let path = scratch.path();
    // A run with no shard has nothing to mix.
    play.open(path, network(9.0)).unwrap();
    let mut folder = play.open(path, network(1.0)).unwrap();
    play.fill(&mut folder, Some(0..2), network(1.0)).unwrap();
    let midway = play.fill(&mut folder, Some(2..4), network(1.1)).unwrap_err();
    drop(folder);
    for refusal in [midway, play.open(path, network(1.1)).unwrap_err()] {
        assert!(matches!(refusal.downcast_ref(), Some(ShardError::OtherPlayer(_))), "{refusal}");
    }
    assert_eq!(play.open(path, network(1.000_01)).unwrap().count_finished(9), 2);

    drop_fingerprint(path);
    assert!(play.open(path, network(-0.16)).is_err());
    assert_eq!(play.open(path, network(1.0)).unwrap().count_finished(9), 2);
}

#[test]
fn self_play_of_version_0_1_0_goes_on() {
    let start = Position::start(Start::Modern, Rules::FREE_FOR_ALL);
    let settings =
        EnvSettings::new([start], Reward::Place).unwrap().with_max_steps(NonZero::new(6));
    let folder = copy_of(&released("random"));
    assert_eq!(finish(&SelfPlay::new(settings, Player::Random), folder.path()), 7);
    assert!(contents(folder.path())[..1] == contents(&released("random")));
    assert_eq!(run_file(folder.path()), run_file(&released("random")));
}

/// Converts the archive of version 0.1.0, but with `text` as what the reader makes of it.
fn convert(text: &str, path: &Path) -> Result<(), ShardError> {
    let mut archives = Archives::default();
    archives.add(fs::File::open(released("games.pgn4")).unwrap()).unwrap();
    let mut conversion = Conversion::open(path, &archives, Reward::Place, ShardSize::new(1)?)?;
    Reader::new(text.as_bytes()).try_for_each(|read| conversion.add(read.as_ref().ok()))?;
    conversion.flush()
}

#[test]
fn a_conversion_goes_on_only_if_its_games_read_as_before() {
    let text = fs::read_to_string(released("games.pgn4")).unwrap();
    let folder = copy_of(&released("converted"));
    let path = folder.path();
    // Another move, a move less, and another result.
    for (old, new) in [("h2-h4", "g2-g4"), (".. b7-c7 .. R", ".. R"), ("h2-h4 .. R", "h2-h4")] {
        assert!(matches!(convert(&text.replace(old, new), path), Err(ShardError::OtherGames(_))));
    }
    fs::remove_file(shard_paths(path).unwrap().pop().unwrap()).unwrap();
    fs::write(path.join("run.json"), "{\n  \"arch").unwrap();
    assert!(matches!(convert("1. g2-g3", path), Err(ShardError::NoSettings(_))));
    convert(&text, path).unwrap();
    assert_eq!((contents(path).len(), run_file(path)), (2, run_file(&released("converted"))));
}

#[test]
fn a_conversion_writes_the_same_shards_on_any_number_of_threads() {
    let text = "[Variant \"FFA\"]\n1. h2-h3 .. b7-c7\n[Variant \"Teams\"]\n1. g2-g4\n".repeat(5);
    let shards = |threads, is_flushed| {
        let folder = tempfile::tempdir().unwrap();
        let (archives, size) = (Archives::default(), ShardSize::new(2).unwrap());
        let conversion = Conversion::open(folder.path(), &archives, Reward::Place, size).unwrap();
        let mut conversion = conversion.with_threads(Threads::new(threads).unwrap());
        for record in Reader::new(text.as_bytes()).take(9) {
            conversion.add(Some(&record.unwrap())).unwrap();
        }
        if is_flushed {
            conversion.flush().unwrap();
        }
        drop(conversion);
        contents(folder.path())
    };
    let whole = shards(1, true);
    assert_eq!(whole.len(), 5);
    assert!(shards(3, true) == whole && shards(3, false) == whole[..4]);
}
