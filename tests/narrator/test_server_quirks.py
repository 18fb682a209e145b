"""Errors, reasoning and choices as particular servers give them. The wording is model-written, after theirs."""

import json
from dataclasses import replace

import pytest

from wizardkit.narrator import ModelError
from wizardkit.narrator.backends import Request
from wizardkit.narrator.backends.choices import option_in
from wizardkit.narrator.backends.reasoning import without_reasoning

GOOD = "The gust lifts the troll onto the roof."
ASKING = Request([{"role": "system", "content": "Narrate."}, {"role": "user", "content": "Gust"}], max_tokens=24)
WATCHED = replace(ASKING, watched=True)
EVENTS = {"Content-Type": "text/event-stream"}
OVER_QUOTA = "You exceeded your current quota, please check your plan and billing details."


def told(model, request=ASKING):
    return list(model.write(request))[-1]


def failure(status, message, **details):
    return {"status": status, "error": {"message": message, **details}}


def googles(code, message, status, *details):
    error = {"code": code, "message": message, "status": status, "details": details}
    return {"status": code, "raw": json.dumps([{"error": error}])}


def google_limit(period, delay):
    quota = {"violations": [{"quotaId": f"GenerateRequestsPer{period}PerProjectPerModel-FreeTier"}]}
    return googles(429, OVER_QUOTA, "RESOURCE_EXHAUSTED", quota, {"retryDelay": delay})


@pytest.mark.parametrize(
    ("reply", "requests", "lasting", "cure"),
    [
        (failure(200, "Upstream is down", code=502), 3, False, "Upstream is down"),
        (failure(200, "Insufficient credits", code=402), 1, True, "Add credit"),
        (failure(200, "No auth", code=401), 1, True, "WIZARDKIT_API_KEY"),
        ({"error": "Unexpected endpoint or method. (POST /chat/completions)"}, 1, True, "wizardkit setup"),
        ({"raw": '{"choices": [{"error": {"code": 429, "message": "Busy"}}]}'}, 3, False, "rate limit"),
        (google_limit("Minute", "44s"), 1, False, "rate limit. Wait 44 seconds"),
        (google_limit("Minute", "0s"), 3, False, "rate limit"),
        (google_limit("Day", "44s"), 1, True, "Today's quota"),
        (failure(429, OVER_QUOTA), 1, True, "Add credit"),
        (googles(400, "API key not valid. Please pass a valid API key.", "INVALID_ARGUMENT"), 1, True, "_API_KEY"),
        (failure(400, "Your credit balance is too low"), 1, True, "Add credit"),
        (failure(402, "Needs more credits, or fewer max_tokens. You can only afford 3."), 1, True, "Add credit"),
        (failure(403, "Country not supported"), 1, True, "Country not supported"),
        (failure(404, "No endpoints found matching your data policy"), 1, True, "privacy settings"),
        (failure(404, "No endpoints found for grand."), 1, True, "no provider for grand"),
        (failure(400, "grand is not a valid model ID"), 1, True, "no model 'grand'"),
        ({"status": 502, "raw": "<html>nginx</html>"}, 3, False, "Bad Gateway"),
    ],
)
def test_each_error_gets_its_own_cure(server, reply, requests, lasting, cure):
    with pytest.raises(ModelError, match=cure) as caught:
        told(server.model(reply))
    assert (len(server.requests), caught.value.lasting) == (requests, lasting)


@pytest.mark.parametrize(
    "refusal",
    [
        failure(403, "This model requires moderation. Your input was flagged", metadata={"reasons": ["violence"]}),
        failure(400, "The response was filtered", code="content_filter"),
        failure(200, "Input flagged", code=403),
        {"text": None, "message": {"refusal": "No."}},
    ],
)
def test_moderation_stops_one_request_and_no_more(server, refusal):
    assert server.narrator(refusal, GOOD).resolve("Gust", "cast").text == GOOD
    model = server.model(refusal, "yes")
    assert [model.choose(ASKING, ("yes", "no")) for _ in range(2)] == [None, "yes"]


@pytest.mark.parametrize(
    ("complaint", "part"),
    [
        (googles(400, "Developer instruction is not enabled for models/gemma-3", "INVALID_ARGUMENT"), "system"),
        (failure(400, "Provider returned error", metadata={"raw": "Developer instruction is not enabled"}), "system"),
        (googles(400, 'Unknown name "seed": Cannot find field.', "INVALID_ARGUMENT"), "seed"),
        (googles(400, "JSON mode is not enabled for models/gemma-3", "INVALID_ARGUMENT"), "response_format"),
        (failure(404, "No endpoints found that can handle the requested parameters."), "response_format"),
    ],
)
def test_a_part_that_is_rejected_goes_into_the_profile(server, complaint, part):
    model = server.model(complaint, "yes")
    assert (model.choose(ASKING, ("yes", "no")), model.profile.rejects) == ("yes", {part})
    assert part not in {*server.requests[1], server.requests[1]["messages"][0]["role"]}


@pytest.mark.parametrize(
    "broken",
    [
        {"text": "The gust lifts. Then the", "finish": None},
        {"raw": 'data: {"choices": [{"delta": {"content": "The gust"}}]}\n\ndata: {"choi', "headers": EVENTS},
        {"raw": ': wait\n\ndata: {"error": {"code": 502, "message": "Lost"}}\n\n', "headers": EVENTS},
        {"text": "The gust lifts the", "finish": "error"},
    ],
)
def test_a_stream_that_breaks_off_is_asked_for_again(server, broken):
    model = server.model("Pop.", broken, GOOD)
    assert [told(model, WATCHED) for _ in range(3)] == ["Pop.", GOOD, GOOD]
    assert server.requests[1]["stream"] and server.requests[-1]["stream"]


@pytest.mark.parametrize(
    ("cut", "kept"),
    [
        (f"{GOOD} Then the whole college, which had been watching from the lawn, begins to", GOOD),
        (f'"{GOOD} Then', f'"{GOOD}'),
        ("The gust lifts the troll onto the", ""),
        ("風がトロルを屋根の上に", ""),
    ],
)
def test_a_reply_that_was_cut_loses_its_unfinished_sentence(server, cut, kept):
    assert told(server.model({"text": cut, "finish": "length"})) == kept


@pytest.mark.parametrize(
    "reply",
    [
        "<|channel|>analysis<|message|>Plan.<|end|><|start|>assistant<|channel|>final<|message|>Pop.<|return|>",
        "<|start|>assistant<|channel|>final <|constrain|>json<|message|>Pop.<|end|>",
        "<|channel>thought\nPlan.<channel|>Pop.<turn|>",
        "<thought>Plan.</thought>Pop.<end_of_turn>\n<start_of_turn>user\nMore",
        "<seed:think>Plan.</seed:think><answer>Pop.</answer>",
        "Pop.<|im_end|>\n<|im_start|>user\nMore<think>Plan.</think>Other.",
    ],
)
def test_no_part_of_a_reply_shows_a_chat_formats_markup(reply):
    assert without_reasoning(reply) == "Pop."
    starts = (without_reasoning(reply[:end]) for end in range(len(reply)))
    assert [start for start in starts if not "Pop.".startswith(start)] == []


def test_channels_without_their_tokens_are_known():
    assert [without_reasoning(reply) for reply in ("analysisWe plan.assistantfinalPop.", "analysisWe")] == ["Pop.", ""]


@pytest.mark.parametrize(
    "spent",
    [{"text": None}, {"text": "", "message": {"reasoning": "Hmm"}}, {"text": "Okay, the user wants a yes or a no, so"}],
)
def test_a_verdict_gets_room_for_reasoning_even_from_a_small_model(server, spent):
    def reasoner(request):
        return "Hmm.</think>no" if request["max_tokens"] > 1000 else spent | {"finish": "length"}

    model = server.model(reasoner, name="tiny-1b")
    assert [model.choose(ASKING, ("yes", "no")) for _ in range(2)] == ["no", "no"]
    assert len(server.requests) == 3
    assert server.requests[-1]["reasoning_effort"] == "none"
    assert server.requests[-1]["chat_template_kwargs"] == {"enable_thinking": False}


def test_a_model_that_must_reason_is_asked_for_the_least(server):
    def strict(request):
        if "chat_template_kwargs" in request:
            return failure(400, "Bad request")
        if request.get("reasoning_effort") in ("none", "minimal"):
            return failure(400, "Unsupported value for 'reasoning_effort'")
        return GOOD if request["max_tokens"] > 1000 else {"text": "", "finish": "length"}

    model = server.model(strict)
    assert told(model) == GOOD
    asked = len(server.requests)
    assert (told(model), len(server.requests), server.requests[-1]["reasoning_effort"]) == (GOOD, asked + 1, "low")


def test_a_model_that_is_listed_as_thinking_is_hushed_from_the_start_within_its_credit(server):
    entry = {"id": "grand", "context_length": 9000, "supported_parameters": ["reasoning"]}
    server.routes["/v1/models"] = {"data": [entry]}
    assert told(server.model(failure(402, "You requested up to 4120 tokens, but can only afford 700."), GOOD)) == GOOD
    assert [(each["reasoning_effort"], each["max_tokens"]) for each in server.requests] == [
        ("none", 4120),
        ("none", 700),
    ]


def test_a_model_that_is_only_wordy_is_not_taken_for_a_reasoner(server):
    model = server.model({"text": f"{GOOD} And", "finish": "length"}, GOOD)
    assert (told(model), told(model), model.profile.reasoning) == (GOOD, GOOD, "none")
    assert server.requests[-1]["max_tokens"] == ASKING.max_tokens


@pytest.mark.parametrize(("thoughts", "choice"), [('{"answer": "no"}', "no"), ("It may be no", None)])
def test_json_that_the_server_calls_reasoning_is_the_answer(server, thoughts, choice):
    assert (
        server.model({"text": "", "message": {"reasoning_content": thoughts}}).choose(ASKING, ("yes", "no")) == choice
    )


CARDS = ("Fire", "Fire Wall", "fire", "Not My Problem", "Dr. Fang (Jr)", "火", "火の玉", "Éclair!", "7", "17", "no")


@pytest.mark.parametrize("option", CARDS)
def test_any_option_comes_back_exactly_as_given(option):
    for reply in (option, json.dumps({"answer": option}), f'```json\n{{"choice": "{option}"}}\n```', f"**{option}**"):
        assert option_in(reply, CARDS) == option


@pytest.mark.parametrize(
    ("reply", "option"),
    [
        ("I pick fire wall.", "Fire Wall"),
        ("I choose Not My Problem", "Not My Problem"),
        ("火の玉を選びます。", "火の玉"),
        ("E\u0301CLAIR", "Éclair!"),
        ('{"answer": 17}', "17"),
        ("Card 17 is best", "17"),
        ("Fire Wall. It beats Éclair!", "Fire Wall"),
        ("No, it does not.", "no"),
        ("Éclair! is fun, but my answer is: Dr. Fang (Jr)", "Dr. Fang (Jr)"),
        ('{"answer": "Fire Storm"}', None),
        ("A firefly, I know.", None),
        ("Fire Wall or 17", None),
    ],
)
def test_an_option_is_found_in_prose(reply, option):
    assert option_in(reply, CARDS) == option


def test_a_choice_keeps_its_temperature_has_room_and_is_asked_again_only_at_the_end(server):
    long = "火" * 40
    model = server.model({"text": '{"answer": "Fire'}, json.dumps({"answer": long}))
    assert model.choose(replace(ASKING, temperature=0.4), ("Fire", "Fire Wall", long)) == long
    first, second = server.requests
    assert (first["temperature"], first["max_tokens"] > 120, first["messages"]) == (0.4, True, list(ASKING.messages))
    assert second["messages"][-1]["content"].startswith("Gust\n\nAnswer with")


def test_verdicts_are_not_left_to_chance(server):
    server.narrator("attack").judge("goose cannon")
    assert server.requests[0]["temperature"] == 0
