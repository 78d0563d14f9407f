import random
from collections.abc import Callable

import pytest

import quadrille


@pytest.fixture(params=["teams", "ffa"])
def mode(request: pytest.FixtureRequest) -> str:
    return request.param


@pytest.fixture
def random_game() -> Callable[..., quadrille.Game]:
    def play(mode: str, moves: int, seed: int = 0) -> quadrille.Game:
        game, draw = quadrille.Game(mode), random.Random(seed)
        while len(game.move_stack) < moves and not game.is_game_over():
            game.push(draw.choice(game.legal_moves))
        return game

    return play
