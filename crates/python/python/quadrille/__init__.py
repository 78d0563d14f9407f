"""Four-player chess for learning: games, vector environments, tree search and training data.

Start with `Game`. `Engine` analyses a position, `VectorEnv` steps many games at once, `TreeSearch`
searches with your network, and `SelfPlay` writes training data. `Board` plays two-player variants.

`help(Game.observation)` lists a network's input planes, and `help(Game.move_to_action)` explains
how moves are numbered as actions.
"""

from quadrille import _native
from quadrille._engine import Analysis, Engine, Line, Score
from quadrille._errors import (
    DtypeError,
    Error,
    EvaluatorError,
    GameOverError,
    IllegalMoveError,
    ParseError,
    SettingError,
    ShapeError,
    ShardError,
)
from quadrille._native import (
    ACTION_COUNT,
    POLICY_PLANES,
    Board,
    Game,
    Move,
    Record,
    action_squares,
    policy_places,
    shard_paths,
)
from quadrille._pgn4 import convert_pgn4, read_pgn4
from quadrille._review import GameReview, PlayerReview, Reason, Standing, TurnReview, review
from quadrille._search import Evaluator, SearchResult, TreeSearch
from quadrille._selfplay import SelfPlay
from quadrille._shards import Shard, read_shard, read_shards
from quadrille._tensors import OBSERVATION_SHAPE
from quadrille._types import BoardOutcome, Color, Outcome, Piece
from quadrille._vector import State, VectorEnv

__version__ = _native.VERSION

__all__ = [
    "ACTION_COUNT",
    "OBSERVATION_SHAPE",
    "POLICY_PLANES",
    "Analysis",
    "Board",
    "BoardOutcome",
    "Color",
    "DtypeError",
    "Engine",
    "Error",
    "Evaluator",
    "EvaluatorError",
    "Game",
    "GameOverError",
    "GameReview",
    "IllegalMoveError",
    "Line",
    "Move",
    "Outcome",
    "ParseError",
    "Piece",
    "PlayerReview",
    "Reason",
    "Record",
    "Score",
    "SearchResult",
    "SelfPlay",
    "SettingError",
    "ShapeError",
    "Shard",
    "ShardError",
    "Standing",
    "State",
    "TreeSearch",
    "TurnReview",
    "VectorEnv",
    "action_squares",
    "convert_pgn4",
    "policy_places",
    "read_pgn4",
    "read_shard",
    "read_shards",
    "review",
    "shard_paths",
]
