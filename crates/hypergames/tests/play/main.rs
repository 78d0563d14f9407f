//! Special moves, endings, position text and saved games.

mod draws;
mod notation;
mod saved;

use quadrille_hypergames::{Draws, Game, Position, Side, Variant};
use quadrille_play::Play;

fn variant(name: &str, more: &str) -> Variant {
    format!("{}\n{more}", Variant::built_in(name).unwrap().file()).parse().unwrap()
}

fn played(variant: &Variant, fen: &str, moves: &str) -> Game {
    let start = if fen.is_empty() { variant.start() } else { variant.read_fen(fen).unwrap() };
    let mut game = Game::new(start).with_draws(Draws::Claimed);
    moves.split_whitespace().for_each(|text| _ = game.play(text).unwrap());
    game.with_draws(Draws::Automatic)
}

fn texts(position: &Position, from: &str) -> String {
    let moves = position.legal_moves().into_iter().map(|mv| position.variant().move_text(mv));
    let mut texts: Vec<String> = moves.filter(|text| text.starts_with(from)).collect();
    texts.sort();
    texts.join(" ")
}

#[test]
fn each_ending_comes_when_it_should() {
    let hill = "[[endings.goals]]\npieces = 'K'\ncells = ['3-4,3-4']";
    let (kings, shuffle) = ("k7/8/8/8/8/8/8/KR6 w - - 99 80", "g1f3 g8f6 f3g1 f6g8");
    for (name, more, fen, moves, outcome) in [
        ("chess", "", "", "f2f3 e7e5 g2g4 d8h4", "Black wins by checkmate"),
        ("chess", "", "7k/8/5KQ1/8/8/8/8/8 w", "g6f7", "Draw by stalemate"),
        (
            "chess",
            "[endings]\nstalemate = 'win'",
            "7k/8/5KQ1/8/8/8/8/8 w",
            "g6f7",
            "Black wins by stalemate",
        ),
        ("xiangqi", "", "3k5/9/R8/9/9/9/9/9/9/4K4 w", "a8a9", "White wins by stalemate"),
        ("chess", "", kings, "b1b2", "Draw by move limit"),
        ("chess", "", "k7/8/1K6/8/8/8/8/7R w - - 99 80", "h1h8", "White wins by checkmate"),
        ("chess", "[endings]\nrepetition = 2", "", shuffle, "Draw by repetition"),
        ("chess", "", "k7/8/8/8/8/8/8/Kr6 w", "a1b1", "Draw by insufficient material"),
        ("shatranj", "", "k7/8/8/8/8/8/r7/KR6 w", "a1a2 a8a7", "White wins by bare king"),
        ("shatranj", "", "kr6/8/8/8/8/8/8/KR6 w", "b1b8 a8b8", "Draw by insufficient material"),
        ("shatranj", "", "kr6/8/8/8/8/8/P7/KR6 w", "b1b8", "White wins by bare king"),
        ("chess", hill, "8/8/3k4/8/8/8/8/K7 b", "d6d5", "Black wins by goal"),
        ("chess", "[endings]\nchecks = 2", "", "e2e4 d7d6 f1b5 c7c6 b5c6", "White wins by checks"),
        (
            "chess",
            "[endings]\nextinction = 'Q'",
            "",
            "e2e4 d7d5 d1g4 c8g4",
            "Black wins by extinction",
        ),
        (
            "chess",
            "[endings]\nextinction = 'P'",
            "k7/p6P/8/8/8/8/8/K7 w",
            "h7h8n",
            "Black wins by extinction",
        ),
        (
            "chess",
            "[kings]\nroyal = 'black'\n[endings]\nextinction = '*'",
            "kQ6/8/8/8/8/8/8/8 b",
            "a8b8",
            "Black wins by extinction",
        ),
        (
            "chess",
            "[kings]\nroyal = 'none'\n[endings]\nextinction = 'K'",
            "",
            "e2e4 f7f6 d1h5 a7a6 h5e8",
            "White wins by extinction",
        ),
    ] {
        let variant = variant(name, more);
        let mut game = played(&variant, fen, moves);
        assert_eq!(game.outcome().map(|it| it.to_string()).as_deref(), Some(outcome), "{moves}");
        assert_eq!((game.legal_moves(), game.claimable_draw()), (vec![], None), "{moves}");
        let saved: Game = game.to_string().parse().unwrap();
        assert_eq!(saved.outcome(), game.outcome());

        let claimed = saved.with_draws(Draws::Claimed);
        let goes_on = matches!(outcome, "Draw by move limit" | "Draw by repetition");
        assert_eq!(claimed.legal_moves().is_empty(), !goes_on, "{moves}");
        assert_eq!(claimed.outcome(), game.outcome().filter(|_| !goes_on));
        assert_eq!(claimed.claimable_draw(), game.outcome().filter(|_| goes_on));
        assert_eq!(claimed.to_string(), game.to_string());
        game.undo();
        assert_eq!(game.outcome(), None, "{moves}");
    }
    let endless = variant("chess", "[endings]\nrepetition = 0\nmove_limit = 0");
    assert_eq!(played(&endless, "", &format!("{shuffle} ").repeat(40)).outcome(), None);
}

#[test]
fn a_game_is_played_through_the_trait() {
    fn state(game: &impl Play) -> (usize, usize, [f64; 2]) {
        (game.turn(), game.legal_moves().len(), [0, 1].map(|seat| game.points(seat)))
    }
    let chess = variant("chess", "");
    let mut game = played(&chess, "", "f3 e5 g4");
    assert_eq!((game.seats(), state(&game)), (2, (1, 30, [0.0, 0.0])));
    game.do_move(game.parse_move("Qh4").unwrap());
    assert_eq!(state(&game), (0, 0, [0.0, 1.0]));
    assert!(Play::undo(&mut game));
    game.resign(Side::Black);
    assert_eq!(state(&game), (1, 0, [1.0, 0.0]));
    assert_eq!([(); 5].map(|()| Play::undo(&mut game)), [true, true, true, true, false]);

    let mut game = played(&chess, "", &"Nf3 Nf6 Ng1 Ng8 ".repeat(2));
    assert_eq!(state(&game), (0, 0, [0.5, 0.5]));
    assert!(game.play("e4").is_err());
    game.set_draws(Draws::Claimed);
    assert_eq!((game.draws(), state(&game)), (Draws::Claimed, (0, 20, [0.0, 0.0])));
}

#[test]
fn en_passant_counts_for_repetition_only_where_it_is_legal() {
    let chess = variant("chess", "");
    let occurs_thrice = |fen| {
        played(&chess, fen, &format!("e2e4 {}", "d8c8 a1b1 c8d8 b1a1 ".repeat(2)))
            .outcome()
            .is_some()
    };
    assert!(occurs_thrice("3k4/8/8/8/8/8/4P3/K7 w"));
    assert!(!occurs_thrice("3k4/8/8/8/3p4/8/4P3/K7 w"));
    assert!(occurs_thrice("3k4/8/8/8/3p4/8/4P3/K2R4 w"));
}

#[test]
fn a_triple_step_may_be_taken_on_either_cell() {
    let omega = variant("omega", "");
    let fen = "12/1k10/12/12/12/12/4p7/6p5/12/5P6/1K10/12 w";
    let game = played(&omega, fen, "f3f6");
    assert!(game.position().to_string().ends_with(" b - f4f5 0 1"));
    for capture in ["g5f4", "e6f5"] {
        let taken = played(&omega, &game.position().to_string(), capture);
        assert!(!taken.position().to_string().contains('P'));
    }
    let promoting = omega.read_fen("12/1k10/5P6/12/12/12/12/12/12/12/1K10/12 w").unwrap();
    assert_eq!(texts(&promoting, "f10").split(' ').count(), 6);
    assert_eq!(omega.start().count_legal_moves(), 40);
}

#[test]
fn an_ambiguous_castling_is_the_king_taking_its_rook() {
    let small: Variant = include_str!("../data/castling-by-one-step.toml").parse().unwrap();
    let position = small.read_fen("r2k1r/pppppp/6/6/6/R2K1R w KQkq").unwrap();
    assert_eq!(texts(&position, "d1"), "d1b1 d1c1 d1c2 d1d2 d1e1 d1e2 d1f1");

    let chess960 = variant("chess960", "");
    let fen = "1k6/8/8/8/8/8/8/R5KR w HA";
    assert_eq!(texts(&chess960.read_fen(fen).unwrap(), "g1"), "g1c1 g1f1 g1f2 g1g2 g1h1 g1h2");
    for (mv, rank) in [
        ("g1h1", "R4RK1 b - "),
        ("g1c1", "2KR3R b - "),
        ("g1a1", "2KR3R b - "),
        ("a1a2", "6KR b H "),
    ] {
        let text = played(&chess960, fen, mv).position().to_string();
        assert!(text.contains(rank), "{mv}: {text}");
    }
}

#[test]
fn a_fen_is_read_as_other_programs_write_it() {
    for (name, given, meant) in [
        ("chess", "r3k2r/8/8/8/8/8/8/R3K2R w HAh - 3 9", "w KQk - 3 9"),
        ("chess", "r3k2r/8/8/8/8/8/8/R3K2R w 3 9", "w - - 3 9"),
        ("chess", "r3k2r/8/8/8/8/8/8/R3K2R b", "b KQkq - 0 1"),
        ("chess", "r3k3/8/8/8/8/8/8/R2K3R w KQkq", "w q - 0 1"),
        ("chess960", "3k4/8/8/8/8/8/8/RR2K1RR w KB", "w HB - 0 1"),
        ("chess960", "3k4/8/8/8/8/8/8/RR2K1RR w", "w - - 0 1"),
        ("makruk", "k7/8/8/8/8/8/8/K1RM~4 w - 32 7 60", "w - 32 7 60"),
        ("chess", "k7/8/8/8/8/8/8/K1R5 w - 32 7 60", "w - - 0 60"),
        ("xiangqi", "4k1e2/9/h8/9/9/9/9/H8/9/2EK5 r", "4k1b2/9/n8/9/9/9/9/N8/9/2BK5 w - - 0 1"),
        ("berolina", "k7/8/8/8/1pP1P3/8/8/K7 b - b3c4 0 1", "b - b3c4 0 1"),
    ] {
        let text = variant(name, "").read_fen(given).unwrap().to_string();
        assert!(text.ends_with(meant), "{given}: {text}");
    }
    let berolina = variant("berolina", "");
    let ambiguous = berolina.read_fen("k7/8/8/8/2PpP3/8/8/K7 b - d3").unwrap_err();
    assert!(ambiguous.to_string().contains("may be on"), "{ambiguous}");
    let counting = variant("chess", "[endings]\nchecks = 3");
    for fields in ["- - 2+1 0 9", "- - 0 9 +1+2", "- - +1+2"] {
        let position = counting.read_fen(&format!("k7/8/8/8/8/8/8/K7 w {fields}")).unwrap();
        let left = [Side::White, Side::Black].map(|side| position.checks_left(side));
        assert_eq!(left, [Some(2), Some(1)], "{fields}");
    }
    let overdone = counting.read_fen("k7/8/8/8/8/8/8/K7 w - - 0 9 +4+0").unwrap_err();
    assert_eq!(overdone.to_string(), "FEN: this game counts 3 checks");
}

#[test]
fn no_start_of_chess960_loses_its_rights_under_chess() {
    let (chess, chess960, mut starts) = (variant("chess", ""), variant("chess960", ""), 0);
    for [left, king, right] in (0..512).map(|it| [it / 64, it / 8 % 8, it % 8]) {
        if left >= king || king >= right {
            continue;
        }
        let mut rank = ['N'; 8];
        (rank[left], rank[king], rank[right]) = ('R', 'K', 'R');
        let rank = String::from_iter(rank);
        let files = String::from_iter([right, left].map(|file| char::from(b'A' + file as u8)));
        let shredder = format!("{files}{}", files.to_lowercase());
        for rights in ["KQkq", &shredder] {
            let fen =
                format!("{}/pppppppp/8/8/8/8/PPPPPPPP/{rank} w {rights}", rank.to_lowercase());
            assert!(chess960.read_fen(&fen).unwrap().to_string().contains(&shredder));
            match chess.read_fen(&fen) {
                Ok(position) => assert!(position.to_string().contains(" KQkq "), "{fen}"),
                Err(error) => assert!(error.to_string().contains("game chess960"), "{error}"),
            }
        }
        starts += 1;
    }
    assert_eq!(starts, 56);
}

#[test]
fn a_short_hopper_jumps_only_an_occupied_neighbour() {
    let moves = |betza: &str| {
        let file = format!(
            "shape = [8, 8]\npieces = {{ K = 'king', Y = 'betza({betza})', W = 'immobile' }}\n\
             setup.fen = '7k/8/8/8/8/2w5/Ww6/Y1W4K'"
        );
        texts(&file.parse::<Variant>().unwrap().start(), "a1")
    };
    for straight in ["pD", "gD", "pW2", "gW2", "pgW2", "fpD"] {
        assert_eq!(moves(straight), "a1a3", "{straight}");
    }
    for diagonal in ["pA", "gA", "pgF2", "cgA"] {
        assert_eq!(moves(diagonal), "a1c3", "{diagonal}");
    }
    assert_eq!([moves("pDD"), moves("gAA")], ["a1e1 a1g1", "a1e5"]);
}

#[test]
fn a_position_has_a_text_on_any_number_of_axes() {
    let file = |shape, white| {
        format!(
            "shape = {shape}\npieces = {{ K = 'king', R = 'rook' }}\nsetup = {{ white = {white}, mirror = true }}\n"
        )
    };
    let castling = "castling = [{ right = 'K', king = ['any', '2,0,0'], rook = ['any', '1,0,0'] }]";
    for (file, text) in [
        (file("[9]", "{ K = ['0'], R = ['1'] }"), "KR5rk w - - 0 1"),
        (file("[2, 2, 1, 3]", "{ K = ['1,0,0,0'] }"), "2/1k///2/2///2/1K w - - 0 1"),
        (
            file("[4, 1, 3]", "{ K = ['0,0,0'], R = ['3,0,0'] }") + castling,
            "k2r//4//K2R w K(3,0,0)k(3,0,2) - 0 1",
        ),
    ] {
        let variant: Variant = file.parse().unwrap();
        assert_eq!(variant.start().to_string(), text);
        assert_eq!(variant.read_fen(text).unwrap().key(), variant.start().key());
    }
}

#[test]
fn armies_may_differ() {
    let variant: Variant = "
        shape = [6, 6]
        pieces = { K = 'king', R = 'rook', N = 'knight', P = 'pawn', W = 'immobile' }
        setup.fen = 'n2k2/P5/6/6/1p4/R2K1W w Qq'
        pawns.promote_to = 'R'
        promotions = [{ side = 'black', pieces = 'P', to = 'NW', cells = ['*,0'] }]
        castling = [
            { side = 'white', right = 'Q', king = ['d1', 'b1'], rook = ['a1', 'c1'] },
            { side = 'black', right = 'Q', king = ['d6', 'a6'], rook = ['a6', 'b6'] },
        ]"
    .parse()
    .unwrap();
    let game = played(&variant, "", "d1e2");
    assert_eq!(texts(game.position(), "b2"), "b2a1n b2a1w b2b1n b2b1w");
    assert!(
        played(&variant, "n2k2/6/6/6/2P3/R2K1W w Qq", "d1b1 d6a6")
            .position()
            .to_string()
            .starts_with("kn4/6/6/6/2P3/1KR2W")
    );
}

#[test]
fn positions_are_equal_if_their_files_and_fens_are() {
    let chess = Variant::built_in("chess").unwrap();
    let after = |variant, moves| played(variant, "", moves).position().clone();
    let position = after(&chess, "Nf3 Nf6 Nc3 Nc6");
    assert_eq!(position, after(&chess, "Nc3 Nc6 Nf3 Nf6"));
    let with = |from, to| chess.read_fen(&position.to_string().replace(from, to)).unwrap();
    assert_eq!(position, with("w", "w"));
    for other in [
        with(" w ", " b "),
        with("KQkq", "Kkq"),
        with("4 3", "5 3"),
        with("4 3", "4 9"),
        with("2N2N2", "2N2B2"),
    ] {
        assert_ne!(position, other);
    }
    assert_ne!(position, after(&variant("chess", "# Another file."), "Nf3 Nf6 Nc3 Nc6"));
}

#[test]
fn a_move_from_another_position_is_legal_only_if_it_is_listed() {
    let chess = variant("chess", "");
    let open = chess.read_fen("r3k2r/8/8/8/8/8/8/R3K2R w KQkq").unwrap();
    let castling = open.parse_move("O-O").unwrap();
    assert!(open.is_legal(castling));
    // No right, a check, an attacked square on the way, a piece in the way, and the other's turn.
    for fen in [
        "r3k2r/8/8/8/8/8/8/R3K2R w Qkq",
        "r3k3/4r3/8/8/8/8/8/R3K2R w KQ",
        "r3kr2/8/8/8/8/8/8/R3K2R w KQ",
        "r3k2r/8/8/8/8/8/8/R3K1NR w KQ",
        "r3k2r/8/8/8/8/8/8/R3K2R b KQkq",
    ] {
        assert!(!chess.read_fen(fen).unwrap().is_legal(castling), "{fen}");
    }
    let (small, large) = (variant("gardner", "").start(), variant("tiger", "").start());
    assert!(
        large
            .legal_moves()
            .into_iter()
            .all(|mv| { small.is_legal(mv) == small.legal_moves().contains(&mv) })
    );
}

#[test]
#[cfg(debug_assertions)]
#[should_panic = "is not a legal move in rnbqkbnr/pppppppp/8/8/4P3"]
fn an_illegal_move_trips_a_debug_assertion() {
    let mut position = variant("chess", "").start();
    let other = position.parse_move("d4").unwrap();
    position.play("e4").unwrap();
    position.do_move(other);
}
