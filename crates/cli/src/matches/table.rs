//! The standings as a table.

use crate::terminal::{counted, printable};
use quadrille::arena::{Estimate, Player, Ratings, Standings};
use unicode_width::UnicodeWidthStr;

/// The players' indices, the best first.
pub(super) fn ranked(standings: &Standings, ratings: &Ratings) -> Vec<usize> {
    let mut rated =
        Vec::from_iter((0..standings.tallies().len()).map(|it| (ratings.of(it).elo, it)));
    rated.sort_by(|one, other| other.0.total_cmp(&one.0));
    rated.into_iter().map(|(_, index)| index).collect()
}

/// A row for each player. A column that would be empty is left out.
pub(super) fn table(standings: &Standings, players: &[Player]) -> String {
    let ratings = standings.ratings();
    let (order, is_ffa) = (ranked(standings, &ratings), standings.sides() > 2);
    let elo = |it: Estimate| format!("{:+} ± {:>3.0}", it.elo.round() as i64, it.error);
    let row = |(rank, &index): (usize, &usize)| {
        let tally = &standings.tallies()[index];
        let sides = (tally.wins + tally.draws + tally.losses).max(1) as f64;
        let percent = |share: f64| format!("{:.1}%", 100.0 * share);
        let faults = tally.faults.iter().map(|(kind, count)| format!("{count} {}", kind.name()));
        [
            ("Name", Some(printable(players[index].name()).to_string())),
            ("Rating", Some(elo(ratings.of(index)))),
            ("Lead", order.get(rank + 1).map(|&next| elo(ratings.lead(index, next)))),
            ("Games", Some(tally.games.to_string())),
            ("Score", standings.score(index).filter(|_| !is_ffa).map(percent)),
            (
                "W-D-L",
                (!is_ffa).then(|| format!("{}-{}-{}", tally.wins, tally.draws, tally.losses)),
            ),
            ("Wins", is_ffa.then(|| percent(tally.wins as f64 / sides))),
            ("Place", tally.mean_place().filter(|_| is_ffa).map(|it| format!("{it:.2}"))),
            ("Depth", tally.effort.mean_depth().map(|it| format!("{it:.1}"))),
            ("Nodes/s", tally.effort.nodes_per_second().map(|it| format!("{it:.0}"))),
            (
                "Faults",
                Some(Vec::from_iter(faults).join(", "))
                    .filter(|it| !it.is_empty())
                    .or(Some("0".into())),
            ),
        ]
    };
    let rows = Vec::from_iter(order.iter().enumerate().map(row));
    let mut lines = vec![String::new(); rows.len() + 1];
    for column in (0..rows[0].len()).filter(|&it| rows.iter().any(|row| row[it].1.is_some())) {
        let cells = rows.iter().map(|row| row[column].1.as_deref().unwrap_or_default());
        let cells = Vec::from_iter([rows[0][column].0].into_iter().chain(cells));
        let width = cells.iter().map(|cell| cell.width()).max().unwrap_or(0);
        for (line, cell) in lines.iter_mut().zip(cells) {
            let padding = " ".repeat(width - cell.width());
            line.extend(if column == 0 { [cell, &padding, ""] } else { ["  ", &padding, cell] });
        }
    }
    lines.extend(standings.verdict().map(|verdict| format!("SPRT: {verdict}")));
    lines.join("\n") + "\n"
}

/// What the columns mean.
pub(super) fn legend(standings: &Standings) -> String {
    let of_ffa = "\nWins is the share of first places alone, and Place is the mean place.";
    format!(
        "{}. Ratings are in Elo, with a mean of 0 and 95% intervals. Lead is over the next row.{}",
        counted(standings.games(), "game"),
        if standings.sides() > 2 { of_ffa } else { "" }
    )
}
