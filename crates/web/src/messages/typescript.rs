//! The messages' types, as the page's type checker reads them.

use super::*;
use ts_rs::TS;

#[test]
fn the_declarations_are_up_to_date() {
    macro_rules! declare {
        ($($name:ident)*) => { [$(format!("export {}\n", $name::decl())),*].concat() };
    }
    let text = "// Written from src/messages by `INSTA_UPDATE=always cargo test`.\n".to_string()
        + &declare!(
            Request Document Format PositionText Edit Clock Draft DraftPlayer
            Work Opponent Terms TurnTime Change Choices Action ActionContext WorkState Saving Question Play Search
            Reply Fault Hello Opened Entry Study Board Piece Player Node Seat Details Move Validation
            Analysis Line Ply Decision Judgement Summary
        );
    let text: String = text.lines().flat_map(|line| [line.trim_end(), "\n"]).collect();
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/generated/messages.d.ts");
    if std::env::var_os("INSTA_UPDATE").is_some_and(|value| value == "always") {
        std::fs::write(path, &text).unwrap();
    }
    assert!(std::fs::read_to_string(path).unwrap() == text, "{path} is stale");
}
