"""What is learned of a model, from answers shaped as each server's are."""

from dataclasses import replace

import pytest

from wizardkit.narrator.backends import ModelError, OverBudgetError, Request
from wizardkit.narrator.backends.model_names import parameters_in
from wizardkit.narrator.backends.profile import level_for

ASKING = Request([{"role": "user", "content": "Hello"}])
LONG = Request([{"role": "user", "content": "word " * 8000}])


def listing(**entry):
    return {"/v1/models": {"data": [{"id": "grand", **entry}]}}


LLAMA_CPP = listing(id="a.gguf", owned_by="llamacpp", meta={"n_params": 3_075_098_624, "n_ctx_train": 65536}) | {
    "/props": {"default_generation_settings": {"n_ctx": 2048}}
}
SHOWN = {"general.architecture": "llama", "general.parameter_count": 3_212_749_888, "llama.context_length": 131072}
OLLAMA = listing(id="grand:latest", owned_by="library") | {"/api/show": {"model_info": SHOWN}}
OLLAMA_RUNNING = {"/api/ps": {"models": [{"name": "grand:latest", "context_length": 16384}]}}
STUDIO = {"key": "grand", "params_string": "1.7B", "max_context_length": 40960}
LOADED = {"loaded_instances": [{"id": "grand", "config": {"context_length": 6000}}]}


@pytest.mark.parametrize(
    ("routes", "expected"),
    [
        (LLAMA_CPP, ("small", 2048, True)),
        (OLLAMA, ("small", 4096, False)),
        (OLLAMA | OLLAMA_RUNNING, ("small", 16384, False)),
        (
            OLLAMA | {"/api/show": {"details": {"parameter_size": "8.0B"}, "parameters": "num_ctx    12000"}},
            ("capable", 12000, False),
        ),
        ({"/api/v1/models": {"models": [STUDIO | LOADED]}}, ("small", 6000, False)),
        ({"/api/v1/models": {"models": [STUDIO]}}, ("small", 4096, False)),
        (
            {"/api/v0/models": {"data": [{"id": "grand", "max_context_length": 32768, "loaded_context_length": 5000}]}},
            ("capable", 5000, False),
        ),
        (listing(max_model_len=3000, root="Qwen/Qwen2.5-0.5B-Instruct"), ("small", 3000, False)),
        (listing(context_length=200_000, top_provider={"context_length": 64000}), ("capable", 64000, False)),
        ({"/v1/models": [{"id": "grand", "context_length": 8000}]}, ("capable", 8000, False)),
        ({}, ("capable", 32000, False)),
        ({"/v1/models": None}, ("capable", 32000, False)),
        (listing(context_length="big", meta=[1], supported_parameters=3, root=7), ("capable", 32000, False)),
        ({"/api/v1/models": {"models": [None, 3]}, "/api/v0/models": {"data": "x"}}, ("capable", 32000, False)),
    ],
)
def test_the_profile_is_learned_before_any_reply(server, routes, expected):
    server.routes |= routes
    profile = server.model().profile
    assert (profile.level, profile.context, profile.prefill) == expected
    assert (profile.remote, profile.paid, server.requests) == (True, False, [])


def test_the_server_beats_the_name_and_the_setting_beats_both(server):
    server.routes |= LLAMA_CPP
    assert server.model(name="giant-70b").profile.outlined
    assert server.model(profile="capable").profile.capable


def test_a_server_beyond_the_private_network_is_paid(server, monkeypatch):
    monkeypatch.setattr("wizardkit.narrator.backends.server_profiles.is_private", lambda _: False)
    assert server.model().profile.paid


def test_the_context_is_asked_again_once_the_model_has_loaded(server):
    server.routes |= OLLAMA
    model = server.model()
    server.routes |= OLLAMA_RUNNING
    list(model.write(ASKING))
    assert model.profile.context == 16384


@pytest.mark.parametrize(
    ("names", "level"),
    [
        ("tinyllama tinyllama:latest llama3.2 phi3 phi4-mini Phi-3.5-mini-instruct smollm2 gpt2 gemma3:270m", "small"),
        ("qwen2.5:0.5b qwen2-1_5b-instruct gemma-3n-E4B-it Llama-3.2-3B-Instruct-8bit bloom-1b7 pythia-70m", "small"),
        ("qwen2.5-7b-instruct-1m gpt-4.1-1m glm-4-9b-chat-1m Qwen3-30B-A3B mixtral:8x7b llama-3-8b-4bit", "capable"),
        ("gpt-4o-mini gpt-oss-20b llama3.2-vision phi4 dolphin3 dolphin minimax-m2 llama-4-scout-10m", "capable"),
    ],
)
def test_a_name_is_the_last_resort(names, level):
    assert dict.fromkeys(names.split(), level) == {n: level_for("auto", parameters_in(n)) for n in names.split()}


@pytest.mark.parametrize(
    ("status", "error", "context"),
    [
        (400, {"message": "This model's maximum context length is 4,096 tokens. You requested 10120."}, 4096),
        (400, {"message": "request (10000 tokens) exceeds the available context size (2048 tokens)"}, 2048),
        (400, {"message": "the request exceeds the available context size", "n_ctx": 3000}, 3000),
        (
            400,
            "Trying to keep the first 9000 tokens. The model is loaded with context length of only 4096 tokens",
            4096,
        ),
        (400, {"message": "prompt is too long: 10000 tokens > 8000 maximum"}, 8000),
        (413, {"message": "Request too large on tokens per minute (TPM): Limit 6000, Requested 10120"}, 6000),
        (400, {"message": "Too much.", "code": "context_length_exceeded"}, 5060),
    ],
)
def test_a_refused_prompt_shrinks_the_context_to_what_fits(server, status, error, context):
    model = server.model({"status": status, "error": error})
    with pytest.raises(OverBudgetError):
        list(model.write(LONG))
    assert (model.profile.context, len(server.requests)) == (context, 1)
    with pytest.raises(OverBudgetError):
        list(model.write(Request([{"role": "user", "content": "語" * context}])))
    assert model.profile.context < context


@pytest.mark.parametrize(("read", "context"), [(4096, 4096), (9000, 32000), (30, 32000)])
def test_a_prompt_that_was_cut_silently_shrinks_it_too(server, read, context):
    model = server.model({"text": "Pop.", "read": read})
    list(model.write(LONG))
    assert model.profile.context == context


@pytest.mark.parametrize("echo", ["", "Otto tries to"])
def test_an_opening_is_continued_where_the_server_can(server, echo):
    asking = replace(ASKING, opening="Otto tries to")
    list(server.model().write(asking))
    assert server.requests[-1]["messages"] == list(ASKING.messages)
    server.routes |= LLAMA_CPP
    texts = list(server.model({"text": f"{echo} lift the", "finish": "length"}).write(asking))
    assert texts[-1] == " lift the"
    assert all(texts[-1].startswith(text) for text in texts)
    assert server.requests[-1]["messages"][-1] == {"role": "assistant", "content": "Otto tries to"}
    assert server.requests[-1]["chat_template_kwargs"] == {"enable_thinking": False}


def test_an_unrelated_error_does_not_set_a_model_thinking(server):
    server.routes |= LLAMA_CPP
    model = server.model({"status": 400, "error": {"message": "Bad day"}})
    with pytest.raises(ModelError, match="Bad day"):
        list(model.write(ASKING))
    assert not model.profile.rejects


def test_a_prompt_that_could_never_fit_leaves_a_known_context_alone(server):
    server.routes |= LLAMA_CPP
    model = server.model({"status": 400, "error": {"message": "It exceeds the context size", "n_ctx": 2048}})
    with pytest.raises(OverBudgetError):
        list(model.write(LONG))
    assert model.profile.context == 2048
