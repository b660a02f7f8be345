"""Games as PettingZoo environments. It needs the extra `rl`; see docs/python-api.md."""

from collections.abc import Mapping
from random import Random
from typing import Any, Final

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from eventcore import BadInput, Match, Result, load_game
from eventcore.log.sides import side_of
from eventcore.play.players import parse_entrants
from eventcore.rules.values import is_lower_better
from replays.catalogue import _
from replays.files.address import Place
from replays.files.writer import write_log

__all__ = ["Environment"]

BOUND: Final = 10_000
"""No event holds a larger count than this, so no observation does either."""


class Environment(AECEnv):  # type: ignore[misc]
    """Agents are `player_1` and up. Chance moves by itself, from the seed given to `reset`.

    An action is a place in `moves`. At the end, a win is rewarded 1, a draw 0 and all else -1.
    In a game with scores the reward is the score, negated if the lowest wins.
    """

    def __init__(
        self,
        game: str,
        players: int | None = None,
        options: Mapping[str, Any] | None = None,
        render_mode: str | None = None,
    ) -> None:
        super().__init__()
        self._game = rules = load_game(game, players, options)
        if rules.has_parser:
            raise BadInput(
                _(
                    "{game} does not list its moves, so they cannot be numbered as actions",
                    game=game,
                )
            )
        numbers = rules.observe(rules.start(), 1)
        if numbers is None:
            raise BadInput(
                _("{game} defines no `observe`, so it has no numeric observations", game=game)
            )
        self.metadata = {"name": game, "render_modes": ["ansi"], "is_parallelizable": False}
        self.render_mode = render_mode
        self.moves = sorted(rules.moves_by_text)
        self._actions = {rules.moves_by_text[text]: n for n, text in enumerate(self.moves)}
        self._seats = {f"player_{seat}": seat for seat in rules.seats}
        self._seeds = Random()
        self.possible_agents = [*self._seats]
        self.action_spaces = {agent: spaces.Discrete(len(self.moves)) for agent in self._seats}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(-BOUND, BOUND, (len(numbers),), np.float32),
                action_mask=spaces.Box(0, 1, (len(self.moves),), np.int8),
            )
            for agent in self._seats
        }

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> "spaces.Discrete[Any]":
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: object = None) -> None:
        """Without a seed, the next one follows from the last that was given."""
        if seed is not None:
            self._seeds.seed(int(seed))
        luck = self._seeds.getrandbits(64) if seed is None else seed
        self._match = Match.seat(self._game, parse_entrants(self._seats), seed=str(luck))
        self.agents = [*self._seats]
        self.agent_selection = self.agents[0]
        self.rewards = dict.fromkeys(self.agents, 0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._advance()

    def observe(self, agent: str) -> dict[str, Any]:
        seat, mask = self._seats[agent], np.zeros(len(self.moves), np.int8)
        if self._match.to_move == seat:
            mask[[self._actions[move] for move in self._match.legal]] = 1
        numbers = self._game.observe(self._match.side(seat).state, seat)
        return {"observation": np.array(numbers, np.float32), "action_mask": mask}

    def step(self, action: int | None) -> None:
        """An action that is masked out raises `Refusal`, and changes nothing."""
        if self.terminations[self.agent_selection]:
            self._was_dead_step(action)
            return
        if action is None or not 0 <= action < len(self.moves):
            raise BadInput(
                _(
                    "an action is a number from 0 to {last}, not {action}",
                    last=len(self.moves) - 1,
                    action=action,
                )
            )
        self._match.play(self.moves[action])
        self._advance()

    def _advance(self) -> None:
        self._match.advance()
        if seat := self._match.to_move:
            self.agent_selection = self.possible_agents[seat - 1]
        elif result := self._match.result:
            for agent, seat in self._seats.items():
                self.rewards[agent] = _reward(result, seat)
                self.terminations[agent] = True
            self._accumulate_rewards()

    def render(self) -> str:
        seen = side_of(self._match.history, None)
        return self._game.draw(seen.state, seen.names).plain

    def close(self) -> None:
        """There is nothing to release."""

    def save(self, path: Place) -> None:
        """Writes the episode so far as a new log."""
        write_log(path, self._match.history)


def _reward(result: Result, seat: int) -> int:
    if result.scores:
        score = result.scores[seat - 1]
        return -score if is_lower_better(result.winners, result.scores) else score
    return 1 if seat in result.winners else 0 if result.kind == "draw" else -1
