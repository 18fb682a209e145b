import pytest

from wizardkit.games.bidding.batch import BiddingEngine
from wizardkit.games.bidding.cards import FORMAT, card_ids
from wizardkit.games.interface import is_visible

SCRY_CARDS = [card_id for card_id, card in zip(card_ids(FORMAT.own), FORMAT.own, strict=True) if "scry" in card.effects]


def test_rivals_who_can_interrupt_are_asked_clockwise_before_the_spell_takes_effect(position):
    game = position(["summon-djinn"], ["disconnected"], ["unfriendly-spirits"]).cast("summon-djinn")
    assert game.asked == (1, "interrupt") and game.me.heka == 0
    assert game.play(1, "pass").asked == (2, "interrupt")
    assert game.play(2, "pass").asked == (0, "cast") and game.me.heka == 8


def test_the_first_interrupt_closes_the_window(position):
    game = position(["summon-djinn"], ["disconnected"], ["unfriendly-spirits"]).cast("summon-djinn")
    assert game.play(1, "disconnected").asked == (0, "cast")


def test_declining_to_interrupt_looks_the_same_as_having_nothing(position):
    holding = position(["summon-djinn"], ["disconnected"]).cast("summon-djinn").play(1, "pass")
    bare = position(["summon-djinn"], ["north"]).cast("summon-djinn")
    assert holding.game.view(0) == bare.game.view(0)
    assert [event for event in holding.events if is_visible(event, [0])] == [
        event for event in bare.events if is_visible(event, [0])
    ]


@pytest.mark.parametrize(("card", "exposed"), [("necromancy", True), ("summon-djinn", True), ("low-magic", False)])
def test_only_spells_can_be_interrupted(position, card, exposed):
    game = position(["north", card], ["disconnected"]).cast("north", card)
    assert (game.asked == (1, "interrupt")) is exposed


def test_a_negated_spell_does_nothing_and_its_cost_stays_paid(position):
    game = position(["north", "clairvoyance"], ["disconnected"]).cast("north", "clairvoyance").play(1, "disconnected")
    assert (game.me.heka, game.score(), game.in_play(), game.asked) == (1, 0, ["north"], (0, "cast"))
    assert game.discards == ["disconnected", "clairvoyance"]


def test_a_negated_evil_spell_still_marks_its_caster(position):
    game = position(["blood-sacrifice"], ["disconnected"]).cast("blood-sacrifice").play(1, "disconnected")
    assert game.me.used_evil


def test_psychic_warfare_can_be_negated_which_restores_the_spell(position):
    game = position(["summon-djinn", "disconnected"], ["psychic-warfare"]).cast("summon-djinn")
    assert game.play(1, "psychic-warfare").asked == (0, "interrupt")
    assert game.play(0, "disconnected").me.heka == 8


def test_unanswered_psychic_warfare_negates(position):
    game = position(["summon-djinn"], ["psychic-warfare"]).cast("summon-djinn").play(1, "psychic-warfare")
    assert game.me.heka == 0 and game.last("negated")["card"] == "summon-djinn"


def test_the_rebound_works_only_on_a_wizard_who_has_used_evil(position):
    game = position(["summon-djinn", "blood-sacrifice", "ritual-magic"], ["negative-energy-rebound"])
    assert game.cast("summon-djinn").asked == (0, "cast")
    assert game.cast("blood-sacrifice").asked == (1, "interrupt")
    assert game.play(1, "pass").cast("ritual-magic").asked == (1, "interrupt")


def test_the_circle_bars_unfriendly_spirits_only_once_it_is_in_play(position):
    game = position(["north", "circle-of-protection", "summon-djinn"], ["unfriendly-spirits", "disconnected"])
    assert set(game.cast("north", "circle-of-protection").options) == {"pass", "unfriendly-spirits", "disconnected"}
    assert set(game.play(1, "pass").cast("summon-djinn").options) == {"pass", "disconnected"}


def test_an_interrupt_needs_a_rivals_spell(position):
    game = position(["disconnected", "summon-djinn"]).cast()
    assert "disconnected" not in game.options
    assert game.cast("summon-djinn").asked == (0, "cast")


@pytest.mark.parametrize("card", SCRY_CARDS)
def test_each_scry_card_offers_one_optional_look(position, card):
    game = position(["name-of-god", card], [], [], in_play=[["crystal-ball"]]).cast("name-of-god", card)
    assert game.asked == (0, "scry") and set(game.options) == {"pass", "deck", 1, 2}
    assert game.play(0, "deck").asked == (0, "cast")


def test_a_look_at_the_deck_is_private_shows_seven_and_reorders_nothing(position):
    game = position(["dowsing"]).cast("dowsing")
    deck, rivals_view = game.named(game.game.state.deck), game.game.view(1)
    vision = game.play(0, "deck").last("vision")
    assert vision["cards"] == deck[::-1][:7] and vision["seen_by"] == [0]
    assert game.named(game.game.state.deck) == deck and game.game.view(1) == rivals_view


def test_a_short_deck_shows_fewer_and_drawn_cards_leave_what_is_known(position):
    game = position(["dowsing"], deck=["north", "south"]).bid([1, 0, 0, 0, 0]).cast("dowsing").play(0, "deck")
    assert game.last("vision")["cards"] == ["north", "south"]
    assert game.named(game.end_turn().game.view(0).secrets.known_deck) == ["south"]


def test_a_seat_remembers_cards_seen_by_scry_or_at_auction_until_they_are_played(position):
    game = position(["dowsing"], ["north"], []).bid([0] * 5, [1, 0, 0, 0, 0])

    def known(seat):
        return set(game.named(game.game.view(seat).secrets.known_hands[1]))

    assert known(0) == known(2) == {"chanting"}
    before = game.cast("dowsing").game.view(0).encode()[0]
    game.play(0, 1)
    assert (known(0), known(2)) == ({"chanting", "north", "female-energies"}, {"chanting"})
    rivals = BiddingEngine.encoding.slices["rivals"]
    assert (game.game.view(0).encode()[0][0, rivals] != before[0, rivals]).any()
    game.play(0, "pass").play(1, "chanting")
    assert (known(0), known(2)) == ({"north", "female-energies"}, set())
