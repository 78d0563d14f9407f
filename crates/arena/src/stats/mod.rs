//! What the results say of the players.

mod matrix;
mod ratings;
mod sprt;
mod standings;

pub use ratings::{Estimate, Finish, Ratings};
pub use sprt::{Sprt, Verdict};
pub use standings::{Standings, Tally};

/// Elo points in one unit of log-odds: 400 / ln 10.
const ELO_SCALE: f64 = 400.0 / std::f64::consts::LN_10;

/// The chance of finishing above a rival, for a lead of `log_odds`.
fn logistic(log_odds: f64) -> f64 {
    1.0 / (1.0 + (-log_odds).exp())
}
