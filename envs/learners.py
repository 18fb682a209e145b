"""Many games with the learner in seat 0. The Gymnasium, vector and stable-baselines3 faces all wrap this."""

import warnings
from collections.abc import Mapping, Sequence
from os import PathLike
from typing import Any, NamedTuple

import numpy as np
from gymnasium import spaces
from numpy.typing import ArrayLike, NDArray

from ..agents.bots import BotSpec, load_bot
from ..agents.competitions import make_engine
from ..agents.interface import seed_bot
from ..agents.matches import Matches
from ..core.errors import IllegalMoveError, WizardkitError
from ..games.engine import Encoding, Integers, Masks, Observations

_EPISODES_BEFORE_WARNING = 20
_DEALS_BEFORE_GIVING_UP = 100
# An odd step: adding it over and over visits every 64-bit number before any repeats.
_NEXT_GAME = np.uint64(0xD1342543DE82EF95)


class UnknownRenderModeError(WizardkitError, TypeError):
    """stable-baselines3 asks for "rgb_array" first, and asks again without it only after a TypeError."""


class Step(NamedTuple):
    rewards: NDArray[np.float32]
    terminated: Masks
    truncated: Masks
    illegal: Masks
    won: Masks


class Learners:
    def __init__(
        self,
        game: str,
        count: int,
        *,
        opponents: BotSpec | Sequence[BotSpec] = "heuristic",
        players: int = 2,
        shaping: float = 0.0,
        strict: bool = False,
        rules: Mapping[str, Any] | None = None,
        cards: str | PathLike[str] | None = None,
        judge: str | None = None,
        model: str | None = None,
    ) -> None:
        self.engine = make_engine(game, players, rules, cards, judge, model)
        specs = list(opponents) if isinstance(opponents, list | tuple) else [opponents]
        if len(specs) not in (1, players - 1):
            raise WizardkitError(f"Give one opponent for all seats or one for each of {players - 1}, not {len(specs)}.")
        if count < 1:
            raise WizardkitError(f"The number of environments must be at least 1, not {count}.")
        seats = np.minimum(np.arange(players), len(specs))
        bots = [None, *(load_bot(game, spec) for spec in specs)]  # type: ignore[arg-type]
        self.matches = Matches(self.engine, bots, np.tile(seats, (count, 1)))
        self.shaping, self.forfeits = shaping, Forfeits(strict)
        self.rows = np.arange(count)
        self.started = False
        self._seats = np.zeros(count, np.int64)
        self._seeds = np.random.SeedSequence().generate_state(2 * count, np.uint64).reshape(2, count)
        self._leads = np.zeros(count, np.float32)

    def seed(self, seeds: Sequence[int | None]) -> None:
        """One seed for each game, or None to carry on with its series."""
        for row, seed in enumerate(seeds):
            if seed is not None:
                self._seeds[:, row] = np.random.SeedSequence(seed).generate_state(2, np.uint64)
        if seeds[0] is not None:
            for number, bot in enumerate(self.matches.bots):
                seed_bot(bot, seeds[0], number)

    def restart(self, rows: Integers) -> None:
        """A game that ends before the learner's first choice, as when a rival defeats itself, is dealt again."""
        unplayed = rows
        for _ in range(_DEALS_BEFORE_GIVING_UP):
            self.matches.deal(unplayed, *self._seeds[:, unplayed])
            self._seeds[:, unplayed] += _NEXT_GAME
            if not len(unplayed := unplayed[self.matches.advance(unplayed) < 0]):
                break
        else:
            raise WizardkitError("With these rules and cards, games end before the learner has a choice to make.")
        self.started = True
        if self.shaping:
            self._leads[rows] = self.engine.standings(self.matches.states, rows).leads[:, 0]

    def step(self, actions: ArrayLike, rows: Integers | None = None) -> Step:
        """Play the actions of `rows`, all by default. A finished game stays as it is until `restart`."""
        if not self.started:
            raise WizardkitError("Call reset() before step().")
        rows = self.rows if rows is None else rows
        chosen = as_actions(actions, len(self.rows))[rows]
        if self.forfeits.strict:
            self.forfeits.refuse_illegal(chosen, self.observe(rows)[1])
        illegal, terminated, truncated, won = np.zeros((4, len(self.rows)), np.bool_)
        legal = self.engine.act(self.matches.states, rows, self._seats[: len(rows)], chosen)
        ended = rows[(self.matches.advance(rows) < 0) & legal]
        illegal[rows] = terminated[rows] = ~legal
        rewards = np.where(illegal, np.float32(-1), np.float32(0))
        if len(ended):
            standings = self.engine.standings(self.matches.states, ended)
            results = self.engine.rewards(standings.winners)[:, 0]
            terminated[ended], truncated[ended] = ~standings.capped, standings.capped
            rewards[ended], won[ended] = results * ~standings.capped, results > 0
        if self.shaping:
            lead = self.engine.standings(self.matches.states, rows).leads[:, 0]
            rewards[rows] += self.shaping * (lead - self._leads[rows])
            self._leads[rows] = lead
        self.forfeits.count(int(np.count_nonzero(terminated | truncated)), int(np.count_nonzero(illegal)))
        return Step(rewards, terminated, truncated, illegal, won)

    def observe(self, rows: Integers | None = None) -> tuple[Observations, Masks]:
        rows = self.rows if rows is None else rows
        return self.engine.observe(self.matches.states, rows, self._seats[: len(rows)])

    def describe(self, row: int) -> str:
        return self.engine.describe(self.engine.view(self.matches.states, row, 0)) if self.started else ""


class Forfeits:
    """An illegal action loses the game, or raises if `strict`."""

    def __init__(self, strict: bool) -> None:
        self.strict = strict
        self._episodes = self._forfeits = 0
        self._warned = False

    def refuse_illegal(self, actions: Integers, masks: Masks) -> None:
        for action, mask in zip(actions, masks, strict=True):
            if not (0 <= action < len(mask) and mask[action]):
                raise IllegalMoveError(f"Action {action} is illegal. The mask allows {np.flatnonzero(mask).tolist()}.")

    def count(self, episodes: int, forfeits: int) -> None:
        self._episodes += episodes
        self._forfeits += forfeits
        if not self._warned and self._episodes >= _EPISODES_BEFORE_WARNING and 2 * self._forfeits > self._episodes:
            self._warned = True
            warnings.warn(
                f"{self._forfeits} of {self._episodes} episodes were forfeited by an illegal action. Choose actions "
                'from info["action_mask"] or action_masks(), for example with sb3_contrib.MaskablePPO.',
                stacklevel=4,
            )


def make_spaces(encoding: Encoding) -> tuple[spaces.Box, spaces.Discrete[np.int64]]:
    observations = spaces.Box(-encoding.limit, encoding.limit, (encoding.observation_size,), np.float32)
    return observations, spaces.Discrete(encoding.action_count)


def as_actions(actions: ArrayLike, count: int) -> Integers:
    array = np.asarray(actions)
    if array.size != count or array.dtype.kind not in "iu":
        raise WizardkitError(f"Expected {count} whole-number action(s), not {array.dtype} of shape {array.shape}.")
    return array.astype(np.int64).ravel()


def check_render_mode(render_mode: str | None) -> str | None:
    if render_mode not in (None, "ansi", "human"):
        raise UnknownRenderModeError(f"Unknown render_mode {render_mode!r}. Choose from: ansi, human.")
    return render_mode


def show(text: str, render_mode: str | None) -> str | None:
    if render_mode == "human":
        print(text, end="\n\n")
    return text if render_mode == "ansi" else None
