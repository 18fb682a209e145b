"""Every state that play can reach must pass the checks made on a save. FUZZ_ROUNDS=40 makes this a longer search."""

import json
import os
from contextlib import suppress
from random import Random

import pytest

from wizardkit.core import IllegalMoveError
from wizardkit.games import Setup, standing
from wizardkit.games.catalog import game_spec
from wizardkit.table.table import Table

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", 1))
MOVES = 150 if ROUNDS == 1 else 600
SWITCHES = ("misprints_give_heka", "fate_every_turn", "worth_at_end", "instant_win")


def bidding(random):
    rules = {name: random.random() < 0.3 for name in SWITCHES} | {"fate_to_win": random.choice([5, 25, 1000])}
    return random.choices(["random", "heuristic"], k=random.randint(2, 6)), rules


def duel(random):
    rules = {"judge": random.choice(["grammar", "narrator"]), "spell_words": random.choice([2, 6, 10])}
    rules |= {"opening_words": random.choice([2, 6, 20]), "breather_words": random.choice([0, 3, 10])}
    return random.choices(["random", "heuristic"], k=2), rules


def college(random):
    mode = random.choice(["standard", "standard-plus", "epic", "campaign"])
    return ["ai"] * random.randint(2, 8), {"mode": mode, "years": 2}


def slap(random):
    return ["ai"] * random.randint(4, 10), {}


def whim(table, decision, random):
    """A move that no AI would make, or None."""
    seat = random.randrange(len(table.seats))
    if table.game.name == "college" and random.random() < 0.1:
        overrule = random.choice(["standing", "objective", "end-event", "spells", "detail", "map"])
        facts = {"standing": random.choice(["enrolled", "expelled", "dead"]), "met": random.random() < 0.7}
        return {"overrule": overrule, "seat": seat, "number": random.randrange(3), "text": "Pond", **facts}
    if decision.kind == "ruling" and random.random() < 0.5:
        kind = random.choice(["attack", "defence", "trick", "hindrance"])
        return decision.options[0] | {"sense": random.random() < 0.8, "kind": kind, "counters": random.random() < 0.5}
    if table.game.name == "duel" and random.random() < 0.05:
        return "overrule"
    return random.choice(decision.options) if decision.options and random.random() < 0.3 else None


def states(table, random):
    for _ in range(MOVES):
        yield
        if not table.game.pending():
            return
        decision = random.choice(table.game.pending())
        with suppress(IllegalMoveError):
            if (move := whim(table, decision, random)) is not None:
                table.play(decision.seat, move)
                continue
        table.play_ai(decision)


@pytest.mark.slow
@pytest.mark.parametrize("seating", [bidding, duel, college, slap])
def test_every_state_of_seeded_play_is_restored(seating):
    kind = game_spec(seating.__name__).game_class
    for seed in range(2 * ROUNDS):
        seats, rules = seating(random := Random(seed))
        game, twin = (kind(Setup(len(seats), seed, rules)) for _ in range(2))
        with Table.start(game, seats, None, "scripted") as table:
            for _ in states(table, random):
                twin.resume(json.loads(json.dumps(game.checkpoint())), standing(table.events))
                assert (twin.snapshot(), twin.pending()) == (game.snapshot(), game.pending()), (seed, table.moves)


def test_a_bidding_game_is_restored_as_its_market_runs_dry():
    """Wizards who buy the first four cards each turn, and never cast one, leave nothing to fill the market with."""
    kind, first_places = game_spec("bidding").game_class, set()
    cards = kind(Setup(2, 0)).setup.cards[:60]
    game, twin = (kind(Setup(6, 0, {"turn_limit": 12}, cards)) for _ in range(2))
    while pending := game.pending():
        decision, on_offer = pending[0], (game.state.table.market >= 0).tolist()
        twin.restore(game.snapshot())
        assert (twin.snapshot(), twin.pending()) == (game.snapshot(), pending)
        if decision.kind == "bid":
            first_places.add(on_offer.index(True))
            game.play(decision.seat, [int(slot == decision.seat < 4 and on_offer[slot]) for slot in range(5)])
        else:
            game.play(decision.seat, "pass" if "pass" in decision.options else decision.options[0])
    assert first_places > {0}
