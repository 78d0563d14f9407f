//! Attacks in free-for-all: lines that end in a mate which is not forced.

use super::{Case, Reason, ReasonKind};
use crate::line::{Mate, mates, texts};
use quadrille_position::Mode;

/// A later mate has too little to do with the move.
const MOST_ROUNDS: usize = 3;

/// The reason against a move whose line has a rival's mate that the better line lacks, or the other way
/// round with a mate by the player.
pub(super) fn fault(case: &Case<'_>) -> Option<Reason> {
    let position = case.game.position();
    if position.mode() == Mode::Teams {
        return None;
    }
    let (player, plies) = (position.turn(), MOST_ROUNDS * position.movers().len());
    let [played, better] = [&case.line, &case.better].map(|line| mates(case.game, line));
    let is_new = |mate: &&Mate, others: &[Mate]| {
        let is_alike =
            |it: &Mate| it.victim == mate.victim && (it.by == player) == (mate.by == player);
        mate.ply < plies && !others.iter().any(is_alike)
    };
    let allowed = played.iter().filter(|it| it.by != player && is_new(it, &better));
    let missed = better.iter().find(|it| it.by == player && is_new(it, &played));
    // The player's own mate comes first, and a rival's 20 points last.
    match (allowed.min_by_key(|it| it.victim != player), missed) {
        (Some(mate), _) if mate.victim == player => Some(allowing(case, mate)),
        (_, Some(mate)) => Some(missing(case, mate)),
        (mate, None) => Some(allowing(case, mate?)),
    }
}

fn allowing(case: &Case<'_>, &Mate { ply, by, victim }: &Mate) -> Reason {
    let text = format!("Allows an attack in which {by} may mate {victim}");
    case.reason(ReasonKind::AllowsAttack, text, &case.line[..=ply])
}

fn missing(case: &Case<'_>, &Mate { ply, victim, .. }: &Mate) -> Reason {
    let first = &texts(case.game, &case.better[..1])[0];
    let text = format!("Misses {first}, with an attack that may mate {victim}");
    case.reason(ReasonKind::MissesAttack, text, &case.better[..=ply])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::line::play;
    use crate::{Standing, TurnReview};
    use quadrille_game::Game;
    use quadrille_position::{Move, Piece, Rules, Setup};

    /// After a quiet round, Red's rook mates Blue.
    const ATTACK: [&str; 5] = ["h1h2", "f9g9", "d13d12", "m5l5", "e10a10"];

    /// The reason for the player who moves after the first `start` plies of the attack.
    fn reason(start: usize, line: &[&str], better: &[&str]) -> Option<(ReasonKind, String, usize)> {
        let pieces = "rKh1 rRb11 rRe10 bKa4 bPf9 yKg14 yPd13 gKn8 gPm5".split(' ');
        let setup = pieces.fold(Setup::empty(), |setup, word| {
            setup.with_piece(word[2..].parse().unwrap(), word[..2].parse::<Piece>().unwrap())
        });
        let moves =
            |line: &[&str]| Vec::<Move>::from_iter(line.iter().map(|it| it.parse().unwrap()));
        let game = Game::new(setup.build(Rules::FREE_FOR_ALL).unwrap());
        let game = &play(&game, &moves(&ATTACK[..start]));
        let player = game.position().turn();
        let review =
            &TurnReview::unjudged(1, player, String::new(), [Standing::in_teams(player, 0.5); 2]);
        let (line, better) = (moves(line), moves(better));
        let case = Case { game, review, actual: &[], line, better, is_mated: false };
        fault(&case).map(|it| (it.kind, it.text, it.line.len()))
    }

    #[test]
    fn a_mate_in_one_line_only_is_a_reason_for_each_who_had_a_say() {
        let text = "Misses Kh1-h2, with an attack that may mate Blue".into();
        assert_eq!(reason(0, &["h1g1"], &ATTACK), Some((ReasonKind::MissesAttack, text, 5)));
        for (start, better) in [(1, "a4a5"), (2, "g14g13")] {
            let text = "Allows an attack in which Red may mate Blue".into();
            let wanted = Some((ReasonKind::AllowsAttack, text, 5 - start));
            assert_eq!(reason(start, &ATTACK[start..], &[better]), wanted);
        }
    }

    #[test]
    fn a_mate_in_both_lines_or_one_that_the_player_gets_is_none() {
        let better = ["g14g13", "m5l5", "e10a10"];
        assert_eq!(reason(2, &ATTACK[2..], &better), None);
        assert_eq!(reason(0, &ATTACK, &["h1g1"]), None);
    }
}
