//! The tags that state the rules and the start, both ways.

use crate::Record;
use crate::error::{Cause, Fault};
use crate::escape::is_blank;
use crate::position::{Mode, PieceKind, Position, Rules, Setup, Start};
use crate::read::Tags;

const VARIANT: &str = "Variant";
const RULES: &str = "RuleVariants";
const START: &str = "StartFen4";
const HARMLESS: [&str; 5] =
    ["Anonymous", "SemiAnonymous", "Blindfold", "Ghostboard", "SpectatorChat"];
const USUAL_PROMOTIONS: &str = "QRBN";

pub(crate) fn is_setting(name: &str) -> bool {
    [VARIANT, RULES, START].iter().any(|setting| setting.eq_ignore_ascii_case(name))
}

/// One reading of the tags.
pub(crate) struct Candidate {
    pub(crate) start: Position,
    /// What the tags leave open and this reading assumes.
    pub(crate) assumed: Vec<String>,
}

/// What `RuleVariants` says. `None` is not said.
#[derive(Default)]
struct Listed {
    en_passant: Option<bool>,
    walking_kings: Option<bool>,
    rank: Option<u8>,
    promotions: Option<Vec<PieceKind>>,
}

/// Every reading of the tags, the likeliest first. There is at least one.
pub(crate) fn candidates(tags: &Tags) -> Result<impl Iterator<Item = Candidate>, Fault> {
    let listed = listed_rules(tags)?;
    let setups = setups(tags)?;
    let modes = modes(tags, &listed, &setups[0].0)?;
    let mut readings = Vec::new();
    for &mode in &modes {
        for (rules, mut assumed) in rule_sets(mode, &listed, tags)? {
            if modes.len() > 1 {
                assumed.insert(0, format!("the variant is {}", variant_name(mode)));
            }
            readings.push((rules, assumed));
        }
    }
    let built = move |(rules, assumed): (Rules, Vec<String>)| {
        setups.clone().into_iter().map(move |(setup, guess)| {
            Ok(Candidate {
                start: setup.build(rules)?,
                assumed: guess.into_iter().chain(assumed.clone()).collect(),
            })
        })
    };
    let mut all = readings.into_iter().flat_map(built).peekable();
    let invalid =
        |error: &crate::position::SetupError| tags.fault(START, Cause::Setting(error.to_string()));
    let first_fault = all.peek().and_then(|first| first.as_ref().err().map(invalid));
    let mut valid = all.filter_map(Result::ok).peekable();
    match (valid.peek(), first_fault) {
        (None, Some(fault)) => Err(fault),
        _ => Ok(valid),
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c| is_blank(c) || c == ',').filter(|word| !word.is_empty())
}

fn listed_rules(tags: &Tags) -> Result<Listed, Fault> {
    let from_chess_com = tags.get("GameNr").is_some()
        || tags.get("Site").is_some_and(|site| site.contains("chess.com"));
    let list = tags.get(RULES);
    // chess.com lists every rule that is on.
    let off = (list.is_some() || from_chess_com).then_some(false);
    let mut listed = Listed { en_passant: off, walking_kings: off, ..Listed::default() };
    for word in words(list.unwrap_or_default()) {
        let (name, value) = word.split_once('=').unwrap_or((word, ""));
        let is = |known: &str| known.eq_ignore_ascii_case(name);
        let unsupported = || Fault::new(tags.offset(RULES), word, Cause::Rule);
        if is("EnPassant") && value.is_empty() {
            listed.en_passant = Some(true);
        } else if is("DeadKingWalking") && value.is_empty() {
            listed.walking_kings = Some(true);
        } else if is("Prom") {
            listed.rank = Some(value.parse().map_err(|_| unsupported())?);
        } else if is("PromoteTo") {
            listed.promotions = Some(kinds(value).ok_or_else(unsupported)?);
        } else if !HARMLESS.into_iter().any(is) {
            return Err(unsupported());
        }
    }
    Ok(listed)
}

fn kinds(letters: &str) -> Option<Vec<PieceKind>> {
    letters.chars().map(|letter| PieceKind::from_letter(letter.to_ascii_uppercase())).collect()
}

fn modes(tags: &Tags, listed: &Listed, setup: &Setup) -> Result<Vec<Mode>, Fault> {
    let Some(variant) =
        tags.get(VARIANT).map(|text| text.trim_matches(is_blank)).filter(|text| !text.is_empty())
    else {
        let hinted = listed.walking_kings == Some(true)
            || listed.promotions.as_deref() == Some(&[PieceKind::OnePointQueen])
            || setup.likely_mode() == Mode::FreeForAll
            || tags.get("Result").is_some_and(|result| result.contains(':'));
        return Ok(if hinted {
            vec![Mode::FreeForAll, Mode::Teams]
        } else {
            vec![Mode::Teams, Mode::FreeForAll]
        });
    };
    match variant.to_ascii_lowercase().as_str() {
        "teams" => Ok(vec![Mode::Teams]),
        "ffa" | "solo" => Ok(vec![Mode::FreeForAll]),
        _ => Err(Fault::new(tags.offset(VARIANT), variant, Cause::Variant)),
    }
}

/// The rule sets that fit what is listed, each with what it assumes beyond today's rules.
fn rule_sets(mode: Mode, listed: &Listed, tags: &Tags) -> Result<Vec<(Rules, Vec<String>)>, Fault> {
    let today = Rules::new(mode);
    let rank = listed.rank.unwrap_or(today.promotion_rank());
    let (usual, one_point) =
        (kinds(USUAL_PROMOTIONS).unwrap_or_default(), vec![PieceKind::OnePointQueen]);
    let promotions = match (&listed.promotions, mode) {
        (Some(kinds), _) => vec![kinds.clone()],
        (None, Mode::Teams) => vec![usual],
        (None, Mode::FreeForAll) if rank == today.promotion_rank() => vec![one_point, usual],
        (None, Mode::FreeForAll) => vec![usual, one_point],
    };
    let either = |said: Option<bool>| said.map_or(vec![true, false], |on| vec![on]);
    let walking = if mode == Mode::Teams { vec![false] } else { either(listed.walking_kings) };

    let mut sets = Vec::new();
    for (choice, kinds) in promotions.iter().enumerate() {
        let rules = today
            .with_promotion(rank, kinds)
            .map_err(|error| tags.fault(RULES, Cause::Setting(error.to_string())))?;
        for &walking_kings in &walking {
            // A record with no en passant replays with the rule on, so that needs no second try.
            let rules = rules
                .with_walking_kings(walking_kings)
                .with_en_passant(listed.en_passant.unwrap_or(true));
            let standing =
                (walking_kings != walking[0]).then(|| "resigned kings do not walk".to_string());
            let promoting =
                (choice > 0).then(|| format!("pawns promote to {}", promotion_letters(rules)));
            sets.push((rules, standing.into_iter().chain(promoting).collect()));
        }
    }
    Ok(sets)
}

fn setups(tags: &Tags) -> Result<Vec<(Setup, Option<String>)>, Fault> {
    if let Some(text) = tags.get(START).filter(|text| !text.trim_matches(is_blank).is_empty()) {
        return match text.parse() {
            Ok(setup) => Ok(vec![(setup, None)]),
            Err(error) => Err(tags.fault(START, Cause::Setting(error.message().to_string()))),
        };
    }
    Ok(match tags.get("Date").and_then(start_on) {
        Some(start) => vec![(start.into(), None)],
        None => Start::ALL
            .iter()
            .map(|&start| (start.into(), Some(format!("the setup is {}", start.alias()))))
            .collect(),
    })
}

/// chess.com's default setup on a date such as `Sat Mar 19 2022 ...` or `2022.03.19`.
fn start_on(date: &str) -> Option<Start> {
    const MONTHS: [&str; 12] =
        ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
    let parts: Vec<&str> = date.split(|c: char| !c.is_ascii_alphanumeric()).collect();
    let is_year = |part: &&str| part.len() == 4 && part.starts_with("20");
    let year: u32 = parts.iter().copied().find(is_year)?.parse().ok()?;
    let named =
        |part: &&str| MONTHS.iter().position(|month| part.to_ascii_lowercase().starts_with(month));
    let numbered = || parts.get(1).filter(|_| is_year(&parts[0]))?.parse().ok();
    let modern = match year {
        2022 => parts.iter().find_map(named).map(|index| index + 1).or_else(numbered)? >= 4,
        _ => year > 2022,
    };
    Some(if modern { Start::Modern } else { Start::Classic })
}

fn variant_name(mode: Mode) -> &'static str {
    if mode == Mode::Teams { "Teams" } else { "FFA" }
}

fn promotion_letters(rules: Rules) -> String {
    rules.promotions().map(PieceKind::letter).collect()
}

/// The three tags that state a record's rules and start beyond doubt.
pub(crate) fn tags_for(record: &Record) -> [(&'static str, String); 3] {
    let start = record.game.start();
    let (rules, mode) = (start.rules(), start.mode());
    let given = |name| record.tag(name).filter(|text| !text.trim_matches(is_blank).is_empty());

    let is_harmless = |word: &&str| HARMLESS.iter().any(|known| known.eq_ignore_ascii_case(word));
    let mut list: Vec<String> =
        words(given(RULES).unwrap_or_default()).filter(is_harmless).map(Into::into).collect();
    let letters = promotion_letters(rules);
    let on = [
        (rules.walking_kings() && mode == Mode::FreeForAll, "DeadKingWalking".to_string()),
        (rules.en_passant(), "EnPassant".into()),
        (
            rules.promotion_rank() != Rules::new(mode).promotion_rank(),
            format!("Prom={}", rules.promotion_rank()),
        ),
        (mode == Mode::FreeForAll || letters != USUAL_PROMOTIONS, format!("PromoteTo={letters}")),
    ];
    list.extend(on.into_iter().filter_map(|(on, word)| on.then_some(word)));
    list.sort();

    let alias = Start::ALL.iter().find(|&&named| Position::start(named, rules) == *start);
    [
        (VARIANT, given(VARIANT).unwrap_or(variant_name(mode)).into()),
        (RULES, list.join(" ")),
        (START, alias.map_or_else(|| start.to_string(), |named| named.alias().into())),
    ]
}
