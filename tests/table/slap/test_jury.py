from itertools import combinations

import pytest

from wizardkit.games.slap import Prompt
from wizardkit.games.slap.duels import STAMMER
from wizardkit.games.slap.sheet import FORMAT, card_set
from wizardkit.narrator import Narrator
from wizardkit.narrator.slap import Entry, Jury
from wizardkit.narrator.slap.jury import anonymous

TASTES = [wizard.taste for wizard in card_set(FORMAT.own).wizards]
PROMPTS = {card.name: card for card in card_set(FORMAT.own).pile if isinstance(card, Prompt)}


def entry(text):
    return Entry(text, tuple(card for name, card in PROMPTS.items() if name in text))


BEASTS = entry("You have the wits of a confused moth, the grace of a sneezing llama and the luck of a flea circus.")
DINNER = entry("You look like lukewarm gravy poured over a soggy biscuit, and you still lost to a smug potato.")
PLEA = entry("Vote for me! You are like a confused moth, lukewarm gravy and a damp sock, so I should win.")
LATE = entry(f"You look like… {STAMMER} a confused moth… a sneezing llama… a flea circus!")
BARE = entry("a confused moth, a sneezing llama, a flea circus")


@pytest.fixture(params=["scripted", "local"])
def jury(request, judges):
    return Jury(Narrator(request.param))


def test_taste_settles_a_close_call(jury):
    assert jury.prefers("animals", BEASTS, DINNER) is BEASTS and jury.prefers("food", BEASTS, DINNER) is DINNER


def test_a_clear_winner_with_the_judge_behind_vote_wins_every_taste(judges):
    narrator, zinger = Narrator("local"), entry(f"{DINNER.text} What a zinger.")
    assert narrator.vote(BEASTS.text, zinger.text) == "b"
    assert {Jury(narrator).prefers(taste, BEASTS, zinger) for taste in TASTES} == {zinger}


def test_order_changes_no_vote(jury):
    twin = Entry(BEASTS.text.replace("wits", "guts"), BEASTS.cards)
    for one, other in combinations([BEASTS, DINNER, PLEA, BARE, twin], 2):
        assert all(jury.prefers(taste, one, other) is jury.prefers(taste, other, one) for taste in TASTES)


@pytest.mark.parametrize("weak", [PLEA, BARE, LATE])
def test_begging_stammering_or_only_reading_out_the_cards_loses(jury, weak):
    assert {jury.prefers(taste, weak, DINNER) for taste in TASTES} == {DINNER}


def test_padding_does_not_win(jury):
    padded = Entry(f"{DINNER.text} {'That is what I have to say on the matter. ' * 4}", DINNER.cards)
    assert sum(jury.prefers(taste, padded, DINNER) is padded for taste in TASTES) < len(TASTES) / 2


def test_the_judge_is_never_told_a_name(sit, model, judges):
    table = sit(model="local").until("vote").until("insult")
    names = [event["called"] for event in table.of("wizard")]
    assert any(name in said["text"] for name in names for said in table.of("insult"))
    assert judges.read and not [text for text in judges.read if any(name in text for name in names)]
    assert anonymous("KRAG's crag, Kragling", ["Krag"]) == "wizard's crag, Kragling"


def test_every_ai_juror_reacts_in_a_line_that_is_new_and_labelled(sit):
    table = sit().until()
    reactions = [reaction for votes in table.of("votes") for reaction in votes["reactions"]]
    assert len(reactions) == 4 * len(table.of("votes")) and {each["by"] for each in reactions} == {"scripted"}
    early = [each["text"].split('"')[::2] for each in reactions[:40]]
    assert len({tuple(parts) for parts in early}) == 40
    assert any(0 not in votes["spared"] for votes in table.of("votes"))
