//! UCI.

use super::*;
use quadrille_engine::uci;
use quadrille_geometry::ByColor;
use std::io::{BufRead, BufReader, PipeReader, PipeWriter, Read, Write};
use std::thread::JoinHandle;

/// An engine at the other end of two pipes.
struct Peer {
    commands: PipeWriter,
    answers: BufReader<PipeReader>,
    server: JoinHandle<std::io::Result<()>>,
}

impl Peer {
    fn new() -> Self {
        Self::speaking(uci::Dialect::Standard)
    }

    fn speaking(dialect: uci::Dialect) -> Self {
        let ((input, commands), (answers, output)) =
            (std::io::pipe().unwrap(), std::io::pipe().unwrap());
        let server = std::thread::spawn(move || {
            uci::serve_in(dialect, small_engine(), BufReader::new(input), output)
        });
        Self { commands, answers: BufReader::new(answers), server }
    }

    /// Sends `commands`, and gives the lines up to the first that starts with `last`.
    fn ask(&mut self, commands: impl AsRef<[u8]>, last: &str) -> Vec<String> {
        self.commands.write_all(&[commands.as_ref(), b"\n"].concat()).unwrap();
        let mut lines = Vec::new();
        while !lines.last().is_some_and(|line: &String| line.starts_with(last)) {
            lines.push(self.answers.by_ref().lines().next().expect("an answer").unwrap());
        }
        lines
    }

    fn last(&mut self, commands: &str, last: &str) -> String {
        self.ask(commands, last).pop().unwrap()
    }

    /// Ends the input, and gives what is still said.
    fn hang_up(self) -> Vec<String> {
        drop(self.commands);
        let rest = self.answers.lines().map(Result::unwrap).collect();
        self.server.join().unwrap().unwrap();
        rest
    }
}

fn fen(pieces: &str, turn: Color) -> String {
    format!("position fen {}", setup(pieces).with_turn(turn).build(Rules::TEAMS).unwrap())
}

#[test]
fn the_handshake() {
    insta::assert_snapshot!(Peer::new().ask("\u{feff}uci\risready\r", "readyok")[1..].join("\n"));
}

#[test]
fn a_bad_command_is_answered_and_changes_nothing() {
    let mut peer = Peer::new();
    let position = "position startpos moves h2-h3 b7c7+\nisready";
    peer.ask(position, "readyok");
    let long = format!("setoption name{}", " Hash".repeat(300_000));
    let bad: [&[u8]; _] = [
        b"dance",
        b"\xff\xfe\x1b[0m",
        b"setoption",
        b"setoption name Hash value 0",
        b"setoption name Threads value many",
        b"setoption name MultiPV value 257",
        b"setoption name Mode value solo",
        b"setoption name engine_team value purple",
        b"setoption name Mood value 5",
        b"setoption name Skill Level value 21",
        b"setoption name Rules value Duck",
        b"setoption name UCI_Variant value chess",
        b"go perft",
        b"go perft 13",
        long.as_bytes(),
    ];
    let answers = bad.map(|command| peer.ask(command, "").concat());
    insta::assert_snapshot!(answers.join("\n"));
    let mut undisturbed = Peer::new();
    undisturbed.ask(position, "readyok");
    let [said, expected] = [peer, undisturbed].map(|mut peer| {
        let lines = peer.ask("go depth 4", "bestmove");
        lines.iter().map(|line| line.split(" nps").next().unwrap().to_owned()).collect::<Vec<_>>()
    });
    assert_eq!(said, expected);
}

#[test]
fn a_finished_game_is_announced_and_gets_no_move() {
    let mut peer = Peer::new();
    let mut verdict =
        |position: String| peer.ask(format!("{position}\ngo movetime 50"), "").concat();
    let (red, green) = ("rKh1 bKa4 yKg14 gKn8 rRb11", "rKd1 bKa7 yKg14 gKn8 gRk2 gRj5");
    let mate = fen(&format!("{red} rRe10"), Color::Red) + " moves e10-a10#";
    assert_eq!(verdict(mate), "info string Game completed. RY won.");
    assert_eq!(
        verdict(fen(green, Color::Green) + " moves j5j1"),
        "info string Game completed. BG won."
    );
    let taken = fen(&format!("{red} rRe4"), Color::Red) + " moves e4xa4";
    assert_eq!(verdict(taken), "info string Game completed. RY won.");
    assert_eq!(
        verdict(fen(&format!("{red} rRe5"), Color::Blue)),
        "info string Game completed. Stalemate."
    );
    let duel = setup("rKh1 bKa4 rRb11 rRe10").build(Rules::FREE_FOR_ALL).unwrap();
    let duel = format!("setoption name Mode value FFA\nposition fen {duel} moves e10a10");
    assert_eq!(verdict(duel), "info string Game completed. Red won.");
    assert_eq!(peer.hang_up(), [""; 0]);
}

#[test]
fn scores_and_promotions_are_written_in_the_dialect() {
    let mut peer = Peer::new();
    let lines = peer.ask(
        fen("rKh1 bKa4 yKg14 gKn8 rRb11 rPa10", Color::Red) + "\ngo depth 3 searchmoves a10a11q",
        "bestmove",
    );
    assert!(
        lines[0].contains(" score mate 1 ") && lines[0].ends_with(" pv a10-a11=Q"),
        "{lines:?}"
    );
    assert_eq!(lines.last().unwrap(), "bestmove a10-a11=Q");
    let lines =
        peer.ask("setoption name multipv value 2\nposition startpos\ngo depth 1", "bestmove");
    assert!(lines[1].starts_with("info depth 1 ") && lines[1].contains(" multipv 2 score cp "));
}

#[test]
fn an_infinite_search_answers_isready_and_holds_its_move_until_stop() {
    let mut peer = Peer::new();
    let solved = fen("rKh1 bKa4 yKg14 gKn8 rRb11 rRe4", Color::Red);
    peer.ask(solved + "\ngo infinite depth 1", "info depth 1");
    assert_eq!(peer.ask("isready", "readyok"), ["readyok"]);
    assert_eq!(peer.ask("stop", "bestmove"), ["bestmove e4-a4"]);
    assert_eq!(peer.ask("stop\nisready", "readyok"), ["readyok"]);
}

#[test]
fn a_new_position_ends_an_endless_search_and_waits_for_a_limited_one() {
    let mut peer = Peer::new();
    peer.ask("go", "info depth 2");
    peer.ask("position startpos moves h2h3", "bestmove");
    let lines = peer.ask("go depth 5\nposition startpos\ngo depth 1", "bestmove");
    assert!(lines[lines.len() - 2].starts_with("info depth 5 "));
    assert_eq!(peer.ask("", "bestmove").len(), 2);
}

#[test]
fn the_end_of_the_input_and_quit_end_any_search() {
    for commands in ["go infinite", "go depth 90", "go depth 90\nquit\nuci"] {
        let mut peer = Peer::new();
        writeln!(peer.commands, "{commands}").unwrap();
        assert!(peer.hang_up().last().unwrap().starts_with("bestmove "));
    }
}

#[test]
fn the_mode_decides_who_is_an_enemy() {
    let mut peer = Peer::new();
    let count = "get_num_legal_moves";
    let position = fen("rKd1 bKa7 yKg14 gKn8 yNe1", Color::Red);
    assert_eq!(peer.last(&format!("{position}\n{count}"), "info"), "info string n_legal 2");
    let ffa = format!("setoption name Mode value ffa\n{count}");
    assert_eq!(peer.last(&ffa, "info"), "info string n_legal 3");
    assert_eq!(peer.last(&format!("ucinewgame\n{count}"), "info"), "info string n_legal 20");
}

#[test]
fn after_a_refused_position_there_is_no_move() {
    let mut peer = Peer::new();
    let long = format!("position startpos moves{}", " h2h3".repeat(300_000));
    let refused = [
        "position",
        "position startpos h2-h3",
        "position fen",
        "position fen R-0,0,0,0-1,1,1,1",
        "position startpos moves h2-h3 h3-h4",
        "position startpos moves h2-h3 castles",
        "position startpos moves Be1-f3",
        &long,
    ];
    let answers = refused.map(|command| {
        assert_ne!(peer.last("position startpos\ngo depth 1", "bestmove"), "bestmove 0000");
        let lines = peer.ask(format!("{command}\ngo infinite"), "bestmove");
        assert_eq!(lines[1..], ["bestmove 0000"], "{lines:?}");
        assert_eq!(peer.last("get_num_legal_moves", ""), "info string n_legal 0");
        lines[0].clone()
    });
    insta::assert_snapshot!(answers.join("\n"));
    assert_ne!(peer.last("ucinewgame\ngo depth 1", "bestmove"), "bestmove 0000");
}

#[test]
fn every_go_gets_a_legal_move() {
    let mut peer = Peer::new();
    let long = format!("go searchmoves{}", " h2h3".repeat(300_000));
    for command in [
        "go depth 2 rdelay 100",
        "hello go depth 1",
        "go movetime 14.5",
        "go movetime -1",
        "go wtime 100 btime 100 winc -1 binc -1",
        "go btime 100",
        "go depth -1",
        "go depth",
        "go depth 1 movetime 99999999999999999999999",
        "go depth 1 searchmoves h2-h5",
        &long,
    ] {
        let answer = peer.last(command, "bestmove");
        assert!(Game::default().play(mv(&answer["bestmove ".len()..])).is_ok(), "{answer}");
    }
    let lines = peer.ask("go searchmoves b7-c7 Ne1-d3 depth 1 rdelay 5", "bestmove");
    assert_eq!(lines[0], "info string Skipped in go: 'b7-c7' 'rdelay' '5'");
    assert_eq!(lines.last().unwrap(), "bestmove e1-d3");
}

#[test]
fn a_position_is_read_as_other_programs_send_it() {
    let mut peer = Peer::new();
    let mut answer = |position: &str| {
        let commands =
            format!("setoption name engine_team value red_yellow\nucinewgame\n{position}");
        peer.ask(commands + "\ngo depth 1", "bestmove")[0].split(" nps").next().unwrap().to_owned()
    };
    let expected = answer("position startpos moves e1f3 b7c7 g13g12 m8l8 h2h3 a5c6 h14g13");
    assert!(expected.starts_with("info depth 1 "));
    for start in ["", "fen4 4PC", "fen 4PC"] {
        let moves = "Ne1-f3 b7-c7 g12 m8-l8 h3 Nc6 Qh14-g13";
        assert_eq!(answer(&format!("position {start} moves {moves}")), expected, "{start}");
    }
    let promoting = fen(&format!("{KINGS} rPe10"), Color::Red);
    assert_eq!(
        answer(&format!("{promoting} moves e10e11R")),
        answer(&format!("{promoting} moves e11=R"))
    );
}

#[test]
fn a_ponder_search_keeps_its_time_and_goes_on_after_the_hit() {
    let mut peer = Peer::new();
    // A millisecond does not reach this depth, so the clock must stand until the hit.
    peer.ask("go ponder movetime 1", "info depth 8");
    peer.ask("ponderhit", "bestmove");

    let lines = peer.ask("ucinewgame\ngo ponder depth 8\nponderhit", "bestmove");
    assert!(lines[lines.len() - 2].starts_with("info depth 8 "), "{lines:?}");

    peer.ask("go ponder depth 1", "info depth 1");
    assert_eq!(peer.ask("isready", "readyok"), ["readyok"]);
    assert_eq!(peer.ask("ponderhit", "bestmove").len(), 1);
    peer.ask("go ponder wtime 60000 btime 60000\nstop", "bestmove");
}

#[test]
fn with_the_ponder_option_the_expected_reply_is_named_and_can_be_pondered_on() {
    let mut peer = Peer::new();
    assert!(!peer.last("go depth 4", "bestmove").contains("ponder"));
    for mode in ["Teams", "FFA"] {
        let options = format!("setoption name Ponder value true\nsetoption name Mode value {mode}");
        let lines = peer.ask(format!("{options}\nucinewgame\ngo depth 4"), "bestmove");
        let [.., info, answer] = &lines[..] else { panic!("{lines:?}") };
        let moves = answer.replace("bestmove ", "").replace(" ponder", "");
        assert!(answer.contains(" ponder ") && info.contains(&format!(" pv {moves}")), "{lines:?}");
        let ponder = format!("position startpos moves {moves}\ngo ponder depth 2\nponderhit");
        assert_ne!(peer.last(&ponder, "bestmove"), "bestmove 0000");
    }
    // Green's reply mates.
    let lost = fen("rKd1 bKa7 yKg14 gKn8 gRk2 gRj5", Color::Yellow);
    let lines =
        peer.ask(format!("setoption name Mode value Teams\n{lost}\ngo depth 3"), "bestmove");
    assert!(lines[lines.len() - 2].contains("mate -1") && !lines.concat().contains("ponder"));
}

#[test]
fn the_engine_moves_on_after_a_draw_that_the_runner_has_not_called() {
    let mut peer = Peer::new();
    let shuffle = " e1-f3 a5-c6 j14-i12 n10-l9 f3-e1 c6-a5 i12-j14 l9-n10";
    let late = fen("rKh1 bKa4 yKg14 gKn8 rRb11 rRe10", Color::Red).replace("-0-x", "-200-x");
    for mode in ["Teams", "FFA"] {
        let repeated =
            [2, 3].map(|times| format!("position startpos moves{}", shuffle.repeat(times)));
        for position in repeated.into_iter().chain([late.clone(), fen(KINGS, Color::Red)]) {
            // A piped script ends even if there is no answer.
            let script = format!("setoption name Mode value {mode}\n{position}\ngo depth 2\n");
            let mut said = Vec::new();
            uci::serve(small_engine(), script.as_bytes(), &mut said).unwrap();
            let said = String::from_utf8(said).unwrap();
            assert!(said.contains("\nbestmove ") && !said.contains("string"), "{script}{said}");
        }
    }
    assert_eq!(peer.last(&format!("{late}\ngo depth 2"), "bestmove"), "bestmove e10-a10");
}

#[test]
fn a_search_may_start_on_a_table_that_is_not_yet_prepared() {
    let answers = ["", "\nisready"].map(|wait| {
        let lines =
            Peer::new().ask(format!("setoption name Hash value 64{wait}\ngo depth 6"), "bestmove");
        lines[lines.len() - 2].split(" nps").next().unwrap().to_owned()
    });
    assert_eq!(answers[0], answers[1]);
}

#[test]
fn the_4pchess_dialect_has_the_movers_score_after_one_pv() {
    let mut peer = Peer::speaking(uci::Dialect::FourPChess);
    let mate = fen("rKd1 bKa7 yKg14 gKn8 gRk2 gRj5", Color::Green);
    let lines = peer.ask(format!("setoption name MultiPV value 2\n{mate}\ngo depth 1"), "bestmove");
    assert_eq!(lines.len(), 2);
    assert!(lines[0].starts_with("info depth 1 time "));
    assert!(lines[0].contains(" pv j5-j1 score 100000000 nps "), "{lines:?}");

    let lines = peer.ask("position startpos\ngo\nstop\nget_num_legal_moves", "info string");
    assert!(lines[lines.len() - 2].starts_with("bestmove "));
}

#[test]
fn resignations_are_read_and_a_claim_is_made_only_on_request() {
    let mut peer = Peer::new();
    let duel = setup("rKh1 rPh2 yKg14 yPg13 bKa7").with_points(ByColor::new([41, 0, 0, 0]));
    let start = duel.with_turn(Color::Blue).build(Rules::FREE_FOR_ALL).unwrap();
    for leaving in ["R", "T"] {
        let go = format!("position fen {start} moves {leaving} a7-a8 g13-g12\ngo depth 2");
        let claims = |on| format!("setoption name ClaimWins value {on}\n{go}");
        assert!(peer.last(&go, "bestmove").starts_with("bestmove h"));
        assert_eq!(peer.last(&claims(true), "bestmove"), "bestmove resign");
        assert!(peer.last(&claims(false), "bestmove").starts_with("bestmove h"));
    }
    let ended = peer.last("position startpos moves h2-h3 R\ngo depth 1", "info");
    assert_eq!(ended, "info string Game completed. RY won.");
    let twice = peer.last(&format!("position fen {start} moves R R"), "info");
    assert!(twice.starts_with("info string Invalid move 'R' (number 2)"), "{twice}");
}

#[test]
fn a_network_file_is_loaded_and_a_damaged_one_changes_nothing() {
    let (mut peer, folder) = (Peer::new(), tempfile::tempdir().unwrap());
    let [sound, cut] = ["a  value.nnue", "cut"].map(|name| folder.path().join(name));
    std::fs::write(&sound, networks::file(0)).unwrap();
    std::fs::write(&cut, &networks::file(0)[..99]).unwrap();
    let mut scores = |option: String| {
        let said = peer.ask(format!("setoption name {option}\nucinewgame\ngo depth 3"), "bestmove");
        let before_time = |line: &String| line.split(" nps").next().unwrap().to_owned();
        said.iter().map(before_time).collect::<Vec<_>>()
    };
    let built_in = scores("Threads value 1".into());
    let loaded = scores(format!("EvalFile value {}", sound.display()));
    assert_ne!(loaded, built_in);
    let refused = scores(format!("EvalFile value {}", cut.display()));
    assert!(refused[0].contains("Invalid option: EvalFile") && refused[0].contains("cut short"));
    assert_eq!(refused[1..], loaded);
    let classical = scores("UseNNUE value false".into());
    assert!(classical != loaded && classical != built_in);
    assert_eq!(scores("UseNNUE value TRUE".into()), loaded);
    assert_eq!(scores("EvalFile value <empty>".into()), built_in);
}

#[test]
fn a_position_is_drawn_listed_and_counted() {
    let mut peer = Peer::new();
    let mut game = Game::default();
    game.play(mv("f2f3")).unwrap();
    let drawn = peer.ask("position startpos moves f2f3\nd", "Key: ");
    assert!(drawn.contains(&format!("Fen: {}", game.position())) && drawn[0].contains("yK"));
    let listed = peer.last("legalmoves", "legalmoves");
    let mut moves = Vec::from_iter(listed.split(' ').skip(1).map(mv));
    moves.retain(|mv| game.legal_moves().contains(mv));
    assert_eq!(moves.len(), 18);
    let counts = peer.ask("position startpos\ngo perft 2", "Nodes searched");
    assert!(counts.contains(&"f2-f3: 18".into()) && counts[20..] == ["", "Nodes searched: 395"]);
    let over = peer.ask("position startpos moves R\nlegalmoves\ngo perft 1", "Nodes searched");
    assert_eq!(over, ["legalmoves", "", "Nodes searched: 0"]);
    assert!(peer.ask("position x\nd", "info string Invalid command: the last").len() == 2);
}

#[test]
fn a_position_means_the_same_whatever_came_before_it() {
    let mut peer = Peer::new();
    for moves in
        ["h2h3", "h2h3 b7c7", "h2h3 b7c7", "h2h3 b7d7 g13g12", "h2h3 x", "h2h3", "", "h2h4"]
    {
        let command = format!("position startpos moves {moves}\nlegalmoves\nd\nisready");
        let [mut said, mut expected] =
            [&mut peer, &mut Peer::new()].map(|it| it.ask(&command, "readyok"));
        said.sort();
        expected.sort();
        assert_eq!(said, expected);
    }
}

#[test]
fn the_rules_option_changes_the_moves_until_it_is_emptied() {
    let mut peer = Peer::new();
    let mut moves = |commands: &str| peer.last(&format!("{commands}\nlegalmoves"), "legalmoves");
    assert!(moves(&fen(&format!("{KINGS} rPe7"), Color::Red)).contains("e7-e8 "));
    let promoting = moves("setoption name Rules value Prom=8 PromoteTo=R");
    assert!(promoting.contains("e7-e8=R") && !promoting.contains("=Q"));
    assert!(moves("setoption name Rules value <empty>").contains("e7-e8 "));
    let passing = fen(&format!("{KINGS} rPe2 bPd4"), Color::Red) + " moves e2-e4";
    let with = moves(&passing);
    assert!(with.len() > moves("setoption name Rules value none").len(), "{with}");
}

#[test]
fn clear_hash_forgets_earlier_searches() {
    let mut peer = Peer::new();
    let mut nodes = |before: &str| {
        let lines = peer.ask(format!("{before}\ngo depth 5"), "bestmove");
        lines[lines.len() - 2].split(" nps").next().unwrap().to_owned()
    };
    let first = nodes("");
    assert_ne!(nodes(""), first);
    assert_eq!(nodes("setoption name Clear Hash"), first);
}
