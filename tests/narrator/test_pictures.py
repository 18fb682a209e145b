from itertools import combinations_with_replacement

import pytest

from wizardkit.narrator.judges import LocalJudges
from wizardkit.narrator.pictures import as_thing, picture
from wizardkit.narrator.prose import contains

FORMS = {
    "cold gravy": "stuff",
    "Merlin": "stuff",
    "inflatable chair": "one",
    "unicorn": "one",
    "hourglass": "one",
    "flammable": "adjective",
    "afraid of spoons": "adjective",
    "snoring": "doing",
    "eats glue": "does",
    "no refunds": "saying",
}
PHRASES = {"links": ["wearing", "full of"], "subjects": ["a goat"]}


class TakesTheFirst:
    def choose(self, job, options, **_):
        return options[0]


class WillNotPick:
    def choose(self, job, options, **_):
        return None


def form_of(card):
    return FORMS.get(card) or FORMS[card.lower()]


@pytest.mark.parametrize(
    ("cards", "expected"),
    [
        ("cold gravy; a badger; your hat", "a badger wearing cold gravy full of your hat"),
        ("flammable; inflatable chair; cold gravy", "an inflatable chair, flammable and wearing cold gravy"),
        ("eats glue; a badger; your hat", "a badger that eats glue, wearing your hat"),
        ("eats glue; afraid of spoons; unicorn", "a unicorn that is afraid of spoons and eats glue"),
        ("eats glue; two geese", "a goat that eats glue, wearing two geese"),
        ("eats glue; the Dean's trousers", "a goat that eats glue, wearing the Dean's trousers"),
        ("snoring; hourglass; Merlin", "an hourglass snoring and wearing Merlin"),
        ("flammable; snoring; afraid of spoons", "a goat, flammable, afraid of spoons and snoring"),
        ("Eats glue.; A Badger.; No refunds!", 'a Badger that eats glue, shouting "No refunds!"'),
    ],
)
def test_cards_of_any_form_make_one_phrase_in_good_english(cards, expected):
    assert picture(cards.split("; "), form_of, PHRASES, TakesTheFirst())[0] == expected


@pytest.mark.parametrize("critic", [TakesTheFirst(), WillNotPick()])
def test_every_card_is_in_the_picture(critic):
    for cards in combinations_with_replacement([*FORMS, "a badger", "your hat"], 3):
        text, _ = picture(cards, form_of, PHRASES, critic)
        assert all(contains(text, card) for card in cards) and "  " not in text and " ," not in text


def test_only_words_that_the_model_picked_count_as_its_own():
    cards = ["a badger", "cold gravy"]
    assert picture(cards, form_of, PHRASES, TakesTheFirst())[1] == "wearing"
    assert picture(cards, form_of, PHRASES, WillNotPick()) == ("a badger standing next to cold gravy", "")


def test_one_card_can_stand_as_a_thing():
    assert [as_thing(card, form_of) for card in ("flammable", "eats glue", "unicorn", "The Moon.")] == [
        "something flammable",
        "somebody who eats glue",
        "a unicorn",
        "the Moon",
    ]


@pytest.mark.slow
def test_the_judge_knows_the_forms_of_cards_that_it_was_not_fitted_to():
    judges, cards = LocalJudges(print), ["cold gravy", "inflatable chair", "afraid of spoons", "eats glue"]
    assert [judges.form(card) for card in cards] == [FORMS[card] for card in cards]


def test_a_preposition_is_not_paired_with_a_participle_nor_a_plural_with_an_article():
    phrases = {**PHRASES, "links": ["with", "eating"]}
    text, _ = picture(["a shark", "flip-flops", "bag of eels"], lambda _: "one", phrases, TakesTheFirst())
    assert text == "a shark with flip-flops, eating a bag of eels"
