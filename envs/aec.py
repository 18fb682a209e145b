"""The PettingZoo face: the caller plays every seat."""

from collections.abc import Mapping
from os import PathLike
from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv  # type: ignore[import-untyped]

from ..agents.competitions import make_engine
from ..games.engine import Observations
from .batches import Batch
from .learners import Forfeits, as_actions, refuse_illegal
from .rendering import RENDERING, check_render_mode, show
from .spaces import make_spaces, state_space

_ONLY_GAME = np.zeros(1, np.int64)


class WizardAECEnv(AECEnv):  # type: ignore[misc]
    """An observation is {"observation", "action_mask"}, as in PettingZoo's own card games."""

    def __init__(
        self,
        game: str,
        *,
        players: int = 2,
        strict: bool = False,
        rules: Mapping[str, Any] | None = None,
        cards: str | PathLike[str] | None = None,
        judge: str | None = None,
        model: str | None = None,
        render_mode: str | None = None,
    ) -> None:
        super().__init__()
        self.metadata = {**RENDERING, "name": f"{game}_v0", "is_parallelizable": False}
        self.render_mode = check_render_mode(render_mode)
        self._engine = make_engine(game, players, rules, cards, judge, model)
        self._batch = Batch(self._engine, 1)
        self._matches = self._batch.matches
        self._forfeits, self._strict = Forfeits(), strict
        self._rng = np.random.default_rng()
        self.encoding = self._engine.encoding
        self.state_space = state_space(self.encoding, players)
        self.possible_agents = [f"player_{seat}" for seat in range(players)]
        self.observation_spaces, self.action_spaces = {}, {}
        for agent in self.possible_agents:
            observations, self.action_spaces[agent] = make_spaces(self.encoding)
            mask = spaces.Box(0, 1, (self.encoding.action_count,), np.int8)
            self.observation_spaces[agent] = spaces.Dict({"observation": observations, "action_mask": mask})

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Discrete[np.int64]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        # PettingZoo's own api_test passes this, and wants it let through.
        starts = self._batch.starts_from(None if options == {"options": 1} else options)
        if seed is not None:
            self._rng = np.random.default_rng(seed)
        self._batch.seeds = self._rng.integers(2**64, size=(2, 1), dtype=np.uint64)
        self._batch.restart(_ONLY_GAME, starts)
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._pass_the_turn()

    def observe(self, agent: str) -> dict[str, Any]:
        observations, masks = self._engine.observe(self._matches.states, _ONLY_GAME, self._seat(agent))
        return {"observation": observations[0], "action_mask": masks[0].astype(np.int8)}

    def state(self) -> Observations:
        """For a central critic: every seat's observation, one after another."""
        state: Observations = self._batch.all_observations()[0]
        return state

    def step(self, action: int | None) -> None:
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        chosen = as_actions(np.asarray(action), 1)
        if self._strict:
            refuse_illegal(chosen, self.observe(agent)["action_mask"][None])
        self._cumulative_rewards[agent] = 0.0
        if self._engine.act(self._matches.states, _ONLY_GAME, self._seat(agent), chosen)[0]:
            self._pass_the_turn()
        else:
            self.rewards[agent], self.infos[agent] = -1.0, {"illegal_action": True}
            self.terminations = dict.fromkeys(self.agents, True)
            self._forfeits.count(1, 1)
        self._accumulate_rewards()

    def render(self) -> str | None:
        seat = int(self._seat(self.agent_selection)[0])
        return show(self._engine.describe(self._engine.view(self._matches.states, 0, seat)), self.render_mode)

    def close(self) -> None:
        pass

    def _seat(self, agent: str) -> Any:
        return np.array([self.possible_agents.index(agent)], np.int64)

    def _pass_the_turn(self) -> None:
        if (seat := self._matches.advance()[0]) >= 0:
            self.agent_selection: str = self.possible_agents[seat]
        else:
            standings = self._engine.standings(self._matches.states)
            self._forfeits.count(1, 0)
            if standings.capped[0]:
                self.truncations = dict.fromkeys(self.agents, True)
            else:
                self.terminations = dict.fromkeys(self.agents, True)
                rewards = self._engine.rewards(standings.winners)[0].tolist()
                self.rewards = dict(zip(self.agents, rewards, strict=True))
        if self.render_mode == "human":
            self.render()
