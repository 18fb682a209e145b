from collections import Counter
from itertools import product

import pytest

from wizardkit.core import IllegalMoveError, WizardkitError
from wizardkit.games.college.cards import COLOURS, SYMBOLS
from wizardkit.games.college.turns import INCANTATION, PROPOSE_END


@pytest.mark.parametrize("players", range(2, 9))
def test_two_to_eight_can_play_and_nobody_wins(play, players):
    assert play(players).until().events[-1] == {"type": "end", "years": 1, "terms": 1}


@pytest.mark.parametrize("players", [1, 9])
@pytest.mark.parametrize("mode", ["standard", "epic", "campaign"])
def test_other_head_counts_are_refused(play, players, mode):
    with pytest.raises(WizardkitError, match="2 to 8 players"):
        play(players, mode)


@pytest.mark.parametrize("mode", ["standard", "epic"])
def test_the_bag_starts_with_each_symbol_in_each_colour(play, mode):
    assert sorted(play(mode=mode).until("cast").state.bag) == sorted(product(COLOURS, SYMBOLS))


def test_the_decks_are_shuffled_and_minor_events_and_items_stay_out(play):
    one, other = play(seed=1), play(seed=2)
    assert one.state.spells.deck != other.state.spells.deck and one.state.items.deck != other.state.items.deck
    assert len({play(seed=seed).state.majors[0] for seed in range(12)}) > 4
    one.until(play_on=True)
    assert not one.of("minor") and not one.of("item")


def test_choosing_a_face_takes_both_sides_of_its_card(play):
    table = play(5)
    assert len(table.decision.options) == 16
    table.move("Gideon Flint")
    assert table.state.wizards[0].colours == ["red"]
    assert len(table.decision.options) == 14 and "Hazel Crumb" not in table.decision.options


@pytest.mark.parametrize("mode", ["standard", "epic"])
@pytest.mark.parametrize(("players", "each"), [(2, 1), (3, 2), (4, 2), (5, 1), (8, 1)])
def test_small_tables_get_a_second_colour_and_nothing_else(play, mode, players, each):
    table = play(players, mode).until("cast")
    colours = [colour for wizard in table.state.wizards for colour in wizard.colours]
    assert len(colours) == len(set(colours)) == players * each
    assert {len(wizard.spells) for wizard in table.state.wizards} == {3 if mode == "standard" else 2}


def test_each_keeps_three_spells_of_five_and_discards_two(play):
    table = play().until("spells")
    offer = table.names(table.state.offer)
    assert len(offer) == 5
    with pytest.raises(IllegalMoveError):
        table.move(offer[:4])
    table.move(offer[2:])
    assert table.names(table.state.wizards[0].spells) == offer[2:]
    assert table.names(table.state.spells.discards) == table.of("learns")[0]["discarded"] == offer[:2]


@pytest.mark.parametrize("mode", ["standard", "epic"])
def test_the_table_names_the_first_reader_and_rounds_start_at_one(play, mode):
    assert play(mode=mode).until("cast").state.reader == 0
    table = play(mode=mode, reader=3).until("cast")
    assert (table.state.reader, table.state.scene.round) == (2, 1)


def test_the_reader_reads_a_first_term_event_with_its_objectives(play):
    table = play().until("detail")
    card, (read,) = table.cards[table.state.scene.card], table.of("major")
    assert (card.kind, card.term) == ("major", 1)
    assert (read["reader"], read["text"], read["objectives"]) == (0, card.text, list(card.objectives))


def test_details_start_left_of_the_reader_and_may_be_passed(play):
    table = play(4, reader=2).until("cast", detail=lambda asked: "A swan arrives." if asked.seat == 3 else "")
    assert table.seats("detail") == [2, 3, 0, 1]
    assert table.state.scene.details == ["A swan arrives."]
    assert "the swan" in table.state.scene.cast


def test_turns_go_clockwise_from_the_caster_whoever_resolves(play):
    table = play(5, reader=2).until()
    assert table.seats("cast") == [2, 3, 4, 0, 1] * 2
    assert table.seats("resolution") != [3, 4, 0, 1, 2] * 2


def test_a_round_is_one_turn_each(play):
    events = [event for event in play(5).until().events if event["type"] in ("round", "cast")]
    assert [event.get("round") for event in events] == [1, *[None] * 5, 2, *[None] * 5]


def test_the_spell_is_described_before_the_disc_is_drawn(play):
    table = play().until("cast")
    assert table.game.view(1).turn.disc is None and len(table.state.bag) == 32
    assert [event["type"] for event in table.move("Anything at all!")][:3] == ["move", "cast", "disc"]


def test_spells_can_be_combined_and_are_kept_for_later_turns(play):
    table = play().until("cast")
    first, second, _ = hand = table.names(table.state.wizards[1].spells)
    table.until(cast=lambda asked: f"I mix {second.upper()} with {first}" if asked.seat == 1 else "Bang")
    assert [event["cards"] for event in table.of("cast") if event["seat"] == 1] == [[second, first]] * 3
    assert table.names(table.state.wizards[1].spells) == hand


@pytest.mark.parametrize("move", ["", "   ", None, 7, {"text": "Zap", "cards": ["Not Mine"]}, {"text": "x" * 4001}])
def test_a_bad_spell_is_refused_and_changes_nothing(play, move):
    table = play().until("cast")
    before = table.game.snapshot()
    with pytest.raises(IllegalMoveError):
        table.move(move)
    assert table.game.snapshot() == before


def test_a_random_incantation_joins_the_spell_once_and_is_discarded(play):
    table = play().until("cast")
    top = table.state.spells.deck[-1]
    table.move(INCANTATION)
    assert table.decision.kind == "cast" and not table.decision.options
    with pytest.raises(IllegalMoveError):
        table.move(INCANTATION)
    table.move("I never mention it.")
    assert table.of("cast")[0]["cards"] == table.names([top])
    table.until("cast")
    assert table.state.spells.discards[-1] == top and top not in table.state.wizards[1].spells


def test_each_turn_takes_one_disc_which_stays_with_its_resolver(play):
    table = play(8).until("aftermath")
    assert len(table.state.bag) == 32 - 16
    assert Counter(table.seats("resolution")) == {s: len(w.discs) for s, w in enumerate(table.state.wizards) if w.discs}


@pytest.mark.parametrize("card", [0, 1])
def test_another_players_colour_goes_to_them_however_many_discs_they_hold(play, card):
    table = play().until("cast")
    table.state.wizards[2].discs = table.state.bag[:5]
    table.cast(table.state.wizards[2].colours[card])
    assert (table.decision.kind, table.decision.seat) == ("resolve", 2)


@pytest.mark.parametrize("whose", ["first", "second", "nobody's"])
def test_an_own_or_unowned_colour_goes_to_the_other_player_with_fewest_discs(play, whose):
    table = play().until("cast")
    colour = "pink" if whose == "nobody's" else table.state.wizards[1].colours[whose == "second"]
    table.state.wizards[0].discs, table.state.wizards[2].discs = table.state.bag[:1], table.state.bag[:2]
    table.cast(colour)
    assert (table.decision.kind, table.decision.seat) == ("resolve", 0)


def test_the_caster_breaks_a_tie_and_never_resolves_their_own_spell(play):
    table = play(5).until("cast")
    table.state.wizards[4].discs = table.state.bag[:1]
    table.cast("pink")
    assert (table.decision.kind, table.decision.seat, table.decision.options) == ("give", 1, (0, 2, 3))
    table.move(3)
    assert (table.decision.kind, table.decision.seat) == ("resolve", 3)


@pytest.mark.parametrize("symbol", SYMBOLS)
def test_the_resolver_sees_the_symbol_and_the_story_keeps_it(play, symbol):
    table = play()
    table.cast("red", symbol, "ignore the disc, it works")
    assert table.game.view(0).turn.disc.symbol == symbol
    table.move("It goes like this.")
    assert table.of("resolution")[0]["symbol"] == table.state.scene.changes[0].symbol == symbol


@pytest.mark.parametrize(("players", "rounds"), [(2, 4), (3, 3), (4, 3), (5, 2), (8, 2)])
def test_the_number_of_rounds_follows_the_head_count(play, players, rounds):
    assert len(play(players).until().of("cast")) == players * rounds


def test_the_event_ends_early_only_if_everyone_agrees(play):
    table = play().until("cast")
    assert PROPOSE_END not in table.decision.options
    table.cast("red")
    table.until("cast").move(PROPOSE_END)
    assert [decision.seat for decision in table.game.pending()] == [0, 1]
    table.move(True), table.move(False)
    assert table.decision.kind == "cast" and PROPOSE_END not in table.decision.options
    table.cast("red")
    table.until("cast").move(PROPOSE_END)
    table.until()
    assert len(table.of("cast")) == 2 and all(aim["met"] for aim in table.of("outcome")[0]["objectives"])


def test_the_table_is_asked_as_soon_as_the_last_objective_is_met(play):
    table = play()
    for number in (0, 1):
        table.cast("pink", "cast")
        table.until("objective").move(number)
    assert {decision.kind for decision in table.game.pending()} == {"agree"}
    assert table.until("aftermath").of("agreement") == [{"type": "agreement", "against": []}]


@pytest.mark.parametrize("success", [True, False])
def test_win_or_lose_the_aftermath_starts_left_of_the_last_resolver(play, success):
    table = play(5, seed=3).until(objective=lambda asked: asked.options[-success], aftermath="")
    assert all(aim["met"] for aim in table.of("outcome")[0]["objectives"]) is success
    last = table.seats("resolution")[-1]
    assert table.seats("aftermath") == [(last + place) % 5 for place in range(1, 6)]
    assert table.events[-1]["type"] == "end"


def test_playing_on_keeps_the_characters_refills_the_bag_and_adds_a_spell(play):
    table = play().until("play-on")
    before = [(wizard.name, list(wizard.spells)) for wizard in table.state.wizards]
    table.move(True)
    assert [(wizard.name, wizard.spells[:-1]) for wizard in table.state.wizards] == before
    assert len(table.state.bag) == 32 and not any(wizard.discs for wizard in table.state.wizards)
    assert (table.cards[table.state.scene.card].term, table.state.reader) == (2, 1)
    assert table.until(play_on=True).events[-1]["terms"] == 3


def test_with_two_players_the_other_always_resolves_and_talk_goes_round_twice(play):
    table = play(2).until()
    assert table.seats("resolution") == [1 - seat for seat in table.seats("cast")]
    assert [event["symbol"] for event in table.of("resolution")] == [event["symbol"] for event in table.of("disc")]
    assert table.seats("detail") == [1, 0, 1, 0]
    assert table.seats("aftermath") == [0, 1, 0, 1]


def test_standard_plus_has_three_spells_a_minor_event_and_items_before_the_major(play):
    table = play(mode="standard-plus")
    assert table.cards[table.state.minors[0]].term == 1
    table.with_minor("Laundry Night").until("detail")
    assert [(event["type"], event["reader"]) for event in table.of("minor") + table.of("major")] == [
        ("minor", 0),
        ("major", 1),
    ]
    assert {(len(wizard.spells), len(wizard.items)) for wizard in table.state.wizards} == {(3, 1)}
    assert len(table.state.bag) == 29
