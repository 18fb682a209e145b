from itertools import islice

import numpy as np
import pytest
import torch

from wizardkit.agents import load_bot
from wizardkit.agents.beliefs import likelihoods
from wizardkit.agents.bidding import auctions, positions
from wizardkit.agents.bidding.belief import Belief
from wizardkit.agents.bidding.hindsight import Critic, _positions
from wizardkit.agents.competitions import competition, make_engine
from wizardkit.agents.matches import Matches
from wizardkit.games.bidding.auction import reveal_bids
from wizardkit.games.bidding.state import ASK_BID
from wizardkit.games.engine import as_bytes, copy_rows
from wizardkit.training import believing

FIRST = np.zeros(1, np.int64)


def games_at_turn(turn, players, count, bot="heuristic"):
    """The engine, and games in which that turn's bids are about to begin."""
    engine = make_engine("bidding", players, None, None)
    matches = Matches(engine, [load_bot("bidding", bot)], np.zeros((count, players), int))
    matches.deal(np.arange(count), *np.arange(2 * count, dtype=np.uint64).reshape(2, count))
    found = {}
    while len(found) < count and matches.step():
        for row in set(np.flatnonzero(matches.states["table"]["turn"] == turn)) - found.keys():
            found[row] = copy_rows(matches.states, np.array([row]))
    return engine, list(found.values())


def noted(engine, state, seat):
    return _positions(Critic.note(engine, state, FIRST, FIRST + seat))


def after_auction(engine, state, bids):
    state = copy_rows(state, FIRST)
    state["secrets"]["bids"][0, : len(bids)], state["secrets"]["question"] = bids, 0
    reveal_bids(state[0], engine.rulebook.rules)
    return state


@pytest.mark.parametrize("players", [2, 4])
def test_each_variant_of_an_auction_is_what_the_rules_give_for_another_bid(players):
    (engine, states), rng, compared = games_at_turn(3, players, 12), np.random.default_rng(0), set()
    for state in states:
        seat, bids = int(rng.integers(players)), rng.integers(3, size=(players, 5))
        state["table"]["seats"]["lore"] += 15
        auction, variants = np.zeros(1, auctions.AUCTION), np.zeros(auctions.MOST_VARIANTS, positions.FEATURES)
        before, after = noted(engine, state, seat), noted(engine, after_auction(engine, state, bids), seat)
        scratch = np.zeros(1, positions.SCRATCH)
        auctions.describe_variants(before, after, engine.rulebook.packed, scratch, auction, variants)
        for slot in range(5):
            price, to_beat = auction["price"][0, slot], auction["to_beat"][0, slot]
            for outcome, bid in {auctions.WON: price, auctions.LOST: 0, auctions.UNSOLD: to_beat or None}.items():
                if bid is not None:
                    other = bids.copy()
                    other[seat, slot] = bid
                    real = noted(engine, after_auction(engine, state, other), seat)
                    real = positions.features_of(real, engine.rulebook.packed)[0]
                    variant = variants[auction["outcomes"][:, slot, outcome]].view(np.float32)
                    # The first feature only says that the auction is over.
                    np.testing.assert_allclose(variant[1:], real[1:], atol=1e-5)
                    compared.add(outcome)
    assert len(compared) == 3


def test_a_purse_is_shared_out_between_the_later_cards_for_the_most_gain():
    position, forecasts = np.zeros(1, positions.POSITION), np.zeros((1, 5, auctions.BIDS), np.float32)
    position["lore_left"], position["market"] = 9, [0, 1, -1, 2, 3]
    forecasts[0, 2, 1:], forecasts[0, 3, 4:], forecasts[0, 4, 3:] = 100, 5, 2
    worths = np.zeros((1, 5, auctions.LARGEST_PURSE + 1), np.float32)
    auctions.share_out(forecasts, position, worths)
    assert worths[0, 0, :9].tolist() == [0, 0, 0, 2, 5, 5, 5, 7, 7]
    assert worths[0, 3, 8] == 2 and not worths[0, 4].any()


def test_a_cards_forecast_is_the_same_before_its_turn_to_be_bid_on():
    engine, (state,) = games_at_turn(2, 2, 1)
    network = load_bot("bidding", "champion").network
    forecasts = network._forecast(engine.observe(state, FIRST, FIRST)[0])[0]
    for slot in range(5):
        assert state["secrets"]["question"][0, 0] == ASK_BID
        with torch.no_grad():
            guess = network(torch.from_numpy(engine.observe(state, FIRST, FIRST)[0])).guess
        np.testing.assert_allclose(guess[0, 1], forecasts[slot], atol=1e-3)
        engine.act(state, FIRST, FIRST, FIRST + 1)


def test_the_belief_favours_real_hands_and_heeds_the_bids():
    belief, (engine, states) = competition("bidding").archmage_belief(), games_at_turn(6, 2, 40, "champion")
    shares = []
    for number, state in enumerate(states):
        view = engine.view(state, 0, 0)
        worlds = engine.imagine(view, np.arange(10, dtype=np.uint64) + np.uint64(10 * number))
        as_bytes(worlds)[0] = as_bytes(state)[0]
        shares.append(likelihoods(belief, engine, view, worlds))
        view.table["seats"]["total_bid_by_role"][1] = view.table["seats"]["total_bid_by_role"][1, ::-1].copy()
        shares[-1] = (shares[-1][0], np.abs(likelihoods(belief, engine, view, worlds) - shares[-1]).sum())
    real, change = np.mean(shares, axis=0)
    assert real > 0.2 and change > 0.02
    assert competition("bidding").archmage_belief("archmage-v1") is None


@pytest.mark.slow
def test_fitting_a_belief_teaches_it_the_hands_that_it_was_shown(monkeypatch):
    monkeypatch.setattr(believing, "_GAMES_AT_ONCE", 16)
    monkeypatch.setattr(believing, "_SHARE_OF_DECISIONS", 0.2)
    shown = list(islice(believing.line_ups("bidding", Belief, np.random.default_rng(0)), 400))
    monkeypatch.setattr(believing, "line_ups", lambda *_: iter(shown))
    assert believing.fit("bidding", 400, 0)[1] > 1.1
