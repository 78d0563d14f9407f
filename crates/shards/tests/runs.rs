//! Runs of self-play that stop and go on. The Python package's tests read the arrays with NumPy.

use quadrille_shards::learning::game::position::Position;
use quadrille_shards::learning::{EnvSettings, Reward, Threads};
use quadrille_shards::{Player, SelfPlay, ShardError, ShardSize, shard_paths};
use std::fs;
use std::num::NonZero;
use std::path::Path;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};

fn play() -> SelfPlay {
    let settings = EnvSettings::new([Position::default()], Reward::Place).unwrap();
    SelfPlay::new(settings.with_max_steps(NonZero::new(14)), Player::Engine(100))
}

/// Fills the folder with nine games, but stops once it has played `most`.
fn run(path: &Path, threads: usize, most: u32) -> Result<u32, ShardError> {
    let (mut folder, stop, played) =
        (play().open(path)?, AtomicBool::new(false), AtomicU32::new(0));
    let missing = folder.missing(9, ShardSize::new(2)?);
    let count = || _ = stop.fetch_or(played.fetch_add(1, Relaxed) + 1 == most, Relaxed);
    play().fill(&mut folder, missing, &Threads::new(threads).unwrap(), &stop, count)?;
    Ok(played.into_inner())
}

fn contents(path: &Path) -> Vec<Vec<u8>> {
    shard_paths(path).unwrap().iter().map(|shard| fs::read(shard).unwrap()).collect()
}

#[test]
fn a_stopped_run_ends_with_the_shards_of_an_unbroken_one() {
    let [whole, parts] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    assert_eq!(run(whole.path(), 3, 99).unwrap(), 9);
    assert!(matches!(run(parts.path(), 1, 5), Err(ShardError::Stopped)));
    assert_eq!(contents(parts.path()).len(), 2);
    assert_eq!(run(parts.path(), 1, 99).unwrap(), 5);
    assert!(contents(parts.path()) == contents(whole.path()));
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
    run(path, 1, 99).unwrap();
    let refusal = || play().open(path).unwrap_err().to_string();
    assert!(matches!(play().with_seed(1).open(path), Err(ShardError::OtherRun { .. })));

    let later = fs::read_to_string(&settings).unwrap().replace("\"version\": 1", "\"version\": 2");
    fs::write(&settings, later).unwrap();
    assert!(refusal().ends_with("its version is 2, not 1"), "{}", refusal());
    fs::write(&settings, "{").unwrap();
    assert!(refusal().contains("run.json is damaged"), "{}", refusal());
    fs::remove_file(&settings).unwrap();
    assert!(refusal().contains("no run.json"), "{}", refusal());
    fs::write(path.join("games-00000001-00000002.npz"), "").unwrap();
    assert!(refusal().ends_with("share games"), "{}", refusal());
}
