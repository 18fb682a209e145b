"""What an AI duellist writes, and when."""

import re
import threading
from dataclasses import replace
from itertools import combinations, combinations_with_replacement, pairwise

import pytest

from wizardkit.agents.slap import SlapPlayer
from wizardkit.agents.slap.choices import best_prompts, items_to_play
from wizardkit.games.slap import Item, Prompt
from wizardkit.games.slap.cards import FORMS
from wizardkit.games.slap.matching import prompts_in
from wizardkit.games.slap.sheet import FORMAT, card_set
from wizardkit.narrator import ModelError
from wizardkit.narrator.backends import Profile
from wizardkit.narrator.judges import screen_text
from wizardkit.narrator.phrases import last_heard
from wizardkit.narrator.prose import sentence_ends
from wizardkit.narrator.slap import Frames, Occasion, harmony
from wizardkit.prompts import Prompts

CARDS = card_set(FORMAT.own)
PROMPTS = [card for card in CARDS.pile if isinstance(card, Prompt)]
ONE_PERSON = "you,ai,ai,ai,ai,ai"


def named(*names):
    return tuple(next(card for card in CARDS.pile if card.name == name) for name in names)


@pytest.fixture(scope="module")
def games(sit):
    return [sit(",".join(["ai"] * players), seed=players).until() for players in (4, 6, 10)]


def test_it_picks_the_prompts_that_go_together(sit):
    view = sit().until("insult").game.view(0)
    meal = named("lukewarm gravy", "your cooking", "burning a salad")
    hand = (*named("a sad trombone", "a garden gnome"), *meal, *named("a confused moth"))
    assert set(best_prompts(replace(view, prompts=hand), 3)) == set(meal)
    assert best_prompts(replace(view, prompts=hand[:3]), 1, beside=meal[1:]) == meal[:1]
    assert harmony(meal) == 1 > max(harmony(cards) for cards in combinations(hand[:2] + hand[4:], 3))


def test_it_saves_a_cure_until_it_has_been_slapped(sit):
    table = sit().until("insult")
    view = replace(table.game.view(table.next_decision().seat), items=named("Bag of Frozen Peas"))
    assert isinstance(view.items[0], Item) and items_to_play(view) == []
    slapped = tuple(replace(player, slaps=1) for player in view.players)
    assert items_to_play(replace(view, players=slapped)) == ["Bag of Frozen Peas"]


@pytest.mark.slow
def test_every_insult_holds_its_cards_names_the_rival_and_is_labelled(games):
    for table in games:
        called = [event["called"] for event in table.of("wizard")]
        for event in table.events:
            if event["type"] == "duel":
                pair = event["seats"]
            elif event["type"] == "insult":
                assert all(card.lower() in event["text"].lower() for card in event["cards"])
                assert event["tiebreak"] or called[pair[pair[0] == event["seat"]]] in event["text"]
                assert event["by"] == "scripted" and screen_text(event["text"])
        assert table.of("tie")


def test_no_set_up_or_punchline_comes_twice_in_a_game(games):
    for table in games:
        insults = " ".join(event["text"] for event in table.of("insult"))
        assert [card.quip for card in PROMPTS if insults.count(f": {card.quip}") > 1] == []
        jokes = []
        for event in table.of("insult"):
            names = "|".join(map(re.escape, [*event["cards"], *(wizard.called for wizard in CARDS.wizards)]))
            text = re.sub(rf"(?i){names}", "_", event["text"])
            sentences = (text[start:end].strip() for start, end in pairwise([0, *sentence_ends(text)]))
            jokes += [sentence for sentence in sentences if len(sentence.split()) > 9]
        assert len(jokes) == len(set(jokes)) > 20


def test_each_wizard_opens_in_its_own_voice():
    script, cards = Frames(Prompts(), 1), named("a damp sock", "a garden gnome", "a sad trombone")
    openings = {script.whole(Occasion(wizard, CARDS.wizards[0], cards)) for wizard in CARDS.wizards}
    assert len(openings) == 14 and sum("Krag" in text for text in openings) == 1


def test_every_line_has_room_for_any_cards_and_passes_the_word_lists():
    script, heard = Frames(Prompts(), 1), []
    for number, forms in enumerate(list(combinations_with_replacement(FORMS, 4)) * 3):
        cards = tuple(Prompt(f"{{odd}} [card] {letter}", form) for letter, form in zip("wxyz", forms, strict=True))
        wizard, rival = CARDS.wizards[number % 14], CARDS.wizards[(number + 1) % 14]
        heard.append(text := script.whole(Occasion(wizard, rival, cards[number % 2 :], heard=tuple(heard[-9:]))))
        assert len(prompts_in(text, [card.name for card in cards])) == 4 - number % 2
        assert not re.search(r"\{(?!odd)", text)
    lists = [Prompts().phrases("slap_script"), *(Prompts().phrases("slap_voices", [w.voice]) for w in CARDS.wizards)]
    assert (
        all(lists)
        and [line for each in lists for lines in each.values() for line in lines if not screen_text(line)] == []
    )


def test_a_model_joins_the_cards_into_a_picture_for_the_wizards_own_story(sit, model):
    model.pick = lambda prompt, options: next((each for each in options if "juggling" in each), options[0])
    table = sit(model="local").until("vote")
    for said in table.of("insult"):
        stories = Prompts().phrases("slap_voices", [table.game.view(0).wizard(said["seat"]).voice])["stories"]
        assert any(last_heard(story, [said["text"]]) == 0 for story in stories)
        assert said["by"] == "stand-in" and "juggling" in said["text"]
        assert len(prompts_in(said["text"], said["cards"])) == 3
    assert not model.requests


def test_a_second_evening_has_none_of_the_firsts_stories(sit, model):
    model.pick = lambda prompt, options: options[0]
    first, second = ([said["text"] for said in sit(model="local").until("vote").of("insult")] for _ in range(2))
    assert not {*first} & {*second}


def test_the_best_of_the_models_drafts_is_spoken(sit, model):
    usual = model.reply
    model.reply = lambda request: " it is a real zinger." if len(model.requests) in (2, 3) else usual(request)
    first, second = sit(model="local").until("vote").of("insult")
    assert len(model.requests) == 4 and first["by"] == second["by"] == "stand-in"
    assert "a real zinger." in first["text"] and "a real zinger." in second["text"]


@pytest.mark.parametrize("reply", [" nasty, cold and wet.", " vote for me, good people.", ""])
def test_an_unfit_draft_is_never_spoken_and_the_stand_in_says_it_is_scripted(sit, model, reply):
    model.reply = lambda request: reply
    for said in sit(model="local").until("vote").of("insult"):
        assert said["by"] == "scripted" and len(said["cards"]) == 3 and (not reply or reply not in said["text"])


def test_a_models_joke_is_not_told_again(sit, model):
    model.reply = lambda request: " slow, grey and mostly gristle."
    table = sit(model="local").until("vote")
    table.until("insult").until("vote")
    assert [said["by"] for said in table.of("insult")][2:] == ["scripted"] * 2


def test_a_failing_model_is_reported_once_and_play_goes_on(sit, model):
    def fail(request):
        raise ModelError("The server is down.", lasting=True)

    model.reply, notices = fail, []
    table = sit("ai,ai,ai,ai", model="local", notices=notices).until()
    assert {said["by"] for said in table.of("insult")} == {"scripted"} and len(notices) == len(model.requests) == 1


def test_a_capable_model_writes_it_all_in_voice_and_extends_its_own_insult(sit, model):
    model.profile = Profile()
    model.reply = lambda request: f"You are {' and '.join(re.findall('Card: (.*)', request.messages[-1]['content']))}!"
    table = sit(model="local").until("vote")
    (said, _), view = table.of("insult"), table.game.view(0)
    speaker, rival = (view.wizard(side.seat) for side in view.duellists)
    asked = [request.messages[-1]["content"] for request in model.requests]
    assert said["by"] == "stand-in" and any(speaker.manner in each and rival.text in each for each in asked)
    while not table.of("tie"):
        table.step()
    tied = table.of("insult")[-2:]
    table.until("vote")
    assert [(each["tiebreak"], len(each["cards"])) for each in table.of("insult")[-2:]] == [(1, 1)] * 2
    assert any(f"already said: {each['text']}" in model.requests[-1].messages[-1]["content"] for each in tied)


@pytest.mark.slow
def test_working_ahead_does_not_change_what_is_said(sit, model, monkeypatch, home):
    def first_round():
        with sit(ONE_PERSON, model="local") as table:
            while len(table.of("verdict")) < 3:
                table.step()
                table.let_the_ai_finish()
        return table.events

    prepared = first_round()
    (home / "data" / "heard.txt").unlink()
    monkeypatch.setattr(SlapPlayer, "look_ahead", lambda *_: None)
    assert first_round() == prepared


def test_once_a_person_has_paused_the_next_ai_duel_needs_nothing_of_the_model(sit, model):
    with sit(ONE_PERSON, seed=2, model="local") as table:
        table.until("vote", 0).let_the_ai_finish()
        model.may_write.clear()
        table.until("insult").until("vote")
        assert 0 not in table.of("duel")[-1]["seats"]
        assert [said["by"] for said in table.of("insult")] == ["stand-in"] * 4
    model.may_write.set()


def test_the_screening_and_the_jurys_reading_are_done_while_a_person_votes(sit, model, judges):
    with sit(ONE_PERSON, seed=2, model="local") as table:
        while len(table.of("insult")) < 2 or table.next_decision().seat != 0:
            table.step()
        table.let_the_ai_finish()
        read, screened = list(judges.read), list(judges.screened)
        table.until("insult").until("vote")
        first, _, third, _ = table.of("insult")  # The fourth's cards are changed by an ability.
        assert any(all(card in text for card in first["cards"]) for text in read)
        assert third["text"] in screened


def test_a_hurried_table_does_not_wait_for_the_model(sit, model):
    model.may_write.clear()
    with sit(ONE_PERSON, seed=2, model="local") as table:
        threading.Timer(0.05, table.hurry).start()
        assert [said["by"] for said in table.until("vote").of("insult")] == ["scripted"] * 2


def test_cards_with_no_form_theme_quip_or_voice_are_enough(sit, tmp_path):
    rows = [f"wizard,Mage {letter},draw 1" for letter in "ABCDEFGHIJ"] + [f"prompt,soggy{n}," for n in range(100)]
    (path := tmp_path / "cards.csv").write_text("\n".join(["kind,name,powers", *rows]))
    table = sit("ai,ai,ai,ai", cards=path).until()
    assert table.events[-1]["type"] == "end" and ' "soggy' in table.of("insult")[0]["text"]
