"""A Gymnasium environment for language models: a seat's prompt out, and a reply in. It takes any game."""

from collections import Counter
from collections.abc import Mapping, Sequence
from copy import copy, deepcopy
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import cycle
from os import PathLike
from typing import Any, Self

import gymnasium
import numpy as np

from ..agents.bots import BotAgent, BotSpec
from ..agents.interface import Agent, seed_bot
from ..agents.interview import HISTORY_TOKENS, TRIES, Interview, Mistake
from ..agents.listening import heard_by
from ..agents.names import for_rules
from ..agents.sitting import Sitting
from ..agents.umpire import Umpire
from ..core.errors import IllegalMoveError, WizardkitError
from ..games.catalog import game_spec, load_cards
from ..games.interface import LONGEST_GAME, Decision, Game, Setup
from ..narrator import Narrator
from ..narrator.backends.function import TextFunction
from ..prompts import Message, as_one_text
from .rendering import RENDERING, check_render_mode, show
from .starts import Starts
from .text_space import AnyText

_DEALS_BEFORE_GIVING_UP = 100
_UNFINISHED = -1.0
"""An episode that is cut short is paid as a loss, or a policy that is losing would do best to stall."""
_LOADED = ("_narrator", "_interview", "_bots", "_umpire")


@dataclass
class _Episode:
    sitting: Sitting
    position: Game[Any] | None = None
    """That it started from, if it was not dealt."""
    asked: Decision | None = None
    mistakes: list[Mistake] = field(default_factory=list)
    """In answer to that decision."""
    counts: Counter[str] = field(default_factory=Counter)
    paid: float = 0.0
    ended: tuple[bool, bool] | None = None


class TextEnv(gymnasium.Env[str, str]):
    def __init__(
        self,
        game: str,
        model: str | TextFunction | None = None,
        *,
        players: int | None = None,
        seat: int = 0,
        opponents: BotSpec | Sequence[BotSpec] = "ai",
        rules: Mapping[str, Any] | None = None,
        cards: str | PathLike[str] | None = None,
        judge: str | None = None,
        history: int = HISTORY_TOKENS,
        penalty: float = 0.1,
        strict: bool = False,
        max_episode_steps: int = 2000,
        render_mode: str | None = None,
        seed: int | None = None,
        **narration: Any,
    ) -> None:
        """`seed` is for a first `reset` that has none. `narration` holds other keywords of `Narrator`."""
        self.metadata, self.render_mode = dict(RENDERING), check_render_mode(render_mode)
        self.observation_space, self.action_space = AnyText(), AnyText()
        spec = game_spec(game)
        lineup: list[Any] = list(opponents) if isinstance(opponents, list | tuple) else [opponents]
        players = (len(lineup) + 1 if len(lineup) > 1 else spec.usual_seats) if players is None else players
        options = spec.checked_options(players, {**(rules or {}), **({} if judge is None else {"judge": judge})})
        if len(lineup) not in (1, players - 1):
            raise WizardkitError(f"For {players} players, give one opponent or {players - 1}, not {len(lineup)}.")
        if seat not in range(players):
            raise WizardkitError(f"The seats are 0 to {players - 1}, so there is no {seat!r}.")
        self._history, self.penalty = _at_least(0, history, "history"), _at_least(0, penalty, "penalty")
        self.max_episode_steps = _at_least(1, max_episode_steps, "max_episode_steps")
        self._name, self._setup = game, Setup(players, 0, options.model_dump(mode="json"), load_cards(game, cards))
        others = [other for other in range(players) if other != seat]
        self._opponents = dict(zip(others, cycle(lineup)))
        self._narration = {"model": model, "remember": False, **narration}
        self.seat, self.strict, self._first_seed = seat, strict, seed
        self._episode = _Episode(Sitting(spec.game_class(self._setup)))
        self._starts, self._deal = Starts(game, self._setup), 0
        _ = self._umpire, self._bots  # A wrong name or option is refused now.

    @property
    def game(self) -> Game[Any]:
        """The episode's game, secrets and all."""
        return self._episode.sitting.game

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[str, dict[str, Any]]:
        starts = self._starts.read(options)
        seed, self._first_seed = self._first_seed if seed is None else seed, None
        super().reset(seed=seed)
        for _ in range(_DEALS_BEFORE_GIVING_UP):
            deal, seed = int(self.np_random.integers(2**53)) if seed is None else seed, None
            kind = game_spec(self._name).game_class
            game = starts[0].begin(np.random.default_rng(deal)) if starts else kind(replace(self._setup, seed=deal))
            self._episode, self._deal = _Episode(Sitting(game), game.clone() if starts else None), deal
            vars(self).pop("_umpire", None)
            for number, bot in enumerate(self._bots.values()):
                seed_bot(bot.bot, deal, number)
            self._episode.paid = self._umpire.earned(game.opening) if starts else 0.0  # A save's past is not paid for.
            self._play_on()
            if self._episode.asked:
                return self._look()
        raise WizardkitError(f"Seat {self.seat} had no choice to make in {_DEALS_BEFORE_GIVING_UP} games.")

    def step(self, action: str) -> tuple[str, float, bool, bool, dict[str, Any]]:
        episode = self._episode
        if episode.ended:
            observation, info = self._look()
            return observation, 0.0, *episode.ended, info
        if episode.asked is None:
            raise gymnasium.error.ResetNeeded("No question is waiting. Call reset first.")
        if not isinstance(action, str):
            raise WizardkitError(f"An action is the reply as a str, not a {type(action).__name__}, {action!r:.60}.")
        is_illegal = not self._answer(action, episode.asked)
        if episode.asked is None:
            self._play_on()
        earned = self._umpire.earned(episode.sitting.events)
        reward, episode.paid = earned - episode.paid - self.penalty * is_illegal, earned
        terminated = episode.asked is None
        truncated = not terminated and episode.counts["replies"] >= self.max_episode_steps
        if terminated or truncated:
            episode.asked, episode.ended = None, (terminated, truncated)
        observation, info = self._look(is_illegal)
        return observation, reward + _UNFINISHED * truncated, terminated, truncated, info

    def render(self) -> Any:
        return show(as_one_text(self._messages()), self.render_mode)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name not in _LOADED}

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        """It shares the models and the bots, so that trying several replies to one prompt is cheap."""
        twin = copy(self)
        vars(twin).update(_narrator=self._narrator, _interview=self._interview, _bots=self._bots)
        for name in ("_episode", "_np_random", "observation_space", "action_space"):
            setattr(twin, name, deepcopy(getattr(self, name), memo))
        return twin

    @cached_property
    def _narrator(self) -> Narrator:
        return Narrator(**self._narration)

    @cached_property
    def _interview(self) -> Interview:
        return Interview(game_spec(self._name), self._narrator, int(self._history))

    @cached_property
    def _umpire(self) -> Umpire:
        setup = self.game.setup
        umpire = self._interview.wording.umpire(self._narrator.for_table(seed=setup.seed), setup, self.seat)
        if self._episode.position:
            umpire.look_at(self._episode.position.view(self.seat))
        return umpire

    @cached_property
    def _bots(self) -> dict[int, BotAgent]:
        """For each seat that the game's own AI does not take. Seats of one name share a bot, and so its model."""
        default = "heuristic" if "heuristic" in game_spec(self._name).bots else "random"
        bots, named = {}, dict[object, BotAgent]()
        for seat, bot in self._opponents.items():
            if bot not in self._umpire.own_players:
                if (key := bot if isinstance(bot, str) else id(bot)) not in named:
                    bot = for_rules(self._name, default if key == "ai" else bot, self._setup.options)
                    named[key] = BotAgent(self._name, bot, **self._narration)
                bots[seat] = named[key]
        return bots

    def _opponent(self, seat: int) -> Agent:
        if seat not in self._opponents:
            raise WizardkitError(f"{self._name} asks seat {seat}, and has only {self._setup.players} players.")
        return self._bots.get(seat) or self._umpire.player(str(self._opponents[seat]))

    def _rng(self) -> np.random.Generator:
        """From the move's number, so that a copy goes on as the original does."""
        return np.random.default_rng([self._deal, self._episode.sitting.moves])

    def _answer(self, reply: str, decision: Decision) -> bool:
        """Whether the reply was legal. As in the `llm` seat, a second illegal one brings the most passive move."""
        episode, view = self._episode, self.game.view(self.seat)
        move = self._interview.read(reply, view, decision)
        try:
            if not isinstance(move, Mistake):
                episode.sitting.play(self.seat, move)
        except IllegalMoveError as error:
            move = Mistake(f"{move!s:.200}", str(error))
        if is_illegal := isinstance(move, Mistake):
            if self.strict:
                raise IllegalMoveError(f'The reply "{move.answer}" is not allowed. {move.problem}')
            episode.mistakes.append(move)
        if is_defaulted := len(episode.mistakes) == TRIES:
            episode.sitting.play(self.seat, self._interview.wording.default(view, decision, self._rng()))
        if is_defaulted or not is_illegal:
            episode.asked, episode.mistakes = None, []
        episode.counts.update(replies=1, illegal_replies=int(is_illegal), defaulted=int(is_defaulted))
        return not is_illegal

    def _play_on(self) -> None:
        """Until the learner has a choice, or can earn no more."""
        sitting, umpire, wording = self._episode.sitting, self._umpire, self._interview.wording
        for _ in range(LONGEST_GAME):
            pending = sitting.game.pending()
            if not pending or umpire.is_out(sitting.events):
                return
            decision = min(pending, key=lambda each: each.seat)
            if umpire.answers(decision):
                sitting.take_turn(umpire, decision, self._rng())
            elif decision.seat != self.seat:
                sitting.take_turn(self._opponent(decision.seat), decision, self._rng())
            elif wording.is_forced(view := sitting.game.view(self.seat), decision):
                sitting.play(self.seat, wording.default(view, decision, self._rng()))
            else:
                self._episode.asked = decision
                return
        raise WizardkitError(f"{self._name} has gone on for {LONGEST_GAME:,} moves without asking seat {self.seat}.")

    def _messages(self) -> list[Message]:
        episode, view = self._episode, self.game.view(self.seat)
        heard = heard_by(self.seat, episode.sitting.events)
        if episode.asked:
            return self._interview.prompt(view, episode.asked, heard, self.game.setup, episode.mistakes)
        return [Message(role="user", content=f"{self._interview.history(view, heard)}\n\nPlay is over.".strip())]

    def _look(self, is_illegal: bool = False) -> tuple[str, dict[str, Any]]:
        episode, messages = self._episode, self._messages()
        asked = episode.asked
        info = {
            "messages": messages,
            "decision": asked.kind if asked else "",
            "choices": self._interview.wording.choices(self.game.view(self.seat), asked) if asked else [],
            "illegal_action": is_illegal,
            **{name: episode.counts[name] for name in ("replies", "illegal_replies", "defaulted")},
            **({"is_success": self._umpire.has_won(episode.sitting.events)} if episode.ended else {}),
        }
        observation = as_one_text(messages)
        show(observation, self.render_mode)
        return observation, info


def _at_least(least: int, value: float, name: str) -> float:
    if not (isinstance(value, int | float | np.number) and value >= least):
        raise WizardkitError(f"{name} must be a number of at least {least}, not {value!r:.40}.")
    return value
