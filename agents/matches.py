"""The loop that plays many games between bots at once, asking each policy for a whole batch of moves."""

from collections.abc import Sequence

import numpy as np

from ..core.errors import IllegalMoveError, WizardkitError
from ..games.dice import DICE
from ..games.engine import Engine, Integers, Masks, Observations, Seeds
from .competitions import competition
from .interface import HEURISTIC, OUTSIDE, RANDOM, Bot, Builtin, Lineup, Policy


class Matches:
    """`seating[game, seat]` is a place in `bots`. Where the bot is None, the caller moves."""

    def __init__(self, engine: Engine, bots: Sequence[Bot | None], seating: Integers) -> None:
        self.engine, self.bots = engine, list(bots)
        self.states = engine.blank_states(len(seating))
        self._dice = np.zeros(len(seating), DICE)
        weights = np.zeros((len(bots), len(competition(engine.name).first_guess)))
        kinds = np.full(len(bots), OUTSIDE, np.int64)
        for number, bot in enumerate(bots):
            if isinstance(bot, Builtin):
                kinds[number] = RANDOM if bot.weights is None else HEURISTIC
                weights[number] = 0 if bot.weights is None else bot.weights
        self._lineup = Lineup(np.ascontiguousarray(seating, np.int64), kinds, weights)

    def deal(self, rows: Integers, deal_seeds: Seeds, bot_seeds: Seeds) -> None:
        self.engine.deal(self.states, rows, deal_seeds)
        self._dice["state"][rows] = bot_seeds

    def advance(self, rows: Integers | None = None) -> Integers:
        """Let the bots move in `rows`, all by default. Returns the caller's next seat in each, or -1 if none."""
        rows = np.arange(len(self.states)) if rows is None else rows
        policies = [(number, bot) for number, bot in enumerate(self.bots) if callable(bot)]
        play_builtins = competition(self.engine.name).play_builtins
        while True:
            waiting = play_builtins(self.engine, self.states, rows, self._lineup, self._dice)
            if not policies:
                return waiting
            movers = np.where(waiting >= 0, self._lineup.seating[rows, waiting], -1)
            batches = [(policy, asked) for number, policy in policies if (asked := movers == number).any()]
            if not batches:
                return waiting
            for policy, asked in batches:
                observations, masks = self.engine.observe(self.states, rows[asked], waiting[asked])
                self.engine.act(self.states, rows[asked], waiting[asked], consult(policy, observations, masks))


def consult(policy: Policy, observations: Observations, masks: Masks) -> Integers:
    """The policy's actions, checked. An illegal one is an error, because replacing it would hide a bug."""
    name = getattr(policy, "__name__", type(policy).__name__)
    try:
        answer = policy(observations, masks.copy())
    except TypeError as error:
        if error.__traceback__ and error.__traceback__.tb_next:
            raise  # from inside the bot, whose author needs the traceback
        raise WizardkitError(f"The bot {name} must take (observations, masks): {error}.") from error
    if isinstance(answer, tuple) and not all(np.isscalar(part) for part in answer):
        raise WizardkitError(f"The bot {name} returned a tuple. Return only the actions, as in predict(...)[0].")
    actions = np.asarray(answer)
    if actions.size != len(masks) or actions.dtype.kind not in "iu":
        raise WizardkitError(
            f"The bot {name} must return one whole number for each of its {len(masks)} observations, "
            f"not {actions.dtype} of shape {actions.shape}."
        )
    actions = actions.astype(np.int64).ravel()
    in_range = (actions >= 0) & (actions < masks.shape[1])
    legal = in_range & masks[np.arange(len(masks)), actions * in_range]
    if not legal.all():
        raise IllegalMoveError(f"The bot {name} chose action {actions[~legal][0]}, which its mask forbids.")
    return actions
