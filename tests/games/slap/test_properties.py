"""What holds in any game with the shipped cards, however it is played."""

import json
from copy import deepcopy
from dataclasses import asdict
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wizardkit.games import new_game
from wizardkit.games.interface import standing


def any_move(game, random):
    decision = random.choice(game.pending())
    if decision.options:
        return decision.seat, random.choice(decision.options)
    view = game.view(decision.seat)
    cards = [card.name for card in random.sample(view.prompts, view.me.needs)]
    return decision.seat, {"text": "Er", "late": True} if random.random() < 0.2 else f"You are {'; '.join(cards)}."


def midway(seed, moves, players=6):
    game, random, events = new_game("slap", players, seed=seed), Random(seed), []
    while game.pending() and (moves := moves - 1) >= 0:
        events += game.play(*any_move(game, random))
    return game, events


@settings(max_examples=12)
@given(st.integers(4, 10), st.integers(0, 2**32))
def test_a_game_ends_with_one_wizard_and_never_loses_a_card(players, seed):
    game, random, events = new_game("slap", players, seed=seed), Random(seed), []
    while game.pending():
        events += game.play(*any_move(game, random))
        game.restore(game.snapshot())  # which counts the cards, and checks every seat and step
        assert len(events) < 5000
    assert events[-1]["winners"] == [seat for seat, each in enumerate(game.view(0).players) if not each.out]
    assert len(events[-1]["winners"]) == 1


@given(st.integers(0, 2**32), st.integers(0, 120))
def test_a_game_goes_on_alike_from_a_checkpoint(seed, moves):
    game, events = midway(seed, moves)
    other = new_game("slap", 6, seed=seed)
    other.resume(json.loads(json.dumps(game.checkpoint())), standing(events))
    random = Random(seed)
    for _ in range(20):
        assert game.view(1) == other.view(1)
        if game.pending():
            move = any_move(game, random)
            assert game.play(*move) == other.play(*move)


@given(st.integers(0, 2**32), st.integers(6, 80))
def test_a_view_is_json_and_does_not_depend_on_hidden_cards(seed, moves):
    game, _ = midway(seed, moves)
    before, state = json.dumps(asdict(game.view(0))), game.context.state
    state.deck.reverse()
    for seat in state.seats[1:]:
        count = len(seat.hand)
        seat.hand, state.deck[:count] = state.deck[:count], seat.hand
    assert json.dumps(asdict(game.view(0))) == before


def places(value, path=()):
    parts = value.items() if isinstance(value, dict) else enumerate(value[:2]) if isinstance(value, list) else ()
    for key, part in parts:
        yield (*path, key)
        yield from places(part, (*path, key))


@pytest.mark.parametrize("moves", [2, 7, 10])
def test_a_damaged_snapshot_is_refused_or_can_be_played_on(moves):
    game, _ = midway(3, moves)
    whole, refusals = game.snapshot(), 0
    for *path, last in places(whole):
        for damage in (None, -1, 9000, []):
            holder = snapshot = deepcopy(whole)
            for key in path:
                holder = holder[key]
            holder[last] = damage
            try:
                game.restore(snapshot)
            except ValueError:
                refusals += 1
                continue
            random = Random(0)
            for _ in range(8):
                assert game.play(*any_move(game, random))
    assert refusals > 50
