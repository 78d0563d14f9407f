//! Users' text in tags and comments is never read as PGN4.

use crate::*;

const PIECES: [&str; 25] = [
    "",
    "a",
    " ",
    "\t",
    "\n",
    "\r",
    "\n\n1. h2-h3",
    "\"",
    "\"]",
    "“",
    "”]",
    "{",
    "}",
    "(",
    "\\",
    "[Tag \"x\"]",
    "[a ",
    "&",
    "&#",
    "&#125;",
    "\0",
    "\u{a0}",
    "\u{feff}",
    "\u{2028}",
    "```",
];

fn assert_survives(blank: &Record, text: &str) {
    let mut record = blank.clone();
    record.set_tag("Red", text).unwrap();
    for turns in [0, 1] {
        record.comments_after(turns).unwrap().push(text.into());
    }
    let written = record.to_string();
    let again = clean(&written);
    assert_eq!(again.tag("Red"), Some(text), "{written}");
    assert_eq!((again.comments(), again.turns()), (record.comments(), record.turns()), "{written}");
    assert_eq!(again.tags().count(), 4, "{written}");
}

#[test]
fn any_three_awkward_pieces_round_trip() {
    let blank = clean(&format!("{TEAMS}1. h2-h3 .. b7-c7"));
    for first in PIECES {
        for second in PIECES {
            for third in PIECES {
                assert_survives(&blank, &[first, second, third].concat());
            }
        }
    }
}

#[test]
fn references_are_written_only_where_needed() {
    let mut record = clean(&format!("{TEAMS}1. h2-h3"));
    record.set_tag("Red", "Zoë & \"co\"").unwrap();
    record.comments_after(1).unwrap().push("a {b} \"c\" [d]".into());
    let written = record.to_string();
    assert!(written.contains("[Red \"Zoë & &#34;co&#34;\"]"), "{written}");
    assert!(written.contains("{ a &#123;b&#125; \"c\" [d] }"), "{written}");
}

#[test]
fn what_only_looks_like_a_reference_is_text() {
    let text = r"&#; &#12 &#55296; &#99999999; &amp; \n";
    let record = clean(&format!("[Red \"{text}\"]{TEAMS}{{{text}}} 1. h2-h3"));
    assert_eq!((record.tag("Red"), record.comments()[0].as_str()), (Some(text), text));
}
