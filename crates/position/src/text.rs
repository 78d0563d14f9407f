//! What pasting does to text, for every reader of it.

/// White space, and the invisible marks that editors and web pages leave.
#[inline]
pub fn is_blank(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{feff}' | '\u{200b}'..='\u{200f}')
}

/// A hyphen for each kind of dash and for the minus sign, and any other character as it is.
#[inline]
pub fn plain_dash(character: char) -> char {
    if matches!(character, '\u{2010}'..='\u{2015}' | '\u{2212}') { '-' } else { character }
}
