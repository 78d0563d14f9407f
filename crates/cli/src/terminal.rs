//! Printing to a terminal. Users' text is escaped, so that the terminal takes none of it for a
//! command.

use serde::Serialize;
use std::fmt::{self, Display, Write as _};
use std::io::{self, Write};

/// Whether this is a control character, or one that breaks a line or reverses its direction.
pub(crate) fn is_unprintable(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// `text` on one line, with an escape such as `\u{1b}` for each unprintable character.
pub(crate) fn printable(text: impl Display) -> impl Display {
    fmt::from_fn(move |f| {
        text.to_string().chars().try_for_each(|character| match is_unprintable(character) {
            true => character.escape_default().fmt(f),
            false => f.write_char(character),
        })
    })
}

/// Writes a line to standard error. Unlike `eprintln!`, it does not panic on a closed pipe.
pub(crate) fn note(message: impl Display) {
    let _ = io::stderr().write_all(format!("{}\n", printable(message)).as_bytes());
}

/// Writes `value` as one line of JSON, with every unprintable character escaped.
pub(crate) fn json_line(value: &impl Serialize, out: &mut impl Write) -> io::Result<()> {
    let mut line = Vec::with_capacity(1024);
    serde_json::to_writer(&mut line, value)?;
    // JSON escapes only the first 32 control characters by itself. Most lines hold no other.
    if line.iter().copied().fold(0, u8::max) < 0x7f {
        line.push(b'\n');
        return out.write_all(&line);
    }
    for piece in String::from_utf8_lossy(&line).split_inclusive(is_unprintable) {
        let plain = piece.trim_end_matches(is_unprintable);
        out.write_all(plain.as_bytes())?;
        piece[plain.len()..].chars().try_for_each(|it| write!(out, "\\u{:04x}", u32::from(it)))?;
    }
    writeln!(out)
}

/// `count` and `thing`, which gets an "s" unless the count is 1.
pub(crate) fn counted(count: usize, thing: &str) -> String {
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
}
