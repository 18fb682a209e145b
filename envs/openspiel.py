"""The competitive games as OpenSpiel games, one action at a time, so that its algorithms can play them."""

import json
from functools import cache, lru_cache
from typing import Any, cast

import numpy as np
import pyspiel

from ..agents.bots import BotSpec, load_bot
from ..agents.competitions import competition, make_engine
from ..agents.lookahead import play_on
from ..agents.names import for_rules
from ..core.errors import IllegalMoveError, WizardkitError
from ..games.catalog import game_spec
from ..games.compiling import Records
from ..games.dice import spread_seed
from ..games.engine import Engine, Integers, RecordGame, as_bytes, as_records, copy_rows
from ..games.knowledge import key_of

_DICE_ROLLED, _FACES = 6, 256
"""A game opens with these chance nodes, which make the seed of all its shuffles."""
_LONGEST = 1_000_000  # OpenSpiel wants a bound, and the rules' own would be as good as none.
_ONLY_GAME = np.zeros(1, np.int64)
_Type = pyspiel.GameType


@cache
def register(name: str) -> str:
    """Returns the name that `pyspiel.load_game` then knows."""
    sizes = competition(name).engine.table_sizes
    kind = _Type(
        short_name=f"wizardkit_{name}",
        long_name=game_spec(name).title,
        dynamics=_Type.Dynamics.SEQUENTIAL,
        chance_mode=_Type.ChanceMode.EXPLICIT_STOCHASTIC,
        information=_Type.Information.IMPERFECT_INFORMATION,
        utility=_Type.Utility.GENERAL_SUM,
        reward_model=_Type.RewardModel.TERMINAL,
        max_num_players=sizes[-1],
        min_num_players=sizes[0],
        provides_information_state_string=True,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification={"players": sizes[0], "rules": "", "cards": ""},
    )
    pyspiel.register_game(kind, type(f"WizardGame_{name}", (WizardGame,), {"name": name, "kind": kind}))
    return str(kind.short_name)


def load(name: str, players: int, rules: dict[str, Any], cards: str) -> "WizardGame":
    """OpenSpiel writes parameters into a game's name, where a comma or a bracket would break it, so they go as hex."""
    texts = {"rules": json.dumps(rules) if rules else "", "cards": cards}
    parameters = {"players": players, **{key: f"x{text.encode().hex()}" for key, text in texts.items() if text}}
    _engine(name, players, *texts.values())  # A mistake is told as ours, before OpenSpiel can wrap it.
    game: WizardGame = pyspiel.load_game(register(name), parameters)
    return game


@lru_cache(16)
def _engine(name: str, players: int, rules: str, cards: str) -> Engine:
    return make_engine(name, players, json.loads(rules or "{}"), cards or None)


class WizardGame(pyspiel.Game):  # type: ignore[misc]
    name: str
    kind: Any

    def __init__(self, parameters: dict[str, Any] | None = None) -> None:
        given = self.kind.parameter_specification | (parameters or {})
        rules, cards = (bytes.fromhex(given[key][1:]).decode() for key in ("rules", "cards"))
        self.engine = engine = _engine(self.name, given["players"], rules, cards)
        facts = pyspiel.GameInfo(
            num_distinct_actions=engine.encoding.action_count,
            max_chance_outcomes=_FACES,
            num_players=engine.players,
            min_utility=-1.0,
            max_utility=1.0,
            max_game_length=_LONGEST,
        )
        super().__init__(self.kind, facts, parameters or {})

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickled, (self.name, str(self))

    def new_initial_state(self) -> "WizardState":
        return WizardState(self)

    def max_chance_nodes_in_history(self) -> int:
        return _DICE_ROLLED

    def make_py_observer(self, kind: Any = None, parameters: Any = None) -> "_Observer":
        if kind and not (kind.public_info and kind.private_info == pyspiel.PrivateInfoType.SINGLE_PLAYER):
            raise WizardkitError("An observation is always of the table and of one seat's secrets.")
        return _Observer(self.engine, bool(kind and kind.perfect_recall))

    def evaluator(self, n: int = 1, bot: BotSpec = "random", seed: int | None = None) -> "_Playouts":
        """For OpenSpiel's searches. It does what `RandomRolloutEvaluator` does, in compiled code and with any bot."""
        return _Playouts(self, n, bot, seed)

    def state_from(self, view: Any, rng: np.random.Generator) -> "WizardState":
        """A state that agrees with a seat's view, so that an OpenSpiel bot can choose for that seat. It has no past."""
        state, kind = WizardState(self), cast(type[RecordGame[Any]], game_spec(self.name).game_class)
        state.raw = as_bytes(kind.worlds(self.engine, view, 1, rng))
        state.rolls, state.player = bytes(_DICE_ROLLED), view.seat
        state.pass_the_turn(keep=True)
        return state


def _unpickled(name: str, described: str) -> Any:
    register(name)
    return pyspiel.load_game(described)


class WizardState(pyspiel.State):  # type: ignore[misc]
    """OpenSpiel copies and pickles these attributes, so they are few and plain."""

    def __init__(self, game: WizardGame) -> None:
        super().__init__(game)
        self.raw, self.rolls, self.player = np.zeros((1, 0), np.uint8), b"", int(pyspiel.PlayerId.CHANCE)
        self.finishing = False
        """A state made from a view lets that seat finish its sealed move, though earlier seats are to move again."""
        self.pasts = [""] * game.engine.players
        """For each seat, a key of all that it saw and did at its own decisions."""

    @property
    def engine(self) -> Engine:
        engine: Engine = self.get_game().engine
        return engine

    @property
    def states(self) -> Records:
        return as_records(self.raw, self.engine.state_type)[:, 0]

    def current_player(self) -> int:
        return self.player

    def is_terminal(self) -> bool:
        return bool(self.player == pyspiel.PlayerId.TERMINAL)

    def chance_outcomes(self) -> list[tuple[int, float]]:
        return [(face, 1 / _FACES) for face in range(_FACES)]

    def _legal_actions(self, player: int) -> list[int]:
        legal = int(self.states["secrets"]["legal"][0, player])
        return [action for action in range(legal.bit_length()) if legal >> action & 1]

    def _apply_action(self, action: int) -> None:
        engine = self.engine
        if self.is_chance_node():
            self.rolls += bytes([action])
            if len(self.rolls) < _DICE_ROLLED:
                return
            engine.deal(states := engine.blank_states(1), _ONLY_GAME, np.array([spread_seed(*self.rolls)]))
            self.raw = as_bytes(states)
        else:
            past = key_of(self.information(self.player), action)
            if not engine.act(self.states, _ONLY_GAME, _only(self.player), _only(action))[0]:
                raise IllegalMoveError(f"Action {action} is illegal. Choose from {self.legal_actions()}.")
            self.pasts[self.player] = past
        self.pass_the_turn(keep=self.finishing)

    def pass_the_turn(self, keep: bool) -> None:
        asked = self.engine.asked(self.states)[0].tolist()
        self.finishing = keep and asked[self.player]
        if not self.finishing:
            self.player = asked.index(True) if any(asked) else int(pyspiel.PlayerId.TERMINAL)

    def _action_to_string(self, player: int, action: int) -> str:
        if player == pyspiel.PlayerId.CHANCE:
            return f"roll {action}"
        name, part = next(
            each for each in self.engine.encoding.actions.items() if each[1].start <= action < each[1].stop
        )
        return f"{name} {action - part.start}" if part.stop - part.start > 1 else name

    def returns(self) -> list[float]:
        engine = self.engine
        if not self.is_terminal():
            return [0.0] * engine.players
        rewards: list[float] = engine.rewards(engine.standings(self.states).winners)[0].tolist()
        return rewards

    def view(self, player: int) -> Any:
        return self.engine.view(self.states, 0, player)

    def seen_by(self, player: int) -> str:
        if not self.raw.size:
            return "dealing"
        fields: Any = self.engine.state_type.fields
        (table, at), (secrets, start) = fields["table"][:2], fields["secrets"][:2]
        size, raw = secrets.base.itemsize, self.raw[0]
        return key_of(raw[at : at + table.itemsize].tobytes(), raw[start + player * size :][:size].tobytes())

    def information(self, player: int) -> str:
        return f"{player}:{self.pasts[player]}:{self.seen_by(player)}"

    def resample_from_infostate(self, player: int, sampler: Any) -> "WizardState":
        game: WizardGame = self.get_game()
        if not self.raw.size:
            return game.new_initial_state()
        state = game.state_from(self.view(player), np.random.default_rng(int(sampler() * 2**53)))
        state.pasts[player] = self.pasts[player]
        return state

    def __str__(self) -> str:
        if not self.raw.size:
            return f"dealing {self.rolls.hex()}"
        return "\n\n".join(self.engine.describe(self.view(seat)) for seat in range(self.engine.players))


class _Observer:
    def __init__(self, engine: Engine, recalls: bool) -> None:
        self._engine, self._recalls = engine, recalls
        self.tensor = None if recalls else np.zeros(engine.encoding.observation_size, np.float32)
        self.dict = {} if recalls else {"observation": self.tensor}

    def set_from(self, state: WizardState, player: int) -> None:
        if self.tensor is not None:
            self.tensor[:] = self._engine.observe(state.states, _ONLY_GAME, _only(player))[0] if state.raw.size else 0

    def string_from(self, state: WizardState, player: int) -> str:
        return state.information(player) if self._recalls else state.seen_by(player)


class _Playouts:
    def __init__(self, game: WizardGame, n: int, bot: BotSpec, seed: int | None) -> None:
        self._bot = load_bot(game.name, for_rules(game.name, bot, game.engine.rulebook.options.model_dump()))
        self._copies, self._rng = np.zeros(n, np.int64), np.random.default_rng(seed)

    def evaluate(self, state: WizardState) -> Any:
        if not state.raw.size:
            return np.zeros(state.engine.players)
        return play_on(state.engine, copy_rows(state.states, self._copies), [self._bot], self._rng).mean(axis=0)

    def prior(self, state: WizardState) -> list[tuple[int, float]]:
        actions = state.legal_actions()
        return [(action, 1 / len(actions)) for action in actions]


def _only(number: int) -> Integers:
    return np.array([number], np.int64)
