import pytest

from wizardkit.core import WizardkitError
from wizardkit.core.files import decode_text, read_own_text
from wizardkit.core.settings import read_config
from wizardkit.core.toml import parse_toml
from wizardkit.prompts.library import Prompts

LISTS = {
    "cp1252": "Wizard’s Éclair\nGröße\nPoção",
    "cp1251": "Огненный шар\nЛедяная стена\nЖаба",  # noqa: RUF001
    "gb18030": "火球术\n冰墙\n变形术",
    "big5": "火球術\n冰牆\n變形術\n閃電",
    "cp949": "화염구\n얼음 벽\n두꺼비",
    "shift_jis": "ファイアボール\n氷の壁\nかえる",
}


@pytest.mark.parametrize(("legacy", "text"), LISTS.items(), ids=list(LISTS))
def test_text_is_the_same_in_any_encoding(legacy, text):
    for encoding in (legacy, "utf-8", "utf-8-sig", "utf-16"):
        assert decode_text(text.replace("\n", "\r\n").encode(encoding)) == text


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_only_accent_may_come_late(encoding):
    text = "a damp sock\n" * 30_000 + "your café order"
    assert decode_text(text.encode(encoding)) == text


def test_our_own_files_are_never_guessed_at(tmp_path):
    (path := tmp_path / "table.json").write_bytes("Zoë".encode("cp1252"))
    with pytest.raises(WizardkitError, match="damaged"):
        read_own_text(path)


@pytest.mark.parametrize(
    "text",
    [
        "a." * 100_000 + "a = 1",
        "[" + "'a' . " * 100_000 + "a]",
        "x = {" + '"a.#".' * 100_000 + "a = 1}",
        "x = " + "[" * 100_000,
    ],
    ids=["key", "table", "inline", "array"],
)
def test_deep_toml_is_refused(tmp_path, text):
    (path := tmp_path / "resolve.toml").write_text(text)
    for read in (lambda: read_config(path), lambda: Prompts(tmp_path)):
        with pytest.raises(WizardkitError, match=r"not valid TOML: .* deep"):
            read()


@pytest.mark.parametrize("quote", ['"', "'", '"""', "'''"])
def test_full_stops_in_text_are_no_key(quote):
    laugh = "Ha. " * 40
    assert parse_toml(f"# {laugh}\na.b = {quote}{laugh}{quote}") == {"a": {"b": laugh}}
