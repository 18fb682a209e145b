import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wizardkit.core import WizardkitError
from wizardkit.core.settings import config_file, load_settings, save_settings

SAMPLE = (Path(__file__).parent / "samples" / "config-v1.toml").read_text()


def write_config(text, encoding="utf-8"):
    config_file().parent.mkdir(exist_ok=True)
    config_file().write_bytes(text.encode(encoding))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_version_1_file_loads(encoding):
    write_config(SAMPLE.replace("\n", "\r\n"), encoding)
    settings = load_settings()
    assert (settings.model, settings.judge_model, settings.token_cap) == ("openai:llama3.2", "local", 50000)
    assert settings.prompts == config_file().parent / "my-prompts"


def test_an_argument_beats_a_variable_which_beats_the_file(monkeypatch):
    write_config(SAMPLE)
    monkeypatch.setenv("WIZARDKIT_MODEL", "scripted")
    monkeypatch.setenv("OPENAI_BASE_URL", "http://127.0.0.1:8080/v1")
    assert (load_settings(model=None).model, load_settings().base_url) == ("scripted", "http://127.0.0.1:8080/v1")
    assert load_settings(model="local").model == "local"


def test_keywords_may_have_capitals_and_names_keep_theirs():
    settings = load_settings(model="OpenAI:Qwen3", judge_model=" Local", runtime="ONNX")
    assert (settings.model, settings.judge_model, settings.runtime) == ("openai:Qwen3", "local", "onnx")


def test_a_pasted_file_loads():
    write_config('```toml\nJudge-Model\N{NO-BREAK SPACE}= "local"\n```')
    assert load_settings().judge_model == "local"


@given(st.text("abdelmo_ =\"'[]\\.\n1-é", max_size=30))
def test_any_file_loads_or_is_named(text):
    write_config(f"model = {text}")
    try:
        assert load_settings().model
    except WizardkitError as error:
        assert "config.toml" in str(error)


def test_saving_keeps_comments_order_and_spelling():
    before = """# Game night
version = 1
Judge-Model = "local"  # it is faster
base_url = "http://localhost:1/v1" # the attic

# Do not move this folder.
prompts = "my-prompts"
"""
    write_config(before)
    save_settings(judge_model="scripted", base_url=None, model="local", style=None)
    after = before.replace('"local"', '"scripted"').replace('base_url = "http://localhost:1/v1" ', "")
    assert config_file().read_text() == after + 'model = "local"\n'


@pytest.mark.parametrize("text", ["# Only a note", 'style = "Grim" # no line end', '```toml\nstyle = "Grim"\n```'])
def test_saving_adds_to_any_file(text):
    write_config(text)
    save_settings(model="scripted")
    assert load_settings().model == "scripted"
    assert text.strip("`toml\n") in config_file().read_text()


def test_saving_keeps_the_other_settings():
    write_config(re.sub('"(.*)"', r"'\1'", SAMPLE))
    before = load_settings()
    save_settings(model="scripted", style='A "tall" wizard\'s tale \\ 🧙')
    assert load_settings() == before.model_copy(update={"model": "scripted", "style": 'A "tall" wizard\'s tale \\ 🧙'})


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("model = scripted", "not valid TOML"),
        ('prompts = "C:\\Users\\me"', "single quotes"),
        ('prompts = "C:\\new"', "single quotes"),
        ("model = “scripted”", "straight quotation marks"),
        ('model = "a"\nMODEL = "b"', "twice"),
        ("version = 2", "has version 2"),
        ('modle = "scripted"', "Did you mean 'model'"),
        ("token_cap = -5", "token_cap: Input should be greater than 0"),
        ('base_url = "localhost:11434"', "looks like http://"),
        ('base_url = "http://me:hunter2@localhost/v1"', "WIZARDKIT_API_KEY"),
        ('base_url = "http://hunter2@localhost/v1"', "WIZARDKIT_API_KEY"),
        ('api_key = "hunter2"', "OPENAI_API_KEY"),
    ],
)
def test_a_bad_file_is_named_with_its_fault(text, message):
    write_config(text)
    with pytest.raises(WizardkitError, match=message) as caught:
        load_settings()
    assert "config.toml" in str(caught.value)
    assert "hunter2" not in str(caught.value)


def test_odd_values_leave_the_file_readable():
    save_settings(style="a\x7fb", prompts="~nobody-at-all")
    assert load_settings().style == "a\x7fb"
