"""Each way in which servers differ or fail, against a mock on loopback."""

import socket
import traceback

import pytest

from wizardkit.core import WizardkitError
from wizardkit.narrator import ModelError
from wizardkit.narrator.backends.reasoning import without_reasoning

GOOD = "The gust lifts the troll onto the roof."
OTHER = "A kettle bursts into song and will not stop."
KEY = "sk-test-0123456789abcdef"


def failure(status, message, **details):
    return {"status": status, "error": {"message": message, **details}}


def resolve(narrator, **options):
    return narrator.resolve("Gust", "cast", "A troll is loose.", "Otto", **options)


def test_a_line_names_its_model_and_counts_its_tokens(server):
    narrator = server.narrator(GOOD)
    line = resolve(narrator)
    assert (line.text, line.author, line.scripted) == (GOOD, "openai:grand", False)
    assert (narrator.usage.read, narrator.usage.written) == (30, 12)


def test_nothing_that_servers_disagree_about_is_sent(server):
    resolve(server.narrator(GOOD, model="openai:smollm2-135m"))
    (request,) = server.requests
    assert not {"stop", "logprobs"} & request.keys()
    assert request["messages"][-1]["role"] == "user"


def test_tokens_are_estimated_when_the_server_does_not_count(server):
    narrator = server.narrator({"text": GOOD, "read": 0})
    resolve(narrator)
    assert narrator.usage.read > 100
    assert narrator.usage.written == len(GOOD) // 4


def test_rejected_parameters_are_dropped_for_good(server):
    def picky(request):
        if "max_tokens" in request:
            return failure(400, "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.")
        if "temperature" in request:
            return failure(400, "Only the default value is supported.", param="temperature")
        if request["messages"][0]["role"] == "system":
            return failure(400, "System role not supported")
        return GOOD if len(server.requests) < 5 else OTHER

    narrator = server.narrator(picky)
    assert [resolve(narrator).text, resolve(narrator).text] == [GOOD, OTHER]
    assert len(server.requests) == 5
    assert "max_completion_tokens" in server.requests[-1]
    assert "Wizard Community College" in server.requests[-1]["messages"][0]["content"]


@pytest.mark.parametrize("spent", [None, "<think>Let me see. The troll", "Okay, the user wants a troll. First, I"])
def test_reasoning_that_uses_the_whole_budget_gets_more(server, spent):
    line = resolve(server.narrator({"text": spent, "finish": "length"}, f"Hmm.</think>{GOOD}"))
    assert line.text == GOOD
    assert server.requests[1]["max_tokens"] > 10 * server.requests[0]["max_tokens"]


@pytest.mark.parametrize("reasoning", ["<think>Secret plan. More secrets.</think>\n", "Secret plan. Secrets. </think>"])
def test_reasoning_is_never_shown(server, reasoning):
    narrator, shown = server.narrator(reasoning + GOOD, reasoning + OTHER), []
    assert [resolve(narrator, show=shown.append).text for _ in range(2)] == [GOOD, OTHER]
    assert set(shown) == {GOOD, OTHER}


def test_no_start_of_a_reply_leaks_a_tag():
    reply = "<think>plan</think>Pop."
    assert {without_reasoning(reply[:end]) for end in range(len(reply) + 1)} == {"", "P", "Po", "Pop", "Pop."}


def test_a_stream_is_shown_a_sentence_at_a_time(server):
    narrator, shown = server.narrator(OTHER, f"{GOOD} It waves."), []
    resolve(narrator)
    resolve(narrator, show=shown.append)
    assert server.requests[-1]["stream"]
    assert list(dict.fromkeys(shown)) == [GOOD, f"{GOOD} It waves."]
    assert narrator.usage.written == 24


def test_a_server_that_cannot_stream_is_asked_plainly(server):
    narrator = server.narrator(OTHER, {"text": GOOD, "stream": False})
    resolve(narrator)
    assert resolve(narrator, show=lambda _: None).text == GOOD


def test_a_refusal_is_asked_again_with_reassurance(server):
    line = resolve(server.narrator("I'm sorry, but I can't help with violence.", GOOD))
    assert (line.text, line.rejected) == (GOOD, ("a refusal",))
    assert "make-believe" in server.requests[1]["messages"][-1]["content"]


def test_input_that_is_cut_silently_is_noticed_and_shortened(server):
    narrator = server.narrator({"text": GOOD, "read": 2048}, OTHER)
    story = [f"Event {number} was a long and memorable disaster involving geese." for number in range(300)]
    resolve(narrator, story=story)
    resolve(narrator, story=story)
    first, second = (request["messages"][-1]["content"] for request in server.requests)
    assert "Event 0 " in first
    assert "Event 0 " not in second
    assert "Event 299 " in second
    assert "2,048" in server.notices[0]


def test_passing_trouble_is_retried(server):
    assert resolve(server.narrator(failure(429, "Slow down"), failure(503, "Loading"), GOOD)).text == GOOD


@pytest.mark.parametrize(
    ("reply", "requests", "cure"),
    [
        (failure(401, f"Incorrect API key provided: {KEY}"), 1, "WIZARDKIT_API_KEY"),
        (failure(429, "No.", code="insufficient_quota"), 1, "quota"),
        (failure(404, "No such model"), 1, "wizardkit setup"),
        (failure(500, f"Crashed on {KEY}\x1b[2J"), 3, "Crashed on [key]"),
        (failure(429, "Slow down"), 3, "Slow down"),
        ({"raw": "<html>Welcome</html>"}, 1, "--base-url"),
        ({"raw": '{"choices": []}'}, 1, "--base-url"),
        ({"raw": '{"choices": [{"message": {"content": 7}}]}'}, 1, "--base-url"),
    ],
)
def test_failures_are_bounded_and_explained_without_the_key(server, monkeypatch, reply, requests, cure):
    monkeypatch.setenv("WIZARDKIT_API_KEY", KEY)
    with pytest.raises(ModelError) as caught:
        resolve(server.narrator(reply))
    assert len(server.requests) == requests
    assert cure in str(caught.value)
    assert str(caught.value).isprintable()
    assert KEY not in "".join(traceback.format_exception(caught.value))


@pytest.mark.parametrize("pause", [0.05, 5], ids=["trickle", "silence"])
def test_a_slow_server_times_out_once(server, pause):
    with pytest.raises(ModelError, match="in time"):
        resolve(server.narrator({"text": GOOD, "pause": pause}, timeout=0.3))
    assert len(server.requests) == 1


def test_a_server_that_is_down_is_named(refused):
    with socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{unanswered.getsockname()[1]}/v1"
        assert f"Cannot reach {url}" in refused("vote", "a", "b", "--model", "openai:x", "--base-url", url)


def test_a_game_goes_on_through_a_failure_and_recovers(server):
    narrator = server.narrator(failure(400, "Bad day"), GOOD, keep_going=True)
    assert [resolve(narrator).author for _ in range(2)] == ["scripted", "openai:grand"]
    assert "Bad day" in server.notices[0]


def test_a_game_stops_asking_after_a_bad_key(server):
    narrator = server.narrator(failure(401, "No"), keep_going=True)
    assert all(resolve(narrator).scripted for _ in range(3))
    assert len(server.requests) == len(server.notices) == 1


def test_the_token_cap_is_for_one_table(server):
    narrator = server.narrator(GOOD, OTHER, token_cap=40)
    assert [resolve(narrator).scripted for _ in range(3)] == [False, True, True]
    assert server.notices == ["The cap of 40 tokens is spent. The narrator is using scripted lines."]
    assert resolve(narrator.for_table()).text == OTHER


@pytest.mark.parametrize("key", ["x", "none", "EMPTY"])
def test_a_stand_in_key_spoils_neither_lines_nor_complaints(server, monkeypatch, key):
    monkeypatch.setenv("WIZARDKIT_API_KEY", key)
    text = "The fox finds none of the boxes, and the jar is EMPTY."
    assert resolve(server.narrator(failure(400, "Unsupported: max_tokens"), text)).text == text
    with pytest.raises(ModelError, match=r"Crashed on \[key\]"):
        resolve(server.narrator(failure(400, f"Crashed on {key}")))


def test_a_real_key_is_taken_out_of_a_line(server, monkeypatch):
    monkeypatch.setenv("WIZARDKIT_API_KEY", KEY)
    assert resolve(server.narrator(f"{GOOD} {KEY}")).text == GOOD


def test_the_allowance_for_reasoning_shrinks_to_fit_the_context(server):
    def cramped(request):
        if request["max_tokens"] > 4096:
            return failure(400, "'max_tokens' is too large. This model's maximum context length is 4096 tokens")
        return GOOD if request["max_tokens"] > 1024 else {"text": None, "finish": "length"}

    assert resolve(server.narrator(cramped)).text == GOOD


def test_a_rate_limit_that_mentions_billing_is_retried(server):
    limit = failure(429, "Rate limit reached. Upgrade under settings/billing", code="rate_limit_exceeded")
    assert resolve(server.narrator(limit, GOOD)).text == GOOD


def test_a_line_that_the_servers_filter_cut_off_is_written_again(server):
    assert resolve(server.narrator({"text": "The gust lifts the", "finish": "content_filter"}, GOOD)).text == GOOD


def test_a_chat_template_that_fails_on_the_system_turn_gets_none(server):
    assert resolve(server.narrator(failure(500, "System role not supported"), GOOD)).text == GOOD
    assert server.requests[1]["messages"][0]["role"] == "user"


@pytest.mark.parametrize(
    ("template", "message"),
    [('{% extends "resolve.jinja" %}', "includes itself"), ('{{ spell.index("?") }}', "does not work")],
)
def test_a_broken_prompt_is_named_and_never_sent(server, tmp_path, template, message):
    (tmp_path / "resolve.jinja").write_text(template)
    with pytest.raises(WizardkitError, match=f"resolve.jinja {message}"):
        resolve(server.narrator(prompts=tmp_path))
    assert not server.requests
