"""PGN4 files, as a stream of records or as shards."""

import os
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from pathlib import Path
from typing import Literal, Protocol, TypeAlias

from quadrille import _native
from quadrille._errors import ParseError, SettingError
from quadrille._native import Record
from quadrille._settings import Reward

OnError: TypeAlias = Literal["raise", "warn", "skip"]
FilePath: TypeAlias = str | os.PathLike[str]

_BLOCK = 1 << 16


class Readable(Protocol):
    def read(self, size: int, /) -> bytes | str: ...


def read_pgn4(source: FilePath | Readable, *, errors: OnError = "raise") -> Iterator[Record]:
    """Reads the games of a PGN4 file one at a time, so a file of any size fits in memory.

    `source` is a path, or an open file such as `gzip.open` gives. A game that cannot be read
    raises `ParseError`. With `errors="warn"` or `"skip"`, such a game is left out and the reading
    goes on.
    """
    _check(errors)
    return (record for record in _read(source, errors) if record is not None)


def convert_pgn4(
    files: FilePath | Iterable[FilePath],
    out: FilePath,
    *,
    reward: Reward = "place",
    games_per_shard: int = 32,
    threads: int = 0,
    errors: OnError = "raise",
) -> list[Path]:
    """Stores the games of PGN4 files as shards in the folder `out`, and returns their paths.

    If an earlier call was stopped, this one resumes it. A game that cannot be read raises
    `ParseError`, or is left out with `errors="warn"` or `"skip"`. Anything in a game that is
    unusual but can still be read gives a `UserWarning`. `threads=0` means one for each core.
    """
    _check(errors)
    paths = [Path(it) for it in ([files] if isinstance(files, str | os.PathLike) else files)]
    conversion = _native.Conversion(out, _each_file(paths), reward, games_per_shard, threads)
    with closing(conversion):
        for path in paths:
            for number, record in enumerate(_read(path, errors), 1):
                for warning in record.warnings if record else []:
                    warnings.warn(f"{path}, game {number}, {warning}", stacklevel=2)
                try:
                    conversion.add(record)
                except SettingError as cause:
                    raise SettingError(f"{path}, game {number}: {cause}") from None
        conversion.flush()
    return _native.shard_paths(out)


def _check(errors: OnError) -> None:
    if errors not in ("raise", "warn", "skip"):
        raise SettingError(f"errors {errors!r:.60}: expected raise, warn or skip")


def _each_file(paths: list[Path]) -> Iterator[Callable[[], bytes]]:
    for path in paths:
        if path.exists() and not path.is_file():
            raise SettingError(f"{path} is no file; shards need one, to tell a run that can go on")
        with path.open("rb") as file:
            yield _blocks(file)


def _blocks(file: Readable) -> Callable[[], bytes]:
    def next_block() -> bytes:
        block = file.read(_BLOCK)
        return block.encode(errors="surrogateescape") if isinstance(block, str) else block

    return next_block


def _read(source: FilePath | Readable, errors: OnError) -> Iterator[Record | None]:
    """Yields each game, and `None` for a game that cannot be read and is left out."""
    if isinstance(source, str | os.PathLike):
        with Path(source).open("rb") as file:
            yield from _read(file, errors)
        return
    name = str(getattr(source, "name", "the PGN4")).encode(errors="backslashreplace").decode()
    reader = _native.Reader(name, _blocks(source))
    while True:
        try:
            record = reader.read()
        except ParseError as error:
            if errors == "raise":
                raise
            if errors == "warn":
                warnings.warn(str(error), stacklevel=1)
            yield None
            continue
        if record is None:
            return
        yield record
