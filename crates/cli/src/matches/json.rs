//! The lines of `--json`.

use super::table::ranked;
use quadrille::arena::{Contest, Played, Player, Standings};
use serde_json::{Map, Value, json};

pub(super) fn game<G: Contest>(played: &Played<G>, players: &[Player]) -> Value {
    let name = |side: usize| players[played.players()[side]].name();
    let faults = played.faults().map(|(side, seat, fault)| {
        json!({"name": name(side), "seat": seat, "kind": fault.kind().name(), "cause": fault.to_string()})
    });
    json!({
        "game": played.number(),
        "round": played.round(),
        "sides": Vec::from_iter((0..played.places().len()).map(name)),
        "places": played.places(),
        "plies": played.plies(),
        "faults": Vec::from_iter(faults),
    })
}

pub(super) fn summary(standings: &Standings, players: &[Player]) -> Value {
    let ratings = standings.ratings();
    let order = ranked(standings, &ratings);
    let tenths = |elo: f64| (10.0 * elo).round() / 10.0 + 0.0;
    let player = |(rank, &index): (usize, &usize)| {
        let (tally, rating) = (&standings.tallies()[index], ratings.of(index));
        let lead = order.get(rank + 1).map(|&next| ratings.lead(index, next));
        let kinds = tally.faults.iter().map(|(kind, &count)| (kind.name().into(), count.into()));
        json!({
            "name": players[index].name(),
            "games": tally.games,
            "rating": tenths(rating.elo),
            "error": tenths(rating.error),
            "lead": lead.map(|it| tenths(it.elo)),
            "lead_error": lead.map(|it| tenths(it.error)),
            "score": standings.score(index),
            "mean_place": tally.mean_place(),
            "wins": tally.wins,
            "draws": tally.draws,
            "losses": tally.losses,
            "faults": tally.faults.values().sum::<usize>(),
            "fault_kinds": Map::from_iter(kinds),
            "depth": tally.effort.mean_depth(),
            "nodes_per_second": tally.effort.nodes_per_second().map(f64::round),
            "peak_memory_kib": tally.effort.peak_memory(),
        })
    };
    json!({
        "version": 1,
        "games": standings.games(),
        "players": Vec::from_iter(order.iter().enumerate().map(player)),
        "sprt": standings.verdict().map(|it| json!({"ratio": it.ratio, "accepted": it.accepted})),
    })
}
