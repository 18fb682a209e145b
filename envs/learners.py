"""Many games with the learner in seat 0. The Gymnasium, vector and stable-baselines3 faces all wrap this."""

import warnings
from collections.abc import Mapping, Sequence
from os import PathLike
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..agents.bots import BotSpec, load_bot
from ..agents.competitions import make_engine
from ..agents.interface import Bot, seed_bot
from ..agents.matches import Matches
from ..agents.names import for_rules
from ..core.errors import IllegalMoveError, WizardkitError
from ..games.engine import Integers, Masks, Observations
from .batches import Batch
from .starts import Start

CHANGEABLE = ("opponents", "shaping", "strict")
"""The keywords that each game can be given anew."""
SETTINGS = (*CHANGEABLE, "players", "rules", "cards", "judge", "model", "max_episode_steps")

_EPISODES_BEFORE_WARNING = 20


class Step(NamedTuple):
    observations: Observations
    masks: Masks
    rewards: NDArray[np.float32]
    terminated: Masks
    truncated: Masks
    illegal: Masks
    won: Masks


class Learners(Batch):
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
        max_episode_steps: int | None = None,
        threads: int | None = None,
        id_rules: Mapping[str, Any] | None = None,
    ) -> None:
        """`id_rules` are the options that the environment's id stands for, and `rules` go on top of them."""
        engine = make_engine(game, players, {**(id_rules or {}), **(rules or {})}, cards, judge, model)
        super().__init__(engine, count, threads)
        # As in gymnasium.make, -1 is no limit.
        self._step_limit = None if max_episode_steps == -1 else max_episode_steps
        if self._step_limit is not None and not self._step_limit >= 1:
            raise WizardkitError(f"max_episode_steps must be at least 1, not {max_episode_steps}.")
        self.forfeits = Forfeits()
        self.started = self._seeded = False
        self._seats, self._steps = np.zeros((2, count), np.int64)
        self._leads, self._shaping = np.zeros((2, count), np.float32)
        self._strict = np.zeros(count, np.bool_)
        given = (opponents, shaping, strict, players, rules, cards, judge, model, max_episode_steps)
        self.settings: dict[str, list[Any]] = {name: [each] * count for name, each in zip(SETTINGS, given, strict=True)}
        """Each keyword's value in each game."""
        for name in CHANGEABLE:
            self.change(name, dict(enumerate(self.settings[name])))

    def change(self, name: str, values: Mapping[int, Any]) -> None:
        """Give the games in `values` new values of a keyword, from their next step. A bad one changes nothing."""
        rows = self.rows[list(values)]
        if name == "opponents":
            self._seat_opponents(values)
        elif name == "shaping":
            self._shaping[rows] = [float(each or 0) for each in values.values()]
            if self.started:
                self._leads[rows] = self.engine.standings(self.matches.states, rows).leads[:, 0]
        elif name == "strict":
            self._strict[rows] = [bool(each) for each in values.values()]
        else:
            raise WizardkitError(f"Only {', '.join(CHANGEABLE)} can be set. For {name!r}, make a new environment.")
        self._any_shaping, self._any_strict = bool(self._shaping.any()), bool(self._strict.any())
        for row, value in values.items():
            self.settings[name][row] = value

    def _seat_opponents(self, values: Mapping[int, Any]) -> None:
        old, players = self.matches, self.matches.seating.shape[1]
        bots: list[Bot | None] = list(old.bots)
        seating, places = old.seating.copy(), {}
        for row, opponents in values.items():
            specs = list(opponents) if isinstance(opponents, list | tuple) else [opponents]
            if len(specs) not in (1, players - 1):
                raise WizardkitError(
                    f"Give one opponent for all seats or one for each of {players - 1}, not {len(specs)}."
                )
            # Games that are given the same opponents share them, and so ask them in one batch.
            if (key := tuple(spec if isinstance(spec, str | PathLike) else id(spec) for spec in specs)) not in places:
                places[key] = len(bots) + np.minimum(np.arange(players - 1), len(specs) - 1)
                game, options = self.engine.name, self.engine.rulebook.options.model_dump()
                bots += [load_bot(game, for_rules(game, spec, options)) for spec in specs]
            seating[row, 1:] = places[key]
        for number, bot in enumerate(bots[len(old.bots) :] if self._seeded else ()):
            seed_bot(bot, int(self.seeds[1, 0]), len(old.bots) + number)
        seated, seating = np.unique(seating, return_inverse=True)  # A bot that has no seat left is let go.
        self.matches = Matches(self.engine, [bots[place] for place in seated], seating.reshape(-1, players))
        self.matches.states, self.matches.dice = old.states, old.dice

    def seed(self, seeds: Sequence[int | None]) -> None:
        super().seed(seeds)
        if seeds[0] is not None:
            self._seeded = True
            for number, bot in enumerate(self.matches.bots):
                seed_bot(bot, seeds[0], number)

    def restart(self, rows: Integers, starts: Sequence[Start | None] | None = None) -> Integers:
        seats = super().restart(rows, starts)
        self.started, self._steps[rows] = True, 0
        if self._any_shaping:
            self._leads[rows] = self.engine.standings(self.matches.states, rows).leads[:, 0]
        return seats

    def play(self, actions: ArrayLike, ended: Masks | None = None) -> Step:
        """Play an action in each game, except that the `ended` ones restart. Any other stays as it is once it ends."""
        if not self.started:
            raise WizardkitError("Call reset() before step().")
        count = len(self.rows)
        chosen, resting = as_actions(actions, count), np.zeros(count, np.bool_) if ended is None else ended
        if self._any_strict:
            refuse_illegal(chosen[rows := self.rows[self._strict & ~resting]], self.observe(rows)[1])
        out = self.step(self._seats, chosen, resting)
        terminated, truncated = out.over ^ out.capped, out.capped
        rewards, won = out.results[:, 0] * terminated, out.results[:, 0] > 0
        if forfeits := int(np.count_nonzero(out.illegal)):
            rewards[out.illegal], terminated[out.illegal] = -1, True
        if self._step_limit:
            self._steps = np.where(resting, 0, self._steps + 1)
            truncated |= self._steps >= self._step_limit
        if self._any_shaping:
            leads = self.engine.standings(self.matches.states).leads[:, 0]
            rewards += self._shaping * (leads - self._leads) * ~resting
            self._leads = leads
        self.forfeits.count(int(np.count_nonzero(terminated | truncated)), forfeits)
        return Step(out.observations, out.masks, rewards, terminated, truncated, out.illegal, won)

    def restart_after(self, step: Step, rows: Integers) -> tuple[Observations, Masks]:
        """Restart `rows`, and show the new games in `step`. Returns their last observations and masks."""
        last = step.observations[rows], step.masks[rows]
        self.restart(rows)
        step.observations[rows], step.masks[rows] = self.observe(rows)
        return last

    def observe(self, rows: Integers | None = None) -> tuple[Observations, Masks]:
        rows = self.rows if rows is None else rows
        return self.engine.observe(self.matches.states, rows, self._seats[: len(rows)])

    def describe(self, row: int) -> str:
        return self.engine.describe(self.engine.view(self.matches.states, row, 0)) if self.started else ""


class Forfeits:
    """Counts the games that an illegal action has lost."""

    def __init__(self) -> None:
        self._episodes = self._forfeits = 0
        self._warned = False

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


def refuse_illegal(actions: Integers, masks: Masks) -> None:
    for action, mask in zip(actions, masks, strict=True):
        if not (0 <= action < len(mask) and mask[action]):
            raise IllegalMoveError(f"Action {action} is illegal. The mask allows {np.flatnonzero(mask).tolist()}.")


def as_actions(actions: ArrayLike, count: int) -> Integers:
    array = np.asarray(actions)
    if array.size != count or array.dtype.kind not in "iu":
        raise WizardkitError(f"Expected {count} whole-number action(s), not {array.dtype} of shape {array.shape}.")
    return array.astype(np.int64).ravel()
