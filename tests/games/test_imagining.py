"""Clones, imagined games and information states, for every seat at every kind of moment."""

import json
import pickle
from contextlib import suppress

import numpy as np
import pytest

from wizardkit.agents import load_agent
from wizardkit.core import IllegalMoveError
from wizardkit.games import new_game
from wizardkit.testing.comparing import difference

TABLES = [
    ("bidding", 4, {"fate_to_win": 60}, 3, {"bid", "cast", "discard", "interrupt", "scry"}),
    ("duel", 2, {"judge": "people", "breather_words": 10}, 6, {"turn", "answer", "breather", "ruling", "narration"}),
    ("duel", 2, {"judge": "grammar"}, 2, {"turn", "answer"}),
    ("slap", 5, {}, 1, {"wizard", "items", "insult", "vote"}),
    ("college", 3, {"mode": "campaign", "years": 2}, 1, {"spells", "cast", "resolve", "vote", "agree", "item"}),
]


def positions(name, players, rules, seed):
    game, rng = new_game(name, players, seed=seed, rules=rules), np.random.default_rng(seed)
    player = load_agent(name, "heuristic" if name == "bidding" else "random")
    while pending := game.pending():
        yield game
        decision = pending[rng.integers(len(pending))]
        if name == "duel" and rng.random() < 0.15:
            with suppress(IllegalMoveError):
                game.play(decision.seat, "overrule" if decision.seat < players else "cancel")
                continue
        is_judge = decision.seat >= players
        game.play(
            decision.seat, decision.options[0] if is_judge else player.move(game.view(decision.seat), decision, rng)
        )
    yield game


def own(game, seat):
    return [decision for decision in game.pending() if decision.seat == seat]


@pytest.mark.parametrize(("name", "players", "rules", "games", "kinds"), TABLES)
def test_an_imagined_game_agrees_with_the_view_and_with_nothing_hidden(name, players, rules, games, kinds):
    seen, differed = {}, 0
    for game in (game for seed in range(games) for game in positions(name, players, rules, seed)):
        moment = tuple((decision.kind, len(game.pending())) for decision in game.pending()[:1])
        seen[moment] = seen.get(moment, 0) + 1
        if seen[moment] > 2 and seen[moment] % 30:
            continue
        for seat in {*range(players), *(decision.seat for decision in game.pending())}:
            view = game.view(seat)
            world = view.imagine(np.random.default_rng(seen[moment]))
            assert difference(view, world.view(seat), "view") is None
            assert own(world, seat) == own(game, seat) and bool(world.pending()) == bool(game.pending())
            assert world.information_state(seat) == game.information_state(seat)
            # The two games hold different secrets behind the same view.
            again = [each.view(seat).imagine(np.random.default_rng(0)) for each in (game, world)]
            assert again[0].snapshot() == again[1].snapshot() and again[0].setup == again[1].setup
            differed += again[0].snapshot() != game.snapshot()
        world.clone().restore(json.loads(json.dumps(world.snapshot())))
    assert kinds <= {kind for moment in seen for kind, _ in moment} and differed


@pytest.mark.parametrize(("name", "players", "rules"), [table[:3] for table in TABLES])
def test_a_clone_and_its_original_go_their_own_ways(name, players, rules):
    keys, last = set(), None
    for number, game in zip(range(40), positions(name, players, rules, 1), strict=False):
        if last:
            assert json.dumps(last[0].snapshot()) == last[1]
        last = game.clone(), json.dumps(game.snapshot())
        keys.add(game.information_state(number % players))
    assert len(keys) > 0.8 * number


@pytest.mark.parametrize(("name", "players"), [("bidding", 2), ("duel", 2), ("slap", 4), ("college", 3)])
def test_no_view_and_no_imagined_game_holds_the_seed(name, players):
    seed = 0x1234_5678_9ABC
    view = new_game(name, players, seed=seed).view(0)
    for thing in (view, view.imagine(np.random.default_rng(0))):
        assert seed.to_bytes(6, "little") not in pickle.dumps(thing)


def test_a_card_that_was_scried_stays_where_it_was_seen():
    for seed in range(20):
        for game in positions("bidding", 2, {}, seed):
            if scrying := [decision.seat for decision in game.pending() if decision.kind == "scry"]:
                seat, rng, hand_seen, deck_seen = scrying[0], np.random.default_rng(0), game.clone(), game.clone()
                assert game.view(1 - seat).imagine(rng).pending()[0].kind == "scry"
                hand_seen.play(seat, 1 - seat), deck_seen.play(seat, "deck")
                assert hand_seen.view(seat).imagine(rng).view(1 - seat).hand == hand_seen.view(1 - seat).hand
                assert deck_seen.view(seat).imagine(rng).snapshot()["deck"][-2:] == deck_seen.snapshot()["deck"][-2:]
                return
    pytest.fail("nobody scried")


def test_spoken_prompts_and_played_events_do_not_come_back():
    game = next(game for game in positions("slap", 4, {}, 0) if game.view(0).duel == 4)
    world, state = game.view(0).imagine(np.random.default_rng(0)), game.snapshot()
    assert {*world.snapshot()["discards"]} >= {*state["discards"]} - {*state["face_down"]} > set()
    game = next(game for game in positions("college", 2, {"mode": "campaign", "years": 3}, 0) if game.view(0).year == 2)
    for seed in range(10):
        imagined = game.view(0).imagine(np.random.default_rng(seed)).snapshot()
        assert not {*imagined["majors"]} & {*imagined["played"]}


@pytest.mark.parametrize(
    ("name", "path", "value", "field"),
    [
        ("bidding", ["table", "seats", 1, "lore"], -1, r"table\.seats\[1\]\.lore is negative"),
        ("bidding", ["table", "seats", 0, "fate"], "ten", r"table\.seats\[0\]\.fate cannot hold 'ten'"),
        ("bidding", ["table", "turn"], 2.5, r"table\.turn cannot hold 2\.5"),
        ("bidding", ["table", "caster"], 5, r"table\.caster is no seat"),
        ("bidding", ["secrets", 0], {}, r"secrets\[0\]\.seat is missing"),
        ("bidding", ["secrets", 0, "hand"], [], r"hand fields hold card \d+ 0 times"),
        ("duel", ["secrets", 1, "hand"], [], r"is not the size of secrets\[1\]\.hand"),
        ("duel", ["drawn"], [1] * 500, "drawn is not a list of up to"),
        ("slap", ["seats"], [], "seats"),
        ("college", ["agenda"], [["nap", 0]], "agenda"),
    ],
)
def test_a_refused_snapshot_names_the_field(name, path, value, field):
    game = new_game(name, 4 if name == "slap" else 2, seed=0)
    part = snapshot = game.snapshot()
    for key in path[:-1]:
        part = part[key]
    part[path[-1]] = value
    with pytest.raises(ValueError, match=field):
        game.restore(snapshot)
