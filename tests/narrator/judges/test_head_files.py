import pytest
from safetensors import safe_open
from safetensors.numpy import load_file, save_file

from wizardkit.core import WizardkitError
from wizardkit.narrator.judges import LocalJudges
from wizardkit.narrator.judges.heads import FORMAT_VERSION, load_head
from wizardkit.narrator.judges.local import HEAD_NAMES
from wizardkit.narrator.judges.word_lists import DATA


@pytest.mark.parametrize("name", HEAD_NAMES)
def test_a_shipped_head_is_small_and_says_how_it_was_made(name):
    path = DATA / f"{name}.safetensors"
    with safe_open(path, "numpy") as file:
        metadata = file.metadata()
    assert metadata["format_version"] == FORMAT_VERSION
    assert metadata["command"].startswith("python -m wizardkit.training.heads ")
    assert path.stat().st_size < 10_000_000


def test_another_format_version_is_refused(tmp_path):
    save_file(load_file(DATA / "screen.safetensors"), tmp_path / "old", {"format_version": "0"})
    with pytest.raises(WizardkitError, match="format version 0"):
        load_head(tmp_path / "old")


def test_a_cut_short_head_is_refused(tmp_path):
    (tmp_path / "cut").write_bytes((DATA / "screen.safetensors").read_bytes()[:1000])
    with pytest.raises(WizardkitError, match="missing or damaged"):
        load_head(tmp_path / "cut")


def test_missing_heads_are_named(tmp_path):
    with pytest.raises(WizardkitError, match=r"sense\.safetensors is missing"):
        LocalJudges(print, heads=tmp_path).load()


@pytest.mark.slow
def test_a_damaged_model_names_its_folder(tmp_path, monkeypatch):
    (tmp_path / "config.json").write_text("{")
    monkeypatch.setattr("wizardkit.narrator.judges.readers.fetch_model", lambda name, notify: tmp_path)
    with pytest.raises(WizardkitError, match="Cannot load") as caught:
        LocalJudges(print).allows("Hello there.")
    assert str(tmp_path) in str(caught.value)
