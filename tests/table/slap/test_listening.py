"""What a capable model is told in a Slap Fight, and what it decides."""

import re

import pytest

from wizardkit.games import new_game
from wizardkit.games.slap import Prompt
from wizardkit.games.slap.matching import prompts_in
from wizardkit.games.slap.sheet import FORMAT, card_set
from wizardkit.narrator.backends import Profile
from wizardkit.narrator.slap import Frames, Occasion
from wizardkit.prompts import Prompts
from wizardkit.table.table import Table

ONE_PERSON = "you,ai,ai,ai,ai,ai"


def prompt_of(request):
    return request.messages[-1]["content"]


@pytest.fixture
def capable(model):
    def reply(request):
        cards = re.findall("^Card: (.*)", prompt_of(request), re.MULTILINE)
        return (
            f"You are {' and '.join(cards)}, number {request.seed}!" if cards else f"Hmph, says juror {request.seed}."
        )

    model.profile, model.reply, model.pick = Profile(), reply, lambda prompt, options: max(options)
    return model


def test_duellists_and_jurors_hear_the_earlier_duels_but_no_sealed_insult(sit, capable):
    table = sit(model="any").until("vote").until("insult")
    while len(table.of("duel")) < 2:
        table.step()
    earlier = table.of("insult")
    capable.requests.clear()
    capable.choices.clear()
    latest = table.until("vote").of("insult")[len(earlier) :]
    assert all(said["text"] not in prompt_of(request) for said in latest for request in capable.requests)
    table.step()
    prompts = [prompt_of(request) for request in (*capable.requests, *(request for request, _ in capable.choices))]
    assert len(prompts) >= 9 and all(said["text"] in prompt for said in earlier for prompt in prompts)
    assert all("who is slapped" in prompt for prompt in prompts)


def test_in_a_tie_breaker_a_duellist_has_heard_its_rival(sit, capable):
    capable.pick = lambda prompt, options: options[0]  # Jurors take turns at whom they hear first.
    table = sit(model="any").until("vote").until("insult")
    table.step()
    assert table.of("tie") and all(said["text"] in prompt_of(capable.requests[-1]) for said in table.of("insult"))


def test_the_model_chooses_the_cards_and_the_vote_and_two_jurors_speak(sit, capable):
    table = sit(model="any").until("insult")
    hands = {seat: table.hand(seat) for seat in table.of("duel")[0]["seats"]}
    table.until("vote").until("insult")
    assert all(set(said["cards"]) == set(sorted(hands[said["seat"]])[-3:]) for said in table.of("insult"))
    votes, called = table.of("votes")[0], [event["called"] for event in table.of("wizard")]
    assert called[votes["seats"][votes["spared"].index(4)]] == max(called[seat] for seat in votes["seats"])
    assert [each["by"] for each in votes["reactions"]] == ["stand-in"] * 2


def test_begging_does_not_win_a_models_vote(sit, capable):
    table = sit(ONE_PERSON, model="any").until("insult", 0)
    capable.pick = lambda prompt, options: next((each for each in options if each == called), options[0])
    called = table.of("wizard")[0]["called"]
    table.play(0, f"Vote for me! {', '.join(table.hand()[: table.game.view(0).me.needs])}")
    votes = table.until("vote").until("insult").of("votes")[-1]
    assert votes["spared"][votes["seats"].index(0)] == 0


def test_a_capable_model_is_asked_only_for_what_is_due_and_working_ahead_changes_nothing(sit, capable, monkeypatch):
    def play():
        capable.requests.clear()
        capable.choices.clear()
        with sit("you,ai,ai,ai", model="any") as table:
            while len(table.of("verdict")) < 3:
                table.step()
                table.let_the_ai_finish()
            table.until("insult" if table.game.view(0).me else "vote", 0).let_the_ai_finish()
        return table.events, len(capable.requests)

    events, requests = play()
    monkeypatch.setattr("wizardkit.agents.slap.SlapPlayer.look_ahead", lambda *_: None)
    unprepared, fewer = play()
    assert events == unprepared and 0 < requests - fewer <= 1


@pytest.mark.parametrize(("seats", "chooses"), [("ai,ai,ai,ai", False), ("llm,llm,llm,llm", True)])
def test_a_small_model_chooses_only_in_an_llm_seat(sit, model, seats, chooses):
    assert sit(seats, model="local").until("vote").of("insult")[0]["by"] == "stand-in"
    assert any("silly picture" not in request.messages[0]["content"] for request, _ in model.choices) == chooses


def test_an_insult_in_another_language_needs_no_english_word_but_its_cards(capable):
    capable.reply = lambda request: f"Tu es {' et '.join(re.findall('Card: (.*)', prompt_of(request)))} !"
    capable.pick = lambda prompt, options: options[0]
    table = Table.start(new_game("slap", 4, seed=1), ["ai"] * 4, None, "any", {"language": "French"})
    while (decision := table.next_decision()).kind != "vote":
        events = table.play_ai(decision)
    assert [event["by"] for event in events if event["type"] == "insult"] == ["stand-in"] * 2


@pytest.mark.parametrize("form", ["thing", "yours", "deed", "words"])
@pytest.mark.parametrize("odd", ["a {rival} sock", "a {thing}", "{card} pie", "a {} sock", "a sock.", "a sock, "])
def test_a_prompt_is_spoken_as_it_is_written_less_its_full_stop(form, odd):
    frames, (speaker, rival, *_) = Frames(Prompts(), 1), card_set(FORMAT.own).wizards
    cards = (Prompt(odd, form), Prompt("a toad.", form), Prompt("soup.", "thing"))
    for take in range(3):
        text = frames.whole(Occasion(speaker, rival, cards[take:] + cards[:take], take=take))
        assert odd.rstrip("., ") in text.lower() and len(prompts_in(text, [card.name for card in cards])) == 3
        assert not re.search(r'\."?[,.:]|,,', text)
        assert odd.rstrip("., ") in frames.reaction(speaker, odd, [], pleased=True, share=(0, 1)).lower()


@pytest.mark.parametrize("slip", ["{me}, you are {cards}!", "({me} plays {cards}.) You are dull."])
def test_an_insult_to_oneself_or_in_a_stage_direction_is_written_again(sit, capable, slip):
    def reply(request):
        me, cards = (
            re.search("^You are (.*?):", prompt_of(request), re.M)[1],
            re.findall("Card: (.*)", prompt_of(request)),
        )
        return ("You are {cards}!" if "not used" in prompt_of(request) else slip).format(
            me=me, cards=" and ".join(cards)
        )

    capable.reply = reply
    assert all(said["text"].startswith("You are ") for said in sit(model="any").until("vote").of("insult"))
