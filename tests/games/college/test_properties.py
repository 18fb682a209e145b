import json
from itertools import islice, product
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wizardkit.games.college.cards import COLOURS, SYMBOLS
from wizardkit.games.college.sheet import FORMAT
from wizardkit.games.college.timetable import major_events
from wizardkit.games.interface import standing

GAMES = {
    "players": st.integers(2, 8),
    "mode": st.sampled_from(["standard", "standard-plus", "epic", "campaign"]),
    "seed": st.integers(0, 2**32),
}


@pytest.mark.slow
@given(**GAMES)
def test_no_disc_or_card_is_ever_lost_or_doubled(play, players, mode, seed):
    table = play(players, mode, seed, years=2)
    deck = [number for number, card in enumerate(table.cards) if card.kind in ("spell", "item")]
    for _ in table.at_random(seed):
        state = table.state
        discs = state.bag + [disc for wizard in state.wizards for disc in wizard.discs]
        discs += [state.turn.disc] if table.decision and table.decision.kind == "give" else []
        assert state.term == 0 or sorted(discs) == sorted(product(COLOURS, SYMBOLS))
        cards = [number for pile in (state.spells, state.items) for number in pile.deck + pile.discards]
        cards += [number for wizard in state.wizards for number in wizard.spells + wizard.items] + state.offer
        cards += [state.turn.wild] if state.turn and state.turn.wild is not None else []
        assert sorted(cards) == deck
    assert table.events[-1]["type"] == "end"
    assert all(event["seat"] != event["caster"] for event in table.of("resolution"))


@settings(max_examples=10)
@given(**GAMES, moves=st.integers(0, 250))
def test_a_game_goes_on_the_same_from_a_snapshot_or_a_checkpoint(play, players, mode, seed, moves):
    first, restored, resumed = (play(players, mode, seed, years=2) for _ in range(3))
    list(islice(first.at_random(seed), moves))
    restored.game.restore(json.loads(json.dumps(first.game.snapshot())))
    resumed.game.resume(json.loads(json.dumps(first.game.checkpoint())), standing(first.events))
    for table in (first, restored, resumed):
        table.events.clear()
        table.until()
    assert first.events == restored.events == resumed.events


@given(seed=st.integers(0, 2**32))
def test_any_seed_gives_twelve_years_of_different_pictures(seed):
    order = major_events(FORMAT.own, 12, Random(seed))
    assert len(set(order)) == 36
    assert all(len({FORMAT.own[number].picture for number in order[year : year + 3]}) == 3 for year in range(0, 36, 3))


@given(text=st.text(min_size=1, max_size=2000).filter(lambda text: any(map(str.isalnum, text))))
def test_nothing_that_a_player_says_changes_the_disc(play, text):
    table = play().until("cast")
    next_out = table.state.bag[-1]
    table.move(text)
    assert table.state.turn.disc == next_out


def test_a_view_does_not_depend_on_the_decks_the_bag_or_the_events_to_come(play):
    table = play(mode="campaign").until("cast")
    before = vars(table.game.view(0))
    for hidden in (
        table.state.bag,
        table.state.spells.deck,
        table.state.items.deck,
        table.state.majors,
        table.state.minors,
    ):
        hidden.reverse()
    table.state.shuffles += 1
    assert vars(table.game.view(0)) == before
    table.game.view(0).scene.cast.clear()
    assert table.state.scene.cast


@pytest.mark.parametrize(
    "damage",
    [
        {"wizards": []},
        {"offer": [9999]},
        {"agenda": [["dance", 0]]},
        {"agenda": [["cast", 9]]},
        {"turn": None},
        {"bag": 3},
    ],
)
def test_a_damaged_snapshot_is_refused(play, damage):
    table = play().until("resolve")
    with pytest.raises(ValueError, match=r"\w"):
        table.game.restore(table.game.snapshot() | damage)
    assert table.decision.kind == "resolve"
