//! Rules as a list of words, such as `EnPassant Prom=8`. PGN4's `RuleVariants` tag holds such a list,
//! and so does the engine's UCI option `Rules`.

use crate::notation::excerpt;
use quadrille_position::text::is_blank;
use quadrille_position::{Mode, PieceKind, Rules, RulesError};

/// Rules that concern only who sits where, or what the players are shown.
const HARMLESS: [&str; 7] = [
    "Anonymous",
    "SemiAnonymous",
    "Blindfold",
    "Diplomacy",
    "Ghostboard",
    "SelfPartner",
    "SpectatorChat",
];
/// Words that state what holds anyway. `Teammate` counts the seats from Red to Red's partner.
const DEFAULTS: [&str; 3] = ["PointsForMate=20", "OppX=1", "Teammate=2"];
/// What a pawn may become where it has a choice.
pub const USUAL_PROMOTIONS: [PieceKind; 4] =
    [PieceKind::Knight, PieceKind::Bishop, PieceKind::Rook, PieceKind::Queen];

/// Why a list of rules, as the `RuleVariants` tag has it, cannot be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RuleError {
    /// The word names a rule that Quadrille does not play, or that it does not know.
    #[error("`{0}`: this rule is not supported")]
    Unsupported(String),
    /// The word gives a rule another value than an earlier word did.
    #[error("`{0}`: this rule stands twice, with different values")]
    Repeated(String),
    /// The promotion rank or pieces cannot be played.
    #[error(transparent)]
    Promotion(#[from] RulesError),
}

/// `rules` as the `RuleVariants` tag lists them. With the mode, that is all that a FEN4 leaves out.
///
/// ```
/// use quadrille_game::position::{Mode, Rules};
/// use quadrille_game::rule_list::{parse_rule_variants, rule_variants};
///
/// let listed = rule_variants(Rules::FREE_FOR_ALL);
/// assert_eq!(listed, "DeadKingWalking EnPassant PromoteTo=D");
/// assert_eq!(parse_rule_variants(Mode::FreeForAll, &listed), Ok(Rules::FREE_FOR_ALL));
/// ```
pub fn rule_variants(rules: Rules) -> String {
    restated(rules, "")
}

/// The rules that a `RuleVariants` list gives in `mode`. A rule that it does not name is off.
///
/// # Errors
///
/// If a word is not supported, or contradicts another.
pub fn parse_rule_variants(mode: Mode, list: &str) -> Result<Rules, RuleError> {
    ListedRules::read(Some(list))?.rules(mode)
}

/// The list for `rules`, which also keeps those words of `list` that change no rule.
pub fn restated(rules: Rules, list: &str) -> String {
    let mode = rules.mode();
    let usual = USUAL_PROMOTIONS.into_iter().rev().eq(rules.promotions());
    let on = [
        (rules.walking_kings() && mode == Mode::FreeForAll, "DeadKingWalking".to_string()),
        (rules.en_passant(), "EnPassant".into()),
        (
            rules.promotion_rank() != Rules::new(mode).promotion_rank(),
            format!("Prom={}", rules.promotion_rank()),
        ),
        (mode == Mode::FreeForAll || !usual, format!("PromoteTo={}", promotion_letters(rules))),
    ];
    let kept = words(list).filter(|word| changes_no_rule(word)).map(String::from);
    let mut list: Vec<_> =
        on.into_iter().filter_map(|(on, word)| on.then_some(word)).chain(kept).collect();
    list.sort();
    list.join(" ")
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c| is_blank(c) || c == ',').filter(|word| !word.is_empty())
}

fn changes_no_rule(word: &str) -> bool {
    let name = word.split('=').next().unwrap_or(word);
    HARMLESS.iter().any(|known| known.eq_ignore_ascii_case(name))
        || DEFAULTS.iter().any(|known| known.eq_ignore_ascii_case(word))
}

/// The letters of the pieces that a pawn may become, as `PromoteTo` lists them.
pub fn promotion_letters(rules: Rules) -> String {
    rules.promotions().map(PieceKind::letter).collect()
}

/// What a `RuleVariants` list says. A field is `None` where the list leaves that rule open.
#[derive(Clone, Debug, Default)]
pub struct ListedRules {
    en_passant: Option<bool>,
    walking_kings: Option<bool>,
    rank: Option<u8>,
    /// The pieces that a pawn may become, sorted.
    promotions: Option<Vec<PieceKind>>,
}

impl ListedRules {
    /// A list names every rule that is on, so en passant and walking kings are open only if
    /// there is no list.
    ///
    /// # Errors
    ///
    /// If a word is not supported, or contradicts another.
    pub fn read(list: Option<&str>) -> Result<Self, RuleError> {
        let off = list.map(|_| false);
        let mut listed = Self { en_passant: off, walking_kings: off, ..Self::default() };
        for word in words(list.unwrap_or_default()) {
            let (name, value) = word.split_once('=').unwrap_or((word, ""));
            let is = |known: &str| known.eq_ignore_ascii_case(name);
            let unsupported = || RuleError::Unsupported(excerpt(word));
            let mut agrees = true;
            if is("EnPassant") && value.is_empty() {
                listed.en_passant = Some(true);
            } else if is("DeadKingWalking") && value.is_empty() {
                listed.walking_kings = Some(true);
            } else if is("Prom") {
                let rank = value.parse().map_err(|_| unsupported())?;
                agrees = *listed.rank.get_or_insert(rank) == rank;
            } else if is("PromoteTo") {
                let kinds = kinds(value).ok_or_else(unsupported)?;
                agrees = *listed.promotions.get_or_insert_with(|| kinds.clone()) == kinds;
            } else if !changes_no_rule(word) {
                return Err(unsupported());
            }
            if !agrees {
                return Err(RuleError::Repeated(excerpt(word)));
            }
        }
        Ok(listed)
    }

    /// Whether the kings of players who have left walk, if the list says.
    pub fn walking_kings(&self) -> Option<bool> {
        self.walking_kings
    }

    /// The pieces that a pawn may become, if the list says.
    pub fn promotions(&self) -> Option<&[PieceKind]> {
        self.promotions.as_deref()
    }

    /// The rules in `mode`. What the list leaves open is as it most often is on chess.com.
    ///
    /// # Errors
    ///
    /// If the promotion rank or pieces cannot be played.
    pub fn rules(&self, mode: Mode) -> Result<Rules, RuleError> {
        let (today, is_ffa) = (Rules::new(mode), mode == Mode::FreeForAll);
        let rank = self.rank.unwrap_or(today.promotion_rank());
        let likeliest = match is_ffa && rank == today.promotion_rank() {
            true => &[PieceKind::OnePointQueen][..],
            false => &USUAL_PROMOTIONS,
        };
        Ok(today
            .with_promotion(rank, self.promotions().unwrap_or(likeliest))?
            .with_en_passant(self.en_passant.unwrap_or(true))
            .with_walking_kings(is_ffa && self.walking_kings.unwrap_or(true)))
    }
}

fn kinds(letters: &str) -> Option<Vec<PieceKind>> {
    let kind = |letter: char| PieceKind::from_letter(letter.to_ascii_uppercase());
    let mut kinds = letters.chars().map(kind).collect::<Option<Vec<_>>>()?;
    kinds.sort();
    kinds.dedup();
    Some(kinds)
}
