//! Who plays, and with how much time.

use crate::levels::Level;
use crate::messages::{Choices, Opponent, Result, Terms};
use quadrille_geometry::Color;

const MAX_MINUTES: f64 = 180.0;

/// A player's name. A lone person is "You". Where several people play, they have no names and go by
/// their colours.
pub(super) fn name(seats: &[Option<Opponent>], player: usize) -> Result<Option<String>> {
    let people = seats.iter().filter(|seat| seat.is_none()).count();
    Ok(match &seats[player] {
        Some(Opponent::Level(level)) => Some(format!("Engine: {}", Level::numbered(*level)?.name)),
        Some(Opponent::Bot(name)) => Some(name.clone()),
        None => (people == 1).then(|| "You".into()),
    })
}

pub(super) fn check_count(seats: &[Option<Opponent>], players: usize) -> Result<()> {
    match seats.len() == players {
        true => Ok(()),
        false => Err(format!("this game has {players} seats, not {}", seats.len()).into()),
    }
}

/// The terms of a four-player game, and the PGN4 tags that record them.
pub(super) fn terms_and_tags(choices: Choices) -> Result<(Terms, Vec<(String, String)>)> {
    let Choices { seats, minutes, seconds } = choices;
    check_count(&seats, Color::ALL.len())?;
    if !(0.0..=MAX_MINUTES).contains(&minutes) {
        return Err(format!("a player may have from 0 to {MAX_MINUTES} minutes").into());
    }
    let mut tags = Vec::new();
    for color in Color::ALL {
        let name = name(&seats, color.index())?.unwrap_or(color.name().into());
        tags.push((color.name().into(), name));
    }
    let is_timed = minutes > 0.0 || seconds > 0;
    if is_timed {
        tags.push(("TimeControl".into(), format!("{minutes}+{seconds}")));
    }
    Ok((Terms { seats, increment: is_timed.then_some(1000 * u32::from(seconds)) }, tags))
}
