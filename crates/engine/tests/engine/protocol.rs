//! UCI.

use super::*;
use quadrille_engine::uci;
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
        let ((input, commands), (answers, output)) =
            (std::io::pipe().unwrap(), std::io::pipe().unwrap());
        let server =
            std::thread::spawn(|| uci::serve(small_engine(), BufReader::new(input), output));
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
    let long = format!("position startpos moves{}", " h2h3".repeat(300_000));
    let bad: [&[u8]; _] = [
        b"dance",
        b"\xff\xfe\x1b[0m",
        b"position",
        b"position startpos h2-h3",
        b"position fen",
        b"position fen R-0,0,0,0-1,1,1,1",
        b"position startpos moves h2-h3 h3-h4",
        b"position startpos moves h2-h3 castles",
        b"go depth",
        b"go depth -1",
        b"go nodes 1e9",
        b"go movetime 99999999999999999999999",
        b"go sideways",
        b"go btime 1000",
        b"go searchmoves h2-h3",
        b"setoption",
        b"setoption name Hash value 0",
        b"setoption name Threads value many",
        b"setoption name MultiPV value 257",
        b"setoption name Mode value solo",
        b"setoption name Move Overhead value 5",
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
