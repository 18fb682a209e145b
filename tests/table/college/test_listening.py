"""What a capable model is told, and what it decides."""

import shutil
from itertools import pairwise
from pathlib import Path

import pytest

from wizardkit.games import new_game
from wizardkit.games.college.state import Disc
from wizardkit.narrator import ModelError
from wizardkit.narrator.backends import OverBudgetError, Profile
from wizardkit.table.table import Table

SMALL = Profile("small", prefill=True)
SPOKEN = ("detail", "cast", "resolution")
RAMBLE = "I summon " + "a very large and patient badger, " * 100 + "and finally a teaspoon."


def prompt_of(request):
    return "\n".join(message["content"] for message in request.messages)


def step(table):
    return table.play_ai(table.next_decision())


def test_every_line_of_the_event_is_heard_word_for_word_with_its_speaker(sit, model):
    table = sit(",".join(["ai"] * 8), model="any").until("aftermath")
    step(table)
    prompt, view = prompt_of(model.requests[-1]), table.game.view(0)
    lines = [event for event in table.events if event["type"] in SPOKEN]
    assert len(lines) == 8 * 5
    for line in lines:
        assert any(
            each.startswith(view.short_name(line["seat"])) and each.endswith(f": {line['text']}")
            for each in prompt.splitlines()
        )


def test_each_prompt_begins_with_all_that_the_last_one_was_told_of_the_game(sit, model):
    prompts = []
    model.pick = lambda prompt, options: options[0]
    model.watch = lambda request: prompts.append(prompt_of(request))
    sit(mode="standard-plus", model="any").until()
    assert len(prompts) > 40
    for earlier, later in pairwise(prompts):
        told = earlier[: max(earlier.rfind(f"\n\n{heading}\n") for heading in ("YOUR TURN", "YOUR CHOICE", "A RULING"))]
        assert later.startswith(told)


@pytest.mark.slow
def test_earlier_years_are_a_chronicle_that_fits_the_context(sit, model):
    model.profile = Profile(context=4096)
    table = sit(mode="campaign", years=3, model="any").until()
    assert max(len(prompt_of(request).encode()) for request in model.requests) < 3 * 4096
    chronicle = prompt_of(model.requests[-1]).partition("EARLIER, IN BRIEF")[2].partition("THE GAME SO FAR")[0]
    assert table.of("note")[-3]["text"] in chronicle and table.of("character")[-1]["name"] in chronicle


def test_a_line_that_was_taken_back_is_not_heard(sit, model):
    table = sit("ai,you,ai", model="any").cast("I throw a sponge")
    model.replies = ["The sponge becomes an archbishop."]
    step(table)
    table.take_back()
    step(table)
    assert "archbishop" not in prompt_of(model.requests[-1])


@pytest.mark.parametrize("profile", [Profile(), Profile(context=2048), SMALL])
def test_a_long_spell_is_never_cut(sit, model, profile):
    model.profile = profile
    step(sit("ai,you,ai", model="any").cast(RAMBLE))
    assert RAMBLE[:-1] in prompt_of(model.requests[-1])


def test_when_a_refusal_shows_the_context_to_be_smaller_the_line_is_asked_for_again(sit, model):
    table = sit(model="any").until("aftermath")

    def refuse_long_prompts(request):
        if len(prompt_of(request)) > 3000:
            model.profile = Profile(context=1000)
            raise OverBudgetError("The prompt is too long.")

    model.watch = refuse_long_prompts
    assert step(table)[1]["by"] == "stand-in"


def test_the_resolver_is_not_handed_the_scripted_line(sit, model):
    table = sit("ai,you,ai", model="any").until("cast")
    card, target = table.game.view(1).hand(1)[0], table.game.view(1).scene.cast[0]
    step(table.cast(f"I cast {card.name} on {target}", "miscast"))
    assert card.fails.replace("{target}", target) not in prompt_of(model.requests[-1])


@pytest.mark.parametrize("symbol", ["cast", "overcast"])
@pytest.mark.parametrize("answer", ["yes", "no"])
def test_an_objective_goes_by_the_telling_even_for_the_last_one_in_round_one(sit, model, symbol, answer):
    table = sit("ai,you,ai", model="any").until("cast")
    table.play(1, {"overrule": "objective", "number": 1, "met": True})
    objective = table.game.view(0).scene.objectives[0].text
    spell = objective if answer == "no" else "I whistle a jig"
    model.replies, model.pick = ["A brass band marches out of the cupboard."], lambda prompt, options: answer
    step(table.cast(spell, symbol))
    step(table)
    question = prompt_of(model.choices[-1][0]).partition("A RULING")[2]
    assert spell in question and "brass band" in question and objective in question
    assert table.game.view(0).scene.objectives[0].met == (answer == "yes")


def test_a_scripted_telling_of_a_card_agrees_with_the_objective(campaign):
    phrases = campaign.host.narrator.prompts.phrases("college_script")
    events = [event for event in campaign.events if "seen_by" not in event]
    told = [
        (line["text"], then["type"] == "objective")
        for line, then in pairwise(events)
        if "caster" in line and "text" in line
    ]
    for name, met in (("settles", True), ("falls_short", False)):
        openings = [phrase.partition("{goal}")[0] for phrase in phrases[name]]
        assert {was_met for text, was_met in told if any(each in text for each in openings)} == {met}


@pytest.mark.slow
def test_the_model_chooses_the_card_the_target_votes_awards_and_the_map(sit, model):
    picked = []
    model.pick = lambda prompt, options: picked.append(choice := max(options)) or choice
    table = sit(mode="campaign", years=2, model="any")
    while decision := table.next_decision():
        view, picked[:] = table.game.view(decision.seat), []
        move = table.play_ai(decision)[0]["move"]
        if decision.kind == "cast" and "text" in move and len(picked) == 2:
            assert [*move["cards"], move["target"]] == picked
        elif decision.kind == "vote":
            assert [view.short_name(move)] == picked
        elif decision.kind in ("earned", "item", "map"):
            assert picked and (move is True or move == picked[0] or move["text"].startswith(f"{picked[0]}: "))
    asked = " ".join(prompt_of(request) for request, _ in model.choices)
    assert all(each in asked for each in ("which of your cards", "Vote,", "earned it?", "campus map", "Which Item"))


@pytest.mark.parametrize(("seats", "chooses"), [("ai,ai", False), ("llm,llm", True), ("llm@other,ai", True)])
def test_a_small_model_chooses_only_in_an_llm_seat(sit, model, seats, chooses):
    model.profile = SMALL
    sit(seats, model="any").until()
    assert bool(model.choices) == chooses


def test_an_llm_seat_with_no_model_says_so(command):
    played = command("play", "college", "--seats", "llm,llm", "--model", "scripted")
    assert "The End." in played.out and played.err.count("scripted is no model") == 1


def test_a_failing_model_is_not_asked_for_each_choice_of_a_turn(sit, model):
    table = sit(model="any").until("cast")
    asked = []

    def fail(request):
        asked.append(request)
        raise ModelError("The model timed out.")

    model.watch = fail
    assert table.until("resolve").of("cast")[0]["by"] == "scripted" and len(asked) == 2


@pytest.mark.parametrize("profile", [Profile(), SMALL])
def test_lore_reaches_the_prompt_when_it_comes_up_and_is_kept_in_the_save(model, tmp_path, profile, command):
    model.profile = profile
    (lore := tmp_path / "lore.txt").write_text("Dean Wobble: fears geese\nZyzzyx: is a teapot")
    save, narration = tmp_path / "game.jsonl", {"lore": lore, "notify": [].append}
    with Table.start(new_game("college", 3, seed=1), ["ai", "you", "ai"], save, "any", narration) as table:
        while (decision := table.next_decision()).kind != "cast":
            table.play(decision.seat, table.idea(decision))
    assert model.requests and not any("fears geese" in prompt_of(request) for request in model.requests)
    lore.unlink()
    with Table.resume(save, model="any") as table:
        state = table.game.context.state
        state.bag.append(Disc(state.wizards[0].colours[0], "cast"))
        table.play(1, "I turn wobble into a hatstand")
        step(table)
    assert "Dean Wobble: fears geese" in prompt_of(model.requests[-1]) and "Zyzzyx" not in prompt_of(model.requests[-1])
    assert "2 notes about this world" in command("replay", save).out


def start(notices, **narration):
    game = new_game("college", 3, seed=1)
    table = Table.start(game, ["ai", "you", "ai"], None, "any", {"notify": notices.append, **narration})
    while (decision := table.next_decision()).kind != "cast":
        table.play(decision.seat, table.idea(decision))
    state = table.game.context.state
    state.bag.append(Disc(state.wizards[0].colours[0], "cast"))
    table.play(1, "Ich werfe einen Schwamm")
    return table


def test_a_capable_model_tells_the_game_in_its_language_and_screens_it_itself(model):
    model.pick = lambda prompt, options: "unfit" if "gemein" in prompt else options[0]
    table = start(notices := [], language="German")
    line = f"Dies trifft {table.game.view(0).short_name(2)}, und der dicke Schwamm macht platsch."
    model.replies = ["Der Schwamm ist sehr gemein zu allen.", "Der fucking Schwamm fliegt davon.", line]
    assert step(table)[1]["text"] == line
    assert "Write in German" in prompt_of(model.requests[-1]) and not notices


def test_a_model_that_has_only_english_says_so_at_the_start(model, command):
    model.profile = SMALL
    step(start(notices := [], language="German"))
    assert len(notices) == 1 and "too small to tell a game in German" in notices[0]
    assert not any("German" in prompt_of(request) for request in model.requests)
    assert "not be in Welsh" in command("play", "college", "--model", "scripted", "--language", "Welsh").err
    assert "Scripted lines are" not in command("play", "college", "--model", "scripted", "--language", "english").err


@pytest.mark.parametrize(("paid", "cap"), [(True, 1_000_000), (False, None)])
def test_a_paid_server_has_a_cap_by_default_and_its_spending_is_shown(model, paid, cap):
    def spend(request):
        request.usage.read += 60_000

    model.profile, model.watch = Profile(remote=True, paid=paid), spend
    table = start(notices := [])
    while decision := table.next_decision():
        table.play(decision.seat, table.idea(decision))
    assert table.host.usage.cap == cap
    if paid:
        assert table.host.usage.total == 1_020_000
        assert "may spend 1,000,000 tokens" in notices[0] and notices[1] == "120,000 of 1,000,000 tokens spent."
        assert "cap of 1,000,000 tokens is spent" in notices[-1]
        assert [event["by"] for event in table.events if "by" in event][-1] == "scripted"
    else:
        assert table.host.usage.total > 2_000_000 and not notices


@pytest.mark.parametrize("copied", ["college_scene", "resolve"])
@pytest.mark.parametrize("context", [4096, 32_000])
def test_a_prompt_copied_from_the_first_release_still_works_and_gains_the_transcript(model, tmp_path, copied, context):
    shutil.copy(Path(__file__).parents[2] / "samples" / "prompts-v1" / f"{copied}.capable.jinja", tmp_path)
    model.profile = Profile(context=context)
    table = start([], prompts=tmp_path)
    assert step(table)[1]["by"] == "stand-in"
    assert "Scene: " in (prompt := prompt_of(model.requests[-1])) and "(casts): Ich werfe einen Schwamm" in prompt


@pytest.mark.parametrize(("can_screen", "author"), [(True, "scripted"), (False, "stand-in")])
def test_a_line_that_the_model_refuses_to_screen_is_not_shown_unless_it_can_screen_none(model, can_screen, author):
    model.pick = lambda prompt, options: "fit" if can_screen and "Abracadabra" in prompt else None
    table = start(notices := [], language="German")
    assert step(table)[1]["by"] == author and bool(notices) != can_screen


def test_the_model_rules_on_an_objective_even_just_after_a_failure(sit, model):
    table = sit("ai,you,ai", model="any").cast("I whistle a jig")
    model.replies, model.pick = [ModelError("The model timed out.")], lambda prompt, options: "yes"
    assert step(table)[1]["by"] == "scripted" and step(table)[1]["met"]


def test_seats_with_models_of_their_own_share_the_judges_and_the_cap(sit, model):
    host = sit("ai,llm@one,llm@other", model="any").host
    narrators = [player._narrator for player in host._players.values()]
    assert [each.settings.model for each in narrators] == ["any", "one", "other"]
    assert len({(id(each.models._judges), id(each.models.judging), id(each.usage)) for each in narrators}) == 1


def test_a_small_model_on_the_capable_prompts_leaves_objectives_to_the_local_judge(sit, model):
    model.profile = Profile(parameters=3e9)
    table = sit("ai,you,ai", model="any").cast("I whistle a jig")
    step(table)
    step(table)
    assert table.host.narrator.judged_by == "local" and not any("yes" in options for _, options in model.choices)


def test_a_small_model_is_brought_back_to_what_a_person_added(sit, model):
    model.profile = SMALL
    table = sit("you,ai,ai", model="any").until("detail")
    while table.next_decision().seat != 0:
        step(table)
    table.play(0, "There is a nervous llama under the desk, and it hates noise.")
    told = [line["text"] for line in table.until("aftermath").of("resolution")]
    recalling = [request for request in model.requests if request.opening.endswith("the nervous llama")]
    assert recalling and all("it hates noise" in prompt_of(request) for request in recalling)
    assert 0 < sum("the nervous llama" in line for line in told) < len(told)
