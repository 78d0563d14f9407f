//! The mode and the rules of a position in a file, which FEN4 itself leaves out.

use crate::syntax::markup;
use crate::{RuleError, parse_rule_variants, rule_variants};
use quadrille_game::notation::excerpt;
use quadrille_position::text::is_blank;
use quadrille_position::{Mode, Position, Rules, Setup};

/// How a [`Fen4Reader`](crate::Fen4Reader) came by a position's mode.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ModeSource {
    /// The caller gave the mode.
    Chosen,
    /// The line names the mode after the FEN4, as in `;ffa`.
    Stated,
    /// The position [shows](Setup::likely_mode) the mode, as by points or grey pieces.
    Shown,
    /// The bare FEN4 fits both modes. Ask the user, or say which mode was assumed.
    Assumed,
}

/// `position` as a line of a FEN4 file, which keeps its mode and rules: the FEN4, a `;`, the mode,
/// and the [rules](rule_variants). Other programs want the FEN4 alone, which `position` displays.
///
/// ```
/// use quadrille_position::{Position, Rules, Start};
/// use quadrille_pgn4::{Fen4Reader, ModeSource, fen4_line};
///
/// let position = Position::start(Start::Modern, Rules::FREE_FOR_ALL);
/// let line = fen4_line(&position);
/// assert!(line.ends_with(",x ;ffa DeadKingWalking EnPassant PromoteTo=D"));
///
/// let entry = Fen4Reader::new(line.as_bytes()).next().unwrap()?;
/// assert_eq!((entry.position, entry.mode_source), (position, ModeSource::Stated));
/// # Ok::<(), quadrille_pgn4::Fen4FileError>(())
/// ```
pub fn fen4_line(position: &Position) -> String {
    format!("{position} ;{}", field(position.rules()))
}

fn field(rules: Rules) -> String {
    let list = rule_variants(rules);
    // A mode alone would stand for today's rules, so in place of an empty list stands a rule that
    // holds anyway.
    format!("{} {}", rules.mode(), if list.is_empty() { "PromoteTo=QRBN" } else { &list })
}

/// What a field after a FEN4 says of the rules.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct StatedRules {
    mode: Mode,
    /// `None` if only the mode is named.
    rules: Option<Rules>,
}

impl StatedRules {
    /// Reads a field such as `ffa EnPassant`. Gives `None` for a field that starts with no mode.
    pub(super) fn read(field: &str) -> Option<Result<Self, RuleError>> {
        let closes = |&(at, c): &(usize, char)| c == '"' || markup::inline(&field[at..]) > 0;
        let end = field.char_indices().find(closes).map_or(field.len(), |(at, _)| at);
        let field = field[..end].trim_matches(is_blank);
        let (mode, list) = field.split_once(is_blank).unzip();
        let mode = mode.unwrap_or(field).parse().ok()?;
        let rules = list.map(|list| parse_rule_variants(mode, list)).transpose();
        Some(rules.map(|rules| Self { mode, rules }))
    }
}

/// What the reader's caller has said of the rules.
#[derive(Debug, Default)]
pub(super) struct CallerRules {
    pub(super) mode: Option<Mode>,
    /// The rules to use in Teams, and those to use in free-for-all.
    pub(super) rules: Option<[Rules; 2]>,
    /// The mode of a bare FEN4 that fits both modes.
    pub(super) assumed: Option<Mode>,
}

impl CallerRules {
    /// The rules of `setup`, which `suffix` follows. Each field that is not obeyed is given to
    /// `warn`.
    pub(super) fn rules(
        &self,
        setup: &Setup,
        suffix: &str,
        mut warn: impl FnMut(String),
    ) -> (Rules, ModeSource) {
        let fields = || suffix.split(';').filter_map(|it| Some((it, StatedRules::read(it)?)));
        let stated = fields().find_map(|(_, read)| read.ok());
        let (mode, source) = match (self.mode, stated, setup.likely_mode()) {
            (Some(mode), ..) => (mode, ModeSource::Chosen),
            (_, Some(stated), _) => (stated.mode, ModeSource::Stated),
            (.., Mode::FreeForAll) => (Mode::FreeForAll, ModeSource::Shown),
            (.., Mode::Teams) => (self.assumed.unwrap_or(Mode::Teams), ModeSource::Assumed),
        };
        let chosen = self.rules.map(|rules| rules[usize::from(mode == Mode::FreeForAll)]);
        let listed = stated.and_then(|it| it.rules).filter(|rules| rules.mode() == mode);
        let rules = chosen.or(listed).unwrap_or(Rules::new(mode));
        for (text, read) in fields() {
            let cause = match read {
                Ok(it) if it.mode == rules.mode() && it.rules.is_none_or(|it| it == rules) => {
                    continue;
                }
                Ok(_) => String::new(),
                Err(error) => format!(" ({error})"),
            };
            let (text, used) = (excerpt(text), field(rules));
            warn(format!("`;{text}` is passed over{cause}, and the position is read as `{used}`"));
        }
        (rules, source)
    }
}
