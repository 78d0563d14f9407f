//! The rules to try on a record whose tags leave some of them open.

use quadrille_game::rule_list::{ListedRules, RuleError, USUAL_PROMOTIONS, promotion_letters};
use quadrille_position::{Mode, PieceKind, Rules};

/// The rule sets that fit `listed`, the likeliest first, each with what it assumes beyond that one.
/// A record with no en passant replays with the rule on, so that needs no second try.
pub(crate) fn fitting_rules(
    listed: &ListedRules,
    mode: Mode,
) -> Result<Vec<(Rules, Vec<String>)>, RuleError> {
    let (likeliest, is_ffa) = (listed.rules(mode)?, mode == Mode::FreeForAll);
    let mut promotions = vec![(likeliest, None)];
    if is_ffa && listed.promotions().is_none() {
        let kinds = match likeliest.promotes_to(PieceKind::OnePointQueen) {
            true => &USUAL_PROMOTIONS[..],
            false => &[PieceKind::OnePointQueen],
        };
        let other = likeliest.with_promotion(likeliest.promotion_rank(), kinds)?;
        promotions.push((other, Some(promoting_to(other))));
    }
    let mut sets = Vec::new();
    for (rules, promoting) in promotions {
        sets.push((rules, Vec::from_iter(promoting.clone())));
        if is_ffa && listed.walking_kings().is_none() {
            let assumed = ["resigned kings do not walk".into()].into_iter().chain(promoting);
            sets.push((rules.with_walking_kings(false), assumed.collect()));
        }
    }
    Ok(sets)
}

/// The assumption that pawns promote as under `rules`.
pub(crate) fn promoting_to(rules: Rules) -> String {
    format!("pawns promote to {}", promotion_letters(rules))
}
