import copy
import pickle
from pathlib import Path
from xml.etree import ElementTree

import pytest

import quadrille
from quadrille import Board, BoardOutcome

RULES = Path(__file__).parents[2] / "hypergames/games/gardner.toml"


def test_a_game_of_chess() -> None:
    board = Board()
    assert (board.shape, board.perft(4), board.piece_map()["e1"]) == ((8, 8), 197_281, "K")
    for move in ["f2f3", "e7e5", "g2g4", "d8h4"]:
        board.push(move)
    assert (board.is_check(), board.turn, board.legal_moves) == (True, "white", [])
    assert board.outcome() == BoardOutcome("checkmate", "black", "0-1")
    for late in [board.resign, lambda: board.push("a2a3")]:
        with pytest.raises(quadrille.GameOverError):
            late()
    assert (board.pop(), board.is_game_over()) == ("d8h4", False)
    assert eval(repr(board)) == board != Board()
    assert ElementTree.fromstring(board._repr_svg_()).tag.endswith("svg")
    assert "P" in str(board)


@pytest.mark.parametrize("name", Board.games())
def test_every_way_to_copy_keeps_the_game(name: str) -> None:
    board = Board(name)
    for _ in range(3):
        board.push(board.legal_moves[-1])
    board.resign()
    for other in [copy.copy(board), pickle.loads(pickle.dumps(board))]:
        assert (other, other.move_stack) == (board, board.move_stack)
        assert other.outcome() == BoardOutcome("resignation", "white", "1-0")
        other.pop()
        assert other != board


def test_a_game_file(tmp_path: Path) -> None:
    text = "# Mine.\n" + RULES.read_text()
    (tmp_path / "mine.toml").write_text(text, encoding="utf-16")
    board = Board(tmp_path / "mine.toml")
    assert board == Board.from_toml(text) == Board.from_saved(board.saved())
    assert board.perft(3) == Board("gardner").perft(3)
    assert repr(board).startswith("<Board")
    (tmp_path / "old.toml").write_text("# Zoë\n" + text, encoding="latin-1")
    with pytest.warns(UserWarning, match="old.toml.*windows-1252"):
        assert "Zoë" in Board(tmp_path / "old.toml").saved()


def test_bad_input(tmp_path: Path) -> None:
    with pytest.raises(quadrille.SettingError, match=r"'chesss'.*xiangqi"):
        Board("chesss")
    with pytest.raises(FileNotFoundError):
        Board(tmp_path / "none.toml")
    (tmp_path / "bad.toml").write_text("board = ")
    (tmp_path / "long.toml").write_text("#" * 1_000_000)
    for call in [
        lambda: Board(tmp_path / "bad.toml"),
        lambda: Board(tmp_path / "long.toml"),
        lambda: Board(fen="8/8"),
        lambda: Board.from_toml("x"),
        lambda: Board.from_saved("x"),
    ]:
        with pytest.raises(quadrille.ParseError):
            call()
    with pytest.raises(quadrille.IllegalMoveError, match=r"e2e5.*in rnbq"):
        Board().push("e2e5")
    board = Board()
    board.resign()
    with pytest.raises(IndexError):
        board.pop()
    assert board.is_game_over()


def test_no_message_drives_a_terminal() -> None:
    escape = "\x1b[2J"
    for call in [
        lambda: Board().push(escape),
        lambda: Board(fen=escape),
        lambda: Board.from_toml(escape),
        lambda: Board.from_saved(escape),
        lambda: quadrille.Game(start=escape),
        lambda: quadrille.Game(rules=escape),
        lambda: quadrille.Game().pgn4(**{escape: 1}),
        lambda: quadrille.Game.from_pgn4(f"1. {escape}"),
    ]:
        with pytest.raises(quadrille.Error) as raised:
            call()
        assert "\x1b" not in str(raised.value)


def test_moves_in_san() -> None:
    board = Board()
    for move in ["e4", "e7-e5", "Nf3", "b8c6"]:
        board.push(move)
    assert board.move_stack == ["e2e4", "e7e5", "g1f3", "b8c6"]
    assert (board.san("f3e5"), board.parse_san("Bb5")) == ("Nxe5", "f1b5")
    with pytest.raises(quadrille.IllegalMoveError, match="Nf6"):
        board.san("Nf6")


def test_play_goes_on_past_a_draw_that_nobody_claims() -> None:
    board = Board()
    for move in ["g1f3", "g8f6", "f3g1", "f6g8"] * 2:
        board.push(move)
    assert board.outcome() == BoardOutcome("repetition", None, "1/2-1/2")
    with pytest.raises(quadrille.IllegalMoveError):
        board.push("e2e5")
    board.push("e2e4")
    assert board.outcome() is None
    assert pickle.loads(pickle.dumps(board)).move_stack == board.move_stack

    late = Board(fen="k7/8/1K6/8/8/8/8/7R w - - 100 80")
    assert quadrille.Engine().analyze(late, depth=1).best_move == "h1h8"
    late.push("h1h8")
    assert late.outcome() == BoardOutcome("checkmate", "white", "1-0")
