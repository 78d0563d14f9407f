//! The rules in a saved game of version 1, where Betza's `pD`, `pA`, `gD` and `gA` were hoppers that
//! rode. Those are now written with the atom doubled.

use crate::file::text;
use serde::Deserialize;
use std::collections::BTreeMap;
use toml::Spanned;

/// The values of a game file that are movements.
#[derive(Deserialize)]
struct Movements {
    pieces: BTreeMap<String, Spanned<String>>,
    #[serde(default)]
    regions: Vec<Region>,
}

#[derive(Deserialize)]
struct Region {
    moves: Option<Spanned<String>>,
}

/// A game file that means today what `rules` meant in version 1. The rest of its text is kept.
pub(super) fn upgrade(rules: &str) -> String {
    let mut rules = text::plain(rules);
    // The reader of game files has the better message for a broken one.
    let Ok(Movements { pieces, regions }) = text::parse(&rules) else { return rules };
    let in_regions = regions.into_iter().filter_map(|region| region.moves);
    let mut movements: Vec<_> = pieces.into_values().chain(in_regions).collect();
    movements.sort_by_key(|movement| movement.span().start);
    for movement in movements.iter().rev() {
        let old = movement.get_ref();
        let new = old.split('+').map(upgrade_part).collect::<Vec<_>>().join("+");
        if new != *old {
            rules.replace_range(movement.span(), &toml::Value::from(new).to_string());
        }
    }
    rules
}

fn upgrade_part(part: &str) -> String {
    let is_betza = |(name, _): &(&str, &str)| name.trim().eq_ignore_ascii_case("betza");
    let Some((name, mut rest)) = part.split_once('(').filter(is_betza) else { return part.into() };
    let mut new = format!("{name}(");
    while let Some(at) = rest.find(|it: char| it.is_ascii_uppercase()) {
        let (modifiers, atom) = (&rest[..at], &rest[at..=at]);
        new += &rest[..=at];
        rest = &rest[at + 1..];
        let rides = rest.trim_start().starts_with(|it: char| it.is_ascii_digit())
            || rest.trim_start().starts_with(atom);
        if modifiers.contains(['p', 'g']) && matches!(atom, "D" | "A") && !rides {
            new += atom;
        }
    }
    new + rest
}
