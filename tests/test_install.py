"""The wheel, built from a copy of the tracked files and run from outside the checkout."""

import json
import os
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from wizardkit.agents.names import CLASS_PATH

ROOT = Path(__file__).parent.parent
SHIPPED = ("agents", "cli", "core", "envs", "games", "narrator", "prompts", "table", "testing", "training", "py.typed")
# Python's own defences against the C locale are off, and opening text with no encoding is an error in our code.
C_LOCALE = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0", "PYTHONWARNDEFAULTENCODING": "1"}
PROGRAM = """
import sys, warnings
warnings.simplefilter("ignore", EncodingWarning)
warnings.filterwarnings("error", category=EncodingWarning, module="wizardkit")
from wizardkit.cli.main import main
sys.exit(main())
"""

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not (ROOT / ".git").exists(), reason="git says which files belong to the project"),
]


@pytest.fixture(scope="module")
def tracked():
    """With the package's new files, so that work in progress need not be committed first."""
    listings = (["--cached"], ["--others", "--exclude-standard", *SHIPPED])
    names = "".join(
        subprocess.check_output(["git", "ls-files", "-z", *each], cwd=ROOT, encoding="utf-8") for each in listings
    )
    return [name for name in names.split("\0") if (ROOT / name).is_file()]


@pytest.fixture(scope="module")
def site(tracked, tmp_path_factory):
    source, site = tmp_path_factory.mktemp("source"), tmp_path_factory.mktemp("site Zoë")
    for name in tracked:
        (source / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, source / name)
    build = "from setuptools import build_meta; build_meta.build_wheel('dist')"
    subprocess.run([sys.executable, "-c", build], cwd=source, check=True)
    with zipfile.ZipFile(next(source.glob("dist/*.whl"))) as wheel:
        wheel.extractall(site)
    return site


@pytest.fixture
def installed(site, tmp_path):
    def run(*arguments, **variables):
        variables |= C_LOCALE | {"PYTHONPATH": str(site), "WIZARDKIT_HOME": str(tmp_path / "Zoë's 魔法")}
        command = [sys.executable, "-c", PROGRAM, *arguments]
        done = subprocess.run(command, cwd=tmp_path, env=os.environ | variables, capture_output=True, input=b"")
        assert done.returncode == 0, done.stderr.decode(errors="replace")
        return done.stdout

    return run


def test_the_wheel_holds_every_file_of_the_package_and_no_other(site, tracked):
    expected = {name for name in tracked if name.split("/")[0] in SHIPPED}
    package = site / "wizardkit"
    files = [path for path in package.rglob("*") if path.is_file() and path.suffix != ".pyc"]
    assert {path.relative_to(package).as_posix() for path in files} == expected
    assert sorted(path.name.split("-")[0] for path in site.iterdir()) == ["wizardkit", "wizardkit"]


def test_every_file_can_be_checked_out_on_windows_and_macos(tracked):
    forbidden = re.compile(r'[<>:"\\|?*]|[. ](/|$)|(^|/)(con|prn|aux|nul|com\d|lpt\d)(\.|/|$)', re.IGNORECASE)
    assert not list(filter(forbidden.search, tracked))
    assert len({name.lower() for name in tracked}) == len(tracked)


def test_a_windows_path_is_not_taken_for_a_class():
    names = [r"C:\bots\mine", "C:/bots/mine", "C:mine.safetensors", "bots.mine:Bot"]
    assert list(filter(CLASS_PATH.fullmatch, names)) == ["bots.mine:Bot"]


def test_it_knows_its_version(installed, site):
    assert installed("--version").decode().split() == next(site.glob("*.dist-info")).stem.split("-")


@pytest.mark.parametrize(("game", "encoding"), [("college", "ascii"), ("slap", "cp1252")])
def test_it_plays_and_replays_on_a_terminal_without_unicode(installed, game, encoding):
    options = ("--seats", "ai,ai,ai,ai", "--model", "scripted", "--seed", "1", "--save", "sävé 魔法.jsonl")
    assert "(scripted)" in installed("play", game, *options, PYTHONIOENCODING=encoding).decode(encoding)
    assert json.loads(installed("replay", options[-1], "--json").splitlines()[-1])["type"] == "end"


def test_it_narrates_and_keeps_accents_in_the_c_locale(installed):
    spell = (
        "resolve",
        "I shrink Zoë’s café",
        "--disc",
        "cast",
        "--caster",
        "Zoë",
        "--model",
        "scripted",
        "--seed",
        "1",
    )
    assert "Zoë" in json.loads(installed(*spell, "--json"))["text"]
    assert "Zo?'s caf?" in installed(*spell, PYTHONIOENCODING="ascii").decode("ascii")


def test_doctor_finds_the_installed_copy_and_its_engines_not_yet_compiled(installed, site):
    report = json.loads(installed("doctor", "--model", "scripted", "--json"))
    assert report["installed_in"] == str(site / "wizardkit")
    assert report["engines_compiled"] == {"bidding": False, "duel": False}
