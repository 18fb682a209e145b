import time

import numpy as np
import pytest

from wizardkit.agents import load_bot
from wizardkit.agents.bots import BotAgent
from wizardkit.agents.competitions import competition, make_engine
from wizardkit.agents.matches import Matches
from wizardkit.agents.plans import move_of, plan_of
from wizardkit.agents.search import Search
from wizardkit.core import WizardkitError
from wizardkit.games.bidding import snapshot as bidding_snapshots
from wizardkit.games.duel import snapshot as duel_snapshots
from wizardkit.games.engine import copy_rows
from wizardkit.games.piles import cards_in
from wizardkit.training import arena

TABLES = [("bidding", 2), ("bidding", 4), ("duel", 2)]


def positions(game, players, seed, bot="heuristic"):
    """The engine, states and seat at each whole decision of one game."""
    engine, rng, player = make_engine(game, players, None, None), np.random.default_rng(seed), BotAgent(game, bot)
    matches = Matches(engine, [None], np.zeros((1, players), int))
    matches.deal(np.arange(1), *rng.integers(2**63, size=(2, 1), dtype=np.uint64))
    while (seat := int(matches.advance()[0])) >= 0:
        yield engine, matches.states, seat
        view = engine.view(matches.states, 0, seat)
        engine.play(matches.states, 0, seat, player.move(view, view.decision(), rng))


def with_other_hidden_cards(game, states, seat):
    """The real game, with the rivals' unseen cards, their sealed bids, the deck and the dice all changed."""
    other = copy_rows(states, np.arange(1))
    state = other[0]
    state.dice.state += 1
    for rival in (each for each in range(2) if each != seat):
        hand = state.secrets[rival].hand
        if game == "duel":
            hand.cards[: hand.count] = [word for word in range(200) if word not in cards_in(state.drawn)][: hand.count]
            continue
        state.secrets[rival].bids[:] = state.secrets[rival].bids[::-1].copy()
        for place, card in enumerate(cards_in(hand)):
            if card not in cards_in(state.secrets[seat].known_hands[rival]):
                hand.cards[place], state.deck.cards[place] = state.deck.cards[place], card
        state.deck.cards[:100] = state.deck.cards[:100][::-1].copy()
    return other


@pytest.mark.slow
@pytest.mark.parametrize("game", ["bidding", "duel"])
def test_changing_the_real_hidden_cards_cannot_change_the_archmages_move(game):
    archmage, moves = load_bot(game, "archmage@128"), []
    for number, (engine, states, seat) in enumerate(positions(game, 2, seed=3)):
        other = with_other_hidden_cards(game, states, seat)
        assert other.tobytes() != states.tobytes()
        pair = []
        for each in (states, other):
            view = engine.view(each, 0, seat)
            pair.append(archmage.move(view, view.decision(), np.random.default_rng(number)))
        assert pair[0] == pair[1]
        moves.append(str(pair[0]))
        if number == 14:
            break
    assert len(set(moves)) > 3


@pytest.mark.parametrize(("game", "players"), TABLES)
def test_an_imagined_game_is_one_that_the_rules_allow_and_looks_the_same_from_the_seat(game, players):
    snapshots, hands = bidding_snapshots if game == "bidding" else duel_snapshots, set()
    for number, (engine, states, seat) in enumerate(positions(game, players, seed=1)):
        view = engine.view(states, 0, seat)
        worlds = engine.imagine(view, np.arange(2, dtype=np.uint64) + np.uint64(2 * number))
        for row in range(2):
            assert engine.view(worlds, row, seat) == view
            snapshots.load_snapshot(snapshots.take_snapshot(worlds[row]), engine.rulebook)  # which checks it
            hands.add((number, *cards_in(worlds[row].secrets[(seat + 1) % players].hand)))
    assert len(hands) > 1.3 * (number + 1)


@pytest.mark.parametrize(("game", "players"), TABLES)
def test_every_candidate_is_a_whole_legal_move(game, players):
    champion, most = competition(game).champion(), 0
    for number, (engine, states, seat) in zip(range(12), positions(game, players, seed=2), strict=False):
        view = engine.view(states, 0, seat)
        candidates = Search(game, champion, view, np.random.default_rng(number)).candidates()
        most = max(most, len(candidates))
        for plan, _ in candidates[:4]:
            assert plan_of(view, move_of(view, plan)) == plan
    assert most > 4


def test_search_finds_that_bidding_nothing_is_worse_than_the_champions_bids():
    engine, states, seat = next(positions("bidding", 2, seed=0))
    view = engine.view(states, 0, seat)
    search = Search("bidding", competition("bidding").champion(), view, np.random.default_rng(0))
    usual, nothing = search.chances([search.candidates()[0].plan, plan_of(view, [0] * 5)], 200).mean(axis=0)
    assert 0 < nothing < usual < 1


def test_a_time_budget_searches_until_the_clock_runs_out(monkeypatch):
    engine, states, seat = next(positions("bidding", 2, seed=0))
    view, calls, chances = engine.view(states, 0, seat), [], Search.chances
    monkeypatch.setattr(time, "monotonic", lambda: len(calls) * 0.1)
    monkeypatch.setattr(Search, "chances", lambda *arguments: calls.append(1) or chances(*arguments[:2], 2))
    for seconds, fewest, most in (("0.2s", 1, 4), ("4s", 12, 48)):
        calls.clear()
        assert (
            len(load_bot("bidding", f"archmage-v1@{seconds}").move(view, view.decision(), np.random.default_rng(0)))
            == 5
        )
        assert fewest <= len(calls) <= most


@pytest.mark.slow
def test_the_archmage_plays_whole_games_and_a_seed_repeats_them():
    first, again = (arena("duel", ["archmage@64", "random"], games=4, seed=1) for _ in range(2))
    assert first == again and first.results[0].win_rate >= 0.75
    assert arena("bidding", ["archmage@32", "random", "random"], games=1, rules={"fate_to_win": 8}).games == 1


@pytest.mark.parametrize("budget", ["0", "-5", "1e9", "fast", "0s", "99999s"])
def test_a_bad_budget_is_explained(budget):
    with pytest.raises(WizardkitError, match=r"archmage@0\.5s"):
        load_bot("duel", f"archmage@{budget}")
