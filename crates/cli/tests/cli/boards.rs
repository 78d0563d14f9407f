use crate::{run, run_with};

fn board(args: &str) -> crate::Outcome {
    run(&["board"].into_iter().chain(args.split(' ')).collect::<Vec<_>>())
}

#[test]
fn perft_counts_built_in_games_and_files() {
    assert_eq!(board("perft 4 --game cylinder --threads 2 --backend rays").ok(), "211036\n");
    assert_eq!(
        board("perft 1 --game chess --fen 7k/8/8/8/8/8/8/K7 --divide").ok(),
        "a1a2: 1\na1b1: 1\na1b2: 1\n3\n"
    );
    let file = board("games gardner").ok().replace('\n', "\r\n");
    assert_eq!(
        run_with(&["board", "perft", "3", "--game", "-"], format!("\u{feff}{file}")).ok(),
        "506\n"
    );
    assert_eq!(board("games").ok().lines().count(), 11);
    assert_eq!(board("moves --game raumschach").ok().lines().next(), Some("0,0,1-0,1,2"));
}

#[test]
fn attacks_go_round_and_stop_at_blockers_and_holes() {
    let rook = "attacks --shape 5x3 --wrap 0 --piece rook --at 1,0 --occupied 2,0;4,0 --holes 1,2";
    for backend in ["slices", "magic", "shells", "rays"] {
        assert_eq!(board(&format!("{rook} --backend {backend}")).ok(), "0,0\n1,1\n2,0\n4,0\n");
    }
}

#[test]
fn show_draws_a_grid_of_flat_boards() {
    let drawn = [
        "show --shape 3x3x2x2 --piece bishop --at 0,0,0,0 --occupied 1,1,0,0 --holes 2,0,1,1",
        "show --game gardner --at b1",
    ];
    insta::assert_snapshot!(drawn.map(|args| board(args).ok()).join("\n"));
}

#[test]
fn info_tells_of_directions_lines_and_cuts() {
    let info = board("info --shape 4x4x4x4x4").ok();
    for fact in
        ["Directions: 242 (", "Lines: 33616 (", "14 into sheared 4x4x4 cubes", "bytes of tables"]
    {
        assert!(info.contains(fact), "{fact} is not in {info}");
    }
}

#[test]
fn bad_input_names_its_option() {
    let wrong = [
        "attacks --shape 65x64 --piece rook --at 0,0",
        "attacks --shape 99999999999999999999x2 --piece rook --at 0,0",
        "attacks --shape 8by8 --piece rook --at 0,0",
        "attacks --shape 8x8 --wrap 2 --piece rook --at 0,0",
        "attacks --shape 8x8 --piece wizard --at 0,0",
        "attacks --shape 8x8 --piece rook --at 0,8",
        "attacks --shape 8x8 --piece rook --at 0,0 --holes 0,0",
        "attacks --shape 8x8 --piece rook --at 0,0 --occupied 1,1;2",
        "perft 99 --game chess",
        "perft 1 --game raumschach --fen 5/5",
    ];
    insta::assert_snapshot!(wrong.map(|args| board(args).refused()).concat());
    assert!(board("perft 1 --game chekers").refused().contains("none of the built-in games"));
}
