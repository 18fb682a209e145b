import json
import re

import pytest


@pytest.fixture(autouse=True)
def scripted(monkeypatch):
    monkeypatch.setenv("WIZARDKIT_MODEL", "scripted")


@pytest.fixture
def batch(tmp_path):
    def write(*rows, encoding="utf-8"):
        lines = (row if isinstance(row, str) else json.dumps(row, ensure_ascii=False) for row in rows)
        (tmp_path / "rows.jsonl").write_bytes("\r\n".join(lines).encode(encoding))
        return tmp_path / "rows.jsonl"

    return write


@pytest.mark.parametrize(
    ("arguments", "row", "keys"),
    [
        (["resolve", "Gust", "--disc", "cast"], {"spell": "Gust", "disc": "Cast"}, {"text"}),
        (["insult", "a toad", "soup", "damp"], {"cards": ["a toad", "soup", "damp"]}, {"text"}),
        (
            ["judge", "rain", "--against", "fire"],
            {"spell": "rain", "against": "fire"},
            {"sense", "kind", "counters", "reason"},
        ),
        (["vote", "You toad.", "Hello."], {"a": "You toad.", "b": "Hello."}, {"better"}),
        (["screen", "black magic"], {"text": "black magic"}, {"allowed"}),
    ],
)
def test_arguments_and_batches_give_the_same_labelled_result(command, batch, arguments, row, keys):
    (single,) = command(*arguments, "--json", "--seed", 4).records
    first, _ = command(arguments[0], "--batch", batch(row | {"note": 1}, "", row), "--seed", 4).records
    assert first == single
    assert keys <= single.keys()
    assert single["by"] == "scripted"
    assert command(*arguments).out.endswith(" (scripted)\n")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_options_fill_what_a_batch_leaves_out(command, batch, encoding):
    rows = batch({"spell": "Gust", "caster": "Zoë"}, {"spell": "Gust", "caster": None}, encoding=encoding)
    first, second = command("resolve", "--batch", rows, "--disc", "wrong target", "--caster", "Otto").records
    assert "Zoë" in first["text"]
    assert "Otto" in second["text"]


def test_typed_text_is_neither_markup_nor_terminal_codes(command):
    out = command("resolve", "[bold]Gust[/oops] \x1b[2J:smile:", "--disc", "cast").out
    assert "[bold]Gust[/oops] [2J:smile:" in out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["resolve", "Gust"], "--disc"),
        (["resolve", "Gust", "--disc", "overcats"], "Did you mean 'overcast'"),
        (["resolve", " \t", "--disc", "cast"], "spell is empty"),
        (["resolve", "x" * 5000, "--disc", "cast"], "5,000 characters"),
        (["resolve", "Gust", "--disc", "cast", "--prompts", "nowhere"], "no prompts folder"),
        (["resolve", "Gust", "--disc", "cast", "--model", ""], "model"),
        (["resolve", "Gust", "--disc", "cast", "--model", "openai:"], "name after openai:"),
        (["resolve", "Gust", "--disc", "cast", "--model", "openai:x"], "--base-url"),
        (["resolve", "Gust", "--disc", "cast", "--prompts", "~nobody-at-all"], "no prompts folder"),
        (["resolve", "Gust", "--disc", "cast", "--prompts", "x" * 300], "no prompts folder"),
        (["resolve", "Gust", "--disc", "cast", "--model", "~nobody-at-all/model"], "no model folder"),
        (["insult", "a", "damp", "sock", "soup"], "three cards, not 4"),
        (["insult", "toad", "", "soup"], "card is empty"),
        (["judge"], "Give a SPELL"),
        (["judge", "rain", "--against", ""], "--against is empty"),
        (["vote", "You toad."], "two insults"),
        (["screen", "hello", "--batch", "rows.jsonl"], "not both"),
        (["screen", "--batch", "missing.jsonl"], "Cannot read"),
        (["setup"], "Say what to set up"),
    ],
)
def test_mistakes_get_one_line(refused, arguments, message):
    assert message in refused(*arguments)


@pytest.mark.parametrize(
    ("row", "message"),
    [("{spell: 1}", "not a JSON object"), ({"text": "x"}, '"spell" is missing'), ({"spell": 7}, "must be text")],
)
def test_a_bad_line_is_named_before_any_work_is_done(command, batch, row, message):
    code, out, err = command("judge", "--batch", batch({"spell": "rain"}, row))
    assert (code, out) == (2, "")
    assert "line 2" in err
    assert message in err


@pytest.mark.parametrize(("slip", "meant"), [("scnee", "scene"), ("Castor", "caster"), ("dsic", "disc")])
def test_a_misspelt_key_is_refused(refused, batch, tmp_path, slip, meant):
    (sheet := tmp_path / "rows.csv").write_text(f"spell,{slip}\nGust,cast")
    for file in (batch({"spell": "Gust", slip: "cast"}), sheet):
        assert re.search(f"slip for .{meant}", refused("resolve", "--disc", "cast", "--batch", file))


def test_unrelated_keys_are_ignored_aloud(command, batch, caplog):
    row = {"spell": "Gust", "disc": "cast"}
    results = [
        command("resolve", "--seed", 1, "--batch", batch(each)).records
        for each in (row, row | {"id": 1, "caster_id": 2, "sceneId": 3, "cast": 4})
    ]
    assert results[0] == results[1] != [] and "ignored: id, caster_id, sceneid and cast" in caplog.text


def test_a_user_may_empty_a_word_list(command, tmp_path):
    (tmp_path / "judge.toml").write_text("begging = []")
    assert command("vote", "You toad.", "Hello.", "--prompts", tmp_path).out == "a (scripted)\n"


def test_a_copied_prompt_can_be_edited_and_is_never_overwritten(command, refused, tmp_path):
    assert "Table talk" in command("prompts").out
    assert command("prompts", "resolve", "--out", tmp_path).code == 0
    phrases = tmp_path / "resolve.toml"
    phrases.write_text(phrases.read_text(encoding="utf-8").replace("{caster} {announces}", "Hark"), encoding="utf-8")
    assert "already exists" in refused("prompts", "resolve", "--out", tmp_path)
    assert command("resolve", "Gust", "--disc", "cast", "--prompts", tmp_path).out.startswith("Hark")


def test_a_slip_in_the_prompts_folder_is_named_whatever_the_model(command, refused, tmp_path, caplog):
    resolve = ("resolve", "Gust", "--disc", "cast", "--prompts", tmp_path)
    (tmp_path / "reslove.toml").write_text("")
    assert command(*resolve).code == 0 and "Did you mean resolve.toml?" in caplog.text
    (tmp_path / "resolve.toml").write_text('scripted = ["{castor} tries."]')
    assert "Did you mean 'caster'?" in refused(*resolve)
    (tmp_path / "resolve.jinja").write_text("Hello\n{% end %}")
    assert "resolve.jinja does not work, at line 2" in refused(*resolve)
