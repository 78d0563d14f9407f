import pytest

import quadrille
from positions import HANGING_QUEEN
from quadrille import Board, Engine, Game, Move, Score


def test_it_takes_a_queen(mode: str) -> None:
    found = Engine().analyze(Game(mode, HANGING_QUEEN), depth=2, lines=3)
    assert (found.best_move, type(found.best_move), len(found.lines)) == ("k2k9", Move, 3)
    assert found.score.centipawns > found.lines[1].score.centipawns


def test_it_mates_on_another_board() -> None:
    board = Board(fen="6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1")
    found = Engine().analyze(board)
    assert (found.best_move, found.score) == ("a1a8", Score(None, 1, None, "#1"))
    assert str(found.score) == "#1"
    board.push(found.best_move)
    with pytest.raises(quadrille.GameOverError, match="checkmate"):
        Engine().analyze(board)


def test_free_for_all_has_a_forecast() -> None:
    found = Engine().analyze(Game("ffa"), depth=1)
    assert (type(found.places), type(found.first), found.claim) == (tuple, tuple, False)
    assert (sum(found.places), sum(found.first)) == pytest.approx((10, 1), abs=0.01)
    assert Engine().analyze(Game("teams"), depth=1).places is None


def test_a_cleared_engine_repeats_itself() -> None:
    engine = Engine(hash_mb=1)
    first = engine.analyze(Game(), nodes=5000)
    engine.clear()
    assert engine.analyze(Game(), nodes=5000) == first


def test_a_search_with_no_time_still_gives_a_move() -> None:
    assert Engine(threads=2).analyze(Game(), time=0).best_move in Game().legal_moves


@pytest.mark.parametrize(
    "limits", [{"depth": 0}, {"nodes": -1}, {"time": float("nan")}, {"time": -1}, {"lines": 0}]
)
def test_bad_limits(limits: dict[str, float]) -> None:
    for game in [Game(), Board()]:
        with pytest.raises(quadrille.SettingError, match=next(iter(limits))):
            Engine().analyze(game, **limits)


def test_bad_settings() -> None:
    for settings in [{"hash_mb": 10**12}, {"threads": 0}]:
        with pytest.raises(quadrille.SettingError, match=next(iter(settings))):
            Engine(**settings)
    game = Game()
    game.resign()
    with pytest.raises(quadrille.GameOverError, match="resignation"):
        Engine().analyze(game)
