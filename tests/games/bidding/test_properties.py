import json
import random
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from wizardkit.agents.bots import BotAgent
from wizardkit.games import new_game
from wizardkit.games.bidding.batch import BiddingEngine
from wizardkit.games.bidding.words import describe_view
from wizardkit.games.piles import cards_in

SWITCHES = ("misprints_give_heka", "fate_every_turn", "worth_at_end", "instant_win")
GAMES = st.builds(
    lambda players, seed, rules: new_game("bidding", players, seed=seed, rules={**rules, "turn_limit": 12}),
    st.integers(2, 6),
    st.integers(0, 2**32),
    st.fixed_dictionaries({}, optional={switch: st.booleans() for switch in SWITCHES}),
)


def moves(game):
    """Plays the game out with a mix of sense and whim, yielding each move's events."""
    rng = np.random.default_rng(game.setup.seed)
    bots = [BotAgent("bidding", "random"), BotAgent("bidding", "heuristic")]
    while pending := game.pending():
        decision = pending[rng.integers(len(pending))]
        yield game.play(decision.seat, bots[rng.integers(2)].move(game.view(decision.seat), decision, rng))


def every_card(game):
    state, players = game.state, game.setup.players
    piles = [state.deck, state.table.discards]
    piles += [state.secrets[seat].hand for seat in range(players)]
    piles += [state.table.seats[seat].in_play for seat in range(players)]
    loose = [card for card in (*state.table.market, state.table.spell) if card >= 0]
    return sorted(loose + [card for pile in piles for card in cards_in(pile)])


@pytest.mark.slow
@given(GAMES)
def test_cards_are_conserved_and_every_token_is_explained_by_an_event(game):
    seats, card = game.state.table.seats[: game.setup.players], game.rulebook.card
    lore, heka, fate = ([int(seat[token]) for seat in seats] for token in ("lore", "heka", "fate"))
    for events in moves(game):
        for event in events:
            seat = event.get("seat")
            match event["type"]:
                case "turn":
                    lore = [had + int(player.lore_income) for had, player in zip(lore, seats, strict=True)]
                    heka = [0] * len(seats)
                case "auction":
                    for lot in (lot for lot in event["lots"] if lot["result"] == "sold"):
                        lore[lot["winner"]] -= lot["bids"][lot["winner"]]
                case "go":
                    heka[seat] += event["heka"]
                    fate[seat] += event["fate"]
                case "play":
                    heka[seat] -= event["cost"]
                case "bonus":
                    fate[seat] += 1
                case "effect":
                    heka[seat] += event["heka"]
                    fate[seat] += card(event["card"]).fate
                    lore[seat] += 0 if card(event["card"]).permanent else card(event["card"]).lore
            assert min(lore + heka) >= 0
        assert every_card(game) == list(range(256))
        assert (lore, fate) == (seats["lore"].tolist(), seats["fate"].tolist())
        assert heka == seats["heka"].tolist() or not game.pending()
    assert events[-1]["type"] == "end" and events[-1]["winners"]


@pytest.mark.parametrize("players", range(2, 7))
def test_every_game_ends_and_every_question_has_a_choice(players):
    engine, rng, rows = BiddingEngine(players), np.random.default_rng(players), np.arange(40)
    states = engine.blank_states(len(rows))
    engine.deal(states, rows, rows.astype(np.uint64))
    for _ in range(100 * players * 25):
        if not len(rows := np.flatnonzero(~engine.standings(states).over)):
            break
        seats = (states["secrets"]["question"][rows] > 0).argmax(axis=1)
        observations, masks = engine.observe(states, rows, seats)
        assert masks.sum(axis=1).min() >= 2 and np.abs(observations).max() <= engine.encoding.limit
        assert engine.act(states, rows, seats, (rng.random(masks.shape) * masks).argmax(axis=1)).all()
    assert engine.standings(states).over.all()


def reshuffle_hidden(game, seat, shuffler):
    """Deal again every card that `seat` has not seen, and change every other secret."""
    state, own = game.state, game.state.secrets[seat]
    rivals = [rival for rival in range(game.setup.players) if rival != seat]
    piles = [(state.deck, own.known_deck), *((state.secrets[rival].hand, own.known_hands[rival]) for rival in rivals)]
    places = [
        (pile, place)
        for pile, known in piles
        for place, card in enumerate(cards_in(pile))
        if card not in cards_in(known)
    ]
    cards = [int(pile.cards[place]) for pile, place in places]
    shuffler.shuffle(cards)
    for (pile, place), card in zip(places, cards, strict=True):
        pile.cards[place] = card
    state.dice.state = shuffler.getrandbits(64)
    state.last_asked = shuffler.choice(rivals)
    for rival in rivals:
        secrets = state.secrets[rival]
        secrets.bids[:] = [shuffler.randrange(3) for _ in range(5)]
        secrets.question = secrets.legal = secrets.known_deck.count = 0


@pytest.mark.slow
@given(GAMES)
def test_reshuffling_what_a_seat_cannot_see_changes_nothing_for_it(game):
    shuffler, engine = random.Random(0), BiddingEngine(game.setup.players, game.setup.options)

    def seen_by(seat):
        view, states = game.view(seat), np.frombuffer(bytearray(game.state.tobytes()), game.state.dtype)
        batched = engine.observe(states, np.array([0]), np.array([seat]))
        assert all((one == other).all() for one, other in zip(batched, view.encode(), strict=True))
        return view, describe_view(view), view.decision(), [part.tolist() for part in batched]

    for _ in moves(game):
        if shuffler.random() < 0.1:
            seat, snapshot = shuffler.randrange(game.setup.players), game.snapshot()
            before = seen_by(seat)
            reshuffle_hidden(game, seat, shuffler)
            assert game.snapshot()["deck"] != snapshot["deck"]
            assert seen_by(seat) == before
            game.restore(snapshot)


@pytest.mark.slow
@given(GAMES)
def test_a_snapshot_brings_back_every_view(game):
    twin = type(game)(game.setup)
    for number, _ in enumerate(moves(game)):
        if number % 5 == 0 or any(decision.kind not in ("bid", "cast") for decision in game.pending()):
            twin.restore(json.loads(json.dumps(game.snapshot())))
            assert twin.snapshot() == game.snapshot()
            assert all(twin.view(seat) == game.view(seat) for seat in range(game.setup.players))


@pytest.mark.slow
@given(st.integers(0, 2**32))
def test_a_snapshot_with_a_wrong_value_is_refused_or_still_playable(seed):
    game, shuffler = new_game("bidding", 3, seed=seed, rules={"turn_limit": 3}), random.Random(seed)
    for _ in zip(range(shuffler.randrange(20)), moves(game), strict=False):
        pass
    sound = json.dumps(game.snapshot())
    for _ in range(10):
        holder = snapshot = json.loads(sound)
        key = shuffler.choice(["table", "secrets", *snapshot])
        while isinstance(holder[key], dict | list) and holder[key] and shuffler.random() < 0.95:
            holder = holder[key]
            key = shuffler.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
        holder[key] = shuffler.choice([-1, 1, 5, 300, 2**40, None, "x", [], [[1]], {}])
        with suppress(ValueError):
            game.restore(snapshot)
        for _ in moves(game):
            pass
        assert every_card(game) == list(range(256))
