import json
import random
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wizardkit.agents.bots import BotAgent
from wizardkit.core import IllegalMoveError
from wizardkit.games import new_game
from wizardkit.games.duel.actions import ACCEPT, PASS
from wizardkit.games.duel.batch import DuelEngine
from wizardkit.games.duel.spec import FIRST_RULES
from wizardkit.games.duel.state import JUDGE, KINDS
from wizardkit.games.duel.wording import describe_view
from wizardkit.games.piles import cards_in

LIFTED = {"spell_words": 10, "opening_words": 20, "breather_words": 50}
GAMES = st.builds(
    lambda seed, judge, limits: new_game("duel", 2, seed=seed, rules={"judge": judge, **limits}),
    st.integers(0, 2**32),
    st.sampled_from(["grammar", "people"]),
    st.sampled_from([{}, LIFTED, FIRST_RULES, FIRST_RULES | {"deflect_kept": True}]),
)


def moves(game):
    """Plays the duel out with a mix of sense and whim, before a whimsical judge, yielding each move's events."""
    rng = np.random.default_rng(game.setup.seed)
    bots = [BotAgent("duel", name) for name in ("random", "heuristic", "heuristic")]
    while pending := game.pending():
        (decision,) = pending
        view = game.view(decision.seat)
        if decision.kind == "ruling" and rng.random() < 0.5:
            move = view.case().ruled(str(rng.choice(["", *KINDS])), rng.random() < 0.3, "", "people").model_dump()
        elif decision.seat == JUDGE:
            move = decision.options[0]
        elif "overrule" in decision.options and rng.random() < 0.05:
            move = "overrule"
        else:
            move = bots[rng.integers(3)].move(view, decision, rng)
        yield game.play(decision.seat, move)


@settings(max_examples=10)
@given(GAMES)
def test_words_are_conserved(game):
    for events in moves(game):
        state, table = game.state, game.state.table
        piles = [table.discards, *(secrets.hand for secrets in state.secrets)]
        piles += [spell.words for spell in table.queue[: table.queue_length] if not spell.standing]
        words = [word for pile in piles for word in cards_in(pile)]
        assert sorted(words) == sorted(set(cards_in(state.drawn))) and len(words) == 20 + 2 * table.extra_words
        assert table.wizards["hand_size"].tolist() == state.secrets["hand"]["count"].tolist()
        assert (events[-1]["type"] == "end") == (not game.pending())


@pytest.mark.slow
@settings(max_examples=10)
@given(GAMES)
def test_a_snapshot_restores_the_same_game(game):
    twin = type(game)(game.setup)
    for _ in moves(game):
        twin.restore(json.loads(json.dumps(game.snapshot())))
        assert twin.snapshot() == game.snapshot() and twin.pending() == game.pending()


@pytest.mark.slow
@settings(max_examples=10)
@given(GAMES)
def test_what_a_seat_cannot_see_changes_nothing_that_it_is_given(game):
    shuffler, twin = random.Random(0), type(game)(game.setup)
    for number, _ in enumerate(moves(game)):
        seat, snapshot = number % 2, game.snapshot()
        table, hand = snapshot["table"], snapshot["secrets"][1 - seat]["hand"]
        public = cards_in(game.state.table.wizards[1 - seat].shown) + table["proposal"]["words"]
        pile = shuffler.sample(sorted(set(range(len(game.rulebook.words))) - set(snapshot["drawn"])), len(hand))
        others = {word: new for word, new in zip(hand, pile, strict=True) if word not in public}
        hand[:], snapshot["drawn"] = ([others.get(word, word) for word in part] for part in (hand, snapshot["drawn"]))
        snapshot["dice"]["state"] = number
        twin.restore(snapshot)
        ours, theirs = game.view(seat), twin.view(seat)
        assert ours == theirs and describe_view(ours) == describe_view(theirs)
        assert all((one == other).all() for one, other in zip(ours.encode(), theirs.encode(), strict=True))


@pytest.mark.slow
@settings(max_examples=10)
@given(GAMES, st.integers(0, 1000))
def test_a_damaged_snapshot_is_refused_or_plays_on(game, seed):
    shuffler = random.Random(seed)
    snapshot = shuffler.choice([game.snapshot() for _ in moves(game)])
    for _ in range(20):
        part = damaged = json.loads(json.dumps(snapshot))
        while True:
            key = shuffler.choice(list(part) if isinstance(part, dict) else range(len(part)))
            if not (isinstance(part[key], dict | list) and part[key]):
                break
            part = part[key]
        part[key] = shuffler.choice([-1, 0, 1, 3, 99, 5000, None, "x", []])
        try:
            game.restore(damaged)
        except ValueError:
            continue
        assert sum(1 for _ in moves(game)) < 1000


def test_a_refused_move_changes_nothing():
    game, refused = new_game("duel", 2, seed=3, rules={"judge": "grammar"}), 0
    for _ in moves(game):
        for decision in game.pending():
            before = game.snapshot()
            for move in (
                None,
                7,
                {"cast": 5},
                {"cast": ["x"]},
                {"dodge": []},
                {"offer": 9},
                {"spend": -1},
                {"cast": ""},
            ):
                with suppress(IllegalMoveError):
                    game.play(decision.seat, move)
                assert game.snapshot() == before
                refused += 1
    assert refused


class Contrary:
    """Calls every pair of words an Attack, on either wizard, and rejects the rest."""

    def rule(self, case):
        ruling = case.ruled("attack" if len(case.words) == 2 else "", False, "", "people")
        return ruling.model_copy(update={"target": "caster" if len(case.phrase) % 2 else "rival"})


@pytest.mark.parametrize("limits", [{}, LIFTED])
@pytest.mark.parametrize("judge", ["grammar", "narrator"])
def test_wizards_who_pass_only_when_they_must_cannot_stall_a_duel(judge, limits):
    engine, rng = DuelEngine(2, {"judge": judge, **limits}), np.random.default_rng(0)
    engine.judge, rows = Contrary(), np.arange(100 if judge == "grammar" else 12)
    states = engine.blank_states(len(rows))
    engine.deal(states, rows, rows.astype(np.uint64))
    eagerness = np.ones(engine.encoding.action_count)
    eagerness[[PASS, ACCEPT]] = 1e-9
    for _ in range(5000):
        if not len(rows := np.flatnonzero(~engine.standings(states).over)):
            break
        seats = (states["secrets"]["question"][rows] > 0).argmax(axis=1)
        observations, masks = engine.observe(states, rows, seats)
        assert masks.sum(axis=1).min() >= 2 and np.abs(observations).max() <= engine.encoding.limit
        assert engine.act(states, rows, seats, (rng.random(masks.shape) * masks * eagerness).argmax(axis=1)).all()
    assert engine.standings(states).over.all()
