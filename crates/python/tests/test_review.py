"""Reviews, and what the engine says of free-for-all."""

import json

import pytest

import quadrille
from quadrille import Color

QUEEN_LOST = ["h2h3", "b7c7", "g13g12", "m8l8", "g1m7"]


def game(mode: str) -> quadrille.Game:
    played = quadrille.Game(mode=mode)
    for move in QUEEN_LOST:
        played.push(move)
    return played


@pytest.mark.parametrize("mode", ["teams", "ffa"])
def test_a_review_marks_the_lost_queen_and_tells_its_progress(mode: str) -> None:
    told = []
    review = quadrille.review(game(mode), nodes=3000, progress=lambda *step: told.append(step))
    last = review.turns[-1]
    assert told == [(turn, 5) for turn in range(1, 6)]
    assert (last.player, last.mark, last.played) == (Color.RED, "blunder", "Qg1xm7+")
    assert review.players[Color.RED].turning_points == (last,)
    assert (last.after.places is None) == (mode == "teams")
    assert last.before == review.turns[-2].after
    assert last.trend == last.after
    assert (last.reason.kind, last.reason.line[0]) == ("hangs_piece", quadrille.Move("g1m7"))
    assert last.best[0] == last.better[0]
    assert isinstance(last.better[0], quadrille.Move)
    assert "2. Red Qg1xm7+: blunder" in str(review)
    assert json.loads(review.json)["turns"][4]["loss"] == last.loss
    assert review.html.startswith("<!DOCTYPE html>")
    assert quadrille.review(quadrille.Record(game(mode).pgn4()), nodes=3000) == review


def test_a_review_of_one_player() -> None:
    for player in [Color.RED, "red"]:
        review = quadrille.review(game("ffa"), nodes=1000, threads=1, player=player)
        assert [turn.turn for turn in review.turns] == [1, 5]
        assert review.players[Color.RED].turning_points == review.turns[1:]
    with pytest.raises(quadrille.SettingError, match="no player named"):
        quadrille.review(game("ffa"), player="nobody")


def test_a_review_ends_when_its_progress_raises() -> None:
    with pytest.raises(ZeroDivisionError):
        quadrille.review(game("ffa"), progress=lambda done, _: 1 / (done - 1))
    with pytest.raises(quadrille.SettingError, match="nodes"):
        quadrille.review(game("ffa"), nodes=0)


def test_free_for_all_is_analysed_for_place() -> None:
    engine = quadrille.Engine(claims=True)
    analysis = engine.analyze(game("ffa"), depth=2)
    assert sum(analysis.places) == pytest.approx(10)
    assert sum(analysis.first) == pytest.approx(1)
    assert max(analysis.places) == analysis.places[Color.RED]
    assert not analysis.claim
    assert engine.analyze(game("teams"), depth=2).places is None
