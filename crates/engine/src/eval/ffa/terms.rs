//! What a network is told about each player in free-for-all, besides where the pieces stand.
//!
//! A *side* is a rival: 0 for the next to move after the player, up to 2. A threat is *urgent* if
//! the attacker moves before the victim does.

use crate::eval::attacks::Attacks;
use crate::eval::bundles::FFA_SAFE_CHECKS;
use crate::eval::context::Context;
use crate::eval::terms::{self as teams, Group, PAWN, Tally, class, terms};
use quadrille_attacks::Backend;
use quadrille_geometry::{ByColor, Color};
use quadrille_movegen::MoveGen;
use quadrille_position::{PieceKind, Position};

terms! {
    @from teams::TERM_COUNT;
    /// The player's status, by seat: live, with a walking king, with a king that stands still, or out.
    STATUS[4, 4];
    /// How many players are live, and how many kings are left over.
    PLAYERS_LEFT[5, 4];
    /// How much of the fifty-move limit has passed, in tenths.
    CLOCK[10];
    /// How many pieces of each kind the player has, up to four, and up to eight pawns.
    ARMY[6, 9];
    /// The lead over the best live rival, in tens of points, in a duel or not.
    LEAD[2, 12];
    /// An attacked piece, by urgency, side and kind: undefended, attacked by a cheaper one, or neither.
    ATTACKED[2, 3, 6, 3];
    /// A rival's piece that the player attacks, by urgency and kind, with the three cases of `ATTACKED`.
    ATTACKING[2, 6, 3];
    /// How many rivals stand to win a piece or give check, by seat.
    THREATENED_BY[4, 4];
    /// A king in check, by urgency and side.
    CHECKED[2, 3];
    /// A rival who attacks a square next to the king, by side and class.
    RING_ATTACKER[3, 5];
    /// How many rivals attack a square next to the king.
    RING_RIVALS[4];
    /// Each square within two steps of the king that a rival attacks, by side.
    ZONE_PRESSURE[3];
    /// A knight, bishop, rook or queen that can check safely, by urgency and side.
    SAFE_CHECK[2, 3, 4];
    /// A queen that can land next to the king with support, by urgency and side.
    CONTACT_CHECK[2, 3];
    /// By side: no queen, or her distance from the king, up to nine.
    QUEEN_DISTANCE[3, 10];
    /// For a player who has a safe check: whether its victim is live, urgency, and the king's safe steps.
    CAN_CHECK[2, 2, 5];
    /// The distance to a king whose player has left: from the player's own king, and from the queen.
    APPROACH[2, 10];
    /// A rival who has a mate in one, by the seat of the king that it threatens and by side.
    MATE_THREATENED[4, 3];
    /// For a player who has a mate in one: urgency, and whether its victim is live.
    THREATENS_MATE[2, 2];
}

/// The number of terms that version 1 of the network file knows.
pub(in crate::eval) const VERSION_1_TERMS: usize = MATE_THREATENED.first;

/// Of the kings that a player checks or can check safely, the one with the fewest safe steps.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Prey {
    flights: u8,
    seat: u8,
    side: u8,
}

/// Adds each player's terms to that player's tally.
#[inline(always)]
pub(in crate::eval) fn count<B: Backend>(
    backend: B,
    position: &Position,
    attacks: &Attacks,
    tallies: &mut ByColor<impl Tally>,
) {
    let (live, kings) = (position.live(), !position.out());
    let mut prey = ByColor::<Option<Prey>>::default();
    for seat in 0..4 {
        let player = position.turn().after(seat);
        let status =
            [live, position.movers(), kings].iter().filter(|it| !it.contains(player)).count();
        tallies[player].add(STATUS.at([seat, status]), 1);
        if !kings.contains(player) {
            continue;
        }
        let context = Context::alone(backend, position, attacks, seat);
        let mut threats = context.count_king_danger(tallies, &mut prey);
        if live.contains(player) {
            context.count_army(&mut tallies[player]);
            for (side, threat) in threats.iter_mut().enumerate() {
                *threat |= context.count_attacked_pieces(side, tallies);
            }
            let threats = threats.iter().filter(|&&threat| threat).count();
            tallies[player].add(THREATENED_BY.at([seat, threats]), 1);
        }
    }
    for hunter in live {
        if let Some(Prey { seat, side, .. }) = prey[hunter]
            && position.can_mate(hunter)
        {
            let (victim, side) = (position.turn().after(seat.into()), usize::from(side));
            let urgency = usize::from(usize::from(seat) + side >= 3);
            tallies[victim].add(MATE_THREATENED.at([seat.into(), side]), 1);
            tallies[hunter].add(THREATENS_MATE.at([urgency, live.contains(victim).into()]), 1);
        }
    }
}

impl<B: Backend> Context<'_, B> {
    #[inline(always)]
    fn urgency(&self, side: usize) -> usize {
        usize::from(self.seat + side >= 3)
    }

    #[inline(always)]
    fn rival(&self, side: usize) -> Color {
        self.player.after(side + 1)
    }

    #[inline(always)]
    fn count_army(&self, tally: &mut impl Tally) {
        let (position, live) = (self.position, self.position.live());
        let (own, points) = (self.wide(position.by_color(self.player)), position.points());
        tally.add(PLAYERS_LEFT.at([live.len(), (!live - position.out()).len().min(3)]), 1);
        let tenths = usize::from(position.clock()) / (5 * live.len());
        tally.add(CLOCK.at([tenths.min(9)]), 1);
        for &kind in &PieceKind::ALL[..6] {
            let most = if kind == PieceKind::Pawn { 8 } else { 4 };
            tally.add(ARMY.at([kind.index(), (own & position.by_kind(kind)).len().min(most)]), 1);
        }
        let best = live.without(self.player).iter().map(|rival| points[rival]).max().unwrap_or(0);
        let lead = (i64::from(points[self.player]) - i64::from(best) + 59).clamp(0, 119) / 10;
        tally.add(LEAD.at([usize::from(live.len() == 2), lead as usize]), 1);
        for term in self.own.mobility {
            tally.add(term, 1);
        }
        self.count_pawns(tally);
    }

    /// Counts the pieces that the rival on `side` attacks. Returns whether that rival stands to win one.
    #[inline(always)]
    fn count_attacked_pieces(&self, side: usize, tallies: &mut ByColor<impl Tally>) -> bool {
        let (rival, urgency) = (self.attacks_of(side + 1), self.urgency(side));
        let targets = (self.wide(rival.all) & self.position.by_color(self.player))
            - self.position.by_kind(PieceKind::King)
            - (self.defended & self.own.pieces[PAWN]);
        let mut wins = false;
        for square in targets.squares() {
            let kind = self.position.piece_at(square).map_or(PieceKind::Pawn, |piece| piece.kind());
            let by_cheaper = rival.by_cheaper[class(kind)].contains(square);
            let threat =
                if self.defended.intersects(square) { 2 - usize::from(by_cheaper) } else { 0 };
            wins |= threat < 2 && kind != PieceKind::Pawn;
            tallies[self.player].add(ATTACKED.at([urgency, side, kind.index(), threat]), 1);
            tallies[self.rival(side)].add(ATTACKING.at([urgency, kind.index(), threat]), 1);
        }
        wins
    }

    /// Counts the danger to the king, which the player must have. Returns, for each side, whether that rival gives check or safely can.
    #[inline(always)]
    fn count_king_danger(
        &self,
        tallies: &mut ByColor<impl Tally>,
        prey: &mut ByColor<Option<Prey>>,
    ) -> [bool; 3] {
        let (position, mut threats) = (self.position, [false; 3]);
        let (area, own) = (&self.own.king, position.by_color(self.player));
        let (ring, zone) = (self.wide(area.ring), self.wide(area.zone));
        let flights = (ring - own - self.attacked).len().min(4);
        let tally = &mut tallies[self.player];
        tally.add(teams::SHELTER.at([]), (zone & own).len());
        tally.add(teams::EXPOSURE.at([]), area.exposure);
        tally.add(teams::FLIGHTS.at([flights]), 1);
        tally.add(teams::WEAK_NEIGHBOUR.at([]), ((ring & self.attacked) - self.own.army).len());

        let (is_live, mut ring_rivals) = (position.live().contains(self.player), 0);
        for (side, threat) in threats.iter_mut().enumerate() {
            if !position.live().contains(self.rival(side)) {
                continue;
            }
            let (rival, urgency) = (self.attacks_of(side + 1), self.urgency(side));
            let tally = &mut tallies[self.player];
            tally.add(QUEEN_DISTANCE.at([side, rival.queen.distance(area.spot)]), 1);
            tally.add(ZONE_PRESSURE.at([side]), (zone & rival.all).len());
            if ring.intersects(rival.all) {
                ring_rivals += 1;
                for (class, &attacks) in rival.by_class.iter().enumerate() {
                    tally.add_if(RING_ATTACKER.at([side, class]), ring.intersects(attacks));
                }
            }
            let checks = self.wide(rival.all).intersects(area.centre);
            tally.add_if(CHECKED.at([urgency, side]), checks);
            *threat = self.count_rival_checks(side, tally) || checks;
            if *threat {
                let this = Prey { flights: flights as u8, seat: self.seat as u8, side: side as u8 };
                prey[self.rival(side)] =
                    Some(prey[self.rival(side)].map_or(this, |it| it.min(this)));
            }

            let tally = &mut tallies[self.rival(side)];
            tally.add_if(CAN_CHECK.at([is_live.into(), urgency, flights]), *threat);
            if !is_live {
                tally.add(APPROACH.at([0, rival.king.spot.distance(area.spot)]), 1);
                tally.add(APPROACH.at([1, rival.queen.distance(area.spot)]), 1);
            }
        }
        tallies[self.player].add(RING_RIVALS.at([ring_rivals]), 1);
        threats
    }

    #[inline(always)]
    fn count_rival_checks(&self, side: usize, tally: &mut impl Tally) -> bool {
        let (rival, urgency) = (self.attacks_of(side + 1), self.urgency(side));
        let area = &self.own.king;
        let safe = area.checks(self.backend, rival)
            - self.own.army
            - self.position.by_color(self.rival(side));
        if safe.is_empty() {
            return false;
        }
        let helped = self.wide(self.attacks_of(1 + (side + 1) % 3).all)
            | self.attacks_of(1 + (side + 2) % 3).all
            | rival.king.ring;
        let checks = area.safe_checks(self.backend, rival, safe, helped);
        tally.add_subset(FFA_SAFE_CHECKS.at([urgency, side]), checks);
        checks != 0
    }
}
