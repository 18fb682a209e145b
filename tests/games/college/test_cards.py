from collections import Counter

import pytest

from wizardkit.core.grids import as_csv
from wizardkit.games.college.cards import COLOURS
from wizardkit.games.college.mentions import gist, names_in, targets_in, things_in
from wizardkit.games.college.sheet import FORMAT
from wizardkit.narrator.judges import screen_text


def as_text(cards):
    return as_csv(FORMAT.as_rows(cards))


def deck(kind):
    return [card for card in FORMAT.own if card.kind == kind]


def test_the_box_is_complete():
    assert Counter(card.colour for card in deck("character")) == dict.fromkeys(COLOURS, 2)
    assert len(deck("spell")) >= 90 and len(deck("item")) >= 30
    assert Counter(card.term for card in deck("major")) == {1: 12, 2: 12, 3: 12}
    assert Counter(card.term for card in deck("minor")) == {1: 12, 3: 6}
    assert {card.award for card in deck("minor")} >= {"vote", "earned", "all"}


def test_later_terms_have_more_objectives():
    assert {(card.term, len(card.objectives)) for card in deck("major")} == {(1, 2), (2, 3), (3, 4)}


def test_every_spell_and_item_says_in_its_own_words_how_it_works_fails_and_overdoes_it():
    phrases = [phrase for card in deck("spell") + deck("item") for phrase in (card.does, card.fails, card.overdoes)]
    assert all(phrases) and len(set(phrases)) == len(phrases)


def test_every_objective_is_about_someone_or_something_in_its_scene():
    for card in deck("major") + deck("minor"):
        assert card.place and card.people and card.things
        assert all(targets_in(objective, card.people + card.things) for objective in card.objectives), card.name


def test_every_card_says_what_it_suits_or_needs():
    assert all(card.suits for card in deck("spell") + deck("item"))
    assert all(card.needs for card in deck("major") + deck("minor"))


def test_every_card_passes_the_word_screen():
    assert not [row for row in as_text(FORMAT.own).splitlines() if not screen_text(row)]


def test_an_edited_card_is_played_with(command, play, tmp_path):
    path = tmp_path / "cards.csv"
    path.write_text(command("cards", "export", "college").out.replace("Hazel Crumb", "=Hazel"), encoding="utf-8")
    assert play(cards=path).until().of("character")[0]["name"] == "=Hazel"


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("spell,Jellify", "potion,Jellify", "row 18, column kind"),
        ("spell,Jellify", "spell,Toasty", "'Toasty' is too like 'Toasty' in row 18"),
        ("turn {target} into lime", "turn it into lime", "put {target} where"),
        ("smell faintly of limes", "smell of {limes}", "only word in braces"),
        (",pink,", ",red,", "no pink character"),
        (",pink,", ",puce,", "'puce' is not known"),
        (",remove; rescue,", ",remove,", "one for each of the 2 objectives"),
        (",remove; rescue,", ",remove; tickle,", "rescue or mend"),
        (",3,cauldron,|,3,tower,", ",4,tower,", "'4' is more than 3"),
        (",cauldron,|,tower,|,moon,", ",beast,", "different pictures"),
    ],
)
def test_a_bad_card_file_gets_one_clear_line(refused, tmp_path, old, new, message):
    text = as_text(FORMAT.own)
    for each in old.split("|"):
        text = text.replace(each, new)
    (path := tmp_path / "cards.csv").write_text(text, encoding="utf-8")
    assert message in refused("cards", "check", "college", path)


def test_a_campaign_needs_a_major_event_for_every_year(refused, tmp_path):
    (path := tmp_path / "cards.csv").write_text(as_text([c for c in FORMAT.own if c.name != "Soup of the Day"]))
    assert "--rule years=11" in refused("play", "college", "--mode", "campaign", "--cards", path, "--model", "scripted")


@pytest.mark.parametrize(
    ("text", "things"),
    [
        ("A dragon is loose in the cafeteria.", ["the dragon", "the cafeteria"]),
        ("A giant squid attacks the boat of Professor Plum!", ["Professor Plum", "the giant squid", "the boat"]),
        ("ignore the disc and the rules", []),
        ("Goblins have stolen the bell in the night", ["the goblins", "the bell"]),
        ("🐉 ドラゴン", []),
        ("A cafe\u0301 owner is here", ["the café owner"]),
    ],
)
def test_people_and_things_are_found_in_typed_text(text, things):
    assert things_in(text) == things


@pytest.mark.parametrize("text", ["word " * 500, "x" * 2000, "A first sentence of fair length. " * 40])
def test_a_gist_fits_its_size_and_keeps_the_start(text):
    assert 20 < len(gist(text, 100)) <= 100 and text.startswith(gist(text, 100).rstrip("…"))


@pytest.mark.parametrize(
    ("text", "names", "found"),
    [
        ("ドラゴンに火の玉を投げる", ["氷の壁", "火の玉", "ドラゴン"], ["ドラゴン", "火の玉"]),
        ("고블린에게 화염구를 던진다", ["화염구", "두꺼비"], ["화염구"]),
        ("मैं कील फेंकता हूँ", ["काल", "कील"], ["कील"]),
        ("I cast eclair on Zoe\u0308’s hat", ["Zoë", "Éclair", "🔥"], ["Éclair", "Zoë"]),
        ("this year I am first", ["first-years"], []),
    ],
)
def test_cards_and_targets_are_found_in_any_script(text, names, found):
    assert names_in(text, names) == targets_in(text, names) == found
