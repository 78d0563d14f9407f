//! Who plays whom, and in which seats.
//!
//! A *round* is one table of players and one opening. Its games move the players round the board, so
//! that each has every seat. Each table is made of those who have played and met least, so a match is
//! as even as it can be wherever it stops, and a longer match begins with the same games.
//!
//! A stopped match is resumed by the numbers of its games, so a change here needs a new version of
//! the record.

use std::collections::HashMap;

/// The orders in which four players can sit. With two copies of each of two players, the last two
/// orders have only two games each, and so together keep the rounds in step with multiples of four.
const ORDERS: [[usize; 4]; 6] =
    [[0, 1, 2, 3], [0, 1, 3, 2], [0, 2, 3, 1], [0, 3, 2, 1], [0, 2, 1, 3], [0, 3, 1, 2]];

/// Who meets whom.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Everybody plays everybody.
    #[default]
    RoundRobin,
    /// The first player is in every game, on one side, and the others take turns against it.
    Gauntlet,
}

/// One game of the schedule.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Fixture {
    /// Games and rounds count from 1.
    pub(crate) number: usize,
    pub(crate) round: usize,
    pub(crate) games_in_round: usize,
    /// The player of each side.
    pub(crate) players: Vec<usize>,
}

/// The endless schedule of `players` players in a game of two or four `sides`.
pub(crate) fn fixtures(
    format: Format,
    players: usize,
    sides: usize,
) -> impl Iterator<Item = Fixture> {
    let mut tables = Tables {
        format,
        sides,
        rounds: vec![0; players],
        meetings: vec![vec![0; players]; players],
        orders: HashMap::new(),
    };
    let games = (1..).flat_map(move |round| {
        let table = tables.next();
        let rotated = |by| [&table[sides - by..], &table[..sides - by]].concat();
        let games =
            (1..=sides).find(|&by| rotated(by) == table).expect("a full turn changes nothing");
        Vec::from_iter((0..games).map(|by| (round, games, rotated(by))))
    });
    (1..).zip(games).map(|(number, (round, games_in_round, players))| Fixture {
        number,
        round,
        games_in_round,
        players,
    })
}

struct Tables {
    format: Format,
    sides: usize,
    /// How often each player has been given a side, and how often each two have met.
    rounds: Vec<usize>,
    meetings: Vec<Vec<usize>>,
    /// For each set of four players, the index of the order in which they will next sit.
    orders: HashMap<Vec<usize>, usize>,
}

impl Tables {
    fn next(&mut self) -> Vec<usize> {
        let mut table = self.first_two().to_vec();
        while table.len() < self.sides {
            let claim = |&player: &usize| {
                let copies = table.iter().filter(|&&seated| seated == player).count();
                let met: usize = table.iter().map(|&seated| self.meetings[player][seated]).sum();
                (copies, self.rounds[player], met)
            };
            let first = usize::from(self.format == Format::Gauntlet);
            table.push((first..self.rounds.len()).min_by_key(claim).unwrap_or(0));
        }
        for &player in &table {
            self.rounds[player] += 1;
            table.iter().for_each(|&other| self.meetings[player][other] += 1);
        }
        if self.sides == 2 {
            return table;
        }
        table.sort();
        let known = self.orders.len();
        let next = self.orders.entry(table.clone()).or_insert(known);
        let order = ORDERS[*next % ORDERS.len()];
        *next += 1;
        order.map(|index| table[index]).into()
    }

    fn first_two(&self) -> [usize; 2] {
        let count = self.rounds.len();
        let firsts = if self.format == Format::Gauntlet { 1 } else { count };
        let pairs = (0..firsts).flat_map(|first| (first + 1..count).map(move |it| [first, it]));
        let claim = |&[first, second]: &[usize; 2]| {
            let (met, played) =
                (self.meetings[first][second], self.rounds[first] + self.rounds[second]);
            // A round robin of pairs must hold each pair once before it holds any twice.
            if self.sides == 2 { (met, played) } else { (played, met) }
        };
        pairs.min_by_key(claim).unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::BTreeSet;

    fn games(format: Format, players: usize, sides: usize, count: usize) -> Vec<Vec<usize>> {
        fixtures(format, players, sides).take(count).map(|it| it.players).collect()
    }

    /// The difference between the most and the least of `counts`.
    fn spread(counts: impl IntoIterator<Item = usize>) -> usize {
        let counts = BTreeSet::from_iter(counts);
        counts.last().unwrap() - counts.first().unwrap()
    }

    #[test]
    fn a_round_robin_of_two_sides_has_each_pair_once_each_way() {
        for players in 2..=9 {
            let cycle = players * (players - 1);
            for games in games(Format::RoundRobin, players, 2, 3 * cycle).chunks(cycle) {
                assert_eq!(BTreeSet::from_iter(games).len(), cycle);
                assert!(games.iter().all(|game| game[0] != game[1]));
            }
        }
    }

    #[test]
    fn after_any_four_games_of_four_sides_all_have_had_each_seat_as_often() {
        for (format, first) in [(Format::RoundRobin, 0), (Format::Gauntlet, 1)] {
            for players in 2..=11 {
                let mut seats = vec![[0; 4]; players];
                for round in games(format, players, 4, 400).chunks(4) {
                    round
                        .iter()
                        .flat_map(|it| it.iter().enumerate())
                        .for_each(|(seat, &it)| seats[it][seat] += 1);
                    assert!(seats.iter().all(|&counts| spread(counts) == 0));
                    assert!(spread(seats[first..].iter().map(|it| it[0])) <= 1, "{players}");
                }
            }
        }
    }

    #[test]
    fn every_player_follows_every_other_about_as_often() {
        for players in 2..=9 {
            let mut follows = HashMap::new();
            for game in games(Format::RoundRobin, players, 4, 24_000) {
                *follows.entry((game[0], game[1])).or_insert(0) += usize::from(game[0] != game[1]);
            }
            follows.retain(|(first, second), _| first != second);
            let mean = follows.values().sum::<usize>() / (players * (players - 1));
            assert_eq!(follows.len(), players * (players - 1));
            assert!(spread(follows.into_values()) < mean / 5, "{players}");
        }
    }

    #[test]
    fn a_gauntlet_has_its_first_player_once_in_every_game() {
        assert_eq!(games(Format::Gauntlet, 3, 2, 5), [[0, 1], [1, 0], [0, 2], [2, 0], [0, 1]]);
        assert_eq!(games(Format::Gauntlet, 2, 4, 2), [[0, 1, 1, 1], [1, 0, 1, 1]]);
        for game in games(Format::Gauntlet, 6, 4, 100) {
            assert!(game.contains(&0) && BTreeSet::from_iter(game).len() == 4);
        }
    }

    #[test]
    fn a_lone_player_has_a_new_opening_in_every_game() {
        let rounds = fixtures(Format::RoundRobin, 1, 2).take(3).map(|it| (it.round, it.players));
        assert_eq!(Vec::from_iter(rounds), [1, 2, 3].map(|round| (round, vec![0, 0])));
    }
}
