//! Reads and writes the settings: the three tags that state the mode, the rules and the start.

use crate::error::Fault;
use crate::rule_sets::fitting_rules;
use crate::syntax::tags::{SETTINGS, START, Tag, Tags, VARIANT, is_setting};
use crate::{ReadErrorKind, Record, RuleError, Warning, WarningKind};
use quadrille_game::rule_list::{ListedRules, restated};
use quadrille_position::text::is_blank;
use quadrille_position::{Fen4Error, Mode, PieceKind, Position, Rules, Setup, SetupError, Start};
use std::borrow::Cow;
use std::cell::LazyCell;
use std::iter::repeat;

/// What some programs call `StartFen4`.
const FEN4: &str = "FEN4";

/// The setting that a tag of another name most likely means.
fn meant_by(name: &str) -> Option<&'static str> {
    let is = |known: &&str| known.eq_ignore_ascii_case(name);
    if [FEN4, "FEN", "StartPos", "StartPosition"].iter().any(is) {
        return Some(START);
    }
    let is_near = |setting: &&str| {
        let typos = if *setting == VARIANT { 1 } else { 2 };
        // Nearly every tag is far off or exact, and these tests are much cheaper than the distance.
        setting.len().abs_diff(name.len()) <= typos
            && letters(setting).count_ones() - (letters(setting) & letters(name)).count_ones()
                <= typos as u32
            && !setting.eq_ignore_ascii_case(name)
            && strsim::osa_distance(&setting.to_lowercase(), &name.to_lowercase()) <= typos
    };
    SETTINGS.into_iter().find(is_near)
}

/// A bit for each letter in `name`, in either case.
fn letters(name: &str) -> u32 {
    name.bytes().fold(0, |set, byte| set | 1 << (byte % 32))
}

/// The tag that gives `setting`: the one of that name, or else the first misspelling of it.
fn tag_for<'a>(tags: &'a Tags, setting: &str) -> Option<&'a Tag> {
    tags.find(setting).or_else(|| tags.0.iter().find(|tag| meant_by(&tag.name) == Some(setting)))
}

/// Whether the tags give the position that the game starts from.
pub(crate) fn has_start(tags: &Tags) -> bool {
    tag_for(tags, START).is_some()
}

/// Whether the tags give a mode, rules or a start that only a four-player game has.
pub(crate) fn shows_four_players(tags: &Tags) -> bool {
    let [variant, rules, start] = SETTINGS.map(|setting| Some(&*tag_for(tags, setting)?.value));
    given(variant).and_then(mode_named).is_some()
        || rules.is_some()
        || start.is_some_and(|start| start.matches('/').count() != 7)
}

/// One start, with its rules, that fits the tags.
pub(crate) struct Candidate {
    pub(crate) start: Position,
    /// What the tags leave open and this reading assumes.
    pub(crate) assumed: Vec<String>,
}

/// All that the tags say of the rules and the start, and all that they leave open.
pub(crate) struct Settings {
    pub(crate) listed: ListedRules,
    rule_sets: Vec<(Rules, Vec<String>)>,
    setups: Vec<(Setup, Option<String>)>,
    /// The first setup under the first rules. It is kept, since building a position is slow.
    first: Result<Position, SetupError>,
}

impl Settings {
    pub(crate) fn read(tags: &Tags) -> Result<Self, Fault> {
        let [variant, rules, start] =
            SETTINGS.map(|setting| tag_for(tags, setting).map_or(setting, |tag| &tag.name));
        let in_rules = |error| {
            let (token, cause) = match error {
                RuleError::Unsupported(word) => (word, "this rule is not supported".into()),
                RuleError::Repeated(word) => {
                    (word, "this rule stands twice, with different values".into())
                }
                error => (rules.into(), error.to_string()),
            };
            Fault::new(tags.offset(rules), &token, ReadErrorKind::Rules, cause)
        };
        let in_start = |error: Fen4Error| {
            let kind = ReadErrorKind::Start(error.kind());
            Fault::new(tags.offset(start), start, kind, error.message())
        };
        // chess.com lists every rule that is on, and so writes no list where none is.
        let listed = ListedRules::read(tags.get(rules).or(tags.are_from_chess_com().then_some("")))
            .map_err(in_rules)?;
        let setups = setups(tags.get(start), tags.get("Date")).map_err(in_start)?;
        let modes = modes(tags, variant, &listed, &setups[0].0)?;

        let mut rule_sets = Vec::new();
        for &mode in &modes {
            for (rules, mut assumed) in fitting_rules(&listed, mode).map_err(in_rules)? {
                if modes.len() > 1 {
                    assumed.insert(0, format!("the variant is {}", variant_name(mode)));
                }
                rule_sets.push((rules, assumed));
            }
        }
        let first = setups[0].0.build(rule_sets[0].0);
        let settings = Self { listed, rule_sets, setups, first };
        match settings.first {
            Err(error) if settings.candidates().next().is_none() => Err(in_start(error.into())),
            _ => Ok(settings),
        }
    }

    /// Every start that fits the tags, the likeliest first. There is at least one.
    pub(crate) fn candidates(&self) -> impl Iterator<Item = Candidate> {
        let pairs = self.rule_sets.iter().flat_map(|rules| self.setups.iter().zip(repeat(rules)));
        pairs.enumerate().filter_map(|(index, ((setup, guess), (rules, assumed)))| {
            let start = if index == 0 { self.first.clone() } else { setup.build(*rules) }.ok()?;
            Some(Candidate { start, assumed: guess.iter().chain(assumed).cloned().collect() })
        })
    }
}

/// A warning for each tag whose name is nearly a setting's.
pub(crate) fn near_misses(tags: &Tags) -> Vec<Warning> {
    let setting_tags = LazyCell::new(|| SETTINGS.map(|setting| (setting, tag_for(tags, setting))));
    let warning = |tag @ Tag { name, .. }: &Tag| {
        let setting = meant_by(name)?;
        let Tag { name: used, value, .. } = setting_tags.iter().find(|(it, _)| *it == setting)?.1?;
        let message = match used == name {
            true if name.eq_ignore_ascii_case(FEN4) => return None,
            true => format!("the tag `{name}` is read as `{setting}`"),
            false if *value == tag.value => return None,
            false => format!("the tag `{name}` is passed over, since `{used}` is given"),
        };
        Some(Warning::new(WarningKind::Tag, tag.offset, message))
    };
    tags.0.iter().filter_map(warning).collect()
}

fn given(text: Option<&str>) -> Option<&str> {
    text.map(|text| text.trim_matches(is_blank)).filter(|text| !text.is_empty())
}

fn modes(tags: &Tags, name: &str, listed: &ListedRules, setup: &Setup) -> Result<Vec<Mode>, Fault> {
    let Some(variant) = given(tags.get(name)) else {
        let hinted = listed.walking_kings() == Some(true)
            || listed.promotions() == Some(&[PieceKind::OnePointQueen])
            || setup.likely_mode() == Mode::FreeForAll
            || tags.get("Result").is_some_and(|result| result.contains(':'));
        return Ok(if hinted {
            vec![Mode::FreeForAll, Mode::Teams]
        } else {
            vec![Mode::Teams, Mode::FreeForAll]
        });
    };
    let cause = "the variant is not supported; expected Teams, FFA or Solo";
    let unknown = || Fault::new(tags.offset(name), variant, ReadErrorKind::Rules, cause);
    Ok(vec![mode_named(variant).ok_or_else(unknown)?])
}

fn mode_named(variant: &str) -> Option<Mode> {
    variant.parse().ok().or(variant.eq_ignore_ascii_case("Solo").then_some(Mode::FreeForAll))
}

fn setups(
    start: Option<&str>,
    date: Option<&str>,
) -> Result<Vec<(Setup, Option<String>)>, Fen4Error> {
    if let Some(text) = given(start) {
        // A quoted mail or post has a `>` on each line of the board.
        return Ok(vec![(text.replace('>', " ").parse()?, None)]);
    }
    let dated = date.and_then(start_on);
    let others = Start::ALL.iter().copied().filter(|&start| Some(start) != dated);
    let guess = |start: Start| {
        let ground = match dated {
            Some(dated) if dated == start => ", as the date suggests,",
            Some(_) => ", against the date,",
            None => "",
        };
        (start.into(), Some(format!("the setup{ground} is {start}")))
    };
    Ok(dated.into_iter().chain(others).map(guess).collect())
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

/// The record's tags with its rules and start stated beyond doubt, since the tags as they were read
/// may leave open what the reader then had to find out.
pub(crate) fn written_tags(record: &Record) -> Vec<(&str, Cow<'_, str>)> {
    let start = record.game.start();
    let setting_tags = SETTINGS.map(|setting| tag_for(&record.tags, setting));
    let [variant, list, _] = setting_tags.map(|tag| Some(&*tag?.value));
    let alias = Start::ALL.iter().find(|&&named| Position::start(named, start.rules()) == *start);
    let fits = |text: &&str| mode_named(text) == Some(start.mode());
    let values = [
        given(variant).filter(fits).unwrap_or(variant_name(start.mode())).into(),
        restated(start.rules(), list.unwrap_or_default()),
        alias.map_or_else(|| start.to_string(), Start::to_string),
    ];
    let restate = |(name, value)| {
        let setting = setting_tags.iter().position(|tag| tag.is_some_and(|tag| tag.is(name)));
        (name, setting.map_or(Cow::Borrowed(value), |index| values[index].clone().into()))
    };
    let missing = SETTINGS.into_iter().zip(&values).filter(|(name, _)| record.tag(name).is_none());
    let missing = missing.map(|(name, value)| (name, value.clone().into()));
    let mut tags: Vec<_> = record.tags().map(restate).chain(missing).collect();
    // A reader takes the first tag's return for the next game, so a tag that recurs must not lead.
    if tags[2..].iter().any(|(name, _)| name.eq_ignore_ascii_case(tags[0].0))
        && let Some(setting) = tags.iter().position(|(name, _)| is_setting(name))
    {
        tags[..=setting].rotate_right(1);
    }
    tags
}
