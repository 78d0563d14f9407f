import gzip
import io
import itertools
import os
import pickle
from collections.abc import Callable
from pathlib import Path

import pytest

import quadrille
from quadrille import Game, read_pgn4

REAL_GAMES = os.environ.get("QUADRILLE_GAMES")
GAME = '[Variant "Teams"]\n[Red "Zoë"]\n\n1. h2-h3 {Fine.} .. b7-c7 .. R\n\n'
BROKEN = GAME + GAME.replace("b7-c7", "b7-e7") + GAME


def test_paths_and_open_files_read_alike(tmp_path: Path) -> None:
    (tmp_path / "wide.pgn4").write_text(2 * GAME, encoding="utf-16")
    packed = gzip.GzipFile(fileobj=io.BytesIO(gzip.compress(2 * GAME.encode())))
    for source in [
        tmp_path / "wide.pgn4",
        str(tmp_path / "wide.pgn4"),
        io.StringIO(2 * GAME),
        packed,
    ]:
        _, record = read_pgn4(source)
        assert (record.tags["Red"], record.turns) == ("Zoë", 3)
        assert ["setup is 4PC" in warning for warning in record.warnings] == [True]
        assert record.game().move_stack == ["h2h3", "b7c7", "resign"]
        assert record.game(1).move_stack == ["h2h3"]
    assert "Fine." in pickle.loads(pickle.dumps(record)).pgn4()
    assert (repr(record), record._repr_svg_()) == (
        "<Record of 3 turns, teams>",
        record.game().svg(),
    )
    with pytest.raises(quadrille.SettingError, match="0 to 3, not 4"):
        record.game(4)


def test_tags_stay_text(mode: str, random_game: Callable[..., Game]) -> None:
    name = 'a"]\n[Variant "x'
    (record,) = read_pgn4(io.StringIO(random_game(mode, 30).pgn4(Red=name, RedElo=1500)))
    assert (record.tags["Red"].split(), record.tags["RedElo"]) == (name.split(), "1500")
    assert record.game() == random_game(mode, 30)


def test_a_stream_without_end_is_read_as_it_goes() -> None:
    class Endless:
        def read(self, _: int) -> str:
            return GAME

    assert len(list(itertools.islice(read_pgn4(Endless()), 1000))) == 1000


def test_a_broken_game_is_placed_and_may_be_skipped(tmp_path: Path) -> None:
    path = tmp_path / "games.pgn4"
    path.write_text(BROKEN, encoding="utf-8")
    with pytest.raises(quadrille.ParseError, match=r"games\.pgn4, game 2.*b7-e7") as raised:
        list(read_pgn4(path))
    assert (raised.value.game, raised.value.line, raised.value.column) == (2, 9, 21)
    assert len(list(read_pgn4(path, errors="skip"))) == 2
    with pytest.warns(UserWarning, match="game 2"):
        assert len(list(read_pgn4(path, errors="warn"))) == 2
    with pytest.raises(quadrille.SettingError, match="ignore"):
        read_pgn4(path, errors="ignore")


def test_the_readers_warnings_reach_the_caller(tmp_path: Path) -> None:
    path = tmp_path / "games.pgn4"
    path.write_text('[StartFen4 "4PC"]\n' + 2 * GAME, encoding="utf-8")
    with pytest.warns(UserWarning, match=r"^the PGN4, line 1: .*setup is 4PC") as from_text:
        Game.from_pgn4(GAME)
    with pytest.warns(UserWarning, match=r"games\.pgn4, game 2, line .*setup is 4PC") as from_file:
        quadrille.convert_pgn4(path, tmp_path / "shards")
    assert [it.filename for it in [*from_text, *from_file]] == [__file__, __file__]


def test_the_exception_of_a_file_comes_through(tmp_path: Path) -> None:
    with pytest.raises(gzip.BadGzipFile):
        list(read_pgn4(gzip.GzipFile(fileobj=io.BytesIO(b"plain text")), errors="skip"))
    with pytest.raises(FileNotFoundError):
        list(read_pgn4(tmp_path / "none.pgn4"))


@pytest.mark.skipif(not REAL_GAMES, reason="QUADRILLE_GAMES names no folder of real games")
def test_real_games_score_as_they_did() -> None:
    rows = (Path(REAL_GAMES) / "expected.tsv").read_text().splitlines()[1:]
    assert rows
    for name, turns, expected in (row.split("\t") for row in rows):
        (record,) = read_pgn4(Path(REAL_GAMES) / name)
        game = record.game()
        if game.mode == "ffa":
            found = ",".join(map(str, game.points))
        elif outcome := game.outcome():
            found = {(0, 2): "1-0", (1, 3): "0-1", (): "1/2-1/2"}[outcome.winners]
        else:
            found = "*"
        assert (record.turns, found) == (int(turns), expected), name
    assert len(list(read_pgn4(Path(REAL_GAMES) / "ffa-2018-many.pgn4"))) == 177
